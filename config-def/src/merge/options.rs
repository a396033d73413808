//! What a loader tells the merge.

use super::claim::Rank;
use crate::report::Layer;
use crate::schema::FieldId;
use crate::source::reference::References;
use std::sync::Arc;

/// Takes the warnings of a load.
pub(crate) type WarningHandler = Arc<dyn Fn(&crate::report::Problem) + Send + Sync>;

/// The rules of merging that a program can change.
#[derive(Clone, Default)]
pub(crate) struct Policy {
    pub unknown: crate::source::UnknownRules,
    pub on_warning: Option<WarningHandler>,
    pub references: References,
    pub warn_overrides: bool,
    /// For a watch: what each default expression gave the first time.
    pub computed_defaults: Option<super::ComputedDefaults>,
}

/// The ways in which a loader accepts keys. The report of a missing key offers them.
#[derive(Clone, Default)]
pub(crate) struct Inputs {
    /// The layers that the loader has a source for.
    pub layers: Vec<Layer>,
    pub env_prefix: Option<String>,
    /// Each flag with its dashes, after the full key that it sets.
    pub flags: Vec<(String, String)>,
    /// The flag that takes `KEY=VALUE`, with its dashes.
    pub set_flag: Option<String>,
}

/// The order of priority that earlier releases of a tool had for a key, a section or all keys.
#[derive(Clone)]
pub(crate) struct LegacyOrder {
    /// The fields from the root down to the key or section.
    pub path: Vec<FieldId>,
    /// The strongest layer is first.
    pub layers: Vec<Layer>,
}

impl LegacyOrder {
    /// The order that holds for a key: that of the innermost section around it that has one.
    pub(super) fn of<'a>(orders: &'a [Self], path: &[FieldId]) -> Option<&'a Self> {
        orders
            .iter()
            .filter(|order| path.starts_with(&order.path))
            .max_by_key(|order| order.path.len())
    }

    /// The rank that a claim of `layer` has in this order. Code and defaults keep their places.
    pub(super) fn rank(&self, layer: Layer, rank: Rank) -> Rank {
        let place = match layer {
            Layer::Default | Layer::Code => layer as u8 + 1,
            _ => {
                let mut places = self.layers.iter().zip((2..=Layer::Code as u8).rev());
                places
                    .find(|(listed, _)| **listed == layer)
                    .map_or(0, |(_, place)| place)
            }
        };
        Rank { place, ..rank }
    }
}
