//! Keeps a marked part of a Markdown file equal to the reference.

use std::path::Path;
use std::{env, fmt, fs, io};

pub(super) const UPDATE: &str = "CONFIG_DEF_UPDATE";

/// Whether a test helper is to rewrite its file, and not to compare it.
pub(super) fn is_updating() -> bool {
    env::var_os(UPDATE).is_some_and(|value| value == "1")
}

/// Why a file does not hold the current reference.
pub(super) enum Stale {
    Io(io::Error),
    /// The opening and the closing line, one of which is missing.
    Unmarked(String, String),
    Differs {
        line: usize,
        found: String,
        wanted: String,
    },
}

impl fmt::Display for Stale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Unmarked(opening, closing) => write!(
                f,
                "Add a line `{opening}` and below it a line `{closing}`, where the reference belongs."
            ),
            Self::Differs {
                line,
                found,
                wanted,
            } => write!(
                f,
                "The reference is out of date from line {line} on. Run this test with {UPDATE}=1 \
                 to rewrite it.\n  file: {found}\n  code: {wanted}"
            ),
        }
    }
}

impl From<io::Error> for Stale {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

pub(super) fn check(path: &Path, marker: &str, markdown: &str) -> Result<(), Stale> {
    let file = fs::read_to_string(path)?;
    let lines: Vec<_> = file.split_inclusive('\n').collect();
    let (opening, closing) = (format!("<!-- {marker} -->"), format!("<!-- /{marker} -->"));
    let find = |mark: &str, from| (from..lines.len()).find(|&at| lines[at].trim() == mark);
    let part = find(&opening, 0).and_then(|at| Some(at + 1..find(&closing, at)?));
    let part = part.ok_or(Stale::Unmarked(opening, closing))?;

    // Without the blank lines, the table would be part of the comment's HTML block.
    let wanted = format!("\n{markdown}\n");
    let wanted: Vec<_> = wanted.lines().map(str::trim_end).collect();
    let found: Vec<_> = lines[part.clone()]
        .iter()
        .map(|line| line.trim_end())
        .collect();
    let Some(at) = (0..found.len().max(wanted.len())).find(|&at| found.get(at) != wanted.get(at))
    else {
        return Ok(());
    };
    if !is_updating() {
        let show = |lines: &[&str]| lines.get(at).copied().unwrap_or("(nothing)").to_owned();
        return Err(Stale::Differs {
            line: part.start + at + 1,
            found: show(&found),
            wanted: show(&wanted),
        });
    }
    let newline = if lines[part.start - 1].ends_with("\r\n") {
        "\r\n"
    } else {
        "\n"
    };
    let (before, after) = (lines[..part.start].concat(), lines[part.end..].concat());
    Ok(fs::write(
        path,
        before + &wanted.join(newline) + newline + &after,
    )?)
}
