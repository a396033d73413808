//! What each field type reads and writes.

mod scalars;
mod shapes;
