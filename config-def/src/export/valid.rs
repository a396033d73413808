//! The type of a node and the values that it allows, as data and in words.

use crate::declare::{Choices, Kind, Payload, Variant};
use crate::name::suggest;
use crate::plan::{Body, Node, NodeId, Plan, Step};
use crate::rules::{Limits, ValidChoices};
use crate::scalar::Number;
use std::ops::Bound;

/// One of the values that a key can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub(super) name: &'static str,
    pub(super) aliases: &'static [&'static str],
    pub(super) doc: &'static str,
    pub(super) deprecated: Option<&'static str>,
}

impl Choice {
    fn new(name: &'static str, variant: Option<&'static Variant>) -> Self {
        Self {
            name,
            aliases: variant.map_or(&[], |variant| variant.aliases),
            doc: variant.map_or("", |variant| variant.doc),
            deprecated: variant.and_then(|variant| variant.deprecated),
        }
    }

    /// The value as a user writes it.
    pub fn name(&self) -> &str {
        self.name
    }

    /// The `///` comment of the variant. It is empty for a strum enum and for `one_of`.
    pub fn doc(&self) -> &str {
        self.doc
    }

    /// Why the value should no longer be used.
    pub fn deprecated(&self) -> Option<&str> {
        self.deprecated
    }
}

/// The node inside all lists and maps: the one that `range` and the like apply to.
pub(super) fn innermost(plan: &Plan, id: NodeId) -> NodeId {
    match plan[id].body {
        Body::List(item) | Body::Map(item) => innermost(plan, item),
        _ => id,
    }
}

/// Whether a node is an enum whose variant a key picks.
pub(super) fn has_tag(plan: &Plan, id: NodeId) -> bool {
    matches!(plan[id].body, Body::Union(union, _) if union.tag().is_some())
}

/// Whether a node is a map whose entries stand beside declared keys: those of its section, or a tag.
pub(super) fn takes_the_rest(plan: &Plan, id: NodeId) -> bool {
    let node = &plan[id];
    let beside_tag = node.parent.is_some_and(|parent| has_tag(plan, parent));
    matches!(node.body, Body::Map(_)) && (node.is_flattened() || beside_tag)
}

pub(super) fn type_name(plan: &Plan, id: NodeId) -> String {
    let node = &plan[id];
    let of_item = |item: NodeId| match has_tag(plan, item) {
        true => "section".into(),
        false => type_name(plan, item),
    };
    let name = match (&node.body, node.shape.kind) {
        (Body::List(item), _) => return format!("list of {}", of_item(*item)),
        (Body::Map(entry), _) if takes_the_rest(plan, id) => return of_item(*entry),
        (Body::Map(entry), _) => return format!("map of {}", of_item(*entry)),
        (Body::Union(union, scopes), _) if union.tag().is_none() => {
            let mut names = Vec::new();
            for name in scopes.iter().map(|&scope| of_item(scope)) {
                if !names.contains(&name) {
                    names.push(name);
                }
            }
            return names.join(" or ");
        }
        (Body::Union(..) | Body::Section(None), _) | (_, Kind::Enum(_)) => "enum",
        (Body::Section(_), _) => "section",
        (_, Kind::Bool) => "boolean",
        (_, Kind::Number(numeric)) => numeric.name(),
        (_, Kind::Text) => "string",
        (_, Kind::Char) => "character",
        (_, Kind::Path) => "path",
        (_, Kind::Address(address)) => address.name(),
        (_, Kind::Parsed(name)) => name,
        _ => "any",
    };
    name.into()
}

/// The names that a node accepts. Of an untagged enum, these are the variants with no data.
pub(super) fn choices(plan: &Plan, id: NodeId) -> Vec<Choice> {
    let node = &plan[id];
    let (choices, units_only) = match (&node.body, node.shape.kind) {
        (Body::Union(union, _), _) => (Choices::Derived(union.variants), union.tag().is_none()),
        (_, Kind::Enum(choices)) => (choices, false),
        _ => {
            return (node.rules.one_of.iter())
                .map(|name| Choice::new(name, None))
                .collect();
        }
    };
    let valid = ValidChoices::new(choices, node.rules);
    let is_name = |&index: &usize| {
        !units_only || (choices.variant(index)).is_some_and(|v| matches!(v.payload, Payload::Unit))
    };
    let choice = |index| Choice::new(choices.name(index), choices.variant(index));
    valid.indexes().filter(is_name).map(choice).collect()
}

/// A bound that cannot be read is a fault of the schema, which a load reports.
pub(super) fn limits(node: &Node) -> Option<Limits> {
    let Kind::Number(numeric) = node.shape.kind else {
        return None;
    };
    Limits::new(node.rules.range.as_ref()?, numeric, node.unit).ok()
}

pub(super) fn range(node: &Node) -> (Bound<String>, Bound<String>) {
    let Some(limits) = limits(node) else {
        return (Bound::Unbounded, Bound::Unbounded);
    };
    let bound = |number: Option<Number>, included| match number {
        None => Bound::Unbounded,
        Some(number) if included => Bound::Included(limits.write(number)),
        Some(number) => Bound::Excluded(limits.write(number)),
    };
    (
        bound(limits.start, true),
        bound(limits.end, limits.end_included),
    )
}

/// An item shares the rules of its list or map, but `length` is not about it.
fn length_limits(node: &Node) -> Option<Limits> {
    let length = node.rules.length.as_ref();
    Limits::of_length(length.filter(|_| !matches!(node.step, Step::Item | Step::Entry))?).ok()
}

pub(super) fn length(node: &Node) -> (Option<usize>, Option<usize>) {
    let Some(limits) = length_limits(node) else {
        return (None, None);
    };
    let count = |number: Option<Number>| usize::try_from(number?.bits()).ok();
    let excess = usize::from(!limits.end_included);
    (
        count(limits.start),
        count(limits.end).map(|end| end.saturating_sub(excess)),
    )
}

pub(super) fn in_words(plan: &Plan, id: NodeId) -> String {
    let node = &plan[id];
    let is_collection = matches!(node.body, Body::List(_) | Body::Map(_));
    let mut parts = Vec::new();
    let inner = innermost(plan, id);
    // The tag of an item is a key of its own, which names the variants.
    if inner == id || plan.is_plain(inner) {
        let each = if is_collection && plan[inner].rules.range.is_some() {
            "each "
        } else {
            ""
        };
        parts.push(format!("{each}{}", alternatives(plan, inner)));
    }
    let noun = if is_collection { "item" } else { "character" };
    parts.extend(length_limits(node).map(|limits| limits.counting(noun)));
    parts.extend(
        node.rules
            .pattern
            .map(|pattern| format!("matches {pattern}")),
    );
    let described = node.rules.checks.iter().filter_map(|check| check.describe);
    parts.extend(described.map(|describe| describe()));
    if let (Kind::Number(numeric), Some(unit), Some(_)) =
        (plan[inner].shape.kind, plan[inner].unit, node.extra.unit)
    {
        parts.push(format!("a bare number counts {}", unit.name(numeric)));
    }
    parts.extend(node.extra.none.map(|none| format!("{none} means none")));
    parts.retain(|part| !part.is_empty());
    parts.join("; ")
}

/// The names and the range of one value, with those of an untagged enum's variants.
fn alternatives(plan: &Plan, id: NodeId) -> String {
    let names = choices(plan, id).iter().map(|choice| choice.name).collect();
    let mut parts = vec![suggest::sorted(names)];
    parts.extend(limits(&plan[id]).map(|limits| limits.to_string()));
    if matches!(&plan[id].body, Body::Union(union, _) if union.tag().is_none()) {
        for &scope in plan.scopes(id) {
            if !matches!(plan[scope].body, Body::Section(None)) {
                let (kind, rules) = (type_name(plan, scope), in_words(plan, scope));
                parts.push(match rules.is_empty() {
                    true => format!("any {kind}"),
                    false => format!("{kind} ({rules})"),
                });
            }
        }
    }
    parts.retain(|part| !part.is_empty());
    parts.join(", or ")
}
