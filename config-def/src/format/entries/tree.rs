//! Appends the entries of a format that nests, where a table holds each key once.

use super::{Builder, Entry, EntryId, Item, Marks, SyntaxError, Token};
use std::collections::HashMap;
use std::hash::BuildHasher;

/// The most keys in a table that is searched one key after another.
const SMALL: usize = 16;

/// Where a value goes.
pub(crate) enum Place<'a> {
    #[cfg(any(feature = "json", feature = "yaml"))]
    Root,
    /// At the end of this list.
    Item(EntryId),
    /// In this table, which must not have the key yet.
    Key(EntryId, Token<'a>),
}

/// A builder that refuses a repeated key, in constant time for each key.
pub(crate) struct Tree<'b, 'a> {
    pub builder: &'b mut Builder<'a>,
    /// All entries of the tables above [`SMALL`], by the hash of table and key. An entry whose
    /// hash is taken has the next free number.
    index: HashMap<u64, EntryId>,
    /// The small table that got the last key, if it has had them all in one run.
    recent: Option<Summary>,
}

/// Enough of a small table to tell that most keys are not in it.
#[derive(Clone, Copy)]
struct Summary {
    table: EntryId,
    count: usize,
    /// The [`bit`] of each key.
    bits: u64,
}

/// One of 64 bits, picked by a key's length and ends.
fn bit(key: &[u8]) -> u64 {
    let [first, last] = [key.first(), key.last()].map(|byte| usize::from(*byte.unwrap_or(&0)));
    1 << ((first * 5 + last + key.len() * 7) % 64)
}

enum Search {
    Found(EntryId),
    /// The table is small, with so many entries.
    Absent(usize),
    /// The table is large, and this is the key's number in the index.
    Free(u64),
}

impl<'b, 'a> Tree<'b, 'a> {
    pub fn new(builder: &'b mut Builder<'a>) -> Self {
        Self {
            builder,
            index: HashMap::default(),
            recent: None,
        }
    }

    #[inline(always)]
    pub fn put(&mut self, place: Place<'_>, item: Item<'_>) -> Result<EntryId, SyntaxError> {
        let (parent, key) = match place {
            #[cfg(any(feature = "json", feature = "yaml"))]
            Place::Root => {
                let root = self.builder.root;
                self.builder.store[root] = self.builder.entry(None, item);
                return Ok(root);
            }
            Place::Item(list) => (list, None),
            Place::Key(table, key) => (table, Some(key)),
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
        let key = self.builder.store.bytes(entry.key);
        let (bit, recent) = (bit(key), self.recent.filter(|recent| recent.table == table));
        let search = match recent {
            Some(Summary { count, bits, .. }) if bits & bit == 0 => Search::Absent(count),
            _ => self.search(table, key),
        };
        if let Search::Found(first) = search {
            return Err(Self::repeated(first, at));
        }
        let id = self.builder.append(table, entry, at)?;
        self.recent = None;
        match search {
            Search::Free(number) => _ = self.index.insert(number, id),
            Search::Absent(SMALL) => self.index_all(table),
            Search::Absent(count) if count == 0 || recent.is_some() => {
                let bits = recent.map_or(0, |recent| recent.bits) | bit;
                self.recent = Some(Summary {
                    table,
                    count: count + 1,
                    bits,
                });
            }
            Search::Absent(_) | Search::Found(_) => {}
        }
        Ok(id)
    }

    /// The entry of a table that has this key.
    #[cfg(any(feature = "toml", feature = "yaml"))]
    pub fn find(&self, table: EntryId, key: &str) -> Option<EntryId> {
        match self.search(table, key.as_bytes()) {
            Search::Found(entry) => Some(entry),
            Search::Absent(_) | Search::Free(_) => None,
        }
    }

    /// Records the offset at which a list or table ends.
    pub fn close(&mut self, entry: EntryId, end: usize) {
        let end = self.builder.span.part(end..end).end;
        let place = &mut self.builder.store[entry].value_at;
        place.end = end.max(place.start);
    }

    /// The error for giving the key of `first` again at `at`.
    #[cold]
    pub fn repeated(first: EntryId, at: usize) -> SyntaxError {
        SyntaxError::new("is given twice.", at).about(first)
    }

    fn search(&self, table: EntryId, key: &[u8]) -> Search {
        let store = &*self.builder.store;
        if store[table].marks.has(Marks::INDEXED) {
            return self.look_up(table, key);
        }
        let mut count = 0;
        for entry in store.children(table) {
            let other = store[entry].key;
            // Keys of one length often differ only at their end.
            if other.len() == key.len()
                && store.bytes(other).last() == key.last()
                && store.bytes(other) == key
            {
                return Search::Found(entry);
            }
            count += 1;
        }
        Search::Absent(count)
    }

    #[inline(never)]
    fn look_up(&self, table: EntryId, key: &[u8]) -> Search {
        let store = &*self.builder.store;
        let mut number = self.index.hasher().hash_one((table, key));
        while let Some(&entry) = self.index.get(&number) {
            if store[entry].parent == Some(table) && store.bytes(store[entry].key) == key {
                return Search::Found(entry);
            }
            number = number.wrapping_add(1);
        }
        Search::Free(number)
    }

    #[inline(never)]
    fn index_all(&mut self, table: EntryId) {
        self.builder.store[table].marks.add(Marks::INDEXED);
        if self.index.is_empty() {
            self.index.reserve((self.builder.span.len() / 16).min(200));
        }
        let store = &*self.builder.store;
        for entry in store.children(table) {
            if let Search::Free(number) = self.look_up(table, store.bytes(store[entry].key)) {
                self.index.insert(number, entry);
            }
        }
    }
}
