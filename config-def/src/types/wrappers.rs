//! Types that hold one value and are written as it is: `Option`, `Secret`, `Box` and `Arc`.

use super::Secret;
use super::adapter::{Adapter, Around, Nests, read_checked, setting_through_adapter};
use crate::declare::{Input, Invalid, Output, Shape, Written};
use std::sync::Arc;

#[diagnostic::do_not_recommend]
impl<A: Adapter<T, D>, T: 'static, D> Adapter<Option<T>, Around<D>> for A {
    const SHAPE: Shape = Shape {
        optional: true,
        ..A::SHAPE
    };

    fn read(input: &mut Input<'_>) -> Result<Option<T>, Invalid> {
        if input.0.is_none() {
            return Ok(None);
        }
        read_checked::<A, T, D>(input).map(Some)
    }

    fn write(value: &Option<T>) -> Output {
        value.as_ref().map_or(Output(Written::Null), A::write)
    }
}
setting_through_adapter!([T] Option<T>, in_place);

#[diagnostic::do_not_recommend]
impl<A: Adapter<T, D>, T: 'static, D> Adapter<Secret<T>, Around<D>> for A {
    const SHAPE: Shape = Shape {
        secret: true,
        ..A::SHAPE
    };

    fn read(input: &mut Input<'_>) -> Result<Secret<T>, Invalid> {
        // Wrapped first, so that a value that fails its check is wiped too.
        let secret = Secret::new(A::read(input)?);
        input.0.check(secret.expose())?;
        Ok(secret)
    }

    fn write(value: &Secret<T>) -> Output {
        A::write(value.expose())
    }
}
setting_through_adapter!([T] Secret<T>, in_place);

macro_rules! pointers {
    ($($pointer:ident)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<A: Nests + Adapter<T, D>, T: 'static, D> Adapter<$pointer<T>, Around<D>> for A {
            const SHAPE: Shape = A::SHAPE;

            fn read(input: &mut Input<'_>) -> Result<$pointer<T>, Invalid> {
                read_checked::<A, T, D>(input).map($pointer::new)
            }

            fn write(value: &$pointer<T>) -> Output {
                A::write(value)
            }
        }
        setting_through_adapter!([T] $pointer<T>);
    )*};
}
pointers!(Box Arc);
