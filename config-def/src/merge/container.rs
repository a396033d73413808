//! The kinds of value that hold scopes. Each is linked by the types that are of its kind.

use super::route::Stray;
use super::{At, Claim, Merger, Outcome};
use crate::declare::{Linked, mistyped};
use crate::plan::NodeId;
use crate::report::Problem;

/// What the merge does with one kind. The ids are the scopes inside the slot.
pub(super) struct Container {
    /// Takes the claims that count, weakest first.
    pub merge: fn(&mut Merger<'_>, At, &[NodeId], &mut Vec<Claim>) -> Outcome,
    /// Looks for unknown keys in claims that have lost.
    pub audit: fn(&mut Merger<'_>, At, &[NodeId], &[Claim]),
    /// The problem of an unknown key directly inside, if there is more to say than that.
    pub explain: fn(&Merger<'_>, &Stray) -> Option<Problem>,
}

pub(crate) const LIST: Linked = Linked(|| &Container {
    merge: |merger, at, item, claims| merger.merge_list(at, item[0], claims),
    audit: |merger, at, item, claims| merger.audit_list(at, item[0], claims),
    explain: |_, _| None,
});

pub(crate) const MAP: Linked = Linked(|| &Container {
    merge: |merger, at, item, claims| merger.merge_map(at, item[0], claims),
    audit: |merger, at, item, claims| merger.audit_map(at, item[0], claims),
    explain: |_, _| None,
});

/// A `Value`, or a serde type. Any key is known to it.
pub(crate) const ANY: Linked = Linked(|| &Container {
    merge: |merger, at, item, claims| merger.merge_any(at, item[0], claims),
    audit: |_, _, _, _| {},
    explain: |_, _| None,
});

pub(crate) const UNION: Linked = Linked(|| &Container {
    merge: |merger, at, variants, claims| merger.merge_union(at, variants, claims),
    audit: |merger, at, variants, claims| merger.audit_variants(at, variants, claims),
    explain: |merger, stray| merger.of_other_variant(stray),
});

impl Merger<'_> {
    /// The kind of a node that holds scopes.
    pub(super) fn container(&self, node: NodeId) -> &'static Container {
        let linked = self.plan[node].shape.container;
        linked.unwrap_or_else(|| mistyped()).get()
    }
}
