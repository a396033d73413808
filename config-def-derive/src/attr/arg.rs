//! One `name`, `name = value` or `name(...)` of a `#[config(...)]`.

use super::value::is;
use super::{Case, Place, Range, Renaming, Value};
use crate::errors::{Errors, listed, nearest};
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Attribute, Error, Meta, Result};

const REPEATABLE: [&str; 5] = ["flag", "alias", "deprecated_alias", "env", "removed"];

pub struct Arg {
    pub name: String,
    pub value: Option<Value>,
    pub origin: Origin,
    /// The name as it was written. That of a serde attribute may differ from `name`.
    pub ident: Ident,
    example: &'static str,
}

/// The attribute that an [`Arg`] stood in.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Config,
    Serde,
}

/// Hands each known attribute to `take`, and gives back those that it took.
pub(super) fn each(
    attrs: &[Attribute],
    place: Place,
    errors: &mut Errors,
    mut take: impl FnMut(&Arg) -> Result<()>,
) -> Vec<Arg> {
    let mut args: Vec<Arg> = Vec::new();
    for attr in attrs.iter().filter(|attr| attr.path().is_ident("config")) {
        let Meta::List(list) = &attr.meta else {
            errors.add(attr, "Write `#[config(name = value, ...)]`.");
            continue;
        };
        for part in Value::split(list.tokens.clone()) {
            let taken = Arg::new(&part, place).and_then(|arg| {
                arg.refuse_repeat(&args)?;
                take(&arg).map(|()| arg)
            });
            args.extend(errors.keep(taken));
        }
    }
    args
}

impl Arg {
    fn new(part: &Value, place: Place) -> Result<Self> {
        let [TokenTree::Ident(ident), rest @ ..] = &part.0[..] else {
            return Err(Error::new_spanned(part, "Write `name` or `name = value`."));
        };
        let name = ident.to_string();
        let Some(example) = place.example(&name) else {
            return Err(Error::new(ident.span(), place.unknown(&name)));
        };
        let value = match rest {
            [] => None,
            [equals, value @ ..] if is(equals, '=') && !value.is_empty() => {
                Some(Value::new(value.to_vec()))
            }
            [TokenTree::Group(group)]
                if group.delimiter() == Delimiter::Parenthesis && example.ends_with(')') =>
            {
                Some(Value::new(rest.to_vec()))
            }
            _ => {
                let message = format!("Write it like `{example}`, with a comma before the next.");
                return Err(Error::new_spanned(part, message));
            }
        };
        Ok(Self {
            name,
            value,
            origin: Origin::Config,
            ident: ident.clone(),
            example,
        })
    }

    /// What a serde attribute means, in the terms of `#[config(...)]`.
    pub(super) fn of_serde(ident: &Ident, name: &str, value: Option<Value>) -> Self {
        Self {
            name: name.into(),
            value,
            origin: Origin::Serde,
            ident: ident.clone(),
            example: r#"name = "value""#,
        }
    }

    fn refuse_repeat(&self, earlier: &[Self]) -> Result<()> {
        let name = self.name.as_str();
        let text = |arg: &Self| {
            let value = arg.value.as_ref()?;
            value.text().or_else(|| value.arguments()?.first()?.text())
        };
        let repeats = |other: &Self| {
            other.name == name && (!REPEATABLE.contains(&name) || text(other) == text(self))
        };
        if !earlier.iter().any(repeats) {
            return Ok(());
        }
        let advice = match name {
            "validator" => "Combine them in a tuple: `validator = (first, second)`.",
            "validate" => "Call both functions from one.",
            _ => "Remove one.",
        };
        let message = format!("`{name}` is given twice. {advice}");
        Err(Error::new_spanned(self, message))
    }

    pub(super) fn expected(&self, what: &str) -> Error {
        let message = format!("`{}` takes {what}, as in `{}`.", self.name, self.example);
        Error::new_spanned(self, message)
    }

    pub(super) fn read<T>(&self, what: &str, read: impl FnOnce(&Value) -> Option<T>) -> Result<T> {
        let value = self.value.as_ref().and_then(read);
        value.ok_or_else(|| self.expected(what))
    }

    /// An attribute that takes no value.
    pub(super) fn mark(&self) -> Result<bool> {
        match self.value {
            None => Ok(true),
            Some(_) => Err(self.expected("no value")),
        }
    }

    /// An attribute that is true when it stands alone.
    pub(super) fn switch(&self) -> Result<bool> {
        match self.value {
            None => Ok(true),
            Some(_) => self.read("`true`, `false` or no value", |v| v.word()?.parse().ok()),
        }
    }

    pub(super) fn string(&self) -> Result<String> {
        self.read("a string", Value::string)
    }

    pub(super) fn string_or_empty(&self) -> Result<String> {
        match self.value {
            None => Ok(String::new()),
            Some(_) => self.string(),
        }
    }

    pub(super) fn text(&self) -> Result<String> {
        self.read("a literal", Value::text)
    }

    /// A key, or a part of one.
    pub(super) fn key(&self) -> Result<String> {
        self.read("a string with a name in it", |value| value.key())
    }

    pub(super) fn code(&self) -> Result<Value> {
        self.read("Rust code without quotes", |value| {
            value.text().is_none().then(|| value.clone())
        })
    }

    pub(super) fn range(&self) -> Result<Range> {
        let range = self.read("a range", Value::range)?;
        if range.start.is_none() && range.end.is_none() {
            return Err(self.expected("a range with at least one bound"));
        }
        Ok(range)
    }

    pub(super) fn items(&self) -> Result<Vec<Value>> {
        self.read("an array that is not empty", |value| {
            value.items().filter(|items| !items.is_empty())
        })
    }

    pub(super) fn renaming(&self) -> Result<Renaming> {
        let case = self.choice(&Case::NAMES)?;
        Ok(match self.origin {
            Origin::Config => Renaming::Own(case),
            Origin::Serde => Renaming::Serde(case),
        })
    }

    /// What `choices` has for the word or string that was given.
    pub(super) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let given = self.value.as_ref().and_then(|v| v.word().or(v.string()));
        let given = given.unwrap_or_default();
        if let Some((_, choice)) = choices.iter().find(|(name, _)| *name == given) {
            return Ok(*choice);
        }
        let names = choices.iter().map(|(name, _)| *name);
        let mut message = format!("`{}` takes one of {}.", self.name, listed(names.clone()));
        if let Some(near) = nearest(&given, names) {
            message += &format!(" Did you mean `{near}`?");
        }
        Err(Error::new_spanned(self, message))
    }
}

impl ToTokens for Arg {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.ident.to_tokens(tokens);
        self.value.to_tokens(tokens);
    }
}
