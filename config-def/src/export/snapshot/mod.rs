//! A schema as a file: the one format of this crate that users store.
//!
//! `docs/schema-format.md` is its definition. Whatever changes how a file is read needs a new
//! [`FORMAT`], and every later release must still open the older ones.

mod document;
mod names;
mod read;
mod read_key;
mod sharing;
mod unchecked;
mod write;
mod write_key;

pub(super) use names::simple_name;

use super::readme;
use crate::report::Error;
use crate::schema::Schema;
use read::Required;
use std::path::Path;
use std::{fs, io};

/// The version of the format that this release writes, and the newest that it reads.
const FORMAT: u32 = 1;

impl Schema {
    /// The schema as JSON, made to be committed and read in a review: one line for each key, and
    /// always the same text for the same schema.
    ///
    /// It holds everything but code and the defaults that the docs hide, and says where those were
    /// left out.
    ///
    /// ```
    /// use config_def::{ConfigDef, Schema};
    ///
    /// #[derive(ConfigDef)]
    /// struct Server {
    ///     #[config(default = 8080, range = 1024..)]
    ///     port: u16,
    /// }
    ///
    /// let text = Server::schema().export();
    /// assert!(text.contains(r#"{"name": "port", "type": "u16", "default": 8080, "range": {"min": 1024}}"#));
    /// assert_eq!(Schema::import(&text)?.markdown(), Server::schema().markdown());
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn export(&self) -> String {
        write::document(self)
    }

    /// Reads what [`export`](Self::export) gave, in this release or an earlier one. It needs the `json`
    /// feature, and the `regex` feature if a key has a `pattern`.
    ///
    /// The result has the docs and the declared rules of the original.
    /// [`unchecked_keys`](Self::unchecked_keys) says where that had code.
    ///
    /// # Errors
    ///
    /// When the text is damaged, too large, or of a newer format, or when two of its keys collide.
    pub fn import(text: &str) -> Result<Self, Error> {
        read::schema(text, Required::AsDeclared)
    }

    /// As [`import`](Self::import), but no key is required. This is for checking a file that other
    /// sources will complete.
    ///
    /// # Errors
    ///
    /// As [`import`](Self::import).
    pub fn import_partial(text: &str) -> Result<Self, Error> {
        read::schema(text, Required::Nothing)
    }

    /// For a test: asserts that a file holds this schema's [`export`](Self::export). With
    /// `CONFIG_DEF_UPDATE=1` in the environment, it writes the file instead.
    ///
    /// # Panics
    ///
    /// On any difference, showing the [`Diff`](crate::Diff), and when the file cannot be read or written.
    #[track_caller]
    pub fn assert_compatible(&self, path: impl AsRef<Path>) {
        let path = path.as_ref();
        if let Err(reason) = self.check_snapshot(path) {
            panic!("{}: {reason}", path.display());
        }
    }

    fn check_snapshot(&self, path: &Path) -> Result<(), String> {
        let (wanted, found) = (self.export(), fs::read_to_string(path));
        // A checkout on Windows may have changed the line ends.
        if (found.as_ref()).is_ok_and(|found| found.lines().eq(wanted.lines())) {
            return Ok(());
        } else if readme::is_updating() {
            let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
            return (folder.and_then(|()| fs::write(path, wanted)))
                .map_err(|error| error.to_string());
        }
        let advice = format!(
            "run this test with {}=1 and commit the file.",
            readme::UPDATE
        );
        let found = found.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => format!("There is no such snapshot. To make it, {advice}"),
            _ => error.to_string(),
        })?;
        let old =
            Self::import(&found).map_err(|error| format!("{error}\nTo replace it, {advice}"))?;
        let diff = old.diff(self);
        let difference = match found
            .lines()
            .zip(wanted.lines())
            .find(|(old, new)| old != new)
        {
            Some((old, new)) if diff.is_empty() => {
                let [old, new] =
                    [old, new].map(|line| crate::report::secrecy::Shown::brief(line.trim()));
                format!(
                    "No input is affected. This is the first difference:\n  file: {old}\n  code: {new}\n"
                )
            }
            _ => diff.to_string(),
        };
        Err(format!(
            "The schema has changed.\n\n{difference}\nIf that is intended, {advice}"
        ))
    }
}
