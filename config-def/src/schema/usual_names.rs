//! Finds a field by the two spellings that nearly all sources use: the declared one, and that of a
//! variable. It takes one look-up, where the [search for any spelling](super::index) reads a key word
//! by word.

use super::{FieldId, Graph, Section};
use crate::name;
use crate::sort;
use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// The fields of one section that no other field competes with for a key.
#[derive(Clone, Default)]
pub(crate) struct UsualNames {
    fields: HashMap<Cow<'static, [u8]>, FieldId, BuildHasherDefault<NameHasher>>,
    /// The length of the longest name of a field that is a section.
    longest_section: usize,
}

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

impl UsualNames {
    fn new(graph: &Graph, section: &Section) -> Self {
        let mut usual = Self::default();
        // A flattened field may have any key.
        if section.fields().any(|field| graph[field].is_flattened()) {
            return usual;
        }
        let names = section.fields().flat_map(|id| {
            graph[id]
                .names()
                .enumerate()
                .map(move |(place, own)| (id, place == 0, own))
        });
        let mut names: Vec<_> = names
            .map(|(id, is_own, text)| (name::variable("", text) + "_", id, is_own))
            .collect();
        // In this order, the names that start with another stand right after it.
        sort::by(&mut names, Ord::cmp);
        let mut is_alone = vec![true; names.len()];
        for (place, (name, ..)) in names.iter().enumerate() {
            let longer = names[place + 1..]
                .iter()
                .take_while(|(other, ..)| other.starts_with(name))
                .count();
            if longer > 0 {
                is_alone[place..=place + longer].fill(false);
            }
        }
        usual.fields.reserve(2 * names.len());
        for ((mut variable, id, is_own), is_alone) in names.into_iter().zip(is_alone) {
            let field = &graph[id];
            if !is_own || !is_alone || field.attributes().trusted || field.name.contains('[') {
                continue;
            }
            variable.pop();
            usual.fields.insert(variable.into_bytes().into(), id);
            usual.fields.insert(
                match &field.name {
                    Cow::Borrowed(name) => name.as_bytes().into(),
                    Cow::Owned(name) => name.clone().into_bytes().into(),
                },
                id,
            );
            if graph.section_of(field.ty).is_some() {
                usual.longest_section = usual.longest_section.max(field.name.len());
            }
        }
        usual
    }

    /// The field that has the name `key`, or the section whose name starts it, and where the rest of the
    /// key starts. [`Graph::route`] would give the same.
    #[inline(always)]
    pub fn find(&self, graph: &Graph, key: &[u8]) -> Option<(FieldId, usize)> {
        if let Some(&field) = self.fields.get(key) {
            return Some((field, key.len()));
        }
        let mut pairs = key.windows(2).enumerate().take(self.longest_section + 1);
        pairs.find_map(|(end, pair)| {
            let ends_step = matches!(pair[0], b'_' | b'.') && pair[1].is_ascii_alphanumeric();
            let field = *ends_step.then(|| self.fields.get(&key[..end]))??;
            graph.section_of(graph[field].ty).map(|_| (field, end + 1))
        })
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
