//! Serializes a validation as Kafka Connect answers `PUT /connector-plugins/NAME/config/validate`.

use super::{KeyValidation, Validation};
use crate::declare::{Importance, Width};
use crate::report::Problem;
use crate::schema::KeyInfo;
use serde::ser::{Serialize, SerializeStruct, Serializer};
use std::collections::{BTreeMap, BTreeSet};

/// Connect's `ConfigInfo`. A key that is not declared has no definition there either.
struct Config<'a> {
    definition: Option<DefinitionReply<'a>>,
    value: ValueReply<'a>,
}

/// Connect's `ConfigKeyInfo`.
struct DefinitionReply<'a>(&'a KeyValidation);

/// Connect's `ConfigValueInfo`.
struct ValueReply<'a> {
    name: &'a str,
    value: Option<&'a str>,
    recommended: &'a [String],
    errors: Vec<&'a str>,
    visible: bool,
}

/// Serializes a struct from its fields, without serde's derive and its second `syn`.
macro_rules! fields {
    ($serializer:ident, $name:literal, { $($field:literal: $value:expr,)* }) => {{
        let mut fields = $serializer.serialize_struct($name, [$($field),*].len())?;
        $(fields.serialize_field($field, &$value)?;)*
        fields.end()
    }};
}

impl Serialize for Validation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut seen = BTreeSet::new();
        let groups = self.keys.iter().filter_map(|key| key.info().group());
        let groups: Vec<&str> = groups.filter(|&group| seen.insert(group)).collect();
        let declared = self.keys.iter().map(Config::declared);
        let configs: Vec<Config> = declared.chain(Config::undeclared(&self.others)).collect();
        fields!(serializer, "ConfigInfos", {
            "name": self.schema.name(),
            "error_count": self.problems().len(),
            "groups": groups,
            "configs": configs,
        })
    }
}

impl<'a> Config<'a> {
    fn declared(key: &'a KeyValidation) -> Self {
        Self {
            definition: Some(DefinitionReply(key)),
            value: ValueReply {
                name: key.name(),
                value: key.value(),
                recommended: key.recommended(),
                errors: key.errors().iter().map(Problem::message).collect(),
                visible: key.visible(),
            },
        }
    }

    /// One for each name that the problems have. Those of no key share the empty name.
    fn undeclared(problems: &'a [Problem]) -> impl Iterator<Item = Self> {
        let mut messages = BTreeMap::<&str, Vec<&str>>::new();
        for problem in problems {
            let of_key = messages.entry(problem.key().unwrap_or("")).or_default();
            of_key.push(problem.message());
        }
        messages.into_iter().map(|(name, errors)| Self {
            definition: None,
            value: ValueReply {
                name,
                value: None,
                recommended: &[],
                errors,
                visible: true,
            },
        })
    }
}

impl Serialize for Config<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        fields!(serializer, "ConfigInfo", {
            "definition": self.definition,
            "value": self.value,
        })
    }
}

impl Serialize for DefinitionReply<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (key, info) = (self.0, self.0.info());
        let is_labelled = info.display_name() != info.name();
        fields!(serializer, "ConfigKeyInfo", {
            "name": key.name(),
            "type": kafka_type(info),
            "required": key.is_required(),
            "default_value": info.default(),
            "importance": match info.importance() {
                Some(Importance::High) => "HIGH",
                Some(Importance::Medium) | None => "MEDIUM",
                Some(Importance::Low) => "LOW",
            },
            "documentation": info.doc(),
            "group": info.group(),
            "width": match info.width() {
                Some(Width::Short) => "SHORT",
                Some(Width::Medium) => "MEDIUM",
                Some(Width::Long) => "LONG",
                None => "NONE",
            },
            "display_name": if is_labelled { info.display_name() } else { key.name() },
            "dependents": key.dependents(),
            "order": info.order().unwrap_or(-1),
        })
    }
}

impl Serialize for ValueReply<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        fields!(serializer, "ConfigValueInfo", {
            "name": self.name,
            "value": self.value,
            "recommended_values": self.recommended,
            "errors": self.errors,
            "visible": self.visible,
        })
    }
}

/// The narrowest of Kafka's types that holds the key's values.
fn kafka_type(info: &KeyInfo) -> &'static str {
    let most = info.integer_limits().map(|(_, most)| most);
    match (&*info.type_name(), most) {
        _ if info.is_secret() => "PASSWORD",
        (name, _) if name.starts_with("list of ") => "LIST",
        ("integer", Some(..=0x7fff)) => "SHORT",
        ("integer", Some(..=0x7fff_ffff)) => "INT",
        ("integer", _) => "LONG",
        ("number", _) => "DOUBLE",
        ("boolean", _) => "BOOLEAN",
        _ => "STRING",
    }
}
