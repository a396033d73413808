//! Adds what the program gives, in its own types or as literals, as entries.

use super::Contents;
use crate::declare::{Field, Payload, Tagging, Written};
use crate::format::entries::{Content, Entry, EntryId, Marks};

/// How far the text of a written value is final.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Trust {
    /// It is a value of the key's own type: no reference in it is resolved, and no text means `None`.
    Typed,
    /// It is read as if a user wrote it.
    AsWritten,
    /// As `AsWritten`, but a `None` sets nothing.
    Sparse,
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
        let marks = (Marks::TYPED | Marks::RESOLVED).when(trust == Trust::Typed);
        let content = match value {
            Written::Text(text) => return self.add_pair(parent, key, text, marks),
            Written::Quoted(text) => {
                return self.add_pair(parent, key, text, marks | Marks::QUOTED);
            }
            Written::Variant(union, index, values) => {
                let variant = &union.variants[*index];
                match (union.tagging, variant.payload, &values[..]) {
                    (Tagging::Untagged, Payload::Value(_), [value]) => {
                        return self.add_written(parent, key, value, trust);
                    }
                    (Tagging::Untagged | Tagging::External, Payload::Unit, _) => {
                        return self.add_pair(parent, key, variant.name, marks);
                    }
                    _ => Content::Table,
                }
            }
            Written::Null if trust == Trust::Sparse => Content::Bare,
            Written::Null => Content::Null,
            Written::List(_) => Content::List,
            Written::Map(_) | Written::Section(..) => Content::Table,
        };
        let key = self.store.add_text(key);
        let entry = self.store.add(
            parent,
            Entry {
                key,
                key_at: key,
                marks,
                ..Entry::new(content)
            },
        );
        self.add_inside(entry, value, trust);
        entry
    }

    /// Adds what a list or a table holds.
    pub fn add_inside(&mut self, parent: EntryId, value: &Written, trust: Trust) {
        match value {
            Written::Null | Written::Text(_) | Written::Quoted(_) => {}
            Written::List(items) => items
                .iter()
                .for_each(|item| _ = self.add_written(parent, "", item, trust)),
            Written::Map(entries) => {
                entries
                    .iter()
                    .for_each(|(name, value)| _ = self.add_written(parent, name, value, trust));
            }
            Written::Section(section, values) => {
                self.add_fields(parent, section.fields, values, trust)
            }
            Written::Variant(union, index, values) => {
                let variant = &union.variants[*index];
                if let Some(tag) = union.tag() {
                    self.add_written(parent, tag, &Written::Text(variant.name.into()), trust);
                }
                let key = match union.tagging {
                    Tagging::External => variant.name,
                    Tagging::Adjacent { content, .. } => content,
                    Tagging::Internal { .. } | Tagging::Untagged => {
                        return self.add_fields(parent, variant.payload.fields(), values, trust);
                    }
                };
                match (variant.payload, &values[..]) {
                    (Payload::Value(_), [value]) => _ = self.add_written(parent, key, value, trust),
                    (Payload::Fields(section), _) => {
                        let table = self.add_written(parent, key, &Written::Map(Vec::new()), trust);
                        self.add_fields(table, section.fields, values, trust);
                    }
                    _ => {}
                }
            }
        }
    }

    fn add_fields(&mut self, parent: EntryId, fields: &[Field], values: &[Written], trust: Trust) {
        for (field, value) in fields.iter().zip(values) {
            if field.is_flattened() {
                self.add_inside(parent, value, trust);
            } else {
                self.add_written(parent, field.name, value, trust);
            }
        }
    }
}
