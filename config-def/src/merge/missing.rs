//! Reports the missing keys, each with the ways in which this loader would accept it.

use super::{LegacyOrder, Merger, NodeId, Outcome, Step, Tree};
use crate::name;
use crate::report::messages::{Cause, KeyMessage, Remedy};
use crate::report::secrecy::Shown;
use crate::report::{Layer, Problem};
use crate::schema::Tagging;

impl Merger<'_> {
    pub(super) fn report_missing(&mut self) {
        for node in std::mem::take(&mut self.found.missing) {
            let problem = self.missing(node);
            self.found.problems.extend(problem);
        }
    }

    /// The problem of a missing key. It is `None` if a source that could not be read may hold the key.
    fn missing(&self, node: NodeId) -> Option<Problem> {
        let tree = &self.tree;
        let key = tree.key_to_set(node);
        if tree
            .contents
            .may_have_lost(name::words(&key).next_back().unwrap_or(""))
        {
            return None;
        }
        let cause = self.cause(node);
        let named = tree
            .enum_of(node)
            .filter(|of| of.tagging != Tagging::Untagged);
        let has_no_key = tree.is_inline(node) || key.is_empty();
        if let Some(of) = named.filter(|of| has_no_key && of.tagging == Tagging::External) {
            let names = of.valid(tree.field(node).rules()).names();
            let keys = names.map(|name| key.join(&Shown::own(name))).collect();
            return Some(Problem::of(KeyMessage::MissingVariant { keys }));
        }
        // The advice is left out of problems beyond those that a report prints, to save memory.
        let is_printed = self.found.problems.len() < crate::limits::PRINTED_PROBLEMS * 100;
        let problem = Problem::of(KeyMessage::Missing {
            cause: cause.map(|cause| match tree[cause].outcome {
                Outcome::Section(_) => Cause::SectionIsThere(tree.key(cause)),
                _ => Cause::KeyIsSet(tree.key(cause)),
            }),
            valid: named
                .filter(|_| is_printed)
                .map(|of| Shown::own(of.valid(tree.field(node).rules()))),
            remedies: if is_printed {
                self.remedies(node, &key)
            } else {
                Vec::new()
            },
            key: key.clone(),
        });
        // Inside a section or an item that somebody wrote, there is a place to point at.
        let (scope, entry_of) = (tree.scope(node), |node: NodeId| {
            Some(tree.winner(node)?.entry)
        });
        let place = match tree[scope].step {
            Step::Root if tree.outer.is_some() => {
                // A flattened `Deferred` has no table of its own, so the problem points at the one
                // around its keys.
                let claim = tree
                    .claims(Tree::ROOT)
                    .find(|claim| claim.layer != Layer::Default);
                claim.map(|claim| {
                    match (
                        claim.is_at_own_key(&tree.contents.store),
                        tree.contents.store[claim.entry].parent,
                    ) {
                        (true, Some(table)) if table != tree.contents[claim.rank.source].root => {
                            table
                        }
                        _ => claim.entry,
                    }
                })
            }
            Step::Root | Step::Field => None,
            Step::Item(_) => entry_of(scope),
            Step::Entry { first, .. } => first,
            Step::Variant(_) => tree.parent(scope).and_then(entry_of),
        };
        Some(match cause.and_then(entry_of).or(place) {
            Some(entry) => tree.contents.near_key(problem.about(&key), entry),
            None => problem.about(&key),
        })
    }

    /// The key that makes the nearest optional section around a node present, or else that section.
    fn cause(&self, node: NodeId) -> Option<NodeId> {
        let (tree, scope) = (&self.tree, self.tree.scope(node));
        let around = tree
            .ancestors(node)
            .take_while(|&node| node != scope)
            .filter_map(|node| tree.parent(node));
        let section = around
            .into_iter()
            .find(|&section| self.graph[tree[section].ty].optional)?;
        Some(self.first_set_key(section).unwrap_or(section))
    }

    fn first_set_key(&self, section: NodeId) -> Option<NodeId> {
        let mut fields = self
            .tree
            .children(section)
            .iter()
            .filter(|&field| self.tree.is_set(field));
        fields.find_map(|field| match self.tree[field].outcome {
            Outcome::Section(_) => self.first_set_key(field),
            _ => Some(field),
        })
    }

    fn remedies(&self, node: NodeId, key: &Shown) -> Vec<Remedy> {
        let (inputs, tree) = (self.job.inputs, &self.tree);
        let order = LegacyOrder::of(self.job.orders, &tree.path(node));
        let reads = |layer: Layer| {
            inputs.layers.contains(&layer)
                && order.is_none_or(|order| order.layers.contains(&layer))
        };
        let is_top_level = tree[tree.scope(node)].step == Step::Root && tree.outer.is_none();
        let mut remedies = Vec::new();
        if reads(Layer::File) {
            remedies.push(Remedy::File);
        }
        if reads(Layer::Env) || reads(Layer::Dotenv) {
            let variables = self.graph.variables_of(
                is_top_level.then_some(tree[node].field),
                key,
                inputs.env_prefix.as_deref(),
            );
            let or_file = tree.is_declared_secret(node);
            remedies.extend(variables.into_iter().map(|name| Remedy::Variable {
                name: Shown::own(name),
                or_file,
            }));
        }
        if reads(Layer::Flag) && is_top_level {
            let own = inputs
                .flags
                .iter()
                .filter(|(target, _)| **target == **key || **target == *tree.key(node));
            remedies.extend(own.map(|(_, flag)| Remedy::Flag(Shown::own(flag))));
        }
        if reads(Layer::KeyValue) {
            remedies.push(Remedy::Pair(inputs.set_flag.as_ref().map(Shown::own)));
        }
        remedies
    }
}
