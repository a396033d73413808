//! Finds the fields of a struct among names from any source: nested, dotted or from variables.

use crate::name::{is_separator, skip_separators};
use crate::schema::Written;

/// A name in a map, with its value.
pub(super) type Entry<'a> = (&'a str, &'a Written);

/// What the sources gave for one field.
pub(super) enum Given<'a> {
    Whole(&'a Written),
    /// The entries below it, without the field's own name.
    Below(Vec<Entry<'a>>),
}

/// Gives each entry to its field. An entry that is for no field keeps its name, so that the type
/// decides what to do with it.
pub(super) fn assign<'a>(
    entries: &[Entry<'a>],
    fields: &[&'static str],
) -> Vec<(&'a str, Given<'a>)> {
    let mut assigned = Vec::with_capacity(entries.len());
    let mut below = vec![Vec::new(); fields.len()];
    for &(name, value) in entries {
        match claim(name, fields) {
            Some((field, "")) => assigned.push((fields[field], Given::Whole(value))),
            Some((field, rest)) => below[field].push((name, rest, value)),
            None => assigned.push((name, Given::Whole(value))),
        }
    }
    for (&field, below) in fields
        .iter()
        .zip(below)
        .filter(|(_, below)| !below.is_empty())
    {
        let inner = below.iter().map(|&(_, rest, value)| (rest, value));
        let whole = assigned.iter().position(|(name, _)| *name == field);
        match whole.map(|place| (place, &assigned[place].1)) {
            None => assigned.push((field, Given::Below(inner.collect()))),
            Some((place, &Given::Whole(Written::Map(table)))) => {
                assigned[place].1 = Given::Below(entries_of(table).chain(inner).collect());
            }
            // The field is one value, so these only start like its name.
            Some(_) => assigned.extend(
                below
                    .iter()
                    .map(|&(name, _, value)| (name, Given::Whole(value))),
            ),
        }
    }
    assigned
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
