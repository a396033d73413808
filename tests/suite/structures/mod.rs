//! Values with a structure of their own: types that hold themselves, enums with data, tuples, and the
//! settings of plugins.

mod deferred;
mod depth;
mod enums;
mod limits;
mod pipeline;
mod recursion;
mod support;
mod tuples;
mod untagged;
