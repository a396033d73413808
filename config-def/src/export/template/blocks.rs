//! What a template says: a note and a value for each key, and one sample of each list, map and variant.

use super::sample::{WORD, sample};
use super::{Block, Body, Header, Name};
use crate::declare::Merge;
use crate::export::prose::Prose;
use crate::export::reference::{default_of, description, section_note};
use crate::export::spelling;
use crate::format::Format;
use crate::name;
use crate::schema::{
    ANY_ITEM, Enum, FieldId, Graph, Json, KeyInfo, Kind, Part, Presence, Schema, ShownDefault,
    Tagging, TypeId, is_unprintable,
};

struct Builder<'a> {
    graph: &'a Graph,
    keys: &'a [KeyInfo],
    format: Format,
}

/// What stands after a key in a template.
enum Shown {
    Default(Json),
    Example(Json),
    Nothing,
}

/// The blocks of the file's top level.
pub(super) fn of_schema(schema: &Schema, format: Format) -> Vec<Block> {
    let outline = schema.outline();
    let builder = Builder {
        graph: schema.graph(),
        keys: &outline.keys,
        format,
    };
    builder.members(&outline.root)
}

impl Builder<'_> {
    /// The blocks that a part adds to the table around it. A flattened part adds what is in its own.
    fn members(&self, part: &Part) -> Vec<Block> {
        let samples = self.samples(part).into_iter();
        if !part.step.is_empty() {
            return samples
                .map(|block| Block {
                    name: Name::Declared(part.step.clone()),
                    ..block
                })
                .collect();
        }
        let spliced = samples.flat_map(|Block { note, body, .. }| match body {
            Body::Table(_, blocks) => attach(note, blocks),
            _ => vec![Block::note(note)],
        });
        spliced.collect()
    }

    /// The ways to write a part, as blocks without a name. Only an enum has several.
    fn samples(&self, part: &Part) -> Vec<Block> {
        let key = part.info.map(|index| &self.keys[index]);
        match (&self.graph[part.ty].kind, key) {
            _ if part.internal => Vec::new(),
            (_, Some(key)) if key.repeats().is_some() => vec![Block::note(description(key))],
            (Kind::Section(_), _) => self.section(part),
            (Kind::Enum(id), _) if self.graph.declares_keys(part.ty) => {
                self.variants(part, &self.graph[*id], key)
            }
            (_, Some(key)) if part.parts.is_empty() => vec![self.setting(key)],
            _ => self.collection(part, key),
        }
    }

    fn section(&self, part: &Part) -> Vec<Block> {
        let mut blocks: Vec<Block> = Vec::new();
        for field in &part.parts {
            let is_rival = |other: &Part| other.step == field.step && other.field != field.field;
            let members = self.members(field);
            // No format lets one name be both a value and a table, so such a section has dotted keys.
            match self.graph.section_of(field.ty) {
                Some(_) if part.parts.iter().any(is_rival) => {
                    blocks.extend(members.into_iter().flat_map(dissolve))
                }
                _ => blocks.extend(members),
            }
        }
        let header = if part.presence == Presence::Always {
            Header::Live
        } else {
            Header::Commented
        };
        let is_named_field =
            !self.graph[part.field].name.is_empty() && self.graph[part.field].ty == part.ty;
        let doc = self.graph.doc_of(part.field);
        let has_note = is_named_field && (part.presence == Presence::Optional || !doc.is_empty());
        let note = if has_note {
            section_note(part, doc)
        } else {
            Prose::default()
        };
        vec![Block::unnamed(note, Body::Table(header, blocks))]
    }

    /// A list, map or tuple in which something declares keys.
    fn collection(&self, part: &Part, key: Option<&KeyInfo>) -> Vec<Block> {
        let note = key
            .map(|key| notes(key, &Shown::Nothing))
            .unwrap_or_default();
        let named = |item: &Part, name: Name| {
            let samples = self.samples(item).into_iter();
            samples.map(move |block| Block {
                name: name.clone(),
                ..block
            })
        };
        let table = |blocks| {
            vec![Block::unnamed(
                Prose::default(),
                Body::Table(Header::Commented, blocks),
            )]
        };
        let blocks = match (&self.graph[part.ty].kind, &part.parts[..]) {
            (Kind::Map(_), [entry]) => table(named(entry, Name::Chosen(WORD.into())).collect()),
            (Kind::Tuple(items), [item]) if item.step == ANY_ITEM => table(
                (0..items.len())
                    .flat_map(|index| named(item, Name::Chosen(index.to_string())))
                    .collect(),
            ),
            (Kind::List(_) | Kind::Set(_), [item]) => self.items(part, key, item),
            (_, items) => table(items.iter().flat_map(|item| self.members(item)).collect()),
        };
        attach(note, blocks)
    }

    fn items(&self, list: &Part, key: Option<&KeyInfo>, item: &Part) -> Vec<Block> {
        let variables = || key.map_or(Vec::new(), |key| key.variables().to_vec());
        let may_be_empty = self.graph.length_of(list.field, list.ty).0.unwrap_or(0) == 0;
        let in_list = |Block { note, body, .. }| {
            let body = match body {
                Body::Table(_, blocks) => Body::Item(blocks),
                Body::Value(value, _) if !self.format.is_flat() => {
                    Body::Value(Json::List(vec![value]), variables())
                }
                // A type that holds itself ends here, as it does in a file.
                Body::Empty if may_be_empty => Body::Value(Json::List(Vec::new()), variables()),
                body => {
                    let first = Block {
                        note: Prose::default(),
                        name: Name::Chosen("0".into()),
                        body,
                    };
                    Body::Table(Header::Commented, vec![first])
                }
            };
            Block::unnamed(note, body)
        };
        self.samples(item).into_iter().map(in_list).collect()
    }

    /// One sample for each variant. Those that are a name alone share one, unless the enum has a tag.
    fn variants(&self, part: &Part, of: &Enum, key: Option<&KeyInfo>) -> Vec<Block> {
        let variables = key.map_or(Vec::new(), |key| key.variables().to_vec());
        let value = |value| Body::Value(value, variables.clone());
        let mut blocks = Vec::new();
        for (_, variant) in of.valid(self.graph[part.field].rules()).iter() {
            let payload = part
                .parts
                .iter()
                .find(|payload| Some(payload.field) == variant.payload);
            if of.tagging == Tagging::Untagged {
                blocks.extend(payload.into_iter().flat_map(|payload| {
                    match payload.parts.is_empty() && payload.info.is_none() {
                        true => Vec::from_iter(
                            self.made_up(payload.field, payload.ty)
                                .map(|data| Block::unnamed(Prose::default(), value(data))),
                        ),
                        false => self.samples(payload),
                    }
                }));
                continue;
            }
            let tag = of.tagging.tag().map(|tag| Block {
                note: Prose::default(),
                name: Name::Declared(tag.into()),
                body: value(Json::text(&variant.name)),
            });
            let members: Vec<_> = tag
                .into_iter()
                .chain(
                    payload
                        .into_iter()
                        .flat_map(|payload| self.members(payload)),
                )
                .collect();
            if !members.is_empty() {
                blocks.push(Block::unnamed(
                    Prose::default(),
                    Body::Table(Header::Commented, members),
                ));
            }
        }
        match key {
            Some(key) if of.tagging.tag().is_none() && !key.choices().is_empty() => {
                blocks.insert(0, self.setting(key));
                blocks
            }
            Some(key) => attach(notes(key, &Shown::Nothing), blocks),
            None => blocks,
        }
    }

    /// A key that is one line, or a map of such values.
    fn setting(&self, key: &KeyInfo) -> Block {
        let shown = self.shown(key);
        let mut note = notes(key, &shown);
        let body = match shown {
            Shown::Default(data) | Shown::Example(data) => self.body(key.ty(), data, key),
            Shown::Nothing => {
                note.line()
                    .text("Write ")
                    .code(key.name())
                    .text(" here to set it.");
                Body::Empty
            }
        };
        Block::unnamed(note, body)
    }

    fn shown(&self, key: &KeyInfo) -> Shown {
        let (field, ty) = (key.field(), key.ty());
        let is_written = |data: &&Json| self.can_write(ty, data);
        // An empty list or map shows nothing of how to fill it, and items to append would come twice.
        let is_telling = |data: &&Json| {
            !matches!(data, Json::List(items) if items.is_empty())
                && !matches!(data, Json::Object(entries) if entries.is_empty())
                && self.graph[field].attributes().merge != Some(Merge::Append)
        };
        let default = key
            .shown_default()
            .and_then(ShownDefault::value)
            .and_then(|value| value.whole());
        if let Some(default) = default.filter(is_written).filter(is_telling) {
            return Shown::Default(default.clone());
        }
        let example = key
            .shown_example()
            .and_then(|example| example.whole())
            .filter(is_written);
        match (
            example.cloned().or_else(|| self.made_up(field, ty)),
            default.filter(is_written),
        ) {
            (Some(example), _) => Shown::Example(example),
            (None, Some(empty @ Json::List(items))) if items.is_empty() => {
                Shown::Default(empty.clone())
            }
            (None, _) => Shown::Nothing,
        }
    }

    fn made_up(&self, field: FieldId, ty: TypeId) -> Option<Json> {
        sample(self.graph, field, ty).filter(|data| self.can_write(ty, data))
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
            return (entries.iter()).all(|(name, value)| {
                !name.is_empty() && name.chars().all(is_kept) && self.can_write(*item, value)
            });
        }
        let is_one_text = !data.holds_object() && *data != Json::Null;
        // In a file, `${` starts a reference.
        spelling::value(
            self.format,
            data,
            is_one_text.then(|| data.one_text()).as_deref(),
        )
        .is_some_and(|spelled| !spelled.contains(is_unprintable) && !spelled.contains("${"))
    }

    /// A map is written as a table, with a line for each entry.
    fn body(&self, ty: TypeId, data: Json, key: &KeyInfo) -> Body {
        match (&self.graph[ty].kind, data) {
            (Kind::Map(item), Json::Object(entries)) => {
                let entry = |(name, value)| Block {
                    note: Prose::default(),
                    name: Name::Chosen(name),
                    body: self.body(*item, value, key),
                };
                Body::Table(Header::Commented, entries.into_iter().map(entry).collect())
            }
            (_, data) => Body::Value(data, key.variables().to_vec()),
        }
    }
}

/// Puts a note above the first of some blocks.
fn attach(mut note: Prose, mut blocks: Vec<Block>) -> Vec<Block> {
    match blocks.first_mut() {
        Some(first) => {
            note.lines.append(&mut first.note.lines);
            first.note = note;
        }
        None => blocks.push(Block::note(note)),
    }
    blocks
}

/// The blocks in a table, with its name before theirs.
fn dissolve(table: Block) -> Vec<Block> {
    let Body::Table(_, blocks) = table.body else {
        return vec![table];
    };
    let renamed = |block: Block| Block {
        name: Name::Declared(name::join(table.name.text(), block.name.text())),
        ..block
    };
    attach(table.note, blocks.into_iter().map(renamed).collect())
}

fn notes(key: &KeyInfo, shown: &Shown) -> Prose {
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
    let default = default_of(key).plain().concat();
    let says_more = !matches!(shown, Shown::Default(_)) || default.ends_with(')');
    if key.shown_default().is_some() && says_more {
        notes.text(&format!(" Default: {default}."));
    }
    if let Shown::Example(_) = shown {
        notes.text(" For example:");
    }
    notes
}
