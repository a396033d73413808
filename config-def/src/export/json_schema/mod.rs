//! The JSON Schema of a file.
//!
//! A file may nest at any dot of a key, so `tables` works out what each table accepts, and
//! `dotted` adds the dotted keys that lead down from it. All of them refer to shared definitions,
//! so a type that holds itself becomes a cycle of `$ref`s.

mod dotted;
mod members;
mod pattern;
mod tables;
mod value;

use super::prose::Prose;
use super::reference::description;
use crate::schema::{FieldId, Json, KeyInfo, Schema, ShownDefault, Tagging, TypeId, Unknown};
use members::KeyMeaning;
use std::collections::HashMap;
use tables::{KeySlot, KeyTables, SlotId, TableId};
use value::{Keywords, any_of, types};

struct Definitions<'a> {
    schema: &'a Schema,
    tables: KeyTables<'a>,
    /// The listed keys of each field. A field has several if its section stands at several keys.
    keys: HashMap<(FieldId, TypeId), Vec<&'a KeyInfo>>,
}

pub(super) fn render(schema: &Schema) -> String {
    let mut keys = HashMap::<_, Vec<_>>::new();
    for key in schema.keys() {
        keys.entry((key.field(), key.ty())).or_default().push(key);
    }
    let document = Definitions {
        schema,
        tables: KeyTables::new(schema.graph(), schema.facts()),
        keys,
    };
    let dialect = Json::text("https://json-schema.org/draft/2020-12/schema");
    let mut root = vec![("$schema", dialect), ("title", Json::text(schema.name()))];
    root.extend(described(Prose::default().doc(schema.doc())));
    // VS Code reads these two, and then checks a `.json` file as leniently as a load does.
    root.extend([
        ("allowComments", Json::bare(&true)),
        ("allowTrailingCommas", Json::bare(&true)),
    ]);
    root.extend(document.table(KeyTables::ROOT));

    let tables =
        (1..document.tables.tables.len()).map(|id| (format!("table{id}"), document.table(id)));
    let slots = document
        .tables
        .slots
        .iter()
        .enumerate()
        .filter(|(_, slot)| !slot.is_only_a_table());
    let slots = slots.map(|(id, slot)| (format!("key{id}"), document.slot(slot)));
    let definitions = slots
        .chain(tables)
        .map(|(name, keywords)| (name, Json::object(keywords)));
    root.push(("$defs", Json::Object(definitions.collect())));
    Json::object(root).spread(2) + "\n"
}

fn described(prose: &Prose) -> Option<(&'static str, Json)> {
    let text = prose.plain().join("\n");
    (!text.is_empty()).then(|| ("description", Json::text(text.trim_end())))
}

fn table_reference(table: TableId) -> Keywords {
    let place = if table == KeyTables::ROOT {
        "#".into()
    } else {
        format!("#/$defs/table{table}")
    };
    vec![("$ref", Json::Text(place))]
}

impl Definitions<'_> {
    fn slot_reference(&self, id: SlotId) -> Json {
        let slot = &self.tables.slots[id];
        Json::object(match slot.table.filter(|_| slot.is_only_a_table()) {
            Some(table) => table_reference(table),
            None => vec![("$ref", Json::Text(format!("#/$defs/key{id}")))],
        })
    }

    /// The schema of what may stand at one key.
    fn slot(&self, slot: &KeySlot) -> Keywords {
        let graph = self.schema.graph();
        let mut keywords = self.annotations(slot);
        if slot.meanings.contains(&KeyMeaning::Anything) {
            return keywords;
        }
        let mut alternatives = Vec::new();
        for meaning in &slot.meanings {
            let own = match *meaning {
                KeyMeaning::Tag(field, ty) => Some(value::scalar(graph, field, ty)),
                KeyMeaning::Value(field, ty) => value::besides_a_table(graph, field, ty, &|item| {
                    self.slot_reference(self.tables.slot_of_item(field, item))
                }),
                _ => None,
            };
            alternatives.extend(own.filter(|own| !alternatives.contains(own)));
        }
        alternatives.extend(slot.table.map(table_reference));
        keywords.extend(any_of(alternatives));
        keywords
    }

    fn annotations(&self, slot: &KeySlot) -> Keywords {
        let graph = self.schema.graph();
        let documented = slot.meanings.iter().find_map(|meaning| match *meaning {
            KeyMeaning::Tag(field, ty) | KeyMeaning::Value(field, ty) => {
                Some((field, ty, matches!(meaning, KeyMeaning::Tag(..))))
            }
            _ => None,
        });
        let Some((field, ty, is_tag)) = documented else {
            return Vec::new();
        };
        let keys = self
            .keys
            .get(&(field, ty))
            .filter(|_| is_tag || !graph.has_keys(ty));
        let mut prose = Prose::default();
        let Some(all @ [key, others @ ..]) = keys.map(Vec::as_slice) else {
            let doc = if ty == graph[field].ty {
                graph.doc_of(field)
            } else {
                ""
            };
            return described(prose.doc(doc)).into_iter().collect();
        };
        // A key's description names other keys, which differ from place to place.
        match others.is_empty() && slot.meanings.len() == 1 {
            true => prose = description(key),
            false => _ = prose.doc(key.doc()),
        }
        let valid = key.valid_values();
        if !valid.is_empty() {
            prose.line().text("Valid values: ").text(&valid);
        }
        if let Some(words) = key.default_doc() {
            prose.line().text("Default: ").text(words);
        }
        let mut keywords = Keywords::from_iter(described(&prose));
        let is_shared = slot.meanings.len() == 1
            && others
                .iter()
                .all(|other| other.shown_default() == key.shown_default());
        let default = key
            .shown_default()
            .and_then(ShownDefault::value)
            .filter(|_| is_shared);
        keywords.extend(default.and_then(|value| Some(("default", value.whole()?.clone()))));
        let example = key.shown_example().and_then(|example| example.whole());
        keywords.extend(example.map(|example| ("examples", Json::List(vec![example.clone()]))));
        if all.iter().all(|key| key.deprecated().is_some()) {
            keywords.push(("deprecated", Json::bare(&true)));
        }
        keywords
    }

    fn table(&self, id: TableId) -> Keywords {
        let table = &self.tables.tables[id];
        let accepted = self.accepted(id);
        // YAML reads a table whose keys are all commented out as null.
        let mut keywords = vec![types(&["object"])];
        for (keyword, entries) in [
            ("properties", accepted.properties),
            ("patternProperties", accepted.patterns),
        ] {
            keywords.extend((!entries.is_empty()).then_some((keyword, Json::Object(entries))));
        }
        let is_lenient = matches!(
            self.schema.facts().unknown_keys,
            Some(Unknown::Warn | Unknown::Ignore)
        );
        let other = match table.entry().filter(|_| !table.is_open) {
            Some(entry) => self.slot_reference(entry),
            None => Json::bare(&(table.is_open || is_lenient)),
        };
        keywords.push(("additionalProperties", other));
        let conditions: Vec<_> = table
            .variants
            .iter()
            .flat_map(|variants| self.conditions(variants))
            .collect();
        if !conditions.is_empty() {
            keywords.push(("allOf", Json::List(conditions)));
        }
        keywords
    }

    /// Holds a table to the keys of the variant that it picks. One that picks none may have any
    /// variant's keys, since another layer may give the tag.
    fn conditions(&self, variants: &tables::VariantTables) -> Vec<Json> {
        let graph = self.schema.graph();
        let (of, tables) = (&graph[variants.of], variants.tables.iter());
        if of.tagging == Tagging::Untagged {
            return vec![Json::object(any_of(
                tables.map(|&(_, table)| table_reference(table)).collect(),
            ))];
        }
        let condition = |&(index, table): &(usize, TableId)| {
            let key = of.tagging.tag().unwrap_or(&of.variants[index].name);
            let mut picks = vec![
                ("type", Json::text("object")),
                ("required", Json::List(vec![Json::text(key)])),
            ];
            if of.tagging.tag().is_some() {
                let name = Json::object(value::variant_name(&of.variants[index]));
                picks.push(("properties", Json::object(vec![(key, name)])));
            }
            Json::object(vec![
                ("if", Json::object(picks)),
                ("then", Json::object(table_reference(table))),
            ])
        };
        tables.map(condition).collect()
    }
}
