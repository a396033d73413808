//! Tuples and arrays, which are lists of a fixed length.

use super::adapter::{Adapter, Around, Chosen, Leaf, Own, container, read_checked};
use super::collections::{read_items, write_list};
use super::derived::take;
use crate::declare::{Input, Invalid, Kind, Output, Setting, Shape};
use std::marker::PhantomData;

#[diagnostic::do_not_recommend]
impl<A: Adapter<T, D>, T: 'static, D, const N: usize> Adapter<[T; N], Around<D>> for A {
    const SHAPE: Shape = Shape::of(Kind::Tuple(&[A::SHAPE; N]));

    fn read(input: &mut Input<'_>) -> Result<[T; N], Invalid> {
        let items = read_items::<A, T, D>(input)?;
        items.try_into().map_err(|_| wrong_count(input, N))
    }

    fn write(array: &[T; N]) -> Output {
        write_list(array.iter().map(A::write).collect())
    }
}
container!([T, const N: usize] [T; N]);

/// Reads a tuple with one adapter for each item. `Adapters` is a tuple of [`Chosen`].
pub struct PerItem<Adapters>(PhantomData<Adapters>);

/// Each item is given as its place, its type, its adapter and that adapter's depth.
macro_rules! tuple {
    ($($place:tt $item:ident $adapter:ident $depth:ident)+) => {
        #[diagnostic::do_not_recommend]
        impl<$($item: 'static, $adapter: Adapter<$item, $depth>, $depth),+>
            Adapter<($($item,)+), Leaf> for PerItem<($(Chosen<$adapter, $depth>,)+)>
        {
            const SHAPE: Shape = Shape::of(Kind::Tuple(&[$($adapter::SHAPE),+]));

            fn read(input: &mut Input<'_>) -> Result<($($item,)+), Invalid> {
                let mut slots = ($(None::<$item>,)+);
                read_in_order(input, &mut [$(&mut |item| {
                    slots.$place = Some(read_checked::<$adapter, $item, $depth>(item)?);
                    Ok(())
                }),+])?;
                Ok(($(take(&mut slots.$place),)+))
            }

            fn write(tuple: &($($item,)+)) -> Output {
                write_list(vec![$($adapter::write(&tuple.$place)),+])
            }
        }

        #[diagnostic::do_not_recommend]
        impl<$($item: Setting),+> Setting for ($($item,)+) {
            const SHAPE: Shape = Shape::of(Kind::Tuple(&[$($item::SHAPE),+]));

            fn read(input: &mut Input<'_>) -> Result<Self, Invalid> {
                <PerItem<($(own!($item),)+)> as Adapter<Self, Leaf>>::read(input)
            }

            fn write(&self) -> Output {
                <PerItem<($(own!($item),)+)> as Adapter<Self, Leaf>>::write(self)
            }
        }
    };
}

/// The adapter and depth of an item that is a `Setting`.
macro_rules! own {
    ($item:ident) => {
        Chosen<Own, Leaf>
    };
}

/// Calls `tuple!` with the first item, then the first two, and so on.
macro_rules! tuples {
    ([$($done:tt)*]) => {};
    ([$($done:tt)*] $place:tt $item:ident $adapter:ident $depth:ident, $($rest:tt)*) => {
        tuple!($($done)* $place $item $adapter $depth);
        tuples!([$($done)* $place $item $adapter $depth] $($rest)*);
    };
}
tuples!([]
    0 T0 A0 D0, 1 T1 A1 D1, 2 T2 A2 D2, 3 T3 A3 D3, 4 T4 A4 D4, 5 T5 A5 D5,
    6 T6 A6 D6, 7 T7 A7 D7, 8 T8 A8 D8, 9 T9 A9 D9, 10 T10 A10 D10, 11 T11 A11 D11,
);

type ReadItem<'a> = &'a mut dyn FnMut(&mut Input<'_>) -> Result<(), Invalid>;

/// Calls each reader at its item. On success, every one of them has succeeded.
fn read_in_order(input: &mut Input<'_>, readers: &mut [ReadItem<'_>]) -> Result<(), Invalid> {
    let mut count = 0;
    input.0.items(&mut |item, _| {
        count += 1;
        readers.get_mut(count - 1).map_or(Ok(()), |read| read(item))
    })?;
    if count == readers.len() {
        Ok(())
    } else {
        Err(wrong_count(input, readers.len()))
    }
}

fn wrong_count(input: &mut Input<'_>, expected: usize) -> Invalid {
    let reason = format_args!("Expected a list of exactly {expected} items.");
    input.0.reject(&reason)
}
