//! Lists a tree as full keys with their canonical texts. Dumps, pairs and reloads are made of these rows.

use crate::merge::{NodeId, Outcome, Part, Step, Tree};
use crate::name;
use crate::report::secrecy::{Raw, Sensitivity, Shown, reveal};
use crate::schema::{Json, Kind, Tagging};
use std::collections::HashMap;

/// One key with its final value. A list of plain values is one row.
#[derive(Clone)]
pub(crate) struct Row {
    pub node: NodeId,
    role: RowRole,
    /// The full key with every name as it is written, so it may hold a secret.
    pub key: String,
    /// The canonical text of the value. There is none for a `None` and for an empty map.
    text: Option<String>,
    /// Inside a `Deferred`, this stands for the overridden values that its plugin may still use.
    digest: u64,
}

/// What the text of a row is.
#[derive(Clone, Copy, PartialEq)]
enum RowRole {
    Value,
    /// The name of the variant of the enum at the row's node.
    Tag,
    /// `null` or `{}`, for an item, entry, section or variant that is there but has no value inside.
    Placeholder,
    /// One JSON text for a list in a `Value` that holds maps.
    Nested,
}

/// What the rows make of a list in a `Value` that holds maps.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum NestedLists {
    ByKey,
    Whole,
}

impl Row {
    /// Calls `visit` with each row at or below a node, in declared order.
    pub fn each(tree: &Tree, node: NodeId, visit: &mut dyn FnMut(Self)) {
        Self::each_with(tree, node, NestedLists::ByKey, visit);
    }

    pub(super) fn each_with(
        tree: &Tree,
        node: NodeId,
        lists: NestedLists,
        visit: &mut dyn FnMut(Self),
    ) {
        add_rows(
            tree,
            node,
            &mut tree.key_below(Tree::ROOT, node),
            0,
            lists,
            visit,
        );
    }

    /// The rows at or below a node.
    pub fn all(tree: &Tree, node: NodeId) -> Vec<Self> {
        let mut rows = Vec::new();
        Self::each(tree, node, &mut |row| rows.push(row));
        rows
    }

    /// Whether the row is the tag of the enum at its node.
    #[cfg(all(feature = "cli", feature = "edit"))]
    pub fn is_tag(&self) -> bool {
        self.role == RowRole::Tag
    }

    pub fn text(&self) -> Option<Raw<'_>> {
        self.text.as_deref().map(Raw::new)
    }

    /// All that makes two values of a key differ. It holds secrets.
    pub fn content(&self) -> Option<(&str, u64)> {
        Some((self.text.as_deref()?, self.digest))
    }

    /// Whether the value is a list with no items. Its text is empty, but people write it as `[]`.
    pub fn is_empty_list(&self, tree: &Tree) -> bool {
        tree.list_items(self.node)
            .is_some_and(|items| items.len() == 0)
    }

    /// How much of the value may be shown. For a list it is the least that any item allows.
    pub fn sensitivity(&self, tree: &Tree) -> Sensitivity {
        match self.role {
            RowRole::Value => tree.sensitivity(self.node),
            RowRole::Tag | RowRole::Placeholder => tree.sensitivity_of_tag(self.node),
            RowRole::Nested => Sensitivity::Secret,
        }
    }

    /// The value, less what must stay hidden.
    pub fn revealed(&self, tree: &Tree) -> Option<String> {
        match self.role {
            _ if tree[self.node].outcome == Outcome::Opaque => Some(Shown::HIDDEN.into()),
            RowRole::Value => self.text().and_then(|_| tree.revealed_text(self.node)),
            RowRole::Tag | RowRole::Placeholder | RowRole::Nested => {
                Some(reveal(self.text()?, self.sensitivity(tree)).into_owned())
            }
        }
    }

    /// The key, safe to print.
    pub fn shown_key(&self, tree: &Tree) -> Shown {
        match tree.has_chosen_name(self.node) {
            false => Shown::brief(&self.key),
            true if self.role == RowRole::Tag => tree.key_to_set(self.node),
            true => tree.key(self.node),
        }
    }

    /// As [`Self::revealed`], for people to read.
    pub fn readable(&self, tree: &Tree) -> Option<String> {
        let text = self.revealed(tree)?;
        Some(if text.is_empty() && self.is_empty_list(tree) {
            "[]".into()
        } else {
            text
        })
    }

    /// The value as a dump may show it.
    pub fn shown(&self, tree: &Tree) -> Option<Shown> {
        Some(Shown::quoted(
            Raw::new(&self.readable(tree)?),
            Sensitivity::Public,
        ))
    }
}

/// `key` is the full key of the node. Gives whether any of its rows has a text.
fn add_rows(
    tree: &Tree,
    node: NodeId,
    key: &mut String,
    digest: u64,
    lists: NestedLists,
    visit: &mut dyn FnMut(Row),
) -> bool {
    let digest = tree.digest_of_overridden(node, digest);
    let row = |role, key: &str, text: Option<&str>| Row {
        node,
        role,
        key: key.into(),
        text: text.map(String::from),
        digest,
    };
    if let Some(text) = tree.text(node) {
        // An enum with no key of its own has the name of its variant as one.
        let is_external = tree
            .enum_of(node)
            .is_some_and(|of| of.tagging == Tagging::External);
        if is_external
            && tree.variant(node).is_some()
            && (node == Tree::ROOT
                || tree.field(node).is_flattened() && tree[node].step == Step::Field)
        {
            visit(row(
                RowRole::Placeholder,
                &name::join(key, &text),
                Some("{}"),
            ));
            return true;
        }
        visit(row(RowRole::Value, key, Some(&text)));
        return true;
    }
    if lists == NestedLists::Whole
        && *tree.kind(node) == Kind::Any
        && tree.list_items(node).is_some()
    {
        visit(row(
            RowRole::Nested,
            key,
            Some(&json(tree, node).one_text()),
        ));
        return true;
    }
    let (mut has_text, mut has_parts) = (false, false);
    for part in tree.parts(node) {
        has_parts = true;
        match part {
            Part::Tag { key: tag, variant } => {
                visit(row(RowRole::Tag, &name::join(key, tag), Some(variant)));
                has_text = true;
            }
            Part::Node(child) => {
                let length = key.len();
                extend_key(tree, key, child);
                has_text |= add_rows(tree, child, key, digest, lists, visit);
                key.truncate(length);
            }
        }
    }
    if let Some(text) = placeholder(tree, node).filter(|_| !has_text) {
        visit(row(RowRole::Placeholder, key, Some(text)));
        return true;
    }
    let is_section = matches!(tree[node].outcome, Outcome::Section(_));
    if !(has_parts || is_section || tree.is_inline(node) || key.is_empty()) {
        visit(row(RowRole::Value, key, None));
    }
    has_text
}

/// A `Value` as JSON.
fn json(tree: &Tree, node: NodeId) -> Json {
    let children = tree.children(node).iter();
    match tree[node].outcome {
        Outcome::List(_) => Json::List(children.map(|item| json(tree, item)).collect()),
        Outcome::Map(_) => {
            let entry = |entry| (tree.step_text(entry).into(), json(tree, entry));
            Json::Object(children.map(entry).collect())
        }
        _ => (tree.json(node, &|node| tree.scalar_text(node).map(String::from)))
            .unwrap_or(Json::Null),
    }
}

/// Adds the step of a node to the key of its parent. In a map of maps, only brackets tell where a name
/// with a dot ends.
fn extend_key(tree: &Tree, key: &mut String, node: NodeId) {
    let step = tree.step_text(node);
    let is_entry_with_entries = matches!(
        (tree[node].step, tree.kind(node)),
        (Step::Entry { .. }, Kind::Map(_))
    );
    match is_entry_with_entries && step.contains('.') {
        true => key.extend(["[", &step, "]"]),
        false => name::extend(key, &step),
    }
}

/// The text for a node with no value inside, where leaving it out would lose an item, an entry, an
/// optional section or the choice of a variant.
fn placeholder(tree: &Tree, node: NodeId) -> Option<&'static str> {
    match (tree[node].step, tree[node].outcome) {
        _ if tree.is_inline(node) => None,
        (Step::Root, _) => None,
        // Without it, an `Option` would be `None` and a required map would be missing.
        (Step::Field, outcome) if !tree.graph[tree[node].ty].optional => {
            let is_required = tree.field(node).default.is_none();
            let is_map = matches!((outcome, tree.kind(node)), (Outcome::Map(_), Kind::Map(_)));
            (is_required && is_map).then_some("{}")
        }
        (Step::Item(_) | Step::Variant(_), Outcome::Null) => Some("null"),
        (Step::Variant(_), Outcome::Absent) => Some("null"),
        // Inside a `Value`, `{}` would read back as text.
        _ if tree.kind(node).is_open() => None,
        (_, Outcome::Section(_) | Outcome::Map(_) | Outcome::Variant(_)) => Some("{}"),
        _ => None,
    }
}

/// The old and the new row of each key whose text differs. A key without a value may lack its row.
pub(crate) fn differences<'a>(
    old: &'a [Row],
    new: &'a [Row],
) -> Vec<(Option<&'a Row>, Option<&'a Row>)> {
    let mut unmatched: HashMap<&str, &Row> = old.iter().map(|row| (&*row.key, row)).collect();
    let mut pairs: Vec<_> = new
        .iter()
        .map(|row| (unmatched.remove(&*row.key), Some(row)))
        .collect();
    pairs.extend(
        old.iter()
            .filter(|row| unmatched.contains_key(&*row.key))
            .map(|row| (Some(row), None)),
    );
    pairs.retain(|&(old, new)| old.and_then(Row::content) != new.and_then(Row::content));
    pairs
}
