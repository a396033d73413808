//! An enum that is defined at run time.

use super::{KeyDef, TypeDef};
use crate::schema::{Enum, Tagging, Variant};
use std::fmt;

/// An enum, with or without data. It converts into a [`TypeDef`].
///
/// Unless it is told otherwise, it is externally tagged: a variant without data is its name, and any
/// other is a table with its name as the one key.
///
/// ```
/// use config_def::{EnumDef, KeyDef, Schema, VariantDef};
///
/// let disk = Schema::builder("Disk").define(KeyDef::of::<std::path::PathBuf>("path"));
/// let cache = EnumDef::new("Cache")
///     .tag("type")
///     .variant("memory")
///     .variant(VariantDef::new("disk").doc("Survives a restart.").data(disk));
///
/// let schema = Schema::builder("App").define(KeyDef::new("cache", cache)).build()?;
/// assert!(schema.get("cache.path").is_some());
/// # Ok::<(), config_def::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct EnumDef {
    pub(crate) name: String,
    /// The enum, which has no variants yet.
    pub(crate) of: Enum,
    pub(crate) variants: Vec<VariantDef>,
}

/// One variant of an [`EnumDef`]. A name alone converts into one.
#[derive(Clone)]
#[must_use]
pub struct VariantDef {
    /// The variant, which has no payload yet.
    pub(crate) variant: Variant,
    pub(crate) data: Option<KeyDef>,
}

impl EnumDef {
    /// An enum with no variants yet. [`TypeDef::named`] finds it by `name`.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            of: Enum::default(),
            variants: Vec::new(),
        }
    }

    /// Adds a variant.
    pub fn variant(self, variant: impl Into<VariantDef>) -> Self {
        self.variants([variant])
    }

    /// Adds several variants.
    pub fn variants(mut self, variants: impl IntoIterator<Item = impl Into<VariantDef>>) -> Self {
        self.variants.extend(variants.into_iter().map(Into::into));
        self
    }

    /// Lets the key `tag` name the variant, whose own keys stand beside it.
    pub fn tag(mut self, tag: impl Into<String>) -> Self {
        let tag = tag.into().into();
        self.of.tagging = Tagging::Internal { tag };
        self
    }

    /// Lets the key `tag` name the variant, and the key `content` hold its data.
    pub fn tag_and_content(mut self, tag: impl Into<String>, content: impl Into<String>) -> Self {
        let (tag, content) = (tag.into().into(), content.into().into());
        self.of.tagging = Tagging::Adjacent { tag, content };
        self
    }

    /// Takes the variant that reads the value best, and of equal ones the first.
    pub fn untagged(mut self) -> Self {
        self.of.tagging = Tagging::Untagged;
        self
    }
}

impl VariantDef {
    /// A variant without data.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            variant: Variant {
                name: name.into().into(),
                ..Variant::default()
            },
            data: None,
        }
    }

    /// Describes the variant.
    pub fn doc(mut self, text: impl Into<String>) -> Self {
        self.variant.doc = text.into().into();
        self
    }

    /// Adds another name.
    pub fn alias(mut self, name: impl Into<String>) -> Self {
        self.variant.aliases.push(name.into().into());
        self
    }

    /// Warns whoever chooses the variant, and says why.
    pub fn deprecated(mut self, why: impl Into<String>) -> Self {
        self.variant.deprecated = Some(why.into().into());
        self
    }

    /// Lets the variant take every name that no other has, as serde's `other` does.
    pub fn other(mut self) -> Self {
        self.variant.takes_other_names = true;
        self
    }

    /// Gives the variant data. For keys of its own, pass a [`SchemaBuilder`](super::SchemaBuilder).
    pub fn data(self, ty: impl Into<TypeDef>) -> Self {
        self.data_with(ty, |data| data)
    }

    /// As [`data`](Self::data), with rules on it: `.data_with(ty, |data| data.range(1..=22))`.
    pub fn data_with(
        mut self,
        ty: impl Into<TypeDef>,
        add_rules: impl FnOnce(KeyDef) -> KeyDef,
    ) -> Self {
        self.data = Some(add_rules(KeyDef::flattened(ty)));
        self
    }
}

impl From<&str> for VariantDef {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

impl From<String> for VariantDef {
    fn from(name: String) -> Self {
        Self::new(name)
    }
}

impl fmt::Debug for EnumDef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EnumDef")
            .field("name", &self.name)
            .field("variants", &self.variants)
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for VariantDef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VariantDef")
            .field("name", &self.variant.name)
            .finish_non_exhaustive()
    }
}
