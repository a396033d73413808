//! Picks the winner among single values.

use super::cursor::Cursor;
use super::rank::Rank;
use super::{At, Merger};
use crate::format::entries::EntryId;

impl Merger<'_> {
    #[inline(always)]
    pub(super) fn merge_leaf(&mut self, at: At, floor: Rank) {
        let overrides = !self.policy.warn_overrides;
        let winner = match self.tree.accept_plain_winner(at, floor, overrides) {
            Some(winner) => winner,
            None if !self.tree.is_claimed(at) && self.is_settled_by_literal(at) => {
                return;
            }
            None => match self.choose(at, floor) {
                Some(winner) => winner,
                None => return,
            },
        };
        match self.settle(at, winner) {
            Some(outcome) => self.tree[at].outcome = outcome,
            None => self.reject_nested(at, winner.entry),
        }
    }

    #[cold]
    fn reject_nested(&mut self, at: At, entry: EntryId) {
        let reason = "Expected a single value, not a list or a table.";
        self.tree[at].outcome = self.reject(at, entry, reason);
    }

    /// Picks the strongest of a leaf's claims, or else that of its default.
    #[inline(never)]
    fn choose(&mut self, at: At, floor: Rank) -> Option<Cursor> {
        let mut winner = None;
        if self.tree.is_claimed(at) {
            let mut claims = self.spare.pop().unwrap_or_default();
            self.collect(at, floor, &mut claims);
            self.compare_rivals(at, &claims);
            winner = claims.iter().copied().max_by_key(|claim| claim.rank);
            claims.clear();
            self.spare.push(claims);
        }
        let winner = winner.or_else(|| self.default_claim(at, true))?;
        self.tree.set_winner(at, Some(winner));
        Some(winner.cursor)
    }
}
