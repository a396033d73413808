//! The one list that every source appends its entries to.
//!
//! An entry is a key and a piece of text, each with its place. The field's type reads the text later.
//!
//! The functions that append an entry are inlined into each reader, so that the entry is built in
//! place. Measured alone, that saves about 4% of a load.

mod builder;
mod key_kind;
mod marks;
#[cfg(any(feature = "toml", feature = "json", feature = "yaml"))]
mod nested;
mod position;
mod store;
#[cfg(feature = "schema")]
mod written;

pub(crate) use builder::{Builder, Item, SyntaxError, SyntaxWarning, Token, full_key};
pub(crate) use key_kind::{KeyKind, KeyLookup, ValueKind};
pub(crate) use marks::Marks;
#[cfg(any(feature = "toml", feature = "json", feature = "yaml"))]
pub(crate) use nested::{Destination, NestedBuilder};
pub(crate) use position::advance;
pub(crate) use store::{Content, Entry, EntryId, Span, Store};
