//! Booleans, integers, floats and durations.

use crate::declare::{Input, Invalid, Kind, Output, Setting, Shape, Written};
use crate::scalar::{IntegerType, Number, Numeric};
use std::num::NonZero;
use std::time::Duration;

impl Setting for bool {
    const SHAPE: Shape = Shape::of(Kind::Bool);

    fn read(input: &mut Input<'_>) -> Result<Self, Invalid> {
        input.0.boolean()
    }

    fn write(&self) -> Output {
        Output::of(Written::Text(if *self { "true" } else { "false" }.into()))
    }
}

/// `$from` makes a value from a `Number` that fits `$numeric`, and `$write` gives its text.
macro_rules! numeric {
    ($type:ty, $numeric:expr, $from:expr, $write:expr) => {
        impl Setting for $type {
            const SHAPE: Shape = Shape::of(Kind::Number($numeric));

            fn read(input: &mut Input<'_>) -> Result<Self, Invalid> {
                input.0.number().map($from)
            }

            fn write(&self) -> Output {
                let write: fn(&Self) -> String = $write;
                Output::of(Written::Text(write(self).into()))
            }
        }
    };
}

macro_rules! integers {
    ($($type:ident)*) => {$(
        numeric!(
            $type,
            integers!(@ $type, false),
            |number| number.bits() as $type,
            Self::to_string
        );
        numeric!(
            NonZero<$type>,
            integers!(@ $type, true),
            |number| Self::new(number.bits() as $type).expect("the reader refuses zero"),
            Self::to_string
        );
    )*};
    (@ $type:ident, $non_zero:literal) => {
        Numeric::Integer(&IntegerType {
            min: $type::MIN as i128,
            max: $type::MAX as u128,
            non_zero: $non_zero,
        })
    };
}
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

numeric!(
    f32,
    Numeric::Float32,
    |number| number.float() as f32,
    |float| { Numeric::Float32.write(Number::Float(f64::from(*float)), None) }
);
numeric!(f64, Numeric::Float64, Number::float, |float| {
    Numeric::Float64.write(Number::Float(*float), None)
});
numeric!(Duration, Numeric::Duration, duration, |duration| {
    Numeric::Duration.write(Number::Unsigned(duration.as_nanos()), None)
});

pub(super) fn duration(nanoseconds: Number) -> Duration {
    const SECOND: u128 = 1_000_000_000;
    let nanoseconds = nanoseconds.bits();
    Duration::new((nanoseconds / SECOND) as u64, (nanoseconds % SECOND) as u32)
}
