//! A tool's defaults, from the sources of a loader to the facts of its schema and back.

use super::run::Setup;
use crate::declare::Written;
use crate::format::Format;
use crate::format::entries::{Content, EntryId, Store};
use crate::name;
use crate::report::Layer;
use crate::scalar::{Numeric, Unit, list};
use crate::schema::{
    DefaultValue, FieldId, Fit, Graph, KeySyntax, Kind, bracketed_name, known_part,
};
use crate::source::contents::{Contents, Label, Style, Trust};
use crate::source::{FromCode, PairsSource};
use std::collections::HashMap;
use std::sync::Arc;

/// What one source gives, under the declared keys.
struct Collector<'a> {
    graph: &'a Graph,
    defaults: Vec<(String, Written)>,
    /// For the path of a list, map or enum: the place in `defaults` of the table with its parts.
    tables: HashMap<Vec<FieldId>, usize>,
}

impl Setup {
    /// What the sources of the `Tool` layer give.
    pub(super) fn tool_defaults(&self) -> Vec<(String, DefaultValue)> {
        let contents = self.read(|layer| layer == Layer::Tool, None);
        let sources = contents.sources.iter();
        let defaults = sources
            .filter(|it| it.layer == Layer::Tool)
            .flat_map(|source| {
                let mut collector = Collector {
                    graph: &self.graph,
                    defaults: Vec::new(),
                    tables: HashMap::new(),
                };
                collector.add_table("", &contents.store, source.root, source.style);
                collector.defaults
            });
        (defaults.map(|(key, value)| (key, DefaultValue::Literal(value)))).collect()
    }

    pub(super) fn restore_tool_defaults(&mut self, defaults: &[(String, DefaultValue)]) {
        let layer = Layer::Tool;
        for (key, default) in defaults {
            let value = match default {
                DefaultValue::Literal(value) => known_part(value),
                DefaultValue::Computed | DefaultValue::Withheld => Written::Opaque,
            };
            self.sources.push(match value {
                // Only a pair can give a map as `a=1,b=2`, but it cannot give the text `null`.
                Written::Text(text) if text != "null" => Arc::new(PairsSource {
                    layer,
                    pairs: vec![(key.clone(), text.into())],
                }),
                value => Arc::new(FromCode {
                    layer,
                    name: Label::Fixed(layer.name()),
                    key: "",
                    value: Ok(match key.is_empty() {
                        true => value,
                        false => Written::Map(vec![(key.clone(), value)]),
                    }),
                    originals: Default::default(),
                    trust: Trust::AsWritten,
                }),
            });
        }
    }
}

impl Collector<'_> {
    fn add_table(&mut self, outer: &str, store: &Store, table: EntryId, style: Style) {
        let graph = self.graph;
        for entry in store.children(table) {
            let key = name::join(outer, store.key(entry));
            let found = graph.look_up(Graph::ROOT, graph.root_type(), &key, KeySyntax::Keys);
            let Some(found) = found.filter(|_| store[entry].content != Content::Bare) else {
                continue;
            };
            let ty = &graph[found.ty];
            let is_section = found.fit == Fit::Prefix
                || (found.fit == Fit::Declared && matches!(ty.kind, Kind::Section(_)));
            // A name with a dot would be taken for two steps of a longer key.
            let has_dotted_name = store.children(entry).any(|it| store.key(it).contains('.'));
            let is_dotted_entry = || {
                let own = store.key(entry);
                style == Style::Nested
                    && own.contains('.')
                    && graph.split_key(&key).is_some_and(|(_, rest)| rest == own)
            };
            let is_filled = store[entry].is_filled_table()
                && match found.fit {
                    Fit::PassedThrough => !is_dotted_entry(),
                    _ => !has_dotted_name,
                };
            if is_filled || (is_section && store[entry].content == Content::Table) {
                self.add_table(&key, store, entry, style);
                continue;
            }
            let mut value = store.written(entry);
            let text = value.as_text().unwrap_or_default();
            let is_entry = found.chosen_names > 0 && !(found.is_key() && found.ends_in_name);
            // Each key of a JSON object is then shown or hidden, and compared, on its own.
            let is_object = matches!(ty.kind, Kind::Section(_) | Kind::Enum(_) | Kind::Map(_))
                && !graph.is_plain(found.ty)
                && text.trim_start().starts_with('{');
            let mut json = Contents::new();
            let parse = || json.add_document(Layer::Tool, Label::Fixed(""), Format::Json, text);
            match is_object
                .then(parse)
                .flatten()
                .map(|source| json[source].root)
            {
                Some(root) if is_section => {
                    self.add_table(&key, &json.store, root, Style::Nested);
                    continue;
                }
                Some(root) => value = json.store.written(root),
                None if style.is_typed_by_hand()
                    && text == "null"
                    && (ty.optional || is_entry)
                    && !graph.is_fixed_value(&ty.kind, text, None) =>
                {
                    value = Written::Null
                }
                None => {}
            }
            self.add(&key, value);
        }
    }

    fn add(&mut self, written_key: &str, mut value: Written) {
        let graph = self.graph;
        let Some((mut path, rest)) = graph.split_key(written_key) else {
            return;
        };
        let mut field = path.last().copied().unwrap_or(Graph::ROOT);
        let written_name = written_key[..written_key.len() - rest.len()].trim_end_matches('.');
        match graph.shorthand_of(graph[field].ty) {
            Some(inner) if !matches!(value, Written::Null) => {
                path.push(inner);
                field = inner;
            }
            _ => self.recount(field, written_name, &mut value),
        }
        let (key, ty) = (graph.key_of_path(&path), graph[field].ty);
        let names_variant = |tag: &&str| match (rest, value.as_text()) {
            ("", Some(text)) => graph.is_fixed_value(&graph[ty].kind, text, None),
            _ => name::fold(rest) == name::fold(tag),
        };
        if let Some(tag) = graph.tag_of(ty).filter(names_variant) {
            return self.defaults.push((name::join(&key, tag), value));
        } else if rest.is_empty() {
            return self.defaults.push((key, value));
        }
        let place = *self.tables.entry(path).or_insert_with(|| {
            self.defaults.push((key, Written::Map(Vec::new())));
            self.defaults.len() - 1
        });
        if let Written::Map(parts) = &mut self.defaults[place].1 {
            add_part(
                parts,
                rest,
                value,
                matches!(graph[ty].kind, Kind::Map(_)) || graph[ty].kind.is_open(),
            );
        }
    }

    /// Rewrites a value for a field's own name, if its durations read differently under `alias`.
    fn recount(&self, id: FieldId, alias: &str, value: &mut Written) {
        let (graph, field) = (self.graph, &self.graph[id]);
        let is_duration = graph.holds_durations(field.ty);
        let unit = Unit::of_key(alias).filter(|_| is_duration && field.attributes().unit.is_none());
        let recount = |item: &str| {
            let (name, count) = item.split_at(item.find('=').map_or(0, |at| at + 1));
            let recounted = Numeric::Duration.recount(count, unit, field.unit);
            format!("{name}{}", recounted.as_deref().unwrap_or(count))
        };
        match value {
            _ if unit.is_none() || unit == field.unit => {}
            Written::List(items) => items.iter_mut().for_each(|it| self.recount(id, alias, it)),
            Written::Map(parts) => parts
                .iter_mut()
                .for_each(|it| self.recount(id, alias, &mut it.1)),
            _ => {
                if let Some(text) = value.as_text() {
                    let items = Vec::from_iter(list::items(text).map(|at| recount(&text[at])));
                    *value = Written::Text(items.join(",").into());
                }
            }
        }
    }
}

/// Adds a flat key to a table. The names in a table are exact, so one in brackets gets a table of its own.
fn add_part(parts: &mut Vec<(String, Written)>, key: &str, value: Written, has_names: bool) {
    let Some((name, rest)) = bracketed_name(key).filter(|_| has_names) else {
        return parts.push((key.into(), value));
    };
    match (&key[rest..], parts.iter_mut().rfind(|part| part.0 == name)) {
        ("", _) => parts.push((name.into(), value)),
        (rest, Some((_, Written::Map(inner)))) => add_part(inner, rest, value, true),
        (rest, _) => {
            let mut inner = Vec::new();
            add_part(&mut inner, rest, value, true);
            parts.push((name.into(), Written::Map(inner)));
        }
    }
}
