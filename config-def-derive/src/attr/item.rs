//! The attributes of a struct, an enum or a variant.

use super::{Arg, Case, Place, Value, arg};
use crate::errors::Errors;
use syn::{Attribute, Lit, Path};

#[derive(Default)]
pub struct ItemAttrs {
    pub rename_all: Option<Case>,
    pub env_prefix: Option<String>,
    pub validate: Option<Value>,
    pub finish: Option<Value>,
    pub shorthand: Option<Value>,
    /// Each key with its advice.
    pub removed: Vec<(String, String)>,
    pub tag: Option<String>,
    pub content: Option<String>,
    pub untagged: bool,
    pub krate: Option<Path>,
    pub args: Vec<Arg>,
    /// An attribute was wrong, so what these say may not be what the author means.
    pub broken: bool,
}

#[derive(Default)]
pub struct VariantAttrs {
    pub rename: Option<String>,
    pub aliases: Vec<String>,
    pub deprecated: Option<String>,
    /// For the variant's fields.
    pub rename_all: Option<Case>,
}

impl ItemAttrs {
    pub fn new(attrs: &[Attribute], place: Place, errors: &mut Errors) -> Self {
        let (mut this, errors_before) = (Self::default(), errors.count());
        this.args = arg::each(attrs, place, errors, |arg| {
            match arg.name.as_str() {
                "rename_all" => this.rename_all = Some(arg.choice(&Case::NAMES)?),
                "env_prefix" => this.env_prefix = Some(arg.string()?),
                "validate" => this.validate = Some(arg.code()?),
                "finish" => this.finish = Some(arg.code()?),
                "shorthand" => this.shorthand = Some(arg.code()?),
                "removed" => this.removed.push(arg.read("two strings", removed)?),
                "content" => this.content = Some(arg.key()?),
                "tag" => this.tag = Some(arg.key()?),
                "untagged" => this.untagged = arg.mark()?,
                "crate" => this.krate = Some(arg.read("a path", path)?),
                other => unreachable!("`{other}` is known, but not read"),
            }
            Ok(())
        });
        this.broken = errors.count() > errors_before;
        this
    }
}

impl VariantAttrs {
    pub fn new(attrs: &[Attribute], errors: &mut Errors) -> Self {
        let mut this = Self::default();
        arg::each(attrs, Place::Variant, errors, |arg| {
            match arg.name.as_str() {
                "rename" => this.rename = Some(arg.string()?),
                "alias" => this.aliases.push(arg.string()?),
                "deprecated" => this.deprecated = Some(arg.string_or_empty()?),
                "rename_all" => this.rename_all = Some(arg.choice(&Case::NAMES)?),
                other => unreachable!("`{other}` is known, but not read"),
            }
            Ok(())
        });
        this
    }
}

fn removed(value: &Value) -> Option<(String, String)> {
    match &value.arguments()?[..] {
        [key, advice] => Some((key.key()?, advice.string()?)),
        _ => None,
    }
}

/// A path, bare or in a string.
fn path(value: &Value) -> Option<Path> {
    match value.lit() {
        Some(Lit::Str(text)) => text.parse().ok(),
        _ => syn::parse2(quote::quote!(#value)).ok(),
    }
}
