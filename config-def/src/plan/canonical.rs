//! The one text that stands for a value in docs, dumps and `pairs()`.

use super::{Body, NodeId, Plan};
use crate::declare::{Kind, Payload, Written};
use crate::scalar::{Numeric, list};
use std::borrow::Cow;
use std::fmt::Write;

impl Plan {
    /// The text of a plain value, in the key's unit, such that it reads back the same.
    /// `None` for a value that has no text: a `None`, a section or a map.
    pub fn canonical<'a>(&self, id: NodeId, value: &'a Written) -> Option<Cow<'a, str>> {
        let node = &self[id];
        match (value, &node.body) {
            (Written::Null, _) => node
                .extra
                .none
                .filter(|_| node.shape.optional)
                .map(Cow::from),
            (Written::Variant(union, index, fields), Body::Union(_, scopes))
                if union.tag().is_none() =>
            {
                let variant = &union.variants[*index];
                match variant.payload {
                    Payload::Unit => Some(variant.name.into()),
                    Payload::Value(_) => self.canonical(scopes[*index], fields.first()?),
                    Payload::Fields(_) => None,
                }
            }
            (Written::List(items), Body::List(item) | Body::Any(item)) => {
                let texts = items.iter().map(|value| self.canonical(*item, value));
                Some(join(&texts.collect::<Option<Vec<_>>>()?).into())
            }
            _ => {
                let text = value.as_text()?;
                if let Kind::Number(numeric @ (Numeric::Duration | Numeric::Size)) = node.shape.kind
                    && let Ok(number) = numeric.read(text, node.unit)
                {
                    return Some(numeric.write(number, node.unit).into());
                }
                Some(text.into())
            }
        }
    }
}

/// Joins items with commas or, where splitting that would change them, as a JSON array.
fn join(items: &[Cow<'_, str>]) -> String {
    if let Some(text) = list::join(items) {
        return text;
    }
    let quoted: Vec<String> = items.iter().map(|item| json_string(item)).collect();
    format!("[{}]", quoted.join(","))
}

/// A text in double quotes, with the escapes that JSON, TOML and YAML share.
pub(crate) fn json_string(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    quoted.push('"');
    for c in text.chars() {
        match c {
            '"' => quoted.push_str("\\\""),
            '\\' => quoted.push_str("\\\\"),
            '\n' => quoted.push_str("\\n"),
            '\t' => quoted.push_str("\\t"),
            c if c.is_control() => _ = write!(quoted, "\\u{:04x}", u32::from(c)),
            c => quoted.push(c),
        }
    }
    quoted.push('"');
    quoted
}
