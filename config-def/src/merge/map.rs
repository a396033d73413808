//! Merges maps entry by entry, and a `Value` as whatever its sources make it.

use super::cursor::Cursor;
use super::rank::Rank;
use super::tree::Place;
use super::{At, Claim, Merger, Outcome};
use crate::declare::Merge;
use crate::format::entries::Content;
use crate::name;
use crate::plan::{NodeId, index_at};

impl Merger<'_> {
    pub(super) fn merge_map(&mut self, at: At, item: NodeId, claims: &[Claim]) -> Outcome {
        let (node, store) = (&self.plan[at.node], &self.contents.store);
        let mut first = claims
            .iter()
            .rposition(|claim| !claim.is_partial(store))
            .map_or(0, |whole| whole + 1);
        if let Some(&whole) = claims.last().filter(|_| first == claims.len()) {
            self.audit(at, claims);
            let expected = format!(
                "Expected a map, with entries such as {}.",
                name::join(&self.key(at), "NAME")
            );
            return self.clears(at, whole, &expected);
        }
        if node.field.is_some()
            && node.extra.merge == Some(Merge::Replace)
            && let Some(strongest) = claims.last()
        {
            first = first.max(claims.partition_point(|claim| claim.rank < strongest.rank));
        }
        self.audit(at, &claims[..first]);
        let entries = self.group(at, item, &claims[first..]);
        // The strongest entry comes last, for a serde type in which two names mean one field.
        let latest = entries
            .claims
            .iter()
            .enumerate()
            .filter(|&(position, &(index, _))| {
                let named = &entries.names[index];
                named.last == position && named.kept_from <= position
            });
        let live = latest.map(|(_, &(index, _))| index);
        let place =
            |index: usize| Place::Name(at, entries.names[index].name, entries.names[index].entry);
        let run = self
            .tree
            .add_instances(live.clone().map(|index| (item, place(index))));
        let mut places = vec![None; entries.names.len()];
        for (index, instance) in live.zip(&self.tree[run]) {
            places[index] = Some(instance.at);
        }
        for (position, &(index, claim)) in entries.claims.iter().enumerate() {
            let named = &entries.names[index];
            match places[index] {
                Some(instance) if position >= named.kept_from => self.route(instance, claim),
                _ => self.audit_scope(item, place(index), &[claim]),
            }
        }
        for instance in places.into_iter().flatten() {
            self.merge(instance, Rank::LOWEST);
        }
        Outcome::Map(run)
    }

    pub(super) fn merge_any(&mut self, at: At, item: NodeId, claims: &mut Vec<Claim>) -> Outcome {
        let store = &self.contents.store;
        let Some(whole) = claims.iter().rposition(|claim| !claim.is_partial(store)) else {
            return self.merge_map(at, item, claims);
        };
        let is_index = |key: Cursor| index_at(key.rest_text(store), 0).is_some();
        let later = &claims[whole + 1..];
        let is_patch =
            |claim: &Claim| claim.keys(store).next().is_some() && claim.keys(store).all(is_index);
        if claims[whole].content(store) == Some(Content::List) && later.iter().all(is_patch) {
            self.merge_list(at, item, claims)
        } else if later.is_empty() {
            let rivals = self.whole_values(claims);
            self.compare_rivals(at, &rivals);
            self.settle(at, claims[whole].cursor)
                .unwrap_or(Outcome::Failed)
        } else {
            self.merge_map(at, item, claims)
        }
    }
}
