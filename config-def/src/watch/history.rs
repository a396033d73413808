//! The changes of recent reloads, for the tasks that wait in [`Live::changed`](super::Live::changed).

use super::changes::Changes;
use super::lock;
use crate::limits::REMEMBERED_CHANGES;
use event_listener::Event;
use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

/// How many reloads are kept apart. Older ones are folded into one.
const MAX_ENTRIES: usize = 64;

#[derive(Default)]
pub(super) struct History {
    /// How many reloads have changed a value. It only moves while `entries` is locked.
    version: AtomicUsize,
    /// The changes that led to each version, oldest first.
    entries: Mutex<VecDeque<(usize, Changes)>>,
    pushed: Event,
}

impl History {
    pub fn version(&self) -> usize {
        self.version.load(Ordering::SeqCst)
    }

    pub fn push(&self, changes: Changes) {
        let mut entries = lock(&self.entries);
        let version = self.version.fetch_add(1, Ordering::SeqCst) + 1;
        entries.push_back((version, changes.within(REMEMBERED_CHANGES)));
        let keys =
            |entries: &VecDeque<(_, Changes)>| entries.iter().map(|it| it.1.len()).sum::<usize>();
        while (entries.len() > MAX_ENTRIES
            || (entries.len() > 2 && keys(&entries) > REMEMBERED_CHANGES))
            && let Some((_, oldest)) = entries.pop_front()
        {
            let folded = Changes::combine([&oldest, &entries[0].1].into_iter());
            entries[0].1 = folded.within(REMEMBERED_CHANGES);
        }
        drop(entries);
        self.pushed.notify(usize::MAX);
    }

    /// Waits for a version after `seen`. Gives the newest one, and all that has changed since `seen`.
    pub async fn after(&self, seen: usize) -> (usize, Changes) {
        loop {
            // Listening starts before the check, so that no push can fall between the two.
            let pushed = self.pushed.listen();
            if self.version() > seen {
                let entries = lock(&self.entries);
                let unseen = entries.iter().filter(|(version, _)| *version > seen);
                return (self.version(), Changes::combine(unseen.map(|it| &it.1)));
            }
            pushed.await;
        }
    }
}
