//! Finds the values that a type refuses, and reads each in another way if there is one.
//!
//! This only follows a pass that has failed. A file that serde reads never gets here, so nothing that
//! is done here can change what such a file means.

use super::error::{Fault, SerdeError};
use super::is_duration;
use super::notes::{Absence, Request};
use super::reading::SerdeReading;
use super::walk::{Finding, ProbeChange};
use crate::declare::same_choice;
use crate::format::entries::Content;
use crate::merge::stepwise::{SerdeFieldName, Split};
use crate::merge::{Claim, Flags, NodeId, Outcome, Step};
use crate::schema::name_ends;

/// Past this many wrong values in one field, the search for more is not worth its memory.
const MOST_ERRORS: usize = 100 * crate::limits::PRINTED_PROBLEMS;

impl SerdeReading<'_, '_, '_> {
    /// Tries to make the type accept a node, and gives whether it now does. If not, the notes at or
    /// below the node say why.
    pub fn repair(&mut self, node: NodeId) -> bool {
        let mut repaired_children = None;
        self.walk.note_mut(node).error = None;
        loop {
            let Some(finding) = self.probe(node) else {
                // The type stops at the name of the entry, or at an entry before it.
                return true;
            };
            let Some(error) = finding.error.clone() else {
                return true;
            };
            let children = Some(self.walk.merge.children(node));
            if self.merge_aliases(node) || self.drop_other_tags(node) || self.withhold(node, &error)
            {
                continue;
            } else if error.node == Some(node) || repaired_children == children {
                if self.repair_own(node, &error, &finding) {
                    continue;
                }
                if !self.remove_if_only_unknown(node) {
                    self.note_error(node, error, &finding);
                }
                return false;
            }
            repaired_children = children;
            let mut failed = self.children(node);
            failed.retain(|&child| self.errors < MOST_ERRORS && !self.repair(child));
            if !failed.is_empty()
                && !failed.iter().fold(false, |is_changed, &child| {
                    (self.repair_entry(node, child) || self.drop_two_quotes(child)) | is_changed
                })
            {
                return false;
            }
        }
    }

    /// Takes out an entry whose name the type has refused, as one with `deny_unknown_fields` does.
    fn withhold(&mut self, table: NodeId, error: &SerdeError) -> bool {
        let children = self.walk.merge.children(table);
        let (Fault::UnknownKey { valid, .. }, true, Some(entry)) =
            (&error.fault, error.is_of_name, error.node)
        else {
            return false;
        };
        if !children.contains(entry) || !self.has_steps_left() || self.walk.note(entry).is_withheld
        {
            return false;
        }
        // All unknown keys go at once, since one pass for each would take quadratic time.
        for child in children.iter() {
            if child == entry
                || (self.walk.note(table).fields() == *valid
                    && !self.walk.tree()[child].flags.contains(Flags::FIELD))
            {
                let note = self.walk.note_mut(child);
                (note.absence, note.is_withheld) = (Some(Absence::Unknown(valid)), true);
            }
        }
        true
    }

    fn repair_own(&mut self, node: NodeId, error: &SerdeError, finding: &Finding) -> bool {
        let note = self.walk.note(node);
        if error.node != Some(node) || error.fault == Fault::Stop {
            return false;
        }
        match note.request {
            Some(Request::Any) => self.repair_buffer(node, error, finding),
            Some(Request::Map) if note.may_be_buffer() => self.repair_buffer(node, error, finding),
            Some(request)
                if note.conversion.is_none()
                    && matches!(self.walk.tree()[node].outcome, Outcome::Text(_)) =>
            {
                let conversion = match (request, &error.fault) {
                    (Request::Identifier, Fault::Variant { valid, .. }) => Request::Enum("", valid),
                    _ => request,
                };
                self.walk.revise(node).conversion = Some(conversion);
                true
            }
            _ => false,
        }
    }

    /// Changes a table on account of an entry that has failed. Gives whether it has.
    fn repair_entry(&mut self, table: NodeId, entry: NodeId) -> bool {
        let (tree, claims) = (self.walk.tree(), self.walk.merge.claims(entry));
        if self.walk.note(entry).is_withheld {
            return true;
        }
        let ([.., strongest], Step::Entry { .. }, false) = (
            &claims[..],
            tree[entry].step,
            tree[entry].flags.contains(Flags::FIELD),
        ) else {
            return false;
        };
        let store = &tree.contents.store;
        let is_null = strongest.content(store) == Some(Content::Null)
            || self.walk.is_word_for_null(*strongest);
        if (is_null && claims.len() > 1) || self.walk.removes_entry(entry, *strongest) {
            let note = self.walk.note_mut(entry);
            (note.absence, note.is_withheld) = (Some(Absence::Removed), true);
            return true;
        }
        // The name may be a flat key that goes on inside the entry.
        let may_go_on = self.walk.merge.format_of(*strongest).is_none()
            && strongest.key.is_none()
            && name_ends(&tree.step_text(entry), strongest.style.syntax())
                .next()
                .is_some();
        let split = match self.walk.note(entry).request {
            Some(Request::Struct(name, fields)) if !is_duration(name, fields) => {
                Split::BeforeField(fields)
            }
            Some(Request::Map | Request::Any | Request::Enum(..)) => Split::AfterFirstStep,
            _ => return false,
        };
        if !may_go_on || self.walk.note(table).names.split.is_some() {
            return false;
        }
        self.walk.revise(table).names.split = Some(split);
        true
    }

    /// Lets a variable that is `""` set nothing at an entry that has failed. Gives whether there is one.
    fn drop_two_quotes(&mut self, entry: NodeId) -> bool {
        // A table that is to be merged again may give the variable to another entry.
        let is_settled = |table| self.walk.note(table).layout.is_some();
        if !self.walk.merge.is_given_two_quotes(entry)
            || !self.walk.tree().parent(entry).is_some_and(is_settled)
        {
            return false;
        }
        self.walk.merge.count_two_quotes_as_empty(entry);
        let is_unset = self.walk.merge.strongest_claim(entry).is_none();
        let note = self.walk.revise(entry);
        (note.error, note.conversion) = (None, None);
        if is_unset {
            (note.absence, note.is_withheld) = (Some(Absence::Removed), true);
        }
        true
    }

    /// Merges the entries that are aliases of one field, where several sources give a struct.
    fn merge_aliases(&mut self, node: NodeId) -> bool {
        let (fields, claims) = (self.walk.note(node).fields(), self.walk.merge.claims(node));
        let has_layers = claims.windows(2).any(|pair| pair[0].rank != pair[1].rank);
        if fields.len() < 2
            || !has_layers
            || !matches!(self.walk.tree()[node].outcome, Outcome::Map(_))
        {
            return false;
        }
        if !self.walk.aliases.contains_key(fields) {
            let mut identify = |name| self.run_probe(node, ProbeChange::OnlyName(name))?.field;
            let of_unknown = identify("\0");
            let identities: Vec<_> = fields
                .iter()
                .map(|name| identify(name).filter(|id| Some(*id) != of_unknown))
                .collect();
            // A problem may call a field by its shared name, so that is one which a source writes.
            let written: Vec<String> = (self.walk.merge.children(node).iter())
                .map(|entry| self.walk.tree().step_text(entry).into_owned())
                .collect();
            let name = |(name, identity): (&&str, &Option<u64>)| {
                let first = (0..fields.len())
                    .filter(|&at| identity.is_some() && identities[at] == *identity)
                    .min_by_key(|&at| !written.iter().any(|it| it == fields[at]));
                SerdeFieldName {
                    name: (*name).into(),
                    field: first.map_or(*name, |first| fields[first]).into(),
                }
            };
            let names = fields.iter().zip(&identities).map(name).collect();
            self.walk.aliases.insert(fields, names);
        }
        let is_new = self.walk.aliases[fields] != self.walk.note(node).names.fields;
        if is_new {
            self.walk.revise(node);
        }
        is_new
    }

    /// Drops the sources that gave an enum another tag than the strongest one did.
    pub fn drop_other_tags(&mut self, node: NodeId) -> bool {
        let Some(tag) = self
            .children(node)
            .into_iter()
            .find(|&child| self.walk.is_tag(child))
        else {
            return false;
        };
        let (claims, store) = (
            self.walk.merge.claims(tag),
            &self.walk.tree().contents.store,
        );
        let Some((winner, weaker)) = claims.split_last() else {
            return false;
        };
        let text = |claim: &Claim| store.text(claim.entry).expose();
        let is_other = |claim: &&Claim| {
            claim.rank != winner.rank && !same_choice(text(claim), text(winner), true)
        };
        let others: Vec<_> = weaker
            .iter()
            .filter(is_other)
            .map(|claim| claim.rank)
            .collect();
        if !others.is_empty() {
            self.walk.revise(node).dropped.extend(&others);
        }
        !others.is_empty()
    }

    /// Notes an error at the node that causes it, which may lie in the buffer of the one that failed.
    fn note_error(&mut self, node: NodeId, error: SerdeError, finding: &Finding) {
        let at = error.node.unwrap_or(node);
        let mut is_explained = false;
        self.walk.tree().each_node(at, &mut |inner| {
            is_explained |= at != node && self.walk.note(inner).error.is_some()
        });
        if is_explained {
            return;
        }
        self.errors += 1;
        let last = finding
            .trace
            .faults
            .iter()
            .rposition(|fault| *fault == error.fault);
        let culprit = last
            .filter(|_| at == node)
            .and_then(|last| self.culprit(node, finding, last));
        self.walk.note_mut(culprit.unwrap_or(at)).error = Some(Box::new(error));
    }
}
