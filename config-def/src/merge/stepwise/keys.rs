//! Hands the keys of a table to the fields that a type has named, and the rest to entries.

use super::{Layout, Stepwise};
use crate::format::Format;
use crate::format::entries::{Content, Span};
use crate::merge::entry_names::MapClaims;
use crate::merge::text::Whole;
use crate::merge::{Claim, NodeId, Outcome};
use crate::name::{is_separator, skip_separators};
use crate::schema::{KeySyntax, name_ends, start_of_step};

/// What is known of the names in a table.
#[derive(Clone, Default)]
pub(crate) struct Names {
    pub fields: Vec<SerdeFieldName>,
    /// Where the name of an entry ends in a flat key. Without it, the whole key is the name.
    pub split: Option<Split>,
}

/// One name of a field.
#[derive(Clone, PartialEq)]
pub(crate) struct SerdeFieldName {
    pub name: String,
    /// The name that all aliases of the field share.
    pub field: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Split {
    /// Each entry is a struct, so its name ends where one of these fields starts.
    BeforeField(&'static [&'static str]),
    AfterFirstStep,
    /// Each entry is a secret, so the `_FILE` of a variable is no part of its name.
    BeforeFile,
}

impl SerdeFieldName {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            field: name.into(),
        }
    }
}

impl Stepwise<'_> {
    pub(super) fn merge_table(
        &mut self,
        node: NodeId,
        layout: Layout,
        names: &Names,
        claims: &mut Vec<Claim>,
    ) -> Outcome {
        if layout == Layout::Map {
            self.open_pairs(node, claims);
        }
        let mut all = claims.clone();
        match self.merger.cut_at_whole_value(node, claims, false) {
            Some((_, Whole::Failed)) => return Outcome::Invalid,
            Some(_) if claims.is_empty() => return self.merge_single(node, &mut all),
            None if claims.is_empty() && !self.tree().is_inline(node) => return Outcome::Absent,
            _ => {}
        }
        let (item, mut entries) = (self.tree()[node].ty, MapClaims::default());
        for &claim in &*claims {
            if layout == Layout::Map {
                self.merger.warn_of_empty_map(node, claim, &entries);
            }
            let keys: Vec<Claim> = claim.keys(&self.tree().contents.store).collect();
            for key in keys.into_iter() {
                // A `None` in a serialized value sets nothing.
                let content = self.tree().contents.store[key.entry].content;
                if content == Content::Bare && self.format_of(key) != Some(Format::Yaml) {
                    continue;
                }
                let named = self.field_of(key, &names.fields);
                match named.or_else(|| self.entry_of(key, names.split?)) {
                    Some((name, rest)) => {
                        self.merger.add_named(node, item, name, rest, &mut entries)
                    }
                    None => self.merger.add_entries(node, item, key, &mut entries),
                }
            }
        }
        self.merger.add_entry_nodes(node, item, &entries)
    }

    /// Replaces each text such as `a=1,b=2`, from a variable or the command line, with its table.
    fn open_pairs(&mut self, node: NodeId, claims: &mut [Claim]) {
        for claim in claims {
            let store = &self.tree().contents.store;
            let text = store[claim.entry].text;
            if claim.style.is_typed_by_hand()
                && claim.content(store) == Some(Content::Text)
                && store[text].contains('=')
                && !store[text].trim_start().starts_with('{')
                && let Some(text) = self.merger.final_text(node, *claim)
                && let Some(table) = self.merger.add_pairs(node, *claim, text)
            {
                *claim = claim.at_value(table);
            }
        }
    }

    /// Whether a key must be written exactly as the type spells it. Serde would pass over any other
    /// spelling in a file that it reads, so taking it would change what the file means.
    pub fn is_exact(&self, claim: Claim) -> bool {
        self.format_of(claim).is_some() && claim.is_at_own_key(&self.tree().contents.store)
    }

    /// The field that spells the most of the start of a key, and the claim on that field.
    fn field_of(&mut self, claim: Claim, fields: &[SerdeFieldName]) -> Option<(Span, Claim)> {
        let key = claim.key_text(&self.tree().contents.store);
        let (found, rest) = match fields.iter().find(|field| field.name == key) {
            Some(exact) => (exact, key.len()),
            None if self.is_exact(claim) => return None,
            None => {
                let starts = fields
                    .iter()
                    .filter_map(|field| Some((field, after_name(&field.name, key)?)));
                let (field, end) =
                    starts.max_by_key(|&(_, end)| (key[end..].starts_with("__"), end))?;
                (field, start_of_step(key, end, claim.style.syntax()))
            }
        };
        let name = match found.field == key {
            true => claim.key?,
            false => self.tree_mut().contents.store.add_text(&found.field),
        };
        Some((name, claim.advance(rest)))
    }

    /// The entry that the start of a flat key names, and the claim on that entry.
    fn entry_of(&mut self, claim: Claim, split: Split) -> Option<(Span, Claim)> {
        let (key, syntax) = (
            claim.key_text(&self.tree().contents.store),
            claim.style.syntax(),
        );
        if self.is_exact(claim) || key.starts_with('[') || key.contains("__") {
            return None;
        }
        let rest = |end: usize| start_of_step(key, end, syntax);
        let end = name_ends(key, syntax).find(|&end| match split {
            Split::BeforeField(fields) => {
                let mut fields = fields.iter();
                fields.any(|field| after_name(field, &key[rest(end)..]).is_some())
            }
            Split::AfterFirstStep => true,
            Split::BeforeFile => {
                syntax == KeySyntax::Variables && key[end..].eq_ignore_ascii_case("_file")
            }
        })?;
        let inside = claim.advance(rest(end));
        if syntax != KeySyntax::Variables {
            return Some((claim.key?.part(0..end), inside));
        }
        let name = key[..end].to_ascii_lowercase();
        Some((self.tree_mut().contents.store.add_text(&name), inside))
    }
}

/// Where a name ends in a key that starts with it. Neither case nor separators count, since a
/// variable cannot keep those of `maxSize`.
pub(crate) fn after_name(name: &str, key: &str) -> Option<usize> {
    let (key, mut at) = (key.as_bytes(), 0);
    for letter in name.bytes().filter(|&byte| !is_separator(byte)) {
        at = skip_separators(key, at);
        key.get(at)
            .filter(|byte| byte.eq_ignore_ascii_case(&letter))?;
        at += 1;
    }
    let ends_word = |&byte: &u8| is_separator(byte) || byte == b'[';
    (at > 0 && key.get(at).is_none_or(ends_word)).then_some(at)
}
