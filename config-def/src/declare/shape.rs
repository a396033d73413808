//! The trait of every field type, and the shape that it declares.

use super::{Address, Choices, Input, Invalid, Outline, Output, Section, Union};
use crate::scalar::Numeric;
use std::any::TypeId;

/// A type that a field can have.
///
/// `#[derive(ConfigDef)]` implements it for structs and enums. Implement it by hand for a type
/// that reads itself from text, or that builds on another setting.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Setting`",
    note = "for a struct or enum of your own, add `#[derive(ConfigDef)]`"
)]
pub trait Setting: Sized + 'static {
    /// How the type is written. A type that reads itself through another takes that one's shape.
    const SHAPE: Shape;

    /// The outline of the struct or enum that a value holds in place, as an `Option` does.
    #[doc(hidden)]
    const OUTLINE: Outline = Outline::None;

    /// The outline of the struct or enum inside all pointers, lists and maps. No outline refers to
    /// this one, so it can pass through them without making a cycle.
    #[doc(hidden)]
    const INNERMOST: Outline = Self::OUTLINE;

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
    /// The type's own code may refuse a value of this shape, as a `try_from` does.
    pub(crate) has_check: bool,
    /// The type is a `RelativePath`.
    pub(crate) is_relative: bool,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Bool,
    Number(Numeric),
    /// A `String`: the one kind for which space around the value counts.
    Text,
    Char,
    Path,
    Address(Address),
    /// One value that its type parses, with what the docs call it.
    Parsed(&'static str),
    Enum(Choices),
    List(&'static Shape),
    /// A list that drops repeated items.
    Set(&'static Shape),
    /// A tuple or an array: a list that has exactly these items.
    Tuple(&'static [Shape]),
    /// The shape of the entries, and the Rust type of their names.
    Map(&'static Shape, &'static TypeId),
    Section(Lazy<Section>),
    Union(Lazy<Union>),
    /// A `Value`.
    Any,
    /// Anything that a serde type accepts.
    Serde,
    /// A `Deferred`, which another schema reads later.
    Deferred,
}

/// The declaration of a struct or enum, behind a function. A constant cannot refer to itself, but it
/// can refer to a function that does, so this is what lets a type hold itself.
pub struct Lazy<T: 'static> {
    /// The Rust type. Addresses cannot tell declarations apart, since a constant may be copied.
    pub(crate) id: TypeId,
    get: fn() -> &'static T,
}

impl<T> Lazy<T> {
    pub const fn of<Declared: 'static>(get: fn() -> &'static T) -> Self {
        let id = TypeId::of::<Declared>();
        Self { id, get }
    }

    pub(crate) fn get(self) -> &'static T {
        (self.get)()
    }
}

impl<T> Clone for Lazy<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Lazy<T> {}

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
            has_check: false,
            is_relative: false,
        }
    }

    /// This shape, for a type that reads as another and may have code that refuses some values.
    #[doc(hidden)]
    pub const fn checked_if(mut self, has_check: bool) -> Self {
        self.has_check |= has_check;
        self
    }

    /// This shape inside an `Option`.
    pub(crate) const fn optional(mut self) -> Self {
        self.optional = true;
        self
    }

    /// This shape inside a `Secret`.
    pub(crate) const fn secret(mut self) -> Self {
        self.secret = true;
        self
    }

    /// The shape inside all lists and maps: the one that `range` and the like apply to.
    pub(crate) const fn innermost(&self) -> &Self {
        match self.kind {
            Kind::List(item) | Kind::Set(item) | Kind::Map(item, _) => item.innermost(),
            _ => self,
        }
    }
}

impl std::fmt::Debug for Shape {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Shape").finish_non_exhaustive()
    }
}
