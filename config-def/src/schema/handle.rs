//! The public handle of a schema.

use super::{Graph, LoaderFacts};
use std::sync::{Arc, OnceLock};

/// The keys of a configuration, and the documents that are made from them.
///
/// A default that must not be shown is in none of them. Clones share their data.
#[derive(Clone)]
pub struct Schema(Arc<Shared>);

struct Shared {
    graph: Arc<Graph>,
    facts: LoaderFacts,
    listing: OnceLock<crate::export::Listing>,
}

impl Schema {
    pub(crate) fn new(graph: Arc<Graph>, facts: LoaderFacts) -> Self {
        Self(Arc::new(Shared {
            graph,
            facts,
            listing: OnceLock::new(),
        }))
    }

    pub(crate) fn graph(&self) -> &Arc<Graph> {
        &self.0.graph
    }

    pub(crate) fn facts(&self) -> &LoaderFacts {
        &self.0.facts
    }

    // TEMPORARY: until the keys are listed from the graph.
    pub(crate) fn with_listing(self, listing: crate::export::Listing) -> Self {
        _ = self.0.listing.set(listing);
        self
    }

    pub(crate) fn listing(&self) -> &crate::export::Listing {
        self.0.listing.get().expect("a derived schema has its keys")
    }
}
