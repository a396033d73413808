//! From a node to its full key, and back.

use super::{Flags, NodeId, Outcome, Step, Tree};
use crate::name;
use crate::report::secrecy::Shown;
use crate::schema::{
    FieldId, KeySyntax, Route, bracketed_name, end_of_name, index_at, start_of_step,
};
use std::borrow::Cow;

impl Tree {
    /// The step that a node adds to its parent's key, as it is written. It may be empty.
    pub fn step_text(&self, node: NodeId) -> Cow<'_, str> {
        match self[node].step {
            Step::Root => "".into(),
            Step::Field => Cow::Borrowed(&self.field(node).name),
            Step::Item(index) => index.to_string().into(),
            Step::Entry { name, .. } => self.contents.store[name].into(),
            Step::Variant(index) => self
                .enum_of(self[node].parent)
                .map_or("", |of| of.payload_step(index as usize))
                .into(),
        }
    }

    /// As [`Self::step_text`], safe to print.
    pub fn shown_step(&self, node: NodeId) -> Shown {
        match self[node].step {
            Step::Root => self
                .outer
                .as_ref()
                .map(|outer| outer.key.clone())
                .unwrap_or_default(),
            Step::Entry {
                first: Some(entry), ..
            } if self.contents.may_be_stray(entry) => Shown::HIDDEN,
            Step::Entry { .. } if self.is_declared_secret(self[node].parent) => Shown::HIDDEN,
            Step::Entry { .. } if self.is_named_in_serde_secret(node) => Shown::HIDDEN,
            Step::Entry { name, .. } => Shown::name(&self.contents.store[name]),
            _ => Shown::own(self.step_text(node)),
        }
    }

    /// Whether an entry lies in a `Secret` that serde has read, and is no field of a struct.
    fn is_named_in_serde_secret(&self, entry: NodeId) -> bool {
        let is_secret = |node: NodeId| self[node].flags.contains(Flags::READ_AS_SECRET);
        !self[entry].flags.contains(Flags::FIELD)
            && self.ancestors(self[entry].parent).any(is_secret)
    }

    /// The full key of a node, safe to print. An item of a list of plain values has the key of the list.
    pub fn key(&self, node: NodeId) -> Shown {
        let Some(parent) = self.parent(node) else {
            return self.shown_step(node);
        };
        match self[node].step {
            Step::Item(_) if self.graph.is_plain(self[parent].ty) => self.key(parent),
            _ => self.key(parent).join(&self.shown_step(node)),
        }
    }

    /// The key that a source sets to give a node its value. For an enum with a tag, that is the tag.
    pub fn key_to_set(&self, node: NodeId) -> Shown {
        let tag = self.enum_of(node).and_then(|of| of.tagging.tag());
        self.key(node).join(&Shown::own(tag.unwrap_or("")))
    }

    /// The dotted key of `node` below `ancestor`, with every name as it is written.
    pub fn key_below(&self, ancestor: NodeId, node: NodeId) -> String {
        let Some(parent) = self.parent(node).filter(|_| node != ancestor) else {
            return String::new();
        };
        let mut key = self.key_below(ancestor, parent);
        name::extend(&mut key, &self.step_text(node));
        key
    }

    /// The root, item, entry or variant that a node is a field of, however many sections lie between.
    pub fn scope(&self, node: NodeId) -> NodeId {
        self.ancestors(node)
            .find(|&node| self[node].step != Step::Field)
            .unwrap_or(Self::ROOT)
    }

    /// The fields that lead from the root to a node, or to the outermost list, map or enum around it.
    pub fn path(&self, node: NodeId) -> Vec<FieldId> {
        let mut nodes: Vec<NodeId> = self.ancestors(node).collect();
        nodes.pop();
        let fields = nodes
            .into_iter()
            .rev()
            .take_while(|&node| self[node].step == Step::Field);
        fields.map(|node| self[node].field).collect()
    }

    /// The node that some fields lead to, as long as each section on the way is there.
    pub fn follow(&self, from: NodeId, path: &[FieldId]) -> Option<NodeId> {
        path.iter()
            .try_fold(from, |node, &field| match self[node].outcome {
                Outcome::Section(children) => {
                    children.get(self.graph[self.graph.section_of(self[node].ty)?].position(field))
                }
                _ => None,
            })
    }

    /// The node that the identifiers of a typed key lead to.
    pub fn follow_idents(&self, from: NodeId, idents: &[&str]) -> Option<NodeId> {
        self.follow(from, &self.graph.follow(self[from].ty, idents)?)
    }

    /// The node of a key below `from`. A tag leads to its enum, and a key inside an absent section
    /// leads to that section.
    pub fn find(&self, from: NodeId, key: &str, syntax: KeySyntax) -> Option<NodeId> {
        if key.is_empty() {
            return Some(from);
        }
        let below = |child: NodeId, rest: usize| self.find(child, &key[rest..], syntax);
        match self[from].outcome {
            Outcome::Section(_) => {
                match self
                    .graph
                    .route(self.graph.section_of(self[from].ty)?, key, syntax, false)
                {
                    Route::Field(start) => below(self.follow(from, &[start.field])?, start.rest),
                    Route::Shared | Route::Unknown => None,
                }
            }
            Outcome::List(items) => {
                index_at(key).and_then(|(index, rest)| below(items.get(index)?, rest))
            }
            Outcome::Map(entries) => entries
                .iter()
                .find_map(|entry| below(entry, self.after_name(entry, key, syntax)?)),
            Outcome::Variant(_) | Outcome::Candidates(_) => {
                let is_tag = |tag: &str| end_of_name(key, tag) == Some(key.len());
                if self.enum_of(from)?.tagging.tag().is_some_and(is_tag) {
                    return Some(from);
                }
                let (_, variant) = self.variant(from)?;
                match &*self.step_text(variant) {
                    "" => below(variant, 0),
                    step => below(variant, start_of_step(key, end_of_name(key, step)?, syntax)),
                }
            }
            _ => {
                let found = self
                    .graph
                    .look_up(self[from].field, self[from].ty, key, syntax)?;
                (found.fit == crate::schema::Fit::Declared).then_some(from)
            }
        }
    }

    /// Where the rest of a key starts, if the key starts with the name of this entry.
    fn after_name(&self, entry: NodeId, key: &str, syntax: KeySyntax) -> Option<usize> {
        let name = self.step_text(entry);
        if syntax == KeySyntax::Variables {
            return Some(start_of_step(key, end_of_name(key, &name)?, syntax));
        } else if let Some((inside, rest)) =
            bracketed_name(key).filter(|(inside, _)| *inside == name)
        {
            return Some(rest.max(inside.len()));
        }
        let after = key.strip_prefix(&*name)?;
        (after.is_empty() || after.starts_with(['.', '[']))
            .then(|| start_of_step(key, name.len(), syntax))
    }
}
