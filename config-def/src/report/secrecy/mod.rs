//! Makes text from a source safe to show: no secrets, no control characters, not too long.
//!
//! Text shows only if neither its key nor its look suggests a credential, and is then called plain.
//! [`is_plain_key`] judges the key, which goes into [`Sensitivity::decide`]. [`reveal`] then judges the
//! look.

mod declared;
mod key;
mod mask;
mod parts;
mod random;
mod shown;
mod url;
mod words;

pub(crate) use declared::SecretName;
pub(crate) use key::{after_credential_word, is_plain_key};
pub(crate) use mask::Mask;
pub(crate) use shown::{Raw, Sensitivity, Shown, reveal};
pub(crate) use words::{is_padding, reads_as_name};

use parts::Parts;
use std::borrow::Cow;

/// What stands for a value that must not be shown.
pub(crate) const HIDDEN: &str = "[hidden]";

/// The most characters shown of a name or a value.
const SHORT: usize = 200;
/// The most characters shown of a message that is not ours.
const LONG: usize = 600;
const MOST_BYTES_IN_CHAR: usize = 4;

/// An error that is not ours, without the credentials in its URLs and assignments.
pub(crate) fn foreign(text: &str) -> String {
    let text = message(text);
    let text = redact(&text, parts::of_spaced_assignments(&text));
    let words = text.split(' ');
    let shown = words.map(|word| redact(word, parts::of_name(word)));
    shown.collect::<Vec<_>>().join(" ")
}

/// Whether all of a value would show under a plain key.
pub(crate) fn looks_plain(text: &str) -> bool {
    parts::of_value(text).is_empty()
}

/// A message from other people's code, with its control characters escaped and its length limited.
pub(crate) fn message(text: &str) -> Cow<'_, str> {
    escape_and_cut(text, LONG)
}

/// The name of a file or another source, which may be a URL or a connection string.
pub(crate) fn place(name: &str) -> Cow<'_, str> {
    let head = head_for(name, LONG);
    let names = head.rsplit_once('=').map(|(names, _)| names);
    if url::authority(head).is_some() || names.and_then(after_credential_word).is_some() {
        name_without_credentials(name, LONG).into()
    } else {
        message(name)
    }
}

/// The name of an entry in a map with no schema, hidden if it may be a piece of a secret. `text` is the
/// entry's value, if that is a text.
pub(crate) fn entry_name(name: &str, text: Option<&str>) -> Shown {
    let has_value = after_credential_word(head(name)).is_some_and(|rest| !reads_as_name(rest));
    if has_value || text.is_some_and(is_padding) {
        Shown::HIDDEN
    } else {
        Shown::name(name)
    }
}

/// At most `most` characters of a name, at a cost that does not grow with its length.
fn name_without_credentials(name: &str, most: usize) -> String {
    let head = head_for(name, most);
    let parts = match url::authority(head) {
        // The `@` that ends a URL's user part may lie beyond the head.
        Some(start) if head.len() > most * MOST_BYTES_IN_CHAR => {
            let first = parts::of_name(head)
                .first()
                .map_or(start, |part| part.start);
            Parts::from_iter(Some(first.min(start)..head.len()))
        }
        _ => parts::of_name(head),
    };
    escape_and_cut(&redact(head, parts), most).into_owned()
}

/// A text with [`HIDDEN`] in place of each part.
fn redact(text: &str, parts: Parts) -> Cow<'_, str> {
    if parts.is_empty() {
        return text.into();
    }
    let (mut shown, mut end) = (String::new(), 0);
    for part in parts {
        shown.extend([&text[end..part.start], HIDDEN]);
        end = part.end;
    }
    (shown + &text[end..]).into()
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
pub(crate) fn head(name: &str) -> &str {
    head_for(name, SHORT)
}

/// The start of a text, which has more than `characters` characters if the text has.
fn head_for(text: &str, characters: usize) -> &str {
    &text[..text.floor_char_boundary((characters + 1) * MOST_BYTES_IN_CHAR)]
}
