//! A configuration that follows its sources while the program runs.

mod changes;
mod engine;
mod files;
mod interest;
mod journal;
mod listeners;

pub use changes::Changes;
pub(crate) use engine::{Closer, Wiring};
pub(crate) use journal::Journal;

use crate::declare::Setting;
use crate::inspect::Resolved;
use crate::report::Error;
use arc_swap::{ArcSwap, Guard};
use changes::Listing;
use engine::{Candidate, Engine};
use listeners::Listener;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// A configuration that is reloaded when its sources change, from
/// [`Loader::watch`](crate::Loader::watch).
///
/// It is cheap to clone, and needs no async runtime. A reload that is refused leaves the last good
/// value in place. Dropping the last handle stops the watch.
pub struct Live<T> {
    value: Arc<ArcSwap<T>>,
    watch: Arc<Watch>,
}

/// A handle that does not keep the watch alive, from [`Live::downgrade`].
pub struct WeakLive<T> {
    value: Weak<ArcSwap<T>>,
    watch: Weak<Watch>,
}

/// One whole configuration, from [`Live::get`]. It dereferences to the value, and no reload changes it.
pub struct Snapshot<T>(Guard<Arc<T>>);

/// Only handles hold this, so it is dropped with the last of them.
struct Watch {
    engine: Arc<Engine>,
    _closer: Closer,
}

const NO_THREAD: &str = "the system starts a thread for the callback";

impl<T: Setting + Send + Sync> Live<T> {
    pub(crate) fn start(
        first: Resolved<T>,
        resolve: impl Fn() -> Result<Resolved<T>, Error> + Send + Sync + 'static,
        wiring: Wiring,
    ) -> Result<Self, Error> {
        let split = |resolved: Resolved<T>| {
            let (rows, Resolved { value, record }) = (resolved.rows(), resolved);
            (Arc::new(value), Listing { record, rows })
        };
        let (first, listing) = split(first);
        let value = Arc::new(ArcSwap::new(first));
        let shared = Arc::clone(&value);
        let load = move || {
            let ((new, listing), shared) = (split(resolve()?), Arc::clone(&shared));
            let publish = Box::new(move || shared.store(new));
            Ok(Candidate { listing, publish })
        };
        let (engine, _closer) = Engine::start(listing, Box::new(load), wiring)?;
        let watch = Arc::new(Watch { engine, _closer });
        Ok(Self { value, watch })
    }
}

impl<T> Live<T> {
    /// The present configuration, without a lock. Take one for each unit of work, and read all its
    /// keys from that one.
    #[inline]
    pub fn get(&self) -> Snapshot<T> {
        Snapshot(self.value.load())
    }

    /// As [`get`](Self::get), for a value to keep: in a struct, or across an `await`. A thread that
    /// holds more than a few [`Snapshot`]s at once gets further ones more slowly.
    pub fn get_owned(&self) -> Arc<T> {
        self.value.load_full()
    }

    /// Loads now, on this thread, whether or not the files are quiet. When it returns, readers see
    /// the new value; the callbacks may not have run yet.
    ///
    /// A [`Source`](crate::Source) must not call this from its `load`. It has a
    /// [`Trigger`](crate::Trigger).
    ///
    /// # Errors
    ///
    /// When the reload is refused: the configuration is invalid, a file has vanished or become
    /// empty, or a `restart` key would change. [`on_error`](Self::on_error) hears of it too.
    pub fn reload(&self) -> Result<Changes, Error> {
        self.watch.engine.reload()
    }

    /// Adds a callback for each reload that changes a value, called after readers see the change.
    ///
    /// Each callback has a thread of its own and hears of the reloads in order, so one that is slow
    /// or panics holds up nothing else. A callback that owns a `Live` keeps the watch alive for
    /// good; give it a [weak handle](Self::downgrade) if the watch should end before the program.
    ///
    /// # Panics
    ///
    /// If the system cannot start a thread.
    pub fn on_change(&self, callback: impl FnMut(&Changes) + Send + 'static) {
        let listener = Listener::start(Box::new(callback)).expect(NO_THREAD);
        lock(&self.watch.engine.listeners).changes.push(listener);
    }

    /// Adds a callback for each refused reload. It runs as those of [`on_change`](Self::on_change)
    /// do. Without one, the problems go to the loader's
    /// [`on_warning`](crate::Loader::on_warning), or to standard error.
    ///
    /// # Panics
    ///
    /// If the system cannot start a thread.
    pub fn on_error(&self, callback: impl FnMut(&Error) + Send + 'static) {
        let listener = Listener::start(Box::new(callback)).expect(NO_THREAD);
        lock(&self.watch.engine.listeners).errors.push(listener);
    }

    /// A handle that does not keep the watch alive.
    pub fn downgrade(&self) -> WeakLive<T> {
        WeakLive {
            value: Arc::downgrade(&self.value),
            watch: Arc::downgrade(&self.watch),
        }
    }
}

impl<T> WeakLive<T> {
    /// A full handle, unless the last one is gone.
    pub fn upgrade(&self) -> Option<Live<T>> {
        Some(Live {
            value: self.value.upgrade()?,
            watch: self.watch.upgrade()?,
        })
    }
}

impl<T> Clone for Live<T> {
    fn clone(&self) -> Self {
        Self {
            value: Arc::clone(&self.value),
            watch: Arc::clone(&self.watch),
        }
    }
}

impl<T> Clone for WeakLive<T> {
    fn clone(&self) -> Self {
        Self {
            value: Weak::clone(&self.value),
            watch: Weak::clone(&self.watch),
        }
    }
}

impl<T> std::ops::Deref for Snapshot<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

macro_rules! opaque_debug {
    ($($name:ident),*) => {$(
        /// Never calls the `Debug` of `T`, which may show secrets.
        impl<T> fmt::Debug for $name<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}
opaque_debug!(Live, WeakLive, Snapshot);

/// A panic under one of these locks leaves its data whole.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
