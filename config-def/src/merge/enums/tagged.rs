//! Merges an enum whose variant is named by a tag, with its data beside that or under a content key.

use super::source;
use crate::format::entries::Content;
use crate::merge::claim::Rank;
use crate::merge::unknown::Stray;
use crate::merge::{Claim, Merger, NodeId, Outcome};
use crate::schema::{Enum, Tagging, end_of_name, start_of_step};

impl Merger<'_> {
    pub(super) fn merge_tagged(&mut self, node: NodeId, of: &Enum, claims: &[Claim]) -> Outcome {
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
        self.drop_other_variants(node, winner, &dropped);
        self.merge_variant(node, of, index, kept.into_iter().map(|(_, inside)| inside))
    }

    /// Divides the claims into those that give the tag and those that give the variant's data. A claim
    /// on the data comes twice: with its key relative to the enum, and relative to the variant.
    pub(super) fn split_tags(
        &mut self,
        node: NodeId,
        of: &Enum,
        claims: &[Claim],
    ) -> (Vec<Claim>, Vec<(Claim, Claim)>) {
        let (mut tags, mut data, tag) = (Vec::new(), Vec::new(), of.tagging.tag().unwrap_or(""));
        let mut open: Vec<Claim> = claims.iter().rev().copied().collect();
        while let Some(claim) = open.pop() {
            let is_exact = self.enum_follows_serde(of, claim);
            let end_of = |name: &str| match is_exact {
                true => (self.key_in_one_piece(claim) == Some(name)).then_some(name.len()),
                false => end_of_name(claim.key_text(&self.tree.contents.store), name),
            };
            let (end_of_tag, end_of_content) = match &of.tagging {
                Tagging::Adjacent { content, .. } => (end_of(tag), end_of(content)),
                _ => (end_of(tag), None),
            };
            let store = &mut self.tree.contents.store;
            let (key, entry) = (claim.key_text(store), store[claim.entry]);
            let start = open.len();
            if claim.key.is_none() && entry.content != Content::Table {
                tags.push(claim);
            } else if claim.key.is_none() {
                open.extend(claim.keys(store));
            } else if end_of_tag == Some(key.len()) && entry.content != Content::Table {
                tags.extend(
                    (entry.content != Content::Bare).then_some(Claim { key: None, ..claim }),
                );
            } else if entry.content == Content::Table
                && !is_exact
                && end_of_name(tag, key).is_some_and(|end| end < tag.len())
            {
                open.extend(claim.keys_inside(store));
            } else if let Tagging::Adjacent { .. } = of.tagging {
                match end_of_content {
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
}
