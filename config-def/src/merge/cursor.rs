//! A place in the entries: an entry, and how much of its key has been read.

use crate::format::entries::{Content, EntryId, Marks, Span, Store};
use crate::name::{is_separator, skip_separators};
use std::num::NonZeroU32;

#[derive(Clone, Copy)]
pub(crate) struct Cursor {
    pub entry: EntryId,
    /// One more than the offset in the key that reading goes on from. `None` stands at the value.
    unread: Option<NonZeroU32>,
}

impl Cursor {
    pub fn at_value(entry: EntryId) -> Self {
        Self {
            entry,
            unread: None,
        }
    }

    pub fn at_key(entry: EntryId) -> Self {
        Self {
            entry,
            unread: Some(NonZeroU32::MIN),
        }
    }

    /// Whether none of the key has been read.
    pub fn is_at_key(self) -> bool {
        self.unread == Some(NonZeroU32::MIN)
    }

    /// What is left of the key. `None` at the value.
    pub fn rest(self, store: &Store) -> Option<Span> {
        let key = store[self.entry].key;
        Some(key.part(self.unread?.get() as usize - 1..key.len()))
    }

    /// The text of [`Self::rest`]. It is empty at the value.
    pub fn rest_text(self, store: &Store) -> &str {
        self.rest(store).map_or("", |rest| &store[rest])
    }

    /// The cursor after `bytes` more of the key, which is at the value if that is all of it.
    pub fn advance(self, bytes: usize, store: &Store) -> Self {
        let unread = self
            .unread
            .and_then(|unread| unread.checked_add(bytes as u32));
        let length = store[self.entry].key.len();
        Self {
            unread: unread.filter(|unread| bytes == 0 || unread.get() as usize <= length),
            ..self
        }
    }

    /// What stands here, if the cursor is at the value.
    pub fn content(self, store: &Store) -> Option<Content> {
        self.unread.is_none().then(|| store[self.entry].content)
    }

    /// Whether it gives keys inside a value, and not a value as a whole.
    pub fn is_partial(self, store: &Store) -> bool {
        matches!(self.content(store), None | Some(Content::Table))
    }

    /// The keys that stand here: itself if it has some key left, or else those of its table.
    pub fn keys(self, store: &Store) -> impl Iterator<Item = Self> + '_ {
        let table =
            (self.content(store) == Some(Content::Table)).then(|| store.children(self.entry));
        let kept = table
            .into_iter()
            .flatten()
            .filter(|&child| !store[child].marks.contains(Marks::MOVED));
        self.unread
            .map(|_| self)
            .into_iter()
            .chain(kept.map(Self::at_key))
    }

    /// Finds all that stands below a declared `prefix`, however flat and nested keys divide it.
    pub fn below(self, store: &Store, prefix: &str, found: &mut Vec<Self>) {
        for cursor in self.keys(store) {
            let key = cursor.rest_text(store);
            match common_words(key, prefix) {
                Some((read, matched)) if matched == prefix.len() => {
                    found.push(cursor.advance(read, store))
                }
                Some((_, matched)) => {
                    Self::at_value(cursor.entry).below(store, &prefix[matched..], found)
                }
                None => {}
            }
        }
    }
}

/// How far each of two names goes until one has no words left. `None` if they differ before.
fn common_words(key: &str, prefix: &str) -> Option<(usize, usize)> {
    let (key, prefix) = (key.as_bytes(), prefix.as_bytes());
    let word = |name: &[u8], at: usize| {
        at + name[at..]
            .iter()
            .take_while(|&&byte| !is_separator(byte))
            .count()
    };
    let (mut read, mut matched) = (skip_separators(key, 0), skip_separators(prefix, 0));
    loop {
        let (key_end, prefix_end) = (word(key, read), word(prefix, matched));
        if !key[read..key_end].eq_ignore_ascii_case(&prefix[matched..prefix_end]) {
            return None;
        }
        (read, matched) = (
            skip_separators(key, key_end),
            skip_separators(prefix, prefix_end),
        );
        if read == key.len() || matched == prefix.len() {
            return Some((read, matched));
        }
    }
}
