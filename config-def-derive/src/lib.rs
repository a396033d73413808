//! The derive macro of `config-def`. Use it through that crate.

// The stages, in order.
mod errors;

mod tokens;

mod attr;

mod model;

mod check;

mod expand;

use proc_macro::TokenStream;

/// Declares a struct as a section of keys, or an enum as the values that a key can take.
///
/// This page lists every attribute. [The manual] has a tutorial and all other topics.
///
/// [the manual]: https://docs.rs/config-def/latest/config_def/manual/index.html
/// [tools.md#trust]: https://docs.rs/config-def/latest/config_def/manual/tools/index.html#trust
/// [types.md#other-types]: https://docs.rs/config-def/latest/config_def/manual/types/index.html#other-types
/// [types.md#untagged-enums]: https://docs.rs/config-def/latest/config_def/manual/types/index.html#untagged-enums
/// [validation.md#rules-across-keys]: https://docs.rs/config-def/latest/config_def/manual/validation/index.html#rules-across-keys
///
#[doc = include_str!("../attributes.md")]
#[proc_macro_derive(ConfigDef, attributes(config, serde))]
pub fn derive_config_def(input: TokenStream) -> TokenStream {
    let input = syn::parse_macro_input!(input as syn::DeriveInput);
    let mut errors = errors::Errors::default();
    let item = model::Item::new(&input, &mut errors);
    check::item(&item, &mut errors);
    // The impls stand beside the errors, so that the code that uses the type adds none of its own.
    let mut output = errors.into_tokens();
    output.extend(expand::item(&item));
    output.into()
}
