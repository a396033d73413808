//! The type of a key that is defined at run time.

use super::{EnumDef, SchemaBuilder};
use crate::declare::Codec;
use crate::schema::{Graph, Kind, Schema};
use std::fmt;
use std::sync::Arc;

/// The type of a [`KeyDef`](super::KeyDef).
///
/// [`of`](Self::of) gives that of any Rust type. The other calls make types whose parts are known
/// only at run time. A [`Schema`], a [`SchemaBuilder`] and an [`EnumDef`] convert into one.
///
/// ```
/// use config_def::{KeyDef, Schema, TypeDef};
///
/// let menu = Schema::builder("Menu")
///     .define(KeyDef::of::<String>("title"))
///     .define(KeyDef::new("items", TypeDef::list(TypeDef::named("Menu"))).default("[]"))
///     .build()?;
/// assert!(menu.get("items").is_some());
/// # Ok::<(), config_def::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct TypeDef {
    pub(crate) kind: KindDef,
    pub(crate) optional: bool,
    pub(crate) secret: bool,
    pub(crate) parses_names: bool,
    pub(crate) is_relative: bool,
    pub(crate) check_left_out: bool,
    /// The code of the Rust type that this is.
    pub(crate) codec: Option<&'static Codec>,
}

#[derive(Clone)]
pub(crate) enum KindDef {
    /// A kind that refers to no other type.
    Simple(Kind),
    List(Box<TypeDef>),
    Set(Box<TypeDef>),
    Map(Box<TypeDef>),
    Tuple(Vec<TypeDef>),
    Section(Box<SchemaBuilder>),
    Enum(EnumDef),
    /// The root of another graph.
    Graph(Arc<Graph>),
    Named(String),
}

impl TypeDef {
    pub(crate) fn new(kind: KindDef) -> Self {
        Self {
            kind,
            optional: false,
            secret: false,
            parses_names: false,
            is_relative: false,
            check_left_out: false,
            codec: None,
        }
    }

    /// One text, which the docs call a `name`. A [`validator`](super::KeyDef::validator) on the key
    /// says which texts are right.
    pub fn parsed(name: impl Into<String>) -> Self {
        Self::new(KindDef::Simple(Kind::Parsed(name.into().into())))
    }

    /// A list.
    pub fn list(item: impl Into<Self>) -> Self {
        Self::new(KindDef::List(Box::new(item.into())))
    }

    /// A list that drops repeated items.
    pub fn set(item: impl Into<Self>) -> Self {
        Self::new(KindDef::Set(Box::new(item.into())))
    }

    /// Entries under names that users choose.
    pub fn map(entry: impl Into<Self>) -> Self {
        Self::new(KindDef::Map(Box::new(entry.into())))
    }

    /// A list that has exactly these items.
    pub fn tuple(items: impl IntoIterator<Item = Self>) -> Self {
        Self::new(KindDef::Tuple(items.into_iter().collect()))
    }

    /// A value that may be absent or `null`, as an `Option` is.
    pub fn optional(value: impl Into<Self>) -> Self {
        Self {
            optional: true,
            ..value.into()
        }
    }

    /// A value that is never shown, as a `Secret` is.
    pub fn secret(value: impl Into<Self>) -> Self {
        Self {
            secret: true,
            ..value.into()
        }
    }

    /// The nearest [`SchemaBuilder`] or [`EnumDef`] around this place that has this name. With it, a
    /// type can hold itself.
    pub fn named(name: impl Into<String>) -> Self {
        Self::new(KindDef::Named(name.into()))
    }
}

impl From<SchemaBuilder> for TypeDef {
    fn from(section: SchemaBuilder) -> Self {
        Self::new(KindDef::Section(Box::new(section)))
    }
}

impl From<EnumDef> for TypeDef {
    fn from(variants: EnumDef) -> Self {
        Self::new(KindDef::Enum(variants))
    }
}

impl From<&Schema> for TypeDef {
    fn from(schema: &Schema) -> Self {
        Self::new(KindDef::Graph(Arc::clone(schema.graph())))
    }
}

impl From<Schema> for TypeDef {
    fn from(schema: Schema) -> Self {
        Self::from(&schema)
    }
}

impl fmt::Debug for TypeDef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TypeDef").finish_non_exhaustive()
    }
}
