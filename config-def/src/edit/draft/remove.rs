//! Removes a key, and the tables that mean something else without it.

use super::Draft;
use crate::declare::Merge;
use crate::edit::find::{Mention, Mentions};
use crate::edit::path::{FileKey, KeyStep};
use crate::format::entries::{Content, EntryId};
use crate::limits;
use crate::report::messages::edit::Obstacle;
use crate::schema::{FieldId, Json, Kind};

impl Draft<'_> {
    pub fn unset(&mut self, key: &FileKey) -> Result<(), Obstacle> {
        if let Some(holder) = self.mentions(key).holder {
            self.change_in_holder(&holder, key, None)?;
        }
        let mentions = self.mentions(key);
        let store = &self.document.store;
        let list = (mentions.exact.first()).and_then(|item| store[item.entry].parent);
        match list.filter(|&list| store[list].content == Content::List) {
            _ if mentions.is_empty() => Ok(()),
            // TOML's arrays of tables have no way to be empty.
            Some(list) if store[list].length == 1 && !self.document.is_in_one_piece(list) => {
                let list = mentions.above.iter().find(|above| above.entry == list);
                self.set_whole(&list.ok_or(Obstacle::Layout)?.path, &Json::List(Vec::new()))
            }
            // The next item takes the index of the one that goes, so this must happen only once.
            Some(_) => self.apply(|document| document.remove(mentions.exact[0].entry)),
            None => {
                self.remove_all(key, |mentions| {
                    mentions.exact.into_iter().chain(mentions.parts).collect()
                })?;
                self.tidy_above(key)
            }
        }
    }

    /// Removes the mentions of a key that `select` picks.
    pub(super) fn remove_all(
        &mut self,
        key: &FileKey,
        select: impl Fn(Mentions) -> Vec<Mention>,
    ) -> Result<(), Obstacle> {
        for _ in 0..limits::EDITED_PARTS {
            let selected = select(self.mentions(key));
            let mut entries: Vec<EntryId> = selected.iter().map(|mention| mention.entry).collect();
            entries.sort_unstable();
            match entries.last() {
                None => return Ok(()),
                Some(_) if self.document.format.is_flat() => {
                    self.apply(|document| document.remove_lines(&entries))?;
                }
                Some(&last) => self.apply(|document| document.remove(last))?,
            }
        }
        Err(Obstacle::TooManyKeys)
    }

    /// Deals with the tables that the removal of a key has left empty. Most can stay as they are.
    fn tidy_above(&mut self, key: &FileKey) -> Result<(), Obstacle> {
        loop {
            let (naming, store) = (self.naming, &self.document.store);
            let is_empty = |table: &Mention| {
                matches!(store[table.entry].content, Content::Table | Content::Bare)
                    && store[table.entry].first.is_none()
            };
            let Some(Mention { entry, path }) =
                self.mentions(key).above.into_iter().rfind(is_empty)
            else {
                return Ok(());
            };
            let replaces = |(field, _): (FieldId, _)| {
                naming.graph[field].attributes().merge == Some(Merge::Replace)
            };
            let is_member = matches!(
                path.steps.last(),
                Some(KeyStep::Chosen(_) | KeyStep::Index(_))
            );
            let must_stay = path.is_finished()
                && (is_member || naming.declaration(&path).is_some_and(replaces));
            // An empty table turns an optional section on, and gets a warning as a map.
            let is_plain_section = !path.is_optional
                && naming
                    .kind(&path)
                    .is_none_or(|kind| matches!(kind, Kind::Section(_)));
            if must_stay && store[entry].content == Content::Bare {
                return self.apply(|document| document.replace(entry, &Json::Object(Vec::new())));
            } else if must_stay || is_plain_section {
                return Ok(());
            }
            self.apply(|document| document.remove(entry))?;
        }
    }
}
