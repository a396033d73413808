//! Reads the files of a watch's loads.
//!
//! A reload must not see a file in the middle of an edit. While a file is half written, or has only
//! just vanished, the load gets the text that it had before.

use super::events::Events;
use super::lock;
use super::record::{DiskRecord, FileContent, FileRecord, FolderRecord, file_problem};
use super::stamp::Stamp;
use crate::report::Problem;
use crate::report::messages::watch::WatchMessage;
use crate::source::Trigger;
use crate::source::decode::ReadError;
use crate::source::disk::{self, Disk, NameFilter, Observer, ReadFile};
use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};
use zeroize::Zeroizing;

/// How long a file must be gone to count as removed. Some editors delete a file to save it.
const REMOVAL_DELAY: Duration = Duration::from_secs(2);

/// How long a reload waits for a writer to close its file, before it goes on without that edit.
pub(super) const WRITER_PATIENCE: Duration = Duration::from_millis(1500);

/// A file that is rewritten all the time is read for this long, with these pauses, to catch it whole.
const READ_PATIENCE: Duration = Duration::from_millis(150);
const READ_PAUSE: Duration = Duration::from_millis(4);

/// A file is empty a moment before the event for its truncation comes. This is the wait for that event.
const TRUNCATION_LAG: Duration = Duration::from_millis(50);

pub(crate) struct FileReader {
    /// The working directory when the watch started.
    base: PathBuf,
    pub(super) events: Events,
    memory: Mutex<Memory>,
}

/// What the reader has noticed during one load.
#[derive(Default)]
pub(super) struct LoadNotes {
    pub record: DiskRecord,
    pub problems: Vec<Problem>,
    /// The time at which the files that have just vanished count as removed. Until then a load gets
    /// their old text.
    pub removals_due: Option<Instant>,
}

/// All paths here are absolute.
#[derive(Default)]
struct Memory {
    /// `None` during the first load, which reads the files as they are.
    reload_start: Option<Instant>,
    notes: LoadNotes,
    /// The last whole text of each file, or `None` if it was absent.
    known: BTreeMap<PathBuf, Option<KnownText>>,
    /// What pipes and standard input gave.
    streams: HashMap<PathBuf, Zeroizing<String>>,
}

struct KnownText {
    text: Zeroizing<String>,
    /// Since when the file is missing from a folder that exists.
    gone_since: Option<Instant>,
}

impl FileReader {
    /// The trigger hears of the events for every path that a load names.
    pub fn new(trigger: Trigger) -> Self {
        Self {
            base: Disk::default().base(),
            events: Events::new(trigger),
            memory: Mutex::default(),
        }
    }

    pub(super) fn start_reload(&self) {
        lock(&self.memory).reload_start = Some(Instant::now());
    }

    /// Starts the delay of the files that have vanished, since the next load may be far off.
    pub(super) fn note_vanished_files(&self) {
        let (now, mut memory) = (Instant::now(), lock(&self.memory));
        for (path, known) in &mut memory.known {
            if let Some(known) = known {
                let is_gone = !path.is_file() && has_folder(path);
                known.gone_since = is_gone.then_some(known.gone_since.unwrap_or(now));
            }
        }
    }

    /// Ends a load. Only the paths of this load and of the last good one stay watched and known.
    pub(super) fn finish_load(&self, last_good: &DiskRecord) -> LoadNotes {
        let mut memory = lock(&self.memory);
        let notes = std::mem::take(&mut memory.notes);
        let records = [&notes.record, last_good];
        (memory.known).retain(|path, _| records.iter().any(|it| it.files.contains_key(path)));
        (self.events).watch_only(records.into_iter().flat_map(DiskRecord::paths));
        notes
    }

    /// Reads a file for a reload. A new text counts only if no writer touched the file during the read.
    fn read_again(
        &self,
        memory: &mut Memory,
        name: &Path,
        path: &Path,
        read: ReadFile<'_>,
    ) -> Result<String, ReadError> {
        let start = Instant::now();
        while start.elapsed() < READ_PATIENCE {
            let before = (self.events.writes(path), Stamp::of(path));
            let result = read();
            match &result {
                Ok(text) if memory.text(path) == Some(text) => {
                    return memory.remember(path, result);
                }
                Err(ReadError::Absent) => return memory.remember(path, result),
                Ok(text) if text.is_empty() && memory.text(path).is_some() => {
                    std::thread::sleep(TRUNCATION_LAG);
                }
                // An error needs the check too, since a write may have stopped within a character.
                Ok(_) | Err(_) => {}
            }
            self.events.catch_up();
            let after = (self.events.writes(path), Stamp::of(path));
            match after.0.open_since {
                None if after == before => return memory.remember(path, result),
                Some(since) if since.elapsed() >= WRITER_PATIENCE => {
                    let warning = file_problem(name, |file| WatchMessage::HeldOpen { file });
                    memory.notes.problems.push(warning);
                    break;
                }
                _ => std::thread::sleep(READ_PAUSE),
            }
        }
        // The stamp in the record, or the event of the close, leads to another reload.
        match memory.known.get(path) {
            Some(Some(known)) => Ok(known.text.to_string()),
            Some(None) => Err(ReadError::Absent),
            None => {
                let error = file_problem(name, |file| WatchMessage::Unfinished { file });
                memory.notes.problems.push(error);
                read()
            }
        }
    }
}

impl Observer for FileReader {
    fn base(&self) -> &Path {
        &self.base
    }

    fn file(&self, name: &Path, read: ReadFile<'_>) -> Result<String, ReadError> {
        let (path, memory) = (self.base.join(name), &mut *lock(&self.memory));
        if let Some(text) = memory.streams.get(&path) {
            return Ok(text.to_string());
        } else if is_stream(&path) {
            return read().inspect(|text| _ = memory.streams.insert(path, text.clone().into()));
        }
        // The watch comes before the read, so that no edit falls between the two.
        self.events.watch(&path, None);
        let stamp = Stamp::of(&path);
        let result = match memory.reload_start {
            None => memory.remember(&path, read()),
            Some(_) => self.read_again(memory, name, &path, read),
        };
        let content = match &result {
            Ok(text) if text.trim().is_empty() => FileContent::Blank,
            Ok(_) => FileContent::Text,
            Err(ReadError::Absent) if has_folder(&path) => FileContent::Absent,
            Err(ReadError::Absent) => FileContent::FolderAbsent,
            Err(_) => FileContent::Unread,
        };
        memory.record_file(name, path, stamp, content);
        result
    }

    fn folder(&self, name: &Path, filter: &NameFilter) -> io::Result<Vec<String>> {
        let (path, memory) = (self.base.join(name), &mut *lock(&self.memory));
        self.events.watch(&path, Some(filter));
        let listed = disk::list(&path, filter);
        let record = FolderRecord {
            filter: filter.clone(),
            names: listed.as_ref().ok().cloned(),
        };
        memory.notes.record.folders.insert(path.clone(), record);
        if memory.reload_start.is_none() {
            return listed;
        }
        // Files that were there before stay in the list until they count as removed.
        let vanished = memory.known_in(&path).into_iter().filter(|name| {
            let is_listed = (listed.iter()).any(|names| names.binary_search(name).is_ok());
            !is_listed && filter.accepts(name) && memory.note_absence(&path.join(name)).is_some()
        });
        let vanished: Vec<String> = vanished.collect();
        // A new file joins the list once its writer has closed it.
        self.events.catch_up();
        let mut names = listed?;
        names.retain(|name| {
            let file = path.join(name);
            memory.text(&file).is_some() || self.events.writes(&file).open_since.is_none()
        });
        names.extend(vanished);
        names.sort();
        Ok(names)
    }

    fn denied(&self, name: &Path) {
        let path = self.base.join(name);
        self.events.watch(&path, None);
        let stamp = Stamp::of(&path);
        lock(&self.memory).record_file(name, path, stamp, FileContent::Unread);
    }
}

impl Memory {
    fn text(&self, path: &Path) -> Option<&String> {
        Some(&self.known.get(path)?.as_ref()?.text)
    }

    /// The names of the known files in a folder.
    fn known_in(&self, folder: &Path) -> Vec<String> {
        let below = self.known.range(folder.to_owned()..).map(|(path, _)| path);
        let below = below.take_while(|path| path.starts_with(folder));
        let files = below.filter(|path| path.parent() == Some(folder));
        (files.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()))).collect()
    }

    /// Keeps the result of a read that no write disturbed, and gives what the load should get.
    fn remember(
        &mut self,
        path: &Path,
        result: Result<String, ReadError>,
    ) -> Result<String, ReadError> {
        match result {
            Ok(text) => {
                let known = KnownText {
                    text: text.clone().into(),
                    gone_since: None,
                };
                self.known.insert(path.to_owned(), Some(known));
                Ok(text)
            }
            Err(ReadError::Absent) => self.note_absence(path).ok_or(ReadError::Absent),
            Err(error) => Err(error),
        }
    }

    /// Notes that a file is absent. Gives its last text, if it does not count as removed yet.
    fn note_absence(&mut self, path: &Path) -> Option<String> {
        let entry = self.known.entry(path.to_owned()).or_default();
        let (known, now) = (entry.as_mut()?, self.reload_start?);
        if !has_folder(path) {
            // A missing folder makes the reload fail. The delay starts again when the folder is back.
            known.gone_since = None;
            return None;
        }
        let due = *known.gone_since.get_or_insert(now) + REMOVAL_DELAY;
        if now >= due {
            *entry = None;
            return None;
        }
        self.notes.removals_due = self.notes.removals_due.max(Some(due));
        Some(known.text.to_string())
    }

    /// A load may read a file twice. The record keeps the first stamp, and any read without text.
    fn record_file(
        &mut self,
        name: &Path,
        path: PathBuf,
        stamp: Option<Stamp>,
        content: FileContent,
    ) {
        let first = FileRecord {
            name: name.to_owned(),
            stamp,
            content,
        };
        let record = self.notes.record.files.entry(path).or_insert(first);
        if content != FileContent::Text {
            record.content = content;
        }
    }
}

/// Whether a path gives its text only once: a pipe, a device, or a descriptor of this process.
fn is_stream(path: &Path) -> bool {
    let descriptors = ["/dev/stdin", "/dev/fd", "/proc/self/fd"];
    descriptors.iter().any(|start| path.starts_with(start))
        || path
            .metadata()
            .is_ok_and(|it| !it.is_file() && !it.is_dir())
}

fn has_folder(path: &Path) -> bool {
    path.parent().is_some_and(Path::is_dir)
}
