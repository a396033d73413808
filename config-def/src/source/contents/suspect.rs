//! Finds secrets that are not where the schema expects them: a slip has made one part of a key,
//! or of another key's value.

use super::{Contents, Style};
use crate::format::entries::{Content, EntryId, Marks, Span, Store};
use crate::name;
use crate::report::secrecy;
use std::collections::HashSet;

impl Contents {
    /// Whether an entry's text must not be shown, whichever key it is for.
    pub fn hides(&self, entry: EntryId) -> bool {
        let entry = &self.store[entry];
        let may_hold_secret = || {
            let [written, text] = [entry.value_at, entry.text].map(|span| &self.store[span]);
            // A line break, `=` and `:` are all signs, so one search clears most texts.
            (entry.value_at != entry.text || secrecy::has_signs(text))
                && (written.trim_end().contains(['\n', '\r']) || self.assigns_secret(text))
        };
        entry.marks.contains(Marks::HIDDEN) || (entry.content == Content::Text && may_hold_secret())
    }

    /// Whether a text has `NAME=` of a declared secret in it, as when a line break is lost.
    fn assigns_secret(&self, text: &str) -> bool {
        let mut signs = text.bytes().enumerate();
        signs.any(|(at, byte)| matches!(byte, b'=' | b':') && self.ends_in_secret(&text[..at]))
    }

    /// Whether a key says that it is a secret, or ends as a declared secret's does.
    pub fn names_secret(&self, key: &str) -> bool {
        !secrecy::is_plain_key(secrecy::head(key)) || self.ends_in_secret(key)
    }

    fn ends_in_secret(&self, text: &str) -> bool {
        let names = self.plan.map_or(&[][..], |plan| plan.secret_names());
        let text = text.trim_end_matches([' ', '\t', '"', '\'']);
        names
            .iter()
            .any(|name| start_of_suffix(text, &name.own).is_some())
    }

    /// Whether an entry's key may hold a piece of a secret.
    pub fn may_be_stray(&self, entry: EntryId) -> bool {
        let (this, given) = (&self.store[entry], &self[self.source_of(entry)]);
        let is_typed = given.lines.is_some() || given.style == Style::Pairs;
        let is_flat = given.style != Style::Nested;
        let is_quoted = !is_flat && self.store[this.key_at].starts_with(['"', '\'']);
        if !is_typed || is_quoted || matches!(this.content, Content::List | Content::Table) {
            return false;
        }
        let key = secrecy::head(self.store.key(entry));
        let is_loose = this.marks.contains(Marks::LOOSE);
        let text = self.store.text(entry);
        let lacks_value = (is_flat || is_loose) && secrecy::is_padding(text);
        let slip = Slip {
            is_flat,
            is_loose,
            lacks_value,
        };
        if self.runs_on(entry, key, slip) {
            return true;
        }
        // A variable that has our prefix is no stray line.
        if given.style.is_variables() {
            return false;
        }
        let (is_name, is_dotted) = (secrecy::reads_as_name(key), key.contains('.'));
        let previous = self.store.previous(entry);
        let after_secret = previous.is_some_and(|previous| self.is_secret(previous));
        let after_stray = previous.is_some_and(|id| self.store[id].marks.contains(Marks::LOOSE));
        match (is_loose, lacks_value) {
            (true, true) => !is_name || !is_dotted || after_secret,
            (true, false) => !is_name || after_secret || (after_stray && !is_dotted),
            (false, true) => {
                !is_name || text.starts_with('=') || ((after_secret || after_stray) && !is_dotted)
            }
            (false, false) => {
                let is_odd = !is_name
                    || (self.has_colon(entry) && !previous.is_some_and(|id| self.has_colon(id)));
                is_odd && (after_secret || after_stray)
            }
        }
    }

    /// Whether a `:` with no space around it stands between an entry's key and its value.
    fn has_colon(&self, entry: EntryId) -> bool {
        let (start, end) = (
            self.store[entry].key_at.end,
            self.store[entry].value_at.start,
        );
        start < end && &self.store[Span { start, end }] == ":"
    }

    /// Whether a key is the name of a secret with its value after it, as when the `=` is lost.
    fn runs_on(&self, entry: EntryId, key: &str, slip: Slip) -> bool {
        let is_value = |rest: &str, is_declared: bool| {
            let is_joined = !rest.is_empty() && !rest.starts_with(['.', '_', '-', '[']);
            (slip.is_loose && !rest.is_empty())
                || !secrecy::reads_as_name(rest)
                || (is_joined && (slip.lacks_value || (slip.is_flat && is_declared)))
        };
        let names = self.plan.map_or(&[][..], |plan| plan.secret_names());
        let is_in_section = self.store[entry].depth > 1;
        let after_declared = |end: usize| {
            let start = |name: &str| start_of_suffix(&key[..end], name);
            let starts_word = |at: &usize| *at == 0 || name::is_separator(key.as_bytes()[at - 1]);
            names.iter().any(|name| {
                start(&name.own).filter(starts_word).is_some_and(|at| {
                    let is_declared = start(&name.full).is_some() || (is_in_section && at == 0);
                    is_value(&key[end..], is_declared)
                })
            })
        };
        secrecy::after_credential_word(key).is_some_and(|rest| is_value(rest, false))
            || key.char_indices().any(|(end, _)| after_declared(end))
    }

    /// Whether an entry is a text that is secret, or holds a secret.
    fn is_secret(&self, entry: EntryId) -> bool {
        let [key, text] = [self.store.key(entry), self.store.text(entry)].map(secrecy::head);
        self.store[entry].content == Content::Text
            && (self.store[entry].marks.contains(Marks::SECRET)
                || self.names_secret(key)
                || !secrecy::looks_plain(text)
                || (text.contains("://") && text.ends_with(':')))
    }

    /// Hides each text that a YAML alias shares with a secret, under whichever key it stands.
    pub(super) fn hide_copies_of_secrets(&mut self, root: EntryId) {
        let (mut shared, mut others) = (HashSet::new(), Vec::new());
        let mut open = vec![(root, false)];
        while let Some((entry, is_in_secret)) = open.pop() {
            let is_secret = is_in_secret || self.ends_in_secret(self.store.key(entry));
            match place_of_text(&self.store, entry) {
                Some(place) if is_secret => _ = shared.insert(place),
                Some(place) => others.push((entry, place)),
                None => open.extend(self.store.children(entry).map(|child| (child, is_secret))),
            }
        }
        for (entry, place) in others {
            let marks = Marks::HIDDEN.when(shared.contains(&place));
            self.store[entry].marks.insert(marks);
        }
    }
}

/// The signs that a line is not a whole `key=value`.
#[derive(Clone, Copy)]
struct Slip {
    is_flat: bool,
    is_loose: bool,
    lacks_value: bool,
}

fn place_of_text(store: &Store, entry: EntryId) -> Option<(u32, u32)> {
    let Span { start, end } = store[entry].text;
    (store[entry].content == Content::Text).then_some((start, end))
}

/// Where `letters` start, if the text ends in them but for case and separators.
fn start_of_suffix(text: &str, letters: &str) -> Option<usize> {
    let mut written = text.bytes().enumerate().rev().take(letters.len() * 4);
    let mut start = text.len();
    for letter in letters.bytes().rev() {
        let is_inside = start < text.len();
        let (at, byte) = written.find(|&(_, byte)| !(is_inside && name::is_separator(byte)))?;
        start = (byte.to_ascii_lowercase() == letter).then_some(at)?;
    }
    Some(start)
}
