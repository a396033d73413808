//! The calls that change how sources are read and merged.

use super::{ConfigDef, Loader};
use crate::format::Format;
use crate::name;
use crate::report::Problem;
use crate::schema::Unknown;
use crate::source::reference::Provider;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

impl<T: ConfigDef> Loader<T> {
    /// Overrides the struct's `env_prefix`. An empty one reads the declared keys by their bare names.
    ///
    /// ```
    /// use config_def::ConfigDef;
    ///
    /// #[derive(Debug, ConfigDef)]
    /// struct App {
    ///     port: u16,
    /// }
    ///
    /// let app = App::loader().env_prefix("SHOP").env_from([("SHOP_PORT", "9000")]).load()?;
    /// assert_eq!(app.port, 9000);
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn env_prefix(mut self, prefix: impl AsRef<str>) -> Self {
        self.setup.env_prefix = Some(prefix.as_ref().into());
        self
    }

    /// Names the format of the files whose extension does not.
    pub fn default_format(mut self, format: Format) -> Self {
        self.setup.default_format = Some(format);
        self
    }

    /// Says what becomes of all unknown keys and variables. Without this, an unknown key is an
    /// error, and an unknown variable is one only if a single edit makes it a real one.
    ///
    /// ```
    /// use config_def::{ConfigDef, Unknown};
    ///
    /// #[derive(Debug, ConfigDef)]
    /// struct App {
    ///     port: u16,
    /// }
    ///
    /// let loader = App::loader().text("app.properties", "port=9000\ncolour=red");
    /// assert!(loader.load().is_err());
    ///
    /// let app = loader.unknown_keys(Unknown::Warn).resolve()?;
    /// assert_eq!(app.warnings()[0].key(), Some("colour"));
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn unknown_keys(mut self, action: Unknown) -> Self {
        self.setup.policy.unknown.action = Some(action);
        self
    }

    /// Skips the unknown keys, variables and mounted files that fit a pattern, in which `*` stands
    /// for any text. A flattened map does not get them either.
    ///
    /// ```
    /// use config_def::ConfigDef;
    ///
    /// #[derive(Debug, ConfigDef)]
    /// struct App {
    ///     port: u16,
    /// }
    ///
    /// let loader = App::loader().text("app.properties", "port=9000\ndeploy.region=north");
    /// assert_eq!(loader.ignore("deploy.*").load()?.port, 9000);
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn ignore(mut self, pattern: impl AsRef<str>) -> Self {
        self.setup
            .policy
            .unknown
            .ignored
            .push(name::fold(pattern.as_ref()));
        self
    }

    /// Lets a key below one of these prefixes beat the plain key of any layer, as the keys of a
    /// Kafka listener do. Among the prefixes, the first is the strongest.
    ///
    /// ```
    /// use config_def::ConfigDef;
    ///
    /// #[derive(Debug, ConfigDef)]
    /// struct App {
    ///     port: u16,
    /// }
    ///
    /// let loader = App::loader().text("app.properties", "port=80\nlistener.internal.port=9000");
    /// assert_eq!(loader.prefix_override(["listener.internal"]).load()?.port, 9000);
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn prefix_override(mut self, prefixes: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.setup.prefix_overrides.extend(
            prefixes
                .into_iter()
                .map(|prefix| name::fold(prefix.as_ref())),
        );
        self
    }

    /// Turns on `${env:NAME}`, `${env:NAME:-fallback}`, `${file:PATH:key}` and `${directory:PATH:name}`.
    /// For a name in capitals, `${NAME}` and `${NAME:-fallback}` read the variable too.
    ///
    /// ```
    /// use config_def::ConfigDef;
    ///
    /// #[derive(Debug, ConfigDef)]
    /// #[config(env_prefix = "APP")]
    /// struct App {
    ///     address: String,
    /// }
    ///
    /// let app = App::loader()
    ///     .text("app.properties", "address=${HOST}:${PORT:-80}")
    ///     .env_from([("HOST", "north")])
    ///     .references()
    ///     .load()?;
    /// assert_eq!(app.address, "north:80");
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn references(mut self) -> Self {
        self.setup.policy.references.builtin = true;
        self
    }

    /// Resolves `${NAME:...}` references through a provider. This turns no other references on.
    ///
    /// ```
    /// use config_def::{ConfigDef, Secret};
    ///
    /// #[derive(Debug, ConfigDef)]
    /// struct App {
    ///     password: Secret<String>,
    /// }
    ///
    /// fn vault(path: &str) -> Result<String, &'static str> {
    ///     match path {
    ///         "shop/db" => Ok("tulip".into()),
    ///         _ => Err("The vault has no such entry."),
    ///     }
    /// }
    ///
    /// let loader = App::loader().text("app.properties", "password=${vault:shop/db}");
    /// assert_eq!(loader.provider("vault", vault).load()?.password.expose(), "tulip");
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn provider(mut self, name: impl Into<String>, provider: impl Provider) -> Self {
        self.setup
            .policy
            .references
            .providers
            .push((name.into(), Arc::new(provider)));
        self
    }

    /// Confines `file` and `directory` references to what really lies below these folders.
    pub fn confine_folders(mut self, folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let allowed = self.setup.policy.references.folders.get_or_insert_default();
        allowed.extend(folders.into_iter().map(|folder| folder.as_ref().to_owned()));
        self
    }

    /// Confines references and `.env` files to the variables whose names fit one of these patterns,
    /// in which `*` stands for any text.
    ///
    /// ```
    /// use config_def::ConfigDef;
    ///
    /// #[derive(Debug, ConfigDef)]
    /// #[config(env_prefix = "APP")]
    /// struct App {
    ///     host: String,
    /// }
    ///
    /// let loader = App::loader()
    ///     .text("app.properties", "host=${env:HOME}")
    ///     .env_from([("HOME", "/home/ann")])
    ///     .references();
    /// assert!(loader.load().is_ok());
    /// assert!(loader.confine_variables(["SHARED_*"]).load().is_err());
    /// ```
    pub fn confine_variables(
        mut self,
        patterns: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let allowed = self.setup.policy.references.names.get_or_insert_default();
        allowed.extend(patterns.into_iter().map(Into::into));
        self
    }

    /// Warns whenever one source overrides a different value that another has set.
    pub fn warn_overrides(mut self) -> Self {
        self.setup.policy.warn_overrides = true;
        self
    }

    /// Takes the warnings that [`load`](Self::load) would print.
    ///
    /// ```
    /// use config_def::ConfigDef;
    ///
    /// #[derive(Debug, ConfigDef)]
    /// struct App {
    ///     #[config(deprecated_alias = "threads")]
    ///     workers: u8,
    /// }
    ///
    /// let (sender, warnings) = std::sync::mpsc::channel();
    /// App::loader()
    ///     .key_values(["threads=4"])
    ///     .on_warning(move |warning| sender.send(warning.to_string()).unwrap())
    ///     .load()?;
    /// assert!(warnings.recv().unwrap().contains("workers"));
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn on_warning(mut self, handler: impl FnMut(&Problem) + Send + 'static) -> Self {
        let handler = Mutex::new(handler);
        let call = move |warning: &Problem| {
            handler.lock().unwrap_or_else(PoisonError::into_inner)(warning)
        };
        self.setup.policy.on_warning = Some(Arc::new(call));
        self
    }
}
