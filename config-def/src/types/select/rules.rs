//! The states of the search for an adapter, and the steps between them.

use super::Rule;
use super::missing::{Missing, NoConversion, NoDisplay, NoTraits, WrongAdapter, WrongResult};
use crate::declare::Setting;
use crate::types::adapter::{Adapter, Around, Chosen, Container, Leaf, Marker, Own, Sensitive};
use crate::types::conversions::{AsSource, AsText, ByFunction, Converted, ParseSilently, Unshown};
use crate::types::exact::{ByClone, ByDebug, ByNothing, Exact};
use crate::types::tuples::PerItem;
use crate::types::with::{Parse, Strum};
use crate::types::wrappers::{AsSecret, OrNone};
use std::fmt::{Debug, Display};
use std::marker::PhantomData;
use std::str::FromStr;
use strum::VariantNames;

/// Looks for the adapter of `T`, which stands at the depth `D` in the field's type.
pub struct Seek<T, D, Mode>(PhantomData<(T, D, Mode)>);

/// The mode of a field that names no adapter. `SERDE` says whether its struct has
/// `#[config(serde)]`, and `Items` holds the adapters for a tuple in its type.
pub struct Auto<const SERDE: bool = false, Items = ()>(PhantomData<Items>);

/// The mode of a field whose `parse` function gives a `Parsed`.
pub struct Parsing<Owner, const FIELD: usize, Parsed>(PhantomData<(Owner, Parsed)>);

/// The mode of a field with `from = Source`.
pub struct Converting<Source, Adapter>(PhantomData<(Source, Adapter)>);

/// The adapter `A` reads all of `T`. This looks through `Rest`, a part of `T`, for a secret.
pub struct Scan<Rest, T, D, A>(PhantomData<(Rest, T, D, A)>);

/// The adapter `A` reads `T`, but may lose data when it writes it. This looks for a way to keep it.
pub struct Lossy<T, D, A>(PhantomData<(T, D, A)>);

/// Looks for the best way to keep the original of a `T`.
pub struct Keep<T>(PhantomData<T>);

/// Each line is `rank [generics] state => next state;`.
macro_rules! rules {
    ($($rank:literal [$($generics:tt)*] $state:ty => $next:ty;)*) => {$(
        impl<$($generics)*> Rule<$rank> for $state {
            type Next = $next;
        }
    )*};
}

// With no attribute. In a serde type, `Deserialize` comes before strum and `FromStr`, since the
// field must get the value that serde would give it.
rules! {
    0 [T: Setting, D, const S: bool, I] Seek<T, D, Auto<S, I>> => Chosen<Own, D>;
    1 [T: Container, D, const S: bool, I] Seek<T, D, Auto<S, I>> => Seek<T::Item, Around<D>, Auto<S, I>>;
    5 [T: FromStr + VariantNames, D, const S: bool, I] Seek<T, D, Auto<S, I>> => Lossy<T, D, Strum>;
    6 [T: FromStr<Err: Display> + Display, D, const S: bool, I] Seek<T, D, Auto<S, I>> => Lossy<T, D, Parse>;
    7 [T: FromStr + Display, D, const S: bool, I] Seek<T, D, Auto<S, I>> => Lossy<T, D, ParseSilently>;
    8 [T: FromStr, D, const S: bool, I] Seek<T, D, Auto<S, I>> => Missing<T, NoDisplay>;
    9 [T, D, const S: bool, I] Seek<T, D, Auto<S, I>> => Missing<T, NoTraits>;
}

impl<T, D, const S: bool, Items> Rule<2> for Seek<T, D, Auto<S, Items>>
where
    PerItem<Items>: Adapter<T, Leaf>,
{
    type Next = Chosen<PerItem<Items>, D>;
}

// With `with = Adapter`.
rules! {
    0 [T: Setting, D] Seek<T, D, Own> => Chosen<Own, D>;
    1 [T, D] Seek<T, D, Own> => Missing<T, WrongAdapter<Own>>;

    0 [T: Container, D] Seek<T, D, Strum> => Seek<T::Item, Around<D>, Strum>;
    1 [T: FromStr + VariantNames, D] Seek<T, D, Strum> => Lossy<T, D, Strum>;
    2 [T, D] Seek<T, D, Strum> => Missing<T, WrongAdapter<Strum>>;

    0 [T: Container, D] Seek<T, D, Parse> => Seek<T::Item, Around<D>, Parse>;
    1 [T: FromStr<Err: Display> + Display, D] Seek<T, D, Parse> => Lossy<T, D, Parse>;
    2 [T: FromStr + Display, D] Seek<T, D, Parse> => Lossy<T, D, ParseSilently>;
    3 [T, D] Seek<T, D, Parse> => Missing<T, WrongAdapter<Parse>>;
}

#[cfg(feature = "serde")]
mod serde {
    use super::*;
    use crate::types::serde::{Deserializing, ReadOnly, Serde};
    use ::serde::{Serialize, de::DeserializeOwned};

    rules! {
        3 [T: DeserializeOwned + Serialize, D, I] Seek<T, D, Auto<true, I>> => Scan<T, T, D, Serde>;
        4 [T: DeserializeOwned, D, I] Seek<T, D, Auto<true, I>> => Scan<T, T, D, ReadOnly>;

        // Serde could read an `Option` too, but then the key would be required.
        0 [T: Marker, D] Seek<T, D, Serde> => Seek<T::Item, Around<D>, Serde>;
        1 [T: DeserializeOwned + Serialize, D] Seek<T, D, Serde> => Scan<T, T, D, Serde>;
        2 [T: DeserializeOwned, D] Seek<T, D, Serde> => Scan<T, T, D, ReadOnly>;
        3 [T, D] Seek<T, D, Serde> => Missing<T, WrongAdapter<Serde>>;

        0 [T, D, O, const F: usize] Seek<T, D, Deserializing<O, F>> => Scan<T, T, D, Deserializing<O, F>>;
    }
}

// With `parse = f`: goes down to the type that the function gives.
rules! {
    0 [T, D, O, const F: usize] Seek<Option<T>, D, Parsing<O, F, Option<T>>>
        => Scan<T, Option<T>, D, OrNone<ByFunction<O, F, Unshown>>>;
    1 [T: Display, D, O, const F: usize] Seek<T, D, Parsing<O, F, T>> => Scan<T, T, D, ByFunction<O, F, AsText>>;
    2 [T, D, O, const F: usize] Seek<T, D, Parsing<O, F, T>> => Scan<T, T, D, ByFunction<O, F, Unshown>>;
    3 [T: Container, D, O, const F: usize, P] Seek<T, D, Parsing<O, F, P>> => Seek<T::Item, Around<D>, Parsing<O, F, P>>;
    4 [T, D, O, const F: usize, P] Seek<T, D, Parsing<O, F, P>> => Missing<T, WrongResult<P>>;
}

// With `from = Source`: goes down to the first type that converts. `Option` and `Secret` convert from
// what they hold, but must keep their own meaning.
rules! {
    0 [T: Marker, D, S, A] Seek<T, D, Converting<S, A>> => Seek<T::Item, Around<D>, Converting<S, A>>;
    1 [T: TryFrom<S, Error: Display> + Clone + Into<S>, D, S, A] Seek<T, D, Converting<S, A>>
        => Scan<T, T, D, Converted<S, A, AsSource>>;
    2 [T: TryFrom<String, Error: Display> + Display, D, A] Seek<T, D, Converting<String, A>>
        => Scan<T, T, D, Converted<String, A, AsText>>;
    3 [T: TryFrom<S, Error: Display>, D, S, A] Seek<T, D, Converting<S, A>> => Scan<T, T, D, Converted<S, A, Unshown>>;
    4 [T: Container, D, S, A] Seek<T, D, Converting<S, A>> => Seek<T::Item, Around<D>, Converting<S, A>>;
    5 [T, D, S, A] Seek<T, D, Converting<S, A>> => Missing<T, NoConversion<S>>;
}

rules! {
    0 [Rest: Sensitive, T, D, A] Scan<Rest, T, D, A> => Lossy<T, D, AsSecret<A>>;
    1 [Rest: Container, T, D, A] Scan<Rest, T, D, A> => Scan<Rest::Item, T, D, A>;
    2 [Rest, T, D, A] Scan<Rest, T, D, A> => Lossy<T, D, A>;

    0 [T: Clone + Send + Sync] Keep<T> => ByClone;
    1 [T: Debug] Keep<T> => ByDebug;
    2 [T] Keep<T> => ByNothing;

    0 [A, D] Chosen<A, D> => Self;
    0 [T, Reason] Missing<T, Reason> => Self;
}

impl<T, D, A, const RANK: u8> Rule<RANK> for Lossy<T, D, A>
where
    Keep<T>: Rule<RANK>,
{
    type Next = Chosen<Exact<A, <Keep<T> as Rule<RANK>>::Next>, D>;
}
