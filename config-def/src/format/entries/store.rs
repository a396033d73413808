//! Entries and their text.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

/// A range of a store's text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

/// The place of an entry in its store. Later entries compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct EntryId(NonZeroU32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Content {
    /// A key with nothing after it, as in YAML. It sets nothing.
    Bare,
    Null,
    Text,
    List,
    Table,
}

/// Facts about an entry, as a set of bits.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Marks(u16);

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    /// The key, without quotes or escapes. It is empty for a root and for an item of a list.
    pub key: Span,
    /// The key as it stands in the source.
    pub key_at: Span,
    /// The text of a [`Content::Text`], without quotes or escapes.
    pub text: Span,
    /// The value as it stands in the source.
    pub value_at: Span,
    pub content: Content,
    /// How many lists and tables hold this entry.
    pub depth: u8,
    pub marks: Marks,
    pub parent: Option<EntryId>,
    pub first: Option<EntryId>,
    pub last: Option<EntryId>,
    pub next: Option<EntryId>,
}

/// The entries of all sources, and one buffer with all their text.
#[derive(Default)]
pub(crate) struct Store {
    text: String,
    entries: Vec<Entry>,
}

impl Span {
    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    /// The part of this span that `range` gives, counted from its start.
    pub fn part(self, range: std::ops::Range<usize>) -> Self {
        Self {
            start: self.start + range.start as u32,
            end: self.start + range.end as u32,
        }
    }
}

impl Marks {
    pub const NONE: Self = Self(0);
    /// The format gave the text in quotes or as a block, so it is no number, boolean or null.
    pub const QUOTED: Self = Self(1);
    /// No `=` or `:` follows the key, so it may be a stray piece of a value.
    pub const LOOSE: Self = Self(1 << 1);
    /// The value has a YAML anchor.
    pub const ANCHORED: Self = Self(1 << 2);
    /// The text must not be shown, whichever key it is for.
    pub const HIDDEN: Self = Self(1 << 3);
    /// The text is final: references in it are resolved, or are not to be.
    pub const RESOLVED: Self = Self(1 << 4);
    /// A profile or a prefix override took the entry, so it is no part of its table.
    pub const MOVED: Self = Self(1 << 5);
    /// `key_at` is the name of a flag or variable that stands for `key`.
    pub const RENAMED: Self = Self(1 << 6);
    /// The text was not valid Unicode.
    pub const GARBLED: Self = Self(1 << 7);
    /// The program gave the value in the key's own type.
    pub const TYPED: Self = Self(1 << 8);
    /// The entry is the value of a secret.
    pub const SECRET: Self = Self(1 << 9);
    /// The text is the path of a file that holds the value.
    pub const NAMES_FILE: Self = Self(1 << 10);
    /// The table is so large that the reader of its document finds its keys by their hashes.
    #[cfg(any(feature = "toml", feature = "json", feature = "yaml"))]
    pub const INDEXED: Self = Self(1 << 11);

    pub fn has(self, marks: Self) -> bool {
        self.0 & marks.0 != 0
    }

    pub fn add(&mut self, marks: Self) {
        self.0 |= marks.0;
    }

    pub fn remove(&mut self, marks: Self) {
        self.0 &= !marks.0;
    }

    /// These marks if `condition` holds, and else none.
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }
}

impl std::ops::BitOr for Marks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Entry {
    pub fn is_filled_table(&self) -> bool {
        self.content == Content::Table && self.first.is_some()
    }

    /// An entry with no key, no text and no place.
    pub fn new(content: Content) -> Self {
        let nowhere = Span::default();
        Self {
            key: nowhere,
            key_at: nowhere,
            text: nowhere,
            value_at: nowhere,
            content,
            depth: 0,
            marks: Marks::NONE,
            parent: None,
            first: None,
            last: None,
            next: None,
        }
    }
}

impl Store {
    /// Makes room for so many more bytes and entries.
    pub fn reserve(&mut self, bytes: usize, entries: usize) {
        self.text.reserve(bytes);
        self.entries.reserve(entries);
    }

    /// Whether `bytes` more would pass the limit on all text. Callers ask before they add a source.
    pub fn is_full(&self, bytes: usize) -> bool {
        self.text.len().saturating_add(bytes) > crate::limits::TOTAL_BYTES
    }

    pub fn all_text(&self) -> &str {
        &self.text
    }

    #[inline]
    pub fn add_text(&mut self, text: &str) -> Span {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        Span {
            start,
            end: self.text.len() as u32,
        }
    }

    /// Adds an entry as it is, without entering it in its parent.
    #[inline(always)]
    pub fn add_detached(&mut self, entry: Entry) -> EntryId {
        self.entries.push(entry);
        EntryId(NonZeroU32::new(self.entries.len() as u32).expect("fewer entries than bytes"))
    }

    /// Adds an entry, with no children yet, as the last child of `parent`.
    #[inline(always)]
    pub fn add(&mut self, parent: EntryId, entry: Entry) -> EntryId {
        let depth = self[parent].depth.saturating_add(1);
        let parent_link = Some(parent);
        let entry = Entry {
            parent: parent_link,
            depth,
            first: None,
            last: None,
            next: None,
            ..entry
        };
        let id = self.add_detached(entry);
        match self[parent].last.replace(id) {
            Some(last) => self[last].next = Some(id),
            None => self[parent].first = Some(id),
        }
        id
    }

    /// An entry and all that hold it, innermost first.
    pub fn ancestors(&self, entry: EntryId) -> impl Iterator<Item = EntryId> + '_ {
        std::iter::successors(Some(entry), |&entry| self[entry].parent)
    }

    pub fn children(&self, parent: EntryId) -> impl Iterator<Item = EntryId> + '_ {
        std::iter::successors(self[parent].first, |&child| self[child].next)
    }

    /// Visits all that lies below a table but the tables that hold something, each with its dotted
    /// key after `key`.
    pub fn each_leaf(
        &self,
        table: EntryId,
        key: &mut String,
        visit: &mut dyn FnMut(&str, EntryId),
    ) {
        let length = key.len();
        for child in self
            .children(table)
            .filter(|&child| !self[child].marks.has(Marks::MOVED))
        {
            crate::name::extend(key, self.key(child));
            if self[child].is_filled_table() {
                self.each_leaf(child, key, visit);
            } else {
                visit(key, child);
            }
            key.truncate(length);
        }
    }

    /// The entry that was added just before `entry`.
    pub fn previous(&self, entry: EntryId) -> Option<EntryId> {
        NonZeroU32::new(entry.0.get() - 1).map(EntryId)
    }

    /// As indexing, for the places that every value passes.
    #[inline(always)]
    pub fn slice(&self, span: Span) -> &str {
        &self.text[span.start as usize..span.end as usize]
    }

    /// The bytes of a span. Unlike its text, they need no check that it splits no character.
    #[inline]
    pub fn bytes(&self, span: Span) -> &[u8] {
        &self.text.as_bytes()[span.start as usize..span.end as usize]
    }

    pub fn key(&self, entry: EntryId) -> &str {
        &self[self[entry].key]
    }

    pub fn text(&self, entry: EntryId) -> &str {
        &self[self[entry].text]
    }
}

impl Index<Span> for Store {
    type Output = str;

    // Most callers write messages, and each would get its own copy of the checks.
    #[inline(never)]
    fn index(&self, span: Span) -> &str {
        self.slice(span)
    }
}

impl Index<EntryId> for Store {
    type Output = Entry;

    fn index(&self, id: EntryId) -> &Entry {
        &self.entries[id.0.get() as usize - 1]
    }
}

impl IndexMut<EntryId> for Store {
    fn index_mut(&mut self, id: EntryId) -> &mut Entry {
        &mut self.entries[id.0.get() as usize - 1]
    }
}
