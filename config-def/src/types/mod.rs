//! The field types, and the adapters for types of other crates.

mod adapter;
mod any;
mod byte_size;
mod collections;
mod numbers;
mod path;
mod pick;
mod secret;
#[cfg(feature = "serde")]
mod serde;
mod strum_enum;
mod text;
pub(crate) mod valid_enum;
pub mod with;
mod wrappers;

pub(crate) use adapter::{Adapter, Leaf};
pub(crate) use any::items_of;
pub use byte_size::{ByteSize, ParseByteSizeError};
pub use path::RelativePath;
pub use pick::{Fallback, Pick};
pub use secret::Secret;
#[cfg(feature = "serde")]
pub(crate) use serde::to_written;
