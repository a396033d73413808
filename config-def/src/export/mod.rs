//! The documents that a schema gives. A load needs none of this.
//!
//! `walk` lists a plan's keys once. `reference` lays them out as tables of `prose`, which each
//! markup only has to spell. Defaults come only through `preset`, which hides the secret ones.

// Each module uses only those above it.
mod prose;
mod valid;

mod json;

mod preset;

mod key;

mod walk;

mod reference;

mod html;
mod markdown;
mod rst;

mod spelling;
mod template;

mod json_value;

mod json_tree;

mod json_schema;

mod readme;

mod schema;

pub use crate::schema::Schema;
pub use key::KeyInfo;
pub(crate) use key::{ANY_ENTRY, ANY_ITEM};
pub use valid::Choice;
pub(crate) use walk::{Context, Listing};
