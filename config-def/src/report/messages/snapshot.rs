//! Why a text is no exported schema that this release can read.

use super::Message;
use crate::report::ProblemKind;
use crate::report::secrecy::Shown;

pub(crate) enum SnapshotMessage {
    NoSchema,
    NewerFormat {
        found: u64,
        known: u32,
    },
    Expected(&'static str),
    /// A field has a word that this release does not know. The list has the valid ones.
    UnknownWord(Shown, Vec<&'static str>),
    UnknownMember(Shown),
    MissingMember(&'static str),
}

impl Message for SnapshotMessage {
    fn kind(&self) -> ProblemKind {
        ProblemKind::Schema
    }

    fn text(&self) -> String {
        let damage = match self {
            Self::NoSchema => {
                return "This is no exported schema, since it has no \"format\".".into();
            }
            Self::NewerFormat { found, known } => {
                return format!(
                    "The schema has format {found}, which is newer than this release of config-def. \
                     That reads format {known}."
                );
            }
            Self::Expected(what) => format!("Expected {what}."),
            Self::UnknownWord(word, valid) => {
                format!("\"{word}\" is not one of {}.", valid.join(", "))
            }
            Self::UnknownMember(name) => format!("The format has no member \"{name}\" here."),
            Self::MissingMember(name) => format!("The member \"{name}\" is missing."),
        };
        format!("The schema is damaged. {damage}")
    }

    fn help(&self) -> Option<String> {
        Some(match self {
            Self::NewerFormat { .. } => "upgrade config-def".into(),
            _ => "export it from the program, as `--config-docs schema` does".into(),
        })
    }
}
