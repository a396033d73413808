//! Where serde passes over a key or a variant in silence, a load does not give another value.

use super::both;
use config_def::{ConfigDef, Schema};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fmt::Debug;

both! {
    struct Holder<T> {
        value: T,
    }

    struct Point {
        x: u8,
        #[serde(default)]
        y: u8,
    }

    enum Output {
        File(String),
        Socket { number: Option<u8> },
    }

    #[serde(tag = "type")]
    enum Store {
        Disk { path: Option<String> },
    }

    #[serde(rename_all = "lowercase")]
    enum Level {
        Auto,
    }

    #[serde(untagged)]
    enum OrAnything<T> {
        Known(T),
        Other(Value),
    }

    #[serde(untagged)]
    enum LevelOrText {
        Level(Level),
        Text(String),
    }
}

#[track_caller]
fn reads_alike<T: ConfigDef + DeserializeOwned + PartialEq + Debug>(values: &[&str]) {
    for value in values {
        let json = format!(r#"{{"value": {value}}}"#);
        let loaded = T::loader().text("a.json", &json).load();
        assert_eq!(loaded.expect(&json), serde_json::from_str(&json).unwrap());
    }
}

/// The report on a document that serde reads, and a load does not.
#[track_caller]
fn refusal<T: ConfigDef + DeserializeOwned + Debug>(json: &str) -> String {
    serde_json::from_str::<T>(json).unwrap();
    let loaded = T::loader().text("a.json", json).load();
    loaded.unwrap_err().to_string()
}

#[test]
fn a_variant_that_serde_reads_gets_each_text_as_the_document_has_it() {
    #[derive(Clone, Debug, PartialEq, Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Mode {
        Auto,
    }
    #[derive(Clone, Debug, PartialEq, Deserialize)]
    struct Named {
        name: String,
    }
    both! {
        #[serde(untagged)]
        enum Choice {
            Mode(Mode),
            Named(Named),
            Text(String),
            Numbers(BTreeMap<String, u8>),
        }
    }
    reads_alike::<Holder<Choice>>(&[
        r#""auto""#,
        r#""Auto""#,
        r#"{"name": "1"}"#,
        r#"{"name": 1}"#,
    ]);
    let loader = Holder::<Choice>::loader().key_values(["value=AUTO"]);
    assert_eq!(loader.load().unwrap().value, Choice::Mode(Mode::Auto));
}

#[test]
fn a_value_for_which_serde_drops_a_flattened_option_is_an_error() {
    #[derive(Clone, Debug, PartialEq, Deserialize)]
    struct Named {
        name: String,
    }
    both! {
        struct Read {
            #[serde(flatten)]
            named: Option<Named>,
        }

        struct Derived {
            #[serde(flatten)]
            level: Option<Holder<Level>>,
        }
    }
    reads_alike::<Holder<Read>>(&[r#"{"name": "1"}"#]);
    assert!(refusal::<Read>(r#"{"name": 1}"#).contains("name"));
    reads_alike::<Holder<Derived>>(&[r#"{"value": "auto"}"#]);
    assert!(refusal::<Derived>(r#"{"value": "Auto"}"#).contains("Write a name exactly"));
}

#[test]
fn the_key_of_a_tag_its_content_or_a_variant_is_exact() {
    both! {
        #[serde(tag = "t", content = "c")]
        enum Limit {
            Count(Option<u8>),
        }

        struct Log {
            #[serde(flatten)]
            output: Option<Output>,
        }
    }
    reads_alike::<Holder<Limit>>(&[r#"{"t": "Count", "c": 1}"#]);
    let report = refusal::<Holder<Limit>>(r#"{"value": {"t": "Count", "C": 1}}"#);
    assert!(report.contains("value.C"), "{report}");
    assert!(refusal::<Log>(r#"{"file": "a"}"#).contains("file"));
    reads_alike::<Holder<OrAnything<Store>>>(&[r#"{"type": "Disk"}"#, r#"{"Type": "Disk"}"#]);
    reads_alike::<Holder<OrAnything<Output>>>(&[r#"{"File": "a"}"#, r#"{"file": "a"}"#]);

    let loader = Holder::<Limit>::loader().key_values(["value.T=count", "value.C=1"]);
    assert_eq!(loader.load().unwrap().value, Limit::Count(Some(1)));
}

#[test]
fn a_name_with_a_dot_is_no_nested_table() {
    both! {
        struct Dotted {
            #[serde(rename = "a.b")]
            both: Option<u8>,
        }

        struct Beside {
            #[serde(rename = "Socket_mode")]
            mode: Option<u8>,
            #[serde(flatten)]
            output: Output,
        }
    }
    reads_alike::<Holder<Dotted>>(&[r#"{"a.b": 1}"#]);
    assert!(refusal::<Dotted>(r#"{"a": {"b": 1}}"#).contains("a.b"));
    reads_alike::<Holder<Beside>>(&[r#"{"Socket": {"number": 1}}"#]);
}

#[test]
fn a_number_picks_the_variant_that_it_does_for_serde() {
    both! {
        #[serde(untagged)]
        enum Number {
            Whole(u8),
            Narrow(f32),
            Wide(f64),
        }
    }
    reads_alike::<Holder<Number>>(&["0", "-0", "1e38", "1e39", "-1e39"]);
}

#[test]
fn only_yaml_gives_an_untagged_variant_integers_as_names() {
    both! {
        #[serde(untagged)]
        enum Pages {
            ByStatus(BTreeMap<u16, u8>),
            ByName(BTreeMap<String, u8>),
        }
    }
    reads_alike::<Holder<Pages>>(&[r#"{"404": 1}"#, "{}"]);
    for yaml in ["value: {404: 1}", "value: {'404': 1}"] {
        let loaded = Holder::<Pages>::loader().text("a.yaml", yaml).load();
        assert_eq!(loaded.unwrap(), serde_yaml::from_str(yaml).unwrap());
    }
}

#[test]
fn a_list_gives_the_fields_of_a_struct_in_an_untagged_enum() {
    both! {
        #[serde(untagged)]
        enum Points {
            One(Point),
            Many(Vec<Point>),
        }
    }
    reads_alike::<Holder<OrAnything<Point>>>(&["[]", "[1]", "[1, 2]", "[1, 2, 3]", r#"["1"]"#]);
    reads_alike::<Holder<Points>>(&["[1, 2]", r#"[{"x": 1}]"#, "[]"]);
}

#[test]
fn a_text_alone_is_no_variant_with_a_tag_or_with_data() {
    reads_alike::<Holder<OrAnything<Store>>>(&[r#""Disk""#]);
    reads_alike::<Holder<OrAnything<Output>>>(&[r#""Socket""#]);
}

#[test]
fn an_imported_schema_picks_the_variant_that_the_struct_does() {
    let imported = Schema::import(&Holder::<LevelOrText>::schema().export()).unwrap();
    let loader = imported.loader().text("a.json", r#"{"value": "Auto"}"#);
    assert!(loader.resolve().unwrap().explain().contains("value = Auto"));
}

#[test]
fn a_flattened_map_never_gets_the_keys_of_another_field() {
    both! {
        struct Rest {
            #[serde(flatten)]
            store: Store,
            #[serde(flatten)]
            rest: BTreeMap<String, Value>,
            #[serde(flatten)]
            point: Point,
        }
    }
    let json = r#"{"type": "Disk", "path": "a", "x": 1, "other": 2}"#;
    let loaded = Rest::loader().text("a.json", json).load().unwrap();
    assert_eq!(Vec::from_iter(loaded.rest.keys()), ["other"]);
    assert_eq!(serde_json::from_str::<Rest>(json).unwrap().rest.len(), 4);
}
