//! The problems of a command line, and of the flags that a program declares.

use super::Message;
use crate::report::secrecy::Shown;
use crate::report::{ProblemKind, Severity};

/// A flag is always named with its dashes. A position counts the arguments from 1.
pub(crate) enum CliMessage {
    /// The program declares a flag that cannot work.
    BadDeclaration {
        flag: Shown,
        fault: FlagFault,
    },

    /// An argument is no flag, no value and no command. It is not quoted, since it may be a part of
    /// a secret.
    StrayArgument {
        position: usize,
        hint: StrayHint,
    },
    UnknownFlag {
        flag: Shown,
    },
    /// As `UnknownFlag`, for an argument that may be a value.
    UnknownFlagAt {
        position: usize,
    },
    /// A flag is typed after a subcommand of the command that has it.
    FlagTooLate {
        flag: Shown,
        subcommand: Shown,
    },
    /// A flag belongs to a subcommand that was not typed before it.
    FlagOfOtherCommand {
        flag: Shown,
        command: Shown,
    },

    /// `subject` is the flag's key, or the flag itself if it has none.
    NoValue {
        flag: Shown,
        subject: Shown,
    },
    RepeatedJsonArray {
        flag: Shown,
    },
    IncompleteEntry {
        flag: Shown,
        number: usize,
    },
    PairNotUnicode {
        number: usize,
    },
    NotOneOf {
        flag: Shown,
        value: Shown,
        valid: Vec<&'static str>,
    },
    UnknownAnswerFormat {
        flag: Shown,
    },
    TwoFlagsForOneKey {
        loser: Shown,
        winner: Shown,
        key: Shown,
    },
    ModernIsDeprecated,

    /// One of the program's own arguments, named as its usage line has it, is used wrongly.
    OwnArgument {
        argument: Shown,
        fault: ArgumentFault,
    },
    MissingCommand {
        commands: Shown,
    },
    NotUnicode,
    /// Any other error of clap.
    WrongUsage,
}

#[derive(Clone, Copy)]
pub(crate) enum FlagFault {
    DeclaredTwice,
    ImpossibleName,
    ForSection,
    CountsNoNumber,
}

/// The likeliest reason for a stray argument.
pub(crate) enum StrayHint {
    MissingQuotes,
    /// It follows this flag, which takes a value only after `=`.
    MissingEquals {
        flag: Shown,
        example: &'static str,
    },
    /// The problem's suggestion names the command.
    MisspeltCommand,
}

pub(crate) enum ArgumentFault {
    Missing,
    NoValue,
    NotOneOf { valid: Shown },
    Refused { reason: Option<Shown> },
    UnwantedValue,
    WrongNumberOfValues,
    MissingEquals,
    Repeated,
    Conflict { other: Option<Shown> },
}

impl Message for CliMessage {
    fn kind(&self) -> ProblemKind {
        match self {
            Self::BadDeclaration { .. } => ProblemKind::Schema,
            Self::TwoFlagsForOneKey { .. } => ProblemKind::Override,
            Self::ModernIsDeprecated => ProblemKind::Deprecated,
            _ => ProblemKind::Usage,
        }
    }

    fn severity(&self) -> Severity {
        match self {
            Self::TwoFlagsForOneKey { .. } | Self::ModernIsDeprecated => Severity::Warning,
            _ => Severity::Error,
        }
    }

    fn text(&self) -> String {
        match self {
            Self::BadDeclaration { flag, fault } => {
                format!("The program's flag {flag} {}", fault.text())
            }
            Self::StrayArgument { position, .. } => {
                format!("Argument {position} belongs to no flag or command.")
            }
            Self::UnknownFlag { flag } => format!("Unknown flag {flag}."),
            Self::UnknownFlagAt { position } => format!("Argument {position} is an unknown flag."),
            Self::FlagTooLate { flag, subcommand } => {
                format!(
                    "{flag} is no flag of the command {subcommand}. Write it before {subcommand}."
                )
            }
            Self::FlagOfOtherCommand { flag, command } => {
                format!("{flag} is a flag of the command {command}. Write it after {command}.")
            }
            Self::NoValue { subject, .. } => {
                format!(
                    "No value specified for option \"{subject}\" and no default value provided."
                )
            }
            Self::RepeatedJsonArray { flag } => {
                format!("{flag} cannot repeat with a JSON array. Put all items in one array.")
            }
            Self::IncompleteEntry { flag, number } => format!(
                "Entry number {number} of {flag} needs a name and a value. Write {flag} NAME=VALUE."
            ),
            Self::PairNotUnicode { number } => {
                format!("Pair number {number} is not valid Unicode.")
            }
            Self::NotOneOf { flag, value, valid } => format!(
                "Invalid value {value} for {flag}. Valid values are: {}",
                valid.join(", ")
            ),
            Self::UnknownAnswerFormat { flag } => {
                format!("Invalid value for {flag}. Write {flag} alone for text, or {flag}=json.")
            }
            Self::TwoFlagsForOneKey { loser, winner, key } => {
                format!("{loser} and {winner} both set {key}. {winner} wins.")
            }
            Self::ModernIsDeprecated => {
                "--modern is deprecated: the modern order always holds. Leave it out.".into()
            }
            Self::OwnArgument { argument, fault } => fault.text(argument),
            Self::MissingCommand { commands } => {
                format!("Missing command. The commands are: {commands}")
            }
            Self::NotUnicode => "An argument is not valid Unicode.".into(),
            Self::WrongUsage => "The arguments do not fit the program's usage. See --help.".into(),
        }
    }

    fn help(&self) -> Option<String> {
        match self {
            Self::StrayArgument { hint, .. } => match hint {
                StrayHint::MissingQuotes => {
                    Some("put quotes around a value that has spaces".into())
                }
                StrayHint::MissingEquals { flag, example } => Some(format!(
                    "{flag} takes a value only after =, as in {flag}={example}"
                )),
                StrayHint::MisspeltCommand => None,
            },
            Self::UnknownFlagAt { .. } => {
                Some("a value that starts with a dash goes after =, as in --flag=-value".into())
            }
            Self::NoValue { flag, .. } => Some(format!("write {flag}=VALUE")),
            _ => None,
        }
    }
}

impl FlagFault {
    fn text(self) -> &'static str {
        match self {
            Self::DeclaredTwice => "is declared twice. Give one of them another name.",
            Self::ImpossibleName => "cannot be typed. Give it another name.",
            Self::ForSection => "is for a section. Name one of its keys.",
            Self::CountsNoNumber => "counts, but its key is no number. Name an integer key.",
        }
    }
}

impl ArgumentFault {
    fn text(&self, argument: &Shown) -> String {
        match self {
            Self::Missing => format!("Missing argument: {argument} is required."),
            Self::NoValue => format!("{argument} needs a value."),
            Self::NotOneOf { valid } => {
                format!("Invalid value for {argument}. Valid values are: {valid}")
            }
            Self::Refused { reason: None } => format!("Invalid value for {argument}."),
            Self::Refused { reason: Some(why) } => format!("Invalid value for {argument}. {why}"),
            Self::UnwantedValue => format!("{argument} got a value that it does not take."),
            Self::WrongNumberOfValues => format!("{argument} got the wrong number of values."),
            Self::MissingEquals => format!("{argument} takes its value after =."),
            Self::Repeated => format!("{argument} is given more than once. Give it once."),
            Self::Conflict { other: None } => {
                format!("{argument} cannot go with the other arguments.")
            }
            Self::Conflict { other: Some(other) } => format!("{argument} cannot go with {other}."),
        }
    }
}
