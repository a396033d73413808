//! Looks for unknown keys in the claims that have lost, which is called an audit. Their values are
//! neither read nor checked.

use super::{Claim, Merger, NodeId};
use crate::report::Layer;

/// Why claims are being audited.
#[derive(Clone, Copy)]
pub(super) enum Audit {
    /// A stronger source has replaced them, or they are in a profile that is not chosen.
    Overridden,
    /// They are for another variant of this enum. `explain()` lists them.
    DroppedFrom(NodeId),
}

impl Merger<'_> {
    /// Audits claims on a node that a stronger claim has replaced.
    pub(super) fn audit(&mut self, node: NodeId, claims: &[Claim]) {
        if !claims.is_empty() && self.graph.holds_fields(self.tree[node].ty) {
            self.audit_as(Audit::Overridden, node, claims);
        }
    }

    /// Audits claims on an enum that are for another variant than the one that `by` has chosen.
    pub(super) fn drop_other_variants(&mut self, node: NodeId, by: Claim, claims: &[Claim]) {
        if !claims.is_empty() {
            self.audit_removal(node, by, |this| {
                this.audit_as(Audit::DroppedFrom(node), node, claims)
            });
        }
    }

    /// Merges the claims into a copy of the node that is no part of the result, and keeps only the
    /// unknown keys that this finds.
    fn audit_as(&mut self, audit: Audit, node: NodeId, claims: &[Claim]) {
        let (checkpoint, outer) = (self.found.checkpoint(), self.audit);
        let (parent, own) = (self.tree.parent(node).unwrap_or(node), self.tree[node]);
        let twin = self.tree.add_child(parent, own.step, own.field, own.ty);
        for &claim in claims {
            // A place of 0 means that a legacy order ignores the claim. It would then be audited again.
            let rank = super::claim::Rank {
                place: claim.rank.place.max(1),
                ..claim.rank
            };
            self.tree.add_claim(twin, Claim { rank, ..claim });
        }
        self.audit = outer.or(Some(audit));
        self.visit(twin);
        self.audit = outer;
        self.found.forget_since(checkpoint);
    }

    /// Ends an audit at a node that has no keys inside.
    pub(super) fn note_dropped(&mut self, node: NodeId) {
        if let Some(Audit::DroppedFrom(owner)) = self.audit {
            let written = self
                .tree
                .claims(node)
                .filter(|claim| claim.layer != Layer::Default && self.counts(node, *claim));
            let dropped: Vec<_> = written.map(|claim| (node, claim)).collect();
            self.tree.dropped.entry(owner).or_default().extend(dropped);
        }
    }
}
