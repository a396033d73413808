//! What a program can ask of a load besides its value: origins, `explain()`, `pairs()` and forms.
//!
//! All of it reads the checked tree, after the program's types have written their values back into it.

mod explain;
#[cfg(feature = "schema")]
mod form;
mod json;
mod pairs;
mod resolved;
mod rows;

#[cfg(feature = "schema")]
pub use form::{KeyName, KeyValidation, Validation};
pub use pairs::{Pairs, PairsIter};
pub(crate) use resolved::Record;
pub use resolved::Resolved;
pub(crate) use rows::{Row, differences};
