//! Changes a table or a list part by part, so that the parts which stay keep their lines.

use super::Draft;
use crate::edit::find::Mention;
use crate::edit::naming::Writing;
use crate::edit::path::{FileKey, KeyTarget};
use crate::edit::value::is_shorthand_alone;
use crate::format::Format;
use crate::format::entries::Content;
use crate::limits;
use crate::report::messages::edit::Obstacle;
use crate::schema::Json;

impl Draft<'_> {
    /// Whether the keys of a table are to be set one by one, which keeps the comments among them.
    pub(super) fn takes_keys(&self, key: &FileKey, exact: &[Mention]) -> bool {
        let document = &*self.document;
        let is_one_value = |mention: &Mention| {
            document.store[mention.entry].content == Content::Text
                || document.store[mention.entry].content == Content::List
                || self
                    .naming
                    .in_tagged_variant(document, mention.entry, key)
                    .is_some()
        };
        matches!(document.format, Format::Properties | Format::Ini)
            || !exact.iter().any(is_one_value)
    }

    pub(super) fn set_each_key<'v>(
        &mut self,
        key: &FileKey,
        entries: &'v [(String, Json)],
    ) -> Result<(), Obstacle> {
        let store = &self.document.store;
        let is_text = |mention: &Mention| store[mention.entry].content == Content::Text;
        if self.mentions(key).exact.iter().any(is_text) {
            self.unset(key)?;
        }
        let naming = self.naming;
        let keys_in = |table: &FileKey, entries: &'v [(String, Json)]| {
            let follow = |(name, value): &'v (String, Json)| match value {
                Json::Object(_) => (naming.follow(table, name, Writing::Table), value),
                _ => (naming.follow(table, name, Writing::Nested), value),
            };
            entries.iter().rev().map(follow).collect::<Vec<_>>()
        };
        let mut pending = keys_in(key, entries);
        let mut kept = Vec::new();
        while let Some((path, value)) = pending.pop() {
            match value {
                Json::Object(inner) if !path.is_finished() => pending.extend(keys_in(&path, inner)),
                _ if !path.is_finished() => return Err(Obstacle::Layout),
                _ if kept.len() == limits::EDITED_PARTS => return Err(Obstacle::TooManyKeys),
                _ => {
                    self.set(&path, value)?;
                    kept.push(path);
                }
            }
        }
        // A tag or a shorthand alone is one key of its table, and does not stand for all of them.
        if is_shorthand_alone(self.naming, key, entries) {
            return Ok(());
        }
        for dropped in self.keys_below_but(key, &kept)?.iter().rev() {
            self.unset(dropped)?;
        }
        Ok(())
    }

    /// The outermost keys below `key` that the file has, less those in or above the `kept` ones.
    fn keys_below_but(&self, key: &FileKey, kept: &[FileKey]) -> Result<Vec<FileKey>, Obstacle> {
        // A file may divide an unknown key into other steps. It must stay for the trial load to refuse.
        let keeps_unknown = kept.iter().any(|kept| kept.names == KeyTarget::Unknown);
        let mut found = Vec::new();
        self.naming.walk(&self.document, &mut |_, path| {
            let mut kept = kept.iter();
            if !path.is_finished() || kept.clone().any(|kept| kept.steps.starts_with(&path.steps)) {
                return true;
            }
            let is_kept = kept.any(|kept| path.steps.starts_with(&kept.steps))
                || (keeps_unknown && path.names == KeyTarget::Unknown);
            if path.steps.starts_with(&key.steps) && !is_kept {
                found.push(path.clone());
            }
            false
        });
        match found.len() > limits::EDITED_PARTS {
            true => Err(Obstacle::TooManyKeys),
            false => Ok(found),
        }
    }

    /// Changes a list item by item, so that it keeps its lines and the comments of the items that stay.
    pub(super) fn replace_items(
        &mut self,
        list: &FileKey,
        old: &[Json],
        new: &[Json],
    ) -> Result<(), Obstacle> {
        let entry_in = |draft: &Self| draft.mentions(list).exact.pop().ok_or(Obstacle::Layout);
        let mut new = new.iter().peekable();
        let is_dropped = |&index: &usize| new.next_if_eq(&&old[index]).is_none();
        let dropped: Vec<usize> = (0..old.len()).filter(is_dropped).collect();
        for item in new {
            let entry = entry_in(self)?.entry;
            self.apply(|document| document.append(entry, item))?;
        }
        for &index in dropped.iter().rev() {
            let item = self
                .document
                .store
                .children(entry_in(self)?.entry)
                .nth(index);
            self.apply(|document| document.remove(item.ok_or(Obstacle::Layout)?))?;
        }
        Ok(())
    }
}
