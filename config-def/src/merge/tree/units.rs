//! What a number counts when it is written without a unit.

use super::{NodeId, Step, Tree};
use crate::scalar::{Numeric, Unit};
use crate::schema::Kind;

impl Tree {
    /// The unit of a number without one in the canonical text of a node.
    pub fn canonical_unit(&self, node: NodeId) -> Option<Unit> {
        self.unit_of_entry_name(node).or_else(|| self.unit(node))
    }

    /// The unit that the schema gives a node. The data of a variant has no name, so the key around it
    /// gives the unit.
    pub fn unit(&self, node: NodeId) -> Option<Unit> {
        let field = self.field(node);
        if field.unit.is_some()
            || !field.name.is_empty()
            || *self.kind(node) != Kind::Number(Numeric::Duration)
        {
            return field.unit;
        }
        let names = self.ancestors(node).map(|node| &self.field(node).name);
        names
            .into_iter()
            .find(|name| !name.is_empty())
            .and_then(|name| Unit::of_key(name))
    }

    /// The unit that the name of an entry ends in, as in `timeouts.read_ms`. For a duration in that
    /// entry it comes before [`Self::unit`], unless the field declares one.
    pub fn unit_of_entry_name(&self, node: NodeId) -> Option<Unit> {
        let is_duration = *self.kind(node) == Kind::Number(Numeric::Duration);
        let mut steps = self.ancestors(node).map(|node| self[node].step);
        match steps.find(|step| !matches!(step, Step::Variant(_)))? {
            Step::Entry { name, .. }
                if is_duration && self.field(node).attributes().unit.is_none() =>
            {
                Unit::of_key(&self.contents.store[name])
            }
            _ => None,
        }
    }
}
