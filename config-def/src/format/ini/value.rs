//! What is part of a value: its further lines, but not the quotes around it or a comment after it.

use super::{COMMENTS, trimmed};
use crate::format::advice;
use crate::format::entries::{Builder, EntryId, Item, Marks, SyntaxError, Token, ValueKind};
use std::borrow::Cow;
use std::ops::Range;

const QUOTES: &str = "has quotes around it and more inside, so all of them are part of the value. \
    Remove the outer ones, or write the other kind of quote around it.";
const OPEN_QUOTE: &str = "starts with a quote that is never closed, so the quote is part of the value. \
    Close it, or write single quotes around the whole value.";
const COMMENT: &str = "has a ; or # in it, which starts no comment after text in an INI file. \
    Move the comment to a line of its own, or put the value in quotes.";
const INDENTED_KEY: &str = "goes on in an indented line that looks like a key of its own. \
    Remove the indent if it is one, or else put the whole value in quotes.";

/// Three quotes come first, since a text that starts with three also starts with one.
const DELIMITERS: [&str; 4] = ["\"\"\"", "'''", "\"", "'"];

/// A key and the lines of its value so far.
pub(super) struct Assignment<'t> {
    text: &'t str,
    section: EntryId,
    key: Token<'t>,
    /// The lines, joined by line feeds.
    value: Cow<'t, str>,
    /// The bytes from the start of the first line to the end of the last.
    at: Range<usize>,
    /// The offset of the first thing that looks like a comment, but is kept as part of the value.
    kept_comment: Option<usize>,
    /// The offset of the first further line that may be meant as a key of its own.
    possible_key: Option<usize>,
}

impl<'t> Assignment<'t> {
    /// An assignment with no value yet. Its value would start at `start`.
    pub fn new(text: &'t str, section: EntryId, key: Token<'t>, start: usize) -> Self {
        Self {
            text,
            section,
            key,
            value: Cow::Borrowed(""),
            at: start..start,
            kept_comment: None,
            possible_key: None,
        }
    }

    pub fn note_possible_key(&mut self, at: usize) {
        self.possible_key.get_or_insert(at);
    }

    /// Adds a line to the value. Blank lines before the first text are dropped.
    pub fn add_line(&mut self, builder: &Builder<'_>, line: &Token<'_>, blanks_before: usize) {
        let end = self.end_of_data(builder, line);
        let data = trimmed(self.text, line.at.start..end);
        if self.value.is_empty() {
            (self.value, self.at) = (data.text.into(), data.at);
        } else {
            let value = self.value.to_mut();
            value.extend(std::iter::repeat_n('\n', blanks_before + 1));
            value.push_str(data.text);
            self.at.end = data.at.end;
        }
    }

    /// Appends the key and its value to the section.
    pub fn finish(self, builder: &mut Builder<'_>) -> Result<(), SyntaxError> {
        let (text, marks) = match split_quoted(&self.value) {
            Some((inside, "")) => (inside, Marks::QUOTED),
            _ => (&*self.value, Marks::empty()),
        };
        let start = self.at.start;
        let item = Item::text(Token { text, at: self.at }, marks);
        let entry = builder.push(self.section, Some(self.key), item)?;
        if let Some(at) = self.possible_key.filter(|_| marks != Marks::QUOTED) {
            builder.warn(entry, INDENTED_KEY, at);
        }
        match self.kept_comment {
            _ if marks == Marks::QUOTED => {}
            _ if has_outer_quotes(text) => builder.warn(entry, QUOTES, start),
            _ if text.len() > 1 && text.rfind('"') == Some(0) => {
                builder.warn(entry, OPEN_QUOTE, start)
            }
            _ if advice::has_curly_quotes(text) => builder.warn(entry, advice::CURLY_VALUE, start),
            Some(at) => builder.warn(entry, COMMENT, at),
            None => {}
        }
        Ok(())
    }

    /// Where the comment of a line starts, or else the line ends. A comment that could as well be
    /// data stays in the value, and is noted for a warning.
    fn end_of_data(&mut self, builder: &Builder<'_>, line: &Token<'_>) -> usize {
        let Some(comment) = find_comment(self.text, line) else {
            return line.at.end;
        };
        let kind = builder.kind_of(self.section, self.key.text);
        match (split_quoted(line.text), kind.map(|kind| kind.value)) {
            (Some((_, "")), _) => line.at.end,
            (Some((_, rest)), Some(_))
                if rest.trim_start().starts_with(COMMENTS) && !has_outer_quotes(line.text) =>
            {
                line.at.end - rest.len()
            }
            (None, Some(ValueKind::Bool | ValueKind::Word)) => comment,
            _ => {
                self.kept_comment.get_or_insert(comment);
                line.at.end
            }
        }
    }
}

/// A line up to what looks like a comment.
pub(super) fn before_comment<'t>(text: &'t str, line: &Token<'_>) -> Token<'t> {
    let end = find_comment(text, line).unwrap_or(line.at.end);
    trimmed(text, line.at.start..end)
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
