//! The attributes of a field.

use super::{Arg, Literal, Place, Range, SerdeMode, Value, arg, serde};
use crate::errors::Errors;
use syn::{Attribute, Error, Lit, Result};

#[derive(Default)]
pub struct FieldAttrs {
    pub rename: Option<String>,
    /// Each with whether it is deprecated.
    pub aliases: Vec<(String, bool)>,
    pub deprecated: Option<String>,
    pub flatten: bool,
    pub skip: bool,
    /// `env` with no value.
    pub always_env: bool,
    pub variables: Vec<String>,

    pub default: Option<DefaultAttr>,
    pub unit: Option<String>,
    pub none: Option<String>,
    pub reading: Reading,
    pub secret: Option<bool>,
    /// This, `importance` and `width` each name a variant of the runtime's enum.
    pub merge: Option<&'static str>,
    pub keeps_references: bool,
    pub trusted: bool,
    pub restart: bool,

    pub range: Option<Range>,
    pub length: Option<Range>,
    pub one_of: Option<Value>,
    pub ignore_case: Option<bool>,
    pub pattern: Option<String>,
    pub exclude: Vec<Value>,
    pub validate: Option<Value>,
    pub validator: Option<Value>,

    pub importance: Option<&'static str>,
    pub group: Option<String>,
    pub order: Option<i32>,
    pub width: Option<&'static str>,
    pub display_name: Option<String>,
    pub internal: bool,
    pub since: Option<String>,
    pub example: Option<DefaultAttr>,
    pub default_doc: Option<String>,
    pub dependents: Vec<Value>,
    pub recommend: Option<Value>,
    pub visible: Option<Value>,

    /// An empty one is named after the key.
    pub flags: Vec<String>,
    pub short: Option<char>,
    pub bare: Option<String>,
    pub count: bool,

    pub args: Vec<Arg>,
    /// An attribute was wrong, so what these say may not be what the author means.
    pub broken: bool,
}

/// How a field's value is read.
#[derive(Default)]
pub enum Reading {
    /// In the best way that its type has.
    #[default]
    ByType,
    /// `with = Adapter`.
    Adapter(Value),
    /// `parse = function`.
    Parse(Value),
    /// `from = Type` or `try_from = Type`.
    From(Value),
    /// Serde's `deserialize_with` or `with`, as the function.
    Deserialize(Value),
}

/// What `default` or `example` gives.
pub enum DefaultAttr {
    /// `Default::default()`.
    Trait,
    Literal(Literal),
    Expression(Value),
}

impl FieldAttrs {
    pub fn new(attrs: &[Attribute], mode: SerdeMode, errors: &mut Errors) -> Self {
        let (mut this, errors_before) = (Self::default(), errors.count());
        let mut args = arg::each(attrs, Place::Field, errors, |arg| this.take(arg));
        let of_serde = serde::args(attrs, Place::Field, mode, &args, errors);
        args.extend(
            of_serde
                .into_iter()
                .filter(|arg| errors.keep(this.take(arg)).is_some()),
        );
        this.args = args;
        this.broken = errors.count() > errors_before;
        this
    }

    pub fn arg(&self, name: &str) -> Option<&Arg> {
        self.args.iter().find(|arg| arg.name == name)
    }

    fn read_as(&mut self, arg: &Arg, reading: Reading) -> Result<()> {
        if !matches!(self.reading, Reading::ByType) {
            let message =
                "A field is read in one way. Keep one of `with`, `parse`, `from` and `try_from`.";
            return Err(Error::new_spanned(arg, message));
        }
        self.reading = reading;
        Ok(())
    }

    fn take(&mut self, arg: &Arg) -> Result<()> {
        const MERGE: [(&str, &str); 2] = [("append", "Append"), ("replace", "Replace")];
        const IMPORTANCE: [(&str, &str); 3] =
            [("high", "High"), ("medium", "Medium"), ("low", "Low")];
        const WIDTH: [(&str, &str); 3] =
            [("short", "Short"), ("medium", "Medium"), ("long", "Long")];
        match arg.name.as_str() {
            "rename" => self.rename = Some(arg.key()?),
            "alias" => self.aliases.push((arg.key()?, false)),
            "deprecated_alias" => self.aliases.push((arg.key()?, true)),
            "deprecated" => self.deprecated = Some(arg.string_or_empty()?),
            "flatten" => self.flatten = arg.mark()?,
            "skip" => self.skip = arg.mark()?,
            "env" if arg.value.is_none() => self.always_env = true,
            "env" => self.variables.push(variable(arg)?),
            "default" => self.default = Some(arg.value.as_ref().map_or(DefaultAttr::Trait, value)),
            "unit" => self.unit = Some(arg.string()?),
            "none" => self.none = Some(arg.text()?),
            "with" => self.read_as(arg, Reading::Adapter(adapter(arg)?))?,
            "parse" => self.read_as(arg, Reading::Parse(arg.code()?))?,
            "from" | "try_from" => self.read_as(arg, Reading::From(arg.code()?))?,
            "deserialize_with" => self.reading = Reading::Deserialize(arg.code()?),
            "secret" => self.secret = Some(arg.switch()?),
            "merge" => self.merge = Some(arg.choice(&MERGE)?),
            "references" => self.keeps_references = arg.read("only `false`", is_false)?,
            "trusted" => self.trusted = arg.mark()?,
            "restart" => self.restart = arg.mark()?,
            "range" => self.range = Some(arg.range()?),
            "length" => self.length = Some(arg.range()?),
            "one_of" => self.one_of = Some(one_of(arg)?),
            "ignore_case" => self.ignore_case = Some(arg.switch()?),
            "pattern" => self.pattern = Some(arg.string()?),
            "exclude" => self.exclude = arg.items()?,
            "validate" => self.validate = Some(arg.code()?),
            "validator" => self.validator = Some(arg.code()?),
            "importance" => self.importance = Some(arg.choice(&IMPORTANCE)?),
            "group" => self.group = Some(arg.string()?),
            "order" => self.order = Some(arg.read("a whole number", |v| v.text()?.parse().ok())?),
            "width" => self.width = Some(arg.choice(&WIDTH)?),
            "display_name" => self.display_name = Some(arg.string()?),
            "internal" => self.internal = arg.mark()?,
            "since" => self.since = Some(arg.string()?),
            "example" => self.example = Some(arg.read("a value", |it| Some(value(it)))?),
            "default_doc" => self.default_doc = Some(arg.string()?),
            "dependents" => self.dependents = arg.read("an array of fields", Value::items)?,
            "recommend" => self.recommend = Some(arg.code()?),
            "visible" => self.visible = Some(arg.code()?),
            "flag" => self.flags.push(flag(arg)?),
            "short" => self.short = Some(arg.read("a letter or digit in single quotes", short)?),
            "bare" => self.bare = Some(arg.text()?),
            "count" => self.count = arg.mark()?,
            other => unreachable!("`{other}` is known, but not read"),
        }
        Ok(())
    }
}

/// Types start with a capital, so anything else is a function or one of serde's modules.
fn adapter(arg: &Arg) -> Result<Value> {
    let name = arg
        .value
        .as_ref()
        .and_then(|it| it.last_name().or(it.string()));
    let Some(name) =
        name.filter(|name| name.starts_with(char::is_lowercase) && !name.contains("::with::"))
    else {
        return arg.code();
    };
    let message = format!(
        "`with` takes an adapter, such as `config_def::with::Parse`. For a function from text, write \
         `parse = {name}`. For serde's functions, write `#[serde(deserialize_with = \"{name}\")]` or \
         `#[serde(with = \"{name}\")]`, and put `#[config(serde)]` on the struct."
    );
    Err(Error::new_spanned(arg, message))
}

fn is_false(value: &Value) -> Option<bool> {
    (value.word()? == "false").then_some(true)
}

fn value(value: &Value) -> DefaultAttr {
    match value.literal() {
        Some(literal) => DefaultAttr::Literal(literal),
        None => DefaultAttr::Expression(value.clone()),
    }
}

fn one_of(arg: &Arg) -> Result<Value> {
    arg.read("an array that is not empty", |value| {
        let is_empty = value.items().is_some_and(|items| items.is_empty());
        (!is_empty && value.text().is_none()).then(|| value.clone())
    })
}

/// Whether a name can stand before an `=` in a shell.
fn is_one_word(name: &str) -> bool {
    !name.is_empty() && !name.contains(|c: char| c == '=' || c.is_whitespace() || c.is_control())
}

fn variable(arg: &Arg) -> Result<String> {
    arg.read("no value, or a name without `=` or space", |value| {
        value.string().filter(|name| is_one_word(name))
    })
}

fn flag(arg: &Arg) -> Result<String> {
    if arg.value.is_none() {
        return Ok(String::new());
    }
    let what = "no value, or a name without leading dashes, `=` or space";
    arg.read(what, |value| {
        let is_flag = |name: &String| is_one_word(name) && !name.starts_with('-');
        value.string().filter(is_flag)
    })
}

fn short(value: &Value) -> Option<char> {
    match value.lit()? {
        Lit::Char(letter) => Some(letter.value()).filter(|c| c.is_alphanumeric() || *c == '?'),
        _ => None,
    }
}
