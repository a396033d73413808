//! Prints problems in the manner of the Rust compiler.

use super::Problem;
use crate::limits::PRINTED_PROBLEMS;
use std::fmt;
use std::io::{IsTerminal, Write};
use unicode_width::UnicodeWidthStr;

/// The escape sequences that start each style, and the one that ends them.
#[derive(Clone, Copy)]
pub(crate) struct Palette {
    error: &'static str,
    warning: &'static str,
    bold: &'static str,
    gutter: &'static str,
    end: &'static str,
}

/// Errors and then warnings, up to the limit.
pub(crate) struct Report<'a> {
    pub errors: &'a [Problem],
    pub warnings: &'a [Problem],
    pub palette: Palette,
}

impl Palette {
    pub const PLAIN: Self = Self {
        error: "",
        warning: "",
        bold: "",
        gutter: "",
        end: "",
    };
    const COLOURED: Self = Self {
        error: "\x1b[1;31m",
        warning: "\x1b[1;33m",
        bold: "\x1b[1m",
        gutter: "\x1b[1;34m",
        end: "\x1b[0m",
    };

    pub fn of_stderr() -> Self {
        let declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        if std::io::stderr().is_terminal() && !declined {
            Self::COLOURED
        } else {
            Self::PLAIN
        }
    }

    fn of(self, problem: &Problem) -> (&'static str, &'static str) {
        if problem.is_warning() {
            ("warning", self.warning)
        } else {
            ("error", self.error)
        }
    }
}

impl Report<'_> {
    /// Writes the report, unless it is empty, to standard error.
    pub fn print(&self) {
        if !(self.errors.is_empty() && self.warnings.is_empty()) {
            // There is nowhere left to report a failure to report.
            let _ = std::io::stderr().write_all(format!("{self}\n").as_bytes());
        }
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = self.errors.iter().chain(self.warnings);
        for (count, one) in all.take(PRINTED_PROBLEMS).enumerate() {
            let (label, colour) = self.palette.of(one);
            let gap = if count == 0 { "" } else { "\n\n" };
            write!(f, "{gap}{colour}{label}{}: ", self.palette.end)?;
            problem(f, one, self.palette)?;
        }
        match (self.errors.len() + self.warnings.len()).saturating_sub(PRINTED_PROBLEMS) {
            0 => Ok(()),
            1 => f.write_str("\n\n... and 1 more problem."),
            more => write!(f, "\n\n... and {more} more problems."),
        }
    }
}

pub(super) fn problem(
    f: &mut fmt::Formatter<'_>,
    problem: &Problem,
    palette: Palette,
) -> fmt::Result {
    let Palette {
        bold, gutter, end, ..
    } = palette;
    let details = &problem.0;
    write!(f, "{bold}{}{end}", problem.message())?;
    let line = details.origin.as_ref().and_then(|origin| origin.line());
    let margin = " ".repeat(line.and_then(usize::checked_ilog10).unwrap_or(0) as usize + 1);
    if let Some(origin) = &details.origin {
        write!(f, "\n{margin}{gutter}-->{end} {origin}")?;
    }
    let suggestion = details
        .suggestion
        .as_ref()
        .map(|name| format!("did you mean {name}?"));
    if let (Some(snippet), Some(line)) = (&details.snippet, line) {
        let (indent, marks) = (
            " ".repeat(snippet.before.width()),
            snippet.marked.width().max(1),
        );
        write!(
            f,
            "\n{margin} {gutter}|\n{line} |{end} {}{}",
            snippet.before, snippet.marked
        )?;
        write!(
            f,
            "\n{margin} {gutter}|{end} {indent}{}{}",
            palette.of(problem).1,
            "^".repeat(marks)
        )?;
        if let Some(suggestion) = suggestion {
            write!(f, " {suggestion}")?;
        }
        f.write_str(end)?;
    } else if let Some(suggestion) = suggestion {
        write!(f, "\n{margin} {gutter}={end} {bold}help{end}: {suggestion}")?;
    }
    match &details.help {
        Some(help) => write!(f, "\n{margin} {gutter}={end} {bold}help{end}: {help}"),
        None => Ok(()),
    }
}
