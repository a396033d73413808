//! What can go wrong while an answer to the command line is printed.

use super::Message;
use crate::report::ProblemKind;
use crate::report::secrecy::Shown;

pub(crate) enum OutputMessage {
    /// Standard output refused the answer, for the system's reason.
    Unwritable(Shown),
}

impl Message for OutputMessage {
    fn kind(&self) -> ProblemKind {
        ProblemKind::Usage
    }

    fn text(&self) -> String {
        match self {
            Self::Unwritable(reason) => format!("Cannot write to standard output: {reason}."),
        }
    }
}
