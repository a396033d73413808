//! The text of TOML's keys and values.

use super::explain::{BAD_DATE, BAD_NUMBER};
use crate::format::entries::{Item, Marks, SyntaxError, Token};
use toml_datetime::Datetime;
use toml_parser::decoder::{Encoding, IntegerRadix, ScalarKind, StringBuilder};
use toml_parser::{ErrorSink, Raw, Span};

/// The last key or value. It is a slice of the input, or else in a buffer that the next one reuses.
#[derive(Default)]
pub(super) struct Decoded<'t> {
    /// The text while the buffer is empty.
    slice: &'t str,
    buffer: String,
    multiline: bool,
    span: Span,
}

impl<'t> Decoded<'t> {
    pub fn token(&self) -> Token<'_> {
        let text = if self.buffer.is_empty() {
            self.slice
        } else {
            &self.buffer
        };
        Token {
            text,
            at: self.span.start()..self.span.end(),
        }
    }

    pub fn read_key(&mut self, raw: Raw<'t>, span: Span, errors: &mut dyn ErrorSink) {
        self.clear();
        self.span = span;
        raw.decode_key(self, errors);
    }

    /// A string is decoded. Any other value is checked, and stays as it is written.
    pub fn read_value(
        &mut self,
        raw: Raw<'t>,
        span: Span,
        encoding: Option<Encoding>,
        errors: &mut dyn ErrorSink,
    ) -> Result<Item<'_>, SyntaxError> {
        self.clear();
        self.span = span;
        if encoding.is_some() {
            self.multiline = matches!(
                encoding,
                Some(Encoding::MlBasicString | Encoding::MlLiteralString)
            );
            let _ = raw.decode_scalar(self, errors);
            return Ok(Item::text(self.token(), Marks::QUOTED));
        }
        self.slice = raw.as_str();
        match raw.decode_scalar(&mut (), errors) {
            ScalarKind::DateTime if self.slice.parse::<Datetime>().is_err() => {
                Err(SyntaxError::new(BAD_DATE, span.start()))
            }
            ScalarKind::Integer(radix) if !has_digits(self.slice, radix) => {
                Err(SyntaxError::new(BAD_NUMBER, span.start()))
            }
            _ => Ok(Item::text(self.token(), Marks::empty())),
        }
    }

    fn spill(&mut self) -> &mut String {
        self.buffer.push_str(std::mem::take(&mut self.slice));
        &mut self.buffer
    }
}

/// The parser leaves two mistakes to whoever converts an integer: `0x` alone, and `1_0a`.
fn has_digits(integer: &str, radix: IntegerRadix) -> bool {
    match radix {
        IntegerRadix::Dec => {
            let digits = integer.strip_prefix(['+', '-']).unwrap_or(integer);
            digits
                .bytes()
                .all(|byte| byte.is_ascii_digit() || byte == b'_')
        }
        _ => integer.len() > "0x".len(),
    }
}

impl<'t> StringBuilder<'t> for Decoded<'t> {
    fn clear(&mut self) {
        self.slice = "";
        self.buffer.clear();
    }

    fn push_str(&mut self, piece: &'t str) -> bool {
        if self.multiline && piece.contains('\r') {
            // The parser allows a carriage return only before a line feed.
            self.spill().extend(piece.split('\r'));
        } else if self.slice.is_empty() && self.buffer.is_empty() {
            self.slice = piece;
        } else {
            self.spill().push_str(piece);
        }
        true
    }

    fn push_char(&mut self, character: char) -> bool {
        self.spill().push(character);
        true
    }
}
