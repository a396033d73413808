//! All that the command line needs to know about the keys of a schema.

use super::flag::Flag;
use crate::declare::{Kind, Merge};
use crate::name;
use crate::plan::{Body, KeySyntax, NodeId, Plan, ROOT};
use crate::scalar::{Numeric, Unit};

/// The keys of a schema.
#[derive(Clone, Copy)]
pub(crate) struct Keys(pub &'static Plan);

/// The key that a flag sets.
#[derive(Clone)]
pub(crate) struct Target {
    /// The dotted key, or that of the tag of a tagged enum. It is empty for a flattened map.
    pub key: String,
    pub node: NodeId,
    pub(super) kind: KeyKind,
    /// The key's value is never shown.
    pub(super) is_secret: bool,
    /// The values of two flags for the key add up, where otherwise one would replace the other.
    pub(super) adds_up: bool,
    /// The declared value of a flag that is typed alone.
    pub(super) bare: Option<String>,
    /// The unit that a duration has from its key's name. A flag's name can give another.
    pub(super) implied_unit: Option<Unit>,
}

/// What a key holds, as far as that matters to a flag.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum KeyKind {
    Bool,
    Number,
    /// Any other value that is written as one text.
    Text,
    List,
    Map,
    /// No flag can set a whole section.
    Section,
}

impl Keys {
    /// The flags that the fields declare, in declared order.
    pub(super) fn declared_flags(self) -> Vec<(Flag, Target)> {
        let mut declared = Vec::new();
        for spellings in self.0.flags().chunk_by(|a, b| a.0 == b.0) {
            let node = spellings[0].0;
            let longs = spellings.iter().filter_map(|(_, s)| s.strip_prefix("--"));
            let mut flags: Vec<Flag> = longs.map(Flag::new).collect();
            // The short spelling belongs to the first long one, or is a flag of its own.
            flags.resize_with(flags.len().max(1), Flag::default);
            flags[0].short = self.0[node].extra.short;
            (flags.iter_mut()).for_each(|flag| flag.count = self.0[node].extra.count);
            declared.extend(flags.into_iter().map(|flag| (flag, self.target(node))));
        }
        declared
    }

    pub fn target(self, node: NodeId) -> Target {
        let declared = &self.0[node];
        let mut key = self.0.key_below(ROOT, node);
        let kind = match (&declared.body, declared.shape.kind) {
            (Body::Section(_), _) => KeyKind::Section,
            (Body::Union(union, _), _) => {
                name::extend(&mut key, union.tag().unwrap_or(""));
                KeyKind::Text
            }
            (Body::List(_), _) => KeyKind::List,
            (Body::Map(_), _) => KeyKind::Map,
            (_, Kind::Bool) => KeyKind::Bool,
            (_, Kind::Number(_)) => KeyKind::Number,
            _ => KeyKind::Text,
        };
        let is_duration = matches!(declared.shape.kind, Kind::Number(Numeric::Duration));
        Target {
            key,
            node,
            kind,
            is_secret: declared.hidden,
            adds_up: (declared.extra.merge).map_or(kind == KeyKind::Map, |m| m == Merge::Append),
            bare: declared.extra.bare.map(String::from),
            implied_unit: (declared.unit).filter(|_| is_duration && declared.extra.unit.is_none()),
        }
    }

    /// Whether a dotted key is declared, is written as one text, and is no secret.
    pub(super) fn is_public(self, key: &str) -> bool {
        let plan = self.0;
        let node = plan.find_declared(plan[ROOT].state, key, KeySyntax::Keys);
        node.is_some_and(|node| plan.is_plain(node) && !plan[node].hidden)
    }

    pub(super) fn has_secrets(self) -> bool {
        self.0.nodes.iter().any(|node| node.hidden)
    }
}
