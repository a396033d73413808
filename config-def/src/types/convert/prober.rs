//! Reads single fields of a tree, and leaves the tree as it is.

use super::{Converter, Purpose};
use crate::merge::{NodeId, Tree};
use std::any::Any;
use std::borrow::Cow;
use std::cell::Cell;

pub(crate) struct Prober<'a> {
    pub tree: &'a Tree,
    /// Serde changes the tree that it reads from, so all probes share one copy for it.
    pub(super) copy: Cell<Option<Tree>>,
}

impl<'a> Prober<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let copy = Cell::new(None);
        Self { tree, copy }
    }

    /// The value of one derived field in its own type, if it can be read on its own.
    pub fn probe(&self, node: NodeId, purpose: Purpose) -> Option<Box<dyn Any>> {
        let declared = self.tree.field(node).declaration;
        let declared = declared.filter(|_| self.tree[node].is_whole_field())?;
        let mut converter = Converter {
            node,
            prober: Some(self),
            ..Converter::of(Cow::Borrowed(self.tree), Vec::new(), purpose)
        };
        let value = converter.read_boxed(declared).ok();
        if let Cow::Owned(copy) = converter.tree {
            self.copy.set(Some(copy));
        }
        value
    }
}
