//! The bodies of `Setting::read` and `Setting::write`.

use super::{constant_name, field};
use crate::attr::DefaultAttr;
use crate::model::{Body, Field, Item, Payload, Section, Variant};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

pub fn read(item: &Item<'_>) -> TokenStream {
    let attrs = &item.attrs;
    match &item.body {
        Body::Section(section) => {
            let value = read_section(&quote!(Self), section);
            if attrs.validate.is_some() || attrs.finish.is_some() {
                quote!(let __value = #value; __c::complete(__input, __value))
            } else {
                quote!(__c::Ok(#value))
            }
        }
        Body::Transparent(inner) => {
            let (constant, ty) = (constant_name(inner.id), &inner.ty);
            let values = bindings(inner);
            let check = attrs.validate.iter();
            let check = check.map(field::validate_self);
            quote! {
                let (#(#values),*) = __c::read_inner::<#ty>(__input, &Self::#constant)?;
                let __value = Self(#(#values),*);
                #(__c::check_wrapper(__input, &__value, #check)?;)*
                __c::Ok(__value)
            }
        }
        Body::Choices(variants) => {
            let arms = read_variants(variants);
            quote!(__c::Ok(match __c::choice(__input, &<Self as __c::Setting>::SHAPE)? { #arms }))
        }
        Body::Union(variants) => {
            let arms = read_variants(variants);
            quote!(__c::variant(__input, |__input, __index| __c::Ok(match __index { #arms })))
        }
        Body::Refused => quote!(::core::unreachable!()),
    }
}

fn read_variants(variants: &[Variant<'_>]) -> TokenStream {
    let arms = variants.iter().enumerate().map(|(index, variant)| {
        let ident = variant.ident;
        let value = match &variant.payload {
            Payload::Unit => quote!(Self::#ident {}),
            Payload::Value(field) => {
                let fill = fill_slots(std::slice::from_ref(field));
                let values = bindings(field);
                quote!({
                    #fill
                    let (#(#values),*) = __c::take(&mut __slots.0);
                    Self::#ident(#(#values),*)
                })
            }
            Payload::Fields(section) => read_section(&quote!(Self::#ident), section),
        };
        if index + 1 == variants.len() {
            quote!(_ => #value)
        } else {
            quote!(#index => #value,)
        }
    });
    arms.collect()
}

/// A variable for each field of a tuple struct or variant.
fn bindings(value: &Field<'_>) -> Vec<Ident> {
    let count = value.items.len().max(1);
    (0..count).map(|n| format_ident!("__{n}")).collect()
}

/// Writes the variables of [`bindings`] for a tuple struct or variant with several fields.
fn write_tuple(tuple: &Field<'_>) -> TokenStream {
    let items = tuple.items.iter().map(|item| constant_name(item.id));
    let values = bindings(tuple);
    quote!(__c::write_tuple(&[#(Self::#items),*], &[#(#values),*]))
}

fn fill_slots(fields: &[Field<'_>]) -> TokenStream {
    let types = fields.iter().map(|field| &field.ty);
    let places = (0..fields.len()).map(Literal::usize_unsuffixed);
    quote! {
        let mut __slots = (#(__c::None::<#types>,)*);
        // Unlike `?`, this instantiates nothing for each struct.
        if let __c::Err(__invalid) = __c::fields(__input, &mut [#(&mut __slots.#places),*]) {
            return __c::Err(__invalid);
        }
    }
}

fn read_section(path: &TokenStream, section: &Section<'_>) -> TokenStream {
    let fill = fill_slots(&section.fields);
    let idents = section.fields.iter().map(|field| field.ident);
    let places = (0..section.fields.len()).map(Literal::usize_unsuffixed);
    let skipped = section.skipped.iter().map(|field| {
        let (ident, value) = (field.ident, skipped_value(field));
        quote!(#ident: #value)
    });
    quote!({
        #fill
        #path { #(#idents: __c::take(&mut __slots.#places),)* #(#skipped,)* }
    })
}

/// A skipped field need not be a setting, so nothing can read a literal for it: it is Rust.
fn skipped_value(field: &Field<'_>) -> TokenStream {
    let given = field
        .attrs
        .arg("default")
        .and_then(|arg| arg.value.as_ref());
    match (&field.attrs.default, given) {
        _ if field.attrs.broken => quote!(__c::take(&mut __c::None)),
        (Some(DefaultAttr::Literal(_)), Some(text)) if text.string().is_some() => {
            quote!(::core::convert::From::from(#text))
        }
        (_, Some(value)) => quote!(#value),
        (_, None) => field::default_of_type(field),
    }
}

pub fn write(item: &Item<'_>) -> TokenStream {
    let shape = quote!(&<Self as __c::Setting>::SHAPE);
    match &item.body {
        Body::Section(section) => {
            let constant = constant_name(section.id);
            let idents = section.fields.iter().map(|field| field.ident);
            quote!(__c::write_section(&Self::#constant, &[#(&self.#idents),*]))
        }
        Body::Transparent(tuple) if !tuple.items.is_empty() => {
            let (values, write) = (bindings(tuple), write_tuple(tuple));
            quote!(let Self(#(#values),*) = self; #write)
        }
        Body::Transparent(inner) => {
            let constant = constant_name(inner.id);
            quote!((Self::#constant.codec.write)(&self.0))
        }
        Body::Choices(variants) | Body::Union(variants) => {
            let arms = variants.iter().enumerate().map(|(index, variant)| {
                let ident = variant.ident;
                let members: Vec<_> = match &variant.payload {
                    Payload::Unit => Vec::new(),
                    Payload::Value(tuple) if !tuple.items.is_empty() => {
                        let (values, write) = (bindings(tuple), write_tuple(tuple));
                        return quote! {
                            Self::#ident(#(#values),*) =>
                                __c::write_tuple_variant(&Self::__CONFIG_DEF_UNION, #index, #write),
                        };
                    }
                    Payload::Value(_) => vec![quote!(0)],
                    Payload::Fields(section) => (section.fields.iter())
                        .map(|Field { ident, .. }| quote!(#ident))
                        .collect(),
                };
                let values: Vec<_> = (0..members.len()).map(|n| format_ident!("__{n}")).collect();
                quote! {
                    Self::#ident { #(#members: #values,)* .. } =>
                        __c::write_variant(#shape, #index, &[#(#values),*]),
                }
            });
            quote!(match self { #(#arms)* })
        }
        Body::Refused => quote!(::core::unreachable!()),
    }
}
