//! Kafka's keys as schemas that are built at run time, from the records in `tests/data/kafka`.

use crate::kafka::validators::{MetadataVersion, OrMinusOne, endpoint, voter};
use crate::{data, rows};
use config_def::{Importance, KeyDef, Schema, SchemaBuilder, Secret, TypeDef, Validator};
use serde_json::Value;
use std::ops::Bound;

/// The keys that the structs show with `secret = false`, which Kafka has no need to record.
const HARMLESS: [&str; 3] = [
    "password.encoder.cipher.algorithm",
    "password.encoder.keyfactory.algorithm",
    "sasl.oauthbearer.token.endpoint.url",
];

/// The keys that a client had in a release, such as `producer-2.8`.
pub fn release(name: &str) -> Schema {
    let records = rows(data(&format!("kafka/history/{name}.jsonl")));
    let keys = records.iter().map(|record| {
        let key = with_rules(key(record), record, &record["one_of"]);
        match record["ignore_case"] == true {
            true => key.ignore_case(true),
            false => key,
        }
    });
    let builder = keys.fold(Schema::builder(name), |builder, key| builder.define(key));
    builder.build().unwrap()
}

/// The keys of `producer`, `consumer`, `admin` or `broker`, with their validators. They stand in the
/// order of the keys of `like`, since that is the order in which reports offer them.
pub fn current(name: &str, like: &Schema) -> SchemaBuilder {
    let mut records = rows(data(&format!("kafka/schemas/{name}.jsonl")));
    records.sort_by_cached_key(|record| {
        like.keys()
            .iter()
            .position(|key| record["name"] == key.name())
    });
    let keys = records.iter().map(|record| {
        let validator = &record["validator"];
        let key = with_rules(key(record), validator, &validator["values"]);
        let key = key.importance(match record["importance"].as_str().unwrap() {
            "HIGH" => Importance::High,
            "MEDIUM" => Importance::Medium,
            _ => Importance::Low,
        });
        let key = if record["internal"] == true {
            key.internal()
        } else {
            key
        };
        let is_public = HARMLESS.iter().any(|name| record["name"] == *name);
        let key = if is_public { key.secret(false) } else { key };
        match validator["kind"].as_str() {
            Some("CaseInsensitiveValidString") => key.ignore_case(true),
            Some("NonEmptyString") => key.length(1..),
            Some("Custom") => with_code(key, record),
            _ => key,
        }
    });
    keys.fold(Schema::builder(name).dotted(), SchemaBuilder::define)
}

/// Adds what stands for a validator that Kafka writes by hand.
fn with_code(key: KeyDef, record: &Value) -> KeyDef {
    let class = record["validator"]["java_class"].as_str().unwrap();
    match record["describe"].as_str().unwrap() {
        "[-1,1,...]" => key.validator(OfText(OrMinusOne(1..=i32::MAX))),
        "[1,...,9] or -1" => key.validator(OfText(OrMinusOne(1..=9))),
        _ if class.contains("Voters") => key.validate_each(voter),
        _ if class.contains("Bootstrap") => key.validate_each(endpoint),
        _ => key.validator(MetadataVersion),
    }
}

/// A validator of numbers, for their canonical text.
struct OfText(OrMinusOne);

impl Validator<str> for OfText {
    fn validate(&self, text: &str) -> Result<(), String> {
        self.0.validate(&text.parse().unwrap())
    }

    fn describe(&self) -> String {
        self.0.describe()
    }
}

/// A key with its type and default. One that has no default and is not required may be null.
fn key(record: &Value) -> KeyDef {
    let ty = match record["type"].as_str().unwrap() {
        "BOOLEAN" => TypeDef::of::<bool>(),
        "SHORT" => TypeDef::of::<i16>(),
        "INT" => TypeDef::of::<i32>(),
        "LONG" => TypeDef::of::<i64>(),
        "DOUBLE" => TypeDef::of::<f64>(),
        "STRING" | "CLASS" => TypeDef::of::<String>(),
        "PASSWORD" => TypeDef::of::<Secret<String>>(),
        "LIST" => TypeDef::of::<Vec<String>>(),
        other => panic!("Kafka has no {other}"),
    };
    let name = record["name"].as_str().unwrap();
    match record["default"].as_str() {
        // Java prints an exponent with a capital, and a class in a list as `class NAME`.
        Some(default) if record["type"] == "DOUBLE" => {
            KeyDef::new(name, ty).default(default.to_lowercase())
        }
        Some(default) => KeyDef::new(name, ty).default(default.replace("class ", "")),
        None if record["required"] == true => KeyDef::new(name, ty),
        None => KeyDef::new(name, TypeDef::optional(ty)),
    }
}

fn with_rules(key: KeyDef, range: &Value, choices: &Value) -> KeyDef {
    let choices = choices.as_array().into_iter().flatten();
    let key = key.one_of(choices.filter_map(Value::as_str));
    let bound = |end: &str| {
        (range[end].as_str().map(String::from)).map_or(Bound::Unbounded, Bound::Included)
    };
    match (bound("min"), bound("max")) {
        (Bound::Unbounded, Bound::Unbounded) => key,
        range => key.range(range),
    }
}
