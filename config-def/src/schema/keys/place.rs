//! A place in the graph, with all that it takes over from the fields on the way to it.

use super::info::{KeyContext, OtherName};
use super::{ANY_ENTRY, ListedPart, SectionPresence};
use crate::name;
use crate::schema::{FieldId, Graph, Kind, Preset, Secrecy, TypeId};

/// Where the walk stands.
#[derive(Clone)]
pub(super) struct ListingPlace {
    pub key: String,
    pub step: String,
    pub field: FieldId,
    pub ty: TypeId,
    pub aliases: Vec<OtherName>,
    pub dependents: Vec<String>,
    pub inherited: KeyContext,
    pub secrecy: Secrecy,
    pub default: Option<Preset>,
    pub presence: SectionPresence,
    /// Only sections lead here, so flags and `env` have their effect.
    pub is_declared: bool,
    /// How many steps lead here, the empty ones too.
    pub depth: usize,
}

impl ListingPlace {
    pub fn root(graph: &Graph) -> Self {
        Self {
            key: String::new(),
            step: String::new(),
            field: Graph::ROOT,
            ty: graph.root_type(),
            aliases: Vec::new(),
            dependents: Vec::new(),
            inherited: KeyContext::default(),
            secrecy: Secrecy::default(),
            default: None,
            presence: SectionPresence::Always,
            is_declared: true,
            depth: 0,
        }
    }

    /// The position one step further on, with no default.
    pub fn enter(&self, step: &str) -> Self {
        let extended = |alias: &OtherName| OtherName {
            key: name::join(&alias.key, step),
            ..*alias
        };
        Self {
            key: name::join(&self.key, step),
            step: step.into(),
            aliases: self.aliases.iter().map(extended).collect(),
            dependents: Vec::new(),
            inherited: self.inherited.clone(),
            secrecy: self.secrecy.clone(),
            default: None,
            depth: self.depth + 1,
            ..*self
        }
    }

    pub fn enter_item(&self, graph: &Graph, ty: TypeId, step: &str) -> Self {
        let secrecy = self.secrecy.clone().enter_type(graph, ty);
        let secrecy = if step == ANY_ENTRY {
            secrecy.enter_map()
        } else {
            secrecy
        };
        Self {
            ty,
            secrecy,
            presence: SectionPresence::Conditional,
            is_declared: false,
            ..self.enter(step)
        }
    }

    /// `given` is the part of a default further out that is for this field.
    pub fn enter_field(
        &self,
        graph: &Graph,
        id: FieldId,
        step: &str,
        given: Option<Preset>,
    ) -> Self {
        let (field, own) = (&graph[id], graph[id].attributes());
        let writing_matters = graph[field.ty].optional
            || own.trusted
            || own.deprecated.is_some()
            || (own.default_is_fallback && field.default.is_some());
        let is_always_there = self.presence == SectionPresence::Always && !writing_matters;
        let mut below = Self {
            field: id,
            ty: field.ty,
            secrecy: self
                .secrecy
                .enter_named(graph, id, step)
                .enter_type(graph, field.ty),
            default: given
                .filter(|_| own.default_doc.is_none())
                .or_else(|| Preset::of_field(field)),
            presence: if is_always_there {
                SectionPresence::Always
            } else {
                SectionPresence::Conditional
            },
            ..self.enter(step)
        };
        below
            .aliases
            .extend(own.aliases.iter().map(|alias| OtherName {
                key: name::join(&self.key, &alias.name),
                deprecated: alias.deprecated,
            }));
        below.inherited.enter(own);
        below
    }

    /// Whether this is a map whose entries stand beside declared keys: those of its section, or a tag.
    pub fn takes_other_keys(&self, graph: &Graph) -> bool {
        matches!(graph[self.ty].kind, Kind::Map(_)) && self.step.is_empty()
    }

    pub fn into_part(self, info: Option<usize>, parts: Vec<ListedPart>) -> ListedPart {
        let Self {
            key,
            step,
            field,
            ty,
            presence,
            inherited,
            ..
        } = self;
        ListedPart {
            key,
            step,
            field,
            ty,
            info,
            presence,
            internal: inherited.internal,
            parts,
        }
    }
}
