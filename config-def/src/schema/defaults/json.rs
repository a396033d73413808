//! A tree of values that JSON, YAML and TOML can all spell.

use crate::scalar::list;
use std::fmt::Write;

#[derive(Clone, PartialEq)]
pub(crate) enum Json {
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

    /// Whether the value, or one inside it, is a text that passes a test.
    pub fn has_text(&self, is_wanted: &dyn Fn(&str) -> bool) -> bool {
        match self {
            Self::List(items) => items.iter().any(|item| item.has_text(is_wanted)),
            Self::Object(entries) => entries.iter().any(|(_, value)| value.has_text(is_wanted)),
            _ => self.as_text().is_some_and(is_wanted),
        }
    }

    /// Whether the value is an object, or has one in it.
    pub fn holds_object(&self) -> bool {
        match self {
            Self::Object(_) => true,
            Self::List(items) => items.iter().any(Self::holds_object),
            _ => false,
        }
    }

    /// The text of a number, boolean or string.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Bare(text) | Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The value as the one text that a variable would hold. A list has commas between its items
    /// where that reads back the same. Any other list, and an object, is one JSON text.
    pub fn one_text(&self) -> String {
        let items = match self {
            Self::Bare(text) | Self::Text(text) => return text.clone(),
            Self::List(items) if !self.holds_object() => items,
            _ => return self.inline(": "),
        };
        let texts: Option<Vec<_>> = items.iter().map(Self::as_text).collect();
        (texts.and_then(|texts| list::join(&texts))).unwrap_or_else(|| self.written(",", ":", 0))
    }

    /// The value on one line. `assign` stands between a key and its value.
    pub fn inline(&self, assign: &str) -> String {
        self.written(", ", assign, 0)
    }

    /// The value as JSON, with a line for each entry of the outer `levels` of objects.
    pub fn spread(&self, levels: usize) -> String {
        self.written(", ", ": ", levels)
    }

    fn written(&self, comma: &str, assign: &str, levels: usize) -> String {
        let mut out = String::new();
        self.write(&mut out, [comma, assign], levels, "\n");
        out
    }

    /// `line` starts a line at the indentation of this value.
    fn write(
        &self,
        out: &mut String,
        signs @ [comma, assign]: [&str; 2],
        levels: usize,
        line: &str,
    ) {
        match self {
            Self::Null => out.push_str("null"),
            Self::Bare(text) => out.push_str(text),
            Self::Text(text) => quote(out, text),
            Self::List(items) => {
                out.push('[');
                for (index, item) in items.iter().enumerate() {
                    out.push_str(if index > 0 { comma } else { "" });
                    item.write(out, signs, 0, "");
                }
                out.push(']');
            }
            Self::Object(entries) => {
                let is_spread = levels > 0 && !entries.is_empty();
                let inner = if is_spread {
                    format!("{line}  ")
                } else {
                    String::new()
                };
                let comma = if is_spread { "," } else { comma };
                out.push('{');
                for (index, (key, value)) in entries.iter().enumerate() {
                    out.extend([if index > 0 { comma } else { "" }, &inner]);
                    quote(out, key);
                    out.push_str(assign);
                    value.write(out, signs, levels.saturating_sub(1), &inner);
                }
                out.extend([if is_spread { line } else { "" }, "}"]);
            }
        }
    }
}

/// A text in double quotes, with the escapes that JSON, TOML and YAML share.
pub(crate) fn quoted(text: &str) -> String {
    let mut out = String::new();
    quote(&mut out, text);
    out
}

fn quote(out: &mut String, text: &str) {
    out.push('"');
    for c in text.chars() {
        match c {
            '"' | '\\' | '\n' | '\t' => out.extend(c.escape_default()),
            c if is_unprintable(c) => _ = write!(out, "\\u{:04x}", u32::from(c)),
            c => out.push(c),
        }
    }
    out.push('"');
}

/// Whether some reader ends a line at this character, or refuses it.
pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(
            c,
            '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
        )
}
