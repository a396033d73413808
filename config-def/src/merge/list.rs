//! Merges lists, sets and tuples. A whole list replaces or appends, and an index patches one item.

use super::text::Whole;
use super::tree::Children;
use super::unknown::Stray;
use super::{Claim, Merger, NodeId, Outcome, Step};
use crate::declare::Merge;
use crate::format::entries::{Content, Entry, EntryId, Marks, Span, Store};
use crate::report::Layer;
use crate::report::messages::{Reason, ValueMessage};
use crate::report::secrecy;
use crate::scalar::list;
use crate::schema::{Kind, index_at};
use crate::sort;
use crate::source::contents::Style;
use std::collections::HashSet;

/// The claims on the items of one list.
#[derive(Default)]
struct ItemClaims {
    /// Each with the index of its item.
    claims: Vec<(usize, Claim)>,
    length: usize,
    /// How many items at the start come from the default. A written index does not count them.
    defaults: usize,
}

impl ItemClaims {
    fn push(&mut self, index: usize, claim: Claim) {
        self.claims.push((index, claim));
        self.length = self.length.max(index.saturating_add(1));
    }
}

impl Merger<'_> {
    pub(super) fn merge_list(&mut self, node: NodeId, claims: &mut Vec<Claim>) -> Outcome {
        if claims.len() > 1 {
            self.drop_replaced(node, claims);
        }
        let (mut items, mut is_null) = (ItemClaims::default(), false);
        let mut kept_from = 0;
        for (at, &claim) in claims.iter().enumerate() {
            let is_unread_text = claim.content(&self.tree.contents.store) == Some(Content::Text)
                && self.leaves_unread(node, claim);
            let whole = if is_unread_text {
                Whole::Null
            } else {
                self.settle(node, claim)
            };
            is_null = whole == Whole::Null;
            match whole {
                Whole::Failed => return Outcome::Invalid,
                Whole::Null => {
                    if !is_unread_text {
                        self.audit_replaced(node, claim, &claims[kept_from..at]);
                    }
                    (items, kept_from) = (ItemClaims::default(), at + 1);
                }
                Whole::Keys => self.add_patches(node, claim, &mut items),
                Whole::List => self.append(claim, claim.entry, &mut items),
                Whole::Text(text) => match self.split(node, claim, text) {
                    Ok(list) => self.append(
                        Claim {
                            names_file: false,
                            ..claim
                        },
                        list,
                        &mut items,
                    ),
                    Err(reason) => return self.reject(node, claim.entry, reason),
                },
            }
        }
        match claims.last() {
            None => Outcome::Absent,
            Some(_) if is_null => Outcome::Null,
            Some(last)
                if last.is_empty_braces(&self.tree.contents.store)
                    || (items.claims.is_empty() && last.is_partial(&self.tree.contents.store)) =>
            {
                self.reject(node, last.entry, Reason::NotAList)
            }
            Some(_) => self.merge_items(node, items),
        }
    }

    /// Drops the lists that a stronger one replaces, with their patches.
    fn drop_replaced(&mut self, node: NodeId, claims: &mut Vec<Claim>) {
        let store = &self.tree.contents.store;
        let appends = self.tree[node].is_whole_field()
            && self.tree.field(node).attributes().merge == Some(Merge::Append);
        let whole: Vec<Claim> = claims
            .iter()
            .copied()
            .filter(|claim| !claim.is_partial(store))
            .collect();
        let dropped: Vec<Claim> = if appends {
            // If a file repeats a key, only its last list is appended. Each `--set` appends its own.
            let mut later = whole.iter().skip(1);
            let is_repeated = |claim: &mut Claim| {
                !claim.is_partial(store)
                    && later.next().is_some_and(|next| next.rank == claim.rank)
                    && claim.style != Style::Pairs
            };
            claims.extract_if(.., is_repeated).collect()
        } else {
            let last = claims
                .iter()
                .rposition(|claim| !claim.is_partial(store))
                .unwrap_or(0);
            // An index may patch the default of a tuple, but not that of a list.
            let is_tuple = matches!(self.tree.kind(node), Kind::Tuple(_));
            let first = last + usize::from(claims[last].layer == Layer::Default && !is_tuple);
            claims.drain(..first.min(claims.len() - 1)).collect()
        };
        for rivals in
            whole.chunk_by(|a, b| !appends || (a.rank == b.rank && a.style != Style::Pairs))
        {
            self.compare_rivals(node, rivals);
        }
        match whole.last().filter(|_| !appends) {
            Some(&strongest) => self.audit_replaced(node, strongest, &dropped),
            None => self.audit(node, &dropped),
        }
    }

    /// Appends the children of the entry `list`, which is the claim's own or was read out of its text.
    fn append(&self, claim: Claim, list: EntryId, items: &mut ItemClaims) {
        let store = &self.tree.contents.store;
        let claim = claim.on_items_of(list, store);
        for child in store.children(list) {
            items.push(items.length, claim.at_value(child));
        }
        if claim.layer == Layer::Default {
            items.defaults = items.length;
        }
    }

    /// Adds what a claim gives for single items.
    fn add_patches(&mut self, node: NodeId, claim: Claim, items: &mut ItemClaims) {
        let store = &self.tree.contents.store;
        for key in claim
            .keys(store)
            .filter(|key| store[key.entry].content != Content::Bare)
        {
            let Some((index, rest)) = index_at(key.key_text(store)) else {
                self.found.strays.push(Stray::unknown(node, key));
                continue;
            };
            let mut patch = key.advance(rest);
            patch.rank.patches = patch.rank.patches.saturating_add(1);
            let is_tuple = matches!(self.tree.kind(node), Kind::Tuple(_));
            items.push(
                index.saturating_add(if is_tuple { 0 } else { items.defaults }),
                patch,
            );
        }
    }

    fn merge_items(&mut self, node: NodeId, mut items: ItemClaims) -> Outcome {
        let graph = self.graph;
        let (field, ty) = (self.tree[node].field, self.tree[node].ty);
        let kind = &graph[ty].kind;
        sort::by_key(&mut items.claims, |(index, _)| *index);
        let by_item = || items.claims.chunk_by(|a, b| a.0 == b.0);
        if self.audit.is_none() {
            if let Some((absent, claims)) = by_item()
                .enumerate()
                .find(|(place, claims)| claims[0].0 != *place)
            {
                let [index, absent] =
                    [claims[0].0, absent].map(|index| index.saturating_sub(items.defaults));
                let message = ValueMessage::Gap {
                    key: self.tree.key(node),
                    index,
                    absent,
                };
                self.found.problems.push(self.tree.problem_at_key(
                    node,
                    claims[0].1.entry,
                    message,
                ));
                return Outcome::Invalid;
            } else if let Kind::Tuple(types) = kind
                && types.len() != items.length
            {
                self.found.problems.push(self.tree.invalid(
                    node,
                    Reason::TupleLength {
                        expected: types.len(),
                        found: items.length,
                    },
                    None,
                ));
                return Outcome::Invalid;
            }
        }
        // A `Value` has no item type, so its items have its own type.
        let child = |index: usize| {
            (
                Step::Item(index as u32),
                field,
                kind.item(index).unwrap_or(ty),
            )
        };
        let children = self
            .tree
            .add_children(node, by_item().map(|claims| child(claims[0].0)));
        for (item, claims) in children.iter().zip(by_item()) {
            claims.iter().for_each(|&(_, claim)| self.give(item, claim));
            self.visit(item);
        }
        self.tree[node].outcome = Outcome::List(children);
        self.check_count(node, children);
        Outcome::List(children)
    }

    /// Applies `length` to a list or a map whose items are all valid. A set is counted without its repeats.
    pub(super) fn check_count(&mut self, node: NodeId, items: Children) {
        let tree = &self.tree;
        let count = || match tree.kind(node) {
            Kind::Set(_) => items
                .iter()
                .map(|item| tree.value(item))
                .collect::<HashSet<_>>()
                .len(),
            _ => items.len(),
        };
        let is_valid = |item: NodeId| {
            tree[item].outcome != Outcome::Invalid
                && !tree[item].flags.contains(super::Flags::REJECTED)
        };
        if let Err(reason) = self.check_length(node, count, "item")
            && items.iter().all(is_valid)
        {
            self.break_rule(node, reason, None);
        }
    }

    /// Reads a text as a list. Gives an entry whose children are the items.
    pub(super) fn split(
        &mut self,
        node: NodeId,
        claim: Claim,
        text: Span,
    ) -> Result<EntryId, Reason> {
        let written = &self.tree.contents.store[text];
        self.trial.conversions +=
            usize::from(self.position.in_untagged_enum && self.has_own_types(claim));
        if list::is_array(written) {
            return self.add_json(claim, text).map_err(Reason::NotJsonArray);
        }
        let is_paths = self.graph[self.graph.innermost(self.tree[node].ty)].kind == Kind::Path
            || self.tree[node].flags.contains(super::Flags::READ_AS_PATHS);
        if !is_paths && written.contains('\\') && list::has_escaped_comma(written) {
            let message = ValueMessage::EscapedComma {
                key: self.tree.key(node),
            };
            self.found
                .problems
                .push(self.tree.problem_at_value(node, claim.entry, message));
        }
        if is_item_without_space(claim, &self.tree.contents.store) {
            let message = ValueMessage::DashWithoutSpace {
                key: self.tree.key(node),
            };
            self.found
                .problems
                .push(self.tree.problem_at_value(node, claim.entry, message));
        }
        // An item may be the part of a URL or of a connection string that gives a secret away.
        let may_split_secret = written.bytes().any(|byte| matches!(byte, b':' | b'='))
            && self.tree.field(node).attributes().secret.is_none()
            && !written.lines().all(secrecy::looks_plain);
        let marks = self.marks_inside(claim) | Marks::HIDDEN.when(may_split_secret);
        let store = &mut self.tree.contents.store;
        let list = store.add_detached(Entry {
            parent: Some(claim.entry),
            marks,
            ..Entry::new(Content::List)
        });
        let mut from = 0;
        while let Some(item) = list::next_item(&store[text], from) {
            if !store.has_room() {
                self.exhausted = Some(ValueMessage::TooManyValues);
                break;
            }
            from = item.end;
            let text = text.part(item);
            store.add(
                list,
                Entry {
                    text,
                    value_at: text,
                    marks,
                    ..Entry::new(Content::Text)
                },
            );
        }
        Ok(list)
    }
}

/// Whether a YAML text starts with a dash on a line below its key, as an item does that lacks its space.
fn is_item_without_space(claim: Claim, store: &Store) -> bool {
    let entry = &store[claim.entry];
    let between = Span {
        start: entry.key_at.end,
        end: entry.value_at.start,
    };
    claim.style == Style::Nested
        && !claim.has(Marks::QUOTED, store)
        && entry.key_at.len() > 0
        && between.start < between.end
        && store[entry.value_at].starts_with('-')
        && store[between].contains('\n')
}
