//! One exact form for the values of all numeric types.

use std::cmp::Ordering;

/// The values of one of Rust's integer types.
#[derive(Debug, PartialEq)]
pub struct IntegerType {
    pub min: i128,
    pub max: u128,
    pub non_zero: bool,
}

/// A value of any numeric type, exactly. A duration counts nanoseconds, and a size bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// Zero is never negative.
    Whole { negative: bool, magnitude: u128 },
    /// Never NaN.
    Float(f64),
}

impl Number {
    pub(crate) const fn unsigned(magnitude: u128) -> Self {
        Self::Whole {
            negative: false,
            magnitude,
        }
    }

    /// A whole number in two's complement, so that `as` gives it in any type that holds it.
    pub(crate) const fn bits(self) -> u128 {
        match self {
            Self::Whole {
                negative: true,
                magnitude,
            } => magnitude.wrapping_neg(),
            Self::Whole { magnitude, .. } => magnitude,
            Self::Float(float) => float as i128 as u128,
        }
    }

    /// The nearest float.
    pub(crate) const fn float(self) -> f64 {
        match self {
            Self::Whole {
                negative: true,
                magnitude,
            } => -(magnitude as f64),
            Self::Whole { magnitude, .. } => magnitude as f64,
            Self::Float(float) => float,
        }
    }

    /// Compares two values of one type.
    pub(crate) const fn compare(self, other: Self) -> Ordering {
        let (less, greater) = match (self, other) {
            (Self::Whole { negative: a, .. }, Self::Whole { negative: b, .. }) if a != b => (a, b),
            // Of two numbers with one sign, two's complement keeps the order.
            (Self::Whole { .. }, Self::Whole { .. }) => {
                (self.bits() < other.bits(), self.bits() > other.bits())
            }
            _ => (self.float() < other.float(), self.float() > other.float()),
        };
        match (less, greater) {
            (true, _) => Ordering::Less,
            (_, true) => Ordering::Greater,
            _ => Ordering::Equal,
        }
    }
}
