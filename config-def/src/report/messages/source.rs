//! What can go wrong while files, directories and pairs are read.

use super::Message;
use crate::limits::{FILE_BYTES, NESTING};
use crate::report::secrecy::Shown;
use crate::report::{ProblemKind, Severity};
use std::{fmt, io};

/// Why a source gives nothing. It displays as the sentences that follow "Cannot read SOURCE.".
#[derive(Clone, Debug)]
pub(crate) enum ReadError {
    Absent,
    DanglingLink,
    Folder,
    NoFolder,
    /// What the operating system says.
    System(Shown),
    TooLarge,
    /// All sources together pass the limit.
    TooMuchText,
    Encoding {
        encoding: &'static str,
        position: (usize, usize),
    },
    UnknownEncoding,
    /// The name of the file gives no format. These are the extensions that would.
    UnknownFormat(Vec<&'static str>),
    NoKeys,
    NoMap,
    TooDeep,
    /// The error of a source that the program implements.
    Foreign(Shown),
}

pub(crate) enum SourceMessage {
    Unreadable {
        source: Shown,
        reason: ReadError,
    },
    /// An optional file or directory is a link to nothing.
    DanglingLink {
        source: Shown,
    },
    /// A file in a directory is one edit away from a key that no source sets.
    MisspeltFile {
        name: Shown,
        severity: Severity,
    },
    KeyWithoutValue {
        key: Shown,
    },
    PairWithoutEquals {
        number: usize,
    },
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::Absent,
            io::ErrorKind::IsADirectory => Self::Folder,
            _ => Self::System(Shown::brief(error)),
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Absent => f.write_str("It does not exist."),
            Self::DanglingLink => f.write_str("It is a link to something that does not exist."),
            Self::Folder => f.write_str("It is a folder, where a file is expected."),
            Self::NoFolder => f.write_str("It is a file, where a folder is expected."),
            Self::System(error) => write!(f, "The system says: {error}."),
            Self::TooLarge => write!(
                f,
                "It is larger than the limit of {} MiB.",
                FILE_BYTES >> 20
            ),
            Self::TooMuchText => write!(
                f,
                "All sources together pass the limit of {} MiB.",
                crate::limits::TOTAL_BYTES >> 20
            ),
            Self::Encoding {
                encoding,
                position: (line, _),
            } => {
                write!(
                    f,
                    "Line {line} is not {encoding} text. Save the file as UTF-8."
                )
            }
            Self::UnknownEncoding => {
                f.write_str("The program names an encoding for it that does not exist.")
            }
            Self::UnknownFormat(extensions) => write!(
                f,
                "Its name does not give its format. End the name in one of .{}.",
                extensions.join(", .")
            ),
            Self::NoKeys => f.write_str(
                "It holds a single value or a list, where keys with their values are expected.",
            ),
            Self::NoMap => {
                f.write_str("It gives a single value or a list, where a map of keys is expected.")
            }
            Self::TooDeep => write!(f, "Lists and maps nest more than {NESTING} deep."),
            Self::Foreign(error) => f.write_str(error),
        }
    }
}

impl Message for SourceMessage {
    fn kind(&self) -> ProblemKind {
        match self {
            Self::Unreadable { .. } | Self::DanglingLink { .. } => ProblemKind::Source,
            Self::MisspeltFile { .. } => ProblemKind::UnknownKey,
            Self::KeyWithoutValue { .. } | Self::PairWithoutEquals { .. } => ProblemKind::Usage,
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Unreadable { source, reason } => format!("Cannot read {source}. {reason}"),
            Self::DanglingLink { source } => format!(
                "{source} is a link to something that does not exist, so it is skipped. \
                 Repair the link, or remove it."
            ),
            Self::MisspeltFile { name, .. } => {
                format!("The file {name} is named for no key, but nearly for one that is not set.")
            }
            Self::KeyWithoutValue { key } => format!("{key} has no value. Write {key}=VALUE."),
            Self::PairWithoutEquals { number } => {
                format!("Pair number {number} has no =. Write KEY=VALUE.")
            }
        }
    }

    fn severity(&self) -> Severity {
        match self {
            Self::DanglingLink { .. } => Severity::Warning,
            Self::MisspeltFile { severity, .. } => *severity,
            _ => Severity::Error,
        }
    }
}
