//! Picks the value that a template writes for a key, and words the note above it.

use super::sample::sample;
use super::{Block, BlockBody, BlockName};
use crate::declare::Merge;
use crate::export::prose::Prose;
use crate::export::reference::{default_of, description, in_human_units};
use crate::export::spelling;
use crate::format::Format;
use crate::scalar::Numeric;
use crate::schema::{
    FieldId, Graph, Json, KeyInfo, Kind, ShownDefault, ShownValue, TypeId, is_unprintable,
};

pub(super) struct ValuePicker<'a> {
    pub graph: &'a Graph,
    pub format: Format,
}

/// What stands after a key in a template.
enum Picked {
    Default(Json),
    Example(Json),
    /// Only the program's own code knows a value that would load.
    Nothing,
}

impl ValuePicker<'_> {
    /// A key that is one line, or a map of such values.
    pub fn setting(&self, key: &KeyInfo) -> Block {
        let picked = self.pick(key);
        let mut note = notes(key, &picked);
        match picked {
            Picked::Default(data) | Picked::Example(data) => {
                Block::unnamed(note, self.body(key.ty(), data, key))
            }
            Picked::Nothing => {
                let variable = key.variable().filter(|_| self.format == Format::Dotenv);
                note.line()
                    .text("To set it, add ")
                    .code(variable.unwrap_or(key.name()))
                    .text(" here.");
                Block::note(note)
            }
        }
    }

    pub fn made_up(&self, field: FieldId, ty: TypeId) -> Option<Json> {
        sample(self.graph, field, ty).filter(|data| self.can_write(ty, data))
    }

    fn pick(&self, key: &KeyInfo) -> Picked {
        let writable = |value: &ShownValue| {
            let data = value
                .whole()
                .filter(|data| self.can_write(key.ty(), data))?;
            // People write sizes with units, and not as a count of bytes.
            let is_size = matches!(key.numeric(), Some((Numeric::Size, None)));
            let with_unit = in_human_units(key, &value.text).filter(|_| is_size);
            Some(with_unit.map_or_else(|| data.clone(), Json::Text))
        };
        let default = key
            .shown_default()
            .and_then(ShownDefault::value)
            .and_then(writable);
        let example = || {
            (key.shown_example().and_then(writable)).or_else(|| self.made_up(key.field(), key.ty()))
        };
        let appends = self.graph[key.field()].attributes().merge == Some(Merge::Append);
        match default {
            // An empty list or map shows nothing of how to fill it.
            Some(Json::List(items)) if items.is_empty() => {
                example().map_or(Picked::Default(Json::List(items)), Picked::Example)
            }
            // The default of a list that appends is not written, since uncommenting it would double the
            // items.
            Some(default) if !appends && default != Json::Object(Vec::new()) => {
                Picked::Default(default)
            }
            _ => example().map_or(Picked::Nothing, Picked::Example),
        }
    }

    /// Whether the format has a way to write a value that reads back the same.
    fn can_write(&self, ty: TypeId, data: &Json) -> bool {
        if let (Kind::Map(item), Json::Object(entries)) = (&self.graph[ty].kind, data) {
            let is_kept = |c: char| match self.format {
                Format::Dotenv => c.is_ascii_lowercase() || c.is_ascii_digit(),
                Format::Ini | Format::Properties => {
                    c.is_ascii_alphanumeric() || matches!(c, '-' | '_')
                }
                _ => !is_unprintable(c),
            };
            let is_written = |(name, value): &(String, Json)| {
                !name.is_empty() && name.chars().all(is_kept) && self.can_write(*item, value)
            };
            return entries.iter().all(is_written);
        }
        // A variant that is a table has a sample of its own.
        if matches!(
            (&self.graph[ty].kind, data),
            (Kind::Enum(_), Json::Object(_))
        ) {
            return false;
        }
        let text = (!data.holds_object()).then(|| data.one_text());
        let spelled = spelling::value(self.format, data, text.as_deref());
        // In a file, `${` starts a reference.
        *data != Json::Null
            && spelled.is_some_and(|it| !it.contains(is_unprintable) && !it.contains("${"))
    }

    /// A map is written as a table, with a line for each entry.
    fn body(&self, ty: TypeId, data: Json, key: &KeyInfo) -> BlockBody {
        match (&self.graph[ty].kind, data) {
            (Kind::Map(item), Json::Object(entries)) => {
                let entry = |(name, value)| {
                    Block::bare(self.body(*item, value, key)).named(BlockName::Chosen(name))
                };
                Block::table(entries.into_iter().map(entry).collect()).body
            }
            (_, data) => BlockBody::Value(data, key.variables().to_vec()),
        }
    }
}

/// The note of a key that is written as samples of its items, entries or variants.
pub(super) fn heading(key: &KeyInfo) -> Prose {
    notes(key, &Picked::Nothing)
}

fn notes(key: &KeyInfo, picked: &Picked) -> Prose {
    let mut notes = description(key);
    notes.line();
    match key.required_in() {
        Some(holder) => notes.text("Required in ").code(holder).text(". "),
        None if key.is_required() => notes.text("Required. "),
        None => &mut notes,
    };
    notes.text(&format!("Type: {}.", key.type_name()));
    let valid = key.valid_values();
    if !valid.is_empty() {
        notes.text(&format!(" Valid values: {}.", valid.trim_end_matches('.')));
    }
    let needs_default = match picked {
        Picked::Default(Json::Bare(number)) => in_human_units(key, number).is_some(),
        Picked::Default(_) => false,
        Picked::Example(_) | Picked::Nothing => key.shown_default().is_some(),
    };
    if needs_default {
        notes.text(&format!(" Default: {}.", default_of(key).plain().concat()));
    }
    match (picked, key.example()) {
        (Picked::Example(_), _) => notes.text(" Example:"),
        (_, Some(example)) => notes.text(" Example: ").code(example).text("."),
        (_, None) => &mut notes,
    };
    notes
}
