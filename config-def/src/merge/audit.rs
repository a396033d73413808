//! Looks for unknown keys in what has lost the merge. Nothing else in it is checked.

use super::cursor::Cursor;
use super::rank::Rank;
use super::tree::Place;
use super::{At, Claim, Merger};
use crate::format::entries::Content;
use crate::plan::{Body, NodeId};

impl Merger<'_> {
    /// Audits claims on a list, map or enum.
    pub(super) fn audit(&mut self, at: At, claims: &[Claim]) {
        let plan = self.plan;
        if claims.is_empty() || plan.is_plain(at.node) {
            return;
        }
        let problems = self.problems.len();
        if let scopes @ [_, ..] = plan.scopes(at.node) {
            (self.container(at.node).audit)(self, at, scopes, claims);
        }
        self.problems.truncate(problems);
    }

    pub(super) fn audit_list(&mut self, at: At, item: NodeId, claims: &[Claim]) {
        let mut items = Vec::new();
        for &claim in claims {
            let store = &self.contents.store;
            if claim.content(store) == Some(Content::List) {
                let children = store.children(claim.entry);
                items.extend(
                    children
                        .map(|child| claim.at(Cursor::at_value(child)))
                        .enumerate(),
                );
            } else {
                self.add_patches(at, claim, &mut items);
            }
        }
        for (index, claim) in items {
            self.audit_scope(item, Place::Index(at, index), &[claim]);
        }
    }

    pub(super) fn audit_map(&mut self, at: At, item: NodeId, claims: &[Claim]) {
        if self.plan.is_plain(item) {
            return;
        }
        let entries = self.group(at, item, claims);
        for (index, claim) in entries.claims {
            let named = &entries.names[index];
            self.audit_scope(item, Place::Name(at, named.name, named.entry), &[claim]);
        }
    }

    /// Any variant's keys will do, since the choice of variant has lost too.
    pub(super) fn audit_variants(&mut self, at: At, variants: &[NodeId], claims: &[Claim]) {
        let is_list = |&variant: &NodeId| matches!(self.plan[variant].body, Body::List(_));
        let store = &self.contents.store;
        let mut routed = Vec::new();
        for &claim in claims {
            if claim.content(store) == Some(Content::List) {
                routed.extend(
                    variants
                        .iter()
                        .copied()
                        .find(is_list)
                        .map(|variant| (variant, claim)),
                );
            }
            for cursor in claim.keys(store) {
                let key = cursor.rest_text(store);
                let variant = self
                    .variant_with(variants, key, claim)
                    .or(variants.first().copied());
                routed.extend(variant.map(|variant| (variant, claim.at(cursor))));
            }
        }
        for &variant in variants {
            let claims: Vec<Claim> = routed
                .iter()
                .filter(|(own, _)| *own == variant)
                .map(|(_, claim)| *claim)
                .collect();
            self.audit_scope(variant, Place::Variant(at), &claims);
        }
    }

    /// Audits claims on an instance that will not be part of the result.
    pub(super) fn audit_scope(&mut self, scope: NodeId, place: Place, claims: &[Claim]) {
        if claims.is_empty() || matches!(self.plan[scope].body, Body::Any(_)) {
            return;
        }
        let instance = self.tree.add_instance(scope, place);
        for &claim in claims {
            self.route(instance, claim);
        }
        self.audit_below(instance);
    }

    /// Audits all claims on a slot and on the keys in it.
    pub(super) fn audit_below(&mut self, at: At) {
        for node in at.node..self.plan[at.node].end {
            if !self.plan.scopes(node).is_empty() {
                self.collect(at.to(node), Rank::UNREACHED, &mut Vec::new());
            }
        }
    }
}
