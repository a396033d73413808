//! The scanner's tokens, one at a time. Its own are large to move, so only what counts is kept.

use super::explain;
use crate::format::entries::SyntaxError;
use granit_parser::{ErrorKind, ScalarKind, ScanError, Scanner, StrInput, TokenType};
use std::borrow::Cow;
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sign {
    Plain,
    /// A scalar in quotes or a block.
    Quoted,
    Alias,
    Anchor,
    Tag,
    /// Before each key, whether or not a `?` is written.
    Key,
    Colon,
    Dash,
    Comma,
    /// The indentation grows for a list.
    ListIndent,
    MapIndent,
    Outdent,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    /// `%YAML`.
    Version {
        is_known: bool,
    },
    /// `%TAG`.
    TagDirective,
    OtherDirective,
    /// `---`.
    DocumentStart,
    /// `...`.
    DocumentEnd,
    TextStart,
    TextEnd,
}

/// Stands at a token that is yet to be read.
pub(super) struct Tokens<'t> {
    pub sign: Sign,
    pub at: Range<usize>,
    /// The text of a scalar, the name of an anchor, or what follows the handle of a tag.
    pub text: Cow<'t, str>,
    /// The handle of a tag, such as `!!`.
    pub handle: Cow<'t, str>,
    input: &'t str,
    scanner: Scanner<'t, StrInput<'t>>,
    /// How many tokens the scanner has given.
    count: usize,
    strict: bool,
}

fn scanner(text: &str, strict: bool) -> Scanner<'_, StrInput<'_>> {
    let options = granit_parser::options! { strict_indentation: strict, emit_comments: false };
    Scanner::with_options(StrInput::new(text), options)
}

impl<'t> Tokens<'t> {
    pub fn new(input: &'t str) -> Result<Self, SyntaxError> {
        let mut tokens = Self {
            sign: Sign::TextStart,
            at: 0..0,
            text: Cow::default(),
            handle: Cow::default(),
            input,
            scanner: scanner(input, true),
            count: 0,
            strict: true,
        };
        while tokens.sign == Sign::TextStart {
            tokens.advance()?;
        }
        Ok(tokens)
    }

    pub fn advance(&mut self) -> Result<(), SyntaxError> {
        use TokenType as Type;
        let (span, token) = match self.scanner.next() {
            Some(Ok(token)) => token.into_parts(),
            Some(Err(error)) => return self.recover(&error),
            None => return Err(self.error(explain::INVALID)),
        };
        self.count += 1;
        self.at = span.byte_range().unwrap_or(self.at.end..self.at.end);
        self.sign = match token {
            Type::Scalar { style, value, .. } => {
                self.text = value;
                match style.kind() {
                    ScalarKind::Plain => Sign::Plain,
                    _ => Sign::Quoted,
                }
            }
            Type::Alias { name, .. } => {
                self.text = name;
                Sign::Alias
            }
            Type::Anchor { name, .. } => {
                self.text = name;
                Sign::Anchor
            }
            Type::Tag { handle, suffix, .. } => {
                (self.handle, self.text) = (handle, suffix);
                Sign::Tag
            }
            Type::TagDirective { handle, prefix, .. } => {
                (self.handle, self.text) = (handle, prefix);
                Sign::TagDirective
            }
            Type::Key { .. } => Sign::Key,
            Type::Value { .. } => Sign::Colon,
            Type::BlockEntry { .. } => Sign::Dash,
            Type::FlowEntry { .. } => Sign::Comma,
            Type::BlockSequenceStart { .. } => Sign::ListIndent,
            Type::BlockMappingStart { .. } => Sign::MapIndent,
            Type::BlockEnd { .. } => Sign::Outdent,
            Type::FlowSequenceStart { .. } => Sign::OpenBracket,
            Type::FlowSequenceEnd { .. } => Sign::CloseBracket,
            Type::FlowMappingStart { .. } => Sign::OpenBrace,
            Type::FlowMappingEnd { .. } => Sign::CloseBrace,
            Type::VersionDirective { major, .. } => Sign::Version {
                is_known: major == 1,
            },
            Type::ReservedDirective { .. } => Sign::OtherDirective,
            Type::DocumentStart { .. } => Sign::DocumentStart,
            Type::DocumentEnd { .. } => Sign::DocumentEnd,
            Type::StreamStart { .. } => Sign::TextStart,
            Type::StreamEnd { .. } => Sign::TextEnd,
            _ => return Err(self.error(explain::INVALID)),
        };
        Ok(())
    }

    /// Passes the token if it is a `sign`, and tells whether it was.
    pub fn skip(&mut self, sign: Sign) -> Result<bool, SyntaxError> {
        if self.sign != sign {
            return Ok(false);
        }
        self.advance().map(|()| true)
    }

    /// A mistake at the token.
    pub fn error(&self, message: &'static str) -> SyntaxError {
        SyntaxError::new(message, self.input.floor_char_boundary(self.at.start))
    }

    /// YAML 1.2 forbids a closing bracket right under its key, but people write it and other
    /// readers accept it. The scanner allows it only together with loose indentation of all that is
    /// in brackets or quotes, so we change to that mode at the first such bracket.
    fn recover(&mut self, error: &ScanError) -> Result<(), SyntaxError> {
        let explained = explain::explain(error, self.input);
        let at_bracket = *error.kind() == ErrorKind::InvalidIndentation
            && self.input[explained.at..].starts_with([']', '}']);
        if !(self.strict && at_bracket) {
            return Err(explained);
        }
        (self.scanner, self.strict) = (scanner(self.input, false), false);
        self.scanner.by_ref().take(self.count).for_each(drop);
        self.advance()
    }
}
