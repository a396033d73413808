//! Descends through the types along a key, and tells how well the key fits each way.

use super::{Fit, Found, Start};
use crate::schema::{
    Enum, FieldId, Graph, KeySyntax, Kind, SectionId, Tagging, TypeId, bracketed_name, end_of_name,
    index_at, start_of_step,
};

/// The most types that one look-up enters. A map of a type that holds itself can split a long key in
/// very many ways, and this bounds the time.
const SEARCH_STEPS: u32 = 1000;

/// The most types inside one another that a look-up enters, which bounds the stack. A key that goes on
/// counts as fitting, so that the merge reports it as too deep.
const SEARCH_DEPTH: u8 = 140;

pub(super) struct Search<'a> {
    graph: &'a Graph,
    syntax: KeySyntax,
    steps_left: u32,
    depth: u8,
}

impl Graph {
    pub(super) fn search(&self, syntax: KeySyntax) -> Search<'_> {
        Search {
            graph: self,
            syntax,
            steps_left: SEARCH_STEPS,
            depth: 0,
        }
    }
}

impl Search<'_> {
    pub fn below(&mut self, field: FieldId, ty: TypeId, key: &str) -> Option<Found> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        self.depth += 1;
        let found = self.in_type(field, ty, key);
        self.depth -= 1;
        found
    }

    fn in_type(&mut self, field: FieldId, ty: TypeId, key: &str) -> Option<Found> {
        let graph = self.graph;
        let here = Found {
            fit: Fit::Declared,
            field,
            ty,
            ends_in_name: true,
            chosen_names: 0,
            secret: false,
            has_secret_name: false,
            trusted: false,
        };
        let mut found = match &graph[ty].kind {
            _ if key.is_empty() => here,
            _ if self.depth > SEARCH_DEPTH => here.at_most(Fit::Inside),
            Kind::Section(section) => self.in_section(here, *section, key)?,
            Kind::Map(item) => self.in_map(here, *item, key),
            Kind::Enum(id) => self.in_enum(here, &graph[*id], key)?,
            kind if kind.is_open() => Found {
                fit: Fit::Inside,
                ends_in_name: false,
                chosen_names: 1,
                ..here
            },
            kind => {
                let (index, rest) = index_at(key)?;
                self.in_item(here, kind.item(index)?, &key[rest..])
            }
        };
        let attributes = graph[field].attributes();
        let is_secret = graph[ty].secret || attributes.secret == Some(true);
        found.secret |= is_secret;
        found.has_secret_name |= is_secret && found.chosen_names > 0;
        found.trusted |= attributes.trusted;
        Some(found)
    }

    fn in_section(&mut self, here: Found, section: SectionId, key: &str) -> Option<Found> {
        let (fields, goes_on) = self.fields(section, key);
        let best = fields
            .into_iter()
            .map(|(_, found)| found)
            .max_by_key(|found| found.fit);
        best.or(goes_on.then_some(here.at_most(Fit::Prefix)))
    }

    /// The field in which a key fits best. Of equal ones it is the one with the longest name. Where a
    /// value and a section share a name, it is the value.
    pub fn best_field(&mut self, section: SectionId, key: &str) -> Option<(Start, Found)> {
        let graph = self.graph;
        let merit = |(_, found): &(Start, Found)| (found.fit, graph.section_of(found.ty).is_none());
        self.fields(section, key).0.into_iter().max_by_key(merit)
    }

    /// Each field in which a key fits at all, those with longer names last. Also gives whether the key
    /// is the start of some longer name.
    pub fn fields(&mut self, section: SectionId, key: &str) -> (Vec<(Start, Found)>, bool) {
        let (graph, syntax) = (self.graph, self.syntax);
        let index = graph.name_index(&graph[section]);
        let mut fields = Vec::new();
        let mut offer = |start: Start| {
            let (field, rest) = (&graph[start.field], &key[start.rest..]);
            let is_map =
                matches!(graph[field.ty].kind, Kind::Map(_)) || graph[field.ty].kind.is_open();
            let found = match self.below(start.field, field.ty, rest) {
                Some(found) if field.is_flattened() && is_map => Some(Found {
                    fit: Fit::PassedThrough,
                    ..found
                }),
                found => found,
            };
            fields.extend(found.map(|found| (start, found)));
        };
        for &field in index.flattened.iter().rev() {
            offer(Start {
                field,
                alias: None,
                rest: 0,
            });
        }
        let goes_on = index.search(graph, key, |name, end| {
            if let Some(rest) = graph.rest_after(name.field, key, end, syntax) {
                offer(Start {
                    field: name.field,
                    alias: name.alias,
                    rest,
                });
            }
        });
        (fields, goes_on)
    }

    /// How the rest of a key fits an item or an entry.
    fn in_item(&mut self, here: Found, item: TypeId, rest: &str) -> Found {
        match self.below(here.field, item, rest) {
            Some(found) if found.is_key() => Found {
                fit: Fit::Inside,
                ends_in_name: found.ends_in_name && !rest.is_empty(),
                ..found
            },
            _ => here.at_most(Fit::UnknownInside),
        }
    }

    fn in_map(&mut self, here: Found, item: TypeId, key: &str) -> Found {
        let (graph, syntax) = (self.graph, self.syntax);
        let found = match bracketed_name(key).filter(|_| syntax == KeySyntax::Keys) {
            Some((_, rest)) => self.in_item(here, item, &key[rest..]),
            None => graph
                .entry_name_ends(item, key, syntax)
                .map(|end| self.in_item(here, item, &key[start_of_step(key, end, syntax)..]))
                .find(Found::is_key)
                .unwrap_or_else(|| {
                    // The whole key is then the entry's name. A variable may give it a whole section.
                    let whole = self.in_item(here, item, "");
                    whole.at_most(
                        if graph.has_keys(item) && graph.shorthand_of(item).is_none() {
                            Fit::UnknownInside
                        } else {
                            Fit::Inside
                        },
                    )
                }),
        };
        Found {
            chosen_names: found.chosen_names.saturating_add(1),
            ..found
        }
    }

    fn in_enum(&mut self, here: Found, of: &Enum, key: &str) -> Option<Found> {
        let (graph, syntax) = (self.graph, self.syntax);
        let is_whole = |name: &str| end_of_name(key, name) == Some(key.len());
        if of.tagging.tag().is_some_and(is_whole) {
            return Some(here);
        }
        let found = match &of.tagging {
            Tagging::Internal { .. } | Tagging::Untagged => self.in_payloads(of.payloads(), key),
            Tagging::Adjacent { content, .. } => end_of_name(key, content).and_then(|end| {
                self.in_payloads(of.payloads(), &key[start_of_step(key, end, syntax)..])
            }),
            Tagging::External => graph.variant_at(of, key, syntax).map(|(index, rest)| {
                let inside = self.in_payloads(of.variants[index].payload.into_iter(), &key[rest..]);
                inside.unwrap_or(here.at_most(if rest == key.len() {
                    Fit::Inside
                } else {
                    Fit::UnknownInside
                }))
            }),
        };
        let starts_tag = of
            .tagging
            .tag()
            .is_some_and(|tag| end_of_name(tag, key).is_some());
        let has_name = !graph[here.field].is_flattened() || graph[here.field].ty != here.ty;
        match found {
            None if starts_tag => Some(here.at_most(Fit::Prefix)),
            None if has_name && !graph.is_plain(here.ty) => Some(here.at_most(Fit::UnknownInside)),
            found => found,
        }
    }

    /// How a key fits the data of some variants. Where several have the key, it is as secret and as
    /// trusted as any of them makes it.
    fn in_payloads(&mut self, payloads: impl Iterator<Item = FieldId>, key: &str) -> Option<Found> {
        let graph = self.graph;
        let found = payloads.filter_map(|payload| self.below(payload, graph[payload].ty, key));
        let merit = |found: &Found| (found.fit, found.secret || graph.may_be_secret(found.ty));
        let better = |first: Found, next: Found| {
            let mut best = if merit(&next) > merit(&first) {
                next
            } else {
                first
            };
            best.trusted |= first.fit == next.fit && (first.trusted || next.trusted);
            best
        };
        found.reduce(better).map(|found| found.at_most(Fit::Inside))
    }
}
