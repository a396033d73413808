//! What the derive generates: a description of each type as `const` data, and the two small
//! interfaces through which a type reads and writes itself.

#![allow(missing_docs, reason = "public only for generated code")]

mod address;
pub(crate) mod check;
mod enums;
mod field;
mod original;
mod outline;
mod reader;
mod rules;
mod section;
mod shape;
pub(crate) mod struct_default;
mod value;
mod written;

pub use address::Address;
pub(crate) use enums::same_choice;
pub use enums::{Choices, Payload, Tagging, Union, Variant};
pub(crate) use field::mistyped;
pub use field::{
    Alias, Codec, DefaultValue, Extra, Field, Importance, Literal, Merge, Receiver, Width,
};
pub use original::{Original, Originals, Subject};
pub use outline::{Outline, OutlinedFields};
pub use reader::{Build, Each, Hooks, Input, Invalid, Reader, Values};
pub(crate) use rules::anchored;
pub use rules::{Bound, Check, Range, Rules};
pub use section::{Removed, Section};
pub use shape::{Kind, Lazy, Setting, Shape};
pub use value::Value;
pub use written::{Output, Written};
