//! The text that an edit would give a file, as a source for a trial load.

use super::contents::{Author, Label};
use super::disk::real_path;
use super::document::Document;
use super::{File, ReadSource, Reading, origin_of};
use crate::report::Layer;
use std::path::PathBuf;

/// It takes the place of the file wherever earlier sources have read that.
pub(crate) struct EditedText {
    pub layer: Layer,
    pub file: File,
    /// The real path of the project that the file belongs to.
    pub project: Option<PathBuf>,
    pub text: String,
}

impl ReadSource for EditedText {
    fn layer(&self) -> Layer {
        self.layer
    }

    fn read(&self, into: &mut Reading<'_>) {
        let (contents, path) = (&mut *into.contents, &self.file.path);
        let mut names = vec![origin_of(self.layer, path)];
        let edited = real_path(path).ok();
        for source in &mut contents.sources {
            if let Some(own) = source
                .path
                .as_deref()
                .filter(|own| real_path(own).ok() == edited)
            {
                names.push(origin_of(source.layer, own));
                contents.store.remove_children(source.root);
            }
        }
        let mut problems = std::mem::take(&mut contents.problems).into_vec();
        problems.retain(|problem| {
            let source = problem.origin().map(|origin| origin.source());
            !names.iter().any(|name| Some(name.source()) == source)
        });
        contents.problems = problems.into();
        let document = Document {
            layer: self.layer,
            name: Label::Own(path.to_string_lossy().into()),
            path: Some(path),
            format: self.file.format,
            table: self.file.below.as_deref(),
            author: (self.project.as_ref()).map_or(Author::User, |_| Author::Project),
            text: &self.text,
        };
        into.add_edited(&document, self.project.as_deref());
    }
}
