//! The `env`, `file` and `directory` providers.

use super::References;
use crate::format::Format;
use crate::format::entries::Content;
use crate::report::Layer;
use crate::report::messages::reference::ReferenceMessage;
use crate::report::secrecy::Shown;
use crate::source::contents::{Contents, Label};
use crate::source::disk::Disk;
use crate::source::shown_path;
use crate::source::variables::expanded_lines;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub(super) const NAMES: [&str; 3] = ["env", "file", "directory"];

/// The text of each key of a file. Only a line of a `.env` file can have an error of its own.
type FileKeys = HashMap<String, Result<String, ReferenceMessage>>;

/// The three providers, for one load.
pub(super) struct Builtin<'a> {
    references: &'a References,
    pub disk: Disk,
    /// Each file is parsed once, however many of its keys are read.
    files: HashMap<PathBuf, Result<FileKeys, ReferenceMessage>>,
}

impl<'a> Builtin<'a> {
    pub fn new(references: &'a References, disk: Disk) -> Self {
        Self {
            references,
            disk,
            files: HashMap::new(),
        }
    }

    /// What `${provider:body}` gives, for one of [`NAMES`].
    pub fn get(&mut self, provider: &str, body: &str) -> Result<String, ReferenceMessage> {
        let with_fallback = body.split_once(":-");
        if provider == "env" {
            let name = with_fallback.map_or(body, |(name, _)| name);
            return self.variable(name, with_fallback.map(|(_, fallback)| fallback));
        }
        // The last colon splits, since a path may have one and a key seldom does.
        let Some((path, name)) = body.rsplit_once(':').filter(|_| with_fallback.is_none()) else {
            return Err(ReferenceMessage::MalformedPath {
                provider: Shown::own(provider),
            });
        };
        match provider {
            "file" => self.key_of_file(Path::new(path), name),
            _ => self.file_in_directory(Path::new(path), name),
        }
    }

    pub fn variable(&self, name: &str, fallback: Option<&str>) -> Result<String, ReferenceMessage> {
        if name.is_empty() || name.contains([':', '=', '\0']) {
            return Err(ReferenceMessage::MalformedEnv);
        }
        if !self.references.may_read(name) {
            return Err(ReferenceMessage::VariableDenied {
                name: shown_variable(name),
            });
        }
        let value = self.references.environment.get(name);
        match (
            value.filter(|value| !value.is_empty() || fallback.is_none()),
            fallback,
        ) {
            (Some(value), _) => {
                value
                    .into_string()
                    .map_err(|_| ReferenceMessage::VariableNotUnicode {
                        name: shown_variable(name),
                    })
            }
            (None, Some(fallback)) => Ok(fallback.to_owned()),
            (None, None) => Err(ReferenceMessage::VariableUnset {
                name: shown_variable(name),
            }),
        }
    }

    fn file_in_directory(&self, folder: &Path, name: &str) -> Result<String, ReferenceMessage> {
        if Path::new(name).file_name() != Some(name.as_ref()) {
            return Err(ReferenceMessage::FolderInName);
        }
        let path = folder.join(name);
        let value = self.disk.value_at(&path, &self.confine(&path)?);
        value.map_err(|reason| ReferenceMessage::FileUnreadable {
            path: shown_path(&path),
            reason,
        })
    }

    fn key_of_file(&mut self, path: &Path, key: &str) -> Result<String, ReferenceMessage> {
        if !self.files.contains_key(path) {
            self.files.insert(path.to_owned(), self.read_keys(path));
        }
        match self.files[path].as_ref().map_err(Clone::clone)?.get(key) {
            Some(text) => text.clone(),
            None => Err(ReferenceMessage::KeyAbsent {
                path: shown_path(path),
                key: Shown::name(key),
            }),
        }
    }

    /// The keys of a file in any format. Without a known extension it holds properties, as in Kafka.
    fn read_keys(&self, path: &Path) -> Result<FileKeys, ReferenceMessage> {
        let text = (self
            .disk
            .text_at(path, &self.confine(path)?, encoding_rs::UTF_8))
        .map_err(|reason| ReferenceMessage::FileUnreadable {
            path: shown_path(path),
            reason,
        })?;
        let format = Format::of(path).unwrap_or(Format::Properties);
        let (name, mut file) = (Label::Own(path.to_string_lossy().into()), Contents::new());
        let mut keys = FileKeys::new();
        let source = match format {
            Format::Dotenv => {
                file.add_document_with(Layer::File, name, format, &text, None, &mut |text, _| {
                    keys = expanded_lines(text, self.references)?;
                    Ok(())
                })
            }
            _ => file.add_document(Layer::File, name, format, &text),
        };
        let Some(source) = source else {
            let problem = &file.problems[0];
            return Err(ReferenceMessage::FileBroken {
                reason: Shown::own(problem.message()),
                line: problem
                    .origin()
                    .and_then(|origin| origin.line())
                    .unwrap_or(1),
            });
        };
        file.store
            .each_leaf(file[source].root, &mut String::new(), &mut |key, entry| {
                if file.store[entry].content == Content::Text {
                    keys.insert(
                        key.to_owned(),
                        Ok(file.store.text(entry).expose().to_owned()),
                    );
                }
            });
        Ok(keys)
    }

    /// The path to read. Where references are confined, it has no links and no `..` left.
    fn confine(&self, path: &Path) -> Result<PathBuf, ReferenceMessage> {
        let Some(folders) = &self.references.folders else {
            return Ok(path.to_owned());
        };
        let real_path = |path: &Path| self.disk.locate(path).canonicalize().ok();
        let mut folders = folders.iter().filter_map(|folder| real_path(folder));
        let real = real_path(path).filter(|real| folders.any(|folder| real.starts_with(folder)));
        // A file outside gets the same answer as one that is absent, so that neither can be probed.
        real.ok_or_else(|| {
            self.disk.deny(path);
            ReferenceMessage::FileDenied {
                path: shown_path(path),
            }
        })
    }
}

/// In `${env:NAME-TEXT}`, as a shell has it, the rest is meant as a fallback and may be a secret.
fn shown_variable(name: &str) -> Shown {
    match name.find(|c: char| !c.is_alphanumeric() && !"_.".contains(c)) {
        Some(end) => Shown::own(format_args!(
            "{}{}",
            Shown::name(&name[..end]),
            Shown::HIDDEN
        )),
        None => Shown::name(name),
    }
}
