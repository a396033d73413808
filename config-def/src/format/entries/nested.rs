//! Appends the entries of a format that nests, where a table holds each key once.

use super::{Builder, Entry, EntryId, Item, SyntaxError, Token};
use crate::report::messages::SyntaxReason;
use std::collections::HashMap;
use std::hash::BuildHasher;

/// The most keys of a table that are searched one after another. A larger table is in the index.
const SEARCHED: u32 = 16;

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
    /// The entries of each table with more than [`SEARCHED`], by the hash of table and key. An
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
                match number {
                    Some(number) => drop(self.index.insert(number, id)),
                    None if self.builder.store[table].length > SEARCHED => self.add_to_index(table),
                    None => {}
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

    #[inline(always)]
    fn search(&self, table: EntryId, key: &str) -> KeySearch {
        let store = &*self.builder.store;
        if store[table].length > SEARCHED {
            return self.search_index(table, key);
        }
        let found = store.children(table).find(|&it| store.has_key(it, key));
        found.map_or(KeySearch::Absent(None), KeySearch::Found)
    }

    fn search_index(&self, table: EntryId, key: &str) -> KeySearch {
        let store = &*self.builder.store;
        let mut number = self.index.hasher().hash_one((table, key));
        while let Some(&entry) = self.index.get(&number) {
            if store[entry].parent == Some(table) && store.has_key(entry, key) {
                return KeySearch::Found(entry);
            }
            number = number.wrapping_add(1);
        }
        KeySearch::Absent(Some(number))
    }

    /// Enters the keys of a table that has just outgrown the search one after another.
    fn add_to_index(&mut self, table: EntryId) {
        let store = &*self.builder.store;
        for entry in store.children(table) {
            if let KeySearch::Absent(Some(number)) = self.search_index(table, store.key(entry)) {
                self.index.insert(number, entry);
            }
        }
    }
}
