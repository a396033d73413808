//! What the reader needs of a parser's event, which is large to move and slow to ask again.

use crate::document::{Content, Item, Marks, Token};
use granit_parser::{Event, ScalarKind};
use std::borrow::Cow;
use std::ops::Range;

pub(super) struct Node<'t> {
    pub kind: Kind,
    pub tag: Option<Tag>,
    /// The parser's number for the anchor that an alias refers to or another value defines, or 0.
    pub anchor: usize,
    /// Empty for all but a scalar that is written.
    pub text: Cow<'t, str>,
    /// The bytes that spell it.
    pub at: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Plain,
    /// A scalar in quotes or a block.
    Quoted,
    List,
    Map,
    Alias,
    DocumentStart,
    StreamEnd,
    /// Inside a list or map, its end.
    Other,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tag {
    /// `!!str`, or `!` alone.
    Text,
    Null,
    /// Another tag of the core schema.
    Core,
    Unknown,
}

impl Tag {
    #[cold]
    fn new(tag: Cow<'_, granit_parser::Tag>) -> Self {
        match (tag.core_suffix(), tag.parts()) {
            (Some("str"), _) | (_, ("", "!") | ("!", "")) => Self::Text,
            (Some("null"), _) => Self::Null,
            _ if tag.is_yaml_core_schema() => Self::Core,
            _ => Self::Unknown,
        }
    }
}

impl<'t> Node<'t> {
    #[inline]
    pub fn new(event: Event<'t>, mut at: Range<usize>, input: &str) -> Self {
        let mut text = Cow::Borrowed("");
        let (kind, anchor, tag) = match event {
            Event::Scalar {
                value,
                style,
                anchor_id,
                tag,
                ..
            } => {
                let is_plain = style.kind() == ScalarKind::Plain;
                // The parser makes up a `~` for an empty value, and places it on a neighbour.
                if is_plain && matches!(&*value, "" | "~") && input.get(at.clone()) != Some(&value)
                {
                    at.start = at.end;
                } else {
                    text = value;
                }
                let kind = if is_plain { Kind::Plain } else { Kind::Quoted };
                (kind, anchor_id, tag.map(Tag::new))
            }
            Event::SequenceStart { anchor_id, tag, .. } => {
                (Kind::List, anchor_id, tag.map(Tag::new))
            }
            Event::MappingStart { anchor_id, tag, .. } => (Kind::Map, anchor_id, tag.map(Tag::new)),
            Event::Alias { anchor_id, .. } => (Kind::Alias, anchor_id, None),
            Event::DocumentStart { .. } => (Kind::DocumentStart, 0, None),
            Event::StreamEnd { .. } => (Kind::StreamEnd, 0, None),
            _ => (Kind::Other, 0, None),
        };
        Self {
            kind,
            tag,
            anchor,
            text,
            at,
        }
    }

    /// Whether nothing is written for a value, as after `key:`.
    pub fn is_empty(&self) -> bool {
        self.plain() == Some("") && self.tag.is_none()
    }

    /// The text of a scalar that is not in quotes or a block.
    pub fn plain(&self) -> Option<&str> {
        (self.kind == Kind::Plain).then_some(&self.text)
    }

    pub fn token(&self) -> Token<'_> {
        Token {
            text: &self.text,
            at: self.at.clone(),
        }
    }

    /// The value that starts here, if it is no alias.
    #[inline]
    pub fn item(&self) -> Item<'_> {
        let of = |content| Item::of(content, self.at.clone());
        let mut item = match (self.kind, &*self.text) {
            (Kind::Quoted, _) => Item::text(self.token(), Marks::QUOTED),
            (Kind::Plain, _) if self.tag == Some(Tag::Text) => {
                Item::text(self.token(), Marks::QUOTED)
            }
            (Kind::Plain, "") if self.tag != Some(Tag::Null) => of(Content::Bare),
            (Kind::Plain, "" | "~" | "null" | "Null" | "NULL") => of(Content::Null),
            (Kind::Plain, _) => Item::text(self.token(), Marks::NONE),
            (Kind::List, _) => of(Content::List),
            _ => of(Content::Table),
        };
        item.marks.add(Marks::ANCHORED.when(self.anchor != 0));
        item
    }
}
