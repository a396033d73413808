//! The types that a value can have.

use super::field::ValueFunction;
use super::index::NameIndex;
use super::{EnumId, FieldId, SectionId, Str, TypeId, UsualNames};
use crate::declare::{self, Address};
use crate::scalar::Numeric;
use std::ops::Range;
use std::sync::OnceLock;

/// How a value is written, and whether it may be left out or shown.
#[derive(Clone)]
pub(crate) struct Type {
    pub kind: Kind,
    /// The type is an `Option`.
    pub optional: bool,
    /// The type is a `Secret`.
    pub secret: bool,
    /// The type is a map whose names the program's code parses, since they are no `String`s.
    pub parses_names: bool,
    /// The type is a derived map whose names are integers.
    pub has_integer_names: bool,
    /// The type is a path that starts at the file that gives it.
    pub is_relative: bool,
    /// The Rust type reads as another, and its `try_from` or `validate` may refuse a value.
    pub has_check: bool,
    /// The type is imported, and the original had such a check.
    pub check_left_out: bool,
    /// Reads and writes the Rust type, for the root and for a type that a builder was given. A derived
    /// field has its codec in its declaration instead.
    pub codec: Option<&'static declare::Codec>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Kind {
    Bool,
    Number(Numeric),
    /// A `String`, the one kind for which space around the value counts.
    Text,
    Char,
    Path,
    Address(Address),
    /// One text that the program's own code parses, with what the docs call its type.
    Parsed(Str),
    /// An enum without data.
    Choice(EnumId),
    List(TypeId),
    /// A list that drops repeated items.
    Set(TypeId),
    /// A tuple or an array: a list that has exactly these items.
    Tuple(Vec<TypeId>),
    Map(TypeId),
    Section(SectionId),
    /// An enum with data, or with a tag.
    Enum(EnumId),
    /// A `Value`, whose shape the sources decide.
    Any,
    /// Whatever a type's `Deserialize` accepts.
    Serde,
    /// A `Deferred`, which is merged later by another schema.
    Deferred,
}

/// A struct, or the fields of a variant.
#[derive(Clone, Default)]
pub(crate) struct Section {
    /// The name of the struct or variant in Rust.
    pub name: Str,
    pub doc: Str,
    /// The fields of a section are added to the graph one after another.
    pub(super) fields: Range<u32>,
    pub env_prefix: Option<Str>,
    /// The struct has `rename_all = "dotted"`, which changes how variables name its maps' entries.
    pub dotted: bool,
    /// The field that a single value in place of the section is for.
    pub shorthand: Option<FieldId>,
    pub removed: Vec<Removed>,
    /// The declaration of a derived struct, which has its `finish` and `validate` functions.
    pub declaration: Option<&'static declare::Section>,
    /// The rules across keys of a section that is not derived. They see its valid keys as a map.
    pub checks: Vec<ValueFunction<Result<(), String>>>,
    /// The struct has `#[config(serde)]` and no `deny_unknown_fields`.
    pub serde_ignores_unknown_keys: bool,
    /// The section is imported, and the original had a `finish` function.
    pub finish_left_out: bool,
    pub(super) index: OnceLock<NameIndex>,
    pub(super) usual_names: OnceLock<UsualNames>,
}

/// A key that an earlier release had.
#[derive(Clone, PartialEq)]
pub(crate) struct Removed {
    /// The dotted key below the section.
    pub key: Str,
    /// What a user who still sets it should do.
    pub advice: Str,
}

impl Type {
    /// A type that is neither optional nor secret.
    pub fn of(kind: Kind) -> Self {
        Self {
            kind,
            optional: false,
            secret: false,
            parses_names: false,
            has_integer_names: false,
            is_relative: false,
            has_check: false,
            check_left_out: false,
            codec: None,
        }
    }

    /// Whether the program has a check of its own for the type, even if this schema lacks the code.
    #[cfg(feature = "schema")]
    pub fn is_checked(&self) -> bool {
        self.has_check || self.check_left_out
    }
}

impl Kind {
    /// Whether one text gives the whole value, and nothing else can.
    pub fn is_scalar(&self) -> bool {
        use Kind::{Address, Bool, Char, Choice, Number, Parsed, Path, Text};
        matches!(
            self,
            Bool | Number(_) | Text | Char | Path | Address(_) | Parsed(_) | Choice(_)
        )
    }

    /// Whether the valid texts are known in advance: booleans, numbers, or the names of variants.
    pub fn has_fixed_values(&self) -> bool {
        matches!(
            self,
            Self::Bool | Self::Number(_) | Self::Choice(_) | Self::Enum(_)
        )
    }

    /// Whether the schema says nothing of the keys inside such a value.
    pub fn is_open(&self) -> bool {
        matches!(self, Self::Any | Self::Serde | Self::Deferred)
    }

    /// Whether such a value is written as a list.
    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_) | Self::Set(_) | Self::Tuple(_))
    }

    /// The type of the item at `index` of a list, set or tuple.
    pub fn item(&self, index: usize) -> Option<TypeId> {
        match self {
            Self::List(item) | Self::Set(item) => Some(*item),
            Self::Tuple(items) => items.get(index).copied(),
            _ => None,
        }
    }
}

impl Section {
    /// Whether the section's struct has a `validate` or `finish` function.
    pub fn has_hooks(&self) -> bool {
        self.declaration
            .is_some_and(|it| it.validate.is_some() || it.finish.is_some())
    }

    /// How many rules across its keys the section has. They are all code.
    pub fn rule_count(&self) -> usize {
        self.checks.len() + usize::from(self.declaration.is_some_and(|it| it.validate.is_some()))
    }

    /// Whether the program has a `finish` function for the section.
    pub fn has_finish(&self) -> bool {
        self.finish_left_out || self.declaration.is_some_and(|it| it.finish.is_some())
    }

    /// The fields, in declared order.
    pub fn fields(&self) -> impl ExactSizeIterator<Item = FieldId> + Clone + use<> {
        self.fields.clone().map(FieldId)
    }

    /// The place of one of the fields among them.
    pub fn position(&self, field: FieldId) -> usize {
        (field.0 - self.fields.start) as usize
    }
}
