//! Null and empty values, values from code, origins, and `Value`.

use super::*;

#[test]
fn absent_null_and_empty_differ() {
    assert_eq!(load(yaml(&["label:"])).label.as_deref(), Some("x"));
    assert_eq!(load(yaml(&["label: ~"])).label, None);
    assert_eq!(load(yaml(&["label: ''"])).label.as_deref(), Some(""));
    assert_eq!(
        load(yaml(&["label: 'null'"])).label.as_deref(),
        Some("null")
    );
    assert_eq!(load(yaml(&["limit_ms: ''"])).limit_ms, None);
    assert_eq!(load(yaml(&["ports: ''"])).ports, Some(BTreeSet::new()));
    assert_eq!(load(yaml(&["ports: [1]", "ports: null"])).ports, None);
    for not_optional in [
        "peers: null",
        "quota: null",
        "workers: null",
        "peers: [~]",
        "hosts: [~]",
        "peers:\n-",
    ] {
        assert!(
            fails(yaml(&[not_optional]))[0].starts_with("Invalid value null for "),
            "{not_optional}"
        );
    }
}

#[test]
fn an_empty_variable_sets_nothing() {
    let names = [
        "LIMIT_MS",
        "TLS_CERT",
        "TLS",
        "QUOTA_A",
        "LISTENER_A_PORT",
        "HOSTS_0_PORT",
        "STORAGE_TYPE",
        "WORKERS",
    ];
    assert_eq!(
        load(App::loader().env_from(names.map(|name| (format!("APP_{name}"), "")))),
        load(App::loader())
    );
    assert_eq!(
        load(App::loader().env_from([("APP_PEERS", "[]")])).peers,
        [""; 0]
    );
}

#[test]
fn the_none_text_reads_and_writes_as_none() {
    let app = App::loader()
        .key_values(["limit_ms= -1"])
        .resolve()
        .unwrap();
    assert_eq!(
        (app.limit_ms, app.pairs().get("limit_ms")),
        (None, Some("-1"))
    );
}

#[test]
fn a_value_merges_as_its_sources_shape_it() {
    let loader = yaml(&[
        "extra: {a: {b: 1, c: [x, y]}, Top-Name: 1, gone: 1}",
        "extra: {a: {d: 007}, gone: null}",
    ]);
    let app = load(
        loader
            .key_values(["extra.a.b=2", "extra.a.c.1=z", "extra.new.key=3"])
            .env_from([("APP_EXTRA_TOP_NAME", "4")]),
    );
    let expected = r#"{"a": {"b": 2, "c": ["x", "z"], "d": "007"}, "Top-Name": 4, "gone": null, "new.key": 3}"#;
    assert!(
        app.extra == Some(Value::parse(config_def::Format::Json, expected).unwrap()),
        "{:?}",
        app.extra
    );
    assert_eq!(
        load(yaml(&["extra: {a: 1}", "extra: a, b"])).extra,
        Some("a, b".into())
    );
}

#[test]
fn set_takes_a_value_of_any_shape_as_it_is() {
    let tls = || Tls {
        cert: "${env:X}".into(),
        key: String::new(),
        version: 1,
    };
    let loader = yaml(&["storage: {type: disk, path: p}\ntls: {cert: c, key: k}"]).references();
    let loader = loader
        .set(key!(App.tls), tls())
        .set(key!(App.peers), ["a,b", "", " c"])
        .set(key!(App.label), None);
    let app = load(
        loader
            .set(key!(App.storage), Storage::Memory)
            .set(key!(App.hosts), vec![host("", 1)]),
    );
    assert_eq!(
        (app.tls, app.storage, app.label, app.hosts),
        (Some(tls()), Some(Storage::Memory), None, vec![host("", 1)])
    );
    assert_eq!(app.peers, ["a,b", "", " c"]);
}

#[test]
fn a_table_replaces_a_list_in_a_value() {
    let extra = |text| load(yaml(&["extra: [x]", text])).extra.unwrap();
    assert_eq!(extra("extra: {a: y}"), Value::Map(map([("a", "y".into())])));
    assert_eq!(extra("extra: {}"), Value::Map(map([])));
}

#[test]
fn a_default_expression_stands_as_it_is_but_the_fields_in_it_obey_their_rules() {
    #[derive(Debug, ConfigDef)]
    struct Paths {
        #[config(default = "a\tb".into())]
        one: std::path::PathBuf,
        #[config(default = map([("a", "a\tb".into())]))]
        many: BTreeMap<String, std::path::PathBuf>,
    }
    let paths = Paths::loader().load().unwrap();
    assert_eq!(
        [paths.one.to_str(), paths.many["a"].to_str()],
        [Some("a\tb"); 2]
    );

    #[derive(Debug, ConfigDef)]
    struct Pools {
        #[config(default = vec![Pool { size: 0 }])]
        pools: Vec<Pool>,
    }
    #[derive(Debug, ConfigDef)]
    struct Pool {
        #[config(range = 1..)]
        size: u8,
    }
    let error = Pools::loader().load().unwrap_err();
    assert!(messages(error)[0].contains("pools.0.size"));
}
