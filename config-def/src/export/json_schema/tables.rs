//! What each table of a file accepts, one dotted word at a time.
//!
//! Several declarations can meet in one table: flattened fields, the variants of an enum, and names
//! that start with the same word. A table is the set of them, and equal sets are one table. So the
//! number of tables follows the size of the graph, however its types repeat.

use super::members::{FirstSteps, KeyMeaning, NameWord, Seed, TableMember, Unfolded};
use crate::schema::{EnumId, FieldId, Graph, LoaderFacts, TypeId};
use std::collections::HashMap;

pub(super) type TableId = usize;
pub(super) type SlotId = usize;

/// What makes two tables one: their members, the variant that they are held to, and being the root.
type TableIdentity<'a> = (Vec<TableMember<'a>>, Option<(EnumId, usize)>, bool);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PatternStep<'a> {
    Word(&'a str),
    /// The index of any item of a list.
    Item,
    /// The name of any entry of a map.
    Entry,
}

/// All that may stand at one key.
pub(super) struct KeySlot {
    pub meanings: Vec<KeyMeaning>,
    /// The table that may stand there.
    pub table: Option<TableId>,
}

#[derive(Default)]
pub(super) struct KeyTable<'a> {
    /// Each step with where it leads, and whether editors should offer it.
    pub steps: Vec<(PatternStep<'a>, SlotId, bool)>,
    /// Any other key passes.
    pub is_open: bool,
    /// It is the top level of a file.
    pub is_root: bool,
    pub variants: Vec<VariantTables>,
}

/// An enum in a table: for each variant, the same table without the keys of the others.
pub(super) struct VariantTables {
    pub of: EnumId,
    pub tables: Vec<(usize, TableId)>,
}

pub(super) struct KeyTables<'a> {
    graph: &'a Graph,
    pub tables: Vec<KeyTable<'a>>,
    pub slots: Vec<KeySlot>,
    /// The tables whose steps are still to be worked out.
    pending: Vec<(TableId, Seed<'a>)>,
    known_tables: HashMap<TableIdentity<'a>, TableId>,
    known_slots: HashMap<(Vec<KeyMeaning>, Vec<TableMember<'a>>), SlotId>,
}

impl KeySlot {
    /// Whether the key is only the start of longer names.
    pub fn is_only_a_table(&self) -> bool {
        self.meanings.is_empty()
    }
}

impl KeyTable<'_> {
    pub fn entry(&self) -> Option<SlotId> {
        self.steps
            .iter()
            .find(|(step, ..)| *step == PatternStep::Entry)
            .map(|&(_, slot, _)| slot)
    }
}

impl<'a> KeyTables<'a> {
    pub const ROOT: TableId = 0;

    pub fn new(graph: &'a Graph, facts: &'a LoaderFacts) -> Self {
        let whole = KeyMeaning::Value(Graph::ROOT, graph.root_type());
        let named = |rest: &'a str, meaning, is_offered| TableMember::Name {
            rest,
            meaning,
            is_offered,
        };
        let includes = facts
            .includes
            .iter()
            .map(|key| named(key, KeyMeaning::Anything, true));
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
            .map(|key| named(key, KeyMeaning::Anything, false));
        let mut this = Self {
            graph,
            tables: Vec::new(),
            slots: Vec::new(),
            pending: Vec::new(),
            known_tables: HashMap::new(),
            known_slots: HashMap::new(),
        };
        let carried = includes.chain(overrides).chain(ignored).collect();
        this.table(Seed {
            meanings: vec![whole],
            carried,
            picked: None,
            is_root: true,
        });
        while let Some((id, seed)) = this.pending.pop() {
            this.tables[id] = this.fill(&seed);
        }
        this
    }

    /// The slot of an item of a list or tuple that some slot has.
    pub fn slot_of_item(&self, field: FieldId, item: TypeId) -> SlotId {
        self.known_slots[&(vec![KeyMeaning::Value(field, item)], Vec::new())]
    }

    fn table(&mut self, seed: Seed<'a>) -> TableId {
        let key = (seed.unfold(self.graph).members, seed.picked, seed.is_root);
        *self.known_tables.entry(key).or_insert_with(|| {
            self.tables.push(KeyTable::default());
            self.pending.push((self.tables.len() - 1, seed));
            self.tables.len() - 1
        })
    }

    fn slot(&mut self, meanings: Vec<KeyMeaning>, carried: Vec<TableMember<'a>>) -> SlotId {
        let key = (meanings.clone(), carried.clone());
        if let Some(&id) = self.known_slots.get(&key) {
            return id;
        }
        let seed = Seed {
            meanings,
            carried,
            ..Seed::default()
        };
        let Unfolded {
            meanings,
            has_table,
            ..
        } = seed.unfold(self.graph);
        let table = has_table.then(|| self.table(seed));
        self.slots.push(KeySlot { meanings, table });
        self.known_slots.insert(key, self.slots.len() - 1);
        self.slots.len() - 1
    }

    fn fill(&mut self, seed: &Seed<'a>) -> KeyTable<'a> {
        let graph = self.graph;
        let Unfolded { members, enums, .. } = seed.unfold(graph);
        let FirstSteps {
            words,
            items,
            entries,
            any_name,
            ..
        } = FirstSteps::new(graph, &members);
        // No pattern tells the keys of an entry from the declared keys beside it.
        let has_mixed_keys = !words.is_empty() && !entries.is_empty() && any_name.is_empty();
        let is_open = has_mixed_keys || members.contains(&TableMember::Anything);
        let mut table = KeyTable {
            is_open,
            is_root: seed.is_root,
            ..KeyTable::default()
        };
        for NameWord {
            text,
            meanings,
            longer,
            is_offered,
        } in words
        {
            let meanings = if meanings.is_empty() {
                entries.clone()
            } else {
                meanings
            };
            let slot = self.slot(meanings, [longer, any_name.clone()].concat());
            table
                .steps
                .push((PatternStep::Word(text), slot, is_offered));
        }
        // The schema of an array refers to each of its items alone.
        for &item in &items {
            self.slot(vec![item], Vec::new());
        }
        if !items.is_empty() {
            table
                .steps
                .push((PatternStep::Item, self.slot(items, Vec::new()), true));
        }
        if !entries.is_empty() {
            table
                .steps
                .push((PatternStep::Entry, self.slot(entries, any_name), true));
        }
        for (field, of) in enums.into_iter().filter(|_| seed.picked.is_none()) {
            let mut tables = Vec::new();
            for (index, _) in graph[of].valid(graph[field].rules()).iter() {
                let picked = Some((of, index));
                tables.push((
                    index,
                    self.table(Seed {
                        picked,
                        ..seed.clone()
                    }),
                ));
            }
            table.variants.push(VariantTables { of, tables });
        }
        table
    }
}
