//! Runs each of the program's callbacks on its own thread, so that a slow one holds up nothing else.

use super::changes::Changes;
use crate::report::{Error, Problem};
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};

pub(super) type Callback<M> = Box<dyn FnMut(&M) + Send>;

/// The queue of one callback. Its thread ends when this is dropped and the queue is empty.
pub(super) struct CallbackThread<M>(Sender<M>);

pub(super) struct Callbacks {
    pub on_change: Vec<CallbackThread<Changes>>,
    pub on_error: Vec<CallbackThread<Error>>,
    /// It calls the loader's `on_warning`, or prints to standard error.
    on_warnings: CallbackThread<Vec<Problem>>,
}

impl<M: Send + 'static> CallbackThread<M> {
    pub fn start(mut callback: Callback<M>) -> io::Result<Self> {
        let (sender, queue) = channel();
        let thread = std::thread::Builder::new().name("config-callback".into());
        thread.spawn(move || {
            for message in queue {
                // The panic hook has reported a panic, and the callback still gets later messages.
                let _ = catch_unwind(AssertUnwindSafe(|| callback(&message)));
            }
        })?;
        Ok(Self(sender))
    }

    fn send(&self, message: M) {
        // This cannot fail, because the thread runs as long as the sender exists.
        let _ = self.0.send(message);
    }
}

impl Callbacks {
    pub fn new(on_warnings: CallbackThread<Vec<Problem>>) -> Self {
        Self {
            on_change: Vec::new(),
            on_error: Vec::new(),
            on_warnings,
        }
    }

    pub fn changed(&self, changes: &Changes) {
        for callback in &self.on_change {
            callback.send(changes.clone());
        }
    }

    /// If the program has no callback for errors, they are reported as warnings are.
    pub fn refused(&self, error: &Error) {
        for callback in &self.on_error {
            callback.send(error.clone());
        }
        if self.on_error.is_empty() {
            self.warn(error.problems().to_vec());
        }
    }

    pub fn warn(&self, problems: Vec<Problem>) {
        if !problems.is_empty() {
            self.on_warnings.send(problems);
        }
    }
}
