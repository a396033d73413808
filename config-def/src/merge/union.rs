//! Merges enums with data. A tag picks the variant; without one, each variant gets its try.

use super::cursor::Cursor;
use super::rank::Rank;
use super::tree::Place;
use super::{At, Claim, Merger, Outcome};
use crate::declare::{Choices, Union, mistyped};
use crate::format::entries::Content;
use crate::name;
use crate::plan::{Body, NodeId};
use crate::report::{Problem, ProblemKind};
use crate::rules::ValidChoices;

impl Merger<'_> {
    pub(super) fn merge_union(&mut self, at: At, variants: &[NodeId], claims: &[Claim]) -> Outcome {
        let Body::Union(union, _) = self.plan[at.node].body else {
            mistyped()
        };
        let store = &self.contents.store;
        let whole = self.whole_values(claims);
        let is_last_whole = claims.last().is_some_and(|last| !last.is_partial(store));
        // In a tagged enum, a text is short for the tag, so only a null drops what is weaker.
        let ends = |claim: &Claim| match claim.content(store) {
            Some(Content::Text) => union.tag().is_none(),
            _ => !claim.is_partial(store),
        };
        let mut first = claims.iter().rposition(ends).map_or(0, |last| last + 1);
        if let Some(&last) = claims.last().filter(|_| is_last_whole) {
            self.compare_rivals(at, &whole);
            first = first.min(claims.len() - 1);
            if let Some(outcome @ (Outcome::Null | Outcome::Failed)) = self.settle(at, last.cursor)
            {
                self.audit(at, claims);
                return outcome;
            }
        }
        match union.tag() {
            Some(tag) => {
                self.audit(at, &claims[..first]);
                self.merge_tagged(at, union, tag, variants, &claims[first..])
            }
            None => {
                self.audit(at, claims);
                self.merge_untagged(at, variants, &claims[first..])
            }
        }
    }

    fn merge_tagged(
        &mut self,
        at: At,
        union: &'static Union,
        tag: &str,
        variants: &[NodeId],
        claims: &[Claim],
    ) -> Outcome {
        let tags = self.tags(at, tag, claims);
        let Some(&winner) = tags.last() else {
            // The tag is missing, unless nothing asks for the enum at all.
            self.audit(at, claims);
            return Outcome::Absent;
        };
        self.compare_rivals(at, &tags);
        self.tree.set_winner(at, Some(winner));
        let valid = ValidChoices::new(Choices::Derived(union.variants), self.plan[at.node].rules);
        let settled = self.settle(at, winner.cursor);
        let store = &self.contents.store;
        let Some(index) = valid
            .find(store.text(winner.entry))
            .filter(|_| matches!(settled, Some(Outcome::Text(_))))
        else {
            if settled != Some(Outcome::Failed) {
                // Text in place of the whole enum may be anything, such as a connection string.
                let is_short = claims
                    .iter()
                    .any(|claim| claim.entry == winner.entry && !claim.is_partial(store));
                let hidden =
                    is_short || self.plan[at.node].secret || self.contents.hides(winner.entry);
                let problem = self.contents.invalid(
                    winner.entry,
                    &name::join(&self.key(at), tag),
                    hidden,
                    &valid.reason(),
                );
                self.problems.push(
                    problem.with_suggestion(
                        valid.nearest(store.text(winner.entry)).filter(|_| !hidden),
                    ),
                );
            }
            self.audit(at, claims);
            return Outcome::Failed;
        };
        // A weaker tag that names no variant is a mistake being repaired, not another choice.
        let differs = |tag: &Claim| {
            valid
                .choices
                .find(store.text(tag.entry).trim(), valid.loosely)
                .is_some_and(|other| other != index)
        };
        let floor = tags
            .iter()
            .rposition(differs)
            .map_or(Rank::LOWEST, |last| tags[last + 1].rank);
        let (dropped, kept) = claims.split_at(claims.partition_point(|claim| claim.rank < floor));
        self.audit(at, dropped);
        if let Some(why) = union.variants[index]
            .deprecated
            .filter(|_| winner.layer.sets())
        {
            let key = name::join(&self.key(at), tag);
            self.problems.push(self.contents.deprecated(
                winner.entry,
                key,
                union.variants[index].name,
                why,
            ));
        }
        let run = self
            .tree
            .add_instances([(variants[index], Place::Variant(at))].into_iter());
        let instance = self.tree[run][0].at;
        for &claim in kept {
            if claim.is_partial(&self.contents.store) {
                self.route(instance, claim);
            }
        }
        self.merge(instance, Rank::LOWEST);
        if self.tree[instance].outcome == Outcome::Absent
            && matches!(self.plan[instance.node].body, Body::Map(_))
        {
            self.tree[instance].outcome = self.merge_map(instance, instance.node, &[]);
        }
        Outcome::Variant(run)
    }

    /// The values that the claims give for the tag, weakest first.
    fn tags(&self, at: At, tag: &str, claims: &[Claim]) -> Vec<Claim> {
        let store = &self.contents.store;
        let (mut tags, mut found) = (Vec::new(), Vec::new());
        for &claim in claims {
            if claim.is_partial(store) {
                claim.below(store, tag, &mut found);
            } else {
                found.push(claim.cursor);
            }
            let is_value = |cursor: &Cursor| {
                !cursor.is_partial(store) && store[cursor.entry].content != Content::Bare
            };
            let values = found
                .drain(..)
                .filter(is_value)
                .map(|cursor| claim.at(cursor));
            tags.extend(values.filter(|&tag| !self.is_empty_variable(tag, at.node)));
        }
        tags
    }

    /// Merges every variant. Which one reads the value is for their types to say.
    fn merge_untagged(&mut self, at: At, variants: &[NodeId], claims: &[Claim]) -> Outcome {
        let run = self.tree.add_instances(
            variants
                .iter()
                .map(|&variant| (variant, Place::Variant(at))),
        );
        for index in 0..variants.len() {
            let instance = self.tree[run][index].at;
            if matches!(self.plan[instance.node].body, Body::Section(None)) {
                continue;
            }
            let (problems, strays) = (self.problems.len(), self.strays.len());
            for &claim in claims {
                self.route(instance, claim);
            }
            self.merge(instance, Rank::LOWEST);
            // The audit has reported the keys that no variant has.
            for stray in self.strays.split_off(strays) {
                if let Some(problem) = self.of_other_variant(&stray) {
                    self.problems.push(problem);
                }
            }
            if self.problems.len() > problems {
                self.tree
                    .deferred
                    .insert(instance.slot, self.problems.split_off(problems));
            }
        }
        Outcome::Attempts(run)
    }

    /// The problem of a key that its own variant lacks and another one has.
    pub(super) fn of_other_variant(&self, stray: &super::Stray) -> Option<Problem> {
        let instance = self.tree.instance_of(stray.from);
        let (Place::Variant(at), false) = (instance.place, stray.passed_through) else {
            return None;
        };
        let Body::Union(union, variants) = &self.plan[at.node].body else {
            return None;
        };
        let name = |scope: NodeId| {
            variants
                .iter()
                .position(|&other| other == scope)
                .map(|index| union.variants[index].name)
        };
        let owner = self
            .variant_with(variants, &stray.path, stray.claim)
            .filter(|&owner| owner != instance.at.node)?;
        let (key, own, owner) = (
            name::join(&self.key(at), &crate::report::secrecy::escape(&stray.path)),
            name(instance.at.node)?,
            name(owner)?,
        );
        let key = if stray.claim.style.is_variables() {
            self.contents.written_key(stray.claim.entry)
        } else {
            key
        };
        let tag = name::join(&self.key(at), union.tag().unwrap_or(""));
        let message = format!(
            "{key} is a key of {owner}, but {tag} is {own}. Remove the key, or choose {owner}."
        );
        let problem = Problem::new(ProblemKind::UnknownKey, message).with_key(key);
        Some(self.contents.at_key(problem, stray.claim.entry, true))
    }

    /// The first variant that has a key, or keys that start with it.
    pub(super) fn variant_with(
        &self,
        variants: &[NodeId],
        key: &str,
        claim: Claim,
    ) -> Option<NodeId> {
        variants.iter().copied().find(|&variant| {
            let state = self.plan[variant].state;
            self.plan.find(state, key, claim.style.syntax()).is_some()
                || self.plan.trie.walk(state, key.as_bytes()).is_some()
        })
    }
}
