//! The values that a key allows, as data and in words.

use crate::name::suggest;
use crate::scalar::Number;
use crate::schema::{Bounds, FieldId, Graph, Kind, Str, Tagging, TypeId, Variant};

/// One of the values that a key can have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    name: Str,
    aliases: Vec<Str>,
    doc: Str,
    deprecated: Option<Str>,
}

impl Choice {
    pub(super) fn of_variant(variant: &Variant) -> Self {
        Self {
            name: variant.name.clone(),
            aliases: variant.aliases.clone(),
            doc: variant.doc.clone(),
            deprecated: variant.deprecated.clone(),
        }
    }

    /// The value as a user writes it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The `///` comment of the variant. It is empty for a strum enum and for `one_of`.
    pub fn doc(&self) -> &str {
        &self.doc
    }

    /// Why the value should no longer be used.
    pub fn deprecated(&self) -> Option<&str> {
        self.deprecated.as_deref()
    }

    /// The name, and then the aliases.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name)
            .chain(&self.aliases)
            .map(|name| &**name)
    }
}

// In each of these functions, `ty` is the type of `field` or of an item in it.
impl Graph {
    /// The names that a value may be. Of an enum without a tag, these are the variants with no data.
    pub fn choices(&self, field: FieldId, ty: TypeId) -> Vec<Choice> {
        let rules = self[field].rules();
        let (Kind::Choice(id) | Kind::Enum(id)) = self[ty].kind else {
            let named = |name: &Str| Choice {
                name: name.clone(),
                ..Choice::default()
            };
            return rules.one_of.iter().map(named).collect();
        };
        let variants = self[id].valid(rules).iter().map(|(_, variant)| variant);
        let named =
            variants.filter(|variant| variant.payload.is_none() || self.tag_of(ty).is_some());
        named.map(Choice::of_variant).collect()
    }

    /// The least and the greatest `length`.
    pub fn length_of(&self, field: FieldId, ty: TypeId) -> (Option<usize>, Option<usize>) {
        let Some(bounds) = self.length_bounds(field, ty) else {
            return (None, None);
        };
        let count = |number: Option<Number>| usize::try_from(number?.bits()).ok();
        let excess = usize::from(!bounds.end_included);
        (
            count(bounds.start),
            count(bounds.end).map(|end| end.saturating_sub(excess)),
        )
    }

    /// An item shares the rules of its list or map, but `length` is not about it.
    fn length_bounds(&self, field: FieldId, ty: TypeId) -> Option<Bounds> {
        self[field].rules().length.filter(|_| ty == self[field].ty)
    }

    /// The choices, bounds and other rules in words.
    pub fn valid_values(&self, field: FieldId, ty: TypeId) -> String {
        let mut parts = self.rules_in_words(field, ty);
        // The variants of an untagged enum are further alternatives to its names.
        if let Kind::Enum(id) = self[self.innermost(ty)].kind
            && self[id].tagging == Tagging::Untagged
            && self.is_described_here(ty)
        {
            let has_names = !parts[0].is_empty();
            let mut has_rules = false;
            let mut alternatives = vec![std::mem::take(&mut parts[0])];
            for payload in self[id].payloads() {
                let kind = self.key_type(payload, self[payload].ty);
                let rules = joined(self.rules_in_words(payload, self[payload].ty), "; ");
                has_rules |= !rules.is_empty();
                alternatives.push(if rules.is_empty() {
                    format!("any {kind}")
                } else {
                    format!("{kind} ({rules})")
                });
            }
            // With no names and no rules, the name of the type says it all.
            alternatives.retain(|_| has_rules || has_names);
            alternatives.dedup();
            parts[0] = joined(alternatives, ", or ");
        }
        joined(parts, "; ")
    }

    /// Each rule in words. The first gives the names and the range, and may be empty.
    fn rules_in_words(&self, field: FieldId, ty: TypeId) -> Vec<String> {
        let (rules, attributes, inner) = (
            self[field].rules(),
            self[field].attributes(),
            self.innermost(ty),
        );
        let mut alternatives = Vec::new();
        if self.is_described_here(ty) {
            let choices = self.choices(field, inner);
            alternatives.push(suggest::sorted(choices.iter().map(Choice::name).collect()));
            let each = if inner == ty { "" } else { "each " };
            alternatives.extend(rules.range.map(|range| format!("{each}{range}")));
            alternatives.extend(self.variant_keys(field, inner));
        }
        let mut parts = vec![joined(alternatives, ", or ")];
        let noun = if inner == ty { "character" } else { "item" };
        parts.extend(
            self.length_bounds(field, ty)
                .map(|bounds| bounds.counting(noun)),
        );
        parts.extend(
            rules
                .pattern
                .iter()
                .map(|pattern| format!("matches {}", pattern.text)),
        );
        parts.extend(
            rules
                .checks
                .iter()
                .filter_map(|check| Some(check.description.as_ref()?.to_string())),
        );
        if let (Kind::Number(numeric), Some(unit), Some(_)) =
            (&self[inner].kind, self[field].unit, &attributes.unit)
        {
            parts.push(format!("a bare number counts {}", unit.name(*numeric)));
        }
        parts.extend(
            attributes
                .none
                .iter()
                .map(|none| format!("{none} means none")),
        );
        parts
    }

    /// For an externally tagged enum, how its variants with data are written.
    fn variant_keys(&self, field: FieldId, ty: TypeId) -> Option<String> {
        let of = match self[ty].kind {
            Kind::Enum(id) if self[id].tagging == Tagging::External => &self[id],
            _ => return None,
        };
        let with_data = of
            .valid(self[field].rules())
            .iter()
            .filter(|(_, variant)| variant.payload.is_some());
        let names: Vec<_> = with_data.map(|(_, variant)| &*variant.name).collect();
        let which = if names.len() == 1 {
            "the key"
        } else {
            "one of the keys"
        };
        (!names.is_empty()).then(|| format!("a table with {which} {}", suggest::sorted(names)))
    }

    /// Whether the key of a value names its choices. An item that holds keys has a key of its own.
    fn is_described_here(&self, ty: TypeId) -> bool {
        self.innermost(ty) == ty || self.is_plain(self.innermost(ty))
    }
}

fn joined(mut parts: Vec<String>, between: &str) -> String {
    parts.retain(|part| !part.is_empty());
    parts.join(between)
}
