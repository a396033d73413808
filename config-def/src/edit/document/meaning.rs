//! What a document says, apart from how it is laid out. An edit is right if the new text means what the
//! old one did with the intended change.

use super::ParsedDocument;
use crate::format::entries::{Content, EntryId};
use crate::schema::Json;

#[derive(Clone, PartialEq)]
pub(super) enum Meaning<'a> {
    Null,
    Text(&'a str),
    List(Vec<Meaning<'a>>),
    /// The keys are sorted. A key that a flat format repeats keeps its order. A YAML key with
    /// nothing after it counts as an empty table.
    Table(Vec<(&'a str, Meaning<'a>)>),
}

/// What an edit is meant to do to a document.
pub(super) enum Intent<'a> {
    Replace(EntryId, &'a Json),
    /// Puts a value below these steps in a table.
    Insert(EntryId, &'a [String], Meaning<'a>),
    Append(EntryId, &'a Json),
    /// The entries are sorted.
    Remove(&'a [EntryId]),
}

impl<'a> Meaning<'a> {
    /// What an entry would hold after the changes.
    pub fn of(document: &'a ParsedDocument, entry: EntryId, changes: &[Intent<'a>]) -> Self {
        let store = &document.store;
        let stays = |&child: &EntryId| {
            let removes = |change: &_| matches!(change, Intent::Remove(gone) if gone.binary_search(&child).is_ok());
            !changes.iter().any(removes)
        };
        let children = store.children(entry).filter(stays);
        let inner = |child| Self::of(document, child, changes);
        let mut outline = match store[entry].content {
            Content::Bare => Self::Table(Vec::new()),
            Content::Null => Self::Null,
            Content::Text => Self::Text(store.text(entry).expose()),
            Content::List => Self::List(children.map(inner).collect()),
            Content::Table => Self::table(children.map(|child| (store.key(child), inner(child)))),
        };
        for change in changes {
            match (change, &mut outline) {
                (Intent::Replace(at, value), _) if *at == entry => outline = Self::from(*value),
                (Intent::Append(at, value), Self::List(items)) if *at == entry => {
                    items.push(Self::from(*value));
                }
                (Intent::Insert(at, steps, value), _) if *at == entry => {
                    outline.insert(steps, value.clone(), !document.format.is_flat());
                }
                _ => {}
            }
        }
        outline
    }

    fn table(entries: impl Iterator<Item = (&'a str, Self)>) -> Self {
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|&(key, _)| key);
        Self::Table(entries)
    }

    /// With `has_unique_keys`, the steps lead through the tables that are there already.
    fn insert(&mut self, steps: &'a [String], value: Self, has_unique_keys: bool) {
        let Some((step, rest)) = steps.split_first() else {
            return *self = value;
        };
        let mut entries = match std::mem::replace(self, Self::Null) {
            Self::Table(entries) => entries,
            _ => Vec::new(),
        };
        let mut at = entries.partition_point(|(key, _)| *key <= step.as_str());
        match entries[..at].last() {
            Some((key, Self::Table(_))) if key == step && has_unique_keys && !rest.is_empty() => {
                at -= 1;
            }
            _ => entries.insert(at, (step, Self::Null)),
        }
        entries[at].1.insert(rest, value, has_unique_keys);
        *self = Self::Table(entries);
    }
}

impl<'a> From<&'a Json> for Meaning<'a> {
    fn from(value: &'a Json) -> Self {
        match value {
            Json::Null => Self::Null,
            Json::Bare(text) | Json::Text(text) => Self::Text(text),
            Json::List(items) => Self::List(items.iter().map(Self::from).collect()),
            Json::Object(entries) => {
                Self::table(entries.iter().map(|(key, value)| (&**key, value.into())))
            }
        }
    }
}
