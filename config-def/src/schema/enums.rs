//! Enums, and how a text picks one of their variants.

use super::{FieldId, Graph, Kind, Rules, Str, TypeId};
use crate::declare::same_choice;
use crate::name::suggest;
use std::fmt;

/// An enum, with or without data.
#[derive(Clone, Default)]
pub(crate) struct Enum {
    pub tagging: Tagging,
    pub variants: Vec<Variant>,
    /// The Rust type of a derived enum with data.
    pub rust_type: Option<std::any::TypeId>,
    /// For a strum enum, the variant that strum parses from a text. It knows spellings that the
    /// schema does not, and gives nothing for a disabled variant.
    pub strum: Option<fn(&str) -> Option<usize>>,
    /// The enum is imported, and the original was a strum enum.
    pub spellings_left_out: bool,
    /// A null is a value of the enum, as it is for an untagged serde enum with a variant without data.
    pub takes_null: bool,
}

/// How a source says which variant it means.
#[derive(Clone, Default, PartialEq)]
pub(crate) enum Tagging {
    /// A variant without data is its name, and any other is a table with its name as the one key.
    #[default]
    External,
    /// The key `tag` names the variant, and the variant's keys stand beside it.
    Internal { tag: Str },
    /// The key `tag` names the variant, and the key `content` holds its data.
    Adjacent { tag: Str, content: Str },
    /// Nothing names the variant, so it is the one that reads the value best.
    Untagged,
}

#[derive(Clone, Default)]
pub(crate) struct Variant {
    pub name: Str,
    pub aliases: Vec<Str>,
    pub doc: Str,
    pub deprecated: Option<Str>,
    /// The variant takes every name that no other variant has, as with serde's `other`.
    pub takes_other_names: bool,
    /// The enum has `#[config(serde)]`, so the variant's names are those that serde reads.
    pub is_serde: bool,
    /// The variant's data, as a field without a name. That of a struct variant is a section.
    pub payload: Option<FieldId>,
}

/// The variants of an enum that a field's rules allow. It displays their sorted names.
#[derive(Clone, Copy)]
pub(crate) struct ValidVariants<'a> {
    of: &'a Enum,
    excluded: &'a [usize],
    /// Whether case, `-` and `_` are ignored.
    loosely: bool,
}

impl Graph {
    /// Whether a null is a value of a type.
    pub fn takes_null(&self, ty: TypeId) -> bool {
        let ty = &self[ty];
        ty.optional || ty.kind.is_open() || matches!(ty.kind, Kind::Enum(id) if self[id].takes_null)
    }
}

impl Tagging {
    /// The key that names the variant.
    pub fn tag(&self) -> Option<&str> {
        match self {
            Self::Internal { tag } | Self::Adjacent { tag, .. } => Some(tag),
            Self::External | Self::Untagged => None,
        }
    }
}

impl Variant {
    /// The name, and then the aliases.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name)
            .chain(&self.aliases)
            .map(|name| &**name)
    }
}

impl Enum {
    /// The data of the variants that have some.
    pub fn payloads(&self) -> impl Iterator<Item = FieldId> + '_ {
        self.variants.iter().filter_map(|variant| variant.payload)
    }

    /// The key below the enum's own at which the data of a variant stands. It is empty where the data
    /// takes the place of the enum.
    pub fn payload_step(&self, variant: usize) -> &str {
        match &self.tagging {
            Tagging::External => &self.variants[variant].name,
            Tagging::Adjacent { content, .. } => content,
            Tagging::Internal { .. } | Tagging::Untagged => "",
        }
    }

    /// The variants that a field with these rules accepts.
    pub fn valid<'a>(&'a self, rules: &'a Rules) -> ValidVariants<'a> {
        ValidVariants {
            of: self,
            excluded: &rules.exclude,
            loosely: rules.ignore_case != Some(false),
        }
    }

    /// The variant that `text` names. An exact name wins. With `loosely`, case, `-` and `_` are
    /// ignored next, as long as that leaves one variant.
    pub fn find(&self, text: &str, loosely: bool) -> Option<usize> {
        if let Some(index) = self.strum.and_then(|parse| parse(text)) {
            return Some(index);
        }
        let only = |is_named: &dyn Fn(&str) -> bool| {
            let mut found =
                (0..self.variants.len()).filter(|&at| self.variants[at].names().any(is_named));
            found.next().filter(|_| found.next().is_none())
        };
        only(&|name| name == text)
            .or_else(|| only(&|name| loosely && same_choice(name, text, true)))
            .filter(|&index| self.is_enabled(index))
    }

    fn is_enabled(&self, index: usize) -> bool {
        self.strum
            .is_none_or(|parse| parse(&self.variants[index].name).is_some())
    }
}

impl<'a> ValidVariants<'a> {
    /// The valid variant that `text` names. Space around it is ignored, unless a name has it.
    pub fn find(self, text: &str) -> Option<usize> {
        self.find_even_if_excluded(text)
            .filter(|index| !self.excluded.contains(index))
    }

    /// As [`Self::find`], but also for a variant that the field excludes.
    pub fn find_even_if_excluded(self, text: &str) -> Option<usize> {
        let mut variants = self.of.variants.iter();
        match variants.position(|variant| variant.takes_other_names) {
            // To serde, a name in any other spelling is another name.
            Some(other) => self.of.find(text, false).or(Some(other)),
            None => (self.of.find(text, false)).or_else(|| self.of.find(text.trim(), self.loosely)),
        }
    }

    /// The valid variants with their indexes, in declared order.
    pub fn iter(self) -> impl Iterator<Item = (usize, &'a Variant)> {
        let is_valid = move |&(index, _): &(usize, _)| {
            self.of.is_enabled(index) && !self.excluded.contains(&index)
        };
        self.of.variants.iter().enumerate().filter(is_valid)
    }

    /// The valid names, in declared order.
    pub fn names(self) -> impl Iterator<Item = &'a str> {
        self.iter().map(|(_, variant)| &*variant.name)
    }

    /// The valid name that `text` may be a misspelling of. An excluded name is no misspelling.
    pub fn nearest(self, text: &str) -> Option<&'a str> {
        let is_excluded = self.of.find(text.trim(), self.loosely).is_some();
        suggest::nearest(text.trim(), self.names()).filter(|_| !is_excluded)
    }
}

impl fmt::Display for ValidVariants<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&suggest::sorted(self.names().collect()))
    }
}
