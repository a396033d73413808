//! What a program can ask about its files.

use crate::report::Origin;
use std::fmt;
use std::path::{Path, PathBuf};

/// Whose configuration a file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scope {
    /// That of all users, as in `/etc/lint`.
    System,
    /// That of the user, as in `~/.config/lint`.
    User,
    /// That of the project that the tool runs in.
    Project,
    /// The program, `PREFIX_CONFIG` or `--config` names the file.
    Named,
}

/// A file that a loader reads, or would read if it existed. See
/// [`Loader::locations`](crate::Loader::locations).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub(super) scope: Scope,
    pub(super) path: PathBuf,
    pub(super) table: Option<String>,
    pub(super) exists: bool,
    pub(super) included_by: Option<Origin>,
}

impl Location {
    /// The scope of the file. An included one has that of the file which includes it.
    pub fn scope(&self) -> Scope {
        self.scope
    }

    /// The path, with its links left as they are.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The table that holds the tool's keys, in a file that tools share.
    pub fn table(&self) -> Option<&str> {
        self.table.as_deref()
    }

    /// Whether there is such a file.
    pub fn exists(&self) -> bool {
        self.exists
    }

    /// The place in another file that includes this one.
    pub fn included_by(&self) -> Option<&Origin> {
        self.included_by.as_ref()
    }
}

/// The name in lower case, such as `user`.
impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::System => "system",
            Self::User => "user",
            Self::Project => "project",
            Self::Named => "named",
        })
    }
}
