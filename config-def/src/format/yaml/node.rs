//! The start of a value: a whole scalar or alias, or the opening of a list or map.

use super::tags::Tag;
use crate::format::entries::{Content, Item, Marks, Token};
use std::borrow::Cow;
use std::ops::Range;

pub(super) struct Node<'t> {
    pub kind: Kind,
    pub tag: Option<Tag>,
    /// The number of the anchor that an alias refers to or another value defines, or 0.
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
    Alias,
    Nested(Layout),
}

/// How a list or map is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    Dashes,
    /// Dashes that line up with the key above them.
    DashesUnderKey,
    Brackets,
    /// Keys that line up.
    Indented,
    Braces,
    /// The map of one key in `[key: value]`.
    Pair,
}

impl Layout {
    pub fn is_list(self) -> bool {
        matches!(self, Self::Dashes | Self::DashesUnderKey | Self::Brackets)
    }
}

impl Node<'_> {
    /// A value for which nothing is written.
    pub fn empty(at: usize) -> Self {
        Self {
            kind: Kind::Plain,
            tag: None,
            anchor: 0,
            text: Cow::Borrowed(""),
            at: at..at,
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
    pub fn item(&self) -> Item<'_> {
        let of = |content| Item::of(content, self.at.clone());
        match (self.kind, &*self.text) {
            (Kind::Quoted, _) => Item::text(self.token(), Marks::QUOTED),
            (Kind::Plain, _) if self.tag == Some(Tag::Text) => {
                Item::text(self.token(), Marks::QUOTED)
            }
            (Kind::Plain, "") if self.tag != Some(Tag::Null) => of(Content::Bare),
            (Kind::Plain, "" | "~" | "null" | "Null" | "NULL") => of(Content::Null),
            (Kind::Plain, _) => Item::text(self.token(), Marks::empty()),
            (Kind::Nested(layout), _) if layout.is_list() => of(Content::List),
            _ => of(Content::Table),
        }
    }
}
