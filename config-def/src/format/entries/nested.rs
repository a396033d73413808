//! Appends the entries of a format that nests, where a table holds each key once.

use super::{Builder, Entry, EntryId, Item, SyntaxError, Token};
use crate::report::messages::SyntaxReason;
use std::collections::HashMap;
use std::hash::BuildHasher;

/// How many keys of a table are searched one after another. The index has the rest.
const SEARCHED: usize = 16;

/// Where a value goes.
pub(crate) enum Destination<'a> {
    #[cfg(any(feature = "json", feature = "yaml"))]
    Root,
    /// At the end of this list.
    Item(EntryId),
    /// In this table, which must not have the key yet.
    Key(EntryId, Token<'a>),
}

/// A builder that refuses a repeated key, in constant time for each key.
pub(crate) struct NestedBuilder<'b, 'a> {
    pub builder: &'b mut Builder<'a>,
    /// The entries after the first [`SEARCHED`] of each table, by the hash of table and key. An
    /// entry whose hash is taken has the next free number.
    index: HashMap<u64, EntryId>,
}

/// What the search for a key in a table finds.
enum KeySearch {
    Found(EntryId),
    /// The table lacks the key. If it is large, this is the number for the key in the index.
    Absent(Option<u64>),
}

impl<'b, 'a> NestedBuilder<'b, 'a> {
    pub fn new(builder: &'b mut Builder<'a>) -> Self {
        Self {
            builder,
            index: HashMap::default(),
        }
    }

    #[inline(always)]
    pub fn put(&mut self, to: Destination<'_>, item: Item<'_>) -> Result<EntryId, SyntaxError> {
        let (parent, key) = match to {
            #[cfg(any(feature = "json", feature = "yaml"))]
            Destination::Root => {
                let root = self.builder.root;
                self.builder.store[root] = self.builder.entry(None, item);
                return Ok(root);
            }
            Destination::Item(list) => (list, None),
            Destination::Key(table, key) => (table, Some(key)),
        };
        let (is_item, at) = (key.is_none(), key.as_ref().unwrap_or(&item.token).at.start);
        let entry = self.builder.entry(key, item);
        match is_item {
            true => self.builder.append(parent, entry, at),
            false => self.insert(parent, entry, at),
        }
    }

    /// Appends an entry, without its children, to a table. An error is placed at `at`.
    #[inline(always)]
    pub fn insert(
        &mut self,
        table: EntryId,
        entry: Entry,
        at: usize,
    ) -> Result<EntryId, SyntaxError> {
        match self.search(table, &self.builder.store[entry.key]) {
            KeySearch::Found(first) => Err(Self::repeated(first, at)),
            KeySearch::Absent(number) => {
                let id = self.builder.append(table, entry, at)?;
                if let Some(number) = number {
                    self.index.insert(number, id);
                }
                Ok(id)
            }
        }
    }

    /// The entry of a table that has this key.
    #[cfg(any(feature = "toml", feature = "yaml"))]
    pub fn find(&self, table: EntryId, key: &str) -> Option<EntryId> {
        match self.search(table, key) {
            KeySearch::Found(entry) => Some(entry),
            KeySearch::Absent(_) => None,
        }
    }

    /// Records the offset at which a list or table ends.
    pub fn close(&mut self, entry: EntryId, end: usize) {
        let end = self.builder.span.part(end..end).end;
        let place = &mut self.builder.store[entry].value_at;
        place.end = end.max(place.start);
    }

    /// The error for giving the key of `first` again at `at`.
    pub fn repeated(first: EntryId, at: usize) -> SyntaxError {
        SyntaxError {
            first: Some(first),
            ..SyntaxError::new(SyntaxReason::RepeatedKey, at)
        }
    }

    fn search(&self, table: EntryId, key: &str) -> KeySearch {
        let store = &*self.builder.store;
        let has_key = |entry: EntryId| {
            let own = store[entry].key;
            own.len() == key.len() && store.bytes(own) == key.as_bytes()
        };
        let mut count = 0;
        for entry in store.children(table).take(SEARCHED) {
            if has_key(entry) {
                return KeySearch::Found(entry);
            }
            count += 1;
        }
        if count < SEARCHED {
            return KeySearch::Absent(None);
        }
        let mut number = self.index.hasher().hash_one((table, key));
        while let Some(&entry) = self.index.get(&number) {
            if store[entry].parent == Some(table) && has_key(entry) {
                return KeySearch::Found(entry);
            }
            number = number.wrapping_add(1);
        }
        KeySearch::Absent(Some(number))
    }
}
