//! Lists the keys of a form: those that are declared, and those of the items and variants at hand.

use super::KeyValidation;
use super::advice::{Advisor, without_secrets};
use super::draft::UNREADABLE;
use crate::convert::{Merged, Row};
use crate::declare::{Kind, Union, Written};
use crate::inspect::Record;
use crate::merge::{At, Outcome, Place};
use crate::name;
use crate::plan::{Body, NodeId, ROOT, Step};
use crate::report::secrecy;
use crate::schema::Schema;
use std::collections::HashMap;

/// The keys of the root's value, without their errors.
pub(super) fn keys(record: &Record, schema: &Schema, value: &Written) -> Vec<KeyValidation> {
    let rows = record.rows(value);
    let plan = record.merged.tree.plan;
    let infos = (ROOT..plan.end()).filter_map(|node| Some((node, info_of(plan, schema, node)?)));
    let mut walk = Walk {
        merged: &record.merged,
        schema,
        infos: infos.collect(),
        rows: rows.iter().map(|r| ((r.node, &*r.key), r)).collect(),
        keys: Vec::new(),
    };
    let root = Position {
        node: ROOT,
        at: Some(At::ROOT),
        visible: true,
        ..Position::default()
    };
    walk.visit(root, value);
    walk.keys
}

/// TEMPORARY: the place in the schema of a node of the plan, by its name and its variant.
fn info_of(plan: &crate::plan::Plan, schema: &Schema, id: NodeId) -> Option<usize> {
    let (mut key, mut variant) = (String::new(), None);
    let mut path: Vec<_> = plan.ancestors(id).collect();
    path.retain(|&node| node != id);
    path.insert(0, id);
    for &node in path.iter().rev() {
        name::extend(
            &mut key,
            match plan[node].step {
                Step::Item => crate::schema::ANY_ITEM,
                Step::Entry => crate::schema::ANY_ENTRY,
                Step::Variant(own) => {
                    variant = Some(own.name);
                    ""
                }
                _ => plan[node].name(),
            },
        );
    }
    let is_unnamed = plan[id].is_flattened() || matches!(plan[id].step, Step::Variant(..));
    match &plan[id].body {
        Body::Section(_) => return None,
        Body::Union(union, _) => name::extend(&mut key, union.tag().unwrap_or("")),
        Body::Map(_) if is_unnamed => name::extend(&mut key, crate::schema::ANY_ENTRY),
        _ => {}
    }
    let is_it = |info: &crate::schema::KeyInfo| {
        info.name() == key && info.variant().map(|(_, name)| name) == variant
    };
    schema.keys().iter().position(is_it)
}

struct Walk<'a> {
    merged: &'a Merged,
    schema: &'a Schema,
    /// The place in the schema of each node that is a key.
    infos: HashMap<NodeId, usize>,
    rows: HashMap<(NodeId, &'a str), &'a Row>,
    keys: Vec<KeyValidation>,
}

/// Where the walk stands.
#[derive(Clone, Default)]
struct Position {
    node: NodeId,
    /// There is none in an absent section, and in what a `finish` function made.
    at: Option<At>,
    /// The key as its row has it.
    key: String,
    /// The key, safe to print.
    name: String,
    steps: Vec<String>,
    /// The place in the schema of the nearest key.
    info: usize,
    info_node: NodeId,
    visible: bool,
    /// What the field's `recommend` function gave.
    offered: Option<Vec<String>>,
}

impl Position {
    /// The position of a declared name below this one.
    fn enter(&self, step: &str, node: NodeId, at: Option<At>) -> Self {
        Self {
            node,
            at,
            key: name::join(&self.key, step),
            name: name::join(&self.name, step),
            steps: self.steps.clone(),
            offered: None,
            ..*self
        }
    }
}

impl Walk<'_> {
    fn visit(&mut self, mut here: Position, value: &Written) {
        let node = &self.merged.tree.plan[here.node];
        if let Some(&info) = self.infos.get(&here.node) {
            (here.info, here.info_node) = (info, here.node);
        }
        match &node.body {
            Body::Section(_) => self.visit_fields(&here, value),
            Body::Union(union, scopes) => self.visit_union(&here, union, scopes, value),
            Body::Leaf => self.add_named(&here),
            Body::List(item) | Body::Map(item) | Body::Any(item) => {
                self.visit_items(&here, *item, value);
            }
        }
    }

    fn visit_fields(&mut self, section: &Position, value: &Written) {
        let (tree, plan) = (&self.merged.tree, self.merged.tree.plan);
        let values = match value {
            Written::Section(_, values) | Written::Variant(_, _, values) => &values[..],
            _ => &[],
        };
        let at = (section.at).filter(|&at| tree[at].outcome == Outcome::Section);
        let advisor = Advisor::new(self.merged, at);
        for (index, child) in plan.children(section.node).enumerate() {
            let mut field = section.enter(plan[child].name(), child, at.map(|at| at.to(child)));
            field.visible &= advisor.is_visible(plan[child].extra);
            field.offered = advisor.recommended(plan[child].extra);
            self.visit(field, values.get(index).unwrap_or(&UNREADABLE));
        }
    }

    fn visit_union(&mut self, here: &Position, union: &Union, scopes: &[NodeId], value: &Written) {
        match union.tag() {
            Some(tag) => self.add(&Position {
                offered: here.offered.clone(),
                ..here.enter(tag, here.node, here.at)
            }),
            None => self.add_named(here),
        }
        let Written::Variant(_, index, values) = value else {
            return;
        };
        if union.tag().is_none() && self.row(here).is_some() {
            return;
        }
        let (tree, scope) = (&self.merged.tree, scopes[*index]);
        let inside = here.at.map_or(&[][..], |at| tree.inside(at));
        let at = inside.iter().map(|it| it.at).find(|at| at.node == scope);
        let payload = tree.plan[scope].field.and(values.first());
        self.visit(here.enter("", scope, at), payload.unwrap_or(value));
    }

    fn visit_items(&mut self, here: &Position, item: NodeId, value: &Written) {
        let Merged { tree, contents, .. } = self.merged;
        let inside = here.at.map_or(&[][..], |at| tree.inside(at));
        let items: Vec<(String, Option<At>, &Written)> = match value {
            // A row stands for a whole value, such as a list of plain items.
            _ if self.row(here).is_some() => Vec::new(),
            Written::List(items) => (items.iter().enumerate())
                .map(|(index, value)| (index.to_string(), inside.get(index).map(|it| it.at), value))
                .collect(),
            Written::Map(entries) => {
                let named = here
                    .at
                    .into_iter()
                    .flat_map(|at| tree.entries(at, contents));
                let slots: HashMap<&str, At> = named.collect();
                (entries.iter())
                    .map(|(name, value)| (name.clone(), slots.get(&**name).copied(), value))
                    .collect()
            }
            _ => Vec::new(),
        };
        if items.is_empty() || tree.plan[here.node].field.is_some() {
            self.add_named(here);
        }
        for (step, at, value) in items {
            let name = match at {
                Some(at) if !matches!(tree.instance_of(at).place, Place::Index(..)) => {
                    tree.key(at, contents)
                }
                _ => name::join(&here.name, &secrecy::Shown::name(&step)),
            };
            let mut below = here.enter(&step, item, at);
            let shown_step = name.get(here.name.len()..).unwrap_or("");
            below.steps.push(shown_step.trim_start_matches('.').into());
            (below.name, below.offered) = (name, here.offered.clone());
            self.visit(below, value);
        }
    }

    fn row(&self, here: &Position) -> Option<&Row> {
        self.rows.get(&(here.node, &here.key)).copied()
    }

    /// Adds a key, unless the node goes by the name of the one around it.
    fn add_named(&mut self, here: &Position) {
        let node = &self.merged.tree.plan[here.node];
        if !node.is_flattened() && !matches!(node.step, Step::Variant(..)) {
            self.add(here);
        }
    }

    fn add(&mut self, here: &Position) {
        let info = &self.schema.keys()[here.info];
        let value = self.row(here).and_then(|row| {
            let text = row.text.as_deref()?;
            Some(match row.hidden {
                true => secrecy::HIDDEN.into(),
                false => without_secrets(text).into_owned(),
            })
        });
        let is_needed = info.is_required() || (info.required_in().is_some() && here.at.is_some());
        self.keys.push(KeyValidation {
            schema: self.schema.clone(),
            info: here.info,
            node: here.info_node,
            steps: here.steps.clone(),
            name: here.name.clone(),
            value,
            errors: Vec::new(),
            recommended: (here.offered.clone()).unwrap_or_else(|| self.valid_values(here)),
            visible: here.visible,
            required: is_needed && here.info_node == here.node,
        });
    }

    fn valid_values(&self, here: &Position) -> Vec<String> {
        let (plan, info) = (self.merged.tree.plan, &self.schema.keys()[here.info]);
        match (
            plan[here.node].shape.innermost().kind,
            &plan[here.info_node],
        ) {
            (Kind::Bool, _) => vec!["true".into(), "false".into()],
            // The variants are no values for the entries of a map that one of them holds.
            (_, key) if matches!(key.body, Body::Union(..)) && here.info_node != here.node => {
                Vec::new()
            }
            _ => info.choices().iter().map(|c| c.name().into()).collect(),
        }
    }
}
