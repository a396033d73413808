//! Judges an edit by loading the file before and after it.

use super::path::{KeyStep, Overlay, dotted};
use super::stored_file::StoredFile;
use super::value::SerdeType;
use crate::name;
use crate::report::{Error, Origin, Problem, ProblemKind};
use std::collections::HashMap;

/// The loads that an edit needs. The loader makes them.
pub(crate) trait Loads: Send + Sync {
    /// The errors and warnings of a load in which the edited file has this text, and is the
    /// strongest of the files.
    fn with_text(&self, text: &str, rivals: Rivals<'_>) -> Vec<Problem>;

    /// The type in which serde reads a key of an overlay, when the edited file has this text. `None` if
    /// that load fails.
    fn serde_type(&self, text: &str, overlay: Overlay<'_>, key: &str) -> Option<SerdeType>;

    /// Whether a `Value` or an enum at any of these keys of an overlay is a single value, when the edited
    /// file has this text.
    fn has_single_value(&self, text: &str, overlay: Overlay<'_>, keys: &[String]) -> bool;

    /// What a load says of a key that the schema lacks.
    fn report_unknown(&self, key: &str) -> Vec<Problem>;

    /// Where each key comes from, with the files as they are on the disk.
    fn origins(&self, keys: &[String]) -> Vec<Option<Origin>>;

    fn warn(&self, warnings: &[Problem]);
}

/// What may override the edited file in a trial load.
#[derive(Clone, Copy)]
pub(crate) enum Rivals<'a> {
    /// The stronger layers, as in any load.
    Usual,
    /// Nothing, so that the keys of this overlay are read even where something else wins.
    None(Overlay<'a>),
}

/// A text that a file had, and the one that it is to get.
pub(crate) struct ProposedText<'a> {
    pub loads: &'a dyn Loads,
    pub file: &'a StoredFile,
    pub before: &'a str,
    pub after: &'a str,
}

impl ProposedText<'_> {
    /// Fails with the problems that a load finds in the new value of a key, which has these steps
    /// within its overlay. Rules across keys wait for the save, since they may need several keys to
    /// change.
    pub(super) fn check_key(&self, overlay: Overlay<'_>, steps: &[KeyStep]) -> Result<(), Error> {
        // A problem may hide the names that users chose, so only the declared ones are compared.
        let is_declared = |step: &&KeyStep| matches!(step, KeyStep::Declared(_));
        let declared = &steps[..steps.iter().take_while(is_declared).count()];
        let (exact, declared) = (name::fold(&dotted(steps)), dotted(declared));
        let is_related = |problem: &Problem| {
            let mut words = name::words(problem.key().unwrap_or("")).zip(name::words(&declared));
            is_fault(problem)
                && problem.kind() != ProblemKind::Rule
                && words.all(|(a, b)| a.eq_ignore_ascii_case(b))
        };
        let load = |text| {
            let mut problems = self.loads.with_text(text, Rivals::None(overlay));
            problems.retain(is_related);
            problems
        };
        let after = load(self.after);
        if after.is_empty() {
            return Ok(());
        }
        // A problem that the old value had too still counts against the new one.
        let mut before = load(self.before);
        before.retain(|problem| {
            problem.key().map(name::fold).as_ref() != Some(&exact)
                || !self.file.is_origin(problem.origin())
        });
        self.fail_with(new_problems(&before, after))
    }

    /// Fails if the edit breaks a configuration that had no fault. Otherwise it gives the problems
    /// that are new, as warnings.
    pub fn check_all(&self) -> Result<Vec<Problem>, Error> {
        let after = self.loads.with_text(self.after, Rivals::Usual);
        if after.is_empty() {
            return Ok(after);
        }
        let before = self.loads.with_text(self.before, Rivals::Usual);
        let new = new_problems(&before, after);
        // One fault can hide another, so after a repair a new one proves nothing about the edit.
        if !before.iter().any(is_fault) {
            self.fail_with(
                new.iter()
                    .filter(|&problem| is_fault(problem))
                    .cloned()
                    .collect(),
            )?;
        }
        Ok(new.into_iter().map(Problem::warning).collect())
    }

    /// Fails with the faults of a text that a person has written, and with those that it brings about
    /// elsewhere. Otherwise it gives the other problems that are in it or new, as warnings.
    #[cfg(feature = "cli")]
    pub fn check_text(&self) -> Result<Vec<Problem>, Error> {
        let mut before = self.loads.with_text(self.before, Rivals::Usual);
        before.retain(|problem| !self.file.is_origin(problem.origin()));
        let new = new_problems(&before, self.loads.with_text(self.after, Rivals::Usual));
        match new.iter().any(is_fault) {
            true => Err(Error::new(new)),
            false => Ok(new.into_iter().map(Problem::warning).collect()),
        }
    }

    /// The faults are in a text that is never saved, so they do not name its lines.
    fn fail_with(&self, faults: Vec<Problem>) -> Result<(), Error> {
        let unplace = |fault: Problem| match self.file.is_origin(fault.origin()) {
            true => fault.without_place(),
            false => fault,
        };
        match faults.is_empty() {
            true => Ok(()),
            false => Err(Error::new(faults.into_iter().map(unplace).collect())),
        }
    }
}

/// The problems that a load has after an edit, and did not have before it. Lines move in an edit,
/// so problems count as the same when they are of one kind and about one key.
fn new_problems(before: &[Problem], mut after: Vec<Problem>) -> Vec<Problem> {
    let identity = |problem: &Problem| {
        let key = problem.key().map(String::from);
        (problem.kind(), problem.severity(), key)
    };
    let mut counts: HashMap<_, usize> = HashMap::new();
    for problem in before {
        *counts.entry(identity(problem)).or_default() += 1;
    }
    after.retain(|problem| match counts.get_mut(&identity(problem)) {
        Some(count) if *count > 0 => {
            *count -= 1;
            false
        }
        _ => true,
    });
    after
}

/// Whether a problem says that something is wrong. A key that is missing may yet be set, here or by
/// a source that only the real run has.
pub(super) fn is_fault(problem: &Problem) -> bool {
    !problem.is_warning() && problem.kind() != ProblemKind::MissingKey
}
