//! INI files. A value is the rest of its line: there are no escapes, quotes or inline comments.

use super::advice;
use super::lines::{self, is_space};
use crate::format::entries::{Builder, Content, EntryId, Item, Marks, SyntaxError, Token};
use std::ops::Range;

const COMMENTS: &[u8] = b";#";

const NO_SEPARATOR: &str = "This line does not start with a key and = or :. Write key = value on \
    one line, or start a comment with ; or #.";
const BAD_HEADER: &str = "This is not a section header. Write [name] on a line of its own.";
const QUOTES: &str = "has quotes around it, which are part of the value in an INI file. \
    Remove them, unless they are meant.";
const COMMENT: &str = "has a ; or # in it, which starts no comment there in an INI file. \
    Move the comment to a line of its own, unless it is part of the value.";

pub(super) fn read(text: &str, builder: &mut Builder<'_>) -> Result<(), SyntaxError> {
    let mut section = builder.root;
    let mut end = 0;
    while let Some(start) = lines::next_line(text, end, COMMENTS) {
        end = lines::line_end(text, start);
        // Cutting the text here keeps each search within the line.
        let text = &text[..end];
        if text.as_bytes()[start] == b'[' {
            section = open_section(builder, text, header(text, start)?)?;
            continue;
        }
        let separator = lines::find(text, start, |byte| matches!(byte, b'=' | b':'));
        if separator == start || separator == end {
            return Err(SyntaxError::new(NO_SEPARATOR, start));
        }
        let key = trimmed(text, start..separator);
        let value = trimmed(text, separator + 1..end);
        let at = value.at.clone();
        let entry = builder.push(section, Some(key), Item::text(value, Marks::empty()))?;
        warn(text, builder, entry, at);
    }
    Ok(())
}

fn trimmed(text: &str, range: Range<usize>) -> Token<'_> {
    let start = lines::skip_space(text, range.start);
    Token::slice(text, lines::trim_end(text, start..range.end))
}

/// The name in the header that runs from `start` to the end of the text.
fn header(text: &str, start: usize) -> Result<Token<'_>, SyntaxError> {
    let close = lines::find(text, start, |byte| byte == b']');
    let name = trimmed(text, start + 1..close);
    if close == text.len() || name.text.is_empty() || !lines::is_done(text, close + 1, COMMENTS) {
        return Err(SyntaxError::new(BAD_HEADER, start));
    }
    Ok(name)
}

/// Adds the table that a header names. `[a "b.c"]` is the table `b.c` inside the table `a`.
fn open_section(
    builder: &mut Builder<'_>,
    text: &str,
    name: Token<'_>,
) -> Result<EntryId, SyntaxError> {
    let Range { start, end } = name.at;
    let table = || Item::of(Content::Table, end..end);
    let quote = lines::find(&text[..end], start, |byte| byte == b'"');
    if quote == start || quote + 1 >= end || !name.text.ends_with('"') {
        return builder.push(builder.root, Some(name), table());
    }
    let outer = builder.push(builder.root, Some(trimmed(text, start..quote)), table())?;
    let inner = builder.push(outer, Some(Token::slice(text, quote + 1..end - 1)), table())?;
    builder.store[inner].marks.insert(Marks::EXACT_KEY);
    Ok(inner)
}

/// Warns about what other INI readers would take out of a value.
fn warn(text: &str, builder: &mut Builder<'_>, entry: EntryId, value: Range<usize>) {
    advice::warn_of_quotes(builder, entry, Token::slice(text, value.clone()), QUOTES);
    let bytes = text.as_bytes();
    let starts_comment = |&at: &usize| {
        // A value such as `#fff` starts with its sign, and has no space after it.
        matches!(bytes[at], b';' | b'#')
            && is_space(bytes[at - 1])
            && (at > value.start || bytes.get(at + 1).is_some_and(|&next| is_space(next)))
    };
    if let Some(at) = value.clone().find(starts_comment) {
        builder.warn(entry, COMMENT, at);
    }
}
