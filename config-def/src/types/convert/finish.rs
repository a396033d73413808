//! Runs the `finish` and `validate` functions of a struct.

use super::{Converter, Purpose};
use crate::declare::{Hooks, Invalid, Output, Written};
use crate::limits::PRINTED_PROBLEMS;
use crate::merge::{MadeBy, NodeId, Quotable, Tree};
use crate::report::messages::ValueMessage;
use crate::report::secrecy::Shown;
use crate::report::{Problem, Severity};
use crate::schema::KeySyntax;
use std::any::Any;

/// Each message of a `finish` function is searched for every text of its struct. Past this many
/// searches, the messages that a report would not print go without their text.
const SEARCHES: usize = 100_000;

/// Collects the errors and warnings of a `finish` function. Secrets are taken out of them after the
/// function has returned.
struct Remarks<'a> {
    tree: &'a Tree,
    section: NodeId,
    said: Vec<Remark>,
}

struct Remark {
    /// The key below the struct.
    name: String,
    message: String,
    severity: Severity,
}

impl Converter<'_> {
    pub(super) fn run_finish_and_validate(
        &mut self,
        value: &mut dyn Any,
        write: fn(&dyn Any) -> Output,
    ) -> Result<(), Invalid> {
        let (graph, node) = (&self.tree.graph, self.node);
        let declared = graph
            .section_of(self.tree[node].ty)
            .and_then(|section| graph[section].declaration);
        // Nothing runs if a source could not be read, since the values are then not those that the user
        // means.
        let Some(declared) =
            declared.filter(|_| self.purpose != Purpose::Field && self.tree.contents.is_complete())
        else {
            return Ok(());
        };
        let is_recorded = self.purpose == Purpose::Inspection;
        let mut texts = None;
        let mut remarks = Vec::new();
        if let Some(finish) = declared.finish {
            if is_recorded {
                self.update(&write(value).0, MadeBy::Type);
                texts = Some(self.tree.quotable_texts(node));
            }
            let mut hooks = Remarks {
                tree: &self.tree,
                section: node,
                said: Vec::new(),
            };
            finish(value, &mut hooks);
            remarks = hooks.said;
        }
        let has_error = |remarks: &[Remark]| {
            remarks
                .iter()
                .any(|remark| remark.severity == Severity::Error)
        };
        if let Some(Err(message)) = declared
            .validate
            .filter(|_| !has_error(&remarks))
            .and_then(|check| (check.run)(value))
        {
            remarks.push(Remark {
                name: String::new(),
                message,
                severity: Severity::Error,
            });
        }
        if texts.is_some() || !remarks.is_empty() {
            let mut texts = texts.unwrap_or_else(|| self.tree.quotable_texts(node));
            let secrets = Tree::secrets(&texts);
            let author = if declared.finish.is_some() && is_recorded {
                MadeBy::Finish { secrets: &secrets }
            } else {
                MadeBy::Type
            };
            self.update(&write(value).0, author);
            if !remarks.is_empty() {
                texts.append(&mut self.tree.quotable_texts(node));
                self.report_remarks(&remarks, &texts);
            }
        }
        if has_error(&remarks) {
            Err(Invalid(()))
        } else {
            Ok(())
        }
    }

    /// Gives the node the value that its type has written. A probe leaves the tree as it is.
    pub(super) fn update(&mut self, value: &Written, author: MadeBy<'_>) {
        if self.prober.is_none() {
            self.tree.to_mut().update(self.node, value, author);
        }
    }

    fn report_remarks(&mut self, remarks: &[Remark], texts: &[Quotable]) {
        let mut values = 0;
        self.tree.each_node(self.node, &mut |_| values += 1);
        let searched = (SEARCHES / values.max(texts.len())).max(PRINTED_PROBLEMS);
        for (count, remark) in remarks.iter().enumerate() {
            let said = (count < searched).then(|| Quotable::scrub(texts, &remark.message));
            let problem = self.objection(&remark.name, said);
            self.problems.push(if remark.severity == Severity::Warning {
                problem.warning()
            } else {
                problem
            });
        }
    }

    /// The problem of what a rule across keys says about the key `name` below its section.
    pub(super) fn objection(&self, name: &str, said: Option<Shown>) -> Problem {
        let tree = &*self.tree;
        let key = tree.key(self.node).join(&Shown::name(name));
        let problem = Problem::of(match said {
            Some(said) => ValueMessage::Rule {
                key: key.clone(),
                said,
            },
            None => ValueMessage::RuleWithoutText { key: key.clone() },
        });
        if key.is_empty() {
            return problem;
        }
        let node = tree
            .find(self.node, name, KeySyntax::Keys)
            .unwrap_or(self.node);
        match tree.winner(node).filter(|_| node != Tree::ROOT) {
            Some(winner) if tree.kind(node).is_scalar() => tree.contents.at_value(
                problem.about(&key),
                winner.entry,
                tree.sensitivity_of_entry(node, winner.entry),
            ),
            Some(winner) => tree.contents.near_key(problem.about(&key), winner.entry),
            None => problem.about(&key),
        }
    }
}

impl Hooks for Remarks<'_> {
    fn is_set(&self, path: &[&str]) -> bool {
        self.tree
            .follow_idents(self.section, path)
            .is_some_and(|node| self.tree.is_set(node))
    }

    fn is_name_set(&self, name: &str) -> bool {
        self.tree
            .find(self.section, name, KeySyntax::Keys)
            .is_some_and(|node| self.tree.is_set(node))
    }

    fn error(&mut self, name: &str, message: String) {
        self.said.push(Remark {
            name: name.into(),
            message,
            severity: Severity::Error,
        });
    }

    fn warn(&mut self, name: &str, message: String) {
        self.said.push(Remark {
            name: name.into(),
            message,
            severity: Severity::Warning,
        });
    }
}
