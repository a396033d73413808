//! A sample file in which every setting is documented and commented out.
//!
//! `blocks` decides what the file says, with values from `sample` where a key has no default to
//! show, and `layout` arranges that as each format nests. A note has a space after the comment sign,
//! and a setting or a header has none.

mod blocks;
mod layout;
mod sample;

use super::prose::Prose;
use crate::format::Format;
use crate::schema::{Json, Schema};

/// One thing in a table of the file, with the note above it.
#[derive(Clone)]
struct Block {
    note: Prose,
    name: Name,
    body: Body,
}

#[derive(Clone, PartialEq)]
enum Name {
    /// A declared name, which may have dots.
    Declared(String),
    /// An index or the name of an entry. It fills in a `<n>` or `<name>` of a variable.
    Chosen(String),
}

#[derive(Clone)]
enum Body {
    /// A value, with the variables that can set it.
    Value(Json, Vec<String>),
    Table(Header, Vec<Block>),
    /// One item of a list of tables.
    Item(Vec<Block>),
    /// The note is all that there is to say.
    Empty,
}

/// How the line that opens a table is written.
#[derive(Clone, Copy, PartialEq)]
enum Header {
    /// The empty table changes nothing, and a setting that is uncommented lands in it.
    Live,
    /// The empty table would be an item, an entry, a variant or an optional section.
    Commented,
}

pub(super) fn render(schema: &Schema, format: Format) -> String {
    let mut intro = Prose::default();
    intro.doc(schema.doc());
    layout::write(format, &intro, &blocks::of_schema(schema, format))
}

impl Name {
    fn text(&self) -> &str {
        match self {
            Self::Declared(text) | Self::Chosen(text) => text,
        }
    }
}

impl Block {
    /// A block that gets its name from the part around it.
    fn unnamed(note: Prose, body: Body) -> Self {
        Self {
            note,
            name: Name::Declared(String::new()),
            body,
        }
    }

    fn note(note: Prose) -> Self {
        Self::unnamed(note, Body::Empty)
    }

    fn is_table(&self) -> bool {
        matches!(self.body, Body::Table(..) | Body::Item(_))
    }

    /// Whether the block has anything to uncomment.
    fn has_setting(&self) -> bool {
        match &self.body {
            Body::Value(..) => true,
            Body::Table(_, blocks) | Body::Item(blocks) => blocks.iter().any(Self::has_setting),
            Body::Empty => false,
        }
    }
}
