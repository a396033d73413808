//! The adapters for `parse = f`, `from = T` and `try_from = T`.
//!
//! None of them needs the type to write itself. Each takes a `Show` parameter for the way in which
//! the type can, so that docs and dumps give a value from code where that is possible.

use super::adapter::{Adapter, Chosen, Leaf};
use super::derived::take;
use crate::declare::{Input, Invalid, Output, Receiver, Shape, Written};
use std::fmt::Display;
use std::marker::PhantomData;
use std::str::FromStr;

/// The type is shown through `Display`, if the field would accept that text.
pub struct AsText;

/// The type is shown as the type that it is read from.
pub struct AsSource;

/// The type is not shown.
pub struct Unshown;

/// The `parse` function of one field. The derive implements it for the struct, so that the function
/// may name `Self`. It cannot name the function's result, so that goes to a receiver.
pub trait ParseFunction<const FIELD: usize> {
    /// Calls the function. The error is its message.
    fn parse(text: &str, receiver: Receiver<'_>) -> Result<(), String>;
}

/// Gives a `parse` function its signature, so that a closure needs no types.
pub fn parser<'a, T, E: Display>(
    function: fn(&'a str) -> Result<T, E>,
) -> fn(&'a str) -> Result<T, E> {
    function
}

/// The body of a [`ParseFunction`].
pub fn give_parsed<T: 'static>(
    parsed: Result<T, impl Display>,
    receiver: Receiver<'_>,
) -> Result<(), String> {
    receiver.give(parsed.map_err(|reason| reason.to_string())?);
    Ok(())
}

/// Reads a type through the `parse` function of the field `FIELD` of `Owner`.
pub struct ByFunction<Owner, const FIELD: usize, Show>(PhantomData<(Owner, Show)>);

fn call<T: 'static, Owner: ParseFunction<FIELD>, const FIELD: usize>(
    text: &str,
) -> Result<T, String> {
    let mut slot = None;
    Owner::parse(text, Receiver::Slot(&mut slot))?;
    Ok(take(&mut slot))
}

/// How a `T` is written for a field that reads text.
pub trait ShowText<T> {
    fn text(value: &T) -> Option<String>;
}

impl<T: Display> ShowText<T> for AsText {
    fn text(value: &T) -> Option<String> {
        Some(value.to_string())
    }
}

impl<T> ShowText<T> for Unshown {
    fn text(_: &T) -> Option<String> {
        None
    }
}

/// The text of a value, if `read` gives a value with the same text for it. Any other text would
/// mislead those who copy it from the docs.
fn write_text<T, Show: ShowText<T>>(value: &T, read: impl Fn(&str) -> Option<T>) -> Output {
    let reads_back =
        |text: &String| read(text).and_then(|it| Show::text(&it)).as_ref() == Some(text);
    match Show::text(value).filter(reads_back) {
        Some(text) => Output::text(text),
        None => Output::of(Written::Opaque),
    }
}

impl<T: 'static, Owner: ParseFunction<FIELD>, const FIELD: usize, Show: ShowText<T>>
    Adapter<T, Leaf> for ByFunction<Owner, FIELD, Show>
{
    const SHAPE: Shape = Shape::parsed("string");

    fn read(input: &mut Input<'_>) -> Result<T, Invalid> {
        input.parse_exactly(call::<T, Owner, FIELD>)
    }

    fn write(value: &T) -> Output {
        write_text::<T, Show>(value, |text| call::<T, Owner, FIELD>(text).ok())
    }
}

/// As [`Parse`](super::with::Parse), for a type whose error cannot be displayed, such as `()`.
pub struct ParseSilently;

impl<T: FromStr + Display> Adapter<T, Leaf> for ParseSilently {
    const SHAPE: Shape = Shape::parsed("string");

    fn read(input: &mut Input<'_>) -> Result<T, Invalid> {
        let reason = || {
            format!(
                "Expected a value of the type {}.",
                std::any::type_name::<T>()
            )
        };
        input.parse_exactly(|text| text.parse().map_err(|_| reason()))
    }

    fn write(value: &T) -> Output {
        Output::text(value)
    }
}

/// Reads a `Source` with its [`Chosen`] adapter, and converts it. Every `From` is a `TryFrom` too.
pub struct Converted<Source, Adapter, Show>(PhantomData<(Source, Adapter, Show)>);

/// How a `T` is written for a field that reads a `Source`, which `write` writes.
pub trait ShowSource<T, Source> {
    fn write(value: &T, write: fn(&Source) -> Output) -> Output;
}

impl<T: Clone + Into<Source>, Source> ShowSource<T, Source> for AsSource {
    fn write(value: &T, write: fn(&Source) -> Output) -> Output {
        write(&value.clone().into())
    }
}

impl<T: Display + TryFrom<String>> ShowSource<T, String> for AsText {
    fn write(value: &T, _: fn(&String) -> Output) -> Output {
        write_text::<T, Self>(value, |text| text.to_owned().try_into().ok())
    }
}

impl<T, Source> ShowSource<T, Source> for Unshown {
    fn write(_: &T, _: fn(&Source) -> Output) -> Output {
        Output::of(Written::Opaque)
    }
}

impl<T, Source, A, D, Show> Adapter<T, Leaf> for Converted<Source, Chosen<A, D>, Show>
where
    T: TryFrom<Source, Error: Display>,
    A: Adapter<Source, D>,
    Show: ShowSource<T, Source>,
{
    // The error of a `From` has no values, so an `Option` of it takes no space.
    const SHAPE: Shape =
        A::SHAPE.checked_if(size_of::<Option<<T as TryFrom<Source>>::Error>>() > 0);

    fn read(input: &mut Input<'_>) -> Result<T, Invalid> {
        T::try_from(A::read(input)?).map_err(|reason| input.reject(reason))
    }

    fn write(value: &T) -> Output {
        Show::write(value, A::write)
    }
}
