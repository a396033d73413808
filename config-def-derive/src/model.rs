//! The type that is derived, with its attributes read and its names settled.

use crate::attr::{self, Case, FieldAttrs, ItemAttrs, Place, VariantAttrs};
use crate::errors::Errors;
use crate::tokens;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::ext::IdentExt;
use syn::{Data, DataEnum, DeriveInput, Fields, FieldsUnnamed, Generics};

pub struct Item<'a> {
    pub ident: &'a Ident,
    pub generics: &'a Generics,
    pub attrs: ItemAttrs,
    pub body: Body<'a>,
}

pub enum Body<'a> {
    Section(Section<'a>),
    /// A tuple struct, which reads as its one field does, or as a tuple of its fields.
    Transparent(Box<Field<'a>>),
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
    pub fn new(input: &'a DeriveInput, errors: &mut Errors) -> Self {
        let place = match input.data {
            Data::Enum(_) => Place::Enum,
            _ => Place::Struct,
        };
        let attrs = ItemAttrs::new(&input.attrs, place, errors);
        let body = Builder { errors, ids: 0 }.body(input, &attrs);
        Self {
            ident: &input.ident,
            generics: &input.generics,
            attrs,
            body: body.unwrap_or(Body::Refused),
        }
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

    /// The fields of tuples.
    pub fn values(&self) -> Vec<&Field<'a>> {
        if let Body::Transparent(field) = &self.body {
            return vec![field];
        }
        let values = self.variants().iter().filter_map(|v| match &v.payload {
            Payload::Value(field) => Some(&**field),
            _ => None,
        });
        values.collect()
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

struct Builder<'e> {
    errors: &'e mut Errors,
    ids: usize,
}

impl Builder<'_> {
    fn body<'a>(&mut self, input: &'a DeriveInput, attrs: &ItemAttrs) -> Option<Body<'a>> {
        let ident = &input.ident;
        if let Some(lifetime) = input.generics.lifetimes().next() {
            let message = "Settings own their values. Remove the lifetime, and write `String` \
                           in place of `&str`.";
            self.errors.add(lifetime, message);
            return None;
        }
        match &input.data {
            Data::Struct(syn::DataStruct {
                fields: Fields::Unnamed(fields),
                ..
            }) if !fields.unnamed.is_empty() => {
                let value = self.value(fields);
                if tokens::names_item(&value.ty, ident) {
                    let message = "A tuple struct reads as the type inside it, so it cannot hold \
                                   itself. Name the field, or write an enum.";
                    self.errors.add(&value.ty, message);
                    return None;
                }
                Some(Body::Transparent(value))
            }
            Data::Struct(data) => {
                let doc = attr::doc(&input.attrs);
                let section = self.section(ident, doc, &data.fields, attrs.rename_all);
                Some(Body::Section(section))
            }
            Data::Enum(data) if data.variants.is_empty() => {
                let message = "An enum without variants has no value to read. Add a variant.";
                self.errors.add(ident, message);
                None
            }
            Data::Enum(data) => Some(self.enumeration(data, attrs)),
            Data::Union(data) => {
                let message = "A union cannot be a setting. Write an enum instead.";
                self.errors
                    .add(syn::Token![union](data.union_token.span), message);
                None
            }
        }
    }

    fn enumeration<'a>(&mut self, data: &'a DataEnum, attrs: &ItemAttrs) -> Body<'a> {
        let case = attrs.rename_all.unwrap_or(Case::Snake);
        let variants: Vec<_> = (data.variants.iter().map(|v| self.variant(v, case))).collect();
        let has_data = variants.iter().any(|v| !matches!(v.payload, Payload::Unit));
        if has_data || attrs.tag.is_some() {
            Body::Union(variants)
        } else {
            Body::Choices(variants)
        }
    }

    fn variant<'a>(&mut self, variant: &'a syn::Variant, case: Case) -> Variant<'a> {
        let (ident, fields) = (&variant.ident, &variant.fields);
        let attrs = VariantAttrs::new(&variant.attrs, self.errors);
        let doc = attr::doc(&variant.attrs);
        let payload = match fields {
            _ if fields.is_empty() => Payload::Unit,
            Fields::Unnamed(fields) => Payload::Value(self.value(fields)),
            _ => Payload::Fields(self.section(ident, doc.clone(), fields, attrs.rename_all)),
        };
        let name = attrs.rename.clone();
        Variant {
            ident,
            name: name.unwrap_or_else(|| case.apply(&rust_name(ident))),
            doc,
            attrs,
            payload,
        }
    }

    fn section<'a>(
        &mut self,
        ident: &'a Ident,
        doc: TokenStream,
        fields: &'a Fields,
        case: Option<Case>,
    ) -> Section<'a> {
        let fields = fields.iter().map(|field| self.field(field, case));
        let (skipped, fields) = fields.partition(|field| field.attrs.skip);
        Section {
            ident,
            doc,
            dotted: case == Some(Case::Dotted),
            fields,
            skipped,
            id: self.next_id(),
        }
    }

    fn value<'a>(&mut self, fields: &'a FieldsUnnamed) -> Box<Field<'a>> {
        let mut items: Vec<_> = (fields.unnamed.iter().map(|it| self.field(it, None))).collect();
        if items.len() == 1 {
            return Box::new(items.remove(0));
        }
        let types = items.iter().map(|item| &item.ty);
        Box::new(Field {
            ident: None,
            name: String::new(),
            ty: quote_spanned!(fields.paren_token.span.join()=> (#(#types),*)),
            items,
            doc: attr::doc(&[]),
            attrs: FieldAttrs::default(),
            id: self.next_id(),
        })
    }

    fn field<'a>(&mut self, field: &'a syn::Field, case: Option<Case>) -> Field<'a> {
        let attrs = FieldAttrs::new(&field.attrs, self.errors);
        let name = match (&field.ident, &attrs.rename, case) {
            (None, ..) => String::new(),
            _ if attrs.flatten => String::new(),
            (_, Some(name), _) => name.clone(),
            (Some(ident), None, Some(case)) => case.apply(&rust_name(ident)),
            (Some(ident), None, None) => rust_name(ident),
        };
        Field {
            ident: field.ident.as_ref(),
            name,
            ty: field.ty.to_token_stream(),
            items: Vec::new(),
            doc: attr::doc(&field.attrs),
            attrs,
            id: self.next_id(),
        }
    }

    fn next_id(&mut self) -> usize {
        self.ids += 1;
        self.ids
    }
}
