//! Puts what the program's types made of their values back into the tree.
//!
//! A type may rewrite a value, as a URL does, or compute one, as a default expression does, and a
//! `finish` function may change any. Dumps and reloads must show the values that the program has.

use super::{Children, Flags, Node, NodeId, Outcome, Step, Tree};
use crate::declare::Written;
use crate::report::secrecy::Sensitivity;
use crate::scalar;
use crate::schema::{FieldId, Kind, TypeId};
use std::collections::HashSet;

/// With more hidden values than this, all that `finish` changes is hidden, since a search of each
/// change for each of them would take quadratic time.
const SEARCHED_SECRETS: usize = 1000;

/// Who made a value.
#[derive(Clone, Copy)]
pub(crate) enum MadeBy<'a> {
    /// The field's type, from what the sources gave. The origins stay as they are.
    Type,
    /// A `finish` function, which could see these secrets and may have copied them.
    Finish { secrets: &'a [&'a str] },
}

impl Tree {
    /// Gives a node and all below it the value that its type has written.
    pub fn update(&mut self, node: NodeId, value: &Written, author: MadeBy<'_>) {
        let (kind, field, old) = (
            self.kind(node).clone(),
            self[node].field,
            self[node].outcome,
        );
        let outcome = match (value, &kind) {
            (_, Kind::Deferred) => return,
            // A `Serialize` may write every secret as the same placeholder.
            (Written::Text(_) | Written::Quoted(_), Kind::Serde)
                if matches!((old, author), (Outcome::Text(_), MadeBy::Type))
                    && self.sensitivity(node) == Sensitivity::Secret =>
            {
                return;
            }
            (Written::Opaque, _) if old != Outcome::Computed => return,
            (Written::Opaque, _) => Outcome::Opaque,
            (Written::Null, _) if old == Outcome::Absent => return,
            (Written::Null, _) => Outcome::Null,
            (Written::Section(_, values), Kind::Section(_)) => {
                self.update_section(node, values, author)
            }
            (Written::Variant(_, index, values), Kind::Enum(_)) => {
                self.update_variant(node, *index, values, author)
            }
            (Written::List(values), _) if kind.is_list() || kind.is_open() => {
                self.update_list(node, &kind, values, author)
            }
            (Written::Map(values), Kind::Map(item)) => {
                self[node].flags |= Flags::IN_OWN_ORDER;
                self.update_map(node, (field, *item), values, author)
            }
            (Written::Map(values) | Written::Struct(values), _) if kind.is_open() => {
                let outcome = self.update_map(node, (field, self[node].ty), values, author);
                if let (Written::Struct(_), Outcome::Map(fields)) = (value, outcome) {
                    fields
                        .iter()
                        .for_each(|field| self[field].flags |= Flags::FIELD);
                }
                outcome
            }
            (value, _) => match value.as_text() {
                Some(text) if kind.is_scalar() || kind.is_open() => {
                    self.outcome_of_text(node, text)
                }
                // A `Value` that stands for a whole schema was made from this very tree.
                _ => return,
            },
        };
        self[node].outcome = outcome;
        let is_changed = match (old, outcome) {
            (Outcome::List(old), Outcome::List(new)) | (Outcome::Map(old), Outcome::Map(new))
                if old.len() == new.len() =>
            {
                self.graph.is_plain(self[node].ty)
                    && new
                        .iter()
                        .any(|item| self[item].flags.contains(Flags::CHANGED))
            }
            (Outcome::Variant(old), Outcome::Variant(new)) if old == new => {
                self[new].flags.contains(Flags::CHANGED) && self.scalar_text(node).is_some()
            }
            _ => old != outcome,
        };
        if let (true, MadeBy::Finish { secrets }) = (is_changed, author) {
            let text = self.scalar_text(node).unwrap_or_default();
            let has_secret = !text.is_empty()
                && (secrets.len() > SEARCHED_SECRETS
                    || secrets.iter().any(|secret| text.contains(secret)));
            self[node].flags |= if has_secret {
                Flags::CHANGED | Flags::TAINTED
            } else {
                Flags::CHANGED
            };
        }
    }

    fn outcome_of_text(&mut self, node: NodeId, text: &str) -> Outcome {
        let read = match self.kind(node) {
            Kind::Bool => scalar::boolean(text).ok().map(Outcome::Bool),
            Kind::Number(numeric) => numeric.read(text, None).ok().map(Outcome::Number),
            Kind::Choice(id) => self.graph[*id]
                .find(text, false)
                .map(|index| Outcome::Choice(index as u32)),
            _ => None,
        };
        let is_same = || {
            matches!(self[node].outcome, Outcome::Text(_) | Outcome::DefaultText)
                && self.scalar_text(node).as_deref() == Some(text)
        };
        read.or_else(|| is_same().then_some(self[node].outcome))
            .unwrap_or_else(|| Outcome::Text(self.contents.store.add_text(text)))
    }

    fn update_section(&mut self, node: NodeId, values: &[Written], author: MadeBy<'_>) -> Outcome {
        let children = match self[node].outcome {
            Outcome::Section(children) => children,
            _ => self.add_fields(node),
        };
        children
            .iter()
            .zip(values)
            .for_each(|(child, value)| self.update(child, value, author));
        Outcome::Section(children)
    }

    /// Adds a node for each field of a section.
    pub(in crate::merge) fn add_fields(&mut self, node: NodeId) -> Children {
        let (graph, start) = (&self.graph, self.nodes.len() as u32);
        if let Some(section) = graph.section_of(self[node].ty) {
            let of_field = |field| Node::new(node, (Step::Field, field, graph[field].ty));
            self.nodes.extend(graph[section].fields().map(of_field));
        }
        Children {
            start,
            end: self.nodes.len() as u32,
        }
    }

    fn update_variant(
        &mut self,
        node: NodeId,
        index: usize,
        values: &[Written],
        author: MadeBy<'_>,
    ) -> Outcome {
        let Some(of) = self.enum_of(node) else {
            return self[node].outcome;
        };
        let (has_data, (step, field, ty)) = (
            of.variants[index].payload.is_some(),
            self.variant_child(node, of, index),
        );
        let known = match self[node].outcome {
            Outcome::Candidates(children) => {
                children.iter().find(|&child| self[child].step == step)
            }
            _ => self
                .variant(node)
                .map(|(_, child)| child)
                .filter(|&child| self[child].step == step),
        };
        let child = known.unwrap_or_else(|| self.add_child(node, step, field, ty));
        match values {
            _ if !has_data => self[child].outcome = Outcome::Unit,
            // Only the data of a tuple variant has a declaration. A struct variant gets one value for
            // each field.
            [value] if self.graph[field].declaration.is_some() => self.update(child, value, author),
            _ => self[child].outcome = self.update_section(child, values, author),
        }
        Outcome::Variant(child)
    }

    fn update_list(
        &mut self,
        node: NodeId,
        kind: &Kind,
        values: &[Written],
        author: MadeBy<'_>,
    ) -> Outcome {
        let old = self.list_items(node).unwrap_or_default();
        // A set reorders its items, so an item may no longer be the one that its node was read from.
        if matches!(kind, Kind::Set(_)) && old.len() > 1 {
            let mut has_hidden = false;
            self.each_node(node, &mut |node| {
                has_hidden |= self
                    .winner(node)
                    .is_some_and(|winner| self.contents.is_hidden(winner.entry))
            });
            if has_hidden {
                self[node].flags |= Flags::TAINTED;
            }
        }
        let (field, ty) = (self[node].field, self[node].ty);
        let wanted = (0..values.len()).map(|index| {
            (
                old.get(index),
                (
                    Step::Item(index as u32),
                    field,
                    kind.item(index).unwrap_or(ty),
                ),
            )
        });
        let items = self.rearrange(node, old, wanted.collect());
        items
            .iter()
            .zip(values)
            .for_each(|(item, value)| self.update(item, value, author));
        Outcome::List(items)
    }

    fn update_map(
        &mut self,
        node: NodeId,
        (field, ty): (FieldId, TypeId),
        values: &[(String, Written)],
        author: MadeBy<'_>,
    ) -> Outcome {
        let old = match self[node].outcome {
            Outcome::Map(entries) => entries,
            _ => Children::default(),
        };
        let known: Vec<Option<NodeId>> = {
            let name_of = |entry: &NodeId| self.step_text(*entry);
            let mut by_name: Vec<NodeId> = old.iter().collect();
            crate::sort::by(&mut by_name, |a, b| name_of(a).cmp(&name_of(b)));
            let find = |name: &str| by_name.binary_search_by(|it| (*name_of(it)).cmp(name)).ok();
            values
                .iter()
                .map(|(name, _)| Some(by_name[find(name)?]))
                .collect()
        };
        if let Some(entries) = self.reorder_single_values(old, &known) {
            for (entry, (_, value)) in entries.iter().zip(values) {
                self.update(entry, value, author);
            }
            return Outcome::Map(entries);
        }
        // A key type may rewrite a name, as `01` becomes `1`, and then its value cannot be traced.
        let is_hidden = |tree: &Self| {
            old.iter().chain([node]).any(|entry| {
                tree.winner(entry)
                    .is_some_and(|winner| tree.contents.is_hidden(winner.entry))
            })
        };
        let taints_new_entries =
            known.contains(&None) && matches!(author, MadeBy::Type) && is_hidden(self);
        let mut wanted: Vec<_> = known
            .iter()
            .zip(values)
            .map(|(&known, (name, _))| match known {
                Some(entry) => (known, (self[entry].step, field, ty)),
                None => (
                    None,
                    (
                        Step::Entry {
                            name: self.contents.store.add_text(name),
                            first: None,
                        },
                        field,
                        ty,
                    ),
                ),
            })
            .collect();
        // A field with `skip_serializing` still has its value, and a reload must notice a change of it.
        let is_same_struct = matches!(author, MadeBy::Type) || known.iter().any(Option::is_some);
        let is_field = |entry: &NodeId| self[*entry].flags.contains(Flags::FIELD);
        let written: HashSet<NodeId> = known.iter().flatten().copied().filter(is_field).collect();
        let is_skipped =
            |entry: &NodeId| is_same_struct && is_field(entry) && !written.contains(entry);
        wanted.extend(
            old.iter()
                .filter(is_skipped)
                .map(|entry| (Some(entry), (self[entry].step, field, ty))),
        );
        let entries = self.rearrange(node, old, wanted);
        for ((entry, known), (_, value)) in entries.iter().zip(known).zip(values) {
            if taints_new_entries && known.is_none() {
                self[entry].flags |= Flags::TAINTED;
            }
            self.update(entry, value, author);
        }
        Outcome::Map(entries)
    }

    /// Puts the entries of a map in another order without copying them, since a large map would double
    /// the tree. `order` must name each once, and each must be a single value, whose id nothing keeps.
    fn reorder_single_values(
        &mut self,
        old: Children,
        order: &[Option<NodeId>],
    ) -> Option<Children> {
        let mut places = vec![None; old.len()];
        for (place, entry) in (old.start..).zip(order) {
            let entry = (*entry)?;
            let is_single = matches!(
                self[entry].outcome,
                Outcome::Text(_)
                    | Outcome::Number(_)
                    | Outcome::Bool(_)
                    | Outcome::Choice(_)
                    | Outcome::Null
            );
            (is_single
                && !matches!(
                    self.kind(entry),
                    Kind::Enum(_) | Kind::Serde | Kind::Deferred
                ))
            .then_some(())?;
            places[(entry.0 - old.start) as usize]
                .replace(place - old.start)
                .is_none()
                .then_some(())?;
        }
        let mut places: Vec<u32> = places.into_iter().collect::<Option<_>>()?;
        let nodes = &mut self.nodes[old.start as usize..old.end as usize];
        for at in 0..places.len() {
            while let place = places[at] as usize
                && place != at
            {
                nodes.swap(at, place);
                places.swap(at, place);
            }
        }
        Some(old)
    }

    /// The children that a node is to have: each is one of the `old` ones, or else a new one.
    pub(in crate::merge) fn rearrange(
        &mut self,
        node: NodeId,
        old: Children,
        wanted: Vec<(Option<NodeId>, (Step, FieldId, TypeId))>,
    ) -> Children {
        if old
            .iter()
            .map(Some)
            .eq(wanted.iter().map(|(known, _)| *known))
        {
            return old;
        }
        let children = self.add_children(node, wanted.iter().map(|(_, new)| *new));
        for (child, (known, _)) in children.iter().zip(wanted) {
            if let Some(known) = known {
                self[child] = self[known];
                if let Some(dropped) = self.dropped.get(&known).cloned() {
                    self.dropped.insert(child, dropped);
                }
                let inside = match self[child].outcome {
                    Outcome::Candidates(candidates) => candidates,
                    _ => self.children(child),
                };
                inside.iter().for_each(|inner| self[inner].parent = child);
            }
        }
        children
    }

    /// Keeps only the first of equal items, for a set that has no Rust type to do that.
    pub fn drop_repeats(&mut self, node: NodeId) {
        let (items, mut seen) = (self.children(node), std::collections::HashSet::new());
        let kept = items.iter().filter(|&item| seen.insert(self.value(item)));
        let wanted = kept.map(|item| {
            (
                Some(item),
                (self[item].step, self[item].field, self[item].ty),
            )
        });
        let kept = self.rearrange(node, items, wanted.collect());
        for (item, index) in kept.iter().zip(0..) {
            self[item].step = Step::Item(index);
        }
        self[node].outcome = Outcome::List(kept);
    }

    /// The hidden texts among some, for [`MadeBy::Finish`].
    pub fn secrets(texts: &[super::Quotable]) -> Vec<&str> {
        texts
            .iter()
            .filter(|text| text.sensitivity == Sensitivity::Secret)
            .map(|text| &*text.text)
            .collect()
    }
}
