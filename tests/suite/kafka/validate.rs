//! The connector of `validate_schema.json`, against what `ConfigDef.validate` says of it.

use super::text;
use config_def::{ConfigDef, Partial, ProblemKind, Secret, key};
use config_def_tests::{data, rows};

#[derive(ConfigDef)]
#[config(rename_all = "dotted")]
struct Connector {
    #[config(importance = high, one_of = ["postgres", "sqlite"])]
    #[config(dependents = [mode, port, password])]
    engine: String,
    #[config(importance = medium, default = "auto", dependents = [pool_size])]
    #[config(recommend = modes, visible = has_engine)]
    mode: String,
    #[config(importance = medium, default = 5432, range = 1..=65535, visible = has_server)]
    port: i32,
    #[config(importance = high, visible = has_server)]
    password: Option<Secret<String>>,
    #[config(importance = low, default = 4, range = 1.., visible = is_pooled)]
    pool_size: i32,
    #[config(importance = low, default, one_of = ["a", "b"])]
    tags: Vec<String>,
}

fn engine<'a>(form: &Partial<'a, Connector>) -> Option<&'a str> {
    form.get(key!(Connector.engine)).map(String::as_str)
}

fn modes(form: &Partial<Connector>) -> Vec<String> {
    match engine(form) {
        Some("postgres") => vec!["auto".into(), "pooled".into(), "direct".into()],
        Some(_) => vec!["auto".into(), "wal".into()],
        None => Vec::new(),
    }
}

fn has_engine(form: &Partial<Connector>) -> bool {
    engine(form).is_some()
}

fn has_server(form: &Partial<Connector>) -> bool {
    engine(form) == Some("postgres")
}

fn is_pooled(form: &Partial<Connector>) -> bool {
    (form.get(key!(Connector.mode))).is_some_and(|mode| mode == "pooled")
}

#[test]
fn validate_agrees_with_kafka() {
    let rows = rows(data("kafka/validate.jsonl"));
    assert_eq!(rows.len(), 19);
    for row in &rows {
        let id = row["id"].as_str().unwrap();
        let loader = Connector::loader().text("row.json", row["input"].to_string());
        let form = loader.validate();
        let mut expected = row["results"].as_array().unwrap().clone();
        if id == "val-005" {
            // We do not trim text, so " postgres " is as wrong as the "oracle" of val-004.
            expected.clone_from(rows[3]["results"].as_array().unwrap());
            expected[0]["value"] = " postgres ".into();
        }
        // Kafka recommends nothing without a recommender. We offer the valid values.
        expected[0]["recommended"] = "postgres,sqlite".into();
        expected[5]["recommended"] = "a,b".into();

        assert_eq!(form.keys().len(), expected.len());
        for (key, expected) in form.keys().iter().zip(&expected) {
            let (name, recommended) = (key.name(), Some(key.recommended().join(",")));
            assert_eq!(expected["name"], name);
            assert_eq!(
                key.value(),
                text(&expected["value"]).as_deref(),
                "{id} {name}"
            );
            assert_eq!(recommended, text(&expected["recommended"]), "{id} {name}");
            assert_eq!(expected["visible"], key.visible(), "{id} {name}");
            assert_eq!(expected["invalid"], !key.errors().is_empty(), "{id} {name}");
        }
        // Kafka lets an unknown key pass. We report it.
        let is_unknown = |problem: &config_def::Problem| problem.kind() == ProblemKind::UnknownKey;
        assert_eq!(form.problems().iter().any(is_unknown), id == "val-018");
        assert_eq!(form.is_valid(), loader.resolve().is_ok(), "{id}");
    }
}
