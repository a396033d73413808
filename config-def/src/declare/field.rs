//! Structs and their fields, with all that `#[config(...)]` says of them.

use super::{Hooks, Input, Invalid, Output, Shape, Values, Written};
use std::any::Any;

/// A struct, or the fields of a struct variant.
pub struct Section {
    pub ident: &'static str,
    pub doc: &'static str,
    /// Every field but the skipped ones, in declared order.
    pub fields: &'static [Field],
    pub env_prefix: Option<&'static str>,
    /// `rename_all = "dotted"`.
    pub dotted: bool,
    /// For a generic type, which the compiler cannot check: finds the mistakes in a field.
    pub late_check: Option<fn(&Field) -> Vec<String>>,
    pub validate: Option<Check>,
    /// Takes the struct.
    pub finish: Option<fn(&mut dyn Any, &mut dyn Hooks)>,
}

pub struct Field {
    /// The name in Rust, without `r#`.
    pub ident: &'static str,
    /// The key within its section. A flattened field has none, so this is empty.
    pub name: &'static str,
    pub doc: &'static str,
    pub codec: &'static Codec,
    pub default: DefaultValue,
    pub rules: &'static Rules,
    pub extra: &'static Extra,
}

/// A field's type, with its way of reading and writing.
pub struct Codec {
    pub shape: Shape,
    /// Reads into an `Option` of the type, and runs the field's checks on the value.
    pub read: fn(&mut Input<'_>, &mut dyn Any) -> Result<(), Invalid>,
    /// Reads into a box, and leaves the checks of the whole value to the caller.
    pub read_boxed: fn(&mut Input<'_>) -> Result<Box<dyn Any>, Invalid>,
    /// Takes a value of the type.
    pub write: fn(&dyn Any) -> Output,
}

#[derive(Clone, Copy)]
pub enum DefaultValue {
    None,
    Literal(Literal),
    /// Hands a value of the field's type to the receiver.
    Expression(fn(Receiver<'_>)),
}

/// A literal, as the text that a user would write.
#[derive(Clone, Copy)]
pub enum Literal {
    Text(&'static str),
    List(&'static [Literal]),
}

/// Where the value of a default expression goes.
pub enum Receiver<'a> {
    /// Into an `Option` of its type.
    Slot(&'a mut dyn Any),
    Visitor(&'a mut dyn FnMut(Box<dyn Any>)),
}

/// The derive pairs each slot and value with the codec of its type, and a read that succeeds fills
/// its slot.
#[cold]
pub(crate) fn mistyped() -> ! {
    unreachable!("a slot or a value is not of its field's type")
}

impl Receiver<'_> {
    pub fn give<T: 'static>(self, value: T) {
        match self {
            Self::Slot(slot) => match slot.downcast_mut() {
                Some(slot) => *slot = Some(value),
                None => mistyped(),
            },
            Self::Visitor(visit) => visit(Box::new(value)),
        }
    }
}

/// What a value must satisfy. On a list or map, `length` counts items and the rest check each item.
pub struct Rules {
    pub range: Option<Range>,
    pub length: Option<Range>,
    pub one_of: &'static [&'static str],
    /// Unless it is given, enums ignore case and `one_of` does not.
    pub ignore_case: Option<bool>,
    pub pattern: Option<&'static str>,
    pub exclude: &'static [Bound],
    pub checks: &'static [Check],
}

#[derive(Clone, Copy)]
pub struct Range {
    pub start: Option<Bound>,
    pub end: Option<Bound>,
    pub end_included: bool,
}

/// One value in a rule.
#[derive(Clone, Copy)]
pub enum Bound {
    Literal(&'static str),
    Expression(fn() -> Output),
}

/// A `validate` function or a `validator`.
#[derive(Clone, Copy)]
pub struct Check {
    /// Is offered the field's value and each value inside it, and gives `None` for those that are
    /// not of the type that it checks.
    pub run: fn(&dyn Any) -> Option<Result<(), String>>,
    /// What a validator says of itself.
    pub describe: Option<fn() -> String>,
}

/// The attributes that most fields leave out.
pub struct Extra {
    pub aliases: &'static [Alias],
    pub deprecated: Option<&'static str>,
    pub env: Variable,
    pub unit: Option<&'static str>,
    pub none: Option<&'static str>,
    pub secret: Option<bool>,
    pub merge: Option<Merge>,
    pub restart: bool,
    pub importance: Option<Importance>,
    pub group: Option<&'static str>,
    pub order: Option<i32>,
    pub width: Option<Width>,
    pub display_name: Option<&'static str>,
    pub internal: bool,
    /// The idents of fields of the same struct.
    pub dependents: &'static [&'static str],
    pub recommend: Option<fn(&dyn Values) -> Vec<String>>,
    pub visible: Option<fn(&dyn Values) -> bool>,
    /// Long flags without their dashes, in declared order. An empty one is named after the key.
    pub flags: &'static [&'static str],
    pub short: Option<char>,
    pub bare: Option<&'static str>,
}

pub struct Alias {
    pub name: &'static str,
    pub deprecated: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Variable {
    /// Read only under a prefix.
    Prefixed,
    /// `env`: also read, by its bare name, when there is no prefix.
    Always,
    /// `env = "NAME"`.
    Named(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Merge {
    Append,
    Replace,
}

/// How much a key matters to someone who sets the program up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Importance {
    /// Most people should look at it.
    High,
    /// Some people will tune it.
    Medium,
    /// Few people need it.
    Low,
}

/// How wide a form should draw the input for a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Width {
    /// A number or a word.
    Short,
    /// A name or an address.
    Medium,
    /// A list or a sentence.
    Long,
}

impl Field {
    pub(crate) const fn is_flattened(&self) -> bool {
        self.name.is_empty()
    }

    /// The value of a default expression.
    pub(crate) fn evaluate(expression: fn(Receiver<'_>)) -> Option<Box<dyn Any>> {
        let mut given = None;
        expression(Receiver::Visitor(&mut |value| given = Some(value)));
        given
    }

    /// The default: a literal as the author wrote it, an expression as its type writes it.
    pub(crate) fn written_default(&self) -> Option<Written> {
        match self.default {
            DefaultValue::None => None,
            DefaultValue::Literal(literal) => Some(literal.written()),
            DefaultValue::Expression(make) => Some((self.codec.write)(&*Self::evaluate(make)?).0),
        }
    }
}

impl Literal {
    fn written(self) -> Written {
        match self {
            Self::Text(text) => Written::Text(text.into()),
            Self::List(items) => Written::List(items.iter().map(|item| item.written()).collect()),
        }
    }
}

impl Bound {
    pub(crate) fn text(self) -> std::borrow::Cow<'static, str> {
        match self {
            Self::Literal(text) => text.into(),
            Self::Expression(make) => make().0.into_text().unwrap_or_default(),
        }
    }
}

impl Rules {
    pub const NONE: Self = Self {
        range: None,
        length: None,
        one_of: &[],
        ignore_case: None,
        pattern: None,
        exclude: &[],
        checks: &[],
    };

    pub(crate) const fn is_empty(&self) -> bool {
        self.range.is_none()
            && self.length.is_none()
            && self.one_of.is_empty()
            && self.pattern.is_none()
            && self.exclude.is_empty()
            && self.checks.is_empty()
    }
}

impl Extra {
    pub const NONE: Self = Self {
        aliases: &[],
        deprecated: None,
        env: Variable::Prefixed,
        unit: None,
        none: None,
        secret: None,
        merge: None,
        restart: false,
        importance: None,
        group: None,
        order: None,
        width: None,
        display_name: None,
        internal: false,
        dependents: &[],
        recommend: None,
        visible: None,
        flags: &[],
        short: None,
        bare: None,
    };
}

/// A pattern must match the whole text, unless it starts or ends with an anchor of its own.
pub(crate) fn anchored(pattern: &str) -> String {
    if pattern.starts_with('^') || (pattern.ends_with('$') && !pattern.ends_with("\\$")) {
        pattern.to_owned()
    } else {
        format!("^(?:{pattern})$")
    }
}
