//! Reads the text of a file, or a text that stands for one.

use super::below::keep_below;
use super::contents::{Author, Label};
use super::{ReadSource, Reading};
use crate::format::Format;
use crate::format::entries::{Builder, Content};
use crate::report::messages::source::ReadError;
use crate::report::{Layer, Origin};
use std::path::Path;
use std::sync::Arc;

/// The text of a file, with the name that gives its format.
pub(crate) struct Text {
    pub name: Arc<str>,
    pub text: String,
}

/// A text, and all that is known about where it comes from.
pub(super) struct Document<'a> {
    pub layer: Layer,
    pub name: Label,
    /// `None` for a text that is no file.
    pub path: Option<&'a Path>,
    /// The format that the program names, which beats the extension.
    pub format: Option<Format>,
    /// The table that holds our keys, in a file that tools share.
    pub table: Option<&'a str>,
    pub author: Author,
    pub text: &'a str,
}

/// What became of a [`Document`].
#[derive(Clone, Copy)]
pub(super) enum DocumentOutcome {
    Added,
    /// The file is shared, and has no table of ours.
    LacksTable,
    /// The reason has been reported.
    Failed,
}

impl ReadSource for Text {
    fn layer(&self) -> Layer {
        Layer::File
    }

    fn read(&self, into: &mut Reading<'_>) {
        into.add_file(Document {
            layer: Layer::File,
            name: Label::Own(Arc::clone(&self.name)),
            path: None,
            format: None,
            table: None,
            author: Author::User,
            text: &self.text,
        });
    }
}

impl Reading<'_> {
    pub(super) fn format_of(&self, document: &Document<'_>) -> Option<Format> {
        let by_name = || Format::of(Path::new(&*document.name));
        document.format.or_else(by_name).or(self.default_format)
    }

    /// Adds a document as one source. Its includes are not followed.
    pub(super) fn add_document(&mut self, document: &Document<'_>) -> DocumentOutcome {
        let Document {
            layer,
            ref name,
            text,
            ..
        } = *document;
        let Some(format) = self.format_of(document) else {
            self.fail(Origin::new(layer, name), unknown_format());
            return DocumentOutcome::Failed;
        };

        let added = match format {
            Format::Dotenv => self.add_dotenv(document),
            _ => {
                let read = &mut |text: &str, builder: &mut Builder<'_>| format.read(text, builder);
                self.contents.add_document_with(
                    layer,
                    name.clone(),
                    format,
                    text,
                    document.table,
                    read,
                )
            }
        };
        let Some(source) = added else {
            return DocumentOutcome::Failed;
        };
        let info = &mut self.contents.sources[source as usize];
        (info.path, info.author) = (document.path.map(Arc::from), document.author);
        let root = info.root;
        if matches!(
            self.contents.store[root].content,
            Content::Text | Content::List
        ) {
            self.fail(self.contents.origin(root), ReadError::NoKeys);
            return DocumentOutcome::Failed;
        }
        match document.table {
            Some(table) if !keep_below(self.contents, source, table) => DocumentOutcome::LacksTable,
            _ => DocumentOutcome::Added,
        }
    }
}

/// Why a file whose name gives no format cannot be read.
pub(crate) fn unknown_format() -> ReadError {
    let extensions = Format::ALL.iter().flat_map(|format| format.extensions());
    ReadError::UnknownFormat(extensions.copied().collect())
}
