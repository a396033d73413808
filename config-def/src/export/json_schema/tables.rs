//! What each table of a file accepts, one dotted word at a time.
//!
//! Several declarations can meet in one table: flattened fields, the variants of an enum, and names
//! that start with the same word. A table is the set of them, and equal sets are one table. So the
//! number of tables follows the size of the graph, however its types repeat.

use crate::schema::{EnumId, FieldId, Graph, Kind, LoaderFacts, Tagging, TypeId};
use std::collections::HashMap;

pub(super) type TableId = usize;
pub(super) type SlotId = usize;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step<'a> {
    Word(&'a str),
    /// The index of any item of a list.
    Item,
    /// The name of any entry of a map.
    Entry,
}

/// What a key may stand for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Target {
    /// A value of a type, which is that of the field or of an item in it.
    Value(FieldId, TypeId),
    /// The tag of an enum of this type.
    Tag(FieldId, TypeId),
    Anything,
}

/// One declaration that a table takes keys from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Member<'a> {
    /// What is left of a dotted name.
    Name {
        rest: &'a str,
        target: Target,
        is_offered: bool,
    },
    /// The items of a list, or the entries of a map, whose type this is.
    Contents(FieldId, TypeId),
    Anything,
}

/// All that may stand at one key.
pub(super) struct Slot {
    pub targets: Vec<Target>,
    /// The table that may stand there.
    pub table: Option<TableId>,
}

#[derive(Default)]
pub(super) struct Table<'a> {
    /// Each step with where it leads, and whether editors should offer it.
    pub steps: Vec<(Step<'a>, SlotId, bool)>,
    /// Any other key passes.
    pub is_open: bool,
    /// It is the top level of a file.
    pub is_root: bool,
    pub variants: Vec<Variants>,
}

/// An enum in a table: for each variant, the same table without the keys of the others.
pub(super) struct Variants {
    pub of: EnumId,
    pub tables: Vec<(usize, TableId)>,
}

/// The members of a table, and what is needed to list them again for one variant.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Origin<'a> {
    targets: Vec<Target>,
    /// The members that come from a longer name or from a map further out.
    carried: Vec<Member<'a>>,
    picked: Option<(EnumId, usize)>,
    is_root: bool,
}

/// What the targets of a key unfold into.
#[derive(Default)]
struct Unfolded<'a> {
    targets: Vec<Target>,
    members: Vec<Member<'a>>,
    enums: Vec<(FieldId, EnumId)>,
    has_table: bool,
}

pub(super) struct Tables<'a> {
    graph: &'a Graph,
    pub tables: Vec<Table<'a>>,
    pub slots: Vec<Slot>,
    /// The tables whose steps are still to be worked out.
    pending: Vec<(TableId, Origin<'a>)>,
    known_tables: HashMap<(Vec<Member<'a>>, Option<(EnumId, usize)>, bool), TableId>,
    known_slots: HashMap<(Vec<Target>, Vec<Member<'a>>), SlotId>,
}

impl Slot {
    /// Whether the key is only the start of longer names.
    pub fn is_only_a_table(&self) -> bool {
        self.targets.is_empty()
    }
}

impl Table<'_> {
    pub fn entry(&self) -> Option<SlotId> {
        self.steps
            .iter()
            .find(|(step, ..)| *step == Step::Entry)
            .map(|&(_, slot, _)| slot)
    }
}

impl<'a> Tables<'a> {
    pub const ROOT: TableId = 0;

    pub fn new(graph: &'a Graph, facts: &'a LoaderFacts) -> Self {
        let whole = Target::Value(Graph::ROOT, graph.root_type());
        let named = |rest: &'a str, target, is_offered| Member::Name {
            rest,
            target,
            is_offered,
        };
        let includes = facts
            .includes
            .iter()
            .map(|key| named(key, Target::Anything, true));
        let overrides = facts
            .prefix_overrides
            .iter()
            .map(|prefix| named(prefix, whole, false));
        // The words of an ignored pattern before its first `*` may be nested tables.
        let fixed_words = |glob: &'a String| match glob.split_once('*') {
            Some((start, _)) => Some(start.rsplit_once('.')?.0),
            None => Some(&**glob),
        };
        let ignored = facts
            .ignored
            .iter()
            .filter_map(fixed_words)
            .map(|key| named(key, Target::Anything, false));
        let mut this = Self {
            graph,
            tables: Vec::new(),
            slots: Vec::new(),
            pending: Vec::new(),
            known_tables: HashMap::new(),
            known_slots: HashMap::new(),
        };
        let carried = includes.chain(overrides).chain(ignored).collect();
        this.table(Origin {
            targets: vec![whole],
            carried,
            picked: None,
            is_root: true,
        });
        while let Some((id, origin)) = this.pending.pop() {
            this.tables[id] = this.fill(&origin);
        }
        this
    }

    /// The slot of an item of a list or tuple that some slot has.
    pub fn slot_of_item(&self, field: FieldId, item: TypeId) -> SlotId {
        self.known_slots[&(vec![Target::Value(field, item)], Vec::new())]
    }

    fn table(&mut self, origin: Origin<'a>) -> TableId {
        let key = (self.unfold(&origin).members, origin.picked, origin.is_root);
        *self.known_tables.entry(key).or_insert_with(|| {
            self.tables.push(Table::default());
            self.pending.push((self.tables.len() - 1, origin));
            self.tables.len() - 1
        })
    }

    fn slot(&mut self, targets: Vec<Target>, carried: Vec<Member<'a>>) -> SlotId {
        let key = (targets.clone(), carried.clone());
        if let Some(&id) = self.known_slots.get(&key) {
            return id;
        }
        let origin = Origin {
            targets,
            carried,
            ..Origin::default()
        };
        let Unfolded {
            targets, has_table, ..
        } = self.unfold(&origin);
        let table = has_table.then(|| self.table(origin));
        self.slots.push(Slot { targets, table });
        self.known_slots.insert(key, self.slots.len() - 1);
        self.slots.len() - 1
    }

    fn fill(&mut self, origin: &Origin<'a>) -> Table<'a> {
        let graph = self.graph;
        let Unfolded { members, enums, .. } = self.unfold(origin);
        let mut table = Table {
            is_root: origin.is_root,
            ..Table::default()
        };
        let (mut items, mut entries) = (Vec::new(), Vec::new());
        // What takes any name takes it below a declared word too, as one name with dots.
        let mut inherited = Vec::new();
        let mut words: Vec<(&str, Vec<Target>, Vec<Member<'a>>, bool)> = Vec::new();
        for &member in &members {
            match member {
                Member::Name {
                    rest,
                    target,
                    is_offered,
                } => {
                    let (word, rest) = rest.split_once('.').unwrap_or((rest, ""));
                    let at = words
                        .iter()
                        .position(|(known, ..)| *known == word)
                        .unwrap_or_else(|| {
                            words.push((word, Vec::new(), Vec::new(), false));
                            words.len() - 1
                        });
                    let (_, targets, longer, offered) = &mut words[at];
                    *offered |= is_offered;
                    match rest.is_empty() {
                        true => targets.push(target),
                        false => longer.push(Member::Name {
                            rest,
                            target,
                            is_offered,
                        }),
                    }
                }
                Member::Contents(field, ty) => match &graph[ty].kind {
                    Kind::Map(item) => {
                        entries.push(Target::Value(field, *item));
                        if !graph.declares_keys(*item) {
                            entries.push(Target::Value(field, graph.innermost(*item)));
                            inherited.push(member);
                        }
                    }
                    Kind::Tuple(types) => {
                        items.extend(types.iter().map(|&item| Target::Value(field, item)))
                    }
                    kind => items.extend(kind.item(0).map(|item| Target::Value(field, item))),
                },
                Member::Anything => {
                    table.is_open = true;
                    inherited.push(member);
                }
            }
        }
        // No pattern tells the keys of an entry from the declared keys beside it.
        table.is_open |= !words.is_empty() && !entries.is_empty() && inherited.is_empty();
        for (word, mut targets, mut longer, is_offered) in words {
            if targets.is_empty() {
                targets.extend(&entries);
            }
            longer.extend(&inherited);
            table
                .steps
                .push((Step::Word(word), self.slot(targets, longer), is_offered));
        }
        for &item in &items {
            self.slot(vec![item], Vec::new());
        }
        for (step, targets, carried) in [
            (Step::Item, items, Vec::new()),
            (Step::Entry, entries, inherited),
        ] {
            if !targets.is_empty() {
                table.steps.push((step, self.slot(targets, carried), true));
            }
        }
        for (field, of) in enums.into_iter().filter(|_| origin.picked.is_none()) {
            let variants = graph[of].valid(graph[field].rules()).iter();
            let narrowed = |(index, _)| {
                (
                    index,
                    self.table(Origin {
                        picked: Some((of, index)),
                        ..origin.clone()
                    }),
                )
            };
            table.variants.push(Variants {
                of,
                tables: variants.map(narrowed).collect(),
            });
        }
        table
    }

    fn unfold(&self, origin: &Origin<'a>) -> Unfolded<'a> {
        let mut unfolded = Unfolded {
            members: origin.carried.clone(),
            has_table: !origin.carried.is_empty(),
            ..Unfolded::default()
        };
        let mut visited = Vec::new();
        for &target in &origin.targets {
            self.unfold_target(target, origin.picked, &mut visited, &mut unfolded);
        }
        let mut seen = std::collections::HashSet::new();
        unfolded.members.retain(|member| seen.insert(*member));
        unfolded
    }

    fn unfold_target(
        &self,
        target: Target,
        picked: Option<(EnumId, usize)>,
        visited: &mut Vec<Target>,
        into: &mut Unfolded<'a>,
    ) {
        let graph = self.graph;
        if visited.contains(&target) {
            return;
        }
        visited.push(target);
        into.targets.push(target);
        let (field, ty) = match target {
            Target::Value(field, ty) if !graph[ty].kind.is_open() => (field, ty),
            Target::Tag(..) => return,
            _ => {
                into.targets.push(Target::Anything);
                into.members.push(Member::Anything);
                return into.has_table = true;
            }
        };
        let value_of = |field: FieldId| Target::Value(field, graph[field].ty);
        into.has_table |= !graph[ty].kind.is_scalar()
            && (!matches!(graph[ty].kind, Kind::Enum(_)) || graph.declares_keys(ty));
        match &graph[ty].kind {
            Kind::Section(section) => {
                for id in graph[*section].fields() {
                    let (target, own) = (value_of(id), graph[id].attributes());
                    if graph[id].is_flattened() {
                        // It adds keys, but no other way to write the section around it.
                        let outer = std::mem::take(&mut into.targets);
                        self.unfold_target(target, picked, visited, into);
                        into.targets = outer;
                        continue;
                    }
                    let aliases = own
                        .aliases
                        .iter()
                        .map(|alias| (&*alias.name, !alias.deprecated));
                    let names = [(&*graph[id].name, true)].into_iter().chain(aliases);
                    into.members
                        .extend(names.map(|(rest, is_current)| Member::Name {
                            rest,
                            target,
                            is_offered: is_current && !own.internal,
                        }));
                }
                if let Some(inner) = graph[*section].shorthand {
                    self.unfold_target(value_of(inner), picked, visited, into);
                }
            }
            Kind::Enum(id) => {
                let of = &graph[*id];
                let named = |rest, target, is_offered| Member::Name {
                    rest,
                    target,
                    is_offered,
                };
                into.members.extend(
                    of.tagging
                        .tag()
                        .map(|tag| named(tag, Target::Tag(field, ty), true)),
                );
                if graph.declares_keys(ty) {
                    into.enums.push((field, *id));
                }
                let variants = of.valid(graph[field].rules()).iter();
                for (_, variant) in variants
                    .filter(|(index, _)| picked.is_none_or(|(of, own)| of != *id || own == *index))
                {
                    let target = variant.payload.map(value_of);
                    match (&of.tagging, target) {
                        (Tagging::External, _) => {
                            into.members.extend(variant.names().map(|name| {
                                named(name, target.unwrap_or(Target::Anything), target.is_some())
                            }))
                        }
                        (Tagging::Adjacent { content, .. }, Some(target)) => {
                            into.members.push(named(content, target, true))
                        }
                        (_, Some(target)) => self.unfold_target(target, picked, visited, into),
                        (_, None) => {}
                    }
                }
            }
            kind if !kind.is_scalar() => into.members.push(Member::Contents(field, ty)),
            _ => {}
        }
    }
}
