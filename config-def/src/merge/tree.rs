//! The result of a merge: one slot for each key, with its claims and what came of them.

use super::cursor::Cursor;
use super::rank::Rank;
use crate::format::entries::{EntryId, Span};
use crate::plan::{NodeId, Plan, ROOT, StateId};
use crate::report::Layer;
use crate::report::Problem;
use crate::source::contents::Style;
use std::collections::HashMap;
use std::num::NonZeroU32;

pub(crate) struct Tree {
    pub plan: &'static Plan,
    slots: Vec<Slot>,
    /// Each claim, with the one before it on its slot.
    claims: Vec<(Claim, Option<ClaimId>)>,
    /// In the order of their slots.
    instances: Vec<Instance>,
    /// What merging found in a variant of an untagged enum. It counts only if the variant wins.
    pub(super) deferred: HashMap<u32, Vec<Problem>>,
}

/// A key of one instance of a scope.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct At {
    pub node: NodeId,
    pub slot: u32,
}

#[derive(Clone, Copy)]
struct ClaimId(NonZeroU32);

/// What one entry gives for a key, or for keys inside it.
#[derive(Clone, Copy)]
pub(crate) struct Claim {
    pub cursor: Cursor,
    pub rank: Rank,
    pub layer: Layer,
    pub style: Style,
    /// Where the written name of the nearest field led.
    pub name: StateId,
}

#[derive(Clone, Copy)]
pub(crate) struct Slot {
    latest: Option<ClaimId>,
    /// The strongest claim that counts, here or below.
    winner: Option<ClaimId>,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outcome {
    /// Nothing gives the key.
    Absent,
    /// The field's literal default stands as it is.
    Literal,
    /// The field's default expression stands as it is.
    Expression,
    /// The winner is a null, or a text that means `None`.
    Null,
    /// The winner is this text.
    Text(Span),
    /// The section is there, and its fields have slots of their own.
    Section,
    List(Instances),
    Map(Instances),
    /// A tagged enum, with the one instance of its variant.
    Variant(Instances),
    /// An untagged enum, with an instance of each variant.
    Attempts(Instances),
    /// The problem is in the report.
    Failed,
}

/// A run of instances.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Instances {
    start: u32,
    end: u32,
}

/// The slots of one struct, item, entry or variant.
#[derive(Clone, Copy)]
pub(crate) struct Instance {
    pub at: At,
    pub place: Place,
}

/// Where an instance stands in the list, map or enum that owns it.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Root,
    Index(At, usize),
    /// With the entry that first gave the name.
    Name(At, Span, EntryId),
    Variant(At),
}

/// The strongest of some winners, and the first of equal ones.
#[derive(Clone, Copy)]
pub(super) struct Strongest(Option<(Rank, ClaimId)>);

impl Strongest {
    #[inline]
    pub fn raise(&mut self, other: Self) {
        if let Some((rank, _)) = other.0
            && self.0.is_none_or(|(own, _)| rank > own)
        {
            *self = other;
        }
    }
}

impl ClaimId {
    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl At {
    pub const ROOT: Self = Self {
        node: ROOT,
        slot: 0,
    };

    /// Another node of the same instance.
    #[inline]
    pub fn to(self, node: NodeId) -> Self {
        Self {
            node,
            slot: self.slot + node - self.node,
        }
    }
}

impl std::ops::Deref for Claim {
    type Target = Cursor;

    fn deref(&self) -> &Cursor {
        &self.cursor
    }
}

impl Claim {
    /// The same claim, moved on to another place in its source.
    pub(super) fn at(self, cursor: Cursor) -> Self {
        Self { cursor, ..self }
    }
}

impl Tree {
    /// A tree with room for a value of each key, and some items.
    pub fn new(plan: &'static Plan) -> Self {
        let keys = plan[ROOT].end as usize;
        let items = keys / 3 + 8;
        Self {
            slots: Vec::with_capacity(keys + items),
            claims: Vec::with_capacity(keys + items),
            instances: Vec::with_capacity(items),
            ..Self::empty(plan)
        }
    }

    /// A tree without even a root, to stand in until the merge.
    pub fn empty(plan: &'static Plan) -> Self {
        Self {
            plan,
            slots: Vec::new(),
            claims: Vec::new(),
            instances: Vec::new(),
            deferred: HashMap::default(),
        }
    }

    /// What merging found in a variant of an untagged enum.
    pub fn deferred(&self, variant: At) -> &[Problem] {
        self.deferred.get(&variant.slot).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub(super) fn add_instance(&mut self, scope: NodeId, place: Place) -> At {
        let at = At {
            node: scope,
            slot: self.slots.len() as u32,
        };
        let empty = Slot {
            latest: None,
            winner: None,
            outcome: Outcome::Absent,
        };
        self.slots.resize(
            self.slots.len() + (self.plan[scope].end - scope) as usize,
            empty,
        );
        self.instances.push(Instance { at, place });
        at
    }

    /// Adds a run of instances.
    pub(super) fn add_instances(
        &mut self,
        each: impl Iterator<Item = (NodeId, Place)>,
    ) -> Instances {
        let start = self.instances.len() as u32;
        each.for_each(|(scope, place)| _ = self.add_instance(scope, place));
        Instances {
            start,
            end: self.instances.len() as u32,
        }
    }

    #[inline(always)]
    fn keep(&mut self, claim: Claim, before: Option<ClaimId>) -> Option<ClaimId> {
        self.claims.push((claim, before));
        NonZeroU32::new(self.claims.len() as u32).map(ClaimId)
    }

    #[inline(always)]
    pub(super) fn add_claim(&mut self, at: At, claim: Claim) {
        self[at].latest = self.keep(claim, self[at].latest);
    }

    pub(super) fn set_winner(&mut self, at: At, winner: Option<Claim>) {
        let is_latest = |winner: Claim| {
            self.claims(at)
                .next()
                .is_some_and(|latest| (latest.entry, latest.rank) == (winner.entry, winner.rank))
        };
        self[at].winner = match winner {
            Some(winner) if is_latest(winner) => self[at].latest,
            Some(winner) => self.keep(winner, None),
            None => None,
        };
    }

    /// Makes a slot's only claim the winner, if it counts. With `overrides`, also the stronger of two.
    #[inline(always)]
    pub(super) fn accept_plain_winner(
        &mut self,
        at: At,
        floor: Rank,
        overrides: bool,
    ) -> Option<Cursor> {
        let slot = &mut self.slots[at.slot as usize];
        let mut winner = slot.latest?;
        let (ref latest, before) = self.claims[winner.index()];
        let mut claim = latest;
        if let Some(before) = before {
            let (other, more) = &self.claims[before.index()];
            if !overrides || more.is_some() || other.rank == claim.rank {
                return None;
            } else if other.rank > claim.rank {
                (winner, claim) = (before, other);
            }
        }
        (claim.rank >= floor).then(|| {
            slot.winner = Some(winner);
            claim.cursor
        })
    }

    /// A slot's winner, as far as is needed to find the strongest among a section's fields.
    #[inline]
    pub(super) fn strongest(&self, at: At) -> Strongest {
        Strongest(
            self[at]
                .winner
                .map(|id| (self.claims[id.index()].0.rank, id)),
        )
    }

    pub(super) fn set_strongest(&mut self, at: At, strongest: Strongest) {
        self[at].winner = strongest.0.map(|(_, id)| id);
    }

    pub(super) fn is_claimed(&self, at: At) -> bool {
        self[at].latest.is_some()
    }

    /// The claims on a slot, latest first.
    pub fn claims(&self, at: At) -> impl Iterator<Item = Claim> + '_ {
        let link = |id: Option<ClaimId>| Some(&self.claims[id?.index()]);
        std::iter::successors(link(self[at].latest), move |(_, before)| link(*before))
            .map(|(claim, _)| *claim)
    }

    /// The strongest claim that counts, on a slot or below it.
    #[inline]
    pub fn winner(&self, at: At) -> Option<Claim> {
        Some(self.claims[self[at].winner?.index()].0)
    }

    /// Whether a layer above the tool's defaults gives the key, or a key below it.
    pub fn is_set(&self, at: At) -> bool {
        self.winner(at).is_some_and(|winner| winner.layer.sets())
    }

    /// The instances directly inside a slot.
    pub fn inside(&self, at: At) -> &[Instance] {
        match self[at].outcome {
            Outcome::List(run)
            | Outcome::Map(run)
            | Outcome::Variant(run)
            | Outcome::Attempts(run) => &self[run],
            _ => &[],
        }
    }

    /// The instance that a slot belongs to.
    pub fn instance_of(&self, at: At) -> Instance {
        self.instances[self
            .instances
            .partition_point(|instance| instance.at.slot <= at.slot)
            - 1]
    }

    /// Visits a slot and every slot below it.
    pub fn each_slot(&self, at: At, visit: &mut dyn FnMut(At)) {
        for at in (at.node..self.plan[at.node].end).map(|node| at.to(node)) {
            visit(at);
            self.inside(at)
                .iter()
                .for_each(|instance| self.each_slot(instance.at, visit));
        }
    }
}

impl std::ops::Index<At> for Tree {
    type Output = Slot;

    fn index(&self, at: At) -> &Slot {
        &self.slots[at.slot as usize]
    }
}

impl std::ops::IndexMut<At> for Tree {
    fn index_mut(&mut self, at: At) -> &mut Slot {
        &mut self.slots[at.slot as usize]
    }
}

impl std::ops::Index<Instances> for Tree {
    type Output = [Instance];

    fn index(&self, run: Instances) -> &[Instance] {
        &self.instances[run.start as usize..run.end as usize]
    }
}
