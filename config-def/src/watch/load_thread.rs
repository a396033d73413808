//! Runs all loads of a watch on one thread.
//!
//! An allocator keeps freed memory for the thread that took it. So each load reuses what the last one
//! has freed, where loads on several threads would each add their own.

use super::reloader::no_thread;
use crate::report::Error;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Sender, channel};

/// Gives a function that has the thread call `load`, and waits for the result. It passes a panic on.
/// The thread ends when the function is dropped.
pub(super) fn start<T: Send + 'static>(
    load: impl Fn() -> T + Send + 'static,
) -> Result<impl Fn() -> T + Send + Sync, Error> {
    let (requests, queue) = channel::<Sender<_>>();
    let serve = move || {
        for reply in queue {
            _ = reply.send(catch_unwind(AssertUnwindSafe(&load)));
        }
    };
    let thread = std::thread::Builder::new().name("config-load".into());
    thread.spawn(serve).map_err(no_thread)?;
    Ok(move || {
        let (reply, result) = channel();
        _ = requests.send(reply);
        let result = result.recv().expect("the thread answers every request");
        result.unwrap_or_else(|panic| resume_unwind(panic))
    })
}
