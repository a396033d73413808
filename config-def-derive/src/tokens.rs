//! Questions about the tokens of a type.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};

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
