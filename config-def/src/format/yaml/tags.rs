//! What a YAML tag means to us.

pub(super) enum YamlTag {
    /// `!!str`, or `!` alone.
    Text,
    Null,
    /// Another tag of the core schema. It adds nothing, since the field's type reads the value.
    Core,
    /// `!name`, less its `!`. It may name a variant of an enum.
    Local(Box<str>),
    Unknown,
}

impl YamlTag {
    pub fn of(tag: &granit_parser::Tag) -> Self {
        match (tag.core_suffix(), tag.parts()) {
            (Some("str"), _) | (None, ("", "!")) => Self::Text,
            (Some("null"), _) => Self::Null,
            (Some(_), _) => Self::Core,
            (None, ("!", name)) => Self::Local(name.into()),
            (None, _) => Self::Unknown,
        }
    }
}
