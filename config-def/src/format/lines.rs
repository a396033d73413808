//! Offsets in the formats that are read line by line.
//!
//! Each search stops at an ASCII byte or skips only ASCII bytes, so it never splits a character.

use std::ops::Range;

/// Whether the byte is space within a line.
pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\x0c')
}

pub(super) fn is_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The offset of the first byte from `from` on that passes the test, or the end of the text.
pub(super) fn find(text: &str, from: usize, test: impl Fn(u8) -> bool) -> usize {
    let found = text.as_bytes()[from..].iter().position(|&byte| test(byte));
    found.map_or(text.len(), |offset| from + offset)
}

pub(super) fn skip_space(text: &str, from: usize) -> usize {
    find(text, from, |byte| !is_space(byte))
}

pub(super) fn line_end(text: &str, from: usize) -> usize {
    find(text, from, is_break)
}

/// Where the next line that is neither blank nor a comment has its first character.
pub(super) fn next_line(text: &str, mut from: usize, comments: &[u8]) -> Option<usize> {
    loop {
        let start = find(text, from, |byte| !is_space(byte) && !is_break(byte));
        if !comments.contains(text.as_bytes().get(start)?) {
            return Some(start);
        }
        from = line_end(text, start);
    }
}

/// Whether the line has only space and a comment left.
pub(super) fn is_done(text: &str, from: usize, comments: &[u8]) -> bool {
    let next = text.as_bytes().get(skip_space(text, from));
    next.is_none_or(|byte| is_break(*byte) || comments.contains(byte))
}

/// The range without the space at its end.
pub(super) fn trim_end(text: &str, range: Range<usize>) -> Range<usize> {
    let last = text.as_bytes()[range.clone()]
        .iter()
        .rposition(|&byte| !is_space(byte));
    range.start..last.map_or(range.start, |last| range.start + last + 1)
}
