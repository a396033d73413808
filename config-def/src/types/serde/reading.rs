//! Runs a type over a value until it has read it, or nothing more can be done.

use super::de::{DeResult, NodeDeserializer};
use super::error::{Recording, with_folders};
use super::notes::{Absence, Request};
use super::walk::{Finding, ProbeChange, ProbePass, Walk};
use crate::merge::stepwise::Stepwise;
use crate::merge::{self, NodeId, Step};

/// Calls the type's `Deserialize`, and keeps the value.
pub(super) type Deserialize<'a> = &'a mut dyn FnMut(NodeDeserializer<'_, '_, '_>) -> DeResult<()>;

/// A probe of a buffer reads all of it, so probing each of its keys takes quadratic time. Repairs stop
/// when their passes together have read this many values, and [`STEPS_FOR_EACH_VALUE`] more for each
/// value that there is. The search for unused keys may read ten times as many.
const STEPS: usize = 2_000_000;
const STEPS_FOR_EACH_VALUE: usize = 100;

/// Each round follows a repair or a survey that has changed something, and few values need three.
const ROUNDS: usize = 16;

/// All passes of one type over one value.
pub(super) struct SerdeReading<'r, 'a, 'm> {
    pub walk: Walk<'a, 'm>,
    deserialize: Deserialize<'r>,
    most_steps: usize,
    /// How many more values the search for unused keys may read.
    pub search_steps: usize,
    /// The tree is wanted too, so it matters what its fields are called.
    pub is_inspected: bool,
    /// How many errors the notes have got.
    pub errors: usize,
    /// The latest pass has read a path of which it cannot tell the file.
    pub has_unplaced_path: bool,
}

pub(super) fn read(merge: &mut Stepwise<'_>, deserialize: Deserialize<'_>, is_inspected: bool) {
    let (root, mut values) = (merge.root(), 0);
    merge.tree().each_node(root, &mut |_| values += 1);
    let most_steps = STEPS + STEPS_FOR_EACH_VALUE * values;
    let mut reading = SerdeReading {
        walk: Walk::new(merge),
        deserialize,
        most_steps,
        search_steps: 10 * most_steps,
        is_inspected,
        errors: 0,
        has_unplaced_path: false,
    };
    let (mut result, mut is_beyond_repair) = (reading.pass(), false);
    for _ in 0..ROUNDS {
        match result {
            Ok(()) if !reading.survey(root) => break,
            Ok(()) => {}
            Err(_) if is_beyond_repair => break,
            Err(_) => is_beyond_repair = !reading.repair(root),
        }
        result = reading.pass();
    }
    reading.report(result.err());
}

impl SerdeReading<'_, '_, '_> {
    fn pass(&mut self) -> DeResult<()> {
        let _recording = Recording::start();
        let (node, walk) = (self.walk.merge.root(), &mut self.walk);
        let result = NodeDeserializer { walk, node }.read(|root| (self.deserialize)(root));
        if self.walk.probe.is_none() {
            self.has_unplaced_path = with_folders(|folders| folders.has_met_several) == Some(true);
        }
        result
    }

    /// Lets the type read one node with a change. Gives the probe, with all that it has found.
    pub fn run_probe(&mut self, node: NodeId, change: ProbeChange) -> Option<ProbePass> {
        let root = self.walk.merge.root();
        let below_root = self
            .walk
            .tree()
            .ancestors(node)
            .take_while(|&node| node != root);
        self.walk.probe = Some(ProbePass {
            path: below_root.chain([root]).collect(),
            change,
            result: None,
            field: None,
        });
        // The pass always ends in an error, since the probe stops it.
        _ = self.pass();
        self.walk.probe.take()
    }

    /// How the type reads a node. There is no answer if the type does not get that far.
    pub fn probe(&mut self, node: NodeId) -> Option<Finding> {
        self.run_probe(node, ProbeChange::None)?.result
    }

    /// As [`Self::probe`], with a change. There is no answer once the probes have used up their steps.
    pub fn probe_with(&mut self, node: NodeId, change: ProbeChange) -> Option<Finding> {
        self.has_steps_left()
            .then(|| self.run_probe(node, change)?.result)?
    }

    pub fn has_steps_left(&self) -> bool {
        self.walk.steps < self.most_steps
    }

    /// Whether all that the sources have at a node is variables that its type does not know. Not every
    /// variable under the prefix is ours, so these do not make a value.
    pub fn has_only_unknown_variables(&self, node: NodeId) -> bool {
        let (tree, mut children) = (self.walk.tree(), self.walk.merge.children(node).iter());
        let is_read = matches!(
            tree[node].outcome,
            merge::Outcome::Map(_) | merge::Outcome::Absent
        );
        if !is_read || !children.all(|child| self.walk.note(child).absence.is_some()) {
            return false;
        }
        let mut claims = self.walk.merge.claims(node);
        claims.retain(|claim| !claim.is_opaque(&tree.contents.store));
        !claims.is_empty()
            && claims
                .iter()
                .all(|claim| claim.style.is_variables() && claim.key.is_some())
    }

    /// Takes out an entry that only unknown variables have made. Gives whether it has.
    pub fn remove_if_only_unknown(&mut self, node: NodeId) -> bool {
        let is_removed = node != self.walk.merge.root()
            && matches!(self.walk.tree()[node].step, Step::Entry { .. })
            && !self.walk.note(node).is_withheld
            && self.has_only_unknown_variables(node);
        if is_removed {
            let note = self.walk.note_mut(node);
            (note.absence, note.is_withheld) = (Some(Absence::Removed), true);
        }
        is_removed
    }

    /// The children that the type sees.
    pub fn children(&self, node: NodeId) -> Vec<NodeId> {
        let children = self.walk.merge.children(node).iter();
        children
            .filter(|&child| !self.walk.note(child).is_withheld)
            .collect()
    }

    /// The nodes below `buffer` that the type has taken as whatever they are, each before its children.
    pub fn buffered(&self, buffer: NodeId) -> Vec<NodeId> {
        let (mut found, mut left) = (Vec::new(), vec![buffer]);
        while let Some(node) = left.pop() {
            found.extend((node != buffer).then_some(node));
            let children = self.children(node).into_iter().rev();
            left.extend(
                children.filter(|&child| self.walk.note(child).request == Some(Request::Any)),
            );
        }
        found
    }
}
