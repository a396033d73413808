//! The word `null` in the sources that have no null of their own.

use super::support::*;
use config_def::{ConfigDef, Layer, Loader, Secret, Value};
use std::collections::BTreeMap;

#[derive(Debug, PartialEq, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    #[config(flag)]
    limit: Option<u64>,
    #[config(flag, default = "x")]
    label: Option<String>,
    #[config(default = "n")]
    name: String,
    token: Option<Secret<String>>,
    #[config(flag)]
    ports: Option<Vec<u16>>,
    proxy: Option<Host>,
    store: Option<Store>,
    weights: Option<BTreeMap<String, u8>>,
    extra: Option<Value>,
    sink: Option<Sink>,
    #[config(one_of = ["null", "file"])]
    driver: Option<String>,
    #[config(default, flag)]
    labels: BTreeMap<String, String>,
    #[config(default)]
    hosts: BTreeMap<String, Host>,
    #[config(default)]
    routes: BTreeMap<String, Vec<String>>,
    #[config(default)]
    quotas: BTreeMap<String, BTreeMap<String, u8>>,
    #[config(default)]
    stores: BTreeMap<String, Store>,
    #[config(default)]
    sinks: BTreeMap<String, Sink>,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Host {
    port: u16,
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(tag = "type")]
enum Store {
    Disk { path: String },
}

#[derive(Debug, PartialEq, ConfigDef)]
enum Sink {
    Null,
    File,
}

const FILE: &str = "
limit: 5
token: t
ports: [1]
proxy: {port: 1}
store: {type: disk, path: p}
weights: {a: 1}
extra: {a: 1}
labels: {zone: east, tier: web}
hosts: {edge: {port: 1}, edge_tls: {port: 2}}
routes: {a: [x], b: [y]}
quotas: {red: {jobs: 1, cpus: 2}, blue: {jobs: 3}}
stores: {a: {type: disk, path: p}}
";

fn filled() -> Loader<App> {
    yaml(&[FILE])
}

#[test]
fn it_does_what_the_null_of_yaml_does() {
    for key in [
        "limit",
        "label",
        "token",
        "ports",
        "proxy",
        "store",
        "weights",
        "extra",
        "labels.zone",
        "labels.none",
        "hosts.edge",
        "hosts.edge_tls",
        "hosts.none",
        "routes.a",
        "quotas.red",
        "quotas.red.jobs",
        "stores.a",
        "extra.a",
    ] {
        let right = clean(yaml::<App>(&[FILE, &format!("{key}: null")])).into_inner();
        assert!(right != *clean(filled()) || key.ends_with("none"), "{key}");
        for loader in as_typed(&filled(), &[(key, "null")]) {
            assert_eq!(*clean(loader), right, "{key}");
        }
    }
}

#[test]
fn a_flag_takes_it() {
    let arguments = [
        "app",
        "--limit",
        "null",
        "--label=null",
        "--ports",
        "null",
        "--labels",
        "zone=null",
    ];
    let app = clean(filled().args_from(arguments));
    assert_eq!((app.limit, &app.label, &app.ports), (None, &None, &None));
    assert_eq!(below(&app, "labels"), "tier=web");
    let quoted = clean(filled().args_from(["app", "--label", "\"null\""]));
    assert_eq!(quoted.label.as_deref(), Some("null"));
}

#[test]
fn it_removes_an_entry_from_among_the_pairs_of_one_value() {
    for loader in as_typed(&filled(), &[("labels", "zone=null,rack=7")]) {
        assert_eq!(below(&clean(loader), "labels"), "rack=7 tier=web");
    }
}

#[test]
fn in_quotes_it_is_text() {
    for loader in as_typed(
        &filled(),
        &[("label", "\"null\""), ("labels.zone", "\"null\"")],
    ) {
        let app = clean(loader);
        assert_eq!(
            (app.label.as_deref(), &*app.labels["zone"]),
            (Some("null"), "null")
        );
    }
    let single = filled().text(".env", "APP_LABEL='null'");
    assert_eq!(clean(single).label.as_deref(), Some("null"));
}

#[test]
fn it_is_text_where_a_key_must_have_a_value() {
    for loader in as_typed(&filled(), &[("name", "null"), ("routes.a", "null,b")]) {
        let app = clean(loader);
        assert_eq!((&*app.name, &*app.routes["a"][0]), ("null", "null"));
    }
}

#[test]
fn a_choice_of_that_name_wins() {
    for loader in as_typed(
        &filled(),
        &[("sink", "null"), ("driver", "null"), ("sinks.a", "null")],
    ) {
        let app = clean(loader);
        assert_eq!(
            (&app.sink, &app.sinks["a"]),
            (&Some(Sink::Null), &Sink::Null)
        );
        assert_eq!(app.driver.as_deref(), Some("null"));
    }
}

#[test]
fn flat_files_and_pairs_in_the_file_layer_read_it_as_text() {
    let first = clean(yaml::<App>(&[
        "label: 'null'\nlabels: {a: 'null', b: '\"null\"'}",
    ]));
    assert_eq!(
        *clean(App::loader().pairs(Layer::File, first.pairs())),
        *first
    );
    for name in ["a.properties", "a.ini"] {
        assert_eq!(
            clean(App::loader().text(name, "label=null"))
                .label
                .as_deref(),
            Some("null")
        );
    }
}

#[test]
fn it_does_not_excuse_a_misspelt_key_of_an_entry() {
    for loader in as_variables(&filled(), &[("hosts.edge.prot", "null")]) {
        refused(loader, &["APP_HOSTS_EDGE_PORT"]);
    }
}

#[test]
fn of_a_whole_value_and_a_key_in_it_the_later_pair_wins() {
    let load = |pairs: [&str; 2]| App::loader().key_values(pairs).load().unwrap();
    assert_eq!(load(["proxy.port=1", "proxy=null"]).proxy, None);
    assert_eq!(load(["weights.a=1", "weights=null"]).weights, None);
    assert_eq!(
        load(["weights=null", "weights.a=1"]).weights.unwrap()["a"],
        1
    );
    assert_eq!(
        load(["weights.a=1", "weights=a=2"]).weights.unwrap()["a"],
        2
    );
    assert_eq!(load(["extra.a=1", "extra=null"]).extra, None);
    assert_eq!(load(["ports.0=1", "ports=2,3"]).ports.unwrap(), [2, 3]);
    assert_eq!(load(["ports=2,3", "ports.0=1"]).ports.unwrap(), [1, 3]);
}
