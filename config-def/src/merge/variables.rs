//! What is special about variables: an empty one sets nothing, and `NAME_FILE` names a secret's file.

use super::{Claim, Merger, NodeId, Outcome, Tree};
use crate::declare::Merge;
use crate::format::entries::EntryId;
use crate::limits;
use crate::report::Problem;
use crate::report::messages::{EmptyValue, ValueMessage};
use crate::scalar::{self, Numeric};
use crate::schema::{KeySyntax, Kind, Tagging, without_file_suffix};
use crate::source::is_empty_variable;

/// The most empty variables that are looked up in the tree, since each look-up may go through a map.
pub(super) const LOOKED_UP_VARIABLES: usize = limits::PRINTED_PROBLEMS * 10;

impl Merger<'_> {
    /// Gives the root its claims. Returns the empty variables, which it does not get.
    pub(super) fn add_root_claims(&mut self, claims: &[Claim]) -> Vec<Claim> {
        let (mut empty, mut variables) = (Vec::new(), Vec::new());
        for &claim in claims {
            let store = &self.tree.contents.store;
            // A variable is special if it may be empty or may name a file. Text that starts with a
            // visible ASCII character other than a comma is never empty.
            let is_special = |variable: EntryId| {
                !matches!(
                    store.bytes(store[variable].text),
                    [b'!'..=b'+' | b'-'..=b'~', ..]
                ) || without_file_suffix(store.key(variable)).is_some()
            };
            if !claim.style.is_variables()
                || (claim.key.is_none() && !store.children(claim.entry).any(is_special))
            {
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

    fn is_empty_variable(&self, variable: Claim) -> bool {
        let store = &self.tree.contents.store;
        let key = variable.key_text(store);
        is_empty_variable(self.graph, store, variable.entry, key, variable.names_file)
    }

    /// Warns of each empty variable that may have been meant to empty a text or a list.
    pub(super) fn warn_of_empty_variables(&mut self, variables: &[Claim]) {
        let tree = &self.tree;
        let warning = |variable: &Claim| {
            let node = tree.find(
                Tree::ROOT,
                variable.key_text(&tree.contents.store),
                KeySyntax::Variables,
            )?;
            warning_of_empty(tree, node, *variable)
        };
        let variables = variables
            .iter()
            .filter(|variable| !variable.names_file)
            .take(LOOKED_UP_VARIABLES);
        self.found.problems.extend(variables.filter_map(warning));
    }
}

/// The warning of an empty variable for the key at `node`, if it may have been meant to empty that.
pub(super) fn warning_of_empty(tree: &Tree, node: NodeId, variable: Claim) -> Option<Problem> {
    let value = value_of(tree, node);
    // If a stronger source sets the key, it does not matter what the empty variable was meant to do.
    let would_have_won = tree
        .winner(value)
        .is_none_or(|winner| winner.rank < variable.rank);
    let message = ValueMessage::EmptyVariable {
        remedy: way_to_empty(tree, node, value)
            .filter(|_| would_have_won && is_filled(tree, value))?,
        variable: tree.contents.written_key(variable.entry),
        key: tree.key(node),
    };
    Some(tree.problem_at_key(node, variable.entry, message))
}

/// The node that holds what one text gives a key: the key's own, that of its shorthand, or that of the
/// variant of an untagged enum.
fn value_of(tree: &Tree, node: NodeId) -> NodeId {
    let shorthand = tree
        .graph
        .shorthand_of(tree[node].ty)
        .and_then(|field| tree.follow(node, &[field]));
    let variant = tree.variant(node).filter(|_| {
        tree.enum_of(node)
            .is_some_and(|of| of.tagging == Tagging::Untagged)
    });
    match shorthand.or(variant.map(|(_, variant)| variant)) {
        Some(inner) if tree[inner].outcome != Outcome::Unit => value_of(tree, inner),
        _ => node,
    }
}

/// Whether a node has a list with items, or a single value that is not empty.
fn is_filled(tree: &Tree, node: NodeId) -> bool {
    match tree[node].outcome {
        Outcome::Computed => tree
            .field(node)
            .written_default()
            .is_some_and(|default| default.text_length() > 0),
        Outcome::List(items) => items.len() > 0,
        Outcome::Null | Outcome::Absent => false,
        _ => tree.scalar_text(node).is_some_and(|text| !text.is_empty()),
    }
}

/// How a variable can empty the key at `node`. `None` if its value is neither a text nor a list.
fn way_to_empty(tree: &Tree, node: NodeId, value: NodeId) -> Option<EmptyValue> {
    let is_optional = tree.graph[tree[node].ty].optional;
    let appends =
        tree[value].is_whole_field() && tree.field(value).attributes().merge == Some(Merge::Append);
    Some(match tree.kind(value) {
        Kind::List(_) | Kind::Set(_) if appends => EmptyValue::Impossible,
        Kind::List(_) | Kind::Set(_) => EmptyValue::List,
        Kind::Text | Kind::Any if is_optional => EmptyValue::Null,
        Kind::Text if node == value && !tree.is_declared_secret(node) => EmptyValue::Text,
        Kind::Text | Kind::Any => EmptyValue::Impossible,
        Kind::Serde if matches!(tree[value].outcome, Outcome::List(_)) => EmptyValue::List,
        Kind::Serde if is_only_text(&tree.scalar_text(value)?) => EmptyValue::Impossible,
        _ => return None,
    })
}

/// Whether a value is no number, boolean or duration. Where serde reads it, its type is not yet known.
fn is_only_text(text: &str) -> bool {
    text.parse::<f64>().is_err()
        && scalar::boolean(text).is_err()
        && Numeric::Duration.read(text, None).is_err()
}
