//! What a load found at each path that it named.

use super::lock;
use crate::report::Layer;
use crate::report::{Origin, Problem, ProblemKind};
use crate::source::decode::ReadError;
use crate::source::disk::{Disk, Observer};
use encoding_rs::Encoding;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// Tells whether a directory source reads the file of a given name.
pub(crate) type Claims = Arc<dyn Fn(&str) -> bool + Send + Sync>;

/// Takes notes while a load runs.
pub(crate) struct Journal {
    base: PathBuf,
    found: Mutex<Findings>,
}

/// The notes of one load, by the paths as it named them.
#[derive(Default)]
pub(super) struct Findings(BTreeMap<PathBuf, Found>);

enum Found {
    File(&'static Encoding, Content),
    /// The names that a directory source reads, if the folder could be listed.
    Folder(Option<Vec<String>>),
    Denied,
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Absent,
    Unreadable,
    Blank,
    /// The hash of the text, which may be a secret.
    Text(u64),
}

impl Content {
    fn of(read: &Result<String, ReadError>) -> Self {
        match read {
            Ok(text) if text.trim().is_empty() => Self::Blank,
            Ok(text) => Self::Text(BuildHasherDefault::<DefaultHasher>::new().hash_one(text)),
            Err(ReadError::Absent) => Self::Absent,
            Err(_) => Self::Unreadable,
        }
    }

    fn is_stale(self, path: &Path, encoding: &'static Encoding) -> bool {
        let metadata = path.metadata().ok();
        // A pipe gives its text only once.
        if metadata
            .as_ref()
            .is_some_and(|it| !it.is_file() && !it.is_dir())
        {
            return false;
        }
        match Self::of(&Disk::default().text(path, encoding)) {
            // A file of /proc has no size, and may give another text each time.
            Self::Text(_) if metadata.is_some_and(|it| it.len() == 0) => false,
            now => now != self,
        }
    }
}

impl Journal {
    /// Relative paths start at the present working directory.
    pub fn new() -> Self {
        Self {
            base: Disk::default().base(),
            found: Mutex::default(),
        }
    }

    /// The notes since the last call.
    pub(super) fn take(&self) -> Findings {
        std::mem::take(&mut lock(&self.found))
    }

    fn note(&self, path: &Path, found: Found) {
        // A load may read a file twice. One that was ever seen without text counts as such.
        let notes = &mut lock(&self.found).0;
        if let None | Some(Found::File(_, Content::Text(_)) | Found::Denied) = notes.get(path) {
            notes.insert(path.to_owned(), found);
        }
    }
}

impl Observer for Journal {
    fn base(&self) -> &Path {
        &self.base
    }

    fn file(&self, path: &Path, encoding: &'static Encoding, read: &Result<String, ReadError>) {
        self.note(path, Found::File(encoding, Content::of(read)));
    }

    fn folder(&self, path: &Path, names: &io::Result<Vec<String>>) {
        self.note(path, Found::Folder(names.as_ref().ok().cloned()));
    }

    fn denied(&self, path: &Path) {
        self.note(path, Found::Denied);
    }
}

impl Findings {
    /// Each path, and whether it is that of a directory source.
    pub fn paths(&self) -> impl Iterator<Item = (&Path, bool)> {
        let found = self.0.iter();
        found.map(|(path, found)| (&**path, matches!(found, Found::Folder(_))))
    }

    /// Whether the disk no longer holds what the load found.
    pub fn are_stale(&self, base: &Path, claims: &Claims) -> bool {
        let disk = Disk::default();
        self.0.iter().any(|(path, found)| {
            let path = base.join(path);
            match found {
                Found::File(encoding, content) => content.is_stale(&path, encoding),
                Found::Folder(names) => disk.names(&path, &**claims).ok() != *names,
                Found::Denied => false,
            }
        })
    }

    /// A problem for each file that had text in these findings, and has none in the new ones.
    /// A file that the new load has no use for is no loss.
    pub fn losses(&self, new: &Self) -> Vec<Problem> {
        let loss = |(path, old): (&PathBuf, &Found)| {
            let Found::File(_, Content::Text(_)) = old else {
                return None;
            };
            let fate = match new.0.get(path) {
                Some(Found::File(_, Content::Blank)) => "has become empty",
                Some(Found::File(_, Content::Absent)) => "has vanished",
                None if self.lists(path) == Some(true) && new.lists(path) == Some(false) => {
                    "has vanished"
                }
                _ => return None,
            };
            let origin = Origin::new(Layer::File, &path.to_string_lossy());
            let problem = Problem::new(ProblemKind::Source, format!("{origin} {fate}."));
            let help = "Write the file again, or restart the program to do without it.";
            Some(problem.with_origin(origin).with_help(help))
        };
        self.0.iter().filter_map(loss).collect()
    }

    /// Whether a directory source has this file. There is no answer for a file of no such source.
    fn lists(&self, path: &Path) -> Option<bool> {
        let (Found::Folder(names), name) = (self.0.get(path.parent()?)?, path.file_name()?) else {
            return None;
        };
        let names = names.as_deref().unwrap_or_default();
        let name = name.to_str()?;
        Some(names.binary_search_by(|other| (**other).cmp(name)).is_ok())
    }
}
