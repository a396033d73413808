//! The handles through which a program reads a watched configuration.

use super::callbacks::CallbackThread;
use super::changes::Changes;
use super::history::History;
use super::reloader::{CloseOnDrop, Reloader, WatchSetup};
use super::verdict::Unpublished;
use super::{load_thread, lock};
use crate::declare::Setting;
use crate::inspect::Resolved;
use crate::report::Error;
use arc_swap::{ArcSwap, Guard};
use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Weak};

/// A configuration that is reloaded when its sources change, from
/// [`Loader::watch`](crate::Loader::watch).
///
/// It is cheap to clone, and needs no async runtime. A reload that is refused leaves the last good
/// value in place. Dropping the last handle stops the watch.
pub struct Live<T> {
    value: Arc<ArcSwap<T>>,
    shared: Arc<LiveState>,
    /// The version in the history that [`Self::changed`] has last reported to this handle.
    seen: AtomicUsize,
}

/// A handle that does not keep the watch alive, from [`Live::downgrade`].
pub struct WeakLive<T> {
    value: Weak<ArcSwap<T>>,
    shared: Weak<LiveState>,
}

/// One whole configuration, from [`Live::get`]. It dereferences to the value, and no reload changes it.
pub struct Snapshot<T>(Guard<Arc<T>>);

/// Only handles hold this, so it is dropped with the last of them.
#[derive(Default)]
struct LiveState {
    history: Arc<History>,
    /// The running watch. A handle from [`Live::new`] has none.
    watch: Option<(Arc<Reloader>, CloseOnDrop)>,
}

const NO_THREAD: &str = "the system starts a thread for the callback";

impl<T: Setting + Send + Sync> Live<T> {
    pub(crate) fn start(
        resolve: impl Fn() -> Result<Resolved<T>, Error> + Send + Sync + 'static,
        setup: WatchSetup,
    ) -> Result<Self, Error> {
        let resolve = load_thread::start(resolve)?;
        let first = resolve()?;
        let value = Arc::new(ArcSwap::from_pointee(first.value));
        let current = Arc::clone(&value);
        let load = move || {
            let (Resolved { value, record }, current) = (resolve()?, Arc::clone(&current));
            let publish = Box::new(move || current.store(Arc::new(value)));
            Ok(Unpublished { record, publish })
        };
        let history = Arc::<History>::default();
        let watch = Reloader::start(*first.record, Box::new(load), setup, Arc::clone(&history))?;
        let watch = Some(watch);
        Ok(Self::handle(value, Arc::new(LiveState { history, watch })))
    }
}

impl<T> Live<T> {
    /// A handle whose value never changes, for a test of code that takes a `Live`. It starts no
    /// thread and calls no callback, and [`reload`](Self::reload) finds no changes.
    ///
    /// ```
    /// use config_def::Live;
    ///
    /// struct Service {
    ///     limit: u32,
    /// }
    ///
    /// fn admits(settings: &Live<Service>, requests: u32) -> bool {
    ///     requests <= settings.get().limit
    /// }
    ///
    /// assert!(admits(&Live::new(Service { limit: 2 }), 2));
    /// ```
    pub fn new(value: T) -> Self {
        Self::handle(Arc::new(ArcSwap::from_pointee(value)), Arc::default())
    }

    fn handle(value: Arc<ArcSwap<T>>, shared: Arc<LiveState>) -> Self {
        let seen = shared.history.version().into();
        Self {
            value,
            shared,
            seen,
        }
    }

    fn reloader(&self) -> Option<&Reloader> {
        Some(&self.shared.watch.as_ref()?.0)
    }

    /// The present configuration, without a lock. Take one for each unit of work, and read all its
    /// keys from that one.
    pub fn get(&self) -> Snapshot<T> {
        Snapshot(self.value.load())
    }

    /// As [`get`](Self::get), for a value to keep: in a struct, or across an `await`. A thread that
    /// holds more than a few [`Snapshot`]s at once gets further ones more slowly.
    pub fn get_owned(&self) -> Arc<T> {
        self.value.load_full()
    }

    /// Loads now, and waits. When it returns, readers see the new value; the callbacks may not have
    /// run yet.
    ///
    /// If a file is being edited or has just vanished, it first waits as the watch does, for up to
    /// about two seconds.
    ///
    /// A [`Source`](crate::Source) must not call this from its `load`. It has a
    /// [`Trigger`](crate::Trigger).
    ///
    /// # Errors
    ///
    /// When the reload is refused: the configuration is invalid, a file has become empty or has
    /// vanished with its folder, or a `restart` key would change. [`on_error`](Self::on_error) hears
    /// of it too.
    pub fn reload(&self) -> Result<Changes, Error> {
        (self.reloader()).map_or_else(|| Ok(Changes::default()), Reloader::reload)
    }

    /// Waits until a reload has changed a value, on any async runtime.
    ///
    /// It gives all that has changed since it last returned for this handle, or else since the handle
    /// was made or cloned, so a loop misses nothing. Give each task that loops a clone of its own.
    /// Dropping the future loses no change.
    ///
    /// ```
    /// # #[derive(config_def::ConfigDef)]
    /// # struct Service { workers: u8 }
    /// # async fn resize_pool(_: u8) {}
    /// async fn follow(live: config_def::Live<Service>) {
    ///     loop {
    ///         if live.changed().await.affects("workers") {
    ///             let workers = live.get().workers;
    ///             resize_pool(workers).await;
    ///         }
    ///     }
    /// }
    /// ```
    pub async fn changed(&self) -> Changes {
        let seen = self.seen.load(Ordering::SeqCst);
        let (version, changes) = self.shared.history.after(seen).await;
        self.seen.fetch_max(version, Ordering::SeqCst);
        changes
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
        if let Some(reloader) = self.reloader() {
            let thread = CallbackThread::start(Box::new(callback)).expect(NO_THREAD);
            lock(&reloader.callbacks).on_change.push(thread);
        }
    }

    /// Adds a callback for each refused reload. It runs as those of [`on_change`](Self::on_change)
    /// do. Without one, the problems go to the loader's
    /// [`on_warning`](crate::Loader::on_warning), or to standard error.
    ///
    /// # Panics
    ///
    /// If the system cannot start a thread.
    pub fn on_error(&self, callback: impl FnMut(&Error) + Send + 'static) {
        if let Some(reloader) = self.reloader() {
            let thread = CallbackThread::start(Box::new(callback)).expect(NO_THREAD);
            lock(&reloader.callbacks).on_error.push(thread);
        }
    }

    /// A handle that does not keep the watch alive.
    pub fn downgrade(&self) -> WeakLive<T> {
        WeakLive {
            value: Arc::downgrade(&self.value),
            shared: Arc::downgrade(&self.shared),
        }
    }
}

impl<T> WeakLive<T> {
    /// A full handle, unless the last one is gone.
    pub fn upgrade(&self) -> Option<Live<T>> {
        Some(Live::handle(self.value.upgrade()?, self.shared.upgrade()?))
    }
}

impl<T> Clone for Live<T> {
    fn clone(&self) -> Self {
        Self::handle(Arc::clone(&self.value), Arc::clone(&self.shared))
    }
}

impl<T> Clone for WeakLive<T> {
    fn clone(&self) -> Self {
        Self {
            value: Weak::clone(&self.value),
            shared: Weak::clone(&self.shared),
        }
    }
}

impl<T> std::ops::Deref for Snapshot<T> {
    type Target = T;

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
