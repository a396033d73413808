//! Schemas that are put together at run time.
//!
//! The public `...Def` types only collect what they are told. `assemble` turns them into a graph, and
//! `fit`, `collisions` and `unfold` then find what the compiler would find in a derive. An imported
//! file takes the same way.

mod append;
mod assemble;
mod collisions;
mod enum_def;
mod fit;
mod key_def;
mod type_def;
mod unfold;

pub(crate) use assemble::Assembly;
pub use enum_def::{EnumDef, VariantDef};
pub use key_def::KeyDef;
pub(crate) use key_def::WrittenRange;
pub(crate) use type_def::KindDef;
pub use type_def::TypeDef;

use super::{Function, Removed, Schema, Section};
use crate::declare::Value;
use std::fmt::{self, Display};
use std::sync::Arc;

/// Collects the keys of a [`Schema`] at run time, as Kafka's `ConfigDef.define` does.
///
/// No call fails. [`build`](Self::build) reports all mistakes together. A builder is also a
/// [`TypeDef`], so one can be a section of another.
///
/// ```
/// use config_def::{KeyDef, Schema};
/// use std::time::Duration;
///
/// let schema = Schema::builder("Sink")
///     .define(KeyDef::of::<Vec<String>>("topics").length(1..).doc("The topics to read."))
///     .define(KeyDef::of::<Duration>("flush.ms").default("5s").range(..="1h"))
///     .section("retry", Schema::builder("Retry").define(KeyDef::of::<u8>("max").default(3)))
///     .build()?;
///
/// let names: Vec<_> = schema.keys().iter().map(|key| key.name()).collect();
/// assert_eq!(names, ["topics", "flush.ms", "retry.max"]);
/// # Ok::<(), config_def::Error>(())
/// ```
#[derive(Clone)]
#[must_use = "a builder gives a schema only when it ends in `build`"]
pub struct SchemaBuilder {
    /// The section, which has no fields yet.
    pub(crate) section: Section,
    pub(crate) keys: Vec<KeyDef>,
    pub(crate) shorthand: Option<String>,
}

impl Schema {
    /// Starts a schema whose keys are known only at run time. The docs call it `name`.
    pub fn builder(name: impl Into<String>) -> SchemaBuilder {
        SchemaBuilder {
            section: Section {
                name: name.into().into(),
                ..Section::default()
            },
            keys: Vec::new(),
            shorthand: None,
        }
    }
}

impl SchemaBuilder {
    /// Describes the whole section, as the `///` comment of a struct does.
    pub fn doc(mut self, text: impl Into<String>) -> Self {
        self.section.doc = text.into().into();
        self
    }

    /// Gives every key a variable under this prefix. Only that of the outermost section counts.
    pub fn env_prefix(mut self, prefix: impl Into<String>) -> Self {
        self.section.env_prefix = Some(prefix.into().into());
        self
    }

    /// Lets variables name the entries of this section's maps as they do in a struct with
    /// `rename_all = "dotted"`: `_` is `.`, `__` is `_` and `___` is `-`.
    pub fn dotted(mut self) -> Self {
        self.section.dotted = true;
        self
    }

    /// Adds a key.
    pub fn define(mut self, key: KeyDef) -> Self {
        self.keys.push(key);
        self
    }

    /// Adds the keys of a schema or of another builder below `name`.
    ///
    /// The code of a derived schema still runs. What a loader has added to a schema, such as its
    /// own defaults and flags, stays behind.
    pub fn section(self, name: impl Into<String>, keys: impl Into<TypeDef>) -> Self {
        self.define(KeyDef::new(name, keys))
    }

    /// Adds the keys of a schema, of another builder or of an enum with a tag to this section itself.
    /// A map takes the keys that nothing else claims.
    pub fn flatten(self, keys: impl Into<TypeDef>) -> Self {
        self.define(KeyDef::flattened(keys))
    }

    /// Lets a single value in place of the section stand for this key of it.
    pub fn shorthand(mut self, key: impl Into<String>) -> Self {
        self.shorthand = Some(key.into());
        self
    }

    /// Refuses a key that an earlier release had, with advice on what to do instead.
    pub fn removed(mut self, key: impl Into<String>, advice: impl Into<String>) -> Self {
        self.section.removed.push(Removed {
            key: key.into().into(),
            advice: advice.into().into(),
        });
        self
    }

    /// Adds a rule across keys. It runs once they are all valid, and sees them as a map of canonical
    /// texts.
    pub fn validate<E: Display>(
        mut self,
        rule: impl Fn(&Value) -> Result<(), E> + Send + Sync + 'static,
    ) -> Self {
        let rule = move |value: &Value| rule(value).map_err(|reason| reason.to_string());
        self.section.checks.push(Function::Present(Arc::new(rule)));
        self
    }
}

impl fmt::Debug for SchemaBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SchemaBuilder")
            .field("name", &self.section.name)
            .field("keys", &self.keys)
            .finish_non_exhaustive()
    }
}
