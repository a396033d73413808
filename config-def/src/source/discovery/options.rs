//! Where a tool looks for its files.

use crate::format::Format;
use std::path::{Path, PathBuf};

/// The names and places of a tool's files, for [`Loader::discover`](crate::Loader::discover), which
/// also takes the tool's name alone.
///
/// ```
/// use config_def::{Discover, Format};
///
/// let places = Discover::new("lint")
///     .formats([Format::Toml])
///     .table("pyproject.toml", "tool.lint")
///     .start("src/app");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Discover {
    pub(super) tool: String,
    pub(super) start: Option<PathBuf>,
    pub(super) project_names: Vec<String>,
    pub(super) folder_name: String,
    pub(super) formats: Vec<Format>,
    /// The name of each file that tools share, with our table in it.
    pub(super) shared_files: Vec<(String, String)>,
    pub(super) system_folders: Option<Vec<PathBuf>>,
    pub(super) user_folders: Option<Vec<PathBuf>>,
    pub(super) variable: Option<String>,
    pub(super) checks_owner: bool,
}

impl Discover {
    /// The standard places of the tool that has this name.
    pub fn new(tool: impl Into<String>) -> Self {
        let tool = tool.into();
        let mut formats = Format::ALL.to_vec();
        // A new file gets the first format.
        formats.sort_by_key(|&format| cfg!(feature = "toml") && format != Format::Toml);
        Self {
            project_names: vec![tool.clone(), format!(".{tool}")],
            tool,
            start: None,
            folder_name: "config".into(),
            formats,
            shared_files: Vec::new(),
            system_folders: None,
            user_folders: None,
            variable: None,
            checks_owner: true,
        }
    }

    /// Starts the search for the project's file in this folder, and not in the working directory.
    pub fn start(mut self, folder: impl AsRef<Path>) -> Self {
        self.start = Some(folder.as_ref().to_owned());
        self
    }

    /// Gives the names of a project's file, without an extension, in place of `TOOL` and `.TOOL`.
    /// A name may start with a folder, as `.config/lint` does. A new file gets the first.
    pub fn project_names(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.project_names = names.into_iter().map(Into::into).collect();
        self
    }

    /// Gives the name of the file in the system's and the user's folder, without an extension, in
    /// place of `config`.
    pub fn name_in_folder(mut self, name: impl Into<String>) -> Self {
        self.folder_name = name.into();
        self
    }

    /// Looks only for files in these formats. A new file gets the first.
    pub fn formats(mut self, formats: impl IntoIterator<Item = Format>) -> Self {
        self.formats = formats.into_iter().collect();
        self
    }

    /// Lets a table of a file that tools share be a project's file, as `tool.lint` of
    /// `pyproject.toml`. A file of the tool's own in the same folder comes first.
    pub fn table(mut self, file: impl Into<String>, table: impl Into<String>) -> Self {
        self.shared_files.push((file.into(), table.into()));
        self
    }

    /// Replaces the system's folders. The first that has a file is read.
    /// An empty list leaves this scope out.
    pub fn system_folders(mut self, folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.system_folders = Some(owned(folders));
        self
    }

    /// Replaces the user's folder. The first that has a file is read.
    /// An empty list leaves this scope out.
    pub fn user_folders(mut self, folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.user_folders = Some(owned(folders));
        self
    }

    /// Gives the variable that names files in place of the standard ones, instead of `PREFIX_CONFIG`.
    pub fn variable(mut self, name: impl Into<String>) -> Self {
        self.variable = Some(name.into());
        self
    }

    /// Reads a project's file whoever owns it. Without this, it must be the user's or root's.
    pub fn any_owner(mut self) -> Self {
        self.checks_owner = false;
        self
    }

    /// The table that is ours in a file, if tools share the files of that name.
    pub(super) fn table_in(&self, path: &Path) -> Option<&str> {
        let (_, table) = self
            .shared_files
            .iter()
            .find(|(name, _)| path.ends_with(name))?;
        Some(table)
    }
}

impl From<&str> for Discover {
    fn from(tool: &str) -> Self {
        Self::new(tool)
    }
}

impl From<String> for Discover {
    fn from(tool: String) -> Self {
        Self::new(tool)
    }
}

fn owned(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Vec<PathBuf> {
    folders
        .into_iter()
        .map(|folder| folder.as_ref().to_owned())
        .collect()
}
