//! Collects the entries of a map, and hands each key to the entry that it is for.

mod name_end;

use super::claim::Rank;
use super::{Claim, Merger, NodeId};
use crate::format::entries::{Content, EntryId, Marks, Span, Store};
use crate::name;
use crate::report::Problem;
use crate::report::messages::ValueMessage;
use crate::report::secrecy::Shown;
use crate::schema::{KeySyntax, TypeId, bracketed_name, name_ends, start_of_step};
use crate::source::contents::Style;
use name_end::NameEnd;
use std::collections::HashMap;

/// The entries of one map, and the claims on each.
#[derive(Default)]
pub(super) struct MapClaims {
    /// In the order in which the sources first name them, weakest source first.
    pub named: Vec<NamedEntry>,
    /// Each with the place of its entry in `named`, weakest first.
    pub claims: Vec<(usize, Claim)>,
    exact: HashMap<String, usize>,
    /// For variables: the entries of weaker sources by their folded names. Two may share one.
    folded: HashMap<String, (usize, Option<usize>)>,
    /// How many of `named` are in `folded`, and the rank of the variables that they were folded for.
    folded_count: usize,
    folded_for: Option<Rank>,
}

pub(super) struct NamedEntry {
    pub name: Span,
    /// The entry of a source that first gave the name.
    pub first: EntryId,
    /// The place in [`MapClaims::claims`] of the first claim that no null has removed.
    pub kept_from: usize,
    /// The place in [`MapClaims::claims`] of the strongest claim.
    pub last: usize,
}

impl MapClaims {
    /// Frees the indexes of the names, which are not needed once every claim has its entry.
    pub fn complete(&mut self) {
        (self.exact, self.folded) = Default::default();
    }
}

impl NamedEntry {
    /// Whether the entry is part of the result.
    pub fn is_live(&self) -> bool {
        self.kept_from <= self.last
    }
}

impl Merger<'_> {
    /// Hands each key of a claim to the entry that it names. `item` is the type of the entries.
    pub(super) fn add_entries(
        &mut self,
        map: NodeId,
        item: TypeId,
        claim: Claim,
        entries: &mut MapClaims,
    ) {
        let store = &self.tree.contents.store;
        if claim.style.is_variables() && entries.folded_for.replace(claim.rank) != Some(claim.rank)
        {
            for (index, entry) in entries.named.iter().enumerate().skip(entries.folded_count) {
                let slot = entries.folded.entry(name::fold(&store[entry.name]));
                slot.and_modify(|(_, twin)| *twin = Some(index))
                    .or_insert((index, None));
            }
            entries.folded_count = entries.named.len();
        }
        let mut keys = self.spare.pop().unwrap_or_default();
        keys.extend(claim.keys(store));
        keys.drain(..)
            .for_each(|key| self.add_entry(map, item, key, entries));
        self.spare.push(keys);
    }

    fn add_entry(&mut self, map: NodeId, item: TypeId, claim: Claim, entries: &mut MapClaims) {
        let (graph, store) = (self.graph, &self.tree.contents.store);
        let (entry, span) = (&store[claim.entry], claim.key.unwrap_or_default());
        let (key, syntax) = (&store[span], claim.style.syntax());
        let is_exact = claim.is_at_own_key(store)
            && (claim.style == Style::Nested || claim.has(Marks::EXACT_KEY, store));
        if let Some((name, rest)) =
            bracketed_name(key).filter(|_| syntax == KeySyntax::Keys && !is_exact)
        {
            return self.add_named(
                map,
                item,
                span.part(1..1 + name.len()),
                claim.advance(rest),
                entries,
            );
        } else if entry.content == Content::Table
            && graph.is_plain(item)
            && !claim.at_value(claim.entry).is_empty_braces(store)
        {
            // In a map of plain values, nested tables spell one dotted name.
            for inner in claim.keys_inside(&mut self.tree.contents.store) {
                self.add_entry(map, item, inner, entries);
            }
            return;
        }
        let is_one_step = is_exact && matches!(entry.content, Content::Table | Content::Bare);
        // A header such as `[servers.a.routes.b]` may end in the name of an inner entry. Joining it
        // with the keys below it shows where the outer name ends.
        let may_end_in_name = || {
            let mut splits = graph.entry_splits(self.tree[map].field, item, key, syntax);
            graph.holds_fields(item)
                && name_ends(key, syntax).next().is_some()
                && splits.next().is_none()
        };
        if !is_one_step && entry.is_filled_table() && may_end_in_name() {
            for inner in claim.keys_inside(&mut self.tree.contents.store) {
                self.add_entry(map, item, inner, entries);
            }
            return;
        }
        let name_end = match syntax {
            _ if is_one_step => NameEnd {
                end: key.len(),
                known: None,
            },
            KeySyntax::Variables => match self.name_end_in_variable(map, item, claim, entries) {
                Ok(name_end) => name_end,
                Err(problem) => return self.found.problems.push(problem),
            },
            KeySyntax::Keys | KeySyntax::FileNames => {
                self.name_end_in_key(map, item, claim, entries)
            }
        };
        let NameEnd { end, known } = name_end;
        let inside = match end < key.len() {
            true => claim.advance(start_of_step(key, end, syntax)),
            false => Claim { key: None, ..claim },
        };
        let name = match known {
            Some(index) => entries.named[index].name,
            None if syntax == KeySyntax::Variables => {
                let is_dotted = (graph.is_plain(item) || graph[item].kind.is_open())
                    && self.is_in_dotted_struct(map);
                let name = name_in_variable(&key[..end], is_dotted);
                self.tree.contents.store.add_text(&name)
            }
            None => span.part(0..end),
        };
        self.add_named(map, item, name, inside, entries);
    }

    pub(super) fn add_named(
        &mut self,
        map: NodeId,
        item: TypeId,
        name: Span,
        claim: Claim,
        entries: &mut MapClaims,
    ) {
        let store = &self.tree.contents.store;
        if claim.is_bare(store) && !self.accepts_bare_entry(map, item, name, claim) {
            return;
        }
        let (store, last) = (&self.tree.contents.store, entries.claims.len());
        let index = *entries
            .exact
            .entry(store[name].to_owned())
            .or_insert(entries.named.len());
        if index == entries.named.len() {
            entries.named.push(NamedEntry {
                name,
                first: claim.entry,
                kept_from: 0,
                last,
            });
        }
        entries.claims.push((index, claim));
        entries.named[index].last = last;
        // Where null is a value of the entry's type, it stays as one.
        if !self.graph.takes_null(item) && self.is_null_for(map, item, true, claim) {
            entries.named[index].kept_from = last + 1;
        }
    }

    /// Whether an entry of this type needs a written value. A section or an `Option` can do without
    /// one.
    pub(super) fn needs_value(&self, item: TypeId) -> bool {
        let ty = &self.graph[item];
        !ty.optional && (self.graph.is_plain(item) || ty.kind.is_list())
    }

    /// Whether a YAML key with nothing after it makes an entry. If it cannot, the report says so.
    fn accepts_bare_entry(&mut self, map: NodeId, item: TypeId, name: Span, claim: Claim) -> bool {
        let (store, needs_value) = (&self.tree.contents.store, self.needs_value(item));
        let is_mistake = claim.has(Marks::IN_BRACES, store)
            && (needs_value || is_piece_of_value(store, claim.entry));
        if needs_value || is_mistake {
            let is_hidden =
                self.tree.is_declared_secret(map) || self.tree.contents.may_be_stray(claim.entry);
            // What follows a colon that lacks its space is a value, and may be a secret.
            let shown = if is_hidden {
                Shown::HIDDEN
            } else {
                Shown::name(store[name].split([':', ' ']).next().unwrap_or(""))
            };
            let key = self.tree.key(map).join(&shown);
            let problem = Problem::of(match is_mistake {
                true => ValueMessage::BareInBraces { key: key.clone() },
                false => ValueMessage::BareEntry { key: key.clone() },
            });
            self.found.problems.push(
                self.tree
                    .contents
                    .near_key(problem.about(&key), claim.entry),
            );
        }
        !(needs_value || is_mistake)
    }

    fn is_in_dotted_struct(&self, node: NodeId) -> bool {
        let mut sections = self
            .tree
            .ancestors(node)
            .filter_map(|node| self.graph.section_of(self.tree[node].ty));
        sections
            .next()
            .is_some_and(|section| self.graph[section].dotted)
    }
}

/// Whether a YAML key with no value, inside braces, is really a mistyped value. In `{a:1}` and `{a 1}`
/// the value has run into the key, and in `{a: 1,000}` a comma has cut it in two.
fn is_piece_of_value(store: &Store, entry: EntryId) -> bool {
    let key = &store[store[entry].key_at];
    let follows_text = || {
        store
            .previous(entry)
            .is_some_and(|previous| store[previous].content == Content::Text)
    };
    store[entry].marks.contains(Marks::LOOSE)
        && !key.starts_with(['"', '\''])
        && (key.contains([':', ' ']) || follows_text())
}

/// The name of a new entry from a variable. In a dotted struct the rule of Kafka's container images
/// holds: `_` is `.`, `__` is `_` and `___` is `-`.
fn name_in_variable(written: &str, is_dotted: bool) -> String {
    let name = written.to_ascii_lowercase();
    match is_dotted {
        true => name
            .replace('_', ".")
            .replace("...", "-")
            .replace("..", "_"),
        false => name
            .split('_')
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join("_"),
    }
}
