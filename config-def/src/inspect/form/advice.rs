//! Calls the `recommend` and `visible` functions of a struct's fields.

use crate::convert::{Depth, Merged};
use crate::declare::{Extra, Kind, Values};
use crate::merge::{At, Outcome};
use crate::plan::NodeId;
use crate::report::secrecy;
use std::any::Any;
use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;

/// The values of one struct, each converted when it is first asked for.
pub(super) struct Advisor<'a> {
    merged: &'a Merged,
    /// There is none for a struct that no source gives.
    section: Option<At>,
    /// One for each node of the struct.
    values: Vec<OnceCell<Option<Box<dyn Any>>>>,
    /// The nodes that the running function has asked for.
    asked: RefCell<HashSet<NodeId>>,
}

impl<'a> Advisor<'a> {
    pub fn new(merged: &'a Merged, section: Option<At>) -> Self {
        let nodes = section.map_or(0..0, |at| at.node..merged.tree.plan[at.node].end);
        Self {
            merged,
            section,
            values: nodes.map(|_| OnceCell::new()).collect(),
            asked: RefCell::default(),
        }
    }

    pub fn is_visible(&self, field: &Extra) -> bool {
        field.visible.is_none_or(|visible| visible(self))
    }

    /// What the field's `recommend` function offers, less the values that quote a secret.
    pub fn recommended(&self, field: &Extra) -> Option<Vec<String>> {
        let recommend = field.recommend?;
        self.asked.take();
        let mut offered = recommend(self);
        let secrets = self.secrets(self.asked.take());
        offered.retain(|value| !secrets.iter().any(|secret| value.contains(secret)));
        let safe = offered.iter().map(|value| without_secrets(value).into());
        Some(safe.collect())
    }

    fn secrets(&self, nodes: HashSet<NodeId>) -> Vec<String> {
        let plan = self.merged.tree.plan;
        // A choice that a reference gave is hidden too, but the docs list it anyway.
        let is_choice = |node: NodeId| {
            let node = &plan[node];
            let is_listed = matches!(node.shape.kind, Kind::Bool | Kind::Enum(_));
            !node.hidden && (is_listed || !node.rules.one_of.is_empty())
        };
        (nodes.into_iter())
            .filter_map(|node| self.merged.rows_of_field(self.section?.to(node)))
            .flatten()
            .filter(|row| row.hidden && !is_choice(row.node))
            .filter_map(|row| row.text.filter(|text| !text.is_empty()))
            .collect()
    }
}

impl Values for Advisor<'_> {
    fn get(&self, path: &[&str]) -> Option<&dyn Any> {
        let (tree, section) = (&self.merged.tree, self.section?);
        let node = tree.plan.follow(section.node, path)?;
        // In a section that is not there, even an `Option` has no value.
        if tree[section.to(tree.plan[node].parent?)].outcome != Outcome::Section {
            return None;
        }
        self.asked.borrow_mut().insert(node);
        let probe = || self.merged.probe(section.to(node), Depth::Rules);
        self.values[(node - section.node) as usize]
            .get_or_init(probe)
            .as_deref()
    }
}

/// A form sends its values back, so one that holds nothing secret is neither cut nor escaped.
pub(super) fn without_secrets(text: &str) -> Cow<'_, str> {
    match secrecy::looks_plain(text) {
        true => text.into(),
        false => secrecy::value(text),
    }
}
