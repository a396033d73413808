//! The body of `Setting::write`.

use super::{bindings, constant_name};
use crate::model::{Body, Field, Item, Payload, Variant};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

pub fn body(item: &Item<'_>) -> TokenStream {
    let of_self = |field: &Field<'_>| {
        let ident = field.ident;
        quote!(&self.#ident)
    };
    match &item.body {
        Body::Section(section) => {
            let constant = constant_name(section.id);
            let values = section.fields.iter().map(of_self);
            let output = quote!(__c::write_section(&Self::#constant, &[#(#values),*]));
            with_skipped(output, &section.skipped, of_self)
        }
        Body::Transparent(tuple, _) if !tuple.items.is_empty() => {
            let (values, write) = (bindings(tuple), write_tuple(tuple));
            quote!(let Self(#(#values),*) = self; #write)
        }
        Body::Transparent(inner, skipped) => {
            let constant = constant_name(inner.id);
            let value = inner.ident.map_or(quote!(&self.0), |_| of_self(inner));
            with_skipped(
                quote!((Self::#constant.codec.write)(#value)),
                skipped,
                of_self,
            )
        }
        Body::Converted(field) => {
            let constant = constant_name(field.id);
            quote!((Self::#constant.codec.write)(self))
        }
        Body::Choices(variants) => {
            let arms = (variants.iter()).map(
                |Variant { ident, name, .. }| quote!(Self::#ident {} => __c::write_choice(#name),),
            );
            match_self(item, arms)
        }
        Body::Union(variants) => match_self(item, variants.iter().enumerate().map(arm)),
        Body::Refused => quote!(::core::unreachable!()),
    }
}

fn match_self(item: &Item<'_>, arms: impl Iterator<Item = TokenStream>) -> TokenStream {
    let skipped = (!item.skipped_variants.is_empty()).then(|| {
        let original = original(&quote!(self));
        quote!(_ => __c::write_skipped_variant::<Self>(#original),)
    });
    quote!(match self { #(#arms)* #skipped })
}

fn arm((index, variant): (usize, &Variant<'_>)) -> TokenStream {
    let (ident, union) = (variant.ident, quote!(&Self::__CONFIG_DEF_UNION));
    match &variant.payload {
        Payload::Unit => quote!(Self::#ident {} => __c::write_variant(#union, #index, &[]),),
        Payload::Value(value) if value.items.is_empty() => {
            quote!(Self::#ident(__0) => __c::write_variant(#union, #index, &[__0]),)
        }
        Payload::Value(tuple) => {
            let (values, write) = (bindings(tuple), write_tuple(tuple));
            quote!(Self::#ident(#(#values),*) => __c::write_tuple_variant(#union, #index, #write),)
        }
        Payload::Fields(section) => {
            let bound = |field: &Field<'_>| {
                let variable = format_ident!("__{}", field.id);
                quote!(#variable)
            };
            let all = || section.fields.iter().chain(&section.skipped);
            let (members, variables) = (all().map(|field| field.ident), all().map(bound));
            let values = section.fields.iter().map(bound);
            let output = quote!(__c::write_variant(#union, #index, &[#(#values),*]));
            let output = with_skipped(output, &section.skipped, bound);
            quote!(Self::#ident { #(#members: #variables),* } => { #output })
        }
    }
}

/// Writes the variables of [`bindings`] for a tuple struct or variant with several fields.
fn write_tuple(tuple: &Field<'_>) -> TokenStream {
    let items = tuple.items.iter().map(|item| constant_name(item.id));
    let values = bindings(tuple);
    quote!(__c::write_tuple(&[#(Self::#items),*], &[#(#values),*]))
}

/// Adds the originals of the skipped fields to an output. `value` gives a reference to a field.
fn with_skipped(
    output: TokenStream,
    skipped: &[Field<'_>],
    value: impl Fn(&Field<'_>) -> TokenStream,
) -> TokenStream {
    if skipped.is_empty() {
        return output;
    }
    let ids = skipped.iter().map(|field| field.id);
    let originals = skipped.iter().map(|field| original(&value(field)));
    quote! {
        let mut __output = #output;
        #(__c::keep_skipped::<Self>(&mut __output, #ids, #originals);)*
        __output
    }
}

pub fn original(value: &TokenStream) -> TokenStream {
    quote!(__c::keeper(#value).step().original(#value))
}
