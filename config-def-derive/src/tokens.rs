//! Questions about the tokens of a type.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::TypeTuple;

/// Whether any identifier among the tokens, at any depth, passes the test.
pub fn mentions(tokens: &TokenStream, test: &dyn Fn(&Ident) -> bool) -> bool {
    tokens.clone().into_iter().any(|token| match token {
        TokenTree::Ident(ident) => test(&ident),
        TokenTree::Group(group) => mentions(&group.stream(), test),
        _ => false,
    })
}

/// The tokens with `name` in place of `Self`, for use outside of an impl.
pub fn replace_self(tokens: &TokenStream, name: &Ident) -> TokenStream {
    let replace = |token| match token {
        TokenTree::Ident(ident) if ident == "Self" => name.clone().into(),
        TokenTree::Group(group) => {
            let mut new = Group::new(group.delimiter(), replace_self(&group.stream(), name));
            new.set_span(group.span());
            TokenTree::from(new)
        }
        other => other,
    };
    tokens.clone().into_iter().map(replace).collect()
}

/// Whether a type mentions `Self` or `item`. A longer path that ends in that name is another type.
pub fn names_item(ty: &TokenStream, item: &Ident) -> bool {
    let mut follows_colon = false;
    ty.clone().into_iter().any(|token| {
        let is_colon = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == ':');
        let continues_path = std::mem::replace(&mut follows_colon, is_colon);
        match token {
            TokenTree::Ident(ident) => !continues_path && (ident == "Self" || ident == *item),
            TokenTree::Group(group) => names_item(&group.stream(), item),
            _ => false,
        }
    })
}

/// An upper bound on how many containers nest in a type, as far as its spelling shows.
pub fn depth(ty: &TokenStream) -> usize {
    let of_token = |token| match token {
        TokenTree::Punct(punct) => usize::from(punct.as_char() == '<'),
        TokenTree::Group(group) => 1 + depth(&group.stream()),
        _ => 0,
    };
    ty.clone().into_iter().map(of_token).sum()
}

/// The item types of the last tuple that a type spells out. The last is a map's value, not its key.
pub fn tuple_items(ty: &TokenStream) -> Option<Vec<TokenStream>> {
    let groups = ty.clone().into_iter().filter_map(|token| match token {
        TokenTree::Group(group) => Some(group),
        _ => None,
    });
    let group = groups.last()?;
    match syn::parse2::<TypeTuple>(group.to_token_stream()) {
        Ok(tuple) if !tuple.elems.is_empty() => {
            Some(tuple.elems.iter().map(ToTokens::to_token_stream).collect())
        }
        _ => tuple_items(&group.stream()),
    }
}

/// Whether a type is spelled with nothing but the prelude's names for numbers, text and their
/// containers, such as `Option<u16>`.
pub fn is_basic(ty: &TokenStream) -> bool {
    const BASIC: &str = "bool char u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64 \
                         String Option Vec";
    ty.clone().into_iter().all(|token| match token {
        TokenTree::Ident(ident) => BASIC.split(' ').any(|name| ident == name),
        TokenTree::Punct(punct) => matches!(punct.as_char(), '<' | '>'),
        _ => false,
    })
}
