//! Why a text is no value of a type, and what to write instead.

use super::IntegerType;
use crate::name::suggest;
use std::fmt;

/// Why a text is no value of a type. It never holds any of the text, which may be a secret.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Misread {
    Boolean,
    Integer(&'static IntegerType),
    MaybeOctal,
    MaybeRounded,
    Float,
    FloatOverflow,
    Duration,
    IsoDuration,
    CalendarDuration,
    NoUnit,
    AmbiguousDuration,
    NegativeDuration,
    DurationOverflow,
    PartOfNanosecond,
    Size,
    /// Holds the prefix that stands alone.
    AmbiguousSize(char),
    NegativeSize,
    SizeOverflow,
    PartOfByte,
}

impl std::error::Error for Misread {}

impl fmt::Display for Misread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Boolean => "Expected true or false (or yes/no, on/off, 1/0).",
            Self::Integer(integer) => {
                return write!(f, "Expected a whole number {}.", values_of(integer));
            }
            Self::MaybeOctal => {
                "With a leading zero, a number could be decimal or octal. Drop the zero for \
                 decimal, or start with 0o for octal."
            }
            Self::MaybeRounded => {
                "A number this large may have been rounded when it got a point or an exponent. \
                 Write all of its digits."
            }
            Self::Float => "Expected a number, such as 0.5 or 1e-3.",
            Self::FloatOverflow => {
                "The number is too large. Write a smaller one, or inf for infinity."
            }
            Self::Duration => {
                "Expected a duration, such as 250ms, 1.5s or 1h 30m. \
                 The units are ns, us, ms, s, m, h, d and w."
            }
            Self::IsoDuration => {
                "Expected a duration, such as PT1.5S or P1DT2H30M in ISO 8601, or 1h 30m."
            }
            Self::CalendarDuration => {
                "Years and months have no fixed length. Count in days, as in P30D, or write a T \
                 before minutes, as in PT5M."
            }
            Self::NoUnit => {
                "A duration needs a unit. Add one of ns, us, ms, s, m, h, d or w, as in 30s."
            }
            Self::AmbiguousDuration => {
                "The unit M could mean minutes or months. Write m for minutes, or count in days, \
                 as in 30d."
            }
            Self::NegativeDuration => "A duration cannot be negative. Write 0s or more.",
            Self::DurationOverflow => {
                return write!(
                    f,
                    "The duration is too long. The most is {} seconds.",
                    u64::MAX
                );
            }
            Self::PartOfNanosecond => {
                "A duration must be a whole number of nanoseconds. Write fewer decimals."
            }
            Self::Size => {
                "Expected a size, such as 512B, 64KiB or 2MB. \
                 The units are B, KB, MB, GB, TB, PB and EB, and KiB to EiB."
            }
            Self::AmbiguousSize(prefix) => {
                return write!(
                    f,
                    "The unit is ambiguous. Write {prefix}B for powers of 1000, or {prefix}iB for \
                     powers of 1024."
                );
            }
            Self::NegativeSize => "A size cannot be negative. Write 0 or more.",
            Self::SizeOverflow => {
                return write!(f, "The size is too large. The most is {} bytes.", u64::MAX);
            }
            Self::PartOfByte => {
                "A size must be a whole number of bytes. Write it in a smaller unit."
            }
        })
    }
}

fn values_of(&IntegerType { min, max, non_zero }: &IntegerType) -> String {
    match (non_zero, min) {
        (true, 0 | 1) => format!("from 1 to {max}"),
        (true, _) => format!("from {min} to {max}, other than 0"),
        (false, _) => format!("from {min} to {max}"),
    }
}

impl Misread {
    /// What the writer of `text` may have meant, such as `2MB or 2MiB` for `2M`.
    pub(crate) fn suggestion(self, text: &str) -> Option<String> {
        let text = text.trim();
        match self {
            Self::AmbiguousSize(prefix) => {
                let count = text.strip_suffix([prefix, prefix.to_ascii_lowercase()])?;
                Some(format!("{count}{prefix}B or {count}{prefix}iB"))
            }
            Self::MaybeOctal => {
                let (sign, digits) = text.split_at(text.find('0')?);
                let digits = digits.trim_start_matches(['0', '_']);
                Some(format!("{sign}{digits} or {sign}0o{digits}"))
            }
            Self::Boolean => {
                let is_near = |word: &&str| suggest::edits(text, word, 1).is_some();
                ["true", "false"]
                    .into_iter()
                    .find(is_near)
                    .map(String::from)
            }
            _ => None,
        }
    }
}
