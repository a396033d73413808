//! Follows the includes of a file.
//!
//! A later source is stronger, so the included files must be added before the file that names them.
//! That file is therefore parsed twice: once aside to learn its includes, and then for the load.

use super::include_list::{self, Include};
use super::{Location, Scope, folders};
use crate::format::Format;
use crate::format::entries::Marks;
use crate::limits::{INCLUDE_DEPTH, INCLUDES};
use crate::report::messages::discovery::{DiscoveryMessage, IncludeFault};
use crate::report::messages::source::ReadError;
use crate::report::{Origin, Problem};
use crate::schema::KeySyntax;
use crate::source::below::entries_at;
use crate::source::contents::{Author, Label, SourceId};
use crate::source::document::{Document, DocumentOutcome};
use crate::source::{Presence, Reading, shown_path};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What the includes of one load have reached.
#[derive(Default)]
pub(super) struct Includes {
    /// The files that are being read, outermost first: each one's real path, and that as it is named.
    open: Vec<(PathBuf, PathBuf)>,
    /// The files that have been read, by real path and table, each with its source unless it failed.
    done: HashMap<(PathBuf, Option<String>), Option<SourceId>>,
    /// How often a file has been named, whether or not it was read.
    count: usize,
}

/// How a load came to a file.
#[derive(Clone)]
pub(super) struct Includer<'a> {
    pub scope: Scope,
    /// For a project's file, the real path of the folder that it may not leave.
    project: Option<&'a Path>,
    /// The place that includes the file. `None` if nothing does.
    place: Option<Arc<Origin>>,
}

impl<'a> Includer<'a> {
    /// The start of a chain of includes, for a file that no other includes.
    pub fn top(scope: Scope, project: Option<&'a Path>) -> Self {
        Self {
            scope,
            project,
            place: None,
        }
    }

    pub fn author(&self) -> Author {
        if self.project.is_some() {
            Author::Project
        } else {
            Author::User
        }
    }

    fn location(&self, path: &Path, table: Option<&str>, exists: bool) -> Location {
        Location {
            scope: self.scope,
            path: path.to_owned(),
            table: table.map(String::from),
            exists,
            included_by: self.place.as_deref().cloned(),
        }
    }
}

impl Reading<'_> {
    /// Adds the files that a document includes, and then the document.
    pub(super) fn add_with_includes(
        &mut self,
        document: &Document<'_>,
        includer: &Includer<'_>,
    ) -> DocumentOutcome {
        let path = document.path.unwrap_or(Path::new(&*document.name));
        let real = self.real_path(path);
        let key = self.discovery.options.include_key.as_deref();
        let key = key.filter(|_| self.format_of(document) != Some(Format::Dotenv));
        if let Some(key) = key {
            self.discovery
                .includes
                .open
                .push((real.clone(), path.to_owned()));
            self.follow_includes(document, path, key, includer);
            self.discovery.includes.open.pop();
        }

        let (earlier_sources, earlier_problems) =
            (self.contents.sources.len(), self.contents.problems.len());
        let outcome = self.add_document(document);
        for source in &mut self.contents.sources[earlier_sources..] {
            source.included_by.clone_from(&includer.place);
        }
        for problem in &mut self.contents.problems[earlier_problems..] {
            problem
                .details()
                .origin
                .iter_mut()
                .for_each(|origin| origin.included_by.clone_from(&includer.place));
        }
        let source =
            matches!(outcome, DocumentOutcome::Added).then_some(earlier_sources as SourceId);
        if let Some((source, key)) = source.zip(key) {
            self.withdraw_include_key(source, key);
        }
        if document.path.is_some() && !matches!(outcome, DocumentOutcome::LacksTable) {
            self.discovery
                .locations
                .push(includer.location(path, document.table, true));
            let file = (real, document.table.map(String::from));
            // A file that is found or named after it was read counts once, in the stronger place.
            if let Some(Some(earlier)) = self.discovery.includes.done.insert(file, source) {
                let root = self.contents[earlier].root;
                (
                    self.contents.store[root].first,
                    self.contents.store[root].last,
                ) = (None, None);
            }
        }
        outcome
    }

    /// The include key is no setting, unless the schema declares it too.
    fn withdraw_include_key(&mut self, source: SourceId, key: &str) {
        if self.graph.find_declared(key, KeySyntax::Keys).is_none() {
            for (entry, _) in entries_at(self.contents, source, key) {
                self.contents.store[entry].marks |= Marks::MOVED;
            }
        }
    }

    fn follow_includes(
        &mut self,
        document: &Document<'_>,
        path: &Path,
        key: &str,
        includer: &Includer<'_>,
    ) {
        let listed = self
            .parse_aside(document)
            .map(|aside| include_list::includes(&aside.contents, aside.source, key));
        for include in listed.unwrap_or_default() {
            let mut origin = match &include {
                Ok(include) => include.origin.clone(),
                Err((origin, _)) => origin.clone(),
            };
            origin.included_by.clone_from(&includer.place);
            let inner = Includer {
                place: Some(Arc::new(origin)),
                ..includer.clone()
            };
            let followed = include
                .map_err(|(_, fault)| fault)
                .and_then(|include| self.follow(&include, document, path, &inner));
            if let Err(fault) = followed {
                self.report_include(&inner, fault);
            }
            if self.discovery.includes.count > INCLUDES {
                return;
            }
        }
    }

    /// Adds each file that one include of the `parent`, which is at `from`, leads to.
    fn follow(
        &mut self,
        include: &Include,
        parent: &Document<'_>,
        from: &Path,
        includer: &Includer<'_>,
    ) -> Result<(), IncludeFault> {
        self.count_include()?;
        let path = self.target(&include.path, from)?;
        // This comes before any look at the path, so that a project cannot learn what exists.
        self.confine(&path, includer)?;
        let pattern = path
            .file_name()
            .and_then(|name| name.to_str())
            .filter(|_| include.path.contains('*'));
        let (Some(pattern), Some(folder)) = (pattern, path.parent()) else {
            return self.include_file(&path, include.presence, parent, includer);
        };
        let paths = match self.files_matching(folder, pattern) {
            Err(ReadError::Absent) if include.presence == Presence::Optional => Vec::new(),
            listed => listed.map_err(|reason| IncludeFault::Unreadable {
                path: shown_path(folder),
                reason,
            })?,
        };
        let own = self.real_path(from);
        for path in paths {
            self.count_include()?;
            // `*.toml` does not mean the file that says so.
            if self.real_path(&path) != own {
                let included = self
                    .confine(&path, includer)
                    .and_then(|()| self.include_file(&path, Presence::Required, parent, includer));
                included.unwrap_or_else(|fault| self.report_include(includer, fault));
            }
            if self.discovery.includes.count > INCLUDES {
                break;
            }
        }
        Ok(())
    }

    fn include_file(
        &mut self,
        path: &Path,
        presence: Presence,
        parent: &Document<'_>,
        includer: &Includer<'_>,
    ) -> Result<(), IncludeFault> {
        let table = (self.discovery.options.discover.as_ref()).and_then(|it| it.table_in(path));
        let (real, Includes { open, done, .. }) = (self.real_path(path), &self.discovery.includes);
        // A file that only a project had included is read again once a trusted file includes it.
        let counts = |earlier: &Option<SourceId>| {
            includer.author() == Author::Project
                || earlier.is_none_or(|earlier| self.contents[earlier].author == Author::User)
        };
        if let Some(start) = open.iter().position(|(open, _)| *open == real) {
            let chain = open[start..]
                .iter()
                .map(|(_, named)| &**named)
                .chain([path]);
            return Err(IncludeFault::Cycle {
                chain: chain.map(shown_path).collect(),
            });
        } else if done
            .get(&(real, table.map(String::from)))
            .is_some_and(counts)
        {
            return Ok(());
        } else if open.len() > INCLUDE_DEPTH {
            return Err(IncludeFault::TooDeep);
        }
        let text = match self.contents.disk.text(path, encoding_rs::UTF_8) {
            Ok(text) => text,
            Err(reason) => {
                let is_absent = matches!(reason, ReadError::Absent);
                self.discovery
                    .locations
                    .push(includer.location(path, table, !is_absent));
                if is_absent && presence == Presence::Optional {
                    self.report_absent(parent.layer, path, presence);
                    return Ok(());
                }
                return Err(IncludeFault::Unreadable {
                    path: shown_path(path),
                    reason,
                });
            }
        };
        let document = Document {
            layer: parent.layer,
            name: Label::Own(path.to_string_lossy().into()),
            path: Some(path),
            format: Format::of(path).or(parent.format),
            table,
            author: includer.author(),
            text: &text,
        };
        match self.add_with_includes(&document, includer) {
            DocumentOutcome::LacksTable => Err(IncludeFault::LacksTable {
                path: shown_path(path),
            }),
            DocumentOutcome::Added | DocumentOutcome::Failed => Ok(()),
        }
    }

    /// The path that is `written` in the file at `from`.
    fn target(&self, written: &str, from: &Path) -> Result<PathBuf, IncludeFault> {
        let folder = Path::new(written).parent().unwrap_or(Path::new(""));
        if written.contains("://") {
            return Err(IncludeFault::Url);
        } else if written.contains("${") {
            return Err(IncludeFault::Reference);
        } else if folder.to_string_lossy().contains('*') || written.contains("**") {
            return Err(IncludeFault::StarInFolder);
        }
        let path = match Path::new(written).strip_prefix("~") {
            Ok(rest) => folders::home(&self.references.environment)
                .ok_or(IncludeFault::NoHome)?
                .join(rest),
            Err(_) => from.with_file_name("").join(written),
        };
        Ok(path.components().collect())
    }

    fn confine(&self, path: &Path, includer: &Includer<'_>) -> Result<(), IncludeFault> {
        match includer.project {
            Some(project) if !self.real_path(path).starts_with(project) => {
                self.contents.disk.deny(path);
                Err(IncludeFault::OutsideProject {
                    path: shown_path(path),
                    project: shown_path(project),
                })
            }
            _ => Ok(()),
        }
    }

    /// A path with no link and no `..` left, as far as it exists.
    pub(super) fn real_path(&self, path: &Path) -> PathBuf {
        let path = self.contents.disk.base().join(path);
        let real = |start: &Path| {
            Some(
                start
                    .canonicalize()
                    .ok()?
                    .join(path.strip_prefix(start).ok()?),
            )
        };
        path.ancestors().find_map(real).unwrap_or(path.clone())
    }

    fn count_include(&mut self) -> Result<(), IncludeFault> {
        self.discovery.includes.count += 1;
        if self.discovery.includes.count > INCLUDES {
            Err(IncludeFault::TooMany)
        } else {
            Ok(())
        }
    }

    fn report_include(&mut self, includer: &Includer<'_>, fault: IncludeFault) {
        if let Some(place) = &includer.place {
            // The file that is not read may have held any key, so none counts as missing.
            self.contents.unread = true;
            self.report(
                Origin::clone(place),
                Problem::of(DiscoveryMessage::Include(fault)),
            );
        }
    }
}
