//! The keys of a plan as a tree of their dotted steps, since a file may nest at any dot.

use super::json::Json;
use super::json_value::{self, Keywords};
use super::valid;
use super::walk::has_declared_keys;
use crate::plan::{Body, NodeId, Plan, ROOT};

/// The place of a branch in its tree.
pub(super) type BranchId = usize;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    Word(&'static str),
    /// The index of any item of a list.
    Item,
    /// The name of any entry of a map.
    Entry,
}

/// Where some steps lead.
#[derive(Default)]
pub(super) struct Branch {
    pub children: Vec<(Step, BranchId)>,
    /// The nodes that have this name. Variants may share one.
    pub nodes: Vec<NodeId>,
    /// The schemas of what may stand here, besides a table of the keys below.
    pub values: Vec<Keywords>,
    /// A table may stand here, also with no keys below.
    pub is_table: bool,
    /// The schema of every key below here that nothing declares.
    pub rest: Option<Json>,
    /// Some key that is not internal has this name, or starts with it. Editors offer only those.
    pub is_offered: bool,
}

pub(super) struct Tree {
    plan: &'static Plan,
    /// The first is the root.
    pub branches: Vec<Branch>,
}

/// A schema that refers to that of a branch.
pub(super) fn reference(branch: BranchId) -> Keywords {
    vec![("$ref", Json::Text(format!("#/$defs/{branch}")))]
}

impl Tree {
    pub fn new(plan: &'static Plan) -> Self {
        let mut tree = Self {
            plan,
            branches: Vec::new(),
        };
        tree.add_apart(ROOT, true);
        tree
    }

    fn add_branch(&mut self) -> BranchId {
        self.branches.push(Branch::default());
        self.branches.len() - 1
    }

    fn step(&mut self, from: BranchId, step: Step, offered: bool) -> BranchId {
        let known = self.branches[from]
            .children
            .iter()
            .find(|(s, _)| *s == step);
        let to = known.map(|&(_, to)| to).unwrap_or_else(|| {
            let to = self.add_branch();
            self.branches[from].children.push((step, to));
            to
        });
        self.branches[to].is_offered |= offered;
        to
    }

    fn follow(&mut self, from: BranchId, name: &'static str, offered: bool) -> BranchId {
        let words = name.split('.').filter(|word| !word.is_empty());
        words.fold(from, |at, word| self.step(at, Step::Word(word), offered))
    }

    /// Adds a node at a branch that no key leads to.
    fn add_apart(&mut self, id: NodeId, offered: bool) -> BranchId {
        let branch = self.add_branch();
        self.add(id, branch, offered);
        branch
    }

    fn add(&mut self, id: NodeId, at: BranchId, offered: bool) {
        let plan = self.plan;
        let node = &plan[id];

        if offered && !node.is_flattened() && !valid::has_tag(plan, id) {
            self.branches[at].nodes.push(id);
        }
        match &node.body {
            Body::Leaf => self.branches[at].values.push(json_value::leaf(plan, id)),
            Body::Any(_) => {
                self.branches[at].rest = Some(Json::bare(&true));
                self.branches[at].values.push(Vec::new());
            }
            Body::Section(None) => {}
            Body::Section(Some(_)) => self.add_fields(id, at, offered),
            Body::List(item) => self.add_list(id, *item, at, offered),
            Body::Map(entry) => self.add_map(id, *entry, at, offered),
            Body::Union(union, scopes) => {
                let name = json_value::leaf(plan, id);
                if let Some(tag) = union.tag() {
                    let tag = self.follow(at, tag, offered);
                    self.branches[tag].nodes.extend(offered.then_some(id));
                    self.branches[tag].values.push(name.clone());
                }
                // A variant's name alone picks it.
                if !node.is_flattened() && !valid::choices(plan, id).is_empty() {
                    self.branches[at].values.push(name);
                } else if node.shape.optional {
                    self.allow_null(at);
                }
                scopes
                    .iter()
                    .for_each(|&scope| self.add(scope, at, offered));
            }
        }
    }

    fn allow_null(&mut self, at: BranchId) {
        self.branches[at]
            .values
            .push(vec![("type", Json::text("null"))]);
    }

    fn add_fields(&mut self, id: NodeId, at: BranchId, offered: bool) {
        let plan = self.plan;
        self.branches[at].is_table = true;
        for child in plan.children(id) {
            let extra = plan[child].extra;
            let offered = offered && !extra.internal;
            let own = self.follow(at, plan[child].name(), offered);
            self.add(child, own, offered);
            for alias in extra.aliases {
                let offered = offered && !alias.deprecated;
                let other = self.follow(at, alias.name, offered);
                self.add(child, other, offered);
            }
        }
    }

    fn add_list(&mut self, id: NodeId, item: NodeId, at: BranchId, offered: bool) {
        let items = if matches!(self.plan[item].body, Body::Leaf) {
            json_value::leaf(self.plan, item)
        } else {
            let branch = self.step(at, Step::Item, offered);
            self.add(item, branch, offered);
            reference(branch)
        };
        let list = json_value::list(self.plan, id, item, Json::object(items));
        self.branches[at].values.push(list);
    }

    fn add_map(&mut self, id: NodeId, entry: NodeId, at: BranchId, offered: bool) {
        let has_keys = has_declared_keys(self.plan, entry);

        if has_keys && !valid::takes_the_rest(self.plan, id) {
            let branch = self.step(at, Step::Entry, offered);
            return self.add(entry, branch, offered);
        }
        // No pattern tells the entries of a flattened map from the declared keys beside them.
        let mut rest = Json::bare(&true);
        if !has_keys {
            // An entry's name keeps its dots, so a table holds further entries.
            let branch = self.add_apart(entry, offered);
            rest = Json::object(reference(branch));
            self.branches[branch].rest.get_or_insert(rest.clone());
        }
        self.branches[at].rest = Some(rest);
    }
}
