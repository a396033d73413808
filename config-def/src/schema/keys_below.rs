//! Lists the keys that sections alone lead to. Flags, named variables and suggestions are about these.

use super::{FieldId, Graph, SectionId, TypeId};
use crate::name;

/// The most keys that one listing has. Types that share sections can have exponentially many.
const MOST_KEYS: usize = 100_000;

/// A field below a section, with no list, map or enum between the two.
pub(crate) struct DeclaredKey {
    /// The dotted key below the section that the listing started at.
    pub key: String,
    pub field: FieldId,
    /// A `Secret` or a field with `secret` is on the way to it, or is the field itself.
    pub secret: bool,
}

impl Graph {
    /// The fields below a type that are no sections, in declared order. A section that holds itself is
    /// entered once, and the field at which it comes again is listed.
    pub fn keys_below(&self, ty: TypeId) -> Vec<DeclaredKey> {
        let mut keys = Vec::new();
        if let Some(section) = self.section_of(ty) {
            self.list_keys(&mut vec![section], "", self[ty].secret, &mut keys);
        }
        keys
    }

    /// Lists the keys of the last section of `around`.
    fn list_keys(
        &self,
        around: &mut Vec<SectionId>,
        prefix: &str,
        secret: bool,
        keys: &mut Vec<DeclaredKey>,
    ) {
        for id in self[around[around.len() - 1]].fields() {
            let field = &self[id];
            let key = name::join(prefix, &field.name);
            let secret = secret || self[field.ty].secret || field.attributes().secret == Some(true);
            match self.section_of(field.ty) {
                _ if keys.len() == MOST_KEYS => return,
                Some(section) if !around.contains(&section) => {
                    around.push(section);
                    self.list_keys(around, &key, secret, keys);
                    around.pop();
                }
                _ => keys.push(DeclaredKey {
                    key,
                    field: id,
                    secret,
                }),
            }
        }
    }

    /// The flags that the fields declare, with their dashes, in declared order.
    pub fn flags(&self) -> Vec<(DeclaredKey, Vec<String>)> {
        let with_flags = self
            .keys_below(self.root_type())
            .into_iter()
            .map(|declared| {
                let flags = self[declared.field].attributes().flag_names(&declared.key);
                (declared, flags)
            });
        with_flags.filter(|(_, flags)| !flags.is_empty()).collect()
    }

    /// The keys that have `env` or `env = "NAME"`.
    pub fn keys_with_variables(&self) -> Vec<DeclaredKey> {
        let has_variable = |field: FieldId| {
            (self[field].attributes.as_ref())
                .is_some_and(|own| own.always_env || !own.variables.is_empty())
        };
        if !self.fields().any(has_variable) {
            return Vec::new();
        }
        let mut keys = self.keys_below(self.root_type());
        keys.retain(|declared| has_variable(declared.field));
        keys
    }

    /// The variables that set the full key `key`: those that its field names, and then the one under
    /// the prefix. `field` is `None` inside a list, map or enum, where `env` has no effect.
    pub fn variables_of(
        &self,
        field: Option<FieldId>,
        key: &str,
        prefix: Option<&str>,
    ) -> Vec<String> {
        let attributes = field.map(|field| self[field].attributes());
        let named = attributes.iter().flat_map(|own| &own.variables);
        let mut variables: Vec<String> = named.map(|name| name.to_string()).collect();
        let prefix = prefix.or(attributes.is_some_and(|own| own.always_env).then_some(""));
        let prefixed = prefix.map(|prefix| name::variable(prefix, key));
        variables.extend(prefixed.filter(|variable| !variables.contains(variable)));
        variables
    }
}
