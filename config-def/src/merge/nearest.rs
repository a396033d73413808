//! Finds the declared key that an unknown one was meant to be.

use crate::name::{self, suggest};
use crate::schema::{FieldId, Graph, KeySyntax, Kind, Tagging, TypeId};
use std::collections::HashMap;
use std::rc::Rc;

/// The most words that are tried as the name of a map's entry.
const ENTRY_WORDS: usize = 4;

/// The most lists, maps and enums inside one another that a search enters.
const DEPTH: usize = 6;

/// Searches the keys of a schema. It keeps the keys of each type that it has listed.
pub(super) struct Nearest<'a> {
    graph: &'a Graph,
    keys: HashMap<TypeId, Rc<[NearbyKey]>>,
}

struct NearbyKey {
    key: String,
    folded: String,
    /// There is none for a tag, and for a variant without data.
    field: Option<FieldId>,
}

/// A declared key, and how many edits away it is.
#[derive(Clone)]
pub(super) struct Near {
    pub edits: usize,
    pub key: String,
}

impl<'a> Nearest<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self {
            graph,
            keys: HashMap::new(),
        }
    }

    /// The keys directly below a section or an enum.
    fn candidates(&mut self, ty: TypeId) -> Rc<[NearbyKey]> {
        let graph = self.graph;
        let candidate = |key: String, field| NearbyKey {
            folded: name::fold(&key),
            key,
            field,
        };
        let fields = |prefix: &str, ty: TypeId| {
            let keys = graph.keys_below(ty).into_iter();
            keys.map(|below| candidate(name::join(prefix, &below.key), Some(below.field)))
                .collect::<Vec<_>>()
        };
        let list = || {
            let Kind::Enum(id) = graph[ty].kind else {
                return fields("", ty).into();
            };
            let mut keys: Vec<_> = graph[id]
                .tagging
                .tag()
                .map(|tag| candidate(tag.into(), None))
                .into_iter()
                .collect();
            for variant in &graph[id].variants {
                let prefix = match &graph[id].tagging {
                    Tagging::External => &variant.name,
                    Tagging::Adjacent { content, .. } => &**content,
                    Tagging::Internal { .. } | Tagging::Untagged => "",
                };
                keys.extend((!prefix.is_empty()).then(|| candidate(prefix.into(), None)));
                keys.extend(
                    variant
                        .payload
                        .into_iter()
                        .flat_map(|payload| fields(prefix, graph[payload].ty)),
                );
            }
            keys.into()
        };
        Rc::clone(self.keys.entry(ty).or_insert_with(list))
    }

    /// The key below `from` that is fewest edits away from `path`, and at `most` that many.
    pub fn key(&mut self, from: TypeId, path: &str, most: usize) -> Option<Near> {
        self.search(from, &name::fold(path), most, DEPTH)
    }

    fn search(&mut self, from: TypeId, path: &str, most: usize, depth: usize) -> Option<Near> {
        let mut best: Option<Near> = None;
        for candidate in self.candidates(from).iter() {
            let most = best
                .as_ref()
                .map_or(most, |best| best.edits.saturating_sub(1));
            let edits = suggest::edits(path, &candidate.folded, most)
                .filter(|&edits| edits < candidate.folded.len());
            let whole = edits.map(|edits| Near {
                edits,
                key: candidate.key.clone(),
            });
            best = whole
                .or_else(|| self.inside(candidate, path, most, depth.checked_sub(1)?))
                .or(best);
        }
        best
    }

    /// As [`Self::search`], for a path that goes on inside a list, a map or an enum.
    fn inside(
        &mut self,
        candidate: &NearbyKey,
        path: &str,
        most: usize,
        depth: usize,
    ) -> Option<Near> {
        let (graph, field) = (self.graph, candidate.field?);
        let ty = graph[field].ty;
        // The words that stand for an index or a name are kept as they are.
        let (item, chosen_words) = match &graph[ty].kind {
            kind if kind.is_scalar() => return None,
            Kind::Section(_) | Kind::Enum(_) => (ty, 0..=0),
            Kind::Map(item) => (*item, 1..=ENTRY_WORDS),
            kind => (kind.item(0).unwrap_or(ty), 1..=1),
        };
        let (head, rest) = split_after(path, name::words(&candidate.folded).count())?;
        let edits = suggest::edits(head, &candidate.folded, most.min(suggest::tolerance(head)))?;
        let fits = || {
            graph
                .look_up(field, ty, rest, KeySyntax::Keys)
                .is_some_and(|found| found.is_key())
        };
        let mut best = (edits > 0 && fits()).then(|| Near {
            edits,
            key: rest.to_owned(),
        });
        for (step, key) in chosen_words.filter_map(|words| split_after(rest, words)) {
            if let Some(near) = self.search(
                item,
                key,
                (most - edits).min(suggest::tolerance(key)),
                depth,
            ) && best
                .as_ref()
                .is_none_or(|best| edits + near.edits < best.edits)
            {
                best = Some(Near {
                    edits: edits + near.edits,
                    key: name::join(step, &near.key),
                });
            }
        }
        best.filter(|best| best.edits > 0).map(|best| Near {
            key: name::join(&candidate.key, &best.key),
            ..best
        })
    }

    /// The one key that ends as `path` does, or that `path` is the end of. It stands in another section.
    pub fn misplaced(&mut self, from: TypeId, path: &str) -> Option<String> {
        let (path, graph) = (format!(".{}", name::fold(path)), self.graph);
        let candidates = self.candidates(from);
        let mut found = candidates.iter().filter(|candidate| {
            let own = candidate
                .field
                .map_or(String::new(), |field| name::fold(&graph[field].name));
            !own.is_empty()
                && (path.ends_with(&format!(".{own}")) || candidate.folded.ends_with(&path))
        });
        found
            .next()
            .filter(|_| found.next().is_none())
            .map(|candidate| candidate.key.clone())
    }
}

/// A folded key, split after so many words.
fn split_after(key: &str, words: usize) -> Option<(&str, &str)> {
    let Some(dots) = words.checked_sub(1) else {
        return Some(("", key));
    };
    let (dot, _) = key.match_indices('.').nth(dots)?;
    Some((&key[..dot], &key[dot + 1..]))
}
