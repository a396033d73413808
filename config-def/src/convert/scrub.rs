//! Takes the secrets at or below a key out of what a parser, a validator or a `finish` says.

use super::Converter;
use crate::declare::{Field, Payload, Written};
use crate::merge::Outcome;
use crate::plan::{Body, Node, NodeId, Plan};
use crate::report::secrecy::Mask;

impl Converter<'_> {
    /// A message that is not ours, less the secrets that stand at or below this key. `value` is
    /// what its author saw, which has what no source gave: a random default, or a `finish`'s work.
    pub(super) fn scrub(&self, message: &str, value: Option<&Written>) -> String {
        let (tree, contents) = (&self.merged.tree, &self.merged.contents);
        let mut mask = Mask::new(message);
        tree.each_slot(self.at, &mut |at| {
            let node = &tree.plan[at.node];
            match (tree[at].outcome, tree.winner(at)) {
                (Outcome::Text(text), Some(winner)) if contents.hides(winner.entry) => {
                    mask.hide_pieces(&contents.store[text])
                }
                (Outcome::Text(text), _) => hide_text(&mut mask, node, &contents.store[text]),
                (Outcome::Literal | Outcome::Expression, _) => {
                    if let Some(default) = node.field.and_then(Field::written_default) {
                        hide_value(&mut mask, tree.plan, at.node, &default);
                    }
                }
                _ => {}
            }
        });
        if let Some(value) = value {
            hide_value(&mut mask, tree.plan, self.at.node, value);
        }
        mask.finish().into()
    }
}

fn hide_text(mask: &mut Mask<'_>, node: &Node, text: &str) {
    if node.secret || (node.hidden && !node.free_form) {
        return mask.hide_pieces(text);
    }
    mask.hide_parts(text);
    if node.hidden {
        mask.hide(text);
    }
}

fn hide_value(mask: &mut Mask<'_>, plan: &Plan, node: NodeId, value: &Written) {
    // A type that reads itself whole, as through serde, has no nodes for its parts.
    let item = plan.scopes(node).first().copied().unwrap_or(node);
    let mut hide = |node, value| hide_value(mask, plan, node, value);
    match (value, &plan[node].body) {
        (Written::List(items), _) => items.iter().for_each(|value| hide(item, value)),
        (Written::Map(entries), _) => entries.iter().for_each(|(_, value)| hide(item, value)),
        (Written::Section(_, values), _) => {
            (plan.children(node).zip(values)).for_each(|(field, value)| hide(field, value))
        }
        (Written::Variant(union, index, values), Body::Union(_, scopes)) => {
            let scope = scopes[*index];
            match (union.variants[*index].payload, values.first()) {
                (Payload::Value(_), Some(value)) => hide(scope, value),
                _ => {
                    (plan.children(scope).zip(values)).for_each(|(field, value)| hide(field, value))
                }
            }
        }
        _ => hide_text(mask, &plan[node], value.as_text().unwrap_or("")),
    }
}
