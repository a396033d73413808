//! The `where` clause of a generic type.

use crate::attr::{Arg, DefaultAttr, Reading};
use crate::model::{Field, Item};
use crate::tokens::{mentions, names_item};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

/// Bounds the types of the fields rather than the parameters, so that a parameter that only a
/// skipped field uses, or only through an associated type, need not be a setting.
pub fn where_clause(item: &Item<'_>) -> Option<TokenStream> {
    let declared = item.generics.where_clause.iter();
    let mut bounds: Vec<_> = (declared.flat_map(|clause| &clause.predicates))
        .map(ToTokens::to_token_stream)
        .collect();
    let lifetimes = item.generics.lifetimes().map(|p| &p.lifetime);
    bounds.extend(lifetimes.map(|lifetime| quote!(#lifetime: 'static)));
    let parameters: Vec<_> = item.generics.type_params().map(|p| &p.ident).collect();
    bounds.extend(parameters.iter().map(|ident| quote!(#ident: 'static)));

    let is_generic = |field: &&Field<'_>| mentions(&field.ty, &|ident| parameters.contains(&ident));
    let skipped = item.skipped_fields();
    for Field { ty, attrs, .. } in item.fields().chain(skipped).filter(is_generic) {
        // A bound on a type that holds the item would depend on the very impl that it bounds.
        if !attrs.skip && matches!(attrs.reading, Reading::ByType) && !names_item(ty, item.ident) {
            bounds.push(quote!(#ty: __c::Setting));
        }
        if matches!(
            (&attrs.default, attrs.skip),
            (Some(DefaultAttr::Trait), _) | (None, true)
        ) {
            bounds.push(quote!(#ty: __c::Default));
        }
    }
    let is_bare_default = |arg: &Arg| arg.name == "default" && arg.value.is_none();
    if item.is_generic() && item.attrs.args.iter().any(is_bare_default) {
        bounds.push(quote!(Self: __c::Default));
    }
    (!bounds.is_empty()).then(|| quote!(where #(#bounds),*))
}
