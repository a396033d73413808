//! Keeps the claims on a `Deferred`, or on a value that serde reads, so that they can be merged later.

use super::tree::Outer;
use super::{Claim, Inputs, Merge, Merger, NodeId, Outcome, Policy, Tree};
use crate::report::Problem;
use crate::schema::{Graph, Kind};
use crate::source::contents::Contents;
use std::sync::Arc;

/// What every `Deferred` of one load needs of that load.
pub(crate) struct Surroundings {
    /// The entries are frozen, so a clone shares them.
    contents: Contents,
    pub(super) policy: Policy,
    pub(super) inputs: Inputs,
}

/// The claims on one `Deferred`.
#[derive(Clone)]
pub(crate) struct Postponed {
    surroundings: Arc<Surroundings>,
    claims: Vec<Claim>,
    outer: Outer,
}

impl Merger<'_> {
    /// Until its schema is known, a `Deferred` is merged as a `Value`. That is what dumps show of it,
    /// and how a reload notices a change. What is wrong with it shows only when it is loaded. The same
    /// holds for a value that serde reads, if the program's type is there to read it.
    pub(super) fn merge_deferred(&mut self, node: NodeId, claims: &mut Vec<Claim>) -> Outcome {
        let is_serde = *self.tree.kind(node) == Kind::Serde;
        let is_inside = self.tree.is_inside_open_value(node);
        if is_inside || (is_serde && self.tree.field(node).declaration.is_none()) {
            return self.merge_any(node, claims);
        }
        self.tree.postponed.insert(node, claims.clone());
        let checkpoint = self.found.checkpoint();
        let outcome = self.merge_any(node, claims);
        self.found.split_off(checkpoint);
        match outcome {
            Outcome::Absent | Outcome::Null if self.graph[self.tree[node].ty].optional => outcome,
            Outcome::Absent if is_serde && self.bare_key(node).is_some() => Outcome::Null,
            Outcome::Absent if is_serde => outcome,
            Outcome::Absent | Outcome::Invalid => Outcome::Map(Default::default()),
            outcome => outcome,
        }
    }

    pub(super) fn keep_for_deferred(&mut self) {
        if !self.tree.postponed.is_empty() {
            self.tree.contents.store.freeze();
            let (policy, inputs) = (self.job.policy.clone(), self.job.inputs.clone());
            self.tree.surroundings = Some(Arc::new(Surroundings {
                contents: self.tree.contents.clone(),
                policy,
                inputs,
            }));
        }
    }
}

impl Tree {
    /// Whether a node is an entry or item of a `Value`, a `Deferred` or a value that serde reads.
    fn is_inside_open_value(&self, node: NodeId) -> bool {
        !self[node].is_whole_field()
            && self
                .parent(node)
                .is_some_and(|parent| self.kind(parent).is_open())
    }

    pub(super) fn postponed_claims(&self, node: NodeId) -> Vec<Claim> {
        // A node that was moved among the candidates of an untagged enum has a new id, but its old claims.
        let kept = self.postponed.get(&node).cloned();
        kept.unwrap_or_else(|| self.claims(node).collect())
    }

    /// The claims on a node of the kind [`Kind::Deferred`].
    pub fn postponed(&self, node: NodeId) -> Option<Postponed> {
        debug_assert!(*self.kind(node) == Kind::Deferred);
        let claims = self.postponed_claims(node);
        let outer = Outer {
            key: self.key(node),
            is_secret: self.is_declared_secret(node),
        };
        Some(Postponed {
            surroundings: Arc::clone(self.surroundings.as_ref()?),
            claims,
            outer,
        })
    }
}

impl Postponed {
    /// Merges the claims by a schema. Gives the tree, and the errors and warnings.
    pub fn merge(&self, graph: &Arc<Graph>) -> (Tree, Vec<Problem>) {
        let Surroundings {
            contents,
            policy,
            inputs,
        } = &*self.surroundings;
        let mut contents = contents.clone();
        contents.graph = Some(Arc::clone(graph));
        let tree = Tree::new(Arc::clone(graph), contents, Some(self.outer.clone()));
        Merge {
            graph,
            policy,
            inputs,
            orders: &[],
            only: &[],
        }
        .run_from(tree, self.claims.clone(), &[])
    }

    /// Where the loader sends its warnings.
    pub fn on_warning(&self) -> Option<&super::WarningHandler> {
        self.surroundings.policy.on_warning.as_ref()
    }
}

impl Default for Surroundings {
    fn default() -> Self {
        Self {
            contents: Contents::new(),
            policy: Policy::default(),
            inputs: Inputs::default(),
        }
    }
}

/// No source gives any key.
impl Default for Postponed {
    fn default() -> Self {
        Self {
            surroundings: Arc::default(),
            claims: Vec::new(),
            outer: Outer::default(),
        }
    }
}
