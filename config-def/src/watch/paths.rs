//! The places on disk where an event can change what a load reads.

use crate::source::disk::NameFilter;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

/// As many links as Linux follows in one path.
const MAX_LINKS: usize = 40;

/// All paths here are absolute, and only their last name may be a link.
#[derive(Default)]
pub(super) struct WatchedPaths {
    /// Files, the links on the way to them, and the first missing name on the way to an absent one.
    entries: BTreeSet<PathBuf>,
    /// The folders on the way to those.
    folders: BTreeSet<PathBuf>,
    /// The folders that a load lists, with the names that matter in each.
    listed: BTreeMap<PathBuf, NameFilter>,
}

impl WatchedPaths {
    /// Follows an absolute path name by name, as the system does. `filter` is there if the path is
    /// that of a listed folder. Gives the paths whose events are needed.
    pub fn add(&mut self, path: &Path, filter: Option<&NameFilter>) -> Vec<PathBuf> {
        let (mut folder, mut rest, mut needed) = (PathBuf::new(), path.to_owned(), Vec::new());
        let mut links = 0;
        while let Some(step) = rest.components().next() {
            let mut after: PathBuf = rest.components().skip(1).collect();
            match step {
                Component::Prefix(_) | Component::RootDir => folder.push(step),
                Component::CurDir => {}
                Component::ParentDir => _ = folder.pop(),
                Component::Normal(name) => {
                    let next = folder.join(name);
                    let kind = next.symlink_metadata().ok().map(|it| it.file_type());
                    if kind.is_some_and(|kind| kind.is_dir()) {
                        self.folders.insert(next.clone());
                        folder = next;
                    } else {
                        self.entries.insert(next.clone());
                        needed.push(folder.clone());
                        // A write through a bind mount or a hard link gives no event in this folder.
                        // Other systems than Linux would spend a descriptor on each file.
                        if cfg!(target_os = "linux") && kind.is_some_and(|kind| kind.is_file()) {
                            needed.push(next.clone());
                        }
                        links += 1;
                        match next.read_link() {
                            Ok(target) if links <= MAX_LINKS => after = target.join(after),
                            _ => return needed,
                        }
                    }
                }
            }
            rest = after;
        }
        if let Some(filter) = filter {
            self.listed.insert(folder.clone(), filter.clone());
        }
        needed.push(folder);
        needed
    }

    /// Whether a load reads the file or link at a path, or would if it existed.
    pub fn has_entry(&self, path: &Path) -> bool {
        let is_listed = || {
            let filter = self.listed.get(path.parent()?)?;
            Some(filter.accepts(path.file_name()?.to_str()?))
        };
        self.entries.contains(path) || is_listed() == Some(true)
    }

    /// Whether a load passes through the folder at a path.
    pub fn has_folder(&self, path: &Path) -> bool {
        self.folders.contains(path)
    }
}
