//! The field types, and the adapters for types of other crates.
