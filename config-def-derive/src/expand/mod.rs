//! Writes the impls. All paths start at `__c`, the runtime's private module.
//!
//! Each field is a constant of its own. A mistake in one then leaves the checks of the others
//! running, and the compiler never meets a body that grows with every attribute of the struct.

mod assertions;
mod bounds;
mod field;
mod members;
mod methods;
mod shape;

use crate::model::{Body, Item};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};

pub fn item(item: &Item<'_>) -> TokenStream {
    let ident = item.ident;
    let krate = match &item.attrs.krate {
        Some(path) => quote!(#path),
        None => quote!(::config_def),
    };
    let (parameters, arguments, _) = item.generics.split_for_impl();
    let bounds = bounds::where_clause(item);
    let target = quote!(#ident #arguments #bounds);

    let fields = item.fields().map(field::constant);
    let sections = item.sections().into_iter();
    let sections = sections.map(|section| shape::section(item, section));
    let (shape, read, write) = (shape::of(item), methods::read(item), methods::write(item));
    let (union, outline) = (shape::union(item), shape::outline(item));
    let is_root = match item.body {
        Body::Section(_) | Body::Refused => true,
        Body::Union(_) => !item.attrs.untagged,
        Body::Transparent(_) | Body::Choices(_) => false,
    };
    let root = is_root.then(|| {
        quote! {
            #[automatically_derived]
            impl #parameters __c::ConfigDef for #target {}
        }
    });
    let assertions = assertions::of(item);
    quote! {
        const _: () = {
            use #krate::__private::{self as __c, Fallback as _, WriteStrum as _};

            #[doc(hidden)]
            impl #parameters #target {
                #(#fields)*
                #(#sections)*
                #union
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
            #assertions
        };
    }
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
