//! The documents that a schema gives. A load needs none of this.
//!
//! `reference` lays the schema's keys out as tables of `prose`, which each markup only has to spell.
//! Defaults come from the schema with all that is secret already hidden.

// Each module uses only those above it.
mod prose;

mod reference;

mod html;
mod markdown;
mod rst;

pub(crate) mod spelling;

mod json_schema;
mod template;

mod readme;

mod documents;

mod snapshot;

mod diff;

pub use diff::{Change, Diff, Impact};
