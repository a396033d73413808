//! Lets a tool keep its old order of priority until its users switch to the fixed one.

use super::run::Setup;
use super::{ConfigDef, Loader};
use crate::inspect::{Row, differences};
use crate::merge::{LegacyOrder, MadeBy, MergeJob, Outcome, Overlays, Tree};
use crate::report::messages::KeyMessage;
use crate::report::{Layer, Problem};
use crate::schema::Graph;
use crate::types::AsKey;

/// A tool's old orders, and whether they still hold.
#[derive(Clone, Default)]
pub(super) struct Legacy {
    orders: Vec<LegacyOrder>,
    pub modern: bool,
    /// The `--modern` switch is deprecated, so the order is always the fixed one.
    pub deprecated: bool,
}

impl<T: ConfigDef> Loader<T> {
    /// Declares the order, strongest layer first, that the tool has shipped for a key or section,
    /// or with `"*"` for all keys that have no order of their own.
    ///
    /// Layers left out are ignored, except [`Layer::Code`] and [`Layer::Default`]. The order holds
    /// until [`modern`](Self::modern) or `--modern` says otherwise, and a warning names each key
    /// whose value that would change.
    ///
    /// ```
    /// use config_def::{ConfigDef, Layer, key};
    ///
    /// #[derive(Debug, ConfigDef)]
    /// struct App {
    ///     port: u16,
    /// }
    ///
    /// // Earlier releases of this tool let the file beat a pair.
    /// let loader = App::loader()
    ///     .text("app.properties", "port=80")
    ///     .key_values(["port=9000"])
    ///     .legacy_order(key!(App.port), [Layer::File, Layer::KeyValue]);
    /// assert_eq!(loader.resolve()?.port, 80);
    /// assert_eq!(loader.modern(true).resolve()?.port, 9000);
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn legacy_order(mut self, key: impl AsKey<T>, layers: impl AsRef<[Layer]>) -> Self {
        let path = match key.key_name() {
            "*" => Some(Vec::new()),
            name => self.setup.path_of(name, key.key_path()),
        };
        let order = path.map(|path| LegacyOrder {
            path,
            layers: layers.as_ref().into(),
        });
        self.setup.legacy.orders.extend(order);
        self.setup.command_line.parsed.take();
        self
    }

    /// Chooses the fixed order over the [legacy orders](Self::legacy_order). It is off by default.
    pub fn modern(mut self, modern: bool) -> Self {
        self.setup.legacy.modern = modern;
        self
    }

    /// Retires the switch: the order is always the fixed one, and `--modern` only warns.
    pub fn modern_deprecated(mut self) -> Self {
        self.setup.legacy.deprecated = true;
        self.setup.command_line.parsed.take();
        self
    }
}

impl Legacy {
    /// Makes the orders refer to the keys of the same names in another graph.
    pub fn translate(&mut self, from: &Graph, to: &Graph) {
        self.orders.retain_mut(|order| {
            let path = to.path_of(&from.key_of_path(&order.path));
            order.path.is_empty() || path.map(|path| order.path = path).is_some()
        });
    }

    /// Whether the tool has the `--modern` switch.
    #[cfg(feature = "cli")]
    pub fn has_switch(&self) -> bool {
        self.deprecated || !self.orders.is_empty()
    }
}

impl Setup {
    /// The legacy orders, while they hold.
    pub(super) fn legacy_orders(&self) -> &[LegacyOrder] {
        let Legacy {
            orders,
            modern,
            deprecated,
        } = &self.legacy;
        let typed = self.arguments().and_then(|arguments| arguments.modern());
        if typed.unwrap_or(*modern) || *deprecated {
            &[]
        } else {
            orders
        }
    }
}

/// Warns of each key that the fixed order would give another value than it has in the tree `legacy`.
pub(super) fn warn_of_modern(
    merge: &MergeJob<'_>,
    legacy: &Tree,
    overlays: &Overlays,
) -> Vec<Problem> {
    let (modern, _) = MergeJob {
        orders: &[],
        ..*merge
    }
    .run(legacy.contents.clone(), overlays);
    let [legacy, modern] = [legacy.clone(), modern].map(with_computed_defaults);
    let [old_rows, new_rows] = [&legacy, &modern].map(|tree| Row::all(tree, Tree::ROOT));
    let warning = |(old, new): (Option<&Row>, Option<&Row>)| {
        let sides = [(&legacy, old), (&modern, new)];
        let [old_winner, new_winner] = sides.map(|(tree, row)| tree.winner(row?.node));
        // A default expression may give another value each time, which is no change of order.
        old_winner.or(new_winner)?;
        let key = sides
            .iter()
            .rev()
            .find_map(|(tree, row)| Some((*row)?.shown_key(tree)))?;
        let is_valid = sides
            .iter()
            .all(|(tree, row)| row.is_none_or(|row| tree[row.node].outcome != Outcome::Invalid));
        let values = sides.map(|(tree, row)| {
            row.and_then(|row| row.shown(tree))
                .unwrap_or("no value".into())
        });
        let problem = Problem::of(KeyMessage::ModernDiffers {
            key: key.clone(),
            change: is_valid.then_some(values),
        })
        .about(&key);
        Some(match new_winner {
            Some(winner) => modern.contents.near_key(problem, winner.entry),
            None => problem,
        })
    };
    differences(&old_rows, &new_rows)
        .into_iter()
        .filter_map(warning)
        .collect()
}

fn with_computed_defaults(mut tree: Tree) -> Tree {
    let mut computed = Vec::new();
    tree.each_node(Tree::ROOT, &mut |node| {
        computed.extend((tree[node].outcome == Outcome::Computed).then_some(node))
    });
    for node in computed {
        if let Some(default) = tree.field(node).written_default() {
            tree.update(node, &default, MadeBy::Type);
        }
    }
    tree
}
