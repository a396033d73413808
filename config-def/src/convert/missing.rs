//! Reports a missing key, with each way in which this loader would accept it.

use super::Converter;
use crate::declare::{Choices, Invalid, Kind};
use crate::merge::{At, Orders, Outcome, Place};
use crate::name;
use crate::plan::{Body, NodeId, ROOT};
use crate::report::Layer;
use crate::report::{Problem, ProblemKind};
use crate::rules::ValidChoices;

/// The ways in which a loader takes keys.
#[derive(Default)]
pub(crate) struct Ways {
    /// The layers that it has a source for, one bit each.
    layers: u8,
    pub env_prefix: Option<std::sync::Arc<str>>,
    /// Each with its dashes.
    pub flags: Vec<(NodeId, String)>,
    /// The flag that takes `KEY=VALUE`, with its dashes.
    pub set_flag: Option<String>,
    /// The legacy orders, while they hold.
    pub orders: Option<Orders>,
}

impl Ways {
    pub fn new(env_prefix: Option<std::sync::Arc<str>>, orders: Option<Orders>) -> Self {
        Self {
            env_prefix,
            orders,
            ..Self::default()
        }
    }

    pub fn add(&mut self, layer: Layer) {
        self.layers |= 1 << layer as u8;
    }

    fn has(&self, layer: Layer, node: NodeId) -> bool {
        self.layers & 1 << layer as u8 != 0
            && self
                .orders
                .as_ref()
                .is_none_or(|orders| orders.reads(node, layer))
    }
}

impl Converter<'_> {
    #[cold]
    pub(super) fn report_missing(&mut self) -> Invalid {
        let (tree, contents, node) = (&self.merged.tree, &self.merged.contents, self.node);
        let (key, choices) = match (&node.body, node.shape.kind) {
            (Body::Union(union, _), _) if union.tag().is_some() => (
                name::join(&self.key(), union.tag().unwrap_or("")),
                Some(Choices::Derived(union.variants)),
            ),
            (_, Kind::Enum(choices)) => (self.key(), Some(choices)),
            _ => (self.key(), None),
        };
        if contents.may_have_lost(name::words(&key).next_back().unwrap_or("")) {
            return Invalid(());
        }
        let cause = self.cause();
        let mut message = match cause {
            Some(cause) => {
                let how = if tree[cause].outcome == Outcome::Section {
                    "is there"
                } else {
                    "is set"
                };
                format!(
                    "Missing value: {key} is required because {} {how}.",
                    tree.key(cause, contents)
                )
            }
            None => format!("Missing value: {key} is required."),
        };
        if let Some(choices) = choices {
            message += &format!(
                " Valid values are: {}",
                ValidChoices::new(choices, node.rules)
            );
        }
        let mut problem = Problem::new(ProblemKind::MissingKey, message).with_key(&key);
        // Inside a section or an item that somebody wrote, there is a place to point at.
        let (instance, entry_of) = (tree.instance_of(self.at), |at| Some(tree.winner(at)?.entry));
        let place = match instance.place {
            Place::Root => None,
            Place::Index(..) => entry_of(instance.at),
            Place::Name(.., entry) => Some(entry),
            Place::Variant(union) => entry_of(union),
        };
        if let Some(entry) = cause.and_then(entry_of).or(place) {
            problem = contents.at_key(problem, entry, false);
        }
        let ways = self.ways(&key);
        self.report(if ways.is_empty() {
            problem
        } else {
            problem.with_help(ways.join(", or "))
        })
    }

    /// The key that makes the nearest optional section around this one present.
    fn cause(&self) -> Option<At> {
        let (tree, plan) = (&self.merged.tree, self.merged.tree.plan);
        let scope = tree.instance_of(self.at).at.node;
        let mut around = plan.ancestors(self.at.node).skip(1);
        let section = around
            .find(|&node| node < scope || plan[node].shape.optional)
            .filter(|&node| node >= scope)?;
        let keys = (section + 1..plan[section].end).map(|node| self.at.to(node));
        let mut set = keys.filter(|&at| tree.is_set(at) && tree[at].outcome != Outcome::Section);
        Some(set.next().unwrap_or(self.at.to(section)))
    }

    fn ways(&self, key: &str) -> Vec<String> {
        let (ways, plan) = (&self.merged.ways, self.merged.tree.plan);
        let mut around = plan.ancestors(self.at.node);
        let top = around.find(|&node| node < plan[ROOT].end).unwrap_or(ROOT);
        let mut found = Vec::new();
        if ways.has(Layer::File, top) {
            found.push(format!("write {key} in a file"));
        }
        if ways.has(Layer::Env, top) || ways.has(Layer::Dotenv, top) {
            for variable in plan.variables_of(self.at.node, key, ways.env_prefix.as_deref()) {
                let file = if self.node.secret {
                    format!(" or {variable}_FILE")
                } else {
                    String::new()
                };
                found.push(format!("set the variable {variable}{file}"));
            }
        }
        if ways.has(Layer::Flag, top) {
            let own = ways.flags.iter().filter(|(node, _)| *node == self.at.node);
            found.extend(own.map(|(_, flag)| format!("pass {flag}")));
        }
        if ways.has(Layer::KeyValue, top) {
            found.push(match &ways.set_flag {
                Some(flag) => format!("pass {flag} {key}=VALUE"),
                None => format!("give the pair {key}=VALUE"),
            });
        }
        found
    }
}
