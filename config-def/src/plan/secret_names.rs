//! The names of a schema's secrets, to find them in text that a slip has run together.

use super::{NodeId, Plan, Step};
use crate::name;

/// The names of one secret, in lower case and without separators.
pub(crate) struct SecretName {
    /// The name of its field, or an alias.
    pub own: String,
    /// As `own`, after the names of the sections around it.
    pub full: String,
}

impl Plan {
    /// The names of the fields whose values are hidden.
    pub fn secret_names(&self) -> &[SecretName] {
        self.secret_names.get_or_init(|| {
            let letters = |key: &str| name::words(key).collect::<String>().to_ascii_lowercase();
            let mut names = Vec::new();
            for (id, node) in (0..).zip(&self.nodes) {
                let holds_secrets = self.scopes(id).iter().any(|&scope| self[scope].secret);
                if (node.hidden || holds_secrets) && !node.name().is_empty() {
                    let section = self.key_below(self.scope_of(id), node.parent.unwrap_or(id));
                    let aliases = node.extra.aliases.iter().map(|alias| alias.name);
                    names.extend(aliases.chain([node.name()]).map(|own| SecretName {
                        own: letters(own),
                        full: letters(&name::join(&section, own)),
                    }));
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
