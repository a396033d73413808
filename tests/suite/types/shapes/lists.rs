//! Lists: replacing, appending and patching.

use super::*;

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
fn a_suggestion_inside_a_list_is_a_real_key() {
    let error = App::loader()
        .env_from([("APP_POSTS_0_PORT", "1")])
        .load()
        .unwrap_err();
    assert_eq!(error.problems()[0].suggestion(), Some("APP_HOSTS_0_PORT"));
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
