//! Whether a new key in the entries of a map moves the end of an entry's name.
//!
//! In `APP_CLIENTS_EU_MAX_RATE`, a new key `max_rate` beside `rate` turns the entry `eu_max` into `eu`.

use super::comparison::{Comparison, Slot};
use super::scope::{KeyScope, Member};
use crate::name;
use crate::schema::{Kind, Tagging};
use std::collections::HashSet;

pub(super) const MOVES_THE_END: &str =
    "In a flat key or a variable, that may take words which used to be part of the entry's name.";

/// The keys that the entries of an old map have, folded and without the entry's name.
#[derive(Default)]
pub(super) struct EntryKeys {
    /// The folded key of an entry, which ends in `<name>`.
    prefix: String,
    keys: HashSet<String>,
    /// Each key without one or more of its first words.
    endings: HashSet<String>,
    /// A key holds more names. A variable that can then be split in one more way is an error.
    has_levels: bool,
    /// An entry can be one value, so its name may end in any word.
    may_be_one_value: bool,
}

fn endings(key: &str) -> impl Iterator<Item = &str> {
    key.match_indices('.').map(|(at, _)| &key[at + 1..])
}

/// The data of the variants of an enum whose keys stand beside its tag.
fn beside_tag<'a>(slot: &Slot<'a>) -> Option<Vec<Slot<'a>>> {
    let Kind::Enum(id) = slot.kind() else {
        return None;
    };
    let of = &slot.graph[*id];
    matches!(of.tagging, Tagging::Internal { .. })
        .then(|| of.payloads().map(|data| slot.enter(data, "")).collect())
}

impl EntryKeys {
    pub fn new(entry: &Slot<'_>) -> Self {
        let (graph, variants) = (entry.graph, beside_tag(entry));
        let mut this = Self {
            prefix: name::fold(&entry.key),
            keys: graph.tag_of(entry.ty).map(name::fold).into_iter().collect(),
            may_be_one_value: match graph.section_of(entry.ty) {
                Some(section) => graph[section].shorthand.is_some(),
                None => variants.is_none(),
            },
            ..Self::default()
        };
        for section in variants.unwrap_or_else(|| vec![entry.clone()]) {
            for key in KeyScope::new(&section).keys {
                this.has_levels |= !graph.is_plain(key.slot.ty);
                this.may_be_one_value |= !key.is_declared() || key.is_flattened();
                this.keys
                    .extend(key.spellings.iter().map(|it| name::fold(&it.written)));
            }
        }
        this.endings = this
            .keys
            .iter()
            .flat_map(|key| endings(key))
            .map(String::from)
            .collect();
        this
    }

    pub fn count(&self) -> usize {
        self.keys.len()
    }
}

impl Comparison<'_> {
    /// `full` is a folded name of the new key, with the old names of all that is around it.
    pub fn moves_end_of_entry_name(&self, new: &Member<'_>, full: &str) -> bool {
        self.entries.iter().any(|entry| {
            let key = full
                .strip_prefix(&entry.prefix)
                .unwrap_or(full)
                .trim_start_matches('.');
            // Another name of a map further in stands between, so the key cannot follow this entry's name.
            let is_direct = !key.contains(crate::schema::ANY_ENTRY);
            (is_direct && (entry.may_be_one_value || !new.slot.graph.is_plain(new.slot.ty)))
                || endings(key).any(|ending| entry.keys.contains(ending))
                || (entry.has_levels && entry.endings.contains(key))
        })
    }
}
