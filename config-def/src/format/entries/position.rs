//! Counts lines and columns.

/// The position after the bytes of `range`. LF, CRLF and a lone CR each end a line.
pub(crate) fn advance(
    from: (usize, usize),
    text: &[u8],
    range: std::ops::Range<usize>,
) -> (usize, usize) {
    range.fold(from, |(line, column), at| match text[at] {
        b'\r' if text.get(at + 1) == Some(&b'\n') => (line, column),
        b'\n' | b'\r' => (line + 1, 1),
        0x80..0xC0 => (line, column),
        _ => (line, column + 1),
    })
}
