//! The little that a format's reader may know of the schema.
//!
//! A few lines can be read in two ways, and the type of their key decides: `port = 81 ; web` in an
//! INI file ends in a comment, and `motto = this ; that` does not.

/// Tells what the program expects under a full dotted key. `None` means that it has no such key.
pub(crate) type KeyLookup<'a> = &'a dyn Fn(&str) -> Option<KeyKind>;

/// What the program expects under a key.
#[derive(Clone, Copy)]
pub(crate) struct KeyKind {
    /// What one text for the key stands for.
    pub value: ValueKind,
    /// The key may hold keys, whether or not it takes a text too.
    pub is_section: bool,
    /// The last step of the key is a declared name, and not one that the user chose for an entry.
    pub is_declared: bool,
    /// The key lies in a `Deferred` or in what serde reads, so its type is not known yet.
    pub is_unknown: bool,
    /// Reports hide the value.
    #[cfg_attr(not(feature = "yaml"), expect(dead_code, reason = "only YAML asks"))]
    pub is_hidden: bool,
}

/// How a value is written. For a list, it is how each item is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ValueKind {
    Bool,
    /// A number, duration, size, address or name of a variant. It cannot hold ` ;` or ` #`.
    Word,
    /// Text in which any character may be data, which includes paths and patterns.
    Text,
    /// Keys with their own values.
    Table,
}
