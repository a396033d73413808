//! Translates `#[serde(...)]` into the terms of `#[config(...)]`.

use super::value::is;
use super::{Arg, Place, Value};
use crate::errors::Errors;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote_spanned;
use syn::{Attribute, Error, Lit, Meta, Result};

/// What a type says of its serde attributes.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum SerdeMode {
    /// Nothing. Each that changes reading must then be repeated in `#[config]`.
    #[default]
    Unstated,
    /// `serde`.
    Read,
    /// `serde = false`.
    Ignored,
}

/// The attributes that concern only writing, serde's own code or its messages.
const WITHOUT_EFFECT: [&str; 9] = [
    "skip_serializing",
    "skip_serializing_if",
    "serialize_with",
    "into",
    "getter",
    "bound",
    "borrow",
    "crate",
    "expecting",
];

/// The serde attributes that change reading, and that `config` does not already settle.
pub(super) fn args(
    attrs: &[Attribute],
    place: Place,
    mode: SerdeMode,
    config: &[Arg],
    errors: &mut Errors,
) -> Vec<Arg> {
    if mode == SerdeMode::Ignored {
        return Vec::new();
    }
    let lists = attrs.iter().filter_map(|attr| match &attr.meta {
        Meta::List(list) if list.path.is_ident("serde") => Some(Value::split(list.tokens.clone())),
        _ => None,
    });
    let translated = lists.flatten().map(|part| translate(&part, place));
    let mut args: Vec<_> = translated.filter_map(|arg| errors.keep(arg)?).collect();

    // Serde accepts more attributes on these fields, and ignores them when it reads.
    let has = |name: &str| args.iter().chain(config).any(|arg| arg.name == name);
    let (is_skipped, is_flattened) = (has("skip"), has("flatten"));
    args.retain(|arg| match arg.name.as_str() {
        "skip" => true,
        "default" => !is_flattened,
        "rename" | "alias" => !is_flattened && !is_skipped,
        _ => !is_skipped,
    });
    args.retain(|arg| !config.iter().any(|given| settles(given, arg)));
    args
}

/// Whether an attribute of `#[config]` says what the serde attribute would.
fn settles(given: &Arg, serde: &Arg) -> bool {
    let text = |arg: &Arg| arg.value.as_ref().and_then(Value::string);
    match (serde.name.as_str(), given.name.as_str()) {
        ("alias", "alias" | "deprecated_alias") => text(given) == text(serde),
        ("default", "impl_default") => serde.value.is_none(),
        ("from" | "try_from" | "deserialize_with", "from" | "try_from" | "parse") => true,
        // The `Serde` adapter asks the field's type, and would pass the function by.
        ("deserialize_with", "with") => {
            (given.value.as_ref().and_then(Value::last_name)).is_none_or(|name| name != "Serde")
        }
        (serde, given) => serde == given,
    }
}

/// Gives `None` for an attribute that does not change reading.
fn translate(part: &Value, place: Place) -> Result<Option<Arg>> {
    use Place::{Enum, Field, Struct, Variant};
    let [TokenTree::Ident(ident), rest @ ..] = &part.0[..] else {
        return Err(malformed(part));
    };
    let name = ident.to_string();
    if WITHOUT_EFFECT.contains(&name.as_str()) {
        return Ok(None);
    }
    let value = match rest {
        [] => None,
        [equals, value @ ..] if is(equals, '=') => Some(Value::new(value.to_vec())),
        _ => match for_reading(&Value::new(rest.to_vec())) {
            None => return Ok(None),
            value => value,
        },
    };
    let code = |after: TokenStream| {
        let Some(Lit::Str(text)) = value.as_ref().and_then(Value::lit) else {
            return Err(malformed(part));
        };
        let code: TokenStream = text.parse()?;
        Ok(Some(Value::of(quote_spanned!(text.span()=> #code #after))))
    };
    let (name, value) = match (name.as_str(), place) {
        ("rename", Struct | Enum) => return Ok(None),
        ("rename" | "alias", Variant | Field)
        | ("rename_all", Struct | Enum | Variant)
        | ("rename_all_fields" | "tag" | "content" | "untagged", Enum)
        | ("deny_unknown_fields", Struct | Enum)
        | ("transparent", Struct)
        | ("other", Variant)
        | ("flatten", Field) => (name.as_str(), value),
        ("skip" | "skip_deserializing", Variant | Field) => ("skip", value),
        ("default", Struct | Field) if value.is_none() => ("default", None),
        ("default", Struct | Field) => ("default", code(quote_spanned!(ident.span()=> ()))?),
        ("from" | "try_from", Struct | Enum) | ("deserialize_with", Field) => {
            (name.as_str(), code(TokenStream::new())?)
        }
        ("with", Field) => {
            let function = code(quote_spanned!(ident.span()=> ::deserialize))?;
            ("deserialize_with", function)
        }
        _ => return Err(unsupported(ident, place)),
    };
    Ok(Some(Arg::of_serde(ident, name, value)))
}

/// The second value of `(serialize = "a", deserialize = "b")`.
fn for_reading(both: &Value) -> Option<Value> {
    (both.arguments()?.iter()).find_map(|part| match &part.0[..] {
        [TokenTree::Ident(side), _, value @ ..] if side == "deserialize" => {
            Some(Value::new(value.to_vec()))
        }
        _ => None,
    })
}

fn malformed(part: &Value) -> Error {
    Error::new_spanned(
        part,
        "Write a serde attribute as `name` or `name = \"value\"`.",
    )
}

fn unsupported(ident: &Ident, place: Place) -> Error {
    let message = format!(
        "`ConfigDef` cannot read `#[serde({ident})]` on {}. Derive only `Deserialize` for this \
         type, and hold it in a struct with `#[config(serde)]`. Or ignore its serde attributes with \
         `#[config(serde = false)]`.",
        place.noun()
    );
    Error::new(ident.span(), message)
}
