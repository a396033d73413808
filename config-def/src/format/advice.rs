//! The mistakes that people make in more than one format, and what to tell them.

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
pub(crate) fn has_quotes(text: &str) -> bool {
    match text.as_bytes() {
        [first @ (b'"' | b'\''), inner @ .., last] => first == last && !inner.contains(first),
        _ => false,
    }
}

/// Whether the text starts and ends with a curly quote.
pub(crate) fn has_curly_quotes(text: &str) -> bool {
    text.strip_prefix(CURLY)
        .is_some_and(|rest| rest.ends_with(CURLY))
}
