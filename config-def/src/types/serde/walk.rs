//! One pass of a type over the tree: merges each node that it asks for, and notes what it does.

use super::error::{Recording, Secrets, SerdeError, Trace, secrets_so_far, with_folders};
use super::folders::Folders;
use super::notes::{Absence, Note, Request};
use crate::merge::stepwise::{SerdeFieldName, Stepwise};
use crate::merge::{Flags, NodeId, Step, Tree};
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

pub(super) struct Walk<'a, 'm> {
    pub merge: &'a mut Stepwise<'m>,
    /// Serde would go on without the value if it could not read it.
    pub is_droppable: bool,
    notes: HashMap<NodeId, Box<Note>, BuildHasherDefault<IdHasher>>,
    blank: Note,
    /// For the fields of a struct: each name, with the one that all aliases of its field share.
    pub aliases: HashMap<&'static [&'static str], Vec<SerdeFieldName>>,
    pub probe: Option<ProbePass>,
    /// The lists and tables that probes give only in part, each with the children that they give.
    pub thinned: HashMap<NodeId, Vec<NodeId>>,
    /// How many values all passes have read.
    pub steps: usize,
}

/// Hashes a [`NodeId`] with one multiplication. Ids count up, so no input can choose them to collide.
#[derive(Default)]
struct IdHasher(u64);

impl Hasher for IdHasher {
    fn write(&mut self, bytes: &[u8]) {
        (bytes.iter()).for_each(|&byte| self.write_u32(byte.into()));
    }

    fn write_u32(&mut self, id: u32) {
        self.0 = (self.0 ^ u64::from(id)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// A pass that goes straight to one node, and ends when the type has read that.
pub(super) struct ProbePass {
    /// From the node up to the root.
    pub path: Vec<NodeId>,
    pub change: ProbeChange,
    pub result: Option<Finding>,
    /// A number that identifies the field for which the type took the name of
    /// [`ProbeChange::OnlyName`].
    pub field: Option<u64>,
}

/// How a probe alters the value, to see what the type makes of that.
#[derive(Clone, PartialEq)]
pub(super) enum ProbeChange {
    None,
    /// Each of these nodes is a marker that every type refuses. They are sorted.
    Markers(Vec<NodeId>),
    /// The entry is a marker, and has this name.
    Renamed(NodeId, String),
    /// The entry is given twice, which a struct refuses for its fields.
    Twice(NodeId),
    /// As `Twice`, but before all other entries.
    TwiceFirst(NodeId),
    /// The table has this name alone.
    OnlyName(&'static str),
}

/// How the type has read the node of a probe.
pub(super) struct Finding {
    pub error: Option<SerdeError>,
    pub trace: Trace,
}

impl ProbeChange {
    pub fn marks(&self, node: NodeId) -> bool {
        match self {
            Self::Markers(marked) => marked.binary_search(&node).is_ok(),
            Self::Renamed(entry, _) => *entry == node,
            _ => false,
        }
    }
}

impl Finding {
    /// Whether a change has made the type fail. An untagged enum then goes on to another variant,
    /// which shows in the number of its faults.
    pub fn differs_from(&self, usual: &Self) -> bool {
        self.error.is_some() || self.trace.faults.len() != usual.trace.faults.len()
    }
}

/// A node that the type is reading.
pub(super) struct NodeVisit {
    node: NodeId,
    secrets: Secrets,
    /// No buffer around the node has texts yet, and the node is no part of one.
    owns_folders: bool,
    recording: Option<Recording>,
}

impl<'a, 'm> Walk<'a, 'm> {
    pub fn new(merge: &'a mut Stepwise<'m>) -> Self {
        Self {
            is_droppable: merge.tree().serde_may_drop(merge.root()),
            merge,
            notes: HashMap::default(),
            blank: Note::default(),
            aliases: HashMap::new(),
            probe: None,
            thinned: HashMap::new(),
            steps: 0,
        }
    }

    pub fn tree(&self) -> &Tree {
        self.merge.tree()
    }

    pub fn note(&self, node: NodeId) -> &Note {
        self.notes.get(&node).map_or(&self.blank, |note| note)
    }

    pub fn note_mut(&mut self, node: NodeId) -> &mut Note {
        self.notes.entry(node).or_default()
    }

    /// The note of a node that is to be merged in another way.
    pub fn revise(&mut self, node: NodeId) -> &mut Note {
        let note = self.note_mut(node);
        note.layout = None;
        note
    }

    pub fn flag(&mut self, node: NodeId, flags: Flags) {
        self.merge.tree_mut()[node].flags |= flags;
    }

    pub fn change(&self) -> &ProbeChange {
        self.probe
            .as_ref()
            .map_or(&ProbeChange::None, |probe| &probe.change)
    }

    /// Merges a node as the type takes it, unless an earlier pass has.
    pub fn merge_as(&mut self, node: NodeId, request: Request) {
        let note = self.notes.entry(node).or_default();
        let layout = request.layout();
        if note.layout.replace(layout) == Some(layout) {
            return;
        }
        if let Request::Struct(_, fields) = request {
            let own = || {
                fields
                    .iter()
                    .map(|name| SerdeFieldName::new(name))
                    .collect()
            };
            note.names.fields = self.aliases.get(fields).cloned().unwrap_or_else(own);
        }
        if matches!(request, Request::Map | Request::Any) {
            self.merge.hide_names_if_secret(node);
        }
        self.merge.merge(node, layout, &note.names, &note.dropped);
        // The type has named these, so they are fields even if it fails before it gets to them.
        for child in self.merge.children(node).iter() {
            let is_named = |names: &[&str]| names.contains(&&*self.tree().step_text(child));
            if matches!(request, Request::Struct(_, names) | Request::Enum(_, names) if is_named(names))
            {
                self.flag(child, Flags::FIELD);
            }
        }
    }

    /// The children of a node that this pass gives to the type, in order.
    pub fn children_to_give(&self, node: NodeId) -> Vec<NodeId> {
        let (note, all) = (self.note(node), self.merge.children(node));
        let wanted = self.probe.as_ref().and_then(|probe| {
            let place = probe.path.iter().position(|&step| step == node)?;
            probe.path[..place].last().copied()
        });
        let fields = note.fields();
        // An adjacently tagged enum asks for a struct of two fields, and needs its tag to read the other.
        let is_short_struct = fields.len() == 2;
        if let Some(wanted) =
            wanted.filter(|_| !is_short_struct && note.request != Some(Request::Tuple))
        {
            return vec![wanted];
        }
        let is_given = |&child: &NodeId| Some(child) == wanted || !self.note(child).is_withheld;
        let mut children: Vec<NodeId> = match self.thinned.get(&node) {
            Some(kept) => kept.clone(),
            None => all.iter().filter(is_given).collect(),
        };
        if !fields.is_empty() {
            // In declared order, an adjacently tagged enum gets its tag first and needs no buffer.
            children.sort_by_cached_key(|&child| {
                let name = self.tree().step_text(child);
                fields
                    .iter()
                    .position(|field| *field == name)
                    .unwrap_or(fields.len())
            });
        }
        if wanted.is_some() && is_short_struct {
            children.retain(|&child| Some(child) == wanted || self.is_tag(child));
        }
        match *self.change() {
            ProbeChange::Twice(twice) => {
                let place = children.iter().position(|&child| child == twice);
                place.inspect(|&place| children.insert(place, twice));
            }
            ProbeChange::TwiceFirst(twice) if all.contains(twice) => {
                _ = children.splice(..0, [twice; 2])
            }
            _ => {}
        }
        children
    }

    /// Whether an entry is the tag of an enum, which says what the entries beside it are.
    pub fn is_tag(&self, node: NodeId) -> bool {
        let table = self
            .tree()
            .parent(node)
            .and_then(|table| self.note(table).request);
        match (table, self.note(node).request) {
            (Some(Request::Any), Some(Request::Identifier)) => true,
            (Some(Request::Struct(outer, [tag, _])), Some(Request::Enum(inner, _))) => {
                outer == inner && self.tree().step_text(node) == *tag
            }
            _ => false,
        }
    }

    /// Whether a node that the type has read takes a variable that is `""` as empty.
    pub fn refuses_two_quotes(&self, node: NodeId, is_string: bool) -> bool {
        self.note(node).absence.is_none() && (!is_string || self.merge.is_in_secret(node))
    }

    /// Whether the type has read a node as a map. A struct with a flattened field asks for one too, but
    /// reads its names as identifiers.
    pub fn is_read_as_map(&self, node: NodeId) -> bool {
        let note = self.note(node);
        note.request == Some(Request::Map) && note.name_request != Some(Request::Identifier)
    }

    /// Starts to read a node, perhaps as a copy for a buffer.
    pub fn enter(&mut self, node: NodeId, is_copy: bool) -> NodeVisit {
        self.steps += 1;
        let is_probed = self
            .probe
            .as_ref()
            .is_some_and(|probe| probe.path[0] == node);
        let recording = is_probed.then(Recording::start);
        NodeVisit {
            node,
            secrets: secrets_so_far(),
            owns_folders: !is_copy && with_folders(|folders| folders.is_empty()) == Some(true),
            recording,
        }
    }

    /// Takes the error with which the type has left a node, if any. Gives the one to go on with.
    pub fn leave(&mut self, visit: NodeVisit, error: Option<SerdeError>) -> Option<SerdeError> {
        let error = error.map(|error| error.within(visit.node));
        let secrets = secrets_so_far();
        if secrets.all > visit.secrets.all {
            let note = self.note_mut(visit.node);
            note.holds_secret = true;
            note.holds_secret_map |= secrets.maps > visit.secrets.maps;
        }
        if visit.owns_folders {
            with_folders(Folders::clear);
        }
        match (visit.recording, &mut self.probe) {
            (Some(recording), Some(probe)) => {
                let trace = recording.finish();
                probe.result.get_or_insert(Finding { error, trace });
                Some(SerdeError::STOP)
            }
            _ => error,
        }
    }

    /// Notes that the type passes over a node. It may do that on purpose for a field that it has named.
    pub fn note_ignored(&mut self, node: NodeId) {
        if self.tree()[node].flags.contains(Flags::FIELD) || node == self.merge.root() {
            self.merge_as(node, Request::Any);
        } else if matches!(self.tree()[node].step, Step::Entry { .. }) {
            self.note_unknown(node);
        }
    }

    /// Notes that the type has no key for an entry. A probe may have left out what gives it one.
    pub fn note_unknown(&mut self, node: NodeId) {
        if let Some(table) = self
            .tree()
            .parent(node)
            .filter(|_| node != self.merge.root())
            && *self.change() == ProbeChange::None
        {
            let unknown = Absence::Unknown(self.note(table).fields());
            self.note_mut(node).absence.get_or_insert(unknown);
        }
    }
}
