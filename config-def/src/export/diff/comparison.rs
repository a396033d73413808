//! The state of one comparison.

use super::Impact;
use super::captures::Containers;
use super::entry_names::EntryKeys;
use crate::limits;
use crate::name;
use crate::scalar::Unit;
use crate::schema::{Attributes, FieldId, Graph, Kind, Rules, Schema, Secrecy, Type, TypeId};

/// The most steps of one comparison. Two types that hold themselves with cycles of different lengths
/// meet in very many pairs.
const MOST_STEPS: usize = 50 * limits::SCHEMA_KEYS;

/// One sentence about one key.
pub(super) struct DiffNote {
    pub key: String,
    pub impact: Impact,
    pub sentence: String,
    /// It comes from the [`Surroundings`], and not from the changed type alone.
    pub is_of_surroundings: bool,
}

pub(super) struct Comparison<'a> {
    pub old: &'a Schema,
    pub new: &'a Schema,
    pub notes: Vec<DiffNote>,
    pub containers: Containers<'a>,
    /// The keys of the entries of each map that the comparison is inside of.
    pub entries: Vec<EntryKeys>,
    /// The pairs of sections and enums that the comparison is inside of.
    pub around: Vec<(&'a Kind, &'a Kind, Surroundings)>,
    depth: usize,
    steps_left: usize,
}

/// A value in one of the two schemas.
#[derive(Clone)]
pub(super) struct Slot<'a> {
    pub graph: &'a Graph,
    /// The field that is the value, or whose list or map holds it.
    pub field: FieldId,
    pub ty: TypeId,
    pub key: String,
    pub secrecy: Secrecy,
}

/// The same value in both schemas.
#[derive(Clone)]
pub(super) struct Pair<'a> {
    pub old: Slot<'a>,
    pub new: Slot<'a>,
    /// For each name, flag and variable that can give the value: the unit of time that it implies in
    /// the old schema, and in the new.
    pub implied_units: Vec<[Option<Unit>; 2]>,
    pub surroundings: Surroundings,
}

/// What stands around a value, as far as that makes a harmless change matter.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Surroundings {
    /// What the value newly accepts may so far have gone elsewhere: to another variant of an untagged
    /// enum, or to a map of the same name.
    pub has_rival: bool,
    /// The value is in an entry of a map, whose name ends where a declared key starts.
    pub follows_entry_name: bool,
}

impl<'a> Slot<'a> {
    pub fn root(graph: &'a Graph) -> Self {
        Self {
            graph,
            field: Graph::ROOT,
            ty: graph.root_type(),
            key: String::new(),
            secrecy: Secrecy::default(),
        }
    }

    pub fn get(&self) -> &'a Type {
        &self.graph[self.ty]
    }

    pub fn kind(&self) -> &'a Kind {
        &self.get().kind
    }

    pub fn rules(&self) -> &'a Rules {
        self.graph[self.field].rules()
    }

    pub fn attributes(&self) -> &'a Attributes {
        self.graph[self.field].attributes()
    }

    /// Whether this is the field's whole value, and not an item in it.
    pub fn is_whole_field(&self) -> bool {
        self.graph[self.field].ty == self.ty
    }

    /// An item or an entry of this value.
    pub fn item(&self, ty: TypeId, step: &str) -> Self {
        let secrecy = self.secrecy.clone().enter_type(self.graph, ty);
        let is_entry = matches!(self.kind(), Kind::Map(_));
        Self {
            ty,
            key: name::join(&self.key, step),
            secrecy: if is_entry {
                secrecy.enter_map()
            } else {
                secrecy
            },
            ..*self
        }
    }

    /// A field of this section, or the data of a variant of this enum.
    pub fn enter(&self, field: FieldId, step: &str) -> Self {
        let (graph, ty) = (self.graph, self.graph[field].ty);
        Self {
            graph,
            field,
            ty,
            key: name::join(&self.key, step),
            secrecy: (self.secrecy.enter_named(graph, field, step)).enter_type(graph, ty),
        }
    }
}

impl<'a> Pair<'a> {
    /// Two values inside these.
    pub fn inner(&self, old: Slot<'a>, new: Slot<'a>) -> Self {
        Self {
            old,
            new,
            implied_units: self.implied_units.clone(),
            surroundings: self.surroundings,
        }
    }
}

impl<'a> Comparison<'a> {
    pub fn run(old: &'a Schema, new: &'a Schema) -> Vec<DiffNote> {
        let mut comparison = Self {
            old,
            new,
            notes: Vec::new(),
            containers: Containers::default(),
            entries: Vec::new(),
            around: Vec::new(),
            depth: 0,
            steps_left: MOST_STEPS,
        };
        comparison.compare_loaders();
        comparison.compare_values(&Pair {
            old: Slot::root(old.graph()),
            new: Slot::root(new.graph()),
            implied_units: Vec::new(),
            surroundings: Surroundings::default(),
        });
        if comparison.steps_left == 0 {
            let sentence = "The types hold themselves in such different ways that not all of them \
                            could be compared.";
            comparison.note("", Impact::Breaking, sentence);
        }
        comparison.notes
    }

    pub fn note(&mut self, key: &str, impact: Impact, sentence: impl Into<String>) {
        self.notes.push(DiffNote {
            key: key.into(),
            impact,
            sentence: sentence.into(),
            is_of_surroundings: false,
        });
    }

    /// Notes that a change which is harmless in itself gives another result where it stands.
    pub fn note_of_surroundings(&mut self, key: &str, sentence: impl Into<String>) {
        self.notes.push(DiffNote {
            key: key.into(),
            impact: Impact::Behaviour,
            sentence: sentence.into(),
            is_of_surroundings: true,
        });
    }

    /// Notes that the new schema accepts something that the old one refused.
    pub fn note_wider(&mut self, key: &str, around: Surroundings, sentence: impl Into<String>) {
        self.note(key, Impact::Compatible, sentence);
        if around.has_rival {
            let sentence = "So it may take values that another variant or key read before.";
            self.note_of_surroundings(key, sentence);
        }
    }

    /// Counts work. Once this has given `false`, the diff says that it is incomplete.
    pub fn spend(&mut self, steps: usize) -> bool {
        self.steps_left = self.steps_left.saturating_sub(steps);
        self.steps_left > 0
    }

    /// Runs `compare` for a pair, unless the comparison is already inside the same two types.
    pub fn descend(&mut self, pair: &Pair<'a>, compare: impl FnOnce(&mut Self)) {
        if self.depth > limits::SCHEMA_DEPTH {
            self.steps_left = 0;
        }
        let here = (pair.old.kind(), pair.new.kind(), pair.surroundings);
        let is_named = |kind: &Kind| matches!(kind, Kind::Section(_) | Kind::Enum(_));
        let may_repeat = is_named(here.0) && is_named(here.1);
        if !self.spend(1 + pair.new.key.len() / 16) || (may_repeat && self.around.contains(&here)) {
            return;
        }
        let is_repeat =
            may_repeat && (self.around.iter()).any(|&(old, new, _)| (old, new) == (here.0, here.1));
        let first = self.notes.len();
        self.around.push(here);
        self.depth += 1;
        compare(self);
        self.depth -= 1;
        self.around.pop();
        // The changes of a type that holds itself are noted where it first stands. Further in, only the
        // notes that come from other surroundings are kept.
        if is_repeat {
            let inner = self.notes.split_off(first).into_iter();
            (self.notes).extend(inner.filter(|note| note.is_of_surroundings));
        }
    }

    /// The worst impact between two values, without noting anything.
    pub fn try_out(&mut self, pair: &Pair<'a>) -> Option<Impact> {
        let first = self.notes.len();
        self.compare_values(pair);
        self.notes.drain(first..).map(|note| note.impact).max()
    }
}

/// Names in backticks, with commas between them. Beyond a few, the rest are counted.
pub(super) fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const MOST: usize = 12;
    let mut names = names.into_iter().map(|name| format!("`{}`", name.as_ref()));
    let shown = Vec::from_iter(names.by_ref().take(MOST)).join(", ");
    match names.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
