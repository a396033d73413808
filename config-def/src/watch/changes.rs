//! What a reload changes, and whether a `restart` key forbids that.

use super::listing::{Difference, LineKind, Listed, Listing};
use crate::limits::KEPT_PROBLEMS;
use crate::merge::Tree;
use crate::report::Problem;
use crate::report::messages::KeyMessage;
use crate::report::secrecy::{Sensitivity, Shown};
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::{Arc, OnceLock};

/// What a reload changed. It dereferences to the keys, and displays one line for each, such as
/// `pool.size: 4 -> 8`. It holds no secret.
///
/// A list of plain values is one key. In other lists and in maps, each key of an item is one.
#[derive(Clone, Default)]
pub struct Changes {
    /// Three lines for each key: its name, its old value and its new one, all safe to print.
    lines: Arc<String>,
    count: usize,
    /// They take more room than the lines, so the history's copy never makes them.
    keys: OnceLock<Vec<String>>,
    /// Too many keys changed to remember them, so any key counts as changed.
    is_all: bool,
}

/// A key's line in the old and in the new listing. It has at least one.
#[derive(Clone, Copy)]
struct Change<'a>([Option<Listed<'a>>; 2]);

impl Changes {
    /// How many keys changed.
    pub fn len(&self) -> usize {
        self.count
    }

    /// Whether no key changed.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Whether a key changed, or any key below it.
    pub fn affects(&self, key: &str) -> bool {
        let mut rests = self
            .with_values()
            .filter_map(|(own, _)| own.strip_prefix(key));
        self.is_all || rests.any(|rest| rest.is_empty() || rest.starts_with('.'))
    }

    /// These changes if they have at most `most` keys, and else the one key `*` that stands for all.
    pub(super) fn within(self, most: usize) -> Self {
        if self.count <= most {
            self
        } else {
            Self::all()
        }
    }

    fn all() -> Self {
        Self {
            is_all: true,
            ..Self::new([("*", ["many values", "others"])].into_iter())
        }
    }

    /// The changes of several reloads as one: each key goes from its first old value to its last new one.
    pub(super) fn combine<'a>(reloads: impl Iterator<Item = &'a Self> + Clone) -> Self {
        if reloads.clone().any(|reload| reload.is_all) {
            return Self::all();
        }
        let (mut all, mut indexes) = (Vec::new(), HashMap::new());
        for (key, values) in reloads.flat_map(Self::with_values) {
            let index = *indexes.entry(key).or_insert(all.len());
            if index == all.len() {
                all.push((key, values));
            }
            all[index].1[1] = values[1];
        }
        drop(indexes);
        Self::new(all.into_iter())
    }

    /// Fails with a problem for each changed key that needs a restart. `tree` is that of the new
    /// listing. It is dropped before the changes are written, since both may be large.
    pub(super) fn between(old: &Listing, new: &Listing, tree: Tree) -> Result<Self, Vec<Problem>> {
        let change = |&[before, after]: &Difference| {
            Change([before.map(|it| old.line(it)), after.map(|it| new.line(it))])
        };
        let differences = old.differences(new);
        let all = differences.iter().map(change);
        let told_by_items = lists_told_by_items(all.clone());
        let changes = all.filter(|it| !(it.is_empty_list() && told_by_items.contains(it.key())));
        let refusals = changes.clone().filter_map(|it| it.refusal(&tree));
        let refusals: Vec<_> = refusals.take(KEPT_PROBLEMS).collect();
        drop(tree);
        match refusals.is_empty() {
            true => Ok(Self::new(changes.map(|it| (it.key(), it.values())))),
            false => Err(refusals),
        }
    }

    fn new<'a, V: fmt::Display>(changes: impl Iterator<Item = (&'a str, [V; 2])>) -> Self {
        let (mut lines, mut count) = (String::new(), 0);
        for (key, [from, to]) in changes {
            lines += &format!("{key}\n{from}\n{to}\n");
            count += 1;
        }
        Self {
            lines: Arc::new(lines),
            count,
            keys: OnceLock::new(),
            is_all: false,
        }
    }

    fn with_values(&self) -> impl Iterator<Item = (&str, [&str; 2])> {
        let mut lines = self.lines.lines();
        std::iter::from_fn(move || Some((lines.next()?, [lines.next()?, lines.next()?])))
    }
}

/// An empty list has a line of its own. When it gains or loses items that have keys, those tell the
/// change.
fn lists_told_by_items<'a>(changes: impl Iterator<Item = Change<'a>> + Clone) -> HashSet<&'a str> {
    let lists = changes.clone().filter(|it| it.is_empty_list());
    let lists: HashSet<&str> = lists.map(Change::key).collect();
    let around = |key: &'a str| key.match_indices(".0").map(|(end, _)| &key[..end]);
    let around = changes.map(Change::key).flat_map(around);
    around.filter(|list| lists.contains(list)).collect()
}

impl<'a> Change<'a> {
    fn lines(self) -> impl Iterator<Item = Listed<'a>> {
        self.0.into_iter().flatten()
    }

    fn key(self) -> &'a str {
        self.lines().last().map_or("", Listed::key)
    }

    /// Whether only one listing has the key, and has an empty list there.
    fn is_empty_list(self) -> bool {
        self.lines().map(Listed::kind).eq([LineKind::EmptyList])
    }

    fn values(self) -> [Shown; 2] {
        // If the old or the new value is hidden, so is the other, since it would hint at the first.
        let sensitivity = self.lines().map(Listed::sensitivity).max();
        if self.lines().any(|line| line.kind() == LineKind::Order) {
            return ["one order".into(), "another".into()];
        }
        self.0.map(
            |line| match line.filter(|line| line.kind() != LineKind::NoValue) {
                Some(line) => line.value(sensitivity.unwrap_or(Sensitivity::Secret)),
                None => "no value".into(),
            },
        )
    }

    fn refusal(self, tree: &Tree) -> Option<Problem> {
        self.lines().find(|line| line.needs_restart())?;
        let key = Shown::own(self.key());
        let problem = Problem::of(KeyMessage::NeedsRestart {
            key: key.clone(),
            change: self.values(),
        });
        let node = self.0[1].map(Listed::node);
        Some(match node.filter(|&node| tree.winner(node).is_some()) {
            Some(node) => problem.about(&key).with_origin(tree.origin(node)),
            None => problem.about(&key),
        })
    }
}

impl PartialEq for Changes {
    fn eq(&self, other: &Self) -> bool {
        self.lines == other.lines
    }
}

impl Eq for Changes {}

impl std::ops::Deref for Changes {
    type Target = [String];

    fn deref(&self) -> &[String] {
        let keys = || self.with_values().map(|(key, _)| key.into()).collect();
        self.keys.get_or_init(keys)
    }
}

impl<'a> IntoIterator for &'a Changes {
    type Item = &'a String;
    type IntoIter = std::slice::Iter<'a, String>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (key, [from, to])) in self.with_values().enumerate() {
            let gap = if index == 0 { "" } else { "\n" };
            write!(f, "{gap}{key}: {from} -> {to}")?;
        }
        Ok(())
    }
}

/// Lists the keys.
impl fmt::Debug for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
