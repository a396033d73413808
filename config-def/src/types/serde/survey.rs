//! Looks into the buffers of a value that its type has read, for the keys that the type passed over.

use super::error::Fault;
use super::notes::{Absence, Request};
use super::reading::SerdeReading;
use super::walk::{Finding, ProbeChange};
use crate::merge::stepwise::SerdeFieldName;
use crate::merge::{Flags, NodeId, Outcome, Step};
use crate::name;

/// Of a longer flat key, only so many words are tried as the name of a field.
const WORDS: usize = 6;

impl SerdeReading<'_, '_, '_> {
    /// Looks at the buffers at and below a node. Gives whether that changed how something is read, so
    /// that the type must read it again.
    pub fn survey(&mut self, node: NodeId) -> bool {
        let note = self.walk.note(node);
        let is_list = matches!(self.walk.tree()[node].outcome, Outcome::List(_));
        let is_buffer = note.may_be_buffer() || (is_list && note.request == Some(Request::Any));
        if self.drop_other_tags(node) || (is_buffer && self.survey_buffer(node)) {
            return true;
        }
        self.survey_below(node, is_buffer) || self.remove_if_only_unknown(node)
    }

    /// Surveys the children that were read directly, and not from the buffer around them.
    fn survey_below(&mut self, node: NodeId, is_buffer: bool) -> bool {
        self.children(node)
            .into_iter()
            .fold(false, |is_changed, child| {
                let is_buffered = is_buffer && self.walk.note(child).request == Some(Request::Any);
                is_changed
                    | match is_buffered {
                        true => self.drop_other_tags(child) || self.survey_below(child, true),
                        false => self.survey(child),
                    }
            })
    }

    fn survey_buffer(&mut self, buffer: NodeId) -> bool {
        if std::mem::replace(&mut self.walk.note_mut(buffer).is_surveyed, true) {
            return false;
        }
        let Some(usual) = self.probe(buffer).filter(|finding| finding.error.is_none()) else {
            return false;
        };
        let unused = self.unused(buffer, &usual);
        // A new name has its table merged again, so all probes come first.
        let field_of =
            |&entry: &NodeId| Some((entry, self.field_in_flat_key(buffer, entry, &usual)?));
        let fields: Vec<_> = unused.iter().filter_map(field_of).collect();
        let mut is_changed = false;
        for (entry, field) in fields {
            is_changed |= self.add_name_beside(entry, SerdeFieldName::new(&field));
        }
        if is_changed || (!unused.is_empty() && self.drop_weaker_sources(buffer)) {
            self.walk.note_mut(buffer).is_surveyed = false;
            return true;
        }
        for entry in unused {
            self.walk.note_mut(entry).absence = Some(Absence::Unknown(&[]));
        }
        if self.is_inspected {
            self.find_fields(buffer, &usual);
        }
        false
    }

    /// The entries in a buffer that the type does not read.
    pub fn unused(&mut self, buffer: NodeId, usual: &Finding) -> Vec<NodeId> {
        let mut unused: Vec<NodeId> = Vec::new();
        for entry in self.buffered_entries(buffer) {
            let is_inside =
                |outer: &NodeId| self.walk.tree().ancestors(entry).any(|node| node == *outer);
            if !unused.last().is_some_and(is_inside)
                && self.notices(buffer, ProbeChange::Marker(entry, None), usual) == Some(false)
            {
                unused.push(entry);
            }
        }
        unused
    }

    fn buffered_entries(&self, buffer: NodeId) -> Vec<NodeId> {
        let (tree, mut entries) = (self.walk.tree(), self.buffered(buffer));
        entries.retain(|&entry| {
            matches!(tree[entry].step, Step::Entry { .. })
                && tree
                    .parent(entry)
                    .is_some_and(|table| self.walk.note(table).may_be_buffer())
        });
        entries
    }

    /// Whether a change makes the type fail. An untagged enum then goes on to another variant, which
    /// shows in the number of its faults.
    fn notices(&mut self, buffer: NodeId, change: ProbeChange, usual: &Finding) -> Option<bool> {
        let finding = self.probe_with(buffer, change)?;
        Some(finding.error.is_some() || finding.trace.faults.len() != usual.trace.faults.len())
    }

    /// The field that a flat key starts with, such as `maxWait` for `MAX_WAIT` or `retry` for `retry.max`.
    fn field_in_flat_key(
        &mut self,
        buffer: NodeId,
        entry: NodeId,
        usual: &Finding,
    ) -> Option<String> {
        let written = self.walk.tree().step_text(entry).into_owned();
        let words: Vec<&str> = name::words(&written).take(WORDS).collect();
        let starts = (1..=words.len())
            .rev()
            .filter(|_| self.is_loosely_named(entry));
        let mut names: Vec<String> = starts
            .flat_map(|count| spellings(&words[..count]))
            .collect();
        names.dedup();
        names.into_iter().find(|name| {
            *name != written
                && self.notices(
                    buffer,
                    ProbeChange::Marker(entry, Some(name.clone())),
                    usual,
                ) == Some(true)
        })
    }

    /// Flags the entries in a buffer that are fields of a struct. Each is given twice, which only a
    /// struct refuses.
    fn find_fields(&mut self, buffer: NodeId, usual: &Finding) {
        let repeats = |finding: &Finding| {
            finding
                .trace
                .faults
                .iter()
                .filter(|fault| matches!(fault, Fault::RepeatedKey(_)))
                .count()
        };
        for entry in self.buffered_entries(buffer) {
            let finding = self.probe_with(buffer, ProbeChange::Twice(entry));
            let is_field = finding.is_some_and(|finding| {
                repeats(&finding) > repeats(usual)
                    && (finding.error.is_some()
                        || finding.trace.faults.len() != usual.trace.faults.len())
            });
            if is_field {
                self.walk.flag(entry, Flags::FIELD);
            }
        }
    }
}

/// The names that serde's `rename_all` can make of some words.
fn spellings(words: &[&str]) -> [String; 8] {
    let capitalized = |word: &&str| {
        let (first, rest) = word.split_at(word.chars().next().map_or(0, char::len_utf8));
        first.to_ascii_uppercase() + rest
    };
    let later: String = words[1..].iter().map(capitalized).collect();
    [
        words.join("_"),
        words.join("-"),
        words[0].to_owned() + &later,
        words.concat(),
        capitalized(&words[0]) + &later,
        words.join("_").to_ascii_uppercase(),
        words.join("-").to_ascii_uppercase(),
        words.concat().to_ascii_uppercase(),
    ]
}
