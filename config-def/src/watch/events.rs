//! The system's events for the watched paths, and what they tell about the writers of a file.
//!
//! Events only make a watch quick and let it wait for a writer. It also compares metadata, so nothing
//! here has to succeed: a path that cannot be watched is tried again at the next reload.

use super::lock;
use super::paths::WatchedPaths;
use super::stamp::FileId;
use crate::source::Trigger;
use crate::source::disk::NameFilter;
use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Whether the system has an event for a writer that closes a file.
const REPORTS_CLOSE: bool = cfg!(any(target_os = "linux", target_os = "android"));

pub(super) struct Events {
    /// A call of the watcher waits for its thread, so `activity` must not be locked during one.
    subscriptions: Mutex<Subscriptions>,
    activity: Arc<Mutex<Activity>>,
    trigger: Trigger,
}

#[derive(Default)]
struct Subscriptions {
    watcher: Option<RecommendedWatcher>,
    /// A subscription follows its file or folder, so it is renewed when the path leads to another.
    ids: HashMap<PathBuf, FileId>,
}

/// What the watcher's thread shares with the reloads.
#[derive(Default)]
struct Activity {
    paths: WatchedPaths,
    writes: HashMap<PathBuf, Writes>,
    /// When a file was last written in place, as opposed to being renamed over.
    last_write: Option<Instant>,
}

/// The writes in place to one file.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Writes {
    count: u64,
    /// Since when a writer has the file open, if one has.
    pub open_since: Option<Instant>,
    /// The file that was opened. Its path may since lead to another.
    file: Option<FileId>,
}

impl Events {
    /// Each event that matters is passed on to the trigger.
    pub fn new(trigger: Trigger) -> Self {
        Self {
            subscriptions: Mutex::default(),
            activity: Arc::default(),
            trigger,
        }
    }

    /// Adds an absolute path. `filter` is there if it is that of a listed folder.
    pub fn watch(&self, path: &Path, filter: Option<&NameFilter>) {
        let needed = lock(&self.activity).paths.add(path, filter);
        let mut subscriptions = lock(&self.subscriptions);
        if subscriptions.watcher.is_none() {
            subscriptions.watcher = self.start_watcher().ok();
        }
        needed.iter().for_each(|path| subscriptions.add(path));
    }

    /// Watches these paths from now on, and no others.
    pub fn watch_only<'a>(&self, paths: impl Iterator<Item = (&'a Path, Option<&'a NameFilter>)>) {
        let mut watched = WatchedPaths::default();
        let needed = paths.flat_map(|(path, filter)| watched.add(path, filter));
        let needed: HashSet<PathBuf> = needed.collect();
        let mut activity = lock(&self.activity);
        activity.writes.retain(|path, _| watched.has_entry(path));
        activity.paths = watched;
        drop(activity);
        lock(&self.subscriptions).replace(&needed);
    }

    /// Returns once the events that the system has queued so far have been handled.
    pub fn catch_up(&self) {
        if REPORTS_CLOSE && let Some(watcher) = &mut lock(&self.subscriptions).watcher {
            // notify empties inotify's queue before it takes a request, and this one changes nothing.
            let _ = watcher.watch(Path::new("/dev/null/none"), RecursiveMode::NonRecursive);
        }
    }

    /// What is known of the writes to the file that a path leads to.
    pub fn writes(&self, path: &Path) -> Writes {
        let real = path.canonicalize().unwrap_or_default();
        let writes = lock(&self.activity).writes.get(&real).copied();
        (writes.filter(|writes| writes.file == FileId::of(&real))).unwrap_or_default()
    }

    /// Whether a writer has opened a file within the last `period`, and not closed it yet.
    pub fn has_writer_younger_than(&self, period: Duration) -> bool {
        let activity = lock(&self.activity);
        let mut open = activity.writes.values().filter_map(|it| it.open_since);
        open.any(|since| since.elapsed() < period)
    }

    /// Whether the system tells for certain that no file was written in place in the last `period`.
    pub fn rule_out_writes_within(&self, period: Duration) -> bool {
        let last_write = lock(&self.activity).last_write;
        REPORTS_CLOSE
            && lock(&self.subscriptions).watcher.is_some()
            && last_write.is_none_or(|at| at.elapsed() >= period)
    }

    fn start_watcher(&self) -> notify::Result<RecommendedWatcher> {
        let (activity, trigger) = (Arc::clone(&self.activity), self.trigger.clone());
        let handle = move |event: notify::Result<Event>| {
            if lock(&activity).take(event) {
                trigger.note_file_change();
            }
        };
        // This leaves out opening and reading, which every reload does itself.
        let kinds = EventKindMask::CORE | EventKindMask::ACCESS_CLOSE;
        RecommendedWatcher::new(handle, Config::default().with_event_kinds(kinds))
    }
}

impl Subscriptions {
    fn add(&mut self, path: &Path) {
        // A path stays relative when the working directory has been deleted.
        let id = FileId::of(path).filter(|_| path.is_absolute());
        let (Some(watcher), Some(id)) = (&mut self.watcher, id) else {
            return;
        };
        if self.ids.get(path) == Some(&id) {
            return;
        }
        if self.ids.remove(path).is_some() {
            let _ = watcher.unwatch(path);
        }
        if watcher.watch(path, RecursiveMode::NonRecursive).is_ok() {
            self.ids.insert(path.to_owned(), id);
        }
    }

    fn replace(&mut self, needed: &HashSet<PathBuf>) {
        let Some(watcher) = &mut self.watcher else {
            return;
        };
        // The watcher drops a path that is moved, even if it is then moved back.
        let active = watcher.watched_paths().unwrap_or_default();
        let active: HashSet<&Path> = active.iter().map(|watched| &*watched.path).collect();
        self.ids.retain(|path, _| {
            let stays = needed.contains(path) && active.contains(&**path);
            if !stays {
                let _ = watcher.unwatch(path);
            }
            stays
        });
        needed.iter().for_each(|path| self.add(path));
    }
}

impl Activity {
    /// Takes note of an event, and says whether it calls for a reload.
    fn take(&mut self, event: notify::Result<Event>) -> bool {
        let Some(event) = event.ok().filter(|event| !event.need_rescan()) else {
            // Events were lost, and one of them may have been a close.
            self.writes.clear();
            self.last_write = Some(Instant::now());
            return true;
        };
        let changes_names = matches!(
            event.kind,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
        );
        let mut matters = false;
        for path in event.paths {
            matters |= changes_names && self.paths.has_folder(&path);
            if self.paths.has_entry(&path) {
                matters = true;
                self.track_writer(path, event.kind);
            }
        }
        matters
    }

    fn track_writer(&mut self, path: PathBuf, kind: EventKind) {
        let is_open = match kind {
            _ if !REPORTS_CLOSE => return,
            EventKind::Modify(ModifyKind::Name(_)) => {
                self.writes.remove(&path);
                return;
            }
            EventKind::Modify(ModifyKind::Data(_)) => true,
            // No close follows the creation of a link. For a file with text, a write event follows.
            EventKind::Create(_) => {
                (path.symlink_metadata()).is_ok_and(|it| it.is_file() && it.len() == 0)
            }
            EventKind::Access(AccessKind::Close(AccessMode::Write)) => false,
            _ => return,
        };
        let (now, file) = (Instant::now(), FileId::of(&path));
        let writes = self.writes.entry(path).or_default();
        let opened_before = writes.open_since.filter(|_| writes.file == file);
        *writes = Writes {
            count: writes.count + 1,
            open_since: is_open.then(|| opened_before.unwrap_or(now)),
            file,
        };
        self.last_write = Some(now);
    }
}
