//! Turns entries back into a value.

use super::{Content, EntryId, Marks, Store};
use crate::declare::Written;
use crate::schema::Json;

impl Store {
    /// The value of an entry. The limit on a source's nesting bounds the recursion.
    pub fn written(&self, entry: EntryId) -> Written {
        let children = self.children(entry);
        match self[entry].content {
            Content::List => Written::List(children.map(|item| self.written(item)).collect()),
            Content::Table => {
                let member = |child| (self.key(child).into(), self.written(child));
                Written::Map(children.map(member).collect())
            }
            Content::Text if self[entry].marks.contains(Marks::OPAQUE) => Written::Opaque,
            Content::Text => {
                let text = self.text(entry).expose();
                let is_quoted = self[entry].marks.contains(Marks::QUOTED);
                match is_quoted && matches!(Json::scalar(text), Json::Bare(_)) {
                    true => Written::Quoted(text.into()),
                    false => Written::Text(text.to_owned().into()),
                }
            }
            Content::Bare | Content::Null => Written::Null,
        }
    }
}
