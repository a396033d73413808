//! Schemas that are built at run time.

mod kafka;
mod loading;
mod mistakes;
pub mod twins;
