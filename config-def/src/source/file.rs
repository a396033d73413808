//! Files, and texts that stand for files.

use super::{ReadSource, Reading};
use crate::format::Format;
use crate::format::entries::Content;
use crate::report::Layer;
use crate::report::Origin;
use crate::source::contents::{Label, SourceId};
use crate::source::decode::ReadError;
use crate::source::disk::Disk;
use encoding_rs::{Encoding, UTF_8};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file with options, for [`Loader::file`](crate::Loader::file).
///
/// ```
/// use config_def::{File, Format};
///
/// let shared = File::new("pyproject.toml").search_parents().below("tool.lint").optional();
/// let from_java = File::new("client.cfg").format(Format::Properties).encoding("latin1");
/// ```
#[derive(Clone, Debug)]
pub struct File {
    path: PathBuf,
    optional: bool,
    format: Option<Format>,
    /// `None` if the program names one that does not exist.
    encoding: Option<&'static Encoding>,
    search_parents: bool,
    below: Option<String>,
}

impl File {
    /// A file that must exist, in the format of its extension and in UTF-8.
    pub fn new(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref().to_owned();
        Self {
            path,
            optional: false,
            format: None,
            encoding: Some(UTF_8),
            search_parents: false,
            below: None,
        }
    }

    /// Lets the file be absent.
    #[must_use]
    pub fn optional(self) -> Self {
        Self {
            optional: true,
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
    #[must_use]
    pub fn search_parents(self) -> Self {
        Self {
            search_parents: true,
            ..self
        }
    }

    /// Reads only the keys below a prefix, such as `tool.lint` in a file that tools share.
    #[must_use]
    pub fn below(self, prefix: impl Into<String>) -> Self {
        Self {
            below: Some(prefix.into()),
            ..self
        }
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
pub(crate) struct InLayer(pub Layer, pub File);

impl ReadSource for InLayer {
    fn layer(&self) -> Layer {
        self.0
    }

    fn read(&self, into: &mut Reading<'_>) {
        let Self(layer, file) = self;
        let origin = |path: &Path| Origin::new(*layer, &path.to_string_lossy());
        let Some(encoding) = file.encoding else {
            return into.contents.fail(
                origin(&file.path),
                "The program names an encoding for it that does not exist.",
            );
        };
        for path in file.candidates(&into.contents.disk) {
            match into.contents.disk.text(&path, encoding) {
                Err(ReadError::Absent) => {}
                Err(error) => {
                    let position = if let ReadError::Encoding { position, .. } = error {
                        Some(position)
                    } else {
                        None
                    };
                    return into.contents.fail(
                        Origin {
                            position,
                            ..origin(&path)
                        },
                        &error.to_string(),
                    );
                }
                Ok(text) => {
                    let name = Label::Own(path.to_string_lossy().into());
                    let format = file.format.or_else(|| Format::of(&path));
                    if let Some(source) =
                        into.document(*layer, name, format, &text, file.below.as_deref())
                    {
                        into.contents.sources[source as usize].path = Some(path.into());
                    }
                    return;
                }
            }
        }
        if !file.optional {
            into.contents
                .report_source(origin(&file.path), &ReadError::Absent.to_string());
        }
    }
}

/// The text of a file, with the name that gives its format.
pub(crate) struct Text {
    pub name: Arc<str>,
    pub text: String,
}

impl ReadSource for Text {
    fn layer(&self) -> Layer {
        Layer::File
    }

    fn read(&self, into: &mut Reading<'_>) {
        let format = Format::of(Path::new(&*self.name));
        into.document(
            Layer::File,
            Label::Own(Arc::clone(&self.name)),
            format,
            &self.text,
            None,
        );
    }
}

impl Reading<'_> {
    fn document(
        &mut self,
        layer: Layer,
        name: Label,
        format: Option<Format>,
        text: &str,
        below: Option<&str>,
    ) -> Option<SourceId> {
        let Some(format) = format.or(self.default_format) else {
            let known: Vec<&str> = Format::ALL
                .iter()
                .flat_map(|format| format.extensions())
                .copied()
                .collect();
            let reason = format!(
                "Its name does not give its format. End the name in one of .{}.",
                known.join(", .")
            );
            self.contents.fail(Origin::new(layer, &name), &reason);
            return None;
        };
        let source = self
            .contents
            .add_shared_document(layer, name, format, text, below)?;
        let root = self.contents[source].root;
        if matches!(
            self.contents.store[root].content,
            Content::Text | Content::List
        ) {
            let reason =
                "It holds a single value or a list, where keys with their values are expected.";
            self.contents.fail(self.contents.origin(root), reason);
            return None;
        }
        if format == Format::Dotenv {
            self.keep_our_variables(source);
        }
        if let Some(prefix) = below {
            crate::merge::below(self.contents, source, prefix);
        }
        Some(source)
    }
}
