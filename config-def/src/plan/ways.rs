//! The flags and variables that set a key.

use super::{NodeId, Plan, ROOT};
use crate::name;

impl Plan {
    /// The flags that the root scope declares, with their dashes, in declared order.
    pub fn flags(&self) -> Vec<(NodeId, String)> {
        let mut flags = Vec::new();
        for id in ROOT..self[ROOT].end {
            for &flag in self[id].extra.flags {
                let long = match flag {
                    "" => name::respell(&self.key_below(ROOT, id), '-').to_ascii_lowercase(),
                    _ => flag.to_owned(),
                };
                flags.push((id, format!("--{long}")));
            }
            flags.extend(self[id].extra.short.map(|short| (id, format!("-{short}"))));
        }
        flags
    }

    /// The variables that set a node whose full key is `key`. The one from `env = "NAME"` is first.
    pub fn variables_of(&self, id: NodeId, key: &str, prefix: Option<&str>) -> Vec<String> {
        let declared = if id < self[ROOT].end {
            self[id].extra
        } else {
            &crate::declare::Extra::NONE
        };
        let mut variables: Vec<String> = declared.variables.iter().map(|&it| it.into()).collect();
        let prefix = prefix.or(declared.always_env.then_some(""));
        variables.extend(prefix.map(|prefix| name::variable(prefix, key)));
        variables.dedup();
        variables
    }
}
