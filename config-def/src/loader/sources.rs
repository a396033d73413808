//! The calls that add a source.

use super::{AsPair, ConfigDef, Loader};
use crate::declare::Output;
use crate::format::Format;
use crate::report::Layer;
use crate::source::contents::{Label, Trust};
use crate::source::{
    Custom, Directory, File, FileSource, FromCode, KeyValues, PairsSource, Presence, ReadSource,
    Source, Text, Variables,
};
use crate::types::{IntoSetting, Key};
use std::ffi::OsStr;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

impl<T: ConfigDef> Loader<T> {
    fn with(mut self, source: impl ReadSource + 'static) -> Self {
        self.setup.sources.push(Arc::new(source));
        self
    }

    /// Sets a key from code, above every other layer. The value is checked like any other.
    ///
    /// ```
    /// use config_def::{ConfigDef, key};
    ///
    /// #[derive(Debug, ConfigDef)]
    /// struct App {
    ///     port: u16,
    /// }
    ///
    /// let app = App::loader().set(key!(App.port), 9000).key_values(["port=80"]).load()?;
    /// assert_eq!(app.port, 9000);
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn set<V: 'static>(self, key: Key<T, V>, value: impl IntoSetting<V>) -> Self {
        let Output(value, originals) = (key.field.codec.write)(&value.into_setting());
        let name = Label::Fixed(Layer::Code.name());
        self.with(FromCode {
            layer: Layer::Code,
            name,
            key: key.name(),
            value: Ok(value),
            originals,
            trust: Trust::Typed,
        })
    }

    /// Adds texts of the form `KEY=VALUE`, as `--set` does.
    ///
    /// ```
    /// use config_def::ConfigDef;
    ///
    /// #[derive(Debug, ConfigDef)]
    /// struct App {
    ///     hosts: Vec<String>,
    /// }
    ///
    /// let app = App::loader().key_values(["hosts=north,south"]).load()?;
    /// assert_eq!(app.hosts, ["north", "south"]);
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn key_values(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let texts = texts
            .into_iter()
            .map(|text| text.as_ref().to_owned())
            .collect();
        self.with(KeyValues {
            name: Label::Fixed(Layer::KeyValue.name()),
            texts,
        })
    }

    /// Adds the environment of the process: the variables under the prefix, and those of `env` fields.
    ///
    /// ```no_run
    /// use config_def::ConfigDef;
    ///
    /// #[derive(Debug, ConfigDef)]
    /// #[config(env_prefix = "APP")]
    /// struct App {
    ///     /// Read from `APP_POOL_SIZE`.
    ///     pool_size: u8,
    ///     #[config(env = "DATABASE_URL")]
    ///     database: String,
    /// }
    ///
    /// let app = App::loader().env().load()?;
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn env(self) -> Self {
        self.with(Variables::Process)
    }

    /// Adds these variables as the environment. References and `.env` files then read them too, in
    /// place of those of the process.
    ///
    /// ```
    /// use config_def::ConfigDef;
    ///
    /// #[derive(Debug, ConfigDef)]
    /// #[config(env_prefix = "APP")]
    /// struct App {
    ///     port: u16,
    /// }
    ///
    /// let app = App::loader().env_from([("APP_PORT", "9000")]).load()?;
    /// assert_eq!(app.port, 9000);
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn env_from(
        mut self,
        variables: impl IntoIterator<Item = impl AsPair<Name: AsRef<OsStr>, Value: AsRef<OsStr>>>,
    ) -> Self {
        let owned = variables.into_iter().map(|pair| {
            let (name, value) = pair.as_pair();
            (name.as_ref().into(), value.as_ref().into())
        });
        let variables: Arc<[_]> = owned.collect();
        let references = &mut self.setup.policy.references;
        references.environment.add(Arc::clone(&variables));
        self.with(Variables::Given(variables))
    }

    /// Adds a `.env` file, below the environment. It may be absent. `${NAME}` in it is expanded, from
    /// the environment and then from earlier lines.
    ///
    /// ```no_run
    /// use config_def::ConfigDef;
    ///
    /// #[derive(Debug, ConfigDef)]
    /// #[config(env_prefix = "APP")]
    /// struct App {
    ///     port: u16,
    /// }
    ///
    /// // A line such as `APP_PORT=9000` counts unless the process has that variable.
    /// let app = App::loader().dotenv(".env").env().load()?;
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn dotenv(self, path: impl AsRef<Path>) -> Self {
        self.with(FileSource::new(
            Layer::Dotenv,
            File::new(path).optional().format(Format::Dotenv),
        ))
    }

    /// Adds a file, by its path or as a [`File`] with options. It must exist.
    ///
    /// ```no_run
    /// use config_def::{ConfigDef, File, Format};
    ///
    /// #[derive(Debug, ConfigDef)]
    /// struct App {
    ///     port: u16,
    /// }
    ///
    /// // Among files, the later one wins.
    /// let app = App::loader()
    ///     .file("/etc/app/app.toml")
    ///     .file(File::new("app.conf").format(Format::Ini))
    ///     .optional_file("local.yaml")
    ///     .load()?;
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn file(self, file: impl Into<File>) -> Self {
        self.with(FileSource::new(Layer::File, file.into()))
    }

    /// Adds a file that may be absent.
    pub fn optional_file(self, file: impl Into<File>) -> Self {
        self.file(file.into().optional())
    }

    /// Adds a text as if it were the file `name`, whose extension gives the format.
    ///
    /// ```
    /// use config_def::ConfigDef;
    ///
    /// #[derive(Debug, ConfigDef)]
    /// struct App {
    ///     port: u16,
    /// }
    ///
    /// let app = App::loader().text("defaults.properties", "port=9000").load()?;
    /// assert_eq!(app.port, 9000);
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn text(self, name: impl AsRef<str>, text: impl AsRef<str>) -> Self {
        self.with(Text {
            name: name.as_ref().into(),
            text: text.as_ref().into(),
        })
    }

    /// Adds a directory with one file for each key, such as mounted secrets. It must exist.
    /// A file is named as its key or as that key's variable. Other files are skipped, and the values
    /// are hidden.
    ///
    /// ```no_run
    /// use config_def::{ConfigDef, Secret};
    ///
    /// #[derive(Debug, ConfigDef)]
    /// struct App {
    ///     db_password: Secret<String>,
    /// }
    ///
    /// // This reads `/run/secrets/db_password`.
    /// let app = App::loader().directory("/run/secrets").load()?;
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn directory(self, path: impl AsRef<Path>) -> Self {
        self.with(Directory {
            path: path.as_ref().into(),
            presence: Presence::Required,
        })
    }

    /// Adds a [directory](Self::directory) that may be absent.
    pub fn optional_directory(self, path: impl AsRef<Path>) -> Self {
        self.with(Directory {
            path: path.as_ref().into(),
            presence: Presence::Optional,
        })
    }

    /// Adds defaults that beat those of the struct and lose to every other source. They suit a
    /// tool that uses the struct of a library. A key that only they give does not count as set.
    ///
    /// ```
    /// use config_def::ConfigDef;
    ///
    /// #[derive(Debug, ConfigDef)]
    /// struct App {
    ///     #[config(default = 3)]
    ///     retries: u8,
    /// }
    ///
    /// let loader = App::loader().defaults([("retries", "10")]);
    /// assert_eq!(loader.load()?.retries, 10);
    /// assert_eq!(loader.text("app.properties", "retries=0").load()?.retries, 0);
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn defaults(
        self,
        pairs: impl IntoIterator<Item = impl AsPair<Name: Display, Value: Display>>,
    ) -> Self {
        self.pairs(Layer::Tool, pairs)
    }

    /// Adds dotted keys and their texts to any layer.
    ///
    /// ```
    /// use config_def::{ConfigDef, Layer};
    ///
    /// #[derive(Debug, ConfigDef)]
    /// struct App {
    ///     port: u16,
    /// }
    ///
    /// let rows = std::collections::BTreeMap::from([("port", 9000)]);
    /// assert_eq!(App::loader().pairs(Layer::File, rows).load()?.port, 9000);
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn pairs(
        self,
        layer: Layer,
        pairs: impl IntoIterator<Item = impl AsPair<Name: Display, Value: Display>>,
    ) -> Self {
        let pairs = pairs
            .into_iter()
            .map(|pair| {
                let (key, text) = pair.as_pair();
                (key.to_string(), text.to_string())
            })
            .collect();
        self.with(PairsSource { layer, pairs })
    }

    /// Adds a source of your own to any layer. [`Source`] has an example.
    pub fn source(self, layer: Layer, source: impl Source) -> Self {
        self.with(Custom {
            layer,
            source: Box::new(source),
        })
    }

    /// Adds a struct or map that serde can serialise to any layer, under a name for reports. This
    /// covers every other serde format. A `None` in it sets nothing.
    #[cfg(feature = "serde")]
    pub fn serialized(
        self,
        layer: Layer,
        name: &str,
        value: &(impl serde::Serialize + ?Sized),
    ) -> Self {
        use crate::report::{messages::source::ReadError, secrecy::Shown};
        let name = Label::Own(name.into());
        let value = crate::types::to_written(value)
            .map_err(|error| ReadError::Foreign(Shown::foreign(&error)));
        self.with(FromCode {
            layer,
            name,
            key: "",
            value,
            originals: Default::default(),
            trust: Trust::Sparse,
        })
    }
}
