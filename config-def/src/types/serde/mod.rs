//! Types that read and write themselves through serde.

mod access;
mod de;
mod error;
mod fields;
mod function;
mod own_types;
mod ser;

pub use function::{DeserializeFunction, Deserializing};
pub(crate) use ser::to_written;

use super::adapter::{Adapter, Leaf};
use super::any::snapshot;
use crate::declare::{Input, Invalid, Kind, Output, Shape, Written};
use serde::{Serialize, de::DeserializeOwned};

/// Reads a whole field through `Deserialize`. If the type has `Serialize` too, docs and dumps show
/// the values that the program gives it.
///
/// An `Option` or a `Secret` around the type works as it does on any field. Text is parsed as what
/// the type asks for. Where the type asks for anything, as an untagged enum does, text without
/// quotes is a boolean or a number if it looks like one.
#[derive(Debug)]
#[non_exhaustive]
pub struct Serde;

#[diagnostic::do_not_recommend]
impl<T: Serialize + DeserializeOwned> Adapter<T, Leaf> for Serde {
    const SHAPE: Shape = Shape::of(Kind::Serde);

    fn read(input: &mut Input<'_>) -> Result<T, Invalid> {
        read(input)
    }

    fn write(value: &T) -> Output {
        Output::of(to_written(value).unwrap_or(Written::Opaque))
    }
}

/// As [`Serde`], for a type that has no `Serialize`.
pub struct ReadOnly;

impl<T: DeserializeOwned> Adapter<T, Leaf> for ReadOnly {
    const SHAPE: Shape = Shape::of(Kind::Serde);

    fn read(input: &mut Input<'_>) -> Result<T, Invalid> {
        read(input)
    }

    fn write(_: &T) -> Output {
        Output::of(Written::Opaque)
    }
}

/// Every adapter for serde reads through this function.
fn read<T: DeserializeOwned>(input: &mut Input<'_>) -> Result<T, Invalid> {
    // A reader hands its items to a callback, and serde asks for them one at a time.
    let tree = snapshot(input)?;
    T::deserialize(de::Node::root(&tree)).map_err(|error| error.report(input, &tree))
}

/// How serde knows `std::time::Duration`, which gets the text that any other duration has.
fn is_duration(name: &str, fields: &[&str]) -> bool {
    name == "Duration" && fields == ["secs", "nanos"]
}
