//! Finds a field by the two spellings that nearly all sources use: the declared one, and that of a
//! variable. It takes one look-up, where the [search for any spelling](super::index) reads a key word
//! by word.

use super::{FieldId, Graph, Kind, Section};
use crate::name;
use crate::sort;
use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// The fields of one section that no other field competes with for a key.
#[derive(Clone, Default)]
pub(crate) struct UsualNames {
    fields: HashMap<Cow<'static, [u8]>, UsualField, BuildHasherDefault<NameHasher>>,
    /// The lengths of all names, and of the names of sections. Only a text of such a length is looked up.
    lengths: Lengths,
    section_lengths: Lengths,
}

/// A set of lengths below 64, with one bit for each. A longer name is left to the general search.
#[derive(Clone, Copy, Default)]
struct Lengths(u64);

impl Lengths {
    fn bit(length: usize) -> u64 {
        if length < 64 { 1 << length } else { 0 }
    }

    fn insert(&mut self, length: usize) {
        self.0 |= Self::bit(length);
    }

    fn contains(self, length: usize) -> bool {
        self.0 & Self::bit(length) != 0
    }

    /// The lengths, shortest first.
    fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let shortest = self.0.trailing_zeros() as usize;
            self.0 &= self.0.checked_sub(1)?;
            Some(shortest)
        })
    }
}

/// Where a usual name leads.
#[derive(Clone, Copy)]
struct UsualField {
    /// The field that has the name, or the flattened field that holds that one.
    field: FieldId,
    is_flattened: bool,
    is_section: bool,
    /// No other field could have a key that goes on from the name.
    has_keys_below: bool,
}

/// One name of a field of the section, or of a section that is flattened into it.
struct ListedName {
    /// Its spelling in a variable, with one more `_` at the end.
    variable: String,
    field: FieldId,
    /// The field of the section itself that gets the key.
    outer: FieldId,
    is_alias: bool,
}

/// How deep sections may be flattened into each other and still have usual names.
const FLATTENED_DEPTH: usize = 8;

/// A quick hash for a table that holds only declared names, so that no input can fill it with collisions.
#[derive(Default)]
struct NameHasher(u64);

impl Hasher for NameHasher {
    fn write(&mut self, bytes: &[u8]) {
        let (chunks, rest) = bytes.as_chunks();
        chunks
            .iter()
            .for_each(|&chunk| self.write_u64(u64::from_le_bytes(chunk)));
        self.write_u64(match bytes.last_chunk() {
            Some(&last) => u64::from_le_bytes(last),
            None => rest
                .iter()
                .fold(0, |word, &byte| word << 8 | u64::from(byte)),
        });
    }

    fn write_usize(&mut self, length: usize) {
        self.0 = length as u64;
    }

    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9E37_79B9_7F4A_7C15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// Lists the names of a section. Gives whether a flattened map takes all other names, or `None` if
/// a flattened field of another kind leaves no telling where a name leads.
fn list_names(
    graph: &Graph,
    section: &Section,
    (outer, depth): (Option<FieldId>, usize),
    names: &mut Vec<ListedName>,
) -> Option<bool> {
    let mut takes_other_names = false;
    for field in section.fields() {
        let outer = outer.unwrap_or(field);
        match &graph[graph[field].ty].kind {
            _ if !graph[field].is_flattened() => {
                names.extend(
                    graph[field]
                        .names()
                        .enumerate()
                        .map(|(place, text)| ListedName {
                            variable: name::variable("", text) + "_",
                            field,
                            outer,
                            is_alias: place > 0,
                        }),
                );
            }
            Kind::Section(inner) if depth < FLATTENED_DEPTH => {
                takes_other_names |=
                    list_names(graph, &graph[*inner], (Some(outer), depth + 1), names)?;
            }
            Kind::Map(_) => takes_other_names = true,
            _ => return None,
        }
    }
    Some(takes_other_names)
}

impl UsualNames {
    fn new(graph: &Graph, section: &Section) -> Self {
        let (mut usual, mut names) = (Self::default(), Vec::new());
        let Some(takes_other_names) = list_names(graph, section, (None, 0), &mut names) else {
            return usual;
        };
        // In this order, the names that start with another stand right after it.
        sort::by(&mut names, |a, b| a.variable.cmp(&b.variable));
        let mut is_contested = vec![false; names.len()];
        usual.fields.reserve(2 * names.len());
        for (place, name) in names.iter().enumerate() {
            let (field, kind) = (&graph[name.field], &graph[graph[name.field].ty].kind);
            let longer = names[place + 1..]
                .iter()
                .take_while(|other| other.variable.starts_with(&name.variable));
            let mut has_keys_below = !takes_other_names;
            for (other, later) in longer.zip(place + 1..) {
                let is_same = other.variable.len() == name.variable.len();
                is_contested[later] |= is_same || !kind.is_scalar();
                is_contested[place] |= is_same;
                has_keys_below = false;
            }
            let is_section = matches!(kind, Kind::Section(_));
            let needs_general_search = is_contested[place]
                || name.is_alias
                || (is_section && !has_keys_below)
                || graph[name.outer].attributes().trusted
                || field.name.contains('[');
            if needs_general_search {
                continue;
            }
            let found = UsualField {
                field: name.outer,
                is_flattened: name.outer != name.field,
                is_section,
                has_keys_below,
            };
            let declared = match &field.name {
                Cow::Borrowed(name) => name.as_bytes().into(),
                Cow::Owned(name) => name.clone().into_bytes().into(),
            };
            let variable = name.variable.trim_end_matches('_').as_bytes().to_vec();
            usual.insert(variable.into(), found);
            usual.insert(declared, found);
        }
        usual
    }

    fn insert(&mut self, name: Cow<'static, [u8]>, field: UsualField) {
        self.lengths.insert(name.len());
        if field.is_section {
            self.section_lengths.insert(name.len());
        }
        self.fields.insert(name, field);
    }

    /// The field that has the name `key`, or the section whose name starts it, and where the rest of the
    /// key starts. [`Graph::route`] would give the same. `is_table` says that the key holds more keys.
    #[inline(always)]
    pub fn find(&self, key: &[u8], is_table: bool) -> Option<(FieldId, usize)> {
        let whole = self.lengths.contains(key.len()).then_some(key);
        let (found, rest) = match whole.and_then(|key| self.fields.get(key)) {
            Some(found) if is_table && !found.has_keys_below => return None,
            Some(found) => (found, key.len()),
            None => self.section_lengths.iter().find_map(|end| {
                let (name, rest) = key.split_at_checked(end)?;
                let ends_step =
                    matches!(rest, [b'_' | b'.', next, ..] if next.is_ascii_alphanumeric());
                let found = ends_step.then(|| self.fields.get(name))??;
                found.is_section.then_some((found, end + 1))
            })?,
        };
        Some((found.field, if found.is_flattened { 0 } else { rest }))
    }
}

impl Graph {
    /// The usual names of a section. They are listed when a load first needs them.
    pub fn usual_names<'a>(&'a self, section: &'a Section) -> &'a UsualNames {
        section
            .usual_names
            .get_or_init(|| UsualNames::new(self, section))
    }
}
