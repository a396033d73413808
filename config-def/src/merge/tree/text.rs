//! A node's value as it is written: one canonical text, or parts that each have a step of their own.

use super::{NodeId, Outcome, Step, Tree};
use crate::declare::{Value, Written};
use crate::format::entries::Marks;
use crate::scalar::Numeric;
use crate::schema::{DefaultValue, Json, Kind, Tagging};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// One part of a value that is not written as one text.
#[derive(Clone, Copy)]
pub(crate) enum Part<'a> {
    /// The key that names the variant of an enum, and that name.
    Tag {
        key: &'a str,
        variant: &'a str,
    },
    Node(NodeId),
}

impl Tree {
    /// The text of a single value, in the key's unit and such that it reads back the same.
    pub fn scalar_text(&self, node: NodeId) -> Option<Cow<'_, str>> {
        Some(match (self[node].outcome, self.kind(node)) {
            (Outcome::Text(text), _) => self.contents.store[text].into(),
            (Outcome::DefaultText, _) => match &self.field(node).default {
                Some(DefaultValue::Literal(Written::Text(text))) => Cow::Borrowed(&**text),
                _ => return None,
            },
            (Outcome::Bool(value), _) => if value { "true" } else { "false" }.into(),
            (Outcome::Number(number), Kind::Number(numeric)) => {
                numeric.write(number, self.canonical_unit(node)).into()
            }
            (Outcome::Choice(index), _) => {
                Cow::Borrowed(&*self.enum_of(node)?.variants[index as usize].name)
            }
            (Outcome::Null | Outcome::Absent, _) if self.graph[self[node].ty].optional => {
                self.field(node).attributes().none.as_deref()?.into()
            }
            _ => {
                let ((index, variant), of) = (self.variant(node)?, self.enum_of(node)?);
                match (&of.tagging, self[variant].outcome) {
                    (Tagging::External | Tagging::Untagged, Outcome::Unit) => {
                        Cow::Borrowed(&*of.variants[index].name)
                    }
                    (Tagging::Untagged, _) => self.scalar_text(variant)?,
                    _ => return None,
                }
            }
        })
    }

    /// The one text of a plain value. A list is its items with commas between them or, where that
    /// would not read back, one JSON array. There is none for a `None`, a section or a map.
    pub fn text(&self, node: NodeId) -> Option<Cow<'_, str>> {
        match self.list_items(node) {
            Some(_) => Some(
                self.json(node, &|item| self.scalar_text(item).map(String::from))?
                    .one_text()
                    .into(),
            ),
            None => self.scalar_text(node),
        }
    }

    /// The items of a list, also when it is the variant of an untagged enum.
    pub fn list_items(&self, node: NodeId) -> Option<super::Children> {
        match self[node].outcome {
            Outcome::List(items) => Some(items),
            _ if self.enum_of(node)?.tagging == Tagging::Untagged => {
                self.list_items(self.variant(node)?.1)
            }
            _ => None,
        }
    }

    /// A plain value as JSON. `text` gives the text of each single value in it.
    pub fn json(&self, node: NodeId, text: &dyn Fn(NodeId) -> Option<String>) -> Option<Json> {
        Some(match self.list_items(node) {
            Some(items) => Json::List(
                items
                    .iter()
                    .map(|item| self.json(item, text))
                    .collect::<Option<_>>()?,
            ),
            None if self[node].outcome == Outcome::Null
                && self.scalar_text(node).is_none()
                && matches!(self[node].step, Step::Item(_)) =>
            {
                Json::Null
            }
            None if self.is_number_or_bool(node) => Json::scalar(&text(node)?),
            None => Json::text(&text(node)?),
        })
    }

    /// Whether a value is a number or a boolean by its type or, where any type will do, by its source.
    fn is_number_or_bool(&self, node: NodeId) -> bool {
        match self.kind(node) {
            Kind::Bool
            | Kind::Number(Numeric::Integer(_) | Numeric::Float32 | Numeric::Float64) => true,
            Kind::Enum(_) => self.variant(node).is_some_and(|(_, variant)| {
                self[variant].outcome != Outcome::Unit && self.is_number_or_bool(variant)
            }),
            kind => kind.is_open() && !self.is_marked(node, Marks::QUOTED),
        }
    }

    /// The parts of a section, list, map or enum, in order. This is the one place that knows how each
    /// kind of enum is laid out.
    pub fn parts(&self, node: NodeId) -> impl Iterator<Item = Part<'_>> {
        let tag = self.variant(node).and_then(|(index, _)| {
            let of = self.enum_of(node)?;
            Some(Part::Tag {
                key: of.tagging.tag()?,
                variant: &of.variants[index].name,
            })
        });
        let children = self
            .children(node)
            .iter()
            .filter(|&child| self[child].outcome != Outcome::Unit);
        tag.into_iter().chain(children.map(Part::Node))
    }

    /// Whether the parts of a node stand among those of its parent, as those of a flattened field do.
    pub fn is_inline(&self, node: NodeId) -> bool {
        matches!(self[node].step, Step::Field | Step::Variant(_)) && self.step_text(node).is_empty()
    }

    /// The value of a node as plain data, in canonical text. A section has the keys that have a value.
    pub fn value(&self, node: NodeId) -> Value {
        // The keys of a section are valid on their own, whatever a rule says of them together.
        let is_section = matches!(self[node].outcome, Outcome::Section(_));
        if self[node].flags.contains(super::Flags::REJECTED) && !is_section {
            return Value::Null;
        } else if let Some(items) = self.list_items(node) {
            return Value::List(items.iter().map(|item| self.value(item)).collect());
        }
        match self[node].outcome {
            Outcome::Section(_)
            | Outcome::Map(_)
            | Outcome::Variant(_)
            | Outcome::Candidates(_)
                if self.scalar_text(node).is_none() =>
            {
                let mut entries = BTreeMap::new();
                self.add_values(node, &mut entries);
                Value::Map(entries)
            }
            Outcome::Null | Outcome::Absent => Value::Null,
            _ => self
                .scalar_text(node)
                .map_or(Value::Null, |text| Value::Text(text.into())),
        }
    }

    fn add_values(&self, node: NodeId, entries: &mut BTreeMap<String, Value>) {
        // The default of a flattened map may have the name of a declared key, which then keeps its value.
        let is_flattened_map = |part: &Part<'_>| matches!(*part, Part::Node(child) if self.is_inline(child) && matches!(self[child].outcome, Outcome::Map(_)));
        let maps = self.parts(node).filter(is_flattened_map);
        for part in maps.chain(self.parts(node).filter(|part| !is_flattened_map(part))) {
            match part {
                Part::Tag { key, variant } => _ = entries.insert(key.into(), variant.into()),
                Part::Node(child) if self.is_inline(child) => self.add_values(child, entries),
                Part::Node(child) => match self.value(child) {
                    Value::Null if self[child].step == Step::Field => {}
                    value => add_entry(entries, self.step_text(child).into(), value),
                },
            }
        }
    }
}

/// Adds a value to a map. A section may share its name with a value or with another section, as
/// `retries.max` does with `retries`. Its keys then stand beside the other, under their dotted names.
fn add_entry(entries: &mut BTreeMap<String, Value>, name: String, value: Value) {
    let Some(other) = entries.remove(&name) else {
        entries.insert(name, value);
        return;
    };
    let (kept, inner) = match (other, value) {
        (kept, Value::Map(inner)) | (Value::Map(inner), kept) => (kept, inner),
        (_, kept) => (kept, BTreeMap::new()),
    };
    for (step, value) in inner {
        add_entry(entries, crate::name::join(&name, &step), value);
    }
    entries.insert(name, kept);
}
