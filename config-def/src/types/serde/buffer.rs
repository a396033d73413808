//! Repairs a value that a type reads from a buffer.
//!
//! A tagged or untagged enum, or a struct with a flattened field, copies its table before it looks at
//! the values. The deserializer must give each a type without knowing which is wanted, and an error
//! does not say where it arose. Probes find that out.

use super::error::{Fault, SerdeError};
use super::notes::{Absence, Request};
use super::offer::variant_name;
use super::reading::SerdeReading;
use super::walk::{Finding, ProbeChange};
use crate::merge::stepwise::{SerdeFieldName, after_name};
use crate::merge::{Claim, NodeId, Outcome, Rank, Step};
use crate::scalar::Numeric;
use std::collections::VecDeque;

/// The most sets of conversions that are tried for one untagged enum.
const ATTEMPTS: usize = 64;

/// A node, and what it is to be read as.
type Conversion = (NodeId, Request);

impl SerdeReading<'_, '_, '_> {
    /// Tries to repair the value in a buffer that caused an error. Gives whether it has changed
    /// anything.
    pub fn repair_buffer(&mut self, buffer: NodeId, error: &SerdeError, finding: &Finding) -> bool {
        let faults = &finding.trace.faults;
        let last = faults.iter().rposition(|fault| *fault == error.fault);
        if let Some((node, request)) = last.and_then(|last| self.conversion(buffer, finding, last))
        {
            self.walk.revise(node).conversion = Some(request);
            return true;
        }
        let is_repaired = match error.fault {
            Fault::UnknownKey { ref name, valid } => {
                valid.iter().any(|field| self.add_field(buffer, field))
                    || self.withhold_named(buffer, name, valid)
            }
            Fault::RepeatedKey(field) => self.merge_buffered_aliases(buffer, field),
            _ => false,
        };
        let mut missing = faults.iter().filter_map(|fault| match fault {
            Fault::MissingKey(name) => Some(name),
            _ => None,
        });
        is_repaired
            || missing.any(|name| self.add_field(buffer, name))
            || self.try_conversions(buffer, error)
            || self.give_names_as_text(buffer, faults)
            || self.drop_weaker_sources(buffer)
    }

    /// The node in a buffer at which the type has met the fault with this index.
    pub fn culprit(&mut self, buffer: NodeId, finding: &Finding, index: usize) -> Option<NodeId> {
        let fault = &finding.trace.faults[index];
        let mut suspects = self.has_steps_left().then(|| self.buffered(buffer))?;
        self.walk.steps += suspects.len();
        match fault {
            Fault::Type { found, .. } | Fault::Value { found, .. } => suspects.retain(|&node| {
                let offer = self.walk.offer(node, Request::Any);
                offer.is_ok_and(|offer| offer.as_unexpected().as_ref() == Some(found))
            }),
            Fault::UnknownKey { .. } | Fault::RepeatedKey(_) => return None,
            Fault::MissingKey(_) => {
                suspects.retain(|&node| matches!(self.walk.tree()[node].outcome, Outcome::Map(_)))
            }
            _ => {}
        }
        // Two probes test each suspect. A marker in its place fails first only if the node is read no
        // later than the fault arises. A second entry of its name fails first only if the type has
        // finished with the node by then.
        suspects.into_iter().rev().find(|&node| {
            let mut fault_after = |change| {
                let mut faults = self.probe_with(buffer, change)?.trace.faults;
                let is_marked = faults
                    .iter()
                    .take(index + 1)
                    .any(|fault| *fault == Fault::Marker);
                Some((
                    (index < faults.len()).then(|| faults.swap_remove(index)),
                    is_marked,
                ))
            };
            fault_after(ProbeChange::Markers(vec![node]))
                .is_some_and(|(now, is_marked)| is_marked && now.as_ref() != Some(fault))
                && fault_after(ProbeChange::Twice(node))
                    .is_some_and(|(now, _)| now.as_ref() == Some(fault))
        })
    }

    /// The way to read some node such that the fault with this index does not arise.
    fn conversion(
        &mut self,
        buffer: NodeId,
        finding: &Finding,
        index: usize,
    ) -> Option<Conversion> {
        let request = match &finding.trace.faults[index] {
            Fault::Type { expected, .. } | Fault::Value { expected, .. } => request_for(expected),
            Fault::Variant { found, valid } => {
                variant_name(found.trim(), valid).map(|_| Request::Enum("", valid))?
            }
            _ => return None,
        };
        let node = self.culprit(buffer, finding, index).unwrap_or(buffer);
        let is_convertible = match self.walk.tree()[node].outcome {
            Outcome::Text(_) => true,
            // Keys from a flat source may be indexes, and JSON in a variable may be meant as text.
            Outcome::Map(_) => {
                let is_flat = |claim: &Claim| self.walk.merge.format_of(*claim).is_none();
                let strongest = self.walk.merge.claims(node).pop().filter(is_flat);
                strongest.is_some_and(|claim| {
                    request
                        == if claim.key.is_some() {
                            Request::List
                        } else {
                            Request::Text
                        }
                })
            }
            _ => false,
        };
        (is_convertible && self.walk.note(node).conversion.is_none()).then_some((node, request))
    }

    /// An untagged enum swallows the fault of each variant. This finds the fewest conversions that
    /// let one of them through.
    fn try_conversions(&mut self, buffer: NodeId, error: &SerdeError) -> bool {
        let mut sets: VecDeque<Vec<Conversion>> = [Vec::new()].into();
        for _ in 0..ATTEMPTS {
            let Some(set) = sets.pop_front() else { break };
            set.iter()
                .for_each(|&(node, request)| self.walk.revise(node).conversion = Some(request));
            if let Some(finding) = self.probe_with(buffer, ProbeChange::None) {
                if finding
                    .error
                    .as_ref()
                    .is_none_or(|now| now.fault != error.fault && now.node == error.node)
                {
                    return !set.is_empty();
                }
                for index in 0..finding.trace.faults.len() {
                    let next = self.conversion(buffer, &finding, index);
                    sets.extend(next.map(|next| set.iter().copied().chain([next]).collect()));
                }
            }
            set.iter()
                .for_each(|&(node, _)| self.walk.revise(node).conversion = None);
        }
        // The nodes that were tried as lists get their own form back.
        self.probe(buffer);
        false
    }

    /// Makes `field` a name in each table where a flat key starts with it.
    fn add_field(&mut self, buffer: NodeId, field: &str) -> bool {
        let mut is_added = false;
        for entry in self.buffered(buffer) {
            let name = self.walk.tree().step_text(entry);
            if name != field && after_name(field, &name).is_some() && self.is_loosely_named(entry) {
                is_added |= self.add_name_beside(entry, SerdeFieldName::new(field));
            }
        }
        is_added
    }

    /// Whether only sources such as variables give an entry, which cannot spell every name.
    pub fn is_loosely_named(&self, entry: NodeId) -> bool {
        let tree = self.walk.tree();
        matches!(tree[entry].step, Step::Entry { .. })
            && tree
                .claims(entry)
                .all(|claim| self.walk.merge.format_of(claim).is_none())
    }

    /// Adds a name to the table of an entry. Gives whether it is new there.
    pub fn add_name_beside(&mut self, entry: NodeId, name: SerdeFieldName) -> bool {
        let Some(table) = self.walk.tree().parent(entry) else {
            return false;
        };
        let is_new = !self.walk.note(table).names.fields.contains(&name);
        if is_new {
            let fields = &mut self.walk.revise(table).names.fields;
            fields.retain(|other| other.name != name.name);
            fields.push(name);
        }
        is_new
    }

    /// Takes out the entry that a type with `deny_unknown_fields` has refused.
    fn withhold_named(
        &mut self,
        buffer: NodeId,
        name: &str,
        valid: &'static [&'static str],
    ) -> bool {
        let fault = Fault::UnknownKey {
            name: name.into(),
            valid,
        };
        let mut named = self.buffered(buffer);
        named.retain(|&entry| self.walk.tree().step_text(entry) == name);
        // The same name may be right in another table, so a changed name must change the fault.
        let refused = named.into_iter().find(|&entry| {
            let finding = self.probe_with(buffer, ProbeChange::Renamed(entry, "\0".into()));
            let error = finding
                .and_then(|finding| finding.error)
                .map(|error| error.fault);
            error != Some(fault.clone())
                && matches!(error, Some(Fault::UnknownKey { valid: now, .. }) if now == valid)
        });
        refused
            .inspect(|&entry| {
                let note = self.walk.note_mut(entry);
                (note.absence, note.is_withheld) = (Some(Absence::Unknown(valid)), true);
            })
            .is_some()
    }

    /// Merges the entries that are aliases of `field`.
    fn merge_buffered_aliases(&mut self, buffer: NodeId, field: &'static str) -> bool {
        let mut entries = self.buffered(buffer);
        entries.extend(self.children(buffer));
        entries.retain(|&entry| {
            let error = self
                .probe_with(buffer, ProbeChange::TwiceFirst(entry))
                .and_then(|finding| finding.error);
            error.is_some_and(|error| error.fault == Fault::RepeatedKey(field))
                && self.is_needed_for_repeat(buffer, entry, field)
        });
        entries.into_iter().fold(false, |is_changed, entry| {
            let (name, field) = (self.walk.tree().step_text(entry).into_owned(), field.into());
            self.add_name_beside(entry, SerdeFieldName { name, field }) | is_changed
        })
    }

    /// An entry that the type ignores, or reads later, leaves the fault as it is when it is doubled.
    fn is_needed_for_repeat(&mut self, buffer: NodeId, entry: NodeId, field: &'static str) -> bool {
        self.walk.note_mut(entry).is_withheld = true;
        let finding = self.probe_with(buffer, ProbeChange::None);
        self.walk.note_mut(entry).is_withheld = false;
        finding.is_some_and(|finding| {
            finding
                .error
                .is_none_or(|error| error.fault != Fault::RepeatedKey(field))
        })
    }

    fn give_names_as_text(&mut self, buffer: NodeId, faults: &[Fault]) -> bool {
        let wants_text =
            |fault: &Fault| matches!(fault, Fault::Type { expected, .. } if expected == "a string");
        if self.walk.note(buffer).has_text_names || !faults.iter().any(wants_text) {
            return false;
        }
        for table in self.buffered(buffer).into_iter().chain([buffer]) {
            self.walk.note_mut(table).has_text_names = true;
        }
        true
    }

    /// Leaves out the fewest weak sources such that the type reads the rest and uses all of it. That
    /// is how a stronger source replaces one variant of an untagged enum with another.
    pub fn drop_weaker_sources(&mut self, buffer: NodeId) -> bool {
        let before = self.walk.note(buffer).dropped.clone();
        let mut ranks: Vec<_> = self
            .walk
            .merge
            .claims(buffer)
            .iter()
            .map(|claim| claim.rank)
            .collect();
        ranks.dedup();
        ranks.retain(|rank| !before.contains(rank));
        if ranks.len() < 2 || !self.has_steps_left() || !self.is_untagged(buffer) {
            return false;
        }
        // Merging again makes new nodes, so the old ones are put back if nothing is gained.
        let (note, outcome) = (self.walk.note(buffer).clone(), self.walk.tree()[buffer]);
        for cut in 1..ranks.len() {
            let (weaker, stronger) = ranks.split_at(cut);
            let mut uses_all_without = |ranks: &[Rank]| {
                self.walk.revise(buffer).dropped = [&before, ranks].concat();
                let finding = self.repair(buffer).then(|| self.probe(buffer))??;
                Some(self.unused(buffer, &finding).is_empty())
            };
            // A key that is unknown in its own source is a mistake, and no sign of another variant.
            if uses_all_without(&[&weaker[..cut - 1], stronger].concat()) == Some(false) {
                break;
            } else if uses_all_without(weaker) == Some(true) {
                return true;
            }
        }
        (
            *self.walk.note_mut(buffer),
            self.walk.merge.tree_mut()[buffer],
        ) = (note, outcome);
        false
    }

    /// Only an untagged enum copies its whole table, and has no tag in it.
    fn is_untagged(&self, buffer: NodeId) -> bool {
        let note = self.walk.note(buffer);
        let is_copied = |child: &NodeId| self.walk.note(*child).request == Some(Request::Any);
        note.request == Some(Request::Any)
            && note.name_request == Some(Request::Any)
            && self.children(buffer).iter().all(is_copied)
    }
}

/// What a type would have asked for, going by the words in which serde says what it expects.
fn request_for(expected: &str) -> Request {
    use super::de::number;
    let starts_with = |starts: &[&str]| starts.iter().any(|start| expected.starts_with(start));
    match expected.trim_start_matches("a nonzero ") {
        "struct Duration" => Request::Number(Numeric::Duration),
        "a boolean" => Request::Bool,
        "f32" | "f64" => number::<f64>(),
        "u8" | "u16" | "u32" | "u64" | "usize" => number::<u64>(),
        "i8" | "i16" | "i32" | "i64" | "isize" => number::<i64>(),
        _ if starts_with(&["a sequence", "a set", "a tuple", "an array", "tuple "]) => {
            Request::List
        }
        _ => Request::Text,
    }
}
