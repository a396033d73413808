//! The command line: which flags there are, and what a user typed.
//!
//! clap splits the words and lays out the help. It checks no value of a key, so that one report has
//! every problem, and none of its errors is shown, since they quote words that may be secrets.

// Each module uses only those above it.
mod flag;

mod table;

mod clash;
mod document;

mod help;

mod command;

mod mistake;

mod parse;
mod values;

mod typed;

pub(crate) use command::{Purpose, add_flags, add_flags_early};
pub(crate) use flag::Flags;
pub use flag::{BuiltinFlag, Flag};
pub(crate) use parse::{Parsed, Stop, help_for, parse};
pub(crate) use table::Table;
pub(crate) use typed::{Request, Typed};
