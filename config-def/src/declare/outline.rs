//! The view of a type that the compiler's checks have.
//!
//! A [`Shape`](super::Shape) reaches a struct's fields through a function, so that a type can hold
//! itself. A constant cannot call that function. So each type also has an outline, which holds its
//! fields directly, and has no cycles because it ends at each `Box`, `Arc`, list and map.

use super::{Field, Section, Union};

/// The declaration of a struct or an enum with data, with the outline of each field's type. A
/// list of outlines ends with the last field that can have one.
#[derive(Clone, Copy)]
pub enum Outline {
    /// The type has no fields, or only a load can see them.
    None,
    Section(&'static Section, &'static [Outline]),
    /// Has a list of outlines for each variant.
    Union(&'static Union, &'static [&'static [Outline]]),
}

/// The fields of a struct or variant, each with the outline of its type.
#[derive(Clone, Copy)]
pub struct OutlinedFields {
    pub(crate) fields: &'static [Field],
    pub(crate) outlines: &'static [Outline],
}

impl Outline {
    /// The fields of the variant at `index`. A struct has its own at every index.
    pub const fn members(&self, index: usize) -> OutlinedFields {
        let (fields, outlines) = match *self {
            Self::None => (&[] as &[Field], &[] as &[Outline]),
            Self::Section(section, outlines) => (section.fields, outlines),
            Self::Union(union, outlines) => {
                (union.variants[index].payload.fields(), outlines[index])
            }
        };
        OutlinedFields { fields, outlines }
    }

    /// How many indexes give different [`Self::members`].
    pub(crate) const fn count(&self) -> usize {
        match self {
            Self::None => 0,
            Self::Section(..) => 1,
            Self::Union(union, _) => union.variants.len(),
        }
    }
}

impl OutlinedFields {
    /// Takes the first field off. A constant cannot use an iterator.
    pub(crate) const fn next(&mut self) -> Option<(&'static Field, &'static Outline)> {
        let [field, fields @ ..] = self.fields else {
            return None;
        };
        let (outline, outlines) = match self.outlines {
            [outline, rest @ ..] => (outline, rest),
            [] => (&Outline::None, self.outlines),
        };
        *self = Self { fields, outlines };
        Some((field, outline))
    }
}
