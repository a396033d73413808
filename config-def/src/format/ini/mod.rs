//! INI files, as Python, git, MySQL and PHP write them. There are no escapes.

mod header;
mod value;

use super::lines;
use crate::format::entries::{Builder, EntryId, Item, Marks, SyntaxError, Token, ValueKind};
use crate::{limits, name, scalar};
use std::ops::Range;
use value::Assignment;

const COMMENTS: [char; 2] = [';', '#'];

const NO_SEPARATOR: &str = "This line does not start with a key and = or :. Write key = value, \
    indent a line that continues a value, or start a comment with ; or #.";

/// A line that is neither blank nor a comment.
struct IniLine<'t> {
    /// The line without the space around it.
    content: Token<'t>,
    /// The characters of space before it.
    indent: usize,
    /// The blank lines between it and the last such line.
    blanks_before: usize,
}

struct IniReader<'b, 'a, 't> {
    text: &'t str,
    builder: &'b mut Builder<'a>,
    /// The table of the last header.
    section: EntryId,
    /// The line to read next.
    line: Option<IniLine<'t>>,
}

pub(super) fn read(text: &str, builder: &mut Builder<'_>) -> Result<(), SyntaxError> {
    let mut reader = IniReader {
        text,
        section: builder.root,
        builder,
        line: line_from(text, 0),
    };
    while let Some(line) = reader.take_line() {
        if line.content.text.starts_with('[') {
            reader.section = header::open_section(reader.builder, text, &line.content)?;
        } else {
            reader.entry(&line)?;
        }
    }
    Ok(())
}

impl<'t> IniReader<'_, '_, 't> {
    fn take_line(&mut self) -> Option<IniLine<'t>> {
        let line = self.line.take()?;
        self.line = line_from(
            self.text,
            start_of_next_line(self.text, line.content.at.end),
        );
        Some(line)
    }

    /// Reads the key on `line` and its value, which may go on over more lines.
    fn entry(&mut self, line: &IniLine<'t>) -> Result<(), SyntaxError> {
        if let Some(key) = self.bool_alone(line) {
            return self.key_alone(key, "true", Marks::empty());
        }
        let Some((key, first)) = self.split(line) else {
            // A key that the program lacks is no syntax error. It may be misspelt, or be ignored.
            let key = value::before_comment(self.text, &line.content);
            let is_unknown = self.builder.schema.is_some()
                && is_name(key.text)
                && self.builder.kind_of(self.section, key.text).is_none();
            return match is_unknown {
                true => self.key_alone(key, "", Marks::LOOSE),
                false => Err(SyntaxError::new(NO_SEPARATOR, key.at.start)),
            };
        };
        let mut assignment = Assignment::new(self.text, self.section, key, first.at.start);
        assignment.add_line(self.builder, &first, 0);
        while let Some(next) = &self.line
            && next.indent > line.indent
            && !self.starts_something_new(next, &first)
        {
            if !first.text.is_empty() && self.may_set_unknown_key(next) {
                assignment.note_possible_key(next.content.at.start);
            }
            assignment.add_line(self.builder, &next.content, next.blanks_before);
            self.take_line();
        }
        assignment.finish(self.builder)
    }

    fn key_alone(&mut self, key: Token<'_>, text: &str, marks: Marks) -> Result<(), SyntaxError> {
        let at = key.at.end..key.at.end;
        let item = Item::text(Token { text, at }, marks);
        self.builder.push(self.section, Some(key), item).map(drop)
    }

    /// The key and the value on a line, if it has a key and then `=` or `:`.
    fn split(&self, line: &IniLine<'t>) -> Option<(Token<'t>, Token<'t>)> {
        let Range { start, end } = line.content.at;
        let separator = lines::find(&self.text[..end], start, |byte| matches!(byte, b'=' | b':'));
        (start < separator && separator < end).then(|| {
            (
                trimmed(self.text, start..separator),
                trimmed(self.text, separator + 1..end),
            )
        })
    }

    /// The key on a line that has only the key of a `bool`, and perhaps a comment.
    fn bool_alone(&self, line: &IniLine<'t>) -> Option<Token<'t>> {
        let key = match self.split(line) {
            Some((key, _)) if !key.text.contains(COMMENTS) => return None,
            _ => value::before_comment(self.text, &line.content),
        };
        let kind = self.builder.kind_of(self.section, key.text)?;
        (kind.value == ValueKind::Bool && !key.text.contains(['=', ':'])).then_some(key)
    }

    /// Whether a line looks as if it sets a key of a type whose keys are not known yet.
    fn may_set_unknown_key(&self, line: &IniLine<'t>) -> bool {
        self.split(line).is_some_and(|(key, value)| {
            // A URL or a `host:port` has no space around its colon.
            &self.text[key.at.end..value.at.start] != ":"
                && is_name(key.text)
                && self
                    .builder
                    .kind_of(self.section, key.text)
                    .is_some_and(|kind| kind.is_unknown)
        })
    }

    /// Whether an indented line sets a declared key or opens a known section, and so does not
    /// continue the value that starts with `first`.
    fn starts_something_new(&self, line: &IniLine<'t>, first: &Token<'_>) -> bool {
        let is_declared = |key: Token<'_>| {
            let kind = self.builder.kind_of(self.section, key.text);
            kind.is_some_and(|kind| kind.is_declared)
        };
        // Below `key =` stands a list of words, and one of them may happen to be a key's name.
        let is_switch = || !first.text.is_empty() && self.bool_alone(line).is_some_and(is_declared);
        header::is_known_section(self.builder, self.text, &line.content)
            || self.split(line).is_some_and(|(key, _)| is_declared(key))
            || is_switch()
    }
}

/// Whether a text could be a key, and is not a stray sentence or piece of data.
fn is_name(text: &str) -> bool {
    let is_in_name = |byte: u8| byte.is_ascii_alphanumeric() || name::is_separator(byte);
    text.len() <= limits::KEY_BYTES && text.bytes().all(is_in_name)
}

/// The first line from the offset `start` on that is neither blank nor a comment.
fn line_from(text: &str, mut start: usize) -> Option<IniLine<'_>> {
    let mut blanks_before = 0;
    while start < text.len() {
        let end = lines::line_end(text, start);
        let content = trimmed(text, start..end);
        if content.text.is_empty() {
            blanks_before += 1;
        } else if !content.text.starts_with(COMMENTS) {
            return Some(IniLine {
                indent: text[start..content.at.start].chars().count(),
                content,
                blanks_before,
            });
        }
        start = start_of_next_line(text, end);
    }
    None
}

fn start_of_next_line(text: &str, from: usize) -> usize {
    let end = lines::line_end(text, from);
    end + if text[end..].starts_with("\r\n") {
        2
    } else {
        1
    }
}

/// The bytes `range` of the text, less any Unicode space around them.
fn trimmed(text: &str, range: Range<usize>) -> Token<'_> {
    Token::slice(text, scalar::trim_range(text, range))
}
