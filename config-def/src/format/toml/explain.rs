//! What to tell the user about a mistake that `toml_parser` found.

use crate::format::advice;
use crate::format::entries::SyntaxError;
use toml_parser::{Expected, ParseError};

pub(super) const BAD_NUMBER: &str = "This is not a TOML number. Write one like 1_000, 0.5 or 0x1F, \
    with no leading zero, or put the value in quotes.";
pub(super) const BAD_DATE: &str = "This is not a TOML date or time. Write one like \
    2024-05-27T07:32:00Z, or put the value in quotes.";
const BARE_WORD: &str =
    "TOML allows only a number, a date, true or false without quotes. Put text in quotes.";
const NO_VALUE: &str = "A value is missing here. Write one after the =, or \"\" for empty text.";
const BAD_LINE: &str = "This is not valid TOML. Write key = value or [section] on each line, with \
    text in quotes, and start a comment with #.";

/// Parts of the parser's descriptions, and our message for each. The first that fits is taken.
const MESSAGES: &[(&[&str], &str)] = &[
    (&["must be quoted", "boolean", "opening quote"], BARE_WORD),
    (&["escape", "unicode", "invalid value"], advice::BAD_ESCAPE),
    (
        &["carriage return"],
        "A carriage return stands alone here. End each line with LF or CRLF.",
    ),
    (
        &["comment character"],
        "The comment has a control character in it. Remove that character.",
    ),
    (
        &["unquoted key", "keys cannot"],
        "This is not a TOML key. Write letters, digits, - and _, or put the key in quotes on one line.",
    ),
    (
        &["string"],
        "The quoted text is not closed, or has a control character in it. End it with the same \
         straight quote that starts it, and use three quotes for text that spans lines.",
    ),
    (
        &[
            "number",
            "radix",
            "unexpected sign",
            "numeric",
            "zero",
            "digits",
            "float",
            "mantissa",
            "fraction",
            "exponent",
        ],
        BAD_NUMBER,
    ),
    (&["missing value"], NO_VALUE),
    (
        &["inline table", "between key-value pairs"],
        "The inline table is not complete here. Write { key = value, key = value }.",
    ),
    (
        &["table"],
        "This is not a table header. Write [name] or [[name]] on a line of its own.",
    ),
    (
        &["array"],
        "The array is not complete here. Write [value, value], with text in quotes.",
    ),
];

pub(super) fn explain(error: &ParseError, text: &str) -> SyntaxError {
    let span = error.unexpected().or(error.context()).unwrap_or_default();
    let at = text.floor_char_boundary(span.start());
    let description = error.description();
    // A word that starts with `i` or `n` is described as a misspelt `inf` or `nan`.
    let is_word = matches!(error.expected(), Some([Expected::Literal("inf" | "nan")]));
    let message = if text[at..].starts_with(advice::CURLY) {
        advice::CURLY_QUOTE
    } else if span.is_empty() && description.contains("must be quoted") {
        NO_VALUE
    } else if text[at..].starts_with(':') && description.contains("unquoted key") {
        BAD_LINE
    } else if is_word {
        BARE_WORD
    } else {
        let fits = |parts: &[&str]| parts.iter().any(|part| description.contains(part));
        let found = MESSAGES.iter().find(|(parts, _)| fits(parts));
        found.map_or(BAD_LINE, |(_, message)| message)
    };
    SyntaxError::new(message, at)
}
