//! Why a file is not edited, and what is worth knowing after it was.

use super::Message;
use crate::limits::EDITED_PARTS;
use crate::report::secrecy::Shown;
use crate::report::{Origin, ProblemKind, Severity};
use std::{fmt, io};

/// Why a key is not changed. It displays as the sentences after "Cannot change KEY in FILE.".
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Obstacle {
    /// The value lies in a YAML anchor that an alias uses, or holds one.
    SharedAnchor,
    /// The value comes from an alias or from `<<`.
    Alias,
    /// No change of the text reads back as just the change that was asked for.
    Layout,
    /// The format with this name has no way to write the value.
    Unwritable(&'static str),
    /// The format with this name has no null.
    NoNull(&'static str),
    /// The encoding with this name lacks a character of the value.
    Unencodable(&'static str),
    NoVariable,
    /// The list has only so many items.
    PastTheEnd(usize),
    /// The file has a YAML tag for another variant of an enum.
    OtherVariant,
    /// The start of the key has a value in the file, which a table would replace.
    SingleValueAbove,
    TooManyKeys,
    /// The file has both the deprecated name of a key and the new one.
    BothNames,
    /// The file has a key that serde reads under a name which only its type knows.
    OtherName,
    /// The new name of a key has another unit, and a reference gives the number.
    UnitOfReference,
    SecretInProject,
    TrustedInProject,
}

/// Why a file is not written. It displays as the sentences after "Cannot write FILE.".
#[derive(Clone)]
pub(crate) enum SaveError {
    Changed,
    NoOrdinaryFile,
    LinkOutOfProject,
    /// Its text would not turn back into the same bytes.
    LossyEncoding(&'static str),
    System(Shown),
}

pub(crate) enum EditMessage {
    Refused {
        key: Shown,
        file: Shown,
        obstacle: Obstacle,
    },
    UnknownKey {
        key: Shown,
    },
    NotSaved {
        file: Shown,
        reason: SaveError,
    },
    /// A key was saved, and a stronger source gives it too.
    Overridden {
        key: Shown,
        winner: Origin,
    },
    PublicSecret {
        file: Shown,
    },
    HardLinks {
        file: Shown,
    },
}

impl From<io::Error> for SaveError {
    fn from(error: io::Error) -> Self {
        Self::System(Shown::foreign(&error.to_string()))
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SharedAnchor => f.write_str(
                "It is part of a YAML anchor that other keys share, so they would change too. \
                 Edit the file by hand.",
            ),
            Self::Alias => f.write_str(
                "It comes through an alias from a YAML anchor that other keys share. Edit the \
                 file by hand.",
            ),
            Self::Layout => f.write_str(
                "As the file is laid out there, the change would alter other keys or break the \
                 syntax. Edit the file by hand.",
            ),
            Self::Unwritable(format) => write!(
                f,
                "{format} files have no way to write this value. Use a file of another format."
            ),
            Self::NoNull(format) => {
                write!(f, "{format} files have no null. Unset the key instead.")
            }
            Self::Unencodable(encoding) => write!(
                f,
                "The file is {encoding} text, which lacks a character of the value."
            ),
            Self::NoVariable => {
                f.write_str("No variable stands for this key. Set it in a file of another format.")
            }
            Self::PastTheEnd(length) => write!(
                f,
                "That would leave a gap in the list. The next free index is {length}."
            ),
            Self::OtherVariant => f.write_str(
                "The file has another variant there. Set the whole value, or unset it first.",
            ),
            Self::SingleValueAbove => f.write_str(
                "The file has a single value where this key needs a table. Unset that first.",
            ),
            Self::TooManyKeys => write!(
                f,
                "One call changes at most {EDITED_PARTS} separate keys. Change fewer at once."
            ),
            Self::BothNames => f.write_str(
                "The file has it under a deprecated name as well. Remove one of the two.",
            ),
            Self::OtherName => f.write_str(
                "The file has it, or a table around it, under another name. Use the name that the \
                 file has.",
            ),
            Self::UnitOfReference => f.write_str(
                "Its new name has another unit, and its value comes from a reference. Edit the \
                 file by hand.",
            ),
            Self::SecretInProject => f.write_str(
                "It is a secret, and a project's file is shared with everyone who has the \
                 project. Set it in your own file, or in a variable.",
            ),
            Self::TrustedInProject => f.write_str(
                "A project's file may not set this key, since it may come from anyone. Set it in \
                 your own file.",
            ),
        }
    }
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Changed => f.write_str(
                "It has changed since it was read, and that change would be lost. Make the edit \
                 again.",
            ),
            Self::NoOrdinaryFile => f.write_str("It is a folder, a pipe or a device, and no file."),
            Self::LinkOutOfProject => f.write_str(
                "It belongs to a project, and a link leads from it to a place outside that \
                 project. Name that place itself to edit it.",
            ),
            Self::LossyEncoding(encoding) => write!(
                f,
                "Its {encoding} text would not keep its bytes. Save the file as UTF-8."
            ),
            Self::System(error) => write!(f, "The system says: {error}."),
        }
    }
}

impl Message for EditMessage {
    fn kind(&self) -> ProblemKind {
        match self {
            Self::UnknownKey { .. } => ProblemKind::UnknownKey,
            Self::Overridden { .. } => ProblemKind::Override,
            _ => ProblemKind::Edit,
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Refused {
                key,
                file,
                obstacle,
            } => format!("Cannot change {key} in {file}. {obstacle}"),
            Self::UnknownKey { key } => format!("Unknown key {key}."),
            Self::NotSaved { file, reason } => format!("Cannot write {file}. {reason}"),
            Self::Overridden { key, winner } => format!(
                "{key} is saved, but a stronger source still overrides it ({}: {winner}).",
                winner.layer().name()
            ),
            Self::PublicSecret { file } => format!(
                "{file} now holds a secret, and every user may read it. Restrict it with chmod 600."
            ),
            Self::HardLinks { file } => {
                format!("{file} had other hard links, which still hold the old text.")
            }
        }
    }

    fn severity(&self) -> Severity {
        match self {
            Self::Refused { .. } | Self::UnknownKey { .. } | Self::NotSaved { .. } => {
                Severity::Error
            }
            _ => Severity::Warning,
        }
    }
}
