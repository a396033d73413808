//! Finds the [`Outline`] of a field's type: `OutlineOf::<T>::FOUND.in_place()`.
//!
//! An inherent constant whose bounds hold wins over the constant of a trait, so a type that is no
//! `Setting` has no outline, and causes no error.

use crate::declare::{Outline, Setting};
use std::marker::PhantomData;

pub struct OutlineOf<T>(PhantomData<T>);

pub trait NoOutline {
    /// The fallback for a type that is no `Setting`. `String` stands in for it, since that has no
    /// outline.
    const FOUND: OutlineOf<String> = OutlineOf(PhantomData);
}

impl<T> NoOutline for OutlineOf<T> {}

// These are functions, since each constant on the way down to a nested section counts towards the
// compiler's recursion limit.
impl<T: Setting> OutlineOf<T> {
    pub const FOUND: Self = Self(PhantomData);

    pub const fn in_place(self) -> Outline {
        T::OUTLINE
    }

    pub const fn innermost(self) -> Outline {
        T::INNERMOST
    }
}
