//! Points at an entry in a report, showing no more of it than is safe.

use super::{Contents, SourceId, Style};
use crate::format::entries::{Content, Entry, EntryId, Span};
use crate::name;
use crate::report::secrecy;
use crate::report::{Origin, Problem, ProblemKind, Snippet};
use std::borrow::Cow;

/// The most spaces that stand for the hidden start of a line.
const INDENT: usize = 32;
/// The most items shown of a list.
const ITEMS: usize = 8;
/// The length from which the outer steps of a key are left out.
const KEY_BYTES: usize = 200;

impl Contents {
    /// Where an entry's value stands.
    pub fn origin(&self, entry: EntryId) -> Origin {
        self.locate(entry, |entry| entry.value_at).0
    }

    /// Where an entry's key stands.
    pub fn key_origin(&self, entry: EntryId) -> Origin {
        self.locate(entry, |entry| entry.key_at).0
    }

    fn locate(&self, entry: EntryId, part: fn(&Entry) -> Span) -> (Origin, (SourceId, u32)) {
        let source = self.source_of(entry);
        let given = &self[source];
        let mut line = self.store.ancestors(entry).map(|id| &self.store[id]);
        let mut origin = Origin::new(given.layer, &given.name);
        let mut offset = part(&self.store[entry]).start;
        if let Some(lines) = &given.lines {
            // What was read out of a value, as from a JSON array in it, stands where that value does.
            let inside = line.find(|entry| lines.contains(part(entry)));
            offset = inside.map_or(lines.span.start, |entry| part(entry).start);
            origin.position = Some(lines.position(&self.store, offset));
        } else if let Some(top) = line.find(|entry| entry.parent == Some(given.root)) {
            let name = &self.store[top.key_at];
            match (given.style, &given.path) {
                (Style::Variables { .. }, _) => origin = Origin::new(given.layer, name),
                (_, Some(path)) => {
                    origin = Origin::new(given.layer, &path.join(name).to_string_lossy())
                }
                _ => {}
            }
        }
        origin.included_by.clone_from(&given.included_by);
        (origin, (source, offset))
    }

    /// The dotted key that the source spells for an entry, or the name of its variable.
    pub fn written_key(&self, entry: EntryId) -> String {
        let is_variable = self[self.source_of(entry)].style.is_variables();
        let step = |entry: &Entry| if is_variable { entry.key_at } else { entry.key };
        let line = self.store.ancestors(entry).map(|id| &self.store[id]);
        let mut key = String::new();
        for step in line.map(step) {
            if key.len() > KEY_BYTES {
                return format!("...{key}");
            }
            key = name::join(&secrecy::Shown::name(&self.store[step]), &key);
        }
        key
    }

    /// An entry's value as a message may show it. With `hidden`, its key is a secret.
    pub fn shown(&self, entry: EntryId, hidden: bool) -> Cow<'_, str> {
        match self.store[entry].content {
            Content::Bare | Content::Null => "null".into(),
            Content::List if hidden => "[...]".into(),
            Content::List => {
                let items = self.store.children(entry).take(ITEMS + 1).enumerate();
                let mut previous = secrecy::Raw::new("");
                let mut is_secret = |item| {
                    let text = secrecy::Raw::new(self.store.text(item));
                    let previous = std::mem::replace(&mut previous, text);
                    secrecy::Sensitivity::ByLook.of_item(previous, text)
                        == secrecy::Sensitivity::Secret
                };
                let shown = items.map(|(index, item)| match self.store[item].content {
                    Content::Text if index < ITEMS => self.shown(item, is_secret(item)),
                    _ => "...".into(),
                });
                format!("[{}]", shown.collect::<Vec<_>>().join(", ")).into()
            }
            Content::Table => "{...}".into(),
            Content::Text if hidden || self.hides(entry) => secrecy::HIDDEN.into(),
            Content::Text => secrecy::quoted(self.store.text(entry)),
        }
    }

    /// The problem of a value that is wrong for `key`.
    pub fn invalid(&self, entry: EntryId, key: &str, hidden: bool, reason: &str) -> Problem {
        let message = format!(
            "Invalid value {} for {key}. {reason}",
            self.shown(entry, hidden)
        );
        self.at_value(
            Problem::new(ProblemKind::InvalidValue, message).with_key(key),
            entry,
            hidden,
        )
    }

    /// The warning about a variant that is deprecated.
    pub fn deprecated(&self, entry: EntryId, key: String, variant: &str, why: &str) -> Problem {
        let message = format!("The value {variant} of {key} is deprecated: {why}");
        self.at_value(
            Problem::new(ProblemKind::Deprecated, message)
                .warning()
                .with_key(key),
            entry,
            false,
        )
    }

    /// Points a problem at an entry's value.
    pub fn at_value(&self, mut problem: Problem, entry: EntryId, hidden: bool) -> Problem {
        let (origin, order) = self.locate(entry, |entry| entry.value_at);
        let Entry {
            key_at,
            value_at,
            content,
            ..
        } = self.store[entry];
        if let (Some(column), true) = (origin.column(), value_at.start == order.1) {
            let written = &self.store[value_at];
            let is_clear = content == Content::Text && !hidden && !self.hides(entry);
            let marked = match is_clear && secrecy::looks_plain(self.store.text(entry)) {
                true => secrecy::escape(written.trim_end()),
                false => self.shown(entry, hidden),
            };
            let before = self
                .key_before(key_at, value_at)
                .filter(|_| !self.may_be_stray(entry));
            let before = before.unwrap_or("");
            let indent = (column - 1)
                .saturating_sub(before.chars().count())
                .min(INDENT);
            let before = format!(
                "{:indent$}{}",
                "",
                secrecy::escape(&before.replace('\t', " "))
            );
            problem.0.snippet = Some(Snippet {
                before,
                marked: marked.into_owned(),
            });
        }
        problem.0.order = order;
        problem.with_origin(origin)
    }

    /// A key and its separator, if nothing else stands between it and its value.
    fn key_before(&self, key: Span, value: Span) -> Option<&str> {
        let fits = key.len() > 0 && key.end <= value.start && value.start - key.start < 160;
        let between = Span {
            start: key.end,
            end: value.start,
        };
        (fits
            && self.store[between]
                .bytes()
                .all(|byte| b" \t=:".contains(&byte)))
        .then(|| {
            &self.store[Span {
                start: key.start,
                end: value.start,
            }]
        })
    }

    /// Points a problem at an entry's key, and with `show` quotes the key as far as that is safe.
    pub fn at_key(&self, mut problem: Problem, entry: EntryId, show: bool) -> Problem {
        let (origin, order) = self.locate(entry, |entry| entry.key_at);
        let key_at = self.store[entry].key_at;
        if let (Some(column), true) = (
            origin.column(),
            show && key_at.start == order.1 && key_at.len() > 0,
        ) {
            let marked = match self.may_be_stray(entry) {
                true => secrecy::HIDDEN.into(),
                false => secrecy::Shown::name(&self.store[key_at]).into(),
            };
            problem.0.snippet = Some(Snippet {
                before: " ".repeat((column - 1).min(INDENT)),
                marked,
            });
        }
        problem.0.order = order;
        problem.with_origin(origin)
    }
}
