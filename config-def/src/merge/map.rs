//! Merges a map entry by entry, and a `Value` as whatever its sources make it.

use super::entry_names::MapClaims;
use super::text::Whole;
use super::{Claim, Merger, NodeId, Outcome, Step};
use crate::declare::Merge;
use crate::format::entries::{Content, Marks};
use crate::report::messages::{Reason, ValueMessage};
use crate::schema::{TypeId, index_at};

impl Merger<'_> {
    pub(super) fn merge_map(
        &mut self,
        node: NodeId,
        item: TypeId,
        claims: &mut Vec<Claim>,
    ) -> Outcome {
        match self.cut_at_whole_value(node, claims, false) {
            Some((_, Whole::Failed)) => return Outcome::Invalid,
            Some((_, Whole::Null))
                if claims.is_empty() && self.graph[self.tree[node].ty].optional =>
            {
                return Outcome::Null;
            }
            Some((claim, _)) if claims.is_empty() => {
                let example = self.tree.key(node).join(&"NAME".into());
                return self.reject(node, claim.entry, Reason::NotAMap { example });
            }
            _ if claims.is_empty() && !self.may_be_empty(node) => return Outcome::Absent,
            _ => {}
        }
        let replaces = self.tree[node].is_whole_field()
            && self.tree.field(node).attributes().merge == Some(Merge::Replace);
        let strongest = claims
            .iter()
            .rfind(|&&claim| replaces && !self.sets_no_entry(item, claim));
        if let Some(&strongest) = strongest {
            let weaker: Vec<Claim> = claims
                .extract_if(.., |claim| claim.rank < strongest.rank)
                .collect();
            self.audit_replaced(node, strongest, &weaker);
        }
        if let Some(&weakest) = claims.first() {
            self.refuse_null_entries(node, item, weakest);
            self.trial.conversions += usize::from(
                self.position.in_untagged_enum && self.serde_would_refuse_names(node, weakest),
            );
        }
        self.merge_entries(node, item, claims)
    }

    /// Whether a claim has only YAML keys with nothing after them, for entries that need a value.
    fn sets_no_entry(&self, item: TypeId, claim: Claim) -> bool {
        let store = &self.tree.contents.store;
        let mut keys = claim.keys(store).peekable();
        self.needs_value(item)
            && keys.peek().is_some()
            && keys.all(|key| store[key.entry].content == Content::Bare)
    }

    /// Whether a map that no source mentions is empty, and not missing. That is so where no source has
    /// to name it, and for an entry that a YAML key with nothing after it has made.
    fn may_be_empty(&self, node: NodeId) -> bool {
        let has_no_name = match self.tree[node].step {
            Step::Field | Step::Variant(_) => self.tree.is_inline(node),
            Step::Root | Step::Item(_) | Step::Entry { .. } => true,
        };
        has_no_name && !self.graph[self.tree[node].ty].optional
    }

    fn merge_entries(&mut self, node: NodeId, item: TypeId, claims: &[Claim]) -> Outcome {
        let mut entries = MapClaims::default();
        for &claim in claims {
            self.warn_of_empty_map(node, claim, &entries);
            self.add_entries(node, item, claim, &mut entries);
        }
        entries.complete();
        self.add_entry_nodes(node, item, &entries)
    }

    /// Gives a map a node for each of its entries, and merges those.
    pub(super) fn add_entry_nodes(
        &mut self,
        node: NodeId,
        item: TypeId,
        entries: &MapClaims,
    ) -> Outcome {
        let field = self.tree[node].field;
        let child = |entry: &super::entry_names::NamedEntry| {
            (
                Step::Entry {
                    name: entry.name,
                    first: Some(entry.first),
                },
                field,
                item,
            )
        };
        let live = || {
            entries
                .named
                .iter()
                .enumerate()
                .filter(|(_, entry)| entry.is_live())
        };
        let children = self
            .tree
            .add_children(node, live().map(|(_, entry)| child(entry)));
        let mut nodes = vec![None; entries.named.len()];
        live()
            .zip(children.iter())
            .for_each(|((index, _), child)| nodes[index] = Some(child));
        for (position, &(index, claim)) in entries.claims.iter().enumerate() {
            let entry = &entries.named[index];
            match nodes[index] {
                Some(child) if position >= entry.kept_from => self.give(child, claim),
                _ if !self.graph.holds_fields(item) => {}
                _ => {
                    let (step, field, ty) = child(entry);
                    let removed = self.tree.add_child(node, step, field, ty);
                    let (_, null) = entries.claims[entry.kept_from - 1];
                    self.audit_replaced(removed, null, &[claim]);
                }
            }
        }
        for child in children.iter() {
            self.visit(child);
            if self.tree.winner(child).is_none() {
                self.tree.set_winner(child, self.tree.claims(child).last());
            }
        }
        self.tree[node].outcome = Outcome::Map(children);
        self.check_count(node, children);
        Outcome::Map(children)
    }

    /// Warns of `{}` over entries of weaker sources, since its writer probably meant to remove them.
    pub(super) fn warn_of_empty_map(&mut self, node: NodeId, claim: Claim, entries: &MapClaims) {
        if claim.is_empty_braces(&self.tree.contents.store)
            && entries.named.iter().any(|entry| entry.is_live())
        {
            let message = ValueMessage::EmptyMap {
                key: self.tree.key(node),
            };
            self.found
                .problems
                .push(self.tree.problem_at_value(node, claim.entry, message));
        }
    }

    pub(super) fn merge_any(&mut self, node: NodeId, claims: &mut Vec<Claim>) -> Outcome {
        let (store, own) = (&self.tree.contents.store, self.tree[node]);
        let Some(at) = claims.iter().rposition(|claim| !claim.is_partial(store)) else {
            return match own.step {
                _ if !claims.is_empty() => self.merge_entries(node, own.ty, claims),
                Step::Entry { .. } => Outcome::Null,
                _ if self.may_be_empty(node) => self.merge_entries(node, own.ty, claims),
                _ => Outcome::Absent,
            };
        };
        let (whole, is_last) = (claims[at], at + 1 == claims.len());
        if whole.content(store) == Some(Content::List)
            && claims[at + 1..].iter().all(|&claim| self.is_patch(claim))
        {
            return self.merge_list(node, claims);
        }
        let may_be_object = own.is_whole_field()
            && whole.style.is_typed_by_hand()
            && !whole.has(Marks::TYPED, store);
        let settled = match is_last
            || (may_be_object
                && self
                    .tree
                    .contents
                    .store
                    .text(whole.entry)
                    .expose()
                    .starts_with('{'))
        {
            true => self.settle(node, whole),
            false => Whole::Null,
        };
        if let (Whole::Text(text), true) = (settled, may_be_object)
            && let Ok(Some(table)) = self.open_table(node, whole, text)
        {
            claims[at] = table;
            return self.merge_any(node, claims);
        }
        match settled {
            Whole::Failed => Outcome::Invalid,
            _ if !is_last => {
                // `A=1` beside `A__B=2` is reported, since the first would otherwise be lost unnoticed.
                if whole.style.is_variables() && whole.rank == claims[at + 1].rank {
                    self.found
                        .problems
                        .extend(self.given_twice(node, whole, claims[at + 1]));
                }
                self.merge_entries(node, own.ty, &claims[at + 1..])
            }
            settled => {
                self.compare_rivals(node, claims);
                if let Whole::Text(text) = settled {
                    Outcome::Text(text)
                } else {
                    Outcome::Null
                }
            }
        }
    }

    /// Whether a claim gives nothing but single items of a list.
    pub(super) fn is_patch(&self, claim: Claim) -> bool {
        let store = &self.tree.contents.store;
        let mut keys = claim.keys(store).peekable();
        keys.peek().is_some() && keys.all(|key| index_at(key.key_text(store)).is_some())
    }
}
