//! The one list that every source appends its entries to.
//!
//! Nothing here knows the schema. An entry is a key and a piece of text, each with its place.

mod builder;
mod marks;
mod position;
mod store;
#[cfg(any(feature = "toml", feature = "json", feature = "yaml"))]
mod tree;

pub(crate) use builder::{Builder, Item, SyntaxError, Token};
pub(crate) use marks::Marks;
pub(crate) use position::advance;
pub(crate) use store::{Content, Entry, EntryId, Span, Store};
#[cfg(any(feature = "toml", feature = "json", feature = "yaml"))]
pub(crate) use tree::{Place, Tree};
