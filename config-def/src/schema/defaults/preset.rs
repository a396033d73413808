//! A default on its way down from the field that declares it to the keys that it fills.

use super::{Json, Secrecy, ShownValue};
use crate::declare::Written;
use crate::name;
use crate::report::secrecy::HIDDEN;
use crate::schema::{DefaultValue, Enum, Field, FieldId, Graph, Kind, SectionId, Str, TypeId};

/// What the docs say of a computed default that they cannot print, unless its field says more.
const VARIES: &str = "computed when the program starts";

/// A default, or a part of one, before anything is hidden.
#[derive(Clone)]
pub(crate) enum Preset {
    /// The results of two calls of an expression, or a literal twice. Where they differ, the default
    /// is random or depends on the time, and printing it would mislead or give away a key.
    Value(Written, Written),
    /// The field has `default_doc`.
    Described(Str),
    Withheld,
}

/// What people may see of a default.
#[derive(Clone, PartialEq)]
pub(crate) enum ShownDefault {
    Value(ShownValue),
    /// Words that stand for a default which is not always the same.
    Described(Str),
}

impl ShownDefault {
    pub fn value(&self) -> Option<&ShownValue> {
        match self {
            Self::Value(value) => Some(value),
            Self::Described(_) => None,
        }
    }
}

impl Graph {
    /// The default that a field declares, as people may see it. `around` is for its section.
    pub fn shown_default(&self, field: FieldId, around: &Secrecy) -> Option<ShownDefault> {
        let secrecy = around.enter_field(self, field);
        Some(Preset::of_field(&self[field])?.shown(self, field, self[field].ty, &secrecy))
    }
}

impl Preset {
    /// The default that a field declares.
    pub fn of_field(field: &Field) -> Option<Self> {
        match (&field.attributes().default_doc, &field.default) {
            (_, None) => None,
            (Some(words), _) => Some(Self::Described(words.clone())),
            (None, Some(DefaultValue::Computed)) => {
                let calls = field.written_default().zip(field.written_default());
                Some(calls.map_or(Self::Withheld, |(first, second)| Self::Value(first, second)))
            }
            (None, Some(default)) => Some(Self::of_literal(default)),
        }
    }

    /// A default that no expression gives, such as a tool's.
    pub fn of_literal(default: &DefaultValue) -> Self {
        match default {
            DefaultValue::Literal(value) => Self::Value(value.clone(), value.clone()),
            DefaultValue::Computed | DefaultValue::Withheld => Self::Withheld,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Value(Written::Null, _))
    }

    /// The part of a section's default that is for one of its fields.
    pub fn of_member(&self, graph: &Graph, section: SectionId, field: FieldId) -> Option<Self> {
        self.part(|value| match value {
            Written::Section(_, values) | Written::Variant(_, _, values) => {
                values.get(graph[section].position(field))
            }
            Written::Map(_) => entry(value, &graph[field].name),
            Written::Null => None,
            _ => (graph[section].shorthand == Some(field)).then_some(value),
        })
    }

    /// The part of an enum's default that is the data of one variant, if it is of that variant.
    pub fn of_payload(&self, graph: &Graph, of: &Enum, index: usize) -> Option<Self> {
        let payload = of.variants[index].payload?;
        let part = self.part(|value| match value {
            _ if picked(of, value) != Some(index) => None,
            Written::Variant(..) => Some(graph.payload_value(payload, value)),
            Written::Map(_) => entry(value, of.payload_step(index)),
            _ => None,
        });
        part.filter(|part| matches!(part, Self::Value(..)))
    }

    /// The part of a tuple's default that is for one item.
    pub fn of_item(&self, index: usize) -> Option<Self> {
        self.part(|value| match value {
            Written::List(items) | Written::Variant(_, _, items) => items.get(index),
            _ => None,
        })
    }

    fn part(&self, pick: impl Fn(&Written) -> Option<&Written>) -> Option<Self> {
        let Self::Value(first, second) = self else {
            return Some(self.clone());
        };
        match (pick(first), pick(second)) {
            (Some(first), Some(second)) => Some(Self::Value(first.clone(), second.clone())),
            (None, None) => None,
            _ => Some(Self::Described(VARIES.into())),
        }
    }

    /// The default as people may see it. `secrecy` has entered the field.
    pub fn shown(
        &self,
        graph: &Graph,
        field: FieldId,
        ty: TypeId,
        secrecy: &Secrecy,
    ) -> ShownDefault {
        let show = |value| graph.shown_value(field, ty, value, secrecy);
        let shown = match self {
            Self::Described(words) => return ShownDefault::Described(words.clone()),
            Self::Value(first, second) => Some(show(first)).filter(|shown| *shown == show(second)),
            Self::Withheld => {
                (secrecy.hides_all(graph, field, ty)).then(|| ShownValue::new(Json::text(HIDDEN)))
            }
        };
        shown.map_or(ShownDefault::Described(VARIES.into()), ShownDefault::Value)
    }

    /// For an enum with a tag, the default of that tag: the name of the variant alone.
    pub fn of_tag(&self, graph: &Graph, ty: TypeId) -> Option<Self> {
        let (Self::Value(first, second), Kind::Enum(id)) = (self, &graph[ty].kind) else {
            return None;
        };
        let of = &graph[*id];
        let name = |value| Some(Written::Text(of.variants[picked(of, value)?].name.clone()));
        of.tagging.tag()?;
        Some(Self::Value(name(first)?, name(second)?))
    }
}

/// The entry of a table that has this name. A flattened field has no name, and sees the whole table.
fn entry<'v>(table: &'v Written, name: &str) -> Option<&'v Written> {
    let Written::Map(entries) = table else {
        return None;
    };
    let found = entries
        .iter()
        .find(|(own, _)| name::fold(own) == name::fold(name));
    found
        .map(|(_, value)| value)
        .or(name.is_empty().then_some(table))
}

/// The variant that a value is of.
fn picked(of: &Enum, value: &Written) -> Option<usize> {
    let name = match (value, of.tagging.tag()) {
        (Written::Variant(_, index, _), _) => return Some(*index),
        (Written::Map(_), Some(tag)) => entry(value, tag)?.as_text()?,
        (Written::Map(entries), None) => &entries.first()?.0,
        _ => value.as_text()?,
    };
    of.find(name.trim(), true)
}
