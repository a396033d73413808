//! The one description of a configuration: an owned graph of types, which may have cycles.
//!
//! The derive's `const` declarations are lowered into it, and a builder or an imported file makes it
//! directly. Merging, the docs and the command line all read this graph and nothing else.

mod bounds;
#[cfg(feature = "schema")]
mod builder;
mod defaults;
mod enums;
mod facts;
mod field;
mod graph;
#[cfg(feature = "schema")]
mod handle;
mod index;
#[cfg(feature = "schema")]
mod keys;
mod keys_below;
mod lookup;
mod lower;
mod secrets;
mod steps;
mod types;
mod usual_names;

pub(crate) use crate::declare::Address;
pub(crate) use bounds::Bounds;
#[cfg(feature = "schema")]
pub(crate) use builder::{Assembly, KindDef, WrittenRange};
#[cfg(feature = "schema")]
pub use builder::{EnumDef, KeyDef, SchemaBuilder, TypeDef, VariantDef};
#[cfg(feature = "schema")]
pub(crate) use defaults::{COMPUTED, Preset, ShownDefault, count_digests, known_part};
pub(crate) use defaults::{Json, Secrecy, SecrecyClass, ShownValue, is_unprintable, quoted};
pub(crate) use enums::{Enum, Tagging, ValidVariants, Variant};
pub use facts::Unknown;
pub(crate) use facts::{LoaderFacts, MappedFlag};
pub(crate) use field::{
    Alias, Attributes, Check, CheckCode, DefaultValue, Field, Function, Pattern, Rules,
};
pub(crate) use graph::{DeclarationFault, EnumId, FieldId, Graph, SectionId, TypeId};
#[cfg(feature = "schema")]
pub use handle::Schema;
#[cfg(feature = "schema")]
pub(crate) use keys::{ANY_ENTRY, ANY_ITEM, ListedPart, Listing, SectionPresence};
#[cfg(feature = "schema")]
pub use keys::{Choice, KeyInfo, KeyType};
pub(crate) use keys_below::DeclaredKey;
pub(crate) use lookup::{Fit, Found, Route, Start};
pub(crate) use secrets::without_file_suffix;
pub(crate) use steps::{
    KeySyntax, bracketed_name, end_of_name, index_at, name_ends, start_of_step,
};
pub(crate) use types::{Kind, Removed, Section, Type};
pub(crate) use usual_names::UsualNames;

/// A text of the schema. Those of a derived type are borrowed from the program.
pub(crate) type Str = std::borrow::Cow<'static, str>;
