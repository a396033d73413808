//! The type that is derived, with its attributes read and its names settled.

mod build;

use crate::attr::{self, FieldAttrs, ItemAttrs, SerdeMode, VariantAttrs};
use proc_macro2::{Ident, TokenStream};
use syn::Generics;
use syn::ext::IdentExt;

pub struct Item<'a> {
    pub ident: &'a Ident,
    pub generics: &'a Generics,
    pub attrs: ItemAttrs,
    pub body: Body<'a>,
    /// The variants that no source can name.
    pub skipped_variants: Vec<Variant<'a>>,
    /// The fields that take their defaults from the struct's.
    pub default_parts: Vec<Option<&'a Ident>>,
    /// The variant that serde reads from a null, with the number of readable variants before it.
    pub null_variant: Option<(&'a Ident, usize)>,
}

pub enum Body<'a> {
    Section(Section<'a>),
    /// A struct that reads as one field does, with its skipped fields. Those of a tuple struct count
    /// as one tuple.
    Transparent(Box<Field<'a>>, Vec<Field<'a>>),
    /// A type with `from` or `try_from`, as a field of type `Self` with that attribute.
    Converted(Box<Field<'a>>),
    /// An enum whose variants are values of one key.
    Choices(Vec<Variant<'a>>),
    /// An enum with data or with a tag.
    Union(Vec<Variant<'a>>),
    /// A type that cannot be a setting. An error says why.
    Refused,
}

pub struct Section<'a> {
    pub ident: &'a Ident,
    pub doc: TokenStream,
    pub dotted: bool,
    pub fields: Vec<Field<'a>>,
    pub skipped: Vec<Field<'a>>,
    /// Unique among the sections and fields of the item.
    pub id: usize,
}

pub struct Field<'a> {
    /// A tuple's field has none.
    pub ident: Option<&'a Ident>,
    /// Empty for a tuple's field and for a flattened one.
    pub name: String,
    pub ty: TokenStream,
    /// The fields of a tuple struct or variant that has several. This field is the tuple of them.
    pub items: Vec<Field<'a>>,
    pub doc: TokenStream,
    pub attrs: FieldAttrs,
    /// Unique among the sections and fields of the item.
    pub id: usize,
}

pub struct Variant<'a> {
    pub ident: &'a Ident,
    pub name: String,
    pub doc: TokenStream,
    pub attrs: VariantAttrs,
    pub payload: Payload<'a>,
}

pub enum Payload<'a> {
    Unit,
    Value(Box<Field<'a>>),
    Fields(Section<'a>),
}

impl<'a> Item<'a> {
    pub fn is_serde(&self) -> bool {
        self.attrs.serde == SerdeMode::Read
    }

    pub fn is_generic(&self) -> bool {
        !self.generics.params.is_empty()
    }

    pub fn variants(&self) -> &[Variant<'a>] {
        match &self.body {
            Body::Choices(variants) | Body::Union(variants) => variants,
            _ => &[],
        }
    }

    pub fn sections(&self) -> Vec<&Section<'a>> {
        if let Body::Section(section) = &self.body {
            return vec![section];
        }
        let sections = self.variants().iter().filter_map(|v| match &v.payload {
            Payload::Fields(section) => Some(section),
            _ => None,
        });
        sections.collect()
    }

    /// The fields that have no key, since they stand for a whole variant or type.
    pub fn values(&self) -> Vec<&Field<'a>> {
        if let Body::Transparent(field, _) | Body::Converted(field) = &self.body {
            return vec![field];
        }
        let values = self.variants().iter().filter_map(|v| match &v.payload {
            Payload::Value(field) => Some(&**field),
            _ => None,
        });
        values.collect()
    }

    pub fn skipped_fields(&self) -> Vec<&Field<'a>> {
        match &self.body {
            Body::Transparent(_, skipped) => skipped.iter().collect(),
            _ => self.sections().iter().flat_map(|it| &it.skipped).collect(),
        }
    }

    /// Every field that is not skipped.
    pub fn fields(&self) -> impl Iterator<Item = &Field<'a>> {
        let named = self.sections().into_iter().flat_map(|s| &s.fields);
        let items = self.values().into_iter().flat_map(|value| &value.items);
        named.chain(self.values()).chain(items)
    }
}

impl<'a> Payload<'a> {
    pub fn fields(&self) -> &[Field<'a>] {
        match self {
            Self::Unit => &[],
            Self::Value(field) => std::slice::from_ref(field),
            Self::Fields(section) => &section.fields,
        }
    }
}

impl Section<'_> {
    /// The place among the fields of the one that `name` is the Rust name of.
    pub fn position(&self, name: &attr::Value) -> Option<usize> {
        let name = name.word()?;
        self.fields.iter().position(|it| it.rust_name() == name)
    }
}

impl Field<'_> {
    /// The name in Rust, without `r#`.
    pub fn rust_name(&self) -> String {
        self.ident.map(rust_name).unwrap_or_default()
    }
}

pub fn rust_name(ident: &Ident) -> String {
    ident.unraw().to_string()
}
