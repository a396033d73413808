//! Finds the files of a scope, without reading them as sources.

use super::{Discover, Location, Scope, folders};
use crate::format::Format;
use crate::name::glob;
use crate::report::Layer;
use crate::report::messages::discovery::DiscoveryMessage;
use crate::report::messages::source::ReadError;
use crate::source::disk::{FileType, NameFilter};
use crate::source::{Presence, Reading, origin_of, shown_path};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// The folder beside a main file whose files are read after it.
const DROP_IN_FOLDER: &str = "conf.d";

/// What a scope has, weakest first.
pub(super) struct ScopeFiles<'d> {
    /// The file that exists, or else the one to create.
    pub main: FoundFile<'d>,
    pub drop_ins: Vec<FoundFile<'d>>,
    /// For a project, the real path of the folder that its files may not leave.
    pub project: Option<PathBuf>,
}

pub(super) struct FoundFile<'d> {
    pub path: PathBuf,
    /// Our table, in a file that tools share.
    pub table: Option<&'d str>,
    pub exists: bool,
    /// The file is to be read. If it exists and this is false, the reason has been reported.
    pub is_usable: bool,
}

impl FoundFile<'_> {
    pub fn existing(path: PathBuf) -> Self {
        Self {
            path,
            table: None,
            exists: true,
            is_usable: true,
        }
    }

    /// The file to create under a name that has no extension yet.
    pub fn to_create(discover: &Discover, stem: &Path) -> Self {
        let extension = discover
            .formats
            .first()
            .map_or("toml", |format| format.extensions()[0]);
        Self {
            path: stem.with_added_extension(extension),
            table: None,
            exists: false,
            is_usable: false,
        }
    }

    pub fn location(&self, scope: Scope) -> Location {
        Location {
            scope,
            path: self.path.clone(),
            table: self.table.map(String::from),
            exists: self.exists,
            included_by: None,
        }
    }
}

impl ScopeFiles<'_> {
    fn is_empty(&self) -> bool {
        !self.main.exists && self.drop_ins.is_empty()
    }
}

impl Reading<'_> {
    /// The files of a standard scope. `None` if the scope has no place here.
    pub(super) fn search<'d>(
        &mut self,
        discover: &'d Discover,
        scope: Scope,
    ) -> Option<ScopeFiles<'d>> {
        let (environment, tool) = (&self.references.environment, &discover.tool);
        let folders = match scope {
            Scope::System => (discover.system_folders.clone())
                .unwrap_or_else(|| folders::system(environment, tool)),
            Scope::User => (discover.user_folders.clone())
                .unwrap_or_else(|| Vec::from_iter(folders::user(environment, tool))),
            Scope::Project => return self.search_project(discover),
            Scope::Named => return None,
        };
        let mut found = None;
        for folder in folders {
            if !found
                .insert(self.search_folder(discover, &folder))
                .is_empty()
            {
                break;
            }
        }
        found
    }

    /// The files of a path in `PREFIX_CONFIG`, which must exist. A folder is read as the user's is.
    pub(super) fn search_named<'d>(
        &mut self,
        discover: &'d Discover,
        path: PathBuf,
    ) -> ScopeFiles<'d> {
        let located = self.contents.disk.locate(&path);
        if located.is_dir() {
            return self.search_folder(discover, &path);
        }
        let (exists, table) = (located.exists(), discover.table_in(&path));
        let main = FoundFile {
            exists,
            table,
            ..FoundFile::existing(path)
        };
        ScopeFiles {
            main,
            drop_ins: Vec::new(),
            project: None,
        }
    }

    fn search_folder<'d>(&mut self, discover: &Discover, folder: &Path) -> ScopeFiles<'d> {
        let stem = folder.join(&discover.folder_name);
        let main = self.one_of(discover, std::slice::from_ref(&stem));
        ScopeFiles {
            main: main.unwrap_or_else(|| FoundFile::to_create(discover, &stem)),
            drop_ins: self.drop_ins(&folder.join(DROP_IN_FOLDER)),
            project: None,
        }
    }

    /// The one file that has any of these names and an extension. It is an error if there are two.
    pub(super) fn one_of<'d>(
        &mut self,
        discover: &Discover,
        stems: &[PathBuf],
    ) -> Option<FoundFile<'d>> {
        let extensions = || {
            discover
                .formats
                .iter()
                .flat_map(|format| format.extensions())
        };
        let paths = stems
            .iter()
            .flat_map(|stem| extensions().map(|it| stem.with_added_extension(it)));
        let mut found = Vec::new();
        for path in paths {
            match self.is_file(&path) {
                Ok(true) => found.push(path),
                Ok(false) => {}
                // An unreadable folder is skipped, since a process that has dropped its privileges
                // often keeps root's `HOME`.
                Err(reason) => {
                    let folder = path.parent().unwrap_or(&path);
                    let message = DiscoveryMessage::FolderSkipped {
                        folder: shown_path(folder),
                        reason,
                    };
                    self.report_discovery(folder, message);
                    break;
                }
            }
        }
        if let [first, second, ..] = &found[..] {
            self.report_rivals(first, second);
        }
        let is_usable = found.len() == 1;
        Some(FoundFile {
            is_usable,
            ..FoundFile::existing(found.into_iter().next()?)
        })
    }

    /// Whether there is a file at a path. A link to nothing is none, and gives a warning.
    pub(super) fn is_file(&mut self, path: &Path) -> Result<bool, ReadError> {
        match self.contents.disk.file_type(path) {
            Ok(file_type) => Ok(!matches!(file_type, FileType::Folder)),
            Err(ReadError::Absent) => {
                self.report_absent(Layer::File, path, Presence::Optional);
                Ok(false)
            }
            Err(reason) => Err(reason),
        }
    }

    /// The files of a `conf.d` folder, in order of name.
    fn drop_ins<'d>(&mut self, folder: &Path) -> Vec<FoundFile<'d>> {
        // If the folder cannot be looked up, the search for the main file has already warned of that.
        if !matches!(self.contents.disk.file_type(folder), Ok(FileType::Folder)) {
            return Vec::new();
        }
        let paths = self.files_matching(folder, "*").unwrap_or_else(|reason| {
            self.fail(origin_of(Layer::File, folder), reason);
            Vec::new()
        });
        let (mut files, mut by_stem) = (Vec::new(), HashMap::new());
        for path in paths {
            if Format::of(&path).or(self.default_format).is_none() {
                self.report_discovery(
                    &path,
                    DiscoveryMessage::NoFormat {
                        file: shown_path(&path),
                    },
                );
            } else if let Some(first) = by_stem.insert(path.with_extension(""), path.clone()) {
                self.report_rivals(&first, &path);
            } else {
                files.push(FoundFile::existing(path));
            }
        }
        files
    }

    /// The files in a folder whose names fit a pattern, in order of name.
    pub(super) fn files_matching(
        &mut self,
        folder: &Path,
        pattern: &str,
    ) -> Result<Vec<PathBuf>, ReadError> {
        // A watch keeps one filter for each folder, so a second one must also pass the names of the first.
        let is_first = self.discovery.listed.insert(folder.to_owned());
        let own = is_first.then(|| pattern.to_owned());
        let filter = NameFilter::new(move |names| {
            names.retain(|name| own.as_ref().is_none_or(|pattern| fits(pattern, name)));
        });
        let listed = if folder == Path::new("") {
            Path::new(".")
        } else {
            folder
        };
        let names = self.contents.disk.names(listed, &filter)?;
        let names = names.iter().filter(|name| fits(pattern, name));
        let mut paths: Vec<PathBuf> = names.map(|name| folder.join(name)).collect();
        // What is wrong with a file that cannot be looked at is reported when it is read.
        paths.retain(|path| self.is_file(path).unwrap_or(true));
        Ok(paths)
    }

    fn report_rivals(&mut self, first: &Path, second: &Path) {
        // Neither file is read, but a watch must notice when one of them goes.
        self.contents.disk.deny(first);
        self.contents.disk.deny(second);
        let message = DiscoveryMessage::TwoFiles {
            first: shown_path(first),
            second: shown_path(second),
        };
        self.report_discovery(second, message);
    }
}

/// As in a shell, a hidden name fits only a pattern that starts with a dot. A leftover fits none.
fn fits(pattern: &str, name: &str) -> bool {
    glob::matches(pattern, name)
        && (pattern.starts_with('.') || !name.starts_with('.'))
        && !folders::is_leftover(name)
}
