//! The command line: which flags there are, and what a user typed.
//!
//! clap splits the arguments and lays out the help. It checks no value of a key, so that one report
//! has every problem. Its errors are never shown, because they quote arguments that may be secrets.

// Which flags there are.
mod answer_format;
mod docs_format;
mod flag;
mod flag_set;
mod keys;

// How they are added to a clap command.
mod collisions;
mod command;
mod help;
mod stray_words;

// What a user typed.
mod dash_values;
mod invocation;
mod parse;
mod sources;
mod usage;

pub(crate) use answer_format::AnswerFormat;
pub(crate) use command::{CommandUse, add_flags, group_flags};
#[cfg(feature = "edit")]
pub(crate) use docs_format::DocsFormat;
pub(crate) use flag::FlagOptions;
pub use flag::{BuiltinFlag, Flag};
pub(crate) use flag_set::{FlagSet, ModernFlag};
pub(crate) use invocation::{FlagRequest, Invocation};
pub(crate) use keys::Keys;
pub(crate) use parse::{EarlyEnd, Parsed, help_for, parse};
