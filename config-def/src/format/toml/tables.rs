//! TOML's rules on which table a header or a dotted key may define or add to.

use super::decode::Decoded;
use crate::format::entries::{Content, Destination, EntryId, Item, NestedBuilder, SyntaxError};

/// The syntax that names a table.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TableSyntax {
    /// The `a` of `[a]`.
    Header,
    /// The `a` of `[[a]]`.
    ArrayHeader,
    /// The `a` of `[a.b]`, which does not define it.
    DottedHeader,
    /// The `a` of `a.b = 1`.
    DottedKey,
}

pub(super) struct Tables<'b, 'a> {
    pub nested: NestedBuilder<'b, 'a>,
    /// The syntax that made each table, in the order of the tables. An inline table is not here,
    /// since nothing may add to it.
    made_by: Vec<(EntryId, TableSyntax)>,
}

impl<'b, 'a> Tables<'b, 'a> {
    pub fn new(nested: NestedBuilder<'b, 'a>) -> Self {
        Self {
            nested,
            made_by: Vec::new(),
        }
    }

    /// The table that `key` names in `parent`. It is made if need be.
    pub fn enter(
        &mut self,
        parent: EntryId,
        key: &Decoded<'_>,
        syntax: TableSyntax,
    ) -> Result<EntryId, SyntaxError> {
        let key = key.token();
        let at = key.at.clone();
        let empty = |content| Item::of(content, at.end..at.end);
        let entry = match self.nested.find(parent, key.text) {
            Some(entry) => self.reopen(entry, syntax, &at)?,
            None => {
                let content = match syntax {
                    TableSyntax::ArrayHeader => Content::List,
                    _ => Content::Table,
                };
                let entry = self
                    .nested
                    .put(Destination::Key(parent, key), empty(content))?;
                self.made_by.push((entry, syntax));
                entry
            }
        };
        if syntax == TableSyntax::ArrayHeader {
            return self
                .nested
                .put(Destination::Item(entry), empty(Content::Table));
        }
        // A header that goes through an array of tables means the last of them.
        let found = &self.nested.builder.store[entry];
        let last_item = found.last.filter(|_| found.content == Content::List);
        Ok(last_item.unwrap_or(entry))
    }

    /// Checks that `syntax` may name an entry that is there already.
    fn reopen(
        &mut self,
        entry: EntryId,
        syntax: TableSyntax,
        at: &std::ops::Range<usize>,
    ) -> Result<EntryId, SyntaxError> {
        let repeated = || NestedBuilder::repeated(entry, at.start);
        let index = self.made_by.binary_search_by_key(&entry, |&(made, _)| made);
        let (_, made_by) = &mut self.made_by[index.map_err(|_| repeated())?];
        match (*made_by, syntax) {
            (_, TableSyntax::DottedHeader)
            | (TableSyntax::DottedKey, TableSyntax::DottedKey)
            | (TableSyntax::ArrayHeader, TableSyntax::ArrayHeader) => {}
            (TableSyntax::DottedHeader, TableSyntax::Header | TableSyntax::DottedKey) => {
                // Only now is the table defined, so this is the place to report.
                *made_by = syntax;
                let builder = &mut *self.nested.builder;
                builder.store[entry].key_at = builder.span.part(at.clone());
                builder.store[entry].value_at = builder.span.part(at.end..at.end);
            }
            _ => return Err(repeated()),
        }
        Ok(entry)
    }
}
