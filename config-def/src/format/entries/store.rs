//! Entries and their text.

use super::Marks;
use crate::declare::{Original, Subject};
use crate::limits;
use crate::report::secrecy::Raw;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// A range of a store's text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

/// The place of an entry in its store. Later entries compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct EntryId(NonZeroU32);

/// The kind of value that an entry has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Content {
    /// A key with nothing after it, as in YAML.
    Bare,
    Null,
    Text,
    List,
    Table,
}

/// One key and its value, or one item of a list. Entries link to each other by their ids.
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
    /// How many children a list or table has.
    pub length: u32,
    /// The first and the last child of a list or table.
    pub first: Option<EntryId>,
    pub last: Option<EntryId>,
    /// The next child of the same parent.
    pub next: Option<EntryId>,
}

/// The entries of all sources, and one buffer with all their text.
///
/// A store may extend a frozen one, and then continues its ids and spans. That is how the merge of a
/// `Deferred` adds entries without copying all sources.
#[derive(Clone, Default)]
pub(crate) struct Store {
    frozen: Option<Arc<Self>>,
    /// How many bytes and entries the frozen stores hold.
    frozen_bytes: u32,
    frozen_entries: u32,
    /// Whether they have a `$`. Each value that serde reads asks, and the search takes all their text.
    frozen_dollars: bool,
    text: String,
    entries: Vec<Entry>,
    /// The names of YAML tags, in the order of their entries. Few entries have one.
    tags: Vec<(EntryId, Span)>,
    /// What values from code keep besides their text, in the order of their entries.
    originals: Vec<(EntryId, Subject, Original)>,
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

impl Entry {
    /// A key with a text, each of which is written exactly as it is read.
    pub fn pair(key: Span, text: Span, marks: Marks) -> Self {
        Self {
            key,
            key_at: key,
            text,
            value_at: text,
            marks,
            ..Self::new(Content::Text)
        }
    }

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
            marks: Marks::empty(),
            parent: None,
            length: 0,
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
        (self.end_of_text() as usize).saturating_add(bytes) > limits::TOTAL_BYTES
    }

    /// Whether one more entry stays within [`limits::VALUES`]. Whoever adds as many entries as
    /// an input says must ask before each.
    pub fn has_room(&self) -> bool {
        self.frozen_entries as usize + self.entries.len() < limits::VALUES
    }

    pub fn all_text(&self) -> &str {
        &self.text
    }

    /// Whether any text has a `$`.
    pub fn has_dollars(&self) -> bool {
        self.frozen_dollars || self.text.contains('$')
    }

    pub fn add_text(&mut self, text: &str) -> Span {
        let start = self.end_of_text();
        self.text.push_str(text);
        Span {
            start,
            end: self.end_of_text(),
        }
    }

    /// Adds an entry as it is, without entering it in its parent.
    #[inline(always)]
    pub fn add_detached(&mut self, entry: Entry) -> EntryId {
        self.entries.push(entry);
        self.newest().expect("an entry has just been added")
    }

    /// Whether any entry has a tag.
    pub fn has_tags(&self) -> bool {
        !self.tags.is_empty() || self.frozen.as_ref().is_some_and(|frozen| frozen.has_tags())
    }

    /// The entry that was added last.
    pub fn newest(&self) -> Option<EntryId> {
        NonZeroU32::new(self.frozen_entries + self.entries.len() as u32).map(EntryId)
    }

    /// How many entries were added since the store was last frozen.
    pub fn own_entries(&self) -> usize {
        self.entries.len()
    }

    fn end_of_text(&self) -> u32 {
        self.frozen_bytes + self.text.len() as u32
    }

    /// Makes all entries so far unchangeable, and a clone of the store cheap.
    pub fn freeze(&mut self) {
        let (frozen_bytes, frozen_entries) = (
            self.end_of_text(),
            self.frozen_entries + self.entries.len() as u32,
        );
        let frozen_dollars = self.has_dollars();
        let frozen = Some(Arc::new(std::mem::take(self)));
        *self = Self {
            frozen,
            frozen_bytes,
            frozen_entries,
            frozen_dollars,
            ..Self::default()
        };
    }

    /// Adds marks to an entry and to all that were added after it.
    pub fn mark_from(&mut self, first: EntryId, marks: Marks) {
        let start = (first.0.get() - 1 - self.frozen_entries) as usize;
        self.entries[start..]
            .iter_mut()
            .for_each(|entry| entry.marks |= marks);
    }

    /// Adds marks to each entry that has one of these texts.
    #[cfg(feature = "schema")]
    pub fn mark_texts(&mut self, texts: &std::collections::HashSet<&str>, marks: Marks) {
        for index in 0..self.entries.len() {
            if texts.contains(&self[self.entries[index].text]) {
                self.entries[index].marks |= marks;
            }
        }
    }

    /// Adds an entry, with no children yet, as the last child of `parent`.
    #[inline(always)]
    pub fn add(&mut self, parent: EntryId, entry: Entry) -> EntryId {
        let depth = self[parent].depth.saturating_add(1);
        let entry = Entry {
            parent: Some(parent),
            depth,
            length: 0,
            first: None,
            last: None,
            next: None,
            ..entry
        };
        let id = self.add_detached(entry);
        let parent = &mut self[parent];
        parent.length += 1;
        match parent.last.replace(id) {
            Some(last) => self[last].next = Some(id),
            None => parent.first = Some(id),
        }
        id
    }

    /// Empties a list or table. Its former children stay in the store.
    pub fn remove_children(&mut self, parent: EntryId) {
        let parent = &mut self[parent];
        (parent.first, parent.last, parent.length) = (None, None, 0);
    }

    /// An entry and all that hold it, innermost first.
    pub fn ancestors(&self, entry: EntryId) -> impl Iterator<Item = EntryId> + '_ {
        std::iter::successors(Some(entry), |&entry| self[entry].parent)
    }

    pub fn children(&self, parent: EntryId) -> impl Iterator<Item = EntryId> + '_ {
        std::iter::successors(self[parent].first, |&child| self[child].next)
    }

    /// Visits every entry below a table, at any depth, with its dotted key after `key`. A table
    /// that holds something is entered and not visited.
    pub fn each_leaf(
        &self,
        table: EntryId,
        key: &mut String,
        visit: &mut dyn FnMut(&str, EntryId),
    ) {
        let length = key.len();
        for child in self
            .children(table)
            .filter(|&child| !self[child].marks.contains(Marks::MOVED))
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

    /// Gives an entry that has no tag yet the local YAML tag `name`, which is without its `!`.
    #[cfg(feature = "yaml")]
    pub fn add_tag(&mut self, entry: EntryId, name: &str) {
        let name = self.add_text(name);
        self.set_tag(entry, name);
    }

    /// Gives the copy of an entry the tag of its original, if that has one.
    pub fn copy_tag(&mut self, original: EntryId, copy: EntryId) {
        if let Some(name) = self.tag_span(original) {
            self.set_tag(copy, name);
        }
    }

    /// The name of an entry's local YAML tag: `Tcp` for `!Tcp`.
    pub fn tag(&self, entry: EntryId) -> Option<&str> {
        self.tag_span(entry).map(|name| &self[name])
    }

    fn set_tag(&mut self, entry: EntryId, name: Span) {
        let index = self.tags.partition_point(|&(other, _)| other < entry);
        self.tags.insert(index, (entry, name));
        self[entry].marks.insert(Marks::TAGGED);
    }

    fn tag_span(&self, entry: EntryId) -> Option<Span> {
        let index = self.tags.binary_search_by_key(&entry, |&(other, _)| other);
        index
            .ok()
            .map(|index| self.tags[index].1)
            .or_else(|| self.frozen.as_ref()?.tag_span(entry))
    }

    /// Keeps an original with the entry of a value from code.
    pub fn add_original(&mut self, entry: EntryId, subject: Subject, original: Original) {
        let index = self.originals.partition_point(|kept| kept.0 <= entry);
        self.originals.insert(index, (entry, subject, original));
    }

    /// What an entry keeps for `subject`.
    pub fn original(&self, entry: EntryId, subject: Subject) -> Option<&Original> {
        let first = self.originals.partition_point(|kept| kept.0 < entry);
        let mut of_entry = self.originals[first..]
            .iter()
            .take_while(|kept| kept.0 == entry);
        let own = of_entry.find(|kept| kept.1 == subject).map(|kept| &kept.2);
        own.or_else(|| self.frozen.as_ref()?.original(entry, subject))
    }

    /// Whether any entry has an original.
    pub fn has_originals(&self) -> bool {
        !self.originals.is_empty()
            || self
                .frozen
                .as_ref()
                .is_some_and(|frozen| frozen.has_originals())
    }

    /// The text of a span, for a reader that does not care where its characters end.
    pub fn bytes(&self, span: Span) -> &[u8] {
        let own = self.text.as_bytes().get(self.own_range(span));
        own.unwrap_or_else(|| self.frozen_text(span).as_bytes())
    }

    /// Where a span lies in this store's own text. It is out of bounds for one of a frozen store.
    fn own_range(&self, span: Span) -> std::ops::Range<usize> {
        let own = |offset: u32| offset.wrapping_sub(self.frozen_bytes) as usize;
        own(span.start)..own(span.end)
    }

    #[cold]
    fn frozen_text(&self, span: Span) -> &str {
        &self.frozen.as_ref().expect("the span is of this store")[span]
    }

    #[cold]
    fn frozen_entry(&self, id: EntryId) -> &Entry {
        &self.frozen.as_ref().expect("the entry is of this store")[id]
    }

    pub fn key(&self, entry: EntryId) -> &str {
        &self[self[entry].key]
    }

    #[cfg(any(feature = "toml", feature = "json", feature = "yaml"))]
    #[inline(always)]
    pub fn has_key(&self, entry: EntryId, key: &str) -> bool {
        let own = self[entry].key;
        own.len() == key.len() && self.bytes(own) == key.as_bytes()
    }

    /// The text of an entry's value, in a type that cannot be printed.
    pub fn text(&self, entry: EntryId) -> Raw<'_> {
        Raw::new(&self[self[entry].text])
    }
}

impl Index<Span> for Store {
    type Output = str;

    fn index(&self, span: Span) -> &str {
        self.text
            .get(self.own_range(span))
            .unwrap_or_else(|| self.frozen_text(span))
    }
}

impl Index<EntryId> for Store {
    type Output = Entry;

    fn index(&self, id: EntryId) -> &Entry {
        let index = id.0.get().wrapping_sub(self.frozen_entries + 1);
        self.entries
            .get(index as usize)
            .unwrap_or_else(|| self.frozen_entry(id))
    }
}

impl IndexMut<EntryId> for Store {
    fn index_mut(&mut self, id: EntryId) -> &mut Entry {
        &mut self.entries[(id.0.get() - self.frozen_entries) as usize - 1]
    }
}
