//! What a reload changes, and whether a `restart` key forbids that.

use crate::inspect::{Record, Row, differences};
use crate::merge::Tree;
use crate::report::Problem;
use crate::report::messages::KeyMessage;
use crate::report::secrecy::{Sensitivity, Shown};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt;

/// What a reload changed. It dereferences to the keys, and displays one line for each, such as
/// `pool.size: 4 -> 8`. It holds no secret.
///
/// A list of plain values is one key. In other lists and in maps, each key of an item is one.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Changes {
    keys: Vec<String>,
    /// The old and the new value of each key, safe to print.
    values: Vec<[Shown; 2]>,
}

/// A valid configuration with one row for each key, for comparing it with the next one.
pub(crate) struct ListedConfig {
    pub record: Box<Record>,
    /// A hash of each row. Rows are as large as the tree, so a reload makes only those that changed.
    hashes: HashSet<u64>,
}

impl Changes {
    /// Whether a key changed, or any key below it.
    pub fn affects(&self, key: &str) -> bool {
        let mut rests = self.keys.iter().filter_map(|own| own.strip_prefix(key));
        rests.any(|rest| rest.is_empty() || rest.starts_with('.'))
    }

    /// The changes of several reloads as one: each key goes from its first old value to its last new one.
    pub(super) fn combine<'a>(reloads: impl IntoIterator<Item = &'a Self>) -> Self {
        let (mut all, mut indexes) = (Self::default(), HashMap::new());
        for (key, values) in (reloads.into_iter()).flat_map(|it| it.keys.iter().zip(&it.values)) {
            let index = *indexes.entry(key).or_insert(all.keys.len());
            if index == all.keys.len() {
                all.keys.push(key.clone());
                all.values.push(values.clone());
            }
            all.values[index][1].clone_from(&values[1]);
        }
        all
    }

    /// Fails with a problem for each changed key that needs a restart.
    pub(super) fn between(old: &ListedConfig, new: &ListedConfig) -> Result<Self, Vec<Problem>> {
        let (mut changes, mut refusals) = (Self::default(), Vec::new());
        let (old_rows, new_rows) = (old.rows_not_in(new), new.rows_not_in(old));
        for (before, after) in changed_rows(&old_rows, &new_rows) {
            let sides = [(old, before), (new, after)]
                .map(|(listing, row)| Some((&listing.record.tree, row?)));
            // If the old or the new value is hidden, so is the other, since it would hint at the first.
            let sensitivity = sides
                .iter()
                .flatten()
                .map(|(tree, row)| row.sensitivity(tree))
                .max()
                .unwrap_or(Sensitivity::Secret);
            let values = [before, after].map(|row| {
                row.and_then(Row::text)
                    .map_or("no value".into(), |text| Shown::quoted(text, sensitivity))
            });
            let key = sides
                .iter()
                .flatten()
                .last()
                .map(|(tree, row)| row.shown_key(tree))
                .unwrap_or_default();
            if sides
                .iter()
                .flatten()
                .any(|(tree, row)| needs_restart(tree, row))
            {
                let problem = Problem::of(KeyMessage::NeedsRestart {
                    key: key.clone(),
                    change: values.clone(),
                })
                .about(&key);
                refusals.push(
                    match sides[1].filter(|(tree, row)| tree.winner(row.node).is_some()) {
                        Some((tree, row)) => problem.with_origin(tree.origin(row.node)),
                        None => problem,
                    },
                );
            }
            changes.keys.push(key.into());
            changes.values.push(values);
        }
        refusals.is_empty().then_some(changes).ok_or(refusals)
    }
}

/// An empty list has a row of its own. When it gains or loses items, their keys tell the change.
fn changed_rows<'a>(old: &'a [Row], new: &'a [Row]) -> Vec<(Option<&'a Row>, Option<&'a Row>)> {
    let mut pairs = differences(old, new);
    let rows = pairs.iter().filter_map(|&(old, new)| old.or(new));
    let keys: BTreeSet<&str> = rows.map(|row| &*row.key).collect();
    pairs.retain(|pair| match pair {
        (Some(row), None) | (None, Some(row))
            if row.text().is_some_and(|text| text.expose().is_empty()) =>
        {
            let inside = format!("{}.0", row.key);
            let mut later = keys.range::<&str, _>(&*inside..);
            !later.next().is_some_and(|key| key.starts_with(&inside))
        }
        _ => true,
    });
    pairs
}

impl ListedConfig {
    pub(super) fn warnings(&self) -> &[Problem] {
        &self.record.warnings
    }

    pub fn new(record: Box<Record>) -> Self {
        let mut hashes = HashSet::new();
        Row::each(&record.tree, Tree::ROOT, &mut |row| {
            _ = hashes.insert(row.content_hash())
        });
        Self { record, hashes }
    }

    /// The rows that another listing lacks, or has with another value.
    fn rows_not_in(&self, other: &Self) -> Vec<Row> {
        let mut rows = Vec::new();
        Row::each(&self.record.tree, Tree::ROOT, &mut |row| {
            if !other.hashes.contains(&row.content_hash()) {
                rows.push(row);
            }
        });
        rows
    }
}

fn needs_restart(tree: &Tree, row: &Row) -> bool {
    tree.ancestors(row.node)
        .any(|node| tree.field(node).attributes().restart)
}

impl std::ops::Deref for Changes {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.keys
    }
}

impl<'a> IntoIterator for &'a Changes {
    type Item = &'a String;
    type IntoIter = std::slice::Iter<'a, String>;

    fn into_iter(self) -> Self::IntoIter {
        self.keys.iter()
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (key, [from, to])) in self.keys.iter().zip(&self.values).enumerate() {
            let gap = if index == 0 { "" } else { "\n" };
            write!(f, "{gap}{key}: {from} -> {to}")?;
        }
        Ok(())
    }
}

/// Lists the keys.
impl fmt::Debug for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.keys.fmt(f)
    }
}
