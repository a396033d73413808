//! What generated code names. None of it is part of the public API.

pub use crate::ConfigDef;
pub use crate::declare::check::{
    Clash, Hints, Topic, assert_default, assert_field, assert_name, clashes, faults, room,
};
pub use crate::declare::struct_default::{Parts, part_of_default};
pub use crate::declare::{
    Alias, Bound, Check, Choices, DefaultValue, Extra, Field, Importance, Input, Invalid, Kind,
    Lazy, Literal, Merge, Outline, Output, Payload, Range, Receiver, Removed, Rules, Section,
    Setting, Shape, Tagging, Union, Variant, Width,
};
pub use crate::loader::declared_defaults;
pub use crate::types::derived::*;
pub use crate::types::key::lookup::{KeyPath, key, outline_of, steps};
pub use crate::types::rules::*;
pub use crate::types::select::*;
#[cfg(feature = "serde")]
pub use crate::types::{DeserializeFunction, Deserializing};
pub use crate::types::{ParseFunction, codec, give_parsed, own_codec, parser, read_exact};
pub use core::any::TypeId;
pub use core::default::Default;
pub use core::option::Option::{self, None, Some};
pub use core::result::Result::{self, Err, Ok};
pub use std::boxed::Box;
pub use std::string::String;
#[cfg(feature = "serde")]
pub use {crate::with::Serde, serde::Deserializer};
