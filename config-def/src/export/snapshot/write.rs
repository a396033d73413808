//! Writes the outer parts of an export: the loader's facts, the types, and their layout in lines.

use super::FORMAT;
use super::names::{UNKNOWN_KEYS, name_of, simple_name};
use super::sharing::{Definition, link, name_all};
use crate::declare::Written;
use crate::name;
use crate::report::secrecy::HIDDEN;
use crate::schema::{
    Enum, Graph, Json, Kind, LoaderFacts, MappedFlag, Preset, Rules, Schema, Secrecy, SecrecyClass,
    SectionId, Tagging, TypeId, quoted,
};
use std::collections::HashMap;

/// The members of an object, in order. What has its usual value is left out.
#[derive(Default)]
pub(super) struct Members(Vec<(String, Json)>);

pub(super) struct Writer<'a> {
    pub graph: &'a Graph,
    /// The sections and enums to write, in the order in which they were met. A type comes once for each
    /// way of hiding, since its defaults may be secret under one key and not under another.
    wanted: Vec<(TypeId, Secrecy, String)>,
    places: HashMap<(Named, SecrecyClass), usize>,
}

#[derive(PartialEq, Eq, Hash)]
enum Named {
    Section(SectionId),
    Enum(crate::schema::EnumId),
}

impl Members {
    pub fn add(&mut self, name: &str, value: Option<Json>) -> &mut Self {
        self.0.extend(value.map(|value| (name.into(), value)));
        self
    }

    pub fn text(&mut self, name: &str, text: Option<&str>) -> &mut Self {
        self.add(name, text.map(Json::text))
    }

    pub fn doc(&mut self, doc: &str) -> &mut Self {
        self.text("doc", Some(doc).filter(|doc| !doc.is_empty()))
    }

    pub fn flag(&mut self, name: &str, is_set: bool) -> &mut Self {
        self.add(name, is_set.then(|| Json::bare(&true)))
    }

    pub fn list(&mut self, name: &str, items: impl IntoIterator<Item = Json>) -> &mut Self {
        let items = Vec::from_iter(items);
        self.add(name, (!items.is_empty()).then_some(Json::List(items)))
    }

    pub fn texts(
        &mut self,
        name: &str,
        texts: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> &mut Self {
        self.list(
            name,
            texts.into_iter().map(|text| Json::text(text.as_ref())),
        )
    }

    pub fn finish(&mut self) -> Json {
        Json::Object(std::mem::take(&mut self.0))
    }

    fn finish_unless_empty(&mut self) -> Option<Json> {
        (!self.0.is_empty()).then(|| self.finish())
    }
}

pub(super) fn document(schema: &Schema) -> String {
    let graph = schema.graph();
    let mut writer = Writer {
        graph,
        wanted: Vec::new(),
        places: HashMap::new(),
    };
    let mut root = writer.ty(graph.root_type(), &Secrecy::default(), "root");
    let mut definitions = Vec::new();
    while let Some((ty, secrecy, name)) = writer.wanted.get(definitions.len()).cloned() {
        let body = match &graph[ty].kind {
            Kind::Section(id) => writer.section(*id, &secrecy),
            Kind::Choice(id) | Kind::Enum(id) => writer.enumeration(&graph[*id], &secrecy, &name),
            _ => Json::Null,
        };
        definitions.push(Definition { name, body });
    }
    let types = name_all(&mut root, definitions);

    let mut blocks = vec![
        format!("\"format\": {FORMAT}"),
        format!("\"root\": {}", root.inline(": ")),
    ];
    blocks.extend(
        writer
            .loader(schema.facts())
            .map(|facts| format!("\"loader\": {}", in_lines(&facts, 1))),
    );
    let types = types
        .iter()
        .map(|(name, body)| format!("{}: {}", quoted(name), in_lines(body, 2)));
    blocks.push(format!("\"types\": {}", block("{}", types.collect(), 1)));
    block("{}", blocks, 0) + "\n"
}

/// An object with a line for each member, and for each object in a list.
fn in_lines(object: &Json, level: usize) -> String {
    let Json::Object(members) = object else {
        return object.inline(": ");
    };
    let member = |(name, value): &(String, Json)| {
        let value = match value {
            Json::List(items) if value.holds_object() => block(
                "[]",
                items.iter().map(|item| item.inline(": ")).collect(),
                level + 1,
            ),
            value => value.inline(": "),
        };
        format!("{}: {value}", quoted(name))
    };
    block("{}", members.iter().map(member).collect(), level)
}

fn block(brackets: &str, lines: Vec<String>, level: usize) -> String {
    let ((open, close), margin) = (brackets.split_at(1), "  ".repeat(level));
    match lines.is_empty() {
        true => brackets.into(),
        false => format!(
            "{open}\n{margin}  {}\n{margin}{close}",
            lines.join(&format!(",\n{margin}  "))
        ),
    }
}

impl Writer<'_> {
    /// An enum that is first met here is called `usage`.
    pub fn ty(&mut self, id: TypeId, secrecy: &Secrecy, usage: &str) -> Json {
        let (graph, ty) = (self.graph, &self.graph[id]);
        let secrecy = &secrecy.clone().enter_type(graph, id);
        let wrap = |word, inner| Json::object(vec![(word, inner)]);
        let mut json = match &ty.kind {
            Kind::List(item) => wrap("list", self.ty(*item, secrecy, usage)),
            Kind::Set(item) => wrap("set", self.ty(*item, secrecy, usage)),
            Kind::Map(entry) => wrap("map", self.ty(*entry, &secrecy.clone().enter_map(), usage)),
            Kind::Tuple(items) => wrap(
                "tuple",
                Json::List(
                    items
                        .iter()
                        .map(|&it| self.ty(it, secrecy, usage))
                        .collect(),
                ),
            ),
            Kind::Parsed(name) => wrap("parsed", Json::text(name)),
            Kind::Section(of) => wrap(
                "ref",
                self.want(id, Named::Section(*of), secrecy, &graph[*of].name),
            ),
            Kind::Choice(of) | Kind::Enum(of) => {
                wrap("ref", self.want(id, Named::Enum(*of), secrecy, usage))
            }
            kind => Json::text(simple_name(kind).unwrap_or("any")),
        };
        for (word, applies) in [
            ("relative", ty.is_relative),
            ("parsed_names", ty.parses_names),
            ("checked", ty.is_checked()),
            ("secret", ty.secret),
            ("optional", ty.optional),
        ] {
            if applies {
                json = wrap(word, json);
            }
        }
        json
    }

    fn want(&mut self, ty: TypeId, named: Named, secrecy: &Secrecy, name: &str) -> Json {
        link(
            *self
                .places
                .entry((named, secrecy.class()))
                .or_insert_with(|| {
                    self.wanted.push((ty, secrecy.clone(), name.into()));
                    self.wanted.len() - 1
                }),
        )
    }

    fn section(&mut self, id: SectionId, secrecy: &Secrecy) -> Json {
        let (graph, section) = (self.graph, &self.graph[id]);
        let removed = section.removed.iter().map(|old| {
            Members::default()
                .text("key", Some(&old.key))
                .text("advice", Some(&old.advice))
                .finish()
        });
        let code = (section.has_finish().then_some("finish").into_iter())
            .chain(std::iter::repeat_n("validate", section.rule_count()));
        let keys = section.fields().map(|field| {
            let (own, mut members) = (&graph[field], Members::default());
            match own.is_flattened() {
                true => members
                    .flag("flatten", true)
                    .text("label", graph[own.ty].optional.then(|| own.ident())),
                false => members.text("name", Some(&own.name)),
            };
            let usage = name::join(&section.name, &own.name);
            self.key(members, field, &secrecy.enter_field(graph, field), &usage)
        });
        let keys = Json::List(keys.collect());
        Members::default()
            .doc(&section.doc)
            .text("env_prefix", section.env_prefix.as_deref())
            .flag("dotted", section.dotted)
            .flag(
                "serde_ignores_unknown_keys",
                section.serde_ignores_unknown_keys,
            )
            .text(
                "shorthand",
                section.shorthand.map(|field| &*graph[field].name),
            )
            .texts("code", code)
            .list("removed", removed)
            .add("keys", Some(keys))
            .finish()
    }

    fn enumeration(&mut self, of: &Enum, secrecy: &Secrecy, name: &str) -> Json {
        let no_rules = Rules::default();
        let variants = of.valid(&no_rules).iter().map(|(index, variant)| {
            let data = variant.payload.map(|data| {
                let secrecy = secrecy.enter_named(self.graph, data, of.payload_step(index));
                self.key(
                    Members::default(),
                    data,
                    &secrecy,
                    &name::join(name, &variant.name),
                )
            });
            Members::default()
                .text("name", Some(&variant.name))
                .texts("aliases", &variant.aliases)
                .flag("other", variant.takes_other_names)
                .add("data", data)
                .text("deprecated", variant.deprecated.as_deref())
                .doc(&variant.doc)
                .finish()
        });
        let variants = Json::List(variants.collect());
        let content = match &of.tagging {
            Tagging::Adjacent { content, .. } => Some(&**content),
            _ => None,
        };
        Members::default()
            .text("tag", of.tagging.tag())
            .text("content", content)
            .flag("untagged", of.tagging == Tagging::Untagged)
            .flag("null", of.takes_null)
            .flag("serde", of.variants.iter().any(|it| it.is_serde))
            .texts(
                "code",
                (of.strum.is_some() || of.spellings_left_out).then_some("spellings"),
            )
            .add("variants", Some(variants))
            .finish()
    }

    fn loader(&self, facts: &LoaderFacts) -> Option<Json> {
        let defaults = facts.defaults.iter().filter_map(|(key, value)| {
            let value = self.loader_value(
                key,
                &Preset::of_literal(value),
                Secrecy::default().with_digests(),
            )?;
            Some(
                Members::default()
                    .text("key", Some(key))
                    .add("value", Some(value))
                    .finish(),
            )
        });
        Members::default()
            .text("env_prefix", facts.env_prefix.as_deref())
            .text("includes", facts.includes.as_deref())
            .text("profile", facts.profile.as_deref())
            .text("profile_key", facts.profile_key.as_deref())
            .texts("ignore", &facts.ignored)
            .texts("prefix_overrides", &facts.prefix_overrides)
            .text(
                "unknown_keys",
                facts
                    .unknown_keys
                    .and_then(|action| name_of(UNKNOWN_KEYS, &action)),
            )
            .flag("references", facts.references)
            .list("defaults", defaults)
            .list(
                "flags",
                facts.flags.iter().map(|flag| self.mapped_flag(flag)),
            )
            .finish_unless_empty()
    }

    fn mapped_flag(&self, flag: &MappedFlag) -> Json {
        let bare = flag.bare.clone().map(|text| Written::Text(text.into()));
        let bare = bare.and_then(|bare| {
            self.loader_value(
                &flag.key,
                &Preset::Value(bare.clone(), bare),
                Secrecy::default(),
            )
        });
        Members::default()
            .text("key", Some(&flag.key))
            .text("long", flag.long.as_deref())
            .text("short", flag.short.map(String::from).as_deref())
            .text("bare", bare.map(|bare| bare.one_text()).as_deref())
            .flag("count", flag.count)
            .text("help", flag.help.as_deref())
            .finish()
    }

    /// A value that a loader has for a full key, less what must be hidden.
    fn loader_value(&self, key: &str, value: &Preset, of_root: Secrecy) -> Option<Json> {
        let (graph, path) = (self.graph, self.graph.path_of_default(key, value)?);
        let secrecy = path
            .iter()
            .fold(of_root, |outer, &field| outer.enter_field(graph, field));
        let field = *path.last()?;
        let data = self.value(value, field, graph[field].ty, &secrecy);
        match data {
            // A flattened field has no key at which to say that entries are withheld.
            Json::Object(mut parts) if graph[field].is_flattened() => {
                parts.retain(|(name, _)| !name.contains(HIDDEN));
                (!parts.is_empty()).then_some(Json::Object(parts))
            }
            _ if graph[field].is_flattened() && graph.key_of_path(&path) == key => None,
            data => Some(data),
        }
    }
}
