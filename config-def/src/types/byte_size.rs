//! An amount of data.

use crate::declare::{Input, Invalid, Kind, Output, Setting, Shape};
use crate::scalar::{Misread, Number, Numeric};
use std::fmt;
use std::str::FromStr;

/// A number of bytes, written as `512`, `2MB` (2,000,000) or `2MiB` (2,097,152).
///
/// `2M` is an error, since programs disagree on which of the two it means.
///
/// ```
/// let size: config_def::ByteSize = "1.5KiB".parse()?;
/// assert_eq!(size.as_u64(), 1536);
/// # Ok::<(), config_def::ParseByteSizeError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ByteSize(u64);

/// Why a text is not a valid [`ByteSize`].
#[derive(Clone, Debug, PartialEq)]
pub struct ParseByteSizeError(Misread);

impl fmt::Display for ParseByteSizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for ParseByteSizeError {}

impl ByteSize {
    /// A size of this many bytes.
    pub const fn new(bytes: u64) -> Self {
        Self(bytes)
    }

    /// The number of bytes.
    pub const fn as_u64(self) -> u64 {
        self.0
    }

    fn of(bytes: Number) -> Self {
        Self(bytes.bits() as u64)
    }
}

impl From<u64> for ByteSize {
    fn from(bytes: u64) -> Self {
        Self(bytes)
    }
}

impl From<ByteSize> for u64 {
    fn from(size: ByteSize) -> Self {
        size.0
    }
}

impl FromStr for ByteSize {
    type Err = ParseByteSizeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Numeric::Size
            .read(text, None)
            .map(Self::of)
            .map_err(ParseByteSizeError)
    }
}

/// Exact, in the largest unit that gives a whole number: `32 MiB`, `1500 bytes`.
impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Numeric::Size.human(Number::Unsigned(self.0.into())))
    }
}

impl Setting for ByteSize {
    const SHAPE: Shape = Shape::of(Kind::Number(Numeric::Size));

    fn read(input: &mut Input<'_>) -> Result<Self, Invalid> {
        input.0.number().map(Self::of)
    }

    fn write(&self) -> Output {
        // A bare number would be read in the key's unit.
        Output::text(format_args!("{}B", self.0))
    }
}
