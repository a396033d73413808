//! Java properties, as `java.util.Properties.load` reads them, less unescaped trailing space.

use super::advice;
use super::lines::{self, is_break, is_space};
use crate::format::entries::{Builder, EntryId, Item, Marks, SyntaxError, Token};
use std::ops::Range;

const QUOTES: &str = "has quotes around it, which are part of the value in a properties file. \
    Remove them, unless they are meant.";
const COMMENT: &str = "has a # in it, which starts no comment there in a properties file. \
    Move the comment to a line of its own, or write \\# if it is part of the value.";
const BACKSLASH: &str = "has a backslash that a properties file drops. Write \\\\ to keep it.";
const BAD_UNICODE: &str = "In a properties file, \\u must be followed by four hexadecimal digits. \
    For a backslash, as in a Windows path, write \\\\.";
const LONE_SURROGATE: &str =
    "This \\u escape is half of a surrogate pair. Write both halves, or the character itself.";

struct PropertiesReader<'a> {
    text: &'a str,
    at: usize,
    /// The first backslash of the current key or value that starts no known escape.
    dropped: Option<usize>,
}

pub(super) fn read(text: &str, builder: &mut Builder<'_>) -> Result<(), SyntaxError> {
    let mut reader = PropertiesReader {
        text,
        at: 0,
        dropped: None,
    };
    let (mut key_buffer, mut value_buffer) = (String::new(), String::new());
    let ends_key = |byte| matches!(byte, b'=' | b':') || is_space(byte);
    while reader.next_entry() {
        let key = reader.token(ends_key, &mut key_buffer)?;
        let marks = Marks::LOOSE.when(!reader.separator());
        let value = reader.token(|_| false, &mut value_buffer)?;
        // Space around a value can only come from an escape, so it is marked as meant, like space in
        // quotes.
        let marks =
            marks | Marks::QUOTED.when(value.text.starts_with(' ') || value.text.ends_with(' '));
        let at = value.at.clone();
        let entry = builder.push(builder.root, Some(key), Item::text(value, marks))?;
        reader.warn(builder, entry, at);
    }
    Ok(())
}

/// Whether a byte ends a run of text that stands for itself, in a key or a value.
fn ends_run(byte: u8) -> bool {
    byte == b'\\' || is_break(byte)
}

impl<'a> PropertiesReader<'a> {
    /// Moves to the next key, if there is one.
    fn next_entry(&mut self) -> bool {
        while let Some(start) = lines::next_line(self.text, self.at, b"#!") {
            self.at = start;
            match self.text.as_bytes()[start..] {
                // A line of one backslash is blank, unless it is the last. There Java sees an empty
                // key.
                [b'\\', b'\n' | b'\r', _, ..] => self.at += 1,
                _ => return true,
            }
        }
        false
    }

    /// The next byte of the logical line. It steps over each backslash that joins two lines.
    fn peek(&mut self) -> Option<u8> {
        loop {
            let continuation = match self.text.as_bytes()[self.at..] {
                [b'\\', b'\r', b'\n', ..] => 3,
                [b'\\', b'\n' | b'\r', ..] => 2,
                [b'\\'] => 1,
                [] | [b'\n' | b'\r', ..] => return None,
                [byte, ..] => return Some(byte),
            };
            self.at = lines::skip_space(self.text, self.at + continuation);
        }
    }

    /// Moves from a key to its value, and tells whether `=` or `:` was between them.
    fn separator(&mut self) -> bool {
        let mut found = false;
        while let Some(byte) = self.peek() {
            match byte {
                b'=' | b':' if !found => found = true,
                _ if is_space(byte) => {}
                _ => break,
            }
            self.at += 1;
        }
        found
    }

    /// Reads up to an unescaped byte that `ends` the token, or to the end of the logical line.
    fn token<'t>(
        &mut self,
        ends: impl Fn(u8) -> bool,
        buffer: &'t mut String,
    ) -> Result<Token<'t>, SyntaxError>
    where
        'a: 't,
    {
        let (text, start) = (self.text, self.at);
        let stops = |byte| ends_run(byte) || ends(byte);
        self.dropped = None;
        self.at = lines::find(text, start, stops);
        if text.as_bytes().get(self.at) == Some(&b'\\') {
            return self.escaped_token(start, &ends, buffer);
        }
        Ok(Token::slice(text, lines::trim_end(text, start..self.at)))
    }

    /// As [`Self::token`], for one from `start` on that has a backslash.
    fn escaped_token<'t>(
        &mut self,
        start: usize,
        ends: &dyn Fn(u8) -> bool,
        buffer: &'t mut String,
    ) -> Result<Token<'t>, SyntaxError> {
        let text = self.text;
        let stops = |byte| ends_run(byte) || ends(byte);
        self.at = start;
        buffer.clear();
        // Where the token ends without trailing space, in the buffer and in the text.
        let (mut length, mut end) = (0, start);
        while let Some(byte) = self.peek().filter(|&byte| !ends(byte)) {
            if byte == b'\\' {
                buffer.push(self.escape()?);
                (length, end) = (buffer.len(), self.at);
                continue;
            }
            let run = self.at..lines::find(text, self.at, stops);
            let trimmed = lines::trim_end(text, run.clone());
            if !trimmed.is_empty() {
                (length, end) = (buffer.len() + trimmed.len(), trimmed.end);
            }
            self.at = run.end;
            buffer.push_str(&text[run]);
        }
        Ok(Token {
            text: &buffer[..length],
            at: start..end,
        })
    }

    /// Reads the escape at the current offset.
    fn escape(&mut self) -> Result<char, SyntaxError> {
        let start = self.at;
        let escaped = self.text[start + 1..].chars().next();
        let escaped = escaped.expect("a backslash at the end of the text joins lines");
        self.at += 1 + escaped.len_utf8();
        Ok(match escaped {
            't' => '\t',
            'n' => '\n',
            'r' => '\r',
            'f' => '\x0c',
            'u' => self.unicode(start)?,
            // Java's own `store` writes these.
            '\\' | ':' | '=' | ' ' | '#' | '!' => escaped,
            _ => {
                self.dropped.get_or_insert(start);
                escaped
            }
        })
    }

    /// Reads what follows the `\u` at `start`, and a second escape if the two are a pair.
    fn unicode(&mut self, start: usize) -> Result<char, SyntaxError> {
        let first = self.code_unit(start)?;
        if let Some(character) = char::from_u32(first.into()) {
            return Ok(character);
        }
        if self.peek().is_some() && self.text[self.at..].starts_with("\\u") {
            self.at += 2;
            let second = self.code_unit(self.at - 2)?;
            if let Some(Ok(character)) = char::decode_utf16([first, second]).next() {
                return Ok(character);
            }
        }
        Err(SyntaxError::new(LONE_SURROGATE, start))
    }

    fn code_unit(&mut self, start: usize) -> Result<u16, SyntaxError> {
        let mut unit = 0;
        for _ in 0..4 {
            let digit = self.peek().and_then(|byte| char::from(byte).to_digit(16));
            unit = unit << 4 | digit.ok_or_else(|| SyntaxError::new(BAD_UNICODE, start))? as u16;
            self.at += 1;
        }
        Ok(unit)
    }

    /// Warns where Java surprises people in the value that was just read.
    fn warn(&self, builder: &mut Builder<'_>, entry: EntryId, value: Range<usize>) {
        let written = &self.text[value.clone()];
        if advice::has_quotes(written) {
            builder.warn(entry, QUOTES, value.start);
        } else if advice::has_curly_quotes(written) {
            builder.warn(entry, advice::CURLY_VALUE, value.start);
        }
        let bytes = self.text.as_bytes();
        let stands_alone = |&at: &usize| {
            bytes[at] == b'#'
                && is_space(bytes[at - 1])
                && (at + 1 == value.end || is_space(bytes[at + 1]))
        };
        if let Some(at) = value.clone().find(stands_alone) {
            builder.warn(entry, COMMENT, at);
        }
        if let Some(at) = self.dropped {
            builder.warn(entry, BACKSLASH, at);
        }
    }
}
