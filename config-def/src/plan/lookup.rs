//! Follows a written key through lists, maps and enums, whose items have no declared names.

use super::{Body, NodeId, Plan, StateId};
use crate::limits;
use crate::name::{is_separator, skip_separators};

/// How a source separates the steps of a key.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum KeySyntax {
    /// A dot starts the name of a map entry, so `hosts_max` is no entry of `hosts`.
    Keys,
    /// Any separator starts it.
    FileNames,
    /// Any separator starts it, `_` ends it, and a secret may end in `_FILE`.
    Variables,
}

/// The list, map or enum that takes a key which is not declared.
#[derive(Clone, Copy)]
pub(crate) struct Catch {
    pub node: NodeId,
    /// Where the name of the node leads.
    pub state: StateId,
    /// Where the rest of the key starts.
    pub rest: usize,
}

impl Plan {
    /// The node that a key below `from` ends at, inside whatever lists, maps and enums.
    pub fn find(&self, from: StateId, key: &str, syntax: KeySyntax) -> Option<NodeId> {
        self.find_declared(from, key, syntax).or_else(|| {
            let catch = self.catch(from, key, syntax)?;
            self.find_inside(catch.node, &key[catch.rest..], syntax)
        })
    }

    /// The node of this very scope that a key names. For a tag, that is its enum.
    pub fn find_declared(&self, from: StateId, key: &str, syntax: KeySyntax) -> Option<NodeId> {
        let state = &self.trie[self.trie.walk(from, key.as_bytes())?];
        let value = state
            .value
            .filter(|name| !name.file || syntax == KeySyntax::Variables);
        value
            .map(|name| name.node)
            .or(state.section)
            .or(state.tag_of)
    }

    /// The innermost list, map or enum on the way of a key that will have it.
    pub fn catch(&self, from: StateId, key: &str, syntax: KeySyntax) -> Option<Catch> {
        let (mut state, mut end, mut caught) = (from, 0, None);
        while skip_separators(key.as_bytes(), end) < key.len() || end == 0 {
            let dotted = end == 0 || key.as_bytes()[end] == b'.' || syntax != KeySyntax::Keys;
            let rest = if end == 0 {
                0
            } else {
                start_of_step(key, end, syntax)
            };
            let here = &self.trie[state];
            let is_union = |&&node: &&NodeId| matches!(self[node].body, Body::Union(..));
            let inside = |&node: &NodeId| self.find_inside(node, &key[rest..], syntax).is_some();
            let named = here
                .value
                .map(|name| name.node)
                .filter(|node| match self[*node].body {
                    Body::Leaf | Body::Section(_) => false,
                    Body::List(_) => index_at(key, rest).is_some(),
                    Body::Map(_) | Body::Any(_) => dotted || key.as_bytes()[end] == b'[',
                    Body::Union(..) => (dotted && !self.is_plain(*node)) || inside(node),
                });
            let taker = named
                .or_else(|| here.rest.iter().filter(is_union).copied().find(inside))
                .or_else(|| here.rest.iter().find(|node| !is_union(node)).copied());
            caught = taker.map(|node| Catch { node, state, rest }).or(caught);
            let Some(next) = self.trie.step(state, key, end) else {
                break;
            };
            (state, end) = next;
        }
        caught
    }

    /// As [`Self::find`], for the rest of a key that a list, map or enum has caught.
    pub fn find_inside(&self, node: NodeId, rest: &str, syntax: KeySyntax) -> Option<NodeId> {
        let below = |scope: NodeId, rest: &str| match rest {
            "" => Some(scope),
            _ => self.find(self[scope].state, rest, syntax),
        };
        match &self[node].body {
            Body::Leaf | Body::Section(_) => None,
            Body::Any(item) => Some(*item),
            Body::List(item) => below(*item, &rest[index_at(rest, 0)?.1..]),
            Body::Map(item) => match self.split_entry(*item, rest, syntax) {
                Some((_, node)) => Some(node),
                None => (self.is_plain(*item) || !self.has_keys(*item)).then_some(*item),
            },
            Body::Union(_, variants) => variants.iter().find_map(|&variant| below(variant, rest)),
        }
    }

    /// Whether a node's value is written as declared keys.
    pub fn has_keys(&self, node: NodeId) -> bool {
        match &self[node].body {
            Body::Section(_) => true,
            Body::Union(union, _) => union.tag().is_some(),
            _ => false,
        }
    }

    /// Where the name of a map entry ends in `rest`: as early as leaves a key of the item.
    /// Also gives the node of that key.
    pub fn split_entry(
        &self,
        item: NodeId,
        rest: &str,
        syntax: KeySyntax,
    ) -> Option<(usize, NodeId)> {
        let node = &self[item];
        let may_end_in_file = node.secret && syntax == KeySyntax::Variables;
        if matches!(node.body, Body::Any(_))
            || (matches!(node.body, Body::Leaf) && !may_end_in_file)
        {
            return None;
        }
        // In a map of plain lists, `routes.10.0` is far more often a name than an index.
        let needs_bracket = matches!(node.body, Body::List(_)) && self.is_plain(item);
        let ends =
            name_ends(rest, syntax).filter(|&end| !needs_bracket || rest.as_bytes()[end] == b'[');
        let mut keys = ends.map(|end| (end, &rest[start_of_step(rest, end, syntax)..]));
        keys.find_map(|(end, key)| Some((end, self.find(node.state, key, syntax)?)))
    }
}

/// The offsets at which the name of a map entry may end, with more of the key after it.
pub(crate) fn name_ends(key: &str, syntax: KeySyntax) -> impl Iterator<Item = usize> + '_ {
    let bytes = key.as_bytes();
    let ends_name = move |&at: &usize| match syntax {
        KeySyntax::Keys => matches!(bytes[at], b'.' | b'['),
        KeySyntax::FileNames | KeySyntax::Variables => {
            is_separator(bytes[at]) && !is_separator(bytes[at - 1])
        }
    };
    (1..bytes.len().saturating_sub(1))
        .filter(ends_name)
        .take(limits::NESTING.into())
}

/// Where the step after `end` starts. A chosen name may itself start with `_` or `-`.
pub(crate) fn start_of_step(key: &str, end: usize, syntax: KeySyntax) -> usize {
    match (key.as_bytes().get(end), syntax) {
        (Some(b'.'), KeySyntax::Keys) => end + 1,
        _ => skip_separators(key.as_bytes(), end),
    }
}

/// The index that stands at `at`, as `0` or `[0]`, and where the step after it starts.
pub(crate) fn index_at(key: &str, at: usize) -> Option<(usize, usize)> {
    let bytes = key.as_bytes();
    let bracket = usize::from(bytes.get(at) == Some(&b'['));
    let start = at + bracket;
    let end = start
        + bytes[start..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
    let closed = bracket == 0 || bytes.get(end) == Some(&b']');
    let ends = bytes
        .get(end + bracket)
        .is_none_or(|&byte| is_separator(byte) || byte == b'[');
    // An index too large to count is a gap like any other.
    let index = key[start..end].parse().unwrap_or(usize::MAX - 1);
    (end > start && closed && ends).then(|| (index, skip_separators(bytes, end + bracket)))
}
