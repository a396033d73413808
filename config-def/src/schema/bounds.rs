//! The bounds of `range` and `length`.

use crate::scalar::{Misread, Number, Numeric, Unit};
use std::cmp::Ordering;
use std::fmt;

/// A range whose bounds have been read in the type that they bound. It displays as words, such as
/// `at least 1` or `between 0 and 9`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Bounds {
    pub start: Option<Number>,
    pub end: Option<Number>,
    pub end_included: bool,
    numeric: Numeric,
    unit: Option<Unit>,
}

impl Bounds {
    /// Reads the two ends of a range as values of `numeric`. A number without a unit is in `unit`. The
    /// bounds of a `length` are of the type [`Numeric::COUNT`].
    pub fn parse(
        [start, end]: [Option<&str>; 2],
        end_included: bool,
        numeric: Numeric,
        unit: Option<Unit>,
    ) -> Result<Self, Misread> {
        // Zero is a sensible bound even for a type that lacks it, such as `NonZeroU8`.
        let read = |text: &str| match text {
            "0" if matches!(numeric, Numeric::Integer(_)) => Numeric::COUNT.read("0", None),
            text => numeric.read(text, unit),
        };
        Ok(Self {
            start: start.map(read).transpose()?,
            end: end.map(read).transpose()?,
            end_included,
            numeric,
            unit,
        })
    }

    pub fn contains(&self, number: Number) -> bool {
        self.start
            .is_none_or(|start| number.compare(start) != Ordering::Less)
            && self.end.is_none_or(|end| match number.compare(end) {
                Ordering::Less => true,
                Ordering::Equal => self.end_included,
                Ordering::Greater => false,
            })
    }

    pub fn contains_length(&self, length: usize) -> bool {
        self.contains(Number::Unsigned(length as u128))
    }

    /// The valid value that is nearest to one outside the range, where a bound is that value.
    pub fn nearest(&self, outside: Number) -> Option<String> {
        let below = self
            .start
            .filter(|&start| outside.compare(start) == Ordering::Less);
        below
            .or(self.end.filter(|_| self.end_included))
            .map(|bound| self.write(bound))
    }

    /// The same bounds of a duration, each written with a unit of its own, such as `10m`.
    pub fn with_own_units(self) -> Self {
        Self { unit: None, ..self }
    }

    /// A bound as a user would write it.
    pub fn write(&self, bound: Number) -> String {
        self.numeric.write(bound, self.unit)
    }

    /// The bounds of a `length` with what they count, such as `at least 1 item`.
    pub fn counting(&self, noun: &str) -> String {
        let one = Number::Unsigned(1);
        format!(
            "{self} {noun}{}",
            if self.end.or(self.start) == Some(one) {
                ""
            } else {
                "s"
            }
        )
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [start, end] = [self.start, self.end].map(|bound| bound.map(|bound| self.write(bound)));
        match (start, end, self.end_included) {
            (Some(start), Some(end), true) if start == end => write!(f, "exactly {start}"),
            (Some(start), Some(end), true) => write!(f, "between {start} and {end}"),
            (Some(start), Some(end), false) => write!(f, "at least {start} and less than {end}"),
            (Some(start), None, _) => write!(f, "at least {start}"),
            (None, Some(end), true) => write!(f, "at most {end}"),
            (None, Some(end), false) => write!(f, "less than {end}"),
            (None, None, _) => f.write_str("any value"),
        }
    }
}
