//! The trait of a type that can be loaded.

use crate::schema::Setting;

/// A struct or tagged enum that is a whole configuration. `#[derive(ConfigDef)]` implements it.
pub trait ConfigDef: Setting {}
