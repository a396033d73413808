//! Reads and writes single values: booleans, numbers, durations and sizes.
//!
//! The readers are `const`, so the compiler checks a default with the code that reads a file.

use std::cmp::Ordering;

/// A type whose values lie on a line, so that a range can bound them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Numeric {
    Integer(&'static IntegerType),
    Float32,
    Float64,
    Duration,
    Size,
}

/// The values of one of Rust's integer types.
#[derive(Debug, PartialEq)]
pub struct IntegerType {
    pub min: i128,
    pub max: u128,
    pub non_zero: bool,
}

/// A value of any [`Numeric`] type, exactly. A duration counts nanoseconds, and a size bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// Zero is never negative.
    Whole { negative: bool, magnitude: u128 },
    /// Never NaN.
    Float(f64),
}

/// What a bare number counts: so many nanoseconds, or so many bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Unit(u64);

/// Why a text is no value of a type. It never holds any of the text, which may be a secret.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Misread {
    #[error("Expected true or false.")]
    Boolean,
}

impl Misread {
    /// What the writer of `text` may have meant, such as `2MB or 2MiB` for `2M`.
    pub(crate) fn suggestion(self, _text: &str) -> Option<String> {
        todo!()
    }
}

impl Unit {
    /// The unit that `unit = "..."` names.
    pub(crate) const fn named(_numeric: Numeric, _name: &str) -> Option<Self> {
        todo!()
    }

    /// The unit of time that the last word of a key's name gives, as in `linger.ms`.
    pub(crate) const fn of_key(_key: &str) -> Option<Self> {
        todo!()
    }
}

impl Number {
    /// Compares two values of one type.
    pub(crate) const fn compare(self, _other: Self) -> Ordering {
        todo!()
    }
}

impl Numeric {
    /// Reads a value. Space around it is ignored.
    pub(crate) fn read(self, _text: &str, _unit: Option<Unit>) -> Result<Number, Misread> {
        todo!()
    }

    /// As [`Self::read`], but a float may be off in its last digits.
    pub(crate) const fn read_const(
        self,
        _text: &str,
        _unit: Option<Unit>,
    ) -> Result<Number, Misread> {
        todo!()
    }

    /// The text that reads back as `number`: a bare number where `unit` holds it exactly.
    pub(crate) fn write(self, _number: Number, _unit: Option<Unit>) -> String {
        todo!()
    }
}

/// Reads a boolean. Space around it is ignored.
pub(crate) const fn boolean(_text: &str) -> Result<bool, Misread> {
    todo!()
}
