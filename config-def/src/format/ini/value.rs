//! What is part of a value: its further lines, but not the quotes around it or a comment after it.

use super::{COMMENTS, IniLine, trimmed};
use crate::format::advice;
use crate::format::entries::{Builder, EntryId, Item, Marks, SyntaxError, Token, ValueKind};

const QUOTES: &str = "has quotes around it and more inside, so all of them are part of the value. \
    Remove the outer ones, or write the other kind of quote around it.";
const COMMENT: &str = "has a ; or # in it, which starts no comment after text in an INI file. \
    Move the comment to a line of its own, or put the value in quotes.";

/// Three quotes come first, since a text that starts with three also starts with one.
const DELIMITERS: [&str; 4] = ["\"\"\"", "'''", "\"", "'"];

/// Appends `key` to a section, with the value that starts with `first` and goes on over `more`.
pub(super) fn push<'t>(
    builder: &mut Builder<'_>,
    text: &'t str,
    section: EntryId,
    key: Token<'t>,
    first: Token<'t>,
    more: &[IniLine<'t>],
) -> Result<(), SyntaxError> {
    let mut kept_comment = None;
    let mut data_of = |line: &Token<'t>| {
        let (data, comment) = without_comment(builder, text, (section, key.text), line);
        kept_comment = kept_comment.or(comment);
        data
    };
    let mut value = data_of(&first);
    let mut joined = String::new();
    if !more.is_empty() {
        joined.push_str(value.text);
        for line in more {
            let data = data_of(&line.content);
            if joined.is_empty() {
                value.at.start = data.at.start;
            } else {
                joined.extend(std::iter::repeat_n('\n', line.blanks_before + 1));
            }
            joined.push_str(data.text);
            value.at.end = data.at.end;
        }
        value.text = &joined;
    }

    let Token { text: whole, at } = value;
    let start = at.start;
    if let Some((text, "")) = split_quoted(whole) {
        let item = Item::text(Token { text, at }, Marks::QUOTED);
        return builder.push(section, Some(key), item).map(drop);
    }
    let item = Item::text(Token { text: whole, at }, Marks::empty());
    let entry = builder.push(section, Some(key), item)?;
    if has_outer_quotes(whole) {
        builder.warn(entry, QUOTES, start);
    } else if advice::has_curly_quotes(whole) {
        builder.warn(entry, advice::CURLY_VALUE, start);
    } else if let Some(at) = kept_comment {
        builder.warn(entry, COMMENT, at);
    }
    Ok(())
}

/// A line up to what looks like a comment.
pub(super) fn before_comment<'t>(text: &'t str, line: &Token<'_>) -> Token<'t> {
    let end = find_comment(text, line).unwrap_or(line.at.end);
    trimmed(text, line.at.start..end)
}

/// One line of the value of a key in a section, without its comment. Where the comment could as
/// well be data it stays, and its offset is given too.
fn without_comment<'t>(
    builder: &Builder<'_>,
    text: &'t str,
    (section, key): (EntryId, &str),
    line: &Token<'t>,
) -> (Token<'t>, Option<usize>) {
    let until = |end| trimmed(text, line.at.start..end);
    let Some(comment) = find_comment(text, line) else {
        return (Token::slice(text, line.at.clone()), None);
    };
    let kind = builder.kind_of(section, key).map(|kind| kind.value);
    match (split_quoted(line.text), kind) {
        (Some((_, "")), _) => (until(line.at.end), None),
        (Some((_, rest)), Some(_))
            if rest.trim_start().starts_with(COMMENTS) && !has_outer_quotes(line.text) =>
        {
            (until(line.at.end - rest.len()), None)
        }
        (None, Some(ValueKind::Bool | ValueKind::Word)) => (until(comment), None),
        _ => (until(line.at.end), Some(comment)),
    }
}

/// The offset of the first `;` or `#` in a line that has space before it.
fn find_comment(text: &str, line: &Token<'_>) -> Option<usize> {
    let is_space = char::is_whitespace;
    let starts_comment = |&at: &usize| {
        // A value such as `#fff` starts with its sign, and has no space after it.
        text[..at].ends_with(is_space)
            && (at > line.at.start || text[at + 1..].starts_with(is_space))
    };
    let signs = line.text.match_indices(COMMENTS);
    signs.map(|(at, _)| line.at.start + at).find(starts_comment)
}

/// What stands in the quotes that a value starts with, and what follows them.
fn split_quoted(value: &str) -> Option<(&str, &str)> {
    let quote = DELIMITERS
        .into_iter()
        .find(|quote| value.starts_with(quote))?;
    value[quote.len()..].split_once(quote)
}

fn has_outer_quotes(value: &str) -> bool {
    matches!(value.as_bytes(), [first @ (b'"' | b'\''), .., last] if first == last)
}
