//! Finds secrets that are not where the schema expects them.
//!
//! A lost `=` makes a secret part of a key. A lost line break makes it part of another key's value.
//! A block that is pasted over several lines turns each further line into a key of its own. Such a
//! key is called stray here, and a report names it only by its position.

use super::{Contents, Style};
use crate::format::entries::{Content, EntryId, Marks, Span};
use crate::name;
use crate::report::secrecy::{self, SecretName};
use std::collections::HashSet;

/// How an entry is written, as far as that tells whether it is a whole `key=value`.
#[derive(Clone, Copy)]
struct WrittenLine<'a> {
    key: &'a str,
    /// The format has dotted keys and no tables, so nearly any line is a valid entry.
    is_flat: bool,
    /// The key stands below a section's header or inside a table.
    is_in_section: bool,
    /// No `=` or `:` follows the key.
    lacks_separator: bool,
    /// The value is empty, or is only the padding of a Base64 text.
    lacks_value: bool,
}

impl Contents {
    /// The names of the keys whose values are hidden. This file asks the schema nothing else.
    fn secret_names(&self) -> &[SecretName] {
        self.graph
            .as_deref()
            .map_or(&[], |graph| graph.secret_names())
    }

    /// Whether an entry's text must not be shown, whichever key it is for.
    pub fn hides(&self, entry: EntryId) -> bool {
        self.is_hidden(entry) || self.runs_into_secret(entry)
    }

    /// Whether an entry's text may hold a secret that was meant for another key: it spans lines, or has
    /// `NAME=` of a declared secret in it.
    pub fn runs_into_secret(&self, entry: EntryId) -> bool {
        let entry = &self.store[entry];
        let spans_lines = || self.store[entry.value_at].trim_end().contains(['\n', '\r']);
        entry.content == Content::Text
            && (spans_lines() || self.assigns_secret(&self.store[entry.text]))
    }

    /// Whether a key is not plain, or ends in the name of a declared secret.
    pub fn names_secret(&self, key: &str) -> bool {
        !secrecy::is_plain_key(secrecy::head(key)) || self.ends_in_secret_name(key)
    }

    /// Whether an entry's key may hold a piece of a secret.
    pub fn may_be_stray(&self, entry: EntryId) -> bool {
        let Some(line) = self.line(entry) else {
            return false;
        };
        // A variable cannot be the second line of another one's value.
        let is_variable = self[self.source_of(entry)].style.is_variables();
        self.has_value_in_key(line) || (!is_variable && self.may_continue_secret(entry, line))
    }

    /// Hides each text that a YAML alias shares with a secret, under whichever key it stands.
    pub(super) fn hide_copies_of_secrets(&mut self, root: EntryId) {
        let (mut secret_texts, mut other_texts) = (HashSet::new(), Vec::new());
        let mut open = vec![(root, false)];
        while let Some((entry, is_in_secret)) = open.pop() {
            let is_secret = is_in_secret || self.ends_in_secret_name(self.store.key(entry));
            // An alias has no text of its own: its span is that of its anchor.
            let Span { start, end } = self.store[entry].text;
            match self.store[entry].content {
                Content::Text if is_secret => _ = secret_texts.insert((start, end)),
                Content::Text => other_texts.push((entry, (start, end))),
                _ => open.extend(self.store.children(entry).map(|child| (child, is_secret))),
            }
        }
        for (entry, span) in other_texts {
            if secret_texts.contains(&span) {
                self.store[entry].marks.insert(Marks::HIDDEN);
            }
        }
    }

    /// How an entry is written. It is `None` if its key cannot be an accident: the key is in quotes,
    /// holds a list or a table, or was not typed as a line at all.
    fn line(&self, id: EntryId) -> Option<WrittenLine<'_>> {
        let (entry, source) = (&self.store[id], &self[self.source_of(id)]);
        let is_typed = source.lines.is_some() || source.style == Style::Pairs;
        let is_flat = source.style != Style::Nested;
        let is_quoted = !is_flat && self.store[entry.key_at].starts_with(['"', '\'']);
        let is_scalar = !matches!(entry.content, Content::List | Content::Table);
        let lacks_separator = entry.marks.contains(Marks::LOOSE);
        (is_typed && is_scalar && !is_quoted).then(|| WrittenLine {
            key: secrecy::head(self.store.key(id)),
            is_flat,
            is_in_section: entry.depth > 1,
            lacks_separator,
            lacks_value: (is_flat || lacks_separator)
                && secrecy::is_padding(self.store.text(id).expose()),
        })
    }

    /// Whether a key is the name of a secret with the value joined to it, as when the `=` is lost.
    fn has_value_in_key(&self, line: WrittenLine<'_>) -> bool {
        let key = line.key;
        let is_joined = |rest: &str| !rest.is_empty() && !rest.starts_with(['.', '_', '-', '[']);
        let may_be_value = |rest: &str| {
            (line.lacks_separator && !rest.is_empty())
                || (line.lacks_value && is_joined(rest))
                || !secrecy::reads_as_name(rest)
        };
        // In a flat file, `db.passwordless=1` may be the key `db.password` and the value `less=1`.
        let follows_declared_name = |(name, start, end): (&SecretName, usize, usize)| {
            let can_stand_here =
                name.ends_in_full(&key[..end]) || (line.is_in_section && start == 0);
            may_be_value(&key[end..]) || (line.is_flat && can_stand_here && is_joined(&key[end..]))
        };
        secrecy::after_credential_word(key).is_some_and(may_be_value)
            || self.secret_names_in(key).any(follows_declared_name)
    }

    /// Whether a line may be a further line of a secret. The less it looks like `key=value`, the
    /// less evidence is needed from the line before it.
    fn may_continue_secret(&self, entry: EntryId, line: WrittenLine<'_>) -> bool {
        let is_odd = !secrecy::reads_as_name(line.key);
        let is_one_step = !line.key.contains('.');
        let previous = self.store.previous(entry);
        let after_secret = previous.is_some_and(|id| self.holds_secret(id));
        let after_stray = previous.is_some_and(|id| self.store[id].marks.contains(Marks::LOOSE));
        match (line.lacks_separator, line.lacks_value) {
            // `word`
            (true, true) => is_odd || is_one_step || after_secret,
            // `word word`
            (true, false) => is_odd || after_secret || (after_stray && is_one_step),
            // `word=` or `word==`
            (false, true) => {
                let ends_as_base64 = self.store.text(entry).expose().starts_with('=');
                is_odd || ends_as_base64 || ((after_secret || after_stray) && is_one_step)
            }
            // `word=word` or `word:word`
            (false, false) => {
                let changes_separator = self.has_bare_colon(entry)
                    && !previous.is_some_and(|id| self.has_bare_colon(id));
                (is_odd || changes_separator) && (after_secret || after_stray)
            }
        }
    }

    /// Whether a `:` with no space around it stands between an entry's key and its value.
    fn has_bare_colon(&self, entry: EntryId) -> bool {
        let entry = &self.store[entry];
        let (start, end) = (entry.key_at.end, entry.value_at.start);
        start < end && &self.store[Span { start, end }] == ":"
    }

    /// Whether an entry is a text that is secret, has a secret in it, or breaks off before one.
    fn holds_secret(&self, entry: EntryId) -> bool {
        let [key, text] =
            [self.store.key(entry), self.store.text(entry).expose()].map(secrecy::head);
        // An item of a secret list, or an entry of a secret map, has the name further up.
        let is_below_secret = self.store.ancestors(entry).any(|id| {
            let key = secrecy::head(self.store.key(id));
            let ends_step = |end: usize| key[end..].starts_with(['.', '_', '[']);
            self.ends_in_secret_name(key)
                || self.secret_names_in(key).any(|(_, _, end)| ends_step(end))
        });
        self.store[entry].content == Content::Text
            && (is_below_secret
                || !secrecy::is_plain_key(key)
                || !secrecy::looks_plain(text)
                || (text.contains("://") && text.ends_with(':')))
    }

    /// Whether a text has `NAME=` of a declared secret in it, as when a line break is lost.
    pub fn assigns_secret(&self, text: &str) -> bool {
        let mut signs = text.bytes().enumerate();
        signs.any(|(at, byte)| matches!(byte, b'=' | b':') && self.ends_in_secret_name(&text[..at]))
    }

    fn ends_in_secret_name(&self, text: &str) -> bool {
        let text = text.trim_end_matches([' ', '\t', '"', '\'']);
        (self.secret_names().iter()).any(|name| name.start_in(text).is_some())
    }

    /// Each declared secret's name that starts a word of `key` and has more after it, with the
    /// offsets of its start and its end.
    fn secret_names_in<'a>(
        &'a self,
        key: &'a str,
    ) -> impl Iterator<Item = (&'a SecretName, usize, usize)> {
        key.char_indices().flat_map(move |(end, _)| {
            self.secret_names().iter().filter_map(move |name| {
                let start = name.start_in(&key[..end])?;
                let starts_word = start == 0 || name::is_separator(key.as_bytes()[start - 1]);
                starts_word.then_some((name, start, end))
            })
        })
    }
}
