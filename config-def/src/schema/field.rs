//! A field of a section, with its default, its rules and all else that is declared of it.

use super::{Bounds, Str, TypeId};
use crate::declare::{self, Importance, Merge, Value, Width, Written};
use crate::scalar::Unit;
use std::any::Any;
use std::sync::{Arc, LazyLock};

/// A key, the data of a variant, or the root.
#[derive(Clone)]
pub(crate) struct Field {
    /// The key within its section. It is empty for a flattened field, a variant's data and the root.
    pub name: Str,
    pub doc: Str,
    pub ty: TypeId,
    pub default: Option<DefaultValue>,
    /// The unit of a number that is written without one: the declared `unit`, or else the last word of
    /// the name.
    pub unit: Option<Unit>,
    /// Most fields have no rules and no attributes, so both are boxed.
    pub rules: Option<Box<Rules>>,
    pub attributes: Option<Box<Attributes>>,
    /// The declaration of a derived field, which has the code that reads and writes its Rust type.
    pub declaration: Option<&'static declare::Field>,
}

#[derive(Clone)]
pub(crate) enum DefaultValue {
    /// It is read as if a user had written it.
    Literal(Written),
    /// A Rust expression gives it, through the field's declaration.
    Computed,
    /// An imported schema knows that there is one, but not what it is. A partial import also gives it
    /// to each required key.
    Withheld,
}

/// What a value must satisfy. On a list or map, `length` counts the items and the other rules check
/// each item.
#[derive(Clone, Default)]
pub(crate) struct Rules {
    pub range: Option<Bounds>,
    pub length: Option<Bounds>,
    pub one_of: Vec<Str>,
    /// Unless it is given, enums ignore case and `one_of` does not.
    pub ignore_case: Option<bool>,
    pub pattern: Option<Pattern>,
    /// The indexes of the variants that are not allowed.
    pub exclude: Vec<usize>,
    pub checks: Vec<Check>,
}

/// A regular expression that a text must match.
#[derive(Clone)]
pub(crate) struct Pattern {
    /// The expression as its author wrote it.
    pub text: Str,
    #[cfg(feature = "regex")]
    regex: regex_lite::Regex,
}

/// A rule that is code: a `validate` function or a `validator`.
#[derive(Clone)]
pub(crate) struct Check {
    /// What a validator says of itself.
    pub description: Option<Str>,
    pub code: CheckCode,
}

#[derive(Clone)]
pub(crate) enum CheckCode {
    /// The check of a derived field. It is offered the field's value and each value inside that, and
    /// gives `None` for those that are not of the type that it checks.
    Typed(fn(&dyn Any) -> Option<Result<(), String>>),
    /// The check of a field that is not derived. It sees the whole value, in canonical text.
    Untyped(ValueFunction<Result<(), String>>),
    /// As `Untyped`, but it sees the value if that is one text, and else each text in it.
    EachText(Arc<TextCheck>),
}

/// A closure of a schema made at run time, which judges a value that has no Rust type.
pub(super) type ValueFunction<R> = Function<dyn Fn(&Value) -> R + Send + Sync>;

type TextCheck = dyn Fn(&str) -> Result<(), String> + Send + Sync;

/// A closure of a schema that is built at run time. An imported schema only knows that there was one.
pub(crate) enum Function<F: ?Sized> {
    Present(Arc<F>),
    LeftOut,
}

/// All that is declared of a field besides its type, default and rules.
#[derive(Clone, Default)]
pub(crate) struct Attributes {
    pub aliases: Vec<Alias>,
    pub deprecated: Option<Str>,
    /// `env`: the key is read from the variable of its own name even when there is no prefix.
    pub always_env: bool,
    /// `env = "NAME"`. The first of these that is set wins.
    pub variables: Vec<Str>,
    /// The declared `unit`, as its author wrote it.
    pub unit: Option<Str>,
    /// The text that means `None`.
    pub none: Option<Str>,
    pub secret: Option<bool>,
    pub merge: Option<Merge>,
    /// As in serde, the default applies only when no source writes the field, and is never merged.
    pub default_is_fallback: bool,
    /// The field is a flattened `Option` that needs no key, so that serde always makes it `Some`. Its
    /// type in the schema is therefore not optional.
    pub is_always_some: bool,
    /// `references = false`: text such as `${NAME}` stays as it is.
    pub keeps_references: bool,
    /// A project's files may not set the key.
    pub trusted: bool,
    pub restart: bool,
    pub importance: Option<Importance>,
    pub group: Option<Str>,
    pub order: Option<i32>,
    pub width: Option<Width>,
    pub display_name: Option<Str>,
    pub internal: bool,
    /// The release that added the key.
    pub since: Option<Str>,
    /// A value that the docs and templates show.
    pub example: Option<DefaultValue>,
    /// What the docs say in place of a default that depends on the machine.
    pub default_doc: Option<Str>,
    /// The names of the fields of the same section whose advice depends on this one.
    pub dependents: Vec<Str>,
    /// These two are for a field that is not derived, and see the valid keys of its section as a
    /// map. A derived field has its own in its declaration.
    pub recommend: Option<ValueFunction<Vec<String>>>,
    pub visible: Option<ValueFunction<bool>>,
    /// Long flags without their dashes, in declared order. An empty one is named after the key.
    pub flags: Vec<Str>,
    pub short: Option<char>,
    /// The value of a flag that is typed alone.
    pub bare: Option<Str>,
    /// The value of a flag is the number of times that it is typed.
    pub count: bool,
    /// For an imported field, its default as the file has it, with marks for the parts that are withheld.
    pub shown_default: Option<Written>,
    /// The field is imported, and an expression gave its default. So that holds no reference, and a path
    /// in it may be empty.
    pub default_is_verbatim: bool,
    /// What the docs call a flattened field that is not derived.
    pub label: Option<Str>,
}

/// Another name of a field.
#[derive(Clone, PartialEq)]
pub(crate) struct Alias {
    pub name: Str,
    pub deprecated: bool,
}

impl Field {
    /// A field with no docs, default, rules or attributes.
    pub fn new(name: impl Into<Str>, ty: TypeId) -> Self {
        Self {
            name: name.into(),
            doc: Str::default(),
            ty,
            default: None,
            unit: None,
            rules: None,
            attributes: None,
            declaration: None,
        }
    }

    pub fn rules(&self) -> &Rules {
        static NONE: LazyLock<Rules> = LazyLock::new(Rules::default);
        self.rules.as_deref().unwrap_or_else(|| &NONE)
    }

    pub fn attributes(&self) -> &Attributes {
        static NONE: LazyLock<Attributes> = LazyLock::new(Attributes::default);
        self.attributes.as_deref().unwrap_or_else(|| &NONE)
    }

    /// The name in Rust. For a field that is not derived, it is the key.
    pub fn ident(&self) -> &str {
        let label = || self.attributes().label.as_deref().unwrap_or(&self.name);
        self.declaration
            .map_or_else(label, |declared| declared.ident)
    }

    /// For a field of a section: whether its keys stand in that section.
    pub fn is_flattened(&self) -> bool {
        self.name.is_empty()
    }

    /// The name, and then the aliases.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let aliases = self.attributes().aliases.iter().map(|alias| &*alias.name);
        std::iter::once(&*self.name).chain(aliases)
    }

    /// The default as its author or its type writes it. An expression is computed anew for each call.
    pub fn written_default(&self) -> Option<Written> {
        match self.default.as_ref()? {
            DefaultValue::Literal(written) => Some(written.clone()),
            DefaultValue::Computed => self.declaration?.written_default(),
            DefaultValue::Withheld => None,
        }
    }
}

impl Attributes {
    /// The flags of the field whose full key is `key`, with their dashes.
    pub fn flag_names(&self, key: &str) -> Vec<String> {
        let long = self.flags.iter().map(|flag| match &**flag {
            "" => format!("--{}", crate::name::respell(key, '-').to_ascii_lowercase()),
            flag => format!("--{flag}"),
        });
        long.chain(self.short.map(|short| format!("-{short}")))
            .collect()
    }
}

impl DefaultValue {
    /// The text of the default, if it is a literal and not a list.
    pub fn literal_text(&self) -> Option<&str> {
        match self {
            Self::Literal(written) => written.as_text(),
            Self::Computed | Self::Withheld => None,
        }
    }
}

impl Pattern {
    /// Compiles an expression. The error is a sentence for the program's author.
    pub fn new(text: Str) -> Result<Self, Str> {
        #[cfg(feature = "regex")]
        return match regex_lite::Regex::new(&declare::anchored(&text)) {
            Ok(regex) => Ok(Self { text, regex }),
            Err(error) => Err(format!("Its pattern is wrong: {error}.").into()),
        };
        #[cfg(not(feature = "regex"))]
        Err(format!("Its pattern {text} needs the `regex` feature of config-def.").into())
    }

    /// Whether a text matches.
    #[cfg(feature = "regex")]
    pub fn matches(&self, text: &str) -> bool {
        self.regex.is_match(text)
    }
}

impl<F: ?Sized> Function<F> {
    pub fn get(&self) -> Option<&F> {
        match self {
            Self::Present(function) => Some(function),
            Self::LeftOut => None,
        }
    }
}

impl<F: ?Sized> Clone for Function<F> {
    fn clone(&self) -> Self {
        match self {
            Self::Present(function) => Self::Present(Arc::clone(function)),
            Self::LeftOut => Self::LeftOut,
        }
    }
}
