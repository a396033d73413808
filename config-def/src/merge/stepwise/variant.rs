//! Picks the variant of an externally tagged enum that serde reads.

use super::{Stepwise, after_name};
use crate::format::entries::Content;
use crate::merge::text::Whole;
use crate::merge::unknown::Stray;
use crate::merge::{Claim, NodeId, Outcome, Step};
use crate::report::messages::KeyMessage;
use crate::report::secrecy::Shown;
use crate::schema::start_of_step;

/// A variant that a source names, and the claim on its data.
struct NamedVariant {
    name: String,
    claim: Claim,
    has_data: bool,
}

impl Stepwise<'_> {
    /// Gives a text for a variant that is only named, and otherwise a map with one entry. The
    /// strongest source chooses, and weaker ones add to its data if they chose the same.
    pub(super) fn merge_variant(
        &mut self,
        node: NodeId,
        variants: &[&'static str],
        claims: &mut Vec<Claim>,
    ) -> Outcome {
        let mut all = claims.clone();
        match self.merger.cut_at_whole_value(node, claims, true) {
            Some((_, Whole::Failed)) => return Outcome::Invalid,
            Some(_) if claims.is_empty() => return self.merge_single(node, &mut all),
            _ => {}
        }
        let named = self.named_variants(node, variants, claims);
        let Some(last) = named.last() else {
            return match claims.is_empty() {
                true => Outcome::Absent,
                false => Outcome::Map(Default::default()),
            };
        };
        let is_rival = |pair: &&[NamedVariant]| {
            pair[0].claim.rank == pair[1].claim.rank
                && pair[0].name != pair[1].name
                && pair.iter().any(|named| named.has_data)
        };
        if let Some([first, second]) = named.windows(2).find(is_rival) {
            let shown = |named: &NamedVariant| match variants.contains(&&*named.name) {
                true => Shown::own(&named.name),
                false => "something else".into(),
            };
            let message = KeyMessage::TwoVariants {
                key: self.tree().key(node),
                first: shown(first),
                second: shown(second),
            };
            let problem = self
                .tree()
                .problem_at_key(node, second.claim.entry, message);
            self.merger.found.problems.push(problem);
            return Outcome::Invalid;
        } else if !last.has_data {
            let store = &self.merger.tree.contents.store;
            claims.retain(|claim| !claim.is_partial(store));
            return self.merge_single(node, claims);
        }
        let tree = self.tree_mut();
        let step = Step::Entry {
            name: tree.contents.store.add_text(&last.name),
            first: Some(last.claim.entry),
        };
        let children = tree.add_children(node, [(step, tree[node].field, tree[node].ty)]);
        let same = named.rsplit(|named| named.name != last.name || !named.has_data);
        for named in same.take(1).flatten() {
            children
                .iter()
                .for_each(|data| tree.add_claim(data, named.claim));
        }
        Outcome::Map(children)
    }

    fn named_variants(
        &mut self,
        node: NodeId,
        variants: &[&'static str],
        claims: &[Claim],
    ) -> Vec<NamedVariant> {
        let (store, mut named) = (&self.merger.tree.contents.store, Vec::new());
        for &claim in claims {
            if let Some(tag) = claim.tag(store) {
                named.push(NamedVariant {
                    name: tag.into(),
                    claim: Claim {
                        tag_is_read: true,
                        ..claim
                    },
                    has_data: true,
                });
                continue;
            } else if !claim.is_partial(store) {
                let is_text = claim.content(store) == Some(Content::Text);
                let text = if is_text {
                    store.text(claim.entry).expose()
                } else {
                    ""
                };
                let known = variants
                    .iter()
                    .find(|name| after_name(name, text) == Some(text.len()));
                named.push(NamedVariant {
                    name: known.map_or(text, |name| name).into(),
                    claim,
                    has_data: false,
                });
            }
            for claim in claim.keys(store) {
                let key = claim.key_text(store);
                let starts = variants
                    .iter()
                    .filter_map(|name| Some((*name, after_name(name, key)?)));
                let start = match self.is_exact(claim) || variants.contains(&key) {
                    true => None,
                    false => starts.max_by_key(|&(_, end)| end),
                };
                if start.is_none() && claim.style.is_variables() && !variants.contains(&key) {
                    self.merger.found.strays.push(Stray::unknown(node, claim));
                    continue;
                }
                let (name, end) = start.unwrap_or((key, key.len()));
                named.push(NamedVariant {
                    name: name.into(),
                    claim: claim.advance(start_of_step(key, end, claim.style.syntax())),
                    has_data: true,
                });
            }
        }
        named
    }
}
