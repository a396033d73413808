//! The problems of a watch that no single load has.

use super::Message;
use crate::report::secrecy::Shown;
use crate::report::{ProblemKind, Severity};

pub(crate) enum WatchMessage {
    /// The system refuses to start the watch's thread.
    NoThread { reason: Shown },
    /// Code of the program panicked during a reload.
    Panicked,
    /// A file that had text now holds only white space.
    Emptied { file: Shown },
    /// A file that had text is gone, and so is its folder.
    VanishedWithFolder { file: Shown },
    /// A file that had text is gone from its folder, and the reload does without it.
    Removed { file: Shown },
    /// A writer has had a file open for a while, so the reload uses what the file held before.
    HeldOpen { file: Shown },
    /// A file is being written, and the watch has no earlier text of it.
    Unfinished { file: Shown },
}

impl Message for WatchMessage {
    fn kind(&self) -> ProblemKind {
        match self {
            Self::Panicked => ProblemKind::Schema,
            _ => ProblemKind::Source,
        }
    }

    fn severity(&self) -> Severity {
        match self {
            Self::Removed { .. } | Self::HeldOpen { .. } => Severity::Warning,
            _ => Severity::Error,
        }
    }

    fn text(&self) -> String {
        match self {
            Self::NoThread { reason } => {
                format!("Cannot watch for changes. The system says: {reason}.")
            }
            Self::Panicked => {
                "The program panicked in a source, a provider or a rule of its own.".into()
            }
            Self::Emptied { file } => format!("{file} has become empty."),
            Self::VanishedWithFolder { file } => format!("{file} has vanished with its folder."),
            Self::Removed { file } => {
                format!("{file} has been removed, so what it set no longer applies.")
            }
            Self::HeldOpen { file } => {
                format!("{file} is still open for writing, so its edit waits until it is closed.")
            }
            Self::Unfinished { file } => format!("{file} is still being written."),
        }
    }

    fn help(&self) -> Option<String> {
        let help = match self {
            Self::Emptied { .. } => "Write the file again. If it is optional, you can delete it.",
            Self::VanishedWithFolder { .. } => {
                "Put the folder back, or restart the program to do without it."
            }
            _ => return None,
        };
        Some(help.into())
    }
}
