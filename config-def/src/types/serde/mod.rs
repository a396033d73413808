//! Types that read and write themselves through serde.

mod access;
mod de;
mod error;
mod fields;
mod ser;

pub(crate) use ser::to_written;

use super::adapter::{Adapter, Around, Leaf};
use super::any::snapshot;
use super::pick::{AtDepth, Pick};
use crate::declare::{Codec, Input, Invalid, Kind, Output, Shape, Written};
use serde::{Serialize, de::DeserializeOwned};
use std::marker::PhantomData;

/// Reads a whole field through `Deserialize` and writes it through `Serialize`.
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
        // A reader hands its items to a callback, and serde asks for them one at a time.
        let tree = snapshot(input)?;
        T::deserialize(de::Node::root(&tree)).map_err(|error| error.report(input, &tree))
    }

    fn write(value: &T) -> Output {
        let failure = |why| Written::Quoted(format!("(a value that cannot be written: {why})"));
        Output(to_written(value).unwrap_or_else(failure))
    }
}

impl<T> Pick<Option<T>, Serde> {
    /// Serde could read the `Option` too, but then the key would be required.
    pub const WAY: InsideOption<T> = InsideOption(PhantomData);
}

pub struct InsideOption<T>(PhantomData<T>);

impl<T: 'static> InsideOption<T> {
    pub const fn codec<D>(self) -> &'static Codec
    where
        Serde: Adapter<T, D>,
    {
        AtDepth::<Option<T>, Serde, Around<D>>::NEW.codec()
    }
}

/// How serde knows `std::time::Duration`, which gets the text that any other duration has.
fn is_duration(name: &str, fields: &[&str]) -> bool {
    name == "Duration" && fields == ["secs", "nanos"]
}
