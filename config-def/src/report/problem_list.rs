//! Collects problems in bounded memory.

use super::{Problem, Severity};
use crate::limits::KEPT_PROBLEMS;
use std::ops::{Deref, DerefMut};

/// The problems that a stage of a load has found so far.
///
/// It keeps the first [`KEPT_PROBLEMS`] errors and as many warnings. Each later one is replaced by a
/// shared stand-in of the same severity, so that counts and verdicts stay exact.
#[derive(Clone, Default)]
pub(crate) struct ProblemList {
    problems: Vec<Problem>,
    errors: usize,
}

impl ProblemList {
    pub fn push(&mut self, problem: Problem) {
        let severity = problem.severity();
        let earlier = match severity {
            Severity::Error => self.errors,
            Severity::Warning => self.problems.len() - self.errors,
        };
        self.errors += usize::from(severity == Severity::Error);
        self.problems.push(match earlier < KEPT_PROBLEMS {
            true => problem,
            false => Problem::stand_in(severity),
        });
    }

    /// Takes out the problems from this index on.
    pub fn split_off(&mut self, index: usize) -> Self {
        let later = Self::from(self.problems.split_off(index));
        self.errors -= later.errors;
        later
    }

    pub fn truncate(&mut self, length: usize) {
        self.split_off(length.min(self.problems.len()));
    }

    /// Moves all problems of another list to the end of this one.
    pub fn append(&mut self, other: &mut Self) {
        self.extend(std::mem::take(other).problems);
    }

    pub fn into_vec(self) -> Vec<Problem> {
        self.problems
    }
}

impl Extend<Problem> for ProblemList {
    fn extend<I: IntoIterator<Item = Problem>>(&mut self, problems: I) {
        problems.into_iter().for_each(|problem| self.push(problem));
    }
}

impl From<Vec<Problem>> for ProblemList {
    fn from(problems: Vec<Problem>) -> Self {
        let mut list = Self::default();
        list.extend(problems);
        list
    }
}

impl Deref for ProblemList {
    type Target = [Problem];

    fn deref(&self) -> &[Problem] {
        &self.problems
    }
}

/// Problems may be reordered and placed, but must keep their severity.
impl DerefMut for ProblemList {
    fn deref_mut(&mut self) -> &mut [Problem] {
        &mut self.problems
    }
}
