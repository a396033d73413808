//! Two fields that claim one name, and what to say of them.

use super::message::{Sentence, say};
use super::text::equal;
use crate::declare::{Field, Kind};

/// The kinds of name. Names of different kinds may be equal.
#[derive(Clone, Copy)]
pub(super) enum Space {
    Key,
    Variable,
    Flag,
    Short,
    /// A key in `removed(...)`.
    Removed,
}

#[derive(Clone, Copy)]
pub(super) struct TakenName {
    /// The field of the checked struct, or none for a removed key or the tag of an enum.
    pub owner: Option<&'static Field>,
    /// The field that has the name: the owner, or one inside it.
    pub field: Option<&'static Field>,
    /// What the author wrote, which is less than the full name in a nested section.
    pub written: &'static str,
    pub space: Space,
}

#[derive(Clone, Copy)]
pub struct Clash {
    pub(super) first: TakenName,
    pub(super) second: TakenName,
}

impl Clash {
    pub(super) const fn message(&self) -> Sentence {
        let (first, second) = (&self.first, &self.second);
        let start = first.name(second.name(say("")).and(" collides with "));
        start.and(match (first.space, second.space) {
            (Space::Key, Space::Key) => {
                ". Keys ignore case, and take `.`, `_` and `-` alike. Rename one."
            }
            (Space::Removed, _) => ". Rename the field, or take the key out of `removed`.",
            (Space::Flag | Space::Short, _) => ". Give one of them another flag.",
            _ => ". Give one of them another variable, with `env = \"NAME\"`.",
        })
    }
}

impl TakenName {
    const fn name(&self, message: Sentence) -> Sentence {
        let (Some(owner), Some(field)) = (self.owner, self.field) else {
            let what = match self.space {
                Space::Removed => "the removed key ",
                _ => "the enum's tag ",
            };
            return message.and(what).quote(self.written);
        };
        let the = if message.as_str().is_empty() {
            "The "
        } else {
            "the "
        };
        let message = message.and(the);
        let message = match (self.space, field.extra().short) {
            (Space::Short, Some(short)) => {
                let message = message.and("flag `-");
                message.and(short.encode_utf8(&mut [0; 4])).and("`")
            }
            (Space::Key, _) => message.and("key ").quote(self.written),
            (Space::Variable, _) => message.and("variable ").quote(self.written),
            _ => message.and("flag ").quote(self.written),
        };
        let is_inside = !equal(owner.ident, field.ident, false)
            || matches!(owner.codec.shape.kind, Kind::Section(_) | Kind::Union(_));
        match owner.ident.as_bytes() {
            [] => message.and(" of this variant"),
            _ if is_inside => message.and(" inside the field ").quote(owner.ident),
            _ if matches!(self.space, Space::Key) && equal(owner.ident, self.written, false) => {
                message
            }
            _ => message.and(" of the field ").quote(owner.ident),
        }
    }
}
