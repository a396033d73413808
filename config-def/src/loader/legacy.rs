//! The way from a tool's old order of priority to the fixed one.

use super::run::Setup;
use super::{ConfigDef, Loader};
use crate::convert::{Merged, differences};
use crate::merge::{self, At, Orders, Overlays};
use crate::plan::{Body, NodeId, ROOT};
use crate::report::Layer;
use crate::report::{Problem, ProblemKind};
use crate::types::AsKey;

/// A tool's old orders, and whether they still hold.
#[derive(Clone, Default)]
pub(super) struct Legacy {
    orders: Vec<(NodeId, Vec<Layer>)>,
    pub modern: bool,
    /// The switch is on its way out, so the order is always the modern one.
    pub deprecated: bool,
}

impl<T: ConfigDef> Loader<T> {
    /// Declares the order, strongest layer first, that the tool has shipped for a key or section,
    /// or with `"*"` for all keys that have no order of their own.
    ///
    /// Layers left out are ignored, except [`Layer::Code`] and [`Layer::Default`]. The order holds
    /// until [`modern`](Self::modern) or `--modern` says otherwise, and a warning names each key
    /// whose value that would change.
    pub fn legacy_order(mut self, key: impl AsKey<T>, layers: impl AsRef<[Layer]>) -> Self {
        self.setup.steps.warn_of_modern = Some(Setup::warn_of_modern);
        let node = if key.key_name() == "*" {
            Some(ROOT)
        } else {
            self.setup.node(key.key_name(), key.key_path())
        };
        self.setup
            .legacy
            .orders
            .extend(node.map(|node| (node, layers.as_ref().into())));
        self.setup.command_line.parsed.take();
        self
    }

    /// Chooses the fixed order over the [legacy orders](Self::legacy_order). It is off by default.
    pub fn modern(mut self, modern: bool) -> Self {
        self.setup.legacy.modern = modern;
        self
    }

    /// Retires the switch: the order is always the fixed one, and `--modern` only warns.
    pub fn modern_deprecated(mut self) -> Self {
        self.setup.legacy.deprecated = true;
        self.setup.command_line.parsed.take();
        self
    }
}

impl Legacy {
    /// Whether the tool has the `--modern` switch.
    #[cfg(feature = "cli")]
    pub fn has_switch(&self) -> bool {
        self.deprecated || !self.orders.is_empty()
    }
}

impl Setup {
    /// The legacy orders, while they hold.
    pub(super) fn orders(&self) -> Option<Orders> {
        let Legacy {
            orders,
            modern,
            deprecated,
        } = &self.legacy;
        let typed = self.arguments().and_then(|typed| typed.modern());
        let modern = typed.unwrap_or(*modern);
        let declared = orders.iter().map(|(node, layers)| (*node, &layers[..]));
        (!orders.is_empty() && !modern && !deprecated)
            .then(|| Orders::new(self.plan, declared.collect()))
    }

    /// Warns of each key that the fixed order would give another value.
    fn warn_of_modern(&self, merged: &mut Merged, overlays: &Overlays) -> Vec<Problem> {
        let mut problems = Vec::new();
        let (mut other, _) = merge::merge(
            merge::Tree::new(self.plan),
            &mut merged.contents,
            &self.policy,
            overlays,
            None,
            ROOT,
        );
        let keys = (ROOT..self.plan[ROOT].end)
            .filter(|&node| !matches!(self.plan[node].body, Body::Section(_)));
        for at in keys.map(|node| At::ROOT.to(node)) {
            let winners =
                [&merged.tree, &other].map(|tree| tree.winner(at).map(|winner| winner.entry));
            if winners[0] == winners[1] && matches!(self.plan[at.node].body, Body::Leaf) {
                continue;
            }
            let old = merged.rows_of_field(at);
            std::mem::swap(&mut merged.tree, &mut other);
            let new = merged.rows_of_field(at);
            let mut warn = |key: &str, change: String, from: Option<At>| {
                let message = format!(
                    "--modern would change {key}{change}. This tool still uses its old order of priority."
                );
                let problem = Problem::new(ProblemKind::Override, message)
                    .warning()
                    .with_key(key);
                problems.push(match from.and_then(|at| merged.tree.winner(at)) {
                    Some(winner) => merged.contents.at_key(problem, winner.entry, false),
                    None => problem,
                });
            };
            if let (Some(old), Some(new)) = (&old, &new) {
                for (old, new) in differences(old, new) {
                    let [from, to] = [old, new]
                        .map(|row| row.and_then(|row| row.shown()).unwrap_or("no value".into()));
                    // The slot of an old row belongs to the other tree, so it cannot give the key.
                    let key = new.map_or_else(
                        || merged.tree.key(at, &merged.contents).into(),
                        |row| merged.shown_key(row),
                    );
                    warn(
                        &key,
                        format!(" from {from} to {to}"),
                        new.and_then(|row| row.at),
                    );
                }
            } else if winners[0] != winners[1] {
                warn(
                    &merged.tree.key(at, &merged.contents),
                    String::new(),
                    Some(at),
                );
            }
            std::mem::swap(&mut merged.tree, &mut other);
        }
        problems
    }
}
