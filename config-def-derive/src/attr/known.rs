//! The attributes that exist, where each may stand, and what to say of any other.

use crate::errors::{listed, nearest};

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Struct,
    Enum,
    Variant,
    Field,
}

/// One example of each attribute, which starts with its name.
const fn examples(place: Place) -> &'static [&'static str] {
    match place {
        Place::Struct => &[
            r#"rename_all = "dotted""#,
            r#"env_prefix = "APP""#,
            "validate = function",
            "finish = function",
            "default",
            "impl_default",
            "from = OtherType",
            "try_from = OtherType",
            "serde",
            "shorthand = field",
            r#"removed("old.key", "what to do")"#,
            "crate = path::to::config_def",
        ],
        Place::Enum => &[
            r#"rename_all = "kebab-case""#,
            r#"tag = "type""#,
            r#"content = "value""#,
            "untagged",
            "from = OtherType",
            "try_from = OtherType",
            "serde",
            "crate = path::to::config_def",
        ],
        Place::Variant => &[
            r#"rename = "name""#,
            r#"alias = "other""#,
            r#"deprecated = "why""#,
            r#"rename_all = "dotted""#,
        ],
        Place::Field => &[
            r#"rename = "a.b""#,
            r#"alias = "other""#,
            r#"deprecated_alias = "old""#,
            r#"deprecated = "why""#,
            "flatten",
            "skip",
            r#"env = "NAME""#,
            "default = 5",
            r#"unit = "ms""#,
            r#"none = "-1""#,
            "with = config_def::with::Parse",
            "parse = function",
            "from = OtherType",
            "try_from = OtherType",
            "secret = false",
            "merge = append",
            "references = false",
            "trusted",
            "restart",
            "range = 0..=9",
            "length = 1..",
            r#"one_of = ["a", "b"]"#,
            "ignore_case = false",
            r#"pattern = "[a-z]+""#,
            "exclude = [Enum::Variant]",
            "validate = function",
            "validator = MyValidator",
            "importance = high",
            r#"group = "Network""#,
            "order = 1",
            "width = short",
            r#"display_name = "Batch size""#,
            "internal",
            r#"since = "1.2""#,
            "example = 5",
            r#"default_doc = "one for each core""#,
            "dependents = [field]",
            "recommend = function",
            "visible = function",
            r#"flag = "name""#,
            "short = 'b'",
            r#"bare = "gzip""#,
            "count",
        ],
    }
}

/// What other libraries call our attributes.
const FOREIGN: [(&str, &str); 9] = [
    ("default_value", "default"),
    ("default_t", "default"),
    ("long", "flag"),
    ("min", "range"),
    ("max", "range"),
    ("name", "rename"),
    ("regex", "pattern"),
    ("prefix", "env_prefix"),
    ("deserialize_with", "parse"),
];

fn name_of(example: &str) -> &str {
    example
        .split_once([' ', '('])
        .map_or(example, |(name, _)| name)
}

impl Place {
    pub(super) fn example(self, name: &str) -> Option<&'static str> {
        let mut examples = examples(self).iter().copied();
        examples.find(|example| name_of(example) == name)
    }

    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Struct => "a struct",
            Self::Enum => "an enum",
            Self::Variant => "a variant",
            Self::Field => "a field",
        }
    }

    /// The message for an attribute that this place does not have.
    pub(super) fn unknown(self, name: &str) -> String {
        let here = self.noun();
        let places = [Self::Field, Self::Struct, Self::Enum, Self::Variant];
        if let Some(home) = places.iter().find(|place| place.example(name).is_some()) {
            return format!("`{name}` does not go on {here}. Put it on {}.", home.noun());
        }
        let names = examples(self).iter().map(|example| name_of(example));
        let ours = FOREIGN.iter().find(|(foreign, _)| *foreign == name);
        let advice = if let Some(example) = ours.and_then(|(_, ours)| self.example(ours)) {
            format!("Write it like `{example}`.")
        } else if let Some(near) = nearest(name, names.clone()) {
            format!("Did you mean `{near}`?")
        } else {
            match name {
                "nested" | "nest" => {
                    "Remove it: a `ConfigDef` struct is a section as it is.".into()
                }
                "deny_unknown_fields" => "Remove it: an unknown key is an error as it is.".into(),
                "required" => "Remove it: a field with no default is required.".into(),
                "doc" | "help" | "description" => "Write a `///` comment instead.".into(),
                _ => format!("These go on {here}: {}.", listed(names)),
            }
        };
        format!("Unknown attribute `{name}`. {advice}")
    }
}
