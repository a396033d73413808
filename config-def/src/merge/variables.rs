//! What is special about variables: an empty one sets nothing, and `NAME_FILE` names a secret's file.

use super::{Claim, Merger, Outcome, Tree};
use crate::format::entries::{Content, Marks};
use crate::report::messages::{EmptyValue, ValueMessage};
use crate::schema::{Found, Graph, KeySyntax, Kind};

impl Merger<'_> {
    /// Gives the root its claims. Returns the empty variables, which it does not get.
    pub(super) fn add_root_claims(&mut self, claims: &[Claim]) -> Vec<Claim> {
        let (mut empty, mut variables) = (Vec::new(), Vec::new());
        for &claim in claims {
            if !claim.style.is_variables() || !claim.is_partial(&self.tree.contents.store) {
                self.tree.add_claim(Tree::ROOT, claim);
                continue;
            }
            variables.extend(claim.keys(&self.tree.contents.store));
            for variable in variables.drain(..) {
                let variable = self.naming_a_file(variable).unwrap_or(variable);
                match self.is_empty_variable(variable) {
                    true => empty.push(variable),
                    false => self.tree.add_claim(Tree::ROOT, variable),
                }
            }
        }
        empty
    }

    fn target(&self, key: &str) -> Option<Found> {
        self.graph.look_up(
            Graph::ROOT,
            self.graph.root_type(),
            key,
            KeySyntax::Variables,
        )
    }

    /// The claim on a secret, if a variable is that secret's name with `_FILE` after it.
    fn naming_a_file(&self, variable: Claim) -> Option<Claim> {
        let key = variable.key_text(&self.tree.contents.store);
        let name = self.graph.secret_of_file_variable(key)?;
        Some(Claim {
            key: variable.key.map(|key| key.part(0..name.len())),
            names_file: true,
            ..variable
        })
    }

    /// Templates export empty variables for whatever nobody has set, so one sets nothing. The two
    /// characters `""` are the way to give a plain `String` the empty text.
    fn is_empty_variable(&self, variable: Claim) -> bool {
        let store = &self.tree.contents.store;
        let entry = &store[variable.entry];
        if entry.content != Content::Text || entry.text.len() > 0 {
            return false;
        }
        // An unknown variable is reported whether or not it is empty.
        self.target(variable.key_text(store)).is_some_and(|found| {
            let ty = &self.graph[found.ty];
            let takes_empty_text =
                ty.kind == Kind::Text && !ty.optional && !found.secret && !variable.names_file;
            !(takes_empty_text && entry.marks.contains(Marks::QUOTED))
        })
    }

    /// Warns of each empty variable that may have been meant to empty a text or a list.
    pub(super) fn warn_of_empty_variables(&mut self, variables: &[Claim]) {
        // Each look-up goes through a map, so only as many are made as a report would print.
        for &variable in variables
            .iter()
            .filter(|variable| !variable.names_file)
            .take(crate::limits::PRINTED_PROBLEMS * 10)
        {
            let (tree, key) = (&self.tree, variable.key_text(&self.tree.contents.store));
            let Some(node) = tree.find(Tree::ROOT, key, KeySyntax::Variables) else {
                continue;
            };
            let is_list = matches!(tree.kind(node), Kind::List(_) | Kind::Set(_));
            let has_value = match tree[node].outcome {
                Outcome::Computed => tree
                    .field(node)
                    .written_default()
                    .is_some_and(|default| default.text_length() > 0),
                Outcome::List(items) => items.len() > 0,
                Outcome::Null | Outcome::Absent => false,
                _ => tree.scalar_text(node).is_some_and(|text| !text.is_empty()),
            };
            // A stronger source would win under either reading.
            let would_have_won = tree
                .winner(node)
                .is_none_or(|winner| winner.rank < variable.rank);
            if (is_list || *tree.kind(node) == Kind::Text) && has_value && would_have_won {
                let ty = &self.graph[tree[node].ty];
                let remedy = match () {
                    () if is_list => EmptyValue::List,
                    () if ty.optional => EmptyValue::Null,
                    () if tree.is_declared_secret(node) => EmptyValue::Impossible,
                    () => EmptyValue::Text,
                };
                let message = ValueMessage::EmptyVariable {
                    variable: tree.contents.written_key(variable.entry),
                    key: tree.key(node),
                    remedy,
                };
                let problem = tree.problem_at_key(node, variable.entry, message);
                self.found.problems.push(problem);
            }
        }
    }
}
