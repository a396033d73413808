//! Lists a typed value as keys and canonical texts, each beside the slot that it came from.

use super::{Depth, Merged};
use crate::declare::{Payload, Written};
use crate::merge::{At, Outcome};
use crate::name;
use crate::plan::{Body, NodeId, Step};
use crate::report::secrecy;
use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

/// One key with its final value.
pub(crate) struct Row {
    pub key: String,
    pub node: NodeId,
    /// There is none for what a `finish` function or a default expression made.
    pub at: Option<At>,
    /// There is none for a `None` and for an empty map.
    pub text: Option<String>,
    pub hidden: bool,
}

struct Lister<'a> {
    merged: &'a Merged,
    /// The nodes that some hidden entry gave a value to. A set may reorder its items, so an item
    /// cannot be trusted to be the one that its slot was read from.
    tainted: HashSet<NodeId>,
    key: String,
    rows: Vec<Row>,
}

impl Row {
    /// The value as a report may show it.
    pub fn shown(&self) -> Option<Cow<'_, str>> {
        let text = self.text.as_deref()?;
        Some(if self.hidden {
            secrecy::HIDDEN.into()
        } else {
            secrecy::quoted(text)
        })
    }
}

impl Merged {
    /// The rows of a value that was read from a slot.
    pub fn rows(&self, at: At, value: &Written) -> Vec<Row> {
        let (tree, plan) = (&self.tree, self.tree.plan);
        let mut tainted = HashSet::default();
        tree.each_slot(at, &mut |at| {
            let is_value = matches!(
                tree[at].outcome,
                Outcome::Text(_) | Outcome::List(_) | Outcome::Attempts(_)
            );
            if is_value
                && tree
                    .winner(at)
                    .is_some_and(|winner| self.contents.hides(winner.entry))
            {
                let holder = |&node: &NodeId| {
                    plan[node]
                        .parent
                        .filter(|_| matches!(plan[node].step, Step::Item | Step::Variant(..)))
                };
                tainted.extend(std::iter::successors(Some(at.node), holder));
            }
        });
        let mut lister = Lister {
            merged: self,
            tainted,
            key: tree.key(at, &self.contents),
            rows: Vec::new(),
        };
        lister.add(at.node, Some(at), value);
        lister.rows
    }

    /// The rows of one field, if its value fits its type.
    pub fn rows_of_field(&self, at: At) -> Option<Vec<Row>> {
        Some(self.rows(at, &self.probe_written(at, Depth::Type)?))
    }

    /// A row's key, safe to print.
    pub fn shown_key<'a>(&self, row: &'a Row) -> Cow<'a, str> {
        let is_chosen = |at: &At| at.node >= self.tree.plan[crate::plan::ROOT].end;
        match row
            .at
            .filter(is_chosen)
            .map(|at| self.tree.key(at, &self.contents))
        {
            Some(key) if key.contains(secrecy::HIDDEN) => key.into(),
            _ => secrecy::message(&row.key),
        }
    }
}

impl Lister<'_> {
    fn push(&mut self, node: NodeId, at: Option<At>, text: Option<String>) {
        let hidden = self.merged.tree.plan[node].hidden || self.tainted.contains(&node);
        self.rows.push(Row {
            key: self.key.clone(),
            node,
            at,
            text,
            hidden,
        });
    }

    fn add_below(&mut self, step: &str, node: NodeId, at: Option<At>, value: &Written) {
        let length = self.key.len();
        name::extend(&mut self.key, step);
        self.add(node, at, value);
        self.key.truncate(length);
    }

    fn add(&mut self, node: NodeId, at: Option<At>, value: &Written) {
        let (tree, plan) = (&self.merged.tree, self.merged.tree.plan);
        if let Some(text) = plan.canonical(node, value) {
            return self.push(node, at, Some(text.into_owned()));
        }
        let inside = at.map_or(&[][..], |at| tree.inside(at));
        match (value, &plan[node].body) {
            (Written::Section(_, values), _) => self.add_fields(node, at, values),
            (Written::List(items), Body::List(item) | Body::Any(item)) => {
                for (index, value) in items.iter().enumerate() {
                    self.add_below(
                        &index.to_string(),
                        *item,
                        inside.get(index).map(|instance| instance.at),
                        value,
                    );
                }
            }
            (Written::Map(entries), Body::Map(item) | Body::Any(item)) if !entries.is_empty() => {
                let named = at
                    .into_iter()
                    .flat_map(|at| tree.entries(at, &self.merged.contents));
                let slots: HashMap<&str, At> = named.collect();
                for (name, value) in entries {
                    self.add_below(name, *item, slots.get(&**name).copied(), value);
                }
            }
            (Written::Variant(union, index, values), Body::Union(_, scopes)) => {
                let (variant, scope) = (&union.variants[*index], scopes[*index]);
                if let Some(tag) = union.tag() {
                    self.add_below(tag, node, at, &Written::Text(variant.name.into()));
                }
                let at = inside
                    .iter()
                    .map(|instance| instance.at)
                    .find(|at| at.node == scope);
                match (variant.payload, values.first()) {
                    (Payload::Value(_), Some(value)) => self.add(scope, at, value),
                    _ => self.add_fields(scope, at, values),
                }
            }
            _ if plan[node].is_flattened() => {}
            _ => self.push(node, at, None),
        }
    }

    fn add_fields(&mut self, section: NodeId, at: Option<At>, values: &[Written]) {
        let plan = self.merged.tree.plan;
        for (child, value) in plan.children(section).zip(values) {
            self.add_below(plan[child].name(), child, at.map(|at| at.to(child)), value);
        }
    }
}

/// The old and the new row of each key whose text differs. A key without a value may lack its row.
pub(crate) fn differences<'a>(
    old: &'a [Row],
    new: &'a [Row],
) -> Vec<(Option<&'a Row>, Option<&'a Row>)> {
    let mut left: HashMap<&str, &Row> = old.iter().map(|row| (&*row.key, row)).collect();
    let mut pairs: Vec<_> = new
        .iter()
        .map(|row| (left.remove(&*row.key), Some(row)))
        .collect();
    pairs.extend(
        old.iter()
            .filter(|row| left.contains_key(&*row.key))
            .map(|row| (Some(row), None)),
    );
    let text = |row: Option<&'a Row>| row?.text.as_deref();
    pairs.retain(|&(old, new)| text(old) != text(new));
    pairs
}
