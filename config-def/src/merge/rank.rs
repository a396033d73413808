//! The strength of a claim. Layers, legacy orders, profiles and prefixes are only this ranking.

use crate::plan::{NodeId, Plan, ROOT};
use crate::report::Layer;
use crate::source::contents::SourceId;

/// A greater rank wins. From the highest bits down: the prefix override, the layer's place in the
/// order, the profile, the source, and how many list patches lead to the claim.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
// Spares each claim its padding.
#[repr(Rust, packed(4))]
pub(crate) struct Rank(u64);

const PREFIX: u32 = 48;
const PLACE: u32 = 41;
const PROFILE: u32 = 40;
const SOURCE: u32 = 8;

impl Rank {
    /// Below every claim that counts: that of a layer which a legacy order leaves out.
    const IGNORED: Self = Self(0);
    /// The rank of a default.
    pub const LOWEST: Self = Self(1 << PLACE);
    /// Above every claim.
    pub const UNREACHED: Self = Self(u64::MAX);

    pub fn new(layer: Layer, source: SourceId) -> Self {
        Self((layer as u64 + 1) << PLACE | u64::from(source) << SOURCE)
    }

    pub fn in_profile(self) -> Self {
        Self(self.0 | 1 << PROFILE)
    }

    pub fn under_prefix(self, strength: u16) -> Self {
        Self(self.0 | u64::from(strength) << PREFIX)
    }

    /// Whether a legacy order leaves the claim's layer out.
    pub fn is_ignored(self) -> bool {
        self < Self::LOWEST
    }

    /// Whether the claim stands in a profile or below a prefix.
    pub fn is_overlay(self) -> bool {
        self.0 >> PREFIX != 0 || self.0 & 1 << PROFILE != 0
    }

    /// The rank of a patch, which beats the list of its own source.
    pub fn patched(self) -> Self {
        Self(self.0 + 1)
    }

    fn in_order(self, layer: Layer, order: &Order) -> Self {
        match order[layer as usize] {
            0 => Self::IGNORED,
            place => Self(self.0 & !(0x7F << PLACE) | u64::from(place) << PLACE),
        }
    }
}

/// For each layer its place, counted from the weakest. Zero leaves it out.
type Order = [u8; Layer::Code as usize + 1];

/// The legacy order of each key of the root scope that has one.
pub(crate) struct Orders(Vec<Option<Order>>);

impl Orders {
    /// Each order is for a node and all in it, strongest layer first. The innermost one holds.
    pub fn new(plan: &Plan, mut declared: Vec<(NodeId, &[Layer])>) -> Self {
        let mut orders = vec![None; plan[ROOT].end as usize];
        declared.sort_by_key(|&(node, _)| node);
        for (node, layers) in declared {
            let mut order = Order::default();
            for (&layer, place) in layers.iter().zip((2..=Layer::Code as u8).rev()) {
                order[layer as usize] = place;
            }
            (order[Layer::Default as usize], order[Layer::Code as usize]) =
                (1, Layer::Code as u8 + 1);
            orders[node as usize..plan[node].end as usize].fill(Some(order));
        }
        Self(orders)
    }

    /// Whether a layer counts for a node.
    pub fn reads(&self, node: NodeId, layer: Layer) -> bool {
        !self.rank(node, layer, Rank::LOWEST).is_ignored()
    }

    /// The rank that a claim has on a node. Inside a list, map or enum it keeps the one it came with.
    pub(super) fn rank(&self, node: NodeId, layer: Layer, rank: Rank) -> Rank {
        match self.0.get(node as usize) {
            Some(Some(order)) => rank.in_order(layer, order),
            _ => rank,
        }
    }
}
