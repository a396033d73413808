//! Trims Unicode's white space, as `str::trim` does, in a constant too.

use std::ops::Range;

/// The text without the space around it.
pub(crate) const fn trim(text: &str) -> &str {
    if let [b'!'..=b'~', .., b'!'..=b'~'] = text.as_bytes() {
        return text;
    }
    let mut text = trim_start(text);
    while !text.is_empty() {
        let (head, last) = text.split_at(text.floor_char_boundary(text.len() - 1));
        if leading_space(last) == 0 {
            break;
        }
        text = head;
    }
    text
}

/// The part of `range` that is left of a text without the space around it.
pub(crate) const fn trim_range(text: &str, range: Range<usize>) -> Range<usize> {
    let rest = trim_start(text.split_at(range.end).0.split_at(range.start).1);
    let start = range.end - rest.len();
    start..start + trim(rest).len()
}

const fn trim_start(mut text: &str) -> &str {
    while let length @ 1.. = leading_space(text) {
        text = text.split_at(length).1;
    }
    text
}

/// The bytes of the first character if that is white space, and else 0.
const fn leading_space(text: &str) -> usize {
    match text.as_bytes() {
        [b'\t'..=b'\r' | b' ', ..] => 1,
        // U+0085 and U+00A0.
        [0xC2, 0x85 | 0xA0, ..] => 2,
        // U+1680, U+2000 to U+200A, U+2028, U+2029, U+202F, U+205F and U+3000.
        [0xE1, 0x9A, 0x80, ..]
        | [0xE2, 0x80, 0x80..=0x8A | 0xA8 | 0xA9 | 0xAF, ..]
        | [0xE2, 0x81, 0x9F, ..]
        | [0xE3, 0x80, 0x80, ..] => 3,
        _ => 0,
    }
}

#[test]
fn trims_what_the_standard_library_trims() {
    for character in char::MIN..'\u{4000}' {
        let text = format!("{character}x{character}");
        assert_eq!(trim(&text), text.trim());
    }
}
