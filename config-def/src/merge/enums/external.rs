//! Merges an enum whose variant is named by a text, by the one key of a table, or by a YAML tag.

use super::source;
use crate::merge::unknown::Stray;
use crate::merge::{Claim, Merger, NodeId, Outcome};
use crate::report::messages::{KeyMessage, Reason, ValueMessage};
use crate::report::secrecy::Shown;
use crate::report::{Layer, Problem};
use crate::schema::Enum;

/// A claim that says which variant it means.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    /// `None` for a text that names no variant, or that has not been resolved.
    pub variant: Option<usize>,
    pub claim: Claim,
    /// The claim is the variant's data, and not its name.
    pub is_data: bool,
}

impl Merger<'_> {
    pub(super) fn merge_external(
        &mut self,
        node: NodeId,
        of: &Enum,
        claims: &mut [Claim],
    ) -> Outcome {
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
            self.audit_removal(node, winner.claim, |this| {
                this.drop_variant(node, of, other.variant, other.claim)
            });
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
    pub(super) fn external_picks(
        &mut self,
        node: NodeId,
        of: &Enum,
        claims: &mut [Claim],
    ) -> Vec<Pick> {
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
                let variant = match self.enum_follows_serde(of, key) {
                    true => (self.key_in_one_piece(key))
                        .and_then(|name| Some((of.find(name, false)?, name.len()))),
                    false => (self.graph).variant_at(of, key.key_text(store), key.style.syntax()),
                };
                match variant {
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

    /// Audits the data that a source gave for a variant which has lost.
    fn drop_variant(&mut self, node: NodeId, of: &Enum, variant: Option<usize>, claim: Claim) {
        if let Some(index) = variant {
            let (checkpoint, outer) = (
                self.found.checkpoint(),
                self.audit
                    .replace(crate::merge::audit::Audit::DroppedFrom(node)),
            );
            self.merge_variant(node, of, index, [claim].into_iter());
            self.audit = outer;
            self.found.forget_since(checkpoint);
        }
    }
}
