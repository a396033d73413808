//! What a template says: a note and a value for each key, and one sample of each list, map and variant.

use super::sample::WORD;
use super::values::{ValuePicker, heading};
use super::{Block, BlockBody, BlockName, Header};
use crate::export::prose::Prose;
use crate::export::reference::{same_keys, section_note};
use crate::format::Format;
use crate::name;
use crate::schema::{
    ANY_ENTRY, Enum, Graph, Json, KeyInfo, Kind, ListedPart, Schema, SectionPresence, Tagging,
    Variant,
};

struct Composer<'a> {
    graph: &'a Graph,
    keys: &'a [KeyInfo],
    values: ValuePicker<'a>,
}

/// The blocks of the file's top level.
pub(super) fn of_schema(schema: &Schema, format: Format) -> Vec<Block> {
    let (graph, listing) = (schema.graph(), schema.listing());
    let composer = Composer {
        graph,
        keys: &listing.keys,
        values: ValuePicker { graph, format },
    };
    composer.members(&listing.root)
}

impl Composer<'_> {
    /// The blocks that a part adds to the table around it. A flattened part adds what is in its own.
    fn members(&self, part: &ListedPart) -> Vec<Block> {
        let samples = self.samples(part).into_iter();
        if !part.step.is_empty() {
            return samples
                .map(|block| block.named(BlockName::Declared(part.step.clone())))
                .collect();
        }
        let spliced = samples.flat_map(|Block { note, body, .. }| match body {
            BlockBody::Table(_, blocks) => attach(note, blocks),
            _ => vec![Block::note(note)],
        });
        spliced.collect()
    }

    /// The ways to write a part, as blocks without a name. Only an enum has several.
    fn samples(&self, part: &ListedPart) -> Vec<Block> {
        let key = part.info.map(|index| &self.keys[index]);
        match (&self.graph[part.ty].kind, key) {
            _ if part.internal => Vec::new(),
            (_, Some(key)) if key.repeats().is_some() => vec![Block::note(repeat_note(key))],
            (Kind::Section(_), _) => self.section(part),
            (Kind::Enum(id), _) => self.variants(part, &self.graph[*id], key),
            (_, Some(key)) if part.parts.is_empty() => vec![self.values.setting(key)],
            _ => self.collection(part, key),
        }
    }

    fn section(&self, part: &ListedPart) -> Vec<Block> {
        let mut blocks: Vec<Block> = Vec::new();
        for field in &part.parts {
            let is_rival =
                |other: &ListedPart| other.step == field.step && other.field != field.field;
            let members = self.members(field);
            // No format lets one name be both a value and a table, so such a section has dotted keys.
            match self.graph.section_of(field.ty) {
                Some(_) if part.parts.iter().any(is_rival) => {
                    blocks.extend(members.into_iter().flat_map(dissolve))
                }
                _ => blocks.extend(members),
            }
        }
        let header = if part.presence == SectionPresence::Always {
            Header::Live
        } else {
            Header::Commented
        };
        let is_named_field =
            !self.graph[part.field].name.is_empty() && self.graph[part.field].ty == part.ty;
        let doc = self.graph.doc_of(part.field);
        let has_note =
            is_named_field && (part.presence == SectionPresence::Optional || !doc.is_empty());
        let note = if has_note {
            section_note(part, doc)
        } else {
            Prose::default()
        };
        vec![Block::unnamed(note, BlockBody::Table(header, blocks))]
    }

    /// A list, map or tuple in which something declares keys.
    fn collection(&self, part: &ListedPart, key: Option<&KeyInfo>) -> Vec<Block> {
        let blocks = match (&self.graph[part.ty].kind, &part.parts[..]) {
            (Kind::Tuple(items), parts) => Vec::from_iter(self.tuple(items.len(), parts, key)),
            (Kind::Map(_), [entry]) => {
                let named = |block: Block| block.named(BlockName::Chosen(WORD.into()));
                let entries = self.samples(entry).into_iter().map(named);
                // In an INI header, two chosen names in a row would read as one name with a dot.
                let is_in_entry = self.values.format == Format::Ini && part.step == ANY_ENTRY;
                vec![Block::table(if is_in_entry {
                    entries.flat_map(dissolve).collect()
                } else {
                    entries.collect()
                })]
            }
            (_, items) => items
                .iter()
                .flat_map(|item| self.items(part, key, item))
                .collect(),
        };
        let mut note = key.map(heading).unwrap_or_default();
        if key.is_some()
            && blocks
                .first()
                .is_some_and(|first| first.note.lines.is_empty() && !first.is_table())
        {
            note.text(" Example:");
        }
        attach(note, blocks)
    }

    /// A tuple needs all its items at once, so it is one line. One part stands for all of an array's.
    fn tuple(&self, length: usize, parts: &[ListedPart], key: Option<&KeyInfo>) -> Option<Block> {
        let item = |part| self.samples(part).iter().find_map(Block::to_json);
        let items = parts
            .iter()
            .cycle()
            .take(length)
            .map(item)
            .collect::<Option<_>>()?;
        let variables = key.map_or(Vec::new(), |key| key.variables().to_vec());
        Some(Block::bare(BlockBody::Value(Json::List(items), variables)))
    }

    fn items(&self, list: &ListedPart, key: Option<&KeyInfo>, item: &ListedPart) -> Vec<Block> {
        let variables = || key.map_or(Vec::new(), |key| key.variables().to_vec());
        let may_be_empty = self.graph.length_of(list.field, list.ty).0.unwrap_or(0) == 0;
        let in_list = |Block { note, body, .. }| {
            let body = match body {
                BlockBody::Table(_, blocks) => BlockBody::Item(blocks),
                BlockBody::Value(value, _) if !self.values.format.is_flat() => {
                    BlockBody::Value(Json::List(vec![value]), variables())
                }
                // A type that holds itself ends here, as it does in a file.
                BlockBody::Empty if may_be_empty => {
                    BlockBody::Value(Json::List(Vec::new()), variables())
                }
                body => BlockBody::Table(
                    Header::Commented,
                    vec![Block::bare(body).named(BlockName::Chosen("0".into()))],
                ),
            };
            Block::unnamed(note, body)
        };
        self.samples(item).into_iter().map(in_list).collect()
    }

    /// One sample for each variant. Those that are a name alone share one, unless the enum has a tag.
    fn variants(&self, part: &ListedPart, of: &Enum, key: Option<&KeyInfo>) -> Vec<Block> {
        let line = key
            .filter(|_| of.tagging.tag().is_none())
            .map(|key| self.values.setting(key));
        let line = line.filter(|line| line.has_setting() || part.parts.is_empty());
        let needs_heading = line.is_none();
        let mut blocks = Vec::from_iter(line);
        for (_, variant) in of.valid(self.graph[part.field].rules()).iter() {
            let mut samples = self.variant(part, of, variant, key);
            samples.retain(|sample| !blocks.iter().any(|block| is_alike(block, sample, of)));
            if !blocks.is_empty() && !samples.is_empty() {
                let mut note = Prose::default();
                note.text("Or the ").code(&variant.name).text(" form");
                match &*part.key {
                    "" => note.text(":"),
                    key => note.text(" of ").code(key).text(":"),
                };
                samples = attach(note, samples);
            }
            blocks.extend(samples);
        }
        match key.filter(|_| needs_heading) {
            Some(key) => attach(heading(key), blocks),
            None => blocks,
        }
    }

    fn variant(
        &self,
        part: &ListedPart,
        of: &Enum,
        variant: &Variant,
        key: Option<&KeyInfo>,
    ) -> Vec<Block> {
        let value = |value| {
            BlockBody::Value(
                value,
                key.map_or(Vec::new(), |key| key.variables().to_vec()),
            )
        };
        let data = part
            .parts
            .iter()
            .find(|data| Some(data.field) == variant.payload);
        if of.tagging == Tagging::Untagged {
            let made_up = match (data, variant.payload) {
                (Some(data), _) if self.graph.declares_keys(data.ty) => return self.samples(data),
                (_, Some(field)) => self.values.made_up(field, self.graph[field].ty),
                (_, None) => Some(Json::text(&variant.name)),
            };
            return Vec::from_iter(made_up.map(|made_up| Block::bare(value(made_up))));
        }
        let tag = |tag: &str| {
            Block::bare(value(Json::text(&variant.name))).named(BlockName::Declared(tag.into()))
        };
        let mut members = Vec::from_iter(of.tagging.tag().map(tag));
        members.extend(data.into_iter().flat_map(|data| self.members(data)));
        Vec::from_iter((!members.is_empty()).then(|| Block::table(members)))
    }
}

/// Whether two samples of an enum are values that show the same way to write it.
fn is_alike(first: &Block, second: &Block, of: &Enum) -> bool {
    let way = |block: &Block| match &block.body {
        BlockBody::Value(value, _) => {
            let is_name = value
                .as_text()
                .is_some_and(|text| of.find(text, true).is_some());
            Some((std::mem::discriminant(value), is_name))
        }
        _ => None,
    };
    way(first).is_some() && way(first) == way(second)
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
    let BlockBody::Table(_, blocks) = table.body else {
        return vec![table];
    };
    let renamed = |block: Block| {
        let name = name::join(table.name.text(), block.name.text());
        block.named(BlockName::Declared(name))
    };
    attach(table.note, blocks.into_iter().map(renamed).collect())
}

/// Names a key whose type has its sample elsewhere in the file.
fn repeat_note(key: &KeyInfo) -> Prose {
    let mut note = Prose::default();
    same_keys(
        note.doc(key.doc()).line().code(key.name()),
        key.repeats().unwrap_or_default(),
    );
    note
}
