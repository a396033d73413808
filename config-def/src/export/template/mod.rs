//! A sample file in which every setting is documented and commented out.
//!
//! `blocks` decides what the file says, `values` picks the value of each setting, `sample` makes one
//! up where there is none to show, and `layout` arranges it all as each format nests. A note has a
//! space after the comment sign, and a setting or a header has none.

mod blocks;
mod layout;
mod sample;
mod values;

use super::prose::Prose;
use crate::format::Format;
use crate::schema::{Json, Schema};

/// One thing in a table of the file, with the note above it.
#[derive(Clone)]
struct Block {
    note: Prose,
    name: BlockName,
    body: BlockBody,
}

#[derive(Clone, PartialEq)]
enum BlockName {
    /// A declared name, which may have dots.
    Declared(String),
    /// An index or the name of an entry. It fills in a `<n>` or `<name>` of a variable.
    Chosen(String),
}

#[derive(Clone)]
enum BlockBody {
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

impl BlockName {
    fn text(&self) -> &str {
        match self {
            Self::Declared(text) | Self::Chosen(text) => text,
        }
    }
}

impl Block {
    /// A block that gets its name from the part around it.
    fn unnamed(note: Prose, body: BlockBody) -> Self {
        Self {
            note,
            name: BlockName::Declared(String::new()),
            body,
        }
    }

    fn note(note: Prose) -> Self {
        Self::unnamed(note, BlockBody::Empty)
    }

    fn bare(body: BlockBody) -> Self {
        Self::unnamed(Prose::default(), body)
    }

    /// A table that is commented out.
    fn table(blocks: Vec<Self>) -> Self {
        Self::bare(BlockBody::Table(Header::Commented, blocks))
    }

    fn named(self, name: BlockName) -> Self {
        Self { name, ..self }
    }

    fn is_table(&self) -> bool {
        matches!(self.body, BlockBody::Table(..) | BlockBody::Item(_))
    }

    /// The settings of the block as one value. Of several samples with one name, the first is taken.
    fn to_json(&self) -> Option<Json> {
        let object = |blocks: &[Self]| {
            let mut entries: Vec<(String, Json)> = Vec::new();
            for block in blocks {
                let name = block.name.text();
                let value = block
                    .to_json()
                    .filter(|_| entries.iter().all(|(known, _)| known != name));
                entries.extend(value.map(|value| (name.to_owned(), value)));
            }
            Json::Object(entries)
        };
        match &self.body {
            BlockBody::Value(value, _) => Some(value.clone()),
            BlockBody::Table(_, blocks) => Some(object(blocks)),
            BlockBody::Item(blocks) => Some(Json::List(vec![object(blocks)])),
            BlockBody::Empty => None,
        }
    }

    /// Whether the block has anything to uncomment.
    fn has_setting(&self) -> bool {
        match &self.body {
            BlockBody::Value(..) => true,
            BlockBody::Table(_, blocks) | BlockBody::Item(blocks) => {
                blocks.iter().any(Self::has_setting)
            }
            BlockBody::Empty => false,
        }
    }
}
