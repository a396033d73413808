//! A tree of values that JSON, YAML and TOML can all spell.

use super::prose::is_unprintable;
use crate::plan::json_string;
use std::fmt::Write;

#[derive(Clone, PartialEq)]
pub(super) enum Json {
    Null,
    /// A number or a boolean.
    Bare(String),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    pub fn bare(value: &dyn ToString) -> Self {
        Self::Bare(value.to_string())
    }

    /// A number or boolean where every format reads the same text back from one, and else a string.
    pub fn scalar(text: &str) -> Self {
        let is_bare = matches!(text, "true" | "false")
            || text.parse::<i64>().is_ok_and(|n| n.to_string() == text)
            || (text.parse::<f64>()).is_ok_and(|n| n.is_finite() && format!("{n:?}") == text);
        if is_bare {
            Self::Bare(text.into())
        } else {
            Self::text(text)
        }
    }

    pub fn object(entries: Vec<(&str, Self)>) -> Self {
        Self::Object(entries.into_iter().map(|(k, v)| (k.into(), v)).collect())
    }

    pub fn holds_null(&self) -> bool {
        match self {
            Self::Null => true,
            Self::Bare(_) | Self::Text(_) => false,
            Self::List(items) => items.iter().any(Self::holds_null),
            Self::Object(entries) => entries.iter().any(|(_, value)| value.holds_null()),
        }
    }

    /// The value on one line. `assign` stands between a key and its value.
    pub fn inline(&self, assign: &str) -> String {
        let mut out = String::new();
        self.write(&mut out, assign, 0, "");
        out
    }

    /// The value as JSON, with a line for each entry of the outer `levels` of objects.
    pub fn spread(&self, levels: usize) -> String {
        let mut out = String::new();
        self.write(&mut out, ": ", levels, "\n");
        out
    }

    /// `line` starts a line at the indentation of this value.
    fn write(&self, out: &mut String, assign: &str, levels: usize, line: &str) {
        match self {
            Self::Null => out.push_str("null"),
            Self::Bare(text) => out.push_str(text),
            Self::Text(text) => quote(out, text),
            Self::List(items) => {
                out.push('[');
                for (index, item) in items.iter().enumerate() {
                    out.push_str(if index > 0 { ", " } else { "" });
                    item.write(out, assign, 0, "");
                }
                out.push(']');
            }
            Self::Object(entries) => {
                let inner = (levels > 0 && !entries.is_empty()).then(|| format!("{line}  "));
                out.push('{');
                for (index, (key, value)) in entries.iter().enumerate() {
                    let (comma, space) = if index > 0 { (",", " ") } else { ("", "") };
                    let start = inner.as_deref().unwrap_or(space);
                    out.extend([comma, start]);
                    quote(out, key);
                    out.push_str(assign);
                    value.write(out, assign, levels.saturating_sub(1), start);
                }
                out.extend([inner.map_or("", |_| line), "}"]);
            }
        }
    }
}

/// A text in double quotes, in which every character that cannot be printed is an escape.
pub(super) fn quoted(text: &str) -> String {
    let mut out = String::new();
    quote(&mut out, text);
    out
}

fn quote(out: &mut String, text: &str) {
    let is_plain = |byte| matches!(byte, b' '..=b'~') & (byte != b'"') & (byte != b'\\');
    if text.bytes().all(is_plain) {
        return out.extend(["\"", text, "\""]);
    }
    for c in json_string(text).chars() {
        match is_unprintable(c) {
            true => _ = write!(out, "\\u{:04x}", u32::from(c)),
            false => out.push(c),
        }
    }
}
