//! Lists that are written as one text.

use std::ops::Range;

/// What a report says of a text that [`is_array`] and is no valid JSON.
pub(crate) const NOT_JSON: &str =
    r#"Text in square brackets must be a JSON array, such as ["a", "b"]."#;

/// Whether a text is a JSON array, and is not split at commas.
pub(crate) fn is_array(text: &str) -> bool {
    let text = text.trim();
    text.starts_with('[') && text.ends_with(']')
}

/// Where the first item at or after `from` stands, without the space around it. Empty items do
/// not count.
#[inline(always)]
pub(crate) fn next_item(text: &str, from: usize) -> Option<Range<usize>> {
    let rest = text[from..].trim_start_matches(|c: char| c == ',' || c.is_whitespace());
    let length = rest
        .bytes()
        .position(|byte| byte == b',')
        .unwrap_or(rest.len());
    let start = text.len() - rest.len();
    (length > 0).then(|| start..start + rest[..length].trim_end().len())
}
