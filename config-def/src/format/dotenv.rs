//! The syntax of `.env` files. Expanding `${NAME}` needs the environment, so the source does that.
//!
//! Compose accepts a few lines that are probably mistakes. They come with a flaw, which is an error
//! only once the line becomes an entry, so a line that is meant for another program does no harm.

use super::advice;
use super::lines::{self, is_break};
use crate::format::entries::{Builder, EntryId, Item, Marks, SyntaxError, Token};
use crate::limits;
use crate::report::messages::SyntaxReason;
use std::borrow::Cow;
use std::ops::Range;

const NO_SEPARATOR: &str = "This line does not start with a name and =. Write NAME=value with no \
    space in the name, start a comment with #, or put a value that spans lines in quotes.";
const AFTER_QUOTE: &str = "Text follows the closing quote. Put the whole value in one pair of \
    quotes, and write \\\" for a quote inside double quotes.";

/// One name with its value. In quotes, the value may span several lines of the file.
pub(crate) struct Line<'t> {
    file: &'t str,
    name: Range<usize>,
    /// The value with its quotes.
    value: Range<usize>,
    pub quote: Quote,
    flaw: Option<LineFlaw>,
}

/// What stands around a value.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Quote {
    None,
    Single,
    /// Single quotes with `\'` inside.
    SingleWithEscapes,
    Double,
}

#[derive(Clone, Copy, PartialEq)]
enum LineFlaw {
    /// The name stands alone, which tells Compose to pass the variable on. The line starts here.
    NoValue(usize),
    /// Compose reads what follows the closing quote as another line.
    TextAfterQuote,
}

pub(super) fn read(text: &str, builder: &mut Builder<'_>) -> Result<(), SyntaxError> {
    lines(text).try_for_each(|line| {
        let line = line?;
        line.push(builder, &line.text(), Marks::QUOTED.when(line.is_quoted()))
            .map(drop)
    })
}

/// The lines of a file. Nothing follows an error.
pub(crate) fn lines(file: &str) -> impl Iterator<Item = Result<Line<'_>, SyntaxError>> {
    let (mut from, mut count) = (Some(0), 0);
    std::iter::from_fn(move || {
        let start = next_line(file, from?)?;
        count += 1;
        // The limit counts the lines of other programs too, since the expansion must remember them.
        let line = match count > limits::VALUES {
            true => Err(SyntaxError::new(SyntaxReason::TooManyValues, start)),
            false => Line::at(file, start),
        };
        from = line.as_ref().ok().map(|line| line.value.end);
        Some(line)
    })
}

impl<'t> Line<'t> {
    fn at(file: &'t str, start: usize) -> Result<Self, SyntaxError> {
        let (name, after_separator) = name_at(file, start)?;
        let Some(after_separator) = after_separator else {
            let (value, flaw) = (name.end..name.end, Some(LineFlaw::NoValue(start)));
            return Ok(Self {
                file,
                name,
                value,
                quote: Quote::None,
                flaw,
            });
        };
        let start = skip_space(file, after_separator);
        let unclosed = || SyntaxError::new(advice::UNCLOSED_QUOTE, start);
        let (end, quote) = match file.as_bytes().get(start) {
            Some(b'"') => (
                unescaped(file, start + 1, b'"').ok_or_else(unclosed)? + 1,
                Quote::Double,
            ),
            Some(b'\'') => end_of_single_quotes(file, start).ok_or_else(unclosed)?,
            _ => (end_of_plain(file, start), Quote::None),
        };
        // Where a closing quote is lost, the opening one of a later `NAME="#fff"` ends the value.
        let ends_in_later_value = file[end..].starts_with('#') && file[start..end].contains('\n');
        let flaw = (!is_done(file, end) || ends_in_later_value).then_some(LineFlaw::TextAfterQuote);
        Ok(Self {
            file,
            name,
            value: start..end,
            quote,
            flaw,
        })
    }

    pub fn name(&self) -> &'t str {
        &self.file[self.name.clone()]
    }

    pub fn has_flaw(&self) -> bool {
        self.flaw.is_some()
    }

    pub fn has_value(&self) -> bool {
        !matches!(self.flaw, Some(LineFlaw::NoValue(_)))
    }

    pub fn is_quoted(&self) -> bool {
        self.quote != Quote::None
    }

    /// The value without its quotes, but still with its escapes.
    pub fn body(&self) -> &'t str {
        let quote = usize::from(self.is_quoted());
        &self.file[self.value.start + quote..self.value.end - quote]
    }

    /// The value, with nothing expanded.
    pub fn text(&self) -> Cow<'t, str> {
        self.quote.unescape(self.body())
    }

    /// Appends the line as an entry that has this `text`. A flaw of the line is now an error.
    pub fn push(
        &self,
        builder: &mut Builder<'_>,
        text: &str,
        marks: Marks,
    ) -> Result<EntryId, SyntaxError> {
        match self.flaw {
            Some(LineFlaw::NoValue(start)) => return Err(SyntaxError::new(NO_SEPARATOR, start)),
            Some(LineFlaw::TextAfterQuote) => {
                return Err(SyntaxError::new(AFTER_QUOTE, self.value.end));
            }
            None => {}
        }
        let name = Token::slice(self.file, self.name.clone());
        let value = Token {
            text,
            at: self.value.clone(),
        };
        let entry = builder.push(builder.root, Some(name), Item::text(value, marks))?;
        if advice::has_curly_quotes(&self.file[self.value.clone()]) {
            builder.warn(entry, advice::CURLY_VALUE, self.value.start);
        }
        Ok(entry)
    }
}

impl Quote {
    pub fn is_single(self) -> bool {
        matches!(self, Self::Single | Self::SingleWithEscapes)
    }

    /// The first `$` in a part of a value that no backslash escapes.
    pub fn find_dollar(self, written: &str) -> Option<usize> {
        match self {
            Self::Double => unescaped(written, 0, b'$'),
            _ => written.find('$'),
        }
    }

    /// A part of a value with its escapes replaced, and with LF for CRLF.
    pub fn unescape(self, written: &str) -> Cow<'_, str> {
        if self == Self::None || !written.contains(['\\', '\r']) {
            return written.into();
        }
        let (mut text, mut rest) = (String::with_capacity(written.len()), written);
        while let Some(at) = rest.find(['\\', '\r']) {
            let (replacement, length) = match (self, &rest.as_bytes()[at..]) {
                (_, [b'\r', b'\n', ..]) | (Self::Double, [b'\\', b'n', ..]) => ("\n", 2),
                (Self::Double, [b'\\', b't', ..]) => ("\t", 2),
                (Self::Double, [b'\\', b'"' | b'\\' | b'$', ..])
                | (Self::SingleWithEscapes, [b'\\', b'\'', ..]) => (&rest[at + 1..at + 2], 2),
                _ => (&rest[at..=at], 1),
            };
            text.extend([&rest[..at], replacement]);
            rest = &rest[at + length..];
        }
        (text + rest).into()
    }
}

/// The name on the line that begins at `start`, and the offset after its `=` or `:` if it has one.
fn name_at(file: &str, start: usize) -> Result<(Range<usize>, Option<usize>), SyntaxError> {
    let word_at = |start: usize| {
        let rest = &file[start..];
        // Another line may follow a value in quotes, so the search must not run past that value.
        let ends_word = |&(at, c): &(usize, char)| {
            c == '=' || c.is_whitespace() || (c == ':' && rest[at + 1..].starts_with(['"', '\'']))
        };
        let end = rest.char_indices().find(ends_word);
        start..end.map_or(file.len(), |(length, _)| start + length)
    };
    let byte_after = |word: &Range<usize>| file.as_bytes().get(skip_space(file, word.end));
    let mut word = word_at(start);
    if &file[word.clone()] == "export"
        && byte_after(&word).is_some_and(|&byte| byte != b'=' && !is_break(byte))
    {
        word = word_at(skip_space(file, word.end));
    }
    if !word.is_empty() && byte_after(&word) == Some(&b'=') {
        return Ok((word.clone(), Some(skip_space(file, word.end) + 1)));
    }
    // The other forms are Compose's, and take only the names that Compose takes.
    let is_outside_name = |c: char| !c.is_alphanumeric() && !"_.-[]".contains(c);
    let length = file[word.clone()]
        .find(is_outside_name)
        .unwrap_or(word.len());
    let name = word.start..word.start + length;
    match byte_after(&name) {
        _ if name.is_empty() => Err(SyntaxError::new(NO_SEPARATOR, start)),
        Some(b':') => Ok((name.clone(), Some(skip_space(file, name.end) + 1))),
        Some(&byte) if !is_break(byte) => Err(SyntaxError::new(NO_SEPARATOR, start)),
        _ => Ok((name, None)),
    }
}

/// The end of a value without quotes: that of the line, or a `#` that follows space.
fn end_of_plain(file: &str, start: usize) -> usize {
    let line = &file[start..lines::line_end(file, start)];
    let mut hashes = line.match_indices('#').map(|(at, _)| at);
    let comment = hashes.find(|&at| file[..start + at].ends_with(is_space));
    start + line[..comment.unwrap_or(line.len())].trim_end().len()
}

/// The end of the value whose opening single quote is at `start`.
///
/// Compose reads `\'` as a quote inside the value, while `'C:\dir\'` ends in a backslash. The second
/// reading holds if the line ends there, and the first does not close the value on that same line.
fn end_of_single_quotes(file: &str, start: usize) -> Option<(usize, Quote)> {
    let first = start + 1 + file[start + 1..].find('\'')?;
    let ends_line = |quote: usize| is_done(file, quote + 1);
    let closing = match ends_line(first) {
        true => unescaped(&file[..lines::line_end(file, first)], start + 1, b'\'')
            .filter(|&closing| ends_line(closing))
            .unwrap_or(first),
        false => unescaped(file, start + 1, b'\'').unwrap_or(first),
    };
    let quote = if closing == first {
        Quote::Single
    } else {
        Quote::SingleWithEscapes
    };
    Some((closing + 1, quote))
}

/// The offset of the first `wanted` byte from `from` on that no backslash escapes.
fn unescaped(text: &str, from: usize, wanted: u8) -> Option<usize> {
    let mut is_escaped = false;
    let found = text.as_bytes()[from..].iter().position(|&byte| {
        let is_wanted = byte == wanted && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_wanted
    });
    found.map(|offset| from + offset)
}

/// Whether a character is space within a line. Text from a web page has no-break spaces.
fn is_space(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\n' | '\r')
}

fn skip_space(file: &str, from: usize) -> usize {
    file.len() - file[from..].trim_start_matches(is_space).len()
}

/// Whether the line has only space and a comment left.
fn is_done(file: &str, from: usize) -> bool {
    lines::is_done(file, skip_space(file, from), b"#")
}

/// Where the next line that is neither blank nor a comment has its first character.
fn next_line(file: &str, mut from: usize) -> Option<usize> {
    loop {
        let rest = file[from..].trim_start();
        let start = file.len() - rest.len();
        if !rest.starts_with('#') {
            return (!rest.is_empty()).then_some(start);
        }
        from = lines::line_end(file, start);
    }
}
