//! A struct that has only `Deserialize` behaves as a section.

use super::{blamed, load, root};
use config_def::{ConfigDef, ProblemKind, Unknown};
use indexmap::IndexMap;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Debug, PartialEq, Deserialize, ConfigDef)]
#[config(serde, env_prefix = "APP")]
struct Settings {
    db: Database,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
struct Database {
    #[serde(alias = "address")]
    host: String,
    pool_size: u16,
    #[serde(alias = "ssl")]
    tls: Option<Tls>,
    replicas: Vec<Replica>,
    shards: BTreeMap<String, Replica>,
    options: IndexMap<String, String>,
    timeout: Option<Duration>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Tls {
    ca_file: String,
    verify_host: bool,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Replica {
    host: String,
    read_port: u16,
}

fn db(toml: &str, variables: &[(&str, &str)]) -> Database {
    load::<Settings>("a.toml", toml, variables).unwrap().db
}

#[test]
fn variables_reach_the_fields_at_every_depth() {
    let toml = "[db]\nhost = 'a'\npool_size = 1\nreplicas = [{ host = 'r', read_port = 1 }]\n\
                tls = { ca-file = 'ca.pem', verify-host = true }";
    let db = db(
        toml,
        &[
            ("APP_DB_POOL_SIZE", "9"),
            ("APP_DB_TLS_VERIFY_HOST", "off"),
            ("APP_DB_REPLICAS_0_READ_PORT", "7"),
            ("APP_DB_SHARDS_EU_WEST_HOST", "007"),
            ("APP_DB_SHARDS_EU_WEST_READ_PORT", "8"),
            ("APP_DB__TIMEOUT", "90s"),
        ],
    );
    assert_eq!((&*db.host, db.pool_size), ("a", 9));
    assert_eq!(
        db.tls,
        Some(Tls {
            ca_file: "ca.pem".into(),
            verify_host: false
        })
    );
    assert_eq!(
        db.replicas,
        [Replica {
            host: "r".into(),
            read_port: 7
        }]
    );
    assert_eq!(
        db.shards["eu_west"],
        Replica {
            host: "007".into(),
            read_port: 8
        }
    );
    assert_eq!(db.timeout, Some(Duration::from_secs(90)));
}

#[test]
fn one_variable_gives_a_struct_a_map_or_none() {
    let json = r#"{"ca-file": "x", "verify-host": true}"#;
    let given = db("", &[("APP_DB_TLS", json), ("APP_DB_OPTIONS", "a=1,b=2")]);
    assert_eq!(given.tls.unwrap().ca_file, "x");
    assert_eq!(given.options["b"], "2");

    let toml = "[db]\ntls = { ca-file = 'x', verify-host = true }\nshards.a = { host = 'a', read_port = 1 }";
    let removed = db(toml, &[("APP_DB_TLS", "null"), ("APP_DB_SHARDS_A", "null")]);
    assert_eq!(removed, Database::default());
}

#[test]
fn aliases_merge_across_layers() {
    let toml = "[db]\naddress = 'old'\nssl.ca-file = 'ca.pem'";
    let db = db(
        toml,
        &[("APP_DB_HOST", "new"), ("APP_DB_TLS_VERIFY_HOST", "true")],
    );
    assert_eq!(db.host, "new");
    assert_eq!(
        db.tls,
        Some(Tls {
            ca_file: "ca.pem".into(),
            verify_host: true
        })
    );
}

#[test]
fn two_names_of_a_field_in_one_file_are_an_error() {
    let error = load::<Settings>("a.toml", "[db]\naddress = 'a'\nhost = 'b'", &[]).unwrap_err();
    assert!(
        error.to_string().contains("the key host under two names"),
        "{error}"
    );
}

#[test]
fn an_override_leaves_the_order_of_a_map() {
    let db = db(
        "[db.options]\nz = '1'\na = '2'\nm = '3'",
        &[("APP_DB_OPTIONS_Z", "9"), ("APP_DB_OPTIONS_B", "4")],
    );
    let entries: Vec<_> = db
        .options
        .iter()
        .map(|(name, text)| format!("{name}={text}"))
        .collect();
    assert_eq!(entries, ["z=9", "a=2", "m=3", "b=4"]);
}

#[test]
fn every_mistake_is_reported_at_once_with_its_key_and_line() {
    let yaml = "db:\n  pool_size: many\n  hots: a\n  replicas:\n    - {host: a, read_port: 70000}\n    - host: b\n";
    assert_eq!(
        blamed(load::<Settings>(
            "a.yaml",
            yaml,
            &[("APP_DB_TIMEOUT", "soon")]
        )),
        [
            "db.pool_size at a.yaml:2",
            "db.hots at a.yaml:3",
            "db.replicas.0.read_port at a.yaml:5",
            "db.replicas.1.read_port at a.yaml:6",
            "db.timeout at APP_DB_TIMEOUT",
        ]
    );
}

#[test]
fn a_misspelt_key_gets_a_suggestion() {
    let suggestion = |toml, variables: &[_]| {
        let error = load::<Settings>("a.toml", toml, variables).unwrap_err();
        assert_eq!(
            error.problems()[0].kind(),
            ProblemKind::UnknownKey,
            "{error}"
        );
        error.problems()[0].suggestion().map(String::from).unwrap()
    };
    assert_eq!(suggestion("db.pool_sise = 1", &[]), "db.pool_size");
    assert_eq!(
        suggestion("", &[("APP_DB_POOL_SISE", "1")]),
        "APP_DB_POOL_SIZE"
    );
    // Serde passes over this spelling, so to take it would change what the file means.
    assert_eq!(suggestion("db.pool-size = 1", &[]), "db.pool_size");
}

#[test]
fn unknown_keys_follow_the_loader_even_where_serde_denies_them() {
    let toml = "[db]\nold = 1\ntls = { ca-file = 'x', verify-host = true, older = 2, oldest = 3 }";
    let loader = || Settings::loader().text("a.toml", toml);
    let warnings = |loader: config_def::Loader<Settings>| {
        let resolved = loader.resolve().unwrap();
        assert!(
            !resolved.explain().contains("old"),
            "{}",
            resolved.explain()
        );
        let keys = resolved
            .warnings()
            .iter()
            .map(|warning| warning.key().unwrap().to_owned());
        keys.collect::<Vec<_>>()
    };
    assert_eq!(loader().load().unwrap_err().problems().len(), 3);
    assert_eq!(
        warnings(loader().unknown_keys(Unknown::Warn)),
        ["db.old", "db.tls.older", "db.tls.oldest"]
    );
    assert_eq!(warnings(loader().unknown_keys(Unknown::Ignore)), [""; 0]);
    assert_eq!(warnings(loader().ignore("db.*old*")), [""; 0]);
}

#[test]
fn a_variable_that_only_starts_like_a_field_sets_nothing() {
    for toml in ["db.host = 'a'", "db.pool_size = 1"] {
        let loader = Settings::loader().text("a.toml", toml);
        let resolved = loader
            .env_from([("APP_DB_HOST_GROUP", "x")])
            .resolve()
            .unwrap();
        assert_eq!(resolved.db, db(toml, &[]));
        assert_eq!(resolved.warnings()[0].key(), Some("APP_DB_HOST_GROUP"));
    }
}

#[test]
fn a_missing_key_names_the_variable_that_would_give_it() {
    let error = load::<Settings>("a.toml", "[db.tls]\nverify-host = true", &[]).unwrap_err();
    assert_eq!(error.problems()[0].kind(), ProblemKind::MissingKey);
    assert!(error.to_string().contains("APP_DB_TLS_CA_FILE"), "{error}");
}

#[test]
fn a_reference_is_resolved_and_read_as_the_field_asks() {
    let loader = Settings::loader().text("a.toml", "db.pool_size = '${env:SIZE}'");
    let settings = loader
        .env_from([("SIZE", "12")])
        .references()
        .load()
        .unwrap();
    assert_eq!(settings.db.pool_size, 12);
}

#[test]
fn flattened_types_share_the_keys_that_no_field_has() {
    #[derive(Debug, PartialEq, Deserialize, ConfigDef)]
    #[config(serde, env_prefix = "APP")]
    struct Flat {
        name: String,
        #[serde(flatten)]
        replica: Replica,
        #[serde(flatten)]
        tls: Tls,
    }
    let toml = "name = 'n'\nhost = 'h'\nread_port = 1\nca-file = 'c'\n";
    let variables = [("APP_READ_PORT", "2"), ("APP_VERIFY_HOST", "yes")];
    let flat: Flat = load("a.toml", toml, &variables).unwrap();
    assert_eq!((flat.replica.read_port, flat.tls.verify_host), (2, true));
    let misspelt = load::<Flat>("a.toml", &format!("{toml}nmae = 1"), &variables).unwrap_err();
    assert_eq!(
        misspelt.problems()[0].suggestion(),
        Some("name"),
        "{misspelt}"
    );
}

#[test]
fn many_values_that_need_converting_take_linear_work() {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    static READS: AtomicUsize = AtomicUsize::new(0);
    #[derive(Debug, PartialEq)]
    struct Counted(u16);
    impl<'de> Deserialize<'de> for Counted {
        fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            READS.fetch_add(1, Relaxed);
            u16::deserialize(deserializer).map(Self)
        }
    }
    root!(Ports: Vec<Counted>);
    let toml = format!("it = [{}]", "'80',".repeat(2000));
    assert_eq!(load::<Ports>("a.toml", &toml, &[]).unwrap().it.len(), 2000);
    assert!(READS.load(Relaxed) < 2000 * 10, "{READS:?}");
}

#[test]
fn flattened_options_and_a_map_of_the_rest_get_what_serde_gives_them() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Optional {
        depth: Option<u8>,
    }
    #[derive(Debug, PartialEq, Deserialize, ConfigDef)]
    #[config(serde, env_prefix = "APP")]
    struct Flat {
        #[serde(flatten)]
        replica: Option<Replica>,
        #[serde(flatten)]
        optional: Option<Optional>,
        #[serde(flatten)]
        rest: BTreeMap<String, serde_json::Value>,
    }
    for toml in [
        "",
        "depth = 1",
        "other.a = 1",
        "host = 'h'\nread_port = 1\ndepth = 2\nother = [true]",
    ] {
        let expected: Flat = toml::from_str(toml).unwrap();
        assert_eq!(load::<Flat>("a.toml", toml, &[]).unwrap(), expected);
    }
    assert_eq!(
        blamed(load::<Flat>("a.toml", "host = 'h'", &[])),
        ["read_port at a.toml:1"]
    );
}

#[test]
fn a_form_and_a_profile_work_on_a_struct_that_serde_reads() {
    let toml = "db.host = 'a'\n[profiles.test.db]\npool_size = 3";
    let loader = Settings::loader().text("a.toml", toml).profile("test");
    assert_eq!(
        loader.resolve().unwrap().pairs().get("db.pool_size"),
        Some("3")
    );
    let form = loader.key_values(["db.pool_size=many"]).validate();
    assert!(!form.is_valid());
}

#[test]
fn an_unknown_variable_makes_no_section_and_replaces_no_default() {
    #[derive(Debug, PartialEq, Deserialize, ConfigDef)]
    #[config(serde, env_prefix = "APP")]
    struct Service {
        db: Database,
        backup: Option<Replica>,
        #[serde(default = "local")]
        main: Replica,
    }
    fn local() -> Replica {
        let host = "local".into();
        Replica { host, read_port: 1 }
    }
    let variables =
        ["APP_DB_TLS_VENDOR", "APP_BACKUP_VENDOR", "APP_MAIN_VENDOR"].map(|name| (name, "x"));
    let loader = Service::loader().text("a.toml", "[db]");
    let resolved = loader.env_from(variables).resolve().unwrap();
    assert_eq!(*resolved, toml::from_str("[db]").unwrap());
    assert_eq!(resolved.warnings().len(), 3, "{:?}", resolved.warnings());
}

#[test]
fn a_wrong_value_is_not_blamed_on_an_alias_that_no_source_writes() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Pool {
        #[serde(alias = "max")]
        size: u8,
    }
    root!(Root: Pool);
    let loaded = load::<Root>("a.toml", "it.size = 1", &[("APP_IT_SIZE", "many")]);
    assert_eq!(blamed(loaded), ["it.size at APP_IT_SIZE"]);
}

#[test]
fn null_in_a_variable_removes_an_entry_of_a_map_of_texts() {
    root!(Root: BTreeMap<String, String>);
    let variables = [
        ("APP_IT_A", "null"),
        ("APP_IT_B", "\"null\""),
        ("APP_IT_C", "null"),
    ];
    let loaded = load::<Root>("a.yaml", "it: {a: x, b: y}", &variables).unwrap();
    assert_eq!(loaded.it, BTreeMap::from([("b".into(), "null".into())]));
}

#[test]
fn an_empty_variable_warns_if_a_weaker_text_stays() {
    let loader = Settings::loader().text("a.yaml", "db: {host: north, pool_size: 3}");
    let loader = loader.env_from([("APP_DB_HOST", ""), ("APP_DB_POOL_SIZE", "")]);
    let resolved = loader.resolve().unwrap();
    let keys: Vec<_> = resolved.warnings().iter().map(|it| it.key()).collect();
    assert_eq!(keys, [Some("db.host")]);
}

#[test]
fn pairs_count_a_duration_in_the_unit_of_its_key() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Batch {
        linger_ms: Duration,
    }
    root!(Root: Batch);
    let loader = Root::loader().key_values(["it.linger_ms=500us"]);
    let resolved = loader.resolve().unwrap();
    assert_eq!(resolved.pairs().get("it.linger_ms"), Some("0.5"));
}
