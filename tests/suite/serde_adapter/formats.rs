//! A type gets from each format what that format's own deserializer would give it.

use super::{load, root};
use config_def::{ConfigDef, Layer};
use serde::{Deserialize, Deserializer};
use toml::value::Datetime;

#[test]
fn a_toml_date_is_a_date_or_a_text() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Release {
        day: Datetime,
        label: String,
        any: toml::Value,
    }
    root!(Dated: Release);
    let toml = "[it]\nday = 2024-05-01\nlabel = 2024-05-02\nany = 2024-05-03T10:00:00Z";
    let expected = Release {
        day: "2024-05-01".parse().unwrap(),
        label: "2024-05-02".into(),
        any: toml::Value::Datetime("2024-05-03T10:00:00Z".parse().unwrap()),
    };
    assert_eq!(load::<Dated>("a.toml", toml, &[]).unwrap().it, expected);

    let table: toml::Table = toml.parse().unwrap();
    let loader = Dated::loader().serialized(Layer::File, "table", &table);
    let release = loader
        .env_from([("APP_IT_DAY", "2025-01-01")])
        .load()
        .unwrap()
        .it;
    assert_eq!(
        (release.day.to_string(), release.label),
        ("2025-01-01".into(), expected.label)
    );
}

#[test]
fn a_type_that_takes_anything_gets_the_types_of_the_format() {
    root!(Toml: toml::Value);
    root!(Json: serde_json::Value);
    root!(Yaml: serde_yaml::Value);
    for value in [
        "1_000",
        "0x1f",
        "1e3",
        "-inf",
        "'1'",
        "true",
        "10:30:00",
        "[1, 'a']",
        "{ 'a.b' = 1 }",
    ] {
        let text = format!("it = {value}");
        assert_eq!(
            load::<Toml>("a.toml", &text, &[]).unwrap(),
            toml::from_str(&text).unwrap()
        );
    }
    for value in [
        "-0",
        "1.0",
        "-3",
        "18446744073709551616",
        "\"true\"",
        "null",
        "{\"1\": []}",
    ] {
        let text = format!("{{\"it\": {value}}}");
        assert_eq!(
            load::<Json>("a.json", &text, &[]).unwrap(),
            serde_json::from_str(&text).unwrap()
        );
    }
    for value in [
        "007",
        "1_000",
        "0o17",
        "-0x1f",
        "+1",
        "yes",
        "TRUE",
        "tRue",
        "inf",
        ".inf",
        "1e3",
        "~",
        "{1: a, '2': b, c: }",
        "!Unit 1",
    ] {
        let text = format!("it: {value}");
        let loaded = load::<Yaml>("a.yaml", &text, &[]);
        let expected: Yaml = serde_yaml::from_str(&text).unwrap();
        assert_eq!(loaded.unwrap(), expected);
    }
}

#[test]
fn a_function_that_takes_a_list_or_a_string_gets_the_string_whole() {
    struct OneOrMany;
    impl serde::de::Visitor<'_> for OneOrMany {
        type Value = Vec<String>;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("a string or a list")
        }

        fn visit_str<E>(self, text: &str) -> Result<Vec<String>, E> {
            Ok(vec![text.into()])
        }
    }
    fn one_or_many<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
        deserializer.deserialize_seq(OneOrMany)
    }
    #[derive(Debug, PartialEq, Deserialize, ConfigDef)]
    #[config(serde, env_prefix = "APP")]
    struct Shell {
        #[serde(deserialize_with = "one_or_many")]
        run: Vec<String>,
    }
    let toml = "run = 'cut -f1,2'";
    assert_eq!(
        load::<Shell>("a.toml", toml, &[]).unwrap(),
        toml::from_str(toml).unwrap()
    );
}

#[test]
fn an_empty_string_and_a_yaml_key_alone_mean_what_they_mean_to_serde() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Name(String);
    #[derive(Debug, PartialEq, Deserialize)]
    struct Limits {
        #[serde(default = "some")]
        most: Option<u8>,
        hosts: Vec<String>,
    }
    fn some() -> Option<u8> {
        Some(1)
    }
    root!(Named: Option<Name>);
    root!(Limited: Limits);
    assert_eq!(
        load::<Named>("a.toml", "it = ''", &[]).unwrap().it,
        Some(Name(String::new()))
    );
    let yaml = "it:\n  most:\n  hosts:\n";
    assert_eq!(
        load::<Limited>("a.yaml", yaml, &[]).unwrap(),
        serde_yaml::from_str(yaml).unwrap()
    );
}

#[test]
fn a_relative_path_starts_at_the_folder_of_its_file() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Tls {
        cert: config_def::RelativePath,
    }
    root!(Secure: Tls);
    let secure: Secure = load("conf/a.toml", "it.cert = 'c.pem'", &[]).unwrap();
    assert_eq!(*secure.it.cert, *std::path::Path::new("conf/c.pem"));
}

#[test]
fn a_yaml_key_alone_is_a_struct_with_its_own_defaults() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Pool {
        size: Option<u8>,
    }
    root!(Pooled: Pool);
    assert_eq!(
        load::<Pooled>("a.yaml", "it:\n", &[]).unwrap().it,
        Pool { size: None }
    );
}
