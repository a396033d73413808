//! Turns the Rust code in a rule into the plain function that the schema holds. `Whole` is always
//! the field's type, and the compiler infers the `Part` of it that the code is about.

#![allow(missing_docs, reason = "public only for generated code")]

mod finish;
pub(super) mod holds;
mod partial;
mod validator;

pub use finish::{Finish, finish};
pub use partial::{Partial, advise};
pub use validator::{NoControlChars, Validator};

use crate::declare::{Field, Kind, Output, Setting};
use crate::types::with::Strum;
use crate::types::{Adapter, Leaf};
use holds::{Holds, Visit};
use std::any::Any;
use std::fmt::Display;
use std::str::FromStr;
use strum::VariantNames;

/// Whether the field is read in one piece, so that the values inside it are not offered.
pub const fn is_opaque(field: &Field) -> bool {
    matches!(field.codec.shape.kind, Kind::Serde)
}

/// A field's whole value that came from code in one piece, so that the values inside it were not offered.
pub(super) struct InOnePiece(pub Box<dyn Any>);

fn run<'a, Whole: Holds<Part, Route>, Part: ?Sized, Route>(
    offered: &'a dyn Any,
    opaque: bool,
    check: Visit<'_, 'a, Part>,
) -> Option<Result<(), String>> {
    if let Some(InOnePiece(whole)) = offered.downcast_ref::<InOnePiece>() {
        Some(whole.downcast_ref::<Whole>()?.each(check))
    } else if opaque {
        Some(offered.downcast_ref::<Whole>()?.each(check))
    } else {
        Whole::recognize(offered).map(check)
    }
}

/// The lifetime is named, since an `impl Display` error may borrow from the value.
pub fn run_function<'a, Whole: Holds<Part, Route>, Part: ?Sized + 'a, Route, Reason: Display>(
    offered: &'a dyn Any,
    opaque: bool,
    function: impl Fn(&'a Part) -> Result<(), Reason>,
) -> Option<Result<(), String>> {
    let mut check = |part| function(part).map_err(|reason| reason.to_string());
    run::<Whole, Part, Route>(offered, opaque, &mut check)
}

pub fn run_validator<Whole: Holds<Part, Route>, Part: ?Sized, Route>(
    offered: &dyn Any,
    opaque: bool,
    validator: &impl Validator<Part>,
) -> Option<Result<(), String>> {
    run::<Whole, Part, Route>(offered, opaque, &mut |part| validator.validate(part))
}

pub fn describe<Whole: Holds<Part, Route>, Part: ?Sized, Route>(
    validator: &impl Validator<Part>,
) -> String {
    validator.describe()
}

/// A bound of `length`.
pub fn count(bound: usize) -> Output {
    Output::text(bound)
}

/// A bound of `range`, or an excluded variant.
pub struct Held<Part>(Part);

pub fn held<Whole: Holds<Part, Route>, Part, Route>(value: Part) -> Held<Part> {
    Held(value)
}

impl<Part: Setting> Held<Part> {
    pub fn written(self) -> Output {
        self.0.write()
    }
}

/// Stands in for [`Held::written`] where the type has no `Setting`.
pub trait WriteStrum {
    fn written(self) -> Output;
}

impl<Part: FromStr + VariantNames + 'static> WriteStrum for Held<Part> {
    fn written(self) -> Output {
        <Strum as Adapter<Part, Leaf>>::write(&self.0)
    }
}
