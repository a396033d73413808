//! The field types, and the adapters for types of other crates.

mod adapter;
mod byte_size;
mod collections;
mod numbers;
mod path;
mod pick;
mod secret;
mod strum_enum;
mod text;
pub mod with;
mod wrappers;

pub use byte_size::{ByteSize, ParseByteSizeError};
pub use path::RelativePath;
pub use pick::{Fallback, Pick};
pub use secret::Secret;
