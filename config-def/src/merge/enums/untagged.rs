//! Merges an untagged enum, whose variant is the one that reads the value best.
//!
//! Each variant that has the value's shape gets a try. Among those that pass, one that takes the value
//! in its format's own types comes first, so `1` prefers a number and `"007"` text. Then the declared
//! order decides.

use super::own_types::is_own_type;
use crate::format::entries::Content;
use crate::merge::{Claim, Merger, NodeId, Outcome, Step};
use crate::report::Layer;
use crate::schema::{Enum, FieldId, Kind};
use crate::sort;

impl Merger<'_> {
    pub(in crate::merge) fn merge_untagged(
        &mut self,
        node: NodeId,
        of: &Enum,
        claims: &mut [Claim],
    ) -> Outcome {
        let store = &self.tree.contents.store;
        let named = claims
            .last()
            .and_then(|last| of.find(last.tag(store)?, true))
            .or_else(|| self.tree.original_variant(node, of));
        claims.iter_mut().for_each(|claim| {
            claim.tag_is_read |= claim
                .tag(store)
                .is_some_and(|tag| of.find(tag, true).is_some())
        });
        let Some(&last) = claims.last() else {
            // A YAML key with nothing after it is an entry with the defaults of a section.
            // A flattened enum is there too, if the section around it is.
            let is_written = |section: NodeId| {
                self.tree[section].step == Step::Root || self.tree.claims(section).next().is_some()
            };
            let is_there = match self.tree[node].step {
                Step::Entry { .. } => true,
                Step::Field => {
                    self.tree.field(node).is_flattened()
                        && self.tree.parent(node).is_some_and(is_written)
                }
                _ => false,
            };
            let needs_value = is_there && !self.graph[self.tree[node].ty].optional;
            let sections = self.variants_that(of, |payload| {
                needs_value && self.graph.section_of(self.graph[payload].ty).is_some()
            });
            return if sections.is_empty() {
                Outcome::Absent
            } else {
                self.try_variants(node, of, &sections, &[])
            };
        };
        self.compare_rivals(node, claims);
        let (mut variants, first) = match last.content(&self.tree.contents.store) {
            None | Some(Content::Table) => self.variants_for_keys(of, claims),
            content => (
                self.variants_for_value(node, of, last, content == Some(Content::List)),
                claims.len() - 1,
            ),
        };
        if let Some(named) = named {
            variants = vec![named];
        }
        self.drop_other_variants(node, last, &claims[..first]);
        self.try_variants(node, of, &variants, &claims[first..])
    }

    fn variants_that(&self, of: &Enum, fits: impl Fn(FieldId) -> bool) -> Vec<usize> {
        (0..of.variants.len())
            .filter(|&index| of.variants[index].payload.is_some_and(&fits))
            .collect()
    }

    /// The variants that may read a text or a list.
    fn variants_for_value(
        &mut self,
        node: NodeId,
        of: &Enum,
        claim: Claim,
        is_list: bool,
    ) -> Vec<usize> {
        let (graph, contents) = (self.graph, &self.tree.contents);
        // An item that was split off a text is not split again, or an enum that holds itself would never end.
        let parent = contents.store[claim.entry]
            .parent
            .and_then(|list| contents.store[list].parent);
        let may_be_list =
            is_list || parent.is_none_or(|outer| contents.store[outer].content != Content::Text);
        let mut variants = self.variants_that(of, |payload| match &graph[graph[payload].ty].kind {
            Kind::Section(section) => {
                graph[*section].shorthand.is_some() || self.lists_fields(payload, *section, claim)
            }
            Kind::Map(_) => {
                !is_list
                    && claim.style.is_typed_by_hand()
                    && contents.store.text(claim.entry).expose().contains('=')
            }
            kind if kind.is_list() => may_be_list,
            kind => !is_list || !kind.is_scalar(),
        });
        let text = contents
            .resolved_text(claim.entry)
            .map_or(contents.store.text(claim.entry).expose(), |text| {
                &contents.store[text]
            });
        let unit = of
            .valid(self.tree.field(node).rules())
            .find(text)
            .filter(|&index| !is_list && of.variants[index].payload.is_none());
        variants.extend(unit);
        sort::by(&mut variants, Ord::cmp);
        // For a source without types, the declared order decides. One exception: a variant for which
        // the text is the usual spelling comes first, so `1` prefers an integer to a `bool`, and `1.0`
        // a float to an integer.
        let is_native = |&index: &usize| {
            let kind = &graph[graph[of.variants[index].payload?].ty].kind;
            matches!(kind, Kind::Bool | Kind::Number(_)).then(|| is_own_type(kind, text, true))
        };
        if !self.has_own_types(claim) && variants.iter().any(|index| is_native(index) == Some(true))
        {
            sort::by_key(&mut variants, |index| is_native(index) == Some(false));
        }
        variants
    }

    /// The variants that may read keys, and the first of the claims that they get. A variant must have
    /// the keys of the strongest source. Weaker sources stay as long as it has their keys too, and the
    /// variants that keep the most are the ones to try.
    fn variants_for_keys(&self, of: &Enum, claims: &[Claim]) -> (Vec<usize>, usize) {
        let (graph, store) = (self.graph, &self.tree.contents.store);
        let start = claims
            .iter()
            .rposition(|claim| !claim.is_partial(store))
            .map_or(0, |whole| whole + 1);
        let lists = self.variants_that(of, |payload| graph[graph[payload].ty].kind.is_list());
        let tables = self.variants_that(of, |payload| {
            !graph.is_plain(graph[payload].ty) && !graph[graph[payload].ty].kind.is_list()
        });
        let payload = |index: usize| of.variants[index].payload;
        let has = |index: usize, key: Claim| {
            payload(index).is_some_and(|payload| self.has_key(payload, key))
        };
        // Numbers in a format's own table are names, unless a weaker source gives a list to patch.
        let has_list = claims[..start].last().is_some_and(|weaker| {
            weaker.layer != Layer::Default && weaker.content(store) == Some(Content::List)
        });
        let gives_names = |claim: Claim| {
            let takes_all = |&index: &usize| claim.keys(store).all(|key| has(index, key));
            !has_list && self.has_own_types(claim) && tables.iter().any(takes_all)
        };
        if !lists.is_empty()
            && claims[start..].iter().all(|&claim| self.is_patch(claim))
            && !claims[start..].iter().copied().any(gives_names)
        {
            return (lists, start.saturating_sub(1));
        }
        // A key that no variant has is unknown whichever variant wins, so it does not count.
        let lacks = |index: usize, claim: &Claim| {
            claim
                .keys(store)
                .filter(|&key| !has(index, key) && tables.iter().any(|&other| has(other, key)))
                .count()
        };
        let source_start = |at: usize| {
            claims[..at]
                .iter()
                .rposition(|claim| claim.rank.source != claims[at].rank.source)
                .map_or(0, |before| before + 1)
                .max(start)
        };
        let strongest = source_start(claims.len() - 1);
        let merit = |index: usize| {
            let lacking: usize = claims[strongest..]
                .iter()
                .filter(|&&claim| !self.serde_ignores_other_keys(payload(index), claim))
                .map(|claim| lacks(index, claim))
                .sum();
            let misfit = (start..strongest).rfind(|&at| lacks(index, &claims[at]) > 0);
            let after_misfit = |at: usize| {
                (at..strongest)
                    .find(|&later| claims[later].rank.source != claims[at].rank.source)
                    .unwrap_or(strongest)
            };
            (lacking, misfit.map_or(start, after_misfit))
        };
        let merits: Vec<_> = tables.iter().map(|&index| merit(index)).collect();
        let best = merits.iter().copied().min();
        let variants = tables
            .iter()
            .zip(&merits)
            .filter(|(_, merit)| Some(**merit) == best)
            .map(|(index, _)| *index);
        (
            variants.collect(),
            best.map_or(strongest, |(_, first)| first),
        )
    }
}
