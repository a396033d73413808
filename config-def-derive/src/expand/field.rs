//! The `const` description of a field.

use super::members::Members;
use super::{adapter, call_at, constant_name, option};
use crate::attr::{DefaultAttr, Literal, Range, Reading, Value};
use crate::model::{Field, Item};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

pub fn constant(item: &Item<'_>, field: &Field<'_>) -> TokenStream {
    let Field { name, doc, .. } = field;
    let (constant, ident) = (constant_name(field.id), field.rust_name());
    if field.attrs.broken {
        return quote!(const #constant: __c::Field = __c::stand_in(#ident););
    }
    let (codec, default) = (
        adapter::codec(item, field),
        default_value(field, field.attrs.default.as_ref()),
    );
    let (rules, extra) = (rules(item, field), extra(item, field));
    quote! {
        const #constant: __c::Field = __c::Field {
            ident: #ident,
            name: #name,
            doc: #doc,
            codec: #codec,
            default: #default,
            rules: #rules,
            extra: #extra,
        };
    }
}

/// The `DefaultValue` for a `default` or an `example`.
fn default_value(field: &Field<'_>, given: Option<&DefaultAttr>) -> TokenStream {
    let value = match given {
        None => return quote!(__c::DefaultValue::None),
        Some(DefaultAttr::Literal(value)) => {
            let value = literal(value);
            return quote!(__c::DefaultValue::Literal(#value));
        }
        Some(DefaultAttr::Trait) => default_of_type(field),
        Some(DefaultAttr::Expression(value)) => quote!(#value),
    };
    let ty = &field.ty;
    let give = quote!(Receiver::give::<#ty>);
    let give = call_at(&value, give, quote!(__receiver, #value));
    quote!(__c::DefaultValue::Expression(|__receiver| #give))
}

pub fn default_of_type(field: &Field<'_>) -> TokenStream {
    let ty = &field.ty;
    quote!(<#ty as __c::Default>::default())
}

fn literal(value: &Literal) -> TokenStream {
    match value {
        Literal::Text(text) => quote!(__c::Literal::Text(#text)),
        Literal::List(items) => {
            let items = items.iter().map(literal);
            quote!(__c::Literal::List(&[#(#items),*]))
        }
    }
}

fn rules(item: &Item<'_>, field: &Field<'_>) -> TokenStream {
    let Field { ty, attrs, .. } = field;
    let held = |value: &Value| call_at(value, quote!(held::<#ty, _, _>), quote!(#value));
    let written = |value: &Value| {
        let value = held(value);
        quote!(#value.written())
    };
    let count = |value: &Value| quote!(__c::count(#value));
    let constant = constant_name(field.id);
    let opaque = match attrs.reading {
        Reading::ByType if !item.is_serde() => quote!(false),
        Reading::ByType | Reading::Adapter(_) => quote!(__c::is_opaque(&Self::#constant)),
        Reading::Parse(_) | Reading::From(_) | Reading::Deserialize(_) => quote!(true),
    };
    let validate = (attrs.validate.iter()).map(|f| validate(&quote!(#ty), &opaque, f));
    let validator = attrs.validator.iter().map(|validator| {
        let borrowed = quote_spanned!(validator.span()=> &(#validator));
        let arguments = quote!(__value, #opaque, #borrowed);
        let run = call_at(validator, quote!(run_validator::<#ty, _, _>), arguments);
        let describe = quote!(describe::<#ty, _, _>);
        let describe = call_at(validator, describe, borrowed);
        quote!(__c::Check { run: |__value| #run, describe: __c::Some(|| #describe) })
    });

    let mut rules = Members::default();
    rules.some("range", attrs.range.as_ref().map(|r| range(r, written)));
    rules.some("length", attrs.length.as_ref().map(|r| range(r, count)));
    rules.set("one_of", attrs.one_of.as_ref().map(one_of));
    rules.some("ignore_case", attrs.ignore_case);
    rules.some("pattern", attrs.pattern.as_ref());
    rules.list("exclude", attrs.exclude.iter().map(|v| bound(v, written)));
    rules.list("checks", validate.chain(validator));
    rules.into_option("Rules")
}

/// The `Check` for the `validate` function of a struct.
pub fn validate_self(function: &Value) -> TokenStream {
    validate(&quote!(Self), &quote!(false), function)
}

fn validate(ty: &TokenStream, opaque: &TokenStream, function: &Value) -> TokenStream {
    let typed = match function.untyped_closure() {
        Some((parameter, body)) => quote!(|#parameter: &#ty| #(#body)*),
        None => quote!(#function),
    };
    let arguments = quote!(__value, #opaque, #typed);
    let run = call_at(function, quote!(run_function::<#ty, _, _, _>), arguments);
    quote!(__c::Check { run: |__value| #run, describe: __c::None })
}

fn range(range: &Range, write: impl Fn(&Value) -> TokenStream) -> TokenStream {
    let [start, end] = [&range.start, &range.end]
        .map(|value| option(value.as_ref().map(|value| bound(value, &write))));
    let end_included = range.end_included;
    quote!(__c::Range { start: #start, end: #end, end_included: #end_included })
}

fn bound(value: &Value, write: impl Fn(&Value) -> TokenStream) -> TokenStream {
    if let Some(text) = value.text() {
        return quote!(__c::Bound::Literal(#text));
    }
    let written = write(value);
    quote!(__c::Bound::Expression(|| #written))
}

fn one_of(value: &Value) -> TokenStream {
    let Some(items) = value.items() else {
        return quote!(&#value);
    };
    let items = items.iter().map(|item| match item.text() {
        Some(text) => quote!(#text),
        None => quote!(#item),
    });
    quote!(&[#(#items),*])
}

fn extra(item: &Item<'_>, field: &Field<'_>) -> TokenStream {
    let attrs = &field.attrs;
    let aliases = (attrs.aliases.iter())
        .map(|(name, deprecated)| quote!(__c::Alias { name: #name, deprecated: #deprecated }));
    let advice = |function: &Value| {
        let call = call_at(
            function,
            quote!(advise::<Self, _>),
            quote!(__values, #function),
        );
        quote!(|__values| #call)
    };

    let mut extra = Members::default();
    extra.list("aliases", aliases);
    extra.some("deprecated", attrs.deprecated.as_ref());
    extra.flag("always_env", attrs.always_env);
    extra.list("variables", &attrs.variables);
    extra.some("unit", attrs.unit.as_ref());
    extra.some("none", attrs.none.as_ref());
    extra.some("secret", attrs.secret);
    extra.variant("merge", "Merge", attrs.merge);
    extra.flag("default_is_fallback", item.is_serde());
    extra.flag("keeps_references", attrs.keeps_references);
    extra.flag("trusted", attrs.trusted);
    extra.flag("restart", attrs.restart);
    extra.variant("importance", "Importance", attrs.importance);
    extra.some("group", attrs.group.as_ref());
    extra.some("order", attrs.order);
    extra.variant("width", "Width", attrs.width);
    extra.some("display_name", attrs.display_name.as_ref());
    extra.flag("internal", attrs.internal);
    extra.some("since", attrs.since.as_ref());
    let example = attrs.example.as_ref();
    extra.set("example", example.map(|_| default_value(field, example)));
    extra.some("default_doc", attrs.default_doc.as_ref());
    extra.list(
        "dependents",
        attrs.dependents.iter().filter_map(Value::word),
    );
    extra.some("recommend", attrs.recommend.as_ref().map(advice));
    extra.some("visible", attrs.visible.as_ref().map(advice));
    extra.list("flags", &attrs.flags);
    extra.some("short", attrs.short);
    extra.some("bare", attrs.bare.as_ref());
    extra.flag("count", attrs.count);
    extra.into_option("Extra")
}
