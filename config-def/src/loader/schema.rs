//! From a loader to its schema, and from a schema to a loader that needs no struct.

use super::Loader;
use super::run::Setup;
use crate::declare::Value;
use crate::schema::{LoaderFacts, Schema};
use std::marker::PhantomData;
use std::sync::Arc;

impl Schema {
    /// A whole loader for this schema, which needs no struct.
    ///
    /// Its result is a [`Value`]: a map of the keys that have a value, each in canonical text, with a
    /// nested map for each section. Reports, forms, flags and reloads are those of any other loader.
    /// The schema of a loader brings that loader's prefix, defaults, flags and other options along.
    ///
    /// ```
    /// use config_def::{ConfigDef, Value};
    ///
    /// #[derive(ConfigDef)]
    /// struct Server {
    ///     #[config(default = 8080, range = 1024..)]
    ///     port: u16,
    /// }
    ///
    /// let loader = Server::schema().loader();
    /// assert_eq!(loader.load()?.get("port").and_then(Value::as_str), Some("8080"));
    /// assert!(loader.key_values(["port=80"]).load().is_err());
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn loader(&self) -> Loader<Value> {
        let mut setup = Setup::new(Arc::clone(self.graph()));
        setup.run_code = Some(|converter| converter.run_code());
        setup.restore(self.facts());
        Loader {
            setup,
            value: PhantomData,
        }
    }
}

impl Setup {
    pub(super) fn schema(&self) -> Schema {
        let facts = LoaderFacts {
            env_prefix: self
                .env_prefix
                .as_deref()
                .map(|prefix| prefix.trim_end_matches('_').into()),
            defaults: self.tool_defaults(),
            #[cfg(feature = "cli")]
            flags: self.mapped_flags(),
            #[cfg(not(feature = "cli"))]
            flags: Vec::new(),
            profile: self.profile.name.clone(),
            profile_key: self
                .profile
                .key
                .as_ref()
                .map(|path| self.graph.key_of_path(path)),
            ignored: self.policy.unknown.ignored.clone(),
            prefix_overrides: self.prefix_overrides.clone(),
            unknown_keys: self.policy.unknown.action,
            references: self.policy.references.builtin,
            #[cfg(feature = "discover")]
            includes: self.discovery.include_key.clone(),
            #[cfg(not(feature = "discover"))]
            includes: None,
        };
        Schema::new(Arc::clone(&self.graph), facts)
    }

    /// Applies the prefix, defaults, flags and other options that a schema recorded from its loader.
    pub(super) fn restore(&mut self, facts: &LoaderFacts) {
        self.env_prefix = facts.env_prefix.as_deref().map(Arc::from);
        self.profile.name.clone_from(&facts.profile);
        self.profile.key = facts
            .profile_key
            .as_ref()
            .and_then(|key| self.path_of(key, None));
        self.policy.unknown.ignored.clone_from(&facts.ignored);
        self.policy.unknown.action = facts.unknown_keys;
        self.policy.references.builtin = facts.references;
        self.prefix_overrides.clone_from(&facts.prefix_overrides);
        #[cfg(feature = "discover")]
        self.discovery.include_key.clone_from(&facts.includes);
        #[cfg(feature = "cli")]
        self.restore_flags(&facts.flags);
        self.restore_tool_defaults(&facts.defaults);
    }
}
