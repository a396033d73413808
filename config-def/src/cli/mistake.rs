//! Says what is wrong with a command line, without quoting what may be a secret.

use super::clash;
use super::table::{Role, Row, Table};
use crate::name::suggest;
use crate::plan::{KeySyntax, ROOT};
use crate::report::secrecy;
use crate::report::{Problem, ProblemKind};
use clap::Command;
use clap::error::{ContextKind, ErrorKind};
use std::error::Error;
use std::ffi::OsString;

/// An error in the command line. These come first in a report.
pub(super) fn usage(message: String) -> Problem {
    let mut problem = Problem::new(ProblemKind::Usage, message);
    problem.0.order = (0, 0);
    problem
}

/// A command line as it was typed, and the flags that it may have.
pub(super) struct Line<'a> {
    pub argv: &'a [OsString],
    pub table: &'a Table,
    /// Every spelling, those of the program and its subcommands too.
    known: Vec<String>,
}

impl<'a> Line<'a> {
    pub fn new(argv: &'a [OsString], table: &'a Table, command: &Command) -> Self {
        let (mut known, mut commands) = (Vec::new(), vec![command]);
        while let Some(command) = commands.pop() {
            let shown = command.get_arguments().filter(|arg| !arg.is_hide_set());
            known.extend(shown.flat_map(clash::spellings));
            commands.extend(command.get_subcommands());
        }
        Self { argv, table, known }
    }

    /// The part of a word before any `=`.
    fn name(&self, at: usize) -> String {
        let word = self.argv[at].to_string_lossy();
        word.split('=').next().unwrap_or("").to_owned()
    }

    /// Whether a word is written as a flag, and stands where one can.
    pub fn is_flag(&self, at: usize) -> bool {
        matches!(self.argv[at].as_encoded_bytes(), [b'-', _, ..])
            && !self.argv[..at].iter().any(|word| word == "--")
    }

    /// The problem of the word at which clap stopped. `after_mistake` says that it also stopped at
    /// the word before. There is none for what is most likely the value of an unknown flag.
    pub fn of_word(&self, at: usize, error: &clap::Error, after_mistake: bool) -> Option<Problem> {
        let (name, before) = (self.name(at), self.argv[at - 1].to_string_lossy());
        if error.kind() == ErrorKind::TooManyValues {
            return Some(of_program(error));
        } else if self.is_flag(at) {
            return Some(self.unknown_flag(at, &name));
        } else if after_mistake && self.is_flag(at - 1) && !before.contains('=') {
            return None;
        }
        let problem = usage(format!("Argument {at} belongs to no flag or command."));
        let subcommand = error.get(ContextKind::SuggestedSubcommand);
        Some(match self.table.spelled(&before) {
            _ if subcommand.is_some() => problem.with_suggestion(subcommand.map(|s| s.to_string())),
            Some(row) if row.is_bool() => problem.with_help(format!(
                "{before} takes a value only after =, as in {before}=false"
            )),
            _ => problem.with_help("put quotes around a value that has spaces"),
        })
    }

    fn unknown_flag(&self, at: usize, name: &str) -> Problem {
        let longs = self.known.iter().filter_map(|flag| flag.strip_prefix("--"));
        let wanted = name.trim_start_matches('-');
        let is_short = name.chars().count() == 2;
        let nearest = suggest::nearest(wanted, longs.clone().filter(|long| *long != wanted))
            .or_else(|| longs.clone().find(|long| long.starts_with(wanted)))
            .filter(|_| !is_short && !wanted.is_empty());
        // More than a letter after one dash, or more than a flag's name, may be a value.
        let is_name = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
        let runs_on = |row: &Row| self.table.hides(row) && name.starts_with(&row.name);
        let is_only_a_name = (is_short || name.starts_with("--"))
            && !wanted.is_empty()
            && name.chars().all(is_name)
            && !self.table.rows.iter().any(runs_on);
        let problem = match is_only_a_name && (nearest.is_some() || !self.follows_secret(at)) {
            true => usage(format!("Unknown flag {}.", secrecy::escape(name))),
            false => usage(format!("Argument {at} is an unknown flag."))
                .with_help("a value that starts with a dash goes after =, as in --flag=-value"),
        };
        problem.with_suggestion(nearest.map(|long| format!("--{long}")))
    }

    /// Whether a word may be a secret, or the rest of one that lost its quotes.
    fn follows_secret(&self, at: usize) -> bool {
        for before in (1..at).rev() {
            let name = self.name(before);
            // A short flag may have its value attached.
            let flag = match name.starts_with("--") {
                true => name.clone(),
                false => name.chars().take(2).collect(),
            };
            let row = self.table.spelled(&flag);
            let hides = |row: &Row| self.table.hides(row) && !self.sets_open_key(row, before);
            if row.is_some_and(hides) || !secrecy::is_plain_key(&name) {
                return true;
            } else if self.known.contains(&flag) {
                break;
            }
        }
        false
    }

    /// Whether the flag at `at` is `--set`, with a pair for a key whose value may be shown.
    fn sets_open_key(&self, row: &Row, at: usize) -> bool {
        let (plan, word) = (self.table.plan, self.argv[at].to_string_lossy());
        let key = match word.strip_prefix(&row.name) {
            Some("") => self.name(at + 1),
            rest => rest
                .and_then(|rest| rest.split('=').nth(1))
                .unwrap_or("")
                .into(),
        };
        let node = plan.find_declared(plan[ROOT].state, &key, KeySyntax::Keys);
        matches!(row.role, Role::Builtin(_))
            && node.is_some_and(|node| plan.is_plain(node) && !plan[node].hidden)
    }
}

/// Any other error of clap. It names arguments as the program declares them.
pub(super) fn of_program(error: &clap::Error) -> Problem {
    let context = |kind| error.get(kind).map_or(String::new(), |c| c.to_string());
    let (arg, value) = (
        context(ContextKind::InvalidArg),
        context(ContextKind::InvalidValue),
    );
    let message = match error.kind() {
        ErrorKind::MissingRequiredArgument => format!("Missing argument: {arg} is required."),
        ErrorKind::MissingSubcommand => format!(
            "Missing command. The commands are: {}",
            context(ContextKind::ValidSubcommand)
        ),
        ErrorKind::InvalidValue if value.is_empty() => format!("{arg} needs a value."),
        ErrorKind::InvalidValue => format!(
            "Invalid value for {arg}. Valid values are: {}",
            context(ContextKind::ValidValue)
        ),
        ErrorKind::ValueValidation => {
            let reason = error.source().map_or(String::new(), ToString::to_string);
            let mut mask = secrecy::Mask::new(&reason);
            mask.hide_parts(&value);
            let reason = (secrecy::is_plain_key(&arg)).then(|| mask.finish());
            let message = format!("Invalid value for {arg}. {}", reason.unwrap_or_default());
            message.trim_end().into()
        }
        ErrorKind::TooManyValues => format!("{arg} got a value that it does not take."),
        ErrorKind::TooFewValues | ErrorKind::WrongNumberOfValues => {
            format!("{arg} got the wrong number of values.")
        }
        ErrorKind::NoEquals => format!("{arg} takes its value after =."),
        ErrorKind::ArgumentConflict if !arg.is_empty() => match context(ContextKind::PriorArg) {
            other if other == arg => given_twice(&arg),
            other if other.is_empty() => format!("{arg} cannot go with the other arguments."),
            other => format!("{arg} cannot go with {other}."),
        },
        ErrorKind::InvalidUtf8 => "An argument is not valid Unicode.".into(),
        _ => "The arguments do not fit the program's usage. See --help.".into(),
    };
    usage(message)
}

pub(super) fn given_twice(flag: &str) -> String {
    format!("{flag} is given more than once. Give it once.")
}
