//! Compares a struct with the record of its keys.

use super::text;
use config_def::{ConfigDef, KeyInfo, Loader, ProblemKind, Schema};
use config_def_tests::{data, rows};
use serde_json::Value;
use std::ops::Bound;

fn records(name: &str) -> Vec<Value> {
    rows(data(&format!("kafka/schemas/{name}.jsonl")))
}

pub fn compare(schema: &Schema, name: &str, count: usize) {
    let records = records(name);
    assert_eq!((schema.keys().len(), records.len()), (count, count));
    for record in records {
        let name = record["name"].as_str().unwrap();
        let key = schema.get(name).unwrap_or_else(|| panic!("no {name}"));
        let kind = record["type"].as_str().unwrap().replace("CLASS", "STRING");
        let importance = format!("{:?}", key.importance().unwrap()).to_uppercase();
        assert_eq!(key.name(), name);
        assert_eq!(kafka_type(key), kind, "{name}");
        assert_eq!(record["importance"], importance, "{name}");
        assert!(importance != "HIGH" || !key.doc().is_empty(), "{name}");
        assert_eq!(key.is_required(), record["required"] == true, "{name}");
        assert_eq!(key.is_internal(), record["internal"] == true, "{name}");

        // Java prints a class in a list as `class NAME`, and a double in its own way.
        let spell = |text: &str| match &*kind {
            "DOUBLE" => text.parse::<f64>().unwrap().to_string(),
            _ => text.replace("class ", ""),
        };
        let default = record["default"].as_str().map(spell);
        assert_eq!(key.default().map(spell), default, "{name}");

        let validator = &record["validator"];
        let bound = |end: &str| match validator[end].as_str() {
            Some(text) => Bound::Included(spell(text)),
            None => Bound::Unbounded,
        };
        let (min, max) = key.range();
        let range = (min.map(|n| spell(&n)), max.map(|n| spell(&n)));
        assert_eq!(range, (bound("min"), bound("max")), "{name}");
        let choices: Vec<String> = key.choices().iter().map(|c| c.name().into()).collect();
        let listed = text(&validator["values"]).unwrap_or_default();
        assert_eq!(choices.join(","), listed, "{name}");
        let least = (validator["kind"] == "NonEmptyString").then_some(1);
        assert_eq!(key.length(), (least, None), "{name}");
    }
}

fn kafka_type(key: &KeyInfo) -> &'static str {
    match (&*key.type_name(), key.integer_limits()) {
        ("string", _) if key.is_secret() => "PASSWORD",
        ("string", _) => "STRING",
        ("boolean", _) => "BOOLEAN",
        ("number", _) => "DOUBLE",
        ("list of string", _) => "LIST",
        (_, Some((min, _))) if min == i16::MIN.into() => "SHORT",
        (_, Some((min, _))) if min == i32::MIN.into() => "INT",
        (_, Some((min, _))) if min == i64::MIN.into() => "LONG",
        other => panic!("Kafka has no {other:?}"),
    }
}

/// Loads each key with the values just inside and just outside what its record allows.
pub fn try_bounds<T: ConfigDef>(loader: &Loader<T>, name: &str) {
    for record in records(name) {
        let key = record["name"].as_str().unwrap();
        for (value, is_valid) in trials(&record) {
            let document = serde_json::json!({ key: value }).to_string();
            match loader.clone().text("trial.json", document).resolve() {
                Ok(_) => assert!(is_valid, "{key} takes {value}"),
                Err(error) => {
                    assert!(!is_valid, "{error}");
                    let problems = error.problems().iter();
                    let found: Vec<_> = problems.map(|p| (p.kind(), p.key())).collect();
                    assert_eq!(found, [(ProblemKind::InvalidValue, Some(key))]);
                }
            }
        }
    }
}

/// Values for a key, each with whether Kafka takes it.
fn trials(record: &Value) -> Vec<(Value, bool)> {
    let (validator, described) = (&record["validator"], text(&record["describe"]));
    let sides = |valid: &[&str], invalid: &[&str]| {
        let valid = valid.iter().map(|&text| (text.into(), true));
        let invalid = invalid.iter().map(|&text| (text.into(), false));
        valid.chain(invalid).collect::<Vec<_>>()
    };
    let class = validator["java_class"].as_str().unwrap_or("");
    match validator["kind"].as_str() {
        None | Some("Range") => ends(record),
        Some("NonEmptyString") => sides(&["x"], &[""]),
        Some("NonNullValidator") => vec![("x".into(), true), (Value::Null, false)],
        Some("Custom") => match described.as_deref().unwrap() {
            "[-1,1,...]" => sides(&["-1", "1", "2147483647"], &["-2", "0"]),
            "[1,...,9] or -1" => sides(&["-1", "1", "9"], &["-2", "0", "10"]),
            _ if class.contains("Voters") => sides(&["1@a:1,2@b:2"], &["1@a:1,b:2", "1@a"]),
            _ if class.contains("Bootstrap") => sides(&["a:1,b:2"], &["a:1,b"]),
            list => {
                let versions: Vec<&str> = list.trim_matches(['[', ']']).split(", ").collect();
                sides(&versions, &["0.7.0", "4.0-IV4"])
            }
        },
        Some(kind) => {
            let listed = text(&validator["values"]).unwrap();
            let mut trials = sides(&listed.split(',').collect::<Vec<_>>(), &["other"]);
            let first = listed.split(',').next().unwrap();
            let recased = match first == first.to_uppercase() {
                true => first.to_lowercase(),
                false => first.to_uppercase(),
            };
            trials.push((recased.into(), kind.starts_with("CaseInsensitive")));
            trials.push((listed.into(), kind == "ValidList"));
            trials
        }
    }
}

/// Each end of a number's range, or else of its type, and the next number beyond it.
fn ends(record: &Value) -> Vec<(Value, bool)> {
    let [min, max] = ["min", "max"].map(|end| record["validator"][end].as_str());
    let bits = match record["type"].as_str().unwrap() {
        "SHORT" => 15,
        "INT" => 31,
        "LONG" => 63,
        "DOUBLE" if min.is_some() => {
            let [min, max] = [min, max].map(|end| end.unwrap().parse::<f64>().unwrap());
            let tried = [min.next_down(), min, max, max.next_up()];
            return (tried.map(|n| (format!("{n:e}").into(), (min..=max).contains(&n)))).into();
        }
        _ => return Vec::new(),
    };
    let min: i128 = min.map_or(-(1 << bits), |min| min.parse().unwrap());
    let max: i128 = max.map_or((1 << bits) - 1, |max| max.parse().unwrap());
    let tried = [min - 1, min, max, max + 1];
    (tried.map(|n| (n.to_string().into(), (min..=max).contains(&n)))).into()
}
