//! Keeps the claims on a `Deferred`, or on a value that serde reads, so that they can be merged later.

use super::tree::Outer;
use super::variables::LOOKED_UP_VARIABLES;
use super::{Claim, Inputs, MergeJob, Merger, NodeId, Outcome, Policy, Tree};
use crate::format::entries::{Content, EntryId, Marks, Store};
use crate::report::Problem;
use crate::schema::{FieldId, Graph, KeySyntax, Kind, name_ends, start_of_step};
use crate::sort;
use crate::source::contents::Contents;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// What every `Deferred` of one load needs of that load.
pub(crate) struct DeferredContext {
    /// The entries are frozen, so a clone shares them.
    contents: Contents,
    pub(super) policy: Policy,
    pub(super) inputs: Inputs,
}

/// The claims on one `Deferred`.
#[derive(Clone)]
pub(crate) struct Postponed {
    surroundings: Arc<DeferredContext>,
    claims: Vec<Claim>,
    outer: Outer,
}

impl Merger<'_> {
    /// Until its schema is known, a `Deferred` is merged as a `Value`. That is what dumps show of it,
    /// and how a reload notices a change. What is wrong with it shows only when it is loaded. The same
    /// holds for a value that serde reads, if the program's type is there to read it.
    pub(super) fn merge_deferred(&mut self, node: NodeId, claims: &mut Vec<Claim>) -> Outcome {
        let is_serde = *self.tree.kind(node) == Kind::Serde;
        let is_inside = self.tree.is_inside_open_value(node);
        if is_inside || (is_serde && self.tree.field(node).declaration.is_none()) {
            return self.merge_unknown_schema(node, claims);
        }
        self.tree.postponed.insert(node, claims.clone());
        let checkpoint = self.found.checkpoint();
        let outcome = self.merge_unknown_schema(node, claims);
        self.found.split_off(checkpoint);
        match outcome {
            // Only the type knows whether the word `null` is the name of a variant.
            Outcome::Null if is_serde => {
                let store = &self.tree.contents.store;
                let is_word = |claim: &&Claim| {
                    claim.has_word_for_null() && store.text(claim.entry).expose() == "null"
                };
                let word = claims.last().filter(is_word);
                word.map_or(outcome, |claim| Outcome::Text(store[claim.entry].text))
            }
            Outcome::Absent if is_serde && self.bare_key(node).is_some() => Outcome::Null,
            // Only its type knows whether a flattened `Option` needs a key.
            Outcome::Absent if is_serde && self.tree.is_inline(node) => {
                Outcome::Map(Default::default())
            }
            Outcome::Absent if is_serde || self.graph[self.tree[node].ty].optional => outcome,
            Outcome::Absent | Outcome::Invalid => Outcome::Map(Default::default()),
            outcome => outcome,
        }
    }

    /// Merges as a `Value`. In a `Deferred`, a YAML tag stays as the name of a variant: `!Fast 1` is `{Fast: 1}`.
    fn merge_unknown_schema(&mut self, node: NodeId, claims: &mut Vec<Claim>) -> Outcome {
        if *self.tree.kind(node) != Kind::Deferred {
            return self.merge_any(node, claims);
        }
        let (store, strongest) = (
            &mut self.tree.contents.store,
            claims.len().saturating_sub(1),
        );
        for (index, claim) in claims.iter_mut().enumerate() {
            let Some(tag) = claim
                .tag(store)
                .filter(|_| !claim.has(Marks::TYPED, store))
                .map(String::from)
            else {
                continue;
            };
            let name = store.add_text(&tag);
            // A tag alone may be a password that lacks its quotes, so it is a value and stays hidden.
            match claim.content(store) {
                Some(Content::Bare) if index == strongest => return Outcome::Text(name),
                Some(Content::Bare) => {}
                _ => (claim.key, claim.tag_is_read) = (Some(name), true),
            }
        }
        // A reference that cannot be resolved stays as it is written. The plugin's load reports it.
        let outcome = self.merge_any(node, claims);
        let store = &self.tree.contents.store;
        match claims
            .last()
            .filter(|claim| claim.content(store) == Some(Content::Text))
        {
            Some(claim) if outcome == Outcome::Invalid => Outcome::Text(store[claim.entry].text),
            _ => outcome,
        }
    }

    /// Hands each empty variable below a `Deferred` to it. Only the plugin's schema can tell whether the
    /// variable gives the empty text, or is worth a warning.
    pub(super) fn postpone_empty_variables(&mut self, variables: &[Claim]) {
        let tree = &mut self.tree;
        for &variable in variables.iter().take(LOOKED_UP_VARIABLES) {
            if let Some((node, rest)) = tree.deferred_of(variable.key_text(&tree.contents.store)) {
                let mut claims = tree.postponed_claims(node);
                claims.push(variable.advance(rest));
                tree.postponed.insert(node, claims);
            }
        }
    }

    pub(super) fn keep_for_deferred(&mut self) {
        if !self.tree.postponed.is_empty() {
            self.tree.contents.store.freeze();
            let (policy, inputs) = (self.job.policy.clone(), self.job.inputs.clone());
            self.tree.surroundings = Some(Arc::new(DeferredContext {
                contents: self.tree.contents.clone(),
                policy,
                inputs,
            }));
        }
    }
}

impl Tree {
    /// Whether a node is an entry or item of a `Value`, a `Deferred` or a value that serde reads.
    fn is_inside_open_value(&self, node: NodeId) -> bool {
        !self[node].is_whole_field()
            && self
                .parent(node)
                .is_some_and(|parent| self.kind(parent).is_open())
    }

    /// The `Deferred` that the key of a variable leads into, and where the plugin's key starts.
    fn deferred_of(&self, key: &str) -> Option<(NodeId, usize)> {
        let syntax = KeySyntax::Variables;
        let found = self.graph.find(key, syntax)?;
        if self.graph[found.ty].kind != Kind::Deferred || found.ends_in_name {
            return None;
        }
        let ends = std::iter::once(0).chain(name_ends(key, syntax));
        let holders = ends.filter_map(|end| {
            let node = self.find(Self::ROOT, &key[..end], syntax)?;
            let deferred = self.deferred_at(node, found.field)?;
            Some((deferred, start_of_step(key, end, syntax)))
        });
        holders.max_by_key(|&(_, rest)| rest)
    }

    /// The `Deferred` of `field` that a node is, or that is flattened into it.
    fn deferred_at(&self, node: NodeId, field: FieldId) -> Option<NodeId> {
        if *self.kind(node) == Kind::Deferred {
            return (self[node].field == field && !self.is_inside_open_value(node)).then_some(node);
        }
        let children = self.children(node).iter();
        children
            .filter(|&child| self.is_inline(child))
            .find_map(|child| self.deferred_at(child, field))
    }

    pub(super) fn postponed_claims(&self, node: NodeId) -> Vec<Claim> {
        // Moving a node among the candidates of an untagged enum changes its id. `postponed` then lacks
        // it, but the node still has its claims.
        let kept = self.postponed.get(&node).cloned();
        kept.unwrap_or_else(|| self.claims(node).collect())
    }

    /// Adds to `digest` what has been overridden at a node inside a `Deferred`. The plugin's schema may
    /// still use that, as a list with `merge = append` does, so a reload must see when it changes.
    pub fn digest_of_overridden(&self, node: NodeId, digest: u64) -> u64 {
        if *self.kind(node) != Kind::Deferred {
            return digest;
        }
        let store = &self.contents.store;
        let mut claims: Vec<Claim> = self.claims(node).collect();
        sort::by_key(&mut claims, |claim| claim.order(&self.contents));
        let is_whole = |claim: &Claim| !claim.is_partial(store) && claim.tag(store).is_none();
        let is_replaced_by_keys = matches!(self[node].outcome, Outcome::Map(_));
        let overridden = claims
            .iter()
            .rposition(is_whole)
            .map_or(0, |last| last + usize::from(is_replaced_by_keys));
        claims[..overridden].iter().fold(digest, |digest, claim| {
            let mut hasher = DefaultHasher::new();
            hasher.write_u64(digest);
            hash_entry(store, claim.entry, &mut hasher);
            hasher.finish()
        })
    }

    /// The claims on a node of the kind [`Kind::Deferred`].
    pub fn postponed(&self, node: NodeId) -> Option<Postponed> {
        debug_assert!(*self.kind(node) == Kind::Deferred);
        let claims = self.postponed_claims(node);
        let outer = Outer {
            key: self.key(node),
            is_secret: self.is_declared_secret(node),
        };
        Some(Postponed {
            surroundings: Arc::clone(self.surroundings.as_ref()?),
            claims,
            outer,
        })
    }
}

/// Feeds an entry to a hasher, with all inside it.
fn hash_entry(store: &Store, entry: EntryId, hasher: &mut DefaultHasher) {
    (
        store.key(entry),
        store.text(entry).expose(),
        store.tag(entry),
    )
        .hash(hasher);
    for child in store.children(entry) {
        hash_entry(store, child, hasher);
    }
    hasher.write_u8(0);
}

impl Postponed {
    /// Merges the claims by a schema. Gives the tree, and the errors and warnings.
    pub fn merge(&self, graph: &Arc<Graph>) -> (Tree, Vec<Problem>) {
        let DeferredContext {
            contents,
            policy,
            inputs,
        } = &*self.surroundings;
        let mut contents = contents.clone();
        contents.graph = Some(Arc::clone(graph));
        let tree = Tree::new(Arc::clone(graph), contents, Some(self.outer.clone()));
        MergeJob {
            graph,
            policy,
            inputs,
            orders: &[],
            only: &[],
        }
        .run_from(tree, self.claims.clone(), &[])
    }

    /// Where the loader sends its warnings.
    pub fn on_warning(&self) -> Option<&super::WarningHandler> {
        self.surroundings.policy.on_warning.as_ref()
    }
}

impl Default for DeferredContext {
    fn default() -> Self {
        Self {
            contents: Contents::new(),
            policy: Policy::default(),
            inputs: Inputs::default(),
        }
    }
}

/// No source gives any key.
impl Default for Postponed {
    fn default() -> Self {
        Self {
            surroundings: Arc::default(),
            claims: Vec::new(),
            outer: Outer::default(),
        }
    }
}
