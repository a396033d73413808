//! A struct, with all that `#[config(...)]` says of it.

use super::{Check, Field, Hooks};
use std::any::Any;

/// A struct, or the fields of a struct variant.
pub struct Section {
    /// The name of the struct or variant in Rust.
    pub ident: &'static str,
    pub doc: &'static str,
    /// Every field but the skipped ones, in declared order.
    pub fields: &'static [Field],
    pub env_prefix: Option<&'static str>,
    /// `rename_all = "dotted"`.
    pub dotted: bool,
    /// The place in `fields` of the field that a single value in place of the section is for.
    pub shorthand: Option<usize>,
    pub removed: &'static [Removed],
    /// The type has `#[config(serde)]` and no `deny_unknown_fields`, so that as the variant of an
    /// untagged enum it takes any table that has its keys.
    pub serde_ignores_unknown_keys: bool,
    /// Finds the mistakes in a field of a generic type, which the compiler cannot check.
    pub late_check: Option<fn(&Field) -> Vec<String>>,
    pub validate: Option<Check>,
    /// Runs the `finish` function on a value of the struct.
    pub finish: Option<fn(&mut dyn Any, &mut dyn Hooks)>,
}

/// A key that an earlier release had.
pub struct Removed {
    /// The dotted key below the section.
    pub key: &'static str,
    /// What a user who still sets it should do.
    pub advice: &'static str,
}

impl Section {
    /// A section that declares nothing. The derive writes only what differs from it.
    pub const NONE: Self = Self {
        ident: "",
        doc: "",
        fields: &[],
        env_prefix: None,
        dotted: false,
        shorthand: None,
        removed: &[],
        serde_ignores_unknown_keys: false,
        late_check: None,
        validate: None,
        finish: None,
    };
}
