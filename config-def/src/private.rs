//! What generated code names. None of it is part of the public API.

pub use crate::ConfigDef;
pub use crate::declare::check::{
    Clash, Hints, Topic, assert_field, assert_name, clashes, faults, room,
};
pub use crate::declare::{
    Alias, Bound, Check, Choices, DefaultValue, Extra, Field, Importance, Input, Invalid, Kind,
    Lazy, Literal, Merge, Outline, Output, Payload, Range, Receiver, Removed, Rules, Section,
    Setting, Shape, Tagging, Union, Variant, Width,
};
pub use crate::types::derived::*;
pub use crate::types::key::lookup::{KeyPath, key, outline_of, steps};
pub use crate::types::rules::*;
pub use crate::types::{Fallback, Pick};
pub use core::default::Default;
pub use core::option::Option::{self, None, Some};
pub use core::result::Result::{self, Err, Ok};
