//! Typed configuration from flags, environment and files.

#![warn(missing_docs)]

// Each module uses only those above it.
mod glob;
mod layer;
mod limits;
mod name;
mod suggest;

mod echo;

mod literal;

mod schema;

mod check;

mod plan;
mod rules;

mod document;

mod format;
mod report;

mod decode;
mod disk;

mod docs;
mod gather;

mod value;

mod reference;

mod merge;

mod types;

mod convert;
mod source;
mod typed;

mod valid_enum;

mod resolved;

#[cfg(feature = "watch")]
mod live;
mod validation;

#[cfg(feature = "cli")]
mod cli;

mod loader;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

#[cfg(feature = "cli")]
pub use clap;
#[cfg(feature = "cli")]
pub use cli::{BuiltinFlag, Flag};
pub use config_def_derive::ConfigDef;
pub use docs::{Choice, KeyInfo, Schema};
pub use format::Format;
pub use layer::Layer;
#[cfg(feature = "watch")]
pub use live::{Changes, Live, Snapshot, WeakLive};
#[cfg(feature = "cli")]
pub use loader::Args;
pub use loader::{ConfigDef, Loader};
pub use merge::Unknown;
pub use reference::Provider;
pub use report::{Error, ErrorKind, Origin, Problem, ProblemKind};
pub use resolved::{OriginOf, Pairs, Resolved};
pub use schema::{Importance, Input, Invalid, Output, Setting, Shape, Width};
#[cfg(feature = "watch")]
pub use source::Trigger;
pub use source::{File, Source};
pub use typed::{AsKey, Finish, IntoSetting, Key, NoControlChars, Partial, Validator};
pub use types::{ByteSize, ParseByteSizeError, RelativePath, Secret, with};
pub use valid_enum::{EnumRecommender, ParseEnumError, ValidEnum};
pub use validation::{KeyName, KeyValidation, Validation};
pub use value::Value;
