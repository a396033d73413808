//! All that the command line needs to know about the keys of a schema.

use super::flag::Flag;
use crate::declare::Merge;
use crate::name;
use crate::scalar::{Numeric, Unit};
use crate::schema::{FieldId, Graph, KeySyntax, Kind};
use std::sync::Arc;

/// The keys of a schema.
#[derive(Clone)]
pub(crate) struct Keys(pub Arc<Graph>);

/// The key that a flag sets.
#[derive(Clone)]
pub(crate) struct FlagTarget {
    /// The dotted key, or that of the tag of a tagged enum. It is empty for a flattened map.
    pub key: String,
    pub(super) kind: FlagValueKind,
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
pub(super) enum FlagValueKind {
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
    pub(super) fn declared_flags(&self) -> Vec<(Flag, FlagTarget)> {
        let mut all = Vec::new();
        for (declared, spellings) in self.0.flags() {
            let attributes = self.0[declared.field].attributes();
            let mut flags: Vec<Flag> = spellings
                .iter()
                .filter_map(|flag| flag.strip_prefix("--"))
                .map(Flag::new)
                .collect();
            // The short spelling belongs to the first long one, or is a flag of its own.
            flags.resize_with(flags.len().max(1), Flag::default);
            flags[0].short = attributes.short;
            flags
                .iter_mut()
                .for_each(|flag| flag.count = attributes.count);
            all.extend(
                flags
                    .into_iter()
                    .map(|flag| (flag, self.target(declared.key.clone(), declared.field))),
            );
        }
        all
    }

    /// The target of a flag for the field that has this full key.
    pub fn target(&self, mut key: String, id: FieldId) -> FlagTarget {
        let (graph, field) = (&*self.0, &self.0[id]);
        let (attributes, kind) = (field.attributes(), &graph[field.ty].kind);
        let is_secret = graph
            .find(&key, KeySyntax::Keys)
            .is_some_and(|found| graph.is_credential(&found, &key))
            || *kind == Kind::Any;
        name::extend(&mut key, graph.tag_of(field.ty).unwrap_or(""));
        FlagTarget {
            key,
            kind: match kind {
                Kind::Section(section) if graph[*section].shorthand.is_none() => {
                    FlagValueKind::Section
                }
                Kind::List(_) | Kind::Set(_) => FlagValueKind::List,
                Kind::Map(_) => FlagValueKind::Map,
                Kind::Bool => FlagValueKind::Bool,
                Kind::Number(_) => FlagValueKind::Number,
                _ => FlagValueKind::Text,
            },
            is_secret,
            adds_up: attributes
                .merge
                .map_or(matches!(kind, Kind::Map(_)), |merge| merge == Merge::Append),
            bare: attributes.bare.as_deref().map(String::from),
            implied_unit: field
                .unit
                .filter(|_| *kind == Kind::Number(Numeric::Duration) && attributes.unit.is_none()),
        }
    }

    /// Whether a dotted key is declared, is written as one text, and is no secret.
    pub(super) fn is_public(&self, key: &str) -> bool {
        let found = self.0.find_declared(key, KeySyntax::Keys);
        found.is_some_and(|found| self.0.is_plain(found.ty) && !self.0.is_credential(&found, key))
    }

    /// Whether any value is hidden, as text in a map or a `Value` is too.
    pub(super) fn has_secrets(&self) -> bool {
        let graph = &*self.0;
        let is_free_form = |kind: &Kind| match kind {
            Kind::Map(item) => matches!(
                graph[graph.innermost(*item)].kind,
                Kind::Text | Kind::Parsed(_)
            ),
            kind => kind.is_open(),
        };
        !graph.secret_names().is_empty()
            || graph.declares_secrets()
            || graph.types().any(|ty| is_free_form(&graph[ty].kind))
    }
}
