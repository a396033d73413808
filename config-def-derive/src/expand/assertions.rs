//! The checks that need a field's type. Only a free constant is evaluated by `cargo check`, and
//! each stops at its first panic, so every checked attribute has one.

use super::members::Members;
use super::{adapter, call_at, constant_name};
use crate::attr::{Arg, Literal, Value};
use crate::model::{Body, Field, Item, Payload};
use crate::tokens::replace_self;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use std::str::FromStr;

pub fn of(item: &Item<'_>) -> TokenStream {
    let mut output = TokenStream::new();
    if item.is_generic() || matches!(item.body, Body::Transparent(..)) {
        return output;
    }
    if let Body::Section(section) = &item.body {
        output.extend(names(item, 0, &section.fields));
    }
    let has_internal_tag = item.attrs.tag.is_some() && item.attrs.content.is_none();
    for (index, variant) in item.variants().iter().enumerate() {
        match &variant.payload {
            Payload::Fields(section) => output.extend(names(item, index, &section.fields)),
            Payload::Value(field) if has_internal_tag && !field.attrs.broken => {
                output.extend(assertion(item, field, &field.ty, &quote!(Payload)));
                output.extend(names(item, index, variant.payload.fields()));
            }
            _ => {}
        }
    }
    for field in item.fields().filter(|field| !field.attrs.broken) {
        for arg in &field.attrs.args {
            if let Some(topic) = topic(item, field, arg) {
                output.extend(assertion(item, field, arg, &topic));
            }
        }
    }
    output
}

/// For `impl_default`, a call for each field that fails if the field has no default.
pub fn of_defaults(item: &Item<'_>, owner: &TokenStream) -> Vec<TokenStream> {
    let fields = item.sections().into_iter().flat_map(|it| &it.fields);
    let call = |field: &Field<'_>| {
        let constant = constant_name(field.id);
        let mut outline = adapter::outline_or_none(field, &quote!(innermost));
        if !item.is_generic() {
            outline = replace_self(&outline, item.ident);
        }
        let arguments = quote!(&#owner::#constant, &#outline);
        call_at(field.ident, quote!(assert_default), arguments)
    };
    fields.filter(|it| !it.attrs.broken).map(call).collect()
}

fn assertion(
    item: &Item<'_>,
    field: &Field<'_>,
    at: impl ToTokens,
    topic: &TokenStream,
) -> TokenStream {
    let (ident, constant) = (item.ident, constant_name(field.id));
    let arguments = quote!(&#ident::#constant, __c::Topic::#topic);
    let call = call_at(at, quote!(assert_field), arguments);
    quote!(const _: () = #call;)
}

/// Finds the clashes among `fields` once, and reports each on its field.
fn names(item: &Item<'_>, variant: usize, fields: &[Field<'_>]) -> TokenStream {
    let (ident, count) = (item.ident, fields.len());
    let outline = quote!(&<#ident as __c::Setting>::OUTLINE);
    let assertions = fields.iter().enumerate().map(|(place, field)| {
        let constant = constant_name(field.id);
        let arguments = quote!(&#ident::#constant, &__CLASHES[#place]);
        let at = match field.ident {
            Some(ident) => ident.to_token_stream(),
            None => field.ty.to_token_stream(),
        };
        let call = call_at(at, quote!(assert_name), arguments);
        quote!(const _: () = #call;)
    });
    quote! {
        const _: () = {
            #[allow(long_running_const_eval)]
            const __CLASHES: &[__c::Option<__c::Clash>] =
                &__c::clashes::<{ __c::room(#outline, #variant) }, #count>(#outline, #variant);
            #(#assertions)*
        };
    }
}

fn topic(item: &Item<'_>, field: &Field<'_>, arg: &Arg) -> Option<TokenStream> {
    let is_first = |names: &[&str]| {
        let first = names.iter().find_map(|name| field.attrs.arg(name));
        first.is_some_and(|first| std::ptr::eq(first, arg))
    };
    Some(match arg.name.as_str() {
        "range" => quote!(Range),
        "length" => quote!(Length),
        "one_of" => quote!(OneOf),
        "ignore_case" => quote!(IgnoreCase),
        "pattern" => quote!(Pattern),
        "exclude" => quote!(Exclude),
        "unit" => quote!(Unit),
        "none" => quote!(None),
        "merge" => quote!(Merge),
        "flatten" => quote!(Flatten),
        "env" if is_first(&["env"]) => quote!(Env),
        "count" => quote!(Count),
        "default_doc" => quote!(DefaultDoc),
        "flag" | "short" if is_first(&["flag", "short"]) => quote!(Flag),
        "default" => {
            let hints = hints(item, field, arg.value.as_ref()?)?;
            quote!(Default(#hints))
        }
        "example" => {
            let hints = hints(item, field, arg.value.as_ref()?)?;
            quote!(Example(#hints))
        }
        "bare" => {
            let hints = hints(item, field, arg.value.as_ref()?)?;
            quote!(Bare(#hints))
        }
        _ => return None,
    })
}

/// `None` for an expression that no constant can judge.
fn hints(item: &Item<'_>, field: &Field<'_>, value: &Value) -> Option<TokenStream> {
    let (literal, variants) = (value.literal(), value.variants());
    let exclude = &field.attrs.exclude;
    if literal.is_none() && (variants.is_empty() || exclude.is_empty()) {
        return None;
    }
    let excluded = exclude.iter().flat_map(Value::variants);
    let none = field.attrs.none.as_deref();
    let fails = |parses: fn(&str) -> bool| {
        let passes = |item: &str| item.is_empty() || Some(item) == none || parses(item);
        literal.as_ref().is_some_and(|it| !all_items(it, &passes))
    };
    let bits = ADDRESSES.into_iter().rev().map(fails).map(u8::from);
    let not_addresses = bits.fold(0, |bits, bit| bits << 1 | bit);
    let outline = adapter::outline(field, &quote!(innermost));
    let mut hints = Members::default();
    hints.set("outline", outline.map(|it| replace_self(&it, item.ident)));
    hints.set("not_addresses", Some(not_addresses));
    hints.list("variants", variants);
    hints.list("excluded", excluded);
    Some(hints.into_value("Hints"))
}

/// `FromStr` is not `const`, so the macro parses. The order is that of the runtime's `Address`.
const ADDRESSES: [fn(&str) -> bool; 6] = [
    parses::<IpAddr>,
    parses::<Ipv4Addr>,
    parses::<Ipv6Addr>,
    parses::<SocketAddr>,
    parses::<SocketAddrV4>,
    parses::<SocketAddrV6>,
];

fn parses<T: FromStr>(text: &str) -> bool {
    text.parse::<T>().is_ok()
}

fn all_items(literal: &Literal, passes: &dyn Fn(&str) -> bool) -> bool {
    match literal {
        Literal::List(items) => items.iter().all(|item| all_items(item, passes)),
        // A JSON array is left to the load.
        Literal::Text(text) if text.contains('"') || text.trim() == "[]" => true,
        Literal::Text(text) => text.split(',').map(str::trim).all(passes),
    }
}
