//! Decides when to load again, and runs the reloads of one watch one at a time.

use super::callbacks::{Callback, CallbackThread, Callbacks};
use super::changes::Changes;
use super::history::History;
use super::lock;
use super::reader::{FileReader, WRITER_PATIENCE};
use super::record::DiskRecord;
use super::verdict::{LastGood, UnjudgedLoad, Unpublished};
use crate::inspect::Record;
use crate::report::messages::watch::WatchMessage;
use crate::report::secrecy::Shown;
use crate::report::{Error, Problem};
use crate::source::Trigger;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// How long the files must be left alone before a reload reads them.
const QUIET: Duration = Duration::from_millis(250);

/// The longest wait for quiet. After it, a reload takes the edits that are finished.
const MAX_WAIT: Duration = WRITER_PATIENCE;

/// The longest wait for vanished files to count as removed. A later removal gets a reload of its own.
const MAX_REMOVAL_WAIT: Duration = Duration::from_millis(2500);

/// How often the metadata is compared while nothing happens, and during a wait for quiet.
const IDLE_POLL: Duration = Duration::from_secs(2);
const BUSY_POLL: Duration = Duration::from_millis(50);

pub(super) type LoadFunction = Box<dyn Fn() -> Result<Unpublished, Error> + Send + Sync>;

/// What a watch needs of its loader, besides the load itself.
pub(crate) struct WatchSetup {
    /// The loads read their files through it.
    pub reader: Arc<FileReader>,
    pub on_warnings: Callback<[Problem]>,
    pub trigger: CloseOnDrop,
}

/// Closes a trigger when it is dropped, which ends the watch.
pub(crate) struct CloseOnDrop(pub Trigger);

pub(super) struct Reloader {
    load: LoadFunction,
    reader: Arc<FileReader>,
    trigger: Trigger,
    /// It is locked for the whole of a load, so that an older value never replaces a newer one.
    state: Mutex<State>,
    pub callbacks: Mutex<Callbacks>,
    history: Arc<History>,
}

struct State {
    last_good: LastGood,
    /// The record of the latest load, good or not.
    latest: Arc<DiskRecord>,
    /// The time at which the files that had just vanished in the latest load count as removed.
    removals_due: Option<Instant>,
}

/// The time by which one reload has to end.
struct Deadline {
    at: Instant,
    /// How far it may move for vanished files, so that they do not hold up finished edits.
    limit: Instant,
}

/// How one try of a reload ends.
enum ReloadOutcome {
    Done(Result<Changes, Error>),
    /// The load is of no use. The next one is due at this time, or when something changes.
    TryAgain(Instant),
}

impl Reloader {
    /// Starts the thread that follows what the first load read.
    pub fn start(
        first: Record,
        load: LoadFunction,
        setup: WatchSetup,
        history: Arc<History>,
    ) -> Result<(Arc<Self>, CloseOnDrop), Error> {
        let mut on_warnings = setup.on_warnings;
        on_warnings(&first.warnings);
        let on_warnings = Box::new(move |problems: &Vec<_>| on_warnings(problems));
        let callbacks = Callbacks::new(CallbackThread::start(on_warnings).map_err(no_thread)?);
        let record = Arc::new(setup.reader.finish_load(&DiskRecord::default()).record);
        let reloader = Arc::new(Self {
            load,
            reader: setup.reader,
            trigger: setup.trigger.0.clone(),
            state: Mutex::new(State {
                last_good: LastGood::new(first, Arc::clone(&record)),
                latest: record,
                removals_due: None,
            }),
            callbacks: Mutex::new(callbacks),
            history,
        });
        let (thread, own) = (std::thread::Builder::new(), Arc::clone(&reloader));
        let thread = thread.name("config-reload".into());
        thread.spawn(move || own.follow()).map_err(no_thread)?;
        Ok((reloader, setup.trigger))
    }

    /// Reloads for [`Live::reload`](super::Live::reload). It holds the lock while it waits, so that
    /// the watch's own thread does not get to the changes first.
    pub fn reload(&self) -> Result<Changes, Error> {
        let (mut state, mut deadline) = (lock(&self.state), Deadline::new());
        self.reader.events.catch_up();
        // A file that was renamed into place is whole, so there is nothing to wait for.
        if !self.reader.events.rule_out_writes_within(QUIET)
            || self.reader.events.has_writer_younger_than(WRITER_PATIENCE)
            || !state.latest.has_only_replaced_files()
        {
            self.wait_for_quiet(&state.latest, &deadline);
        }
        loop {
            match self.try_reload(&mut state, &mut deadline) {
                ReloadOutcome::Done(result) => return result,
                ReloadOutcome::TryAgain(due) => self.trigger.wait_for_work(due),
            }
            self.wait_for_quiet(&state.latest, &deadline);
        }
    }

    /// The watch's own thread.
    fn follow(&self) {
        while !self.trigger.is_closed() {
            if self.is_due(&lock(&self.state)) {
                self.reload_in_background();
            } else {
                self.trigger.wait_for_work(Instant::now() + IDLE_POLL);
            }
        }
    }

    /// As [`Self::reload`], but it waits without the lock, and leaves the result to the callbacks.
    fn reload_in_background(&self) {
        let (mut deadline, mut is_first_try) = (Deadline::new(), true);
        loop {
            let latest = Arc::clone(&lock(&self.state).latest);
            self.wait_for_quiet(&latest, &deadline);
            let mut state = lock(&self.state);
            // A call of `reload` may have done the work in the meantime.
            if self.trigger.is_closed() || (is_first_try && !self.is_due(&state)) {
                return;
            }
            let ReloadOutcome::TryAgain(due) = self.try_reload(&mut state, &mut deadline) else {
                return;
            };
            drop(state);
            is_first_try = false;
            self.trigger.wait_for_work(due);
        }
    }

    fn is_due(&self, state: &State) -> bool {
        self.trigger.has_work() || state.removals_due.is_some() || state.latest.is_outdated()
    }

    /// Waits until no file is being edited, judging by the events and by the metadata.
    fn wait_for_quiet(&self, latest: &DiskRecord, deadline: &Deadline) {
        let (mut sample, mut sample_changed) = (latest.sample_at_load(), None);
        loop {
            let new_sample = latest.sample_now();
            if new_sample != sample {
                (sample, sample_changed) = (new_sample, Some(Instant::now()));
                self.reader.note_vanished_files();
            }
            let last_change = sample_changed.max(self.trigger.last_file_change());
            let left = last_change.and_then(|at| QUIET.checked_sub(at.elapsed()));
            let has_writer = self.reader.events.has_writer_younger_than(WRITER_PATIENCE);
            let pause = left.unwrap_or(BUSY_POLL).min(BUSY_POLL);
            let is_quiet = left.is_none() && !has_writer;
            if is_quiet || deadline.has_passed() || self.trigger.wait_closed(pause) {
                return;
            }
        }
    }

    /// Loads once. Until the deadline, a load during which the files changed is thrown away.
    fn try_reload(&self, state: &mut State, deadline: &mut Deadline) -> ReloadOutcome {
        let start = Instant::now();
        let attempt = self.attempt(state);
        if let Some(due) = state.removals_due {
            deadline.move_to(due);
        }
        if start < deadline.at {
            self.reader.events.catch_up();
            if self.trigger.last_file_change().is_some() || state.latest.is_outdated() {
                return ReloadOutcome::TryAgain(start);
            } else if let Some(due) = state.removals_due {
                return ReloadOutcome::TryAgain(due.min(deadline.at));
            }
        }
        ReloadOutcome::Done(self.conclude(state, attempt))
    }

    fn attempt(&self, state: &mut State) -> UnjudgedLoad {
        // This load will see everything that has happened so far.
        self.reader.events.catch_up();
        self.trigger.clear_work();
        self.reader.start_reload();
        let loaded = catch_unwind(AssertUnwindSafe(&self.load))
            .unwrap_or_else(|_| Err(Error::new(vec![Problem::of(WatchMessage::Panicked)])));
        let notes = self.reader.finish_load(&state.last_good.record);
        state.removals_due = notes.removals_due;
        let attempt = UnjudgedLoad::new(loaded, notes);
        state.latest = Arc::clone(&attempt.record);
        attempt
    }

    /// Applies or refuses a load, and tells the program.
    fn conclude(&self, state: &mut State, attempt: UnjudgedLoad) -> Result<Changes, Error> {
        let verdict = state.last_good.replace_with(attempt);
        let applied = verdict.inspect_err(|error| lock(&self.callbacks).refused(error))?;
        lock(&self.callbacks).warn(applied.new_warnings);
        if !applied.changes.is_empty() {
            self.history.push(applied.changes.clone());
            lock(&self.callbacks).changed(&applied.changes);
        }
        Ok(applied.changes)
    }
}

impl Deadline {
    fn new() -> Self {
        let now = Instant::now();
        Self {
            at: now + MAX_WAIT,
            limit: now + MAX_REMOVAL_WAIT,
        }
    }

    fn has_passed(&self) -> bool {
        Instant::now() >= self.at
    }

    fn move_to(&mut self, later: Instant) {
        if later <= self.limit {
            self.at = self.at.max(later);
        }
    }
}

impl Drop for CloseOnDrop {
    fn drop(&mut self) {
        self.0.close();
    }
}

pub(super) fn no_thread(error: std::io::Error) -> Error {
    let reason = Shown::brief(error);
    Error::new(vec![Problem::of(WatchMessage::NoThread { reason })])
}
