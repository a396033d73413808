//! What `pairs()` and `origin` give, and what a watch keeps.

use super::support::*;
use config_def::{ConfigDef, Layer, Secret, Value};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

#[derive(Debug, PartialEq, ConfigDef)]
struct App {
    #[config(rename = "linger.ms")]
    linger: Option<Duration>,
    #[config(default)]
    backoff_ms: Vec<Duration>,
    #[config(default, unit = "s")]
    timeouts: BTreeMap<String, Duration>,
    #[config(default)]
    grid: Vec<Vec<String>>,
    #[config(default)]
    quotas: BTreeMap<String, BTreeMap<String, u8>>,
    proxy: Option<Host>,
    extra: Option<Value>,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Host {
    port: u16,
}

#[test]
fn pairs_count_in_the_unit_of_the_key_also_inside_lists_and_maps() {
    let app = clean(yaml::<App>(&[
        "linger.ms: 500us\nbackoff_ms: [250us, 1s]\ntimeouts: {read: 1500ms}",
    ]));
    let pairs = app.pairs();
    let texts = ["linger.ms", "backoff_ms", "timeouts.read"].map(|key| pairs.get(key).unwrap());
    assert_eq!(texts, ["0.5", "0.25,1000", "1.5"]);
    assert_eq!(*clean(App::loader().pairs(Layer::File, pairs)), *app);
}

#[test]
fn pairs_give_a_nested_list_as_one_json_text() {
    let app = clean(yaml::<App>(&[
        "grid: [[a, 'b,c'], []]\nextra: [[1, '2'], [[true]]]",
    ]));
    assert_eq!(app.pairs().get("grid"), Some(r#"[["a","b,c"],[]]"#));
    assert_eq!(app.pairs().get("extra"), Some(r#"[[1,"2"],[[true]]]"#));
}

#[test]
fn every_output_of_a_deeply_nested_list_stays_small() {
    let list = format!("{}1,2{}", "[".repeat(41), "]".repeat(41));
    let loader = App::loader().text("a.toml", format!("extra = {list}"));
    let app = clean(loader.clone());
    assert_eq!(app.pairs().get("extra"), Some(&*list));
    assert!(app.explain().len() < 1000);
    assert!(format!("{:?}", loader.validate()).len() < 20_000);
    assert_eq!(loader.watch().unwrap().get().extra, app.extra);
}

#[test]
fn the_origin_of_a_name_is_none_unless_there_is_such_a_key() {
    let app = clean(yaml::<App>(&["grid: [[a]]\nquotas: {red: {jobs: 1}}"]));
    let layer = |key: &str| app.origin(key).map(|origin| origin.layer());
    for key in [
        "grid",
        "grid.0.0",
        "grid[0]",
        "quotas.red",
        "quotas.red.jobs",
    ] {
        assert_eq!(layer(key), Some(Layer::File), "{key}");
    }
    for key in ["linger.ms", "proxy", "proxy.port", "timeouts"] {
        assert_eq!(layer(key), Some(Layer::Default), "{key}");
    }
    for key in [
        "nothing",
        "linger",
        "grid.1",
        "quotas.blue",
        "proxy.host",
        "extra.a",
        "linger.ms.x",
    ] {
        assert_eq!(layer(key), None, "{key}");
    }
}

#[test]
fn a_watch_computes_each_default_once() {
    fn next() -> u32 {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        COUNT.fetch_add(1, Ordering::Relaxed)
    }
    #[derive(ConfigDef)]
    struct Service {
        limit: u32,
        #[config(default = Secret::new(next().to_string()))]
        session: Secret<String>,
        #[config(default = vec![next()], merge = append)]
        seeds: Vec<u32>,
        workers: BTreeMap<String, Worker>,
    }
    #[derive(ConfigDef)]
    struct Worker {
        #[config(default = next())]
        id: u32,
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.yaml");
    let write = |text: &str| std::fs::write(&path, text).unwrap();
    let computed = |service: &Service| {
        let ids = ["b", "c"].map(|name| service.workers[name].id);
        (service.session.expose().clone(), service.seeds[0], ids)
    };
    write("limit: 1\nworkers: {b, c}");
    let live = Service::loader().file(&path).watch().unwrap();
    let first = computed(&live.get());
    assert_ne!(first.2[0], first.2[1]);
    for (limit, rest) in [
        (2, "session: own\nworkers: {b, c}"),
        (3, "seeds: [7]\nworkers: {a, b, c}"),
    ] {
        write(&format!("limit: {limit}\n{rest}"));
        live.reload().unwrap();
        assert_eq!(live.get().limit, limit);
    }
    assert_eq!(computed(&live.get()), first);
}

#[test]
fn pairs_give_a_list_of_maps_in_a_value_as_one_json_text() {
    let app = clean(yaml::<App>(&[
        "extra: {rules: [{a: marlin, b: null}, {}, 1]}",
    ]));
    let expected = r#"[{"a": "marlin", "b": null}, {}, 1]"#;
    assert_eq!(app.pairs().get("extra.rules"), Some(expected));
    assert!(!format!("{:?}", app.pairs()).contains("marlin"));
}

#[test]
fn pairs_keep_what_is_there_but_empty() {
    #[derive(Debug, PartialEq, ConfigDef)]
    struct Hollow {
        tls: Option<Tls>,
        backups: Vec<Option<Tls>>,
        required: BTreeMap<String, u8>,
        optional: Option<BTreeMap<String, u8>>,
    }
    #[derive(Debug, PartialEq, ConfigDef)]
    struct Tls {
        cert: Option<String>,
    }
    let text = "{tls: {}, backups: [null, {}], required: {}, optional: {}}";
    let hollow = clean(yaml::<Hollow>(&[text]));
    let again = clean(Hollow::loader().pairs(Layer::File, hollow.pairs()));
    assert_eq!(*again, *hollow);
}

#[test]
fn explain_writes_an_empty_list_in_brackets() {
    let explained = clean(yaml::<App>(&["grid: [[a]]"])).explain();
    for line in ["backoff_ms = [] (default)", "overrides [] (default)"] {
        assert!(explained.contains(line), "{explained}");
    }
}

#[test]
fn explain_lists_what_an_entry_drops_in_any_order_of_the_map() {
    #[derive(config_def::ConfigDef)]
    struct Stores {
        stores: std::collections::BTreeMap<String, Backend>,
    }
    #[derive(config_def::ConfigDef)]
    #[config(tag = "type")]
    enum Backend {
        Memory,
        Disk { path: String },
    }
    let text = "stores: {z: {type: disk, path: old}, a: {type: disk, path: kept}}";
    let loaded = <Stores as config_def::ConfigDef>::loader()
        .text("a.yaml", text)
        .key_values(["stores.z.type=memory"])
        .resolve()
        .unwrap();
    assert!(matches!(&loaded.stores["a"], Backend::Disk { path } if path == "kept"));
    assert!(loaded.explain().contains("drops stores.z.path = old"));
}
