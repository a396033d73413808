//! Writes a key that the file lacks.

use super::Draft;
use crate::edit::find::Mention;
use crate::edit::path::{FileKey, KeyStep, dotted};
use crate::edit::placement::{HostTable, unit_inside};
use crate::edit::value::{in_unit, wrapped};
use crate::format::Format;
use crate::format::entries::Content;
use crate::limits;
use crate::report::messages::edit::Obstacle;
use crate::schema::Json;
use std::sync::Arc;

impl Draft<'_> {
    /// Writes a key that the file lacks into the innermost table or list on the way to it.
    pub(super) fn add(&mut self, key: &FileKey, value: &Json) -> Result<(), Obstacle> {
        if self.document.format == Format::Toml {
            self.make_room(key)?;
        }
        let (naming, document) = (self.naming, Arc::clone(&self.document));
        let root = Mention {
            entry: document.root,
            path: naming.start(),
        };
        let candidates = [root].into_iter().chain(self.mentions(key).above);
        let has_section =
            |table: &Mention| document.format != Format::Ini || !document.is_implied(table.entry);
        let candidates = candidates.filter(has_section).filter_map(|table| {
            let inside = naming.in_tagged_variant(&document, table.entry, &table.path);
            let path = inside.unwrap_or(table.path);
            Some((key.steps_below(&path)?, table.entry, path))
        });
        let nearest = candidates.filter(|(rest, ..)| !rest.is_empty()).rev();
        let nearest = nearest.min_by_key(|(rest, ..)| dotted(rest).len());
        let (rest, entry, path) = nearest.ok_or(Obstacle::OtherVariant)?;

        let unit = unit_inside(naming, &path, key);
        let value = self.writable(&in_unit(naming, key, value, unit))?;
        if document.store[entry].content == Content::List {
            let length = document.store[entry].length as usize;
            if rest[0].text() != length.to_string() {
                return Err(Obstacle::PastTheEnd(length));
            }
            return self.apply(|document| document.append(entry, &wrapped(&rest[1..], &value)?));
        }
        // An index changes an item of the list that another source gives, and else starts a list.
        let starts_list = |&at: &usize| {
            let list = &key.steps[..key.steps.len() - rest.len() + at];
            !document.format.is_flat()
                && rest[at] == KeyStep::Index(0)
                && !(self.is_given_elsewhere)(list)
        };
        let (rest, inside) = rest.split_at((1..rest.len()).find(starts_list).unwrap_or(rest.len()));
        let table = HostTable {
            naming,
            document: &document,
            entry,
            path: &path,
        };
        let (new_key, value) = (table.new_key(key, rest)?, wrapped(inside, &value)?);
        self.apply(|document| document.insert(entry, &new_key, &value))
    }

    /// Rewrites TOML's `retries.max = 5` as `"retries.max" = 5`, so that `retries` can have a value.
    fn make_room(&mut self, key: &FileKey) -> Result<(), Obstacle> {
        let is_in_the_way = |table: &Mention| {
            key.steps_below(&table.path)
                .is_some_and(|rest| rest.is_empty())
        };
        for _ in 0..limits::EDITED_PARTS {
            let Some(table) = self.mentions(key).above.into_iter().find(is_in_the_way) else {
                return Ok(());
            };
            let (document, store) = (&*self.document, &self.document.store);
            let inner = store[table.entry].first.ok_or(Obstacle::Layout)?;
            // Under a header or in braces, a key has no way to repeat the name of its table.
            let home = document.home(inner).filter(|&home| home != table.entry);
            let home = home.ok_or(Obstacle::Layout)?;
            let below_home = store
                .ancestors(table.entry)
                .take_while(|&outer| outer != home);
            let mut steps: Vec<String> = below_home.map(|outer| store.key(outer).into()).collect();
            steps[0] = format!("{}.{}", steps[0], store.key(inner));
            steps.reverse();
            self.apply(|document| document.rename(inner, &steps))?;
        }
        Err(Obstacle::TooManyKeys)
    }
}
