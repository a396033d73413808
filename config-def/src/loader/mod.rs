//! The loader: which sources to read, under which rules, and how to end.

#[cfg(feature = "cli")]
mod args;
#[cfg(feature = "schema")]
mod build;
mod command_line;
#[cfg(all(feature = "cli", feature = "edit"))]
mod config_command;
mod deferred;
#[cfg(feature = "discover")]
mod discover;
#[cfg(feature = "edit")]
mod edit;
#[cfg(feature = "cli")]
mod flattened;
mod legacy;
mod options;
mod pair;
mod profile;
mod run;
#[cfg(feature = "schema")]
mod schema;
mod sources;
#[cfg(feature = "schema")]
mod tool_defaults;
#[cfg(feature = "schema")]
mod upgrade;
#[cfg(feature = "schema")]
mod validate;
#[cfg(feature = "watch")]
mod watch;

#[cfg(all(feature = "cli", feature = "edit"))]
pub use config_command::ConfigCommand;
#[cfg(feature = "cli")]
pub use flattened::Args;

pub use deferred::Deferred;
pub use pair::AsPair;
#[cfg(feature = "schema")]
pub use upgrade::{ChangedValue, Upgrade};

use crate::declare::{Setting, Value};
#[cfg(any(feature = "cli", feature = "edit"))]
use crate::inspect::Record;
use crate::inspect::Resolved;
use crate::merge::{MadeBy, Tree};
use crate::report::Error;
use crate::schema::Graph;
#[cfg(feature = "schema")]
use crate::schema::{LoaderFacts, Schema};
use crate::types::convert::Purpose;
use crate::types::derived::take;
use crate::types::own_codec;
use run::Setup;
use std::any::TypeId;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

/// A struct or tagged enum that is a whole configuration. `#[derive(ConfigDef)]` implements it.
pub trait ConfigDef: Setting {
    /// A loader with no sources yet.
    fn loader() -> Loader<Self> {
        Loader {
            setup: Setup::new(graph_of::<Self>()),
            value: PhantomData,
        }
    }

    /// The keys, and the documents that are made from them.
    #[cfg(feature = "schema")]
    fn schema() -> Schema {
        let graph = Graph::clone(&graph_of::<Self>()).with_root_codec(own_codec::<Self>());
        Schema::new(Arc::new(graph), LoaderFacts::default())
    }
}

/// A loader of a `Value` takes any keys. To check them, start it from a schema with [`Schema::loader`].
impl ConfigDef for Value {}

fn graph_of<T: Setting>() -> Arc<Graph> {
    Graph::of(TypeId::of::<T>(), &T::SHAPE)
}

/// The body of the `Default` that `impl_default` generates.
///
/// # Panics
///
/// When a default breaks a rule that the compiler cannot check, or has a reference that cannot be
/// resolved.
pub fn declared_defaults<T: ConfigDef>() -> T {
    let mut slot = None;
    let mut read =
        |input: &mut crate::declare::Input<'_>| T::read(input).map(|value| slot = Some(value));
    // No function of the program may judge or change these values, since `Default` cannot fail.
    let mut run = |loader: Loader<T>| loader.setup.run(&mut read, Purpose::Field).map(drop);
    // A default such as `${env:HOME}` is valid only with references on.
    if let Err(error) = run(T::loader()).or_else(|_| run(T::loader().references())) {
        panic!("the declared defaults are not valid: {error}");
    }
    take(&mut slot)
}

/// Loads with warnings and origins, whatever the command line asks for.
fn resolved<T: Setting>(setup: &Setup) -> Result<Resolved<T>, Error> {
    let mut slot = None;
    let mut read =
        |input: &mut crate::declare::Input<'_>| T::read(input).map(|value| slot = Some(value));
    let mut record = Box::new(setup.run(&mut read, Purpose::Inspection)?);
    let value = take(&mut slot);
    record
        .tree
        .update(Tree::ROOT, &value.write().0, MadeBy::Type);
    Ok(Resolved { value, record })
}

/// Makes a load of the loader's own type, and gives all that it knows besides the value.
#[cfg(any(feature = "cli", feature = "edit"))]
type TypedLoad = fn(&Setup) -> Result<Box<Record>, Error>;

#[cfg(any(feature = "cli", feature = "edit"))]
fn load_as<T: Setting>(setup: &Setup) -> Result<Box<Record>, Error> {
    resolved::<T>(setup).map(|resolved| resolved.record)
}

/// Loads a `T` from the sources that it is given.
///
/// Each source belongs to a [`Layer`](crate::Layer), and the layer decides which value wins, never
/// the order of the calls. Within a layer the later source wins. Nothing is read until a call of
/// [`load`](Self::load), [`load_or_exit`](Self::load_or_exit) or [`resolve`](Self::resolve), and
/// each such call reads the sources anew. The manual has [the rules](crate::manual::sources).
///
/// ```
/// use config_def::{ConfigDef, Layer, key};
///
/// #[derive(ConfigDef)]
/// #[config(env_prefix = "APP")]
/// struct Server {
///     #[config(default = 8080)]
///     port: u16,
/// }
///
/// let server = Server::loader()
///     .env_from([("APP_PORT", "9001")])
///     .text("app.properties", "port=9000")
///     .resolve()?;
/// assert_eq!(server.port, 9001);
/// assert_eq!(server.origin(key!(Server.port)).layer(), Layer::Env);
/// # Ok::<(), config_def::Error>(())
/// ```
#[must_use = "a loader reads nothing until it ends in a call such as `load`"]
pub struct Loader<T> {
    setup: Setup,
    value: PhantomData<fn() -> T>,
}

impl<T: ConfigDef> Loader<T> {
    /// Loads the configuration. Warnings go to standard error, or to [`on_warning`](Self::on_warning).
    ///
    /// # Errors
    ///
    /// With every problem of the sources, keys and values.
    pub fn load(&self) -> Result<T, Error> {
        let mut slot = None;
        self.setup
            .load(&mut |input| T::read(input).map(|value| slot = Some(value)))?;
        Ok(take(&mut slot))
    }

    /// As [`load`](Self::load), but prints the report and exits with 2 on an error. It also prints
    /// the answer to `--help` and the other built-in flags, which `load` returns as an [`Error`].
    pub fn load_or_exit(&self) -> T {
        self.load().unwrap_or_else(|error| error.exit())
    }

    /// Loads the configuration with its warnings and origins. It prints nothing.
    ///
    /// # Errors
    ///
    /// As [`load`](Self::load).
    pub fn resolve(&self) -> Result<Resolved<T>, Error> {
        self.setup.answer()?;
        resolved(&self.setup)
    }

    /// The schema as this loader has it: with its own defaults, prefix and flags.
    #[cfg(feature = "schema")]
    pub fn schema(&self) -> Schema {
        self.setup.schema()
    }
}

impl<T> Clone for Loader<T> {
    fn clone(&self) -> Self {
        Self {
            setup: self.setup.clone(),
            value: PhantomData,
        }
    }
}

/// Shows no source, since any may hold a secret.
impl<T> fmt::Debug for Loader<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").finish_non_exhaustive()
    }
}
