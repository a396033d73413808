//! The calls for a command-line tool's own files.

use super::run::Setup;
use super::{ConfigDef, Loader};
use crate::report::Layer;
use crate::source::Reading;
use crate::source::contents::Contents;
use crate::source::discovery::{Discover, DiscoveredFiles, Location, Scope};
use std::sync::Arc;

impl<T: ConfigDef> Loader<T> {
    /// Adds a tool's files from their standard places: the system's, the user's and the project's,
    /// weakest first. All may be absent. It takes the tool's name, or a [`Discover`].
    ///
    /// `PREFIX_CONFIG` names files in place of all three, and `--no-config` turns them off. A
    /// project's file, and with this call a `.env` file, may not set a `trusted` key or use references.
    ///
    /// ```
    /// use config_def::{ConfigDef, Discover};
    ///
    /// #[derive(ConfigDef)]
    /// #[config(env_prefix = "LINT")]
    /// struct Settings {
    ///     #[config(default = 88)]
    ///     line_length: u16,
    /// }
    ///
    /// let places = Discover::new("lint").table("pyproject.toml", "tool.lint");
    /// let loader = Settings::loader().discover(places).includes("include").env();
    /// ```
    pub fn discover(mut self, places: impl Into<Discover>) -> Self {
        if self
            .setup
            .discovery
            .discover
            .replace(places.into())
            .is_none()
        {
            self.setup.sources.push(Arc::new(DiscoveredFiles));
        }
        #[cfg(feature = "cli")]
        {
            self.setup.command_line.flags.has_discovery = true;
            self.setup.command_line.parsed.take();
        }
        self
    }

    /// Lets each file include others with this key, which holds a path, a table with `path` and
    /// `optional`, or a list of those. The including file beats all that it includes.
    ///
    /// ```
    /// use config_def::ConfigDef;
    ///
    /// #[derive(ConfigDef)]
    /// struct Settings {
    ///     jobs: u8,
    /// }
    ///
    /// let text = "jobs = 2\ninclude.path = local.properties\ninclude.optional = true";
    /// let settings = Settings::loader().includes("include").text("a.properties", text).load()?;
    /// assert_eq!(settings.jobs, 2);
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn includes(mut self, key: impl Into<String>) -> Self {
        self.setup.discovery.include_key = Some(key.into());
        self
    }

    /// The files of a loader that has [`discover`](Self::discover) or [`includes`](Self::includes),
    /// weakest first. For a standard place with no file, it has the file to create. It never fails,
    /// so it can help to find a broken file.
    pub fn locations(&self) -> Vec<Location> {
        self.setup.locations()
    }

    /// The file in which a setting of the system, the user or the project belongs: the one that
    /// exists, or else the one to create. `PREFIX_CONFIG` and `--no-config` do not change it.
    ///
    /// It is `None` without [`discover`](Self::discover), and for a scope that has no place, as the
    /// user's has none without a home folder.
    pub fn location(&self, scope: Scope) -> Option<Location> {
        self.setup.location(scope)
    }
}

impl Setup {
    pub(super) fn locations(&self) -> Vec<Location> {
        self.after_reading_files(|reading| std::mem::take(&mut reading.discovery.locations))
    }

    pub(super) fn location(&self, scope: Scope) -> Option<Location> {
        self.reading(&mut Contents::new(), None).location(scope)
    }

    /// Asks a question of a load that has read its files and its command line, and nothing else.
    pub(super) fn after_reading_files<A>(&self, ask: impl FnOnce(&mut Reading<'_>) -> A) -> A {
        let (mut contents, arguments) = (Contents::new(), self.arguments());
        let mut reading = self.reading(&mut contents, arguments);
        let files = self
            .sources
            .iter()
            .filter(|source| source.layer() == Layer::File);
        files.for_each(|source| source.read(&mut reading));
        arguments.inspect(|arguments| arguments.read(&mut reading));
        ask(&mut reading)
    }
}
