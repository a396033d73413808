//! Schemas that are built at run time.

mod mistakes;
pub mod twins;
