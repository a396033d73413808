//! What the readers of the file formats say.

use super::Message;
use crate::limits;
use crate::report::secrecy::Shown;
use crate::report::{ProblemKind, Severity};
use std::fmt;

/// A mistake in a document, or a warning about one of its values.
///
/// A key is `None` where it may be a piece of a secret.
pub(crate) enum FormatMessage {
    Unreadable {
        source: Shown,
        reason: SyntaxReason,
        /// The line and column of a no-break space that may be the cause.
        no_break_space: Option<(usize, usize)>,
    },
    RepeatedKey {
        key: Option<Shown>,
        first_line: usize,
    },
    /// The format reads a value in a way that its writer may not expect.
    SurprisingValue {
        key: Option<Shown>,
        /// The rest of a sentence that starts with "The value of KEY".
        advice: &'static str,
    },
}

/// Why a text cannot be read in its format. It displays as whole sentences.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SyntaxReason {
    /// The text breaks a rule of its format. This says which, and what to write.
    Invalid(&'static str),
    #[cfg(any(feature = "toml", feature = "json", feature = "yaml"))]
    RepeatedKey,
    TooDeep,
    TooManyValues,
    #[cfg(feature = "yaml")]
    AliasesTooLarge,
    KeysTooLong,
    /// The program was built without the cargo feature of the format.
    #[cfg(not(all(feature = "toml", feature = "json", feature = "yaml")))]
    FeatureOff {
        format: &'static str,
        feature: &'static str,
    },
}

impl Message for FormatMessage {
    fn kind(&self) -> ProblemKind {
        ProblemKind::Syntax
    }

    fn text(&self) -> String {
        match self {
            Self::Unreadable { source, reason, .. } => format!("Cannot read {source}. {reason}"),
            Self::RepeatedKey { key, first_line } => {
                let subject = key
                    .as_ref()
                    .map_or("A key".into(), |key| format!("The key {key}"));
                format!("{subject} is given twice. It is first on line {first_line}.")
            }
            Self::SurprisingValue { key, advice } => match key {
                Some(key) => format!("The value of {key} {advice}"),
                None => format!("The value here {advice}"),
            },
        }
    }

    fn help(&self) -> Option<String> {
        let Self::Unreadable { no_break_space, .. } = self else {
            return None;
        };
        no_break_space.map(|(line, column)| {
            format!(
                "line {line} has a no-break space in column {column}; write a plain space there"
            )
        })
    }

    fn severity(&self) -> Severity {
        match self {
            Self::Unreadable { .. } | Self::RepeatedKey { .. } => Severity::Error,
            Self::SurprisingValue { .. } => Severity::Warning,
        }
    }
}

impl From<&'static str> for SyntaxReason {
    fn from(text: &'static str) -> Self {
        Self::Invalid(text)
    }
}

impl fmt::Display for SyntaxReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const FILE_MIB: usize = limits::FILE_BYTES >> 20;
        match self {
            Self::Invalid(text) => f.write_str(text),
            #[cfg(any(feature = "toml", feature = "json", feature = "yaml"))]
            Self::RepeatedKey => f.write_str("A key is given twice."),
            Self::TooDeep => write!(
                f,
                "Lists and tables nest more than {} deep. Use fewer levels.",
                limits::NESTING
            ),
            Self::TooManyValues => write!(
                f,
                "With it, the load passes the limit of {} values. Use fewer.",
                limits::VALUES
            ),
            #[cfg(feature = "yaml")]
            Self::AliasesTooLarge => write!(
                f,
                "The aliases up to here add more than {} nodes or {FILE_MIB} MiB of text. Use \
                 fewer, or refer to smaller values.",
                limits::VALUES
            ),
            Self::KeysTooLong => write!(
                f,
                "Written out in full, its keys pass the limit of {FILE_MIB} MiB. Give the tables \
                 shorter names."
            ),
            #[cfg(not(all(feature = "toml", feature = "json", feature = "yaml")))]
            Self::FeatureOff { format, feature } => write!(
                f,
                "This program was built without {format}. Use another format, or build it with \
                 the `{feature}` feature of config-def."
            ),
        }
    }
}
