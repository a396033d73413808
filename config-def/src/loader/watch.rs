//! The ending that keeps loading.

use super::run::Setup;
use super::{ConfigDef, Loader};
use crate::report::Error;
use crate::source::disk::Disk;
use crate::source::{FileNames, Trigger};
use crate::watch::{Closer, Journal, Live, Wiring};
use std::sync::Arc;

impl<T: ConfigDef + Send + Sync> Loader<T> {
    /// Loads the configuration, and loads it again whenever a file that it names has changed and
    /// been quiet for 250 ms, or a [`Source`](crate::Source) asks. Warnings go where those of
    /// [`load`](Self::load) do, and a reload gives only the new ones.
    ///
    /// ```no_run
    /// use config_def::ConfigDef;
    ///
    /// #[derive(ConfigDef)]
    /// struct Service {
    ///     limit: u32,
    /// }
    ///
    /// let live = Service::loader().file("service.properties").watch()?;
    /// live.on_change(|changes| println!("{changes}"));
    /// live.on_error(|error| eprintln!("{error}"));
    /// let limit = live.get().limit;
    /// # Ok::<(), config_def::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// When the first load fails, or the system gives no watcher.
    pub fn watch(&self) -> Result<Live<T>, Error> {
        let mut loader = self.clone();
        let wiring = loader.setup.wire();
        let first = loader.resolve();
        let first = first.inspect_err(|error| self.setup.hand_over_warnings(error))?;
        Live::start(first, move || loader.resolve(), wiring)
    }
}

impl Setup {
    /// Makes the loads take notes. The sources start watching before the first, so they miss nothing.
    fn wire(&mut self) -> Wiring {
        let (journal, closer) = (Arc::new(Journal::new()), Closer(Trigger::new()));
        self.disk = Disk(Some(journal.clone()));
        self.sources
            .iter()
            .for_each(|source| source.watch(&closer.0));
        let (setup, owner) = (self.clone(), self.clone());
        let claims = move |name: &str| {
            FileNames::new(&owner.graph, owner.env_prefix(), &owner.prefix_overrides).matters(name)
        };
        Wiring {
            journal,
            claims: Arc::new(claims),
            warn: Box::new(move |problems| setup.warn(problems)),
            closer,
        }
    }
}
