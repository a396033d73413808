//! A default on its way down from the field that declares it to the keys that it fills.

use super::digest::without_digest;
use super::{Json, Secrecy, ShownValue};
use crate::declare::Written;
use crate::name;
use crate::report::secrecy::HIDDEN;
use crate::schema::{
    DefaultValue, Enum, Field, FieldId, Graph, KeySyntax, Kind, Route, SectionId, Str, Tagging,
    TypeId,
};

/// What the docs say of a computed default that they cannot print, unless its field says more.
const VARIES: &str = "computed when the program starts";

/// What the docs say of a list for which a tool sets single items.
const BY_INDEX: &str = "set item by item";

/// What an exported schema has in place of a default that is not always the same.
pub(crate) const COMPUTED: &str = "[computed]";

/// A default, or a part of one, before anything is hidden.
#[derive(Clone)]
pub(crate) enum Preset {
    /// The results of two calls of an expression, or a literal twice. Where they differ, the default
    /// is random or depends on the time, and printing it would mislead or give away a key.
    Value(Written, Written),
    /// The field has `default_doc`.
    Described(Str),
    /// What an exported schema says. All that must be hidden already is.
    Imported(Written),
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
    /// The fields that lead to what a loader's value is for. A flattened map or enum has the key of its
    /// section, and is told by the names in the value.
    pub fn path_of_default(&self, key: &str, value: &Preset) -> Option<Vec<FieldId>> {
        let (path, _) = self.split_key(key)?;
        let field = path.last().copied().unwrap_or(Self::ROOT);
        match (self.section_of(self[field].ty), value.parts()) {
            (Some(_), Some([(name, _), ..])) => Some(self.split_key(&name::join(key, name))?.0),
            _ => Some(path),
        }
    }
}

impl Field {
    /// Whether a load takes `${...}` in the default as it is, as it does in an expression's value.
    pub fn has_verbatim_default(&self) -> bool {
        matches!(self.default, Some(DefaultValue::Computed))
            || self.attributes().default_is_verbatim
    }
}

impl Preset {
    /// The default that a field declares.
    pub fn of_field(field: &Field) -> Option<Self> {
        match (&field.attributes().default_doc, &field.default) {
            (_, None) => None,
            (Some(words), _) => Some(Self::Described(words.clone())),
            (None, Some(_)) if field.attributes().shown_default.is_some() => {
                field.attributes().shown_default.clone().map(Self::imported)
            }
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
            DefaultValue::Literal(value) if is_withheld(value) => Self::imported(value.clone()),
            DefaultValue::Literal(value) => Self::Value(value.clone(), value.clone()),
            DefaultValue::Computed | DefaultValue::Withheld => Self::Withheld,
        }
    }

    fn imported(value: Written) -> Self {
        match value.as_text() {
            Some(COMPUTED) => Self::Described(VARIES.into()),
            _ => Self::Imported(value),
        }
    }

    /// The whole value with nothing hidden, if it is known and always the same. It must not be printed.
    pub fn steady_data(&self, graph: &Graph, field: FieldId, ty: TypeId) -> Option<Json> {
        let Self::Value(first, second) = self else {
            return None;
        };
        let [first, second] = [first, second].map(|value| graph.whole_data(field, ty, value));
        (first == second).then_some(first)
    }

    /// The names and values of a default that is a table.
    fn parts(&self) -> Option<&[(String, Written)]> {
        match self {
            Self::Value(Written::Map(parts), _) | Self::Imported(Written::Map(parts)) => {
                Some(parts)
            }
            _ => None,
        }
    }

    /// What the docs give as the default of a field, when a tool sets this above a weaker one.
    pub fn above(self, weaker: Option<Self>, graph: &Graph, field: FieldId) -> Self {
        let (kind, merge) = (
            &graph[graph[field].ty].kind,
            graph[field].attributes().merge,
        );
        let Some(own) = self.parts() else {
            return self;
        };
        // Parts that vary must not be shown.
        let weaker = weaker.filter(|it| {
            matches!(it, Self::Imported(_))
                || it.steady_data(graph, field, graph[field].ty).is_some()
        });
        match weaker.as_ref().and_then(Self::parts) {
            _ if kind.is_list() => Self::Described(BY_INDEX.into()),
            Some(parts) if matches!(kind, Kind::Map(_)) && merge.is_none() => {
                let kept = parts
                    .iter()
                    .filter(|it| own.iter().all(|own| own.0 != it.0));
                let all = Written::Map(kept.chain(own).cloned().collect());
                Self::Value(all.clone(), all)
            }
            _ => self,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(
            self,
            Self::Value(Written::Null, _) | Self::Imported(Written::Null)
        )
    }

    /// The part of a section's default that is for one of its fields.
    pub fn of_member(&self, graph: &Graph, section: SectionId, field: FieldId) -> Option<Self> {
        self.part(|value| match value {
            Written::Section(_, values) | Written::Variant(_, _, values) => {
                values.get(graph[section].position(field)).cloned()
            }
            Written::Map(entries) => routed_to(graph, section, field, entries),
            Written::Null => None,
            Written::Opaque => Some(Written::Opaque),
            _ => (graph[section].shorthand == Some(field)).then(|| value.clone()),
        })
    }

    /// The part of an enum's default that is the data of one variant, if it is of that variant.
    pub fn of_payload(&self, graph: &Graph, of: &Enum, index: usize) -> Option<Self> {
        let payload = of.variants[index].payload?;
        let part = self.part(|value| match value {
            _ if picked(graph, of, value) != Some(index) => None,
            Written::Variant(..) => Some(graph.payload_value(payload, value).clone()),
            Written::Map(_) => entry(value, of.payload_step(index)).cloned(),
            _ => None,
        });
        let is_known = |part: &Self| {
            !matches!(self, Self::Imported(Written::Text(_)))
                && matches!(part, Self::Value(..) | Self::Imported(_))
        };
        part.filter(is_known)
    }

    /// The part of a tuple's default that is for one item.
    pub fn of_item(&self, index: usize) -> Option<Self> {
        self.part(|value| match value {
            Written::List(items) | Written::Variant(_, _, items) => items.get(index).cloned(),
            _ => None,
        })
    }

    fn part(&self, pick: impl Fn(&Written) -> Option<Written>) -> Option<Self> {
        let (first, second) = match self {
            Self::Value(first, second) => (first, second),
            Self::Imported(value) if value.as_text().map(without_digest) != Some(HIDDEN) => {
                return pick(value).map(Self::imported);
            }
            _ => return Some(self.clone()),
        };
        match (pick(first), pick(second)) {
            (Some(first), Some(second)) => Some(Self::Value(first, second)),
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
        let mut secrecy = secrecy.clone();
        // The digest of a default that varies would say nothing.
        secrecy.has_digests = secrecy.has_digests
            && (!matches!(self, Self::Value(..)) || self.steady_data(graph, field, ty).is_some());
        let secrecy = &secrecy;
        let show = |value| graph.shown_value(field, ty, value, secrecy);
        let shown = match self {
            Self::Described(words) => return ShownDefault::Described(words.clone()),
            // A type that cannot write its values has no text to hide either.
            Self::Value(Written::Opaque, _) if !secrecy.is_declared() => None,
            Self::Value(first, second) => Some(show(first)).filter(|shown| *shown == show(second)),
            Self::Imported(value) => Some(ShownValue::new(as_json(value, secrecy))),
            Self::Withheld => {
                (secrecy.hides_all(graph, field, ty)).then(|| ShownValue::new(Json::text(HIDDEN)))
            }
        };
        shown.map_or(ShownDefault::Described(VARIES.into()), ShownDefault::Value)
    }

    /// For an enum with a tag, the default of that tag: the name of the variant alone.
    pub fn of_tag(&self, graph: &Graph, ty: TypeId) -> Option<Self> {
        let (Self::Value(first, second) | Self::Imported(first @ second), Kind::Enum(id)) =
            (self, &graph[ty].kind)
        else {
            return None;
        };
        let of = &graph[*id];
        let name = |value| {
            Some(Written::Text(
                of.variants[picked(graph, of, value)?].name.clone(),
            ))
        };
        of.tagging.tag()?;
        Some(Self::Value(name(first)?, name(second)?))
    }
}

/// Whether a default from an exported schema lacks any of its parts.
fn is_withheld(shown: &Written) -> bool {
    match shown {
        Written::List(items) => items.iter().any(is_withheld),
        Written::Map(entries) | Written::Struct(entries) => entries
            .iter()
            .any(|(name, part)| name.contains(HIDDEN) || is_withheld(part)),
        _ => (shown.as_text()).is_some_and(|text| text == COMPUTED || text.contains(HIDDEN)),
    }
}

/// A default from an exported schema as a merge takes it. Each withheld part is a value with no text.
pub(crate) fn known_part(shown: &Written) -> Written {
    match shown {
        Written::Map(entries) if entries.iter().all(|(name, _)| !name.contains(HIDDEN)) => {
            Written::Map(
                entries
                    .iter()
                    .map(|(name, part)| (name.clone(), known_part(part)))
                    .collect(),
            )
        }
        _ if is_withheld(shown) => Written::Opaque,
        _ => shown.clone(),
    }
}

/// An imported value as it stood in its file, with its digests only if `secrecy` asks for them.
fn as_json(value: &Written, secrecy: &Secrecy) -> Json {
    let shown = |text| {
        if secrecy.has_digests {
            text
        } else {
            without_digest(text)
        }
    };
    match value {
        Written::Text(text) => Json::scalar(shown(text)),
        Written::Quoted(text) => Json::text(text),
        Written::List(items) => Json::List(items.iter().map(|it| as_json(it, secrecy)).collect()),
        Written::Map(entries) | Written::Struct(entries) => Json::Object(
            entries
                .iter()
                .map(|(name, part)| (shown(name).into(), as_json(part, secrecy)))
                .collect(),
        ),
        Written::Null | Written::Opaque | Written::Section(..) | Written::Variant(..) => Json::Null,
    }
}

/// What a table for a section has for one of its fields, under any spelling of its keys.
fn routed_to(
    graph: &Graph,
    section: SectionId,
    field: FieldId,
    entries: &[(String, Written)],
) -> Option<Written> {
    let mut pending: Vec<_> = entries
        .iter()
        .rev()
        .map(|(key, value)| (key.clone(), value))
        .collect();
    let mut below = Vec::new();
    while let Some((key, value)) = pending.pop() {
        match (graph.route(section, &key, KeySyntax::Keys, false), value) {
            (Route::Field(start), _) if start.field != field => {}
            (Route::Field(start), _) if start.rest < key.len() => {
                below.push((key[start.rest..].into(), value.clone()))
            }
            (Route::Field(_), _) => return Some(value.clone()),
            (_, Written::Map(inner)) => {
                pending.extend(
                    inner
                        .iter()
                        .rev()
                        .map(|(step, value)| (name::join(&key, step), value)),
                );
            }
            _ => {}
        }
    }
    (!below.is_empty()).then_some(Written::Map(below))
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
fn picked(graph: &Graph, of: &Enum, value: &Written) -> Option<usize> {
    let name = match (value, of.tagging.tag()) {
        (Written::Variant(_, index, _), _) => return Some(*index),
        (Written::Map(_), Some(tag)) => entry(value, tag)?.as_text()?,
        (Written::Map(entries), None) if of.tagging == Tagging::Untagged => {
            let has_keys = |data: FieldId| {
                let has = |key| {
                    graph
                        .look_up(data, graph[data].ty, key, KeySyntax::Keys)
                        .is_some()
                };
                entries.iter().all(|(key, _)| has(key))
            };
            return (of.variants.iter()).position(|variant| variant.payload.is_some_and(has_keys));
        }
        (Written::Map(entries), None) => &entries.first()?.0,
        _ => value.as_text()?,
    };
    of.find(name.trim(), true)
}
