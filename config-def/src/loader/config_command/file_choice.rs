//! Picks the file that a subcommand works on.

use super::Run;
use super::request::FileChoice;
use crate::loader::edit::FileOfLoader;
use crate::report::messages::config_command::CommandMessage;
use crate::report::secrecy::Shown;
use crate::report::{Error, Layer, Origin, Problem, ProblemKind};
use crate::source::discovery::{Location, Scope};
use crate::source::{File, shown_path};
use std::path::{Path, PathBuf};

/// Which file is meant where no flag says.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Usual {
    /// The strongest that is named or exists in the project, and else the user's.
    Strongest,
    /// As `Strongest`, but never a project's. It is for a secret or a `trusted` key.
    Private,
    /// The project's, even if it has to be created.
    Project,
}

impl Run<'_> {
    /// The file that a flag picks, if one is typed.
    pub fn chosen_path(&self) -> Result<Option<PathBuf>, Error> {
        let path_of = |choice: &FileChoice| match choice {
            FileChoice::Path(path) => Ok(path.clone()),
            FileChoice::Scope(scope) => self
                .path_of_scope(*scope)
                .ok_or_else(|| CommandMessage::NoPlace(Shown::own(scope)).into()),
        };
        self.request.file.as_ref().map(path_of).transpose()
    }

    pub fn file(&self, usual: Usual) -> Result<FileOfLoader, Error> {
        if let Some(path) = self.chosen_path()? {
            return self.file_at(&path);
        }
        let path = self.usual_path(usual).ok_or(CommandMessage::NoFile)?;
        let refusals = self.refusals_of(&path);
        match refusals.is_empty() {
            true => self.file_at(&path),
            false => Err(Error::new(refusals)),
        }
    }

    /// Why a load does not read a file at all, as when another user owns it. No edit would change that.
    fn refusals_of(&self, path: &Path) -> Vec<Problem> {
        let is_whole_file =
            |origin: &Origin| origin.line().is_none() && origin.source() == &*shown_path(path);
        let is_refusal = |problem: &&Problem| {
            problem.kind() == ProblemKind::Source
                && !problem.is_warning()
                && problem.origin().is_some_and(is_whole_file)
        };
        match path.exists() {
            true => self
                .setup
                .merge()
                .1
                .iter()
                .filter(is_refusal)
                .cloned()
                .collect(),
            false => Vec::new(),
        }
    }

    pub fn file_at(&self, path: &Path) -> Result<FileOfLoader, Error> {
        FileOfLoader::new(self.setup, self.load, File::new(path))
    }

    pub fn path_of_scope(&self, scope: Scope) -> Option<PathBuf> {
        (self.setup.location(scope)).map(|location| location.path().to_owned())
    }

    fn usual_path(&self, usual: Usual) -> Option<PathBuf> {
        if usual == Usual::Project
            && let Some(path) = self.path_of_scope(Scope::Project)
        {
            return Some(path);
        }
        let is_wanted = |location: &Location| match location.scope() {
            _ if location.included_by().is_some() => false,
            Scope::Project => location.exists() && usual != Usual::Private,
            scope => scope != Scope::System,
        };
        // The strongest of the user's files may be one in `conf.d`, which is not the one to edit.
        match self.setup.locations().into_iter().rfind(is_wanted) {
            Some(strongest) if strongest.scope() != Scope::User => Some(strongest.path().into()),
            _ => (self.path_of_scope(Scope::User)).or_else(|| self.named_paths().pop()),
        }
    }

    /// The paths that the program gives to its loader and those of `--config`, weakest first.
    pub fn named_paths(&self) -> Vec<PathBuf> {
        let sources = self.setup.sources.iter();
        let files = sources.filter(|source| source.layer() == Layer::File);
        let typed = self.setup.arguments().map(|typed| typed.config_paths());
        files
            .filter_map(|source| Some(source.file()?.path.clone()))
            .chain(typed.unwrap_or_default())
            .collect()
    }
}
