//! A part of a configuration whose schema is known only later.

use super::run::{conclude, print_warnings};
use super::{ConfigDef, graph_of};
use crate::declare::{Input, Invalid, Kind, Output, Setting, Shape, Value};
use crate::merge::{Postponed, Tree};
use crate::report::Error;
use crate::schema::Graph;
#[cfg(feature = "schema")]
use crate::schema::Schema;
use crate::types::convert::{Converter, Purpose};
use std::fmt;
use std::sync::Arc;

/// The settings of a plugin, which are checked once the program knows which plugin they are for.
///
/// The field takes any keys from every source. [`load`](Self::load) and [`load_with`](Self::load_with)
/// then merge them by the plugin's own schema, with the loader's rules. Each problem has its full key,
/// file and line. A `Deferred` is never required, and with `flatten` it takes the keys that no other
/// field has.
///
/// ```
/// use config_def::{ConfigDef, Deferred};
///
/// #[derive(ConfigDef)]
/// struct Host {
///     plugin: String,
///     options: Deferred,
/// }
///
/// #[derive(Debug, ConfigDef)]
/// struct Throttle {
///     rate: u32,
/// }
///
/// let file = "plugin = 'throttle'\n[options]\nrate = 'fast'";
/// let host = Host::loader().text("host.toml", file).load()?;
/// let error = host.options.load::<Throttle>().unwrap_err();
/// assert_eq!(error.problems()[0].key(), Some("options.rate"));
/// assert_eq!(error.problems()[0].origin().unwrap().line(), Some(3));
/// # Ok::<(), config_def::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Deferred {
    /// There is none for the empty default.
    postponed: Option<Postponed>,
    /// The keys as far as they can be merged without their schema.
    written: Value,
}

impl Deferred {
    /// Loads the settings as a `T`. Warnings go where those of the loader go.
    ///
    /// # Errors
    ///
    /// With every problem of the keys and values.
    pub fn load<T: ConfigDef>(&self) -> Result<T, Error> {
        self.convert(&graph_of::<T>(), |converter| {
            let mut value = None;
            converter.read_root(&mut |input| T::read(input).map(|read| value = Some(read)))?;
            value.ok_or(Invalid(()))
        })
    }

    /// Loads the settings by a schema, such as one that a plugin has built at run time.
    ///
    /// # Errors
    ///
    /// With every problem of the keys and values.
    #[cfg(feature = "schema")]
    pub fn load_with(&self, schema: &Schema) -> Result<Value, Error> {
        self.convert(schema.graph(), |converter| {
            converter
                .run_code()
                .and_then(|()| Value::read(&mut Input(converter)))
        })
    }

    fn convert<T>(
        &self,
        graph: &Arc<Graph>,
        read: impl FnOnce(&mut Converter<'_>) -> Result<T, Invalid>,
    ) -> Result<T, Error> {
        let postponed = self.postponed.clone().unwrap_or_default();
        let (tree, problems): (Tree, _) = postponed.merge(graph);
        let mut converter = Converter::new(tree, problems, Purpose::Value);
        let value = read(&mut converter);
        let (value, warnings) = conclude(value, converter.finish().1)?;
        print_warnings(postponed.on_warning(), &warnings);
        Ok(value)
    }
}

impl Setting for Deferred {
    const SHAPE: Shape = Shape::of(Kind::Deferred);

    fn read(input: &mut Input<'_>) -> Result<Self, Invalid> {
        let postponed = input
            .0
            .deferred()?
            .downcast()
            .ok()
            .map(|postponed| *postponed);
        // What is wrong inside shows only when the settings are loaded.
        Ok(Self {
            postponed,
            written: input.0.value().unwrap_or_default(),
        })
    }

    fn write(&self) -> Output {
        Output::of(match &self.written {
            Value::Null => crate::declare::Written::Map(Vec::new()),
            written => written.written(),
        })
    }
}

/// Two are equal when their sources write the same keys and texts.
impl PartialEq for Deferred {
    fn eq(&self, other: &Self) -> bool {
        self.written == other.written
    }
}

impl Eq for Deferred {}

/// Shows the keys, and hides their values.
impl fmt::Debug for Deferred {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Deferred").field(&self.written).finish()
    }
}
