//! One node of the tree: what it is to its parent, and its value.

use super::claims::ClaimId;
use crate::format::entries::{EntryId, Span};
use crate::scalar::Number;
use crate::schema::{FieldId, TypeId};

/// The place of a node in its tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(pub(super) u32);

#[derive(Clone, Copy)]
pub(crate) struct Node {
    /// The root is its own parent.
    pub(super) parent: NodeId,
    pub step: Step,
    /// The field whose rules and attributes apply. An item or entry has that of its list or map.
    pub field: FieldId,
    pub ty: TypeId,
    pub outcome: Outcome,
    pub flags: Flags,
    pub(super) first_claim: Option<ClaimId>,
    pub(super) last_claim: Option<ClaimId>,
    /// The strongest claim that counts, on this node or below it.
    pub(super) winner: Option<ClaimId>,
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
    pub(super) start: u32,
    pub(super) end: u32,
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
    pub(super) fn new(parent: NodeId, (step, field, ty): (Step, FieldId, TypeId)) -> Self {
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
