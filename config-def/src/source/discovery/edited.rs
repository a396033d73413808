//! What discovery says of a file that is being edited, and that may not exist yet.

use super::include::Includer;
use super::{Discover, Scope};
use crate::report::Layer;
use crate::source::Reading;
use crate::source::disk::real_path;
use crate::source::document::Document;
use std::path::{Path, PathBuf};

impl Reading<'_> {
    /// The table that is ours in a file, if tools share the files of that name.
    pub(crate) fn table_in(&self, path: &Path) -> Option<String> {
        let discover = self.discovery.options.discover.as_ref()?;
        discover.table_in(path).map(String::from)
    }

    /// The real path of the project that a file of some layer belongs to. The files must have been read.
    pub(crate) fn project_of(&mut self, path: &Path, layer: Layer) -> Option<PathBuf> {
        let discover = self.discovery.options.discover.as_ref()?;
        let place = place_of(path)?;
        let is_here = |other: &Path| place_of(other).as_ref() == Some(&place);
        let locations = self.discovery.locations.iter();
        let scopes: Vec<Scope> = (locations.filter(|known| is_here(&known.path)))
            .map(|known| known.scope)
            .collect();
        if let Some(current) = self.search(discover, Scope::Project)
            && (scopes.contains(&Scope::Project) || is_here(&current.main.path))
        {
            return current.project;
        }
        // The file is not that of the current project, but a run in its folder would find it.
        let start = match layer == Layer::Dotenv || place.ends_with(".env") {
            true => place.parent()?,
            false if scopes.is_empty() => folder_that_finds(discover, &place)?,
            false => return None,
        };
        let elsewhere = discover.clone().start(start);
        self.search(&elsewhere, Scope::Project)?.project
    }

    /// Adds the new text of a file with all that it includes, under the rules for its project.
    pub(in crate::source) fn add_edited(
        &mut self,
        document: &Document<'_>,
        project: Option<&Path>,
    ) {
        let scope = project.map_or(Scope::Named, |_| Scope::Project);
        self.add_with_includes(document, &Includer::top(scope, project));
    }
}

/// A path with no links in its folders. The file itself may be one.
fn place_of(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    Some(real_path(path.parent()?).ok()?.join(path.file_name()?))
}

/// The folder from which the search for a project's file would come to this one first.
fn folder_that_finds<'p>(discover: &Discover, file: &'p Path) -> Option<&'p Path> {
    let stem = file.with_extension("");
    let own = discover
        .project_names
        .iter()
        .filter(|name| stem.ends_with(name));
    let shared = discover.shared_files.iter().map(|(name, _)| name);
    let name = own
        .chain(shared.filter(|name| file.ends_with(name)))
        .next()?;
    file.ancestors().nth(Path::new(name).components().count())
}
