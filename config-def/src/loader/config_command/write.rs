//! The subcommands that change a file.

use super::file_choice::Usual;
use super::request::{Consent, NewValue};
use super::terminal::{answer, ask, note, read_value};
use super::{Ending, Run};
use crate::edit::{Loads, Readers, Session, StoredFile};
use crate::loader::edit::FileOfLoader;
use crate::report::Error;
use crate::report::messages::config_command::CommandMessage;
use crate::report::secrecy::Shown;
use crate::schema::{KeyInfo, KeySyntax};
use crate::source::discovery::Scope;

/// How often an edit starts over when other processes save the file first. One of them succeeds in
/// each round, so this many processes can set keys at once.
const ATTEMPTS: usize = 100;

pub(super) fn set(run: &Run<'_>, key: &str, value: &NewValue) -> Result<Ending, Error> {
    let text = match value {
        NewValue::Typed(text) => text.clone(),
        NewValue::FromStdin => read_value()?,
        NewValue::Missing => return Err(CommandMessage::NoValue.into()),
        NewValue::SeveralWords => return Err(CommandMessage::SeveralWords.into()),
    };
    let (shown, file) = (shown_key(run, key), file_for(run, key)?);
    save(run, &file, |session| {
        session.set(key, &text)?;
        Ok(match session.is_changed() {
            true => format!("Set {shown} in {}.", session.file.name()),
            false => format!("{shown} has this value in {} already.", session.file.name()),
        })
    })
}

pub(super) fn unset(run: &Run<'_>, key: &str) -> Result<Ending, Error> {
    let (shown, file) = (shown_key(run, key), file_for(run, key)?);
    let ending = save(run, &file, |session| {
        session.unset(key)?;
        Ok(match session.is_changed() {
            true => format!("Removed {shown} from {}.", session.file.name()),
            false => format!("{} does not set {shown}.", session.file.name()),
        })
    })?;
    let origin = file.origins(&[key.into()]).pop().flatten();
    // After the removal of an item, its index is that of the next one.
    let last_step = key.trim_end_matches(']').rsplit(['.', '[']).next();
    let is_item = last_step.is_some_and(|step| step.parse::<usize>().is_ok());
    if let Some(origin) = origin.filter(|origin| origin.layer().sets() && !is_item) {
        note(format!(
            "It still has a value ({}: {origin}).",
            origin.layer()
        ));
    }
    Ok(ending)
}

pub(super) fn init(run: &Run<'_>) -> Result<Ending, Error> {
    let file = run.file(Usual::Project)?;
    let (mut stored, _) = file.read()?;
    if stored.exists() {
        return Err(CommandMessage::Exists(stored.name()).into());
    }
    stored.write(&template(run, &file), readers_of_new(run, &stored))?;
    note(format!(
        "Created {}, with every key commented out.",
        stored.name()
    ));
    Ok(Ending::Done)
}

pub(super) fn migrate(run: &Run<'_>, consent: Consent) -> Result<Ending, Error> {
    let locations = run.setup.locations().into_iter();
    let mut paths: Vec<_> = locations
        .map(|location| location.path().to_owned())
        .collect();
    paths.extend(run.named_paths());
    let (mut sessions, mut seen) = (Vec::new(), std::collections::HashSet::new());
    for path in run.chosen_path()?.map_or(paths, |chosen| vec![chosen]) {
        if path.canonicalize().is_ok_and(|real| seen.insert(real)) {
            let mut session = run.file_at(&path)?.open()?;
            let lines = session.migrate()?.into_iter();
            answer(&String::from_iter(
                lines.map(|renaming| format!("{renaming}\n")),
            ))?;
            sessions.extend(session.is_changed().then_some(session));
        }
    }
    if sessions.is_empty() {
        note("No key has a deprecated name.");
        return Ok(Ending::Done);
    } else if consent == Consent::ToBeAsked && ask("Rename these keys? [y/N]", 'n') != Some('y') {
        note("Nothing has changed. Add --yes to rename the keys without being asked.");
        return Ok(Ending::Undone);
    }
    // Every file is tried, so that one which the user may not write does not keep the others from being
    // saved.
    let mut problems = Vec::new();
    for mut session in sessions {
        match session.save() {
            Ok(warnings) => {
                note(format!("Saved {}.", session.file.name()));
                session.warn(&warnings);
            }
            Err(error) => problems.extend_from_slice(error.problems()),
        }
    }
    match problems.is_empty() {
        true => Ok(Ending::Done),
        false => Err(Error::new(problems)),
    }
}

/// The text that a new file starts with. A file that tools share gets no keys at its top.
pub(super) fn template(run: &Run<'_>, file: &FileOfLoader) -> String {
    match file.is_shared() {
        true => String::new(),
        false => run.setup.schema().template(file.format),
    }
}

/// The user's file is the place for secrets, so nobody else may read it from the start.
pub(super) fn readers_of_new(run: &Run<'_>, file: &StoredFile) -> Readers {
    let is_the_users = run.path_of_scope(Scope::User).as_ref() == Some(&file.path);
    match is_the_users && run.setup.schema().keys().iter().any(KeyInfo::is_secret) {
        true => Readers::OwnerOnly,
        false => Readers::Usual,
    }
}

/// Makes a change and saves it, and prints the note that `change` gives.
fn save(
    run: &Run<'_>,
    file: &FileOfLoader,
    change: impl Fn(&mut Session) -> Result<String, Error>,
) -> Result<Ending, Error> {
    let mut attempts = 1..ATTEMPTS;
    loop {
        let mut session = file.open()?;
        session.readers = readers_of_new(run, &session.file);
        let done = change(&mut session)?;
        match session.save() {
            Err(_) if session.file.is_stale() && attempts.next().is_some() => {}
            saved => {
                let warnings = saved?;
                note(done);
                session.warn(&warnings);
                return Ok(Ending::Done);
            }
        }
    }
}

fn file_for(run: &Run<'_>, key: &str) -> Result<FileOfLoader, Error> {
    let found = run.setup.graph.find(key, KeySyntax::Keys);
    run.file(
        match found.is_some_and(|found| found.secret || found.trusted) {
            true => Usual::Private,
            false => Usual::Strongest,
        },
    )
}

/// The names in a map of secrets are secret too.
fn shown_key(run: &Run<'_>, key: &str) -> Shown {
    match run.setup.graph.find(key, KeySyntax::Keys) {
        Some(found) if found.secret && found.chosen_names > 0 => "the entry".into(),
        _ => Shown::name(key),
    }
}
