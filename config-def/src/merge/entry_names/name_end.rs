//! Finds where the name of an entry ends in a flat key or a variable.
//!
//! The name is whatever its user chose, so the key does not say. The entries of weaker sources settle
//! that first, and the keys of the entry's type next.

use super::MapClaims;
use crate::format::entries::Content;
use crate::merge::{Claim, Merger, NodeId};
use crate::name;
use crate::report::Problem;
use crate::report::messages::KeyMessage;
use crate::report::secrecy::Shown;
use crate::schema::{Found, KeySyntax, Kind, TypeId, name_ends, start_of_step};

/// Where the name of an entry ends in a key, and the entry of a weaker source that has that name.
#[derive(Clone, Copy)]
pub(super) struct NameEnd {
    pub end: usize,
    pub known: Option<usize>,
}

impl Merger<'_> {
    pub(super) fn name_end_in_key(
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
    /// last step is taken for a misspelt one, unless the text is the whole entry. An entry that is a map
    /// gets all but the first step, since that may hold names which it keeps secret.
    fn end_of_unknown(&self, item: TypeId, claim: Claim) -> usize {
        let (graph, contents) = (self.graph, &self.tree.contents);
        let key = claim.key_text(&contents.store);
        let is_text = contents.store[claim.entry].content == Content::Text;
        let is_whole_entry =
            claim.may_give_table(&contents.store) || graph.shorthand_of(item).is_some();
        let ends = || name_ends(key, claim.style.syntax());
        let end = match graph[item].kind {
            _ if !is_text || is_whole_entry => None,
            Kind::Map(_) => (ends().find(|&end| key[end..].starts_with("__"))).or(ends().next()),
            _ => ends().last().filter(|_| graph.has_keys(item)),
        };
        end.unwrap_or(key.len())
    }

    /// Where the name of an entry ends in a variable. It is an error if it could end in several places.
    pub(super) fn name_end_in_variable(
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
        let inner_entry = || {
            let end = splits
                .is_empty()
                .then(|| self.end_before_inner_entry(map, item, claim))?;
            end.filter(|_| !entries.folded.contains_key(&name::fold(key)))
        };
        let fixed = divider
            .or(is_object.then_some(key.len()))
            .or_else(inner_entry);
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

    /// Where the name ends in a variable whose JSON object is a whole entry of a map inside the entry.
    fn end_before_inner_entry(&self, map: NodeId, item: TypeId, claim: Claim) -> Option<usize> {
        let (store, syntax) = (&self.tree.contents.store, KeySyntax::Variables);
        let (key, text) = (claim.key_text(store), store.text(claim.entry).expose());
        let leads_into_map = |&end: &usize| {
            let rest = &key[start_of_step(key, end, syntax)..];
            let found = self.graph.look_up(self.tree[map].field, item, rest, syntax);
            found.is_some_and(|found| found.chosen_names > 0)
        };
        text.trim_start()
            .starts_with('{')
            .then(|| name_ends(key, syntax).find(leads_into_map))?
    }

    /// The problem of a variable in which the name of an entry may end at either of two offsets.
    pub(in crate::merge) fn ambiguous_levels(
        &self,
        map: NodeId,
        claim: Claim,
        ends: [usize; 2],
    ) -> Problem {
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
}
