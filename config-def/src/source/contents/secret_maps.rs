//! Finds the names of a secret map's entries in the keys that sources spell. They are as secret as
//! the values: a map from API keys to their owners has its secrets on the left.

use super::Contents;
use crate::format::entries::{EntryId, full_key};
use crate::report::secrecy::Shown;
use crate::schema::{Fit, Found, Graph, KeySyntax, Kind, name_ends, start_of_step};

/// The most words that a profile, a prefix or a shared file's table may put before a key.
const OUTER_WORDS: usize = 8;

impl Contents {
    /// An entry's key or variable with all that lies inside a secret map hidden. `None` if nothing does.
    pub fn key_in_secret_map(&self, entry: EntryId) -> Option<Shown> {
        let graph = self
            .graph
            .as_deref()
            .filter(|graph| graph.declares_secrets());
        if graph.is_none() && self.serde_secret_maps.is_empty() {
            return None;
        }
        let (source, key) = (&self[self.source_of(entry)], full_key(&self.store, entry));
        // A key in capitals may be a line of a `.env` file that is not yet marked as a variable.
        let syntax = match key.contains(char::is_lowercase) {
            true => source.style.syntax(),
            false => KeySyntax::Variables,
        };
        let declared = graph.and_then(|graph| start_of_secret_name(graph, &key, syntax));
        let start = declared.or_else(|| self.start_of_serde_name(entry, &key))?;
        let mut around = self.store.ancestors(entry).map(|id| &self.store[id]);
        let prefix = around
            .find(|outer| source.style.is_variables() && outer.parent == Some(source.root))
            .and_then(|variable| {
                self.store[variable.key_at].strip_suffix(&self.store[variable.key])
            });
        let outside = Shown::name(&format!("{}{}", prefix.unwrap_or(""), &key[..start]));
        Some(Shown::own(format_args!("{outside}{}", Shown::HIDDEN)))
    }

    /// Notes that the last `rest` bytes of an entry's key, and all keys below it, lie in a secret map.
    #[cfg(feature = "serde")]
    pub fn hide_names_in(&mut self, entry: EntryId, rest: usize) {
        let known = self.serde_secret_maps.entry(entry).or_default();
        *known = rest.max(*known);
    }

    /// The offset in an entry's full `key` of the first name in a secret map that serde has read.
    fn start_of_serde_name(&self, entry: EntryId, key: &str) -> Option<usize> {
        let start = |outer: EntryId| {
            let rest = *self.serde_secret_maps.get(&outer)?;
            let end = full_key(&self.store, outer).len();
            Some(if rest == 0 {
                end + 1
            } else {
                end.saturating_sub(rest)
            })
        };
        let start = self.store.ancestors(entry).filter_map(start).min()?;
        (start < key.len()).then(|| key.floor_char_boundary(start))
    }

    /// Whether a report may quote an entry's key as it is written.
    pub fn may_quote_key(&self, entry: EntryId) -> bool {
        !self.may_be_stray(entry) && self.key_in_secret_map(entry).is_none()
    }
}

/// The offset of the first name in a key that is an entry of a secret map.
fn start_of_secret_name(graph: &Graph, key: &str, syntax: KeySyntax) -> Option<usize> {
    let look_up = |key: &str| graph.look_up(Graph::ROOT, graph.root_type(), key, syntax);
    let later_starts = name_ends(key, syntax).map(|end| start_of_step(key, end, syntax));
    // An ordinary flattened map takes any key, also one that still has its prefix before it.
    let is_telling = |found: &Found| found.has_secret_name || found.fit != Fit::PassedThrough;
    let is_secret_map = |found: Found| {
        let kind = &graph[found.ty].kind;
        found.secret && !found.has_secret_name && (matches!(kind, Kind::Map(_)) || kind.is_open())
    };
    let (start, whole) = std::iter::once(0)
        .chain(later_starts.take(OUTER_WORDS))
        .find_map(|start| Some((start, look_up(&key[start..]).filter(is_telling)?)))
        .filter(|&(_, whole)| {
            whole.has_secret_name || whole.fit == Fit::UnknownInside || is_secret_map(whole)
        })?;
    let own = &key[start..];
    match name_ends(own, syntax).find(|&end| look_up(&own[..end]).is_some_and(is_secret_map)) {
        Some(end) => Some(start + start_of_step(own, end, syntax)),
        // A map that is flattened or is the data of a variant has no key of its own to show.
        None => whole.has_secret_name.then_some(start),
    }
}
