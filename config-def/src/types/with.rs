//! Adapters for `#[config(with = ...)]`, which say how a field is read where its type allows more
//! than one way.

use super::adapter::{Adapter, Leaf};
use crate::declare::{Input, Invalid, Output, Shape};
use std::fmt::Display;
use std::str::FromStr;

pub use super::adapter::Own;
#[cfg(feature = "serde")]
pub use super::serde::Serde;
pub use super::strum_enum::Strum;

/// Reads a type through `FromStr` and writes it through `Display`. A field needs no attribute for
/// that, unless its type also has a way that comes first, as a strum enum has.
///
/// It also reaches the type inside an `Option`, a list, a map, a `Secret`, a `Box` or an `Arc`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Parse;

impl<T: FromStr<Err: Display> + Display> Adapter<T, Leaf> for Parse {
    const SHAPE: Shape = Shape::parsed("string");

    fn read(input: &mut Input<'_>) -> Result<T, Invalid> {
        input.parse_exactly(str::parse)
    }

    fn write(value: &T) -> Output {
        Output::text(value)
    }
}
