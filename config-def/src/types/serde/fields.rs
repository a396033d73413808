//! Finds the fields of a struct among names from any source: nested, dotted or from variables.

use crate::declare::Written;
use crate::name::{is_separator, skip_separators};

/// A name in a map, with its value.
pub(super) type Entry<'a> = (&'a str, &'a Written);

/// What the sources gave for one field.
pub(super) enum Given<'a> {
    Whole(&'a Written),
    /// The entries below it, without the field's own name.
    Below(Vec<Entry<'a>>),
}

impl<'a> Given<'a> {
    /// Its entries. One value has none.
    fn into_entries(self) -> Vec<Entry<'a>> {
        match self {
            Self::Below(entries) => entries,
            Self::Whole(Written::Map(table)) => entries_of(table).collect(),
            Self::Whole(_) => Vec::new(),
        }
    }
}

/// Gives each entry to its field. An entry that is for no field keeps its name, so that the type
/// decides what to do with it.
///
/// The merge knows no fields, so it leaves each spelling of one as an entry, the weaker first.
/// Here they merge as keys do: a table adds to what is there, and any other value replaces it.
pub(super) fn assign<'a>(
    entries: &[Entry<'a>],
    fields: &[&'static str],
) -> Vec<(&'a str, Given<'a>)> {
    let mut assigned: Vec<Option<(&str, Given<'_>)>> = Vec::with_capacity(entries.len());
    let mut places = vec![None::<usize>; fields.len()];
    for &(name, value) in entries {
        let Some((field, rest)) = claim(name, fields) else {
            assigned.push(Some((name, Given::Whole(value))));
            continue;
        };
        let earlier = places[field]
            .replace(assigned.len())
            .and_then(|place| assigned[place].take());
        let given = match (earlier, value) {
            (Some((_, earlier)), Written::Map(table)) if rest.is_empty() => {
                let mut below = earlier.into_entries();
                below.extend(entries_of(table));
                Given::Below(below)
            }
            _ if rest.is_empty() => Given::Whole(value),
            (earlier, _) => {
                let mut below = earlier.map_or_else(Vec::new, |(_, given)| given.into_entries());
                below.push((rest, value));
                Given::Below(below)
            }
        };
        assigned.push(Some((fields[field], given)));
    }
    assigned.into_iter().flatten().collect()
}

pub(super) fn entries_of(map: &[(String, Written)]) -> impl Iterator<Item = Entry<'_>> {
    map.iter().map(|(name, value)| (name.as_str(), value))
}

/// The field that spells the most of the start of `name`, and what is left of the name.
fn claim<'a>(name: &'a str, fields: &[&str]) -> Option<(usize, &'a str)> {
    if let Some(exact) = fields.iter().position(|field| *field == name) {
        return Some((exact, ""));
    }
    let claims = fields.iter().enumerate();
    claims
        .filter_map(|(index, field)| Some((index, after(field, name)?)))
        .min_by_key(|(_, rest)| rest.len())
}

/// What follows the words of `field` in `name`. Case and separators do not count, since a
/// variable cannot keep those of `maxSize`.
fn after<'a>(field: &str, name: &'a str) -> Option<&'a str> {
    let (bytes, mut at) = (name.as_bytes(), 0);
    for letter in field.bytes().filter(|&byte| !is_separator(byte)) {
        at = skip_separators(bytes, at);
        bytes
            .get(at)
            .filter(|byte| byte.eq_ignore_ascii_case(&letter))?;
        at += 1;
    }
    let ends_a_word = at > 0 && bytes.get(at).is_none_or(|&byte| is_separator(byte));
    ends_a_word.then(|| &name[skip_separators(bytes, at)..])
}
