//! Finds what a source has under a dotted key, and narrows a file that tools share to our table.

use super::contents::{Contents, SourceId};
use crate::format::entries::{Content, Entry, EntryId, Marks, Span, Store};
use crate::name;

/// A search for one key, however flat and nested keys divide it.
struct EntrySearch<'a> {
    store: &'a Store,
    /// The characters that end a step.
    separators: &'a [char],
    found: Vec<(EntryId, Span)>,
}

/// Each entry whose key is `key` or goes on after it, with what is left of its own key. Whole steps
/// must match, so `a.b-c` does not go on after `a.b`.
pub(super) fn entries_at(contents: &Contents, source: SourceId, key: &str) -> Vec<(EntryId, Span)> {
    // The name of a variable cannot tell a step from a word.
    let separators: &[char] = match contents[source].style.is_variables() {
        true => &['.', '_', '-'],
        false => &['.'],
    };
    let steps = key.split(separators).filter(|step| !step.is_empty());
    let steps: Vec<&str> = steps.collect();
    let mut search = EntrySearch {
        store: &contents.store,
        separators,
        found: Vec::new(),
    };
    search.in_table(contents[source].root, &steps);
    search.found
}

/// Leaves a source only what it has below `prefix`, as if that stood at its top. Gives whether the
/// source has such a table, even an empty one.
pub(super) fn keep_below(contents: &mut Contents, source: SourceId, prefix: &str) -> bool {
    let (root, found) = (contents[source].root, entries_at(contents, source, prefix));
    let (store, mut kept, mut has_table) = (&mut contents.store, Vec::new(), false);
    for (entry, rest) in found {
        if rest.len() > 0 {
            kept.push((entry, rest));
        } else if matches!(store[entry].content, Content::Table | Content::Bare) {
            kept.extend(store.children(entry).map(|child| (child, store[child].key)));
        } else {
            continue;
        }
        has_table = true;
    }
    store.remove_children(root);
    for (original, key) in kept {
        let entry = store[original];
        let copy = store.add(root, Entry { key, ..entry });
        (store[copy].first, store[copy].last) = (entry.first, entry.last);
        store[copy].length = entry.length;
        store.copy_tag(original, copy);
    }
    has_table
}

impl EntrySearch<'_> {
    fn in_table(&mut self, table: EntryId, steps: &[&str]) {
        let store = self.store;
        for child in store.children(table) {
            let Entry {
                key,
                content,
                marks,
                ..
            } = store[child];
            match name::skip_steps(&store[key], steps, self.separators) {
                _ if marks.contains(Marks::MOVED) => {}
                Some((rest, [])) => {
                    self.found
                        .push((child, key.part(key.len() - rest.len()..key.len())));
                }
                Some((_, later)) if content == Content::Table => self.in_table(child, later),
                _ => {}
            }
        }
    }
}
