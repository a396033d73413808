//! Writes the impls. All paths start at `__c`, the runtime's private module.
//!
//! Each field is a constant of its own. A mistake in one then leaves the checks of the others
//! running, and the compiler never meets a body that grows with every attribute of the struct.

mod adapter;
mod assertions;
mod bounds;
mod field;
mod members;
mod read;
mod shape;
mod write;

use crate::model::{Body, Field, Item};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};

pub fn item(item: &Item<'_>) -> TokenStream {
    let ident = item.ident;
    let krate = match &item.attrs.krate {
        Some(path) => quote!(#path),
        None => quote!(::config_def),
    };
    let (parameters, arguments, _) = item.generics.split_for_impl();
    let parameters = quote!(#parameters);
    let bounds = bounds::where_clause(item);
    let target = quote!(#ident #arguments #bounds);

    let fields = item.fields().map(|it| field::constant(item, it));
    let sections = item.sections().into_iter();
    let sections = sections.map(|section| shape::section(item, section));
    let (shape, read, write) = (shape::of(item), read::body(item), write::body(item));
    let (union, outline) = (shape::union(item), shape::outline(item));
    let is_root = match item.body {
        Body::Section(_) | Body::Converted(_) | Body::Refused => true,
        Body::Union(_) => !item.attrs.untagged,
        Body::Transparent(..) | Body::Choices(_) => false,
    };
    let root = is_root.then(|| {
        quote! {
            #[automatically_derived]
            impl #parameters __c::ConfigDef for #target {}
        }
    });
    let default = struct_default(item);
    let functions =
        (item.fields()).filter_map(|it| adapter::function_impl(it, &parameters, &target));
    let impl_default = impl_default(item, &parameters, &target);
    let assertions = assertions::of(item);
    quote! {
        const _: () = {
            use #krate::__private::{self as __c, NoOutline as _, WriteStrum as _};

            #[doc(hidden)]
            impl #parameters #target {
                #(#fields)*
                #(#sections)*
                #union
                #default
            }

            #[automatically_derived]
            impl #parameters __c::Setting for #target {
                const SHAPE: __c::Shape = #shape;
                #outline

                fn read(__input: &mut __c::Input<'_>) -> __c::Result<Self, __c::Invalid> {
                    #read
                }

                fn write(&self) -> __c::Output {
                    #write
                }
            }

            #root
            #(#functions)*
            #impl_default
            #assertions
        };
    }
}

/// The function that makes the struct's `default`, and takes it apart for its fields.
fn struct_default(item: &Item<'_>) -> Option<TokenStream> {
    let (default, parts) = (item.attrs.default.as_ref()?, &item.default_parts);
    Some(quote! {
        fn __config_def_parts() -> __c::Parts {
            let __whole: Self = #default;
            __c::Parts::from([#(__c::Some(__c::Box::new(__whole.#parts) as _)),*])
        }
    })
}

fn impl_default(
    item: &Item<'_>,
    parameters: &TokenStream,
    target: &TokenStream,
) -> Option<TokenStream> {
    if !item.attrs.impl_default || !matches!(item.body, Body::Section(_)) {
        return None;
    }
    // A constant outside of the impl cannot name a generic type, so that is checked when it is used.
    let (inside, outside) = match item.is_generic() {
        true => (assertions::of_defaults(item, &quote!(Self)), Vec::new()),
        false => (
            Vec::new(),
            assertions::of_defaults(item, &item.ident.to_token_stream()),
        ),
    };
    Some(quote! {
        #[automatically_derived]
        impl #parameters __c::Default for #target {
            fn default() -> Self {
                #(const { #inside };)*
                __c::declared_defaults()
            }
        }
        #(const _: () = #outside;)*
    })
}

/// A variable for each field of a tuple struct or variant.
fn bindings(value: &Field<'_>) -> Vec<Ident> {
    let count = value.items.len().max(1);
    (0..count).map(|n| format_ident!("__{n}")).collect()
}

/// The name of the constant that describes a field or a section.
fn constant_name(id: usize) -> Ident {
    Ident::new(&format!("__CONFIG_DEF_{id}"), Span::call_site())
}

fn option(value: Option<impl ToTokens>) -> TokenStream {
    match value {
        Some(value) => quote!(__c::Some(#value)),
        None => quote!(__c::None),
    }
}

/// A call of a function of the runtime, such that an error in it underlines the tokens of `at`.
fn call_at(at: impl ToTokens, function: TokenStream, arguments: TokenStream) -> TokenStream {
    let (first, last) = ends(at);
    let path = quote!(__c::#function).into_iter().map(|mut token| {
        // Its span is all that tells which crate a `$crate` means.
        if !matches!(&token, TokenTree::Ident(ident) if ident == "$crate") {
            token.set_span(first);
        }
        token
    });
    path.chain(quote_spanned!(last=> (#arguments))).collect()
}

/// The spans of the first and the last token. Only the compiler can join them.
fn ends(tokens: impl ToTokens) -> (Span, Span) {
    let mut spans = tokens.into_token_stream().into_iter().map(|it| it.span());
    let first = spans.next().unwrap_or_else(Span::call_site);
    (first, spans.last().unwrap_or(first))
}
