//! Types that hold one value and are written as it is: `Option`, `Secret`, `Box`, `Arc` and `Rc`.

use super::Secret;
use super::adapter::{Adapter, Around, Leaf, Marker, Sensitive, container, read_checked};
use crate::declare::{Input, Invalid, Output, Shape, Written};
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::Arc;

#[diagnostic::do_not_recommend]
impl<A: Adapter<T, D>, T: 'static, D> Adapter<Option<T>, Around<D>> for A {
    const SHAPE: Shape = A::SHAPE.optional();

    fn read(input: &mut Input<'_>) -> Result<Option<T>, Invalid> {
        if input.0.is_none() {
            return Ok(None);
        }
        match read_checked::<A, T, D>(input) {
            Ok(value) => Ok(Some(value)),
            // A type that serde reads finds out only now that none of the keys is for it.
            Err(_) if input.0.is_none() => Ok(None),
            Err(invalid) => Err(invalid),
        }
    }

    fn write(value: &Option<T>) -> Output {
        value.as_ref().map_or(Output::of(Written::Null), A::write)
    }
}
container!([T] Option<T>, in_place);

impl<T> Marker for Option<T> {}

#[diagnostic::do_not_recommend]
impl<A: Adapter<T, D>, T: 'static, D> Adapter<Secret<T>, Around<D>> for A {
    const SHAPE: Shape = A::SHAPE.secret();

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
container!([T] Secret<T>, in_place);

impl<T> Marker for Secret<T> {}

impl<T> Sensitive for Secret<T> {}

macro_rules! pointers {
    ($($pointer:ident)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<A: Adapter<T, D>, T: 'static, D> Adapter<$pointer<T>, Around<D>> for A {
            const SHAPE: Shape = A::SHAPE;

            fn read(input: &mut Input<'_>) -> Result<$pointer<T>, Invalid> {
                read_checked::<A, T, D>(input).map($pointer::new)
            }

            fn write(value: &$pointer<T>) -> Output {
                A::write(value)
            }
        }
        container!([T] $pointer<T>);
    )*};
}
pointers!(Box Arc Rc);

/// Wraps an adapter that reads a whole `Option`, so that the key may still be left out.
pub struct OrNone<A>(PhantomData<A>);

impl<A: Adapter<Option<T>, Leaf>, T> Adapter<Option<T>, Leaf> for OrNone<A> {
    const SHAPE: Shape = A::SHAPE.optional();

    fn read(input: &mut Input<'_>) -> Result<Option<T>, Invalid> {
        if input.0.is_none() {
            return Ok(None);
        }
        match A::read(input) {
            Err(_) if input.0.is_none() => Ok(None),
            read => read,
        }
    }

    fn write(value: &Option<T>) -> Output {
        match value {
            Some(_) => A::write(value),
            None => Output::of(Written::Null),
        }
    }
}

/// Wraps an adapter that reads a whole value with a secret in it, so that the key is still hidden.
pub struct AsSecret<A>(PhantomData<A>);

impl<A: Adapter<T, Leaf>, T> Adapter<T, Leaf> for AsSecret<A> {
    const SHAPE: Shape = A::SHAPE.secret();

    fn read(input: &mut Input<'_>) -> Result<T, Invalid> {
        A::read(input)
    }

    fn write(value: &T) -> Output {
        A::write(value)
    }
}
