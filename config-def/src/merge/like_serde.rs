//! The rules for a type with `#[config(serde)]`.
//!
//! A TOML, JSON or YAML document that serde reads must give such a type the same value, or an error.
//! So where this crate would be more lenient or more helpful than serde, it is not. Variables, flags
//! and flat files mean nothing to serde, and keep the usual rules.

use super::{Claim, Merger, NodeId, Step, Tree};
use crate::declare::Written;
use crate::format::Format;
use crate::format::entries::{Content, Marks};
use crate::report::messages::Reason;
use crate::scalar::Numeric;
use crate::schema::{Enum, FieldId, KeySyntax, Kind, Route, SectionId, Start, TypeId};
use crate::source::contents::Style;

/// What serde makes of a YAML key with nothing after it, in place of the field's default.
pub(super) enum BareKey {
    Null,
    /// A section with the defaults of its own fields.
    Section,
    Empty(Written),
}

/// The route that hands a claim to a field as it is.
pub(super) fn inside(field: FieldId) -> Start {
    Start {
        field,
        alias: None,
        rest: 0,
    }
}

impl Tree {
    /// Whether a node is inside a flattened `Option`, which serde makes `None` if it cannot read it.
    fn is_in_flattened_option(&self, node: NodeId) -> bool {
        self.ancestors(node).any(|node| {
            let field = self.field(node);
            field.is_flattened()
                && (self.graph[field.ty].optional || field.attributes().is_always_some)
                && self[node].step == Step::Field
        })
    }

    /// Whether serde would go on without a value of a serde type that it cannot read: to the next
    /// variant of an untagged enum, or to `None`.
    #[cfg(feature = "serde")]
    pub fn serde_may_drop(&self, node: NodeId) -> bool {
        let is_untagged = |node| {
            (self.enum_of(node)).is_some_and(|of| of.tagging == crate::schema::Tagging::Untagged)
        };
        self.field(node).attributes().default_is_fallback
            && (self.ancestors(node).any(is_untagged) || self.is_in_flattened_option(node))
    }
}

impl Merger<'_> {
    /// Whether a claim is from a document, and `field` is one of a serde type.
    pub(super) fn follows_serde(&self, field: FieldId, claim: Claim) -> bool {
        self.graph[field].attributes().default_is_fallback && self.is_from_document(claim)
    }

    pub(super) fn is_from_document(&self, claim: Claim) -> bool {
        let source = &self.tree.contents[claim.rank.source];
        source.style == Style::Nested && source.lines.is_some()
    }

    /// Whether a claim is from a document, and `of` is a serde enum.
    pub(super) fn enum_follows_serde(&self, of: &Enum, claim: Claim) -> bool {
        of.variants.first().is_some_and(|it| it.is_serde) && self.is_from_document(claim)
    }

    fn is_in_format(&self, claim: Claim, format: Format) -> bool {
        self.tree.contents[claim.rank.source].format == Some(format)
    }

    /// The key of a claim, unless it was joined from the names of nested tables.
    pub(super) fn key_in_one_piece(&self, claim: Claim) -> Option<&str> {
        let store = &self.tree.contents.store;
        Some(claim.key_text(store)).filter(|key| key.len() <= store.key(claim.entry).len())
    }

    /// Serde knows a field only by its exact names. To it any other spelling is an unknown key, or
    /// an entry of a flattened map.
    pub(super) fn route_like_serde(&self, section: SectionId, route: Route, claim: Claim) -> Route {
        let (graph, fields) = (self.graph, self.graph[section].fields());
        if !fields
            .clone()
            .next()
            .is_some_and(|first| self.follows_serde(first, claim))
        {
            return route;
        }
        let key = self.key_in_one_piece(claim);
        if let Some(start) = key.and_then(|key| self.exact_start(section, key)) {
            return Route::Field(start);
        }
        let mut flattened = fields.filter(|&field| graph[field].is_flattened());
        let is_enum = |field: FieldId| matches!(graph[graph[field].ty].kind, Kind::Enum(_));
        let takes_the_rest = |&field: &FieldId| !graph.has_keys(graph[field].ty) && !is_enum(field);
        let rest = flattened.clone().find(takes_the_rest).map(inside);
        let has_key = |&field: &FieldId| {
            let found =
                key.and_then(|key| graph.look_up(field, graph[field].ty, key, KeySyntax::Keys));
            !takes_the_rest(&field) && found.is_some_and(|found| found.is_key())
        };
        match route {
            Route::Field(start) if graph[start.field].is_flattened() => route,
            Route::Field(_) => rest.map_or(Route::Unknown, Route::Field),
            Route::Shared => {
                (flattened.find(has_key).map(inside).or(rest)).map_or(route, Route::Field)
            }
            Route::Unknown => route,
        }
    }

    /// The field that has exactly the name `key`, or the flattened section that has such a field.
    fn exact_start(&self, section: SectionId, key: &str) -> Option<Start> {
        let graph = self.graph;
        graph[section].fields().find_map(|field| {
            if graph[field].is_flattened() {
                self.exact_start(graph.section_of(graph[field].ty)?, key)?;
                return Some(inside(field));
            }
            let place = graph[field].names().position(|name| name == key)?;
            let (alias, rest) = ((place as u16).checked_sub(1), key.len());
            Some(Start { field, alias, rest })
        })
    }

    /// Whether serde would pick a variant of an untagged enum although it lacks some keys of a claim.
    /// Those keys are then unknown, where a later variant that has them would be another value.
    pub(super) fn serde_ignores_other_keys(&self, payload: Option<FieldId>, claim: Claim) -> bool {
        let graph = self.graph;
        let Some(payload) = payload.map(|payload| &graph[payload]) else {
            return false;
        };
        // The fields of a struct variant are part of the enum, and a tuple variant holds another type.
        let is_serde_enum =
            payload.declaration.is_none() || payload.attributes().default_is_fallback;
        let section = graph.section_of(payload.ty).map(|id| &graph[id]);
        is_serde_enum
            && section.is_some_and(|it| it.serde_ignores_unknown_keys)
            && self.is_from_document(claim)
    }

    /// Whether serde would take a list for the fields of the struct that `field` holds, in their order.
    /// That matters only inside an untagged enum, since a list for a section is an error elsewhere.
    pub(super) fn lists_fields(&self, field: FieldId, section: SectionId, claim: Claim) -> bool {
        let (graph, store) = (self.graph, &self.tree.contents.store);
        if claim.content(store) != Some(Content::List) || !self.follows_serde(field, claim) {
            return false;
        }
        let (fields, items) = (graph[section].fields(), store[claim.entry].length as usize);
        let takes_item = |id| self.follows_serde(id, claim) && !graph[id].is_flattened();
        items <= fields.clone().count()
            && fields.clone().all(takes_item)
            && fields.skip(items).all(|id| graph[id].default.is_some())
    }

    /// Whether serde would refuse the names in a table for a map of integers. It reads the variants of
    /// an untagged enum from a copy, in which only YAML can have a name that is not text.
    pub(super) fn serde_would_refuse_names(&self, node: NodeId, claim: Claim) -> bool {
        let store = &self.tree.contents.store;
        let is_text = |key: Claim| {
            !self.is_in_format(claim, Format::Yaml)
                || store[store[key.entry].key_at] != *store.key(key.entry)
        };
        self.graph[self.tree[node].ty].has_integer_names
            && self.follows_serde(self.tree[node].field, claim)
            && claim.keys(store).any(is_text)
    }

    /// The infinity that serde makes of a number which is too large for an `f32`. Refusing the number
    /// would send an untagged enum on to another variant.
    pub(super) fn overflown_float(&self, node: NodeId, claim: Claim, text: &str) -> Option<String> {
        let applies = self.position.in_untagged_enum
            && self.tree.kind(node) == &Kind::Number(Numeric::Float32)
            && self.follows_serde(self.tree[node].field, claim);
        let wide = applies.then(|| text.parse::<f64>().ok())??;
        (wide.is_finite() && (wide as f32).is_infinite()).then(|| (wide as f32).to_string())
    }

    /// Whether the text of a claim is neither trimmed nor, if it is empty, taken for `None`.
    pub(super) fn is_verbatim(&self, node: NodeId, claim: Claim) -> bool {
        self.follows_serde(self.tree[node].field, claim)
            && claim.has(Marks::QUOTED, &self.tree.contents.store)
    }

    /// What a YAML key with nothing after it means at a node, if a document has one there.
    pub(super) fn bare_key(&self, node: NodeId) -> Option<BareKey> {
        let (own, store) = (self.tree[node], &self.tree.contents.store);
        let mut claims = self.tree.claims(node);
        claims.find(|&claim| claim.is_bare(store) && self.follows_serde(own.field, claim))?;
        Some(match &self.graph[own.ty].kind {
            _ if self.graph[own.ty].optional => BareKey::Null,
            Kind::Section(_) => BareKey::Section,
            Kind::Map(_) => BareKey::Empty(Written::Map(Vec::new())),
            Kind::List(_) | Kind::Set(_) => BareKey::Empty(Written::List(Vec::new())),
            _ => BareKey::Null,
        })
    }

    /// Reports the entries without a value in the weakest claim on a map. They have nothing to remove,
    /// and serde reads some of them from YAML as text or as an empty list.
    pub(super) fn refuse_null_entries(&mut self, node: NodeId, item: TypeId, weakest: Claim) {
        if self.graph.takes_null(item) || !self.follows_serde(self.tree[node].field, weakest) {
            return;
        }
        let (item, store) = (&self.graph[item], &self.tree.contents.store);
        for Claim { entry, .. } in weakest.keys(store) {
            let is_table = matches!(item.kind, Kind::Section(_) | Kind::Map(_));
            let content = store[entry].content;
            if content == Content::Null || (weakest.at_value(entry).is_bare(store) && !is_table) {
                let problem = self
                    .tree
                    .invalid_entry(node, entry, Reason::NullEntry, None);
                self.found.problems.push(problem);
            }
        }
    }

    /// Why serde would drop a flattened `Option` or an untagged variant for a text that this crate may
    /// read, such as a number in quotes. Everywhere else it fails, so that reading the text does no harm.
    pub(super) fn serde_would_drop(
        &self,
        node: NodeId,
        claim: Claim,
        text: &str,
    ) -> Option<Reason> {
        if !self.follows_serde(self.tree[node].field, claim) || !self.is_in_droppable_value(node) {
            None
        } else if self.is_conversion(claim, self.tree.kind(node), text) {
            Some(Reason::WrongQuoting)
        } else {
            (!self.position.in_untagged_enum && self.serde_would_refuse(node, claim, text))
                .then_some(Reason::DroppedBySerde)
        }
    }

    /// As [`Self::serde_would_drop`], for a section that no source writes. Serde needs a section
    /// without a default even if all its keys have one.
    pub(super) fn serde_would_miss(&self, node: NodeId) -> bool {
        let (own, field) = (self.tree[node], self.tree.field(node));
        let follows_serde = |claim: Claim| self.follows_serde(own.field, claim);
        own.step == Step::Field
            && !field.is_flattened()
            && field.default.is_none()
            && (self.tree.parent(node)).is_some_and(|it| self.tree.claims(it).any(follows_serde))
            && self.is_in_droppable_value(node)
    }

    /// Whether a node is inside a variant of an untagged enum, or inside a flattened `Option`.
    fn is_in_droppable_value(&self, node: NodeId) -> bool {
        self.position.in_untagged_enum || self.tree.is_in_flattened_option(node)
    }

    /// Whether serde would refuse a text that this crate may read, such as `5s` for a `Duration`. An
    /// untagged enum then prefers a variant that serde can read.
    pub(super) fn serde_would_refuse(&self, node: NodeId, claim: Claim, text: &str) -> bool {
        self.follows_serde(self.tree[node].field, claim)
            && match self.tree.kind(node) {
                Kind::Choice(id) => self.is_misspelt_to_serde(&self.graph[*id], claim, text),
                Kind::Number(Numeric::Duration) => {
                    claim.content(&self.tree.contents.store) == Some(Content::Text)
                }
                // In JSON this is a float.
                Kind::Number(Numeric::Integer(_)) => {
                    text == "-0" && self.is_in_format(claim, Format::Json)
                }
                Kind::Char => text.chars().count() != 1,
                Kind::Address(_) => text.trim() != text,
                _ => false,
            }
    }

    /// Whether a document names a variant of a serde enum in a spelling that serde does not know.
    pub(super) fn is_misspelt_to_serde(&self, of: &Enum, claim: Claim, text: &str) -> bool {
        self.enum_follows_serde(of, claim)
            && !of.variants.iter().any(|it| it.takes_other_names)
            && of.find(text, false).is_none()
    }

    /// The text of a `Duration` that is written as serde's table of `secs` and `nanos`.
    pub(super) fn duration_table(&self, node: NodeId, claim: Claim) -> Option<String> {
        let store = &self.tree.contents.store;
        let is_table = self.tree.kind(node) == &Kind::Number(Numeric::Duration)
            && claim.content(store) == Some(Content::Table)
            && store[claim.entry].length == 2
            && self.follows_serde(self.tree[node].field, claim);
        let part = |name| {
            let entry = store
                .children(claim.entry)
                .find(|&it| store.key(it) == name)?;
            store.text(entry).expose().parse::<u64>().ok()
        };
        is_table.then(|| Some(format!("{}s {}ns", part("secs")?, part("nanos")?)))?
    }
}
