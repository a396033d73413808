//! Lists that are written as one text.

use std::ops::Range;

/// What a report says of a text that [`is_array`] and is no valid JSON.
pub(crate) const NOT_JSON: &str =
    r#"Text in square brackets must be a JSON array, such as ["a", "b"]."#;

/// Whether a text is a JSON array, and is not split at commas.
pub(crate) fn is_array(text: &str) -> bool {
    let text = super::trim(text);
    text.starts_with('[') && text.ends_with(']')
}

/// Where the first item at or after `from` stands, without the space around it. Empty items do
/// not count.
#[inline(always)]
pub(crate) fn next_item(text: &str, from: usize) -> Option<Range<usize>> {
    let mut start = from;
    while start < text.len() {
        let mut rest = text.as_bytes()[start..].iter();
        let end = rest
            .position(|&byte| byte == b',')
            .map_or(text.len(), |length| start + length);
        let item = super::trim(&text[start..end]);
        if !item.is_empty() {
            let start = item.as_ptr().addr() - text.as_ptr().addr();
            return Some(start..start + item.len());
        }
        start = end + 1;
    }
    None
}
