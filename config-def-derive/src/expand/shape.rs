//! The `const` description of a struct or an enum.

use super::members::Members;
use super::{adapter, call_at, constant_name, field, option};
use crate::attr::ItemAttrs;
use crate::model::{Body, Field, Item, Payload, Section, Variant, rust_name};
use proc_macro2::TokenStream;
use quote::quote;

/// The value of `Setting::SHAPE`.
pub fn of(item: &Item<'_>) -> TokenStream {
    let kind = match &item.body {
        Body::Section(section) => {
            let section = constant_name(section.id);
            quote!(Section(__c::Lazy::of::<Self>(|| &Self::#section)))
        }
        Body::Choices(variants) => {
            let variants = variants.iter().map(|it| variant(item, it));
            quote!(Enum(__c::Choices::Derived(const { &[#(#variants),*] })))
        }
        Body::Union(_) => quote!(Union(__c::Lazy::of::<Self>(|| &Self::__CONFIG_DEF_UNION))),
        Body::Transparent(field, _) | Body::Converted(field) => {
            let field = constant_name(field.id);
            let has_check = item.attrs.validate.is_some();
            return quote!(Self::#field.codec.shape.checked_if(#has_check));
        }
        Body::Refused => quote!(Any),
    };
    quote!(__c::Shape::of(__c::Kind::#kind))
}

/// The items of `Setting` that give the type's outline, if it has one.
pub fn outline(item: &Item<'_>) -> Option<TokenStream> {
    let of_fields = |fields: &[Field<'_>]| {
        let has_outline = |field: &Field<'_>| adapter::outline(field, &quote!(in_place)).is_some();
        let count = fields
            .iter()
            .rposition(has_outline)
            .map_or(0, |last| last + 1);
        let outlines = fields[..count]
            .iter()
            .map(|it| adapter::outline_or_none(it, &quote!(in_place)));
        quote!(&[#(#outlines),*])
    };
    let outline = match &item.body {
        Body::Section(section) => {
            let (constant, fields) = (constant_name(section.id), of_fields(&section.fields));
            quote!(Section(&Self::#constant, #fields))
        }
        Body::Union(variants) => {
            let fields = variants.iter().map(|it| of_fields(it.payload.fields()));
            quote!(Union(&Self::__CONFIG_DEF_UNION, &[#(#fields),*]))
        }
        Body::Transparent(field, _) => {
            let in_place = adapter::outline_or_none(field, &quote!(in_place));
            let innermost = adapter::outline_or_none(field, &quote!(innermost));
            return Some(quote! {
                const OUTLINE: __c::Outline = #in_place;
                const INNERMOST: __c::Outline = #innermost;
            });
        }
        Body::Choices(_) | Body::Converted(_) | Body::Refused => return None,
    };
    Some(quote!(const OUTLINE: __c::Outline = __c::Outline::#outline;))
}

pub fn section(item: &Item<'_>, section: &Section<'_>) -> TokenStream {
    let (attrs, constant) = (&item.attrs, constant_name(section.id));
    let fields = section.fields.iter().map(|field| constant_name(field.id));
    let shorthand = attrs.shorthand.as_ref();
    let removed = (attrs.removed.iter())
        .map(|(key, advice)| quote!(__c::Removed { key: #key, advice: #advice }));
    let finish = attrs.finish.as_ref().map(|function| {
        let arguments = quote!(__value, __hooks, #function);
        let call = call_at(function, quote!(finish::<Self>), arguments);
        quote!(|__value, __hooks| #call)
    });

    let mut members = Members::default();
    members.set("ident", Some(rust_name(section.ident)));
    members.set("doc", Some(&section.doc));
    members.list("fields", fields.map(|field| quote!(Self::#field)));
    members.some("env_prefix", attrs.env_prefix.as_ref());
    members.flag("dotted", section.dotted);
    members.some("shorthand", shorthand.and_then(|it| section.position(it)));
    members.flag(
        "serde_ignores_unknown_keys",
        item.is_serde() && !attrs.deny_unknown_fields,
    );
    members.list("removed", removed);
    members.some("late_check", item.is_generic().then(|| quote!(__c::faults)));
    members.some(
        "validate",
        attrs.validate.as_ref().map(field::validate_self),
    );
    members.some("finish", finish);
    let value = members.into_value("Section");
    quote!(const #constant: __c::Section = #value;)
}

/// The constant that describes an enum with data.
pub fn union(item: &Item<'_>) -> Option<TokenStream> {
    let Body::Union(variants) = &item.body else {
        return None;
    };
    let tagging = tagging(&item.attrs);
    let variants = variants.iter().map(|it| variant(item, it));
    let null_after = option(item.null_variant.map(|(_, before)| before));
    Some(quote! {
        const __CONFIG_DEF_UNION: __c::Union = __c::Union {
            id: __c::TypeId::of::<Self>(),
            tagging: __c::Tagging::#tagging,
            variants: &[#(#variants),*],
            null_after: #null_after,
        };
    })
}

fn tagging(attrs: &ItemAttrs) -> TokenStream {
    match (&attrs.tag, &attrs.content) {
        (Some(tag), Some(content)) => quote!(Adjacent { tag: #tag, content: #content }),
        (Some(tag), None) => quote!(Internal { tag: #tag }),
        (None, _) if attrs.untagged => quote!(Untagged),
        (None, _) => quote!(External),
    }
}

fn variant(item: &Item<'_>, variant: &Variant<'_>) -> TokenStream {
    let Variant { name, doc, .. } = variant;
    let (ident, aliases) = (rust_name(variant.ident), &variant.attrs.aliases);
    let deprecated = option(variant.attrs.deprecated.as_ref());
    let (other, is_serde) = (variant.attrs.other, item.is_serde());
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
            takes_other_names: #other,
            is_serde: #is_serde,
            payload: __c::Payload::#payload,
        }
    }
}
