//! The numeric types, each with its reader and its writers.

use super::{IntegerType, Misread, Number, Unit, duration, float, integer, size, trim, unit};

/// A type whose values are numbers, so that a range can bound them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Numeric {
    Integer(&'static IntegerType),
    Float32,
    Float64,
    Duration,
    Size,
}

impl Numeric {
    /// The type of a `length`.
    pub(crate) const COUNT: Self = Self::Integer(&IntegerType {
        min: 0,
        max: u64::MAX as u128,
        non_zero: false,
    });

    /// Reads a value. Space around it is ignored.
    pub(crate) fn read(self, text: &str, unit: Option<Unit>) -> Result<Number, Misread> {
        match self {
            Self::Float32 => float::read::<f32>(trim(text)),
            Self::Float64 => float::read::<f64>(trim(text)),
            Self::Integer(_) | Self::Duration | Self::Size => self.read_const(text, unit),
        }
    }

    /// As [`Self::read`], but a float may be off in its last digits.
    pub(crate) const fn read_const(
        self,
        text: &str,
        unit: Option<Unit>,
    ) -> Result<Number, Misread> {
        let text = trim(text).as_bytes();
        match self {
            Self::Integer(bounds) => integer::read(text, bounds),
            Self::Float32 => float::estimate_single(text),
            Self::Float64 => float::estimate(text),
            Self::Duration => duration::read(text, unit),
            Self::Size => size::read(text, unit),
        }
    }

    /// The text that reads back as `number`.
    ///
    /// With a `unit` it is a bare number, with decimals if need be, since another program that gets
    /// the text may know no units. Only where no decimals are exact, as for 20 seconds in minutes,
    /// does the text name a unit of its own.
    pub(crate) fn write(self, number: Number, unit: Option<Unit>) -> String {
        let bits = number.bits();
        // The reader keeps 38 digits, and a few bytes counted in EiB have more.
        let reads_back = |text: &String| self.read(text, unit) == Ok(number);
        let in_unit = || unit?.decimal_count(bits).filter(reads_back);
        match (self, unit) {
            (Self::Integer(_), _) if number.float() < 0.0 => bits.cast_signed().to_string(),
            (Self::Integer(_), _) | (Self::Size, None) => bits.to_string(),
            (Self::Float32, _) => format!("{:?}", number.float() as f32),
            (Self::Float64, _) => format!("{:?}", number.float()),
            (Self::Duration, _) => in_unit().unwrap_or_else(|| duration::in_symbols(bits)),
            (Self::Size, _) => in_unit().unwrap_or_else(|| format!("{bits}B")),
        }
    }

    /// The text for a name whose bare numbers count `to`, of a value under one whose numbers count
    /// `from`. `None` if the text is not valid, or means the same under both.
    #[cfg(feature = "schema")]
    pub(crate) fn recount(
        self,
        text: &str,
        from: Option<Unit>,
        to: Option<Unit>,
    ) -> Option<String> {
        let number = self.read(text, from).ok()?;
        (self.read(text, to) != Ok(number)).then(|| self.write(number, to))
    }

    /// The text that is easiest for people, such as `5 minutes` or `32 MiB`. It reads back too.
    pub(crate) fn human(self, number: Number) -> String {
        match self {
            Self::Duration => duration::in_words(number.bits()),
            Self::Size => size::in_largest_unit(number.bits()),
            _ => self.write(number, None),
        }
    }

    /// What the docs call the type.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Integer(_) => "integer",
            Self::Float32 | Self::Float64 => "number",
            Self::Duration => "duration",
            Self::Size => "size",
        }
    }

    const fn scale(self) -> &'static [unit::NamedUnit] {
        match self {
            Self::Duration => duration::UNITS,
            Self::Size => size::UNITS,
            _ => &[],
        }
    }
}

impl Unit {
    /// The unit that `unit = "..."` names.
    pub(crate) const fn named(numeric: Numeric, name: &str) -> Option<Self> {
        unit::find(numeric.scale(), name.as_bytes())
    }

    /// The unit of time that the last word of a key's name gives, as in `linger.ms`.
    pub(crate) const fn of_key(key: &str) -> Option<Self> {
        duration::unit_of_key(key)
    }

    /// What the docs call several of this unit of `numeric`: `milliseconds`, `bytes`, `MiB`.
    pub(crate) fn name(self, numeric: Numeric) -> &'static str {
        let named = numeric.scale().iter().find(|named| named.unit == self);
        named.map_or("", |named| named.many)
    }
}
