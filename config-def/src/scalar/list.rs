//! Lists that are written as one text.
//!
//! A text is split at commas and line ends, but not inside balanced brackets, braces or
//! parentheses. So `*.{rs,toml}` is one item.

use super::{trim, trim_range};
use std::ops::Range;

/// What a report says of a text that [`is_array`] and is no valid JSON.
pub(crate) const NOT_JSON: &str =
    r#"Text in square brackets must be a JSON array, such as ["a", "b"]."#;

/// Brackets that nest deeper than this do not count as balanced. The search for a closing bracket
/// gives up there, so no byte is searched more often than this, however many are left open.
const DEEPEST: usize = 32;

/// Where each item of a text stands, without the space around it. Empty items do not count.
pub(crate) fn items(text: &str) -> impl Iterator<Item = Range<usize>> {
    std::iter::successors(next_item(text, 0), |item| next_item(text, item.end))
}

/// The first of the [`items`] from `from` on, which is 0 or the end of the item before it.
pub(crate) const fn next_item(text: &str, mut from: usize) -> Option<Range<usize>> {
    while from < text.len() {
        let end = next_separator(text.as_bytes(), from);
        let item = trim_range(text, from..end);
        if item.start < item.end {
            return Some(item);
        }
        from = end + 1;
    }
    None
}

/// Whether a text is split at a comma that has a backslash before it. Its writer probably meant
/// to escape that comma.
pub(crate) fn has_escaped_comma(text: &str) -> bool {
    items(text).any(|item| text[..item.end].ends_with('\\') && text[item.end..].starts_with(','))
}

/// Joins items with commas, unless that text would not read back as the same items with no warning.
pub(crate) fn join(parts: &[impl AsRef<str>]) -> Option<String> {
    let parts: Vec<&str> = parts.iter().map(AsRef::as_ref).collect();
    let text = parts.join(",");
    let reads_back = !is_array(&text)
        && !has_escaped_comma(&text)
        && items(&text).map(|item| &text[item]).eq(parts);
    reads_back.then_some(text)
}

/// Whether a text is meant as a JSON array, valid or not, and so is not split into [`items`].
///
/// It is when one pair of square brackets encloses it, unless they hold an IPv6 address.
pub(crate) const fn is_array(text: &str) -> bool {
    match trim(text).as_bytes() {
        [b'[', inner @ .., b']'] => !reopens(inner) && !is_ipv6_address(inner),
        _ => false,
    }
}

/// The offset of the first comma or line end outside balanced brackets, or the end of the text.
const fn next_separator(text: &[u8], mut at: usize) -> usize {
    while at < text.len() && !matches!(text[at], b',' | b'\n' | b'\r') {
        if closing(text[at]).is_some()
            && let Some(close) = balancing(text, at)
        {
            at = close;
        }
        at += 1;
    }
    at
}

/// The bracket that closes `byte`, if that is an opening one.
const fn closing(byte: u8) -> Option<u8> {
    match byte {
        b'[' => Some(b']'),
        b'{' => Some(b'}'),
        b'(' => Some(b')'),
        _ => None,
    }
}

/// The offset of the bracket that closes the one at `at`, if all between them is balanced too.
const fn balancing(text: &[u8], mut at: usize) -> Option<usize> {
    let (mut expected, mut depth) = ([0; DEEPEST], 0);
    while at < text.len() {
        match (text[at], closing(text[at])) {
            (_, Some(_)) if depth == DEEPEST => return None,
            (_, Some(close)) => (expected[depth], depth) = (close, depth + 1),
            (close @ (b']' | b'}' | b')'), _) if close != expected[depth - 1] => return None,
            (b']' | b'}' | b')', _) if depth == 1 => return Some(at),
            (b']' | b'}' | b')', _) => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    None
}

/// Whether what follows a `[` closes it and then opens another, as in `[a],[b]`. Brackets inside
/// JSON's quotes do not count.
const fn reopens(mut text: &[u8]) -> bool {
    let (mut depth, mut in_quotes) = (1_usize, false);
    loop {
        match text {
            [] => return false,
            [b'\\', _, ..] if in_quotes => text = text.split_at(1).1,
            [b'"', ..] => in_quotes = !in_quotes,
            [b'[', ..] if !in_quotes && depth == 0 => return true,
            [b'[', ..] if !in_quotes => depth += 1,
            [b']', ..] if !in_quotes => depth = depth.saturating_sub(1),
            _ => {}
        }
        text = text.split_at(1).1;
    }
}

/// Whether a text has the characters of an IPv6 address alone, which no JSON array has.
const fn is_ipv6_address(mut text: &[u8]) -> bool {
    let mut colons = 0;
    while let [byte, rest @ ..] = text
        && (byte.is_ascii_hexdigit() || matches!(byte, b':' | b'.'))
    {
        colons += (*byte == b':') as usize;
        text = rest;
    }
    colons >= 2 && text.is_empty()
}
