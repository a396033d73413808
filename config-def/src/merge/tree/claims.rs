//! The claims on each node, and the one that wins there.

use super::{Children, NodeId, Tree};
use crate::format::entries::Marks;
use crate::merge::Claim;
use std::num::NonZeroU32;

/// The place of a claim in its tree.
#[derive(Clone, Copy)]
pub(super) struct ClaimId(NonZeroU32);

impl Tree {
    fn keep(&mut self, claim: Claim) -> ClaimId {
        self.claims.push((claim, None));
        ClaimId(NonZeroU32::MIN.saturating_add(self.claims.len() as u32 - 1))
    }

    fn claim(&self, id: ClaimId) -> &(Claim, Option<ClaimId>) {
        &self.claims[id.0.get() as usize - 1]
    }

    #[inline(always)]
    pub(in crate::merge) fn add_claim(&mut self, node: NodeId, claim: Claim) {
        let id = self.keep(claim);
        match self[node].last_claim.replace(id) {
            Some(last) => self.claims[last.0.get() as usize - 1].1 = Some(id),
            None => self[node].first_claim = Some(id),
        }
    }

    /// The claims that reached a node, in the order in which they came.
    pub fn claims(&self, node: NodeId) -> impl Iterator<Item = Claim> + '_ {
        self.claim_refs(node).copied()
    }

    /// As [`Self::claims`], without copying them.
    pub(in crate::merge) fn claim_refs(&self, node: NodeId) -> impl Iterator<Item = &Claim> {
        let mut next = self[node].first_claim;
        std::iter::from_fn(move || {
            let (claim, after) = self.claim(next?);
            next = *after;
            Some(claim)
        })
    }

    pub(in crate::merge) fn has_claims(&self, node: NodeId) -> bool {
        self[node].first_claim.is_some()
    }

    pub(in crate::merge) fn let_last_claim_win(&mut self, node: NodeId) {
        let node = &mut self[node];
        node.winner = node.last_claim;
    }

    /// The strongest claim that counts, on a node or below it. There is none for a plain default.
    pub fn winner(&self, node: NodeId) -> Option<Claim> {
        Some(self.claim(self[node].winner?).0)
    }

    pub fn set_winner(&mut self, node: NodeId, winner: Option<Claim>) {
        self[node].winner = winner.map(|winner| match self[node].last_claim {
            Some(last)
                if self.claim(last).0.entry == winner.entry
                    && self.claim(last).0.key == winner.key =>
            {
                last
            }
            _ => self.keep(winner),
        });
    }

    /// Makes the strongest winner among a node and its children the winner of the node.
    pub(in crate::merge) fn raise_winner(&mut self, node: NodeId, children: Children) {
        let ranked = |id: ClaimId| (id, &self.claim(id).0.rank);
        let mut best = self[node].winner.map(ranked);
        let children = &self.nodes[children.start as usize..children.end as usize];
        for (id, rank) in children.iter().filter_map(|child| child.winner).map(ranked) {
            if best.is_none_or(|(_, best)| rank > best) {
                best = Some((id, rank));
            }
        }
        self[node].winner = best.map(|(id, _)| id);
    }

    /// Whether a layer above the tool's defaults gives the key, or a key below it.
    pub fn is_set(&self, node: NodeId) -> bool {
        self.winner(node).is_some_and(|winner| winner.layer.sets())
    }

    /// Whether the entry that won has any of these marks.
    pub fn is_marked(&self, node: NodeId, marks: Marks) -> bool {
        self.winner(node)
            .is_some_and(|winner| winner.has(marks, &self.contents.store))
    }
}
