//! Finds values that YAML took for a comment or an anchor because they lack quotes.

use crate::format::entries::{Builder, EntryId, Marks, ValueKind};
use crate::format::lines;

const COMMENT: &str = "starts with #, so YAML reads it as a comment. Put the value in quotes, or \
    write a space after the # if it is a comment.";
const ANCHOR: &str = "starts with &, so YAML reads it as an anchor with no value. Put the value in \
    quotes, or remove the anchor.";

/// Warns if the comment at `at`, which stands in place of an entry's value, was meant as that value.
///
/// That is likely for a colour, and for any word under a hidden key. Other comments, such as
/// `host: #0.0.0.0`, are values that somebody has switched off.
pub(super) fn warn_of_comment(builder: &mut Builder<'_>, entry: EntryId, text: &str, at: usize) {
    let Some(comment) = text[at..].strip_prefix('#') else {
        return;
    };
    let word = &comment[..lines::find(comment, 0, |byte| byte.is_ascii_whitespace())];
    if word.is_empty() {
        return;
    }
    let is_colour = matches!(word.len(), 3 | 4 | 6 | 8)
        && word.bytes().all(|byte| byte.is_ascii_hexdigit())
        && lines::is_done(comment, word.len(), b"#");
    let is_value = match builder.kind_of(entry, "") {
        Some(kind) if kind.value == ValueKind::Table => false,
        // The key may turn out to be hidden, and a word with a letter in it may be a password.
        Some(kind)
            if kind.is_unknown
                && word.contains(char::is_alphabetic)
                && !word.contains(['.', '/']) =>
        {
            true
        }
        Some(kind) => kind.is_hidden || (is_colour && kind.value == ValueKind::Text),
        None => is_colour,
    };
    if is_value {
        builder.warn(entry, COMMENT, at);
    }
}

/// Where the comment starts in a line of dashes that ends at `end`. The parser places an item that
/// is left out at the end of its line.
pub(super) fn comment_of_item(text: &str, end: usize) -> Option<usize> {
    if text
        .as_bytes()
        .get(end)
        .is_some_and(|&byte| !lines::is_break(byte))
    {
        return None;
    }
    let line = text[..end].rsplit(['\n', '\r']).next()?;
    Some(end - line.trim_start_matches([' ', '\t', '-']).len())
}

/// Warns of an entry that is written as `&word` alone, unless an alias uses that anchor.
pub(super) fn warn_of_anchor(builder: &mut Builder<'_>, entry: EntryId, text: &str, end: usize) {
    if !builder.store[entry].marks.contains(Marks::ANCHORED) {
        builder.warn(entry, ANCHOR, text[..end].rfind('&').unwrap_or(end));
    }
}
