//! Aliases and `<<`. Both copy entries, which keep the places of the text that was written.

use super::node::YamlNode;
use crate::format::entries::{
    Content, Destination, Entry, EntryId, Item, Marks, NestedBuilder, Store, SyntaxError,
};
use crate::limits;
use crate::report::messages::SyntaxReason;

const CIRCULAR: &str =
    "This alias stands inside the value that it refers to. Move it out of that value.";
const NOT_A_MAP: &str =
    "Only maps can be merged. After <<, write an alias of a map, or a list of them.";

/// The anchors so far, and how much their aliases have added to the document.
#[derive(Default)]
pub(super) struct Aliases {
    /// By the number of the anchor. A value is here once it is complete.
    anchors: Vec<Option<EntryId>>,
    nodes: usize,
    /// Copies share their text in the store, but the loaded struct holds it once for each.
    bytes: usize,
}

impl Aliases {
    pub fn define(&mut self, anchor: usize, entry: EntryId) {
        if self.anchors.len() <= anchor {
            self.anchors.resize(anchor + 1, None);
        }
        self.anchors[anchor] = Some(entry);
    }

    /// The value that an alias refers to. Its anchor now counts as used.
    pub fn find(&self, store: &mut Store, alias: &YamlNode<'_>) -> Result<EntryId, SyntaxError> {
        let entry = alias.anchor.and_then(|anchor| *self.anchors.get(anchor)?);
        let entry = entry.ok_or(SyntaxError::new(CIRCULAR, alias.at.start))?;
        store[entry].marks.insert(Marks::ANCHORED);
        Ok(entry)
    }

    /// As [`Self::find`], and counts a copy of the value against the limits.
    pub fn find_to_copy(
        &mut self,
        store: &mut Store,
        alias: &YamlNode<'_>,
    ) -> Result<EntryId, SyntaxError> {
        let entry = self.find(store, alias)?;
        self.count(store, entry, alias.at.start)?;
        Ok(entry)
    }

    /// Adds a copy of the value that an alias refers to.
    pub fn copy(
        &mut self,
        nested: &mut NestedBuilder<'_, '_>,
        alias: &YamlNode<'_>,
        to: Destination<'_>,
    ) -> Result<EntryId, SyntaxError> {
        let (source, at) = (
            self.find_to_copy(nested.builder.store, alias)?,
            alias.at.start,
        );
        let original = nested.builder.store[source];
        let id = nested.put(to, Item::of(original.content, at..at))?;
        let copy = &mut nested.builder.store[id];
        (copy.text, copy.value_at) = (original.text, original.value_at);
        copy.marks = original.marks & Marks::QUOTED;
        nested.builder.store.copy_tag(source, id);
        copy_children(nested, source, id, at)?;
        Ok(id)
    }

    /// Copies the keys that `table` lacks from a map, or from each map of a list.
    pub fn merge(
        &mut self,
        nested: &mut NestedBuilder<'_, '_>,
        source: EntryId,
        table: EntryId,
        at: usize,
    ) -> Result<(), SyntaxError> {
        self.count(nested.builder.store, source, at)?;
        if nested.builder.store[source].content == Content::List {
            each_child(nested, source, &mut |nested, map| {
                merge_map(nested, map, table, at)
            })
        } else {
            merge_map(nested, source, table, at)
        }
    }

    fn count(&mut self, store: &Store, entry: EntryId, at: usize) -> Result<(), SyntaxError> {
        self.nodes += 1;
        self.bytes += store[entry].text.len();
        if self.nodes > limits::VALUES || self.bytes > limits::FILE_BYTES {
            return Err(SyntaxError::new(SyntaxReason::AliasesTooLarge, at));
        }
        store.children(entry).try_for_each(|child| {
            self.bytes += store[child].key.len();
            self.count(store, child, at)
        })
    }
}

fn merge_map(
    nested: &mut NestedBuilder<'_, '_>,
    map: EntryId,
    table: EntryId,
    at: usize,
) -> Result<(), SyntaxError> {
    // A map whose keys are all commented out is bare.
    if !matches!(
        nested.builder.store[map].content,
        Content::Table | Content::Bare
    ) {
        return Err(SyntaxError::new(NOT_A_MAP, at));
    }
    each_child(nested, map, &mut |nested, child| {
        if nested
            .find(table, nested.builder.store.key(child))
            .is_some()
        {
            return Ok(());
        }
        let copy = nested.insert(table, unanchored(nested.builder.store[child]), at)?;
        nested.builder.store.copy_tag(child, copy);
        copy_children(nested, child, copy, at)
    })
}

/// The keys of `from` are unique, and nothing is added to `to` later, so they need no check.
fn copy_children(
    nested: &mut NestedBuilder<'_, '_>,
    from: EntryId,
    to: EntryId,
    at: usize,
) -> Result<(), SyntaxError> {
    each_child(nested, from, &mut |nested, child| {
        let copy = nested
            .builder
            .append(to, unanchored(nested.builder.store[child]), at)?;
        nested.builder.store.copy_tag(child, copy);
        copy_children(nested, child, copy, at)
    })
}

/// Visits the children of `parent` while entries are being added.
fn each_child(
    nested: &mut NestedBuilder<'_, '_>,
    parent: EntryId,
    visit: &mut dyn FnMut(&mut NestedBuilder<'_, '_>, EntryId) -> Result<(), SyntaxError>,
) -> Result<(), SyntaxError> {
    let mut next = nested.builder.store[parent].first;
    while let Some(child) = next {
        visit(nested, child)?;
        next = nested.builder.store[child].next;
    }
    Ok(())
}

/// A copy defines no anchor.
fn unanchored(entry: Entry) -> Entry {
    Entry {
        marks: entry.marks - Marks::ANCHORED,
        ..entry
    }
}
