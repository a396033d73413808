//! Finds the keys whose values differ between the trees of two releases.

use super::ChangedValue;
use crate::export::{Diff, Impact};
use crate::inspect::Row;
use crate::merge::{Flags, NodeId, Outcome, Step, Tree};
use crate::name;
use crate::report::secrecy::{Sensitivity, Shown};
use crate::report::{Origin, Problem};
use crate::scalar::Numeric;
use crate::schema::{ANY_ENTRY, ANY_ITEM, KeySyntax, Kind, Preset};
use std::collections::{HashMap, HashSet};

/// The rows of one key in the two trees. At least one of them is there.
pub(super) struct Difference {
    pub old: Option<Row>,
    pub new: Option<Row>,
}

/// Finds the row of the new tree that continues an old one.
pub(super) struct Successors<'a> {
    tree: &'a Tree,
    rows: Vec<Row>,
    by_key: HashMap<String, usize>,
    /// For the rows that a source sets, by the place where it does.
    by_origin: HashMap<String, usize>,
    by_node: HashMap<NodeId, usize>,
}

impl<'a> Successors<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let rows = Row::all(tree, Tree::ROOT);
        let places = || rows.iter().zip(0..);
        Self {
            tree,
            by_key: places().map(|(row, at)| (row.key.clone(), at)).collect(),
            by_origin: places()
                .filter_map(|(row, at)| Some((line_of(tree, row)?, at)))
                .collect(),
            by_node: places().map(|(row, at)| (row.node, at)).collect(),
            rows,
        }
    }

    /// The row of the same key, or else of the key that has taken over its line or its name.
    pub fn of(&self, old_tree: &Tree, old: &Row) -> Option<&Row> {
        let by_name = || {
            // An entry of a map has no alias, and looking for one would go through the whole map.
            let is_entry = matches!(old_tree[old.node].step, Step::Entry { .. });
            let node =
                (!is_entry).then(|| self.tree.find(Tree::ROOT, &old.key, KeySyntax::Keys))??;
            let section = self.tree.graph.section_of(self.tree[node].ty);
            let shorthand =
                section.and_then(|id| self.tree.follow(node, &[self.tree.graph[id].shorthand?]));
            self.by_node.get(&shorthand.unwrap_or(node))
        };
        let by_origin = || self.by_origin.get(&line_of(old_tree, old)?);
        Some(
            &self.rows[*self
                .by_key
                .get(&old.key)
                .or_else(by_origin)
                .or_else(by_name)?],
        )
    }
}

/// Where a source sets a row.
fn origin_of(tree: &Tree, row: &Row) -> Option<Origin> {
    tree.is_set(row.node).then(|| tree.origin(row.node))
}

/// The place of a row's value, if a file has it.
fn line_of(tree: &Tree, row: &Row) -> Option<String> {
    origin_of(tree, row)
        .filter(|origin| origin.line().is_some())
        .map(|origin| origin.to_string())
}

/// Whether a load refuses the value of a node, or misses it.
fn is_refused(tree: &Tree, node: NodeId) -> bool {
    let is_wrong = |node: NodeId| {
        tree[node].outcome == Outcome::Invalid || tree[node].flags.contains(Flags::REJECTED)
    };
    is_wrong(node)
        || tree
            .list_items(node)
            .is_some_and(|items| items.iter().any(|item| is_refused(tree, item)))
}

/// Whether the value of a node is a default that the schema does not know.
fn is_unknown(tree: &Tree, node: NodeId) -> bool {
    tree[node].outcome == Outcome::Opaque
}

/// What the docs say in place of a default that the schema does not know.
fn words_for_default(tree: &Tree, node: NodeId) -> Option<Shown> {
    let is_unknown_default =
        is_unknown(tree, node) && tree[node].is_whole_field() && !tree.is_set(node);
    match is_unknown_default.then(|| Preset::of_field(tree.field(node)))?? {
        Preset::Described(words) => Some(Shown::own(words)),
        _ => None,
    }
}

/// Whether the diff has a change of a node's key, or of one around it, that may alter a value.
fn is_in_diff(tree: &Tree, row: &Row, changed_keys: &HashSet<String>) -> bool {
    let (mut key, nodes) = (String::new(), Vec::from_iter(tree.ancestors(row.node)));
    let mut keys = nodes.into_iter().rev().skip(1).map(|node| {
        let is_in_tuple = tree
            .parent(node)
            .is_some_and(|list| matches!(tree.kind(list), Kind::Tuple(_)));
        match tree[node].step {
            Step::Item(_) if !is_in_tuple => name::extend(&mut key, ANY_ITEM),
            Step::Entry { .. } => name::extend(&mut key, ANY_ENTRY),
            _ => name::extend(&mut key, &tree.step_text(node)),
        }
        let tag = tree.enum_of(node).and_then(|of| of.tagging.tag());
        [
            name::fold(&key),
            name::fold(&name::join(&key, tag.unwrap_or_default())),
        ]
    });
    keys.any(|keys| keys.iter().any(|key| changed_keys.contains(key)))
}

pub(super) fn differences(
    old: &Tree,
    new: &Tree,
    diff: &Diff,
    refused: &[Problem],
) -> Vec<Difference> {
    let changes = diff
        .changes()
        .iter()
        .filter(|change| change.impact() != Impact::Compatible);
    let changed_keys: HashSet<_> = changes.map(|change| name::fold(change.key())).collect();
    let place = |origin: &Origin| (origin.source().to_owned(), origin.line());
    let refused_places: HashSet<_> = refused
        .iter()
        .filter_map(Problem::origin)
        .map(place)
        .collect();
    let (successors, mut continued, mut found) = (Successors::new(new), HashSet::new(), Vec::new());

    for was in Row::all(old, Tree::ROOT) {
        let is = successors.of(old, &was);
        continued.extend(is.map(|row| row.node));
        let origin = origin_of(old, &was).or_else(|| origin_of(new, is?));
        let differs = match is {
            _ if is_refused(old, was.node) => false,
            Some(is) if is_refused(new, is.node) => false,
            // A default may be random or unknown, and then only the diff can say that it has changed.
            Some(is) if origin.is_none() => {
                let is_unknown = is_unknown(old, was.node) || is_unknown(new, is.node);
                (is_unknown || !is_same(old, &was, new, is)) && is_in_diff(new, is, &changed_keys)
            }
            Some(is) => !is_same(old, &was, new, is),
            // A setting that is dropped without an error is lost. So is an entry of a map's default.
            None => match &origin {
                Some(origin) => {
                    was.text().is_some()
                        && !refused_places.contains(&place(origin))
                        && !has_refused_holder(new, &was)
                }
                None => {
                    is_entry(old, was.node)
                        && new.graph.find(&was.key, KeySyntax::Keys).is_some()
                        && is_in_diff(old, &was, &changed_keys)
                }
            },
        };
        if differs {
            found.push(Difference {
                new: is.cloned(),
                old: Some(was),
            });
        }
    }
    // An entry that a default has gained, or a key of a section that is now there by default.
    for is in successors
        .rows
        .iter()
        .filter(|row| !continued.contains(&row.node))
    {
        let is_of_variant = new
            .ancestors(is.node)
            .any(|node| matches!(new[node].step, Step::Variant(_)));
        if is.text().is_some()
            && !new.is_set(is.node)
            && !is_of_variant
            && is_in_diff(new, is, &changed_keys)
            && old
                .graph
                .find(&is.key, KeySyntax::Keys)
                .is_some_and(|known| known.ends_in_name != is_entry(new, is.node))
            && !is_inside_unknown(old, is)
        {
            found.push(Difference {
                old: None,
                new: Some(is.clone()),
            });
        }
    }
    found
}

fn is_entry(tree: &Tree, node: NodeId) -> bool {
    matches!(tree[node].step, Step::Entry { .. })
}

/// The node of the longest start of a row's key that another tree has.
fn nearest_node(tree: &Tree, row: &Row) -> Option<NodeId> {
    let mut ends = row.key.rmatch_indices('.').map(|(at, _)| at);
    ends.find_map(|end| tree.find(Tree::ROOT, &row.key[..end], KeySyntax::Keys))
}

fn has_refused_holder(tree: &Tree, row: &Row) -> bool {
    nearest_node(tree, row).is_some_and(|node| is_refused(tree, node))
}

fn is_inside_unknown(tree: &Tree, row: &Row) -> bool {
    nearest_node(tree, row).is_some_and(|node| is_unknown(tree, node))
}

pub(super) fn is_same(old: &Tree, was: &Row, new: &Tree, is: &Row) -> bool {
    is_same_value((old, was.node), (new, is.node)).unwrap_or_else(|| was.text() == is.text())
}

/// Compares what the text cannot: numbers in different units, and variants that were renamed.
fn is_same_value((old, was): (&Tree, NodeId), (new, is): (&Tree, NodeId)) -> Option<bool> {
    if let Some((before, after)) = old.list_items(was).zip(new.list_items(is)) {
        let is_same = |(was, is)| {
            is_same_value((old, was), (new, is)).unwrap_or_else(|| old.text(was) == new.text(is))
        };
        return Some(before.len() == after.len() && before.iter().zip(after.iter()).all(is_same));
    }
    let variant = |tree: &Tree, node: NodeId| match tree[node].outcome {
        Outcome::Choice(index) => Some(index as usize),
        _ if tree.enum_of(node)?.tagging == crate::schema::Tagging::Untagged => None,
        _ => Some(tree.variant(node)?.0),
    };
    match (old[was].outcome, new[is].outcome) {
        (Outcome::Number(before), Outcome::Number(after)) if old.kind(was) == new.kind(is) => {
            Some(before == after)
        }
        (Outcome::Number(_), Outcome::Number(_)) => {
            let read = |tree: &Tree, node| Numeric::Float64.read(&tree.text(node)?, None).ok();
            (old.text(was) != new.text(is))
                .then(|| read(old, was).is_some() && read(old, was) == read(new, is))
        }
        (Outcome::Null | Outcome::Absent, Outcome::Null | Outcome::Absent) => Some(true),
        _ => {
            let name = &old.enum_of(was)?.variants[variant(old, was)?].name;
            Some(new.enum_of(is)?.find(name, true) == Some(variant(new, is)?))
        }
    }
}

impl Difference {
    pub fn shown(
        &self,
        old: &Tree,
        new: &Tree,
        pin: Option<String>,
        file_has_sections: bool,
    ) -> ChangedValue {
        let sides = [(old, &self.old), (new, &self.new)];
        // A value that is secret in either release is hidden in both, as it may well be the same.
        let is_secret = self.is_secret(old, new);
        let is_set = sides
            .iter()
            .find_map(|(tree, row)| origin_of(tree, row.as_ref()?));
        let [before, after] = sides.map(|(tree, row)| {
            let row = row.as_ref()?;
            if let Some(words) = words_for_default(tree, row.node) {
                return Some(words);
            }
            match (tree[row.node].outcome, tree.kind(row.node)) {
                _ if is_secret => row.shown(tree).map(|_| Shown::HIDDEN),
                // Where the unit has changed, both bare numbers would be the same.
                (Outcome::Number(number), Kind::Number(numeric)) => {
                    Some(Shown::own(numeric.human(number)))
                }
                (Outcome::List(items), _) if items.len() == 0 => Some("[]".into()),
                _ => row.shown(tree),
            }
        });
        let key = sides
            .iter()
            .rev()
            .find_map(|(tree, row)| Some(row.as_ref()?.shown_key(tree)));
        ChangedValue {
            key: key.unwrap_or_default(),
            old: before,
            new: after,
            origin: is_set,
            pin,
            file_has_sections,
        }
    }

    pub fn is_secret(&self, old: &Tree, new: &Tree) -> bool {
        let is_secret = |tree, row: &Option<Row>| {
            row.as_ref()
                .is_some_and(|row| row.sensitivity(tree) == Sensitivity::Secret)
        };
        is_secret(old, &self.old) || is_secret(new, &self.new)
    }
}
