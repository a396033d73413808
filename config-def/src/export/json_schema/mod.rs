//! The JSON Schema of a file.
//!
//! A file may nest at any dot of a key, so `tables` works out what each table accepts, and every
//! table also gets the dotted keys that lead down from it. All of them refer to shared definitions,
//! so a type that holds itself becomes a cycle of `$ref`s.

mod pattern;
mod tables;
mod value;

use super::prose::Prose;
use super::reference::description;
use crate::name;
use crate::schema::{FieldId, Json, KeyInfo, Schema, ShownDefault, TypeId, Unknown};
use pattern::literally;
use std::collections::{HashMap, VecDeque};
use tables::{Slot, SlotId, Step, TableId, Tables, Target};
use value::{Keywords, any_of, types};

/// The most dotted keys that are spelled out for the top level, and for any other table. What lies
/// beyond passes unchecked when it is written as one dotted key, and is checked when it is nested.
const MOST_ROOT_KEYS: usize = 5000;
const MOST_KEYS: usize = 200;

/// The way from a table down to a key in it.
#[derive(Clone, Default)]
struct Path {
    /// There is none past an item or an entry.
    name: Option<String>,
    pattern: String,
    /// As `pattern`, but the name of an entry may have dots. It is empty until there is an entry.
    loose_pattern: String,
    /// Editors complete the key: it is neither internal nor a deprecated alias.
    is_offered: bool,
    /// The tables on the way.
    through: Vec<TableId>,
}

/// The keys that one table accepts.
#[derive(Default)]
struct Accepted {
    properties: Vec<(String, Json)>,
    patterns: Vec<(String, Json)>,
}

struct Writer<'a> {
    schema: &'a Schema,
    tables: Tables<'a>,
    /// A field of a section that stands at several keys has several.
    keys: HashMap<(FieldId, TypeId), Vec<&'a KeyInfo>>,
}

pub(super) fn render(schema: &Schema) -> String {
    let mut keys = HashMap::<_, Vec<_>>::new();
    for key in schema.keys() {
        keys.entry((key.field(), key.ty())).or_default().push(key);
    }
    let writer = Writer {
        schema,
        tables: Tables::new(schema.graph(), schema.facts()),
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
    root.extend(writer.table(Tables::ROOT));

    let tables = (1..writer.tables.tables.len()).map(|id| (format!("table{id}"), writer.table(id)));
    let slots = writer
        .tables
        .slots
        .iter()
        .enumerate()
        .filter(|(_, slot)| !slot.is_only_a_table());
    let slots = slots.map(|(id, slot)| (format!("key{id}"), writer.slot(slot)));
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
    let place = if table == Tables::ROOT {
        "#".into()
    } else {
        format!("#/$defs/table{table}")
    };
    vec![("$ref", Json::Text(place))]
}

impl Writer<'_> {
    fn slot_reference(&self, id: SlotId) -> Json {
        let slot = &self.tables.slots[id];
        Json::object(match slot.table.filter(|_| slot.is_only_a_table()) {
            Some(table) => table_reference(table),
            None => vec![("$ref", Json::Text(format!("#/$defs/key{id}")))],
        })
    }

    /// The schema of what may stand at one key.
    fn slot(&self, slot: &Slot) -> Keywords {
        let graph = self.schema.graph();
        let mut keywords = self.annotations(slot);
        if slot.targets.contains(&Target::Anything) {
            return keywords;
        }
        let mut alternatives = Vec::new();
        for target in &slot.targets {
            let own = match *target {
                Target::Tag(field, ty) => Some(value::scalar(graph, field, ty)),
                Target::Value(field, ty) => value::besides_a_table(graph, field, ty, &|item| {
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

    fn annotations(&self, slot: &Slot) -> Keywords {
        let graph = self.schema.graph();
        let documented = slot.targets.iter().find_map(|target| match *target {
            Target::Tag(field, ty) | Target::Value(field, ty) => {
                Some((field, ty, matches!(target, Target::Tag(..))))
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
        match others.is_empty() && slot.targets.len() == 1 {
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
        let is_shared = slot.targets.len() == 1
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
        let mut accepted = self.accepted(id);
        if table.is_root {
            self.accept_file_keys(id, &mut accepted);
        }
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
        keywords.extend((!conditions.is_empty()).then(|| ("allOf", Json::List(conditions))));
        keywords
    }

    /// Holds a table to the keys of the variant that it picks. One that picks none may have any
    /// variant's keys, since another layer may give the tag.
    fn conditions(&self, variants: &tables::Variants) -> Vec<Json> {
        let graph = self.schema.graph();
        let (of, tables) = (&graph[variants.of], variants.tables.iter());
        if of.tagging == crate::schema::Tagging::Untagged {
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

    /// The keys that a file may have at its top level besides the declared ones.
    fn accept_file_keys(&self, id: TableId, accepted: &mut Accepted) {
        let anything = || Json::bare(&true);
        accepted.properties.push((
            "$schema".into(),
            Json::object(vec![("type", Json::text("string"))]),
        ));
        if !self.tables.tables[id]
            .steps
            .iter()
            .any(|(step, ..)| *step == Step::Word("profiles"))
        {
            let profile = Json::object(table_reference(Tables::ROOT));
            accepted.patterns.push((
                "^profiles$".into(),
                Json::object(vec![("additionalProperties", profile)]),
            ));
            accepted.patterns.push((r"^profiles\.".into(), anything()));
        }
        let ignored = self.schema.facts().ignored.iter();
        accepted
            .patterns
            .extend(ignored.map(|glob| (pattern::of_ignored(glob), anything())));
    }

    /// The keys of a table, and the dotted keys that lead on from them, nearest first.
    fn accepted(&self, start: TableId) -> Accepted {
        let Tables { tables, slots, .. } = &self.tables;
        let most = if tables[start].is_root {
            MOST_ROOT_KEYS
        } else {
            MOST_KEYS
        };
        let mut accepted = Accepted::default();
        let here = Path {
            name: Some(String::new()),
            is_offered: true,
            ..Path::default()
        };
        let mut pending = VecDeque::from([(start, here)]);
        while let Some((id, above)) = pending.pop_front() {
            let table = &tables[id];
            // Every pattern that matches a key applies to it, so none can be for any entry where
            // there are declared keys too.
            let entry_is_alone = table.steps.len() == 1 && !table.is_open;
            let is_too_far = above.through.contains(&id)
                || accepted.properties.len() + accepted.patterns.len() >= most;
            if !above.through.is_empty()
                && (is_too_far || table.is_open || (table.entry().is_some() && !entry_is_alone))
            {
                accepted.patterns.push((
                    format!(r"^{}[.\[]", above.widest_pattern()),
                    Json::bare(&true),
                ));
                if is_too_far {
                    continue;
                }
            }
            for &(step, slot, is_offered) in table
                .steps
                .iter()
                .filter(|(step, ..)| *step != Step::Entry || entry_is_alone)
            {
                let path = above.then(id, step, is_offered);
                let below = slots[slot].table;
                // A name with dots is one entry, unless the entry has keys of its own.
                if step == Step::Entry
                    && below.is_none_or(|below| {
                        tables[below].entry().is_some() && tables[below].steps.len() == 1
                    })
                {
                    let pattern = format!(r"^{}[.\[]", above.pattern);
                    accepted.patterns.extend(
                        (!above.through.is_empty()).then(|| (pattern, self.slot_reference(slot))),
                    );
                    continue;
                }
                match path.name.clone().filter(|_| path.is_offered) {
                    Some(name) => accepted.properties.push((name, self.slot_reference(slot))),
                    None => accepted
                        .patterns
                        .push((format!("^{}$", path.pattern), self.slot_reference(slot))),
                }
                if !path.loose_pattern.is_empty() && step != Step::Entry {
                    accepted
                        .patterns
                        .push((format!("^{}$", path.loose_pattern), Json::bare(&true)));
                }
                pending.extend(below.map(|below| (below, path)));
            }
        }
        accepted
    }
}

impl Path {
    fn then(&self, table: TableId, step: Step<'_>, is_offered: bool) -> Self {
        let dot = if self.through.is_empty() { "" } else { r"\." };
        let (name, pattern) = match step {
            Step::Word(word) => (
                self.name.as_ref().map(|name| name::join(name, word)),
                format!("{dot}{}", literally(word)),
            ),
            Step::Item => (None, format!(r"({dot}[0-9]+|\[[0-9]+\])")),
            Step::Entry => (None, format!("{dot}[^.]+")),
        };
        let loose_pattern = match step {
            Step::Entry => format!(r"{}({dot}.+|\[.+\])", self.widest_pattern()),
            _ if self.loose_pattern.is_empty() => String::new(),
            _ => format!("{}{pattern}", self.loose_pattern),
        };
        Self {
            name,
            pattern: format!("{}{pattern}", self.pattern),
            loose_pattern,
            is_offered: self.is_offered && is_offered,
            through: [&self.through[..], &[table]].concat(),
        }
    }

    fn widest_pattern(&self) -> &str {
        if self.loose_pattern.is_empty() {
            &self.pattern
        } else {
            &self.loose_pattern
        }
    }
}
