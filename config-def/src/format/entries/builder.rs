//! The builder through which a format's reader appends its entries.

use super::{Content, Entry, EntryId, KeyKind, KeyLookup, Marks, Span, Store};
use crate::limits;
use crate::report::messages::SyntaxReason;
use std::ops::Range;

/// How much of a key is looked up in the schema. No declared key is this long, and each line below a
/// huge name would otherwise copy all of that name.
const LOOKUP_BYTES: usize = 1024;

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

/// The mistake that ends the reading of a document.
#[derive(Debug)]
pub(crate) struct SyntaxError {
    pub message: SyntaxReason,
    /// A byte offset in the input.
    pub at: usize,
    /// For a repeated key, the entry that has it first.
    pub first: Option<EntryId>,
}

/// A value that the format reads in a way that its writer may not expect.
pub(crate) struct SyntaxWarning {
    pub entry: EntryId,
    /// The rest of a sentence that starts with "The value of KEY".
    pub advice: &'static str,
    /// A byte offset in the input.
    pub at: usize,
}

/// Appends the entries of one document to a store.
pub(crate) struct Builder<'a> {
    pub store: &'a mut Store,
    input: &'a str,
    /// The store's copy of the input.
    pub span: Span,
    /// The document's top entry, which starts as an empty table.
    pub root: EntryId,
    pub warnings: Vec<SyntaxWarning>,
    /// `None` if the document is read without a schema.
    pub schema: Option<KeyLookup<'a>>,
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

impl SyntaxError {
    pub fn new(message: impl Into<SyntaxReason>, at: usize) -> Self {
        Self {
            message: message.into(),
            at,
            first: None,
        }
    }
}

impl<'a> Builder<'a> {
    pub fn new(store: &'a mut Store, input: &'a str) -> Self {
        // An estimate that spares most loads the copying of a store that grows: some text for
        // escapes and later sources, and an entry for each short line.
        let bytes = input.len() + input.len() / 8 + 512;
        store.reserve(bytes, (input.len() / 15).min(4096) + 32);
        let span = store.add_text(input);
        let start = span.part(0..0);
        let root = store.add_detached(Entry {
            key_at: start,
            value_at: start,
            ..Entry::new(Content::Table)
        });
        Self {
            store,
            input,
            span,
            root,
            warnings: Vec::new(),
            schema: None,
        }
    }

    /// Appends an entry to a table, or with no key to a list. It does not look for a repeated key.
    #[inline(always)]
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

    /// Warns about an entry. The advice goes on from "The value of KEY".
    pub fn warn(&mut self, entry: EntryId, advice: &'static str, at: usize) {
        self.warnings.push(SyntaxWarning { entry, advice, at });
    }

    /// What the program expects under `key` inside an entry, or with an empty key at that entry.
    pub fn kind_of(&self, entry: EntryId, key: &str) -> Option<KeyKind> {
        let lookup = self.schema?;
        lookup(&with_step(full_key(self.store, entry), key))
    }

    /// An entry that has its text and places, and no parent yet.
    #[inline(always)]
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

    /// Appends an entry without its children. If that passes a limit, the error is placed at `at`.
    #[inline(always)]
    pub fn append(
        &mut self,
        parent: EntryId,
        entry: Entry,
        at: usize,
    ) -> Result<EntryId, SyntaxError> {
        let nests = matches!(entry.content, Content::List | Content::Table);
        if nests && self.store[parent].depth + 1 >= limits::NESTING {
            return Err(SyntaxError::new(SyntaxReason::TooDeep, at));
        }
        if !self.store.has_room() {
            return Err(SyntaxError::new(SyntaxReason::TooManyValues, at));
        }
        Ok(self.store.add(parent, entry))
    }

    /// The spans of a token's text and place. Text that is a slice of the input is in the store
    /// already, so only text that a reader has decoded is copied.
    #[inline(always)]
    fn keep(&mut self, token: Token<'_>) -> (Span, Span) {
        let (text, input) = (token.text.as_ptr().addr(), self.input.as_ptr().addr());
        let span = match text.checked_sub(input) {
            Some(start) if start < self.input.len() => {
                self.span.part(start..start + token.text.len())
            }
            _ if token.text.is_empty() => Span::default(),
            _ => self.store.add_text(token.text),
        };
        (span, self.span.part(token.at))
    }
}

/// The dotted key of an entry, in which each item of a list counts as its first. It is only good
/// for asking what the schema says of the entry.
pub(crate) fn full_key(store: &Store, entry: EntryId) -> String {
    let Some(parent) = store[entry].parent else {
        return String::new();
    };
    let step = match store[parent].content {
        Content::List => "0",
        _ => store.key(entry),
    };
    with_step(full_key(store, parent), step)
}

/// Adds a step to a dotted key, and cuts the key at [`LOOKUP_BYTES`].
fn with_step(mut key: String, step: &str) -> String {
    let room = LOOKUP_BYTES.saturating_sub(key.len());
    crate::name::extend(&mut key, &step[..step.floor_char_boundary(room)]);
    key
}
