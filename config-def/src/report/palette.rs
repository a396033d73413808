//! The colours of a report. Without the `color` feature, every palette is plain.

use super::Severity;
#[cfg(feature = "color")]
use anstream::stderr;
use std::borrow::Cow;
use std::io::Write;
#[cfg(not(feature = "color"))]
use std::io::stderr;

/// Whether text gets escape sequences.
#[derive(Clone, Copy)]
pub(super) enum Palette {
    Plain,
    Coloured,
}

/// What a piece of a report is, which decides its colour.
#[derive(Clone, Copy)]
#[cfg_attr(
    not(feature = "color"),
    expect(dead_code, reason = "no colour is chosen")
)]
pub(super) enum Role {
    /// The label of a problem, and the marks below its text.
    Problem(Severity),
    Emphasis,
    /// Line numbers and the signs beside them.
    Gutter,
}

impl Palette {
    pub fn paint(self, role: Role, text: &str) -> Cow<'_, str> {
        match (self, role) {
            #[cfg(feature = "color")]
            (Self::Coloured, role) => format!("{0}{text}{0:#}", role.style()).into(),
            _ => text.into(),
        }
    }
}

#[cfg(feature = "color")]
impl Role {
    fn style(self) -> anstyle::Style {
        use anstyle::AnsiColor::{Blue, Red, Yellow};
        let style = match self {
            Self::Problem(Severity::Error) => Red.on_default(),
            Self::Problem(Severity::Warning) => Yellow.on_default(),
            Self::Emphasis => anstyle::Style::new(),
            Self::Gutter => Blue.on_default(),
        };
        style.bold()
    }
}

/// Writes to standard error. `anstream` drops the colours unless that is a terminal that wants them.
pub(super) fn print(text: &str) {
    // If standard error fails, there is nowhere left to say so.
    let _ = stderr().write_all(text.as_bytes());
}
