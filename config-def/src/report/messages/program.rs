//! The mistakes of the program's author that only a load can find.

use super::Message;
use crate::report::ProblemKind;
use crate::report::secrecy::Shown;

pub(crate) enum ProgramMessage {
    /// A call on the loader names a key that the schema does not have.
    NoSuchKey(Shown),
    WrongDeclaration {
        key: Shown,
        reason: Shown,
    },
    /// A hand-written `Setting` does not read what it declares.
    WrongShape {
        key: Shown,
    },
}

impl Message for ProgramMessage {
    fn kind(&self) -> ProblemKind {
        ProblemKind::Schema
    }

    fn text(&self) -> String {
        match self {
            Self::NoSuchKey(name) => format!("The program's loader names {name}, which is no key."),
            Self::WrongDeclaration { key, reason } => {
                format!("The program declares {key} wrongly. {reason}")
            }
            Self::WrongShape { key } => {
                format!("The type of {key} reads another shape than its SHAPE declares.")
            }
        }
    }
}
