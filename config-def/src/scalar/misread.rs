//! Why a text is no value of a type, and what to write instead.

use super::IntegerType;
use crate::name::suggest;

/// Why a text is no value of a type. It never holds any of the text, which may be a secret.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Misread {
    #[error("Expected true or false (or yes/no, on/off, 1/0).")]
    Boolean,
    #[error("Expected a whole number {}.", values_of(.0))]
    Integer(&'static IntegerType),
    #[error(
        "A number this large may have been rounded when it got a point or an exponent. \
         Write all of its digits."
    )]
    MaybeRounded,
    #[error("Expected a number, such as 0.5 or 1e-3.")]
    Float,
    #[error("The number is too large. Write a smaller one, or inf for infinity.")]
    FloatOverflow,
    #[error(
        "Expected a duration, such as 250ms, 1.5s or 1h 30m. \
         The units are ns, us, ms, s, m, h, d and w."
    )]
    Duration,
    #[error("A duration needs a unit. Add one of ns, us, ms, s, m, h, d or w, as in 30s.")]
    NoUnit,
    #[error(
        "The unit M could mean minutes or months. Write m for minutes, or count in days, as in 30d."
    )]
    AmbiguousDuration,
    #[error("A duration cannot be negative. Write 0s or more.")]
    NegativeDuration,
    #[error("The duration is too long. The most is {} seconds.", u64::MAX)]
    DurationOverflow,
    #[error("A duration must be a whole number of nanoseconds. Write fewer decimals.")]
    PartOfNanosecond,
    #[error(
        "Expected a size, such as 512B, 64KiB or 2MB. \
         The units are B, KB, MB, GB, TB, PB and EB, and KiB to EiB."
    )]
    Size,
    /// Holds the prefix that stands alone.
    #[error("The unit is ambiguous. Write {0}B for powers of 1000, or {0}iB for powers of 1024.")]
    AmbiguousSize(char),
    #[error("A size cannot be negative. Write 0 or more.")]
    NegativeSize,
    #[error("The size is too large. The most is {} bytes.", u64::MAX)]
    SizeOverflow,
    #[error("A size must be a whole number of bytes. Write it in a smaller unit.")]
    PartOfByte,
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
