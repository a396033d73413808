//! Reports what a type has found out about its keys, in the words of any other merge.

use super::Stepwise;
use crate::merge::nearest::Near;
use crate::merge::unknown::Stray;
use crate::merge::{Claim, Flags, NodeId, Outcome, Position, Step, Tree};
use crate::name::{self, suggest};
use crate::report::{Layer, Problem};
use crate::schema::Kind;

impl Stepwise<'_> {
    pub fn report(&mut self, problem: Problem) {
        self.merger.found.problems.push(problem);
    }

    /// Whether the type has read a node, or one around it, as a `Secret`.
    pub fn is_in_secret(&self, node: NodeId) -> bool {
        let tree = self.tree();
        tree.ancestors(node)
            .any(|node| tree[node].flags.contains(Flags::READ_AS_SECRET))
    }

    /// If a map is or lies in a `Secret`, hides its names wherever a source spells them.
    pub fn hide_names_if_secret(&mut self, map: NodeId) {
        if self.is_in_secret(map) {
            let tree = self.tree_mut();
            for claim in tree.claims(map).collect::<Vec<_>>() {
                let rest = claim.key.map_or(0, |key| key.len());
                tree.contents.hide_names_in(claim.entry, rest);
            }
        }
    }

    /// Reports that a table lacks the key `name`.
    pub fn report_missing(&mut self, table: NodeId, name: &str) {
        let tree = self.tree_mut();
        let step = Step::Entry {
            name: tree.contents.store.add_text(name),
            first: tree.winner(table).map(|winner| winner.entry),
        };
        let node = tree.add_child(table, step, tree[table].field, tree[table].ty);
        self.merger.found.missing.push(node);
    }

    /// Takes entries out of a table. They stand in order, and each that is to be reported as unknown
    /// comes with the keys that the type has.
    pub fn remove_entries(&mut self, table: NodeId, removed: &[(NodeId, Option<&[&str]>)]) {
        for (entry, fields) in removed
            .iter()
            .filter_map(|&(entry, fields)| Some((entry, fields?)))
        {
            let name = self.tree().step_text(entry).into_owned();
            let claims: Vec<Claim> = self.tree().claims(entry).collect();
            for claim in claims
                .into_iter()
                .filter(|claim| claim.layer != Layer::Default)
            {
                let store = &mut self.merger.tree.contents.store;
                let key = name::join(&name, claim.key_text(store));
                // A table that is still whole keeps its own key, by which reports know it.
                let is_own_key = store.key(claim.entry) == key;
                let key = match is_own_key {
                    true => store[claim.entry].key,
                    false => store.add_text(&key),
                };
                self.pass_on_or_report(
                    table,
                    Claim {
                        key: Some(key),
                        ..claim
                    },
                    fields,
                );
            }
        }
        let tree = self.tree_mut();
        let children = tree.children(table);
        let known = children.iter().filter(|child| {
            removed
                .binary_search_by_key(child, |removed| removed.0)
                .is_err()
        });
        let known = known.map(|child| {
            (
                Some(child),
                (tree[child].step, tree[child].field, tree[child].ty),
            )
        });
        let known: Vec<_> = known.collect();
        known
            .iter()
            .flat_map(|known| known.0)
            .for_each(|child| self.keep_findings(child));
        let tree = self.tree_mut();
        tree[table].outcome = Outcome::Map(tree.rearrange(table, children, known));
    }

    /// A key that one flattened field does not know may be for the next.
    fn pass_on_or_report(&mut self, table: NodeId, claim: Claim, fields: &[&str]) {
        let next = self.next_flattened(table);
        let tree = &mut self.merger.tree;
        match next.map(|next| (next, tree.kind(next) == &Kind::Serde)) {
            Some((next, true)) => {
                let claims = tree.postponed.entry(next).or_default();
                let place = claims.partition_point(|other| other.rank <= claim.rank);
                return claims.insert(place, claim);
            }
            Some((map, false)) => {
                self.refilled_map = Some(map);
                return tree.add_claim(map, claim);
            }
            None => {}
        }
        let written = name::fold(claim.key_text(&tree.contents.store));
        let near = |field: &&str| {
            let edits = suggest::edits(&written, &name::fold(field), suggest::tolerance(&written))?;
            let key = (*field).to_owned();
            (edits < field.len()).then_some(Near { edits, key })
        };
        let nearest = fields.iter().filter_map(near).min_by_key(|near| near.edits);
        self.merger
            .found
            .strays
            .push(Stray::unknown(table, claim).near(nearest));
    }

    /// The next flattened field that takes any key, if `table` is a flattened field too.
    fn next_flattened(&self, table: NodeId) -> Option<NodeId> {
        let tree = self.tree();
        let takes_any_key =
            |node| tree.is_inline(node) && matches!(tree.kind(node), Kind::Serde | Kind::Map(_));
        let section = tree.parent(table).filter(|_| takes_any_key(table))?;
        let mut fields = tree.children(section).iter();
        fields.find(|&field| field > table && takes_any_key(field))
    }

    fn keep_findings(&mut self, node: NodeId) {
        if let Some(found) = self.findings.remove(&node) {
            self.merger.found.append(found);
        }
    }

    pub(super) fn finish(mut self) -> (Tree, Vec<Problem>) {
        let mut nodes = Vec::new();
        self.tree()
            .each_node(self.root, &mut |node| nodes.push(node));
        nodes.into_iter().for_each(|node| self.keep_findings(node));
        let mut merger = self.merger;
        if let Some(map) = self.refilled_map {
            (merger.is_stepwise, merger.position) = (false, Position::default());
            merger.visit(map);
        }
        if let Some(limit) = merger.exhausted.take() {
            merger.tree[self.root].flags |= Flags::REJECTED;
            return (merger.tree, vec![Problem::of(limit)]);
        }
        merger.report_strays();
        merger.report_missing();
        (merger.tree, merger.found.problems.into_vec())
    }
}
