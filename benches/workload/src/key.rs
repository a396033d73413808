//! The ten keys of a section, and the values that sources give them.

/// The type of a key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Text,
    OptionalText,
    Integer(&'static str),
    Float,
    Bool,
    List,
}

impl Kind {
    pub(crate) fn rust_type(self) -> &'static str {
        match self {
            Self::Text => "String",
            Self::OptionalText => "Option<String>",
            Self::Integer(name) => name,
            Self::Float => "f64",
            Self::Bool => "bool",
            Self::List => "Vec<String>",
        }
    }

    /// A value as a literal that Rust, TOML, JSON and YAML all read. Equal seeds give equal values.
    pub(crate) fn literal(self, seed: usize) -> String {
        match self {
            Self::Text | Self::OptionalText => format!("\"node-{seed}.example.com\""),
            Self::Integer(_) => (1000 + seed).to_string(),
            Self::Float => format!("{seed}.25"),
            Self::Bool => "true".to_owned(),
            Self::List => format!("[\"alpha\", \"beta\", \"zone-{seed}\"]"),
        }
    }
}

pub(crate) struct Key {
    pub name: &'static str,
    pub kind: Kind,
    /// A Rust literal.
    pub default: Option<&'static str>,
    pub in_file: bool,
}

/// The key that the environment sets on top of a file.
pub(crate) const OVERRIDDEN: &str = "port";

pub(crate) const KEYS: [Key; 10] = [
    key("host_name", Kind::Text, None, true),
    key(OVERRIDDEN, Kind::Integer("u16"), Some("80"), true),
    key("enabled", Kind::Bool, Some("false"), true),
    key("max_connections", Kind::Integer("u32"), Some("100"), true),
    key("sample_ratio", Kind::Float, Some("0.5"), true),
    key("tags", Kind::List, None, true),
    key("timeout_secs", Kind::Integer("u64"), Some("30"), false),
    key("user_name", Kind::Text, Some("\"app\""), false),
    key("description", Kind::OptionalText, None, false),
    key("priority", Kind::Integer("i32"), Some("5"), false),
];

const fn key(name: &'static str, kind: Kind, default: Option<&'static str>, in_file: bool) -> Key {
    Key {
        name,
        kind,
        default,
        in_file,
    }
}

pub(crate) fn section_name(section: usize) -> String {
    format!("service{section}")
}

pub(crate) fn variable(section: usize, separator: &str, key: &str) -> String {
    format!("APP_{}{separator}{key}", section_name(section)).to_uppercase()
}
