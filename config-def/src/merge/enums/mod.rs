//! Merges an enum with data. This file has what the ways of choosing a variant share.
//!
//! The strongest source that names a variant decides. What another source gave together with the name
//! of a different variant is dropped.

mod attempts;
mod external;
mod own_types;
mod repeats;
mod tagged;
mod untagged;

pub(super) use attempts::Trial;
pub(super) use repeats::Repeats;

use crate::format::entries::{Content, EntryId, Store};
use crate::merge::claim::Rank;
use crate::merge::text::Whole;
use crate::merge::unknown::Stray;
use crate::merge::{Claim, Merger, NodeId, Outcome};
use crate::report::messages::Reason;
use crate::report::secrecy::{Sensitivity, Shown};
use crate::schema::{Enum, FieldId, Fit, Graph, KeySyntax, Kind, Tagging, TypeId};

/// The rank of a claim without its count of patches. It is equal for all claims of one source.
fn source(claim: Claim) -> Rank {
    Rank {
        patches: 0,
        ..claim.rank
    }
}

/// How many keys and items inside an entry a type has no place for, as far as the schema tells.
fn unknown_inside(
    graph: &Graph,
    store: &Store,
    (field, ty): (FieldId, TypeId),
    entry: EntryId,
) -> usize {
    let (kind, content) = (&graph[ty].kind, store[entry].content);
    if kind.is_open() || !matches!(content, Content::List | Content::Table) {
        return 0;
    }
    let in_child = |(index, child): (usize, EntryId)| {
        let place = match (kind, content) {
            (Kind::Enum(_), Content::List) => return 0,
            (_, Content::List) => kind.item(index).map(|item| (field, item)),
            (Kind::Map(item), _) => Some((field, *item)),
            _ => match graph.look_up(field, ty, store.key(child), KeySyntax::Keys) {
                Some(found) if found.fit == Fit::Prefix => return 0,
                Some(found) if found.is_key() => Some((found.field, found.ty)),
                _ => None,
            },
        };
        place.map_or(1, |place| unknown_inside(graph, store, place, child))
    };
    store.children(entry).enumerate().map(in_child).sum()
}

impl Merger<'_> {
    pub(in crate::merge) fn merge_enum(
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
    pub(in crate::merge) fn is_half_filled(&self, node: NodeId) -> bool {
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
            let is_misspelt = text.is_some_and(|text| self.is_misspelt_to_serde(of, winner, text));
            // To serde, a text alone names only a variant that has neither a tag nor data.
            let needs_table = is_short
                && (of.tagging != Tagging::External || of.variants[index].payload.is_some())
                && self.enum_follows_serde(of, winner);
            self.trial.conversions +=
                usize::from((is_misspelt || needs_table) && self.position.in_untagged_enum);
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
    pub(in crate::merge) fn merge_variant(
        &mut self,
        node: NodeId,
        of: &Enum,
        index: usize,
        data: impl Iterator<Item = Claim>,
    ) -> Outcome {
        let (step, field, ty) = self.tree.variant_child(node, of, index);
        let child = self.tree.add_child(node, step, field, ty);
        if of.variants[index].payload.is_some() {
            data.for_each(|claim| self.give(child, claim));
            self.visit(child);
            return Outcome::Variant(child);
        }
        self.tree[child].outcome = Outcome::Unit;
        for claim in data {
            let store = &self.tree.contents.store;
            // A source without tables, such as a variable, writes an empty table as the text `{}`.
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
    pub(in crate::merge) fn has_key(&self, payload: FieldId, claim: Claim) -> bool {
        let key = claim.key_text(&self.tree.contents.store);
        self.graph
            .look_up(payload, self.graph[payload].ty, key, claim.style.syntax())
            .is_some()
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
        // Of several variants that fit a claim, the one that knows most of what is inside it gets it.
        let best_that = |claim: Claim, fits: &dyn Fn(FieldId) -> bool| -> Option<usize> {
            let fitting: Vec<(usize, FieldId)> = (of.variants.iter().enumerate())
                .filter_map(|(index, variant)| Some((index, variant.payload?)))
                .filter(|&(_, payload)| fits(payload))
                .collect();
            let (key, syntax) = (claim.key_text(store), claim.style.syntax());
            let unknown = |payload: FieldId| {
                let found = graph.look_up(payload, graph[payload].ty, key, syntax);
                found
                    .filter(|found| fitting.len() > 1 && found.fit != Fit::Prefix)
                    .map_or(0, |found| {
                        unknown_inside(graph, store, (found.field, found.ty), claim.entry)
                    })
            };
            let best = fitting.iter().min_by_key(|&&(_, payload)| {
                (unknown(payload), !self.may_lose_trusted_key(payload, claim))
            });
            best.map(|(index, _)| *index)
        };
        let mut strays = Vec::new();
        for claim in data {
            match claim.content(store) {
                Some(Content::List) => picks.push((
                    best_that(claim, &|payload| graph[graph[payload].ty].kind.is_list()),
                    claim,
                )),
                Some(Content::Text) => picks.push((
                    best_that(claim, &|payload| graph[graph[payload].ty].kind.is_scalar()),
                    claim,
                )),
                _ => {}
            }
            for key in claim.keys(store) {
                // The variant in which the key fits best gets it, since another may match only its
                // first words.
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
                match best_that(key, &|payload| best.is_some() && fit(payload) == best) {
                    // An enum of single values has no keys, so this is a wrong value that has been overridden.
                    None if graph.is_plain(self.tree[node].ty) => {}
                    None if key.style.syntax() == KeySyntax::FileNames => {}
                    None => strays.push(Stray::unknown(node, key)),
                    variant => picks.push((variant, key)),
                }
            }
        }
        self.found.strays.append(&mut strays);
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
