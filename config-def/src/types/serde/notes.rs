//! What the passes over a value have shown about each of its nodes.

use super::error::SerdeError;
use crate::merge::Rank;
use crate::merge::stepwise::{Layout, Names};
use crate::scalar::Numeric;

/// What a type asks of a value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Request {
    Any,
    /// The name of a field, or the tag of an enum.
    Identifier,
    Bool,
    Number(Numeric),
    Text,
    List,
    /// A list in which each place has a type of its own.
    Tuple,
    Map,
    Struct(&'static str, &'static [&'static str]),
    Enum(&'static str, &'static [&'static str]),
}

/// Why an entry is no part of the value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Absence {
    /// The type has no such key. It has the keys that the type has named, if any.
    Unknown(&'static [&'static str]),
    /// A stronger source has made it null, or all that is inside it is unknown.
    Removed,
}

#[derive(Clone, Default)]
pub(super) struct Note {
    pub request: Option<Request>,
    /// How the names in the table were asked for, unless that was as plain text.
    pub name_request: Option<Request>,
    /// What the node was last merged as. Without it, the next pass merges the node again.
    pub layout: Option<Layout>,
    /// What the value is read as, since the type has refused it in the type that its format gives it.
    pub conversion: Option<Request>,
    pub names: Names,
    /// The sources whose keys are for another variant.
    pub dropped: Vec<Rank>,
    /// The names in the table are text, even if YAML would make one a number.
    pub has_text_names: bool,
    pub absence: Option<Absence>,
    /// The type must not see the entry. Otherwise it sees even one that it has no use for, as it would
    /// through serde.
    pub is_withheld: bool,
    /// A `Secret` was read from the node, or from its buffer.
    pub holds_secret: bool,
    /// One of those secrets is a map, whose names are secret too.
    pub holds_secret_map: bool,
    /// What is wrong with the value, where no other way of reading it has helped.
    pub error: Option<Box<SerdeError>>,
    pub is_surveyed: bool,
    /// The word `null` is the name of a variant, so an `Option` is not `None`.
    pub null_is_name: bool,
}

impl Request {
    pub fn layout(self) -> Layout {
        match self {
            Self::Any | Self::Struct(..) => Layout::Any,
            Self::Identifier | Self::Bool | Self::Number(_) | Self::Text => Layout::Single,
            Self::List | Self::Tuple => Layout::List,
            Self::Map => Layout::Map,
            Self::Enum(_, variants) => Layout::Variant(variants),
        }
    }
}

impl Note {
    /// Whether the type may copy the entries of this table into a buffer, and read them from there.
    /// Tagged and untagged enums do that, and so does a struct with a flattened field.
    pub fn may_be_buffer(&self) -> bool {
        matches!(self.request, Some(Request::Any | Request::Map)) && self.name_request.is_some()
    }

    /// The fields of a struct.
    pub fn fields(&self) -> &'static [&'static str] {
        match self.request {
            Some(Request::Struct(_, fields)) => fields,
            _ => &[],
        }
    }
}
