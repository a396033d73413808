//! Finds how the tables of a TOML file are written, and where their lines stand.

use super::TomlLayout;
use crate::edit::document::FormatLayout;
use crate::edit::document::brackets::Brackets;
use crate::format::entries::{Content, EntryId};
use std::ops::Range;

/// How an entry is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Notation {
    Root,
    /// After `=` or in an array. Inline tables and arrays are such values too.
    Value,
    /// A table with a `[header]` or `[[header]]` of its own.
    Header,
    /// The `a` of `a.b = 1`.
    Dotted,
    /// The `a` of `[a.b]` or of `[[a]]`.
    AboveHeaders,
}

impl TomlLayout<'_> {
    pub(super) fn notation(&self, entry: EntryId) -> Notation {
        let (document, store) = (self.0, &self.0.store);
        let Some(parent) = store[entry].parent else {
            return Notation::Root;
        };
        let key = document.key_at(entry);
        let is_inline = |outer: EntryId| !document.value_at(outer).is_empty();
        if is_inline(entry) {
            Notation::Value
        } else if store[entry].content == Content::List {
            Notation::AboveHeaders
        } else if store[parent].content == Content::List
            || document.has_at(document.skip_space(key.end), "]")
        {
            Notation::Header
        } else if !store.ancestors(parent).any(is_inline)
            && document.has_at(document.skip_space(document.line_start(key.start)), "[")
        {
            Notation::AboveHeaders
        } else {
            Notation::Dotted
        }
    }

    /// The entry itself or the innermost one around it that has a wanted notation.
    pub(super) fn innermost(
        &self,
        entry: EntryId,
        is_wanted: impl Fn(Notation) -> bool,
    ) -> EntryId {
        let mut around = self.0.store.ancestors(entry);
        let found = around.find(|&outer| is_wanted(self.notation(outer)));
        found.unwrap_or(self.0.root)
    }

    /// The names that lead from a table to an entry below it. An item of an array has none.
    pub(super) fn steps(&self, from: EntryId, to: EntryId) -> Vec<String> {
        let store = &self.0.store;
        let below = store.ancestors(to).take_while(|&entry| entry != from);
        let is_item = |entry: EntryId| {
            (store[entry].parent).is_some_and(|parent| store[parent].content == Content::List)
        };
        let named = below.filter(|&entry| !is_item(entry));
        let mut steps: Vec<String> = named.map(|entry| store.key(entry).into()).collect();
        steps.reverse();
        steps
    }

    /// Where the first steps of the dotted key at `at` end.
    pub(super) fn end_of_steps(&self, mut at: usize, count: usize) -> usize {
        let (document, mut steps) = (self.0, 1);
        let mut quote = None;
        let mut characters = document.text()[at..].char_indices();
        let start = at;
        while let Some((offset, character)) = characters.next() {
            match (quote, character) {
                (Some('"'), '\\') => _ = characters.next(),
                (Some(open), _) => quote = Some(open).filter(|&open| open != character),
                (None, '"' | '\'') => quote = Some(character),
                (None, '.') if steps < count => steps += 1,
                (None, '.' | '=' | ']') => break,
                (None, ' ' | '\t') => continue,
                _ => {}
            }
            at = start + offset + character.len_utf8();
        }
        at
    }

    /// The headers and the values with a key that write an entry, in the order of the text.
    pub(super) fn statements(&self, entry: EntryId) -> Vec<EntryId> {
        let (mut found, mut pending) = (Vec::new(), vec![entry]);
        while let Some(entry) = pending.pop() {
            let notation = self.notation(entry);
            found.extend(matches!(notation, Notation::Value | Notation::Header).then_some(entry));
            pending.extend(
                self.0
                    .store
                    .children(entry)
                    .filter(|_| notation != Notation::Value),
            );
        }
        found.sort_by_key(|&entry| self.0.value_at(entry).end);
        found
    }

    /// The lines of a header, or of a key and its value.
    pub(super) fn lines(&self, statement: EntryId) -> Range<usize> {
        let value = self.0.value_at(statement);
        let start = match self.notation(statement) {
            Notation::Header => value.end,
            _ => self.0.key_at(statement).start,
        };
        self.0.whole_lines(start..value.end)
    }

    /// Where the first header from an offset on starts, or the end of the text.
    pub(super) fn next_header(&self, from: usize) -> usize {
        let statements = self.statements(self.0.root).into_iter();
        let headers = statements.filter(|&entry| self.notation(entry) == Notation::Header);
        let next = (headers.map(|header| self.lines(header).start)).find(|&start| start >= from);
        next.unwrap_or(self.0.text().len())
    }

    /// The lines between the header of a table and the next header.
    pub(super) fn section(&self, table: EntryId) -> Range<usize> {
        let start = match self.notation(table) {
            Notation::Header => self.lines(table).end,
            _ => 0,
        };
        start..self.next_header(start)
    }

    /// Whether the sections below a table are written as dotted keys, and not with headers.
    pub(super) fn has_dotted_keys(&self, table: EntryId) -> bool {
        let has =
            |notation| (self.0.store.children(table)).any(|entry| self.notation(entry) == notation);
        has(Notation::Dotted) && !has(Notation::Header) && !has(Notation::AboveHeaders)
    }

    /// The last key that is written for `table` in the section of `home`.
    pub(super) fn last_key(&self, home: EntryId, table: EntryId) -> Option<EntryId> {
        let is_in_section = |&entry: &EntryId| {
            self.notation(entry) == Notation::Value && self.home(&self.0.store, entry) == Some(home)
        };
        self.statements(table).into_iter().rfind(is_in_section)
    }

    /// An inline table or an array.
    pub(super) fn brackets(&self, entry: EntryId) -> Brackets<'_> {
        let document = self.0;
        let members = (document.store.children(entry)).flat_map(|child| self.statements(child));
        let mut ends: Vec<usize> = members.map(|value| document.value_at(value).end).collect();
        ends.sort_unstable();
        Brackets::from_ends(document, document.value_at(entry), ends)
    }
}
