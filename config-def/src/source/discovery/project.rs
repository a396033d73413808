//! Finds a project's file, from the starting folder upward.

use super::search::{FoundFile, ScopeFiles};
use super::{Discover, folders};
use crate::report::Layer;
use crate::report::messages::discovery::DiscoveryMessage;
use crate::source::contents::Author;
use crate::source::disk::FileType;
use crate::source::{Reading, origin_of, shown_path};
use std::path::{Component, Path, PathBuf};

impl Reading<'_> {
    pub(super) fn search_project<'d>(&mut self, discover: &'d Discover) -> Option<ScopeFiles<'d>> {
        let start = self.start_folder(discover)?;
        // In a worktree and a submodule, `.git` is a file.
        let repository = start
            .ancestors()
            .find(|folder| folder.join(".git").exists());
        let mut found = None;
        for folder in start.ancestors() {
            found = self
                .project_file(discover, folder)
                .map(|file| (file, folder));
            if found.is_some() || Some(folder) == repository {
                break;
            }
        }
        // People keep their home folder in a repository, which does not make all of it one project.
        let home = folders::home(&self.references.environment);
        let repository = repository.filter(|folder| Some(*folder) != home.as_deref());
        let (main, root) = match found {
            Some((file, folder)) => (file, repository.unwrap_or(folder)),
            None => {
                let root = repository.unwrap_or(&start);
                (
                    FoundFile::to_create(discover, &root.join(discover.project_names.first()?)),
                    root,
                )
            }
        };
        let project = Some(root.canonicalize().unwrap_or_else(|_| root.to_owned()));
        Some(ScopeFiles {
            project: project.filter(|_| !self.is_named(&main.path)),
            main,
            drop_ins: Vec::new(),
        })
    }

    /// Whether `--config` names a file, which makes it the user's own.
    fn is_named(&self, path: &Path) -> bool {
        let mut named = self.discovery.named.iter();
        named.any(|named| self.real_path(named) == self.real_path(path))
    }

    /// An absolute path without `..`, so that its ancestors are the folders above it.
    fn start_folder(&mut self, discover: &Discover) -> Option<PathBuf> {
        let given = discover.start.as_deref().unwrap_or(Path::new(""));
        let start: PathBuf = self.contents.disk.base().join(given).components().collect();
        if !start.components().any(|step| step == Component::ParentDir) {
            // It stays relative if the working directory has been deleted.
            return start.is_absolute().then_some(start);
        }
        let real = start.canonicalize();
        real.map_err(|error| self.fail(origin_of(Layer::File, given), error.into()))
            .ok()
    }

    /// The project's file in one folder: the tool's own, or else a shared one that has its table.
    fn project_file<'d>(&mut self, discover: &'d Discover, folder: &Path) -> Option<FoundFile<'d>> {
        let stems: Vec<PathBuf> = discover
            .project_names
            .iter()
            .map(|name| folder.join(name))
            .collect();
        let mut found = self.one_of(discover, &stems);
        for (name, table) in &discover.shared_files {
            let path = folder.join(name);
            // Reading a pipe that another user has put there would never end.
            if !matches!(self.contents.disk.file_type(&path), Ok(FileType::File)) {
                continue;
            }
            let shared = FoundFile {
                table: Some(table),
                ..FoundFile::existing(path)
            };
            let text = self
                .contents
                .disk
                .text(&shared.path, encoding_rs::UTF_8)
                .ok();
            let has_table =
                text.and_then(|text| self.has_table(&shared.document(Author::Project, &text)));
            match (&found, has_table) {
                // A file that cannot be parsed may have the table, so reading it must report that.
                (None, Some(true) | None) => found = Some(shared),
                (Some(read), Some(true)) => {
                    let message = DiscoveryMessage::TableNotRead {
                        shared: shown_path(&shared.path),
                        read: shown_path(&read.path),
                    };
                    self.report_discovery(&shared.path, message);
                }
                _ => {}
            }
        }
        let mut file = found?;
        if file.is_usable
            && discover.checks_owner
            && !self.is_named(&file.path)
            && self.is_foreign(&file.path)
        {
            self.refuse_foreign(&file.path, self.config_variable());
            file.is_usable = false;
        }
        Some(file)
    }
}
