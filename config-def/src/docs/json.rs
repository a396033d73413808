//! A tree of values that JSON, YAML and TOML can all spell.

use super::prose::is_unprintable;
use crate::plan::json_string;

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
        match self {
            Self::Null => "null".into(),
            Self::Bare(text) => text.clone(),
            Self::Text(text) => quoted(text),
            Self::List(items) => {
                let items: Vec<_> = items.iter().map(|item| item.inline(assign)).collect();
                format!("[{}]", items.join(", "))
            }
            Self::Object(entries) => {
                let entry = |(key, value): &(String, Self)| {
                    format!("{}{assign}{}", quoted(key), value.inline(assign))
                };
                format!(
                    "{{{}}}",
                    entries.iter().map(entry).collect::<Vec<_>>().join(", ")
                )
            }
        }
    }

    /// The value as JSON, with a line for each entry of the outer `levels` of objects.
    pub fn spread(&self, levels: usize, indent: &str) -> String {
        match self {
            Self::Object(entries) if levels > 0 && !entries.is_empty() => {
                let inner = format!("{indent}  ");
                let entry = |(key, value): &(String, Self)| {
                    format!(
                        "{inner}{}: {}",
                        quoted(key),
                        value.spread(levels - 1, &inner)
                    )
                };
                let lines: Vec<_> = entries.iter().map(entry).collect();
                format!("{{\n{}\n{indent}}}", lines.join(",\n"))
            }
            _ => self.inline(": "),
        }
    }
}

/// A text in double quotes, in which every character that cannot be printed is an escape.
pub(super) fn quoted(text: &str) -> String {
    let escape = |c: char| match is_unprintable(c) {
        true => format!("\\u{:04x}", u32::from(c)),
        false => c.into(),
    };
    json_string(text).chars().map(escape).collect()
}
