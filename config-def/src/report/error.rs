//! The error of a load.

use super::messages::OutputMessage;
use super::secrecy::Shown;
use super::{Problem, Report};
use std::fmt;
use std::io::{self, Write};

/// Why a loader gave no value. `Display` and `Debug` both give the whole report.
#[derive(Clone)]
pub struct Error(Box<Inner>);

#[derive(Clone)]
struct Inner {
    kind: ErrorKind,
    problems: Vec<Problem>,
    warnings: Vec<Problem>,
    /// The answer to the command line, such as the help. For a mistake it is empty, unless it takes
    /// the place of the report.
    output: String,
    /// The output is the help that a command shows when it gets no arguments.
    is_unasked: bool,
}

/// Whether an [`Error`] is a mistake, or an answer to the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The configuration or the command line has [problems](Error::problems).
    Invalid,
    /// The user asked for `--help`. The error displays it.
    Help,
    /// The user asked for `--version`. The error displays it.
    Version,
    /// The user asked for `--check-config`, `--print-config` or `--config-docs`. The error
    /// displays the answer.
    Output,
}

impl Error {
    /// Sorts errors and warnings into the order of the sources.
    pub(crate) fn new(mut found: Vec<Problem>) -> Self {
        Problem::sort(&mut found);
        let (warnings, problems) = found.into_iter().partition(Problem::is_warning);
        Self(Box::new(Inner {
            kind: ErrorKind::Invalid,
            problems,
            warnings,
            output: String::new(),
            is_unasked: false,
        }))
    }

    #[cfg(feature = "cli")]
    pub(crate) fn output(kind: ErrorKind, output: String, warnings: Vec<Problem>) -> Self {
        Self(Box::new(Inner {
            kind,
            problems: Vec::new(),
            warnings,
            output,
            is_unasked: false,
        }))
    }

    /// Makes the error print `output` to standard output in place of its report, as
    /// `--check-config=json` needs.
    #[cfg(feature = "cli")]
    pub(crate) fn answered_with(mut self, output: String) -> Self {
        self.0.output = output;
        self
    }

    /// Marks help that is shown because no arguments were given. It exits with 2, so that a script does
    /// not take it for a success.
    #[cfg(feature = "cli")]
    pub(crate) fn in_place_of_a_run(mut self) -> Self {
        self.0.is_unasked = true;
        self
    }

    /// Whether this is a mistake, or an answer to the command line.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Every error, in the order of the sources. Missing keys come last. Past 100,000 errors, one
    /// problem stands for the rest.
    pub fn problems(&self) -> &[Problem] {
        &self.0.problems
    }

    /// The warnings of the same load.
    pub fn warnings(&self) -> &[Problem] {
        &self.0.warnings
    }

    /// Prints the report to standard error and exits with 2.
    ///
    /// An answer to the command line goes to standard output, and the status is 0. If the answer
    /// cannot be written, as on a full disk, that is reported and the status is 2. The status is also 2
    /// after the help that clap's `arg_required_else_help` gives, and after problems that were asked for
    /// as JSON.
    pub fn exit(&self) -> ! {
        std::process::exit(self.print().into())
    }

    /// Prints what [`Self::exit`] does, and gives the status.
    pub(crate) fn print(&self) -> u8 {
        let is_mistake = self.0.kind == ErrorKind::Invalid;
        if !is_mistake || self.0.output.is_empty() {
            self.report().print();
        }
        match write_answer(&self.0.output) {
            Err(unwritable) => unwritable.print(),
            Ok(()) if is_mistake || self.0.is_unasked => 2,
            Ok(()) => 0,
        }
    }

    fn report(&self) -> Report<'_> {
        Report {
            errors: &self.0.problems,
            warnings: &self.0.warnings,
        }
    }
}

/// Writes an answer to standard output.
pub(crate) fn write_answer(text: &str) -> Result<(), Error> {
    let mut stdout = io::stdout().lock();
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        // A reader such as `head` closes the pipe once it has enough.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            let problem = OutputMessage::Unwritable(Shown::brief(error));
            Err(Error::new(vec![Problem::of(problem)]))
        }
        _ => Ok(()),
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.kind {
            ErrorKind::Invalid if self.0.output.is_empty() => self.report().fmt(f),
            _ => f.write_str(&self.0.output),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
