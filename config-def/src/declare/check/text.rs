//! `const` versions of the `str` functions that the checks need.

use crate::declare::same_choice;
use crate::scalar::list;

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

/// The first item of a list that is written as one text, and the text after it.
pub(super) const fn next_item(text: &str) -> Option<(&str, &str)> {
    let Some(item) = list::next_item(text, 0) else {
        return None;
    };
    let (head, rest) = text.split_at(item.end);
    Some((head.split_at(item.start).1, rest))
}

pub(super) const fn count_items(mut text: &str) -> Option<usize> {
    if list::is_array(text) {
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
