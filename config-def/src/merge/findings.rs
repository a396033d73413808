//! Collects what a merge has to report, so that a failed try of a variant can be taken back.

use super::NodeId;
use super::unknown::Stray;
use crate::report::ProblemList;

/// What a merge has to report. Unknown and missing keys become problems only at the end, when the
/// whole tree is there to describe them.
#[derive(Clone, Default)]
pub(super) struct Findings {
    pub problems: ProblemList,
    pub missing: Vec<NodeId>,
    pub strays: Vec<Stray>,
}

/// How many findings of each kind there were at some moment.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    pub problems: usize,
    pub missing: usize,
    pub strays: usize,
}

impl Findings {
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            problems: self.problems.len(),
            missing: self.missing.len(),
            strays: self.strays.len(),
        }
    }

    #[cfg(feature = "serde")]
    pub fn has_more_than(&self, checkpoint: Checkpoint) -> bool {
        self.problems.len() > checkpoint.problems || self.strays.len() > checkpoint.strays
    }

    /// Forgets what was found since a checkpoint, except the unknown keys.
    pub fn forget_since(&mut self, checkpoint: Checkpoint) {
        self.problems.truncate(checkpoint.problems);
        self.missing.truncate(checkpoint.missing);
    }

    /// Takes out all that was found since a checkpoint.
    pub fn split_off(&mut self, checkpoint: Checkpoint) -> Self {
        Self {
            problems: self.problems.split_off(checkpoint.problems),
            missing: self.missing.split_off(checkpoint.missing),
            strays: self.strays.split_off(checkpoint.strays),
        }
    }

    pub fn append(&mut self, mut other: Self) {
        self.problems.append(&mut other.problems);
        self.missing.append(&mut other.missing);
        self.strays.append(&mut other.strays);
    }

    /// How many of the problems and missing keys would fail a load.
    pub fn errors(&self) -> usize {
        self.missing.len()
            + self
                .problems
                .iter()
                .filter(|problem| !problem.is_warning())
                .count()
    }
}
