//! A value of any shape.

use crate::declare::Written;
use crate::format::Format;
use crate::format::entries::{Content, EntryId, Store};
use crate::report::Error;
use crate::report::Layer;
use crate::source::contents::{Contents, Label};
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
    /// Reads a whole document. A flat format gives one flat map.
    ///
    /// ```
    /// use config_def::{Format, Value};
    ///
    /// let value = Value::parse(Format::Ini, "[db]\nport = 5432")?;
    /// assert_eq!(value.get("db.port").and_then(Value::as_str), Some("5432"));
    /// # Ok::<(), config_def::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// When the text breaks the syntax of the format, or passes a limit.
    pub fn parse(format: Format, text: &str) -> Result<Self, Error> {
        let mut contents = Contents::new();
        let Some(source) = contents.add_document(Layer::File, Label::Fixed("text"), format, text)
        else {
            return Err(Error::new(contents.problems));
        };
        let (store, root) = (&contents.store, contents[source].root);
        if !format.is_flat() {
            return Ok(Self::of(store, root));
        }
        let mut map = BTreeMap::new();
        store.each_leaf(root, &mut String::new(), &mut |key, entry| {
            if store[entry].content == Content::Text {
                map.insert(key.to_owned(), Self::of(store, entry));
            }
        });
        Ok(Self::Map(map))
    }

    fn of(store: &Store, entry: EntryId) -> Self {
        let children = store.children(entry);
        match store[entry].content {
            Content::Bare | Content::Null => Self::Null,
            Content::Text => Self::Text(store.text(entry).to_owned()),
            Content::List => Self::List(children.map(|item| Self::of(store, item)).collect()),
            Content::Table => Self::Map(
                children
                    .map(|child| (store.key(child).to_owned(), Self::of(store, child)))
                    .collect(),
            ),
        }
    }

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
