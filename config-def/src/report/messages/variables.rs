//! What can go wrong with the variables of the environment and of `.env` files.

use super::Message;
use crate::report::secrecy::Shown;
use crate::report::{ProblemKind, Severity};

pub(crate) enum VariableMessage {
    /// The schema has no prefix and no field with `env`.
    NoneCanBeRead,
    ServiceLinks {
        names: Vec<Shown>,
    },
    Repeated {
        key: Shown,
        lines: (usize, usize),
    },
    Quotes {
        name: Shown,
    },
    /// A `.env` file sets the variable that names a tool's files.
    NamesFiles {
        name: Shown,
    },
    /// `NAME_FILE` is set for a key that is no secret. `name` is without the `_FILE`.
    FileNotRead {
        name: Shown,
        severity: Severity,
    },
}

impl Message for VariableMessage {
    fn kind(&self) -> ProblemKind {
        match self {
            Self::NoneCanBeRead => ProblemKind::Schema,
            Self::ServiceLinks { .. } | Self::NamesFiles { .. } => ProblemKind::Source,
            Self::Repeated { .. } => ProblemKind::Conflict,
            Self::Quotes { .. } => ProblemKind::Syntax,
            Self::FileNotRead { .. } => ProblemKind::UnknownKey,
        }
    }

    fn text(&self) -> String {
        match self {
            Self::NoneCanBeRead => "The loader reads variables, but none can set a key. Give the \
                struct an env_prefix, call .env_prefix() on the loader, or mark fields with env."
                .into(),
            Self::ServiceLinks { names } => {
                let names: Vec<&str> = names.iter().map(|name| &**name).collect();
                format!(
                    "These variables are Kubernetes service links, and are skipped: {}",
                    names.join(", ")
                )
            }
            Self::Repeated {
                key,
                lines: (first, second),
            } => format!(
                "{key} is given twice, on line {first} and line {second}. The last one wins."
            ),
            Self::Quotes { name } => format!(
                "The value of {name} has quotes around it, which are part of the value in a \
                 variable. Remove them, unless they are meant."
            ),
            Self::NamesFiles { name } => format!(
                "A .env file may not set {name}, since a project could then choose files that are \
                 trusted. Set it in the environment."
            ),
            Self::FileNotRead { name, .. } => format!(
                "Unknown variable {name}_FILE. The file is not read, since {name} is no secret. \
                 Set {name} to the value itself."
            ),
        }
    }

    fn help(&self) -> Option<String> {
        matches!(self, Self::ServiceLinks { .. })
            .then(|| "set enableServiceLinks: false in the Pod, or rename the Service".into())
    }

    fn severity(&self) -> Severity {
        match self {
            Self::NoneCanBeRead | Self::NamesFiles { .. } => Severity::Error,
            Self::FileNotRead { severity, .. } => *severity,
            Self::ServiceLinks { .. } | Self::Repeated { .. } | Self::Quotes { .. } => {
                Severity::Warning
            }
        }
    }
}
