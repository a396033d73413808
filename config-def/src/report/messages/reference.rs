//! What can go wrong with a reference, and with the expansion of a value in a `.env` file.

use super::Message;
use super::source::ReadError;
use crate::limits::{FILE_BYTES, NESTING};
use crate::report::secrecy::Shown;
use crate::report::{Problem, ProblemKind, Severity};
use std::fmt;

/// What is wrong with a value, or doubtful in it. It holds no value and no fallback.
#[derive(Clone)]
pub(crate) enum ReferenceMessage {
    Placeholder,
    Unclosed,
    TurnedOff {
        provider: Shown,
    },
    NoProvider {
        provider: Shown,
        known: Vec<Shown>,
    },
    Provider {
        provider: Shown,
        error: Shown,
    },
    TooMuchText,
    InProjectFile,
    MalformedEnv,
    MalformedPath {
        provider: Shown,
    },
    FolderInName,
    VariableDenied {
        name: Shown,
    },
    VariableNotUnicode {
        name: Shown,
    },
    VariableUnset {
        name: Shown,
    },
    FileDenied {
        path: Shown,
    },
    FileUnreadable {
        path: Shown,
        reason: ReadError,
    },
    /// `reason` is the message of the file's own syntax error.
    FileBroken {
        reason: Shown,
        line: usize,
    },
    KeyAbsent {
        path: Shown,
        key: Shown,
    },
    /// The file that `NAME_FILE` names cannot be read.
    NamedFile {
        variable: Shown,
        reason: ReadError,
    },
    /// A warning: the whole value is `${NAME}`, and references are off.
    NotResolved,
    /// A warning: the whole value is `${NAME-TEXT}`, which only a `.env` file knows.
    FallbackWithoutColon,

    // The rest are for `.env` files.
    Malformed,
    TooDeep,
    DollarBeforeReference,
    Undefined {
        name: Shown,
    },
    /// `${NAME:?why}` found no value.
    Required {
        name: Shown,
        why: Shown,
    },
    /// The value uses an earlier line, which has a problem of its own.
    Inherited {
        name: Shown,
        cause: Box<Self>,
    },
    /// A warning: other readers make one `$` of `$$`.
    DoubleDollar,
    /// A warning: other readers expand `$NAME`.
    BareName {
        name: Shown,
    },
}

/// A [`ReferenceMessage`] with the key whose value it is about.
struct AboutKey {
    key: Shown,
    message: ReferenceMessage,
}

const SINGLE_QUOTES: &str = "To keep the text as it is, put the value in single quotes.";

impl ReferenceMessage {
    /// The error or warning about the value of `key`. It has no place yet.
    pub fn problem(self, key: &Shown) -> Problem {
        let message = AboutKey {
            key: key.clone(),
            message: self,
        };
        Problem::of(message).about(key)
    }

    /// This message, as that of a value which uses the line `name`. Only the last link of a chain is
    /// kept, so that a message has a bounded size.
    pub fn inherited_from(&self, name: Shown) -> Self {
        let cause = match self {
            Self::Inherited { cause, .. } => cause.clone(),
            cause => Box::new(cause.clone()),
        };
        Self::Inherited { name, cause }
    }

    fn severity(&self) -> Severity {
        match self {
            Self::Inherited { cause, .. } => cause.severity(),
            Self::NotResolved
            | Self::FallbackWithoutColon
            | Self::DoubleDollar
            | Self::BareName { .. } => Severity::Warning,
            _ => Severity::Error,
        }
    }
}

impl Message for AboutKey {
    fn kind(&self) -> ProblemKind {
        ProblemKind::Reference
    }

    fn text(&self) -> String {
        let Self { key, message } = self;
        match self.severity() {
            Severity::Error => format!("Cannot resolve {key}. {message}"),
            Severity::Warning => format!("The value of {key} may not be what was meant. {message}"),
        }
    }

    fn severity(&self) -> Severity {
        self.message.severity()
    }
}

impl fmt::Display for ReferenceMessage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Placeholder => f.write_str(
                "The whole secret is a placeholder that nothing has filled in. \
                 To read a variable, write ${env:NAME}.",
            ),
            Self::Unclosed => {
                f.write_str("A reference has no closing }, or holds another reference.")
            }
            Self::TurnedOff { provider } => write!(
                f,
                "This program has not turned ${{{provider}:...}} references on, \
                 which takes .references() on its loader. Write the value itself."
            ),
            Self::NoProvider { provider, known } => {
                let known: Vec<&str> = known.iter().map(|name| &**name).collect();
                write!(
                    f,
                    "There is no provider {provider}. The providers are: {}. \
                     For a plain ${{, write $${{.",
                    known.join(", ")
                )
            }
            Self::Provider { provider, error } => {
                write!(f, "The provider {provider} says: {error}")
            }
            Self::TooMuchText => write!(
                f,
                "All references together give more than the limit of {} MiB.",
                FILE_BYTES >> 20
            ),
            Self::InProjectFile => f.write_str(
                "A project's file may not read variables or other files, since anybody may have \
                 written it. Write the value itself, or set the key in your own configuration.",
            ),
            Self::MalformedEnv => {
                f.write_str("Write it as ${env:NAME}, or with a fallback as ${env:NAME:-TEXT}.")
            }
            Self::MalformedPath { provider } => {
                write!(f, "Write it as ${{{provider}:PATH:NAME}}.")
            }
            Self::FolderInName => f.write_str(
                "In ${directory:PATH:NAME}, NAME must be the name of a file, with no folder.",
            ),
            Self::VariableDenied { name } => {
                write!(
                    f,
                    "This program does not let references read the variable {name}."
                )
            }
            Self::VariableNotUnicode { name } => {
                write!(f, "The variable {name} is not valid Unicode.")
            }
            Self::VariableUnset { name } => write!(
                f,
                "The variable {name} is not set. Set it, or give a fallback as in \
                 ${{env:NAME:-TEXT}}. For a plain ${{, write $${{."
            ),
            Self::FileDenied { path } => write!(
                f,
                "Cannot read {path}. It is no file in the folders that this program lets \
                 references read."
            ),
            Self::FileUnreadable { path, reason } => write!(f, "Cannot read {path}. {reason}"),
            Self::FileBroken { reason, line } => {
                write!(f, "{reason} See line {line} of that file.")
            }
            Self::KeyAbsent { path, key } => write!(f, "{path} has no key {key}."),
            Self::NamedFile { variable, reason } => {
                write!(f, "Cannot read the file that {variable} names. {reason}")
            }
            Self::NotResolved => f.write_str(
                "It looks like a reference to a variable, but this program has not turned \
                 references on, so it stays as it is. Write the value itself. A program reads \
                 the variable with .references(), and keeps the text with references = false.",
            ),
            Self::FallbackWithoutColon => f.write_str(
                "A fallback follows :- as in ${NAME:-TEXT}, so this text stays as it is. \
                 For a plain ${, write $${.",
            ),
            Self::Malformed => write!(
                f,
                "A ${{ starts none of ${{NAME}}, ${{NAME:-TEXT}}, ${{NAME-TEXT}}, \
                 ${{NAME:+TEXT}} and ${{NAME:?WHY}}. {SINGLE_QUOTES}"
            ),
            Self::TooDeep => {
                write!(
                    f,
                    "Fallbacks nest more than {NESTING} deep. {SINGLE_QUOTES}"
                )
            }
            Self::DollarBeforeReference => f.write_str(
                "A $ stands right before a reference, which would escape it. \
                 Make the $ a part of what the reference gives.",
            ),
            Self::Undefined { name } => write!(
                f,
                "The variable {name} is not set, in the environment or on an earlier line. Set it, \
                 or give a fallback as in ${{NAME:-TEXT}}. {SINGLE_QUOTES}"
            ),
            Self::Required { name, why } if why.is_empty() => {
                write!(
                    f,
                    "The variable {name} has no value, and the file requires one."
                )
            }
            Self::Required { name, why } => {
                write!(
                    f,
                    "The variable {name} has no value, and the file requires one: {why}"
                )
            }
            Self::Inherited { name, cause } => {
                write!(f, "It uses the earlier line that sets {name}. {cause}")
            }
            Self::DoubleDollar => write!(
                f,
                "Both signs of $$ stay, though Compose keeps only one. For one, write a single $. \
                 {SINGLE_QUOTES}"
            ),
            Self::BareName { name } => write!(
                f,
                "${name} stays as it is, though there is such a variable. For its value, write \
                 ${{{name}}}. {SINGLE_QUOTES}"
            ),
        }
    }
}
