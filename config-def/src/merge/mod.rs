//! Decides which entry wins for each key. It knows the schema, but no types.
//!
//! Routing turns each entry into a *claim* on a key's slot. One walk of the plan then ranks each
//! slot's claims. A list, map or enum routes its claims on, into a new instance of its item's scope.

mod address;
mod audit;
mod container;
mod cursor;
mod defaults;
mod entries;
mod leaf;
mod list;
mod map;
mod overlay;
mod rank;
mod rivals;
mod route;
mod section;
mod settle;
mod tree;
mod union;
mod unknown;

pub(crate) use overlay::Overlays;
pub(crate) use rank::Orders;
pub(crate) use tree::{At, Claim, Outcome, Place, Tree};

use crate::format::entries::EntryId;
use crate::plan::{Body, NodeId, Plan, ROOT};
use crate::report::{Problem, ProblemKind};
use crate::source::UnknownRules;
use crate::source::contents::Contents;
use crate::source::reference::{References, Resolver};
use rank::Rank;
use route::Stray;

/// What a loader says about merging.
#[derive(Clone, Default)]
pub(crate) struct Policy {
    pub unknown: UnknownRules,
    pub references: References,
    pub warn_overrides: bool,
}

struct Merger<'a> {
    plan: &'static Plan,
    contents: &'a mut Contents,
    policy: &'a Policy,
    /// The legacy orders, while they hold.
    orders: Option<&'a Orders>,
    resolver: Resolver<'a>,
    /// Whether any text may hold a reference. One search of them all spares one for each value.
    has_dollars: bool,
    tree: Tree,
    strays: Vec<Stray>,
    problems: Vec<Problem>,
    /// Emptied lists of claims, kept for their memory.
    spare: Vec<Vec<Claim>>,
    /// As `spare`, for claims with the index of their item.
    spare_items: Vec<Vec<(usize, Claim)>>,
}

/// Merges the key at `only`, which is the root for all of them, into a new tree. Gives the errors
/// and warnings too.
pub(crate) fn merge(
    tree: Tree,
    contents: &mut Contents,
    policy: &Policy,
    overlays: &Overlays,
    orders: Option<&Orders>,
    only: NodeId,
) -> (Tree, Vec<Problem>) {
    let plan = tree.plan;
    let resolver = Resolver::new(&policy.references, contents.disk.clone());
    let (strays, problems, spare) = (Vec::new(), Vec::new(), Vec::new());
    let has_dollars = settle::has_dollar(contents.store.all_text());
    let mut merger = Merger {
        has_dollars,
        plan,
        contents,
        policy,
        orders,
        resolver,
        tree,
        strays,
        problems,
        spare,
        spare_items: Vec::new(),
    };
    let root = merger.tree.add_instance(ROOT, Place::Root);
    merger.route_sources(root, overlays);
    merger.merge(root.to(only), Rank::LOWEST);
    merger.report_strays();
    (merger.tree, merger.problems)
}

impl Merger<'_> {
    /// Settles a slot and all below it. Claims weaker than `floor` do not count.
    #[inline(never)]
    fn merge(&mut self, at: At, floor: Rank) {
        self.merge_inline(at, floor);
    }

    /// As [`Self::merge`], for the loops over fields and items.
    #[inline(always)]
    fn merge_inline(&mut self, at: At, floor: Rank) {
        let node = &self.plan[at.node];
        match node.body {
            Body::Leaf => self.merge_leaf(at, floor),
            Body::Section(_) => self.merge_section(at, floor),
            _ => self.merge_container(at, floor),
        }
        if let Some(why) = node.extra.deprecated {
            self.warn_of_deprecated(at, why);
        }
    }

    #[cold]
    fn warn_of_deprecated(&mut self, at: At, why: &str) {
        if self.plan[at.node].field.is_some()
            && let Some(winner) = self.tree.winner(at).filter(|winner| winner.layer.sets())
        {
            let key = self.key(at);
            let problem = Problem::new(
                ProblemKind::Deprecated,
                format!("{key} is deprecated: {why}"),
            );
            self.problems.push(self.contents.at_key(
                problem.warning().with_key(key),
                winner.entry,
                true,
            ));
        }
    }

    #[inline(never)]
    fn merge_container(&mut self, at: At, floor: Rank) {
        let mut claims = self.spare.pop().unwrap_or_default();
        self.collect(at, floor, &mut claims);
        if self.add_default(at, &mut claims) {
            self.tree.set_winner(at, claims.last().copied());
            let merge = self.container(at.node).merge;
            self.tree[at].outcome = merge(self, at, self.plan.scopes(at.node), &mut claims);
        }
        claims.clear();
        self.spare.push(claims);
    }

    /// Gives a slot's claims from `floor` up, weakest first, and audits the others.
    fn collect(&mut self, at: At, floor: Rank, claims: &mut Vec<Claim>) {
        claims.extend(self.tree.claims(at));
        claims.reverse();
        if claims.len() > 1 {
            // Within a source, the whole value comes before what patches it.
            let store = &self.contents.store;
            claims.sort_by_key(|claim| (claim.rank, claim.is_partial(store)));
        }
        let dropped = claims.partition_point(|claim| claim.rank < floor);
        self.audit(at, &claims[..dropped]);
        claims.drain(..dropped);
    }

    /// The full key of a slot, safe to print.
    fn key(&self, at: At) -> String {
        self.tree.key(at, self.contents)
    }

    /// Reports a value that has the wrong shape for its key, and so may be meant for any other.
    #[cold]
    fn reject(&mut self, at: At, entry: EntryId, reason: &str) -> Outcome {
        self.problems
            .push(self.contents.invalid(entry, &self.key(at), true, reason));
        Outcome::Failed
    }
}
