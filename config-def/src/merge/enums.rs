//! Merges the enums whose sources name the variant: with a tag, or by the variant's name as a key.
//!
//! The strongest source that names a variant decides. What another source gave together with the name
//! of a different variant is dropped.

use super::claim::Rank;
use super::text::Whole;
use super::unknown::Stray;
use super::{Claim, Merger, NodeId, Outcome};
use crate::format::entries::Content;
use crate::report::messages::{KeyMessage, Reason, ValueMessage};
use crate::report::secrecy::{Sensitivity, Shown};
use crate::report::{Layer, Problem};
use crate::schema::{Enum, FieldId, Fit, KeySyntax, Kind, Tagging, end_of_name, start_of_step};

/// A claim that says which variant it means.
#[derive(Clone, Copy)]
struct Pick {
    /// `None` for a text that names no variant, or that has not been resolved.
    variant: Option<usize>,
    claim: Claim,
    /// The claim is the variant's data, and not its name.
    is_data: bool,
}

/// The claims of one source have one rank, but for the list indexes that lead to them.
fn source(claim: Claim) -> Rank {
    Rank {
        patches: 0,
        ..claim.rank
    }
}

impl Merger<'_> {
    pub(super) fn merge_enum(
        &mut self,
        node: NodeId,
        of: &Enum,
        claims: &mut Vec<Claim>,
    ) -> Outcome {
        if self.audit.is_some() {
            return self.audit_variants(node, of, claims);
        }
        let absent = match self.cut_at_whole_value(node, claims, true) {
            Some((_, Whole::Failed)) => return Outcome::Invalid,
            Some(_) if claims.is_empty() => return Outcome::Null,
            _ => Outcome::Absent,
        };
        match of.tagging {
            Tagging::Untagged => {
                self.merge_once(node, |this| this.merge_untagged(node, of, claims))
            }
            _ if claims.is_empty() => absent,
            Tagging::External => self.merge_external(node, of, claims),
            Tagging::Internal { .. } | Tagging::Adjacent { .. } => {
                self.merge_tagged(node, of, claims)
            }
        }
    }

    /// Whether sources give keys of an enum that has no value, since none of them gives its tag.
    pub(super) fn is_half_filled(&self, node: NodeId) -> bool {
        let store = &self.tree.contents.store;
        let is_key = |claim: Claim| {
            let own = self.tree[node];
            claim.layer.sets()
                && self.counts(node, claim)
                && self
                    .graph
                    .look_up(
                        own.field,
                        own.ty,
                        claim.key_text(store),
                        claim.style.syntax(),
                    )
                    .is_some()
        };
        self.tree.claims(node).any(is_key)
    }

    fn merge_tagged(&mut self, node: NodeId, of: &Enum, claims: &[Claim]) -> Outcome {
        let (tags, data) = self.split_tags(node, of, claims);
        let Some(&winner) = tags.last() else {
            self.audit(node, claims);
            return Outcome::Absent;
        };
        self.compare_rivals(node, &tags);
        let is_short = claims
            .iter()
            .any(|claim| claim.entry == winner.entry && claim.key.is_none());
        let Some(index) = self.read_name(node, of, winner, is_short) else {
            self.audit(node, claims);
            return Outcome::Invalid;
        };
        // A weaker tag that names no variant is a mistake being repaired, and not another choice.
        let names_another = |tag: &&Claim| {
            self.named_by(of, **tag).is_some_and(|other| other != index)
                && source(**tag) != source(winner)
        };
        let others: Vec<Rank> = tags
            .iter()
            .filter(names_another)
            .map(|&tag| source(tag))
            .collect();
        let is_dropped = |claim: Claim| {
            let has_key = || {
                of.variants[index]
                    .payload
                    .is_some_and(|payload| self.has_key(payload, claim))
            };
            others.contains(&source(claim))
                || (!others.is_empty() && source(claim) < source(winner) && !has_key())
        };
        let (dropped, kept): (Vec<_>, Vec<_>) = data
            .into_iter()
            .partition(|&(_, inside)| is_dropped(inside));
        let dropped: Vec<Claim> = dropped.into_iter().map(|(whole, _)| whole).collect();
        self.drop_other_variants(node, &dropped);
        self.merge_variant(node, of, index, kept.into_iter().map(|(_, inside)| inside))
    }

    /// Divides the claims into those that give the tag and those that give the variant's data. Each of
    /// the second comes as the enum sees it, and as the variant does.
    fn split_tags(
        &mut self,
        node: NodeId,
        of: &Enum,
        claims: &[Claim],
    ) -> (Vec<Claim>, Vec<(Claim, Claim)>) {
        let (mut tags, mut data, tag) = (Vec::new(), Vec::new(), of.tagging.tag().unwrap_or(""));
        let mut open: Vec<Claim> = claims.iter().rev().copied().collect();
        while let Some(claim) = open.pop() {
            let store = &mut self.tree.contents.store;
            let (key, entry) = (claim.key_text(store), store[claim.entry]);
            let start = open.len();
            if claim.key.is_none() && entry.content != Content::Table {
                tags.push(claim);
            } else if claim.key.is_none() {
                open.extend(claim.keys(store));
            } else if end_of_name(key, tag) == Some(key.len()) && entry.content != Content::Table {
                tags.extend(
                    (entry.content != Content::Bare).then_some(Claim { key: None, ..claim }),
                );
            } else if entry.content == Content::Table
                && end_of_name(tag, key).is_some_and(|end| end < tag.len())
            {
                open.extend(claim.keys_inside(store));
            } else if let Tagging::Adjacent { content, .. } = &of.tagging {
                match end_of_name(key, content) {
                    Some(end) => data.push((
                        claim,
                        claim.advance(start_of_step(key, end, claim.style.syntax())),
                    )),
                    None => self.found.strays.push(Stray::unknown(node, claim)),
                }
            } else {
                data.push((claim, claim));
            }
            open[start..].reverse();
        }
        (tags, data)
    }

    fn merge_external(&mut self, node: NodeId, of: &Enum, claims: &mut [Claim]) -> Outcome {
        let picks = self.external_picks(node, of, claims);
        let Some(&winner) = picks.last() else {
            return Outcome::Absent;
        };
        let names: Vec<Claim> = picks
            .iter()
            .filter(|pick| !pick.is_data)
            .map(|pick| pick.claim)
            .collect();
        self.compare_rivals(node, &names);
        let conflict = picks.windows(2).find_map(|pair| {
            let (first, second) = (pair[0].variant?, pair[1].variant?);
            let is_conflict = first != second
                && source(pair[0].claim) == source(pair[1].claim)
                && (pair[0].is_data || pair[1].is_data);
            is_conflict.then(|| {
                (
                    [first, second].map(|index| Shown::own(&of.variants[index].name)),
                    pair[1].claim,
                )
            })
        });
        if let Some(([first, second], claim)) = conflict {
            let message = KeyMessage::TwoVariants {
                key: self.tree.key(node),
                first,
                second,
            };
            self.found
                .problems
                .push(self.tree.problem_at_key(node, claim.entry, message));
            return Outcome::Invalid;
        }
        let valid = of.valid(self.graph[self.tree[node].field].rules());
        let index = match (winner.is_data, winner.variant) {
            (true, Some(index)) if valid.iter().any(|(allowed, _)| allowed == index) => {
                self.warn_of_variant(node, &of.variants[index]);
                index
            }
            (true, _) => return self.reject_variant(node, of, winner),
            (false, _) => match self.read_name(node, of, winner.claim, true) {
                Some(index) => index,
                None => return Outcome::Invalid,
            },
        };
        let names_another = |pick: &&Pick| {
            !pick.is_data && pick.variant != Some(index) && pick.claim.layer != Layer::Default
        };
        for other in picks
            .iter()
            .filter(names_another)
            .filter(|pick| pick.claim.entry != winner.claim.entry)
        {
            self.tree
                .dropped
                .entry(node)
                .or_default()
                .push((node, other.claim));
        }
        let data = picks.iter().filter(|pick| pick.is_data);
        for other in data.clone().filter(|pick| pick.variant != Some(index)) {
            self.drop_variant(node, of, other.variant, other.claim);
        }
        self.merge_variant(
            node,
            of,
            index,
            data.filter(|pick| pick.variant == Some(index))
                .map(|pick| pick.claim),
        )
    }

    /// Reports data whose YAML tag names no variant, or whose variant the field excludes.
    fn reject_variant(&mut self, node: NodeId, of: &Enum, pick: Pick) -> Outcome {
        let (tree, entry) = (&self.tree, pick.claim.entry);
        let valid = of.valid(tree.field(node).rules());
        let tag = tree
            .contents
            .store
            .tag(entry)
            .filter(|_| pick.variant.is_none() && !tree.is_declared_secret(node));
        // A password that starts with `!` and lacks its quotes is a tag too, so only a near miss shows.
        let nearest = tag.and_then(|tag| valid.nearest(tag));
        let value = match (pick.variant, tag.zip(nearest)) {
            (Some(index), _) => Shown::own(&of.variants[index].name),
            (None, Some((tag, _))) => Shown::name(&format!("!{tag}")),
            (None, None) => Shown::HIDDEN,
        };
        let message = ValueMessage::Invalid {
            value: Some(value),
            key: tree.key(node),
            reason: Reason::NotAVariant {
                valid: Shown::own(valid),
            },
            hidden_item: None,
        };
        let problem = Problem::of(message)
            .about(&tree.key(node))
            .suggesting(nearest.map(Shown::own));
        self.found
            .problems
            .push(tree.contents.near_key(problem, entry));
        Outcome::Invalid
    }

    /// What the claims on an externally tagged enum say of its variant, weakest first.
    fn external_picks(&mut self, node: NodeId, of: &Enum, claims: &mut [Claim]) -> Vec<Pick> {
        let (store, mut picks) = (&self.tree.contents.store, Vec::new());
        for claim in claims {
            if let Some(tag) = claim.tag(store) {
                claim.tag_is_read = true;
                picks.push(Pick {
                    variant: of.find(tag, true),
                    claim: *claim,
                    is_data: true,
                });
            } else if !claim.is_partial(store) {
                picks.push(Pick {
                    variant: self.named_by(of, *claim),
                    claim: *claim,
                    is_data: false,
                });
            }
            for key in claim.keys(store).filter(|_| !claim.tag_is_read) {
                match self
                    .graph
                    .variant_at(of, key.key_text(store), key.style.syntax())
                {
                    Some((index, rest)) => picks.push(Pick {
                        variant: Some(index),
                        claim: key.advance(rest),
                        is_data: true,
                    }),
                    None => self.found.strays.push(Stray::unknown(node, key)),
                }
            }
        }
        picks
    }

    /// The variant that the unresolved text of a claim names.
    fn named_by(&self, of: &Enum, claim: Claim) -> Option<usize> {
        of.find(
            self.tree.contents.store.text(claim.entry).expose().trim(),
            true,
        )
    }

    /// Reads the winning claim as the name of a variant. `is_short` says that the text stands in place
    /// of the whole enum. If it names none, the report says so.
    fn read_name(
        &mut self,
        node: NodeId,
        of: &Enum,
        winner: Claim,
        is_short: bool,
    ) -> Option<usize> {
        self.tree.set_winner(node, Some(winner));
        let valid = of.valid(self.graph[self.tree[node].field].rules());
        let text = match self.settle(node, winner) {
            Whole::Failed => return None,
            Whole::Text(text) => Some(&self.tree.contents.store[text]),
            _ => None,
        };
        if let Some(index) = text.and_then(|text| valid.find(text)) {
            self.warn_of_variant(node, &of.variants[index]);
            return Some(index);
        }
        let nearest = text.and_then(|text| valid.nearest(text)).map(Shown::own);
        // Text in place of the whole enum may be anything, such as a connection string.
        let may_be_anything = is_short && (of.tagging != Tagging::External || nearest.is_none());
        let is_hidden = may_be_anything
            || self.tree.is_declared_secret(node)
            || self.tree.contents.is_hidden(winner.entry)
            || self.tree.contents.runs_into_secret(winner.entry);
        let sensitivity = if is_hidden {
            Sensitivity::Secret
        } else {
            Sensitivity::ByLook
        };
        let reason = Reason::NotAVariant {
            valid: Shown::own(valid),
        };
        self.found.problems.push(self.tree.invalid_as(
            node,
            self.tree.key_to_set(node),
            (winner.entry, sensitivity),
            reason,
            nearest,
        ));
        None
    }

    /// Merges the claims on the data of one variant into a new child of the enum.
    pub(super) fn merge_variant(
        &mut self,
        node: NodeId,
        of: &Enum,
        index: usize,
        data: impl Iterator<Item = Claim>,
    ) -> Outcome {
        let (step, field, ty) = self.tree.variant_child(node, of, index);
        let child = self.tree.add_child(node, step, field, ty);
        if of.variants[index].payload.is_some() {
            data.for_each(|claim| {
                self.give(
                    child,
                    Claim {
                        alias: None,
                        ..claim
                    },
                )
            });
            self.visit(child);
            return Outcome::Variant(child);
        }
        self.tree[child].outcome = Outcome::Unit;
        for claim in data {
            let store = &self.tree.contents.store;
            // A source that has no tables spells an empty one as text.
            let has_data = matches!(claim.content(store), Some(Content::Text | Content::List))
                && store.text(claim.entry).expose() != "{}";
            if has_data {
                return self.reject(
                    child,
                    claim.entry,
                    Reason::VariantHasNoData(Shown::own(&of.variants[index].name)),
                );
            }
            self.found
                .strays
                .extend(claim.keys(store).map(|key| Stray::unknown(child, key)));
        }
        Outcome::Variant(child)
    }

    /// Whether the data of a variant has the key of a claim, or keys that start with it.
    pub(super) fn has_key(&self, payload: FieldId, claim: Claim) -> bool {
        let key = claim.key_text(&self.tree.contents.store);
        self.graph
            .look_up(payload, self.graph[payload].ty, key, claim.style.syntax())
            .is_some()
    }

    /// Audits the data that a source gave for a variant which has lost.
    fn drop_variant(&mut self, node: NodeId, of: &Enum, variant: Option<usize>, claim: Claim) {
        if let Some(index) = variant {
            let (checkpoint, outer) = (
                self.found.checkpoint(),
                self.audit.replace(super::audit::Audit::DroppedFrom(node)),
            );
            self.merge_variant(node, of, index, [claim].into_iter());
            self.audit = outer;
            self.found.forget_since(checkpoint);
        }
    }

    /// Audits claims on an enum. The keys of any variant will do, since the choice of variant has lost too.
    fn audit_variants(&mut self, node: NodeId, of: &Enum, claims: &mut [Claim]) -> Outcome {
        let mut picks: Vec<(Option<usize>, Claim)> = Vec::new();
        let data: Vec<Claim> = match of.tagging {
            Tagging::External => {
                picks.extend(
                    self.external_picks(node, of, claims)
                        .into_iter()
                        .filter(|pick| pick.is_data)
                        .map(|pick| (pick.variant, pick.claim)),
                );
                Vec::new()
            }
            Tagging::Untagged => claims.to_vec(),
            _ => self
                .split_tags(node, of, claims)
                .1
                .into_iter()
                .map(|(_, inside)| inside)
                .collect(),
        };
        let (graph, store) = (self.graph, &self.tree.contents.store);
        let first_that = |fits: &dyn Fn(FieldId) -> bool| {
            of.variants
                .iter()
                .position(|variant| variant.payload.is_some_and(fits))
        };
        for claim in data {
            match claim.content(store) {
                Some(Content::List) => picks.push((
                    first_that(&|payload| graph[graph[payload].ty].kind.is_list()),
                    claim,
                )),
                Some(Content::Text) => picks.push((
                    first_that(&|payload| graph[graph[payload].ty].kind.is_scalar()),
                    claim,
                )),
                _ => {}
            }
            for key in claim.keys(store) {
                // A variant may only have the start of the key, where another has all of it.
                let fit = |payload: FieldId| {
                    let (ty, syntax) = (graph[payload].ty, key.style.syntax());
                    let found = graph.look_up(payload, ty, key.key_text(store), syntax)?;
                    Some(if matches!(graph[ty].kind, Kind::Map(_)) {
                        Fit::Inside
                    } else {
                        found.fit
                    })
                };
                let best = of.payloads().filter_map(fit).max();
                match first_that(&|payload| best.is_some() && fit(payload) == best) {
                    None if key.style.syntax() == KeySyntax::FileNames => {}
                    None => self.found.strays.push(Stray::unknown(node, key)),
                    variant => picks.push((variant, key)),
                }
            }
        }
        for index in 0..of.variants.len() {
            let mut own = picks
                .iter()
                .filter(|(variant, _)| *variant == Some(index))
                .map(|(_, claim)| *claim)
                .peekable();
            if own.peek().is_some() {
                self.merge_variant(node, of, index, own);
            }
        }
        Outcome::Absent
    }
}
