//! Turns the notes of a reading into problems, and readies its nodes for dumps.

use super::error::{Fault, SerdeError};
use super::notes::{Absence, Request};
use super::reading::SerdeReading;
use super::walk::ProbeChange;
use super::{TOML_DATE, is_duration};
use crate::merge::{Flags, NodeId, Outcome, Step};
use crate::name::suggest;
use crate::report::Problem;
use crate::report::messages::{KeyMessage, Reason};
use crate::report::secrecy::Shown;
use crate::schema::DefaultValue;
use crate::types::convert::bad_name;
use std::collections::HashMap;

const UNPLACED_PATH: &str = "A relative path in it has the same text as a value from another source, \
    so it is not clear at which folder it starts. Write the whole path, or put ./ before it.";

/// The name that a struct gives to a field, by the struct's names and the one that was written.
type OwnNames = HashMap<(&'static [&'static str], String), Option<&'static str>>;

impl SerdeReading<'_, '_, '_> {
    /// `error` is that of the last pass.
    pub fn report(&mut self, error: Option<SerdeError>) {
        let (root, mut nodes) = (self.walk.merge.root(), Vec::new());
        self.walk
            .tree()
            .each_node(root, &mut |node| nodes.push(node));
        nodes.iter().for_each(|&node| self.flag_for_hiding(node));
        nodes.iter().for_each(|&node| self.report_variables(node));
        if self.search_steps == 0 {
            let key = self.walk.tree().key(root);
            let problem = Problem::of(KeyMessage::NotAllChecked { key: key.clone() });
            self.walk.merge.report(problem.about(&key));
        }
        let unset = self.outcome_if_unset(root, error.as_ref());
        match error {
            _ if unset.is_some() => {}
            Some(error) => self.report_errors(&nodes, error),
            None if self.has_unplaced_path => {
                let reason = Reason::Said(Shown::own(UNPLACED_PATH));
                let problem = self.walk.tree().invalid(root, reason, None);
                self.walk.merge.report(problem);
            }
            None if self.is_inspected => {
                // A duration is read in the unit of its written name, and shown in that of its own.
                let with_duration = |&node: &NodeId| Some((node, self.walk.duration_at(node)?));
                let durations: Vec<_> = nodes.iter().filter_map(with_duration).collect();
                self.use_own_names(&nodes);
                for (node, duration) in durations {
                    self.walk.write_in_unit(node, duration);
                }
            }
            None => {}
        }
        // Removing an entry moves those beside it, so the inner tables come first.
        nodes
            .iter()
            .rev()
            .for_each(|&node| self.remove_absent(node));
        let tree = self.walk.merge.tree_mut();
        if let Some(outcome) = unset {
            tree[root].outcome = outcome;
            tree.set_winner(root, tree.winner(root).filter(|_| outcome == Outcome::Null));
        } else if tree[root].outcome == Outcome::Absent {
            // It is a YAML key with nothing after it, which the type has read as a value.
            tree[root].outcome = Outcome::Null;
        }
    }

    fn report_variables(&mut self, node: NodeId) {
        self.walk.merge.warn_of_two_quotes(node);
        if self.walk.is_read_as_map(node)
            && let Some(map) = self.walk.tree().parent(node)
            && self.walk.is_read_as_map(map)
        {
            self.walk.merge.report_ambiguous_levels(map, node);
        }
    }

    /// What the root comes to if it is null, or if none of the keys that reached it is one of its type.
    fn outcome_if_unset(&self, root: NodeId, error: Option<&SerdeError>) -> Option<Outcome> {
        let (tree, mut entries) = (self.walk.tree(), self.walk.merge.children(root).iter());
        let is_optional = tree.graph[tree[root].ty].optional;
        if tree.is_inline(root) {
            // Serde makes a flattened `Option` `None` only if its type cannot do without keys.
            let has_no_key = entries.all(|entry| self.walk.note(entry).absence.is_some());
            return (is_optional && error.is_some() && has_no_key).then_some(Outcome::Absent);
        }
        match tree.field(root).default {
            _ if is_optional && self.is_given_null(root) && !self.has_null_variant(root) => {
                Some(Outcome::Null)
            }
            _ if !tree[root].is_whole_field() || !self.has_only_unknown_variables(root) => None,
            Some(DefaultValue::Computed) => Some(Outcome::Computed),
            _ => is_optional.then_some(Outcome::Absent),
        }
    }

    /// Text in place of a table is often a connection string, or JSON with a mistake in it.
    fn is_text_for_table(&self, node: NodeId) -> bool {
        let tree = self.walk.tree();
        match (tree[node].outcome, self.walk.note(node).request) {
            (Outcome::Text(_), Some(Request::Map)) => true,
            (Outcome::Text(_), Some(Request::Struct(name, fields))) => {
                !is_duration(name, fields) && fields != [TOML_DATE]
            }
            (Outcome::Text(text), Some(Request::Any | Request::Enum(..))) => {
                tree.contents.store[text].trim_start().starts_with('{')
            }
            _ => false,
        }
    }

    fn flag_for_hiding(&mut self, node: NodeId) {
        let note = self.walk.note(node);
        let table = self
            .walk
            .tree()
            .parent(node)
            .map(|table| self.walk.note(table));
        // A struct with a flattened field reads its own fields directly.
        let is_read_directly = table
            .is_some_and(|table| table.name_request == Some(Request::Identifier))
            && note.request.is_some_and(|request| request != Request::Any);
        // A buffer does not tell which of its values has become a secret.
        let hides_secret =
            note.holds_secret && (note.request == Some(Request::Any) || note.may_be_buffer());
        if hides_secret && note.holds_secret_map {
            self.walk.flag(node, Flags::READ_AS_SECRET);
            self.walk.merge.hide_names_if_secret(node);
        }
        if self.is_text_for_table(node) {
            self.walk.flag(node, Flags::UNSEEN);
        }
        if self.walk.is_tag(node) || is_read_directly {
            self.walk.flag(node, Flags::FIELD);
        }
        if hides_secret {
            let buffered = self.buffered(node);
            let hidden = if buffered.is_empty() {
                vec![node]
            } else {
                buffered
            };
            hidden
                .into_iter()
                .for_each(|node| self.walk.flag(node, Flags::TAINTED));
        }
    }

    fn report_errors(&mut self, nodes: &[NodeId], last: SerdeError) {
        let is_given = |&&node: &&NodeId| {
            !self
                .walk
                .tree()
                .ancestors(node)
                .any(|node| self.walk.note(node).is_withheld)
        };
        let noted = |&node: &NodeId| Some((node, *self.walk.note(node).error.clone()?));
        let mut errors: Vec<(NodeId, SerdeError)> =
            nodes.iter().filter(is_given).filter_map(noted).collect();
        if errors.is_empty() {
            errors.push((last.node.unwrap_or(self.walk.merge.root()), last));
        }
        errors
            .into_iter()
            .for_each(|(node, error)| self.report_error(node, &error));
    }

    fn report_error(&mut self, node: NodeId, error: &SerdeError) {
        let tree = self.walk.tree();
        let said = |fault: &Fault| Reason::Said(Shown::brief(fault));
        let problem = match &error.fault {
            // The merge has already reported this node.
            _ if tree[node].outcome == Outcome::Invalid => return,
            Fault::MissingKey(name) => return self.walk.merge.report_missing(node, name),
            fault if error.is_of_name => bad_name(tree, node, fault),
            Fault::Misread(misread) => tree.invalid(node, Reason::Misread(*misread), None),
            Fault::Variant { found, valid } => {
                let nearest = suggest::nearest(found, valid.iter().copied());
                let valid = Shown::own(suggest::sorted(valid.to_vec()));
                tree.invalid(node, Reason::NotAVariant { valid }, nearest.map(Shown::own))
            }
            Fault::Type { .. } if tree[node].outcome == Outcome::Null => {
                tree.invalid(node, Reason::Null, None)
            }
            Fault::Stop if tree[node].outcome == Outcome::Absent => {
                tree.invalid(node, Reason::NotSingle, None)
            }
            Fault::Custom(_) | Fault::Value { .. } => tree.rejected(node, &error.to_string(), None),
            fault @ Fault::RepeatedKey(_) => {
                tree.invalid(node, Reason::TwoNames(Shown::brief(fault)), None)
            }
            fault => tree.invalid(node, said(fault), None),
        };
        self.walk.merge.report(problem);
    }

    /// Gives each field that was written under an alias its own name, which a struct tells when it
    /// gets the field twice.
    fn use_own_names(&mut self, nodes: &[NodeId]) {
        let (mut known, mut renamed) = (OwnNames::new(), Vec::new());
        for &table in nodes {
            let fields = self.walk.note(table).fields();
            for entry in self
                .children(table)
                .into_iter()
                .filter(|_| fields.len() > 1)
            {
                let written = self.walk.tree().step_text(entry).into_owned();
                let own = known.entry((fields, written)).or_insert_with(|| {
                    match self
                        .probe_with(table, ProbeChange::TwiceFirst(entry))?
                        .error?
                        .fault
                    {
                        Fault::RepeatedKey(own) => Some(own),
                        _ => None,
                    }
                });
                renamed.extend(own.map(|own| (entry, own)));
            }
        }
        let tree = self.walk.merge.tree_mut();
        for (entry, own) in renamed {
            if let (Step::Entry { first, .. }, true) =
                (tree[entry].step, tree.step_text(entry) != own)
            {
                let name = tree.contents.store.add_text(own);
                tree[entry].step = Step::Entry { name, first };
            }
        }
    }

    fn remove_absent(&mut self, table: NodeId) {
        let absence = |entry: NodeId| {
            Some(match self.walk.note(entry).absence? {
                Absence::Unknown(fields) => (entry, Some(fields)),
                Absence::Removed => (entry, None),
            })
        };
        let absent: Vec<_> = self
            .walk
            .merge
            .children(table)
            .iter()
            .filter_map(absence)
            .collect();
        if !absent.is_empty() {
            self.walk.merge.remove_entries(table, &absent);
        }
    }
}
