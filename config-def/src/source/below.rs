//! Narrows a file that tools share to the one table that is ours.

use super::contents::{Contents, SourceId};
use crate::format::entries::{Content, Entry, EntryId, Marks, Span, Store};
use crate::name;

/// Finds what stands below a prefix, however flat and nested keys divide that.
struct Search<'a> {
    store: &'a Store,
    /// The characters that end a step.
    separators: &'a [char],
    /// Each entry below the prefix, with what is left of its key.
    entries: Vec<(EntryId, Span)>,
    has_table: bool,
}

/// Leaves a source only what it has below `prefix`, as if that stood at its top. Gives whether the
/// source has such a table, even an empty one.
pub(super) fn keep_below(contents: &mut Contents, source: SourceId, prefix: &str) -> bool {
    // The name of a variable cannot tell a step from a word.
    let separators: &[char] = match contents[source].style.is_variables() {
        true => &['.', '_', '-'],
        false => &['.'],
    };
    let steps: Vec<&str> = prefix
        .split(separators)
        .filter(|step| !step.is_empty())
        .collect();
    let (root, store) = (contents[source].root, &mut contents.store);
    let mut search = Search {
        store,
        separators,
        entries: Vec::new(),
        has_table: false,
    };
    search.in_table(root, &steps);
    let Search {
        entries, has_table, ..
    } = search;
    (store[root].first, store[root].last) = (None, None);
    for (original, key) in entries {
        let entry = store[original];
        let copy = store.add(root, Entry { key, ..entry });
        (store[copy].first, store[copy].last) = (entry.first, entry.last);
        store.copy_tag(original, copy);
    }
    has_table
}

impl Search<'_> {
    fn in_table(&mut self, table: EntryId, steps: &[&str]) {
        let store = self.store;
        self.has_table |= steps.is_empty();
        for child in store.children(table) {
            let Entry {
                key,
                content,
                marks,
                ..
            } = store[child];
            let Some((rest, steps_left)) = name::skip_steps(&store[key], steps, self.separators)
            else {
                continue;
            };
            if marks.contains(Marks::MOVED) {
                continue;
            } else if !rest.is_empty() {
                self.has_table = true;
                self.entries
                    .push((child, key.part(key.len() - rest.len()..key.len())));
            } else if matches!(content, Content::Table | Content::Bare) {
                self.in_table(child, steps_left);
            }
        }
    }
}
