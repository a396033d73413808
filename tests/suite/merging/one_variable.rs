//! A whole map or section in one variable or pair.

use super::support::*;
use config_def::{ConfigDef, Layer, Loader, Value};
use std::collections::BTreeMap;

#[derive(Debug, PartialEq, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    #[config(default)]
    labels: BTreeMap<String, String>,
    #[config(default, merge = replace)]
    weights: BTreeMap<String, u8>,
    db: Db,
    replica: Option<Db>,
    #[config(default)]
    shards: BTreeMap<String, Db>,
    #[config(default)]
    quotas: BTreeMap<String, BTreeMap<String, u8>>,
    store: Option<Store>,
    extra: Option<Value>,
    template: Option<String>,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Db {
    #[config(default = "h")]
    host: String,
    #[config(default = 1)]
    pool_size: u8,
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(tag = "type")]
enum Store {
    Disk { path: String },
}

fn filled() -> Loader<App> {
    yaml(&["labels: {rack: '7'}\nweights: {old: 1}\ndb: {host: file}\nshards: {Main: {host: m}}"])
}

#[track_caller]
fn gives(key: &str, text: &str, right: &str) {
    for loader in as_typed(&filled(), &[(key, text)]) {
        assert_eq!(below(&clean(loader), key.split('.').next().unwrap()), right);
    }
}

#[test]
fn a_map_is_pairs_or_a_json_object_and_merges_as_any_other() {
    let right = "Tier-1=web rack=7 zone=east";
    gives("labels", "zone=east,Tier-1=web", right);
    gives("labels", "zone = east, Tier-1=web,", right);
    gives("labels", r#"{"zone":"east","Tier-1":"web"}"#, right);
    gives(
        "labels",
        "a.b=x=y,c=,d=f(1,2)",
        "a.b=x=y c= d=f(1,2) rack=7",
    );
    gives("labels", r#"{"rack":null,"a":"null"}"#, "a=null");
    gives("weights", "a=2", "a=2");
    gives("weights", "{}", "");
}

#[test]
fn a_section_is_a_json_object() {
    gives("db", r#"{"pool_size":3}"#, "host=file pool_size=3");
    gives("replica", "{}", "host=h pool_size=1");
    gives("store", r#"{"type":"disk","path":"p"}"#, "path=p type=disk");
    gives("extra", r#"{"A":{"b":1}}"#, "A.b=1");
}

#[test]
fn an_entry_is_a_json_object_too() {
    gives(
        "shards",
        r#"{"Main":{"pool_size":3}}"#,
        "Main.host=m Main.pool_size=3",
    );
    let right = "Main.host=m Main.pool_size=1 west_two.host=w west_two.pool_size=1";
    gives("shards.west_two", r#"{"host":"w"}"#, right);
    gives("quotas.team_red", r#"{"Jobs":4}"#, "team_red.Jobs=4");
    gives("quotas.red", "Jobs=4,cpus=2", "red.Jobs=4 red.cpus=2");
    for loader in as_variables(&filled(), &[("shards.main", r#"{"pool_size":3}"#)]) {
        assert_eq!(
            below(&clean(loader), "shards"),
            "Main.host=m Main.pool_size=3"
        );
    }
}

#[test]
fn other_variables_add_to_it() {
    for loader in as_typed(
        &filled(),
        &[("labels.tier", "web"), ("labels", "zone=east")],
    ) {
        assert_eq!(below(&clean(loader), "labels"), "rack=7 tier=web zone=east");
    }
    for loader in as_variables(
        &filled(),
        &[("db", r#"{"pool_size":3}"#), ("db.pool_size", "4")],
    ) {
        refused(loader, &["db.pool_size"]);
    }
}

#[test]
fn its_entries_come_from_that_variable() {
    let app = clean(filled().env_from([("APP_LABELS", "a=1"), ("APP_DB", r#"{"pool_size":3}"#)]));
    for (key, name) in [("labels.a", "APP_LABELS"), ("db.pool_size", "APP_DB")] {
        let origin = app.origin(key).unwrap();
        assert!(
            origin.layer() == Layer::Env && origin.to_string().contains(name),
            "{origin}"
        );
    }
}

#[test]
fn text_that_is_neither_is_an_error() {
    for (key, text, words) in [
        ("labels", "zone", "Expected a map"),
        ("labels", "zone=east,web", "Expected a map"),
        ("labels", "=east", "Expected a map"),
        ("labels", "{zone=east}", "JSON object"),
        ("labels", r#"{"url":"a?b=c""#, "JSON object"),
        ("labels", r#"["a=1"]"#, "Expected a map"),
        ("weights", "a=x", "weights.a"),
        ("db", "pool_size=3", "Expected a section"),
        ("db", r#"{"pool_sise":3}"#, "pool_size"),
    ] {
        for loader in as_typed(&filled(), &[(key, text)]) {
            refused(loader, &[words]);
        }
    }
}

#[test]
fn an_escaped_comma_among_pairs_warns() {
    for loader in as_typed(&filled(), &[("labels", r"dn=cn=staff\,dc=example")]) {
        warned(loader, &["JSON object"]);
    }
}

#[test]
fn text_in_braces_stays_text_for_a_string() {
    for loader in as_typed(
        &filled(),
        &[("template", r#"{"a":1}"#), ("labels.a", r#"{"a":1}"#)],
    ) {
        let app = clean(loader);
        assert_eq!(app.template.as_deref(), Some(r#"{"a":1}"#));
        assert_eq!(app.labels["a"], r#"{"a":1}"#);
    }
}
