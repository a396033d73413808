//! What each field type reads and writes.

mod other_crates;
mod scalars;
mod shapes;
