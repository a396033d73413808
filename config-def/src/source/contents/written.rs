//! Adds what the program gives, in its own types or as literals, as entries.

use super::Contents;
use crate::declare::{Field, Originals, Output, Payload, Tagging, Written};
use crate::format::entries::{Content, Entry, EntryId, Marks};

/// How the merge is to treat the text of a value from the program.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Trust {
    /// It is a value of the key's own type: no reference in it is resolved, and no text means `None`.
    Typed,
    /// It is read as if a user wrote it.
    AsWritten,
    /// As `AsWritten`, but a `None` sets nothing.
    Sparse,
    /// As `AsWritten`, but no reference in it is resolved.
    Verbatim,
}

/// A written value, with what it keeps besides its text.
#[derive(Clone, Copy)]
struct WithOriginals<'a> {
    written: &'a Written,
    originals: &'a Originals,
}

impl<'a> WithOriginals<'a> {
    fn plain(written: &'a Written) -> Self {
        let originals = Originals::NONE;
        Self { written, originals }
    }

    /// The item, entry or field `written`, which stands at `place` in this value.
    fn inner(self, place: usize, written: &'a Written) -> Self {
        let originals = self.originals.at(place);
        Self { written, originals }
    }
}

impl Contents {
    /// Adds a value under `key`. Gives its entry.
    pub fn add_written(
        &mut self,
        parent: EntryId,
        key: &str,
        value: &Written,
        trust: Trust,
    ) -> EntryId {
        self.add_part(parent, key, WithOriginals::plain(value), trust)
    }

    /// As [`Self::add_written`], and keeps the value's originals with its entries. A value from
    /// `.set` or a default expression must be added this way, or it may arrive changed.
    pub fn add_output(
        &mut self,
        parent: EntryId,
        key: &str,
        value: &Output,
        trust: Trust,
    ) -> EntryId {
        let (written, originals) = (&value.0, &value.1);
        self.add_part(parent, key, WithOriginals { written, originals }, trust)
    }

    /// Adds what a list or a table holds.
    pub fn add_inside(&mut self, parent: EntryId, value: &Written, trust: Trust) {
        self.add_children(parent, WithOriginals::plain(value), trust);
    }

    fn add_part(
        &mut self,
        parent: EntryId,
        key: &str,
        part: WithOriginals<'_>,
        trust: Trust,
    ) -> EntryId {
        let marks = match trust {
            Trust::Typed => Marks::TYPED | Marks::RESOLVED,
            Trust::Verbatim => Marks::RESOLVED,
            Trust::AsWritten | Trust::Sparse => Marks::empty(),
        };
        let entry = match part.written {
            Written::Text(text) => self.add_pair(parent, key, text, marks),
            Written::Quoted(text) => self.add_pair(parent, key, text, marks | Marks::QUOTED),
            Written::Opaque => self.add_pair(parent, key, "", marks | Marks::OPAQUE),
            Written::Null if trust == Trust::Sparse => {
                self.add_empty(parent, key, Content::Bare, marks)
            }
            Written::Null => self.add_empty(parent, key, Content::Null, marks),
            Written::List(_) => self.add_empty(parent, key, Content::List, marks),
            Written::Map(_) | Written::Struct(_) | Written::Section(..) => {
                self.add_empty(parent, key, Content::Table, marks)
            }
            Written::Variant(union, index, values) => {
                let variant = &union.variants[*index];
                match (union.tagging, variant.payload, &values[..]) {
                    (Tagging::Untagged, Payload::Value(_), [value]) => {
                        let entry = self.add_part(parent, key, part.inner(0, value), trust);
                        self.keep_originals(entry, part);
                        return entry;
                    }
                    (Tagging::Untagged | Tagging::External, Payload::Unit, _) => {
                        self.add_pair(parent, key, variant.name, marks)
                    }
                    _ => self.add_empty(parent, key, Content::Table, marks),
                }
            }
        };
        self.keep_originals(entry, part);
        if matches!(self.store[entry].content, Content::List | Content::Table) {
            self.add_children(entry, part, trust);
        }
        entry
    }

    fn add_empty(&mut self, parent: EntryId, key: &str, content: Content, marks: Marks) -> EntryId {
        let key = self.store.add_text(key);
        let entry = Entry {
            key,
            key_at: key,
            marks,
            ..Entry::new(content)
        };
        self.store.add(parent, entry)
    }

    fn keep_originals(&mut self, entry: EntryId, part: WithOriginals<'_>) {
        for (subject, original) in &part.originals.own {
            self.store.add_original(entry, *subject, original.clone());
        }
    }

    fn add_children(&mut self, parent: EntryId, part: WithOriginals<'_>, trust: Trust) {
        match part.written {
            Written::Null | Written::Opaque | Written::Text(_) | Written::Quoted(_) => {}
            Written::List(items) => {
                for (place, item) in items.iter().enumerate() {
                    self.add_part(parent, "", part.inner(place, item), trust);
                }
            }
            Written::Map(entries) => {
                for (place, (name, value)) in entries.iter().enumerate() {
                    self.add_part(parent, name, part.inner(place, value), trust);
                }
            }
            Written::Struct(fields) => {
                for (place, (name, value)) in fields.iter().enumerate() {
                    let field = self.add_part(parent, name, part.inner(place, value), trust);
                    self.store[field].marks |= Marks::FIELD.when(trust == Trust::Typed);
                }
            }
            Written::Section(section, values) => {
                self.add_fields(parent, section.fields, values, part, trust);
            }
            Written::Variant(union, index, values) => {
                let variant = &union.variants[*index];
                if let Some(tag) = union.tag() {
                    self.add_written(parent, tag, &Written::Text(variant.name.into()), trust);
                }
                let key = match union.tagging {
                    Tagging::External => Some(variant.name),
                    Tagging::Adjacent { content, .. } => Some(content),
                    Tagging::Internal { .. } | Tagging::Untagged => None,
                };
                match (key, variant.payload, &values[..]) {
                    (Some(key), Payload::Value(_), [value]) => {
                        self.add_part(parent, key, part.inner(0, value), trust);
                    }
                    (Some(key), Payload::Fields(section), _) => {
                        let table = self.add_written(parent, key, &Written::Map(Vec::new()), trust);
                        self.keep_originals(table, part);
                        self.add_fields(table, section.fields, values, part, trust);
                    }
                    (_, payload, _) => {
                        self.add_fields(parent, payload.fields(), values, part, trust)
                    }
                }
            }
        }
    }

    /// Adds the `values` of `whole`, one for each of its fields.
    fn add_fields(
        &mut self,
        parent: EntryId,
        fields: &[Field],
        values: &[Written],
        whole: WithOriginals<'_>,
        trust: Trust,
    ) {
        for (place, (field, value)) in fields.iter().zip(values).enumerate() {
            let part = whole.inner(place, value);
            if field.is_flattened() {
                self.keep_originals(parent, part);
                self.add_children(parent, part, trust);
            } else {
                self.add_part(parent, field.name, part, trust);
            }
        }
    }
}
