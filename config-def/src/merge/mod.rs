//! Turns the sources into the checked tree. It knows the schema, but none of the program's types.
//!
//! Each source starts as one [`Claim`] on the root. A section, list, map or enum hands its claims on to
//! its children, and a single value takes its strongest claim, reads it and applies the declared rules.

mod audit;
mod claim;
mod defaults;
mod deferred;
mod entry_names;
mod enums;
mod like_serde;
mod list;
mod map;
mod missing;
mod nearest;
mod options;
mod ordinary;
mod overlay;
mod rivals;
mod scalar;
mod section;
#[cfg(feature = "serde")]
pub(crate) mod stepwise;
mod text;
mod tree;
mod unknown;
mod variables;

pub(crate) use claim::Claim;
#[cfg(feature = "serde")]
pub(crate) use claim::Rank;
pub(crate) use deferred::Postponed;
pub(crate) use options::{Inputs, LegacyOrder, Policy, WarningHandler};
pub(crate) use overlay::Overlays;
pub(crate) use tree::{Flags, MadeBy, NodeId, Outcome, Part, Quotable, Step, Tree};

use crate::format::entries::{Content, EntryId, Marks};
use crate::limits;
use crate::report::Problem;
use crate::report::messages::{KeyMessage, ProgramMessage, Reason, ValueMessage};
use crate::report::secrecy::Shown;
use crate::schema::{FieldId, Graph, Kind};
use crate::source::contents::Contents;
use crate::source::reference::Resolver;
use std::sync::Arc;
use unknown::Stray;

/// The most nodes inside one another. It is more than the limit on nesting because flattened fields
/// and variants take a node without taking a level of a file.
const NODE_DEPTH: u16 = 256;

/// One merge that is ready to run.
#[derive(Clone, Copy)]
pub(crate) struct MergeJob<'a> {
    pub graph: &'a Arc<Graph>,
    pub policy: &'a Policy,
    pub inputs: &'a Inputs,
    /// The legacy orders, while they hold.
    pub orders: &'a [LegacyOrder],
    /// If this is not empty, only the key that these fields lead to is merged.
    pub only: &'a [FieldId],
}

/// The state of a merge. Each kind of node has its methods in a file of its own.
struct Merger<'a> {
    graph: &'a Graph,
    job: &'a MergeJob<'a>,
    tree: Tree,
    resolver: Resolver<'a>,
    found: Findings,
    /// While this is set, claims have lost already and are only searched for unknown keys.
    audit: Option<audit::Audit>,
    position: Position,
    /// Some source has a `$` in it, and so may have references.
    has_dollars: bool,
    /// The bytes of all full keys so far.
    key_bytes: usize,
    /// The limit that stopped the merge.
    exhausted: Option<ValueMessage>,
    /// The oldest entry that has set a key since the nearest optional section began.
    oldest_setting: Option<EntryId>,
    /// What the variants of untagged enums are judged by.
    trial: enums::Trial,
    /// This is there while an untagged enum tries several variants that hold other values.
    repeats: Option<enums::Repeats>,
    /// Emptied lists of claims, which are kept for their memory.
    spare: Vec<Vec<Claim>>,
    /// A type that serde reads asks for each node in turn, so a node does not merge its children.
    is_stepwise: bool,
}

/// What a merge has to report. Unknown and missing keys become problems only at the end, when the
/// whole tree is there to describe them.
#[derive(Clone, Default)]
struct Findings {
    problems: Vec<Problem>,
    missing: Vec<NodeId>,
    strays: Vec<Stray>,
}

/// How many findings of each kind there were at some moment.
#[derive(Clone, Copy)]
struct Checkpoint {
    problems: usize,
    missing: usize,
    strays: usize,
}

/// Where in the tree the merge stands.
#[derive(Clone, Copy, Default)]
struct Position {
    depth: u16,
    /// How many of the nodes around this one have a step in a key.
    levels: u8,
    key_length: usize,
    in_optional_section: bool,
    in_untagged_enum: bool,
}

impl MergeJob<'_> {
    /// Merges the sources. Gives the tree, and the errors and warnings.
    pub fn run(&self, contents: Contents, overlays: &Overlays) -> (Tree, Vec<Problem>) {
        let claims = overlays.claims(&contents);
        self.run_from(
            Tree::new(Arc::clone(self.graph), contents, None),
            claims,
            overlays.unchosen(),
        )
    }

    /// Merges `claims` at the root of a new tree. `unchosen` are only searched for unknown keys.
    fn run_from(
        &self,
        tree: Tree,
        mut claims: Vec<Claim>,
        unchosen: &[Claim],
    ) -> (Tree, Vec<Problem>) {
        let mut merger = self.merger(tree);
        claims.sort_by_key(|claim| claim.rank);
        let empty_variables = merger.add_root_claims(&claims);
        merger.visit(Tree::ROOT);
        merger.audit(Tree::ROOT, unchosen);
        merger.warn_of_empty_variables(&empty_variables);
        merger.finish()
    }

    fn merger(&self, tree: Tree) -> Merger<'_> {
        Merger {
            graph: self.graph,
            job: self,
            resolver: Resolver::new(&self.policy.references, tree.contents.disk.clone()),
            has_dollars: tree.contents.store.has_dollars(),
            tree,
            found: Findings::default(),
            audit: None,
            position: Position::default(),
            key_bytes: 0,
            exhausted: None,
            oldest_setting: None,
            trial: enums::Trial::default(),
            repeats: None,
            spare: Vec::new(),
            is_stepwise: false,
        }
    }
}

impl Merger<'_> {
    /// Settles a node that has all its claims, and all below it.
    fn visit(&mut self, node: NodeId) {
        if self.is_stepwise {
            return;
        }
        let own = &self.tree[node];
        let (field, ty) = (&self.graph[own.field], own.ty);
        let step_length = match own.step {
            Step::Field => field.name.len(),
            Step::Entry { name, .. } => name.len().max(1),
            Step::Item(_) => 1,
            Step::Root | Step::Variant(_) => self.tree.step_text(node).len(),
        };
        self.key_bytes += self.position.key_length + step_length;
        let Some(outcome) = self.merge_if_ordinary(node, field, ty) else {
            return self.merge_node(node, step_length);
        };
        self.tree[node].outcome = outcome;
        if self.position.in_optional_section {
            self.note_settings(node);
        }
    }

    /// Settles a node of any kind. Its own step adds `step_length` bytes to the key.
    #[inline(never)]
    fn merge_node(&mut self, node: NodeId, step_length: usize) {
        let (graph, outer, ty) = (self.graph, self.position, self.tree[node].ty);
        if self.audit.is_some() && !graph.holds_fields(ty) {
            return self.note_dropped(node);
        } else if graph[ty].kind.is_scalar() {
            self.tree[node].outcome = self.merge_scalar(node);
        } else {
            self.position.depth += 1;
            self.position.levels += u8::from(step_length > 0);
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
            match &graph[self.tree[node].ty].kind {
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

    /// Does what every kind of node needs once it has its outcome.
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
            Outcome::Null if !ty.optional && !ty.kind.is_open() => {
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
        // The keys of a section speak for it, unless it is too wrong to have any.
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

    /// Hands a claim to a node.
    fn give(&mut self, node: NodeId, mut claim: Claim) {
        if claim.key.is_some() && self.graph[self.tree[node].ty].kind.is_scalar() {
            return self.found.strays.push(Stray::unknown(node, claim));
        }
        if !self.job.orders.is_empty()
            && let Some(order) = LegacyOrder::of(self.job.orders, &self.tree.path(node))
        {
            claim.rank = order.rank(claim.layer, claim.rank);
        }
        self.tree.add_claim(node, claim);
    }

    /// Whether a claim has any say at a node. A YAML key with nothing after it has none, unless it is
    /// an item of a list.
    fn counts(&self, node: NodeId, claim: Claim) -> bool {
        let store = &self.tree.contents.store;
        let is_unread_tag =
            || claim.content(store) == Some(Content::Bare) && !self.reads_tags(node);
        !claim.rank.is_ignored()
            && (!(claim.is_bare(store) || is_unread_tag())
                || matches!(self.tree[node].step, Step::Item(_)))
    }

    /// Gives the claims that count at a node, weakest first.
    fn collect(&mut self, node: NodeId, claims: &mut Vec<Claim>) {
        let store = &self.tree.contents.store;
        // A key inside a section may have an order of its own, in which an ignored layer counts.
        let is_section = matches!(self.tree.kind(node), Kind::Section(_));
        let mut ignored = Vec::new();
        let mut is_sorted = true;
        for claim in self.tree.claim_refs(node) {
            if (is_section && claim.is_partial(store)) || self.counts(node, *claim) {
                is_sorted &= claims.last().is_none_or(|last| {
                    (claim.key.is_some() && last.rank == claim.rank) || last.rank < claim.rank
                });
                claims.push(*claim);
            } else if claim.rank.is_ignored() {
                ignored.push(*claim);
            }
        }
        if !is_sorted {
            // Within a source, the whole value comes before what patches it.
            claims.sort_by_key(|claim| (claim.rank, claim.is_partial(store)));
        }
        self.audit(node, &ignored);
    }

    /// Reports an entry that does not fit a node.
    fn reject(&mut self, node: NodeId, entry: EntryId, reason: Reason) -> Outcome {
        self.found
            .problems
            .push(self.tree.invalid_entry(node, entry, reason, None));
        Outcome::Invalid
    }

    /// Whether a YAML tag can name a variant at a node.
    fn reads_tags(&self, node: NodeId) -> bool {
        matches!(
            self.tree.kind(node),
            Kind::Choice(_) | Kind::Enum(_) | Kind::Serde | Kind::Deferred
        )
    }

    /// Only an enum reads a YAML tag. Any other was meant for some other program.
    fn warn_of_unread_tags(&mut self, node: NodeId, claims: &[Claim]) {
        let store = &self.tree.contents.store;
        for claim in claims.iter().filter(|claim| claim.tag(store).is_some()) {
            if !matches!(self.tree.kind(node), Kind::Serde | Kind::Deferred)
                && !claim.has(Marks::TYPED, store)
            {
                let message = ValueMessage::UnknownTag {
                    key: self.tree.key(node),
                };
                self.found
                    .problems
                    .push(self.tree.problem_at_value(node, claim.entry, message));
            }
        }
    }

    /// Whether the merge may go on below a node. If it may not, the report says why.
    fn is_within_limits(&mut self, node: NodeId) -> bool {
        let (nodes, claims) = self.tree.size();
        if nodes > limits::MERGED_VALUES || claims > limits::MERGED_VALUES * 3 {
            self.exhausted = Some(ValueMessage::TooManyValues);
        } else if self.key_bytes > limits::MERGED_KEY_BYTES {
            self.exhausted = Some(ValueMessage::TooLongKeys);
        }
        let Position { depth, levels, .. } = self.position;
        if depth <= NODE_DEPTH && levels <= limits::NESTING {
            return self.exhausted.is_none();
        }
        // A type that holds itself has one more level of fields than its value has of tables.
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

    fn finish(mut self) -> (Tree, Vec<Problem>) {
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
        (self.tree, self.found.problems)
    }
}

impl Findings {
    fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            problems: self.problems.len(),
            missing: self.missing.len(),
            strays: self.strays.len(),
        }
    }

    #[cfg(feature = "serde")]
    fn has_more_than(&self, checkpoint: Checkpoint) -> bool {
        self.problems.len() > checkpoint.problems || self.strays.len() > checkpoint.strays
    }

    /// Forgets what was found since a checkpoint, except the unknown keys.
    fn forget_since(&mut self, checkpoint: Checkpoint) {
        self.problems.truncate(checkpoint.problems);
        self.missing.truncate(checkpoint.missing);
    }

    /// Takes out all that was found since a checkpoint.
    fn split_off(&mut self, checkpoint: Checkpoint) -> Self {
        Self {
            problems: self.problems.split_off(checkpoint.problems),
            missing: self.missing.split_off(checkpoint.missing),
            strays: self.strays.split_off(checkpoint.strays),
        }
    }

    fn append(&mut self, mut other: Self) {
        self.problems.append(&mut other.problems);
        self.missing.append(&mut other.missing);
        self.strays.append(&mut other.strays);
    }

    /// How many of the problems and missing keys would fail a load.
    fn errors(&self) -> usize {
        self.missing.len()
            + self
                .problems
                .iter()
                .filter(|problem| !problem.is_warning())
                .count()
    }
}
