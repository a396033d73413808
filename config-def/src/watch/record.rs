//! What one load found at each path that it named.

use super::stamp::Stamp;
use crate::report::messages::watch::WatchMessage;
use crate::report::secrecy::Shown;
use crate::report::{Layer, Origin, Problem};
use crate::source::disk::{self, NameFilter};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The files and folders of one load, by their absolute paths.
#[derive(Default)]
pub(super) struct DiskRecord {
    pub files: BTreeMap<PathBuf, FileRecord>,
    pub folders: BTreeMap<PathBuf, FolderRecord>,
}

pub(super) struct FileRecord {
    /// The path as the load named it, for messages.
    pub name: PathBuf,
    /// It is taken before the file is read, so a write during the read shows as a change.
    pub stamp: Option<Stamp>,
    pub content: FileContent,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FileContent {
    Text,
    /// Only white space.
    Blank,
    /// The file is absent, but its folder is there.
    Absent,
    FolderAbsent,
    /// The load failed to read the file or was not allowed to, and reports that itself.
    Unread,
}

pub(super) struct FolderRecord {
    pub filter: NameFilter,
    /// The names that pass the filter, if the folder could be listed.
    pub names: Option<Vec<String>>,
}

/// The metadata of a record's files and the names in its folders, at one moment and in its order.
#[derive(PartialEq)]
pub(super) struct Sample {
    stamps: Vec<Option<Stamp>>,
    names: Vec<Option<Vec<String>>>,
}

impl DiskRecord {
    /// Each path, with the filter of a folder.
    pub fn paths(&self) -> impl Iterator<Item = (&Path, Option<&NameFilter>)> {
        let files = self.files.keys().map(|path| (&**path, None));
        let folders = self.folders.iter();
        files.chain(folders.map(|(path, folder)| (&**path, Some(&folder.filter))))
    }

    /// The disk as the load found it.
    pub fn sample_at_load(&self) -> Sample {
        Sample {
            stamps: self.files.values().map(|file| file.stamp).collect(),
            names: self.folders.values().map(|it| it.names.clone()).collect(),
        }
    }

    pub fn sample_now(&self) -> Sample {
        let folders = self.folders.iter();
        Sample {
            stamps: self.files.keys().map(|path| Stamp::of(path)).collect(),
            names: (folders.map(|(path, it)| disk::list(path, &it.filter).ok())).collect(),
        }
    }

    /// Whether the disk has changed since the load.
    pub fn is_outdated(&self) -> bool {
        self.sample_now() != self.sample_at_load()
    }

    /// Whether each file that has changed since the load is now another file of the same name.
    pub fn has_only_replaced_files(&self) -> bool {
        let (then, now) = (self.sample_at_load(), self.sample_now());
        let mut stamps = then.stamps.iter().zip(&now.stamps);
        then.names == now.names
            && stamps.all(|pair| match pair {
                (Some(then), Some(now)) => then == now || then.id != now.id,
                (then, now) => then == now,
            })
    }

    /// A problem for each file that had text in this load, and has none in a newer one. A file that
    /// the newer load did not look for is no loss.
    pub fn losses(&self, newer: &Self) -> Vec<Problem> {
        let had_text = (self.files.iter()).filter(|(_, it)| it.content == FileContent::Text);
        let losses = had_text.filter_map(|(path, old)| {
            let message = match newer.content_of(path)? {
                FileContent::Text | FileContent::Unread => return None,
                FileContent::Blank => |file| WatchMessage::Emptied { file },
                FileContent::Absent => |file| WatchMessage::Removed { file },
                FileContent::FolderAbsent => |file| WatchMessage::VanishedWithFolder { file },
            };
            Some(file_problem(&old.name, message))
        });
        losses.collect()
    }

    /// What the load found of a file, by reading it or by listing its folder.
    fn content_of(&self, path: &Path) -> Option<FileContent> {
        if let Some(file) = self.files.get(path) {
            return Some(file.content);
        }
        let (folder, name) = (self.folders.get(path.parent()?)?, path.file_name()?);
        let name = name.to_str().filter(|name| folder.filter.accepts(name))?;
        let Some(names) = &folder.names else {
            return Some(FileContent::FolderAbsent);
        };
        let is_listed = names.binary_search_by(|it| (**it).cmp(name)).is_ok();
        (!is_listed).then_some(FileContent::Absent)
    }
}

pub(super) fn file_problem(name: &Path, message: fn(Shown) -> WatchMessage) -> Problem {
    let name = name.to_string_lossy();
    Problem::of(message(Shown::place(&name))).with_origin(Origin::new(Layer::File, &name))
}
