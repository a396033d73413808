//! A key that is defined at run time.

use super::TypeDef;
use crate::declare::{Importance, Merge, Value, Width, Written};
use crate::schema::{Alias, Attributes, Check, CheckCode, DefaultValue, Function, Rules};
use std::fmt::{self, Display};
use std::ops::{Bound, RangeBounds};
use std::sync::Arc;

/// One key for a [`SchemaBuilder`](super::SchemaBuilder).
///
/// Each call means what the attribute of that name means on a field. Defaults, bounds and choices are
/// read as a user would write them. A key with no default is required, unless its type is optional.
///
/// ```
/// use config_def::{Importance, KeyDef};
///
/// let acks = KeyDef::of::<String>("acks")
///     .default("all")
///     .one_of(["all", "-1", "0", "1"])
///     .importance(Importance::High)
///     .doc("How many replicas must have a record before it counts as sent.");
/// # config_def::Schema::builder("Producer").define(acks).build().unwrap();
/// ```
#[derive(Clone)]
#[must_use]
pub struct KeyDef {
    /// `None` for a flattened key and for the data of a variant.
    pub(crate) name: Option<String>,
    pub(crate) doc: String,
    pub(crate) ty: TypeDef,
    pub(crate) default: Option<DefaultValue>,
    pub(crate) attributes: Box<Attributes>,
    /// The rules that do not depend on the type. The other rules are kept as text until the type is
    /// known.
    pub(crate) rules: Box<Rules>,
    pub(crate) range: Option<WrittenRange>,
    pub(crate) length: Option<WrittenRange>,
    pub(crate) pattern: Option<String>,
    pub(crate) exclude: Vec<String>,
}

/// The start and the end of a range, as text.
pub(crate) type WrittenRange = [Bound<String>; 2];

fn written_range<T: Display>(range: impl RangeBounds<T>) -> Option<WrittenRange> {
    Some([range.start_bound(), range.end_bound()].map(|bound| bound.map(T::to_string)))
}

fn literal(value: impl Display) -> Option<DefaultValue> {
    let text = Written::Text(value.to_string().into());
    Some(DefaultValue::Literal(text))
}

/// Declares calls that each set one of the attributes.
macro_rules! setters {
    ($($(#[$doc:meta])* $call:ident($($argument:ident: $type:ty)?) => $member:ident = $value:expr;)*) => {$(
        $(#[$doc])*
        pub fn $call(mut self $(, $argument: $type)?) -> Self {
            self.attributes.$member = $value;
            self
        }
    )*};
}

impl KeyDef {
    /// A key of any type. The name may have dots.
    pub fn new(name: impl Into<String>, ty: impl Into<TypeDef>) -> Self {
        Self {
            name: Some(name.into()),
            ..Self::flattened(ty)
        }
    }

    /// What [`SchemaBuilder::flatten`](super::SchemaBuilder::flatten) adds, for when it needs
    /// attributes such as a `group`.
    pub fn flattened(ty: impl Into<TypeDef>) -> Self {
        Self {
            name: None,
            doc: String::new(),
            ty: ty.into(),
            default: None,
            attributes: Box::default(),
            rules: Box::default(),
            range: None,
            length: None,
            pattern: None,
            exclude: Vec::new(),
        }
    }

    /// Describes the key, as the `///` comment of a field does.
    pub fn doc(mut self, text: impl Into<String>) -> Self {
        self.doc = text.into();
        self
    }

    /// The value when no source gives one, such as `5`, `"30s"` or `"a,b"`.
    pub fn default(mut self, value: impl Display) -> Self {
        self.default = literal(value);
        self
    }

    /// As [`default`](Self::default), for a list, a map or a section.
    pub fn default_value(mut self, value: Value) -> Self {
        self.default = Some(DefaultValue::Literal(value.written()));
        self
    }

    /// Bounds a number, a duration or a size: `1..=9`, `..="1h"`.
    pub fn range<T: Display>(mut self, range: impl RangeBounds<T>) -> Self {
        self.range = written_range(range);
        self
    }

    /// Bounds the characters of a text, or the items of a list or map.
    pub fn length(mut self, range: impl RangeBounds<usize>) -> Self {
        self.length = written_range(range);
        self
    }

    /// Allows only these values.
    pub fn one_of(mut self, choices: impl IntoIterator<Item = impl Display>) -> Self {
        let choices = choices.into_iter().map(|choice| choice.to_string().into());
        self.rules.one_of.extend(choices);
        self
    }

    /// Says whether case counts. Without this call, an enum ignores it and `one_of` does not.
    pub fn ignore_case(mut self, ignore: bool) -> Self {
        self.rules.ignore_case = Some(ignore);
        self
    }

    /// Asks a text to match a regular expression. It needs the `regex` feature.
    pub fn pattern(mut self, expression: impl Into<String>) -> Self {
        self.pattern = Some(expression.into());
        self
    }

    /// Refuses these variants of an enum without data.
    pub fn exclude(mut self, variants: impl IntoIterator<Item = impl Display>) -> Self {
        let names = variants.into_iter().map(|variant| variant.to_string());
        self.exclude.extend(names);
        self
    }

    /// Adds a rule that sees the whole value, in canonical text, once it has passed the declared rules.
    pub fn validate<E: Display>(
        mut self,
        rule: impl Fn(&Value) -> Result<(), E> + Send + Sync + 'static,
    ) -> Self {
        let rule = move |value: &Value| rule(value).map_err(|reason| reason.to_string());
        self.rules.checks.push(Check {
            description: None,
            code: CheckCode::Untyped(Function::Present(Arc::new(rule))),
        });
        self
    }

    /// Adds a rule that sees the value as one canonical text. In a list or map it sees each item, and
    /// each bad one is a problem of its own.
    pub fn validate_each<E: Display>(
        self,
        rule: impl Fn(&str) -> Result<(), E> + Send + Sync + 'static,
    ) -> Self {
        self.check_each(None, move |text| {
            rule(text).map_err(|reason| reason.to_string())
        })
    }

    pub(crate) fn check_each(
        mut self,
        description: Option<String>,
        rule: impl Fn(&str) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        self.rules.checks.push(Check {
            description: description.map(Into::into),
            code: CheckCode::EachText(Arc::new(rule)),
        });
        self
    }

    /// Gives the values that a form offers. It sees the valid keys of the section as a map.
    pub fn recommend(
        mut self,
        values: impl Fn(&Value) -> Vec<String> + Send + Sync + 'static,
    ) -> Self {
        self.attributes.recommend = Some(Function::Present(Arc::new(values)));
        self
    }

    /// Says whether a form shows the key. It sees the valid keys of the section as a map.
    pub fn visible(mut self, is_visible: impl Fn(&Value) -> bool + Send + Sync + 'static) -> Self {
        self.attributes.visible = Some(Function::Present(Arc::new(is_visible)));
        self
    }

    /// Names the keys of the same section whose advice depends on this one.
    pub fn dependents(mut self, keys: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let names = keys.into_iter().map(|key| key.into().into());
        self.attributes.dependents.extend(names);
        self
    }

    /// Adds another name.
    pub fn alias(mut self, name: impl Into<String>) -> Self {
        self.attributes.aliases.push(Alias {
            name: name.into().into(),
            deprecated: false,
        });
        self
    }

    /// Adds another name, which warns.
    pub fn deprecated_alias(mut self, name: impl Into<String>) -> Self {
        self.attributes.aliases.push(Alias {
            name: name.into().into(),
            deprecated: true,
        });
        self
    }

    /// Reads the key from this variable. Of several, the first that is set wins.
    pub fn env_named(mut self, variable: impl Into<String>) -> Self {
        self.attributes.variables.push(variable.into().into());
        self
    }

    /// Adds a long flag that is named after the key.
    pub fn flag(self) -> Self {
        self.flag_named("")
    }

    /// Adds a long flag of this name, which is written without its dashes.
    pub fn flag_named(mut self, name: impl Into<String>) -> Self {
        self.attributes.flags.push(name.into().into());
        self
    }

    setters! {
        /// Warns whoever sets the key, and says why.
        deprecated(why: impl Into<String>) => deprecated = Some(why.into().into());
        /// Reads the key from the variable of its own name, even when there is no prefix.
        env() => always_env = true;
        /// Says what a bare number counts, for a duration or a size.
        unit(unit: impl Into<String>) => unit = Some(unit.into().into());
        /// Names the text that means "no value", for an optional key.
        none(text: impl Display) => none = Some(text.to_string().into());
        /// With `true`, the value is never shown. With `false`, it is shown whatever the key's name.
        secret(is_secret: bool) => secret = Some(is_secret);
        /// Lets a list keep the items of weaker layers.
        merge_append() => merge = Some(Merge::Append);
        /// Lets a map drop the entries of weaker layers.
        merge_replace() => merge = Some(Merge::Replace);
        /// With `false`, text such as `${NAME}` stays as it is.
        references(resolve: bool) => keeps_references = !resolve;
        /// Keeps a project's files from setting the key.
        trusted() => trusted = true;
        /// Refuses a reload that changes the key.
        restart() => restart = true;
        /// Says how much the key matters.
        importance(importance: Importance) => importance = Some(importance);
        /// Names the table or the part of a form that the key stands in.
        group(name: impl Into<String>) => group = Some(name.into().into());
        /// Gives the key its place within its group.
        order(place: i32) => order = Some(place);
        /// Says how wide a form draws the input.
        width(width: Width) => width = Some(width);
        /// Gives the label in a form.
        display_name(label: impl Into<String>) => display_name = Some(label.into().into());
        /// Leaves the key out of the docs.
        internal() => internal = true;
        /// Names the release that added the key.
        since(release: impl Into<String>) => since = Some(release.into().into());
        /// Gives a value for the docs and templates. It is checked like a default.
        example(value: impl Display) => example = literal(value);
        /// Gives the words that stand for a default that depends on the machine.
        default_doc(text: impl Into<String>) => default_doc = Some(text.into().into());
        /// Adds a short flag.
        short(letter: char) => short = Some(letter);
        /// Gives the value of the flag when it is typed alone.
        bare(value: impl Display) => bare = Some(value.to_string().into());
        /// Makes the value of an integer's flag the number of times that it is typed.
        count() => count = true;
    }
}

/// Shows only the name, since a default may be secret.
impl fmt::Debug for KeyDef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KeyDef")
            .field("name", &self.name.as_deref().unwrap_or_default())
            .finish_non_exhaustive()
    }
}
