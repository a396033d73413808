//! The public handle of a schema.

use super::{Graph, KeyInfo, Listing, LoaderFacts};
use crate::name;
use std::fmt;
use std::sync::{Arc, OnceLock};

/// The keys of a configuration, and the documents that are made from them.
///
/// A default that must not be shown is in none of them. Clones share their data.
///
/// ```
/// use config_def::{ConfigDef, Format};
///
/// #[derive(ConfigDef)]
/// struct Server {
///     /// The port to listen on.
///     #[config(default = 8080)]
///     port: u16,
/// }
///
/// let schema = Server::schema();
/// assert!(schema.markdown().contains("| `port` | The port to listen on. | integer | 8080 |"));
/// assert!(schema.template(Format::Toml).ends_with("#port = 8080\n"));
/// ```
#[derive(Clone)]
pub struct Schema(Arc<SchemaData>);

struct SchemaData {
    graph: Arc<Graph>,
    facts: LoaderFacts,
    /// A load needs no listing, so it is made on first use.
    listing: OnceLock<Listing>,
}

impl Schema {
    pub(crate) fn new(graph: Arc<Graph>, facts: LoaderFacts) -> Self {
        Self(Arc::new(SchemaData {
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

    /// The prefix of the variables, without a `_` at its end.
    pub(crate) fn env_prefix(&self) -> Option<&str> {
        let prefix = self
            .facts()
            .env_prefix
            .as_deref()
            .or(self.graph().env_prefix());
        prefix.map(|prefix| prefix.trim_end_matches('_'))
    }

    pub(crate) fn listing(&self) -> &Listing {
        (self.0.listing).get_or_init(|| Listing::new(self.graph(), self.facts()))
    }

    /// The name of the struct.
    pub fn name(&self) -> &str {
        let graph = self.graph();
        (graph.section_of(graph.root_type())).map_or("", |root| &graph[root].name)
    }

    /// The `///` comment of the struct.
    pub fn doc(&self) -> &str {
        self.graph().doc_of(Graph::ROOT)
    }

    /// Every key in declared order, the internal ones too. The keys inside a list, map or enum
    /// follow it. A section is no key itself, except where it [repeats](KeyInfo::repeats) another.
    pub fn keys(&self) -> &[KeyInfo] {
        &self.listing().keys
    }

    /// The key of this name or alias, whatever its case and separators. Where variants share a
    /// key, it is that of the first.
    pub fn get(&self, name: &str) -> Option<&KeyInfo> {
        let wanted = name::fold(name);
        self.keys().iter().find(|key| {
            let aliases = key.aliases().into_iter().chain(key.deprecated_aliases());
            std::iter::once(key.name())
                .chain(aliases)
                .any(|own| name::fold(own) == wanted)
        })
    }

    /// The full keys that `removed` names, each with its advice.
    pub fn removed_keys(&self) -> Vec<(String, &str)> {
        let graph = self.graph();
        let sections = self.listing().root.sections(graph);
        let removed = sections.into_iter().flat_map(|(part, section)| {
            (section.removed.iter()).map(|old| (name::join(&part.key, &old.key), &*old.advice))
        });
        removed.collect()
    }
}

impl fmt::Debug for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Schema")
            .field("name", &self.name())
            .field("keys", &self.keys())
            .finish()
    }
}
