//! Merges a section key by key, and decides whether an optional one is there.

use super::like_serde::inside;
use super::text::Whole;
use super::tree::Children;
use super::unknown::Stray;
use super::{Claim, Merger, NodeId, Outcome, Step, Tree};
use crate::format::entries::{Content, Marks};
use crate::name;
use crate::report::messages::{KeyMessage, Reason, ValueMessage};
use crate::report::secrecy::Shown;
use crate::schema::{FieldId, KeySyntax, Kind, Route, SectionId, Start, end_of_name};
use crate::source::contents::Style;

impl Merger<'_> {
    pub(super) fn merge_section(
        &mut self,
        node: NodeId,
        section: SectionId,
        claims: &mut Vec<Claim>,
    ) -> Outcome {
        let is_optional = self.graph[self.tree[node].ty].optional;
        let mut absent = Outcome::Absent;
        let takes_value = self.graph[section].shorthand.is_some()
            || (self.position.in_untagged_enum
                && matches!(claims[..], [only] if self.lists_fields(self.tree[node].field, section, only)));
        match self.cut_at_whole_value(node, claims, takes_value) {
            None => {}
            Some((_, Whole::Failed)) => return Outcome::Invalid,
            Some((claim, Whole::Null)) if is_optional => {
                self.refuse_clearing_trusted_keys(node, claim);
                absent = Outcome::Null;
            }
            Some((claim, _)) => {
                self.audit(node, claims);
                let example = self
                    .graph
                    .keys_below(self.tree[node].ty)
                    .into_iter()
                    .find(|below| !self.graph[below.field].is_flattened());
                let example = example.map(|below| self.tree.key(node).join(&Shown::own(below.key)));
                return self.reject(node, claim.entry, Reason::NotASection { example });
            }
        }
        if !is_optional || self.audit.is_some() {
            let is_absent =
                claims.is_empty() && (self.audit.is_some() || self.serde_would_miss(node));
            return match is_absent {
                true => Outcome::Absent,
                false => Outcome::Section(self.merge_fields(node, section, claims)),
            };
        }
        self.merge_optional_section(node, section, claims)
            .map_or(absent, Outcome::Section)
    }

    /// Merges the fields of an optional section. If no claim turns out to set one, the section is not
    /// there, and what was found in it is forgotten.
    fn merge_optional_section(
        &mut self,
        node: NodeId,
        section: SectionId,
        claims: &[Claim],
    ) -> Option<Children> {
        let store = &self.tree.contents.store;
        let is_forgotten_value =
            |claim: &Claim| claim.is_bare(store) && self.tree[node].step == Step::Field;
        let bare = self
            .tree
            .claims(node)
            .filter(is_forgotten_value)
            .last()
            .filter(|_| self.tree.winner(node).is_none());
        if claims.is_empty() && bare.is_none() {
            return None;
        }
        let (checkpoint, winner, newest) = (
            self.found.checkpoint(),
            self.tree.winner(node),
            store.newest(),
        );
        let outer_setting = self.oldest_setting.take();
        self.position.in_optional_section = true;
        let fields = self.merge_fields(node, section, claims);
        // The fields' own defaults were added after `newest`, so they do not make the section present.
        let is_there = self
            .oldest_setting
            .is_some_and(|oldest| Some(oldest) <= newest);
        self.oldest_setting = outer_setting.into_iter().chain(self.oldest_setting).min();
        if is_there {
            return Some(fields);
        }
        let needs_no_key = self.found.missing.len() == checkpoint.missing;
        self.found.forget_since(checkpoint);
        self.tree.set_winner(
            node,
            winner.filter(|winner| !winner.is_partial(&self.tree.contents.store)),
        );
        if let Some(bare) = bare.filter(|_| needs_no_key) {
            let message = ValueMessage::BareSection {
                key: self.tree.key(node),
            };
            self.found
                .problems
                .push(self.tree.problem_at_key(node, bare.entry, message));
        }
        None
    }

    fn merge_fields(&mut self, node: NodeId, section: SectionId, claims: &[Claim]) -> Children {
        let fields = self.tree.add_fields(node);
        let mut own_winner = None;
        for &claim in claims {
            let store = &self.tree.contents.store;
            if !claim.is_partial(store) {
                // Such a claim is kept only for a shorthand, or if it lists the fields as serde allows.
                let parts: Vec<_> = match self.graph[section].shorthand {
                    Some(field) => vec![(field, claim)],
                    None => {
                        let items = store.children(claim.entry).map(|item| claim.at_value(item));
                        self.graph[section].fields().zip(items).collect()
                    }
                };
                for (field, part) in parts {
                    self.give_to_field(section, fields, inside(field), part);
                }
                continue;
            } else if claim.key.is_none()
                && !store[claim.entry].is_filled_table()
                && !claim.rank.is_ignored()
            {
                own_winner = Some(claim);
                self.note_setting(node, claim);
            }
            // To serde a table is there even if all its keys are null.
            if claim.key.is_none()
                && self.position.in_optional_section
                && !claim.rank.is_ignored()
                && self.follows_serde(self.tree[node].field, claim)
            {
                self.note_setting(node, claim);
            }
            self.route_keys(node, section, fields, claim);
        }
        match self.job.only.get(usize::from(self.position.depth) - 1) {
            None => self.visit_all(fields),
            Some(&wanted) => {
                if let Some(field) = fields.iter().find(|&it| self.tree[it].field == wanted) {
                    self.visit(field);
                }
            }
        }
        self.tree.set_winner(node, own_winner);
        self.tree.raise_winner(node, fields);
        // An item or entry with no keys still needs a winner, so that a problem can point at it.
        if self.tree.winner(node).is_none() && self.tree[node].step != Step::Field {
            self.tree.set_winner(
                node,
                self.tree.claims(node).last().filter(|_| node != Tree::ROOT),
            );
        }
        fields
    }

    /// Hands each key that a claim gives to its field: the claim's own key, or those of its table.
    fn route_keys(&mut self, node: NodeId, id: SectionId, fields: Children, claim: Claim) {
        let (graph, section) = (self.graph, &self.graph[id]);
        let names = self
            .may_route_shortly(&claim)
            .then(|| graph.usual_names(section));
        let (mut next, inside) = match claim.key {
            Some(_) => (Some(claim.entry), claim),
            None => (
                self.tree.contents.store[claim.entry].first,
                claim.at_value(claim.entry),
            ),
        };
        while let Some(at) = next {
            let entry = &self.tree.contents.store[at];
            next = entry.next.filter(|_| claim.key.is_none());
            if claim.key.is_none() && entry.marks.contains(Marks::MOVED) {
                continue;
            }
            let key = claim.key.unwrap_or(entry.key);
            if let Some(names) = names
                && let Some((field, rest)) = self.ordinary_field(names, claim.style, entry, key)
                && let Some(child) = fields.get(section.position(field))
            {
                self.tree.add_claim(
                    child,
                    Claim {
                        entry: at,
                        key: rest,
                        alias: None,
                        ..inside
                    },
                );
            } else {
                self.route(
                    node,
                    id,
                    fields,
                    Claim {
                        entry: at,
                        key: Some(key),
                        ..inside
                    },
                );
            }
        }
    }

    /// Hands one key of a source to the field that it is for.
    #[inline(never)]
    fn route(&mut self, node: NodeId, section: SectionId, fields: Children, claim: Claim) {
        let (graph, store) = (self.graph, &self.tree.contents.store);
        let (key, entry, syntax) = (
            claim.key_text(store),
            &store[claim.entry],
            claim.style.syntax(),
        );
        let is_filled = entry.is_filled_table();
        // A table whose keys are all commented out is no entry for a flattened map.
        let is_hollow = !is_filled && matches!(entry.content, Content::Bare | Content::Table);
        let takes_the_rest = |start: Start| {
            let field = &graph[start.field];
            field.is_flattened() && !graph.has_keys(field.ty)
        };
        let mut route = graph.route(section, key, syntax, is_filled);
        if matches!(route, Route::Unknown) && self.is_surely_ours(claim) {
            route = graph.route(section, key, KeySyntax::FileNames, is_filled);
        }
        // Where a value and a section have one name, an empty table is for the section.
        if is_hollow
            && entry.content == Content::Table
            && matches!(route, Route::Field(start) if graph[graph[start.field].ty].kind.is_scalar())
        {
            let is_twin = |field: &FieldId| {
                graph.has_keys(graph[*field].ty)
                    && end_of_name(key, &graph[*field].name) == Some(key.len())
            };
            route = graph[section]
                .fields()
                .find(is_twin)
                .map_or(route, |field| {
                    Route::Field(Start {
                        field,
                        alias: None,
                        rest: key.len(),
                    })
                });
        }
        match self.route_like_serde(section, route, claim) {
            Route::Field(start)
                if is_hollow
                    && takes_the_rest(start)
                    && matches!(graph.route(section, key, syntax, true), Route::Shared) => {}
            Route::Field(start) => self.give_to_field(section, fields, start, claim),
            Route::Shared if is_filled => {
                let inside = claim.keys_inside(&mut self.tree.contents.store);
                inside
                    .into_iter()
                    .for_each(|key| self.route(node, section, fields, key));
            }
            Route::Shared if is_hollow => {}
            Route::Shared | Route::Unknown => self.found.strays.push(Stray::unknown(node, claim)),
        }
    }

    /// Whether a variable that names no key inside a list or map is still meant for it: it gives or removes
    /// a whole entry, or ends in a key that has been removed.
    fn is_surely_ours(&self, claim: Claim) -> bool {
        let (graph, store) = (self.graph, &self.tree.contents.store);
        let ends_in_removed_key = || {
            let key = name::fold(claim.key_text(store));
            let sections = graph.types().filter_map(|ty| graph.section_of(ty));
            let mut removed = sections.flat_map(|section| graph[section].removed.iter());
            removed.any(|removed| key.ends_with(&name::fold(&removed.key)))
        };
        claim.style.is_variables() && (claim.may_give_table(store) || ends_in_removed_key())
    }

    fn give_to_field(&mut self, section: SectionId, fields: Children, start: Start, claim: Claim) {
        let graph = self.graph;
        let (field, Some(node)) = (
            &graph[start.field],
            fields.get(graph[section].position(start.field)),
        ) else {
            return;
        };
        let (kind, mut claim) = (
            &graph[field.ty].kind,
            Claim {
                alias: start.alias,
                ..claim.advance(start.rest)
            },
        );
        if let Some(attributes) = &field.attributes {
            if attributes.trusted && !self.admit_to_trusted(node, claim) {
                return;
            }
            claim.is_outdated |= start
                .alias
                .is_some_and(|alias| attributes.aliases[usize::from(alias)].deprecated);
        }
        let store = &self.tree.contents.store;
        match kind {
            // Among the bare names of the environment, `HOME` is not meant for a section `home`.
            Kind::Section(id)
                if claim.style == (Style::Variables { prefixed: false })
                    && claim.key.is_none()
                    && graph[*id].shorthand.is_none()
                    && !store.text(claim.entry).expose().starts_with('{') =>
            {
                return;
            }
            Kind::Map(_) if field.is_flattened() => {
                let stray = Stray::passed_through(node, claim);
                if self.is_skipped(&stray, "", claim.entry) {
                    return;
                }
                self.found.strays.push(stray);
            }
            _ => {}
        }
        if claim.is_outdated && !matches!(kind, Kind::Section(_)) {
            claim.is_outdated = false;
            if claim.layer.sets() && !claim.is_bare(store) {
                let message = KeyMessage::DeprecatedName {
                    written: self.tree.contents.written_key(claim.entry),
                    key: self.tree.key(node),
                };
                self.found
                    .problems
                    .push(self.tree.problem_at_key(node, claim.entry, message));
            }
        }
        self.give(node, claim);
    }

    /// Notes the claims on a node that make the optional sections around it present.
    pub(super) fn note_settings(&mut self, node: NodeId) {
        let settings = self
            .tree
            .claims(node)
            .filter(|&claim| self.counts(node, claim) && self.is_setting(node, claim));
        self.oldest_setting = settings
            .map(|claim| claim.entry)
            .chain(self.oldest_setting)
            .min();
    }

    pub(super) fn note_setting(&mut self, node: NodeId, claim: Claim) {
        if self.audit.is_none() && self.is_setting(node, claim) {
            self.oldest_setting = self.oldest_setting.into_iter().chain([claim.entry]).min();
        }
    }

    fn is_setting(&self, node: NodeId, claim: Claim) -> bool {
        // Inside an item, even a tool's default is part of a value that somebody wrote out.
        let is_written = claim.layer.sets() || self.tree[self.tree.scope(node)].step != Step::Root;
        claim.has(Marks::TYPED, &self.tree.contents.store)
            || claim.layer == crate::report::Layer::Default
            || (is_written && !self.is_null(node, claim))
    }
}
