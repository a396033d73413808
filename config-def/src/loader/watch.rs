//! The call that loads a configuration and then follows its sources.

use super::run::Setup;
use super::{ConfigDef, Loader};
use crate::merge::ComputedDefaults;
use crate::report::Error;
use crate::source::Trigger;
use crate::source::disk::Disk;
use crate::watch::{CloseOnDrop, FileReader, Live, WatchSetup};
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
    /// When the first load fails, or the system cannot start a thread.
    pub fn watch(&self) -> Result<Live<T>, Error> {
        let mut loader = self.clone();
        let watch = loader.setup.prepare_watch();
        let live = Live::start(move || loader.resolve(), watch);
        live.inspect_err(|error| self.setup.hand_over_warnings(error))
    }
}

impl Setup {
    /// Makes the loads read their files through a watch. The sources start to watch before the first
    /// load, so that they miss nothing.
    fn prepare_watch(&mut self) -> WatchSetup {
        let trigger = CloseOnDrop(Trigger::new());
        let reader = Arc::new(FileReader::new(trigger.0.clone()));
        self.policy.computed_defaults = Some(ComputedDefaults::default());
        self.disk = Disk(Some(reader.clone()));
        for source in &self.sources {
            source.watch(&trigger.0);
        }
        let setup = self.clone();
        WatchSetup {
            reader,
            on_warnings: Box::new(move |problems| setup.warn(problems)),
            trigger,
        }
    }
}
