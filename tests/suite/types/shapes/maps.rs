//! Maps, and the names of their entries.

use super::*;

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
fn explain_tells_an_empty_map_from_one_without_a_value() {
    #[derive(ConfigDef)]
    #[allow(dead_code)]
    struct Log {
        #[config(default)]
        levels: BTreeMap<String, u8>,
        limits: Option<BTreeMap<String, u8>>,
    }
    let text = Log::loader().resolve().unwrap().explain();
    assert_eq!(
        text,
        "levels = {} (default)\nlimits has no value (default)\n"
    );
}
