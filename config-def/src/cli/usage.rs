//! Says what is wrong with a command line, without quoting what may be a secret.

use super::collisions;
use super::flag_set::{FlagSet, FlagSpec};
use crate::name::suggest;
use crate::report::messages::cli::{ArgumentFault, CliMessage, StrayHint};
use crate::report::secrecy::{self, Mask, Shown};
use crate::report::{Layer, Origin, Problem};
use clap::error::{ContextKind, ErrorKind};
use clap::{ArgMatches, Command};
use std::error::Error;
use std::ffi::OsString;

/// A problem of the command line. These come first in a report.
fn usage_problem(message: CliMessage) -> Problem {
    let mut problem = Problem::of(message);
    problem.details().order = (0, 0);
    problem
}

/// A problem with the use of one of our flags.
pub(super) fn flag_problem(spec: &FlagSpec, message: CliMessage) -> Problem {
    about_key_of(Some(spec), usage_problem(message))
        .with_origin(Origin::new(Layer::Flag, &spec.name))
}

/// Names the key of a flag in a problem, which spares that key a second error for being missing.
fn about_key_of(spec: Option<&FlagSpec>, problem: Problem) -> Problem {
    match spec.and_then(FlagSpec::target) {
        Some(target) if !target.key.is_empty() => problem.about(&Shown::own(&target.key)),
        _ => problem,
    }
}

/// Explains the arguments at which clap stops. A position is an index in `argv`.
pub(super) struct WrongWords<'a> {
    argv: &'a [OsString],
    flags: &'a FlagSet,
    /// The visible flags of the program and of all its subcommands, once a word has been wrong.
    known: Vec<KnownFlag>,
    /// The positions that have been explained.
    explained: Vec<usize>,
}

struct KnownFlag {
    spelling: String,
    /// The names of the subcommands that lead to the command that has the flag.
    command: Vec<String>,
}

impl<'a> WrongWords<'a> {
    pub fn new(argv: &'a [OsString], flags: &'a FlagSet) -> Self {
        Self {
            argv,
            flags,
            known: Vec::new(),
            explained: Vec::new(),
        }
    }

    pub fn count(&self) -> usize {
        self.explained.len()
    }

    /// Whether a word is written as a flag, and stands where a flag can.
    pub fn is_flag(&self, position: usize) -> bool {
        matches!(self.argv[position].as_encoded_bytes(), [b'-', _, ..])
            && !self.argv[..position].iter().any(|word| word == "--")
    }

    /// The problem of a word, or `None` if it is most likely the value of a wrong flag. `before` has
    /// the matches of the words before it.
    pub fn explain(
        &mut self,
        position: usize,
        error: &clap::Error,
        command: &mut Command,
        before: &ArgMatches,
    ) -> Option<Problem> {
        if self.explained.is_empty() {
            // Building adds the arguments of deferred subcommands.
            command.build();
            collect_flags(command, &mut Vec::new(), &mut self.known);
        }
        let follows_wrong_flag = self.explained.last() == Some(&(position - 1))
            && self.is_flag(position - 1)
            && !self.argv[position - 1].as_encoded_bytes().contains(&b'=');
        self.explained.push(position);
        if error.kind() == ErrorKind::TooManyValues {
            Some(explain_clap_error(error))
        } else if self.is_flag(position) {
            let misplaced = self.misplaced_flag(position, before);
            Some(misplaced.unwrap_or_else(|| self.unknown_flag(position)))
        } else {
            (!follows_wrong_flag).then(|| self.stray_argument(position, error))
        }
    }

    /// The part of a word before any `=`.
    fn name(&self, position: usize) -> String {
        let word = self.argv[position].to_string_lossy();
        word.split('=').next().unwrap_or("").to_owned()
    }

    /// As [`Self::name`], less a value that is attached to a short flag.
    fn flag(&self, position: usize) -> String {
        let name = self.name(position);
        match name.starts_with("--") {
            true => name,
            false => name.chars().take(2).collect(),
        }
    }

    fn stray_argument(&self, position: usize, error: &clap::Error) -> Problem {
        let before = self.argv[position - 1].to_string_lossy();
        let command = error.get(ContextKind::SuggestedSubcommand).map(Shown::own);
        let hint = match self.flags.find(&before) {
            _ if command.is_some() => StrayHint::MisspeltCommand,
            Some(spec) if spec.needs_equals() => StrayHint::MissingEquals {
                flag: Shown::own(before),
                example: match spec.flag.count {
                    true => "2",
                    false if spec.takes_answer_format() => "json",
                    false => "false",
                },
            },
            _ => StrayHint::MissingQuotes,
        };
        usage_problem(CliMessage::StrayArgument { position, hint }).suggesting(command)
    }

    /// Says where a flag belongs, if another command than the current one has it.
    fn misplaced_flag(&self, position: usize, before: &ArgMatches) -> Option<Problem> {
        let spelling = self.flag(position);
        if !spelling.starts_with("--") && self.may_continue_secret(position) {
            return None;
        }
        let typed = std::iter::successors(before.subcommand(), |(_, inner)| inner.subcommand());
        let typed: Vec<String> = typed.map(|(name, _)| name.to_owned()).collect();
        // The best owner is a command above the current one, then one below it, then any other.
        let owners = self.known.iter().filter(|known| known.spelling == spelling);
        let owner = owners.map(|known| &known.command).min_by_key(|owner| {
            let (is_above, is_below) = (typed.starts_with(owner), owner.starts_with(&typed));
            (!(is_above && is_below), !is_above, !is_below)
        })?;
        let flag = Shown::own(&spelling);
        let (message, spec) = match typed.strip_prefix(&owner[..]) {
            // The flag is in its place, so the mistake is a later letter of the same word.
            Some([]) => return None,
            Some([next, ..]) => {
                let subcommand = Shown::own(next);
                let message = CliMessage::FlagTooLate { flag, subcommand };
                (message, self.flags.find(&spelling))
            }
            None => {
                let command = Shown::own(owner.join(" "));
                (CliMessage::FlagOfOtherCommand { flag, command }, None)
            }
        };
        Some(about_key_of(spec, usage_problem(message)))
    }

    fn unknown_flag(&self, position: usize) -> Problem {
        let name = self.name(position);
        let wanted = name.trim_start_matches('-');
        let is_short = name.chars().count() == 2;
        let longs = (self.known.iter()).filter_map(|known| known.spelling.strip_prefix("--"));
        let nearest = suggest::nearest(wanted, longs.clone().filter(|long| *long != wanted))
            .or_else(|| longs.clone().find(|long| long.starts_with(wanted)))
            .filter(|_| !is_short && !wanted.is_empty());
        // The word may hold a value if it has several letters after one dash, has a character that
        // flags do not have, or starts with the name of a flag that takes a secret.
        let fits_a_name = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
        let extends = |spec: &FlagSpec| spec.may_take_secret() && name.starts_with(&spec.name);
        let is_only_a_name = (is_short || name.starts_with("--"))
            && !wanted.is_empty()
            && name.chars().all(fits_a_name)
            && !self.flags.specs.iter().any(extends);
        let may_show = is_only_a_name && (nearest.is_some() || !self.may_continue_secret(position));
        let message = match may_show {
            true => CliMessage::UnknownFlag {
                flag: Shown::name(&name),
            },
            false => CliMessage::UnknownFlagAt { position },
        };
        usage_problem(message).suggesting(nearest.map(|long| Shown::own(format!("--{long}"))))
    }

    /// Whether a word may be a secret, or the rest of one that has lost its quotes.
    fn may_continue_secret(&self, position: usize) -> bool {
        for before in (1..position).rev() {
            let flag = self.flag(before);
            let takes_secret =
                |spec: &FlagSpec| spec.may_take_secret() && !self.sets_public_key(spec, before);
            if self.flags.find(&flag).is_some_and(takes_secret)
                || !secrecy::is_plain_key(&self.name(before))
            {
                return true;
            } else if self.known.iter().any(|known| known.spelling == flag) {
                break;
            }
        }
        false
    }

    /// Whether the flag at a position is `--set`, with a pair for a key that is no secret.
    fn sets_public_key(&self, spec: &FlagSpec, position: usize) -> bool {
        let word = self.argv[position].to_string_lossy();
        let key = match word.strip_prefix(&spec.name) {
            Some("") => self.name(position + 1),
            Some(attached) => attached.split('=').nth(1).unwrap_or("").into(),
            None => return false,
        };
        spec.target().is_none() && self.flags.keys.is_public(&key)
    }
}

fn collect_flags(command: &Command, path: &mut Vec<String>, known: &mut Vec<KnownFlag>) {
    let visible = command.get_arguments().filter(|arg| !arg.is_hide_set());
    let spellings = visible.flat_map(collisions::spellings);
    known.extend(spellings.map(|spelling| KnownFlag {
        spelling,
        command: path.clone(),
    }));
    for sub in command.get_subcommands() {
        path.push(sub.get_name().to_owned());
        collect_flags(sub, path, known);
        path.pop();
    }
}

/// Any other error of clap. It names arguments as the program declares them, and quotes no value.
pub(super) fn explain_clap_error(error: &clap::Error) -> Problem {
    let declared = |kind| error.get(kind).map(Shown::own).unwrap_or_default();
    let argument = declared(ContextKind::InvalidArg);
    let value = error.get(ContextKind::InvalidValue);
    let value = value.map(ToString::to_string).unwrap_or_default();
    let fault = match error.kind() {
        ErrorKind::MissingRequiredArgument => ArgumentFault::Missing,
        ErrorKind::InvalidValue if value.is_empty() => ArgumentFault::NoValue,
        ErrorKind::InvalidValue => ArgumentFault::NotOneOf {
            valid: declared(ContextKind::ValidValue),
        },
        ErrorKind::ValueValidation => {
            let reason = error.source().filter(|_| secrecy::is_plain_key(&argument));
            let reason = reason.map(|reason| {
                let reason = reason.to_string();
                let mut mask = Mask::new(&reason);
                mask.hide_parts(&value);
                mask.finish()
            });
            ArgumentFault::Refused { reason }
        }
        ErrorKind::TooManyValues => ArgumentFault::UnwantedValue,
        ErrorKind::TooFewValues | ErrorKind::WrongNumberOfValues => {
            ArgumentFault::WrongNumberOfValues
        }
        ErrorKind::NoEquals => ArgumentFault::MissingEquals,
        ErrorKind::ArgumentConflict if !argument.is_empty() => {
            match declared(ContextKind::PriorArg) {
                other if other == argument => ArgumentFault::Repeated,
                other => ArgumentFault::Conflict {
                    other: (!other.is_empty()).then_some(other),
                },
            }
        }
        ErrorKind::MissingSubcommand => {
            let commands = declared(ContextKind::ValidSubcommand);
            return usage_problem(CliMessage::MissingCommand { commands });
        }
        ErrorKind::InvalidUtf8 => return usage_problem(CliMessage::NotUnicode),
        _ => return usage_problem(CliMessage::WrongUsage),
    };
    usage_problem(CliMessage::OwnArgument { argument, fault })
}
