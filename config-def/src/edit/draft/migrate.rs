//! Gives keys their new names in place of deprecated ones.

use super::Draft;
use crate::edit::find::Mention;
use crate::edit::path::{FileKey, KeyStep, KeyTarget, dotted};
use crate::edit::placement::{HostTable, unit_of_new_key};
use crate::edit::value::{holds_durations, in_unit};
use crate::edit::variable::variable;
use crate::format::Format;
use crate::format::entries::{Content, EntryId};
use crate::name;
use crate::report::messages::edit::Obstacle;
use crate::report::secrecy::Shown;
use crate::schema::Json;
use std::fmt;
use std::sync::Arc;

/// A key that [`Editor::migrate`](crate::Editor::migrate) has given its new name. It displays as
/// `app.toml:3: deadline -> timeout`, and so shows no value.
#[derive(Clone, Debug)]
pub struct Renaming {
    file: Shown,
    line: usize,
    old: Shown,
    new: Shown,
}

impl fmt::Display for Renaming {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}:{}: {} -> {}",
            self.file, self.line, self.old, self.new
        )
    }
}

impl Draft<'_> {
    /// The first entry of the file that has a deprecated name.
    pub fn first_deprecated(&self) -> Option<Mention> {
        let mut found = None;
        self.naming.walk(&self.document, &mut |entry, path| {
            // A copy of a YAML anchor is renamed where the anchor stands.
            if path.is_deprecated && found.is_none() && self.document.is_own_key(entry) {
                let path = path.clone();
                found = Some(Mention { entry, path });
            }
            found.is_none()
        });
        found
    }

    /// What [`rename`](Self::rename) will do to an entry.
    pub fn describe(&self, old: &Mention, file: Shown) -> Renaming {
        let (document, store) = (&self.document, &self.document.store);
        let mut written: Vec<&str> = store
            .ancestors(old.entry)
            .map(|entry| store.key(entry))
            .collect();
        written.reverse();
        let new = match document.format {
            Format::Dotenv => variable(self.naming, &old.path).ok(),
            _ => None,
        };
        let is_named = |step: &&KeyStep| !matches!(step, KeyStep::Index(_));
        let steps: Vec<KeyStep> = old.path.steps.iter().filter(is_named).cloned().collect();
        Renaming {
            file,
            line: *document.lines(old.entry).start(),
            old: Shown::name(
                &written
                    .iter()
                    .fold(String::new(), |key, step| name::join(&key, step)),
            ),
            new: Shown::name(&new.unwrap_or_else(|| dotted(&steps))),
        }
    }

    /// Gives an entry the name that its key has now. It keeps its place and its comments, unless the
    /// new name belongs in another table.
    pub fn rename(&mut self, old: &Mention) -> Result<(), Obstacle> {
        let (naming, document) = (self.naming, Arc::clone(&self.document));
        if self.is_overwritten(old) {
            return self.apply(|document| document.remove(old.entry));
        }
        let mut key = old.path.clone();
        key.unit = unit_of_new_key(naming, &key);
        let written = document.value(old.entry);
        let value = in_unit(naming, &old.path, &written, key.unit);
        let changes_unit = old.path.unit.is_some() && old.path.unit != key.unit;
        if changes_unit && holds_durations(naming, &key) && written.one_text().contains("${") {
            return Err(Obstacle::UnitOfReference);
        } else if !same_text(&value, &written) && self.has_other_parts(old, &key) {
            return Err(Obstacle::BothNames);
        }
        let mut others = self.mentions(&key).exact;
        others.retain(|other| !other.path.is_deprecated);
        if let Some(other) = others
            .last()
            .filter(|_| !document.store[old.entry].is_filled_table())
        {
            return match same_text(&document.value(other.entry), &value) {
                true => self.apply(|document| document.remove(old.entry)),
                false => Err(Obstacle::BothNames),
            };
        }
        match self.rename_in_place(old) {
            Ok(()) if same_text(&value, &written) => Ok(()),
            Ok(()) => self.set(&key, &value),
            Err(Obstacle::Layout) => self.move_to(old, &key, &value),
            Err(obstacle) => Err(obstacle),
        }
    }

    /// Whether a later line has the same name, and a load takes its value in place of this entry's.
    fn is_overwritten(&self, old: &Mention) -> bool {
        let (graph, store) = (&self.naming.graph, &self.document.store);
        let is_replaced = match old.path.names {
            KeyTarget::Value(_, ty) => graph.is_plain(ty) || graph[ty].kind.is_list(),
            names => names == KeyTarget::Tag,
        };
        let written = |entry| store.ancestors(entry).map(|entry| store.key(entry));
        let is_repeat = |other: &Mention| {
            store[other.entry].content == Content::Text
                && written(other.entry).eq(written(old.entry))
        };
        let mentions = self.mentions(&old.path).exact;
        let mut later = mentions
            .iter()
            .skip_while(|it| it.entry != old.entry)
            .skip(1);
        is_replaced && store[old.entry].content == Content::Text && later.any(is_repeat)
    }

    fn rename_in_place(&mut self, old: &Mention) -> Result<(), Obstacle> {
        let (naming, document) = (self.naming, Arc::clone(&self.document));
        let home = document.home(old.entry).ok_or(Obstacle::Layout)?;
        let path = self.path_of(home);
        let rest = old
            .path
            .steps_below(&path)
            .filter(|_| old.path.is_finished());
        let rest = rest.ok_or(Obstacle::Layout)?;
        let table = HostTable {
            naming,
            document: &document,
            entry: home,
            path: &path,
        };
        let steps = match document.format {
            Format::Toml | Format::Dotenv => table.new_key(&old.path, &rest)?.steps,
            _ => vec![table.flat_key(&rest)],
        };
        self.apply(|document| document.rename(old.entry, &steps))
    }

    /// Removes an entry, and writes its value where the new name belongs.
    fn move_to(&mut self, old: &Mention, key: &FileKey, value: &Json) -> Result<(), Obstacle> {
        let store = &self.document.store;
        if self.has_other_parts(old, key) {
            return Err(Obstacle::BothNames);
        } else if !self.document.can_be_copied(old.entry) {
            return Err(Obstacle::Layout);
        }
        // The tables that spell the start of the old name go too, once they hold nothing else.
        let is_spent = |&table: &EntryId| {
            store[table].first == store[table].last && !self.path_of(table).is_finished()
        };
        let outermost = store
            .ancestors(old.entry)
            .skip(1)
            .take_while(is_spent)
            .last();
        self.apply(|document| document.remove(outermost.unwrap_or(old.entry)))?;
        self.set(key, value)
    }

    /// Whether other entries give parts of the same key, which setting the whole key would remove.
    fn has_other_parts(&self, old: &Mention, key: &FileKey) -> bool {
        let mentions = self.mentions(key);
        let is_table = self.document.store[old.entry].content == Content::Table;
        let tables = mentions.exact.iter().filter(|_| is_table);
        let mut others = tables.chain(&mentions.parts);
        others.any(|other| other.entry != old.entry)
    }

    fn path_of(&self, wanted: EntryId) -> FileKey {
        let (mut found, store) = (self.naming.start(), &self.document.store);
        self.naming.walk(&self.document, &mut |entry, path| {
            if entry == wanted {
                found = path.clone();
            }
            store.ancestors(wanted).any(|outer| outer == entry)
        });
        found
    }
}

fn same_text(a: &Json, b: &Json) -> bool {
    a.one_text() == b.one_text()
}
