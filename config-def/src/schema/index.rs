//! Finds the names of a section that a key starts with, in any spelling and in one pass over the key.

use super::{FieldId, Graph, Section, end_of_name};
use crate::name::{FOLDED, SEPARATOR};

/// The names of one section's fields, by their hashes. It is built when a load first needs it.
///
/// It is a table of our own because it is asked once for each word of a key, with a hash that grows
/// from word to word, and because only declared names are in it.
#[derive(Clone)]
pub(super) struct NameIndex {
    /// Each name has one row, and one more for each shorter run of its first words. A row stands in
    /// the first free place from the one that its hash gives. The length is a power of two.
    rows: Vec<Option<IndexRow>>,
    /// The fields that have no name, and so may have any key.
    pub flattened: Vec<FieldId>,
}

#[derive(Clone, Copy, PartialEq)]
struct IndexRow {
    hash: u32,
    /// `None` where the words are only the start of some name.
    name: Option<FieldName>,
}

/// One of the names of a field.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct FieldName {
    pub field: FieldId,
    /// The place among the field's aliases, or `None` for its own name.
    pub alias: Option<u16>,
}

/// Calls `visit` with the hash of each run of first words of a key, and with the offset of its end,
/// for as long as it gives `true`.
#[inline(always)]
fn each_word_hash(key: &[u8], mut visit: impl FnMut(u32, usize) -> bool) {
    let (mut hash, mut at) = (0_u32, 0);
    while let Some(&first) = key.get(at) {
        let first = FOLDED[usize::from(first)];
        at += 1;
        if first == SEPARATOR {
            continue;
        }
        hash = hash.wrapping_mul(33) ^ u32::from(first);
        while at < key.len() && !ENDS_WORD[usize::from(key[at])] {
            // Setting this bit makes a letter small. What it does to other bytes does no harm.
            hash = hash.wrapping_mul(33) ^ u32::from(key[at] | 0x20);
            at += 1;
        }
        if !visit(hash, at) {
            return;
        }
    }
}

/// The bytes before which a word of a key ends.
const ENDS_WORD: &[bool; 256] = &{
    let (mut ends, mut byte) = ([false; 256], 0);
    while byte < 256 {
        ends[byte] = FOLDED[byte] == SEPARATOR || byte == b'[' as usize;
        byte += 1;
    }
    ends
};

/// Whether two names differ at most in case and in which separator stands where.
fn is_same_spelling(a: &[u8], b: &[u8]) -> bool {
    let is_same_byte = |(&a, &b): (&u8, &u8)| FOLDED[usize::from(a)] == FOLDED[usize::from(b)];
    a.len() == b.len() && (a == b || a.iter().zip(b).all(is_same_byte))
}

impl NameIndex {
    pub fn new(graph: &Graph, section: &Section) -> Self {
        let (mut rows, mut flattened) =
            (Vec::with_capacity(section.fields().len() * 2), Vec::new());
        for field in section.fields() {
            if graph[field].is_flattened() {
                flattened.push(field);
                continue;
            }
            for (text, place) in graph[field].names().zip(0_u16..) {
                let start = rows.len();
                each_word_hash(text.as_bytes(), |hash, _| {
                    rows.push(IndexRow { hash, name: None });
                    true
                });
                if let Some(whole) = rows[start..].last_mut() {
                    whole.name = Some(FieldName {
                        field,
                        alias: place.checked_sub(1),
                    });
                }
            }
        }
        let mut index = Self {
            rows: vec![None; (rows.len() * 3 + 1).next_power_of_two()],
            flattened,
        };
        for row in rows {
            let mut places = index.places(row.hash);
            if let Some(place) =
                places.find(|&place| index.rows[place].is_none_or(|known| known == row))
            {
                index.rows[place] = Some(row);
            }
        }
        index
    }

    /// The places where a row with this hash may stand, in order.
    fn places(&self, hash: u32) -> impl Iterator<Item = usize> + use<> {
        // Multiplying spreads names that differ only in their last digits.
        let (first, mask) = (
            (u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize,
            self.rows.len() - 1,
        );
        (first..).map(move |place| place & mask)
    }

    fn rows_with(&self, hash: u32) -> impl Iterator<Item = &IndexRow> {
        let rows = self
            .places(hash)
            .map_while(|place| self.rows[place].as_ref());
        rows.filter(move |row| row.hash == hash)
    }

    /// Calls `found` with each name that `key` starts with, shortest first, and with the offset of its
    /// end. Gives whether some longer name may start with the whole key.
    pub fn search(
        &self,
        graph: &Graph,
        key: &str,
        mut found: impl FnMut(FieldName, usize),
    ) -> bool {
        // Two names may have one hash, so the text decides.
        self.search_hashes(key.as_bytes(), |name, end| {
            if end_of_name(key, name.text(graph)) == Some(end) {
                found(name, end);
            }
        })
    }

    /// As [`Self::search`], but gives each name that has the right hash.
    #[inline(always)]
    fn search_hashes(&self, key: &[u8], mut found: impl FnMut(FieldName, usize)) -> bool {
        let mut goes_on = false;
        each_word_hash(key, |hash, end| {
            goes_on = false;
            for place in self.places(hash) {
                match self.rows[place] {
                    None => break,
                    Some(row) if row.hash != hash => {}
                    Some(IndexRow {
                        name: Some(name), ..
                    }) => found(name, end),
                    Some(_) => goes_on = true,
                }
            }
            goes_on
        });
        goes_on
    }

    /// The fields that have the name of an earlier one, but for case or separators.
    fn collisions<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = FieldId> + 'a {
        let is_value = |name: &FieldName| graph.section_of(graph[name.field].ty).is_none();
        let folded = |name: FieldName| crate::name::fold(name.text(graph));
        self.rows.iter().flatten().filter_map(move |row| {
            let own = row.name.filter(is_value)?;
            let mut others = self
                .rows_with(row.hash)
                .filter_map(|other| other.name)
                .filter(is_value);
            others
                .any(|other| other.field < own.field && folded(other) == folded(own))
                .then_some(own.field)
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

    /// The field that [`Self::route`] gives a key to and where the rest of the key starts, if no other
    /// field could have it, and the key is the field's own name or leads into its section.
    #[inline(always)]
    pub fn sole_field(
        &self,
        section: &Section,
        key: &[u8],
        is_filled_table: bool,
    ) -> Option<(FieldId, usize)> {
        let index = self.name_index(section);
        let (mut last, mut count) = (None, index.flattened.len());
        let goes_on = index.search_hashes(key, |name, end| {
            (last, count) = (Some((name, end)), count + 1)
        });
        let (name, end) = last.filter(|(name, _)| count == 1 && name.alias.is_none())?;
        let (field, rest) = (&self[name.field], key.len().min(end + 1));
        let starts_word = |byte: &u8| !ENDS_WORD[usize::from(*byte)];
        let fits = !(goes_on && is_filled_table)
            && (end == key.len()
                || (key[end] != b'['
                    && key.get(rest).is_some_and(starts_word)
                    && self.section_of(field.ty).is_some()))
            && is_same_spelling(&key[..end], field.name.as_bytes());
        fits.then_some((name.field, rest))
    }

    /// The fields of a section that have the name of an earlier one, but for case or separators.
    pub fn colliding_fields(&self, section: super::SectionId) -> Vec<FieldId> {
        let mut fields: Vec<_> = self.name_index(&self[section]).collisions(self).collect();
        fields.sort();
        fields
    }
}
