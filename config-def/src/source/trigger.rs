//! Asks a watch for a reload.

use std::fmt;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// How long the files must be left alone before a reload reads them.
const QUIET: Duration = Duration::from_millis(250);

/// Lets a [`Source`](crate::Source) ask for a reload. It is cheap to clone, no call but
/// [`wait_closed`](Self::wait_closed) blocks, and it does not keep the watch alive.
#[derive(Clone)]
pub struct Trigger(Arc<(Mutex<Pending>, Condvar)>);

#[derive(Default)]
struct Pending {
    asked: bool,
    /// The latest change to a file that no reload has set out to read.
    stirred: Option<Instant>,
    closed: bool,
}

impl Trigger {
    /// Asks for a reload, and returns at once. Requests that come during a reload lead to one more.
    pub fn reload(&self) {
        self.update(|pending| pending.asked = true);
    }

    /// Whether the last [`Live`](crate::Live) is gone, so that the source can stop watching.
    pub fn is_closed(&self) -> bool {
        self.pending().closed
    }

    /// Sleeps until the watch [is closed](Self::is_closed), but no longer than `timeout`. Says
    /// whether it is.
    pub fn wait_closed(&self, timeout: Duration) -> bool {
        let changed = &self.0.1;
        let waited = changed.wait_timeout_while(self.pending(), timeout, |now| !now.closed);
        waited.unwrap_or_else(PoisonError::into_inner).0.closed
    }

    pub(crate) fn new() -> Self {
        Self(Arc::default())
    }

    /// Asks for a reload once the files are quiet.
    pub(crate) fn stir(&self) {
        self.update(|pending| pending.stirred = Some(Instant::now()));
    }

    pub(crate) fn close(&self) {
        self.update(|pending| pending.closed = true);
    }

    /// Whether what was read since `wait_due` is of no use: a file is changing, or nobody is left.
    pub(crate) fn is_overtaken(&self) -> bool {
        let pending = self.pending();
        pending.stirred.is_some() || pending.closed
    }

    /// Sleeps until a reload is due, or gives `false` once the watch is closed. A source's request
    /// waits for the files too, since its reload reads them.
    pub(crate) fn wait_due(&self) -> bool {
        let (mut pending, changed) = (self.pending(), &self.0.1);
        while !pending.closed {
            pending = match pending.stirred.map(|at| QUIET.checked_sub(at.elapsed())) {
                Some(Some(left)) => {
                    let waited = changed.wait_timeout(pending, left);
                    waited.unwrap_or_else(PoisonError::into_inner).0
                }
                None if !pending.asked => changed
                    .wait(pending)
                    .unwrap_or_else(PoisonError::into_inner),
                _ => {
                    *pending = Pending::default();
                    return true;
                }
            };
        }
        false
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
