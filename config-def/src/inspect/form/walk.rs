//! Lists the keys of a form: those that are declared, and those of the items and variants at hand.

use super::advice::Advisor;
use super::key::{ChosenStep, KeyValidation};
use crate::merge::{NodeId, Outcome, Step, Tree};
use crate::name;
use crate::report::secrecy::{Raw, Shown, reveal};
use crate::schema::{
    ANY_ENTRY, ANY_ITEM, FieldId, Graph, Kind, Schema, SectionId, Tagging, TypeId,
};
use crate::types::convert::Prober;
use std::collections::HashMap;
use std::sync::Arc;

/// The keys of a tree, without their errors. `prober` has that tree before the program's types read it.
pub(super) fn keys(tree: &Tree, prober: &Prober<'_>, schema: &Schema) -> Vec<KeyValidation> {
    let mut infos: HashMap<FieldId, Vec<usize>> = HashMap::new();
    for (index, info) in schema.keys().iter().enumerate() {
        infos.entry(info.field()).or_default().push(index);
    }
    let mut form = FormWalk {
        tree,
        merged: prober.tree,
        prober,
        schema,
        infos,
        around: Vec::new(),
        keys: Vec::new(),
    };
    form.visit(&FormKey {
        node: Some(Tree::ROOT),
        merged: Some(Tree::ROOT),
        field: Graph::ROOT,
        ty: tree.graph.root_type(),
        name: Shown::default(),
        pattern: String::new(),
        last_step: None,
        info: None,
        visible: true,
        offered: None,
    });
    form.keys
}

struct FormWalk<'a> {
    tree: &'a Tree,
    merged: &'a Tree,
    prober: &'a Prober<'a>,
    schema: &'a Schema,
    /// The places in the schema of the keys that each field has.
    infos: HashMap<FieldId, Vec<usize>>,
    /// The sections that the walk is inside of.
    around: Vec<SectionId>,
    keys: Vec<KeyValidation>,
}

/// A key that the walk has come to.
#[derive(Clone)]
struct FormKey {
    /// The key's node. There is none inside a section that is absent.
    node: Option<NodeId>,
    /// The same key in the merged tree. There is none for what a `finish` function made.
    merged: Option<NodeId>,
    field: FieldId,
    ty: TypeId,
    name: Shown,
    /// The name as the schema lists it, with `<n>` and `<name>`.
    pattern: String,
    last_step: Option<Arc<ChosenStep>>,
    /// The place in the schema of the nearest key.
    info: Option<usize>,
    visible: bool,
    /// What the field's `recommend` function gave.
    offered: Option<Vec<String>>,
}

impl FormKey {
    /// The key one declared step further on, which may be empty.
    fn enter(&self, step: &str) -> Self {
        Self {
            name: self.name.join(&Shown::own(step)),
            pattern: name::join(&self.pattern, step),
            ..self.clone()
        }
    }
}

impl FormWalk<'_> {
    fn visit(&mut self, key: &FormKey) {
        let graph = &*self.tree.graph;
        match &graph[key.ty].kind {
            Kind::Section(section) => self.visit_fields(key, *section),
            Kind::Enum(id) => {
                let tag = graph[*id].tagging.tag();
                let info = self.add(&key.enter(tag.unwrap_or("")), tag.is_some());
                let variant = key
                    .node
                    .filter(|&node| self.tree.text(node).is_none())
                    .and_then(|node| self.tree.variant(node));
                if let Some((_, child)) =
                    variant.filter(|&(_, child)| self.tree[child].outcome != Outcome::Unit)
                {
                    self.visit(&FormKey {
                        info,
                        offered: None,
                        ..self.at_child(key.enter(&self.tree.step_text(child)), child)
                    });
                }
            }
            _ => self.visit_value(key),
        }
    }

    /// A key, moved on to a child of its node.
    fn at_child(&self, key: FormKey, child: NodeId) -> FormKey {
        let own = self.tree[child];
        let twin = |parent: NodeId| {
            let children = match self.merged[parent].outcome {
                Outcome::Candidates(candidates) => candidates,
                _ => self.merged.children(parent),
            };
            // A node keeps its id unless the program's types have rearranged its siblings.
            let is_same = |&other: &NodeId| self.merged[other].step == own.step;
            children.contains(child).then_some(child).or_else(|| {
                children
                    .iter()
                    .take(crate::limits::PRINTED_PROBLEMS * 10)
                    .find(is_same)
            })
        };
        FormKey {
            node: Some(child),
            merged: key
                .merged
                .filter(|_| self.tree.graph.holds_fields(own.ty))
                .and_then(twin),
            field: own.field,
            ty: own.ty,
            ..key
        }
    }

    fn visit_fields(&mut self, section: &FormKey, id: SectionId) {
        let graph = &*self.tree.graph;
        let is_there =
            |tree: &Tree, node: &NodeId| matches!(tree[*node].outcome, Outcome::Section(_));
        let node = section.node.filter(|node| is_there(self.tree, node));
        // A section that holds itself would never end, so an absent one is listed only once.
        if node.is_none() && self.around.contains(&id) {
            self.add(section, false);
            return;
        }
        let merged = section.merged.filter(|node| is_there(self.merged, node));
        let advisor = Advisor::new(self.prober, merged);
        self.around.push(id);
        for field in graph[id].fields() {
            self.visit(&FormKey {
                node: node.and_then(|node| self.tree.follow(node, &[field])),
                merged: merged.and_then(|node| self.merged.follow(node, &[field])),
                field,
                ty: graph[field].ty,
                visible: section.visible && advisor.is_visible(&graph[field]),
                offered: advisor.recommended(&graph[field]),
                ..section.enter(&graph[field].name)
            });
        }
        self.around.pop();
    }

    /// A single value, a list, a map or a `Value`. Unless one text says it all, its items follow it.
    fn visit_value(&mut self, key: &FormKey) {
        let tree = self.tree;
        let has_items = |&node: &NodeId| !tree.graph.is_plain(key.ty) && tree.text(node).is_none();
        let items = key
            .node
            .filter(has_items)
            .map(|node| tree.children(node))
            .unwrap_or_default();
        let is_whole_field = key.node.is_none_or(|node| tree[node].is_whole_field());
        let info = if items.len() == 0 || is_whole_field {
            self.add(key, false)
        } else {
            key.info
        };
        for item in items.iter() {
            let (step, any) = (
                tree.shown_step(item),
                if matches!(tree[item].step, Step::Item(_)) {
                    ANY_ITEM
                } else {
                    ANY_ENTRY
                },
            );
            let below = FormKey {
                last_step: Some(Arc::new(ChosenStep {
                    text: (*step).into(),
                    previous: key.last_step.clone(),
                })),
                name: key.name.join(&step),
                pattern: name::join(&key.pattern, any),
                info,
                ..self.at_child(key.clone(), item)
            };
            self.visit(&below);
        }
    }

    /// The place in the schema of a key. Deep inside a type that holds itself, the schema lists no such
    /// name, and the first key of the same field stands for it.
    fn info_of(&self, key: &FormKey) -> Option<usize> {
        let infos = self
            .infos
            .get(&key.field)
            .map_or(&[][..], Vec::as_slice)
            .iter()
            .copied();
        let by_name = infos
            .clone()
            .find(|&index| self.schema.keys()[index].name() == key.pattern);
        by_name
            .or_else(|| {
                infos
                    .clone()
                    .find(|&index| self.schema.keys()[index].ty() == key.ty)
            })
            .or(key.info)
    }

    /// Adds a key, unless it has no name of its own. Gives its place in the schema either way.
    fn add(&mut self, key: &FormKey, is_tag: bool) -> Option<usize> {
        let (tree, index) = (self.tree, self.info_of(key)?);
        let has_name = match key.node {
            Some(node) => !tree.is_inline(node) && node != Tree::ROOT,
            None => !tree.graph[key.field].is_flattened(),
        };
        if !has_name && !is_tag {
            return Some(index);
        }
        // The key of an externally tagged enum shows its variant, as a tag does.
        let external = match tree.graph[key.ty].kind {
            Kind::Enum(id) => Some(&tree.graph[id]).filter(|of| of.tagging == Tagging::External),
            _ => None,
        };
        let value = key
            .node
            .and_then(|node| match is_tag || external.is_some() {
                true => {
                    let name = &tree.enum_of(node)?.variants[tree.variant(node)?.0].name;
                    Some(reveal(Raw::new(name), tree.sensitivity_of_tag(node)).into_owned())
                }
                false => tree.revealed_text(node),
            });
        let info = &self.schema.keys()[index];
        let is_own_info = info.field() == key.field
            && info.ty() == key.ty
            && key
                .node
                .is_none_or(|node| tree[node].is_whole_field() || is_tag);
        let valid_values = || match tree.graph[tree.graph.innermost(key.ty)].kind {
            Kind::Bool => vec!["true".into(), "false".into()],
            // The variants of an enum are no values for the keys inside one of them.
            _ if info.field() != key.field => Vec::new(),
            _ => info
                .choices()
                .iter()
                .map(|choice| choice.name().into())
                .collect(),
        };
        let variants = external.map(|of| {
            of.valid(tree.graph[key.field].rules())
                .names()
                .map(String::from)
                .collect()
        });
        self.keys.push(KeyValidation {
            schema: self.schema.clone(),
            info: index,
            last_step: key.last_step.clone(),
            name: (*key.name).into(),
            value: value.map(String::into_boxed_str),
            errors: Vec::new(),
            recommended: key
                .offered
                .clone()
                .or(variants)
                .unwrap_or_else(valid_values)
                .into(),
            visible: key.visible,
            required: is_own_info
                && (info.is_required() || (info.required_in().is_some() && key.node.is_some())),
        });
        Some(index)
    }
}
