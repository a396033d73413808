//! The rules that a field declares.

use super::Output;
use std::any::Any;

/// What a value must satisfy. On a list or map, `length` counts items and the rest check each item.
pub struct Rules {
    pub range: Option<Range>,
    pub length: Option<Range>,
    pub one_of: &'static [&'static str],
    /// Unless it is given, enums ignore case and `one_of` does not.
    pub ignore_case: Option<bool>,
    pub pattern: Option<&'static str>,
    pub exclude: &'static [Bound],
    pub checks: &'static [Check],
}

#[derive(Clone, Copy)]
pub struct Range {
    pub start: Option<Bound>,
    pub end: Option<Bound>,
    pub end_included: bool,
}

/// One value in a rule.
#[derive(Clone, Copy)]
pub enum Bound {
    Literal(&'static str),
    Expression(fn() -> Output),
}

/// A `validate` function or a `validator`.
#[derive(Clone, Copy)]
pub struct Check {
    /// Is offered the field's value and each value inside it, and gives `None` for those that are
    /// not of the type that it checks.
    pub run: fn(&dyn Any) -> Option<Result<(), String>>,
    /// What a validator says of itself.
    pub describe: Option<fn() -> String>,
}

impl Bound {
    pub(crate) fn text(self) -> std::borrow::Cow<'static, str> {
        match self {
            Self::Literal(text) => text.into(),
            Self::Expression(make) => make().0.into_text().unwrap_or_default(),
        }
    }
}

impl Rules {
    pub const NONE: Self = Self {
        range: None,
        length: None,
        one_of: &[],
        ignore_case: None,
        pattern: None,
        exclude: &[],
        checks: &[],
    };
}

/// A pattern must match the whole text, unless it starts or ends with an anchor of its own.
pub(crate) fn anchored(pattern: &str) -> String {
    if pattern.starts_with('^') || (pattern.ends_with('$') && !pattern.ends_with("\\$")) {
        pattern.to_owned()
    } else {
        format!("^(?:{pattern})$")
    }
}
