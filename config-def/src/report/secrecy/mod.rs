//! Makes text from a source safe to show: no secrets, no control characters, not too long.

mod key;
mod mask;
mod parts;
mod shown;
mod words;

pub(crate) use key::{after_credential_word, is_plain_key};
pub(crate) use mask::Mask;
pub(crate) use parts::has_signs;
pub(crate) use shown::{Raw, Sensitivity, Shown, reveal};
pub(crate) use words::{is_padding, reads_as_name};

use parts::secret_parts;
use std::borrow::Cow;

/// What stands for a value that must not be shown.
pub(crate) const HIDDEN: &str = "[hidden]";

/// The most characters shown of a name or a value.
const SHORT: usize = 200;
/// The most characters shown of a message that is not ours.
const LONG: usize = 600;

/// A name or other text that holds no secret, with control characters escaped and its end cut.
#[inline(never)]
pub(crate) fn escape(text: &str) -> Cow<'_, str> {
    escape_and_cut(text, SHORT)
}

/// A value, without the parts of it that may be secret.
#[inline(never)]
pub(crate) fn value(text: &str) -> Cow<'_, str> {
    match redact(text) {
        Cow::Borrowed(text) => escape(text),
        Cow::Owned(text) => escape(&text).into_owned().into(),
    }
}

/// As [`value`], in quotes if it is empty or has space at an end.
pub(crate) fn quoted(text: &str) -> Cow<'_, str> {
    match value(text) {
        shown if shown != HIDDEN && (text.is_empty() || text.trim() != text) => {
            format!("\"{shown}\"").into()
        }
        shown => shown,
    }
}

/// An error that is not ours, without the parts of it that may be secret.
pub(crate) fn foreign(text: &str) -> String {
    let words = message(text);
    words.split(' ').map(redact).collect::<Vec<_>>().join(" ")
}

/// Whether no part of a value may be secret.
pub(crate) fn looks_plain(text: &str) -> bool {
    secret_parts(text) == [None, None]
}

/// A message that is not ours.
pub(crate) fn message(text: &str) -> Cow<'_, str> {
    escape_and_cut(text, LONG)
}

/// The name of a file or another source, which may be a URL.
pub(crate) fn place(name: &str) -> Cow<'_, str> {
    match name[..name.floor_char_boundary(LONG * 4)].contains("://") {
        true => value(name),
        false => message(name),
    }
}

/// A name in a map with no schema. `text` is its value, if that is a text.
pub(crate) fn entry_name<'a>(name: &'a str, text: Option<&str>) -> Cow<'a, str> {
    let name = head(name);
    let runs_on = after_credential_word(name).is_some_and(|rest| !reads_as_name(rest));
    match runs_on || text.is_some_and(is_padding) {
        true => HIDDEN.into(),
        false => value(name),
    }
}

fn redact(text: &str) -> Cow<'_, str> {
    let (mut shown, mut end) = (String::new(), 0);
    for part in secret_parts(text).into_iter().flatten() {
        shown.extend([head(&text[end..part.start]), HIDDEN]);
        end = part.end;
    }
    match shown.is_empty() {
        true => text.into(),
        false => (shown + head(&text[end..])).into(),
    }
}

fn escape_and_cut(text: &str, most: usize) -> Cow<'_, str> {
    // Besides controls: what breaks a line, has no width, or reorders the text around it.
    let is_unsafe = |c: char| {
        c.is_control()
            || matches!(
                c,
                '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}'
            )
            || matches!(
                c,
                '\u{a0}' | '\u{61c}' | '\u{2066}'..='\u{2069}' | '\u{feff}'
            )
    };
    if text.len() <= most && !text.contains(is_unsafe) {
        return text.into();
    }
    let mut shown = String::new();
    for (count, c) in text.chars().enumerate() {
        if count == most {
            shown.push_str("...");
            break;
        } else if is_unsafe(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown.into()
}

/// As much of a name as can be shown, so that a long one costs no more than a short one.
#[inline(never)]
pub(crate) fn head(name: &str) -> &str {
    &name[..name.floor_char_boundary(SHORT * 4 + 4)]
}
