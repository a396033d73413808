//! The start of a value: a whole scalar or alias, or the opening of a list or map.

use super::tags::YamlTag;
use crate::format::entries::{Content, Item, Marks, Token};
use std::borrow::Cow;
use std::ops::Range;

pub(super) struct YamlNode<'t> {
    pub kind: YamlKind,
    pub tag: Option<YamlTag>,
    /// The number of the anchor that an alias refers to, or that another value defines.
    pub anchor: Option<usize>,
    /// Empty for all but a scalar that is written.
    pub text: Cow<'t, str>,
    /// The bytes that spell it.
    pub at: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum YamlKind {
    /// A scalar without quotes, or a value that is left out.
    Plain,
    /// A scalar in quotes or a block.
    Quoted,
    Alias,
    List,
    IndentedMap,
    MapInBraces,
}

impl YamlNode<'_> {
    /// Whether nothing is written for a value, as after `key:`. It may have an anchor.
    pub fn is_empty(&self) -> bool {
        self.plain() == Some("") && self.tag.is_none()
    }

    /// The text of a scalar that is not in quotes or a block.
    pub fn plain(&self) -> Option<&str> {
        (self.kind == YamlKind::Plain).then_some(&self.text)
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
        match (self.kind, &self.tag, &*self.text) {
            (YamlKind::Quoted, ..) | (YamlKind::Plain, Some(YamlTag::Text), _) => {
                Item::text(self.token(), Marks::QUOTED)
            }
            (YamlKind::Plain, Some(YamlTag::Null), "")
            | (YamlKind::Plain, _, "~" | "null" | "Null" | "NULL") => of(Content::Null),
            (YamlKind::Plain, _, "") => of(Content::Bare),
            (YamlKind::Plain, ..) => Item::text(self.token(), Marks::empty()),
            (YamlKind::List, ..) => of(Content::List),
            _ => of(Content::Table),
        }
    }
}
