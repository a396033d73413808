//! Runs a struct's `finish` and `validate`.

use super::{Converter, Merged, Row, differences};
use crate::declare::{Hooks, Invalid, Output, Section, Written};
use crate::limits::PRINTED_PROBLEMS;
use crate::merge::At;
use crate::name;
use crate::report::{Problem, ProblemKind};
use std::any::Any;
use std::collections::{HashMap, HashSet};

/// The keys that `finish` functions changed. With each, whether its new text holds a secret.
pub(crate) type Changed = HashMap<String, bool>;

/// With more hidden values than this, all that `finish` changes is hidden, since a search of each
/// change for each of them would take quadratic time.
const SEARCHED_SECRETS: usize = 1000;

/// Each message of a `finish` function is searched for every value of its struct. Past this many
/// searches, those that a report would not print go without their text.
const SEARCHED_VALUES: usize = 100_000;

/// What a `finish` function says. It is scrubbed once the function has let go of the value.
struct Remarks<'a> {
    merged: &'a Merged,
    at: At,
    said: Vec<Remark>,
}

struct Remark {
    name: String,
    message: String,
    is_warning: bool,
}

impl Converter<'_> {
    pub(super) fn finish(
        &mut self,
        section: &Section,
        value: &mut dyn Any,
        write: fn(&dyn Any) -> Output,
    ) -> Result<(), Invalid> {
        // With a source unread, the values at hand are not the ones that the user means.
        let contents = &self.merged.contents;
        if contents.unread || contents.sources.iter().any(|source| source.broken) {
            return Ok(());
        }
        let before = self.problems.len();
        if let Some(finish) = section.finish {
            let rows = |this: &Self, value: &dyn Any| this.merged.rows(this.at, &write(value).0);
            let old = self.changed.is_some().then(|| rows(self, value));
            let mut remarks = Remarks {
                merged: self.merged,
                at: self.at,
                said: Vec::new(),
            };
            finish(value, &mut remarks);
            if !remarks.said.is_empty() {
                self.report_remarks(remarks.said, &write(value).0);
            }
            if let Some(old) = old {
                self.note_changes(&old, &rows(self, value));
            }
        }
        let is_valid = |this: &Self| this.problems[before..].iter().all(Problem::is_warning);
        if let Some(Err(message)) = section
            .validate
            .filter(|_| is_valid(self))
            .and_then(|check| (check.run)(value))
        {
            self.problems
                .push(self.objection("", &message, &write(value).0));
        }
        is_valid(self).then_some(()).ok_or(Invalid(()))
    }

    fn report_remarks(&mut self, remarks: Vec<Remark>, value: &Written) {
        let mut values = 0;
        self.merged.tree.each_slot(self.at, &mut |_| values += 1);
        let searched = (SEARCHED_VALUES / values).max(PRINTED_PROBLEMS);
        for (
            count,
            Remark {
                name,
                message,
                is_warning,
            },
        ) in remarks.into_iter().enumerate()
        {
            let problem = if count < searched {
                self.objection(&name, &message, value)
            } else {
                let key = name::join(&self.key(), &crate::report::secrecy::escape(&name));
                let message = format!("{key}: There are too many messages to show this one.");
                Problem::new(ProblemKind::Rule, message).with_key(key)
            };
            self.problems.push(if is_warning {
                problem.warning()
            } else {
                problem
            });
        }
    }

    fn note_changes(&mut self, old: &[Row], new: &[Row]) {
        let Some(changed) = self.changed.as_deref_mut() else {
            return;
        };
        let is_hidden = |row: &&Row| row.hidden || changed.get(&row.key) == Some(&true);
        let secrets: HashSet<&str> = old
            .iter()
            .filter(is_hidden)
            .filter_map(|row| row.text.as_deref())
            .collect();
        for row in differences(old, new).into_iter().filter_map(|(_, new)| new) {
            let text = row.text.as_deref().unwrap_or("");
            changed.insert(
                row.key.clone(),
                row.hidden
                    || secrets.len() > SEARCHED_SECRETS
                    || secrets
                        .iter()
                        .any(|secret| !secret.is_empty() && text.contains(secret)),
            );
        }
    }

    fn objection(&self, name: &str, message: &str, value: &Written) -> Problem {
        let (tree, contents) = (&self.merged.tree, &self.merged.contents);
        let key = name::join(&self.key(), &crate::report::secrecy::escape(name));
        let said = self.scrub(message, Some(value));
        if key.is_empty() {
            return Problem::new(ProblemKind::Rule, said);
        }
        let problem = Problem::new(ProblemKind::Rule, format!("{key}: {said}")).with_key(key);
        let at = tree.find(self.at, name, contents).unwrap_or(self.at);
        let is_leaf = matches!(tree[at].outcome, crate::merge::Outcome::Text(_));
        match tree.winner(at).filter(|_| at != At::ROOT) {
            Some(winner) if is_leaf => {
                contents.at_value(problem, winner.entry, tree.plan[at.node].hidden)
            }
            Some(winner) => contents.at_key(problem, winner.entry, false),
            None => problem,
        }
    }
}

impl Hooks for Remarks<'_> {
    fn is_set(&self, path: &[&str]) -> bool {
        let tree = &self.merged.tree;
        tree.plan
            .follow(self.at.node, path)
            .is_some_and(|node| tree.is_set(self.at.to(node)))
    }

    fn is_name_set(&self, name: &str) -> bool {
        let tree = &self.merged.tree;
        tree.find(self.at, name, &self.merged.contents)
            .is_some_and(|at| tree.is_set(at))
    }

    fn error(&mut self, name: &str, message: String) {
        self.said.push(Remark {
            name: name.into(),
            message,
            is_warning: false,
        });
    }

    fn warn(&mut self, name: &str, message: String) {
        self.said.push(Remark {
            name: name.into(),
            message,
            is_warning: true,
        });
    }
}
