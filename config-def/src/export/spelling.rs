//! How each format writes a key and a value on one line, such that its reader gives them back.

use crate::format::Format;
use crate::schema::{Json, is_unprintable, quoted};
use std::fmt::Write;

/// A key and a value that are spelled already. The value may be empty.
pub(crate) fn setting(format: Format, key: &str, value: &str) -> String {
    let line = match format {
        Format::Properties | Format::Dotenv => format!("{key}={value}"),
        Format::Toml | Format::Ini => format!("{key} = {value}"),
        Format::Yaml => format!("{key}: {value}"),
        Format::Json => format!("{key}: {value},"),
    };
    if value.is_empty() {
        line.trim_end().into()
    } else {
        line
    }
}

/// With `in_one_piece`, TOML does not make tables of the key's steps.
pub(crate) fn key(format: Format, key: &str, in_one_piece: bool) -> String {
    let is_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
    let is_bare = key
        .split('.')
        .all(|step| !step.is_empty() && step.chars().all(is_word));
    match format {
        Format::Toml | Format::Yaml if is_bare && !in_one_piece => key.into(),
        Format::Toml | Format::Yaml | Format::Json => quoted(key),
        Format::Properties => properties(key, &|_, c| matches!(c, ' ' | '=' | ':' | '#' | '!')),
        Format::Ini | Format::Dotenv => key.into(),
    }
}

/// A value, or none if the format cannot hold it. `text` is the value as one text, if it has one.
pub(crate) fn value(format: Format, value: &Json, text: Option<&str>) -> Option<String> {
    match format {
        Format::Toml => (!value.holds_null()).then(|| value.inline(" = ")),
        Format::Json | Format::Yaml => Some(value.inline(": ")),
        Format::Properties => text.map(properties_value),
        Format::Dotenv => text.map(dotenv),
        Format::Ini => text.and_then(ini),
    }
}

/// Escapes the space that a reader would drop, and the quotes and `#` that it would warn of.
fn properties_value(text: &str) -> String {
    properties(text, &|at, c| {
        let is_outermost = at == 0 || at + c.len_utf8() == text.len();
        (is_outermost && c.is_whitespace())
            || (at == 0 && matches!(c, '"' | '\''))
            || (c == '#' && text[..at].ends_with(' '))
    })
}

fn properties(text: &str, is_special: &dyn Fn(usize, char) -> bool) -> String {
    let mut out = String::new();
    for (at, c) in text.char_indices() {
        match c {
            '\\' | '\n' | '\r' | '\t' => out.extend(c.escape_default()),
            ' ' | '=' | ':' | '#' | '!' if is_special(at, c) => out.extend(['\\', c]),
            c if is_unprintable(c) || is_special(at, c) => {
                _ = write!(out, "\\u{:04x}", u32::from(c))
            }
            c => out.push(c),
        }
    }
    out
}

fn dotenv(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-.,:/+=@".contains(c);
    // Without quotes, these two would set nothing.
    if text.chars().all(is_plain) && !matches!(text, "" | "null") {
        return text.into();
    }
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '\\' | '"' | '$' => quoted.extend(['\\', c]),
            '\n' | '\t' => quoted.extend(c.escape_default()),
            c => quoted.push(c),
        }
    }
    quoted + "\""
}

/// INI has no escapes. Quotes keep the space around a value and what looks like a comment in it,
/// and indented lines continue it.
fn ini(text: &str) -> Option<String> {
    let is_plain = |line: &str| {
        let has_comment = line
            .split_whitespace()
            .any(|word| word.starts_with([';', '#']));
        line.trim() == line && !line.starts_with(['"', '\'']) && !has_comment
    };
    if text.contains('\n') {
        let is_continued = text.trim() == text && text.split('\n').all(is_plain);
        return is_continued.then(|| text.replace('\n', "\n    "));
    }
    if is_plain(text) {
        return Some(text.into());
    }
    let mut quotes = ["\"", "'", "\"\"\"", "'''"].into_iter();
    let quote = quotes.find(|quote| !text.contains(quote) && !text.ends_with(&quote[..1]))?;
    Some(format!("{quote}{text}{quote}"))
}
