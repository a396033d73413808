//! Unfolds what stands at a key into the declarations that its table takes keys from.

use crate::schema::{EnumId, FieldId, Graph, Kind, SectionId, Tagging, TypeId};
use std::collections::{HashMap, HashSet};

/// What a key may stand for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum KeyMeaning {
    /// A value of a type, which is that of the field or of an item in it.
    Value(FieldId, TypeId),
    /// The tag of an enum of this type.
    Tag(FieldId, TypeId),
    Anything,
}

/// One declaration that a table takes keys from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum TableMember<'a> {
    /// What is left of a dotted name.
    Name {
        rest: &'a str,
        meaning: KeyMeaning,
        is_offered: bool,
    },
    /// The items of a list, or the entries of a map, whose type this is.
    Contents(FieldId, TypeId),
    Anything,
}

/// The members of a table, and what is needed to list them again for one variant.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Seed<'a> {
    pub meanings: Vec<KeyMeaning>,
    /// The members that come from a longer name or from a map further out.
    pub carried: Vec<TableMember<'a>>,
    pub picked: Option<(EnumId, usize)>,
    pub is_root: bool,
}

/// What the meanings of a key unfold into.
#[derive(Default)]
pub(super) struct Unfolded<'a> {
    pub meanings: Vec<KeyMeaning>,
    pub members: Vec<TableMember<'a>>,
    pub enums: Vec<(FieldId, EnumId)>,
    pub has_table: bool,
}

/// The members of a table, sorted by the first step of their keys.
#[derive(Default)]
pub(super) struct FirstSteps<'a> {
    pub words: Vec<NameWord<'a>>,
    /// The place of each text in `words`.
    places: HashMap<&'a str, usize>,
    pub items: Vec<KeyMeaning>,
    pub entries: Vec<KeyMeaning>,
    /// The members that take any name. They take it below a declared word too, as one name with dots.
    pub any_name: Vec<TableMember<'a>>,
}

/// A word that some names start with.
#[derive(Default)]
pub(super) struct NameWord<'a> {
    pub text: &'a str,
    /// What the names that end here stand for.
    pub meanings: Vec<KeyMeaning>,
    /// What is left of the other names.
    pub longer: Vec<TableMember<'a>>,
    pub is_offered: bool,
}

struct Unfolder<'a> {
    graph: &'a Graph,
    picked: Option<(EnumId, usize)>,
    visited: HashSet<KeyMeaning>,
    unfolded: Unfolded<'a>,
}

impl KeyMeaning {
    fn of_field(graph: &Graph, field: FieldId) -> Self {
        Self::Value(field, graph[field].ty)
    }
}

impl<'a> Seed<'a> {
    pub fn unfold(&self, graph: &'a Graph) -> Unfolded<'a> {
        let unfolded = Unfolded {
            members: self.carried.clone(),
            has_table: !self.carried.is_empty(),
            ..Unfolded::default()
        };
        let mut unfolder = Unfolder {
            graph,
            picked: self.picked,
            visited: HashSet::new(),
            unfolded,
        };
        self.meanings
            .iter()
            .for_each(|&meaning| unfolder.meaning(meaning));
        let mut seen = HashSet::new();
        unfolder
            .unfolded
            .members
            .retain(|member| seen.insert(*member));
        unfolder.unfolded
    }
}

impl<'a> FirstSteps<'a> {
    pub fn new(graph: &Graph, members: &[TableMember<'a>]) -> Self {
        let mut steps = Self::default();
        for &member in members {
            match member {
                TableMember::Name {
                    rest,
                    meaning,
                    is_offered,
                } => steps.add_name(rest, meaning, is_offered),
                TableMember::Contents(field, ty) => steps.add_contents(graph, field, ty),
                TableMember::Anything => steps.any_name.push(member),
            }
        }
        steps
    }

    fn add_name(&mut self, name: &'a str, meaning: KeyMeaning, is_offered: bool) {
        let (text, rest) = name.split_once('.').unwrap_or((name, ""));
        let at = *self.places.entry(text).or_insert(self.words.len());
        if at == self.words.len() {
            self.words.push(NameWord {
                text,
                ..NameWord::default()
            });
        }
        let word = &mut self.words[at];
        word.is_offered |= is_offered;
        match rest {
            "" => word.meanings.push(meaning),
            _ => word.longer.push(TableMember::Name {
                rest,
                meaning,
                is_offered,
            }),
        }
    }

    fn add_contents(&mut self, graph: &Graph, field: FieldId, ty: TypeId) {
        let value = |ty| KeyMeaning::Value(field, ty);
        match &graph[ty].kind {
            Kind::Map(item) if graph.declares_keys(*item) => self.entries.push(value(*item)),
            Kind::Map(item) => {
                self.entries
                    .extend([*item, graph.innermost(*item)].map(value));
                self.any_name.push(TableMember::Contents(field, ty));
            }
            Kind::Tuple(items) => self.items.extend(items.iter().copied().map(value)),
            kind => self.items.extend(kind.item(0).map(value)),
        }
    }
}

impl<'a> Unfolder<'a> {
    fn meaning(&mut self, meaning: KeyMeaning) {
        let graph = self.graph;
        if !self.visited.insert(meaning) {
            return;
        }
        self.unfolded.meanings.push(meaning);
        match meaning {
            KeyMeaning::Tag(..) => return,
            KeyMeaning::Value(field, ty) if !graph[ty].kind.is_open() => match &graph[ty].kind {
                Kind::Section(section) => self.section(*section),
                Kind::Enum(id) if !graph.declares_keys(ty) => return self.variants(field, ty, *id),
                Kind::Enum(id) => {
                    self.unfolded.enums.push((field, *id));
                    self.variants(field, ty, *id);
                }
                kind if kind.is_scalar() => return,
                _ => self.unfolded.members.push(TableMember::Contents(field, ty)),
            },
            _ => {
                self.unfolded.meanings.push(KeyMeaning::Anything);
                self.unfolded.members.push(TableMember::Anything);
            }
        }
        self.unfolded.has_table = true;
    }

    fn section(&mut self, section: SectionId) {
        let graph = self.graph;
        for id in graph[section].fields() {
            let (meaning, own) = (KeyMeaning::of_field(graph, id), graph[id].attributes());
            if graph[id].is_flattened() {
                // It adds keys, but no other way to write the section around it.
                let outer = std::mem::take(&mut self.unfolded.meanings);
                self.meaning(meaning);
                self.unfolded.meanings = outer;
                continue;
            }
            self.name(&graph[id].name, meaning, !own.internal);
            for alias in &own.aliases {
                self.name(&alias.name, meaning, !own.internal && !alias.deprecated);
            }
        }
        if let Some(field) = graph[section].shorthand {
            self.meaning(KeyMeaning::of_field(graph, field));
        }
    }

    fn variants(&mut self, field: FieldId, ty: TypeId, id: EnumId) {
        let (graph, of) = (self.graph, &self.graph[id]);
        if let Some(tag) = of.tagging.tag() {
            self.name(tag, KeyMeaning::Tag(field, ty), true);
        }
        for (index, variant) in of.valid(graph[field].rules()).iter() {
            let data = variant
                .payload
                .map(|payload| KeyMeaning::of_field(graph, payload));
            match (&of.tagging, data) {
                _ if self
                    .picked
                    .is_some_and(|(of, picked)| of == id && picked != index) => {}
                (Tagging::External, _) => {
                    for name in variant.names() {
                        self.name(name, data.unwrap_or(KeyMeaning::Anything), data.is_some());
                    }
                }
                (Tagging::Adjacent { content, .. }, Some(data)) => self.name(content, data, true),
                (_, Some(data)) => self.meaning(data),
                (_, None) => {}
            }
        }
    }

    fn name(&mut self, rest: &'a str, meaning: KeyMeaning, is_offered: bool) {
        self.unfolded.members.push(TableMember::Name {
            rest,
            meaning,
            is_offered,
        });
    }
}
