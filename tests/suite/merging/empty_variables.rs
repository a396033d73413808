//! An empty variable sets nothing, and warns where it may have been meant to empty its key.

use super::support::*;
use config_def::{ConfigDef, Loader, Secret, Value};
use std::collections::BTreeMap;

#[derive(Debug, PartialEq, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    #[config(default, alias = "block")]
    deny: Vec<String>,
    #[config(default = "localhost")]
    bind: String,
    #[config(default = ["a"])]
    peers: Vec<String>,
    #[config(default = String::from("computed"))]
    name: String,
    #[config(default, merge = append)]
    plugins: Vec<String>,
    label: Option<String>,
    #[config(default = "first")]
    token: Secret<String>,
    limit: Option<u32>,
    audit: Option<bool>,
    #[config(default)]
    labels: BTreeMap<String, String>,
    #[config(default)]
    hosts: Vec<Host>,
    proxy: Option<Host>,
    command: Option<Command>,
    extra: Option<Value>,
    #[config(env = "EDITOR_NAME")]
    editor: Option<String>,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Host {
    name: String,
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(untagged)]
enum Command {
    Line(String),
    Words(Vec<String>),
}

fn filled() -> Loader<App> {
    yaml(&["
deny: [x]
bind: 10.0.0.1
plugins: [p]
label: blue
limit: 5
audit: true
labels: {zone: east}
hosts: [{name: h}]
proxy: {name: p}
command: [a, b]
extra: word
editor: vi
"])
}

#[test]
fn it_leaves_a_text_or_a_list_and_says_how_to_empty_it() {
    let right = clean(filled()).into_inner();
    for (key, advice) in [
        ("deny", "set the variable to []"),
        ("block", "set the variable to []"),
        ("peers", "set the variable to []"),
        ("hosts", "set the variable to []"),
        ("command", "set the variable to []"),
        ("bind", "the two characters \"\""),
        ("name", "the two characters \"\""),
        ("labels.zone", "the two characters \"\""),
        ("hosts.0.name", "the two characters \"\""),
        ("proxy.name", "the two characters \"\""),
        ("label", "set the variable to null"),
        ("extra", "set the variable to null"),
        ("token", "Give the variable a value"),
        ("plugins", "Give the variable a value"),
    ] {
        for loader in as_variables(&filled(), &[(key, "")]) {
            assert_eq!(*warned(loader, &[advice]), right, "{key}");
        }
    }
    let named = filled().env_from([("EDITOR_NAME", "")]);
    assert_eq!(*warned(named, &["EDITOR_NAME is empty"]), right);
}

#[test]
fn it_leaves_any_other_key_in_silence() {
    let right = clean(filled()).into_inner();
    for key in [
        "limit",
        "audit",
        "labels",
        "labels.new",
        "proxy",
        "hosts.1.name",
        "deny.1",
    ] {
        for text in ["", "\"\""]
            .into_iter()
            .filter(|text| text.is_empty() || !key.contains('.'))
        {
            for loader in as_variables(&filled(), &[(key, text)]) {
                assert_eq!(*clean(loader), right, "{key}");
            }
        }
    }
}

#[test]
fn it_is_silent_if_the_key_ends_up_empty() {
    let pairs = [
        ("deny", ""),
        ("label", ""),
        ("proxy.name", ""),
        ("extra", ""),
    ];
    for loader in as_variables(&App::loader(), &pairs) {
        assert_eq!(*clean(loader), *clean(App::loader()));
    }
}

#[test]
fn it_is_silent_if_a_stronger_source_wins_anyway() {
    for loader in as_variables(&filled(), &[("deny", ""), ("bind", "")]) {
        assert_eq!(clean(loader.key_values(["deny=y", "bind=b"])).bind, "b");
    }
    let below_environment = App::loader()
        .text(".env", "APP_BIND=")
        .env_from([("APP_BIND", "b")]);
    assert_eq!(clean(below_environment).bind, "b");
    let above_file = App::loader()
        .text(".env", "APP_BIND=b")
        .env_from([("APP_BIND", "")]);
    assert_eq!(warned(above_file, &["APP_BIND is empty"]).bind, "b");
}

#[test]
fn what_is_left_of_a_template_of_empty_names_counts_as_empty() {
    for text in [" ", ",", " , "] {
        let app = warned(
            filled().env_from([("APP_DENY", text)]),
            &["APP_DENY is empty"],
        );
        assert_eq!(app.deny, ["x"]);
    }
    assert_eq!(
        clean(filled().env_from([("APP_LIMIT", " ")])).limit,
        Some(5)
    );
    assert_eq!(clean(filled().env_from([("APP_BIND", " ")])).bind, " ");
    let expanded = filled().text(".env", "APP_DENY=${NO_SUCH_NAME:-}");
    assert_eq!(warned(expanded, &["APP_DENY is empty"]).deny, ["x"]);
}

#[test]
fn brackets_are_the_empty_list_and_two_quotes_the_empty_text() {
    let pairs = [
        ("deny", "[]"),
        ("peers", "[]"),
        ("hosts", "[]"),
        ("bind", "\"\""),
        ("labels.zone", "\"\""),
    ];
    for loader in as_variables(&filled(), &pairs) {
        let app = clean(loader);
        assert!(app.deny.is_empty() && app.peers.is_empty() && app.hosts.is_empty());
        assert_eq!((&*app.bind, &*app.labels["zone"]), ("", ""));
    }
}

#[test]
fn two_quotes_count_as_empty_for_a_secret_an_option_or_a_list() {
    let right = clean(filled()).into_inner();
    for key in ["token", "label", "deny"] {
        for loader in as_variables(&filled(), &[(key, "\"\"")]) {
            assert_eq!(*warned(loader, &["sets nothing"]), right);
        }
    }
}

#[test]
fn an_empty_pair_is_a_value() {
    for loader in as_pairs(&filled(), &[("deny", ""), ("bind", ""), ("limit", "")]) {
        let app = clean(loader);
        assert_eq!((app.deny.len(), &*app.bind, app.limit), (0, "", None));
    }
}

#[test]
fn any_empty_variable_gives_way_to_the_next_name_of_its_field() {
    #[derive(config_def::ConfigDef)]
    struct Names {
        #[config(env = "A", env = "B")]
        text: Option<String>,
        #[config(env = "C", env = "D")]
        number: Option<u8>,
    }
    let names = <Names as config_def::ConfigDef>::loader()
        .env_from([("A", "\"\""), ("B", "x"), ("C", " "), ("D", "3")])
        .load()
        .unwrap();
    assert_eq!((names.text.as_deref(), names.number), (Some("x"), Some(3)));
}
