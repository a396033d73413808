//! What the derive generates: a description of each type as `const` data, and the two small
//! interfaces through which a type reads and writes itself.

#![allow(missing_docs, reason = "public only for generated code")]

pub(crate) mod check;
mod choices;
mod field;
mod linked;
mod reader;
mod shape;
mod value;
mod written;

pub(crate) use choices::same_choice;
pub use choices::{Choices, Payload, Union, Variant};
pub use field::{
    Alias, Bound, Check, Codec, DefaultValue, Extra, Field, Importance, Literal, Merge, Range,
    Receiver, Rules, Section, Variable, Width,
};
pub(crate) use field::{anchored, mistyped};
pub use linked::Linked;
pub use reader::{Build, Each, Hooks, Input, Invalid, Reader, Values, View};
pub use shape::{Kind, Setting, Shape};
pub use value::Value;
pub use written::{Output, Written};
