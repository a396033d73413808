//! The methods of a schema that give its documents.

use super::reference::KeyReference;
use super::{html, json_schema, markdown, readme, rst, template};
use crate::format::Format;
use crate::schema::Schema;
use std::path::Path;

impl Schema {
    /// The reference as GitHub-flavoured Markdown: one table for each group.
    pub fn markdown(&self) -> String {
        markdown::render(&KeyReference::new(self))
    }

    /// The reference as an HTML fragment, with an anchor for each key and no style or script.
    pub fn html(&self) -> String {
        html::fragment(&KeyReference::new(self))
    }

    /// The reference as one HTML page that needs no other file. It has a filter box, and follows
    /// the reader's light or dark theme.
    pub fn html_page(&self) -> String {
        html::page(&KeyReference::new(self), self.name(), self.doc())
    }

    /// The reference as reStructuredText: one table for each group.
    pub fn rst(&self) -> String {
        rst::render(&KeyReference::new(self))
    }

    /// A JSON Schema (draft 2020-12) with which editors complete and check TOML, YAML and JSON
    /// files. It requires no key, since other layers may give the rest.
    pub fn json_schema(&self) -> String {
        json_schema::render(self)
    }

    /// A sample file with every setting documented and commented out. It loads as it is, and a
    /// setting loads once it and the headers above it are uncommented.
    pub fn template(&self, format: Format) -> String {
        template::render(self, format)
    }

    /// For a test: asserts that [`markdown`](Self::markdown) is what stands in a file between the
    /// lines `<!-- MARKER -->` and `<!-- /MARKER -->`. With `CONFIG_DEF_UPDATE=1` in the
    /// environment, it rewrites that part instead.
    ///
    /// # Panics
    ///
    /// When the part is out of date, the lines are missing, or the file cannot be read or written.
    #[track_caller]
    pub fn assert_readme(&self, path: impl AsRef<Path>, marker: &str) {
        let path = path.as_ref();
        if let Err(stale) = readme::check(path, marker, &self.markdown()) {
            panic!("{}: {stale}", path.display());
        }
    }
}
