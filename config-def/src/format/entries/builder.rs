//! What a format's reader appends its entries through.

use super::{Content, Entry, EntryId, Marks, Span, Store};
use crate::limits;
use std::borrow::Cow;
use std::ops::Range;

/// The levels that most documents stay within.
const USUAL_DEPTH: u8 = 4;

/// A key or a piece of text, and the bytes of the input that spell it.
pub(crate) struct Token<'a> {
    pub text: &'a str,
    pub at: Range<usize>,
}

/// A value to append.
pub(crate) struct Item<'a> {
    pub content: Content,
    /// The text is empty for all but [`Content::Text`].
    pub token: Token<'a>,
    pub marks: Marks,
}

/// A mistake in a document, or a warning about it. It is boxed so that a reader's results fit
/// in registers.
#[derive(Debug)]
pub(crate) struct SyntaxError(Box<Mistake>);

#[derive(Debug)]
pub(crate) struct Mistake {
    /// It holds no text of the input.
    pub message: Cow<'static, str>,
    /// A byte offset in the input.
    pub at: usize,
    /// For a repeated key its first entry, and for a warning the entry that it is about. The
    /// report names that entry's key where it is safe to.
    pub entry: Option<EntryId>,
}

/// Appends the entries of one document to a store.
pub(crate) struct Builder<'a> {
    pub store: &'a mut Store,
    input: &'a str,
    /// The store's copy of the input.
    pub span: Span,
    /// It starts as an empty table.
    pub root: EntryId,
    pub warnings: Vec<SyntaxError>,
    /// Some key may stand below more than [`limits::KEY_BYTES`] of table names.
    pub has_long_keys: bool,
}

impl<'a> Token<'a> {
    /// The bytes `at` of the input, as they are written.
    pub fn slice(input: &'a str, at: Range<usize>) -> Self {
        let text = &input[at.clone()];
        Self { text, at }
    }
}

impl<'a> Item<'a> {
    pub fn text(token: Token<'a>, marks: Marks) -> Self {
        Self {
            content: Content::Text,
            token,
            marks,
        }
    }

    /// A value that has no text.
    pub fn of(content: Content, at: Range<usize>) -> Self {
        Self {
            content,
            token: Token { text: "", at },
            marks: Marks::empty(),
        }
    }
}

impl std::ops::Deref for SyntaxError {
    type Target = Mistake;

    fn deref(&self) -> &Mistake {
        &self.0
    }
}

impl SyntaxError {
    pub fn new(message: impl Into<Cow<'static, str>>, at: usize) -> Self {
        Self(Box::new(Mistake {
            message: message.into(),
            at,
            entry: None,
        }))
    }

    pub fn about(mut self, entry: EntryId) -> Self {
        self.0.entry = Some(entry);
        self
    }

    pub fn too_many_values(at: usize) -> Self {
        let limit = limits::VALUES;
        let message =
            format!("The sources of one load pass the limit of {limit} values here. Use fewer.");
        Self::new(message, at)
    }

    pub fn too_deep(at: usize) -> Self {
        let limit = limits::NESTING;
        let message = format!("Lists and tables nest more than {limit} deep. Use fewer levels.");
        Self::new(message, at)
    }
}

impl<'a> Builder<'a> {
    pub fn new(store: &'a mut Store, input: &'a str) -> Self {
        store.reserve(
            input.len() + input.len() / 8 + 512,
            (input.len() / 15).min(4096) + 32,
        );
        let span = store.add_text(input);
        let value_at = span.part(0..0);
        let root = store.add_detached(Entry {
            key_at: value_at,
            value_at,
            ..Entry::new(Content::Table)
        });
        Self {
            store,
            input,
            span,
            root,
            warnings: Vec::new(),
            has_long_keys: false,
        }
    }

    /// Appends an entry to a table, or with no key to a list. It does not look for a repeated key.
    pub fn push(
        &mut self,
        parent: EntryId,
        key: Option<Token<'_>>,
        item: Item<'_>,
    ) -> Result<EntryId, SyntaxError> {
        let at = item.token.at.start;
        let entry = self.entry(key, item);
        self.append(parent, entry, at)
    }

    /// Warns about an entry. The message goes on from "The value of KEY".
    pub fn warn(&mut self, entry: EntryId, message: &'static str, at: usize) {
        self.warnings
            .push(SyntaxError::new(message, at).about(entry));
    }

    /// An entry that has its text and places, and no parent yet.
    pub fn entry(&mut self, key: Option<Token<'_>>, item: Item<'_>) -> Entry {
        let mut entry = Entry::new(item.content);
        entry.marks = item.marks;
        (entry.text, entry.value_at) = self.keep(item.token);
        (entry.key, entry.key_at) = match key {
            Some(key) => self.keep(key),
            None => (Span::default(), entry.value_at.part(0..0)),
        };
        entry
    }

    /// Appends an entry without its children. If it nests too deep, the error is placed at `at`.
    pub fn append(
        &mut self,
        parent: EntryId,
        entry: Entry,
        at: usize,
    ) -> Result<EntryId, SyntaxError> {
        if !self.store.has_room() {
            return Err(SyntaxError::too_many_values(at));
        }
        if matches!(entry.content, Content::List | Content::Table) {
            let depth = self.store[parent].depth + 1;
            if depth >= limits::NESTING {
                return Err(SyntaxError::too_deep(at));
            }
            let is_long = entry.key.len() >= limits::KEY_BYTES / usize::from(USUAL_DEPTH);
            self.has_long_keys |= is_long || depth > USUAL_DEPTH;
        }
        Ok(self.store.add(parent, entry))
    }

    /// The spans of a token's text and place. Only text that is no slice of the input is copied.
    fn keep(&mut self, token: Token<'_>) -> (Span, Span) {
        let offset = token
            .text
            .as_ptr()
            .addr()
            .wrapping_sub(self.input.as_ptr().addr());
        let text = if offset < self.input.len() {
            self.span.part(offset..offset + token.text.len())
        } else if token.text.is_empty() {
            Span::default()
        } else {
            self.store.add_text(token.text)
        };
        (text, self.span.part(token.at))
    }
}
