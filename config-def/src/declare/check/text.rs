//! What `str` offers, but not to a constant.

use crate::declare::same_choice;

pub(super) const fn equal(a: &str, b: &str, any_case: bool) -> bool {
    a.len() == b.len() && (same_choice(a, b, false) || (any_case && a.eq_ignore_ascii_case(b)))
}

pub(super) const fn contains(mut texts: &[&str], text: &str, any_case: bool) -> bool {
    while let [first, rest @ ..] = texts {
        if equal(first, text, any_case) {
            return true;
        }
        texts = rest;
    }
    false
}

pub(super) const fn characters(text: &str) -> usize {
    let (mut count, mut at) = (0, 0);
    while at < text.len() {
        count += text.is_char_boundary(at) as usize;
        at += 1;
    }
    count
}

pub(super) const fn is_json_array(text: &str) -> bool {
    matches!(text.as_bytes().trim_ascii(), [b'[', .., b']'])
}

/// The first item of a list that is written with commas, and the text after it.
pub(super) const fn next_item(text: &str) -> Option<(&str, &str)> {
    let (bytes, mut start, mut end) = (text.as_bytes(), 0, 0);
    while end <= bytes.len() {
        if end == bytes.len() || bytes[end] == b',' {
            let (head, rest) = text.split_at(end);
            let item = head.split_at(start).1.trim_ascii();
            if !item.is_empty() {
                return Some((item, rest));
            }
            start = end + 1;
        }
        end += 1;
    }
    None
}

pub(super) const fn count_items(mut text: &str) -> Option<usize> {
    if is_json_array(text) {
        return None;
    }
    let mut count = 0;
    while let Some((_, rest)) = next_item(text) {
        (count, text) = (count + 1, rest);
    }
    Some(count)
}

/// Whether a text holds something like `${env:PORT}`.
pub(super) const fn has_reference(text: &str) -> bool {
    let mut bytes = text.as_bytes();
    loop {
        match bytes {
            [] => return false,
            [b'$', b'{', ..] => return true,
            [_, rest @ ..] => bytes = rest,
        }
    }
}
