//! Which keys of a schema are secrets, by declaration or by name.

use super::{EnumId, FieldId, Found, Graph, KeySyntax, Kind, Tagging, TypeId};
use crate::report::secrecy::{SecretName, is_plain_key};
use crate::scalar::{Unit, boolean};

/// Whether a search for a secret type looks at the entries of maps.
#[derive(Clone, Copy, PartialEq)]
enum MapEntries {
    Searched,
    Skipped,
}

/// A variable's name less the `_FILE` at its end, if it has that.
pub(crate) fn without_file_suffix(name: &str) -> Option<&str> {
    match name.as_bytes() {
        [
            stem @ ..,
            b'_',
            b'F' | b'f',
            b'I' | b'i',
            b'L' | b'l',
            b'E' | b'e',
        ] => name.get(..stem.len()),
        _ => None,
    }
}

impl Graph {
    /// Whether a key is declared a secret, or is a text whose declared name says that it is one.
    pub fn is_credential(&self, found: &Found, key: &str) -> bool {
        found.secret
            || self.may_be_secret(found.ty)
            || (found.ends_in_name && self.is_named_as_credential(found.field, key))
    }

    /// Whether a field holds text and has a name or a full key that is not plain.
    pub fn is_named_as_credential(&self, id: FieldId, key: &str) -> bool {
        let field = &self[id];
        let is_text = matches!(
            self[self.innermost(field.ty)].kind,
            Kind::Text | Kind::Parsed(_) | Kind::Serde
        );
        is_text
            && field.attributes().secret.is_none()
            && !field.names().chain([key]).all(is_plain_key)
    }

    /// For the key of a variable `NAME_FILE` that names the file of a secret: the key of that secret.
    pub fn secret_of_file_variable<'k>(&self, key: &'k str) -> Option<&'k str> {
        let stem = without_file_suffix(key)?;
        let secret = self.find(stem, KeySyntax::Variables)?;
        let is_key_itself = self
            .find(key, KeySyntax::Variables)
            .is_some_and(|found| found.ends_in_name);
        (self.is_credential(&secret, stem) && !is_key_itself).then_some(stem)
    }

    /// Whether one text for a type may be a secret or hold one, as that of a list of secrets does.
    pub fn may_be_secret(&self, ty: TypeId) -> bool {
        self.reaches_secret(ty, MapEntries::Skipped, &mut Vec::new())
    }

    /// As [`Self::may_be_secret`], but a map of secrets counts too.
    pub fn may_hold_secret(&self, ty: TypeId) -> bool {
        self.reaches_secret(ty, MapEntries::Searched, &mut Vec::new())
    }

    /// Whether a text is a valid boolean, number or name of a variant for `kind`. Such a text is no
    /// credential, whatever its key is called.
    pub fn is_fixed_value(&self, kind: &Kind, text: &str, unit: Option<Unit>) -> bool {
        match kind {
            Kind::Bool => boolean(text).is_ok(),
            Kind::Number(numeric) => numeric.read(text, unit).is_ok(),
            Kind::Choice(id) | Kind::Enum(id) => self[*id].find(text.trim(), true).is_some(),
            _ => false,
        }
    }

    /// `around` holds the enums that the search has entered, since one may hold itself.
    fn reaches_secret(&self, ty: TypeId, maps: MapEntries, around: &mut Vec<EnumId>) -> bool {
        self[ty].secret
            || match &self[ty].kind {
                Kind::List(item) | Kind::Set(item) => self.reaches_secret(*item, maps, around),
                Kind::Map(item) => {
                    maps == MapEntries::Searched && self.reaches_secret(*item, maps, around)
                }
                Kind::Tuple(items) => items
                    .iter()
                    .any(|&item| self.reaches_secret(item, maps, around)),
                Kind::Enum(id)
                    if self[*id].tagging == Tagging::Untagged && !around.contains(id) =>
                {
                    around.push(*id);
                    self[*id].payloads().any(|field| {
                        self[field].attributes().secret == Some(true)
                            || self.reaches_secret(self[field].ty, maps, around)
                    })
                }
                _ => false,
            }
    }

    /// Whether the schema has a `Secret` or a field with `secret` anywhere, even one without a name.
    pub fn declares_secrets(&self) -> bool {
        *self.declares_secrets.get_or_init(|| {
            self.types().any(|ty| self[ty].secret)
                || (self.fields()).any(|field| self[field].attributes().secret == Some(true))
        })
    }

    /// The names of the keys whose values are hidden. They are searched for in text where a typing
    /// mistake, such as a lost `=`, has joined a key and its value.
    pub fn secret_names(&self) -> &[SecretName] {
        self.secret_names.get_or_init(|| {
            // The keys of an item or a variant start anew, so each of these types is listed on its own.
            let items = self.types().filter_map(|ty| match self[ty].kind {
                Kind::List(item) | Kind::Set(item) | Kind::Map(item) => Some(item),
                _ => None,
            });
            let payloads = self
                .enums()
                .flat_map(|id| self[id].payloads())
                .map(|field| self[field].ty);
            let keys = std::iter::once(self.root_type())
                .chain(items)
                .chain(payloads)
                .flat_map(|ty| self.keys_below(ty));
            let mut names = Vec::new();
            for declared in keys {
                let field = &self[declared.field];
                let holds_secrets =
                    self.may_be_secret(field.ty) || self[self.innermost(field.ty)].secret;
                if !field.is_flattened()
                    && (declared.secret
                        || holds_secrets
                        || (self.is_plain(field.ty)
                            && self.is_named_as_credential(declared.field, &declared.key)))
                {
                    let section = &declared.key[..declared.key.len() - field.name.len()];
                    names.extend(field.names().map(|own| SecretName::new(section, own)));
                }
            }
            names
        })
    }
}
