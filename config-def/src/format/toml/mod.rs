//! TOML 1.1. `toml_parser` checks the grammar, and its events become entries at once.

mod decode;
mod explain;
mod tables;

use crate::format::entries::{
    Builder, Content, Destination, EntryId, Item, NestedBuilder, SyntaxError,
};
use crate::limits;
use crate::report::messages::SyntaxReason;
use decode::Decoded;
use explain::explain;
use std::cell::OnceCell;
use tables::{TableSyntax, Tables};
use toml_parser::decoder::Encoding;
use toml_parser::lexer::{Token, TokenKind};
use toml_parser::parser::{EventReceiver, parse_document};
use toml_parser::{ErrorSink, Raw, Source, Span};

/// The parser takes a slice of tokens. It gets whole lines once there are so many, which keeps
/// the slice small and ends the work soon after a mistake.
const BATCH: usize = 128;

/// An array or inline table must go to the parser in one slice. One with more tokens than this is
/// taken to pass the limit on values, since `key = 0.5, # comment` and its line end are only 12.
const MOST_TOKENS: usize = 12 * limits::VALUES;

struct TomlReader<'b, 'a, 't> {
    text: &'t str,
    tables: Tables<'b, 'a>,
    /// The first mistake. The parser goes on after one, and its events are then ignored.
    failure: &'t OnceCell<SyntaxError>,
    /// The table of the last header.
    section: EntryId,
    /// The inline tables and arrays that are open, innermost last.
    open: Vec<EntryId>,
    /// The table that the last key is in, or the array that the next value is in.
    parent: EntryId,
    /// What a dot after the last key does.
    dot: TableSyntax,
    key: Decoded<'t>,
    value: Decoded<'t>,
}

pub(super) fn read(text: &str, builder: &mut Builder<'_>) -> Result<(), SyntaxError> {
    let failure = OnceCell::new();
    let mut errors = |error| {
        failure.get_or_init(|| explain(&error, text));
    };
    let mut reader = TomlReader {
        text,
        failure: &failure,
        section: builder.root,
        open: Vec::new(),
        parent: builder.root,
        dot: TableSyntax::DottedKey,
        key: Decoded::default(),
        value: Decoded::default(),
        tables: Tables::new(NestedBuilder::new(builder)),
    };
    let mut tokens = Vec::with_capacity(2 * BATCH);
    let mut brackets = 0_usize;
    for token in Source::new(text).lex() {
        let after_newline = || tokens.last().map(Token::kind) == Some(TokenKind::Newline);
        match token.kind() {
            // Blank lines and comment lines mean nothing to the parser, so they take no memory.
            TokenKind::Whitespace if after_newline() => {}
            TokenKind::Comment if after_newline() => reader.comment(token.span(), &mut errors),
            TokenKind::Newline if after_newline() => reader.newline(token.span(), &mut errors),
            _ if tokens.len() == MOST_TOKENS => {
                let too_many = SyntaxError::new(SyntaxReason::TooManyValues, token.span().start());
                return Err(failure.into_inner().unwrap_or(too_many));
            }
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                tokens.push(token);
                brackets += 1;
                // Past the nesting limit, the tokens so far are enough for the parser to find the error.
                if brackets > limits::NESTING.into() {
                    break;
                }
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                tokens.push(token);
                brackets = brackets.saturating_sub(1);
            }
            TokenKind::Newline if brackets == 0 && tokens.len() >= BATCH => {
                tokens.push(token);
                parse_document(&tokens, &mut reader, &mut errors);
                tokens.clear();
                if failure.get().is_some() {
                    break;
                }
            }
            _ => tokens.push(token),
        }
    }
    parse_document(&tokens, &mut reader, &mut errors);
    failure.into_inner().map_or(Ok(()), Err)
}

impl<'t> TomlReader<'_, '_, 't> {
    /// Does the work unless there has been a mistake, and tells whether there is still none.
    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<(), SyntaxError>) -> bool {
        if self.failure.get().is_none()
            && let Err(error) = work(self)
        {
            self.failure.get_or_init(|| error);
        }
        self.failure.get().is_none()
    }

    fn raw(&self, span: Span, encoding: Option<Encoding>) -> Raw<'t> {
        Raw::new_unchecked(&self.text[span.start()..span.end()], encoding, span)
    }

    /// Goes into the table that the last key names.
    fn enter(&mut self, syntax: TableSyntax) {
        self.attempt(|reader| {
            reader.parent = reader.tables.enter(reader.parent, &reader.key, syntax)?;
            Ok(())
        });
    }

    fn start_header(&mut self) {
        self.parent = self.tables.nested.builder.root;
        self.dot = TableSyntax::DottedHeader;
    }

    fn end_header(&mut self, syntax: TableSyntax) {
        self.enter(syntax);
        self.section = self.parent;
        self.dot = TableSyntax::DottedKey;
    }

    fn start_nested(&mut self, content: Content, span: Span) -> bool {
        self.attempt(|reader| {
            let item = Item::of(content, span.start()..span.end());
            reader.parent = put(&mut reader.tables.nested, reader.parent, &reader.key, item)?;
            reader.open.push(reader.parent);
            Ok(())
        })
    }

    fn end_nested(&mut self, span: Span) {
        if let Some(entry) = self.open.pop() {
            self.tables.nested.close(entry, span.end());
        }
        self.end_value();
    }

    fn end_value(&mut self) {
        self.parent = self.open.last().copied().unwrap_or(self.section);
    }
}

/// Appends a value to an array, or under `key` to a table.
fn put(
    nested: &mut NestedBuilder<'_, '_>,
    parent: EntryId,
    key: &Decoded<'_>,
    item: Item<'_>,
) -> Result<EntryId, SyntaxError> {
    let to = match nested.builder.store[parent].content {
        Content::List => Destination::Item(parent),
        _ => Destination::Key(parent, key.token()),
    };
    nested.put(to, item)
}

impl EventReceiver for TomlReader<'_, '_, '_> {
    fn std_table_open(&mut self, _: Span, _: &mut dyn ErrorSink) {
        self.start_header();
    }

    fn std_table_close(&mut self, _: Span, _: &mut dyn ErrorSink) {
        self.end_header(TableSyntax::Header);
    }

    fn array_table_open(&mut self, _: Span, _: &mut dyn ErrorSink) {
        self.start_header();
    }

    fn array_table_close(&mut self, _: Span, _: &mut dyn ErrorSink) {
        self.end_header(TableSyntax::ArrayHeader);
    }

    fn inline_table_open(&mut self, span: Span, _: &mut dyn ErrorSink) -> bool {
        self.start_nested(Content::Table, span)
    }

    fn inline_table_close(&mut self, span: Span, _: &mut dyn ErrorSink) {
        self.end_nested(span);
    }

    fn array_open(&mut self, span: Span, _: &mut dyn ErrorSink) -> bool {
        self.start_nested(Content::List, span)
    }

    fn array_close(&mut self, span: Span, _: &mut dyn ErrorSink) {
        self.end_nested(span);
    }

    fn simple_key(&mut self, span: Span, encoding: Option<Encoding>, errors: &mut dyn ErrorSink) {
        let raw = self.raw(span, encoding);
        self.key.read_key(raw, span, errors);
    }

    fn key_sep(&mut self, _: Span, _: &mut dyn ErrorSink) {
        self.enter(self.dot);
    }

    fn scalar(&mut self, span: Span, encoding: Option<Encoding>, errors: &mut dyn ErrorSink) {
        self.attempt(|reader| {
            let raw = reader.raw(span, encoding);
            let item = reader.value.read_value(raw, span, encoding, errors)?;
            put(&mut reader.tables.nested, reader.parent, &reader.key, item).map(drop)
        });
        self.end_value();
    }

    fn comment(&mut self, span: Span, errors: &mut dyn ErrorSink) {
        self.raw(span, None).decode_comment(errors);
    }

    fn newline(&mut self, span: Span, errors: &mut dyn ErrorSink) {
        self.raw(span, None).decode_newline(errors);
    }
}
