//! Finds the map entry that each key is for.

use super::cursor::Cursor;
use super::{At, Claim, Merger};
use crate::format::entries::{Content, EntryId, Span};
use crate::name;
use crate::plan::{Body, KeySyntax, NodeId, Step, name_ends, start_of_step};
use crate::report::secrecy;
use crate::report::{Problem, ProblemKind};
use crate::source::contents::Style;
use std::collections::HashMap;

/// The entries of one map, and the claims on each.
#[derive(Default)]
pub(super) struct Entries {
    pub names: Vec<Named>,
    /// Each with its entry's place in `names`, weakest first.
    pub claims: Vec<(usize, Claim)>,
    exact: HashMap<String, usize>,
    /// For variables, the first `folded_count` names by their folded spelling, with a rival if any.
    folded: HashMap<String, (usize, Option<usize>)>,
    folded_count: usize,
}

pub(super) struct Named {
    pub name: Span,
    pub entry: EntryId,
    /// The first claim that no null has removed.
    pub kept_from: usize,
    /// The strongest claim.
    pub last: usize,
}

impl Merger<'_> {
    /// Sorts what the claims give by the name of the entry.
    pub(super) fn group(&mut self, at: At, item: NodeId, claims: &[Claim]) -> Entries {
        let mut entries = Entries::default();
        let (mut keys, mut rank) = (Vec::new(), None);
        for &claim in claims {
            if claim.style.is_variables() && rank != Some(claim.rank) {
                self.fold_names(&mut entries);
            }
            rank = Some(claim.rank);
            keys.extend(claim.keys(&self.contents.store));
            for cursor in keys.drain(..) {
                self.add_entry(at, item, claim.at(cursor), &mut entries);
            }
        }
        entries
    }

    fn add_entry(&mut self, at: At, item: NodeId, claim: Claim, entries: &mut Entries) {
        let store = &self.contents.store;
        let (entry, rest) = (&store[claim.entry], claim.rest(store).unwrap_or_default());
        let syntax = claim.style.syntax();
        if entry.content == Content::Table && self.plan.is_plain(item) {
            // In a map of plain values, nested tables spell one dotted name.
            let mut leaves = Vec::new();
            store.each_leaf(
                claim.entry,
                &mut store[rest].to_owned(),
                &mut |name, leaf| leaves.push((name.to_owned(), leaf)),
            );
            for (name, leaf) in leaves {
                let name = self.contents.store.add_text(&name);
                if self.contents.store[leaf].content != Content::Table {
                    self.add_named(item, name, claim.at(Cursor::at_value(leaf)), entries);
                }
            }
            return;
        }
        let is_one_step =
            claim.style == Style::Nested && claim.is_at_key() && entry.content == Content::Table;
        let known = match syntax {
            _ if is_one_step => None,
            KeySyntax::Variables => match self.known_to_variable(at, item, claim, entries) {
                Ok(known) => known,
                Err(problem) => return self.problems.push(problem),
            },
            KeySyntax::Keys | KeySyntax::FileNames => {
                self.known_to_key(item, &store[rest], claim, entries)
            }
        };
        let key = &store[rest];
        let end = match known {
            Some((_, end)) => end,
            None if is_one_step => key.len(),
            None => self
                .plan
                .split_entry(item, key, syntax)
                .map(|(end, _)| end)
                .unwrap_or_else(|| {
                    // What is left is then reported as an unknown key of the entry.
                    let wants_keys = self.plan.has_keys(item) && entry.content == Content::Text;
                    name_ends(key, syntax)
                        .last()
                        .filter(|_| wants_keys)
                        .unwrap_or(key.len())
                }),
        };
        let cursor = match end < key.len() {
            true => claim.advance(start_of_step(key, end, syntax), store),
            false => Cursor::at_value(claim.entry),
        };
        let name = match known {
            Some((index, _)) => entries.names[index].name,
            None if syntax == KeySyntax::Variables => {
                let is_plain =
                    self.plan.is_plain(item) || matches!(self.plan[item].body, Body::Any(_));
                let name = name_in_variable(&key[..end], is_plain && self.plan[at.node].dotted);
                self.contents.store.add_text(&name)
            }
            None => rest.part(0..end),
        };
        self.add_named(item, name, claim.at(cursor), entries);
    }

    fn add_named(&self, item: NodeId, name: Span, claim: Claim, entries: &mut Entries) {
        let (store, node) = (&self.contents.store, &self.plan[item]);
        if store[claim.entry].content == Content::Bare {
            return;
        }
        let (last, count) = (entries.claims.len(), entries.names.len());
        let index = *entries.exact.entry(store[name].to_owned()).or_insert(count);
        if index == count {
            entries.names.push(Named {
                name,
                entry: claim.entry,
                kept_from: 0,
                last,
            });
        }
        entries.claims.push((index, claim));
        entries.names[index].last = last;
        if claim.content(store) == Some(Content::Null)
            && matches!(node.step, Step::Entry)
            && !node.shape.optional
        {
            entries.names[index].kept_from = last + 1;
        }
    }

    /// Whether the rest of a key leads somewhere inside an entry that is already there.
    fn leads_inside(
        &self,
        item: NodeId,
        index: usize,
        rest: &str,
        claim: Claim,
        entries: &Entries,
    ) -> bool {
        let (_, strongest) = entries.claims[entries.names[index].last];
        match self.plan[item].body {
            Body::Any(_) => !matches!(
                strongest.content(&self.contents.store),
                Some(Content::Text | Content::Null)
            ),
            _ => self
                .plan
                .find(self.plan[item].state, rest, claim.style.syntax())
                .is_some(),
        }
    }

    /// The entry of a weaker source that a dotted key reaches into, and where its name ends.
    fn known_to_key(
        &self,
        item: NodeId,
        key: &str,
        claim: Claim,
        entries: &Entries,
    ) -> Option<(usize, usize)> {
        if matches!(self.plan[item].body, Body::Leaf) || entries.exact.contains_key(key) {
            return None;
        }
        let syntax = claim.style.syntax();
        name_ends(key, syntax).find_map(|end| {
            let index = *entries.exact.get(&key[..end])?;
            let is_weaker = self.contents.source_of(entries.names[index].entry)
                != self.contents.source_of(claim.entry);
            let rest = &key[start_of_step(key, end, syntax)..];
            (is_weaker && self.leads_inside(item, index, rest, claim, entries))
                .then_some((index, end))
        })
    }

    fn fold_names(&self, entries: &mut Entries) {
        for (index, named) in entries.names.iter().enumerate().skip(entries.folded_count) {
            let folded = entries
                .folded
                .entry(name::fold(&self.contents.store[named.name]));
            folded
                .and_modify(|(_, rival)| *rival = Some(index))
                .or_insert((index, None));
        }
        entries.folded_count = entries.names.len();
    }

    /// The entry of a weaker source that a variable means, and where its name ends.
    fn known_to_variable(
        &self,
        at: At,
        item: NodeId,
        claim: Claim,
        entries: &Entries,
    ) -> Result<Option<(usize, usize)>, Problem> {
        let store = &self.contents.store;
        let key = claim.rest_text(store);
        let whole = (!self.plan.has_keys(item)).then_some(key.len());
        let mut found = Vec::new();
        for end in name_ends(key, KeySyntax::Variables)
            .chain(whole)
            .filter(|_| entries.folded_count > 0)
        {
            let rest = &key[start_of_step(key, end, KeySyntax::Variables)..];
            if let Some(&(index, rival)) = entries.folded.get(&name::fold(&key[..end]))
                && (rest.is_empty() || self.leads_inside(item, index, rest, claim, entries))
            {
                found.extend(
                    [Some(index), rival]
                        .into_iter()
                        .flatten()
                        .map(|index| (index, end)),
                );
            }
        }
        let [(first, _), (second, _), ..] = found[..] else {
            return Ok(found.pop());
        };
        let [first, second] =
            [first, second].map(|index| secrecy::escape(&store[entries.names[index].name]));
        let (map, variable) = (self.key(at), self.contents.written_key(claim.entry));
        let message = format!(
            "{variable} could mean the entry {first} or the entry {second} of {map}. \
             Rename one of them, or give the value in a source that keeps names exact."
        );
        Err(self.contents.at_key(
            Problem::new(ProblemKind::Conflict, message).with_key(map),
            claim.entry,
            true,
        ))
    }
}

/// The name of a new entry from a variable. With `dotted`, as in Kafka's container images, `_` is
/// `.`, `__` is `_` and `___` is `-`.
fn name_in_variable(written: &str, dotted: bool) -> String {
    let name = written.to_ascii_lowercase();
    if dotted {
        name.replace('_', ".")
            .replace("...", "-")
            .replace("..", "_")
    } else {
        name.split('_')
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join("_")
    }
}
