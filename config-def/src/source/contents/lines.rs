//! Turns a byte offset into a line and a column.

use crate::format::entries::{Span, Store, advance};
use std::sync::{Arc, OnceLock};

/// The bytes between two checkpoints. They keep a look-up short even on a very long line.
const STRIDE: usize = 256;

/// The text of a document.
#[derive(Clone)]
pub(crate) struct Lines {
    pub span: Span,
    /// The position of every `STRIDE`th byte, found only when a report needs one.
    checkpoints: Arc<OnceLock<Vec<(usize, usize)>>>,
}

impl Lines {
    pub fn new(span: Span) -> Self {
        Self {
            span,
            checkpoints: Arc::default(),
        }
    }

    pub fn contains(&self, span: Span) -> bool {
        self.span.start <= span.start && span.end <= self.span.end
    }

    /// The line and column of an offset in the store.
    pub fn position(&self, store: &Store, offset: u32) -> (usize, usize) {
        let text = store[self.span].as_bytes();
        let checkpoints = self.checkpoints.get_or_init(|| {
            let mut checkpoints = vec![(1, 1)];
            for block in 0..text.len() / STRIDE {
                checkpoints.push(advance(
                    checkpoints[block],
                    text,
                    block * STRIDE..(block + 1) * STRIDE,
                ));
            }
            checkpoints
        });
        let offset = ((offset - self.span.start) as usize).min(text.len());
        advance(
            checkpoints[offset / STRIDE],
            text,
            offset - offset % STRIDE..offset,
        )
    }
}
