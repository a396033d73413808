//! Visits each node from the root down, and calls the code for its kind.

use super::tree::Children;
use super::{Claim, Flags, Merger, NodeId, Outcome, Position, Step, Tree};
use crate::format::entries::{Content, EntryId};
use crate::limits;
use crate::report::Problem;
use crate::report::messages::{KeyMessage, ProgramMessage, Reason, ValueMessage};
use crate::report::secrecy::Shown;
use crate::schema::Kind;

/// The most nodes inside one another. It is more than the limit on nesting because flattened fields
/// and variants take a node without taking a level of a file.
const NODE_DEPTH: u16 = 256;

impl Merger<'_> {
    /// Gives a node and all nodes below it their outcomes. The node must have all its claims by now.
    pub(super) fn visit(&mut self, node: NodeId) {
        self.visit_all(Children::only(node));
    }

    /// Visits a run of nodes in order.
    pub(super) fn visit_all(&mut self, nodes: Children) {
        if self.is_stepwise {
            return;
        }
        for node in nodes.iter() {
            let own = &self.tree[node];
            let (field, ty) = (&self.graph[own.field], own.ty);
            let step_length = match own.step {
                Step::Field => field.name.len(),
                Step::Entry { name, .. } => name.len().max(1),
                Step::Item(_) => 1,
                Step::Root | Step::Variant(_) => self.tree.step_text(node).len(),
            };
            self.key_bytes += self.position.key_length + step_length;
            if self.merge_if_ordinary(node, field, ty).is_none() {
                self.merge_node(node, step_length);
            } else if self.position.in_optional_section {
                self.note_settings(node);
            }
        }
    }

    /// Visits a node that is not ordinary. Its own step adds `step_length` bytes to
    /// the key.
    #[inline(never)]
    fn merge_node(&mut self, node: NodeId, step_length: usize) {
        let (graph, outer, ty) = (self.graph, self.position, self.tree[node].ty);
        if self.audit.is_some() && !graph.holds_fields(ty) {
            return self.note_dropped(node);
        } else if graph[ty].kind.is_scalar() {
            self.tree[node].outcome = self.merge_scalar(node);
        } else {
            self.position.depth += 1;
            self.position.levels = outer.levels.saturating_add(u8::from(step_length > 0));
            self.position.key_length += step_length + 1;
            self.tree[node].outcome = self.merge_container(node);
            self.position = outer;
        }
        if self.audit.is_none() {
            self.conclude(node);
        }
    }

    fn merge_container(&mut self, node: NodeId) -> Outcome {
        if !self.is_within_limits(node) {
            return Outcome::Invalid;
        }
        let mut claims = self.spare.pop().unwrap_or_default();
        self.collect(node, &mut claims);
        let outcome = self.add_default(node, &mut claims).unwrap_or_else(|| {
            let graph = self.graph;
            self.tree.set_winner(node, claims.last().copied());
            let store = &self.tree.contents.store;
            if store.has_originals() {
                self.tree.counted.insert(node, claims.clone());
            }
            let kind = &graph[self.tree[node].ty].kind;
            // A default without text has no keys to merge with, so a stronger source replaces it.
            if matches!(kind, Kind::Section(_) | Kind::Enum(_))
                && matches!(claims[..], [weakest, _, ..] if weakest.is_opaque(store))
            {
                claims.remove(0);
            }
            match kind {
                _ if claims.last().is_some_and(|claim| claim.is_opaque(store)) => Outcome::Opaque,
                Kind::Section(section) => self.merge_section(node, *section, &mut claims),
                Kind::Map(item) => self.merge_map(node, *item, &mut claims),
                Kind::Enum(id) => self.merge_enum(node, &graph[*id], &mut claims),
                Kind::Any => self.merge_any(node, &mut claims),
                Kind::Serde | Kind::Deferred => self.merge_deferred(node, &mut claims),
                _ => self.merge_list(node, &mut claims),
            }
        });
        if self.tree.contents.store.has_tags() {
            self.warn_of_unread_tags(node, &claims);
        }
        claims.clear();
        self.spare.push(claims);
        outcome
    }

    /// Reports a node that is missing, wrongly null or deprecated, once it has its outcome.
    fn conclude(&mut self, node: NodeId) {
        let graph = self.graph;
        let (field, ty) = (&graph[self.tree[node].field], &graph[self.tree[node].ty]);
        let is_whole_field = self.tree[node].is_whole_field();
        match self.tree[node].outcome {
            Outcome::Absent if is_whole_field && field.default.is_some() => {}
            // An enum with keys but no tag is half filled, not absent.
            Outcome::Absent
                if !ty.optional
                    || (matches!(ty.kind, Kind::Enum(_)) && self.is_half_filled(node)) =>
            {
                self.found.missing.push(node);
                self.tree[node].flags |= Flags::REJECTED;
            }
            Outcome::Null if !graph.takes_null(self.tree[node].ty) => {
                self.found
                    .problems
                    .push(self.tree.invalid(node, Reason::Null, None));
                self.tree[node].outcome = Outcome::Invalid;
            }
            _ => {}
        }
        if self.tree.contents.store.has_tags() {
            let alone = |claim: &Claim| {
                claim.content(&self.tree.contents.store) == Some(Content::Bare)
                    && !self.counts(node, *claim)
            };
            let tags_alone: Vec<Claim> = self.tree.claims(node).filter(alone).collect();
            self.warn_of_unread_tags(node, &tags_alone);
        }
        // A section's keys have already noted whether they are set. An invalid section has no keys, so
        // it is noted here.
        if self.position.in_optional_section
            && (!matches!(ty.kind, Kind::Section(_)) || self.tree[node].outcome == Outcome::Invalid)
        {
            self.note_settings(node);
        }
        self.trial.has_code |= self.position.in_untagged_enum
            && graph.runs_code(self.tree[node].field, self.tree[node].ty);
        if let Some(attributes) = &field.attributes
            && let Some(why) = attributes.deprecated.as_ref().filter(|_| is_whole_field)
            && let Some(winner) = self.tree.winner(node).filter(|winner| winner.layer.sets())
        {
            let message = KeyMessage::Deprecated {
                key: self.tree.key(node),
                why: Shown::own(why),
            };
            self.found
                .problems
                .push(self.tree.problem_at_key(node, winner.entry, message));
        }
    }

    /// Reports an entry that does not fit a node.
    pub(super) fn reject(&mut self, node: NodeId, entry: EntryId, reason: Reason) -> Outcome {
        self.found
            .problems
            .push(self.tree.invalid_entry(node, entry, reason, None));
        Outcome::Invalid
    }

    /// Notes the limit that the tree has outgrown, if any.
    fn check_size(&mut self) {
        let (nodes, claims) = self.tree.size();
        if nodes > limits::MERGED_VALUES || claims > limits::MERGED_VALUES * 3 {
            self.exhausted = Some(ValueMessage::TooManyValues);
        } else if self.key_bytes > limits::MERGED_KEY_BYTES {
            self.exhausted = Some(ValueMessage::TooLongKeys);
        }
    }

    /// Whether the merge may go on below a node. If it may not, the report says why.
    pub(super) fn is_within_limits(&mut self, node: NodeId) -> bool {
        self.check_size();
        let Position { depth, levels, .. } = self.position;
        if depth <= NODE_DEPTH && levels <= limits::NESTING {
            return self.exhausted.is_none();
        }
        // The innermost value of a type that holds itself has unset fields one level deeper. Those are
        // no error, so only a node that a source writes is reported.
        let claim = self
            .tree
            .claims(node)
            .find(|claim| claim.content(&self.tree.contents.store) != Some(Content::Bare));
        if claim.is_some() || depth > NODE_DEPTH {
            let key = Shown::name(&self.tree.key(node));
            let problem = Problem::of(ValueMessage::TooDeep { key: key.clone() }).about(&key);
            self.found.problems.push(match claim {
                Some(claim) => self.tree.contents.near_key(problem, claim.entry),
                None => problem,
            });
            return false;
        }
        self.exhausted.is_none()
    }

    pub(super) fn finish(mut self) -> (Tree, Vec<Problem>) {
        self.check_size();
        if let Some(limit) = self.exhausted.take() {
            self.tree[Tree::ROOT].outcome = Outcome::Invalid;
            return (self.tree, vec![Problem::of(limit)]);
        }
        self.report_strays();
        self.report_missing();
        for fault in &self.graph.faults {
            let key = Shown::own(self.graph.key_of(fault.field));
            let message = ProgramMessage::WrongDeclaration {
                key: key.clone(),
                reason: Shown::own(&fault.reason),
            };
            self.found.problems.push(Problem::of(message).about(&key));
        }
        self.keep_for_deferred();
        (self.tree, self.found.problems.into_vec())
    }
}
