//! Tells the reader of a document what the schema says of its keys.

use crate::declare::Kind;
use crate::format::entries::{KeyKind, ValueKind};
use crate::name;
use crate::plan::{Body, KeySyntax, Plan, ROOT, Step};
use crate::report::secrecy;

/// What is left of a document's key when only the keys `below` a prefix are read. `None` if the key
/// belongs to another program.
pub(super) fn key_below<'k>(key: &'k str, below: Option<&str>) -> Option<&'k str> {
    let Some(prefix) = below else {
        return Some(key);
    };
    let steps: Vec<&str> = prefix.split('.').filter(|step| !step.is_empty()).collect();
    let (rest, steps_left) = name::skip_steps(key, &steps, &['.'])?;
    steps_left.is_empty().then_some(rest)
}

/// What the program expects under a key of a document, which may stand in a profile.
pub(super) fn key_kind(plan: &Plan, key: &str) -> Option<KeyKind> {
    let in_profile = || Some(key_below(key, Some("profiles"))?.split_once('.')?.1);
    kind_in_schema(plan, key).or_else(|| kind_in_schema(plan, in_profile()?))
}

fn kind_in_schema(plan: &Plan, key: &str) -> Option<KeyKind> {
    let id = plan.find(plan[ROOT].state, key, KeySyntax::Keys)?;
    let (node, mut item) = (&plan[id], id);
    while let Body::List(inner) = plan[item].body {
        item = inner;
    }
    let value = match plan[item].shape.kind {
        Kind::Bool if item == id => ValueKind::Bool,
        Kind::Bool | Kind::Number(_) | Kind::Enum(_) | Kind::Address(_) => ValueKind::Word,
        Kind::Section(_) | Kind::Map(_) => ValueKind::Table,
        Kind::Union(_) if plan.has_keys(item) => ValueKind::Table,
        _ => ValueKind::Text,
    };
    Some(KeyKind {
        value,
        is_declared: matches!(node.step, Step::Field),
        is_hidden: node.hidden || (value == ValueKind::Text && !secrecy::is_plain_key(key)),
    })
}
