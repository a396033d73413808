//! A way to read a type that the type itself need not know of.
//!
//! Each container is written once, for every adapter. Its `Setting` is that code over [`Own`].

use crate::declare::{Input, Invalid, Output, Setting, Shape};
use std::marker::PhantomData;

/// Reads and writes a `T`. The compiler infers `Depth`, which keeps the impls for containers apart
/// from those for all that they can hold.
#[diagnostic::on_unimplemented(
    message = "`{T}` cannot be read from configuration",
    label = "unsupported field type",
    note = "for a struct or enum of your own, add `#[derive(ConfigDef)]`",
    note = "an enum also works with strum's `EnumString` and `VariantNames`",
    note = "for a type with `FromStr` and `Display`, add `#[config(with = config_def::with::Parse)]`",
    note = "for a type with `Serialize` and `Deserialize`, add `#[config(with = config_def::with::Serde)]`",
    note = "for any other type, implement `config_def::Setting`"
)]
pub trait Adapter<T, Depth> {
    const SHAPE: Shape;

    fn read(input: &mut Input<'_>) -> Result<T, Invalid>;

    fn write(value: &T) -> Output;
}

/// The depth of a type that the adapter reads itself.
pub struct Leaf;

/// The depth of a container.
pub struct Around<Depth>(PhantomData<Depth>);

/// An adapter that leaves lists, maps and pointers to this crate, and reads what they hold.
pub trait Nests {}

/// Reads a type through its own [`Setting`], which `#[derive(ConfigDef)]` implements. A field
/// needs no attribute for that.
#[derive(Debug)]
#[non_exhaustive]
pub struct Own;

impl Nests for Own {}

#[diagnostic::do_not_recommend]
impl<T: Setting> Adapter<T, Leaf> for Own {
    const SHAPE: Shape = T::SHAPE;

    // Inlined even in a debug build, where they would be a unit of their own to compile again.
    #[inline(always)]
    fn read(input: &mut Input<'_>) -> Result<T, Invalid> {
        T::read(input)
    }

    #[inline(always)]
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

/// Implements `Setting` for a container of settings `T`, through its adapter. `in_place` marks a
/// container that cannot make a type recursive, and so may show the outline of `T`.
macro_rules! setting_through_adapter {
    ([$($generics:tt)*] $container:ty) => {
        setting_through_adapter!([$($generics)*] $container, Outline::None);
    };
    ([$($generics:tt)*] $container:ty, in_place) => {
        setting_through_adapter!([$($generics)*] $container, T::OUTLINE);
    };
    ([$($generics:tt)*] $container:ty, $outline:expr) => {
        const _: () = {
            use $crate::declare::{Input, Invalid, Outline, Output, Setting, Shape};
            use $crate::types::adapter::{Adapter, Around, Leaf, Own};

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
pub(super) use setting_through_adapter;
