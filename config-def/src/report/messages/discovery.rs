//! What can go wrong in the search for a tool's files, and with their includes.

use super::Message;
use super::source::ReadError;
use crate::limits::{INCLUDE_DEPTH, INCLUDES};
use crate::report::secrecy::Shown;
use crate::report::{ProblemKind, Severity};

pub(crate) enum DiscoveryMessage {
    /// Two files stand in the place of one.
    TwoFiles {
        first: Shown,
        second: Shown,
    },
    /// `variable` is the one with which the user can name the file.
    ForeignOwner {
        file: Shown,
        variable: Option<Shown>,
    },
    FolderSkipped {
        folder: Shown,
        reason: ReadError,
    },
    /// A file in `conf.d` has no known extension.
    NoFormat {
        file: Shown,
    },
    /// A shared file has our table, but another file in its folder comes first.
    TableNotRead {
        shared: Shown,
        read: Shown,
    },
    Include(IncludeFault),
}

/// Why an include cannot be followed.
pub(crate) enum IncludeFault {
    Malformed,
    Url,
    Reference,
    StarInFolder,
    NoHome,
    Unreadable {
        path: Shown,
        reason: ReadError,
    },
    LacksTable {
        path: Shown,
    },
    OutsideProject {
        path: Shown,
        project: Shown,
    },
    /// The first and the last file of the chain are the same.
    Cycle {
        chain: Vec<Shown>,
    },
    TooDeep,
    TooMany,
}

impl Message for DiscoveryMessage {
    fn kind(&self) -> ProblemKind {
        match self {
            Self::TwoFiles { .. } | Self::TableNotRead { .. } => ProblemKind::Conflict,
            Self::Include(IncludeFault::Malformed) => ProblemKind::InvalidValue,
            _ => ProblemKind::Source,
        }
    }

    fn text(&self) -> String {
        match self {
            Self::TwoFiles { first, second } => format!(
                "Both {first} and {second} exist, where one file is expected. Remove or rename one."
            ),
            Self::ForeignOwner { file, .. } => format!(
                "{file} is owned by another user, who could control this program through it, so it \
                 is refused."
            ),
            Self::FolderSkipped { folder, reason } => {
                format!("Cannot look into {folder}, so any file in it is skipped. {reason}")
            }
            Self::NoFormat { file } => format!(
                "{file} is skipped, since its name does not give its format. Give it an extension \
                 such as .toml, or move it out of the folder."
            ),
            Self::TableNotRead { shared, read } => format!(
                "The settings in {shared} are not read, since {read} comes first. Keep them in one \
                 of the two."
            ),
            Self::Include(fault) => fault.text(),
        }
    }

    fn help(&self) -> Option<String> {
        let Self::ForeignOwner { variable, .. } = self else {
            return None;
        };
        Some(match variable {
            Some(variable) => {
                format!("if you trust it, name it in {variable}, or make it yours with chown")
            }
            None => "if you trust it, make it yours with chown; a program allows any owner with \
                     .any_owner()"
                .into(),
        })
    }

    fn severity(&self) -> Severity {
        match self {
            Self::FolderSkipped { .. } | Self::NoFormat { .. } | Self::TableNotRead { .. } => {
                Severity::Warning
            }
            Self::TwoFiles { .. } | Self::ForeignOwner { .. } | Self::Include(_) => Severity::Error,
        }
    }
}

impl IncludeFault {
    fn text(&self) -> String {
        match self {
            Self::Malformed => "This is no include. Write a path, a table with path and \
                optional (true or false), or a list of those."
                .into(),
            Self::Url => "Cannot include a URL. Download the file, and give its path.".into(),
            Self::Reference => "The path of an include takes no reference or variable. Write the \
                path itself, which may start with ~/."
                .into(),
            Self::StarInFolder => "In an include, a * works only in the name of the file. Name \
                each folder."
                .into(),
            Self::NoHome => "Cannot include a path that starts with ~, since the home folder is \
                not known. Set HOME, or write the whole path."
                .into(),
            Self::Unreadable {
                path,
                reason: ReadError::Absent,
            } => format!(
                "Cannot include {path}. It does not exist. If it may be absent, write a table with \
                 path and optional = true."
            ),
            Self::Unreadable { path, reason } => format!("Cannot include {path}. {reason}"),
            Self::LacksTable { path } => {
                format!("Cannot include {path}. It has no table for this program.")
            }
            Self::OutsideProject { path, project } => format!(
                "Cannot include {path}. It is outside the project {project}, which a project's \
                 file may not leave. Include it from your own configuration."
            ),
            Self::Cycle { chain } => {
                let chain: Vec<&str> = chain.iter().map(|file| &**file).collect();
                format!(
                    "The includes form a cycle: {}. Remove one of them.",
                    chain.join(" -> ")
                )
            }
            Self::TooDeep => format!(
                "Includes nest deeper than the limit of {INCLUDE_DEPTH}. Include the files from \
                 one place."
            ),
            Self::TooMany => {
                format!("The files of one load pass the limit of {INCLUDES} includes. Use fewer.")
            }
        }
    }
}
