//! A loaded value that still knows where each part of it came from.

mod explain;
pub(crate) mod form;
mod pairs;

pub use pairs::{Pairs, PairsIter};

use crate::convert::{Changed, Merged, Row};
use crate::declare::{Setting, Written};
use crate::merge::At;
use crate::plan::ROOT;
use crate::report::Layer;
use crate::report::{Origin, Problem};
use crate::types::AsKey;
use std::fmt;

/// A configuration, with its warnings and the origin of each value. It dereferences to the value.
pub struct Resolved<T> {
    pub(crate) value: T,
    pub(crate) record: Box<Record>,
}

/// All that a load knows besides its value.
pub(crate) struct Record {
    pub merged: Merged,
    pub changed: Changed,
    pub warnings: Vec<Problem>,
}

impl<T: Setting> Resolved<T> {
    /// The configuration alone.
    pub fn into_inner(self) -> T {
        self.value
    }

    /// The warnings of the load. Nothing has printed them.
    pub fn warnings(&self) -> &[Problem] {
        &self.record.warnings
    }

    /// Where the value of a key came from. For a section, list or map, it is the strongest source
    /// that gave any of it. What a `finish` function changed is in [`Layer::Code`].
    ///
    /// A key inside a list, map or variant is named as text, such as `"hosts.0.port"`. No source gave
    /// a name that the configuration lacks, so that is in [`Layer::Default`], from `no such key`.
    pub fn origin(&self, key: impl AsKey<T>) -> Origin {
        let origin = self.record.origin(key.key_name(), key.key_path());
        origin.unwrap_or_else(|| match key.key_path() {
            Some(_) => Origin::of_default(),
            None => Origin::new(Layer::Default, "no such key"),
        })
    }

    /// Each key with its final value, its origin and the values that it overrode. It holds no secret.
    pub fn explain(&self) -> String {
        self.record.explain(&self.rows())
    }

    /// The final values for another library: canonical text in each key's unit, and real secrets.
    pub fn pairs(&self) -> Pairs {
        Pairs::new(self.rows(), &self.record.merged)
    }

    pub(crate) fn rows(&self) -> Vec<Row> {
        self.record.rows(&self.value.write().0)
    }
}

impl Record {
    pub fn rows(&self, value: &Written) -> Vec<Row> {
        let mut rows = self.merged.rows(At::ROOT, value);
        if !self.changed.is_empty() {
            rows.iter_mut()
                .for_each(|row| row.hidden |= self.changed.get(&row.key) == Some(&true));
        }
        rows
    }

    fn origin(&self, name: &str, path: Option<&[&str]>) -> Option<Origin> {
        let Merged { tree, contents, .. } = &self.merged;
        let at = match path {
            Some(path) => tree.plan.follow(ROOT, path).map(|node| At::ROOT.to(node)),
            None => tree.find(At::ROOT, name, contents),
        };
        if self
            .changed
            .contains_key(&at.map_or(name.into(), |at| tree.key(at, contents)))
        {
            return Some(origin_of_finish());
        }
        Some(
            tree.winner(at?)
                .map_or_else(Origin::of_default, |winner| contents.origin(winner.entry)),
        )
    }
}

fn origin_of_finish() -> Origin {
    Origin::new(Layer::Code, "finish")
}

impl<T> std::ops::Deref for Resolved<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// Gives what `explain` does. It never calls the `Debug` of `T`, which may show secrets.
impl<T: Setting> fmt::Debug for Resolved<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.explain())
    }
}
