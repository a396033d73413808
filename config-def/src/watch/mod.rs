//! A configuration that follows its sources while the program runs.
//!
//! A load reads its files through a [`FileReader`], which subscribes to their `events` and keeps a
//! `record` of them. When an event comes, or the metadata no longer fits the record, the `reloader`
//! waits for quiet and loads again. A `live` handle gives readers the last value that it accepted.

// Noticing changes.
mod events;
mod paths;
mod stamp;

// Reading files for a load.
mod reader;
mod record;

// Deciding on a reload, and telling the program.
mod callbacks;
mod changes;
mod history;
mod listing;
mod live;
mod load_thread;
mod reloader;
mod verdict;

pub use changes::Changes;
pub use live::{Live, Snapshot, WeakLive};
pub(crate) use reader::FileReader;
pub(crate) use reloader::{CloseOnDrop, WatchSetup};

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Ignores poisoning, because no panic under a lock of this module leaves its data half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
