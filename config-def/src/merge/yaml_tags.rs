//! Warns of the YAML tags that nothing reads.

use super::{Claim, Merger, NodeId};
use crate::format::entries::Marks;
use crate::report::messages::ValueMessage;
use crate::schema::Kind;

impl Merger<'_> {
    /// Whether a YAML tag can name a variant at a node.
    pub(super) fn reads_tags(&self, node: NodeId) -> bool {
        matches!(
            self.tree.kind(node),
            Kind::Choice(_) | Kind::Enum(_) | Kind::Serde | Kind::Deferred
        )
    }

    /// Warns of the claims that have a YAML tag. Only an enum reads one, so these were meant for
    /// another program.
    pub(super) fn warn_of_unread_tags(&mut self, node: NodeId, claims: &[Claim]) {
        let store = &self.tree.contents.store;
        for claim in claims.iter().filter(|claim| claim.tag(store).is_some()) {
            if !matches!(self.tree.kind(node), Kind::Serde | Kind::Deferred)
                && !claim.has(Marks::TYPED, store)
            {
                let message = ValueMessage::UnknownTag {
                    key: self.tree.key(node),
                };
                self.found
                    .problems
                    .push(self.tree.problem_at_value(node, claim.entry, message));
            }
        }
    }
}
