//! Decides whether a load may replace the last good one.

use super::changes::Changes;
use super::listing::Listing;
use super::reader::LoadNotes;
use super::record::DiskRecord;
use crate::inspect::Record;
use crate::report::{Error, Problem, ProblemKind};
use std::collections::HashSet;
use std::sync::Arc;

/// A valid configuration that readers do not see yet.
pub(super) struct Unpublished {
    pub record: Box<Record>,
    /// Makes readers see it.
    pub publish: Box<dyn FnOnce()>,
}

/// The load whose value readers see.
pub(super) struct LastGood {
    listing: Listing,
    pub record: Arc<DiskRecord>,
    /// The message and the source of each warning. Its line is left out, since edits move it.
    warnings: HashSet<(String, Option<String>)>,
}

/// What the program is told of a reload that was applied.
pub(super) struct Applied {
    pub changes: Changes,
    /// The warnings that the load before did not have.
    pub new_warnings: Vec<Problem>,
}

/// One load of a watch, before it is judged.
pub(super) struct UnjudgedLoad {
    pub loaded: Result<Unpublished, Error>,
    pub record: Arc<DiskRecord>,
    /// What the reader of the files has to report.
    pub problems: Vec<Problem>,
}

impl UnjudgedLoad {
    pub fn new(loaded: Result<Unpublished, Error>, notes: LoadNotes) -> Self {
        Self {
            loaded,
            record: Arc::new(notes.record),
            problems: notes.problems,
        }
    }
}

impl LastGood {
    pub fn new(first: Record, record: Arc<DiskRecord>) -> Self {
        Self {
            warnings: first.warnings.iter().map(identity).collect(),
            listing: Listing::new(&first.tree),
            record,
        }
    }

    /// Publishes a load and remembers it as the last good one, unless it has to be refused.
    pub fn replace_with(&mut self, attempt: UnjudgedLoad) -> Result<Applied, Error> {
        let mut problems = self.record.losses(&attempt.record);
        problems.extend(attempt.problems);
        let (mut warnings, errors): (Vec<_>, Vec<_>) =
            problems.into_iter().partition(Problem::is_warning);
        let Unpublished { record, publish } = match attempt.loaded {
            Ok(candidate) => candidate,
            Err(error) => return Err(with_file_errors(&error, errors)),
        };
        let listing = Listing::new(&record.tree);
        // If a file was emptied or lost, the user does not mean the differences, so they are not
        // computed.
        let changes = match errors.is_empty() {
            true => Changes::between(&self.listing, &listing, record.tree),
            false => Err(errors),
        };
        let changes =
            changes.map_err(|errors| Error::new([&errors[..], &record.warnings].concat()))?;
        publish();
        warnings.extend(record.warnings);
        let old = std::mem::replace(&mut self.warnings, warnings.iter().map(identity).collect());
        warnings.retain(|warning| !old.contains(&identity(warning)));
        (self.listing, self.record) = (listing, attempt.record);
        Ok(Applied {
            changes,
            new_warnings: warnings,
        })
    }
}

/// Adds errors about files to a load's report, except for the files that it says it cannot read.
fn with_file_errors(report: &Error, mut errors: Vec<Problem>) -> Error {
    let unread = report.problems().iter();
    let unread = unread.filter(|problem| problem.kind() == ProblemKind::Source);
    let unread: HashSet<_> = unread.filter_map(source).collect();
    errors.retain(|error| source(error).is_none_or(|file| !unread.contains(file)));
    Error::new([&errors, report.problems(), report.warnings()].concat())
}

fn source(problem: &Problem) -> Option<&str> {
    Some(problem.origin()?.source())
}

fn identity(warning: &Problem) -> (String, Option<String>) {
    (warning.message().into(), source(warning).map(Into::into))
}
