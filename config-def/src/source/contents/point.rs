//! Points at an entry in a report, showing no more of it than is safe.

use super::{Contents, SourceId, Style};
use crate::format::entries::{Content, Entry, EntryId, Span};
use crate::report::secrecy::{self, Raw, Sensitivity, Shown};
use crate::report::{Origin, Problem, Snippet};

/// The most spaces that stand for the hidden start of a line.
const INDENT: usize = 32;

/// The most items that are shown of a list.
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

    /// The origin of one part of an entry, and the source and offset by which a report sorts it.
    fn locate(&self, entry: EntryId, part: fn(&Entry) -> Span) -> (Origin, (SourceId, u32)) {
        let id = self.source_of(entry);
        let source = &self[id];
        let mut around = self.store.ancestors(entry);
        let mut origin = Origin::new(source.layer, &source.name);
        let mut offset = part(&self.store[entry]).start;
        if let Some(lines) = &source.lines {
            // What was read out of a value, as from a JSON array in it, stands where that value does.
            let written = around
                .map(|id| &self.store[id])
                .find(|entry| part(entry) != Span::default() && lines.contains(part(entry)));
            offset = written.map_or(lines.span.start, |entry| part(entry).start);
            origin.position = Some(lines.position(&self.store, offset));
        } else if let Some(top) = around.find(|&id| self.store[id].parent == Some(source.root))
            && (source.style.is_variables() || source.path.is_some())
        {
            let hidden = self.key_in_secret_map(top);
            let name = hidden
                .as_deref()
                .unwrap_or(&self.store[self.store[top].key_at]);
            match (source.style, &source.path) {
                (Style::Variables { .. }, _) => origin = Origin::new(source.layer, name),
                (_, Some(path)) => {
                    origin = Origin::new(source.layer, &path.join(name).to_string_lossy())
                }
                _ => {}
            }
        }
        origin.included_by.clone_from(&source.included_by);
        (origin, (id, offset))
    }

    /// The dotted key that the source spells for an entry, or the name of its variable.
    pub fn written_key(&self, entry: EntryId) -> Shown {
        self.key_in_secret_map(entry)
            .unwrap_or_else(|| self.key_to_compare(entry))
    }

    /// As [`Self::written_key`], but with the names in a secret map, so it must not be printed.
    pub fn key_to_compare(&self, entry: EntryId) -> Shown {
        let is_variable = self[self.source_of(entry)].style.is_variables();
        let step = |entry: &Entry| if is_variable { entry.key_at } else { entry.key };
        let mut key = Shown::default();
        for step in self.store.ancestors(entry).map(|id| step(&self.store[id])) {
            if key.len() > KEY_BYTES {
                return Shown::own(format_args!("...{key}"));
            }
            key = Shown::name(&self.store[step]).join(&key);
        }
        key
    }

    /// An entry's value as a message may show it.
    pub fn shown(&self, entry: EntryId, sensitivity: Sensitivity) -> Shown {
        match self.store[entry].content {
            Content::Bare | Content::Null => "null".into(),
            Content::Table => "{...}".into(),
            Content::List if sensitivity == Sensitivity::Secret => "[...]".into(),
            Content::List => {
                let mut previous = Raw::new("");
                let items =
                    self.store
                        .children(entry)
                        .take(ITEMS + 1)
                        .enumerate()
                        .map(|(index, item)| {
                            let before = std::mem::replace(&mut previous, self.store.text(item));
                            match self.store[item].content {
                                Content::Text if index < ITEMS && self.hides(item) => Shown::HIDDEN,
                                Content::Text if index < ITEMS => {
                                    self.shown(item, sensitivity.of_item(before, previous))
                                }
                                _ => "...".into(),
                            }
                        });
                Shown::own(format_args!(
                    "[{}]",
                    items.map(String::from).collect::<Vec<_>>().join(", ")
                ))
            }
            Content::Text => Shown::quoted(self.store.text(entry), sensitivity),
        }
    }

    /// Points a problem at an entry's value, and quotes that as far as it may be shown.
    pub fn at_value(&self, problem: Problem, entry: EntryId, sensitivity: Sensitivity) -> Problem {
        let (origin, order) = self.locate(entry, |entry| entry.value_at);
        let Entry {
            key_at,
            value_at,
            content,
            ..
        } = self.store[entry];
        let snippet = origin
            .column()
            .filter(|_| value_at.start == order.1)
            .map(|column| {
                let text = self.store.text(entry);
                // A value that shows whole is quoted as it is spelled, with its quotes and escapes.
                let marked = match content == Content::Text
                    && secrecy::reveal(text, sensitivity) == text.expose()
                {
                    true => Shown::value(
                        Raw::new(self.store[value_at].trim_end()),
                        Sensitivity::Public,
                    ),
                    false => self.shown(entry, sensitivity),
                };
                let key = self
                    .key_before(key_at, value_at)
                    .filter(|_| self.may_quote_key(entry))
                    .unwrap_or_default();
                let indent = (column - 1).saturating_sub(key.chars().count()).min(INDENT);
                let before = Shown::own(format_args!("{:indent$}{key}", ""));
                Snippet { before, marked }
            });
        problem.placed(origin, order, snippet)
    }

    /// A key and its separator, if nothing else stands between the key and its value.
    fn key_before(&self, key: Span, value: Span) -> Option<String> {
        let is_near = key.len() > 0 && key.end <= value.start && value.start - key.start < 160;
        let separator = is_near.then(|| {
            &self.store[Span {
                start: key.end,
                end: value.start,
            }]
        })?;
        let is_separator = separator.bytes().all(|byte| b" \t=:".contains(&byte));
        is_separator.then(|| {
            format!(
                "{}{}",
                Shown::name(&self.store[key]),
                separator.replace('\t', " ")
            )
        })
    }

    /// Points a problem at an entry's key, and quotes the key as far as that is safe.
    pub fn at_key(&self, problem: Problem, entry: EntryId) -> Problem {
        let (origin, order) = self.locate(entry, |entry| entry.key_at);
        let key_at = self.store[entry].key_at;
        let snippet = origin
            .column()
            .filter(|_| key_at.start == order.1 && key_at.len() > 0)
            .map(|column| Snippet {
                before: Shown::own(" ".repeat((column - 1).min(INDENT))),
                marked: match self.may_quote_key(entry) {
                    true => Shown::name(&self.store[key_at]),
                    false => Shown::HIDDEN,
                },
            });
        problem.placed(origin, order, snippet)
    }

    /// Gives a problem the position of an entry's key, and quotes nothing.
    pub fn near_key(&self, problem: Problem, entry: EntryId) -> Problem {
        let (origin, order) = self.locate(entry, |entry| entry.key_at);
        problem.placed(origin, order, None)
    }
}
