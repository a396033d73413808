//! One error or warning.

use super::Origin;
use super::messages::{Message, ValueMessage};
use super::palette::Palette;
use super::secrecy::Shown;
use crate::sort;
use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

/// One error or warning. It displays its message, its place and what would be right.
///
/// A problem holds no secret.
#[derive(Clone)]
pub struct Problem(pub(crate) Arc<Details>);

#[derive(Clone)]
pub(crate) struct Details {
    message: Arc<dyn Message>,
    /// The message in words, once somebody has asked for it.
    text: OnceLock<String>,
    severity: Severity,
    pub key: Option<String>,
    pub origin: Option<Origin>,
    pub snippet: Option<Snippet>,
    pub suggestion: Option<String>,
    pub help: Option<String>,
    /// The source's number and the offset in it, by which a report sorts.
    pub order: (u32, u32),
}

/// The part of a line that a problem is about.
#[derive(Clone, PartialEq)]
pub(crate) struct Snippet {
    /// What stands before the marked text: spaces, or the key.
    pub before: Shown,
    pub marked: Shown,
}

/// What a [`Problem`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ProblemKind {
    /// A source cannot be read.
    Source,
    /// A source breaks the syntax of its format, or uses it in a way that surprises.
    Syntax,
    /// The command line is wrong.
    Usage,
    /// The schema has no such key.
    UnknownKey,
    /// No source gives a required key.
    MissingKey,
    /// A value does not fit its type or its rules.
    InvalidValue,
    /// One source gives a key twice, or a name could mean two things.
    Conflict,
    /// A reference such as `${env:NAME}` cannot be resolved.
    Reference,
    /// A struct's `validate` or `finish` objects.
    Rule,
    /// A key, name, value or flag is deprecated.
    Deprecated,
    /// One value overrides another, or would with `--modern`.
    Override,
    /// A reload would change a key that needs a restart.
    Restart,
    /// A file cannot be edited as asked, or was saved with a side effect.
    Edit,
    /// The program's own schema or loader is wrong.
    Schema,
}

/// Whether a [`Problem`] fails the load.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// The load goes on, but somebody should look at the problem.
    Warning,
    /// The load fails.
    Error,
}

impl Problem {
    /// A problem that has no key and no place yet.
    pub(crate) fn of(message: impl Message) -> Self {
        Self::from_shared(Arc::new(message))
    }

    fn from_shared(message: Arc<dyn Message>) -> Self {
        Self(Arc::new(Details {
            severity: message.severity(),
            help: message.help(),
            message,
            text: OnceLock::new(),
            key: None,
            origin: None,
            snippet: None,
            suggestion: None,
            order: (u32::MAX, 0),
        }))
    }

    /// What takes the place of each problem past the limit. It sorts after all others.
    pub(super) fn stand_in(severity: Severity) -> Self {
        static STAND_INS: LazyLock<[Problem; 2]> = LazyLock::new(|| {
            [Severity::Warning, Severity::Error].map(|severity| {
                let mut problem = Problem::of(ValueMessage::TooManyProblems(severity));
                let details = problem.details();
                (details.severity, details.order) = (severity, (u32::MAX, 1 + severity as u32));
                problem
            })
        });
        STAND_INS[severity as usize].clone()
    }

    pub(crate) fn is_stand_in(&self) -> bool {
        self.0.order > (u32::MAX, 0)
    }

    /// The parts of the problem, to change them. Its clones stay as they are.
    pub(crate) fn details(&mut self) -> &mut Details {
        Arc::make_mut(&mut self.0)
    }

    /// Names the key that the problem is about.
    pub(crate) fn about(mut self, key: &Shown) -> Self {
        self.details().key = Some(key.to_string());
        self
    }

    /// Offers the key or value that was probably meant.
    pub(crate) fn suggesting(mut self, suggestion: Option<Shown>) -> Self {
        self.details().suggestion = suggestion.map(String::from);
        self
    }

    /// Says where the problem is. `order` is the number of the source and the offset in it.
    pub(crate) fn placed(
        mut self,
        origin: Origin,
        order: (u32, u32),
        snippet: Option<Snippet>,
    ) -> Self {
        let details = self.details();
        (details.order, details.snippet) = (order, snippet);
        self.with_origin(origin)
    }

    /// Sorts problems into the order of the sources, and leaves one stand-in of each severity.
    pub(crate) fn sort(problems: &mut Vec<Self>) {
        sort::by_key(problems, |problem| problem.0.order);
        // A value may be looked at more than once, as when several variants try to read it.
        problems.dedup_by(|a, b| {
            a.0.order == b.0.order && (a.is_stand_in() || (a.0.origin.is_some() && a == b))
        });
    }

    pub(crate) fn is_warning(&self) -> bool {
        self.0.severity == Severity::Warning
    }

    pub(crate) fn warning(mut self) -> Self {
        self.details().severity = Severity::Warning;
        self
    }

    /// The problem without its origin and its snippet.
    #[cfg(feature = "edit")]
    pub(crate) fn without_place(mut self) -> Self {
        let details = self.details();
        (details.origin, details.snippet) = (None, None);
        self
    }

    pub(crate) fn with_origin(mut self, origin: Origin) -> Self {
        self.details().origin = Some(origin);
        self
    }

    /// What the problem is about.
    pub fn kind(&self) -> ProblemKind {
        self.0.message.kind()
    }

    /// The full key, such as `hosts.0.port`. For an unknown key, it is the name that was written.
    pub fn key(&self) -> Option<&str> {
        self.0.key.as_deref()
    }

    /// What is wrong, in one line and without the place.
    pub fn message(&self) -> &str {
        self.0.text.get_or_init(|| self.0.message.text())
    }

    /// Where the problem is. A missing key has no origin.
    pub fn origin(&self) -> Option<&Origin> {
        self.0.origin.as_ref()
    }

    /// The valid key or value that is nearest to what was written.
    pub fn suggestion(&self) -> Option<&str> {
        self.0.suggestion.as_deref()
    }

    /// What to do about the problem, where the message does not already say so.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// Whether the problem is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }
}

/// Two problems are equal when a report would print the same for both.
impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        (self.kind(), self.severity(), self.key()) == (other.kind(), other.severity(), other.key())
            && self.to_string() == other.to_string()
    }
}

impl std::error::Error for Problem {}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::render::problem(f, self, Palette::Plain)
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
