//! Says which key each entry of a file gives.

use super::{Naming, Writing};
use crate::edit::document::ParsedDocument;
use crate::edit::path::{FileKey, KeyStep, KeyTarget};
use crate::format::Format;
use crate::format::entries::{Content, EntryId, Marks};
use crate::name;
use crate::schema::{Kind, Tagging};

impl Naming {
    /// Visits the entries of a document in their order. `visit` says whether to enter one.
    pub(in crate::edit) fn walk(
        &self,
        document: &ParsedDocument,
        visit: &mut dyn FnMut(EntryId, &FileKey) -> bool,
    ) {
        match document.format {
            Format::Dotenv => self.walk_variables(document, visit),
            _ => self.walk_below(document, document.root, &self.start(), visit),
        }
    }

    fn walk_below(
        &self,
        document: &ParsedDocument,
        parent: EntryId,
        above: &FileKey,
        visit: &mut dyn FnMut(EntryId, &FileKey) -> bool,
    ) {
        let store = &document.store;
        for (index, entry) in store.children(parent).enumerate() {
            let is_plain = || {
                let path = self.follow(above, store.key(entry), Writing::Nested);
                self.declaration(&path)
                    .is_some_and(|(_, ty)| self.graph.is_plain(ty))
            };
            let holds_keys = match store[entry].content {
                Content::Table => true,
                Content::Bare => !is_plain(),
                _ => false,
            };
            let writing = match (document.format.is_flat(), holds_keys) {
                _ if store[entry].marks.contains(Marks::EXACT_KEY) => Writing::Table,
                (true, false) => Writing::Flat,
                (true, true) => Writing::Header,
                (false, false) => Writing::Nested,
                (false, true) => Writing::Table,
            };
            let path = match store[parent].content {
                Content::List => self.item(above, index),
                _ => self.follow(above, store.key(entry), writing),
            };
            if visit(entry, &path) {
                let inside = self.in_tagged_variant(document, entry, &path);
                self.walk_below(document, entry, inside.as_ref().unwrap_or(&path), visit);
            }
        }
    }

    /// The path of the variant that the YAML tag of an entry names, as in `!Disk {path: /var}`.
    pub(in crate::edit) fn in_tagged_variant(
        &self,
        document: &ParsedDocument,
        entry: EntryId,
        path: &FileKey,
    ) -> Option<FileKey> {
        let Kind::Enum(id) = self.kind(path)? else {
            return None;
        };
        let tag = document.store.tag(entry)?;
        (self.graph[*id].tagging == Tagging::External)
            .then(|| self.follow(path, tag, Writing::Flat))
    }

    fn walk_variables(
        &self,
        document: &ParsedDocument,
        visit: &mut dyn FnMut(EntryId, &FileKey) -> bool,
    ) {
        let with_variables = self.graph.keys_with_variables();
        let named = |variable: &str| {
            let declared = with_variables.iter().find(|declared| {
                let attributes = self.graph[declared.field].attributes();
                let is_own_name = attributes.always_env && self.env_prefix.is_none();
                attributes.variables.iter().any(|own| own == variable)
                    || (is_own_name && name::variable("", &declared.key) == variable)
            })?;
            let mut path = self.resolve(&declared.key);
            path.unit = self.unit_under(declared.field, variable);
            Some(path)
        };
        let prefixed = |variable: &str| {
            let key = match self.env_prefix.as_deref()? {
                "" => variable,
                prefix => variable.strip_prefix(prefix)?.strip_prefix('_')?,
            };
            Some(self.follow(&self.start(), key, Writing::Variable))
        };
        let path_of = |variable: &str| named(variable).or_else(|| prefixed(variable));
        for entry in document.store.children(document.root) {
            let variable = document.store.key(entry);
            // The variable that names the file of a secret counts as a part of that secret.
            let secret = (variable.strip_suffix("_FILE").and_then(path_of))
                .filter(|path| path.is_secret && path.names != KeyTarget::Unknown);
            let own = path_of(variable);
            let path = match (secret, own) {
                (Some(mut secret), own)
                    if own
                        .as_ref()
                        .is_none_or(|own| own.names == KeyTarget::Unknown) =>
                {
                    secret.steps.push(KeyStep::Declared("file".into()));
                    Some(secret)
                }
                (_, own) => own,
            };
            path.inspect(|path| _ = visit(entry, path));
        }
    }
}
