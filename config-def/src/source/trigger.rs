//! The signal by which sources and file events wake a watch.

use std::fmt;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Lets a [`Source`](crate::Source) ask for a reload. It is cheap to clone, no call but
/// [`wait_closed`](Self::wait_closed) blocks, and it does not keep the watch alive.
#[derive(Clone)]
pub struct Trigger(Arc<(Mutex<Pending>, Condvar)>);

#[derive(Default)]
struct Pending {
    /// A source has asked for a reload that has not started yet.
    requested: bool,
    /// The latest event for a file since a reload last started.
    last_file_change: Option<Instant>,
    closed: bool,
}

impl Pending {
    fn has_work(&self) -> bool {
        self.requested || self.last_file_change.is_some()
    }
}

impl Trigger {
    /// Asks for a reload, and returns at once. Requests that come during a reload lead to one more.
    pub fn reload(&self) {
        self.update(|pending| pending.requested = true);
    }

    /// Whether the last [`Live`](crate::Live) is gone, so that the source can stop watching.
    pub fn is_closed(&self) -> bool {
        self.pending().closed
    }

    /// Sleeps until the watch [is closed](Self::is_closed), but no longer than `timeout`. Says
    /// whether it is.
    pub fn wait_closed(&self, timeout: Duration) -> bool {
        self.wait(timeout, |pending| pending.closed)
    }

    pub(crate) fn new() -> Self {
        Self(Arc::default())
    }

    pub(crate) fn close(&self) {
        self.update(|pending| pending.closed = true);
    }

    /// Asks for a reload once the files are quiet.
    pub(crate) fn note_file_change(&self) {
        self.update(|pending| pending.last_file_change = Some(Instant::now()));
    }

    pub(crate) fn last_file_change(&self) -> Option<Instant> {
        self.pending().last_file_change
    }

    /// Whether a source or a file calls for a reload.
    pub(crate) fn has_work(&self) -> bool {
        self.pending().has_work()
    }

    /// Forgets what has called for a reload, because one starts now.
    pub(crate) fn clear_work(&self) {
        self.update(|pending| (pending.requested, pending.last_file_change) = (false, None));
    }

    /// Sleeps until there is work or the watch is closed, but no longer than until `deadline`.
    pub(crate) fn wait_for_work(&self, deadline: Instant) {
        let timeout = deadline.saturating_duration_since(Instant::now());
        self.wait(timeout, |pending| pending.has_work() || pending.closed);
    }

    /// Sleeps until a condition holds, but no longer than `timeout`. Says whether it holds.
    fn wait(&self, timeout: Duration, condition: fn(&Pending) -> bool) -> bool {
        let changed = &self.0.1;
        let waited = changed.wait_timeout_while(self.pending(), timeout, |now| !condition(now));
        condition(&waited.unwrap_or_else(PoisonError::into_inner).0)
    }

    fn pending(&self) -> MutexGuard<'_, Pending> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn update(&self, change: impl FnOnce(&mut Pending)) {
        change(&mut self.pending());
        self.0.1.notify_all();
    }
}

impl fmt::Debug for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trigger").finish_non_exhaustive()
    }
}
