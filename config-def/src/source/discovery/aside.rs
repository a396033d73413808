//! Looks into a file before it becomes a source.

use crate::format::entries::Builder;
use crate::source::Reading;
use crate::source::below::keep_below;
use crate::source::contents::{Contents, SourceId};
use crate::source::document::Document;

/// A document that is parsed apart from the load, and narrowed to our table if tools share it.
pub(super) struct Aside {
    pub contents: Contents,
    pub source: SourceId,
    has_table: bool,
}

impl Reading<'_> {
    /// Parses a document without adding it to the load. It is `None` if that fails, and adding the
    /// document later reports why.
    pub(super) fn parse_aside(&self, document: &Document<'_>) -> Option<Aside> {
        let Document {
            layer, text, table, ..
        } = *document;
        let (format, mut contents) = (self.format_of(document)?, Contents::new());
        contents.graph.clone_from(&self.contents.graph);
        let read = &mut |text: &str, builder: &mut Builder<'_>| format.read(text, builder);
        let source =
            contents.add_document_with(layer, document.name.clone(), format, text, table, read)?;
        let has_table = table.is_none_or(|table| keep_below(&mut contents, source, table));
        Some(Aside {
            contents,
            source,
            has_table,
        })
    }

    /// Whether a shared file has our table. `None` if it cannot be parsed.
    pub(in crate::source) fn has_table(&self, document: &Document<'_>) -> Option<bool> {
        Some(self.parse_aside(document)?.has_table)
    }
}
