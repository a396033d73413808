//! The trait of every field type, and the shape that it declares.

use super::{Choices, Input, Invalid, Linked, Output, Section, Union};
use crate::scalar::Numeric;

/// A type that a field can have.
///
/// `#[derive(ConfigDef)]` implements it for structs and enums. Implement it by hand for a type
/// that reads itself from text, or that builds on another setting.
pub trait Setting: Sized + 'static {
    /// How the type is written. A type that reads itself through another takes that one's shape.
    const SHAPE: Shape;

    /// Reads the value that won the merge.
    ///
    /// # Errors
    ///
    /// When the value is wrong. The problem is then in the report.
    fn read(input: &mut Input<'_>) -> Result<Self, Invalid>;

    /// Writes the value so that [`read`](Self::read) gives it back.
    fn write(&self) -> Output;
}

/// How a type is written in a source: as one value, a list, a map or a section.
#[derive(Clone, Copy)]
pub struct Shape {
    pub(crate) kind: Kind,
    /// The type is an `Option`.
    pub(crate) optional: bool,
    /// The type is a `Secret`.
    pub(crate) secret: bool,
    /// How the merge treats a list, a map, an enum with data or a `Value`.
    pub(crate) container: Option<Linked>,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Bool,
    Number(Numeric),
    /// A `String`: the one kind for which space around the value counts.
    Text,
    Char,
    Path,
    /// One value that its type parses, with what the docs call it.
    Parsed(&'static str),
    Enum(Choices),
    List(&'static Shape),
    Map(&'static Shape),
    Section(&'static Section),
    Union(&'static Union),
    /// A `Value`.
    Any,
    /// Anything that a serde type accepts.
    Serde,
}

impl Shape {
    /// The shape of a type that parses one piece of text. The docs call the type `name`.
    pub const fn parsed(name: &'static str) -> Self {
        Self::of(Kind::Parsed(name))
    }

    #[doc(hidden)]
    pub const fn of(kind: Kind) -> Self {
        Self {
            kind,
            optional: false,
            secret: false,
            container: None,
        }
    }

    pub(crate) const fn container(kind: Kind, container: Linked) -> Self {
        Self {
            container: Some(container),
            ..Self::of(kind)
        }
    }

    /// The shape inside all lists and maps: the one that `range` and the like apply to.
    pub(crate) const fn innermost(&self) -> &Self {
        match self.kind {
            Kind::List(item) | Kind::Map(item) => item.innermost(),
            _ => self,
        }
    }
}

impl Kind {
    /// Whether one piece of text gives the whole value, and nothing else can.
    pub(crate) const fn is_scalar(&self) -> bool {
        use Kind::{Bool, Char, Enum, Number, Parsed, Path, Text};
        matches!(
            self,
            Bool | Number(_) | Text | Char | Path | Parsed(_) | Enum(_)
        )
    }
}

impl std::fmt::Debug for Shape {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Shape").finish_non_exhaustive()
    }
}
