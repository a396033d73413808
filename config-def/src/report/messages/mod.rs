//! Everything that a problem can say, as data, and the words for it.
//!
//! Each stage of a load has one file here. A message holds numbers, `&'static str`, small enums and
//! [`Shown`](super::secrecy::Shown) text, but never a `String`. So text from a source can only get
//! into a message by way of the function that decides on hiding.

#[cfg(feature = "cli")]
pub(crate) mod cli;
#[cfg(all(feature = "cli", feature = "edit"))]
pub(crate) mod config_command;
#[cfg(feature = "schema")]
pub(crate) mod definition;
#[cfg(feature = "discover")]
pub(crate) mod discovery;
#[cfg(feature = "edit")]
pub(crate) mod edit;
mod format;
mod key;
mod output;
mod program;
pub(crate) mod reference;
#[cfg(feature = "schema")]
pub(crate) mod snapshot;
pub(crate) mod source;
mod value;
pub(crate) mod variables;
#[cfg(feature = "watch")]
pub(crate) mod watch;

pub(crate) use format::{FormatMessage, SyntaxReason};
pub(crate) use key::{Cause, KeyMessage, Remedy, UnknownHint};
pub(crate) use output::OutputMessage;
pub(crate) use program::ProgramMessage;
pub(crate) use value::{EmptyValue, Reason, ValueMessage};

use super::{ProblemKind, Severity};

/// What a [`Problem`](super::Problem) says.
pub(crate) trait Message: Send + Sync + 'static {
    fn kind(&self) -> ProblemKind;

    /// What is wrong, in one line and without the place.
    fn text(&self) -> String;

    /// What to do about it, where the text does not already say so.
    fn help(&self) -> Option<String> {
        None
    }

    fn severity(&self) -> Severity {
        Severity::Error
    }
}
