//! Chooses the adapter of a field while the program is compiled.
//!
//! The choice depends on which traits a type lacks, and no bound can say that. Method calls can: a
//! method whose impl does not apply is passed over, and the search goes on through `Deref`. So a
//! [`Probe`] dereferences to itself at the next rank, and [`Probe::step`] applies the [`Rule`] of the
//! lowest rank that fits its state. The derive writes
//!
//! ```text
//! search::<Vec<Url>, Auto>().step().step().step().step().chosen()
//! ```
//!
//! with more steps than the type can need, since the last states step to themselves. The rules are
//! in [`rules`], and the messages for types that none of them reads in [`missing`].

#![allow(missing_docs, reason = "public only for generated code")]

mod missing;
mod outline;
mod rules;

pub use outline::{NoOutline, OutlineOf};
pub use rules::{Auto, Converting, Keep, Parsing};

use super::adapter::{Chosen, Leaf};
use super::exact::Keeper;
use super::tuples::PerItem;
use crate::declare::Original;
use rules::Seek;
use std::marker::PhantomData;
use std::ops::Deref;

pub struct Probe<State, const RANK: u8 = 0>(PhantomData<State>);

/// A step from one state to the next. Of those that apply, the one with the lowest rank is taken.
pub trait Rule<const RANK: u8> {
    type Next;
}

impl<State: Rule<RANK>, const RANK: u8> Probe<State, RANK> {
    pub fn step(&self) -> Probe<State::Next> {
        Probe(PhantomData)
    }
}

macro_rules! ranks {
    ($last:literal) => {};
    ($rank:literal $next:literal $($later:literal)*) => {
        impl<State> Deref for Probe<State, $rank> {
            type Target = Probe<State, $next>;

            fn deref(&self) -> &Self::Target {
                &Probe(PhantomData)
            }
        }
        ranks!($next $($later)*);
    };
}
ranks!(0 1 2 3 4 5 6 7 8 9);

/// Starts the search for a field of type `T`. `Mode` is [`Auto`], or the adapter that `with` names.
pub fn search<T, Mode>() -> Probe<Seek<T, Leaf, Mode>> {
    Probe(PhantomData)
}

/// As [`search`] with [`Auto`], for a type that has a tuple in it. `Items` holds their adapters.
pub fn search_with_items<T, const SERDE: bool, Items>(
    _items: Items,
) -> Probe<Seek<T, Leaf, Auto<SERDE, Items>>> {
    Probe(PhantomData)
}

/// Starts the search for a field with `parse = function`.
pub fn search_parsed<'a, T, Owner, const FIELD: usize, Parsed, E>(
    _function: fn(&'a str) -> Result<Parsed, E>,
) -> Probe<Seek<T, Leaf, Parsing<Owner, FIELD, Parsed>>> {
    Probe(PhantomData)
}

/// Starts the search for a field with `from = Source`, given the adapter of `Source`.
pub fn search_converted<T, Source, Adapter>(
    _adapter: Adapter,
) -> Probe<Seek<T, Leaf, Converting<Source, Adapter>>> {
    Probe(PhantomData)
}

/// The adapter of a tuple, given those of its items.
pub fn per_item<Items>(_items: Items) -> Chosen<PerItem<Items>, Leaf> {
    Chosen::NEW
}

impl<A, D> Probe<Chosen<A, D>> {
    pub fn chosen(&self) -> Chosen<A, D> {
        Chosen::NEW
    }
}

/// Starts the search for the `Keeper` of a value, which takes one step.
pub fn keeper<T>(_value: &T) -> Probe<Keep<T>> {
    Probe(PhantomData)
}

impl<K> Probe<K> {
    pub fn original<T>(&self, value: &T) -> Original
    where
        K: Keeper<T>,
    {
        K::original(value)
    }
}
