//! Tells the reader of a document what the schema says of its keys.

use crate::format::entries::{KeyKind, ValueKind};
use crate::name;
use crate::report::secrecy;
use crate::schema::{Graph, KeySyntax, Kind, Tagging, TypeId};

/// What is left of a document's key when only the keys `below` a prefix are read. `None` if the key
/// belongs to another program.
pub(crate) fn key_below<'k>(key: &'k str, below: Option<&str>) -> Option<&'k str> {
    let Some(prefix) = below else {
        return Some(key);
    };
    let steps: Vec<&str> = prefix.split('.').filter(|step| !step.is_empty()).collect();
    let (rest, steps_left) = name::skip_steps(key, &steps, &['.'])?;
    steps_left.is_empty().then_some(rest)
}

/// What the program expects under a key of a document, which may stand in a profile or below one of
/// the prefix `overrides`.
pub(crate) fn key_kind(graph: &Graph, overrides: &[String], key: &str) -> Option<KeyKind> {
    let kind = |key: &str| {
        kind_in_schema(
            graph,
            graph.without_override(key, overrides, KeySyntax::Keys),
        )
    };
    let in_profile = || Some(key_below(key, Some("profiles"))?.split_once('.')?.1);
    kind(key).or_else(|| kind(in_profile()?))
}

fn kind_in_schema(graph: &Graph, key: &str) -> Option<KeyKind> {
    let found = graph.find(key, KeySyntax::Keys)?;
    let item_of = |mut ty: TypeId| {
        while let Kind::List(inner) | Kind::Set(inner) = graph[ty].kind {
            ty = inner;
        }
        ty
    };
    let whole = item_of(found.ty);
    let is_section = matches!(graph[whole].kind, Kind::Map(_)) || graph.has_keys(whole);
    let shorthand = graph.shorthand_of(whole);
    let item = shorthand.map_or(whole, |field| item_of(graph[field].ty));
    let value = match graph[item].kind {
        Kind::Bool if item == found.ty => ValueKind::Bool,
        Kind::Bool | Kind::Number(_) | Kind::Choice(_) | Kind::Address(_) => ValueKind::Word,
        Kind::Enum(id) if graph[id].tagging != Tagging::Untagged => ValueKind::Word,
        Kind::Map(_) => ValueKind::Table,
        _ if graph.has_keys(item) => ValueKind::Table,
        _ => ValueKind::Text,
    };
    let is_unknown = matches!(graph[item].kind, Kind::Serde | Kind::Deferred);
    // Text under a name that a user chose is hidden whatever that name is.
    let is_hidden_text = !(found.ends_in_name || is_unknown) || !secrecy::is_plain_key(key);
    Some(KeyKind {
        value,
        is_section,
        is_declared: found.ends_in_name,
        is_unknown,
        is_hidden: graph.is_credential(&found, key) || (value == ValueKind::Text && is_hidden_text),
    })
}
