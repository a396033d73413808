//! A schema laid out for loading: its keys in one list, and an index that finds them by name.
//!
//! A *scope* is a run of nodes that no list, map or enum divides: the root struct with its nested
//! sections is one, and so is the item of each list or map, and each variant. A scope goes by the
//! id of its first node.

mod build;
mod canonical;
mod lookup;
mod nearest;
mod secret_names;
mod trie;
mod ways;

pub(crate) use lookup::{Catch, KeySyntax, index_at, name_ends, start_of_step};
pub(crate) use nearest::Nearest;
pub(crate) use trie::{Name, StateId, Trie};

use crate::declare::{DefaultValue, Extra, Field, Rules, Section, Shape, Union, Variant};
use crate::name;
use crate::scalar::Unit;
use std::any::TypeId;
use std::sync::{PoisonError, RwLock};

/// The place of a node in its plan.
pub(crate) type NodeId = u32;

/// The first node of the root scope.
pub(crate) const ROOT: NodeId = 0;

pub(crate) struct Plan {
    /// Within a scope, each section is followed by all that it holds.
    pub nodes: Vec<Node>,
    pub trie: Trie,
    /// The nodes of the root scope that have `env` or `env = "NAME"`.
    pub variables: Vec<NodeId>,
    /// The mistakes in the schema that the compiler could not see, each with its node.
    pub faults: Vec<(NodeId, String)>,
    secret_names: std::sync::OnceLock<Vec<crate::report::secrecy::SecretName>>,
}

pub(crate) struct Node {
    pub shape: Shape,
    pub step: Step,
    /// The field that declares this very node.
    pub field: Option<&'static Field>,
    pub body: Body,
    /// The rules of the node's field. An item has those of its list or map.
    pub rules: &'static Rules,
    pub has_rules: bool,
    /// As `rules`.
    pub extra: &'static Extra,
    pub parent: Option<NodeId>,
    /// The node after the last one that this section holds. For all others, the next node.
    pub end: NodeId,
    /// Where the node's own name leads in the index.
    pub state: StateId,
    /// What a bare number counts.
    pub unit: Option<Unit>,
    /// It is a `Secret` or a `secret` field, or lies in one.
    pub secret: bool,
    /// Its value must not be shown.
    pub hidden: bool,
    /// It lies in a map or a `Value`, with no declared field between.
    pub free_form: bool,
    /// The nearest struct has `rename_all = "dotted"`.
    pub dotted: bool,
    #[cfg(feature = "regex")]
    pub pattern: Option<regex_lite::Regex>,
}

/// How a node hangs from its parent.
#[derive(Clone, Copy)]
pub(crate) enum Step {
    Root,
    Field,
    /// An item of a list or of a `Value`.
    Item,
    /// An entry of a map.
    Entry,
    /// The payload of a variant. That of a tuple variant has a field.
    Variant(&'static Variant),
}

/// What a node holds. The ids are scopes.
// A tag of its own is quicker to read than one packed into the `Vec`.
#[repr(u8)]
pub(crate) enum Body {
    Leaf,
    /// Its fields follow it. A unit variant has no section.
    Section(Option<&'static Section>),
    List(NodeId),
    Map(NodeId),
    /// A leaf, list or map, as the sources have it.
    Any(NodeId),
    Union(&'static Union, Vec<NodeId>),
}

impl Plan {
    /// The plan of a type, built on first use.
    pub fn of(id: TypeId, shape: &Shape) -> &'static Self {
        // A `static` in a generic impl is shared by all its instances, so the plans live here.
        static PLANS: RwLock<Vec<(TypeId, &Plan)>> = RwLock::new(Vec::new());
        let known = |plans: &[(TypeId, &'static Self)]| {
            Some(plans.iter().find(|(known, _)| *known == id)?.1)
        };
        if let Some(plan) = known(&PLANS.read().unwrap_or_else(PoisonError::into_inner)) {
            return plan;
        }
        let plan = build::plan(shape);
        let mut plans = PLANS.write().unwrap_or_else(PoisonError::into_inner);
        known(&plans).unwrap_or_else(|| {
            plans.push((id, Box::leak(Box::new(plan))));
            plans[plans.len() - 1].1
        })
    }

    /// The struct's own `env_prefix`.
    pub fn env_prefix(&self) -> Option<&'static str> {
        self[ROOT].section()?.env_prefix
    }

    /// The id after that of the last node.
    pub fn end(&self) -> NodeId {
        self.nodes.len() as NodeId
    }

    /// The fields of a section, in declared order.
    pub fn children(&self, section: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        let (mut next, end) = (section + 1, self[section].end);
        std::iter::from_fn(move || {
            let child = Some(next).filter(|&child| child < end)?;
            next = self[child].end;
            Some(child)
        })
    }

    /// A node and all that hold it, innermost first.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(Some(node), |&node| self[node].parent)
    }

    /// The node that the idents of a typed key lead to.
    pub fn follow(&self, from: NodeId, path: &[&str]) -> Option<NodeId> {
        path.iter().try_fold(from, |section, ident| {
            let named = |&child: &NodeId| self[child].field.is_some_and(|f| f.ident == *ident);
            self.children(section).find(named)
        })
    }

    /// The dotted key of `node` below `ancestor`, with no step for an item or an entry.
    pub fn key_below(&self, ancestor: NodeId, node: NodeId) -> String {
        let Some(parent) = self[node].parent.filter(|_| node != ancestor) else {
            return String::new();
        };
        let mut key = self.key_below(ancestor, parent);
        name::extend(&mut key, self[node].name());
        key
    }

    /// The scopes directly inside a node.
    pub fn scopes(&self, node: NodeId) -> &[NodeId] {
        match &self[node].body {
            Body::List(item) | Body::Map(item) | Body::Any(item) => std::slice::from_ref(item),
            Body::Union(_, variants) => variants,
            Body::Leaf | Body::Section(_) => &[],
        }
    }

    /// Whether declared fields, each with rules of its own, lie anywhere inside a node.
    pub fn holds_fields(&self, node: NodeId) -> bool {
        match &self[node].body {
            Body::Leaf | Body::Any(_) => false,
            Body::List(item) | Body::Map(item) => self.holds_fields(*item),
            Body::Section(_) | Body::Union(..) => true,
        }
    }

    /// Whether a value for this node is written as one text: a leaf, or a list of such values.
    pub fn is_plain(&self, node: NodeId) -> bool {
        match &self[node].body {
            Body::Leaf => true,
            Body::List(item) => self.is_plain(*item),
            Body::Section(section) => section.is_none(),
            Body::Union(union, variants) => {
                union.tag().is_none() && variants.iter().all(|&variant| self.is_plain(variant))
            }
            Body::Map(_) | Body::Any(_) => false,
        }
    }
}

impl std::ops::Index<NodeId> for Plan {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node as usize]
    }
}

impl std::ops::IndexMut<NodeId> for Plan {
    fn index_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node as usize]
    }
}

impl Node {
    /// The node's step in a dotted key. It is empty for all but a field that is not flattened.
    pub fn name(&self) -> &'static str {
        self.field.map_or("", |field| field.name)
    }

    pub fn section(&self) -> Option<&'static Section> {
        match self.body {
            Body::Section(section) => section,
            _ => None,
        }
    }

    pub fn has_default(&self) -> bool {
        self.field
            .is_some_and(|field| !matches!(field.default, DefaultValue::None))
    }

    /// Whether this is a map that takes the keys which nothing else claims.
    pub fn is_flattened_map(&self) -> bool {
        self.is_flattened() && matches!(self.body, Body::Map(_))
    }

    pub fn is_flattened(&self) -> bool {
        matches!(self.step, Step::Field) && self.field.is_some_and(Field::is_flattened)
    }
}
