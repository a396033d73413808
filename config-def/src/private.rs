//! What generated code names. None of it is part of the public API.

pub use crate::ConfigDef;
pub use crate::declare::check::{
    Clash, Hints, Topic, assert_field, assert_name, clashes, faults, room,
};
pub use crate::declare::{
    Alias, Bound, Check, Choices, DefaultValue, Extra, Field, Importance, Input, Invalid, Kind,
    Literal, Merge, Output, Payload, Range, Receiver, Rules, Section, Setting, Shape, Union,
    Variable, Variant, Width,
};
pub use crate::typed::construct::*;
pub use crate::typed::locate::{Place, key, steps};
pub use crate::typed::rule::*;
pub use crate::typed::{advise, finish};
pub use crate::types::{Fallback, Pick};
pub use core::default::Default;
pub use core::option::Option::{self, None, Some};
pub use core::result::Result::{self, Err, Ok};
