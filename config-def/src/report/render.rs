//! Prints problems in the manner of the Rust compiler.

use super::palette::{self, Palette, Role};
use super::{Origin, Problem, Severity};
use crate::limits::PRINTED_PROBLEMS;
use std::fmt;
use unicode_width::UnicodeWidthStr;

/// Errors and then warnings, up to the limit. It displays without colour.
pub(crate) struct Report<'a> {
    pub errors: &'a [Problem],
    pub warnings: &'a [Problem],
}

/// A report in the colours of a palette.
struct Painted<'a>(&'a Report<'a>, Palette);

impl Report<'_> {
    /// Writes the report, unless it is empty, to standard error.
    pub fn print(&self) {
        if !(self.errors.is_empty() && self.warnings.is_empty()) {
            palette::print(&format!("{}\n", Painted(self, Palette::Coloured)));
        }
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Painted(self, Palette::Plain).fmt(f)
    }
}

impl fmt::Display for Painted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(Report { errors, warnings }, palette) = *self;
        let printed = errors.iter().chain(*warnings).take(PRINTED_PROBLEMS);
        for (count, one) in printed.enumerate() {
            let label = match one.severity() {
                Severity::Error => "error",
                Severity::Warning => "warning",
            };
            let label = palette.paint(Role::Problem(one.severity()), label);
            let gap = if count == 0 { "" } else { "\n\n" };
            write!(f, "{gap}{label}: ")?;
            problem(f, one, palette)?;
        }
        let stand_ins =
            [errors, warnings].map(|list| list.last().is_some_and(Problem::is_stand_in));
        match (errors.len() + warnings.len()).saturating_sub(PRINTED_PROBLEMS) {
            more if stand_ins.contains(&true) => {
                write!(f, "\n\n... and at least {more} more problems.")
            }
            0 => Ok(()),
            1 => f.write_str("\n\n... and 1 more problem."),
            more => write!(f, "\n\n... and {more} more problems."),
        }
    }
}

/// Writes a problem's message, its place, its snippet and its help.
pub(super) fn problem(
    f: &mut fmt::Formatter<'_>,
    problem: &Problem,
    palette: Palette,
) -> fmt::Result {
    let line = problem.origin().and_then(Origin::line);
    let number = line.map_or(" ".into(), |line| line.to_string());
    let margin = " ".repeat(number.len());
    let [arrow, bar, equals, number] =
        ["-->", "|", "=", &number].map(|sign| palette.paint(Role::Gutter, sign));
    let mut suggestion = (problem.suggestion()).map(|name| format!("did you mean {name}?"));

    write!(f, "{}", palette.paint(Role::Emphasis, problem.message()))?;
    if let Some(origin) = problem.origin() {
        write!(f, "\n{margin}{arrow} {origin}")?;
    }
    if let (Some(snippet), Some(_)) = (&problem.0.snippet, line) {
        let indent = " ".repeat(snippet.before.width());
        let mut marks = "^".repeat(snippet.marked.width().max(1));
        if let Some(suggestion) = suggestion.take() {
            marks = format!("{marks} {suggestion}");
        }
        let marks = palette.paint(Role::Problem(problem.severity()), &marks);
        write!(f, "\n{margin} {bar}")?;
        write!(f, "\n{number} {bar} {}{}", snippet.before, snippet.marked)?;
        write!(f, "\n{margin} {bar} {indent}{marks}")?;
    }
    for help in suggestion.as_deref().into_iter().chain(problem.help()) {
        let label = palette.paint(Role::Emphasis, "help");
        write!(f, "\n{margin} {equals} {label}: {help}")?;
    }
    Ok(())
}
