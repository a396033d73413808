//! A loaded value that still knows where each part of it came from.

use super::{Pairs, explain};
use crate::merge::{Outcome, Tree};
use crate::report::{Origin, Problem};
use crate::schema::KeySyntax;
use crate::types::AsKey;
use std::fmt;

/// A configuration, with its warnings and the origin of each value. It dereferences to the value.
pub struct Resolved<T> {
    pub(crate) value: T,
    pub(crate) record: Box<Record>,
}

/// All that a load knows besides its value.
pub(crate) struct Record {
    /// The checked tree, after the program's types have written their values back into it.
    pub tree: Tree,
    pub warnings: Vec<Problem>,
}

impl<T> Resolved<T> {
    /// The configuration alone.
    pub fn into_inner(self) -> T {
        self.value
    }

    /// The warnings of the load. Nothing has printed them.
    pub fn warnings(&self) -> &[Problem] {
        &self.record.warnings
    }

    /// Where the value of a key came from. For a section, list or map, it is the strongest source that
    /// gave any of it. What a `finish` function changed is in [`Layer::Code`](crate::Layer::Code).
    ///
    /// A [`key!`](crate::key) always has an [`Origin`]. A name as text, such as `"hosts.0.port"`, also
    /// reaches into lists, maps and variants. It gives an `Option`, which is `None` if the configuration
    /// has no such key.
    ///
    /// ```
    /// use config_def::{ConfigDef, Layer, key};
    ///
    /// #[derive(ConfigDef)]
    /// struct App {
    ///     ports: Vec<u16>,
    /// }
    ///
    /// let app = App::loader().key_values(["ports=80,443"]).resolve()?;
    /// assert_eq!(app.origin(key!(App.ports)).layer(), Layer::KeyValue);
    /// assert!(app.origin("ports.1").is_some());
    /// assert!(app.origin("ports.2").is_none());
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn origin<K: AsKey<T>>(&self, key: K) -> K::Origin {
        K::origin(self.record.origin(key.key_name(), key.key_path()))
    }

    /// Each key with its final value, its origin and the values that it overrode. Secrets are hidden.
    pub fn explain(&self) -> String {
        self.record.explain()
    }

    /// The final values for another library: canonical text in each key's unit, and the real secrets.
    pub fn pairs(&self) -> Pairs {
        Pairs::new(&self.record.tree)
    }
}

impl Record {
    pub fn explain(&self) -> String {
        explain::explain(&self.tree)
    }

    fn origin(&self, name: &str, idents: Option<&[&str]>) -> Option<Origin> {
        let tree = &self.tree;
        let node = match idents {
            Some(idents) => tree.follow_idents(Tree::ROOT, idents)?,
            None => tree.find(Tree::ROOT, name, KeySyntax::Keys)?,
        };
        // The search stops at a section that is not there, and no source gave the keys inside that.
        let is_inside_absent = matches!(tree[node].outcome, Outcome::Absent | Outcome::Null)
            && tree
                .graph
                .find(name, KeySyntax::Keys)
                .is_some_and(|found| found.field != tree[node].field);
        Some(if is_inside_absent {
            Origin::of_default()
        } else {
            tree.origin(node)
        })
    }
}

impl<T> std::ops::Deref for Resolved<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// Gives what `explain` does. It never calls the `Debug` of `T`, which may show secrets.
impl<T> fmt::Debug for Resolved<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.explain())
    }
}
