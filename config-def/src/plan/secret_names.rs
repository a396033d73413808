//! The names of a schema's secrets, to find them in text that a slip has run together.

use super::{NodeId, Plan, Step};
use crate::report::secrecy::SecretName;

impl Plan {
    /// The names of the fields whose values are hidden.
    pub fn secret_names(&self) -> &[SecretName] {
        self.secret_names.get_or_init(|| {
            let mut names = Vec::new();
            for (id, node) in (0..).zip(&self.nodes) {
                let holds_secrets = self.scopes(id).iter().any(|&scope| self[scope].secret);
                if (node.hidden || holds_secrets) && !node.name().is_empty() {
                    let section = self.key_below(self.scope_of(id), node.parent.unwrap_or(id));
                    let aliases = node.extra.aliases.iter().map(|alias| alias.name);
                    names.extend(
                        aliases
                            .chain([node.name()])
                            .map(|own| SecretName::new(&section, own)),
                    );
                }
            }
            names
        })
    }

    fn scope_of(&self, node: NodeId) -> NodeId {
        match (self[node].step, self[node].parent) {
            (Step::Field, Some(parent)) => self.scope_of(parent),
            _ => node,
        }
    }
}
