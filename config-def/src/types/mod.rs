//! Where the program's own types meet the runtime: the field types, the adapters for types of other
//! crates, typed keys, rules that are code, and the calls that derived code makes.

mod adapter;
mod any;
mod byte_size;
mod codec;
mod collections;
mod conversions;
pub(crate) mod convert;
#[cfg(feature = "schema")]
mod defined;
pub mod derived;
mod exact;
pub mod key;
mod numbers;
mod path;
pub mod rules;
#[cfg(feature = "secrecy")]
mod secrecy_crate;
mod secret;
pub mod select;
#[cfg(feature = "serde")]
mod serde;
mod strum_enum;
mod text;
mod tuples;
pub(crate) mod valid_enum;
pub mod with;
mod wrappers;

pub(crate) use adapter::{Adapter, Leaf};
pub(crate) use any::items_of;
pub use byte_size::{ByteSize, ParseByteSizeError};
pub use codec::{codec, own_codec};
pub use conversions::{ParseFunction, give_parsed, parser};
pub use exact::read_exact;
pub use key::{AsKey, IntoSetting, Key};
pub use path::RelativePath;
pub use rules::{Finish, NoControlChars, Partial, Validator};
pub use secret::Secret;
#[cfg(feature = "serde")]
pub(crate) use serde::to_written;
#[cfg(feature = "serde")]
pub use serde::{DeserializeFunction, Deserializing};
