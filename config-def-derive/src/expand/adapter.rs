//! The choice of a field's adapter, which the runtime's `select` module explains.

use super::call_at;
use crate::attr::Reading;
use crate::model::{Field, Item};
use crate::tokens;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

/// How many containers a type alias may hide.
const HIDDEN_DEPTH: usize = 4;

/// The expression for a field's `Codec`.
pub fn codec(item: &Item<'_>, field: &Field<'_>) -> TokenStream {
    let ty = &field.ty;
    if is_basic(field) {
        return quote_spanned!(ty.span()=> __c::own_codec::<#ty>());
    }
    let chosen = chosen(item, field);
    quote_spanned!(ty.span()=> __c::codec::<#ty, _, _>(|| #chosen))
}

/// Most fields have such a type, and a program builds faster without a search for them.
fn is_basic(field: &Field<'_>) -> bool {
    matches!(field.attrs.reading, Reading::ByType) && tokens::is_basic(&field.ty)
}

/// The `Outline` of a field, from the runtime's function `in_place` or `innermost`, if it can have one.
pub fn outline(field: &Field<'_>, function: &TokenStream) -> Option<TokenStream> {
    let ty = match &field.attrs.reading {
        Reading::ByType if !is_basic(field) => &field.ty,
        Reading::Adapter(adapter) if adapter.last_name().is_some_and(|it| it == "Own") => &field.ty,
        _ => return None,
    };
    Some(quote!(__c::OutlineOf::<#ty>::FOUND.#function()))
}

pub fn outline_or_none(field: &Field<'_>, function: &TokenStream) -> TokenStream {
    outline(field, function).unwrap_or_else(|| quote!(__c::Outline::None))
}

fn chosen(item: &Item<'_>, field: &Field<'_>) -> TokenStream {
    let Field { ty, id, .. } = field;
    if !field.items.is_empty() {
        let items = field.items.iter().map(|it| chosen(item, it));
        return quote!(__c::per_item((#(#items,)*)));
    }
    let search = match &field.attrs.reading {
        Reading::ByType => return by_type(item, ty),
        Reading::Adapter(adapter) => quote_spanned!(ty.span()=> search::<#ty, #adapter>()),
        Reading::Parse(function) => {
            let function = call_at(function, quote!(parser), quote!(#function));
            quote_spanned!(ty.span()=> search_parsed::<#ty, Self, #id, _, _>(#function))
        }
        Reading::From(source) => {
            let adapter = by_type(item, &quote!(#source));
            quote_spanned!(ty.span()=> search_converted::<#ty, #source, _>(#adapter))
        }
        Reading::Deserialize(_) => {
            quote_spanned!(ty.span()=> search::<#ty, __c::Deserializing<Self, #id>>())
        }
    };
    finish(ty, &search)
}

fn by_type(item: &Item<'_>, ty: &TokenStream) -> TokenStream {
    let is_serde = item.is_serde();
    let search = match tokens::tuple_items(ty) {
        Some(items) => {
            let items = items.iter().map(|ty| by_type(item, ty));
            quote_spanned!(ty.span()=> search_with_items::<#ty, #is_serde, _>((#(#items,)*)))
        }
        None => quote_spanned!(ty.span()=> search::<#ty, __c::Auto<#is_serde>>()),
    };
    finish(ty, &search)
}

/// A search takes one step for each container, and three more: to pick the adapter, to end the look
/// for secrets, and to pick how the value is kept.
fn finish(ty: &TokenStream, search: &TokenStream) -> TokenStream {
    let step = quote_spanned!(ty.span()=> .step());
    let steps = std::iter::repeat_n(step, tokens::depth(ty) + HIDDEN_DEPTH + 3);
    quote_spanned!(ty.span()=> __c::#search #(#steps)* .chosen())
}

/// The impl through which the runtime calls a field's function, if it has one.
pub fn function_impl(
    field: &Field<'_>,
    parameters: &TokenStream,
    target: &TokenStream,
) -> Option<TokenStream> {
    let Field { ty, id, .. } = field;
    match &field.attrs.reading {
        _ if field.attrs.broken => None,
        Reading::Parse(function) => {
            let function = call_at(function, quote!(parser), quote!(#function));
            Some(quote! {
                #[automatically_derived]
                impl #parameters __c::ParseFunction<#id> for #target {
                    fn parse(
                        __text: &::core::primitive::str,
                        __receiver: __c::Receiver<'_>,
                    ) -> __c::Result<(), __c::String> {
                        __c::give_parsed(#function(__text), __receiver)
                    }
                }
            })
        }
        Reading::Deserialize(function) => Some(quote! {
            #[automatically_derived]
            impl #parameters __c::DeserializeFunction<#ty, #id> for #target {
                fn deserialize<'de, __D: __c::Deserializer<'de>>(
                    __deserializer: __D,
                ) -> __c::Result<#ty, __D::Error> {
                    #function(__deserializer)
                }
            }
        }),
        _ => None,
    }
}
