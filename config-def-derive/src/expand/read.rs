//! The body of `Setting::read`.

use super::{bindings, constant_name, field};
use crate::attr::DefaultAttr;
use crate::model::{Body, Field, Item, Payload, Section, Variant};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

pub fn body(item: &Item<'_>) -> TokenStream {
    let attrs = &item.attrs;
    let read = match &item.body {
        Body::Section(section) => {
            let value = section_value(&quote!(Self), section);
            if attrs.validate.is_some() || attrs.finish.is_some() {
                quote!(let __value = #value; __c::complete(__input, __value))
            } else {
                quote!(__c::Ok(#value))
            }
        }
        Body::Transparent(inner, skipped) => {
            let (constant, ty, values) = (constant_name(inner.id), &inner.ty, bindings(inner));
            let skipped = skipped.iter().map(|it| skipped_member(&quote!(Self), it));
            let value = match inner.ident {
                Some(ident) => quote!(Self { #ident: __0, #(#skipped,)* }),
                None => quote!(Self(#(#values),*)),
            };
            let value = quote!({
                let (#(#values),*) = __c::read_inner::<#ty>(__input, &Self::#constant)?;
                #value
            });
            validated(item, &value)
        }
        Body::Converted(field) => {
            let constant = constant_name(field.id);
            validated(
                item,
                &quote!(__c::read_converted::<Self>(__input, &Self::#constant)?),
            )
        }
        Body::Choices(variants) => {
            let arms = arms(variants);
            quote!(__c::Ok(match __c::choice(__input)? { #arms }))
        }
        Body::Union(variants) => {
            let arms = arms(variants);
            let read =
                quote!(__c::variant(__input, |__input, __index| __c::Ok(match __index { #arms })));
            match item.null_variant {
                Some((unit, _)) => {
                    quote!(if __c::is_null(__input) { __c::Ok(Self::#unit {}) } else { #read })
                }
                None => read,
            }
        }
        Body::Refused => quote!(::core::unreachable!()),
    };
    if item.skipped_variants.is_empty() {
        read
    } else {
        quote!(__c::read_exact(__input, |__input| #read))
    }
}

/// Runs the `validate` function of a type that reads as another.
fn validated(item: &Item<'_>, value: &TokenStream) -> TokenStream {
    let check = item.attrs.validate.iter().map(field::validate_self);
    quote! {
        let __value = #value;
        #(__c::check_wrapper(__input, &__value, #check)?;)*
        __c::Ok(__value)
    }
}

/// The arms of a `match` on the index of a variant.
fn arms(variants: &[Variant<'_>]) -> TokenStream {
    let arms = variants.iter().enumerate().map(|(index, variant)| {
        let ident = variant.ident;
        let value = match &variant.payload {
            Payload::Unit => quote!(Self::#ident {}),
            Payload::Value(field) => {
                let (fill, values) = (fill_slots(variant.payload.fields()), bindings(field));
                quote!({
                    #fill
                    let (#(#values),*) = __c::take(&mut __slots.0);
                    Self::#ident(#(#values),*)
                })
            }
            Payload::Fields(section) => section_value(&quote!(Self::#ident), section),
        };
        if index + 1 == variants.len() {
            quote!(_ => #value)
        } else {
            quote!(#index => #value,)
        }
    });
    arms.collect()
}

/// Reads the fields into `__slots`, a tuple with an `Option` for each.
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

fn section_value(path: &TokenStream, section: &Section<'_>) -> TokenStream {
    let fill = fill_slots(&section.fields);
    let idents = section.fields.iter().map(|field| field.ident);
    let places = (0..section.fields.len()).map(Literal::usize_unsuffixed);
    let skipped = section.skipped.iter().map(|it| skipped_member(path, it));
    quote!({
        #fill
        #path { #(#idents: __c::take(&mut __slots.#places),)* #(#skipped,)* }
    })
}

/// A skipped field need not be a setting, so nothing can read a literal for it: its default is Rust.
fn skipped_member(path: &TokenStream, field: &Field<'_>) -> TokenStream {
    let Field {
        ident,
        ty,
        id,
        attrs,
        ..
    } = field;
    let given = attrs.arg("default").and_then(|arg| arg.value.as_ref());
    let default = match (&attrs.default, given) {
        _ if attrs.broken => quote!(__c::take(&mut __c::None)),
        (Some(DefaultAttr::Literal(_)), Some(text)) if text.string().is_some() => {
            quote!(::core::convert::From::from(#text))
        }
        (Some(DefaultAttr::Expression(value)), _) | (_, Some(value)) => quote!(#value),
        (_, None) => field::default_of_type(field),
    };
    // The guard keeps the last arm reachable in a struct too.
    let place = quote!(|__owner| match __owner {
        #path { #ident: __field, .. } if true => __c::Some(__field),
        _ => __c::None,
    });
    let keep = match &attrs.default {
        Some(DefaultAttr::Expression(_)) if !attrs.broken => {
            let original = super::write::original(&quote!(__value));
            quote!(__c::Some(|__value: &#ty| #original))
        }
        _ => quote!(__c::None),
    };
    quote!(#ident: __c::skipped::<Self, #ty>(__input, #id, #place, || #default, #keep)?)
}
