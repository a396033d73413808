//! Where the steps of a written key start and end, in the parts of it that users choose: the indexes
//! of lists and the names of map entries.

use crate::limits;
use crate::name::{is_separator, skip_separators};

/// How a source separates the steps of a key.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum KeySyntax {
    /// Only a dot or a bracket starts the name of an entry, so `hosts_max` is no entry of `hosts`.
    Keys,
    /// Any separator starts the name of an entry, and the name stays as it is written.
    FileNames,
    /// Any separator starts the name of an entry, and the name has lost its case.
    Variables,
}

/// The offsets at which the name of an entry may end, with more of the key after it.
pub(crate) fn name_ends(key: &str, syntax: KeySyntax) -> impl Iterator<Item = usize> + '_ {
    let bytes = key.as_bytes();
    let ends_name = move |&at: &usize| match syntax {
        KeySyntax::Keys => matches!(bytes[at], b'.' | b'['),
        KeySyntax::FileNames | KeySyntax::Variables => {
            is_separator(bytes[at]) && !is_separator(bytes[at - 1])
        }
    };
    (1..bytes.len().saturating_sub(1))
        .filter(ends_name)
        .take(limits::NESTING.into())
}

/// Where the step after `end` starts. A name that a user chose may itself start with `_` or `-`.
pub(crate) fn start_of_step(key: &str, end: usize, syntax: KeySyntax) -> usize {
    match (key.as_bytes().get(end), syntax) {
        (Some(b'.'), KeySyntax::Keys) => end + 1,
        _ => skip_separators(key.as_bytes(), end),
    }
}

/// The index that a key starts with, as `0` or `[0]`, and where the step after it starts.
pub(crate) fn index_at(key: &str) -> Option<(usize, usize)> {
    let bytes = key.as_bytes();
    let bracket = usize::from(key.starts_with('['));
    let end = bracket
        + bytes[bracket..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
    let is_closed = bracket == 0 || bytes.get(end) == Some(&b']');
    let ends_step = bytes
        .get(end + bracket)
        .is_none_or(|&byte| is_separator(byte) || byte == b'[');
    // An index too large for `usize` saturates, and is then reported as a gap in the list.
    let index = key[bracket..end].parse().unwrap_or(usize::MAX - 1);
    (end > bracket && is_closed && ends_step)
        .then(|| (index, skip_separators(bytes, end + bracket)))
}

/// The name that a key starts with in brackets, as in `[net.shop]`, and where the step after it starts.
pub(crate) fn bracketed_name(key: &str) -> Option<(&str, usize)> {
    let inside = key.strip_prefix('[')?;
    let ends_step = |&(at, _): &(usize, &str)| {
        matches!(inside.as_bytes().get(at + 1), None | Some(b'.' | b'['))
    };
    let (length, _) = inside.match_indices(']').find(ends_step)?;
    (length > 0).then(|| {
        (
            &inside[..length],
            start_of_step(key, length + 2, KeySyntax::Keys),
        )
    })
}

/// The offset at which a declared name ends in a key that starts with it, whatever the case and the
/// separators.
pub(crate) fn end_of_name(key: &str, name: &str) -> Option<usize> {
    let (key, mut end) = (key.as_bytes(), 0);
    for word in crate::name::words(name) {
        let start = skip_separators(key, end);
        end = start + word.len();
        let ends_word = key
            .get(end)
            .is_none_or(|&byte| is_separator(byte) || byte == b'[');
        if !(key.get(start..end)?.eq_ignore_ascii_case(word.as_bytes()) && ends_word) {
            return None;
        }
    }
    (end > 0).then_some(end)
}
