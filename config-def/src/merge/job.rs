//! Starts a merge, and runs it from the root.

use super::{
    Claim, Findings, Inputs, LegacyOrder, Merger, Overlays, Policy, Position, Tree, enums,
};
use crate::report::Problem;
use crate::schema::{FieldId, Graph};
use crate::sort;
use crate::source::contents::Contents;
use crate::source::reference::Resolver;
use std::sync::Arc;

/// One merge that is ready to run.
#[derive(Clone, Copy)]
pub(crate) struct MergeJob<'a> {
    pub graph: &'a Arc<Graph>,
    pub policy: &'a Policy,
    pub inputs: &'a Inputs,
    /// The legacy orders of priority. There are none once the fixed order is chosen.
    pub orders: &'a [LegacyOrder],
    /// If this is not empty, only the key that these fields lead to is merged.
    pub only: &'a [FieldId],
}

impl MergeJob<'_> {
    /// Merges the sources. Gives the tree, and the errors and warnings.
    pub fn run(&self, contents: Contents, overlays: &Overlays) -> (Tree, Vec<Problem>) {
        let claims = overlays.claims(&contents);
        self.run_from(
            Tree::new(Arc::clone(self.graph), contents, None),
            claims,
            overlays.unchosen(),
        )
    }

    /// Merges `claims` at the root of a new tree. `unchosen` are only searched for unknown keys.
    pub(super) fn run_from(
        &self,
        tree: Tree,
        mut claims: Vec<Claim>,
        unchosen: &[Claim],
    ) -> (Tree, Vec<Problem>) {
        crate::declare::struct_default::forget();
        let mut merger = self.merger(tree);
        sort::by_key(&mut claims, |claim| claim.rank);
        let empty_variables = merger.add_root_claims(&claims);
        merger.visit(Tree::ROOT);
        merger.audit(Tree::ROOT, unchosen);
        merger.warn_of_empty_variables(&empty_variables);
        merger.postpone_empty_variables(&empty_variables);
        merger.finish()
    }

    pub(super) fn merger(&self, mut tree: Tree) -> Merger<'_> {
        tree.computed_defaults = self.policy.computed_defaults.clone();
        Merger {
            graph: self.graph,
            job: self,
            resolver: Resolver::new(&self.policy.references, tree.contents.disk.clone()),
            has_dollars: tree.contents.store.has_dollars(),
            tree,
            found: Findings::default(),
            audit: None,
            removal: None,
            position: Position::default(),
            key_bytes: 0,
            exhausted: None,
            oldest_setting: None,
            trial: enums::Trial::default(),
            repeats: None,
            spare: Vec::new(),
            is_stepwise: false,
        }
    }
}
