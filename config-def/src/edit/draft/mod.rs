//! Sets and removes keys in the text of a file, under whichever names the file has for them.

mod add;
mod migrate;
mod parts;
mod remove;

pub use migrate::Renaming;

use super::document::ParsedDocument;
use super::find::{Mention, Mentions};
use super::naming::Naming;
use super::path::{FileKey, KeyStep, KeyTarget};
use super::placement::unit_inside;
use super::value::{
    as_one_text, change_part, in_unit, is_shorthand_alone, shorthand, typed, wrapped,
};
use crate::format::Format;
use crate::format::entries::Content;
use crate::limits;
use crate::report::messages::edit::Obstacle;
use crate::schema::{Json, Kind};
use std::sync::Arc;

/// A file while one key of it is being changed. That may take several steps, and after an error the
/// draft is dropped.
pub(super) struct Draft<'a> {
    pub naming: &'a Naming,
    pub document: Arc<ParsedDocument>,
    /// Whether some other source gives the list with these steps.
    pub is_given_elsewhere: &'a dyn Fn(&[KeyStep]) -> bool,
}

impl Draft<'_> {
    pub fn set(&mut self, key: &FileKey, value: &Json) -> Result<(), Obstacle> {
        let mentions = self.mentions(key);
        if let Some(holder) = mentions.holder.filter(|_| mentions.exact.is_empty()) {
            return self.change_in_holder(&holder, key, Some(value));
        }
        let is_text = |old: &Mention| self.document.store[old.entry].content == Content::Text;
        match value {
            // A section that has only its shorthand key stays written as a single value.
            Json::Object(entries)
                if is_shorthand_alone(self.naming, key, entries)
                    && mentions.exact.iter().any(is_text) =>
            {
                self.set_whole(key, &entries[0].1)
            }
            Json::Object(entries)
                if !entries.is_empty() && self.takes_keys(key, &mentions.exact) =>
            {
                self.set_each_key(key, entries)
            }
            _ => self.set_whole(key, value),
        }
    }

    fn apply(
        &mut self,
        edit: impl FnOnce(&ParsedDocument) -> Result<ParsedDocument, Obstacle>,
    ) -> Result<(), Obstacle> {
        let edited = edit(&self.document)?;
        // A load refuses a file that holds a NUL, and some formats have no escape for one.
        if edited.text().contains('\0') {
            return Err(Obstacle::Unwritable(edited.format.name()));
        }
        self.document = Arc::new(edited);
        Ok(())
    }

    fn mentions(&self, key: &FileKey) -> Mentions {
        Mentions::of(self.naming, &self.document, key)
    }

    fn set_whole(&mut self, key: &FileKey, value: &Json) -> Result<(), Obstacle> {
        self.remove_all(key, |mentions| mentions.parts)?;
        let exact = self.mentions(key).exact;
        // TOML's arrays of tables keep their headers.
        if let [old] = &exact[..]
            && !self.document.is_in_one_piece(old.entry)
            && let Json::List(old_items) = self.document.value(old.entry)
            && let Json::List(items) = in_unit(self.naming, key, value, old.path.unit)
            && !items.is_empty()
            && items.iter().all(|item| matches!(item, Json::Object(_)))
            && old_items.len() + items.len() <= limits::EDITED_PARTS
        {
            return self.replace_items(&old.path, &old_items, &items);
        }
        if exact
            .iter()
            .any(|old| !self.document.is_in_one_piece(old.entry))
        {
            self.remove_all(key, |mentions| mentions.exact)?;
            return self.add(key, value);
        }
        let Some(winner) = exact.last() else {
            return self.add(key, value);
        };
        // Of a repeated key the last one wins, but two spellings of a key must agree.
        let store = &self.document.store;
        let must_change = |&index: &usize| {
            index + 1 == exact.len() || store.key(exact[index].entry) != store.key(winner.entry)
        };
        let changing: Vec<usize> = (0..exact.len()).filter(must_change).collect();
        if changing.len() > limits::EDITED_PARTS {
            return Err(Obstacle::TooManyKeys);
        }
        for index in changing {
            let old = self.mentions(key).exact.into_iter().nth(index);
            let old = old.ok_or(Obstacle::Layout)?;
            self.replace(&old, &in_unit(self.naming, key, value, old.path.unit))?;
        }
        Ok(())
    }

    fn replace(&mut self, old: &Mention, value: &Json) -> Result<(), Obstacle> {
        let (value, document) = (self.writable(value)?, &self.document);
        match (document.value(old.entry), &value) {
            // What `.env` makes of a text depends on its quotes too.
            (old_value, _)
                if old_value == value
                    && document.format != Format::Dotenv
                    && document.store[old.entry].content != Content::Bare =>
            {
                Ok(())
            }
            (Json::List(old_items), Json::List(items))
                if document.spans_lines(old.entry)
                    && document.is_own(old.entry)
                    && !items.is_empty()
                    && old_items.len() + items.len() <= limits::EDITED_PARTS =>
            {
                self.replace_items(&old.path, &old_items, items)
            }
            _ => self.apply(|document| document.replace(old.entry, &value)),
        }
    }

    /// Changes a part of the one value that `holder` has, and writes that value anew.
    fn change_in_holder(
        &mut self,
        holder: &Mention,
        key: &FileKey,
        part: Option<&Json>,
    ) -> Result<(), Obstacle> {
        let (naming, document) = (self.naming, &*self.document);
        if document.may_expand(holder.entry) {
            return Err(Obstacle::Layout);
        }
        let written = document.value(holder.entry);
        let mut value = match (
            naming.in_tagged_variant(document, holder.entry, &holder.path),
            &written,
        ) {
            (Some(variant), _) => wrapped(&variant.steps[holder.path.steps.len()..], &written)?,
            (None, Json::Text(text) | Json::Bare(text)) => typed(naming, &holder.path, text),
            (None, _) => written,
        };
        let is_single = matches!(value, Json::Text(_) | Json::Bare(_));
        if is_single && part.is_some() && naming.kind(&holder.path).is_some_and(Kind::is_open) {
            return Err(Obstacle::SingleValueAbove);
        }
        let steps = &key.steps[holder.path.steps.len()..];
        // One include may stand without a list around it.
        if is_single
            && holder.path.names == KeyTarget::Includes
            && steps[0].text().parse::<usize>().is_ok()
        {
            value = Json::List(vec![value]);
        }
        let unit = unit_inside(naming, &holder.path, key);
        let part = part.map(|part| in_unit(naming, key, part, unit));
        if change_part(&mut value, steps, part.as_ref()).is_none() {
            return match (part, value) {
                (None, _) => Ok(()),
                (_, Json::List(items)) => Err(Obstacle::PastTheEnd(items.len())),
                _ => Err(Obstacle::Layout),
            };
        }
        match (&value, shorthand(naming, &holder.path)) {
            (Json::Object(entries), Some(_)) if entries.is_empty() => self.unset(&holder.path),
            _ => self.set(&holder.path, &value),
        }
    }

    /// A value as the format can hold it.
    fn writable(&self, value: &Json) -> Result<Json, Obstacle> {
        match self.document.format {
            Format::Toml | Format::Properties | Format::Ini if *value == Json::Null => {
                Err(Obstacle::NoNull(self.document.format.name()))
            }
            format if format.is_flat() => {
                as_one_text(format, value).ok_or(Obstacle::Unwritable(format.name()))
            }
            _ => Ok(value.clone()),
        }
    }
}
