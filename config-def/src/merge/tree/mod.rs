//! The checked tree: one node for each key, item and variant, with its value and where that came from.
//!
//! Merging builds it from the schema and the sources alone. The program's types, `explain()`, `pairs()`,
//! forms and reloads all read it, and none of them looks at a source again.

mod claims;
mod hiding;
mod keys;
mod node;
mod originals;
mod problems;
mod text;
mod units;
mod update;

pub(crate) use hiding::Quotable;
pub(crate) use node::{Children, Flags, Node, NodeId, Outcome, Step};
pub(crate) use text::Part;
pub(crate) use update::MadeBy;

use super::claim::Claim;
use crate::format::entries::Store;
use crate::report::Problem;
use crate::schema::{Enum, Field, FieldId, Graph, Kind, TypeId};
use crate::source::contents::Contents;
use claims::ClaimId;
use std::collections::HashMap;
use std::sync::Arc;

/// The most nodes that a new tree has room for, beyond one for each entry.
const SPARE_NODES: usize = 16_000;

#[derive(Clone)]
pub(crate) struct Tree {
    pub graph: Arc<Graph>,
    pub contents: Contents,
    /// The root is first. The children of a node are next to each other.
    nodes: Vec<Node>,
    /// Each claim, with the next one on the same node.
    claims: Vec<(Claim, Option<ClaimId>)>,
    /// For the tree of a `Deferred`: where its root stands in the configuration around it.
    pub(super) outer: Option<Outer>,
    /// The warnings about each of [`Outcome::Candidates`]. They count only for the one that is chosen.
    pub(super) held_warnings: HashMap<NodeId, Vec<Problem>>,
    /// For each enum, what weaker sources gave for another variant, with the node that it was for.
    pub(super) dropped: HashMap<NodeId, Vec<(NodeId, Claim)>>,
    /// The claims that count for each section, list, map and enum, if any value from code has an original.
    pub(super) counted: HashMap<NodeId, Vec<Claim>>,
    /// The claims that count for each `Deferred`, and for each value that serde reads.
    pub(super) postponed: HashMap<NodeId, Vec<Claim>>,
    /// What the merges of those need of this load.
    pub(super) surroundings: Option<Arc<super::deferred::DeferredContext>>,
    /// The nodes that the program's parsers and validators have refused.
    pub refused: Vec<NodeId>,
    /// For a watch: what the default expressions gave in earlier loads.
    pub computed_defaults: Option<super::ComputedDefaults>,
}

/// What the root of a `Deferred` takes over from the configuration around it.
#[derive(Clone, Default)]
pub(crate) struct Outer {
    pub key: crate::report::secrecy::Shown,
    pub is_secret: bool,
}

impl Tree {
    pub const ROOT: NodeId = NodeId(0);

    /// A tree that has only its root.
    pub(super) fn new(graph: Arc<Graph>, contents: Contents, outer: Option<Outer>) -> Self {
        // Each entry takes one node, and a claim for each step of its key. Unset keys take a node too,
        // and most programs have more of those. Room that stays unused costs nothing.
        let room = contents.store.own_entries() + 8;
        let mut tree = Self {
            nodes: Vec::with_capacity(room + (7 * room).min(SPARE_NODES)),
            claims: Vec::with_capacity(room + (2 * room).min(SPARE_NODES)),
            contents,
            outer,
            held_warnings: HashMap::new(),
            dropped: HashMap::new(),
            counted: HashMap::new(),
            postponed: HashMap::new(),
            surroundings: None,
            computed_defaults: None,
            refused: Vec::new(),
            graph,
        };
        tree.add_children(
            Self::ROOT,
            [(Step::Root, Graph::ROOT, tree.graph.root_type())],
        );
        tree
    }

    /// Moves the tree out, and leaves an empty one.
    #[cfg(feature = "serde")]
    pub fn take(&mut self) -> Self {
        let empty = Self::new(Arc::clone(&self.graph), Contents::new(), None);
        std::mem::replace(self, empty)
    }

    /// Adds nodes that have no claims and no value yet.
    pub(super) fn add_children(
        &mut self,
        parent: NodeId,
        each: impl IntoIterator<Item = (Step, FieldId, TypeId)>,
    ) -> Children {
        let start = self.nodes.len() as u32;
        self.nodes
            .extend(each.into_iter().map(|child| Node::new(parent, child)));
        Children {
            start,
            end: self.nodes.len() as u32,
        }
    }

    pub(super) fn add_child(
        &mut self,
        parent: NodeId,
        step: Step,
        field: FieldId,
        ty: TypeId,
    ) -> NodeId {
        NodeId(self.add_children(parent, [(step, field, ty)]).start)
    }

    /// The step, field and type of the node for one variant of an enum.
    pub(super) fn variant_child(
        &self,
        node: NodeId,
        of: &Enum,
        index: usize,
    ) -> (Step, FieldId, TypeId) {
        let step = Step::Variant(index as u32);
        match of.variants[index].payload {
            Some(payload) => (step, payload, self.graph[payload].ty),
            None => (step, self[node].field, self[node].ty),
        }
    }

    /// Marks the nodes that a later copy of this tree has [refused](Self::refused), if it has them too.
    pub fn reject_all(&mut self, refused: &[NodeId]) {
        for node in refused {
            if let Some(node) = self.nodes.get_mut(node.0 as usize) {
                node.flags |= Flags::REJECTED;
            }
        }
    }

    /// How many nodes and claims the tree holds.
    pub(super) fn size(&self) -> (usize, usize) {
        (self.nodes.len(), self.claims.len())
    }

    /// The outcome of a node to write to, and the store to read its text from.
    pub(super) fn outcome_and_store(&mut self, node: NodeId) -> (&mut Outcome, &Store) {
        let outcome = &mut self.nodes[node.0 as usize].outcome;
        (outcome, &self.contents.store)
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        (self[node].step != Step::Root).then_some(self[node].parent)
    }

    /// The item before an item of a list.
    fn previous_item(&self, node: NodeId) -> Option<NodeId> {
        matches!(self[node].step, Step::Item(1..)).then(|| NodeId(node.0 - 1))
    }

    /// Whether the key of a node has the name of a map's entry in it.
    pub fn has_chosen_name(&self, node: NodeId) -> bool {
        self.outer.is_some()
            || self
                .ancestors(node)
                .any(|node| matches!(self[node].step, Step::Entry { .. }))
    }

    /// Whether a node is, or lies in, a field with `references = false`.
    pub(super) fn keeps_references(&self, node: NodeId) -> bool {
        self.ancestors(node)
            .any(|node| self.field(node).attributes().keeps_references)
    }

    /// A node and all that hold it, innermost first.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }

    /// The fields of a section, the items of a list, the entries of a map, or the variant of an enum.
    pub fn children(&self, node: NodeId) -> Children {
        match self[node].outcome {
            Outcome::Section(children) | Outcome::List(children) | Outcome::Map(children) => {
                children
            }
            _ => self
                .variant(node)
                .map_or(Children::default(), |(_, child)| Children::only(child)),
        }
    }

    /// The index and the node of an enum's variant. Among candidates it is the preferred one.
    pub fn variant(&self, node: NodeId) -> Option<(usize, NodeId)> {
        let child = match self[node].outcome {
            Outcome::Variant(child) => child,
            Outcome::Candidates(children) => children.get(0)?,
            _ => return None,
        };
        Some((self.variant_index(child)?, child))
    }

    /// Which variant of its parent a node is.
    pub fn variant_index(&self, node: NodeId) -> Option<usize> {
        match self[node].step {
            Step::Variant(index) => Some(index as usize),
            _ => None,
        }
    }

    /// The warnings that count once a candidate has been chosen.
    pub fn warnings_of(&self, candidate: NodeId) -> &[Problem] {
        self.held_warnings
            .get(&candidate)
            .map_or(&[], Vec::as_slice)
    }

    /// What weaker sources gave for another variant of an enum, with the node that it was for.
    pub fn dropped(&self, node: NodeId) -> &[(NodeId, Claim)] {
        self.dropped.get(&node).map_or(&[], Vec::as_slice)
    }

    /// Visits a node and every node below it, each before its children.
    pub fn each_node(&self, node: NodeId, visit: &mut dyn FnMut(NodeId)) {
        visit(node);
        self.children(node)
            .iter()
            .for_each(|child| self.each_node(child, visit));
    }

    pub fn field(&self, node: NodeId) -> &Field {
        &self.graph[self[node].field]
    }

    pub fn kind(&self, node: NodeId) -> &Kind {
        &self.graph[self[node].ty].kind
    }

    /// The enum that a node's type is, with or without data.
    pub fn enum_of(&self, node: NodeId) -> Option<&Enum> {
        match self.kind(node) {
            Kind::Choice(id) | Kind::Enum(id) => Some(&self.graph[*id]),
            _ => None,
        }
    }
}

impl std::ops::Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node.0 as usize]
    }
}

impl std::ops::IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node.0 as usize]
    }
}
