//! Turns the text that a caller gives for a key into a value in a format's own types.
//!
//! Nothing is judged here. Text that its type does not read stays text, and the trial load says why.

use super::document::FileParser;
use super::naming::{Naming, Writing};
use super::path::{FileKey, KeyStep, KeyTarget};
use crate::format::Format;
use crate::report::messages::edit::Obstacle;
use crate::scalar::{self, Numeric, Unit, list};
use crate::schema::Json;
use crate::schema::{Kind, Tagging};

/// The value that `text` means for a key. It is read as the text of a variable is.
pub(super) fn typed(naming: &Naming, key: &FileKey, text: &str) -> Json {
    let format = naming.format;
    let is_json = list::is_array(text) || text.trim_start().starts_with('{');
    let Some((_, ty)) = naming.declaration(key) else {
        return match key.names {
            KeyTarget::Includes | KeyTarget::Content(_) if is_json => from_json(text),
            KeyTarget::Includes if !format.is_flat() && list::items(text).count() > 1 => {
                Json::List(list::items(text).map(|at| Json::text(&text[at])).collect())
            }
            KeyTarget::Includes | KeyTarget::Content(_) => Json::scalar(text),
            _ => Json::text(text),
        };
    };
    let (graph, trimmed) = (&*naming.graph, text.trim());
    let is_entry = matches!(key.steps.last(), Some(KeyStep::Chosen(_)));
    let names_variant = match graph[ty].kind {
        Kind::Choice(id) | Kind::Enum(id) => graph[id].find(trimmed, true).is_some(),
        _ => false,
    };
    if text == "null" && (graph[ty].optional || is_entry) && !names_variant {
        return Json::Null;
    }
    let inside = |name: &str, text: &str| {
        let value = typed(naming, &naming.follow(key, name, Writing::Nested), text);
        (name.to_owned(), value)
    };
    let takes_table = !graph[ty].kind.is_list() && !graph.is_plain(ty);
    match &graph[ty].kind {
        kind if is_json && !kind.is_scalar() && (list::is_array(text) || takes_table) => {
            from_json(text)
        }
        kind if kind.is_list() => {
            let items = list::items(text).enumerate();
            let item = |(index, at)| typed(naming, &naming.item(key, index), &text[at]);
            Json::List(items.map(item).collect())
        }
        Kind::Map(_) => {
            let entries = list::items(text).map(|at| text[at].split_once('='));
            let entries =
                entries.map(|entry| entry.map(|(name, text)| inside(name.trim(), text.trim())));
            (entries.collect::<Option<_>>()).map_or(Json::text(text), Json::Object)
        }
        Kind::Section(_) | Kind::Enum(_) if shorthand(naming, key).is_some() => Json::Object(
            Vec::from_iter(shorthand(naming, key).map(|name| inside(name, text))),
        ),
        Kind::Bool => scalar::boolean(text).map_or(Json::text(text), |flag| Json::bare(&flag)),
        Kind::Number(numeric) => number(format, *numeric, trimmed),
        Kind::Enum(id) if graph[*id].tagging == Tagging::Untagged => Json::scalar(text),
        kind if kind.is_open() => Json::scalar(text),
        _ => Json::text(text),
    }
}

/// The type of a value that serde reads. No schema has it, so only a load can tell.
pub(crate) enum SerdeType {
    Text,
    Bool,
    /// A list, with the type of each item.
    List(Vec<Self>),
    Other,
}

impl SerdeType {
    /// The value of this type that `text` means. `None` if the text gives no such value.
    pub(super) fn value_of(&self, text: &str) -> Option<Json> {
        Some(match self {
            Self::Text => Json::text(text),
            Self::Bool => Json::bare(&scalar::boolean(text).ok()?),
            Self::List(types) if types.len() == list::items(text).count() => {
                let items = types.iter().zip(list::items(text));
                let items = items.map(|(ty, at)| ty.value_of(&text[at]));
                Json::List(items.collect::<Option<_>>()?)
            }
            Self::List(_) => return None,
            Self::Other => Json::scalar(text),
        })
    }
}

/// The key that a single value in place of a section or enum is for: its shorthand or its tag.
pub(super) fn shorthand<'k>(naming: &'k Naming, key: &FileKey) -> Option<&'k str> {
    let graph = &*naming.graph;
    match naming.kind(key)? {
        Kind::Section(section) => Some(&graph[graph[*section].shorthand?].name),
        Kind::Enum(id) => graph[*id].tagging.tag(),
        _ => None,
    }
}

/// Whether the keys of a table are just its [`shorthand`].
pub(super) fn is_shorthand_alone(
    naming: &Naming,
    key: &FileKey,
    entries: &[(String, Json)],
) -> bool {
    matches!(entries, [(name, _)] if Some(&**name) == shorthand(naming, key))
}

fn from_json(text: &str) -> Json {
    let parser = FileParser {
        format: Format::Json,
        kind_of_key: None,
    };
    let document = parser.read(text);
    document.map_or(Json::text(text), |json| json.value(json.root))
}

fn number(format: Format, numeric: Numeric, text: &str) -> Json {
    let number = match numeric.read(text, None) {
        Ok(number) if !matches!(numeric, Numeric::Duration | Numeric::Size) => number,
        _ => return Json::scalar(text),
    };
    let canonical = numeric.write(number, None);
    let has_radix = ["0x", "0o"].iter().any(|radix| {
        let digits = text.strip_prefix(radix);
        digits.is_some_and(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
    });
    match (numeric, Json::scalar(text)) {
        (_, bare @ Json::Bare(_)) => bare,
        // Other readers of TOML refuse an integer beyond 64 bits with a sign.
        (Numeric::Integer(_), _) if format == Format::Toml && canonical.parse::<i64>().is_err() => {
            Json::Text(canonical)
        }
        (Numeric::Integer(_), _) if has_radix && format != Format::Json => Json::Bare(text.into()),
        (Numeric::Integer(_), _) => Json::Bare(canonical),
        _ => Json::scalar(&canonical),
    }
}

/// The same value under a name whose bare numbers count `unit`, as an alias may.
pub(super) fn in_unit(naming: &Naming, key: &FileKey, value: &Json, unit: Option<Unit>) -> Json {
    if unit == key.unit || !holds_durations(naming, key) {
        return value.clone();
    }
    // One text may hold a whole list or map.
    let parts = match value {
        Json::Bare(text) | Json::Text(text) => typed(naming, key, text),
        _ => value.clone(),
    };
    match recount(&parts, key.unit, unit) {
        recounted if recounted == parts => value.clone(),
        recounted => recounted,
    }
}

/// Whether a key is a duration, or a list or map of them.
pub(super) fn holds_durations(naming: &Naming, key: &FileKey) -> bool {
    naming
        .declaration(key)
        .is_some_and(|(_, ty)| naming.graph.holds_durations(ty))
}

/// Rewrites each duration in a value that would read differently in the unit `to`.
fn recount(value: &Json, from: Option<Unit>, to: Option<Unit>) -> Json {
    match value {
        Json::Null => Json::Null,
        Json::Bare(text) | Json::Text(text) => Numeric::Duration
            .recount(text, from, to)
            .map_or_else(|| value.clone(), |text| Json::scalar(&text)),
        Json::List(items) => Json::List(items.iter().map(|item| recount(item, from, to)).collect()),
        Json::Object(entries) => {
            let entry = |(name, inner): &(String, Json)| (name.clone(), recount(inner, from, to));
            Json::Object(entries.iter().map(entry).collect())
        }
    }
}

/// A value as the one text that a flat format holds. `None` if the format has no text for it.
pub(super) fn as_one_text(format: Format, value: &Json) -> Option<Json> {
    Some(match value {
        // An empty variable sets nothing.
        Json::List(items) if items.is_empty() => Json::text("[]"),
        Json::Null | Json::Object(_) if format != Format::Dotenv => return None,
        Json::Null => Json::Bare("null".into()),
        _ => Json::Text(value.one_text()),
    })
}

/// The keys of the lists in the value of `key`, without those inside other lists.
pub(super) fn keys_of_lists(key: &str, value: &Json) -> Vec<String> {
    match value {
        Json::List(_) => vec![key.into()],
        Json::Object(entries) => entries
            .iter()
            .flat_map(|(name, inner)| keys_of_lists(&crate::name::join(key, name), inner))
            .collect(),
        _ => Vec::new(),
    }
}

/// Changes a part of a value, or with `None` removes it. It fails for an item past the end of a list.
pub(super) fn change_part(value: &mut Json, steps: &[KeyStep], new: Option<&Json>) -> Option<()> {
    let Some((step, rest)) = steps.split_first() else {
        *value = new?.clone();
        return Some(());
    };
    let is_removal = new.is_none() && rest.is_empty();
    let part = match (step, value) {
        (_, Json::List(items)) => {
            let index: usize = step.text().parse().ok()?;
            if new.is_some() && index == items.len() {
                items.push(Json::Null);
            }
            if is_removal && index < items.len() {
                items.remove(index);
                return Some(());
            }
            items.get_mut(index)?
        }
        (_, Json::Object(entries)) => {
            let is_named = |(name, _): &(String, Json)| match step {
                KeyStep::Declared(declared) => {
                    crate::name::fold(name) == crate::name::fold(declared)
                }
                step => *name == step.text(),
            };
            let at = entries.iter().position(is_named);
            if is_removal {
                entries.remove(at?);
                return Some(());
            }
            if at.is_none() && new.is_some() {
                entries.push((step.text(), Json::Null));
            }
            let at = at.or(new.map(|_| entries.len() - 1))?;
            &mut entries[at].1
        }
        (_, value) => {
            *value = match step {
                KeyStep::Index(_) => Json::List(Vec::new()),
                _ => Json::Object(Vec::new()),
            };
            return new.and_then(|_| change_part(value, steps, new));
        }
    };
    change_part(part, rest, new)
}

/// A value inside new tables and lists.
pub(super) fn wrapped(steps: &[KeyStep], value: &Json) -> Result<Json, Obstacle> {
    let mut whole = Json::Null;
    change_part(&mut whole, steps, Some(value)).ok_or(Obstacle::PastTheEnd(0))?;
    Ok(whole)
}
