//! A key's default, as far as it may be shown. No other part of the docs sees a value.

use super::json::{Json, quoted};
use super::prose::is_unprintable;
use crate::declare::{Choices, DefaultValue, Kind, Written};
use crate::name;
use crate::plan::{Body, NodeId, Plan};
use crate::report::secrecy;
use crate::scalar::{Numeric, Unit};

#[derive(Clone)]
pub(super) struct Preset {
    pub text: String,
    /// Such as `5 minutes`, where that says more than the text.
    pub human: Option<String>,
    pub is_number: bool,
    /// The value for a file. There is none when the text is not the whole default.
    pub value: Option<Json>,
}

impl Preset {
    /// There is none for a `None` that has no text.
    pub fn new(plan: &Plan, id: NodeId, default: &Written) -> Option<Self> {
        let canonical = plan.canonical(id, default);
        let (text, value) = match (default, &plan[id].body) {
            (Written::Null, _) => (canonical?.into_owned(), to_json(plan, id, default)),
            _ if plan[id].secret => (secrecy::HIDDEN.into(), None),
            (Written::Variant(_, index, values), Body::Union(union, _))
                if union.tag().is_some() =>
            {
                let name = union.variants[*index].name;
                (name.into(), values.is_empty().then(|| Json::text(name)))
            }
            (Written::Text(name), Body::Union(union, _)) if union.tag().is_some() => {
                // Any other text in place of the enum may be a connection string.
                match Choices::Derived(union.variants).find(name.trim(), true) {
                    Some(_) => (name.to_string(), Some(Json::text(name))),
                    None => (secrecy::HIDDEN.into(), None),
                }
            }
            _ => match to_json(plan, id, default) {
                Some(value) => {
                    let text = canonical.map_or_else(|| value.inline(": "), String::from);
                    (text, Some(value))
                }
                None => (secrecy::HIDDEN.into(), None),
            },
        };
        let shown = masked(&text);
        Some(Self {
            human: human(plan, id, &shown),
            is_number: matches!(plan[id].shape.kind, Kind::Number(_)) && value.is_some(),
            value: value.filter(|_| shown == text),
            text: shown,
        })
    }

    /// The text, in quotes where it would be unclear where it starts and ends.
    pub fn unmistakable(&self) -> String {
        let text = &self.text;
        match &self.value {
            Some(Json::List(items)) if items.is_empty() => "[]".into(),
            _ if text.is_empty() || text.trim() != text || text.contains(is_unprintable) => {
                quoted(text)
            }
            _ => text.clone(),
        }
    }
}

/// A text without a URL's user part and the like. An author's default may span lines.
fn masked(text: &str) -> String {
    let mask = |line| match secrecy::looks_plain(line) {
        true => line.into(),
        false => secrecy::value(line),
    };
    text.split_inclusive(['\n', '\r']).map(mask).collect()
}

/// A value as a file would give it, unless some of it must not be shown.
fn to_json(plan: &Plan, id: NodeId, value: &Written) -> Option<Json> {
    let node = &plan[id];
    let inner = plan.scopes(id).first().copied();
    match value {
        Written::Null => Some(
            plan.canonical(id, value)
                .map_or(Json::Null, |t| Json::scalar(&t)),
        ),
        _ if node.secret => None,
        Written::List(items) => {
            let items = items.iter().map(|item| to_json(plan, inner?, item));
            Some(Json::List(items.collect::<Option<_>>()?))
        }
        Written::Map(entries) => {
            let entry =
                |(name, value): &(String, _)| Some((name.clone(), to_json(plan, inner?, value)?));
            Some(Json::Object(
                entries.iter().map(entry).collect::<Option<_>>()?,
            ))
        }
        Written::Section(_, values) => fields(plan, id, values).map(Json::Object),
        Written::Variant(union, index, values) => {
            let (scope, name) = (plan.scopes(id)[*index], union.variants[*index].name);
            let payload = match (plan[scope].field, values.first()) {
                (Some(_), Some(value)) => to_json(plan, scope, value)?,
                (None, None) if union.tag().is_none() => Json::text(name),
                _ => Json::Object(fields(plan, scope, values)?),
            };
            Some(match (union.tag(), payload) {
                (Some(tag), Json::Object(mut entries)) => {
                    entries.insert(0, (tag.into(), Json::text(name)));
                    Json::Object(entries)
                }
                (_, payload) => payload,
            })
        }
        // One text for a whole map or section may hold any of its values.
        _ if node.hidden || !(plan.is_plain(id) || matches!(node.body, Body::Any(_))) => None,
        Written::Quoted(text) => Some(Json::text(text)),
        Written::Text(_) => {
            let text = plan.canonical(id, value)?;
            Some(match node.shape.kind {
                Kind::Bool | Kind::Number(_) | Kind::Union(_) | Kind::Serde => Json::scalar(&text),
                _ => Json::text(&text),
            })
        }
    }
}

fn fields(plan: &Plan, section: NodeId, values: &[Written]) -> Option<Vec<(String, Json)>> {
    let mut entries = Vec::new();
    for (id, value) in plan.children(section).zip(values) {
        let field = plan[id].field?;
        match to_json(plan, id, value)? {
            Json::Null if matches!(field.default, DefaultValue::None) => {}
            Json::Object(inner) if field.is_flattened() => entries.extend(inner),
            value => entries.push((field.name.into(), value)),
        }
    }
    Some(entries)
}

/// A bare number in the units that people count in. An integer has the unit that its name ends in.
fn human(plan: &Plan, id: NodeId, text: &str) -> Option<String> {
    let node = &plan[id];
    let count: u64 = text.parse().ok().filter(|&count| count > 0)?;
    let last_word = &node.name()[name::last_word_start(node.name())..];
    let (numeric, unit) = match node.shape.kind {
        Kind::Number(numeric @ (Numeric::Duration | Numeric::Size)) => (numeric, node.unit),
        Kind::Number(_) if last_word.eq_ignore_ascii_case("bytes") => (Numeric::Size, None),
        // An integer need not be a duration, so `window_h` and `start_day` give it no unit.
        Kind::Number(_) if last_word.len() > 1 && last_word.ends_with('s') => {
            (Numeric::Duration, Some(Unit::of_key(node.name())?))
        }
        _ => return None,
    };
    let human = numeric.human(numeric.read(text, unit).ok()?);
    // A long run of days, hours and minutes, such as that of `i64::MAX`, helps nobody.
    let is_brief = human.split(' ').count() <= 4;
    (is_brief && !human.starts_with(&format!("{count} "))).then_some(human)
}
