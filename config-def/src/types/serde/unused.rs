//! Finds the entries in a buffer that its type does not read.
//!
//! An entry is unused if the type does not notice a marker in its place. That takes one probe for each
//! entry, and a probe copies the whole buffer. So a large buffer is first thinned out to what its type
//! cannot do without, and the rest is put back one child at a time. An entry that goes unnoticed there
//! is only a suspect, until a probe of the whole buffer confirms it.

use super::notes::Request;
use super::reading::SerdeReading;
use super::walk::{Finding, ProbeChange};
use crate::merge::{NodeId, Step};

/// A list or table with no more values than this inside it is probed as it is.
const SMALL: usize = 32;

impl SerdeReading<'_, '_, '_> {
    /// The outermost entries that the type does not read. `usual` is how it reads the whole buffer.
    pub fn unused(&mut self, buffer: NodeId, usual: &Finding) -> Vec<NodeId> {
        let (mut suspects, mut unused) = (Vec::new(), Vec::new());
        if !self.is_large(buffer) {
            self.find_unnoticed(buffer, buffer, usual, &mut unused);
            return unused;
        }
        if let Some(thin) = self.thin_out(buffer, buffer) {
            self.find_unnoticed(buffer, buffer, &thin, &mut suspects);
        }
        self.walk.thinned.clear();
        suspects.sort();
        self.confirm(buffer, &suspects, usual, &mut unused);
        unused.retain(|&node| self.is_buffered_entry(node));
        unused
    }

    /// Collects the entries below `node` whose markers go unnoticed, and what cannot be tested in a
    /// thinned buffer.
    fn find_unnoticed(
        &mut self,
        buffer: NodeId,
        node: NodeId,
        usual: &Finding,
        found: &mut Vec<NodeId>,
    ) {
        for child in self.children(node) {
            let has_entries =
                self.is_buffered_entry(child) || self.walk.merge.children(child).len() > 0;
            if self.walk.note(child).request != Some(Request::Any) || !has_entries {
                continue;
            }
            let place = self.put_back(node, child);
            let own = place.map(|_| self.thin_out(buffer, child));
            match own.as_ref().map_or(Some(usual), Option::as_ref) {
                None => found.push(child),
                Some(usual)
                    if self.is_buffered_entry(child) && self.overlooks(buffer, &[child], usual) =>
                {
                    found.push(child)
                }
                Some(usual) => self.find_unnoticed(buffer, child, usual, found),
            }
            if let Some((place, kept)) = place.zip(self.walk.thinned.get_mut(&node)) {
                kept.remove(place);
            }
        }
    }

    /// Gives a child to the probes again, if it was left out. Gives its place among those that are kept.
    fn put_back(&mut self, node: NodeId, child: NodeId) -> Option<usize> {
        let kept = self.walk.thinned.get_mut(&node)?;
        let place = kept.binary_search(&child).err()?;
        kept.insert(place, child);
        Some(place)
    }

    /// Leaves out what the type does not need inside a node. Gives how it then reads the buffer, unless
    /// it fails.
    fn thin_out(&mut self, buffer: NodeId, node: NodeId) -> Option<Finding> {
        let mut usual = self.search(buffer, &[]).filter(|it| it.error.is_none())?;
        self.leave_out(buffer, node, &mut usual);
        Some(usual)
    }

    /// Tries to do without each run of a node's children, and halves a run that is needed.
    fn leave_out(&mut self, buffer: NodeId, node: NodeId, usual: &mut Finding) {
        if !self.is_large(node) {
            return;
        }
        let (all, mut kept) = (self.children(node), Vec::new());
        let mut runs = Vec::from_iter(Some(0..all.len()));
        while let Some(run) = runs.pop().filter(|_| self.search_steps > 0) {
            // Without its tag, an enum would ask for its other keys in another way.
            let has_tag = all[run.clone()].iter().any(|&it| self.walk.is_tag(it));
            self.walk
                .thinned
                .insert(node, [&kept, &all[run.end..]].concat());
            // More faults mean that an untagged enum has gone on to a later variant.
            let is_as_good = |it: &Finding| {
                it.error.is_none() && it.trace.faults.len() <= usual.trace.faults.len()
            };
            let finding = (!has_tag).then(|| self.search(buffer, &[]));
            match finding.flatten().filter(is_as_good) {
                Some(finding) => *usual = finding,
                None if run.len() == 1 => kept.push(all[run.start]),
                None => {
                    let middle = run.start.midpoint(run.end);
                    runs.extend([middle..run.end, run.start..middle]);
                }
            }
        }
        self.walk.thinned.insert(node, kept.clone());
        for child in kept {
            self.leave_out(buffer, child, usual);
        }
    }

    /// Keeps the suspects that the type overlooks in the whole buffer too, and searches inside the others.
    fn confirm(
        &mut self,
        buffer: NodeId,
        suspects: &[NodeId],
        usual: &Finding,
        unused: &mut Vec<NodeId>,
    ) {
        match suspects {
            [] => {}
            _ if self.overlooks(buffer, suspects, usual) => unused.extend(suspects),
            [used] => self.find_unnoticed(buffer, *used, usual, unused),
            _ => {
                for half in suspects.chunks(suspects.len().div_ceil(2)) {
                    self.confirm(buffer, half, usual, unused);
                }
            }
        }
    }

    fn overlooks(&mut self, buffer: NodeId, marked: &[NodeId], usual: &Finding) -> bool {
        (self.search(buffer, marked)).is_some_and(|finding| !finding.differs_from(usual))
    }

    /// Probes with markers in place of some nodes. There is no answer once the search has used up its steps.
    fn search(&mut self, buffer: NodeId, marked: &[NodeId]) -> Option<Finding> {
        if self.search_steps == 0 {
            return None;
        }
        let of_repairs = std::mem::take(&mut self.walk.steps);
        let probe = self.run_probe(buffer, ProbeChange::Markers(marked.to_vec()));
        let taken = std::mem::replace(&mut self.walk.steps, of_repairs);
        self.search_steps = self.search_steps.saturating_sub(taken);
        probe?.result
    }

    fn is_buffered_entry(&self, node: NodeId) -> bool {
        let tree = self.walk.tree();
        matches!(tree[node].step, Step::Entry { .. })
            && (tree.parent(node)).is_some_and(|table| self.walk.note(table).may_be_buffer())
    }

    fn is_large(&self, node: NodeId) -> bool {
        let (mut left, mut count) = (vec![node], 0);
        while let Some(node) = left.pop() {
            let children = self.walk.merge.children(node);
            count += children.len();
            if count > SMALL {
                return true;
            }
            left.extend(children.iter());
        }
        false
    }
}
