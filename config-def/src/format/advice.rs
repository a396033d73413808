//! The mistakes that people make in more than one format, and what to tell them.

use crate::format::entries::{Builder, EntryId, Token};

/// A warning for text that [`has_curly_quotes`].
pub(super) const CURLY_VALUE: &str = "has curly quotes around it, which are part of the value. \
    Write straight quotes or none, unless they are meant.";

#[cfg(any(feature = "toml", feature = "json"))]
pub(super) const CURLY_QUOTE: &str =
    "A curly quote does not start or end text. Write a straight quote (\").";

#[cfg(any(feature = "toml", feature = "yaml"))]
pub(super) const BAD_ESCAPE: &str = "In double quotes a backslash starts an escape, and this one is \
    not valid. Write each backslash twice, or put text such as a Windows path in single quotes.";

pub(super) const UNCLOSED_QUOTE: &str =
    "The quoted text is not closed. End it with the same straight quote that starts it.";

/// What word processors make of `"` and `'`.
pub(super) const CURLY: [char; 5] = ['“', '”', '„', '‘', '’'];

/// Whether the text is one piece in straight quotes, which `"a", "b"` is not.
fn has_quotes(text: &str) -> bool {
    match text.as_bytes() {
        [first @ (b'"' | b'\''), inner @ .., last] => first == last && !inner.contains(first),
        _ => false,
    }
}

pub(super) fn has_curly_quotes(text: &str) -> bool {
    let is_curly = || {
        text.strip_prefix(CURLY)
            .is_some_and(|rest| rest.ends_with(CURLY))
    };
    !text.as_bytes().first().is_none_or(u8::is_ascii) && is_curly()
}

/// Warns of quotes around a value, in a format that has none. `message` is for straight ones.
pub(super) fn warn_of_quotes(
    builder: &mut Builder<'_>,
    entry: EntryId,
    written: Token<'_>,
    message: &'static str,
) {
    if has_quotes(written.text) {
        builder.warn(entry, message, written.at.start);
    } else if has_curly_quotes(written.text) {
        builder.warn(entry, CURLY_VALUE, written.at.start);
    }
}
