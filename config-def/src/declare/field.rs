//! A field, with all that `#[config(...)]` says of it.

use super::{Input, Invalid, Original, Output, Rules, Shape, Subject, Values, Written};
use std::any::{Any, TypeId};
use std::sync::Arc;

pub struct Field {
    /// The name in Rust, without `r#`.
    pub ident: &'static str,
    /// The key within its section. A flattened field has none, so this is empty.
    pub name: &'static str,
    pub doc: &'static str,
    pub codec: &'static Codec,
    pub default: DefaultValue,
    /// Most fields declare none of these, and then cost the schema no allocation.
    pub rules: Option<&'static Rules>,
    pub extra: Option<&'static Extra>,
}

/// A field's type, with its way of reading and writing.
pub struct Codec {
    pub shape: Shape,
    pub id: TypeId,
    /// Reads into an `Option` of the type, unless that is full, and gives the value in it. The checks
    /// of the whole value are left to the caller.
    pub read: for<'a> fn(&mut Input<'_>, &'a mut dyn Any) -> Result<&'a dyn Any, Invalid>,
    /// Reads into a box, and also leaves the checks to the caller.
    pub read_boxed: fn(&mut Input<'_>) -> Result<Box<dyn Any>, Invalid>,
    /// Takes a value of the type.
    pub write: fn(&dyn Any) -> Output,
}

/// What `default` or `example` gives.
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

/// Where the value of a default expression or of an `Original` goes.
pub enum Receiver<'a> {
    /// Into an `Option` of its type.
    Slot(&'a mut dyn Any),
    /// As `Slot`, after the function has seen it.
    SeenInSlot(&'a mut dyn Any, &'a mut dyn FnMut(&dyn Any)),
    Visitor(&'a mut dyn FnMut(Box<dyn Any>)),
}

/// Cannot be reached: the derive pairs each slot and value with the codec of its type, and a read that
/// succeeds fills its slot.
pub(crate) fn mistyped() -> ! {
    unreachable!("a slot or a value is not of its field's type")
}

impl Receiver<'_> {
    /// The value that `give` hands to its receiver.
    pub(crate) fn boxed(give: &dyn Fn(Receiver<'_>)) -> Option<Box<dyn Any>> {
        let mut given = None;
        give(Receiver::Visitor(&mut |value| given = Some(value)));
        given
    }

    pub fn give<T: 'static>(self, value: T) {
        match self {
            Self::Slot(slot) => match slot.downcast_mut() {
                Some(slot) => *slot = Some(value),
                None => mistyped(),
            },
            Self::SeenInSlot(slot, see) => {
                see(&value);
                Receiver::Slot(slot).give(value);
            }
            Self::Visitor(visit) => visit(Box::new(value)),
        }
    }
}

/// The attributes that most fields leave out.
pub struct Extra {
    pub aliases: &'static [Alias],
    pub deprecated: Option<&'static str>,
    /// `env`: the key is read from the variable of its own name even when there is no prefix.
    pub always_env: bool,
    /// `env = "NAME"`, in declared order.
    pub variables: &'static [&'static str],
    pub unit: Option<&'static str>,
    pub none: Option<&'static str>,
    pub secret: Option<bool>,
    pub merge: Option<Merge>,
    /// As in serde, the default applies only when no source writes the field.
    pub default_is_fallback: bool,
    /// `references = false`.
    pub keeps_references: bool,
    pub trusted: bool,
    pub restart: bool,
    pub importance: Option<Importance>,
    pub group: Option<&'static str>,
    pub order: Option<i32>,
    pub width: Option<Width>,
    pub display_name: Option<&'static str>,
    pub internal: bool,
    pub since: Option<&'static str>,
    pub example: DefaultValue,
    pub default_doc: Option<&'static str>,
    /// The idents of fields of the same struct.
    pub dependents: &'static [&'static str],
    pub recommend: Option<fn(&dyn Values) -> Vec<String>>,
    pub visible: Option<fn(&dyn Values) -> bool>,
    /// Long flags without their dashes, in declared order. An empty one is named after the key.
    pub flags: &'static [&'static str],
    pub short: Option<char>,
    pub bare: Option<&'static str>,
    pub count: bool,
}

pub struct Alias {
    pub name: &'static str,
    pub deprecated: bool,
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

    pub(crate) const fn rules(&self) -> &'static Rules {
        match self.rules {
            Some(rules) => rules,
            None => &Rules::NONE,
        }
    }

    pub(crate) const fn extra(&self) -> &'static Extra {
        match self.extra {
            Some(extra) => extra,
            None => &Extra::NONE,
        }
    }

    /// The value of a default expression.
    pub(crate) fn evaluate(expression: fn(Receiver<'_>)) -> Option<Box<dyn Any>> {
        Receiver::boxed(&expression)
    }

    /// The default: a literal as the author wrote it, an expression as its type writes it.
    pub(crate) fn written_default(&self) -> Option<Written> {
        Some(self.output(self.default)?.0)
    }

    /// The default with its originals, as the merge must add it to the entries.
    pub(crate) fn default_output(&self) -> Option<Output> {
        self.output(self.default)
    }

    /// The `example`, in the same form as the default.
    pub(crate) fn written_example(&self) -> Option<Written> {
        Some(self.output(self.extra().example)?.0)
    }

    fn output(&self, value: DefaultValue) -> Option<Output> {
        let expression = match value {
            DefaultValue::None => return None,
            DefaultValue::Literal(literal) => return Some(Output::of(literal.written())),
            DefaultValue::Expression(expression) => expression,
        };
        let value = Self::evaluate(expression)?;
        let mut output = (self.codec.write)(&*value);
        let id = (*value).type_id();
        output.1.remake_skipped_fields(id, expression);
        // A default that cannot be cloned is computed again when it is read. That would pass by the
        // `validate` and `finish` functions in it.
        if !output.1.are_complete() && !output.0.has_hooks() {
            let subject = Subject::Value(id);
            output.1.keep(subject, Original::Copy(Arc::new(expression)));
            // Where users change some keys of such a default, a skipped field has its own default.
            output.1.forget_lost_skipped_fields();
        }
        Some(output)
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

impl Extra {
    pub const NONE: Self = Self {
        aliases: &[],
        deprecated: None,
        always_env: false,
        variables: &[],
        unit: None,
        none: None,
        secret: None,
        merge: None,
        default_is_fallback: false,
        keeps_references: false,
        trusted: false,
        restart: false,
        importance: None,
        group: None,
        order: None,
        width: None,
        display_name: None,
        internal: false,
        since: None,
        example: DefaultValue::None,
        default_doc: None,
        dependents: &[],
        recommend: None,
        visible: None,
        flags: &[],
        short: None,
        bare: None,
        count: false,
    };

    /// Whether the field has an `env` attribute of either form.
    pub(crate) const fn has_env(&self) -> bool {
        self.always_env || !self.variables.is_empty()
    }
}
