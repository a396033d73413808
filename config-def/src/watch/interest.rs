//! Which changes on the disk can change what a set of paths leads to.

use super::journal::Claims;
use notify::event::{EventKind, ModifyKind};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

/// As many links as Linux follows in one path.
const LINKS: usize = 40;

/// All paths here are absolute, and only their last name may be a link.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Interest {
    /// The files, the links on the way to them, and the first absent name on the way to the others.
    ends: BTreeSet<PathBuf>,
    /// The folders on the way.
    passed: BTreeSet<PathBuf>,
    /// The folders of directory sources.
    listed: BTreeSet<PathBuf>,
    /// What to ask the system to watch.
    pub watches: BTreeMap<PathBuf, Need>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    /// It shows only rare changes: a folder far above is replaced, or a file is written through a
    /// bind mount or a hard link.
    Extra,
    Required,
}

impl Interest {
    /// Follows an absolute path name by name, as the system does.
    pub fn add(&mut self, path: &Path, is_listed: bool) {
        let (mut folder, mut rest, mut links) = (PathBuf::new(), path.to_owned(), 0);
        loop {
            let mut parts = rest.components();
            let Some(part) = parts.next() else { break };
            let mut after = parts.as_path().to_owned();
            match part {
                Component::Prefix(_) | Component::RootDir => folder.push(part),
                Component::CurDir => {}
                Component::ParentDir => _ = folder.pop(),
                Component::Normal(name) => {
                    let next = folder.join(name);
                    match next.symlink_metadata().map(|it| it.file_type()) {
                        Ok(kind) if kind.is_dir() => {
                            self.watch(&folder, Need::Extra);
                            self.passed.insert(next.clone());
                            folder = next;
                        }
                        Ok(kind) if kind.is_symlink() => {
                            self.end(&folder, &next);
                            links += 1;
                            match next.read_link() {
                                Ok(target) if links <= LINKS => after = target.join(after),
                                _ => return,
                            }
                        }
                        Ok(kind) if kind.is_file() => {
                            self.watch(&next, Need::Extra);
                            return self.end(&folder, &next);
                        }
                        // A write to a device such as /dev/null is no edit.
                        Ok(_) => return,
                        Err(_) => return self.end(&folder, &next),
                    }
                }
            }
            rest = after;
        }
        self.watch(&folder, Need::Required);
        if is_listed {
            self.listed.insert(folder);
        }
    }

    fn end(&mut self, folder: &Path, path: &Path) {
        self.watch(folder, Need::Required);
        self.ends.insert(path.to_owned());
    }

    fn watch(&mut self, path: &Path, need: Need) {
        // Other systems watch a folder by its whole tree, or with a descriptor for each file.
        let is_affordable = need == Need::Required || cfg!(target_os = "linux");
        // A path stays relative when the working directory has been deleted.
        if is_affordable && path.is_absolute() {
            let known = self.watches.entry(path.to_owned()).or_insert(need);
            *known = need.max(*known);
        }
    }

    /// Whether an event at a path calls for a reload.
    pub fn covers(&self, path: &Path, kind: EventKind, claims: &Claims) -> bool {
        let is_key = || {
            let name = path.file_name().and_then(|name| name.to_str());
            path.parent().is_some_and(|it| self.listed.contains(it)) && name.is_some_and(&**claims)
        };
        self.ends.contains(path) || (replaces(kind) && self.passed.contains(path)) || is_key()
    }
}

/// Whether the path may be another file or folder after such an event.
pub(super) fn replaces(kind: EventKind) -> bool {
    matches!(
        kind,
        EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
    )
}
