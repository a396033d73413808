//! Edits JSON.

use super::brackets::{Brackets, INDENT};
use super::text::Splice;
use super::{FormatLayout, NewKey, ParsedDocument, Proposals, nested};
use crate::format::entries::{Content, EntryId};
use crate::report::messages::edit::Obstacle;
use crate::schema::{Json, quoted};

pub(super) struct JsonLayout<'a>(pub &'a ParsedDocument);

impl FormatLayout for JsonLayout<'_> {
    fn replace(&self, entry: EntryId, value: &Json) -> Proposals {
        let splice = Splice::replace(self.0.value_at(entry), value.inline(": "));
        Ok(vec![vec![splice]])
    }

    fn insert(&self, table: EntryId, key: &NewKey, value: &Json) -> Proposals {
        let document = self.0;
        let (whole, at) = (nested(&key.steps, value), document.value_at(table));
        if at.is_empty() {
            // The file has no value yet.
            let lines = self.spread(&whole);
            return Ok(vec![vec![
                document.add_lines(document.text().len(), &lines),
            ]]);
        }
        let is_empty_pair = &document.text()[at.clone()] == "{}";
        if is_empty_pair || document.store[table].content != Content::Table {
            let parent = document.store[table].parent;
            let text = match parent.map(|parent| self.brackets(parent).indentation()) {
                None => self.spread(&whole),
                Some(Some(outer)) => self.spread(&whole).replace('\n', &format!("\n{outer}")),
                Some(None) => whole.inline(": "),
            };
            return Ok(vec![vec![Splice::replace(at, text)]]);
        }
        let (brackets, name) = (self.brackets(table), quoted(&key.steps[0]));
        let value = self.spell(&brackets, &nested(&key.steps[1..], value));
        Ok(brackets.add(Some(&name), &format!("{name}: {value}")))
    }

    fn append(&self, list: EntryId, value: &Json) -> Proposals {
        let brackets = self.brackets(list);
        Ok(brackets.add(None, &self.spell(&brackets, value)))
    }

    fn remove(&self, entry: EntryId) -> Proposals {
        let parent = self.0.store[entry].parent.ok_or(Obstacle::Layout)?;
        let end = self.0.value_at(entry).end;
        Ok(vec![self.brackets(parent).remove(&[end])])
    }

    fn rename(&self, entry: EntryId, steps: &[String]) -> Proposals {
        let splice = Splice::replace(self.0.key_at(entry), quoted(&steps[0]));
        Ok(vec![vec![splice]])
    }
}

impl JsonLayout<'_> {
    fn brackets(&self, entry: EntryId) -> Brackets<'_> {
        let document = self.0;
        let children = document.store.children(entry);
        let ends = children.map(|child| document.value_at(child).end);
        Brackets::from_ends(document, document.value_at(entry), ends.collect())
    }

    /// A value for a new member, on as many lines as suits its neighbours.
    fn spell(&self, brackets: &Brackets<'_>, value: &Json) -> String {
        match brackets.indentation() {
            Some(_) => self.spread(value),
            None => value.inline(": "),
        }
    }

    /// A value with a line for each key, indented as the file is.
    fn spread(&self, value: &Json) -> String {
        let document = self.0;
        let first_key = document.store[document.root].first;
        let own = first_key.map(|key| document.indentation(document.key_at(key).start));
        let unit = own.filter(|own| !own.is_empty()).unwrap_or(INDENT);
        let spread = value.spread(usize::MAX);
        let lines = spread.lines().map(|line| {
            let content = line.trim_start_matches(INDENT);
            unit.repeat((line.len() - content.len()) / INDENT.len()) + content
        });
        lines.collect::<Vec<_>>().join("\n")
    }
}
