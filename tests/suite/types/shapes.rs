//! How sections, lists, maps, enums with data and `Value`s merge across sources.

use config_def::{ConfigDef, Error, Layer, Loader, Problem, Unknown, Value, key};
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

#[derive(Debug, Default, PartialEq, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    #[config(default = ["a", "b"])]
    peers: Vec<String>,
    #[config(default = ["base"], merge = append)]
    plugins: Vec<String>,
    ports: Option<BTreeSet<u16>>,
    grid: Option<Vec<Vec<u8>>>,
    #[config(default)]
    hosts: Vec<Host>,
    #[config(default = BTreeMap::from([("base".into(), 1)]))]
    quota: BTreeMap<String, u32>,
    #[config(default, merge = replace)]
    weights: BTreeMap<String, u32>,
    #[config(default)]
    listener: BTreeMap<String, Host>,
    routes: Option<BTreeMap<String, Vec<String>>>,
    nested: Option<BTreeMap<String, BTreeMap<String, u8>>>,
    tls: Option<Tls>,
    storage: Option<Storage>,
    #[config(default = "auto")]
    workers: Workers,
    target: Option<Target>,
    extra: Option<Value>,
    #[config(default = "x")]
    label: Option<String>,
    #[config(default = 5, none = "-1")]
    limit_ms: Option<Duration>,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Host {
    #[config(default = "h")]
    name: String,
    port: u16,
    #[config(default = 0)]
    tls_port: u16,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Tls {
    cert: String,
    key: String,
    #[config(default = 12)]
    version: u8,
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(tag = "type")]
enum Storage {
    Memory,
    Disk { path: String, retries: Option<u8> },
    S3(S3),
}

#[derive(Debug, PartialEq, ConfigDef)]
struct S3 {
    bucket: String,
    retries: Option<u8>,
}

#[derive(Debug, Default, PartialEq, ConfigDef)]
#[config(untagged)]
enum Workers {
    #[default]
    Auto,
    Count(#[config(range = 1..)] u32),
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(untagged)]
enum Target {
    Socket { path: String },
    Tcp(Host),
    Many(Vec<u16>),
}

/// A loader with each text as a YAML file, weakest first.
fn yaml(texts: &[&str]) -> Loader<App> {
    texts
        .iter()
        .enumerate()
        .fold(App::loader(), |loader, (n, text)| {
            loader.text(format!("{n}.yaml"), *text)
        })
}

fn load(loader: Loader<App>) -> App {
    let app = loader.resolve().unwrap();
    assert!(app.warnings().is_empty(), "{:?}", app.warnings());
    app.into_inner()
}

fn messages(error: Error) -> Vec<String> {
    error
        .problems()
        .iter()
        .map(Problem::message)
        .map(String::from)
        .collect()
}

fn fails(loader: Loader<App>) -> Vec<String> {
    messages(loader.load().unwrap_err())
}

fn host(name: &str, port: u16) -> Host {
    Host {
        name: name.into(),
        port,
        tls_port: 0,
    }
}

fn map<V>(entries: impl IntoIterator<Item = (&'static str, V)>) -> BTreeMap<String, V> {
    entries
        .into_iter()
        .map(|(name, value)| (name.into(), value))
        .collect()
}

#[test]
fn a_list_is_replaced_unless_it_appends() {
    let app = load(yaml(&[
        "peers: [c, d]\nplugins: [one]",
        "peers: e\nplugins: two, three",
    ]));
    assert_eq!(app.peers, ["e"]);
    assert_eq!(app.plugins, ["base", "one", "two", "three"]);
    assert_eq!(load(yaml(&["peers: []"])).peers, [""; 0]);
}

#[test]
fn text_is_split_at_commas_or_read_as_a_json_array() {
    let peers = |text: &str| App::loader().pairs(Layer::File, [("peers", text)]);
    assert_eq!(load(peers(" x , ,y,")).peers, ["x", "y"]);
    assert_eq!(load(peers(r#" ["x,y", " z"] "#)).peers, ["x,y", " z"]);
    assert_eq!(
        load(peers("[::1]:80,[::2]:80")).peers,
        ["[::1]:80", "[::2]:80"]
    );
    assert!(fails(peers("[x, y]"))[0].contains("must be a JSON array"));
    let app = load(App::loader().key_values([
        r#"hosts=[{"port": 1}]"#,
        "grid=[[1,2],\"3,4\"]",
        "ports=2,1,2",
    ]));
    assert_eq!(
        (app.hosts, app.grid, app.ports),
        (
            vec![host("h", 1)],
            Some(vec![vec![1, 2], vec![3, 4]]),
            Some([1, 2].into())
        )
    );
}

#[test]
fn a_list_names_each_bad_item_where_it_stands() {
    let error = App::loader()
        .text("a.properties", "ports=1, x,2, 70000")
        .load()
        .unwrap_err();
    let places: Vec<_> = error
        .problems()
        .iter()
        .map(|p| (p.key().unwrap(), p.origin().unwrap().column().unwrap()))
        .collect();
    assert_eq!(places, [("ports", 10), ("ports", 15)]);
    assert!(messages(error)[0].starts_with("Invalid value x for ports. "));
}

#[test]
fn an_index_patches_one_item_in_every_spelling() {
    let base = || yaml(&["hosts: [{name: a, port: 1}, {name: b, port: 2}]"]);
    let patches = [
        base().key_values(["hosts.1.port=9"]),
        base().key_values(["hosts[1].port=9"]),
        base().env_from([("APP_HOSTS_1_PORT", "9")]),
        base().env_from([("APP_HOSTS__1__PORT", "9")]),
        base().text("b.toml", "[hosts.1]\nport = 9"),
        base().text("b.ini", "[hosts.1]\nport = 9"),
    ];
    for loader in patches {
        assert_eq!(load(loader).hosts, [host("a", 1), host("b", 9)]);
    }
    assert_eq!(
        load(yaml(&["grid: [[1, 2], [3]]"]).key_values(["grid[0][1]=7", "grid.1.1=8"]))
            .grid
            .unwrap(),
        [[1, 7], [3, 8]]
    );
}

#[test]
fn the_next_free_index_appends_and_a_gap_is_an_error() {
    let base = || yaml(&["peers: [x]"]);
    assert_eq!(
        load(
            base()
                .key_values(["peers.2=z"])
                .env_from([("APP_PEERS_1", "y")])
        )
        .peers,
        ["x", "y", "z"]
    );
    for index in ["2", "4000000000", "99999999999999999999999"] {
        assert!(
            fails(base().key_values([format!("peers.{index}=z")]))[0]
                .contains("no source gives item 1")
        );
    }
}

#[test]
fn a_patch_never_applies_to_a_default_or_a_stronger_list() {
    assert_eq!(load(App::loader().key_values(["peers.0=x"])).peers, ["x"]);
    assert!(fails(App::loader().key_values(["peers.1=x"]))[0].contains("no source gives item 0"));
    assert_eq!(load(yaml(&["peers.5: x", "peers: [y]"])).peers, ["y"]);
    assert_eq!(
        load(yaml(&["plugins: [a, b]", "plugins.0: x"])).plugins,
        ["base", "x", "b"]
    );
}

#[test]
fn a_source_patches_its_own_list_whatever_the_order() {
    assert_eq!(
        load(App::loader().env_from([("APP_PEERS_0", "x"), ("APP_PEERS", "c,d")])).peers,
        ["x", "d"]
    );
}

#[test]
fn a_repeated_list_is_one_list_even_when_it_appends() {
    let app = App::loader()
        .text("a.properties", "plugins=a\npeers=a\nplugins=b\npeers=b")
        .resolve()
        .unwrap();
    assert_eq!(
        (&app.plugins[..], &app.peers[..]),
        (&["base".to_owned(), "b".into()][..], &["b".to_owned()][..])
    );
    assert_eq!(app.warnings().len(), 2);
}

#[test]
fn problems_in_items_have_the_full_key() {
    let error = yaml(&["hosts: [{port: 1}, {port: x}, {prot: 1}]\nlistener: {a.b: {port: -1}}"])
        .load()
        .unwrap_err();
    let keys: BTreeSet<_> = error
        .problems()
        .iter()
        .map(|problem| problem.key().unwrap())
        .collect();
    assert_eq!(
        keys,
        [
            "hosts.1.port",
            "hosts.2.prot",
            "hosts.2.port",
            "listener.a.b.port"
        ]
        .into()
    );
}

#[test]
fn a_missing_key_points_at_its_item_entry_or_tag() {
    let text = "hosts:\n- prot: 1\nlistener:\n  a: {prot: 1}\nstorage:\n  type: disk";
    let error = yaml(&[text])
        .unknown_keys(Unknown::Ignore)
        .load()
        .unwrap_err();
    let lines = error
        .problems()
        .iter()
        .map(|problem| problem.origin().unwrap().line().unwrap());
    assert_eq!(lines.collect::<Vec<_>>(), [2, 4, 6]);
}

#[test]
fn a_suggestion_inside_a_list_is_a_real_key() {
    let error = App::loader()
        .env_from([("APP_POSTS_0_PORT", "1")])
        .load()
        .unwrap_err();
    assert_eq!(error.problems()[0].suggestion(), Some("APP_HOSTS_0_PORT"));
}

#[test]
fn unknown_keys_are_found_in_what_has_been_overridden() {
    let losers = [
        ["hosts: [{prot: 1}]", "hosts: []"],
        ["hosts.0.prot: 1", "hosts: []"],
        ["listener: {a: {prot: 1}}", "listener: {a: null}"],
        ["tls: {prot: 1}", "tls: null"],
        ["storage: {type: disk, prot: 1}", "storage: {type: memory}"],
        ["storage: {type: disk, prot: 1}", "storage: null"],
        ["target: {prot: 1}", "target: [1]"],
    ];
    for texts in losers {
        let found = fails(yaml(&texts));
        assert!(
            found.len() == 1 && found[0].starts_with("Unknown key") && found[0].ends_with(".prot."),
            "{texts:?}: {found:?}"
        );
    }
}

#[test]
fn a_table_is_no_list_and_a_list_is_no_single_value() {
    assert!(fails(yaml(&["peers: {}"]))[0].contains("Expected a list"));
    assert!(fails(yaml(&["hosts: {port: 1}"])).contains(&"Unknown key hosts.port.".into()));
    assert!(fails(yaml(&["label: [a]"]))[0].contains("Expected a single value"));
    assert!(
        fails(yaml(&["quota: 5"]))[0].contains("Expected a map, with entries such as quota.NAME.")
    );
    assert!(
        fails(yaml(&["tls: yes"]))[0].contains("Expected a section, with keys such as tls.cert.")
    );
}

#[test]
fn a_map_merges_entry_by_entry_unless_it_replaces() {
    let app = load(yaml(&[
        "quota: {a: 2, b: 3}\nweights: {a: 1, b: 2}",
        "quota: {b: 4}\nweights.c: 3\nweights.d: 4",
    ]));
    assert_eq!(app.quota, map([("a", 2), ("b", 4), ("base", 1)]));
    assert_eq!(app.weights, map([("c", 3), ("d", 4)]));
}

#[test]
fn null_removes_an_entry_and_a_stronger_source_starts_it_anew() {
    assert_eq!(
        load(yaml(&["quota: {a: 2}", "quota: {a: ~, base: null}"])).quota,
        map([])
    );
    let app = load(yaml(&[
        "listener.a: {name: n, port: 1}",
        "listener.a: null",
        "listener.a.port: 2",
    ]));
    assert_eq!(app.listener, map([("a", host("h", 2))]));
}

#[test]
fn entry_names_keep_their_case_and_dots() {
    let expected = map([("A.b", 1), ("_x", 3), ("a.b", 2), ("base", 1)]);
    assert_eq!(
        load(App::loader().text("a.properties", "quota.A.b=1\nQUOTA.a.b=2\nquota._x=3")).quota,
        expected
    );
    assert_eq!(
        load(App::loader().text("a.toml", "[quota]\nA.b = 1\n'a.b' = 2\n_x = 3")).quota,
        expected
    );
    let app = load(App::loader().key_values([
        "listener.www.example.com.port=1",
        "routes.10.0.0.1=a,b",
        "nested.x.y.z=1",
    ]));
    assert_eq!(app.listener, map([("www.example.com", host("h", 1))]));
    assert_eq!(app.routes.unwrap()["10.0.0.1"], ["a", "b"]);
    assert_eq!(app.nested.unwrap(), map([("x", map([("y.z", 1)]))]));
}

#[test]
fn a_key_that_only_starts_like_a_map_is_unknown() {
    assert_eq!(fails(yaml(&["quota_max: 1"])), ["Unknown key quota_max."]);
}

#[test]
fn a_list_in_a_map_is_patched_once_a_weaker_source_has_it() {
    let app = load(
        yaml(&["routes: {a: [x, y]}"])
            .key_values(["routes.a.1=z", "routes.b[0]=w"])
            .env_from([("APP_ROUTES_A_0", "v")]),
    );
    assert_eq!(
        app.routes.unwrap(),
        map([("a", vec!["v".into(), "z".into()]), ("b", vec!["w".into()])])
    );
}

#[test]
fn an_optional_section_is_there_when_a_key_of_it_is_set() {
    for absent in ["", "tls:", "tls: {cert: }", "tls: null", "tls: ''"] {
        assert_eq!(load(yaml(&[absent])).tls, None, "{absent}");
    }
    assert_eq!(
        load(App::loader().defaults([("tls.version", 13)])).tls,
        None
    );
    let app = load(yaml(&["tls: {cert: c, key: k}"]).defaults([("tls.version", 13)]));
    assert_eq!(
        app.tls,
        Some(Tls {
            cert: "c".into(),
            key: "k".into(),
            version: 13
        })
    );
    assert_eq!(
        fails(yaml(&["tls: {cert: c}"])),
        ["Missing value: tls.key is required because tls.cert is set."]
    );
    assert_eq!(
        fails(yaml(&["tls: {}"]))[0],
        "Missing value: tls.cert is required because tls is there."
    );
}

#[test]
fn null_clears_a_section_of_what_weaker_sources_gave() {
    assert_eq!(load(yaml(&["tls: {cert: c, key: k}", "tls: ~"])).tls, None);
    let app = load(yaml(&[
        "tls: {cert: c, key: k, version: 1}",
        "tls: ~",
        "tls: {cert: d, key: l}",
    ]));
    assert_eq!(
        app.tls,
        Some(Tls {
            cert: "d".into(),
            key: "l".into(),
            version: 12
        })
    );
}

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
fn a_tag_picks_the_variant() {
    assert_eq!(
        load(yaml(&["storage: {type: MEMORY}"])).storage,
        Some(Storage::Memory)
    );
    assert_eq!(
        load(yaml(&["storage: memory"])).storage,
        Some(Storage::Memory)
    );
    let app = load(
        yaml(&["storage: {bucket: b}"])
            .env_from([("APP_STORAGE_TYPE", "s3"), ("APP_STORAGE_RETRIES", "2")]),
    );
    assert_eq!(
        app.storage,
        Some(Storage::S3(S3 {
            bucket: "b".into(),
            retries: Some(2)
        }))
    );
}

#[test]
fn a_changed_tag_drops_what_weaker_sources_gave() {
    let disk = "storage: {type: disk, path: p, retries: 3}";
    assert_eq!(
        load(yaml(&[disk, "storage: {type: s3, bucket: b}"])).storage,
        Some(Storage::S3(S3 {
            bucket: "b".into(),
            retries: None
        }))
    );
    assert_eq!(
        load(yaml(&[disk, "storage.type: Disk"])).storage,
        Some(Storage::Disk {
            path: "p".into(),
            retries: Some(3)
        })
    );
    assert_eq!(
        load(yaml(&[disk, "storage.type: memory", "storage.type: disk"])),
        load(yaml(&[disk]))
    );
    let repaired = load(yaml(&[
        "storage: {type: dsik, path: p}",
        "storage.type: disk",
    ]));
    assert_eq!(
        repaired.storage,
        Some(Storage::Disk {
            path: "p".into(),
            retries: None
        })
    );
}

#[test]
fn a_wrong_or_missing_tag_lists_the_variants() {
    let error = yaml(&["storage: {type: dsik, path: p}"])
        .load()
        .unwrap_err();
    assert_eq!(error.problems()[0].suggestion(), Some("disk"));
    assert_eq!(
        messages(error),
        [
            "Invalid value dsik for storage.type. Enum value not found. Valid values are: disk, memory, s3"
        ]
    );
    assert_eq!(
        fails(yaml(&["storage: {path: p}"])),
        ["Missing value: storage.type is required. Valid values are: disk, memory, s3"]
    );
}

#[test]
fn a_key_of_another_variant_is_an_error() {
    let loader = yaml(&["storage: {type: s3, bucket: b, path: p}"]).unknown_keys(Unknown::Ignore);
    assert_eq!(
        fails(loader),
        ["storage.path is a key of disk, but storage.type is s3. Remove the key, or choose disk."]
    );
    assert_eq!(
        fails(yaml(&["storage.type: memory"]).env_from([("APP_STORAGE_PATH", "p")])).len(),
        1
    );
}

#[test]
fn the_first_untagged_variant_that_reads_the_value_wins() {
    assert_eq!(load(yaml(&["workers: 4"])).workers, Workers::Count(4));
    assert_eq!(
        load(yaml(&["workers: 4", "workers: AUTO"])).workers,
        Workers::Auto
    );
    assert_eq!(
        load(yaml(&["target: {path: p}"])).target,
        Some(Target::Socket { path: "p".into() })
    );
    assert_eq!(
        load(yaml(&["target: {port: 1}", "target.name: n"])).target,
        Some(Target::Tcp(host("n", 1)))
    );
    assert_eq!(
        load(yaml(&["target: {port: 1}", "target: 2, 3"])).target,
        Some(Target::Many(vec![2, 3]))
    );
    assert_eq!(
        load(yaml(&["target: [2]", "target: {port: 1}"])).target,
        Some(Target::Tcp(host("h", 1)))
    );
}

#[test]
fn a_value_that_no_untagged_variant_reads_says_what_they_take() {
    assert_eq!(
        fails(yaml(&["workers: 0"])),
        ["Invalid value 0 for workers. Expected auto, or an integer (at least 1)."]
    );
    assert_eq!(
        yaml(&["workers: atuo"]).load().unwrap_err().problems()[0].suggestion(),
        Some("auto")
    );
    assert!(fails(yaml(&["target: {port: x}"]))[0].starts_with("Invalid value x for target.port."));
    assert_eq!(fails(yaml(&["target: {path: p, port: 1}"])).len(), 1);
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
fn origins_reach_into_lists_maps_and_variants() {
    let loader =
        yaml(&["hosts: [{port: 1}]\nlistener: {a.b: {port: 2}}\nstorage: {type: disk, path: p}"]);
    let app = loader
        .env_from([("APP_HOSTS_0_NAME", "n")])
        .resolve()
        .unwrap();
    let origins = [
        "hosts[0].port",
        "hosts.0.name",
        "hosts.0.tls_port",
        "listener.a.b.port",
        "storage.type",
        "storage.path",
    ];
    let origins = origins.map(|name| app.origin(name).unwrap().to_string());
    assert_eq!(
        origins,
        [
            "0.yaml:1:16",
            "APP_HOSTS_0_NAME",
            "default",
            "0.yaml:2:24",
            "0.yaml:3:17",
            "0.yaml:3:29"
        ]
    );
    assert_eq!(
        ["hosts.1.port", "listener.a"].map(|name| app.origin(name)),
        [None, None]
    );
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(env_prefix = "APP")]
struct Outer<T> {
    #[config(default = Host { name: "outer".into(), port: 1, tls_port: 2 })]
    host: Host,
    #[config(default = Some(Tls { cert: "c".into(), key: "k".into(), version: 1 }))]
    tls: Option<Tls>,
    #[config(flatten)]
    storage: Storage,
    inner: T,
    #[config(flatten)]
    rest: BTreeMap<String, String>,
}

fn outer(text: &str) -> Loader<Outer<Option<Box<S3>>>> {
    Outer::loader()
        .defaults([("type", "memory")])
        .text("a.yaml", text)
}

#[test]
fn a_sections_default_merges_below_the_sources() {
    let app = outer("host.port: 9\ntls.key: l").load().unwrap();
    assert_eq!(
        app.host,
        Host {
            name: "outer".into(),
            port: 9,
            tls_port: 2
        }
    );
    assert_eq!(
        app.tls,
        Some(Tls {
            cert: "c".into(),
            key: "l".into(),
            version: 1
        })
    );
    assert_eq!(outer("tls: null").load().unwrap().tls, None);
    assert_eq!(outer("").load().unwrap().tls.unwrap().cert, "c");
}

#[test]
fn flattened_enums_and_maps_take_what_nothing_else_claims() {
    let app = outer("type: disk\npath: p\ninner: {bucket: b, colour: red}\na: {B: 1}")
        .resolve()
        .unwrap();
    assert_eq!(
        app.storage,
        Storage::Disk {
            path: "p".into(),
            retries: None
        }
    );
    assert_eq!(app.inner.as_ref().unwrap().bucket, "b");
    assert_eq!(
        app.rest,
        map([("a.B", "1".into()), ("inner.colour", "red".into())])
    );
    assert!(app.warnings().is_empty());
}

#[test]
fn a_flattened_map_warns_of_a_near_miss() {
    let app = outer("host: {prot: 9}").resolve().unwrap();
    assert_eq!(
        (&*app.rest["host.prot"], app.warnings()[0].suggestion()),
        ("9", Some("host.port"))
    );
}

#[test]
fn a_key_with_no_value_patches_nothing() {
    let app = load(yaml(&[
        "peers: [x]\nstorage: {type: memory}",
        "peers: {0: }\nstorage: {type: }",
    ]));
    assert_eq!(app.peers, ["x"]);
    assert_eq!((app.storage, app.routes), (Some(Storage::Memory), None));
}

#[test]
fn a_list_repairs_a_table_and_replaces_a_list_even_in_the_weakest_layer() {
    assert_eq!(load(yaml(&["peers: {a: 1}", "peers: [y]"])).peers, ["y"]);
    let loader = App::loader().pairs(Layer::Default, [("peers", "x")]);
    assert_eq!(
        load(loader.pairs(Layer::Default, [("peers", "y")])).peers,
        ["y"]
    );
}

#[test]
fn an_empty_item_in_a_variable_is_an_item() {
    let loader = App::loader().env_from([("APP_PEERS", r#"["", "a"]"#)]);
    assert_eq!(load(loader).peers, ["", "a"]);
}

#[test]
fn what_is_replaced_counts_as_overridden_and_what_is_appended_does_not() {
    let loader = yaml(&[
        "peers: a\nplugins: a\nextra: a",
        "peers: b\nplugins: b\nextra: b",
    ]);
    let app = loader.warn_overrides().resolve().unwrap();
    let keys: Vec<_> = app.warnings().iter().filter_map(Problem::key).collect();
    assert_eq!(keys, ["peers", "extra"]);
}

#[test]
fn the_name_of_a_table_in_a_map_is_one_step() {
    let nested = |texts: &[&str]| load(yaml(texts)).nested.unwrap();
    assert_eq!(
        nested(&["nested: {x: {a: 1}}", "nested: {x.y: {z: 2}}"]),
        map([("x", map([("a", 1)])), ("x.y", map([("z", 2)]))])
    );
    for text in ["nested.x.y: {z: 2}", "nested: {x.y.z: 2}"] {
        assert_eq!(nested(&[text]), map([("x", map([("y.z", 2)]))]));
    }
    assert_eq!(load(yaml(&["weights: {'': 1}"])).weights, map([("", 1)]));
}

#[test]
fn a_dotted_key_enters_an_entry_only_if_that_is_weaker_and_can_hold_it() {
    let app = load(
        yaml(&["listener.a.port: 1\nroutes: {a: [x], a.0: [y]}\nextra: {a: 1}"]).key_values([
            "listener.a.b.port=2",
            "routes.a.0=z",
            "routes.b=v",
            "routes.b.0=w",
            "extra.a.b=2",
        ]),
    );
    assert_eq!(
        app.listener,
        map([("a", host("h", 1)), ("a.b", host("h", 2))])
    );
    let routes = [("a", "x"), ("a.0", "z"), ("b", "v"), ("b.0", "w")];
    assert_eq!(
        app.routes.unwrap(),
        map(routes.map(|(name, item)| (name, vec![item.into()])))
    );
    assert_eq!(
        app.extra,
        Some(Value::Map(map([("a", "1".into()), ("a.b", "2".into())])))
    );
}

#[test]
fn the_last_step_is_a_key_before_a_text_and_part_of_the_name_before_a_null() {
    assert!(fails(yaml(&["listener.a.prot: 1"])).contains(&"Unknown key listener.a.prot.".into()));
    let app = load(yaml(&["listener.a.b.port: 1", "listener.a.b: null"]));
    assert_eq!(app.listener, map([]));
}

#[test]
fn a_variable_names_an_entry_with_underscores_in_a_struct_that_is_not_dotted() {
    let app = load(App::loader().env_from([("APP_WEIGHTS_A_B", "1")]));
    assert_eq!(app.weights, map([("a_b", 1)]));
}

#[test]
fn a_table_replaces_a_list_in_a_value() {
    let extra = |text| load(yaml(&["extra: [x]", text])).extra.unwrap();
    assert_eq!(extra("extra: {a: y}"), Value::Map(map([("a", "y".into())])));
    assert_eq!(extra("extra: {}"), Value::Map(map([])));
}

#[test]
fn a_section_comes_from_the_first_of_its_strongest_keys_or_from_its_null() {
    let origin = |texts: &[&str]| {
        let app = yaml(texts).resolve().unwrap();
        app.origin("tls").unwrap().to_string()
    };
    assert_eq!(
        origin(&["tls.cert: c", "tls.key: k\ntls.version: 1"]),
        "1.yaml:1:10"
    );
    assert_eq!(origin(&["tls.cert: c", "tls: null"]), "1.yaml:1:6");
}

#[test]
fn a_failed_reference_in_place_of_a_section_is_one_problem() {
    let found = fails(yaml(&["tls: ${env:X}"]));
    assert!(
        found.len() == 1 && found[0].starts_with("Cannot resolve tls."),
        "{found:?}"
    );
}

#[test]
fn a_wrong_tag_under_its_own_key_is_shown() {
    assert!(fails(yaml(&["storage.type: dsik"]))[0].starts_with("Invalid value dsik for"));
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Site {
    cluster: Option<Cluster>,
    #[config(deprecated_alias = "zones")]
    regions: Option<BTreeMap<String, Host>>,
    #[config(length = ..2)]
    backends: Option<Vec<Backend>>,
    #[config(rename = "cache")]
    cache_size: Option<u8>,
    #[config(rename = "cache")]
    cache: Option<Cache>,
    mark: Option<char>,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Cluster {
    hosts: Vec<Host>,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Cache {
    ttl: Option<u8>,
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(tag = "type")]
enum Backend {
    Local { path: String },
    Remote { ports: BTreeMap<String, u16> },
}

fn site(text: &str) -> Loader<Site> {
    Site::loader().text("a.yaml", text)
}

#[test]
fn unknown_keys_are_found_deep_in_what_a_null_has_cleared() {
    let loader = site("cluster: {hosts: [{prot: 1}]}\nregions: {eu: {prot: 1}}");
    let error = loader
        .text("b.yaml", "cluster: ~\nregions: ~")
        .load()
        .unwrap_err();
    assert_eq!(
        messages(error),
        [
            "Unknown key cluster.hosts.0.prot.",
            "Unknown key regions.eu.prot."
        ]
    );
}

#[test]
fn a_dotted_key_below_an_old_name_warns() {
    let site = site("zones.eu.port: 1").resolve().unwrap();
    assert_eq!(
        site.warnings()[0].message(),
        "zones.eu.port is a deprecated name. Use regions instead."
    );
}

#[test]
fn an_empty_table_is_for_the_section_and_a_text_for_the_key_of_the_same_name() {
    let cache = |text| {
        site(text)
            .load()
            .map(|site| (site.cache_size, site.cache))
            .unwrap()
    };
    assert_eq!(cache("cache: {}"), (None, Some(Cache { ttl: None })));
    assert_eq!(cache("cache: 1"), (Some(1), None));
}

#[test]
fn a_space_is_a_character_and_empty_text_is_none() {
    assert_eq!(site("mark: ' '").load().unwrap().mark, Some(' '));
    assert_eq!(site("mark: ''").load().unwrap().mark, None);
}

#[test]
fn an_entry_in_a_map_of_another_variant_is_a_key_of_that_variant() {
    let error = site("backends: [{type: local, path: p, ports.a: 1}]")
        .load()
        .unwrap_err();
    assert!(messages(error)[0].starts_with("backends.0.ports.a is a key of remote"));
}

#[test]
fn a_rule_of_a_patched_list_blames_no_single_item() {
    let error = site("backends: [{type: local, path: p}]")
        .key_values(["backends.1.type=local", "backends.1.path=q"])
        .load()
        .unwrap_err();
    assert!(messages(error)[0].starts_with("Invalid value for backends. "));
}

#[test]
fn explain_lists_a_variants_tag_and_keys_and_an_empty_map_unless_it_is_flattened() {
    let text = site("backends: [{type: local, path: p}]\nregions: {}")
        .resolve()
        .unwrap()
        .explain();
    for line in [
        "backends.0.type = local (file: a.yaml:1:19)\n",
        "backends.0.path = p (file: a.yaml:1:32)\n",
        "regions has no value (file: a.yaml:2:10)\n",
    ] {
        assert!(text.contains(line), "{text}");
    }
    let text = outer("").resolve().unwrap().explain();
    assert!(text.ends_with("inner has no value (default)\n"), "{text}");
}

#[test]
fn an_untagged_enum_describes_each_kind_of_variant() {
    #[derive(Debug, ConfigDef)]
    #[config(untagged)]
    enum Level {
        Switch(bool),
        Named(Name),
        Address(std::net::IpAddr),
        Word(#[config(one_of = ["up", "down"])] String),
        Short(#[config(length = ..2)] String),
        Ports(Vec<u16>),
        Host(Host),
    }
    #[derive(Debug, ConfigDef)]
    enum Name {
        High,
        Low,
    }
    #[derive(Debug, ConfigDef)]
    struct Dial {
        level: Level,
    }
    assert_eq!(
        messages(
            Dial::loader()
                .key_values(["level=none"])
                .load()
                .unwrap_err()
        ),
        [
            "Invalid value [hidden] for level. Expected true or false, or one of high, low, \
          or a value of the type IP address, or one of up, down, or text, or a list, or a table."
        ]
    );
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

#[test]
fn a_list_in_a_text_cannot_repeat_a_long_key_past_the_limit() {
    #[derive(Debug, ConfigDef)]
    struct Fleet {
        groups: BTreeMap<String, Vec<Host>>,
    }
    let items = [r#"{"port": 1}"#; 1000].join(",");
    let pair = format!("groups.{}=[{items}]", "a".repeat(70_000));
    let found = messages(
        Fleet::loader()
            .key_values([pair])
            .load()
            .map(drop)
            .unwrap_err(),
    );
    assert!(found[0].contains("its keys pass the limit of 64 MiB"));
}
