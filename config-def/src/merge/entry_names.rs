//! Finds the entry of a map that each key is for.
//!
//! The name of an entry is whatever its user chose, so a flat key or a variable does not say where the
//! name ends. The entries of weaker sources settle that first, and the keys of the entry's type next.

use super::claim::Rank;
use super::{Claim, Merger, NodeId};
use crate::format::entries::{Content, EntryId, Marks, Span, Store};
use crate::name;
use crate::report::Problem;
use crate::report::messages::{KeyMessage, ValueMessage};
use crate::report::secrecy::Shown;
use crate::schema::{Found, KeySyntax, Kind, TypeId, bracketed_name, name_ends, start_of_step};
use crate::source::contents::Style;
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

/// Where the name of an entry ends in a key, and the entry of a weaker source that has that name.
#[derive(Clone, Copy)]
struct NameEnd {
    end: usize,
    known: Option<usize>,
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
        let ty = &self.graph[item];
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
        if !ty.optional && !ty.kind.is_open() && self.is_null_for(map, item, true, claim) {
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

    fn name_end_in_key(
        &self,
        map: NodeId,
        item: TypeId,
        claim: Claim,
        entries: &MapClaims,
    ) -> NameEnd {
        let (contents, syntax) = (&self.tree.contents, claim.style.syntax());
        let key = claim.key_text(&contents.store);
        if self.graph[item].kind.is_scalar() {
            return NameEnd {
                end: key.len(),
                known: None,
            };
        }
        let of_weaker_source = |end: usize| {
            let index = *entries.exact.get(&key[..end])?;
            let is_weaker = contents.source_of(entries.named[index].first) != claim.rank.source;
            let rest = &key[start_of_step(key, end, syntax)..];
            (is_weaker && self.leads_inside(map, item, index, rest, claim, entries)).then_some(
                NameEnd {
                    end,
                    known: Some(index),
                },
            )
        };
        let known = (!entries.exact.contains_key(key))
            .then(|| name_ends(key, syntax).find_map(of_weaker_source));
        known.flatten().unwrap_or_else(|| {
            let split = self
                .graph
                .entry_splits(self.tree[map].field, item, key, syntax)
                .next();
            NameEnd {
                end: split.map_or_else(|| self.end_of_unknown(item, claim), |(end, _)| end),
                known: None,
            }
        })
    }

    /// Where the name ends in a key that leads to no key of the entry. For an entry that has keys, the
    /// last step is taken for a misspelt one, unless the text is the whole entry.
    fn end_of_unknown(&self, item: TypeId, claim: Claim) -> usize {
        let (graph, contents) = (self.graph, &self.tree.contents);
        let key = claim.key_text(&contents.store);
        let is_text = contents.store[claim.entry].content == Content::Text;
        let is_whole_entry =
            claim.may_give_table(&contents.store) || graph.shorthand_of(item).is_some();
        let last = name_ends(key, claim.style.syntax()).last();
        last.filter(|_| graph.has_keys(item) && is_text && !is_whole_entry)
            .unwrap_or(key.len())
    }

    /// Where the name of an entry ends in a variable. It is an error if it could end in several places.
    fn name_end_in_variable(
        &self,
        map: NodeId,
        item: TypeId,
        claim: Claim,
        entries: &MapClaims,
    ) -> Result<NameEnd, Problem> {
        let (graph, contents) = (self.graph, &self.tree.contents);
        let key = claim.key_text(&contents.store);
        let mut splits: Vec<_> = graph
            .entry_splits(self.tree[map].field, item, key, KeySyntax::Variables)
            .collect();
        // Prefer the splits that reach a value to those that stop at a map, unless the text can be a
        // map.
        let reaches_value =
            |(_, found): &(usize, Found)| !matches!(graph[found.ty].kind, Kind::Map(_));
        if splits.iter().any(reaches_value) && !claim.may_give_table(&contents.store) {
            splits.retain(reaches_value);
        }
        // Where users choose the names at several levels, `__` divides the levels.
        let has_levels =
            graph[item].kind.is_open() || splits.iter().any(|(_, found)| found.chosen_names > 0);
        let is_divider = |end: &usize| key[*end..].starts_with("__");
        let divider = match graph[item].kind.is_open() {
            true => name_ends(key, KeySyntax::Variables).find(is_divider),
            false => splits
                .iter()
                .map(|(end, _)| *end)
                .find(is_divider)
                .filter(|_| has_levels),
        };
        let is_object = matches!(graph[item].kind, Kind::Map(_))
            && contents.store.text(claim.entry).expose().starts_with('{');
        let fixed = divider.or(is_object.then_some(key.len()));
        if let Some(known) = self.known_to_variable(map, item, claim, fixed, entries)? {
            return Ok(known);
        }
        let end = match (fixed, &splits[..]) {
            (Some(end), _) => end,
            (None, [(first, _), (second, _), ..]) if has_levels => {
                return Err(self.ambiguous_levels(map, claim, [*first, *second]));
            }
            (None, [(end, _), ..]) => *end,
            (None, []) => {
                // If the key of a null starts with the name of an existing entry, the rest is taken for
                // a misspelt key of that entry.
                let is_null =
                    graph.has_keys(item) && contents.store.text(claim.entry).expose() == "null";
                let known = |end: usize| {
                    Some(NameEnd {
                        end,
                        known: Some(entries.folded.get(&name::fold(&key[..end]))?.0),
                    })
                };
                match name_ends(key, KeySyntax::Variables)
                    .filter(|_| is_null)
                    .find_map(known)
                {
                    Some(known) => return Ok(known),
                    None => self.end_of_unknown(item, claim),
                }
            }
        };
        Ok(NameEnd { end, known: None })
    }

    /// The problem of a variable in which the name of an entry may end at either of two offsets.
    fn ambiguous_levels(&self, map: NodeId, claim: Claim, ends: [usize; 2]) -> Problem {
        let contents = &self.tree.contents;
        let (variable, key) = (
            contents.written_key(claim.entry),
            claim.key_text(&contents.store),
        );
        let divided = |end: usize| {
            Some(Shown::name(&format!(
                "{}{}_{}",
                variable.strip_suffix(key)?,
                &key[..end],
                &key[end..]
            )))
        };
        let message = KeyMessage::AmbiguousLevels {
            spellings: divided(ends[0])
                .zip(divided(ends[1]))
                .map(<[Shown; 2]>::from),
            variable: variable.clone(),
            map: self.tree.key(map),
        };
        self.tree.problem_at_key(map, claim.entry, message)
    }

    /// The entry of a weaker source that a variable means. `fixed` is the end of the name, if that is known.
    fn known_to_variable(
        &self,
        map: NodeId,
        item: TypeId,
        claim: Claim,
        fixed: Option<usize>,
        entries: &MapClaims,
    ) -> Result<Option<NameEnd>, Problem> {
        let store = &self.tree.contents.store;
        let key = claim.key_text(store);
        let whole = Some(key.len()).filter(|_| {
            !self.graph.has_keys(item) || self.end_of_unknown(item, claim) == key.len()
        });
        let ends = name_ends(key, KeySyntax::Variables).chain(whole);
        let mut found = Vec::new();
        for end in
            ends.filter(|&end| entries.folded_count > 0 && fixed.is_none_or(|fixed| fixed == end))
        {
            let rest = &key[start_of_step(key, end, KeySyntax::Variables)..];
            if let Some(&(index, twin)) = entries.folded.get(&name::fold(&key[..end]))
                && (rest.is_empty()
                    || fixed.is_some()
                    || self.leads_inside(map, item, index, rest, claim, entries))
            {
                found.extend(
                    [Some(index), twin]
                        .into_iter()
                        .flatten()
                        .map(|index| NameEnd {
                            end,
                            known: Some(index),
                        }),
                );
            }
        }
        let [first, second, ..] = found[..] else {
            return Ok(found.pop());
        };
        if first.end < second.end && second.end < key.len() && !self.graph.has_keys(item) {
            return Err(self.ambiguous_levels(map, claim, [first.end, second.end]));
        }
        let shown =
            |found: NameEnd| match found.known.filter(|_| !self.tree.is_declared_secret(map)) {
                Some(index) => Shown::name(&store[entries.named[index].name]),
                None => Shown::HIDDEN,
            };
        let variable = self.tree.contents.written_key(claim.entry);
        let message = KeyMessage::AmbiguousEntry {
            variable,
            entries: [first, second].map(shown),
            map: self.tree.key(map),
        };
        Err(self.tree.problem_at_key(map, claim.entry, message))
    }

    /// Whether the rest of a key leads somewhere inside an entry that is already there.
    fn leads_inside(
        &self,
        map: NodeId,
        item: TypeId,
        index: usize,
        rest: &str,
        claim: Claim,
        entries: &MapClaims,
    ) -> bool {
        if self.graph[item].kind.is_open() {
            let (_, strongest) = entries.claims[entries.named[index].last];
            return !matches!(
                strongest.content(&self.tree.contents.store),
                Some(Content::Text | Content::Null)
            );
        }
        self.graph
            .look_up(self.tree[map].field, item, rest, claim.style.syntax())
            .is_some_and(|found| found.is_key())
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
