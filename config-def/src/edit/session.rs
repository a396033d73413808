//! The edit of one file, from reading it to saving it. Nothing here is generic.

use super::document::{FileParser, ParsedDocument};
use super::draft::{Draft, Renaming};
use super::find::{Mentions, as_written, has_value};
use super::naming::Naming;
use super::path::{FileKey, KeyStep, KeyTarget, Overlay, dotted};
use super::storage::Readers;
use super::stored_file::StoredFile;
use super::trial::{Loads, ProposedText, Rivals, is_fault};
use super::value::{keys_of_lists, typed};
use crate::format::entries::Content;
use crate::report::messages::edit::{EditMessage, Obstacle};
use crate::report::secrecy::{self, Shown};
use crate::report::{Error, Layer, Origin, Problem, ProblemKind};
use crate::schema::{Json, Kind};
use std::sync::Arc;

pub(crate) struct Session {
    pub file: StoredFile,
    /// Who may read the file if it has to be created, and gets no secret.
    pub readers: Readers,
    naming: Naming,
    loads: Box<dyn Loads>,
    /// The text that the disk has.
    saved: Arc<ParsedDocument>,
    document: Arc<ParsedDocument>,
    /// The keys that have been set since the last save.
    set_keys: Vec<FileKey>,
}

impl Session {
    pub fn new(
        (file, text): (StoredFile, String),
        naming: Naming,
        parser: &FileParser,
        loads: Box<dyn Loads>,
    ) -> Result<Self, Error> {
        let holds_keys = |document: &ParsedDocument| {
            !matches!(
                document.store[document.root].content,
                Content::Text | Content::List
            )
        };
        let Some(document) = parser.read(&text).filter(holds_keys).map(Arc::new) else {
            // A load of the text gives the problems that say what is wrong with it.
            let mut problems = loads.with_text(&text, Rivals::Usual);
            problems.retain(|problem| is_fault(problem) && file.is_origin(problem.origin()));
            return Err(Error::new(problems));
        };
        Ok(Self {
            file,
            readers: Readers::Usual,
            naming,
            loads,
            saved: Arc::clone(&document),
            document,
            set_keys: Vec::new(),
        })
    }

    /// Whether a save would change the file.
    pub fn is_changed(&self) -> bool {
        self.document.text() != self.saved.text()
    }

    pub fn set(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let key = self
            .locate(name)
            .filter(|key| key.names != KeyTarget::Unknown);
        let key = key.ok_or_else(|| self.unknown(name))?;
        let value = typed(&self.naming, &key, text);
        let mut edited = self.edit(&key, |draft| draft.set(&key, &value))?;
        if matches!(value, Json::Text(_) | Json::Bare(_))
            && let Some(own) = self.in_serde_type(&key, text, &edited)
            && own != value
        {
            edited = self.edit(&key, |draft| draft.set(&key, &own))?;
        }
        if self.loses_list(&key, &value, &edited) {
            // The text as it was given may keep the brackets that make it a list.
            edited = self.edit(&key, |draft| draft.set(&key, &Json::text(text)))?;
            if !matches!(value, Json::List(_)) || self.loses_list(&key, &value, &edited) {
                return Err(self.refuse(&key, Obstacle::Unwritable(self.naming.format.name())));
            }
        }
        let is_forbidden =
            |test| self.file.is_in_project && has_value(&self.naming, &edited, &key, test);
        if is_forbidden(|key| key.is_trusted) {
            return Err(self.refuse(&key, Obstacle::TrustedInProject));
        } else if is_forbidden(|key| key.is_secret) {
            return Err(self.refuse(&key, Obstacle::SecretInProject));
        }
        let (overlay, steps) = self.naming.split_overlay(&key);
        self.trial(&self.document, &edited)
            .check_key(overlay, steps)?;
        self.document = edited;
        self.set_keys.retain(|earlier| earlier.steps != key.steps);
        self.set_keys.push(key);
        Ok(())
    }

    pub fn unset(&mut self, name: &str) -> Result<(), Error> {
        let key = self.locate(name).ok_or_else(|| self.unknown(name))?;
        let edited = self.edit(&key, |draft| draft.unset(&key))?;
        // A key that the schema lacks can be removed, since that is how a file gets repaired.
        let is_unchanged = Arc::ptr_eq(&edited, &self.document);
        if is_unchanged && key.names == KeyTarget::Unknown {
            return Err(self.unknown(name));
        } else if is_unchanged && self.is_under_serde_alias(&key) {
            return Err(self.refuse(&key, Obstacle::OtherName));
        }
        self.document = edited;
        self.set_keys
            .retain(|set| !set.steps.starts_with(&key.steps));
        Ok(())
    }

    /// Gives each key that has a deprecated name its new one.
    pub fn migrate(&mut self) -> Result<Vec<Renaming>, Error> {
        let (mut draft, mut renamings) = (self.draft(&|_| false), Vec::new());
        while let Some(old) = draft.first_deprecated() {
            renamings.push(draft.describe(&old, self.file.name()));
            let renamed = match renamings.len() > crate::limits::EDITED_PARTS {
                true => Err(Obstacle::TooManyKeys),
                false => draft.rename(&old),
            };
            renamed.map_err(|obstacle| self.refuse(&old.path, obstacle))?;
        }
        self.document = draft.document;
        Ok(renamings)
    }

    /// Writes the file, and gives the warnings.
    pub fn save(&mut self) -> Result<Vec<Problem>, Error> {
        let mut warnings = Vec::new();
        if self.is_changed() {
            warnings = self.trial(&self.saved, &self.document).check_all()?;
            warnings.extend(self.write()?.map(Problem::of));
        }
        warnings.extend(self.overridden_keys());
        self.set_keys.clear();
        Ok(warnings)
    }

    /// Hands warnings to the loader's handler, or prints them.
    pub fn warn(&self, warnings: &[Problem]) {
        self.loads.warn(warnings);
    }

    /// The key that a caller names. `None` if the name is empty, only the start of declared names, or
    /// deeper than any file can nest.
    fn locate(&self, name: &str) -> Option<FileKey> {
        let key = match self.naming.resolve(name) {
            key if name.contains('[') => key,
            key => as_written(&self.naming, &self.document, key),
        };
        let fits = key.steps.len() <= usize::from(crate::limits::NESTING);
        (key.is_finished() && !name.is_empty() && fits).then_some(key)
    }

    /// The value that `text` means for a key that serde reads, in a format that has types. `edited`
    /// holds the text as a single value, so that a load can show what the key's type makes of it.
    fn in_serde_type(&self, key: &FileKey, text: &str, edited: &ParsedDocument) -> Option<Json> {
        // The type would be that of what a reference gives today.
        if self.naming.format.is_flat()
            || !matches!(self.naming.kind(key), Some(Kind::Serde))
            || text.contains("${")
        {
            return None;
        }
        let (overlay, steps) = self.naming.split_overlay(key);
        let name = dotted(steps);
        let ty = self.loads.serde_type(edited.text(), overlay, &name)?;
        ty.value_of(text)
    }

    /// Whether a list in `value` reads back as something else. A flat format holds it as a text, which a
    /// `Value` or an untagged enum may take as it is.
    fn loses_list(&self, key: &FileKey, value: &Json, edited: &ParsedDocument) -> bool {
        let (overlay, steps) = self.naming.split_overlay(key);
        let lists = match self.naming.format.is_flat() {
            true => keys_of_lists(&dotted(steps), value),
            false => Vec::new(),
        };
        !lists.is_empty() && self.loads.has_single_value(edited.text(), overlay, &lists)
    }

    /// Whether the file has a key that serde reads under another of its names. Only the type knows
    /// those, and it objects when it gets two of them.
    fn is_under_serde_alias(&self, key: &FileKey) -> bool {
        let conflicts = |document: &ParsedDocument| {
            let rivals = Rivals::None(self.naming.split_overlay(key).0);
            let problems = self.loads.with_text(document.text(), rivals).into_iter();
            problems
                .filter(|it| it.kind() == ProblemKind::Conflict)
                .count()
        };
        matches!(self.naming.kind(key), Some(Kind::Serde))
            && (self.edit(key, |draft| draft.set(key, &Json::text("?"))))
                .is_ok_and(|with_key| conflicts(&with_key) > conflicts(&self.document))
    }

    fn draft<'a>(&'a self, is_given_elsewhere: &'a dyn Fn(&[KeyStep]) -> bool) -> Draft<'a> {
        Draft {
            naming: &self.naming,
            document: Arc::clone(&self.document),
            is_given_elsewhere,
        }
    }

    fn trial<'a>(
        &'a self,
        before: &'a ParsedDocument,
        after: &'a ParsedDocument,
    ) -> ProposedText<'a> {
        ProposedText {
            loads: &*self.loads,
            file: &self.file,
            before: before.text(),
            after: after.text(),
        }
    }

    /// The document after a change of `key`.
    fn edit(
        &self,
        key: &FileKey,
        change: impl FnOnce(&mut Draft<'_>) -> Result<(), Obstacle>,
    ) -> Result<Arc<ParsedDocument>, Error> {
        let skipped = key.steps.len() - self.naming.split_overlay(key).1.len();
        let is_given_elsewhere = |list: &[KeyStep]| {
            let list = dotted(list.get(skipped..).unwrap_or_default());
            let origin = self.loads.origins(&[list]).pop().flatten();
            origin.is_some_and(|origin| {
                origin.layer() != Layer::Default && !self.file.is_origin(Some(&origin))
            })
        };
        let mut draft = self.draft(&is_given_elsewhere);
        let encoded = change(&mut draft).and_then(|()| {
            (self.file.encode(draft.document.text())).map_err(Obstacle::Unencodable)
        });
        encoded.map_err(|obstacle| self.refuse(key, obstacle))?;
        Ok(draft.document)
    }

    /// Puts the document on the disk, and gives the warnings about that.
    fn write(&mut self) -> Result<impl Iterator<Item = EditMessage> + use<>, Error> {
        let sets = |test| {
            (self.set_keys.iter()).any(|key| has_value(&self.naming, &self.document, key, test))
        };
        let sets_secret = sets(|key| key.is_secret);
        let readers = match sets_secret || sets(|key| !secrecy::is_plain_key(&dotted(&key.steps))) {
            true => Readers::OwnerOnly,
            false => self.readers,
        };
        let facts = self.file.write(self.document.text(), readers)?;
        self.saved = Arc::clone(&self.document);
        let file = || self.file.name();
        let warnings = [
            (facts.is_public && sets_secret).then(|| EditMessage::PublicSecret { file: file() }),
            (facts.left_hard_links).then(|| EditMessage::HardLinks { file: file() }),
        ];
        Ok(warnings.into_iter().flatten())
    }

    /// A warning for each key that was set, and that a load takes from somewhere else.
    fn overridden_keys(&self) -> Vec<Problem> {
        // A key in a profile or below a prefix applies only when that is chosen, so it may well be
        // overridden.
        let is_meant_to_win = |key: &&FileKey| {
            self.naming.split_overlay(key).0 == Overlay::None && self.naming.is_replaced_whole(key)
        };
        let keys: Vec<&FileKey> = self.set_keys.iter().filter(is_meant_to_win).collect();
        if keys.is_empty() {
            return Vec::new();
        }
        let names: Vec<String> = keys
            .iter()
            .map(|key| dotted(self.naming.own_steps(key)))
            .collect();
        let winners = keys.into_iter().zip(self.loads.origins(&names));
        let warnings = winners.filter_map(|(key, winner)| {
            let winner =
                winner.filter(|winner| winner.layer().sets() && !self.gives(key, winner))?;
            let key = self.shown(key);
            let message = EditMessage::Overridden {
                key: key.clone(),
                winner,
            };
            Some(Problem::of(message).about(&key))
        });
        warnings.collect()
    }

    /// Whether an origin is the place at which this file sets a key, and not one of its profiles.
    fn gives(&self, key: &FileKey, origin: &Origin) -> bool {
        let own = Mentions::of(&self.naming, &self.document, key).exact.pop();
        let is_on_its_lines =
            |line| own.is_none_or(|own| self.document.lines(own.entry).contains(&line));
        self.file.is_origin(Some(origin)) && origin.line().is_none_or(is_on_its_lines)
    }

    fn shown(&self, key: &FileKey) -> Shown {
        let show = |step: &KeyStep| match step {
            KeyStep::Chosen(_) if key.is_secret => Shown::HIDDEN,
            step => Shown::name(&step.text()),
        };
        let steps = self.naming.own_steps(key).iter();
        steps.fold(Shown::default(), |shown, step| shown.join(&show(step)))
    }

    fn refuse(&self, key: &FileKey, obstacle: Obstacle) -> Error {
        let message = EditMessage::Refused {
            key: self.shown(key),
            file: self.file.name(),
            obstacle,
        };
        Error::new(vec![Problem::of(message).about(&self.shown(key))])
    }

    fn unknown(&self, name: &str) -> Error {
        unknown_key(self.loads.report_unknown(name), name)
    }
}

/// The error for a name that is no key. A load has `reported` nothing if its loader ignores the name.
pub(crate) fn unknown_key(mut reported: Vec<Problem>, name: &str) -> Error {
    if reported.is_empty() {
        let key = Shown::name(name);
        reported.push(Problem::of(EditMessage::UnknownKey { key: key.clone() }).about(&key));
    }
    Error::new(reported)
}
