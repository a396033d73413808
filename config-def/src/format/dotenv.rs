//! `.env` files. Nothing is expanded, so a `$` in a password stays as it is.

use super::advice;
use super::lines::{self, is_break, is_space};
use crate::format::entries::{Builder, Item, Marks, SyntaxError, Token};

const NO_SEPARATOR: &str = "This line does not start with a name and =. Write NAME=value with no \
    space in the name, start a comment with #, or put a value that spans lines in quotes.";
const AFTER_QUOTE: &str = "Text follows the closing quote. Put the whole value in one pair of \
    quotes, and write \\\" for a quote inside double quotes.";

pub(super) fn read(text: &str, builder: &mut Builder<'_>) -> Result<(), SyntaxError> {
    let mut buffer = String::new();
    let mut at = 0;
    while let Some(line) = lines::next_line(text, at, b"#") {
        let (name, after_equals) = name(text, line)?;
        let start = lines::skip_space(text, after_equals);
        let value = match text.as_bytes().get(start) {
            Some(&quote @ (b'"' | b'\'')) => quoted(text, start, quote, &mut buffer)?,
            _ => plain(text, start),
        };
        if !lines::is_done(text, value.at.end, b"#") {
            return Err(SyntaxError::new(AFTER_QUOTE, value.at.end));
        }
        at = lines::line_end(text, value.at.end);
        let curly = advice::has_curly_quotes(&text[value.at.clone()]);
        let entry = builder.push(builder.root, Some(name), Item::text(value, Marks::empty()))?;
        if curly {
            builder.warn(entry, advice::CURLY_VALUE, start);
        }
    }
    Ok(())
}

/// The name on the line that starts at `line`, and the offset after its `=`.
fn name(text: &str, line: usize) -> Result<(Token<'_>, usize), SyntaxError> {
    let word = |start| {
        let end = lines::find(text, start, |byte| {
            byte == b'=' || is_space(byte) || is_break(byte)
        });
        (Token::slice(text, start..end), lines::skip_space(text, end))
    };
    let is_equals = |at| text.as_bytes().get(at) == Some(&b'=');
    let (mut name, mut next) = word(line);
    if name.text == "export" && !is_equals(next) {
        (name, next) = word(next);
    }
    if name.text.is_empty() || !is_equals(next) {
        return Err(SyntaxError::new(NO_SEPARATOR, line));
    }
    Ok((name, next + 1))
}

/// A value without quotes. It ends with the line, or at a `#` that follows space.
fn plain(text: &str, start: usize) -> Token<'_> {
    let bytes = text.as_bytes();
    let ends = |&at: &usize| is_break(bytes[at]) || bytes[at] == b'#' && is_space(bytes[at - 1]);
    let end = (start..text.len()).find(ends).unwrap_or(text.len());
    Token::slice(text, lines::trim_end(text, start..end))
}

/// The value whose opening quote is at `start`.
fn quoted<'t>(
    text: &'t str,
    start: usize,
    quote: u8,
    buffer: &'t mut String,
) -> Result<Token<'t>, SyntaxError> {
    let stops = |byte| byte == quote || byte == b'\r' || byte == b'\\' && quote == b'"';
    buffer.clear();
    let mut from = start + 1;
    loop {
        let stop = lines::find(text, from, stops);
        let run = &text[from..stop];
        let (character, length) = match text.as_bytes()[stop..] {
            [] => return Err(SyntaxError::new(advice::UNCLOSED_QUOTE, start)),
            [b'\r', b'\n', ..] | [b'\\', b'n', ..] => ('\n', 2),
            [b'\\', b't', ..] => ('\t', 2),
            [b'\\', escaped @ (b'"' | b'\\'), ..] => (escaped.into(), 2),
            [data @ (b'\\' | b'\r'), ..] => (data.into(), 1),
            _ => {
                let text = if buffer.is_empty() {
                    run
                } else {
                    buffer.push_str(run);
                    buffer
                };
                return Ok(Token {
                    text,
                    at: start..stop + 1,
                });
            }
        };
        buffer.push_str(run);
        buffer.push(character);
        from = stop + length;
    }
}
