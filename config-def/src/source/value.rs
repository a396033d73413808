//! Reads a document into a [`Value`], without a schema.

use super::contents::{Contents, Label};
use crate::declare::Value;
use crate::format::Format;
use crate::format::entries::{Content, EntryId, Store};
use crate::report::{Error, Layer};
use std::collections::BTreeMap;

impl Value {
    /// Reads a whole document. A flat format gives one flat map. Only the syntax is read, so
    /// `${NAME}` stays as it is in every format.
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
            return Err(Error::new(contents.problems.into_vec()));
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
            Content::Text => Self::Text(store.text(entry).expose().to_owned()),
            Content::List => Self::List(children.map(|item| Self::of(store, item)).collect()),
            Content::Table => Self::Map(
                children
                    .map(|child| (store.key(child).to_owned(), Self::of(store, child)))
                    .collect(),
            ),
        }
    }
}
