//! What a watch keeps of a load, to compare it with the next one. It is far smaller than the tree.

use crate::inspect::Row;
use crate::merge::{Flags, NodeId, Outcome, Step, Tree};
use crate::report::secrecy::{Raw, Sensitivity, Shown};
use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::LazyLock;

/// One line for each key of a valid configuration. It holds no secret.
#[derive(Default)]
pub(super) struct Listing {
    lines: Vec<Line>,
    /// The key and the value of each line as they may be shown, with nothing between them.
    text: String,
}

struct Line {
    /// Hashes of the full key, and of all that makes two values differ.
    key: u64,
    content: u64,
    /// Where the key and the value end in the listing's text.
    ends: [u32; 2],
    node: NodeId,
    kind: LineKind,
    sensitivity: Sensitivity,
    needs_restart: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LineKind {
    Value,
    NoValue,
    EmptyList,
    /// The order of a map's entries. Only a map with the same names has a line of the same key.
    Order,
}

/// One line of a listing.
#[derive(Clone, Copy)]
pub(super) struct Listed<'a> {
    listing: &'a Listing,
    index: usize,
}

/// The places in the old and in the new listing of a key that has changed.
pub(super) type Difference = [Option<u32>; 2];

impl Listing {
    pub fn new(tree: &Tree) -> Self {
        let mut listing = Self::default();
        Row::each(tree, Tree::ROOT, &mut |row| listing.add_row(tree, &row));
        tree.each_node(Tree::ROOT, &mut |node| {
            if tree[node].flags.contains(Flags::IN_OWN_ORDER) {
                listing.add_order(tree, node);
            }
        });
        listing
    }

    fn add_row(&mut self, tree: &Tree, row: &Row) {
        let sensitivity = row.sensitivity(tree);
        // A key without a value is as good as none, but a map with such an entry has one more name.
        let own = tree[row.node];
        let empty_entry = match (own.step, own.outcome) {
            _ if own.flags.contains(Flags::FIELD) => None,
            (Step::Entry { .. }, Outcome::Null | Outcome::Absent) => Some("null"),
            (Step::Entry { .. }, Outcome::Map(_)) => Some("{}"),
            _ => None,
        };
        let (kind, value) = match row.text() {
            None => match empty_entry {
                Some(text) => (LineKind::Value, Shown::own(text)),
                None => (LineKind::NoValue, Shown::default()),
            },
            Some(_) if row.is_empty_list(tree) => (
                LineKind::EmptyList,
                Shown::quoted(Raw::new("[]"), sensitivity),
            ),
            Some(text) => (LineKind::Value, Shown::quoted(text, sensitivity)),
        };
        // In a `Value`, a list and a text may have the same canonical text.
        let is_list = matches!(own.outcome, Outcome::List(_)) && tree.kind(row.node).is_open();
        let ends = self.add_texts([&row.shown_key(tree), &value]);
        self.lines.push(Line {
            key: identity(tree, row),
            content: hash((row.content(), empty_entry, is_list)),
            ends,
            node: row.node,
            kind,
            sensitivity,
            needs_restart: needs_restart(tree, row.node),
        });
    }

    fn add_order(&mut self, tree: &Tree, map: NodeId) {
        let names = (tree.children(map).iter()).map(|entry| hash(tree.step_text(entry)));
        let in_any_order = names.clone().fold(0, u64::wrapping_add);
        let ends = self.add_texts([&tree.key(map), ""]);
        self.lines.push(Line {
            key: hash((tree.key_below(Tree::ROOT, map), in_any_order)),
            content: names.fold(0, |before, name| hash((before, name))),
            ends,
            node: map,
            kind: LineKind::Order,
            sensitivity: Sensitivity::Public,
            needs_restart: needs_restart(tree, map),
        });
    }

    fn add_texts(&mut self, texts: [&str; 2]) -> [u32; 2] {
        texts.map(|text| {
            self.text.push_str(text);
            self.text.len() as u32
        })
    }

    pub fn line(&self, index: u32) -> Listed<'_> {
        Listed {
            listing: self,
            index: index as usize,
        }
    }

    /// The lines that differ, first those that the newer listing has. A key without a value may lack
    /// its line.
    pub fn differences(&self, newer: &Self) -> Vec<Difference> {
        let keys = self.lines.iter().map(|line| line.key);
        let mut unmatched: HashMap<u64, u32> = keys.zip(0..).collect();
        let mut differences = Vec::new();
        let mut compare = |old: Option<u32>, new: Option<u32>| {
            let is_matched = old.is_some() && new.is_some();
            let content = |listing: &Self, index: Option<u32>| {
                let line = &listing.lines[index? as usize];
                match line.kind {
                    LineKind::NoValue => None,
                    LineKind::Order if !is_matched => None,
                    _ => Some(line.content),
                }
            };
            if content(self, old) != content(newer, new) {
                differences.push([old, new]);
            }
        };
        for (line, index) in newer.lines.iter().zip(0..) {
            compare(unmatched.remove(&line.key), Some(index));
        }
        for (line, index) in self.lines.iter().zip(0..) {
            if unmatched.contains_key(&line.key) {
                compare(Some(index), None);
            }
        }
        differences
    }
}

impl<'a> Listed<'a> {
    fn line(self) -> &'a Line {
        &self.listing.lines[self.index]
    }

    pub fn key(self) -> &'a str {
        let before = self.listing.lines[..self.index].last();
        let start = before.map_or(0, |line| line.ends[1]);
        &self.listing.text[start as usize..self.line().ends[0] as usize]
    }

    /// The value, where it may show no more than `sensitivity` allows.
    pub fn value(self, sensitivity: Sensitivity) -> Shown {
        let [start, end] = self.line().ends.map(|end| end as usize);
        let own = &self.listing.text[start..end];
        match sensitivity > self.sensitivity() {
            true => Shown::value(Raw::new(own), sensitivity),
            false => Shown::own(own),
        }
    }

    pub fn kind(self) -> LineKind {
        self.line().kind
    }

    pub fn sensitivity(self) -> Sensitivity {
        self.line().sensitivity
    }

    pub fn needs_restart(self) -> bool {
        self.line().needs_restart
    }

    /// The node in the tree that the listing was made of.
    pub fn node(self) -> NodeId {
        self.line().node
    }
}

/// A hash of a row's key. The entry `a.b` has the same key as the entry `b` of `a`, so the lengths of
/// the entries' names count too.
fn identity(tree: &Tree, row: &Row) -> u64 {
    let nodes = tree.ancestors(row.node);
    nodes.fold(hash(&row.key), |known, node| match tree[node].step {
        Step::Entry { name, .. } => hash((known, name.len())),
        _ => known,
    })
}

/// The seed is secret, so no input can aim at a collision.
fn hash(value: impl Hash) -> u64 {
    static SEED: LazyLock<RandomState> = LazyLock::new(RandomState::new);
    SEED.hash_one(value)
}

fn needs_restart(tree: &Tree, node: NodeId) -> bool {
    tree.ancestors(node)
        .any(|node| tree.field(node).attributes().restart)
}
