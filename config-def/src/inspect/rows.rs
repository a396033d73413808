//! Lists a tree as full keys with their canonical texts. Dumps, pairs and reloads are made of these rows.

use crate::merge::{NodeId, Outcome, Part, Tree};
use crate::name;
use crate::report::secrecy::{Raw, Sensitivity, Shown, reveal};
use std::collections::HashMap;

/// One key with its final value. A list of plain values is one row.
#[derive(Clone)]
pub(crate) struct Row {
    pub node: NodeId,
    /// The row is the tag of the enum at `node`.
    pub is_tag: bool,
    /// The full key with every name as it is written, so it may hold a secret.
    pub key: String,
    /// There is none for a `None` and for an empty map.
    text: Option<String>,
}

impl Row {
    /// Calls `visit` with each row at or below a node, in declared order.
    pub fn each(tree: &Tree, node: NodeId, visit: &mut dyn FnMut(Self)) {
        add_rows(tree, node, &mut tree.key_below(Tree::ROOT, node), visit);
    }

    /// The rows at or below a node.
    pub fn all(tree: &Tree, node: NodeId) -> Vec<Self> {
        let mut rows = Vec::new();
        Self::each(tree, node, &mut |row| rows.push(row));
        rows
    }

    pub fn text(&self) -> Option<Raw<'_>> {
        self.text.as_deref().map(Raw::new)
    }

    /// How much of the value may be shown. For a list it is the least that any item allows.
    pub fn sensitivity(&self, tree: &Tree) -> Sensitivity {
        if self.is_tag {
            tree.sensitivity_of_tag(self.node)
        } else {
            tree.sensitivity(self.node)
        }
    }

    /// The value, less what must stay hidden.
    pub fn revealed(&self, tree: &Tree) -> Option<String> {
        match self.is_tag {
            _ if tree[self.node].outcome == Outcome::Opaque => Some(Shown::HIDDEN.into()),
            true => Some(reveal(self.text()?, self.sensitivity(tree)).into_owned()),
            false => self.text().and_then(|_| tree.revealed_text(self.node)),
        }
    }

    /// The key, safe to print.
    pub fn shown_key(&self, tree: &Tree) -> Shown {
        match tree.has_chosen_name(self.node) {
            false => Shown::brief(&self.key),
            true if self.is_tag => tree.key_to_set(self.node),
            true => tree.key(self.node),
        }
    }

    /// The value as a dump may show it.
    pub fn shown(&self, tree: &Tree) -> Option<Shown> {
        Some(Shown::quoted(
            Raw::new(&self.revealed(tree)?),
            Sensitivity::Public,
        ))
    }
}

/// `key` is the full key of the node.
fn add_rows(tree: &Tree, node: NodeId, key: &mut String, visit: &mut dyn FnMut(Row)) {
    let text = tree.text(node);
    let mut parts = tree.parts(node).peekable();
    if text.is_some() || parts.peek().is_none() {
        let is_a_key = text.is_some()
            || !(tree.is_inline(node)
                || key.is_empty()
                || matches!(tree[node].outcome, Outcome::Section(_)));
        if is_a_key {
            visit(Row {
                node,
                is_tag: false,
                key: key.clone(),
                text: text.map(String::from),
            });
        }
        return;
    }
    for part in parts {
        match part {
            Part::Tag { key: tag, variant } => visit(Row {
                node,
                is_tag: true,
                key: name::join(key, tag),
                text: Some(variant.into()),
            }),
            Part::Node(child) => {
                let length = key.len();
                name::extend(key, &tree.step_text(child));
                add_rows(tree, child, key, visit);
                key.truncate(length);
            }
        }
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
    pairs.retain(|&(old, new)| old.and_then(Row::text) != new.and_then(Row::text));
    pairs
}
