//! TOML's rules on which table a header or a dotted key may define or add to.

use super::decode::Decoded;
use crate::format::entries::{Content, EntryId, Item, Place, SyntaxError, Tree};

/// A way to name a table.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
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
    pub tree: Tree<'b, 'a>,
    /// What made each table, in their order. One that was written as a value is not here: nothing
    /// adds to it.
    made_by: Vec<(EntryId, Step)>,
}

impl<'b, 'a> Tables<'b, 'a> {
    pub fn new(tree: Tree<'b, 'a>) -> Self {
        Self {
            tree,
            made_by: Vec::new(),
        }
    }

    /// The table that `key` names in `parent`. It is made if need be.
    pub fn enter(
        &mut self,
        parent: EntryId,
        key: &Decoded<'_>,
        step: Step,
    ) -> Result<EntryId, SyntaxError> {
        let key = key.token();
        let at = key.at.clone();
        let empty = |content| Item::of(content, at.end..at.end);
        let entry = match self.tree.find(parent, key.text) {
            Some(entry) => self.reopen(entry, step, &at)?,
            None => {
                let content = match step {
                    Step::ArrayHeader => Content::List,
                    _ => Content::Table,
                };
                let entry = self.tree.put(Place::Key(parent, key), empty(content))?;
                self.made_by.push((entry, step));
                entry
            }
        };
        if step == Step::ArrayHeader {
            return self.tree.put(Place::Item(entry), empty(Content::Table));
        }
        // A header that goes through an array of tables means the last of them.
        let found = &self.tree.builder.store[entry];
        let last_item = found.last.filter(|_| found.content == Content::List);
        Ok(last_item.unwrap_or(entry))
    }

    /// Checks that `step` may name an entry that is there already.
    fn reopen(
        &mut self,
        entry: EntryId,
        step: Step,
        at: &std::ops::Range<usize>,
    ) -> Result<EntryId, SyntaxError> {
        let repeated = || Tree::repeated(entry, at.start);
        let place = self.made_by.binary_search_by_key(&entry, |&(made, _)| made);
        let (_, made_by) = &mut self.made_by[place.map_err(|_| repeated())?];
        match (*made_by, step) {
            (_, Step::DottedHeader)
            | (Step::DottedKey, Step::DottedKey)
            | (Step::ArrayHeader, Step::ArrayHeader) => {}
            (Step::DottedHeader, Step::Header | Step::DottedKey) => {
                // Only now is the table defined, so this is the place to report.
                *made_by = step;
                let builder = &mut *self.tree.builder;
                builder.store[entry].key_at = builder.span.part(at.clone());
                builder.store[entry].value_at = builder.span.part(at.end..at.end);
            }
            _ => return Err(repeated()),
        }
        Ok(entry)
    }
}
