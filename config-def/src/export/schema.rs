//! The public view of a schema, and the way to each renderer.

use super::key::KeyInfo;
use super::reference::Reference;
use super::walk::doc_of;
use super::{html, json_schema, markdown, readme, rst, template};
use crate::format::Format;
use crate::name;
use crate::plan::ROOT;
use crate::schema::Schema;
use std::fmt;
use std::path::Path;

impl Schema {
    /// The name of the struct.
    pub fn name(&self) -> &str {
        self.listing().plan[ROOT]
            .section()
            .map_or("", |root| root.ident)
    }

    /// The `///` comment of the struct.
    pub fn doc(&self) -> &str {
        doc_of(&self.listing().plan[ROOT])
    }

    /// Every key in declared order, the internal ones too. The keys inside a list, map or enum
    /// follow it. A section is no key itself.
    pub fn keys(&self) -> &[KeyInfo] {
        &self.listing().keys
    }

    /// The key of this name or alias, whatever its case and separators. Where variants share a
    /// key, it is that of the first.
    pub fn get(&self, name: &str) -> Option<&KeyInfo> {
        let wanted = name::fold(name);
        self.keys().iter().find(|key| {
            name::fold(key.name()) == wanted
                || (key.aliases.iter()).any(|alias| name::fold(&alias.key) == wanted)
        })
    }

    /// The reference as GitHub-flavoured Markdown: one table for each group.
    pub fn markdown(&self) -> String {
        markdown::render(&Reference::new(self.listing()))
    }

    /// The reference as an HTML fragment, with an anchor for each key and no style or script.
    pub fn html(&self) -> String {
        html::fragment(&Reference::new(self.listing()))
    }

    /// The reference as one HTML page that needs no other file. It has a filter box, and follows
    /// the reader's light or dark theme.
    pub fn html_page(&self) -> String {
        html::page(&Reference::new(self.listing()), self.name(), self.doc())
    }

    /// The reference as reStructuredText: one table for each group.
    pub fn rst(&self) -> String {
        rst::render(&Reference::new(self.listing()))
    }

    /// A JSON Schema (draft 2020-12) with which editors complete and check TOML, YAML and JSON
    /// files. It requires no key, since other layers may give the rest.
    pub fn json_schema(&self) -> String {
        json_schema::render(self.listing(), self.name(), self.doc())
    }

    /// A file with every key documented and commented out. It loads as it is, and gives the same
    /// values with any of its defaults uncommented.
    pub fn template(&self, format: Format) -> String {
        template::render(self.listing(), self.doc(), format)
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

impl fmt::Debug for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Schema")
            .field("name", &self.name())
            .field("keys", &self.keys())
            .finish()
    }
}
