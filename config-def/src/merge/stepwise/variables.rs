//! The rules of variables that depend on a key's type, which serde tells only while it reads.

use super::Stepwise;
use crate::format::entries::{Content, Marks};
use crate::merge::variables::warning_of_empty;
use crate::merge::{Claim, Flags, NodeId, Step};
use crate::schema::{KeySyntax, name_ends};
use std::collections::HashSet;

impl Stepwise<'_> {
    /// Whether a claim is a variable that is exactly `""`, at its value or on the way to it.
    pub(super) fn is_two_quotes(&self, claim: Claim) -> bool {
        let store = &self.tree().contents.store;
        claim.style.is_variables()
            && claim.has(Marks::QUOTED, store)
            && store[claim.entry].content == Content::Text
            && store[claim.entry].text.len() == 0
    }

    /// Whether a variable that is `""` gives an entry its value.
    pub fn is_given_two_quotes(&self, node: NodeId) -> bool {
        self.has_two_quotes
            && node != self.root
            && matches!(self.tree()[node].step, Step::Entry { .. })
            && self
                .strongest_claim(node)
                .is_some_and(|it| it.key.is_none() && self.is_two_quotes(it))
    }

    /// Lets the variables that are `""` set nothing at a node.
    pub fn count_two_quotes_as_empty(&mut self, node: NodeId) {
        self.without_two_quotes.insert(node);
    }

    pub(super) fn counts_as_empty(&self, node: NodeId, claim: Claim) -> bool {
        self.without_two_quotes.contains(&node) && claim.key.is_none() && self.is_two_quotes(claim)
    }

    /// Warns of each `""` that has left a weaker text or list in place at a node.
    pub fn warn_of_two_quotes(&mut self, node: NodeId) {
        if self.without_two_quotes.contains(&node)
            && !self.tree()[node].flags.contains(Flags::KNOWN)
        {
            let tree = self.tree();
            let empty = tree
                .claims(node)
                .filter(|&claim| self.counts_as_empty(node, claim));
            let warnings: Vec<_> = empty
                .filter_map(|it| warning_of_empty(tree, node, it))
                .collect();
            self.merger.found.problems.extend(warnings);
        }
    }

    /// Turns each `NAME_FILE` among the claims on a secret into a claim on its value.
    pub(super) fn name_files(&self, node: NodeId, claims: &mut [Claim]) {
        let store = &self.tree().contents.store;
        for claim in claims {
            // A path with a reference in it has been resolved as if it were the value.
            if claim.style.is_variables()
                && claim.key_text(store).eq_ignore_ascii_case("file")
                && (claim.has(Marks::RESOLVED, store)
                    || !store.text(claim.entry).expose().contains('$'))
                && self.is_in_secret(node)
            {
                (claim.key, claim.names_file) = (None, true);
            }
        }
    }

    /// Reports each variable that has made an entry of a map and a name of several words in the map
    /// inside it. Some of those words could as well be part of the outer name.
    pub fn report_ambiguous_levels(&mut self, map: NodeId, entry: NodeId) {
        let (tree, claims) = (self.tree(), self.claims(entry));
        let (store, syntax) = (&tree.contents.store, KeySyntax::Variables);
        // A weaker source that has the entry settles its name.
        let Some(weakest) = claims.first().filter(|claim| claim.style.is_variables()) else {
            return;
        };
        let with_long_name = self
            .children(entry)
            .iter()
            .filter(|&inner| tree.step_text(inner).contains('_'));
        let doubtful: HashSet<_> = with_long_name
            .flat_map(|inner| tree.claims(inner))
            .map(|claim| claim.entry)
            .collect();
        let problem = |claim: &Claim| {
            let (whole, rest) = (store.key(claim.entry), claim.key_text(store));
            let outer = whole
                .strip_suffix(rest)?
                .strip_suffix('_')
                .filter(|outer| !outer.ends_with('_'))?;
            let ends = [
                outer.len(),
                outer.len() + 1 + name_ends(rest, syntax).next()?,
            ];
            let variable = Claim {
                key: Some(store[claim.entry].key),
                ..*claim
            };
            Some(self.merger.ambiguous_levels(map, variable, ends))
        };
        let own = claims
            .iter()
            .filter(|claim| claim.rank == weakest.rank && doubtful.contains(&claim.entry));
        let problems: Vec<_> = own.filter_map(problem).collect();
        self.merger.found.problems.extend(problems);
    }
}
