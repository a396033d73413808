//! Kafka's keys as schemas that are built at run time, from the records in `tests/data/kafka`.

use crate::{data, rows};
use config_def::{KeyDef, Schema, Secret, TypeDef};
use serde_json::Value;
use std::ops::Bound;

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
        // Java prints a class in a list as `class NAME`.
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
