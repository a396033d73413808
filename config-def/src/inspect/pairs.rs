//! The final values as text, for another library.

use super::rows::{NestedLists, Row};
use crate::merge::Tree;
use crate::report::secrecy::{Raw, Sensitivity, Shown};
use std::fmt;

/// The final values as dotted keys and canonical texts, in declared order.
///
/// The texts hold the real secrets. `Debug` hides them. A key that is `None` is left out, unless
/// its field has a `none` text.
#[derive(Clone, PartialEq, Eq)]
pub struct Pairs {
    pairs: Vec<(String, String)>,
    /// What `Debug` gives for each.
    shown: Vec<(Shown, Shown)>,
}

impl Pairs {
    pub(super) fn new(tree: &Tree) -> Self {
        let (mut pairs, mut shown) = (Vec::new(), Vec::new());
        Row::each_with(tree, Tree::ROOT, NestedLists::Whole, &mut |row| {
            if let Some(text) = row.text() {
                shown.push((
                    row.shown_key(tree),
                    Shown::value(
                        Raw::new(&row.revealed(tree).unwrap_or_default()),
                        Sensitivity::Public,
                    ),
                ));
                pairs.push((row.key.clone(), text.expose().to_owned()));
            }
        });
        Self { pairs, shown }
    }

    /// The text of the key with exactly this name.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.iter()
            .find(|(name, _)| *name == key)
            .map(|(_, text)| text)
    }

    /// Each key with its text.
    pub fn iter(&self) -> <&Self as IntoIterator>::IntoIter {
        self.into_iter()
    }

    /// The number of pairs.
    pub fn len(&self) -> usize {
        self.pairs.len()
    }

    /// Whether there are no pairs.
    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }
}

/// An iterator over [`Pairs`]. Its `Debug` shows none of them.
pub struct PairsIter<I>(I);

impl<I: Iterator> Iterator for PairsIter<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<I> fmt::Debug for PairsIter<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PairsIter").finish_non_exhaustive()
    }
}

impl IntoIterator for Pairs {
    type Item = (String, String);
    type IntoIter = PairsIter<std::vec::IntoIter<Self::Item>>;

    fn into_iter(self) -> Self::IntoIter {
        PairsIter(self.pairs.into_iter())
    }
}

impl<'a> IntoIterator for &'a Pairs {
    type Item = (&'a str, &'a str);
    type IntoIter = PairsIter<
        std::iter::Map<
            std::slice::Iter<'a, (String, String)>,
            fn(&(String, String)) -> (&str, &str),
        >,
    >;

    fn into_iter(self) -> Self::IntoIter {
        PairsIter(self.pairs.iter().map(|(key, text)| (key, text)))
    }
}

impl fmt::Debug for Pairs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.shown.iter().map(|(key, text)| (key, text));
        f.debug_map().entries(shown).finish()
    }
}
