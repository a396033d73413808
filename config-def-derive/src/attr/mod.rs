//! Reads `#[config(...)]` and doc comments.

mod arg;
mod case;
mod doc;
mod field;
mod item;
mod known;
mod value;

pub use arg::Arg;
pub use case::Case;
pub use doc::doc;
pub use field::{DefaultAttr, FieldAttrs};
pub use item::{ItemAttrs, VariantAttrs};
pub use known::Place;
pub use value::{Literal, Range, Value};
