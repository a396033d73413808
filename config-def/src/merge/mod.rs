//! Turns the sources into the checked tree. It knows the schema, but none of the program's types.
//!
//! Each source starts as one [`Claim`] on the root. A section, list, map or enum hands its claims on to
//! its children, and a single value takes its strongest claim, reads it and applies the declared rules.
//!
//! Read [`job`] first, then [`walk`], and then the file for one kind of node: [`section`], [`scalar`],
//! [`list`], [`map`] or [`enums`]. Most keys take the shorter way in [`ordinary`].

mod audit;
mod claim;
mod computed;
mod defaults;
mod deferred;
mod entry_names;
mod enums;
mod findings;
mod job;
mod like_serde;
mod list;
mod map;
mod missing;
mod nearest;
mod node_claims;
mod options;
mod ordinary;
mod overlay;
mod rivals;
mod scalar;
mod section;
#[cfg(feature = "serde")]
pub(crate) mod stepwise;
mod text;
mod tree;
mod trust;
mod unknown;
mod variables;
mod walk;
mod yaml_tags;

pub(crate) use claim::Claim;
#[cfg(feature = "serde")]
pub(crate) use claim::Rank;
pub(crate) use computed::ComputedDefaults;
pub(crate) use deferred::Postponed;
pub(crate) use job::MergeJob;
pub(crate) use options::{Inputs, LegacyOrder, Policy, WarningHandler};
pub(crate) use overlay::Overlays;
pub(crate) use tree::{Flags, MadeBy, NodeId, Outcome, Part, Quotable, Step, Tree};

use crate::format::entries::EntryId;
use crate::report::messages::ValueMessage;
use crate::schema::Graph;
use crate::source::reference::Resolver;
use findings::Findings;

/// The state of a merge. Each kind of node has its methods in a file of its own.
struct Merger<'a> {
    graph: &'a Graph,
    job: &'a MergeJob<'a>,
    tree: Tree,
    resolver: Resolver<'a>,
    found: Findings,
    /// While this is set, claims have lost already and are only searched for unknown keys.
    audit: Option<audit::Audit>,
    /// This is set while the audit is of claims that a project's file removes.
    removal: Option<trust::Removal>,
    position: Position,
    /// Some source has a `$` in it, and so may have references.
    has_dollars: bool,
    /// The bytes of all full keys so far.
    key_bytes: usize,
    /// The limit that stopped the merge.
    exhausted: Option<ValueMessage>,
    /// The oldest entry that has set a key since the nearest optional section began.
    oldest_setting: Option<EntryId>,
    /// What has happened while the current variant of an untagged enum is tried.
    trial: enums::Trial,
    /// The results of inner enums. It is `Some` while an untagged enum tries several variants that hold
    /// other values.
    repeats: Option<enums::Repeats>,
    /// Emptied lists of claims, which are kept for their memory.
    spare: Vec<Vec<Claim>>,
    /// A type that serde reads asks for each node in turn, so a node does not merge its children.
    is_stepwise: bool,
}

/// Where in the tree the merge stands.
#[derive(Clone, Copy, Default)]
struct Position {
    depth: u16,
    /// How many of the nodes around this one have a step in a key.
    levels: u8,
    key_length: usize,
    in_optional_section: bool,
    in_untagged_enum: bool,
}
