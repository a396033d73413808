//! The file that is being edited, as the disk has it.

use super::encoding::FileEncoding;
use super::storage::{self, Readers, SaveFacts};
use crate::format::Format;
use crate::report::messages::edit::{EditMessage, SaveError};
use crate::report::messages::source::{ReadError, SourceMessage};
use crate::report::secrecy::Shown;
use crate::report::{Error, Origin, Problem};
use crate::source::disk::real_path;
use crate::source::{decode, shown_path};
use encoding_rs::Encoding;
use std::path::{Path, PathBuf};

pub(crate) struct StoredFile {
    /// The path as the caller names it.
    pub path: PathBuf,
    /// Where that path leads.
    real_path: PathBuf,
    format: Format,
    encoding: FileEncoding,
    /// `None` if there is no file yet.
    bytes: Option<Vec<u8>>,
    /// The file belongs to a project, so anyone may have written it and may read it.
    pub is_in_project: bool,
}

impl StoredFile {
    /// Reads a file, and gives its text too. `project` is the real path of a folder that the file
    /// belongs to, and may not lead out of.
    pub fn read(
        path: &Path,
        format: Format,
        encoding: &'static Encoding,
        project: Option<&Path>,
    ) -> Result<(Self, String), Error> {
        let unreadable = |reason| unreadable(path, reason);
        let real_path = real_path(path).map_err(|error| unreadable(error.into()))?;
        if project.is_some_and(|project| !real_path.starts_with(project)) {
            return Err(unwritable(path, SaveError::LinkOutOfProject));
        } else if real_path.exists() && !real_path.is_file() {
            return Err(unwritable(path, SaveError::NoOrdinaryFile));
        }
        let bytes = match decode::bytes(&real_path) {
            Err(ReadError::Absent) => None,
            read => Some(read.map_err(unreadable)?),
        };
        let old = bytes.as_deref().unwrap_or_default();
        let text = decode::to_text(old, encoding).map_err(unreadable)?;
        let encoding = FileEncoding::of(old, encoding);
        if encoding.encode(&text).as_deref() != Some(old) {
            return Err(unwritable(path, SaveError::LossyEncoding(encoding.name())));
        }
        let file = Self {
            path: path.to_owned(),
            real_path,
            format,
            encoding,
            bytes,
            is_in_project: project.is_some(),
        };
        Ok((file, text))
    }

    pub fn name(&self) -> Shown {
        shown_path(&self.path)
    }

    /// Whether a value or a problem comes from this file.
    pub fn is_origin(&self, origin: Option<&Origin>) -> bool {
        origin.is_some_and(|origin| origin.source() == &*self.name())
    }

    /// The bytes of a text. The error is the name of the encoding, which lacks some character.
    pub fn encode(&self, text: &str) -> Result<Vec<u8>, &'static str> {
        let escaped = || match self.format {
            Format::Properties => self
                .encoding
                .encode(&self.encoding.escape_for_properties(text)),
            _ => None,
        };
        (self.encoding.encode(text).or_else(escaped)).ok_or(self.encoding.name())
    }

    /// Gives the file a new text. `readers` is for a file that has to be created.
    pub fn write(&mut self, text: &str, readers: Readers) -> Result<SaveFacts, Error> {
        let write = || {
            let new = self.encode(text).map_err(SaveError::LossyEncoding)?;
            if real_path(&self.path)? != self.real_path {
                return Err(SaveError::Changed);
            }
            let facts = match &self.bytes {
                Some(old) => storage::replace(&self.real_path, old, &new)?,
                None => storage::create(&self.real_path, &new, readers)?,
            };
            Ok((new, facts))
        };
        let (new, facts) = write().map_err(|reason| unwritable(&self.path, reason))?;
        self.bytes = Some(new);
        Ok(facts)
    }
}

#[cfg(feature = "cli")]
impl StoredFile {
    pub fn exists(&self) -> bool {
        self.bytes.is_some()
    }

    /// Whether someone else has changed the file since it was read or written.
    pub fn is_stale(&self) -> bool {
        decode::bytes(&self.real_path).ok() != self.bytes
    }
}

fn unwritable(path: &Path, reason: SaveError) -> Error {
    let file = shown_path(path);
    Error::new(vec![Problem::of(EditMessage::NotSaved { file, reason })])
}

pub(crate) fn unreadable(path: &Path, reason: ReadError) -> Error {
    let source = shown_path(path);
    Error::new(vec![Problem::of(SourceMessage::Unreadable {
        source,
        reason,
    })])
}
