//! Offers valid names for a wrong one: the nearest, or all of them.

use crate::sort;

/// A longer name gets no suggestion. The work grows with the product of the two lengths, and for a
/// profile both names come from users.
const LONGEST: usize = 256;

/// How many edits turn one name into the other, if it is at most `most`. Case is ignored.
///
/// A swap of two neighbours is one edit. Jaro-Winkler would overrate keys with a shared prefix.
pub(crate) fn edits(wrong: &str, right: &str, most: usize) -> Option<usize> {
    // Two cheap bounds rule out most pairs: an edit changes the length by at most one character,
    // which has up to four bytes, and adds or removes at most two kinds of letter.
    let letters = |text: &str| text.bytes().fold(0_u32, |set, byte| set | 1 << (byte % 32));
    if wrong.len() > LONGEST
        || wrong.len().abs_diff(right.len()) > most * 4
        || (wrong.is_ascii()
            && right.is_ascii()
            && (wrong.len().abs_diff(right.len()) > most
                || (letters(wrong) ^ letters(right)).count_ones() as usize > most * 2))
    {
        return None;
    }
    let edits = strsim::osa_distance(&wrong.to_ascii_lowercase(), &right.to_ascii_lowercase());
    (edits <= most).then_some(edits)
}

/// The most edits that leave a name recognisable.
pub(crate) fn tolerance(name: &str) -> usize {
    name.len().div_ceil(3).clamp(1, 4)
}

/// The first of the names that are nearest to `wrong`, if any is near.
pub(crate) fn nearest<'a>(wrong: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let near = |name: &'a str| {
        let edits = edits(wrong, name, tolerance(wrong))?;
        (edits < name.len()).then_some((edits, name))
    };
    names
        .filter_map(near)
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, name)| name)
}

/// The names in order, with commas between them.
pub(crate) fn sorted(mut names: Vec<&str>) -> String {
    sort::by(&mut names, Ord::cmp);
    names.join(", ")
}
