//! A tool's defaults of every shape reach its schema, the export and the diff.

use config_def::{ConfigDef, Impact, Schema, Secret};
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(ConfigDef)]
#[allow(dead_code)]
struct App {
    #[config(default = BTreeMap::from([("own".into(), 7)]))]
    limits: BTreeMap<String, u8>,
    #[config(default, merge = replace, secret = false)]
    labels: BTreeMap<String, String>,
    #[config(default, alias = "waits_secs")]
    waits_ms: BTreeMap<String, Duration>,
    #[config(default)]
    hosts: Vec<Host>,
    #[config(default, secret = false)]
    clients: BTreeMap<String, Host>,
    #[config(default)]
    seals: BTreeMap<String, Secret<String>>,
    #[config(secret = false)]
    db: Host,
    #[config(default = Some(Probe { tries: 1 }))]
    probe: Option<Probe>,
    #[config(default = Store::Memory)]
    store: Store,
    #[config(flatten)]
    rest: BTreeMap<String, u8>,
}

#[derive(ConfigDef)]
#[allow(dead_code)]
struct Host {
    #[config(default = 80)]
    port: u16,
    word: Option<Secret<String>>,
    #[config(default)]
    seals: BTreeMap<String, Secret<String>>,
}

#[derive(ConfigDef)]
#[config(shorthand = tries)]
#[allow(dead_code)]
struct Probe {
    tries: u8,
}

#[derive(ConfigDef)]
#[config(tag = "type")]
#[allow(dead_code)]
enum Store {
    Memory,
    Disk {
        #[config(default = 1)]
        size: u8,
    },
}

type Pairs = &'static [(&'static str, &'static str)];

/// Two sets of defaults that give different values, and the key that the diff names.
#[rustfmt::skip]
const CHANGES: &[(Pairs, Pairs, &str)] = &[
    (&[("limits.a", "1")], &[("limits.a", "2")], "limits"),
    (&[], &[("limits.own", "null")], "limits"),
    (&[("limits", r#"{"a": 1}"#)], &[("limits", r#"{"a": 2}"#)], "limits"),
    (&[("labels.a", "x"), ("labels.b", "y")], &[("labels.b", "y")], "labels"),
    (&[("waits_secs.a", "1")], &[("waits_ms.a", "1")], "waits_ms"),
    (&[("hosts.0.port", "1")], &[("hosts[0].port", "2"), ("hosts[1].port", "3")], "hosts"),
    (&[("clients.eu.port", "1")], &[("clients.eu.port", "2")], "clients"),
    (&[("clients.eu", "{}")], &[("clients.eu", r#"{"port": 2}"#)], "clients"),
    (&[("db", r#"{"port": 1}"#)], &[("db", r#"{"port": 2}"#)], "db.port"),
    (&[("probe", "2")], &[("probe", "3")], "probe.tries"),
    (&[], &[("probe", "null")], "probe"),
    (&[], &[("store.type", "disk")], "store"),
    (&[("store", "disk")], &[("store", "disk"), ("store.size", "2")], "store"),
    (&[("other", "1")], &[("other", "2")], "<name>"),
];

/// The schema of a loader with these defaults, and the same after an export.
fn schemas(defaults: Pairs) -> [Schema; 2] {
    let live = App::loader().defaults(defaults).schema();
    let imported = Schema::import(&live.export()).unwrap();
    assert_eq!(imported.export(), live.export());
    [live, imported]
}

#[test]
fn the_loader_of_a_schema_gives_the_values_of_the_tools_own() {
    for defaults in CHANGES.iter().flat_map(|&(old, new, _)| [old, new]) {
        let own = App::loader().defaults(defaults).resolve().unwrap().pairs();
        for schema in schemas(defaults) {
            let pairs = schema.loader().resolve().unwrap().pairs();
            assert_eq!(
                BTreeMap::from_iter(&pairs),
                BTreeMap::from_iter(&own),
                "{defaults:?}"
            );
        }
    }
}

#[test]
fn the_diff_names_the_key_whose_default_the_tool_changes() {
    for &(old, new, key) in CHANGES {
        for (old, new) in schemas(old).iter().zip(&schemas(new)) {
            let diff = old.diff(new);
            let changes = diff.changes().iter().map(|it| (it.key(), it.impact()));
            assert_eq!(Vec::from_iter(changes), [(key, Impact::Behaviour)]);
        }
        let [live, imported] = schemas(new);
        assert_eq!(live.diff(&imported).impact(), None, "{new:?}");
    }
}

#[test]
fn the_docs_give_the_entries_of_the_tool_with_those_of_the_struct() {
    for schema in schemas(&[("limits.a", "1"), ("hosts.0.port", "1")]) {
        let default = schema.get("limits").unwrap().default();
        assert_eq!(default, Some(r#"{"own": 7, "a": 1}"#));
        assert!(schema.markdown().contains("set item by item"));
    }
}

#[test]
fn no_secret_and_no_name_of_one_is_exported() {
    let secrets: [Pairs; 8] = [
        &[("seals.tulip", "tulip")],
        &[("hosts.0.word", "tulip")],
        &[("hosts.0.seals.tulip", "tulip")],
        &[("clients.eu.word", "tulip")],
        &[("clients.eu.seals.tulip", "tulip")],
        &[("clients.eu", r#"{"word": "tulip"}"#)],
        &[("clients", r#"{"eu": {"word": "tulip"}}"#)],
        &[("db", r#"{"word": "tulip", "seals": {"tulip": "x"}}"#)],
    ];
    for defaults in secrets {
        let [live, imported] = schemas(defaults);
        let diff = App::schema().diff(&live);
        let shown = format!("{}{}{diff}", live.export(), live.markdown());
        assert!(
            diff.impact().is_some() && !shown.contains("tulip"),
            "{shown}"
        );
        imported.loader().load().unwrap();
    }
}

#[test]
fn a_name_in_brackets_stays_one_name() {
    #[derive(ConfigDef)]
    #[allow(dead_code)]
    struct Quotas {
        #[config(secret = false)]
        m: BTreeMap<String, BTreeMap<String, u8>>,
    }
    let loader =
        Quotas::loader().defaults([("m[a.b].c", "1"), ("m[a.b][d.e]", "2"), ("m.f[g.h]", "3")]);
    let (own, schema) = (loader.resolve().unwrap().pairs(), loader.schema());
    for schema in [Schema::import(&schema.export()).unwrap(), schema] {
        assert_eq!(schema.loader().resolve().unwrap().pairs(), own);
    }
}

#[test]
fn a_dotted_name_in_a_flattened_map_stays_one_name() {
    #[derive(ConfigDef)]
    #[allow(dead_code)]
    struct Quotas {
        #[config(flatten, secret = false)]
        all: BTreeMap<String, BTreeMap<String, u8>>,
    }
    #[derive(ConfigDef)]
    #[allow(dead_code)]
    struct Outer {
        m: Quotas,
    }
    let loader = Outer::loader().defaults([("m", r#"{"a.b": {"c": 1}}"#)]);
    let pairs = loader.schema().loader().resolve().unwrap().pairs();
    assert_eq!(pairs.get("m[a.b].c"), Some("1"));
}
