//! Tells the reader of a document what the schema says of its keys.

use crate::format::entries::{KeyKind, ValueKind};
use crate::name;
use crate::report::secrecy;
use crate::schema::{Graph, KeySyntax, Kind};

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

/// What the program expects under a key of a document, which may stand in a profile.
pub(crate) fn key_kind(graph: &Graph, key: &str) -> Option<KeyKind> {
    let in_profile = || Some(key_below(key, Some("profiles"))?.split_once('.')?.1);
    kind_in_schema(graph, key).or_else(|| kind_in_schema(graph, in_profile()?))
}

fn kind_in_schema(graph: &Graph, key: &str) -> Option<KeyKind> {
    let found = graph.find(key, KeySyntax::Keys)?;
    let mut item = found.ty;
    while let Kind::List(inner) | Kind::Set(inner) = graph[item].kind {
        item = inner;
    }
    let value = match graph[item].kind {
        Kind::Bool if item == found.ty => ValueKind::Bool,
        Kind::Bool | Kind::Number(_) | Kind::Choice(_) | Kind::Address(_) => ValueKind::Word,
        Kind::Map(_) => ValueKind::Table,
        _ if graph.has_keys(item) => ValueKind::Table,
        _ => ValueKind::Text,
    };
    // Text under a name that a user chose is hidden whatever that name is.
    let is_hidden_text = !found.ends_in_name || !secrecy::is_plain_key(key);
    Some(KeyKind {
        value,
        is_declared: found.ends_in_name,
        is_hidden: graph.is_credential(&found, key) || (value == ValueKind::Text && is_hidden_text),
    })
}
