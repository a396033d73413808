//! The checked tree: one node for each key, item and variant, with its value and where that came from.
//!
//! Merging builds it from the schema and the sources alone. The program's types, `explain()`, `pairs()`,
//! forms and reloads all read it, and none of them looks at a source again.

mod hiding;
mod keys;
mod originals;
mod problems;
mod text;
mod update;

pub(crate) use hiding::Quotable;
pub(crate) use text::Part;
pub(crate) use update::MadeBy;

use super::claim::Claim;
use crate::format::entries::{EntryId, Marks, Span, Store};
use crate::report::Problem;
use crate::scalar::{Number, Unit};
use crate::schema::{Enum, Field, FieldId, Graph, Kind, TypeId};
use crate::source::contents::Contents;
use std::collections::HashMap;
use std::num::NonZeroU32;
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
}

/// What the root of a `Deferred` takes over from the configuration around it.
#[derive(Clone, Default)]
pub(crate) struct Outer {
    pub key: crate::report::secrecy::Shown,
    pub is_secret: bool,
}

/// The place of a node in its tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(u32);

#[derive(Clone, Copy)]
struct ClaimId(NonZeroU32);

#[derive(Clone, Copy)]
pub(crate) struct Node {
    /// The root is its own parent.
    parent: NodeId,
    pub step: Step,
    /// The field whose rules and attributes apply. An item or entry has that of its list or map.
    pub field: FieldId,
    pub ty: TypeId,
    pub outcome: Outcome,
    pub flags: Flags,
    first_claim: Option<ClaimId>,
    last_claim: Option<ClaimId>,
    /// The strongest claim that counts, on this node or below it.
    winner: Option<ClaimId>,
}

/// What a node is to its parent.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Step {
    Root,
    Field,
    Item(u32),
    /// `first` is the entry of a source that first gave the name, if a source did.
    Entry {
        name: Span,
        first: Option<EntryId>,
    },
    /// The variant at this index. A variant without data has the field and type of its enum.
    Variant(u32),
}

/// The value of a node after the merge, or the reason why it has none.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outcome {
    /// Nothing gives a value. If one is required, the report says so.
    Absent,
    /// The value does not fit its type, and the report says so.
    Invalid,
    Null,
    /// The field's default expression gives the value, when the program's type asks for it.
    Computed,
    /// The value has no text. The program gave it, and only its original can be read, or an imported
    /// schema lacks it.
    Opaque,
    Bool(bool),
    Number(Number),
    /// The index of a variant of an enum without data.
    Choice(u32),
    Text(Span),
    /// The text of the field's literal default.
    DefaultText,
    /// This node is a variant without data.
    Unit,
    Section(Children),
    List(Children),
    Map(Children),
    /// The one child is the variant.
    Variant(NodeId),
    /// Several variants of an untagged enum pass the declared rules, so the program's own parsers and
    /// validators must choose. They stand in order of preference.
    Candidates(Children),
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq)]
    pub(crate) struct Flags: u16 {
        /// The value fits its type but breaks a rule, and the report says so.
        const REJECTED = 1;
        /// A `finish` function changed the value.
        const CHANGED = 1 << 1;
        /// Nothing at or below this node may be shown, since a secret may have been moved or copied here.
        const TAINTED = 1 << 2;
        /// Serde has read the node as a `Secret`, so the names that users chose inside it are hidden.
        const READ_AS_SECRET = 1 << 3;
        /// The entries of the map stand in the order that its Rust type gives them.
        const IN_OWN_ORDER = 1 << 4;
        /// Serde has handed the value on to a type that it does not name, which may be a secret.
        const UNSEEN = 1 << 5;
        /// The node is an entry that serde takes for a struct's field, so its name is a declared one.
        const FIELD = 1 << 6;
        /// Serde has read the text as a number, a boolean or the name of a variant.
        const KNOWN = 1 << 7;
        /// Serde reads the node as a path, or as a list of them.
        const READ_AS_PATHS = 1 << 8;
        /// Serde got the value as text or as the name of a variant, when it last read it.
        const READ_AS_TEXT = 1 << 14;
        /// Serde got the value as a boolean, when it last read it.
        const READ_AS_BOOL = 1 << 15;
    }
}

/// A run of nodes that have the same parent.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Children {
    start: u32,
    end: u32,
}

impl NodeId {
    pub fn number(self) -> u32 {
        self.0
    }
}

impl Children {
    pub fn only(node: NodeId) -> Self {
        Self {
            start: node.0,
            end: node.0 + 1,
        }
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = NodeId> + ExactSizeIterator + Clone {
        (self.start..self.end).map(NodeId)
    }

    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    pub fn contains(self, node: NodeId) -> bool {
        (self.start..self.end).contains(&node.0)
    }

    pub fn get(self, index: usize) -> Option<NodeId> {
        (index < self.len()).then(|| NodeId(self.start + index as u32))
    }
}

impl Node {
    /// A node that has no claims and no value yet.
    fn new(parent: NodeId, (step, field, ty): (Step, FieldId, TypeId)) -> Self {
        Self {
            parent,
            step,
            field,
            ty,
            outcome: Outcome::Absent,
            flags: Flags::empty(),
            first_claim: None,
            last_claim: None,
            winner: None,
        }
    }

    /// Whether the node is the whole value of its field, and not an item or entry inside that.
    pub fn is_whole_field(&self) -> bool {
        !matches!(self.step, Step::Item(_) | Step::Entry { .. })
    }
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

    fn keep(&mut self, claim: Claim) -> ClaimId {
        self.claims.push((claim, None));
        ClaimId(NonZeroU32::MIN.saturating_add(self.claims.len() as u32 - 1))
    }

    fn claim(&self, id: ClaimId) -> &(Claim, Option<ClaimId>) {
        &self.claims[id.0.get() as usize - 1]
    }

    #[inline(always)]
    pub(super) fn add_claim(&mut self, node: NodeId, claim: Claim) {
        let id = self.keep(claim);
        match self[node].last_claim.replace(id) {
            Some(last) => self.claims[last.0.get() as usize - 1].1 = Some(id),
            None => self[node].first_claim = Some(id),
        }
    }

    /// The claims that reached a node, in the order in which they came.
    pub fn claims(&self, node: NodeId) -> impl Iterator<Item = Claim> + '_ {
        self.claim_refs(node).copied()
    }

    /// As [`Self::claims`], without copying them.
    pub(super) fn claim_refs(&self, node: NodeId) -> impl Iterator<Item = &Claim> {
        let mut next = self[node].first_claim;
        std::iter::from_fn(move || {
            let (claim, after) = self.claim(next?);
            next = *after;
            Some(claim)
        })
    }

    /// The outcome of a node to write to, and the store to read its text from.
    pub(super) fn outcome_and_store(&mut self, node: NodeId) -> (&mut Outcome, &Store) {
        let outcome = &mut self.nodes[node.0 as usize].outcome;
        (outcome, &self.contents.store)
    }

    pub(super) fn has_claims(&self, node: NodeId) -> bool {
        self[node].first_claim.is_some()
    }

    pub(super) fn let_last_claim_win(&mut self, node: NodeId) {
        let node = &mut self[node];
        node.winner = node.last_claim;
    }

    /// The strongest claim that counts, on a node or below it. There is none for a plain default.
    pub fn winner(&self, node: NodeId) -> Option<Claim> {
        Some(self.claim(self[node].winner?).0)
    }

    pub fn set_winner(&mut self, node: NodeId, winner: Option<Claim>) {
        self[node].winner = winner.map(|winner| match self[node].last_claim {
            Some(last)
                if self.claim(last).0.entry == winner.entry
                    && self.claim(last).0.key == winner.key =>
            {
                last
            }
            _ => self.keep(winner),
        });
    }

    /// Makes the strongest winner among a node and its children the winner of the node.
    pub(super) fn raise_winner(&mut self, node: NodeId, children: Children) {
        let ranked = |id: ClaimId| (id, &self.claim(id).0.rank);
        let mut best = self[node].winner.map(ranked);
        let children = &self.nodes[children.start as usize..children.end as usize];
        for (id, rank) in children.iter().filter_map(|child| child.winner).map(ranked) {
            if best.is_none_or(|(_, best)| rank > best) {
                best = Some((id, rank));
            }
        }
        self[node].winner = best.map(|(id, _)| id);
    }

    /// Whether a layer above the tool's defaults gives the key, or a key below it.
    pub fn is_set(&self, node: NodeId) -> bool {
        self.winner(node).is_some_and(|winner| winner.layer.sets())
    }

    /// Whether the entry that won has any of these marks.
    pub fn is_marked(&self, node: NodeId, marks: Marks) -> bool {
        self.winner(node)
            .is_some_and(|winner| winner.has(marks, &self.contents.store))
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
            || *self.kind(node) != Kind::Number(crate::scalar::Numeric::Duration)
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
        let is_duration = *self.kind(node) == Kind::Number(crate::scalar::Numeric::Duration);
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
