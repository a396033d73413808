//! Runs the program's callbacks, each on a thread of its own, so that none can hold up anything else.

use super::changes::Changes;
use crate::report::{Error, Problem};
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};

pub(super) type Callback<M> = Box<dyn FnMut(&M) + Send>;

/// The queue of one callback. Its thread ends when this is dropped and the queue is empty.
pub(super) struct Listener<M>(Sender<M>);

pub(super) struct Listeners {
    pub changes: Vec<Listener<Changes>>,
    pub errors: Vec<Listener<Error>>,
    /// The loader's handler of warnings, or standard error.
    pub warnings: Listener<Vec<Problem>>,
}

impl<M: Send + 'static> Listener<M> {
    pub fn start(mut callback: Callback<M>) -> io::Result<Self> {
        let (sender, queue) = channel();
        let thread = std::thread::Builder::new().name("config-callback".into());
        thread.spawn(move || {
            for message in queue {
                // The panic hook has reported it, and the next message is owed all the same.
                let _ = catch_unwind(AssertUnwindSafe(|| callback(&message)));
            }
        })?;
        Ok(Self(sender))
    }

    fn tell(&self, message: M) {
        // The thread outlives its sender.
        let _ = self.0.send(message);
    }
}

impl Listeners {
    pub fn changed(&self, changes: &Changes) {
        if !changes.is_empty() {
            self.changes.iter().for_each(|it| it.tell(changes.clone()));
        }
    }

    pub fn refused(&self, error: &Error) {
        self.errors.iter().for_each(|it| it.tell(error.clone()));
        if self.errors.is_empty() {
            self.warn(error.problems().to_vec());
        }
    }

    pub fn warn(&self, problems: Vec<Problem>) {
        if !problems.is_empty() {
            self.warnings.tell(problems);
        }
    }
}
