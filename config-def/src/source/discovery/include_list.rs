//! Reads what a file's include key holds: a path, `{ path, optional }`, or a list of those.

use crate::declare::Value;
use crate::format::Format;
use crate::format::entries::{Content, EntryId, Span};
use crate::limits::INCLUDES;
use crate::report::Origin;
use crate::report::messages::discovery::IncludeFault;
use crate::scalar::{self, list};
use crate::source::Presence;
use crate::source::below::entries_at;
use crate::source::contents::{Contents, SourceId, Style};

/// One path that a file names.
pub(super) struct Include {
    pub path: String,
    pub presence: Presence,
    pub origin: Origin,
}

/// An include, or the place of a value that is none.
pub(super) type Listed = Result<Include, (Origin, IncludeFault)>;

/// All that a source has under `key`, in order.
pub(super) fn includes(contents: &Contents, source: SourceId, key: &str) -> Vec<Listed> {
    let mut list = List {
        contents,
        is_flat: contents[source].style == Style::Flat,
        items: Vec::new(),
    };
    let found = entries_at(contents, source, key);
    let (whole, fields): (Vec<_>, Vec<_>) =
        found.into_iter().partition(|(_, rest)| rest.len() == 0);
    for (entry, _) in whole {
        match contents.store[entry].content {
            Content::List => contents
                .store
                .children(entry)
                .for_each(|item| list.add(item)),
            _ => list.add(entry),
        }
    }
    list.add_table(&fields);
    list.items
}

/// The paths in a JSON array. `None` if it is not valid, or holds anything else.
fn paths_in_array(text: &str) -> Option<Vec<String>> {
    if text.trim() == "[]" {
        return Some(Vec::new());
    }
    let array = Value::parse(Format::Json, text).ok()?;
    let Value::List(items) = &array else {
        return None;
    };
    let paths = items.iter().map(|item| item.as_str().map(String::from));
    paths.collect()
}

struct List<'a> {
    contents: &'a Contents,
    /// The format has no lists, so commas divide paths.
    is_flat: bool,
    items: Vec<Listed>,
}

impl List<'_> {
    fn add(&mut self, entry: EntryId) {
        let store = &self.contents.store;
        match store[entry].content {
            Content::Bare | Content::Null => {}
            Content::Table => {
                let fields = store.children(entry).map(|field| (field, store[field].key));
                self.add_table(&fields.collect::<Vec<_>>());
            }
            _ => self.add_paths(entry, Presence::Required),
        }
    }

    /// `fields` are the entries of a table with their keys. INI may repeat `path`, as git does.
    fn add_table(&mut self, fields: &[(EntryId, Span)]) {
        let store = &self.contents.store;
        let (mut paths, mut presence) = (Vec::new(), Presence::Required);
        for &(entry, key) in fields {
            let is = |name: &str| store[key].eq_ignore_ascii_case(name);
            match scalar::boolean(store.text(entry).expose()) {
                _ if is("path") => paths.push(entry),
                Ok(true) if is("optional") => presence = Presence::Optional,
                Ok(false) if is("optional") => {}
                _ => return self.reject(entry),
            }
        }
        if let (Some(&(entry, _)), true) = (fields.first(), paths.is_empty()) {
            self.reject(entry);
        }
        for entry in paths {
            self.add_paths(entry, presence);
        }
    }

    fn add_paths(&mut self, entry: EntryId, presence: Presence) {
        let (store, origin) = (&self.contents.store, self.contents.origin(entry));
        let text = store.text(entry).expose();
        // Reports name the paths, so a line that has run into a secret must not become one.
        if store[entry].content != Content::Text
            || (text.is_empty() && !self.is_flat)
            || self.contents.assigns_secret(text)
        {
            return self.reject(entry);
        }
        let include = |path: &str| {
            Ok(Include {
                path: path.to_owned(),
                presence,
                origin: origin.clone(),
            })
        };
        // One more than the limit is enough to report it.
        let room = (INCLUDES + 1).saturating_sub(self.items.len());
        match self.is_flat {
            true if list::is_array(text) => match paths_in_array(text) {
                Some(paths) => {
                    let paths = paths.iter().take(room);
                    self.items.extend(paths.map(|path| include(path.as_str())));
                }
                None => self.reject(entry),
            },
            true => self.items.extend(
                list::items(text)
                    .take(room)
                    .map(|item| include(&text[item])),
            ),
            false => self.items.extend((room > 0).then(|| include(text))),
        }
    }

    fn reject(&mut self, entry: EntryId) {
        self.items
            .push(Err((self.contents.origin(entry), IncludeFault::Malformed)));
    }
}
