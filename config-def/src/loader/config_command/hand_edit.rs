//! `config edit`. The editor gets a copy, so a file with a mistake in it is never the one that is read.

use super::file_choice::Usual;
use super::terminal::{ask, note};
use super::write::{readers_of_new, template};
use super::{Ending, Run};
use crate::edit::{Loads, ProposedText, StoredFile, unreadable};
use crate::report::Error;
use crate::report::messages::config_command::CommandMessage;
use crate::report::secrecy::Shown;
use crate::source::{decode, shown_path};
use std::path::Path;
use std::process::Command;

pub(super) fn edit(run: &Run<'_>) -> Result<Ending, Error> {
    let file = run.file(Usual::Strongest)?;
    let (mut stored, before) = file.read()?;
    let start = match stored.exists() {
        true => before.clone(),
        false => template(run, &file),
    };
    let (folder, copy) = private_copy(&stored, &start)
        .map_err(|error| CommandMessage::NoCopy(Shown::brief(error)))?;
    let failure = loop {
        if let Err(error) = run_editor(&copy) {
            // The copy is kept only if the user has written something in it.
            if std::fs::read(&copy).is_ok_and(|bytes| bytes != start.as_bytes()) {
                break Err(error);
            }
            return Err(error);
        }
        let after = match decode::text(&copy, encoding_rs::UTF_8) {
            Ok(after) if after == start => {
                note("Nothing has changed.");
                return Ok(Ending::Done);
            }
            Ok(after) => after,
            Err(reason) => break Err(unreadable(&copy, reason)),
        };
        let trial = ProposedText {
            loads: &file,
            file: &stored,
            before: &before,
            after: &after,
        };
        let warnings = match trial.check_text() {
            Ok(warnings) => warnings,
            Err(error) => {
                error.print();
                match ask("Edit it again, save it anyway, or quit? [E/s/q]", 'e') {
                    Some('s') => Vec::new(),
                    Some('q') => break Ok(Ending::Undone),
                    Some(_) => continue,
                    None => break Ok(Ending::Reported),
                }
            }
        };
        if let Err(error) = stored.write(&after, readers_of_new(run, &stored)) {
            break Err(error);
        }
        note(format!("Saved {}.", stored.name()));
        file.warn(&warnings);
        return Ok(Ending::Done);
    };
    _ = folder.keep();
    note(format!(
        "{} has not changed. Your text is in {}.",
        stored.name(),
        shown_path(&copy)
    ));
    failure
}

/// A file with the same name, so that the editor knows its format, in a folder for the user alone.
fn private_copy(
    file: &StoredFile,
    text: &str,
) -> std::io::Result<(tempfile::TempDir, std::path::PathBuf)> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let folder = builder.prefix("config-").tempdir()?;
    let copy = folder
        .path()
        .join(file.path.file_name().unwrap_or_default());
    std::fs::write(&copy, text)?;
    Ok((folder, copy))
}

fn run_editor(path: &Path) -> Result<(), Error> {
    let named = ["VISUAL", "EDITOR"]
        .map(std::env::var)
        .into_iter()
        .flatten();
    let usual = if cfg!(windows) { "notepad" } else { "vi" };
    let editor = named.into_iter().find(|name| !name.trim().is_empty());
    let editor = editor.unwrap_or_else(|| usual.into());
    // As for git, the variable holds a command for the shell, such as `code --wait`.
    let status = match cfg!(windows) {
        true => Command::new("cmd")
            .arg("/C")
            .args(editor.split_whitespace())
            .arg(path)
            .status(),
        false => Command::new("sh")
            .args(["-c", &format!("{editor} \"$@\""), "sh"])
            .arg(path)
            .status(),
    };
    let reason = match status {
        Ok(status) if status.success() => return Ok(()),
        Ok(status) => Shown::brief(status),
        Err(error) => Shown::brief(error),
    };
    let editor = Shown::foreign(&editor);
    Err(CommandMessage::EditorFailed { editor, reason }.into())
}
