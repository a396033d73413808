//! One value that stands for a whole list, map or `Value`, beside the keys inside it.

use super::support::*;
use config_def::{ConfigDef, KeyDef, Schema, Secret, TypeDef, Value};
use std::collections::BTreeMap;

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    labels: Option<BTreeMap<String, String>>,
    #[config(default)]
    counts: BTreeMap<String, u8>,
    extra: Option<Value>,
    rows: Option<Vec<BTreeMap<String, BTreeMap<String, u8>>>>,
    words: Option<Vec<Option<String>>>,
    seals: Option<Secret<BTreeMap<String, String>>>,
    #[config(length = 2.., range = 1..)]
    ports: Option<Vec<u16>>,
}

#[test]
fn keys_above_a_null_start_a_map_anew() {
    let app = clean(yaml::<App>(&[
        "labels: {a: x}",
        "labels: null",
        "labels: {b: y}",
    ]));
    assert_eq!(below(&app, "labels"), "b=y");
    let app = clean(yaml::<App>(&[
        "counts: {a: 1}",
        "counts: null",
        "counts: {b: 2}",
    ]));
    assert_eq!(below(&app, "counts"), "b=2");
}

#[test]
fn null_is_no_value_for_a_map_that_is_not_optional() {
    refused(yaml::<App>(&["counts: null"]), &["Expected a map"]);
}

#[test]
fn keys_replace_the_text_of_a_value_unless_the_same_variables_give_both() {
    for loader in [
        yaml::<App>(&["extra: x", "extra: {a: y}"]),
        App::loader().text("a.properties", "extra=x\nextra.a=y"),
        (App::loader().text(".env", "APP_EXTRA=x")).env_from([("APP_EXTRA_A", "y")]),
    ] {
        assert_eq!(below(&clean(loader), "extra"), "a=y");
    }
    let both = App::loader().env_from([("APP_EXTRA", "x"), ("APP_EXTRA_A", "y")]);
    refused(both, &["APP_EXTRA_A"]);
}

#[test]
fn json_in_the_text_of_a_document_stays_text_for_a_value() {
    let app = clean(yaml::<App>(&[r#"extra: '{"a": 1}'"#]));
    assert_eq!(app.extra, Some(Value::Text(r#"{"a": 1}"#.into())));
}

#[test]
fn the_text_of_a_value_that_keys_replace_is_not_resolved() {
    let loader = App::loader()
        .references()
        .env_from([("APP_EXTRA", "${env:X}")]);
    assert_eq!(
        below(&clean(loader.key_values(["extra.a=y"])), "extra"),
        "a=y"
    );
}

#[test]
fn the_names_in_a_json_array_from_a_variable_are_exact() {
    let loader = App::loader().env_from([("APP_ROWS", r#"[{"Big_One": {"A": 1}}]"#)]);
    let row = BTreeMap::from([("Big_One".into(), BTreeMap::from([("A".into(), 1)]))]);
    assert_eq!(clean(loader).rows, Some(vec![row]));
}

#[test]
fn a_null_item_is_written_as_null_in_the_pairs() {
    let app = clean(yaml::<App>(&["words: [a, null]"]));
    assert_eq!(app.pairs().get("words"), Some(r#"["a",null]"#));
}

#[test]
fn a_file_that_a_variable_names_may_hold_a_whole_map() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for text in [r#"{"a": "x"}"#, "a=x"] {
        std::fs::write(&file, text).unwrap();
        let loader = App::loader().env_from([("APP_SEALS_FILE", file.path())]);
        assert_eq!(below(&clean(loader), "seals"), "a=x");
    }
}

#[test]
fn a_list_with_an_item_that_breaks_a_rule_is_not_counted() {
    refused(yaml::<App>(&["ports: [0]"]), &["Invalid value 0"]);
}

#[test]
fn the_entries_that_a_variable_could_mean_are_named_unless_the_map_is_a_secret() {
    let report = |key: &str| {
        let loader = yaml::<App>(&[&format!("{key}: {{big-one: x, big.one: y}}")]);
        let loader = loader.env_from([(variable(&format!("{key}.big.one")), "z")]);
        loader.load().unwrap_err().to_string()
    };
    assert!(report("labels").contains("big-one"));
    assert!(!report("seals").contains("big"));
}

#[test]
fn a_value_at_the_common_start_of_several_keys_is_an_unknown_key() {
    #[derive(ConfigDef)]
    struct Logging {
        log_level: Option<String>,
        log_file: Option<String>,
    }
    refused(yaml::<Logging>(&["log: debug"]), &["Unknown key log."]);
    clean(yaml::<Logging>(&["log: {}"]));
}

#[test]
fn an_empty_table_at_the_start_of_a_key_is_no_entry_of_a_flattened_map() {
    #[derive(ConfigDef)]
    struct Open {
        log_level: Option<String>,
        #[config(flatten)]
        rest: BTreeMap<String, Value>,
    }
    let open = clean(Open::loader().text("a.toml", "[log]\n[other]"));
    assert_eq!(Vec::from_iter(open.rest.keys()), ["other"]);
}

#[test]
fn a_file_may_set_a_section_with_a_trusted_key_to_null() {
    #[derive(ConfigDef)]
    struct Tool {
        sandbox: Option<Sandbox>,
    }
    #[derive(ConfigDef)]
    struct Sandbox {
        #[config(trusted)]
        program: String,
    }
    let tool = clean(yaml::<Tool>(&["sandbox: {program: jail}", "sandbox: null"]));
    assert!(tool.sandbox.is_none());
}

#[test]
fn few_values_that_unfold_into_too_many_keys_are_refused() {
    let keys = (0..1_000).map(|n| KeyDef::of::<Option<u8>>(format!("k{n}")));
    let row = keys.fold(Schema::builder("Row"), |row, key| row.define(key));
    let schema = Schema::builder("App").define(KeyDef::new("rows", TypeDef::list(row)));
    let text = format!("rows = [{}]", "{},".repeat(5_000));
    let loader = schema.build().unwrap().loader().text("a.toml", text);
    let error = loader.load().unwrap_err().to_string();
    assert!(error.contains("values"), "{error}");
}
