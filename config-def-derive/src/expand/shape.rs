//! The `const` description of a struct or an enum.

use super::{call_at, constant_name, field, option};
use crate::model::{Body, Item, Payload, Section, Variant, rust_name};
use proc_macro2::TokenStream;
use quote::quote;

pub fn of(item: &Item<'_>) -> TokenStream {
    let variants = item.variants().iter().map(variant);
    let kind = match &item.body {
        Body::Section(section) => {
            let section = constant_name(section.id);
            quote!(Section(&Self::#section))
        }
        Body::Choices(_) => quote!(Enum(__c::Choices::Derived(const { &[#(#variants),*] }))),
        Body::Union(_) => {
            let tag = option(item.attrs.tag.as_ref());
            let union = quote!(__c::Union { tag: #tag, variants: &[#(#variants),*] });
            return quote!(__c::union(const { &#union }));
        }
        Body::Transparent(field) => {
            let field = constant_name(field.id);
            return quote!(Self::#field.codec.shape);
        }
        Body::Refused => quote!(Any),
    };
    quote!(__c::Shape::of(__c::Kind::#kind))
}

pub fn section(item: &Item<'_>, section: &Section<'_>) -> TokenStream {
    let Section { doc, dotted, .. } = section;
    let (constant, ident) = (constant_name(section.id), rust_name(section.ident));
    let fields = section.fields.iter().map(|field| constant_name(field.id));
    let env_prefix = option(item.attrs.env_prefix.as_ref());
    let late_check = option(item.is_generic().then(|| quote!(__c::faults)));
    let validate = item.attrs.validate.as_ref();
    let validate = option(validate.map(field::validate_self));
    let finish = option(item.attrs.finish.as_ref().map(|function| {
        let arguments = quote!(__value, __hooks, #function);
        let call = call_at(function, quote!(finish::<Self>), arguments);
        quote!(|__value, __hooks| #call)
    }));
    quote! {
        const #constant: __c::Section = __c::Section {
            ident: #ident,
            doc: #doc,
            fields: &[#(Self::#fields),*],
            env_prefix: #env_prefix,
            dotted: #dotted,
            late_check: #late_check,
            validate: #validate,
            finish: #finish,
        };
    }
}

fn variant(variant: &Variant<'_>) -> TokenStream {
    let Variant { name, doc, .. } = variant;
    let (ident, aliases) = (rust_name(variant.ident), &variant.attrs.aliases);
    let deprecated = option(variant.attrs.deprecated.as_ref());
    let payload = match &variant.payload {
        Payload::Unit => quote!(Unit),
        Payload::Value(field) => {
            let field = constant_name(field.id);
            quote!(Value(&Self::#field))
        }
        Payload::Fields(section) => {
            let section = constant_name(section.id);
            quote!(Fields(&Self::#section))
        }
    };
    quote! {
        __c::Variant {
            ident: #ident,
            name: #name,
            aliases: &[#(#aliases),*],
            doc: #doc,
            deprecated: #deprecated,
            payload: __c::Payload::#payload,
        }
    }
}
