//! Reads `#[config(...)]`, `#[serde(...)]` and doc comments.

mod arg;
mod case;
mod doc;
mod field;
mod item;
mod known;
mod serde;
mod value;

pub use arg::{Arg, Origin};
pub use case::{Case, Renaming};
pub use doc::doc;
pub use field::{DefaultAttr, FieldAttrs, Reading};
pub use item::{ItemAttrs, VariantAttrs};
pub use known::Place;
pub use serde::SerdeMode;
pub use value::{Literal, Range, Value};
