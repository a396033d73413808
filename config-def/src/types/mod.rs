//! Where the program's own types meet the runtime: the field types, the adapters for types of other
//! crates, typed keys, rules that are code, and the calls that derived code makes.

mod adapter;
mod any;
mod byte_size;
mod collections;
pub mod derived;
pub mod key;
mod numbers;
mod path;
mod pick;
pub mod rules;
mod secret;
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
pub use key::{AsKey, IntoSetting, Key};
pub use path::RelativePath;
pub use pick::{Fallback, Pick};
pub use rules::{Finish, NoControlChars, Partial, Validator};
pub use secret::Secret;
#[cfg(feature = "serde")]
pub(crate) use serde::to_written;
