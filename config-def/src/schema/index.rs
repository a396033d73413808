//! Finds the names of a section that a key starts with, in any spelling and in one pass over the key.

use super::{FieldId, Graph, Section, end_of_name};
use crate::name::{is_separator, skip_separators};
use crate::sort;

/// The names of one section's fields, by their hashes. It is built when a load first needs it.
#[derive(Clone)]
pub(super) struct NameIndex {
    /// Sorted by hash. Each name has one row, and one more for each shorter run of its first words.
    rows: Vec<IndexRow>,
    /// The fields that have no name, and so may have any key.
    pub flattened: Vec<FieldId>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct IndexRow {
    hash: u64,
    /// `None` where the words are only the start of some name.
    name: Option<FieldName>,
}

/// One of the names of a field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FieldName {
    pub field: FieldId,
    /// The place among the field's aliases, or `None` for its own name.
    pub alias: Option<u16>,
}

/// The hash of each run of first words of a key, with the offset of its end.
fn word_hashes(key: &str) -> impl Iterator<Item = (u64, usize)> + '_ {
    let (bytes, mut hash, mut at) = (key.as_bytes(), 0_u64, 0);
    std::iter::from_fn(move || {
        let start = skip_separators(bytes, at);
        at = start;
        while let Some(&byte) = bytes.get(at)
            && !is_separator(byte)
            && (byte != b'[' || at == start)
        {
            hash = hash
                .wrapping_mul(33)
                .wrapping_add(byte.to_ascii_lowercase().into());
            at += 1;
        }
        hash = hash.wrapping_mul(33);
        (at > start).then_some((hash, at))
    })
}

impl NameIndex {
    pub fn new(graph: &Graph, section: &Section) -> Self {
        let mut rows = Vec::with_capacity(section.fields().len() * 2);
        let mut flattened = Vec::new();
        for field in section.fields() {
            if graph[field].is_flattened() {
                flattened.push(field);
                continue;
            }
            for (text, place) in graph[field].names().zip(0_u16..) {
                let start = rows.len();
                rows.extend(word_hashes(text).map(|(hash, _)| IndexRow { hash, name: None }));
                if let Some(whole) = rows[start..].last_mut() {
                    whole.name = Some(FieldName {
                        field,
                        alias: place.checked_sub(1),
                    });
                }
            }
        }
        sort::by(&mut rows, Ord::cmp);
        rows.dedup();
        Self { rows, flattened }
    }

    /// Calls `found` with each name that `key` starts with, shortest first, and with the offset of its
    /// end. Gives whether some longer name may start with the whole key.
    pub fn search(
        &self,
        graph: &Graph,
        key: &str,
        mut found: impl FnMut(FieldName, usize),
    ) -> bool {
        let mut goes_on = false;
        for (hash, end) in word_hashes(key) {
            let first = self.rows.partition_point(|row| row.hash < hash);
            goes_on = false;
            for row in self.rows[first..].iter().take_while(|row| row.hash == hash) {
                let Some(name) = row.name else {
                    goes_on = true;
                    continue;
                };
                // Two names may have one hash, so the text decides.
                let declared = name.text(graph);
                if key[..end].eq_ignore_ascii_case(declared)
                    || end_of_name(key, declared) == Some(end)
                {
                    found(name, end);
                }
            }
            if !goes_on {
                break;
            }
        }
        goes_on
    }

    /// The fields that have the name of an earlier one, but for case or separators.
    pub fn collisions<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = FieldId> + 'a {
        self.rows
            .windows(2)
            .filter(|pair| pair[0].hash == pair[1].hash)
            .filter_map(|pair| {
                let (first, second) = (pair[0].name?, pair[1].name?);
                let is_same =
                    crate::name::fold(first.text(graph)) == crate::name::fold(second.text(graph));
                let is_value = |name: FieldName| graph.section_of(graph[name.field].ty).is_none();
                (is_same && first.field != second.field && is_value(first) && is_value(second))
                    .then_some(second.field)
            })
    }
}

impl FieldName {
    fn text(self, graph: &Graph) -> &str {
        let field = &graph[self.field];
        self.alias.map_or(&field.name, |alias| {
            &field.attributes().aliases[usize::from(alias)].name
        })
    }
}

impl Graph {
    pub(super) fn name_index<'a>(&'a self, section: &'a Section) -> &'a NameIndex {
        section.index.get_or_init(|| NameIndex::new(self, section))
    }

    /// The fields of a section that have the name of an earlier one, but for case or separators.
    pub fn colliding_fields(&self, section: super::SectionId) -> Vec<FieldId> {
        self.name_index(&self[section]).collisions(self).collect()
    }
}
