//! Types that read and write themselves through serde.
//!
//! A `Deserialize` type says what it wants only while it reads, stops at its first mistake, and
//! copies some tables into a buffer before it looks at them. So it may be run several times:
//!
//! - [`de`] and [`access`] are the deserializer. [`walk`] merges what it asks for, [`offer`] answers
//!   it, and [`notes`] keep what each pass has shown.
//! - After a failed pass, [`repair`] finds the value at fault, and reads it in another way or reports it.
//! - After a good one, [`survey`] looks into the buffers, where [`unused`] finds the keys that the
//!   type has passed over.
//! - [`reading`] runs these in turn, and [`report`] words what is left.

mod access;
mod buffer;
mod de;
mod error;
mod folders;
mod function;
mod guess;
mod hiding;
mod name;
mod notes;
mod offer;
mod own_types;
mod reading;
mod repair;
mod report;
mod ser;
mod shape;
mod survey;
mod unused;
mod walk;

pub use function::{DeserializeFunction, Deserializing};
pub(crate) use ser::to_written;

use super::adapter::{Adapter, Leaf};
use super::derived::take;
use crate::declare::{Input, Invalid, Kind, Output, Shape, Written, mistyped};
use crate::merge::stepwise::Stepwise;
use crate::merge::{NodeId, Tree};
use crate::report::Problem;
use serde::{Serialize, de::DeserializeOwned};
use std::any::Any;

/// Reads a whole field through `Deserialize`. If the type has `Serialize` too, docs and dumps show
/// the values that the program gives it.
///
/// An `Option` or a `Secret` around the type works as it does on any field. A TOML, JSON or
/// YAML file gives the value that serde would give, or an error. Text from any other source is parsed
/// as what the type asks for.
///
/// One load may call `Deserialize` several times, so it should have no side effects.
#[derive(Debug)]
#[non_exhaustive]
pub struct Serde;

#[diagnostic::do_not_recommend]
impl<T: Serialize + DeserializeOwned> Adapter<T, Leaf> for Serde {
    const SHAPE: Shape = Shape::of(Kind::Serde);

    fn read(input: &mut Input<'_>) -> Result<T, Invalid> {
        read(input)
    }

    fn write(value: &T) -> Output {
        Output::of(to_written(value).unwrap_or(Written::Opaque))
    }
}

/// As [`Serde`], for a type that has no `Serialize`.
pub struct ReadOnly;

impl<T: DeserializeOwned> Adapter<T, Leaf> for ReadOnly {
    const SHAPE: Shape = Shape::of(Kind::Serde);

    fn read(input: &mut Input<'_>) -> Result<T, Invalid> {
        read(input)
    }

    fn write(_: &T) -> Output {
        Output::of(Written::Opaque)
    }
}

/// What a reader hands to this adapter. `Reader` cannot name the tree, so it passes this as `Any`.
pub(super) struct Loan {
    tree: Option<Tree>,
    node: NodeId,
    /// The tree is wanted too, and not only the value.
    is_inspected: bool,
    problems: Vec<Problem>,
}

impl Loan {
    /// Lends a tree. Gives it back, with the problems that the borrower found.
    pub fn make(
        tree: Tree,
        node: NodeId,
        is_inspected: bool,
        borrower: &mut dyn FnMut(&mut dyn Any),
    ) -> (Tree, Vec<Problem>) {
        let mut loan = Self {
            tree: Some(tree),
            node,
            is_inspected,
            problems: Vec::new(),
        };
        borrower(&mut loan);
        (take(&mut loan.tree), loan.problems)
    }
}

/// Every adapter for serde reads through this function.
fn read<T: DeserializeOwned>(input: &mut Input<'_>) -> Result<T, Invalid> {
    let mut value = None;
    read_with(input, &mut |root| {
        let is_final = root.is_whole_pass();
        let read = T::deserialize(root)?;
        if is_final {
            value = Some(read);
        }
        Ok(())
    })?;
    value.ok_or(Invalid(()))
}

fn read_with(input: &mut Input<'_>, deserialize: reading::Deserialize<'_>) -> Result<(), Invalid> {
    input.0.lend(&mut |loan| {
        let loan: &mut Loan = loan.downcast_mut().unwrap_or_else(|| mistyped());
        let (tree, problems) = Stepwise::run(take(&mut loan.tree), loan.node, |merge| {
            reading::read(merge, deserialize, loan.is_inspected);
        });
        (loan.tree, loan.problems) = (Some(tree), problems);
    })
}

/// The one field of the struct as which the `toml` crate reads and writes a date.
const TOML_DATE: &str = "$__toml_private_datetime";

/// How serde knows `std::time::Duration`, which gets the text that any other duration has.
fn is_duration(name: &str, fields: &[&str]) -> bool {
    name == "Duration" && fields == ["secs", "nanos"]
}
