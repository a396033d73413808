//! Fields with serde's `deserialize_with` or `with`.

use super::ReadOnly;
use crate::declare::{Input, Invalid, Kind, Output, Shape, Written};
use crate::types::adapter::{Adapter, Leaf};
use serde::{Deserialize, Deserializer};
use std::marker::PhantomData;

/// The function of one field of type `T`. The derive implements it for the struct, so that the
/// function may name `Self`.
pub trait DeserializeFunction<T, const FIELD: usize> {
    /// Calls the function.
    fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error>;
}

/// Reads a whole field through the function of the field `FIELD` of `Owner`.
pub struct Deserializing<Owner, const FIELD: usize>(PhantomData<Owner>);

/// A `T` whose `Deserialize` is that function.
struct Wrapper<T, Owner, const FIELD: usize>(T, PhantomData<Owner>);

impl<'de, T, Owner: DeserializeFunction<T, FIELD>, const FIELD: usize> Deserialize<'de>
    for Wrapper<T, Owner, FIELD>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Owner::deserialize(deserializer).map(|value| Self(value, PhantomData))
    }
}

impl<T, Owner: DeserializeFunction<T, FIELD>, const FIELD: usize> Adapter<T, Leaf>
    for Deserializing<Owner, FIELD>
{
    const SHAPE: Shape = Shape::of(Kind::Serde);

    fn read(input: &mut Input<'_>) -> Result<T, Invalid> {
        <ReadOnly as Adapter<Wrapper<T, Owner, FIELD>, Leaf>>::read(input).map(|wrapper| wrapper.0)
    }

    /// The type's own text could mean something else to the function: five minutes for five seconds.
    fn write(_: &T) -> Output {
        Output::of(Written::Opaque)
    }
}
