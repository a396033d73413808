//! Finds where the parts of a YAML entry stand.
//!
//! An entry that an alias or `<<` gave is a copy, and has the places of its original.

use super::YamlLayout;
use crate::edit::document::brackets::Brackets;
use crate::edit::document::text::{BREAKS, SPACE};
use crate::format::entries::{Content, EntryId};
use std::ops::Range;

/// The places of a value in the text.
pub(super) struct NodePlaces {
    /// The offset after the colon or dash before the value.
    pub lead: usize,
    /// Its anchor and its tag. Without either, this is the empty range at `lead`.
    pub properties: Range<usize>,
    /// The value itself. If nothing is written for it, this is the empty range after all else.
    pub body: Range<usize>,
}

impl YamlLayout<'_> {
    pub(super) fn node(&self, entry: EntryId) -> NodePlaces {
        let (document, lead) = (self.0, self.lead(entry));
        let is_bare = document.store[entry].content == Content::Bare;
        let mut start = document.skip_comments(lead);
        let mut properties = lead..lead;
        // Those on the line of a map's first key belong to that key.
        let is_own = |at: usize| match document.store[entry].first {
            Some(key) if self.is_indented_map(entry) => {
                document.line_end(at) < document.key_at(key).start
            }
            _ => !is_bare || at < document.value_at(entry).end,
        };
        while document.text()[start..].starts_with(['&', '!']) && is_own(start) {
            let first = if properties.is_empty() {
                start
            } else {
                properties.start
            };
            properties = first..self.end_of_name(start);
            start = document.skip_comments(properties.end);
        }
        let end = self.end(entry);
        let body = match start < end {
            true => start..end,
            false => properties.end..properties.end,
        };
        NodePlaces {
            lead,
            properties,
            body,
        }
    }

    /// Whether the value of an entry is written as `*name`.
    pub(super) fn is_alias(&self, entry: EntryId) -> bool {
        let has_parent = self.0.store[entry].parent.is_some();
        has_parent && self.0.value_at(entry).start < self.0.key_at(entry).start
    }

    /// Whether `<<` put an entry into its map.
    pub(super) fn is_merged(&self, entry: EntryId) -> bool {
        let store = &self.0.store;
        (store[entry].parent).is_some_and(|map| !self.own_children(map).contains(&entry))
    }

    /// The items of a list, or the keys that a map does not have through `<<`.
    pub(super) fn own_children(&self, entry: EntryId) -> Vec<EntryId> {
        // The copies come last, and their originals stand earlier in the text.
        let mut reached = self.0.value_at(entry).start;
        let is_in_order = |&child: &EntryId| {
            let start = self.0.key_at(child).start;
            std::mem::replace(&mut reached, start) <= start
        };
        let children = self.0.store.children(entry);
        children.take_while(is_in_order).collect()
    }

    /// Whether a list or map is written in brackets or braces.
    pub(super) fn has_brackets(&self, entry: EntryId) -> bool {
        let is_nested = matches!(self.0.store[entry].content, Content::List | Content::Table);
        is_nested && self.0.text()[self.0.value_at(entry)].starts_with(['[', '{'])
    }

    /// Whether an entry stands between brackets or braces.
    pub(super) fn is_in_brackets(&self, entry: EntryId) -> bool {
        let mut around = self.0.store.ancestors(entry).skip(1);
        around.any(|outer| self.has_brackets(outer))
    }

    fn is_indented_map(&self, entry: EntryId) -> bool {
        self.0.store[entry].content == Content::Table
            && !self.has_brackets(entry)
            && !self.is_alias(entry)
    }

    pub(super) fn brackets(&self, entry: EntryId) -> Brackets<'_> {
        let (document, children) = (self.0, self.own_children(entry).into_iter());
        let whole = document.value_at(entry);
        if document.store[entry].content == Content::List {
            let ends = children.map(|item| self.end(item));
            return Brackets::from_ends(document, whole, ends.collect());
        }
        let members = children.map(|key| document.key_at(key).start..self.end(key));
        Brackets::new(document, whole, members.collect())
    }

    /// The column in which the keys or dashes of a map or list without brackets stand.
    pub(super) fn column(&self, entry: EntryId) -> usize {
        let start = self.node(entry).body.start;
        start - self.0.line_start(start)
    }

    /// The offset after the colon or dash before a value.
    fn lead(&self, entry: EntryId) -> usize {
        let (document, store) = (self.0, &self.0.store);
        let Some(parent) = store[entry].parent else {
            return self.start_of_document();
        };
        if store[parent].content != Content::List {
            return self.after_colon(entry);
        }
        if self.has_brackets(parent) {
            let member = self.brackets(parent).member_ending_at(self.end(entry));
            return member.map_or(document.key_at(entry).start, |member| member.start);
        }
        let previous = store.children(parent).take_while(|&item| item != entry);
        let dash = match previous.last() {
            Some(previous) => document.skip_comments(self.end(previous)),
            None => self.node(parent).body.start,
        };
        dash + usize::from(document.has_at(dash, "-"))
    }

    fn after_colon(&self, entry: EntryId) -> usize {
        let key_end = self.0.key_at(entry).end;
        let colon = self.0.skip_comments(key_end);
        match self.0.has_at(colon, ":") {
            true => colon + 1,
            false => key_end,
        }
    }

    /// The offset after the directives and the `---`.
    fn start_of_document(&self) -> usize {
        let document = self.0;
        let mut at = document.skip_comments(0);
        while document.has_at(at, "%") {
            at = document.skip_comments(document.line_end(at));
        }
        let is_marker = document.has_at(at, "---") && self.end_of_name(at) == at + "---".len();
        if is_marker { at + "---".len() } else { at }
    }

    /// The offset after the last character that is written for an entry.
    pub(super) fn end(&self, entry: EntryId) -> usize {
        let (document, store) = (self.0, &self.0.store);
        let is_item =
            (store[entry].parent).is_some_and(|list| store[list].content == Content::List);
        let is_nested = matches!(store[entry].content, Content::List | Content::Table);
        if self.is_alias(entry) {
            return self.end_of_name(match is_item {
                true => document.key_at(entry).start,
                false => document.skip_comments(self.after_colon(entry)),
            });
        }
        if !is_nested || self.has_brackets(entry) {
            let written = &document.text()[..document.value_at(entry).end];
            return written.trim_end_matches([' ', '\t', '\n', '\r']).len();
        }
        // A map may end in `<<`, which is no entry.
        let start = document.value_at(entry).start;
        let column = start - document.line_start(start);
        let last = self.own_children(entry).pop();
        let end = last.map_or(start, |last| self.end(last));
        let next = document.skip_comments(end);
        let is_merge = document.has_at(next, "<<") && next - document.line_start(next) == column;
        if is_merge {
            document.line_end(next)
        } else {
            end
        }
    }

    /// Where the anchor, alias or tag at `at` ends.
    pub(super) fn end_of_name(&self, at: usize) -> usize {
        let rest = &self.0.text()[at..];
        let ends = |c: char| {
            SPACE.contains(&c)
                || BREAKS.contains(&c)
                || (!rest.starts_with("!<") && matches!(c, ',' | ']' | '}'))
        };
        at + rest.find(ends).unwrap_or(rest.len())
    }
}
