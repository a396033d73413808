//! The attributes of a struct, an enum or a variant.

use super::{Arg, Place, Renaming, SerdeMode, Value, arg, serde};
use crate::errors::Errors;
use quote::quote_spanned;
use syn::{Attribute, Error, Lit, Path, Result};

#[derive(Default)]
pub struct ItemAttrs {
    pub rename_all: Option<Renaming>,
    pub rename_all_fields: Option<Renaming>,
    pub env_prefix: Option<String>,
    pub validate: Option<Value>,
    pub finish: Option<Value>,
    /// An expression for the struct, which has the default of each key.
    pub default: Option<Value>,
    pub impl_default: bool,
    /// The type of `from` or `try_from`.
    pub source: Option<Value>,
    pub shorthand: Option<Value>,
    /// Each key with its advice.
    pub removed: Vec<(String, String)>,
    pub tag: Option<String>,
    pub content: Option<String>,
    pub untagged: bool,
    pub transparent: bool,
    pub deny_unknown_fields: bool,
    pub serde: SerdeMode,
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
    pub rename_all: Option<Renaming>,
    pub skip: bool,
    pub other: bool,
    pub args: Vec<Arg>,
}

impl ItemAttrs {
    pub fn new(attrs: &[Attribute], place: Place, errors: &mut Errors) -> Self {
        let (mut this, errors_before) = (Self::default(), errors.count());
        let mut args = arg::each(attrs, place, errors, |arg| this.take(arg));
        let of_serde = serde::args(attrs, place, this.serde, &args, errors);
        args.extend(
            of_serde
                .into_iter()
                .filter(|arg| errors.keep(this.take(arg)).is_some()),
        );
        this.args = args;
        this.broken = errors.count() > errors_before;
        if let Some(arg) = this.args.iter().find(|arg| arg.name == "serde")
            && this.serde == SerdeMode::Read
            && !cfg!(feature = "serde")
        {
            let message =
                "`serde` needs the `serde` feature. Run `cargo add config-def --features serde`.";
            errors.add(arg, message);
        }
        this
    }

    fn take(&mut self, arg: &Arg) -> Result<()> {
        match arg.name.as_str() {
            "rename_all" => self.rename_all = Some(arg.renaming()?),
            "rename_all_fields" => self.rename_all_fields = Some(arg.renaming()?),
            "env_prefix" => self.env_prefix = Some(arg.string()?),
            "validate" => self.validate = Some(arg.code()?),
            "finish" => self.finish = Some(arg.code()?),
            "default" if arg.value.is_some() => self.default = Some(arg.code()?),
            "default" => {
                let default = quote_spanned!(arg.ident.span()=> <Self as __c::Default>::default());
                self.default = Some(Value::of(default));
            }
            "impl_default" => self.impl_default = arg.mark()?,
            "from" | "try_from" if self.source.is_some() => {
                let message = "A type converts from one other type. Keep `from` or `try_from`.";
                return Err(Error::new_spanned(arg, message));
            }
            "from" | "try_from" => self.source = Some(arg.code()?),
            "shorthand" => self.shorthand = Some(arg.code()?),
            "removed" => self.removed.push(arg.read("two strings", removed)?),
            "tag" => self.tag = Some(arg.key()?),
            "content" => self.content = Some(arg.key()?),
            "untagged" => self.untagged = arg.mark()?,
            "deny_unknown_fields" => self.deny_unknown_fields = arg.mark()?,
            "transparent" => self.transparent = arg.mark()?,
            "serde" if arg.switch()? => self.serde = SerdeMode::Read,
            "serde" => self.serde = SerdeMode::Ignored,
            "crate" => self.krate = Some(arg.read("a path", path)?),
            other => unreachable!("`{other}` is known, but not read"),
        }
        Ok(())
    }
}

impl VariantAttrs {
    pub fn new(attrs: &[Attribute], mode: SerdeMode, errors: &mut Errors) -> Self {
        let mut this = Self::default();
        let mut args = arg::each(attrs, Place::Variant, errors, |arg| this.take(arg));
        let of_serde = serde::args(attrs, Place::Variant, mode, &args, errors);
        args.extend(
            of_serde
                .into_iter()
                .filter(|arg| errors.keep(this.take(arg)).is_some()),
        );
        this.args = args;
        this
    }

    fn take(&mut self, arg: &Arg) -> Result<()> {
        match arg.name.as_str() {
            "rename" => self.rename = Some(arg.string()?),
            "alias" => self.aliases.push(arg.string()?),
            "deprecated" => self.deprecated = Some(arg.string_or_empty()?),
            "rename_all" => self.rename_all = Some(arg.renaming()?),
            "skip" => self.skip = arg.mark()?,
            "other" => self.other = arg.mark()?,
            other => unreachable!("`{other}` is known, but not read"),
        }
        Ok(())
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
