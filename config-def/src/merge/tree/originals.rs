//! Finds what a value from code keeps besides its text.

use super::{NodeId, Tree};
use crate::declare::{Original, Subject};
use crate::merge::Claim;
use crate::schema::Enum;

impl Tree {
    /// The variant that the program gave an untagged enum, unless a stronger source has a say.
    pub fn original_variant(&self, node: NodeId, of: &Enum) -> Option<usize> {
        match self.original(node, Subject::Variant(of.rust_type?))? {
            Original::Variant(index) => Some(*index),
            _ => None,
        }
    }

    /// The [`Original`] for `subject` among the entries that were merged at a node. For a whole value
    /// only the strongest entry counts: if that has no original, it has replaced the value.
    pub fn original(&self, node: NodeId, subject: Subject) -> Option<&Original> {
        let store = &self.contents.store;
        let is_inline = self.is_inline(node);
        let of_claim = |claim: &Claim| match claim.key {
            None => store.original(claim.entry, subject),
            // A flattened field or a variant has its keys in the table of the value around it.
            Some(_) => store.original(store[claim.entry].parent.filter(|_| is_inline)?, subject),
        };
        match (self.counted.get(&node), subject) {
            (None, _) => self.winner(node).as_ref().and_then(of_claim),
            (Some(claims), Subject::Value(_) | Subject::Variant(_)) => {
                claims.last().and_then(of_claim)
            }
            (Some(claims), Subject::Skipped(..)) => claims.iter().rev().find_map(of_claim),
        }
        .or_else(|| {
            let has_no_keys = self.counted.get(&node).is_none_or(Vec::is_empty);
            self.original(
                self.parent(node).filter(|_| is_inline && has_no_keys)?,
                subject,
            )
        })
    }
}
