//! Finds a declared key from any of its spellings, a word at a time.

use super::NodeId;
use crate::name::is_separator;
use crate::scalar::Unit;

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

/// Up to eight bytes of a word, in lower case. A longer word is a chain of pieces, so comparing
/// two pieces is comparing two numbers.
#[derive(Clone, Copy, PartialEq)]
// Without padding, an edge takes sixteen bytes.
#[repr(Rust, packed(4))]
struct Piece {
    /// Never zero, but in an empty place of the table.
    bytes: u64,
    /// The state that the piece starts at, and in the highest bit whether its word goes on.
    from: u32,
}

#[derive(Clone, Copy)]
struct Edge {
    piece: Piece,
    to: StateId,
}

/// The schema alone fills the table of edges, so no input can make its probes long.
pub(crate) struct Trie {
    states: Vec<State>,
    /// An open-addressed table, at most half full. Its length is a power of two.
    edges: Vec<Edge>,
}

const GOES_ON: u32 = 1 << 31;
const NO_EDGE: Edge = Edge {
    piece: Piece { bytes: 0, from: 0 },
    to: 0,
};

/// Each byte in lower case, and zero for those that end a word: separators, and the `[` of an
/// index. No capital is left, so one can stand for the zero byte.
const FOLDED: [u8; 256] = {
    let (mut folded, mut byte) = ([b'A'; 256], 1);
    while byte < 256 {
        let ends_word = is_separator(byte as u8) || byte as u8 == b'[';
        folded[byte] = if ends_word {
            0
        } else {
            (byte as u8).to_ascii_lowercase()
        };
        byte += 1;
    }
    folded
};

impl Piece {
    fn new(from: StateId, bytes: u64, goes_on: u32) -> Self {
        let from = from | goes_on;
        Self { bytes, from }
    }
}

/// Visits the pieces of a key, each as its bytes, [`GOES_ON`] or zero, and the offset of its end.
/// Stops at the first `None`.
#[inline(always)]
fn each_piece(key: &[u8], mut visit: impl FnMut(u64, u32, usize) -> Option<()>) -> Option<()> {
    let mut bytes = 0_u64;
    for (at, &byte) in key.iter().enumerate() {
        let folded = u64::from(FOLDED[usize::from(byte)]);
        if folded == 0 {
            if bytes != 0 {
                visit(bytes, 0, at)?;
            }
            // A word may start with `[`.
            bytes = u64::from(byte == b'[');
        } else if bytes >= 1 << 56 {
            visit(bytes, GOES_ON, at)?;
            bytes = folded;
        } else {
            bytes = bytes << 8 | folded;
        }
    }
    match bytes {
        0 => Some(()),
        _ => visit(bytes, 0, key.len()),
    }
}

impl Trie {
    /// An index with room for about so many keys. A first load pays for each page that it touches,
    /// so it is better not to grow.
    pub(super) fn new(keys: usize) -> Self {
        Self {
            states: Vec::with_capacity(keys * 3),
            edges: vec![NO_EDGE; (keys * 4).next_power_of_two()],
        }
    }

    pub(super) fn add_state(&mut self) -> StateId {
        self.states.push(State::default());
        self.states.len() as StateId - 1
    }

    /// Enters the words of a declared name, and gives the state that they lead to.
    pub(super) fn insert(&mut self, mut from: StateId, name: &str) -> StateId {
        each_piece(name.as_bytes(), |bytes, goes_on, _| {
            self[from].has_keys = true;
            let piece = Piece::new(from, bytes, goes_on);
            from = self.follow(piece).unwrap_or_else(|| {
                let to = self.add_state();
                self.add_edge(Edge { piece, to });
                to
            });
            Some(())
        });
        from
    }

    fn add_edge(&mut self, edge: Edge) {
        if self.states.len() * 2 > self.edges.len() {
            let larger = vec![NO_EDGE; (self.states.len() * 2).next_power_of_two()];
            let edges = std::mem::replace(&mut self.edges, larger);
            edges
                .into_iter()
                .filter(|edge| edge.piece.bytes != 0)
                .for_each(|edge| self.add_edge(edge));
        }
        let place = self.place(edge.piece);
        self.edges[place] = edge;
    }

    /// The place of a piece's edge, or the empty one where it would go.
    #[inline(always)]
    fn place(&self, piece: Piece) -> usize {
        let mixed = (piece.bytes ^ u64::from(piece.from) << 24).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mask = self.edges.len() - 1;
        let mut place = (mixed >> 32 ^ mixed >> 52) as usize & mask;
        while self.edges[place].piece != piece && self.edges[place].piece.bytes != 0 {
            place = (place + 1) & mask;
        }
        place
    }

    #[inline(always)]
    fn follow(&self, piece: Piece) -> Option<StateId> {
        let edge = self.edges[self.place(piece)];
        (edge.piece.bytes != 0).then_some(edge.to)
    }

    /// Follows the next word at or after `at`. Gives its state and the offset of its end.
    pub fn step(&self, mut state: StateId, key: &str, at: usize) -> Option<(StateId, usize)> {
        let mut word_end = None;
        each_piece(key.as_bytes().get(at..)?, |bytes, goes_on, end| {
            state = self.follow(Piece::new(state, bytes, goes_on))?;
            word_end = (goes_on == 0).then_some(at + end);
            word_end.is_none().then_some(())
        });
        Some((state, word_end?))
    }

    /// Follows all the words of a key, of which there must be one.
    #[inline]
    pub fn walk(&self, from: StateId, key: &[u8]) -> Option<StateId> {
        let mut state = from;
        each_piece(key, |bytes, goes_on, _| {
            state = self.follow(Piece::new(state, bytes, goes_on))?;
            Some(())
        })?;
        (state != from).then_some(state)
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
