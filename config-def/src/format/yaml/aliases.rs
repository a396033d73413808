//! Aliases and `<<`. Both copy entries, which keep the places of the text that was written.

use crate::format::entries::{
    Content, Entry, EntryId, Item, Marks, Place, Store, SyntaxError, Tree,
};
use crate::limits;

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
    /// Copies share their text here, but not once they are converted.
    bytes: usize,
}

impl Aliases {
    pub fn define(&mut self, anchor: usize, entry: EntryId) {
        if self.anchors.len() <= anchor {
            self.anchors.resize(anchor + 1, None);
        }
        self.anchors[anchor] = Some(entry);
    }

    /// The value that the alias at `at` refers to.
    pub fn find(
        &self,
        store: &mut Store,
        anchor: usize,
        at: usize,
    ) -> Result<EntryId, SyntaxError> {
        let entry = self.anchors.get(anchor).copied().flatten();
        let entry = entry.ok_or_else(|| SyntaxError::new(CIRCULAR, at))?;
        store[entry].marks.insert(Marks::ANCHORED);
        Ok(entry)
    }

    /// As [`Self::find`], and counts a copy of the value against the limits.
    pub fn take(
        &mut self,
        store: &mut Store,
        anchor: usize,
        at: usize,
    ) -> Result<EntryId, SyntaxError> {
        let entry = self.find(store, anchor, at)?;
        self.count(store, entry, at)?;
        Ok(entry)
    }

    /// Puts a copy of an anchor's value in `place`.
    pub fn copy(
        &mut self,
        tree: &mut Tree<'_, '_>,
        anchor: usize,
        place: Place<'_>,
        at: usize,
    ) -> Result<EntryId, SyntaxError> {
        let source = self.take(tree.builder.store, anchor, at)?;
        let original = tree.builder.store[source];
        let id = tree.put(place, Item::of(original.content, at..at))?;
        let copy = &mut tree.builder.store[id];
        (copy.text, copy.value_at) = (original.text, original.value_at);
        copy.marks = Marks::QUOTED.when(original.marks.contains(Marks::QUOTED));
        tree.builder.store.copy_tag(source, id);
        copy_children(tree, source, id, at)?;
        Ok(id)
    }

    /// Copies the keys that `table` lacks from a map, or from each map of a list.
    pub fn merge(
        &mut self,
        tree: &mut Tree<'_, '_>,
        source: EntryId,
        table: EntryId,
        at: usize,
    ) -> Result<(), SyntaxError> {
        self.count(tree.builder.store, source, at)?;
        if tree.builder.store[source].content == Content::List {
            each_child(tree, source, &mut |tree, map| {
                merge_map(tree, map, table, at)
            })
        } else {
            merge_map(tree, source, table, at)
        }
    }

    fn count(&mut self, store: &Store, entry: EntryId, at: usize) -> Result<(), SyntaxError> {
        self.nodes += 1;
        self.bytes += store[entry].text.len();
        if self.nodes > limits::VALUES || self.bytes > limits::FILE_BYTES {
            let message = format!(
                "The aliases up to here add more than {} nodes or {} MiB of text. Use fewer, or \
                 refer to smaller values.",
                limits::VALUES,
                limits::FILE_BYTES >> 20,
            );
            return Err(SyntaxError::new(message, at));
        }
        store.children(entry).try_for_each(|child| {
            self.bytes += store[child].key.len();
            self.count(store, child, at)
        })
    }
}

fn merge_map(
    tree: &mut Tree<'_, '_>,
    map: EntryId,
    table: EntryId,
    at: usize,
) -> Result<(), SyntaxError> {
    // A map whose keys are all commented out is bare.
    if !matches!(
        tree.builder.store[map].content,
        Content::Table | Content::Bare
    ) {
        return Err(SyntaxError::new(NOT_A_MAP, at));
    }
    each_child(tree, map, &mut |tree, child| {
        if tree.find(table, tree.builder.store.key(child)).is_some() {
            return Ok(());
        }
        let copy = tree.insert(table, unanchored(tree.builder.store[child]), at)?;
        tree.builder.store.copy_tag(child, copy);
        copy_children(tree, child, copy, at)
    })
}

/// The keys of `from` are unique, and nothing is added to `to` later, so they need no check.
fn copy_children(
    tree: &mut Tree<'_, '_>,
    from: EntryId,
    to: EntryId,
    at: usize,
) -> Result<(), SyntaxError> {
    each_child(tree, from, &mut |tree, child| {
        let copy = tree
            .builder
            .append(to, unanchored(tree.builder.store[child]), at)?;
        tree.builder.store.copy_tag(child, copy);
        copy_children(tree, child, copy, at)
    })
}

/// Visits the children of `parent` while the tree grows.
fn each_child(
    tree: &mut Tree<'_, '_>,
    parent: EntryId,
    visit: &mut dyn FnMut(&mut Tree<'_, '_>, EntryId) -> Result<(), SyntaxError>,
) -> Result<(), SyntaxError> {
    let mut next = tree.builder.store[parent].first;
    while let Some(child) = next {
        visit(tree, child)?;
        next = tree.builder.store[child].next;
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
