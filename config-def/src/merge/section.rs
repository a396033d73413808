//! Merges a section key by key, and decides whether an optional one is there.

use super::rank::Rank;
use super::{At, Claim, Merger, Outcome};
use crate::format::entries::{Content, Marks};
use crate::plan::{Body, NodeId, ROOT};
use crate::report::Layer;

impl Merger<'_> {
    #[inline(never)]
    pub(super) fn merge_section(&mut self, at: At, mut floor: Rank) {
        let (plan, node) = (self.plan, &self.plan[at.node]);
        let is_plain = !node.has_default() && !node.shape.optional && !self.tree.is_claimed(at);
        if !is_plain {
            match self.open_section(at, floor) {
                Some(raised) => floor = raised,
                None => return self.audit_below(at),
            }
        }
        let mut strongest = self.tree.strongest(at);
        for child in plan.children(at.node).map(|child| at.to(child)) {
            self.merge_inline(child, floor);
            strongest.raise(self.tree.strongest(child));
        }
        self.tree.set_strongest(at, strongest);
        self.tree[at].outcome = Outcome::Section;
    }

    /// Applies a section's default and the claims on the section itself. If it is there, gives the
    /// floor for its keys.
    #[inline(never)]
    fn open_section(&mut self, at: At, mut floor: Rank) -> Option<Rank> {
        let node = &self.plan[at.node];
        if node.has_default()
            && !self
                .claims_below(at, floor)
                .any(|(_, claim)| claim.layer == Layer::Default)
            && let Some(default) = self.default_claim(at, false)
        {
            self.route(at, default);
        }
        let mut claims = Vec::new();
        self.collect(at, floor, &mut claims);
        let (winner, store) = (claims.last().copied(), &self.contents.store);
        if let Some(&whole) = claims.iter().rfind(|claim| !claim.is_partial(store)) {
            if self.clears(at, whole, &self.section_shape(at)) == Outcome::Failed {
                self.tree.set_winner(at, winner);
                self.tree[at].outcome = Outcome::Failed;
                return None;
            }
            floor = whole.rank;
        }
        let is_there = !node.shape.optional
            || self
                .claims_below(at, floor)
                .any(|(key, claim)| self.makes_present(at, key, claim));
        let winner = winner.filter(|claim| is_there || !claim.is_partial(&self.contents.store));
        self.tree.set_winner(at, winner);
        is_there.then_some(floor)
    }

    /// Settles a whole value that stands where keys belong. It may only clear an `Option`.
    /// Such text is often a connection string, so it is never shown.
    pub(super) fn clears(&mut self, at: At, claim: Claim, expected: &str) -> Outcome {
        match self.settle(at, claim.cursor) {
            Some(Outcome::Null) if self.plan[at.node].shape.optional => Outcome::Null,
            Some(Outcome::Failed) => Outcome::Failed,
            _ => self.reject(at, claim.entry, expected),
        }
    }

    fn section_shape(&self, at: At) -> String {
        let is_key = |&node: &NodeId| {
            !matches!(self.plan[node].body, Body::Section(_)) && !self.plan[node].is_flattened()
        };
        match (at.node..self.plan[at.node].end).find(is_key) {
            Some(key) => format!(
                "Expected a section, with keys such as {}.",
                self.key(at.to(key))
            ),
            None => "Expected a section.".into(),
        }
    }

    /// The claims that count on a section and on all its keys, each with its slot.
    fn claims_below(&self, at: At, floor: Rank) -> impl Iterator<Item = (At, Claim)> + '_ {
        let keys = (at.node..self.plan[at.node].end).map(move |node| at.to(node));
        let claims = keys.flat_map(|key| self.tree.claims(key).map(move |claim| (key, claim)));
        claims.filter(move |(_, claim)| claim.rank >= floor)
    }

    /// Whether a claim on an optional section, or on a key below it, makes it `Some`.
    fn makes_present(&self, section: At, key: At, claim: Claim) -> bool {
        let store = &self.contents.store;
        let clears_it = key == section && !claim.is_partial(store);
        let is_null = claim.content(store) == Some(Content::Null);
        // In an item, a default is part of a value that somebody wrote out.
        let is_set = claim.layer.sets() || section.node >= self.plan[ROOT].end;
        !clears_it && (store[claim.entry].marks.contains(Marks::TYPED) || (is_set && !is_null))
    }
}
