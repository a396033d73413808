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
    /// Zero or more.
    Unsigned(u128),
    /// A whole number below zero, without its sign.
    Negative(u128),
    /// Never NaN.
    Float(f64),
}

impl Number {
    /// A whole number in two's complement, so that `as` gives it in any type that holds it.
    pub(crate) const fn bits(self) -> u128 {
        match self {
            Self::Negative(magnitude) => magnitude.wrapping_neg(),
            Self::Unsigned(magnitude) => magnitude,
            Self::Float(float) => float as i128 as u128,
        }
    }

    /// The nearest float.
    pub(crate) const fn float(self) -> f64 {
        match self {
            Self::Negative(magnitude) => -(magnitude as f64),
            Self::Unsigned(magnitude) => magnitude as f64,
            Self::Float(float) => float,
        }
    }

    /// Compares two values of one type.
    pub(crate) const fn compare(self, other: Self) -> Ordering {
        let (less, greater) = match (self, other) {
            (Self::Negative(_), Self::Unsigned(_)) => (true, false),
            (Self::Unsigned(_), Self::Negative(_)) => (false, true),
            // Of two numbers with one sign, two's complement keeps the order.
            (Self::Unsigned(_), Self::Unsigned(_)) | (Self::Negative(_), Self::Negative(_)) => {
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
