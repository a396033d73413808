//! Gives a node its claims, and picks out those that count there.

use super::unknown::Stray;
use super::{Claim, LegacyOrder, Merger, NodeId, Step};
use crate::format::entries::Content;
use crate::schema::Kind;
use crate::sort;

impl Merger<'_> {
    /// Hands a claim to a node.
    pub(super) fn give(&mut self, node: NodeId, mut claim: Claim) {
        if claim.key.is_some() && self.graph[self.tree[node].ty].kind.is_scalar() {
            return self.found.strays.push(Stray::unknown(node, claim));
        }
        if !self.job.orders.is_empty()
            && let Some(order) = LegacyOrder::of(self.job.orders, &self.tree.path(node))
        {
            claim.rank = order.rank(claim.layer, claim.rank);
        }
        self.tree.add_claim(node, claim);
    }

    /// Whether a claim takes part in the merge of a node. One that a legacy order ignores does not, nor
    /// does a YAML key with nothing after it, unless it is an item of a list.
    pub(super) fn counts(&self, node: NodeId, claim: Claim) -> bool {
        let store = &self.tree.contents.store;
        let is_unread_tag =
            || claim.content(store) == Some(Content::Bare) && !self.reads_tags(node);
        !claim.rank.is_ignored()
            && (!(claim.is_bare(store) || is_unread_tag())
                || matches!(self.tree[node].step, Step::Item(_)))
    }

    /// Gives the claims that count at a node, weakest first.
    pub(super) fn collect(&mut self, node: NodeId, claims: &mut Vec<Claim>) {
        let store = &self.tree.contents.store;
        // A key inside a section may have an order of its own, in which an ignored layer counts.
        let is_section = matches!(self.tree.kind(node), Kind::Section(_));
        let mut ignored = Vec::new();
        let mut is_sorted = true;
        for claim in self.tree.claim_refs(node) {
            if (is_section && claim.is_partial(store)) || self.counts(node, *claim) {
                is_sorted &= claims.last().is_none_or(|last| {
                    (claim.key.is_some() && last.rank == claim.rank) || last.rank < claim.rank
                });
                claims.push(*claim);
            } else if claim.rank.is_ignored() {
                ignored.push(*claim);
            }
        }
        if !is_sorted {
            sort::by_key(claims, |claim| claim.order(&self.tree.contents));
        }
        self.audit(node, &ignored);
    }
}
