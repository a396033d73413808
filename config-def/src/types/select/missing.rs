//! The compiler's errors for a field that no adapter reads.
//!
//! Each is a trait that nothing implements, as a bound of the last call of the search. That call
//! still returns an adapter, so that one mistake gives one error.

use super::Probe;
use crate::declare::{Input, Invalid, Output, Shape};
use crate::types::adapter::{Adapter, Chosen, Leaf};
use std::marker::PhantomData;

/// The state of a search that found no adapter for `T`.
pub struct Missing<T, Reason>(PhantomData<(T, Reason)>);

/// The type has none of the traits that could read it.
pub struct NoTraits;

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be read from configuration",
    label = "unsupported field type",
    note = "for a struct or enum of your own, add `#[derive(ConfigDef)]`",
    note = "for a type with `Deserialize`, add `#[config(serde)]` to this struct, or `#[config(with = config_def::with::Serde)]` to the field",
    note = "for any other type, add `#[config(parse = function)]` or `#[config(from = OtherType)]` to the field",
    note = "the keys of a map need `FromStr` and `Display`"
)]
pub trait Readable {}

impl<T> Probe<Missing<T, NoTraits>> {
    pub fn chosen(&self) -> Chosen<StandIn, Leaf>
    where
        T: Readable,
    {
        Chosen::NEW
    }
}

/// The type can be parsed, but not written.
pub struct NoDisplay;

#[diagnostic::on_unimplemented(
    message = "`{Self}` has `FromStr`, but neither `Display` nor the `VariantNames` of strum 0.28",
    label = "cannot be written back",
    note = "if it derives `VariantNames`, that is from another version of strum: depend on `strum = \"0.28\"`",
    note = "otherwise implement `Display`, or add `#[config(parse = str::parse::<{Self}>)]` to the field"
)]
pub trait Writable {}

impl<T> Probe<Missing<T, NoDisplay>> {
    pub fn chosen(&self) -> Chosen<StandIn, Leaf>
    where
        T: Writable,
    {
        Chosen::NEW
    }
}

/// The type lacks what the adapter in `with` needs.
pub struct WrongAdapter<With>(PhantomData<With>);

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be read with `{With}`",
    label = "lacks a trait",
    note = "`Parse` needs `FromStr` and `Display`, and `Serde` needs `Deserialize`",
    note = "`Strum` needs the `EnumString` and `VariantNames` of strum 0.28, and `Own` needs `#[derive(ConfigDef)]`"
)]
pub trait ReadableWith<With> {}

impl<T, With> Probe<Missing<T, WrongAdapter<With>>> {
    pub fn chosen(&self) -> Chosen<StandIn, Leaf>
    where
        T: ReadableWith<With>,
    {
        Chosen::NEW
    }
}

/// The `parse` function gives a type that the field does not hold.
pub struct WrongResult<Parsed>(PhantomData<Parsed>);

#[diagnostic::on_unimplemented(
    message = "the `parse` function gives a `{Parsed}`, but this field holds a `{Self}`",
    label = "not what the function gives",
    note = "return the field's type, or the type of the items inside it"
)]
pub trait ParsedAs<Parsed> {}

impl<T, Parsed> Probe<Missing<T, WrongResult<Parsed>>> {
    pub fn chosen(&self) -> Chosen<StandIn, Leaf>
    where
        T: ParsedAs<Parsed>,
    {
        Chosen::NEW
    }
}

/// Nothing in the field converts from the type in `from`.
pub struct NoConversion<Source>(PhantomData<Source>);

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be made from `{Source}`",
    label = "no conversion",
    note = "implement `From<{Source}>` for it, or `TryFrom<{Source}>` with an error that has `Display`"
)]
pub trait MadeFrom<Source> {}

impl<T, Source> Probe<Missing<T, NoConversion<Source>>> {
    pub fn chosen(&self) -> Chosen<StandIn, Leaf>
    where
        T: MadeFrom<Source>,
    {
        Chosen::NEW
    }
}

/// The adapter of a field in a build that has already failed.
pub struct StandIn;

impl<T> Adapter<T, Leaf> for StandIn {
    const SHAPE: Shape = Shape::parsed("string");

    fn read(_: &mut Input<'_>) -> Result<T, Invalid> {
        unreachable!("the program does not compile")
    }

    fn write(_: &T) -> Output {
        unreachable!("the program does not compile")
    }
}
