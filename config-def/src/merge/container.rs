//! The kinds of value that hold scopes.

use super::route::Stray;
use super::{At, Claim, Merger, Outcome};
use crate::declare::Kind;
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

const LIST: Container = Container {
    merge: |merger, at, item, claims| merger.merge_list(at, item[0], claims),
    audit: |merger, at, item, claims| merger.audit_list(at, item[0], claims),
    explain: |_, _| None,
};

const MAP: Container = Container {
    merge: |merger, at, item, claims| merger.merge_map(at, item[0], claims),
    audit: |merger, at, item, claims| merger.audit_map(at, item[0], claims),
    explain: |_, _| None,
};

/// A `Value`, or a serde type. Any key is known to it.
const ANY: Container = Container {
    merge: |merger, at, item, claims| merger.merge_any(at, item[0], claims),
    audit: |_, _, _, _| {},
    explain: |_, _| None,
};

const UNION: Container = Container {
    merge: |merger, at, variants, claims| merger.merge_union(at, variants, claims),
    audit: |merger, at, variants, claims| merger.audit_variants(at, variants, claims),
    explain: |merger, stray| merger.of_other_variant(stray),
};

impl Merger<'_> {
    /// The kind of a node that holds scopes.
    pub(super) fn container(&self, node: NodeId) -> &'static Container {
        match self.plan[node].shape.kind {
            Kind::List(_) | Kind::Set(_) => &LIST,
            Kind::Map(_) => &MAP,
            Kind::Union(_) => &UNION,
            _ => &ANY,
        }
    }
}
