//! Merges a value that serde reads, one level at a time.
//!
//! A `Deserialize` type has no schema. Only while it reads does it say that a value is a list, or
//! that a table has certain fields. So its claims are kept, and each node is merged when the type
//! asks for it, by the same rules as any other node.

mod keys;
mod report;
mod variables;
mod variant;

pub(crate) use keys::{Names, SerdeFieldName, Split, after_name};

use super::claim::Rank;
use super::text::Whole;
use super::tree::Children;
use super::unknown::Stray;
use super::{Claim, Findings, MergeJob, Merger, NodeId, Outcome, Tree};
use crate::format::Format;
use crate::format::entries::Content;
use crate::report::Problem;
use crate::report::messages::ValueMessage;
use crate::source::contents::Style;
use std::collections::{BTreeMap, BTreeSet};

/// The merge of one value that serde reads.
pub(crate) struct Stepwise<'a> {
    merger: Merger<'a>,
    root: NodeId,
    /// The claims on the root, with its default among them.
    root_claims: Vec<Claim>,
    /// What the latest merge of each node has found.
    findings: BTreeMap<NodeId, Findings>,
    /// A flattened map beside the root that has got the keys which the root's type lacks.
    refilled_map: Option<NodeId>,
    /// Some variable is `""`.
    has_two_quotes: bool,
    /// The nodes at which such a variable counts as empty, since they are no `String`.
    without_two_quotes: BTreeSet<NodeId>,
}

/// What a type takes a value for. A value that is written as something else is merged as that, and
/// the type then says what it thinks of it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    Any,
    Single,
    List,
    Map,
    /// One of these variants.
    Variant(&'static [&'static str]),
}

impl Stepwise<'_> {
    /// Lets `read` merge a node of the kind `Serde` anew. Gives the tree back, with the problems.
    pub fn run(
        tree: Tree,
        root: NodeId,
        read: impl FnOnce(&mut Stepwise<'_>),
    ) -> (Tree, Vec<Problem>) {
        let (graph, mut root_claims) = (tree.graph.clone(), tree.postponed_claims(root));
        root_claims.retain(|claim| !claim.is_bare(&tree.contents.store));
        let surroundings = tree.surroundings.clone().unwrap_or_default();
        let job = MergeJob {
            graph: &graph,
            policy: &surroundings.policy,
            inputs: &surroundings.inputs,
            orders: &[],
            only: &[],
        };
        let mut merger = job.merger(tree);
        merger.is_stepwise = true;
        let mut stepwise = Stepwise {
            merger,
            root,
            root_claims,
            findings: BTreeMap::new(),
            refilled_map: None,
            has_two_quotes: false,
            without_two_quotes: BTreeSet::new(),
        };
        stepwise.has_two_quotes = stepwise
            .root_claims
            .iter()
            .any(|&it| stepwise.is_two_quotes(it));
        read(&mut stepwise);
        stepwise.finish()
    }

    pub fn root(&self) -> NodeId {
        self.root
    }

    pub fn tree(&self) -> &Tree {
        &self.merger.tree
    }

    pub fn tree_mut(&mut self) -> &mut Tree {
        &mut self.merger.tree
    }

    /// The claims that count at a node, weakest first.
    pub fn claims(&self, node: NodeId) -> Vec<Claim> {
        if node == self.root {
            return self.root_claims.clone();
        }
        let contents = &self.tree().contents;
        let counts = |claim: &Claim| self.counts(node, *claim);
        let mut claims: Vec<Claim> = self.tree().claims(node).filter(counts).collect();
        claims.sort_by_key(|claim| claim.order(contents));
        claims
    }

    fn counts(&self, node: NodeId, claim: Claim) -> bool {
        self.merger.counts(node, claim) && !self.counts_as_empty(node, claim)
    }

    /// The last of [`Self::claims`].
    pub fn strongest_claim(&self, node: NodeId) -> Option<Claim> {
        if node == self.root {
            return self.root_claims.last().copied();
        }
        let contents = &self.tree().contents;
        let claims = self.tree().claims(node);
        (claims.filter(|&claim| self.counts(node, claim))).max_by_key(|claim| claim.order(contents))
    }

    /// The format of a claim, if it is one that serde reads too: TOML, JSON or YAML.
    pub fn format_of(&self, claim: Claim) -> Option<Format> {
        let source = &self.tree().contents[claim.rank.source];
        match (claim.style, source.style) {
            (Style::Nested, Style::Nested) => source.format,
            (Style::Nested, _) => Some(Format::Json),
            _ => None,
        }
    }

    /// Whether a claim is from a TOML, JSON or YAML document.
    pub fn is_from_document(&self, claim: Claim) -> bool {
        self.merger.is_from_document(claim)
    }

    /// Merges a node without the claims of the `dropped` ranks. Its children get their claims, but
    /// no values yet.
    pub fn merge(&mut self, node: NodeId, layout: Layout, names: &Names, dropped: &[Rank]) {
        let mut claims = self.claims(node);
        claims.retain(|claim| !dropped.contains(&claim.rank));
        if layout == Layout::Single {
            self.name_files(node, &mut claims);
        }
        let checkpoint = self.merger.found.checkpoint();
        let levels = self.tree().ancestors(node).count() - 1;
        self.merger.position.levels = u8::try_from(levels).unwrap_or(u8::MAX);
        let winner = claims.last().copied();
        let winner = winner.or_else(|| self.tree().claims(node).last());
        self.tree_mut().set_winner(node, winner);
        self.tree_mut()[node].outcome = match self.merger.is_within_limits(node) {
            true => self.merge_claims(node, layout, names, &mut claims),
            false => Outcome::Invalid,
        };
        if self.merger.found.has_more_than(checkpoint) {
            let found = self.merger.found.split_off(checkpoint);
            self.findings.insert(node, found);
        } else {
            self.findings.remove(&node);
        }
    }

    fn merge_claims(
        &mut self,
        node: NodeId,
        layout: Layout,
        names: &Names,
        claims: &mut Vec<Claim>,
    ) -> Outcome {
        let store = &self.merger.tree.contents.store;
        let whole = claims.iter().rposition(|claim| !claim.is_partial(store));
        let are_patches = |from: usize| claims[from..].iter().all(|&it| self.merger.is_patch(it));
        let is_list = match whole.map(|at| (at, claims[at].content(store))) {
            Some((at, Some(Content::List))) => are_patches(at + 1),
            Some((at, Some(Content::Text))) => layout == Layout::List && are_patches(at + 1),
            Some(_) => false,
            None => layout == Layout::List && !claims.is_empty() && are_patches(0),
        };
        let strongest_value = claims.iter().rfind(|claim| claim.key.is_none());
        let is_table = strongest_value.is_some_and(|claim| claim.is_partial(store));
        match layout {
            Layout::Variant(variants) => return self.merge_variant(node, variants, claims),
            Layout::Any => {}
            _ => self.warn_of_tags(node, claims),
        }
        if is_list {
            self.merger.merge_list(node, claims)
        } else if layout == Layout::Single && !is_table {
            self.merge_single(node, claims)
        } else {
            self.merge_table(node, layout, names, claims)
        }
    }

    /// Takes the strongest whole value. A key below it is unknown.
    fn merge_single(&mut self, node: NodeId, claims: &mut Vec<Claim>) -> Outcome {
        let keys = claims.extract_if(.., |claim| claim.key.is_some());
        let strays = keys.map(|claim| Stray::unknown(node, claim));
        self.merger.found.strays.extend(strays);
        let Some(&winner) = claims.last() else {
            return Outcome::Absent;
        };
        self.tree_mut().set_winner(node, Some(winner));
        self.merger.compare_rivals(node, claims);
        let store = &self.merger.tree.contents.store;
        // Only the type knows whether the word `null` is a text here.
        if winner.content(store) == Some(Content::Text) {
            let text = self.merger.final_text(node, winner);
            return text.map_or(Outcome::Invalid, Outcome::Text);
        }
        match self.merger.settle(node, winner) {
            Whole::List => self.merger.merge_list(node, claims),
            _ => Outcome::Null,
        }
    }

    fn warn_of_tags(&mut self, node: NodeId, claims: &[Claim]) {
        let tree = &self.merger.tree;
        for claim in claims {
            if claim.tag(&tree.contents.store).is_some() {
                let key = tree.key(node);
                let problem =
                    tree.problem_at_value(node, claim.entry, ValueMessage::UnknownTag { key });
                self.merger.found.problems.push(problem);
            }
        }
    }

    /// The children that a node has from its latest merge.
    pub fn children(&self, node: NodeId) -> Children {
        self.tree().children(node)
    }
}
