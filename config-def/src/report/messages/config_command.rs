//! Why the `config` subcommand cannot do what it is asked to.

use super::Message;
use crate::report::secrecy::Shown;
use crate::report::{Error, Problem, ProblemKind};

pub(crate) enum CommandMessage {
    /// The scope with this name has no file here.
    NoPlace(Shown),
    NoFile,
    NoValue,
    SeveralWords,
    EmptyInput,
    UnreadableInput(Shown),
    IncludesAreNoValue(Shown),
    Exists(Shown),
    NoCopy(Shown),
    EditorFailed {
        editor: Shown,
        reason: Shown,
    },
}

impl Message for CommandMessage {
    fn kind(&self) -> ProblemKind {
        match self {
            Self::Exists(_) | Self::NoCopy(_) | Self::EditorFailed { .. } => ProblemKind::Edit,
            _ => ProblemKind::Usage,
        }
    }

    fn text(&self) -> String {
        match self {
            Self::NoPlace(scope) => {
                format!("There is no place for a {scope} file here. Name a file with --file.")
            }
            Self::NoFile => "There is no file to use. Name one with --file.".into(),
            Self::NoValue => "The value is missing. Type it after the key, or add --stdin.".into(),
            Self::SeveralWords => {
                "More than a value follows the key. Put a value with spaces in quotes, \
                write a list with commas, and see --help for the flags."
                    .into()
            }
            Self::EmptyInput => {
                "Standard input is empty. To set an empty value, type it as \"\".".into()
            }
            Self::UnreadableInput(error) => format!("Cannot read standard input: {error}."),
            Self::IncludesAreNoValue(key) => {
                format!("Each file has its own {key}. `config path` shows what they include.")
            }
            Self::Exists(file) => {
                format!("{file} exists already. Change it with `config set` or `config edit`.")
            }
            Self::NoCopy(error) => format!("Cannot make a copy for the editor: {error}."),
            Self::EditorFailed { editor, reason } => format!(
                "The editor {editor} failed ({reason}), so nothing is saved. Name another in VISUAL."
            ),
        }
    }
}

impl From<CommandMessage> for Error {
    fn from(message: CommandMessage) -> Self {
        Self::new(vec![Problem::of(message)])
    }
}
