//! Writes a struct of the runtime as the members that differ from its `NONE`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};

#[derive(Default)]
pub struct Members(TokenStream);

impl Members {
    pub fn set(&mut self, name: &str, value: Option<impl ToTokens>) {
        if let Some(value) = value {
            let name = word(name);
            self.0.extend(quote!(#name: #value,));
        }
    }

    pub fn flag(&mut self, name: &str, value: bool) {
        self.set(name, value.then_some(true));
    }

    pub fn some(&mut self, name: &str, value: Option<impl ToTokens>) {
        self.set(name, value.map(|value| quote!(__c::Some(#value))));
    }

    pub fn list(&mut self, name: &str, items: impl IntoIterator<Item = impl ToTokens>) {
        let items: Vec<_> = items.into_iter().collect();
        self.set(name, (!items.is_empty()).then(|| quote!(&[#(#items),*])));
    }

    /// Sets an `Option` of the runtime's enum `of`.
    pub fn variant(&mut self, name: &str, of: &str, variant: Option<&str>) {
        let variant = variant.map(|variant| (word(of), word(variant)));
        self.some(name, variant.map(|(of, it)| quote!(__c::#of::#it)));
    }

    pub fn into_value(self, ty: &str) -> TokenStream {
        let (members, ty) = (self.0, word(ty));
        quote!(__c::#ty { #members ..__c::#ty::NONE })
    }

    /// An `Option` of a reference, which is `None` if no member was set.
    pub fn into_option(self, ty: &str) -> TokenStream {
        if self.0.is_empty() {
            return quote!(__c::None);
        }
        let value = self.into_value(ty);
        quote!(__c::Some(&#value))
    }
}

fn word(word: &str) -> Ident {
    Ident::new(word, Span::call_site())
}
