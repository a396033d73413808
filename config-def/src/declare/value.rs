//! A value of any shape.

use crate::declare::Written;
use std::collections::BTreeMap;
use std::fmt;

/// A value of any shape, for settings that the program only passes on.
///
/// A source never guesses a type, so numbers and booleans are text too. `Debug` hides all text,
/// since nothing says which of it is secret.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// A written `null`.
    #[default]
    Null,
    /// A scalar, as it was written.
    Text(String),
    /// A list.
    List(Vec<Value>),
    /// A table.
    Map(BTreeMap<String, Value>),
}

impl Value {
    /// The text of a scalar.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The entry of a map that has exactly this name.
    pub fn get(&self, name: &str) -> Option<&Self> {
        match self {
            Self::Map(entries) => entries.get(name),
            _ => None,
        }
    }

    pub(crate) fn written(&self) -> Written {
        match self {
            Self::Null => Written::Null,
            Self::Text(text) => Written::Text(text.clone().into()),
            Self::List(items) => Written::List(items.iter().map(Self::written).collect()),
            Self::Map(map) => Written::Map(
                map.iter()
                    .map(|(name, v)| (name.clone(), v.written()))
                    .collect(),
            ),
        }
    }

    /// Whether lists and maps nest more than `depth` deep.
    pub(crate) fn is_deeper_than(&self, depth: u8) -> bool {
        let deeper = |value: &Self| value.is_deeper_than(depth - 1);
        match self {
            Self::Null | Self::Text(_) => false,
            Self::List(items) => depth == 0 || items.iter().any(deeper),
            Self::Map(entries) => depth == 0 || entries.values().any(deeper),
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

/// Collects names and values into a map.
impl<K: Into<String>, V: Into<Self>> FromIterator<(K, V)> for Value {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self::Map(
            entries
                .into_iter()
                .map(|(name, value)| (name.into(), value.into()))
                .collect(),
        )
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("Null"),
            Self::Text(_) => write!(f, "Text({})", crate::report::secrecy::HIDDEN),
            Self::List(items) => f.debug_tuple("List").field(items).finish(),
            Self::Map(entries) => {
                let named = entries.iter().map(|(name, value)| {
                    (
                        crate::report::secrecy::entry_name(name, value.as_str()),
                        value,
                    )
                });
                f.write_str("Map(")?;
                f.debug_map().entries(named).finish()?;
                f.write_str(")")
            }
        }
    }
}
