//! A file that the program or its user names.

use super::contents::{Author, Label};
use super::disk::Disk;
use super::document::{Document, DocumentOutcome};
use super::{Presence, ReadSource, Reading, origin_of};
use crate::format::Format;
use crate::report::Layer;
use crate::report::messages::source::ReadError;
use encoding_rs::{Encoding, UTF_8};
use std::path::{Path, PathBuf};

/// A file with options, for [`Loader::file`](crate::Loader::file).
///
/// ```
/// use config_def::{File, Format};
///
/// let shared = File::new("pyproject.toml").below("tool.lint").optional();
/// let from_java = File::new("client.cfg").format(Format::Properties).encoding("latin1");
/// ```
#[derive(Clone, Debug)]
pub struct File {
    pub(crate) path: PathBuf,
    presence: Presence,
    pub(crate) format: Option<Format>,
    /// The encoding, or `None` if the program gave a label that names none.
    pub(crate) encoding: Option<&'static Encoding>,
    search_parents: bool,
    #[cfg(feature = "discover")]
    checks_owner: bool,
    pub(crate) below: Option<String>,
}

impl File {
    /// A file that must exist, in the format of its extension and in UTF-8.
    pub fn new(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref().to_owned();
        Self {
            path,
            presence: Presence::Required,
            format: None,
            encoding: Some(UTF_8),
            search_parents: false,
            #[cfg(feature = "discover")]
            checks_owner: true,
            below: None,
        }
    }

    /// Lets the file be absent.
    #[must_use]
    pub fn optional(self) -> Self {
        Self {
            presence: Presence::Optional,
            ..self
        }
    }

    /// Names the format, whatever the extension.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self {
            format: Some(format),
            ..self
        }
    }

    /// Names the encoding by one of its [labels](https://encoding.spec.whatwg.org/#names-and-labels),
    /// such as `latin1`. A byte-order mark overrides it.
    #[must_use]
    pub fn encoding(self, label: impl Into<String>) -> Self {
        Self {
            encoding: Encoding::for_label(label.into().as_bytes()),
            ..self
        }
    }

    /// If the file is not in its folder, takes the nearest one of its name in a folder above.
    /// With [`below`](Self::below), a file that lacks the table is passed over.
    ///
    /// On Unix, the file that is found is refused unless the user or root owns it.
    #[cfg(feature = "discover")]
    #[must_use]
    pub fn search_parents(self) -> Self {
        Self {
            search_parents: true,
            ..self
        }
    }

    /// Lets [`search_parents`](Self::search_parents) take a file whoever owns it.
    #[cfg(feature = "discover")]
    #[must_use]
    pub fn any_owner(self) -> Self {
        Self {
            checks_owner: false,
            ..self
        }
    }

    /// Reads only the keys below a prefix, such as `tool.lint` in a file that tools share.
    /// Whole steps must match, so `tool.lint-extra` is not read.
    #[must_use]
    pub fn below(self, prefix: impl Into<String>) -> Self {
        Self {
            below: Some(prefix.into()),
            ..self
        }
    }

    /// This file with the format, encoding and prefix of another, where it names none itself.
    #[cfg(feature = "edit")]
    pub(crate) fn with_options_of(self, other: &Self) -> Self {
        Self {
            format: self.format.or(other.format),
            encoding: match self.encoding == Some(UTF_8) {
                true => other.encoding,
                false => self.encoding,
            },
            below: self.below.or_else(|| other.below.clone()),
            ..self
        }
    }

    /// Whether a path leads to this file, or to one that the search for it may find.
    #[cfg(feature = "edit")]
    pub(crate) fn may_be(&self, path: &Path) -> bool {
        use super::disk::real_path;
        let (wanted, candidates) = (real_path(path).ok(), self.candidates(&Disk::default()));
        candidates.iter().any(|own| real_path(own).ok() == wanted)
    }

    /// Whether a path that holds no file is no error by itself.
    fn may_pass_over(&self) -> bool {
        self.presence == Presence::Optional || self.search_parents
    }

    /// The paths to try, nearest first. A relative path is tried from each folder above the
    /// current one.
    fn candidates(&self, disk: &Disk) -> Vec<PathBuf> {
        let mut paths = vec![self.path.clone()];
        if self.search_parents {
            let (start, tail) = match (self.path.parent(), self.path.file_name()) {
                (Some(folder), Some(name)) if self.path.is_absolute() => {
                    (folder.to_owned(), Path::new(name))
                }
                _ => (disk.base(), &*self.path),
            };
            paths.extend(start.ancestors().skip(1).map(|folder| folder.join(tail)));
        }
        paths
    }
}

impl<P: AsRef<Path>> From<P> for File {
    fn from(path: P) -> Self {
        Self::new(path)
    }
}

/// A file in its layer.
pub(crate) struct FileSource {
    layer: Layer,
    file: File,
}

impl FileSource {
    pub fn new(layer: Layer, file: File) -> Self {
        Self { layer, file }
    }

    fn document<'a>(&'a self, path: &'a Path, text: &'a str) -> Document<'a> {
        Document {
            layer: self.layer,
            name: Label::Own(path.to_string_lossy().into()),
            path: Some(path),
            format: self.file.format,
            table: self.file.below.as_deref(),
            author: Author::User,
            text,
        }
    }

    /// Whether the search has come to a file of another user that would set something. A shared file
    /// without our table does no harm.
    #[cfg(feature = "discover")]
    fn is_refused(&self, path: &Path, encoding: &'static Encoding, reading: &Reading<'_>) -> bool {
        let (file, disk) = (&self.file, &reading.contents.disk);
        let lacks_table = || {
            // Reading a pipe that another user has put there would never end.
            let is_readable = file.below.is_some() && disk.locate(path).is_file();
            let text = is_readable
                .then(|| disk.text(path, encoding).ok())
                .flatten();
            text.is_some_and(|text| reading.has_table(&self.document(path, &text)) == Some(false))
        };
        file.search_parents && file.checks_owner && reading.is_foreign(path) && !lacks_table()
    }
}

impl ReadSource for FileSource {
    fn layer(&self) -> Layer {
        self.layer
    }

    #[cfg(any(all(feature = "cli", feature = "discover"), feature = "edit"))]
    fn file(&self) -> Option<&File> {
        Some(&self.file)
    }

    fn read(&self, into: &mut Reading<'_>) {
        let Self { layer, ref file } = *self;
        let Some(encoding) = file.encoding else {
            return into.fail(origin_of(layer, &file.path), ReadError::UnknownEncoding);
        };
        let mut any_exists = false;
        for path in file.candidates(&into.contents.disk) {
            #[cfg(feature = "discover")]
            if self.is_refused(&path, encoding, into) {
                return into.refuse_foreign(&path, None);
            }
            let text = match into.contents.disk.text(&path, encoding) {
                Ok(text) => text,
                Err(ReadError::Absent) if file.may_pass_over() => {
                    into.report_absent(layer, &path, Presence::Optional);
                    continue;
                }
                // Python's virtual environments often have this name.
                Err(ReadError::Folder) if path.ends_with(".env") && file.may_pass_over() => {
                    continue;
                }
                Err(ReadError::Absent) => break,
                Err(error) => return into.fail(origin_of(layer, &path), error),
            };
            any_exists = true;
            match into.add_file(self.document(&path, &text)) {
                DocumentOutcome::Added | DocumentOutcome::Failed => return,
                DocumentOutcome::LacksTable => {}
            }
        }
        if !any_exists && file.presence == Presence::Required {
            into.report_absent(layer, &file.path, Presence::Required);
        }
    }
}
