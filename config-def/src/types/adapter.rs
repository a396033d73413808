//! Adapters, which read and write a type that need not implement `Setting` itself.
//!
//! Each container is written once, for every adapter. Its `Setting` is that code over [`Own`].

use crate::declare::{Input, Invalid, Output, Setting, Shape};
use std::marker::PhantomData;

/// Reads and writes a `T`. `Depth` says how many containers lie around the type that the adapter
/// reads itself, which keeps the impls for containers apart from those for what they hold.
pub trait Adapter<T, Depth> {
    const SHAPE: Shape;

    fn read(input: &mut Input<'_>) -> Result<T, Invalid>;

    fn write(value: &T) -> Output;
}

/// The depth of a type that the adapter reads itself.
pub struct Leaf;

/// The depth of a container.
pub struct Around<Depth>(PhantomData<Depth>);

/// An adapter with its depth: all that it takes to read one type.
pub struct Chosen<A, Depth>(PhantomData<(A, Depth)>);

impl<A, Depth> Chosen<A, Depth> {
    pub(super) const NEW: Self = Self(PhantomData);
}

/// A type whose adapter is that of its items: an `Option`, a pointer, a list or a map.
pub trait Container {
    type Item;
}

/// A container that only marks its value as optional or secret.
pub trait Marker: Container {}

/// A type whose value must never be shown.
pub trait Sensitive {}

/// Reads a type through its own [`Setting`], which `#[derive(ConfigDef)]` implements. A field
/// needs no attribute for that.
#[derive(Debug)]
#[non_exhaustive]
pub struct Own;

#[diagnostic::do_not_recommend]
impl<T: Setting> Adapter<T, Leaf> for Own {
    const SHAPE: Shape = T::SHAPE;

    fn read(input: &mut Input<'_>) -> Result<T, Invalid> {
        T::read(input)
    }

    fn write(value: &T) -> Output {
        value.write()
    }
}

/// Reads a value and offers it to the field's checks.
pub(super) fn read_checked<A: Adapter<T, D>, T: 'static, D>(
    input: &mut Input<'_>,
) -> Result<T, Invalid> {
    let value = A::read(input)?;
    input.0.check(&value)?;
    Ok(value)
}

/// Implements `Container` for a type that holds `T`, and `Setting` through its adapter. `in_place`
/// marks a container that cannot make a type recursive, and so may show the outline of `T`.
macro_rules! container {
    ([$($generics:tt)*] $container:ty) => {
        container!([$($generics)*] $container, Outline::None);
    };
    ([$($generics:tt)*] $container:ty, in_place) => {
        container!([$($generics)*] $container, T::OUTLINE);
    };
    ([$($generics:tt)*] $container:ty, $outline:expr) => {
        const _: () = {
            use $crate::declare::{Input, Invalid, Outline, Output, Setting, Shape};
            use $crate::types::adapter::{Adapter, Around, Container, Leaf, Own};

            impl<$($generics)*> Container for $container {
                type Item = T;
            }

            #[diagnostic::do_not_recommend]
            impl<$($generics)*> Setting for $container
            where
                T: Setting,
            {
                const SHAPE: Shape = <Own as Adapter<Self, Around<Leaf>>>::SHAPE;
                const OUTLINE: Outline = $outline;
                const INNERMOST: Outline = T::INNERMOST;

                fn read(input: &mut Input<'_>) -> Result<Self, Invalid> {
                    <Own as Adapter<Self, Around<Leaf>>>::read(input)
                }

                fn write(&self) -> Output {
                    <Own as Adapter<Self, Around<Leaf>>>::write(self)
                }
            }
        };
    };
}
pub(super) use container;
