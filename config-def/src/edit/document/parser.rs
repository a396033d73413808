//! Reads a text into a document, as a load would read it.

use super::ParsedDocument;
use crate::format::entries::{Builder, KeyKind, Marks, Store};
use crate::format::{Format, dotenv};
use std::sync::Arc;

type KindOfKey = Arc<dyn Fn(&str) -> Option<KeyKind> + Send + Sync>;

/// The way to read the texts of one file.
#[derive(Clone)]
pub(crate) struct FileParser {
    pub format: Format,
    /// What the schema says of a key. INI needs it to tell where a value ends.
    pub kind_of_key: Option<KindOfKey>,
}

impl FileParser {
    /// `None` if the text breaks the syntax of the format.
    pub(in crate::edit) fn read(&self, text: &str) -> Option<ParsedDocument> {
        let mut store = Store::default();
        let mut builder = Builder::new(&mut store, text);
        builder.schema = self.kind_of_key.as_deref().map(|lookup| lookup as _);
        if self.format == Format::Dotenv {
            for line in dotenv::lines(text) {
                let line = line.ok()?;
                // A line that only Compose accepts becomes no entry, and stays as a comment would.
                _ = line.push(
                    &mut builder,
                    &line.text(),
                    Marks::QUOTED.when(line.is_quoted()),
                );
            }
        } else {
            self.format.read(text, &mut builder).ok()?;
        }
        let Builder { span, root, .. } = builder;
        Some(ParsedDocument {
            format: self.format,
            parser: self.clone(),
            store,
            root,
            span,
        })
    }
}
