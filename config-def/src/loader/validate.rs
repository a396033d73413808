//! `Loader::validate`, which checks the sources for a form.

use super::run::Setup;
use super::{ConfigDef, Loader};
use crate::declare::{Input, Invalid, Output};
use crate::inspect::Validation;
use crate::merge::{Flags, MadeBy, NodeId, Outcome, Tree};
use crate::types::convert::{Prober, Purpose};

impl<T: ConfigDef> Loader<T> {
    /// Checks what the sources give so far, and says of each key what a form needs to know. It never
    /// fails, prints nothing and shows no secret. It does not act on `--help` and the like.
    ///
    /// ```
    /// use config_def::{ConfigDef, Partial, key};
    ///
    /// #[derive(ConfigDef)]
    /// struct Database {
    ///     #[config(one_of = ["postgres", "sqlite"], dependents = [port])]
    ///     engine: String,
    ///     #[config(default = 5432, range = 1.., visible = has_server)]
    ///     port: u16,
    /// }
    ///
    /// fn has_server(form: &Partial<Database>) -> bool {
    ///     form.get(key!(Database.engine)).is_some_and(|engine| engine == "postgres")
    /// }
    ///
    /// let form = Database::loader().key_values(["port=0"]).validate();
    /// assert!(!form.is_valid());
    /// assert_eq!(form.get("engine").unwrap().recommended(), ["postgres", "sqlite"]);
    /// let port = form.get(key!(Database.port)).unwrap();
    /// assert_eq!((port.value(), port.errors().len(), port.visible()), (Some("0"), 1, false));
    /// ```
    pub fn validate(&self) -> Validation {
        self.setup.validate(|input| Ok(T::read(input)?.write()))
    }
}

impl Setup {
    fn validate(&self, read: fn(&mut Input<'_>) -> Result<Output, Invalid>) -> Validation {
        let ((mut merged, problems), mut value) = (self.merge(), None);
        // The two trees then share the text of the sources.
        merged.contents.store.freeze();
        let mut keep = |input: &mut Input<'_>| read(input).map(|output| value = Some(output.0));
        // A failure leaves no value, and its reasons are among the problems.
        let (_, mut tree, problems) =
            self.convert(merged.clone(), problems, &mut keep, Purpose::Inspection);
        match value {
            Some(value) => tree.update(Tree::ROOT, &value, MadeBy::Type),
            None => update_fields(&mut tree, &Prober::new(&merged), Tree::ROOT),
        }
        // The closures of a schema that is built at run time read the tree, and not the types.
        if self.run_code.is_some() {
            merged.reject_all(&tree.refused);
        }
        Validation::new(self.schema(), &tree, &merged, problems)
    }
}

/// When the whole configuration cannot be read, lets each field that can be write its value back.
fn update_fields(tree: &mut Tree, prober: &Prober<'_>, node: NodeId) {
    let merged = prober.tree;
    let own = merged[node];
    let is_made_of_fields = merged.graph.holds_fields(own.ty) && own.outcome != Outcome::Computed;
    let declared = merged
        .field(node)
        .declaration
        .filter(|_| own.is_whole_field() && !is_made_of_fields);
    match declared {
        _ if tree[node].flags.contains(Flags::CHANGED) => {}
        Some(declared) => match prober.probe(node, Purpose::Field) {
            Some(value) => tree.update(node, &(declared.codec.write)(&*value).0, MadeBy::Type),
            // A text that its parser refuses has no value. The other entries of a map keep theirs.
            None if merged.graph.is_plain(own.ty) && own.outcome != Outcome::Absent => {
                tree[node].outcome = Outcome::Invalid
            }
            None => {}
        },
        None => merged
            .children(node)
            .iter()
            .for_each(|child| update_fields(tree, prober, child)),
    }
}
