use crate::model::Item;
use proc_macro2::TokenStream;

pub fn of(_item: &Item<'_>) -> TokenStream {
    TokenStream::new()
}
