//! Changes the text of one file, and knows nothing of the schema.
//!
//! The readers of the formats say where each key and value stands. The module of a format proposes
//! patches, which replace only those bytes. A patch is applied only if the new text reads as the old
//! one with exactly the change that was asked for, so an unforeseen layout can lose no setting.

mod brackets;
mod flat;
mod json;
mod meaning;
mod parser;
mod text;
mod toml;
mod yaml;

pub(crate) use parser::FileParser;

use crate::format::Format;
use crate::format::entries::{Content, EntryId, Marks, Span, Store, advance};
use crate::report::messages::edit::Obstacle;
use crate::schema::Json;
use crate::schema::is_unprintable;
use meaning::{Intent, Meaning};
use std::ops::{Range, RangeInclusive};
use text::Patch;

/// The text of a file, with the entries that it holds.
pub(super) struct ParsedDocument {
    pub format: Format,
    pub store: Store,
    pub root: EntryId,
    parser: FileParser,
    /// The store's copy of the text.
    span: Span,
}

/// The key of a value that is to be added, below some table of a document.
pub(super) struct NewKey {
    /// One name for each level of nesting. There is at least one.
    pub steps: Vec<String>,
    /// How many of the first steps name sections, which TOML writes as a header.
    pub sections: usize,
}

/// The ways in which a format could make a change, the best first.
type Proposals = Result<Vec<Patch>, Obstacle>;

/// Where one format has its keys and values, and how it writes them.
trait FormatLayout {
    /// Gives an entry another value.
    fn replace(&self, entry: EntryId, value: &Json) -> Proposals;

    /// Adds a key to a table.
    fn insert(&self, table: EntryId, key: &NewKey, value: &Json) -> Proposals;

    /// Adds an item to the end of a list.
    fn append(&self, list: EntryId, value: &Json) -> Proposals;

    /// Removes an entry with all that it holds.
    fn remove(&self, entry: EntryId) -> Proposals;

    /// Gives an entry other names below its [`home`](Self::home).
    fn rename(&self, entry: EntryId, steps: &[String]) -> Proposals;

    /// Why no patch of an entry had the result that it should.
    fn obstacle(&self, _: EntryId) -> Obstacle {
        Obstacle::Layout
    }

    /// The table that the written key of an entry starts in.
    fn home(&self, store: &Store, entry: EntryId) -> Option<EntryId> {
        store[entry].parent
    }

    /// Whether a table or list is written only by way of the keys below it.
    fn is_implied(&self, _: EntryId) -> bool {
        false
    }
}

impl ParsedDocument {
    pub fn text(&self) -> &str {
        &self.store[self.span]
    }

    /// The value of an entry, in the types that it is written in.
    pub fn value(&self, entry: EntryId) -> Json {
        let (store, children) = (&self.store, self.store.children(entry));
        let has_type = !self.format.is_flat() && !store[entry].marks.contains(Marks::QUOTED);
        match store[entry].content {
            Content::Bare => Json::Object(Vec::new()),
            Content::Null => Json::Null,
            Content::Text if has_type && self.format == Format::Yaml => {
                Json::scalar(store.text(entry).expose())
            }
            Content::Text if has_type => Json::Bare(store.text(entry).expose().into()),
            Content::Text => Json::text(store.text(entry).expose()),
            Content::List => Json::List(children.map(|item| self.value(item)).collect()),
            Content::Table => {
                let entry = |child| (store.key(child).into(), self.value(child));
                Json::Object(children.map(entry).collect())
            }
        }
    }

    /// Whether [`Self::value`] says all that an entry does. It cannot express a YAML tag, or a key
    /// with nothing after it.
    pub fn can_be_copied(&self, entry: EntryId) -> bool {
        self.descendants(entry).into_iter().all(|inner| {
            self.store[inner].content != Content::Bare && self.store.tag(inner).is_none()
        })
    }

    /// The numbers of the lines from the key of an entry to the end of its value.
    pub fn lines(&self, entry: EntryId) -> RangeInclusive<usize> {
        let line_at = |at| advance((1, 1), self.text().as_bytes(), 0..at).0;
        line_at(self.key_at(entry).start)..=line_at(self.value_at(entry).end)
    }

    /// Whether a load may put something else in place of a part of a value, as in `.env`.
    pub fn may_expand(&self, entry: EntryId) -> bool {
        self.format == Format::Dotenv && self.text()[self.value_at(entry)].contains("${")
    }

    /// Whether a table is written only by way of the keys below it, as the `a` of `[a.b]` is.
    pub fn is_implied(&self, entry: EntryId) -> bool {
        self.layout().is_implied(entry)
    }

    pub fn replace(&self, entry: EntryId, value: &Json) -> Result<Self, Obstacle> {
        let proposals = self.layout().replace(entry, value);
        self.confirm(entry, proposals, &[Intent::Replace(entry, value)])
    }

    pub fn insert(&self, table: EntryId, key: &NewKey, value: &Json) -> Result<Self, Obstacle> {
        if key.steps.len() > usize::from(crate::limits::NESTING) {
            return Err(Obstacle::Layout);
        }
        let proposals = self.layout().insert(table, key, value);
        let change = Intent::Insert(table, &key.steps, value.into());
        self.confirm(table, proposals, &[change])
    }

    pub fn append(&self, list: EntryId, value: &Json) -> Result<Self, Obstacle> {
        let proposals = self.layout().append(list, value);
        self.confirm(list, proposals, &[Intent::Append(list, value)])
    }

    pub fn remove(&self, entry: EntryId) -> Result<Self, Obstacle> {
        let entry = self.outermost_to_remove(entry, None);
        let proposals = self.layout().remove(entry);
        self.confirm(entry, proposals, &[Intent::Remove(&[entry])])
    }

    /// Removes keys of a flat format, all in one pass. They must be in the order of the text.
    pub fn remove_lines(&self, entries: &[EntryId]) -> Result<Self, Obstacle> {
        let outermost = entries
            .iter()
            .map(|&entry| self.outermost_to_remove(entry, None));
        let entries: Vec<EntryId> = outermost.collect();
        let proposal = flat::FlatLayout(self).remove_all(&entries);
        self.confirm(self.root, Ok(vec![proposal]), &[Intent::Remove(&entries)])
    }

    /// Gives an entry other names below its [`home`](Self::home). Its value stays where it is.
    pub fn rename(&self, entry: EntryId, steps: &[String]) -> Result<Self, Obstacle> {
        let home = self.home(entry).ok_or(Obstacle::Layout)?;
        let removed = [self.outermost_to_remove(entry, Some(home))];
        let changes = [
            Intent::Remove(&removed),
            Intent::Insert(home, steps, Meaning::of(self, entry, &[])),
        ];
        self.confirm(entry, self.layout().rename(entry, steps), &changes)
    }

    /// The table that the written key of an entry starts in. A dotted key of TOML spans several.
    pub fn home(&self, entry: EntryId) -> Option<EntryId> {
        self.layout().home(&self.store, entry)
    }

    /// Whether the value of an entry is written in one piece, and not under headers or dotted keys.
    pub fn is_in_one_piece(&self, entry: EntryId) -> bool {
        let has_headers = matches!(self.format, Format::Toml | Format::Ini);
        let is_nested = matches!(self.store[entry].content, Content::List | Content::Table);
        !(has_headers && is_nested && self.value_at(entry).is_empty())
    }

    /// Whether the value of an entry takes up several lines, between which comments may stand.
    pub fn spans_lines(&self, entry: EntryId) -> bool {
        self.text()[self.value_at(entry)].contains(text::BREAKS)
    }

    /// Whether the key of an entry is written where it stands, and is no copy of a YAML anchor's.
    pub fn is_own_key(&self, entry: EntryId) -> bool {
        self.format != Format::Yaml || yaml::YamlLayout(self).check_is_own(entry).is_ok()
    }

    /// As [`Self::is_own_key`], for the value as well.
    pub fn is_own(&self, entry: EntryId) -> bool {
        self.format != Format::Yaml || yaml::YamlLayout(self).check_can_grow(entry).is_ok()
    }

    fn layout(&self) -> Box<dyn FormatLayout + '_> {
        match self.format {
            Format::Toml => Box::new(toml::TomlLayout(self)),
            Format::Json => Box::new(json::JsonLayout(self)),
            Format::Yaml => Box::new(yaml::YamlLayout(self)),
            Format::Properties | Format::Dotenv | Format::Ini => Box::new(flat::FlatLayout(self)),
        }
    }

    /// The entry to remove in place of this one. A table that only its keys imply goes with its last
    /// key.
    fn outermost_to_remove(&self, mut entry: EntryId, stop: Option<EntryId>) -> EntryId {
        while let Some(parent) = self.store[entry].parent
            && Some(parent) != stop
            && self.store[parent].first == self.store[parent].last
            && self.layout().is_implied(parent)
        {
            entry = parent;
        }
        entry
    }

    /// Applies the first patch that makes exactly these changes. They are in or about `entry`.
    fn confirm(
        &self,
        entry: EntryId,
        proposals: Proposals,
        changes: &[Intent<'_>],
    ) -> Result<Self, Obstacle> {
        let expected = Meaning::of(self, self.root, changes);
        let patched = proposals?.into_iter().map(|patch| self.patched(patch));
        let mut readable = patched.filter_map(|text| self.parser.read(&text?));
        let confirmed = readable.find(|new| Meaning::of(new, new.root, &[]) == expected);
        confirmed.ok_or_else(|| self.layout().obstacle(entry))
    }

    /// An entry and all that it holds.
    fn descendants(&self, entry: EntryId) -> Vec<EntryId> {
        let (mut found, mut next) = (vec![entry], 0);
        while let Some(&parent) = found.get(next) {
            found.extend(self.store.children(parent));
            next += 1;
        }
        found
    }

    /// The bytes of the text that spell the key of an entry.
    fn key_at(&self, entry: EntryId) -> Range<usize> {
        self.offsets(self.store[entry].key_at)
    }

    /// The bytes of the text that spell the value of an entry.
    fn value_at(&self, entry: EntryId) -> Range<usize> {
        self.offsets(self.store[entry].value_at)
    }

    fn offsets(&self, span: Span) -> Range<usize> {
        (span.start - self.span.start) as usize..(span.end - self.span.start) as usize
    }
}

/// A value below some more levels of keys.
fn nested(steps: &[String], value: &Json) -> Json {
    let wrap = |inner, step: &String| Json::Object(vec![(step.clone(), inner)]);
    steps.iter().rev().fold(value.clone(), wrap)
}

/// Whether single quotes can hold a text as it is, in TOML and in YAML.
fn fits_single_quotes(text: &str) -> bool {
    !text.contains(|c| c == '\'' || is_unprintable(c))
}
