//! Whether a field has a value when no source sets anything, as `impl_default` needs.

use super::message::{Verdict, say};
use crate::declare::{DefaultValue, Field, Kind, Outline};

/// The first key at or below `field` that users must set.
const fn required_key(field: &'static Field, outline: &Outline) -> Option<&'static Field> {
    let shape = &field.codec.shape;
    match shape.kind {
        _ if shape.optional || !matches!(field.default, DefaultValue::None) => None,
        Kind::Map(..) | Kind::Serde if field.is_flattened() => None,
        Kind::Section(_) => {
            let mut members = outline.members(0);
            while let Some((field, outline)) = members.next() {
                if let Some(required) = required_key(field, outline) {
                    return Some(required);
                }
            }
            None
        }
        _ => Some(field),
    }
}

pub(super) const fn has_default(field: &'static Field, outline: &Outline) -> Verdict {
    let Some(required) = required_key(field, outline) else {
        return None;
    };
    let start = say("`impl_default` needs a value for every key, but ").quote(required.ident);
    Some(start.and(" is required. Give it a `default`, or make it an `Option`."))
}
