//! One error or warning.

use super::{Origin, Palette};
use crate::collections;
use std::fmt;

/// One error or warning. It displays its message, its place and what would be right.
///
/// A problem holds no secret.
#[derive(Clone, PartialEq)]
pub struct Problem(pub(crate) Box<Details>);

#[derive(Clone, PartialEq)]
pub(crate) struct Details {
    pub kind: ProblemKind,
    pub is_warning: bool,
    pub key: Option<String>,
    pub message: String,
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
    pub before: String,
    pub marked: String,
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
    /// The program's own schema or loader is wrong.
    Schema,
}

// A load has dozens of places that make a problem, so these are kept out of line.
impl Problem {
    /// An error. The message must be safe to print.
    #[inline(never)]
    pub(crate) fn new(kind: ProblemKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            is_warning: false,
            key: None,
            message: message.into(),
            origin: None,
            snippet: None,
            suggestion: None,
            help: None,
            order: (u32::MAX, 0),
        }))
    }

    /// Sorts problems into the order of the sources.
    pub(crate) fn sort(problems: &mut [Self]) {
        collections::sort_by_key(problems, |problem| problem.0.order);
    }

    pub(crate) fn is_warning(&self) -> bool {
        self.0.is_warning
    }

    pub(crate) fn warning(mut self) -> Self {
        self.0.is_warning = true;
        self
    }

    #[inline(never)]
    pub(crate) fn with_key(mut self, key: impl Into<String>) -> Self {
        self.0.key = Some(key.into());
        self
    }

    #[inline(never)]
    pub(crate) fn with_origin(mut self, origin: Origin) -> Self {
        self.0.origin = Some(origin);
        self
    }

    #[inline(never)]
    pub(crate) fn with_suggestion(mut self, suggestion: Option<impl Into<String>>) -> Self {
        self.0.suggestion = suggestion.map(Into::into);
        self
    }

    #[inline(never)]
    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// What the problem is about.
    pub fn kind(&self) -> ProblemKind {
        self.0.kind
    }

    /// The full key, such as `hosts.0.port`. For an unknown key, it is the name that was written.
    pub fn key(&self) -> Option<&str> {
        self.0.key.as_deref()
    }

    /// What is wrong, in one line and without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where the problem is. A missing key is nowhere.
    pub fn origin(&self) -> Option<&Origin> {
        self.0.origin.as_ref()
    }

    /// The valid key or value that is nearest to what was written.
    pub fn suggestion(&self) -> Option<&str> {
        self.0.suggestion.as_deref()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::render::problem(f, self, Palette::PLAIN)
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
