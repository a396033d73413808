//! Finds the codec of a field's type: `Pick::<T>::WAY.codec()`, or `Pick::<T, Adapter>`.
//!
//! An inherent constant whose bounds hold wins over the constant of a trait. So a type's own
//! `Setting` comes first and strum second, which two blanket impls could not say.

#![allow(missing_docs, reason = "public only for generated code")]

use super::adapter::{Adapter, Leaf, Own};
use super::strum_enum::Strum;
use crate::declare::{Codec, Input, Invalid, Outline, Output, Setting, mistyped};
use std::any::Any;
use std::marker::PhantomData;

/// A field of type `T`, with the adapter that `with` names.
pub struct Pick<T, A = Strum>(PhantomData<(T, A)>);

/// The way of every field that has no better one.
pub trait Fallback<T, A> {
    /// The adapter, at the depth that fits.
    const WAY: AnyDepth<T, A> = AnyDepth(PhantomData);
}

impl<T, A> Fallback<T, A> for Pick<T, A> {}

impl<T: Setting> Pick<T> {
    /// The type's own `Setting`.
    pub const WAY: AtDepth<T, Own, Leaf> = AtDepth::NEW;
}

impl<T: Setting> AtDepth<T, Own, Leaf> {
    pub const fn outline(self) -> Outline {
        T::OUTLINE
    }

    pub const fn innermost(self) -> Outline {
        T::INNERMOST
    }
}

pub struct AnyDepth<T, A>(PhantomData<(T, A)>);

impl<T: 'static, A> AnyDepth<T, A> {
    pub const fn outline(self) -> Outline {
        Outline::None
    }

    pub const fn innermost(self) -> Outline {
        Outline::None
    }

    pub const fn codec<D>(self) -> &'static Codec
    where
        A: Adapter<T, D>,
    {
        AtDepth::<T, A, D>::CODEC
    }
}

pub struct AtDepth<T, A, D>(PhantomData<(T, A, D)>);

impl<T: 'static, A: Adapter<T, D>, D> AtDepth<T, A, D> {
    pub(super) const NEW: Self = Self(PhantomData);

    const CODEC: &'static Codec = &Codec {
        shape: A::SHAPE,
        read: Self::read,
        read_boxed: Self::read_boxed,
        write: Self::write,
    };

    pub const fn codec(self) -> &'static Codec {
        Self::CODEC
    }

    // Users compile these three for each type of field at every rebuild. So they are written with
    // `match`: each `?`, `map` or `expect` would be one more function for each type.

    fn read(input: &mut Input<'_>, slot: &mut dyn Any) -> Result<(), Invalid> {
        let Some(slot) = slot.downcast_mut::<Option<T>>() else {
            mistyped()
        };
        match A::read(input) {
            Ok(value) => *slot = Some(value),
            Err(invalid) => return Err(invalid),
        }
        match slot {
            Some(value) => input.0.check(value),
            None => mistyped(),
        }
    }

    fn read_boxed(input: &mut Input<'_>) -> Result<Box<dyn Any>, Invalid> {
        match A::read(input) {
            Ok(value) => Ok(Box::new(value)),
            Err(invalid) => Err(invalid),
        }
    }

    fn write(value: &dyn Any) -> Output {
        match value.downcast_ref() {
            Some(value) => A::write(value),
            None => mistyped(),
        }
    }
}
