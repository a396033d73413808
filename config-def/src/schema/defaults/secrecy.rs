//! How much of a default may be shown, judging by the declarations on the way to it.

use crate::name;
use crate::report::secrecy::{Raw, Sensitivity, is_plain_key};
use crate::schema::{FieldId, Graph, Kind, TypeId};

/// What the fields, types and names on the way to a value say about hiding it.
#[derive(Clone, Default)]
pub(crate) struct Secrecy {
    /// The declared names on the way, without indexes and the names of entries.
    key: String,
    /// A `Secret` or a field with `secret` is on the way.
    declared: bool,
    /// The nearest field has `secret = false`.
    public: bool,
    /// The nearest field has an alias that names a credential.
    has_secret_alias: bool,
    /// The value is an entry of a map, so no declared name says what it is.
    in_map: bool,
    /// A text that is hidden, although nothing declares it secret, gets a digest.
    pub(super) has_digests: bool,
}

/// Two places with equal classes hide the same parts of any value.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct SecrecyClass([bool; 6]);

impl Secrecy {
    pub fn class(&self) -> SecrecyClass {
        // A harmless last word makes a key plain, but not the keys below it.
        let [own, below] = [&self.key, &name::join(&self.key, "x")].map(|key| is_plain_key(key));
        SecrecyClass([
            self.declared,
            self.public,
            self.has_secret_alias,
            self.in_map,
            own,
            below,
        ])
    }

    /// The secrecy of a field's value. The data of a variant has no name, and inherits from its enum.
    pub fn enter_field(&self, graph: &Graph, id: FieldId) -> Self {
        self.enter_named(graph, id, &graph[id].name)
            .enter_type(graph, graph[id].ty)
    }

    /// The secrecy of a field's value when the field is written as `name`.
    pub fn enter_named(&self, graph: &Graph, id: FieldId, name: &str) -> Self {
        let (own, takes_over) = (graph[id].attributes(), graph[id].name.is_empty());
        Self {
            key: name::join(&self.key, name),
            declared: self.declared || own.secret == Some(true),
            public: own
                .secret
                .map_or(takes_over && self.public, |secret| !secret),
            has_secret_alias: (takes_over && self.has_secret_alias)
                || own.aliases.iter().any(|alias| !is_plain_key(&alias.name)),
            in_map: takes_over && self.in_map,
            has_digests: self.has_digests,
        }
    }

    /// The secrecy of a default in an exported schema, or in a comparison with one.
    #[cfg(feature = "schema")]
    pub fn with_digests(&self) -> Self {
        Self {
            has_digests: true,
            ..self.clone()
        }
    }

    /// The secrecy of a value of the type `ty`, such as an item of a list.
    pub fn enter_type(self, graph: &Graph, ty: TypeId) -> Self {
        self.secret_if(graph[ty].secret)
    }

    /// The secrecy of an entry of a map.
    pub fn enter_map(self) -> Self {
        Self {
            in_map: true,
            ..self
        }
    }

    /// The secrecy of an item of a list, given the text before it and its own. What follows
    /// `--password` is secret.
    pub(super) fn enter_item(self, texts: Option<(&str, &str)>) -> Self {
        let follows_secret_flag = texts.is_some_and(|(previous, item)| {
            Sensitivity::ByLook.of_item(Raw::new(previous), Raw::new(item)) == Sensitivity::Secret
        });
        let is_hidden = follows_secret_flag && !self.public;
        self.secret_if(is_hidden)
    }

    pub(super) fn secret_if(mut self, declared: bool) -> Self {
        self.declared |= declared;
        self
    }

    pub fn is_declared(&self) -> bool {
        self.declared
    }

    /// How much may be shown of the name of an entry.
    pub(super) fn of_entry_name(&self) -> Sensitivity {
        if self.public {
            Sensitivity::Public
        } else {
            Sensitivity::ByLook
        }
    }

    /// How much may be shown of one text for a value of the type `ty`, which is in `field`.
    pub(super) fn of_text(
        &self,
        graph: &Graph,
        field: FieldId,
        ty: TypeId,
        text: &str,
    ) -> Sensitivity {
        let (kind, rules) = (&graph[ty].kind, graph[field].rules());
        let is_known = if kind.has_fixed_values() {
            graph.is_fixed_value(kind, text, graph[field].unit)
        } else {
            rules.one_of.iter().any(|choice| choice == text)
        };
        // One text for a whole map, section or `Value` may hold any of its values, a password too.
        let is_one_value = (graph.is_plain(ty) && !kind.is_open()) || *kind == Kind::Serde;
        let may_hold_secret = graph.may_hold_secret(ty)
            || (!graph.is_plain(ty) && graph.holds_fields(ty) && graph.declares_secrets());
        Sensitivity::decide(
            self.declared || (!is_known && may_hold_secret),
            || self.public || is_known,
            || {
                !is_one_value
                    || ((self.in_map || self.has_secret_name()) && !is_never_a_credential(kind))
            },
        )
    }

    /// Whether every value of a key is hidden, by its type, its attribute or its name.
    pub fn hides_all(&self, graph: &Graph, field: FieldId, ty: TypeId) -> bool {
        let takes_any_text =
            |kind: &Kind| matches!(kind, Kind::Text | Kind::Parsed(_) | Kind::Serde);
        let by_name = || {
            self.has_secret_name()
                && !self.public
                && graph[field].rules().one_of.is_empty()
                && takes_any_text(&graph[graph.innermost(ty)].kind)
        };
        self.declared || (graph.is_plain(ty) && (graph.may_be_secret(ty) || by_name()))
    }

    fn has_secret_name(&self) -> bool {
        self.has_secret_alias || !is_plain_key(&self.key)
    }
}

fn is_never_a_credential(kind: &Kind) -> bool {
    matches!(kind, Kind::Path | Kind::Char | Kind::Address(_))
}
