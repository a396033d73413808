//! Keys that a struct lists as removed.

use super::support::*;
use config_def::{ConfigDef, Unknown};
use std::collections::BTreeMap;

#[derive(Debug, ConfigDef)]
#[config(
    env_prefix = "APP",
    removed("zookeeper.connect", "Use quorum."),
    removed("legacy", "Delete it.")
)]
struct App {
    quorum: Option<String>,
    db: Db,
    #[config(default)]
    shards: Vec<Db>,
    #[config(default)]
    named: BTreeMap<String, Db>,
}

#[derive(Debug, ConfigDef)]
#[config(removed("pool", "Use size."))]
struct Db {
    size: Option<u8>,
}

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP", removed("old.key", "Use new.key."))]
struct Client {
    #[config(flatten)]
    rest: BTreeMap<String, String>,
}

#[test]
fn it_is_an_error_with_its_advice_in_every_source_and_under_every_policy() {
    for (key, advice) in [
        ("zookeeper.connect", "Use quorum."),
        ("legacy", "Delete it."),
        ("legacy.mode", "Delete it."),
        ("db.pool", "Use size."),
        ("shards.0.pool", "Use size."),
        ("named.a.pool", "Use size."),
    ] {
        let mut loaders = as_typed(&App::loader(), &[(key, "1")]);
        loaders.push(App::loader().text("a.toml", format!("{key} = 1")));
        loaders.push(App::loader().text("a.properties", format!("{key}=1")));
        for loader in loaders {
            refused(loader.clone().unknown_keys(Unknown::Ignore), &[advice]);
            refused(loader, &[advice]);
        }
    }
}

#[test]
fn it_is_found_in_what_has_lost_and_beside_a_flattened_map() {
    refused(
        yaml::<App>(&["shards: [{pool: 1}]", "shards: []"]),
        &["Use size."],
    );
    let mut loaders = as_typed(&Client::loader(), &[("old.key", "1")]);
    loaders.extend([yaml(&["old: {key: 1}"]), yaml(&["old.key: 1"])]);
    for loader in loaders {
        refused(loader, &["Use new.key."]);
    }
    assert_eq!(clean(yaml::<Client>(&["old: {other: 1}"])).rest.len(), 1);
}

#[test]
fn ignore_lets_it_pass() {
    assert_eq!(
        clean(yaml::<App>(&["legacy: 1\nquorum: q"]).ignore("legacy"))
            .quorum
            .as_deref(),
        Some("q")
    );
}
