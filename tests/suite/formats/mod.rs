//! What each file format accepts.

mod conformance;
mod equivalence;
