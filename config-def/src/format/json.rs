//! JSON, with comments and trailing commas and no other liberty.

use super::advice;
use crate::format::entries::{
    Builder, Content, Destination, EntryId, Item, Marks, NestedBuilder, SyntaxError, Token,
};
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token as Json;
use jsonc_parser::{ParseStringErrorKind, Scanner, ScannerOptions};
use std::ops::Range;

const STRICT: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

const NO_VALUE: &str = "A value is missing here. Write text in double quotes, a number, true, \
    false, null, a list or an object.";
const BARE_WORD: &str = "JSON does not allow this outside quotes. Put keys and text in double \
    quotes, and start a comment with //.";
const NO_KEY: &str =
    "A key is missing here. Write it in double quotes, or close the object with }.";
const NO_COLON: &str = "A colon is missing here. Write \"key\": value.";
const OBJECT_GOES_ON: &str =
    "A comma or } is missing here. Put a comma between entries, and text in double quotes.";
const LIST_GOES_ON: &str =
    "A comma or ] is missing here. Put a comma between items, and text in double quotes.";
const AFTER_END: &str =
    "Text follows the end of the JSON value. Put all keys inside one pair of braces.";

struct JsonReader<'b, 'a, 't> {
    text: &'t str,
    scanner: Scanner<'t>,
    nested: NestedBuilder<'b, 'a>,
}

pub(super) fn read(text: &str, builder: &mut Builder<'_>) -> Result<(), SyntaxError> {
    let mut reader = JsonReader {
        text,
        scanner: Scanner::new(text, &STRICT),
        nested: NestedBuilder::new(builder),
    };
    let first = reader.next()?;
    if first.is_some() {
        reader.value(first, Destination::Root)?;
        if reader.next()?.is_some() {
            return Err(reader.error(AFTER_END));
        }
    }
    Ok(())
}

// Inlining `next` and `value` spares copies of the scanner's tokens, and saves 15% of a JSON load.
impl<'t> JsonReader<'_, '_, 't> {
    /// The next token that is no comment.
    #[inline(always)]
    fn next(&mut self) -> Result<Option<Json<'t>>, SyntaxError> {
        loop {
            match self.scanner.scan() {
                Ok(Some(Json::CommentLine(_) | Json::CommentBlock(_))) => {}
                Ok(token) => return Ok(token),
                Err(error) => return Err(explain(&error, self.text)),
            }
        }
    }

    /// The place of the last token.
    fn at(&self) -> Range<usize> {
        self.scanner.token_start()..self.scanner.token_end()
    }

    fn error(&self, message: &'static str) -> SyntaxError {
        SyntaxError::new(message, self.scanner.token_start())
    }

    /// Reads the value that starts with `token`. The limit on nesting bounds the recursion.
    #[inline(always)]
    fn value(&mut self, token: Option<Json<'t>>, to: Destination<'_>) -> Result<(), SyntaxError> {
        let at = self.at();
        let item = match &token {
            Some(Json::String(text)) => Item::text(Token { text, at }, Marks::QUOTED),
            Some(Json::Number(_) | Json::Boolean(_)) => {
                Item::text(Token::slice(self.text, at), Marks::empty())
            }
            Some(Json::Null) => Item::of(Content::Null, at),
            Some(Json::OpenBracket) => Item::of(Content::List, at),
            Some(Json::OpenBrace) => Item::of(Content::Table, at),
            Some(Json::Word(_)) => return Err(self.error(BARE_WORD)),
            _ => return Err(self.error(NO_VALUE)),
        };
        let content = item.content;
        let entry = self.nested.put(to, item)?;
        match content {
            Content::List => self.list(entry)?,
            Content::Table => self.object(entry)?,
            _ => return Ok(()),
        }
        self.nested.close(entry, self.scanner.token_end());
        Ok(())
    }

    fn list(&mut self, list: EntryId) -> Result<(), SyntaxError> {
        loop {
            match self.next()? {
                Some(Json::CloseBracket) => return Ok(()),
                None => return Err(self.error(LIST_GOES_ON)),
                token => self.value(token, Destination::Item(list))?,
            }
            match self.next()? {
                Some(Json::Comma) => {}
                Some(Json::CloseBracket) => return Ok(()),
                _ => return Err(self.error(LIST_GOES_ON)),
            }
        }
    }

    fn object(&mut self, table: EntryId) -> Result<(), SyntaxError> {
        loop {
            let text = match self.next()? {
                Some(Json::String(text)) => text,
                Some(Json::CloseBrace) => return Ok(()),
                Some(Json::Word(_)) => return Err(self.error(BARE_WORD)),
                _ => return Err(self.error(NO_KEY)),
            };
            let key = Token {
                text: &text,
                at: self.at(),
            };
            if !matches!(self.next()?, Some(Json::Colon)) {
                return Err(self.error(NO_COLON));
            }
            let token = self.next()?;
            self.value(token, Destination::Key(table, key))?;
            match self.next()? {
                Some(Json::Comma) => {}
                Some(Json::CloseBrace) => return Ok(()),
                _ => return Err(self.error(OBJECT_GOES_ON)),
            }
        }
    }
}

/// The scanner's error in our words, since some of its own repeat the input.
fn explain(error: &ParseError, text: &str) -> SyntaxError {
    use ParseErrorKind as Kind;
    use ParseStringErrorKind as Text;
    let at = text.floor_char_boundary(error.range().start);
    let message = match error.kind() {
        Kind::String(Text::UnterminatedStringLiteral) => advice::UNCLOSED_QUOTE,
        Kind::String(Text::UnexpectedControlCharacter) => {
            "Quoted text has a line break or another control character in it. Close it with a \
             straight quote on the same line, and write \\n for a line break and \\t for a tab."
        }
        Kind::String(_) => {
            "A backslash starts an escape, and this one is not valid. For a backslash, as in a \
             Windows path, write \\\\."
        }
        Kind::SingleQuotedStringsNotAllowed => "JSON has no single quotes. Write double quotes.",
        Kind::UnterminatedCommentBlock => "The comment is not closed. End it with */.",
        Kind::UnexpectedToken if text[at..].starts_with(advice::CURLY) => advice::CURLY_QUOTE,
        Kind::UnexpectedToken => BARE_WORD,
        _ => {
            "This is not a JSON number. Write one like -12 or 0.5, or put the value in double quotes."
        }
    };
    SyntaxError::new(message, at)
}
