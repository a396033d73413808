//! Builds the model from the syntax of a type.

use super::{Body, Field, Item, Payload, Section, Variant, rust_name};
use crate::attr::{
    self, Case, DefaultAttr, FieldAttrs, ItemAttrs, Place, Reading, Renaming, SerdeMode, Value,
    VariantAttrs,
};
use crate::errors::Errors;
use crate::tokens;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DataEnum, DeriveInput, Fields, FieldsUnnamed};

impl<'a> Item<'a> {
    pub fn new(input: &'a DeriveInput, errors: &mut Errors) -> Self {
        let place = match input.data {
            Data::Enum(_) => Place::Enum,
            _ => Place::Struct,
        };
        let attrs = ItemAttrs::new(&input.attrs, place, errors);
        let mut builder = Builder {
            attrs: &attrs,
            errors,
            ids: 0,
            skipped_variants: Vec::new(),
            null_variant: None,
            default_parts: Vec::new(),
        };
        let body = builder.body(input).unwrap_or_else(|error| {
            builder.errors.keep::<()>(Err(error));
            Body::Refused
        });
        Self {
            ident: &input.ident,
            generics: &input.generics,
            skipped_variants: builder.skipped_variants,
            null_variant: builder.null_variant,
            default_parts: builder.default_parts,
            attrs,
            body,
        }
    }
}

struct Builder<'a, 'b> {
    attrs: &'b ItemAttrs,
    errors: &'b mut Errors,
    ids: usize,
    skipped_variants: Vec<Variant<'a>>,
    null_variant: Option<(&'a Ident, usize)>,
    default_parts: Vec<Option<&'a Ident>>,
}

fn refuse<T>(at: impl ToTokens, message: &str) -> syn::Result<T> {
    Err(syn::Error::new_spanned(at, message))
}

impl<'a> Builder<'a, '_> {
    fn body(&mut self, input: &'a DeriveInput) -> syn::Result<Body<'a>> {
        let ident = &input.ident;
        if let Some(lifetime) = input.generics.lifetimes().next() {
            let message = "Settings own their values. Remove the lifetime, and write `String` \
                           in place of `&str`.";
            return refuse(lifetime, message);
        }
        if let Some(source) = &self.attrs.source {
            return self.converted(input, source);
        }
        match &input.data {
            Data::Struct(data) => match &data.fields {
                Fields::Unnamed(fields) if !fields.unnamed.is_empty() => {
                    let value = self.value(fields);
                    Self::transparent(ident, value, Vec::new())
                }
                fields if self.attrs.transparent => self.named_wrapper(ident, fields),
                fields => Ok(Body::Section(self.structure(input, fields))),
            },
            Data::Enum(data) => self.enumeration(ident, data),
            Data::Union(data) => {
                let message = "A union cannot be a setting. Write an enum instead.";
                refuse(syn::Token![union](data.union_token.span), message)
            }
        }
    }

    fn converted(&mut self, input: &DeriveInput, source: &Value) -> syn::Result<Body<'a>> {
        let inside: Vec<_> = match &input.data {
            Data::Struct(data) => data.fields.iter().flat_map(|it| &it.attrs).collect(),
            Data::Enum(data) => (data.variants.iter())
                .flat_map(|it| it.fields.iter().flat_map(|it| &it.attrs).chain(&it.attrs))
                .collect(),
            Data::Union(_) => Vec::new(),
        };
        for attr in inside.iter().filter(|it| it.path().is_ident("config")) {
            let message = "This type is read as another, so attributes inside it have no effect. \
                           Put them on that type.";
            self.errors.add(attr, message);
        }
        let mut field = self.unnamed(quote_spanned!(input.ident.span()=> Self), Vec::new());
        field.attrs.reading = Reading::From(source.clone());
        Ok(Body::Converted(field))
    }

    fn transparent(
        ident: &Ident,
        value: Box<Field<'a>>,
        skipped: Vec<Field<'a>>,
    ) -> syn::Result<Body<'a>> {
        if tokens::names_item(&value.ty, ident) {
            let message = "This struct reads as the type inside it, so it cannot hold itself. Give \
                           it a field with a key, or write an enum.";
            return refuse(&value.ty, message);
        }
        Ok(Body::Transparent(value, skipped))
    }

    /// A struct with `#[serde(transparent)]`, whose other fields serde fills with their defaults.
    fn named_wrapper(&mut self, ident: &Ident, fields: &'a Fields) -> syn::Result<Body<'a>> {
        let fields = fields.iter().map(|field| self.field(field, None));
        let (skipped, mut read): (Vec<_>, Vec<_>) =
            fields.partition(|Field { attrs, ty, .. }| {
                attrs.skip
                    || attrs.default.is_some()
                    || tokens::mentions(ty, &|it| it == "PhantomData")
            });
        let (Some(mut value), true) = (read.pop(), read.is_empty()) else {
            let message =
                "`transparent` needs exactly one field that is read. Give the others `skip`.";
            return refuse(ident, message);
        };
        value.name.clear();
        Self::transparent(ident, Box::new(value), skipped)
    }

    fn structure(&mut self, input: &'a DeriveInput, fields: &'a Fields) -> Section<'a> {
        let doc = attr::doc(&input.attrs);
        let mut section = self.section(&input.ident, doc, fields, self.attrs.rename_all);
        if self.attrs.default.is_none() {
            return section;
        }
        // Serde reads a flattened field from the keys that are there, whatever the struct's default.
        let is_serde = self.attrs.serde == SerdeMode::Read;
        let fields = section.fields.iter_mut().chain(&mut section.skipped);
        let fields = fields.filter(|field| field.attrs.default.is_none());
        for field in fields.filter(|field| !(is_serde && field.attrs.flatten)) {
            let index = self.default_parts.len();
            let part = quote!(__c::part_of_default::<Self, _>(#index, Self::__config_def_parts));
            field.attrs.default = Some(DefaultAttr::Expression(Value::of(part)));
            self.default_parts.push(field.ident);
        }
        section
    }

    fn enumeration(&mut self, ident: &Ident, data: &'a DataEnum) -> syn::Result<Body<'a>> {
        let attrs = self.attrs;
        // Serde never reads the name of an untagged variant.
        let names_are_unread = attrs.serde == SerdeMode::Read && attrs.untagged;
        let is_unit = |variant: &Variant<'_>| matches!(variant.payload, Payload::Unit);
        let all: Vec<_> = data.variants.iter().map(|it| self.variant(it)).collect();
        let mut readable = all.iter().filter(|it| !it.attrs.skip).enumerate();
        let unit = readable.find(|(_, it)| names_are_unread && is_unit(it));
        self.null_variant = unit.map(|(before, it)| (it.ident, before));
        let (skipped, variants): (_, Vec<_>) = all
            .into_iter()
            .partition(|it| it.attrs.skip || (names_are_unread && is_unit(it)));
        self.skipped_variants = skipped;
        if variants.is_empty() {
            return refuse(
                ident,
                "An enum without variants has no value to read. Add a variant.",
            );
        }
        Ok(if attrs.tag.is_none() && variants.iter().all(is_unit) {
            Body::Choices(variants)
        } else {
            Body::Union(variants)
        })
    }

    fn variant(&mut self, variant: &'a syn::Variant) -> Variant<'a> {
        let (ident, fields) = (&variant.ident, &variant.fields);
        let is_serde = self.attrs.serde == SerdeMode::Read;
        let attrs = VariantAttrs::new(&variant.attrs, self.attrs.serde, self.errors);
        let doc = attr::doc(&variant.attrs);
        let payload = match fields {
            _ if attrs.skip => Payload::Unit,
            // To serde, empty braces are still a table.
            Fields::Named(_) if is_serde || !fields.is_empty() => {
                let renaming = attrs.rename_all.or(self.attrs.rename_all_fields);
                Payload::Fields(self.section(ident, doc.clone(), fields, renaming))
            }
            Fields::Unnamed(fields) if !fields.unnamed.is_empty() => {
                Payload::Value(self.value(fields))
            }
            _ => Payload::Unit,
        };
        let renaming = self.attrs.rename_all.unwrap_or(match is_serde {
            true => Renaming::Serde(Case::Pascal),
            false => Renaming::Own(Case::Snake),
        });
        let name = attrs.rename.clone();
        Variant {
            ident,
            name: name.unwrap_or_else(|| renaming.variant(&rust_name(ident))),
            doc,
            attrs,
            payload,
        }
    }

    fn section(
        &mut self,
        ident: &'a Ident,
        doc: TokenStream,
        fields: &'a Fields,
        renaming: Option<Renaming>,
    ) -> Section<'a> {
        let fields = fields.iter().map(|field| self.field(field, renaming));
        let (skipped, fields) = fields.partition(|field| field.attrs.skip);
        Section {
            ident,
            doc,
            dotted: renaming == Some(Renaming::Own(Case::Dotted)),
            fields,
            skipped,
            id: self.next_id(),
        }
    }

    /// The fields of a tuple struct or tuple variant, as one field.
    fn value(&mut self, fields: &'a FieldsUnnamed) -> Box<Field<'a>> {
        let mut items: Vec<_> = (fields.unnamed.iter().map(|it| self.field(it, None))).collect();
        if items.len() == 1 {
            return Box::new(items.remove(0));
        }
        let types = items.iter().map(|item| &item.ty);
        self.unnamed(quote_spanned!(fields.span()=> (#(#types),*)), items)
    }

    /// A field that the author did not write.
    fn unnamed(&mut self, ty: TokenStream, items: Vec<Field<'a>>) -> Box<Field<'a>> {
        Box::new(Field {
            ident: None,
            name: String::new(),
            ty,
            items,
            doc: attr::doc(&[]),
            attrs: FieldAttrs::default(),
            id: self.next_id(),
        })
    }

    fn field(&mut self, field: &'a syn::Field, renaming: Option<Renaming>) -> Field<'a> {
        let mut attrs = FieldAttrs::new(&field.attrs, self.attrs.serde, self.errors);
        // The missing feature has its own error, on the type's `serde` or on this attribute.
        attrs.broken |= !cfg!(feature = "serde")
            && (self.attrs.serde == SerdeMode::Read
                || matches!(attrs.reading, Reading::Deserialize(_)));
        let name = match (&field.ident, &attrs.rename, renaming) {
            (None, ..) => String::new(),
            _ if attrs.flatten => String::new(),
            (_, Some(name), _) => name.clone(),
            (Some(ident), None, Some(renaming)) => renaming.field(&rust_name(ident)),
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
