//! Merges an untagged enum inside another only once, however many variants of the outer one hold it.
//!
//! Two variants may have the same key. If each merged all that lies below it, an enum that holds itself
//! would take time that doubles with each level. So the second shares the nodes of the first.

use super::Trial;
use crate::format::entries::EntryId;
use crate::limits::PRINTED_PROBLEMS;
use crate::merge::claim::Rank;
use crate::merge::{Findings, Merger, NodeId, Outcome};
use crate::report::Problem;
use crate::report::secrecy::Shown;
use crate::schema::{FieldId, TypeId};
use crate::sort;
use std::collections::HashMap;

/// The inner enums that have been merged since an outer one began to try several variants.
#[derive(Default)]
pub(in crate::merge) struct Repeats(HashMap<Question, Answer>);

/// Everything that decides how an enum is merged. Two nodes with equal questions get equal results.
#[derive(PartialEq, Eq, Hash)]
struct Question {
    field: FieldId,
    ty: TypeId,
    /// The entry of each claim, the length of what is left of its key, and its rank.
    claims: Vec<(EntryId, Option<usize>, Rank)>,
    key: Shown,
    is_secret: bool,
    keeps_references: bool,
}

struct Answer {
    outcome: Outcome,
    found: Findings,
    trial: Trial,
}

impl Merger<'_> {
    /// Gives the outcome of `merge`, or that of an earlier node which had the same claims.
    pub(in crate::merge) fn merge_once(
        &mut self,
        node: NodeId,
        merge: impl FnOnce(&mut Self) -> Outcome,
    ) -> Outcome {
        let Some(repeats) = &self.repeats else {
            return merge(self);
        };
        let question = self.question(node);
        if let Some(answer) = repeats.0.get(&question) {
            self.found.append(answer.found.clone());
            self.trial.add(answer.trial);
            return answer.outcome;
        }
        let (checkpoint, outer) = (self.found.checkpoint(), std::mem::take(&mut self.trial));
        let outcome = merge(self);
        let (mut found, trial) = (self.found.split_off(checkpoint), self.trial);
        self.trial.add(outer);
        // Each level keeps a copy of the problems, so it keeps no more than a report prints.
        if found.problems.len() > PRINTED_PROBLEMS {
            sort::by_key(&mut found.problems, Problem::is_warning);
            found.problems.truncate(PRINTED_PROBLEMS);
        }
        self.found.append(found.clone());
        if let Some(repeats) = &mut self.repeats {
            repeats.0.insert(
                question,
                Answer {
                    outcome,
                    found,
                    trial,
                },
            );
        }
        outcome
    }

    fn question(&self, node: NodeId) -> Question {
        let tree = &self.tree;
        let claims = tree.claims(node);
        Question {
            field: tree[node].field,
            ty: tree[node].ty,
            claims: claims
                .map(|claim| (claim.entry, claim.key.map(|key| key.len()), claim.rank))
                .collect(),
            key: tree.key(node),
            is_secret: tree.is_declared_secret(node),
            keeps_references: tree.keeps_references(node),
        }
    }
}
