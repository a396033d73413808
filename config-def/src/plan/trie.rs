//! Finds a declared key from any of its spellings, a word at a time.

use super::NodeId;
use crate::literal::Unit;
use crate::name::{is_separator, skip_separators};

/// A place in the index: where some words lead.
pub(crate) type StateId = u32;

/// One name of a node: its own, or one through an alias.
#[derive(Clone, Copy)]
pub(crate) struct Name {
    pub node: NodeId,
    /// What a bare number counts under this name.
    pub unit: Option<Unit>,
    /// The name goes through a `deprecated_alias`.
    pub deprecated: bool,
    /// The name is a secret's, with `_FILE` after it. Only variables have such names.
    pub file: bool,
}

#[derive(Default)]
pub(crate) struct State {
    /// The leaf, list, map or enum of this name.
    pub value: Option<Name>,
    /// The section of this name.
    pub section: Option<NodeId>,
    /// The flattened maps and enums that take the keys below here that nothing else claims.
    pub rest: Vec<NodeId>,
    /// The enum that this scope is a variant of, if the name is its tag.
    pub tag_of: Option<NodeId>,
    /// Longer keys start with this name.
    pub has_keys: bool,
}

#[derive(Clone, Copy)]
struct Edge {
    word: &'static str,
    from: StateId,
    to: StateId,
}

/// The schema alone fills the table of edges, so no input can make its probes long.
pub(crate) struct Trie {
    states: Vec<State>,
    /// An open-addressed table, at most half full. Its length is a power of two.
    edges: Vec<Option<Edge>>,
}

/// The word at the start of `key`, up to a separator or an index, and a hash that ignores case.
#[inline]
fn first_word(from: StateId, key: &[u8]) -> (&[u8], usize) {
    let (mut length, mut hash) = (0, u64::from(from));
    for &byte in key {
        if is_separator(byte) || (byte == b'[' && length > 0) {
            break;
        }
        hash = hash.rotate_left(7) ^ u64::from(byte | 0x20);
        length += 1;
    }
    (
        &key[..length],
        (hash.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize,
    )
}

impl Trie {
    pub(super) fn new() -> Self {
        Self {
            states: Vec::new(),
            edges: vec![None; 64],
        }
    }

    pub(super) fn add_state(&mut self) -> StateId {
        self.states.push(State::default());
        self.states.len() as StateId - 1
    }

    /// Enters the words of a declared name, and gives the state that they lead to.
    pub(super) fn insert(&mut self, mut from: StateId, name: &'static str) -> StateId {
        let mut at = skip_separators(name.as_bytes(), 0);
        while at < name.len() {
            let (word, hash) = first_word(from, &name.as_bytes()[at..]);
            self[from].has_keys = true;
            from = self.probe(from, word, hash).unwrap_or_else(|| {
                let edge = Edge {
                    word: &name[at..at + word.len()],
                    from,
                    to: self.add_state(),
                };
                self.add_edge(edge);
                edge.to
            });
            at = skip_separators(name.as_bytes(), at + word.len());
        }
        from
    }

    fn add_edge(&mut self, edge: Edge) {
        if self.states.len() * 2 > self.edges.len() {
            let larger = vec![None; (self.states.len() * 4).next_power_of_two()];
            for edge in std::mem::replace(&mut self.edges, larger)
                .into_iter()
                .flatten()
            {
                self.add_edge(edge);
            }
        }
        let mask = self.edges.len() - 1;
        let (_, mut at) = first_word(edge.from, edge.word.as_bytes());
        while self.edges[at & mask].is_some() {
            at += 1;
        }
        self.edges[at & mask] = Some(edge);
    }

    #[inline]
    fn probe(&self, from: StateId, word: &[u8], mut at: usize) -> Option<StateId> {
        let mask = self.edges.len() - 1;
        loop {
            let edge = self.edges[at & mask].as_ref()?;
            if edge.from == from && edge.word.as_bytes().eq_ignore_ascii_case(word) {
                return Some(edge.to);
            }
            at += 1;
        }
    }

    /// Follows the next word at or after `at`. Gives its state and the offset of its end.
    #[inline]
    pub fn step(&self, from: StateId, key: &str, at: usize) -> Option<(StateId, usize)> {
        let at = skip_separators(key.as_bytes(), at);
        let (word, hash) = first_word(from, &key.as_bytes()[at..]);
        Some((self.probe(from, word, hash)?, at + word.len()))
    }

    /// Follows all the words of a key, of which there must be one.
    pub fn walk(&self, from: StateId, key: &str) -> Option<StateId> {
        let (mut state, mut at) = self.step(from, key, 0)?;
        while skip_separators(key.as_bytes(), at) < key.len() {
            (state, at) = self.step(state, key, at)?;
        }
        Some(state)
    }
}

impl std::ops::Index<StateId> for Trie {
    type Output = State;

    fn index(&self, state: StateId) -> &State {
        &self.states[state as usize]
    }
}

impl std::ops::IndexMut<StateId> for Trie {
    fn index_mut(&mut self, state: StateId) -> &mut State {
        &mut self.states[state as usize]
    }
}
