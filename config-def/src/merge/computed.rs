//! Keeps what default expressions gave, so that a random session key outlives a reload.

use super::{NodeId, Tree};
use crate::declare::{Original, Output, Subject};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// What each default expression gave the first time, by its place. Clones share the values.
#[derive(Clone, Default)]
pub(crate) struct ComputedDefaults {
    keys: Arc<Mutex<HashMap<String, Option<Output>>>>,
    skipped: Arc<Mutex<HashMap<String, Original>>>,
}

impl ComputedDefaults {
    pub(super) fn of_key(
        &self,
        tree: &Tree,
        node: NodeId,
        compute: impl FnOnce() -> Option<Output>,
    ) -> Option<Output> {
        once(&self.keys, place(tree, node), compute)
    }

    /// The default of a skipped field of the struct at `node`.
    pub fn of_skipped(
        &self,
        tree: &Tree,
        node: NodeId,
        field: Subject,
        compute: impl FnOnce() -> Original,
    ) -> Original {
        let place = format!("{} {field:?}", place(tree, node));
        once(&self.skipped, place, compute)
    }
}

fn once<T: Clone>(
    known: &Mutex<HashMap<String, T>>,
    place: String,
    compute: impl FnOnce() -> T,
) -> T {
    let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
    known.entry(place).or_insert_with(compute).clone()
}

/// A name for a node that is the same in every load. Two variants may have the same key.
fn place(tree: &Tree, node: NodeId) -> String {
    let variants = tree.ancestors(node).filter_map(|it| tree.variant_index(it));
    format!(
        "{} {} {:?} {:?}",
        tree.key(Tree::ROOT),
        tree.key_below(Tree::ROOT, node),
        variants.collect::<Vec<_>>(),
        tree[node].field
    )
}
