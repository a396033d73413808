//! Enums with and without data, and how a text picks one of their variants.

use super::{Field, Section};
use std::any::TypeId;

/// The variants of an enum without data, in declared order.
#[derive(Clone, Copy)]
pub enum Choices {
    Derived(&'static [Variant]),
    Strum {
        /// Also holds the `disabled` variants, which do not parse.
        names: &'static [&'static str],
        /// The place in `names` of the variant that strum parses from a text.
        index_of: fn(&str) -> Option<usize>,
    },
}

/// An enum with data, or with a tag.
pub struct Union {
    /// The Rust type.
    pub id: TypeId,
    pub tagging: Tagging,
    pub variants: &'static [Variant],
    /// For an untagged serde enum that has a variant without data: how many of `variants` stand before
    /// that one. It has no name, and is read from a null.
    pub null_after: Option<usize>,
}

/// How a source says which variant it means.
#[derive(Clone, Copy, PartialEq)]
pub enum Tagging {
    /// A variant without data is its name, and any other is a table with its name as the one key.
    External,
    /// The key `tag` names the variant, and the variant's keys stand beside it.
    Internal { tag: &'static str },
    /// The key `tag` names the variant, and the key `content` holds its data.
    Adjacent {
        tag: &'static str,
        content: &'static str,
    },
    /// Nothing names the variant, so it is the one that reads the value best.
    Untagged,
}

pub struct Variant {
    /// The name in Rust, without `r#`.
    pub ident: &'static str,
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub doc: &'static str,
    pub deprecated: Option<&'static str>,
    /// `#[serde(other)]`: the variant takes every name that no other variant has.
    pub takes_other_names: bool,
    /// The enum has `#[config(serde)]`, so the variant's names are those that serde reads.
    pub is_serde: bool,
    pub payload: Payload,
}

/// The data of a variant.
#[derive(Clone, Copy)]
pub enum Payload {
    Unit,
    /// The data of a tuple variant, as a field with an empty name. Several fields make one tuple.
    Value(&'static Field),
    Fields(&'static Section),
}

impl Union {
    /// The key that names the variant.
    pub(crate) const fn tag(&self) -> Option<&'static str> {
        match self.tagging {
            Tagging::Internal { tag } | Tagging::Adjacent { tag, .. } => Some(tag),
            Tagging::External | Tagging::Untagged => None,
        }
    }
}

impl Payload {
    pub(crate) const fn fields(self) -> &'static [Field] {
        match self {
            Self::Unit => &[],
            Self::Value(field) => std::slice::from_ref(field),
            Self::Fields(section) => section.fields,
        }
    }
}

impl Choices {
    /// The name of the variant at `index`.
    pub(crate) const fn name(self, index: usize) -> &'static str {
        match self {
            Self::Derived(variants) => variants[index].name,
            Self::Strum { names, .. } => names[index],
        }
    }

    /// What the derive knows of the variant at `index`.
    pub(crate) const fn variant(self, index: usize) -> Option<&'static Variant> {
        match self {
            Self::Derived(variants) => Some(&variants[index]),
            Self::Strum { .. } => None,
        }
    }

    pub(crate) const fn count(self) -> usize {
        match self {
            Self::Derived(variants) => variants.len(),
            Self::Strum { names, .. } => names.len(),
        }
    }

    /// The variant that `text` names. An exact name wins. With `loosely`, case, `-` and `_` are
    /// ignored next, as long as that leaves one variant.
    pub(crate) const fn find_declared(self, text: &str, loosely: bool) -> Option<usize> {
        match (self.find_only(text, false), self.catch_all()) {
            (None, Some(other)) => Some(other),
            (None, None) if loosely => self.find_only(text, true),
            (exact, _) => exact,
        }
    }

    /// The variant with `#[serde(other)]`.
    const fn catch_all(self) -> Option<usize> {
        let mut index = 0;
        while index < self.count() {
            if matches!(self.variant(index), Some(variant) if variant.takes_other_names) {
                return Some(index);
            }
            index += 1;
        }
        None
    }

    const fn find_only(self, text: &str, loosely: bool) -> Option<usize> {
        let (mut found, mut index) = (None, 0);
        while index < self.count() {
            let mut matches = same_choice(self.name(index), text, loosely);
            if let Some(variant) = self.variant(index) {
                let mut aliases = variant.aliases;
                while let [alias, rest @ ..] = aliases {
                    matches |= same_choice(alias, text, loosely);
                    aliases = rest;
                }
            }
            if matches && found.replace(index).is_some() {
                return None;
            }
            index += 1;
        }
        found
    }
}

/// Whether two names are equal; with `loosely`, but for ASCII case, `-` and `_`.
pub(crate) const fn same_choice(a: &str, b: &str, loosely: bool) -> bool {
    // A leading `-` is a sign: `-1` is not `1`.
    if matches!(a.as_bytes(), [b'-', ..]) != matches!(b.as_bytes(), [b'-', ..]) {
        return false;
    }
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    loop {
        match (a, b) {
            ([], []) => return true,
            ([b'-' | b'_', rest @ ..], _) if loosely => a = rest,
            (_, [b'-' | b'_', rest @ ..]) if loosely => b = rest,
            ([x, xs @ ..], [y, ys @ ..]) if *x == *y || (loosely && x.eq_ignore_ascii_case(y)) => {
                (a, b) = (xs, ys);
            }
            _ => return false,
        }
    }
}
