//! Calls the `recommend` and `visible` functions of a section's fields.

use crate::declare::{Value, Values};
use crate::merge::{NodeId, Outcome, Tree};
use crate::report::secrecy::{Raw, Sensitivity, reveal};
use crate::schema::Field;
use crate::types::convert::{Prober, Purpose};
use std::any::Any;
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;

/// The value of a field in its own type, once it has been asked for. An invalid field has none.
type TypedValue = OnceCell<Option<Box<dyn Any>>>;

/// The values of one section, each converted when a function first asks for it.
pub(super) struct Advisor<'a> {
    /// The tree as it was before any `finish` function ran.
    tree: &'a Tree,
    prober: &'a Prober<'a>,
    /// The section's node. There is none if the section is absent.
    section: Option<NodeId>,
    /// A cell for each field of the section and of the sections inside it, made on first use.
    typed: OnceCell<HashMap<NodeId, TypedValue>>,
    /// The section as a map, for the closures of a schema that is built at run time.
    untyped: OnceCell<Value>,
    /// The nodes that the running function has seen.
    asked: RefCell<Vec<NodeId>>,
}

impl<'a> Advisor<'a> {
    pub fn new(prober: &'a Prober<'a>, section: Option<NodeId>) -> Self {
        Self {
            tree: prober.tree,
            prober,
            section,
            typed: OnceCell::new(),
            untyped: OnceCell::new(),
            asked: RefCell::default(),
        }
    }

    pub fn is_visible(&self, field: &Field) -> bool {
        let typed = field
            .declaration
            .and_then(|declared| declared.extra().visible);
        let untyped = field
            .attributes()
            .visible
            .as_ref()
            .and_then(|function| function.get());
        typed.is_none_or(|visible| visible(self))
            && untyped.is_none_or(|visible| visible(self.as_map()))
    }

    /// What the field's `recommend` function offers, less the values that quote a secret.
    pub fn recommended(&self, field: &Field) -> Option<Vec<String>> {
        self.asked.take();
        let mut offered = match field
            .declaration
            .and_then(|declared| declared.extra().recommend)
        {
            Some(recommend) => recommend(self),
            None => field.attributes().recommend.as_ref()?.get()?(self.as_map()),
        };
        // A choice that a reference gave is hidden too, but the docs list it anyway.
        let is_choice = |node: NodeId| {
            let is_listed = matches!(
                self.tree[node].outcome,
                Outcome::Bool(_) | Outcome::Choice(_)
            ) || !self.tree.field(node).rules().one_of.is_empty();
            is_listed && !self.tree.is_declared_secret(node)
        };
        for node in self
            .asked
            .take()
            .into_iter()
            .filter(|&node| !is_choice(node))
        {
            let texts = self.tree.quotable_texts(node);
            let secrets = Tree::secrets(&texts).into_iter().map(str::to_lowercase);
            let secrets: Vec<String> = secrets.collect();
            offered.retain(|value| {
                let value = value.to_lowercase();
                !secrets.iter().any(|secret| value.contains(secret.as_str()))
            });
        }
        Some(
            offered
                .iter()
                .map(|value| reveal(Raw::new(value), Sensitivity::ByLook).into())
                .collect(),
        )
    }

    fn as_map(&self) -> &Value {
        self.asked.borrow_mut().extend(
            self.section
                .into_iter()
                .flat_map(|section| self.tree.children(section).iter()),
        );
        self.untyped.get_or_init(|| {
            self.section
                .map_or(Value::Map(Default::default()), |section| {
                    self.tree.value(section)
                })
        })
    }

    fn add_cells(
        &self,
        section: NodeId,
        cells: &mut HashMap<NodeId, OnceCell<Option<Box<dyn Any>>>>,
    ) {
        if let Outcome::Section(fields) = self.tree[section].outcome {
            for field in fields.iter() {
                cells.insert(field, OnceCell::new());
                self.add_cells(field, cells);
            }
        }
    }
}

impl Values for Advisor<'_> {
    fn get(&self, path: &[&str]) -> Option<&dyn Any> {
        let section = self.section?;
        let node = self.tree.follow_idents(section, path)?;
        self.asked.borrow_mut().push(node);
        let cells = self.typed.get_or_init(|| {
            let mut cells = HashMap::new();
            self.add_cells(section, &mut cells);
            cells
        });
        cells
            .get(&node)?
            .get_or_init(|| self.prober.probe(node, Purpose::ValidField))
            .as_deref()
    }
}
