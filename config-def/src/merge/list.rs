//! Merges lists: a whole one replaces or appends, and an index patches one item.

use super::cursor::Cursor;
use super::rank::Rank;
use super::route::Stray;
use super::tree::Place;
use super::{At, Claim, Merger, Outcome};
use crate::declare::Merge;
use crate::format::Format;
use crate::format::entries::{Builder, Content, Entry, EntryId, Marks, Store};
use crate::plan::{NodeId, index_at};
use crate::report::Layer;
use crate::report::secrecy;
use crate::report::{Problem, ProblemKind};
use crate::scalar::list;

impl Merger<'_> {
    pub(super) fn merge_list(&mut self, at: At, item: NodeId, claims: &mut Vec<Claim>) -> Outcome {
        let node = &self.plan[at.node];
        let appends = node.field.is_some() && node.extra.merge == Some(Merge::Append);
        if claims.len() > 1 {
            self.drop_replaced(at, appends, claims);
        }
        let mut items = self.spare_items.pop().unwrap_or_default();
        let (mut length, mut defaults, mut cleared) = (0, 0, false);
        for &claim in &*claims {
            let before = items.len();
            if claim.is_partial(&self.contents.store) {
                self.add_patches(at, claim, &mut items);
                // An index counts from the first item that a source gave.
                items[before..]
                    .iter_mut()
                    .for_each(|(index, _)| *index = index.saturating_add(defaults));
                length = items[before..].iter().fold(length, |length, (index, _)| {
                    index.saturating_add(1).max(length)
                });
                cleared = false;
                continue;
            }
            cleared = match self.settle(at, claim.cursor) {
                Some(Outcome::Null) => true,
                Some(Outcome::Text(_)) if self.split(at, claim) && self.admit_items(at, claim) => {
                    false
                }
                Some(_) => return Outcome::Failed,
                None => false,
            };
            if cleared {
                items.clear();
                (length, defaults) = (0, 0);
                continue;
            }
            for child in self.contents.store.children(claim.entry) {
                items.push((length, claim.at(Cursor::at_value(child))));
                length = length.saturating_add(1);
            }
            defaults = if claim.layer == Layer::Default {
                length
            } else {
                defaults
            };
        }
        let outcome = match claims.last() {
            _ if cleared => Outcome::Null,
            Some(&last) if items.is_empty() && last.is_partial(&self.contents.store) => {
                self.reject(at, last.entry, "Expected a list, not a table.")
            }
            _ => self.merge_items(at, item, &mut items, defaults),
        };
        items.clear();
        self.spare_items.push(items);
        outcome
    }

    /// Drops the lists that a stronger one replaces, with their patches.
    fn drop_replaced(&mut self, at: At, appends: bool, claims: &mut Vec<Claim>) {
        let store = &self.contents.store;
        let whole = self.whole_values(claims);
        let mut dropped = Vec::new();
        if appends {
            // A source that repeats a key still gives one list.
            let mut later = whole.iter().skip(1);
            let is_repeated = |claim: &mut Claim| {
                !claim.is_partial(store) && later.next().is_some_and(|next| next.rank == claim.rank)
            };
            dropped.extend(claims.extract_if(.., is_repeated));
        } else {
            let last = claims
                .iter()
                .rposition(|claim| !claim.is_partial(store))
                .unwrap_or(0);
            // No patch applies to a default.
            let first = if claims[last].layer == Layer::Default {
                last + 1
            } else {
                last
            };
            dropped.extend(claims.drain(..first.min(claims.len() - 1)));
        }
        for twins in whole.chunk_by(|a, b| !appends || a.rank == b.rank) {
            self.compare_rivals(at, twins);
        }
        self.audit(at, &dropped);
    }

    /// Adds what a claim gives for single items, each with its index.
    pub(super) fn add_patches(&mut self, at: At, claim: Claim, items: &mut Vec<(usize, Claim)>) {
        let store = &self.contents.store;
        for cursor in claim.keys(store) {
            let key = cursor.rest_text(store);
            match index_at(key, 0) {
                _ if store[cursor.entry].content == Content::Bare => {}
                Some((index, after)) => {
                    items.push((
                        index,
                        Claim {
                            cursor: cursor.advance(after, store),
                            rank: claim.rank.patched(),
                            ..claim
                        },
                    ));
                }
                None => {
                    let (claim, path) = (claim.at(cursor), key.to_owned());
                    self.strays.push(Stray {
                        claim,
                        from: at,
                        path,
                        passed_through: false,
                    });
                }
            }
        }
    }

    /// The list starts with so many `defaults`, which a written index does not count.
    fn merge_items(
        &mut self,
        at: At,
        item: NodeId,
        items: &mut [(usize, Claim)],
        defaults: usize,
    ) -> Outcome {
        items.sort_by_key(|(index, _)| *index);
        let mut length = 0;
        for &(index, claim) in &*items {
            if index > length {
                let key = self.key(at);
                let [index, length] = [index, length].map(|at| at.saturating_sub(defaults));
                let message = format!(
                    "Item {index} of {key} leaves a gap: no source gives item {length}. \
                     Indexes count from 0, and a default list is replaced, not patched."
                );
                let problem = Problem::new(ProblemKind::InvalidValue, message).with_key(key);
                self.problems
                    .push(self.contents.at_key(problem, claim.entry, true));
                return Outcome::Failed;
            }
            length = index + 1;
        }
        let run = self
            .tree
            .add_instances((0..length).map(|index| (item, Place::Index(at, index))));
        for &(index, claim) in &*items {
            // A bare `-` in YAML is an item all the same.
            let entry = &mut self.contents.store[claim.entry];
            entry.content = if entry.content == Content::Bare {
                Content::Null
            } else {
                entry.content
            };
            match claim.content(&self.contents.store) {
                Some(Content::Text | Content::Null | Content::List) => {
                    self.tree.add_claim(self.tree[run][index].at, claim)
                }
                _ => self.route(self.tree[run][index].at, claim),
            }
        }
        for index in 0..length {
            self.merge_inline(self.tree[run][index].at, Rank::LOWEST);
        }
        if self.plan.has_keys(item) {
            // An item with none of its keys still stands somewhere.
            for &(index, claim) in &*items {
                let at = self.tree[run][index].at;
                self.tree
                    .set_winner(at, self.tree.winner(at).or(Some(claim)));
            }
        }
        Outcome::List(run)
    }

    /// Makes the items of a text the children of its entry. Gives whether it could.
    fn split(&mut self, at: At, claim: Claim) -> bool {
        let Entry {
            text: span, first, ..
        } = self.contents.store[claim.entry];
        if first.is_some() {
            return true;
        }
        let text = &self.contents.store[span];
        // An item could be the part of a URL or of a longer text that gives a secret away.
        let is_hidden = self.contents.hides(claim.entry) || !secrecy::looks_plain(text);
        let marks = Marks::RESOLVED | Marks::HIDDEN.when(is_hidden);
        if list::is_array(text) {
            return self.split_json(at, claim, marks);
        }
        let store = &mut self.contents.store;
        let mut from = 0;
        while let Some(item) = list::next_item(&store[span], from) {
            from = item.end;
            let text = span.part(item);
            store.add(
                claim.entry,
                Entry {
                    text,
                    value_at: text,
                    marks,
                    ..Entry::new(Content::Text)
                },
            );
        }
        true
    }

    /// Items that have keys repeat the list's. Gives whether they are within the limit on that.
    fn admit_items(&mut self, at: At, claim: Claim) -> bool {
        if self.plan.is_plain(at.node) {
            return true;
        }
        let admitted = self.contents.admit_keys(claim.entry);
        admitted
            .map_err(|reason| self.reject(at, claim.entry, &reason.to_string()))
            .is_ok()
    }

    fn split_json(&mut self, at: At, claim: Claim, marks: Marks) -> bool {
        let text = self.contents.store.text(claim.entry).to_owned();
        let mut builder = Builder::new(&mut self.contents.store, &text);
        let (read, root) = (Format::Json.read(&text, &mut builder), builder.root);
        if let Err(error) = read {
            let reason = format!("{} {}", list::NOT_JSON, error.message);
            self.reject(at, claim.entry, &reason);
            return false;
        }
        let store = &mut self.contents.store;
        (store[root].parent, store[claim.entry].first) = (Some(claim.entry), store[root].first);
        mark_all(store, root, marks);
        true
    }
}

fn mark_all(store: &mut Store, entry: EntryId, marks: Marks) {
    store[entry].marks.insert(marks);
    let mut next = store[entry].first;
    while let Some(child) = next {
        mark_all(store, child, marks);
        next = store[child].next;
    }
}
