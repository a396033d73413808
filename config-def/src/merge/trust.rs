//! Keeps a project's files from taking away what the user gave to `trusted` keys.
//!
//! Whatever a claim removes is audited, and the audit comes by each key in it.

use super::unknown::Stray;
use super::{Claim, Merger, NodeId};
use crate::schema::{FieldId, Section, TypeId};
use crate::source::contents::Author;

/// What the audit of the claims that a project's file removes has found so far.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Removal {
    Harmless,
    OfTrustedKey,
}

impl Merger<'_> {
    /// Runs the audit of what the claim `by` removes at a node.
    pub(super) fn audit_removal(&mut self, node: NodeId, by: Claim, audit: impl FnOnce(&mut Self)) {
        // It does not matter what a project removes inside a value that the user has replaced.
        let is_watched = self.is_projects(by) && (self.audit.is_none() || self.removal.is_some());
        let outer = std::mem::replace(&mut self.removal, is_watched.then_some(Removal::Harmless));
        audit(self);
        let found = std::mem::replace(&mut self.removal, outer);
        match (found, outer) {
            (Some(Removal::OfTrustedKey), None) => self.refuse_removal(node, by),
            (Some(Removal::OfTrustedKey), Some(_)) => self.removal = found,
            _ => {}
        }
    }

    /// Audits the claims on a node that the claim `by` replaces.
    pub(super) fn audit_replaced(&mut self, node: NodeId, by: Claim, claims: &[Claim]) {
        self.audit_removal(node, by, |this| this.audit(node, claims));
    }

    /// Whether a claim may go on to a `trusted` field. If not, the report says so.
    pub(super) fn admit_to_trusted(&mut self, field: NodeId, claim: Claim) -> bool {
        if self.is_projects(claim) {
            self.found.strays.push(Stray::untrusted(field, claim));
            return false;
        }
        if claim.layer.sets() && !claim.is_bare(&self.tree.contents.store) {
            self.removal = self.removal.and(Some(Removal::OfTrustedKey));
        }
        true
    }

    /// Whether the text of a claim stays unread, since it has lost. One that a project removes may hold
    /// a `trusted` key, so it is read if that resolves no reference. Otherwise it is taken to hold one.
    pub(super) fn leaves_unread(&mut self, node: NodeId, claim: Claim) -> bool {
        if self.audit.is_none() || self.removal.is_none() {
            return self.audit.is_some();
        }
        let text = self.tree.contents.store.text(claim.entry);
        let is_unread = claim.names_file || text.expose().contains("${");
        if is_unread
            && claim.layer.sets()
            && !self.is_projects(claim)
            && self.holds_trusted_key(self.tree[node].ty)
        {
            self.removal = Some(Removal::OfTrustedKey);
        }
        is_unread
    }

    /// Whether a project is removing a claim that could set a `trusted` key in the data of a variant.
    /// The audit does not know which variant the claim was for, and so prefers such a one.
    pub(super) fn may_lose_trusted_key(&self, payload: FieldId, claim: Claim) -> bool {
        let (graph, key) = (self.graph, claim.key_text(&self.tree.contents.store));
        self.removal.is_some()
            && !self.is_projects(claim)
            && graph
                .look_up(payload, graph[payload].ty, key, claim.style.syntax())
                .is_some_and(|found| found.trusted || self.holds_trusted_key(found.ty))
    }

    fn holds_trusted_key(&self, ty: TypeId) -> bool {
        let graph = self.graph;
        let has_trusted_key =
            |section: &Section| (section.fields()).any(|field| graph[field].attributes().trusted);
        graph.holds_section(ty, &has_trusted_key)
    }

    /// Reports a project's file that sets a section with `trusted` keys to null, whoever gave them.
    pub(super) fn refuse_clearing_trusted_keys(&mut self, node: NodeId, null: Claim) {
        let graph = self.graph;
        if self.is_projects(null)
            && graph
                .keys_below(self.tree[node].ty)
                .iter()
                .any(|below| graph[below.field].attributes().trusted)
        {
            self.refuse_removal(node, null);
        }
    }

    fn refuse_removal(&mut self, node: NodeId, by: Claim) {
        let mut strays = self.found.strays.iter().rev();
        if strays.find_map(Stray::remover) != Some(by.entry) {
            self.found.strays.push(Stray::removal(node, by));
        }
    }

    fn is_projects(&self, claim: Claim) -> bool {
        self.tree.contents[claim.rank.source].author == Author::Project
    }
}
