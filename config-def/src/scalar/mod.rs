//! Reads and writes single values: booleans, numbers, durations and sizes.
//!
//! The readers are `const`, so the compiler checks a default with the code that reads a file.

mod boolean;
mod decimal;
mod duration;
mod float;
mod integer;
mod iso_8601;
pub(crate) mod list;
mod misread;
mod number;
mod numeric;
mod size;
mod space;
mod unit;

pub(crate) use boolean::boolean;
pub(crate) use misread::Misread;
pub use number::{IntegerType, Number};
pub use numeric::Numeric;
pub(crate) use space::{trim, trim_range};
pub(crate) use unit::Unit;
