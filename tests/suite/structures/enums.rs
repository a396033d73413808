//! Externally and adjacently tagged enums.

use super::support::*;
use config_def::{ConfigDef, ProblemKind, Secret, key};
use serde_json::json;
use std::collections::BTreeMap;
use std::time::Duration;

/// Declares one enum for each way of tagging, each with a struct that holds it.
macro_rules! declare {
    ($holder:ident, $name:ident $(, $($tagging:tt)+)?) => {
        #[derive(Clone, Debug, PartialEq, ConfigDef)]
        $(#[config($($tagging)+)])?
        enum $name {
            Memory,
            File(String),
            FileSet(Vec<String>),
            Delay(Duration),
            Window(u8, u8),
            Labels(BTreeMap<String, u8>),
            Cache {
                #[config(default = 8, range = 1..)]
                size: u8,
            },
            Remote { host: String, #[config(default = 80)] port: u16 },
        }

        #[derive(Debug, PartialEq, ConfigDef)]
        struct $holder {
            #[config(flag)]
            store: $name,
            #[config(default)]
            more: Vec<$name>,
        }

        impl $holder {
            fn of(store: $name) -> Self {
                Self { more: vec![store.clone()], store }
            }

            fn samples() -> [(&'static str, serde_json::Value, $name); 8] {
                [
                    ("memory", json!(null), $name::Memory),
                    ("file", json!("a.db"), $name::File("a.db".into())),
                    ("file_set", json!(["a", "b"]), $name::FileSet(vec!["a".into(), "b".into()])),
                    ("delay", json!("2s"), $name::Delay(Duration::from_secs(2))),
                    ("window", json!([1, 2]), $name::Window(1, 2)),
                    ("labels", json!({"red": 1}), $name::Labels([("red".into(), 1)].into())),
                    ("cache", json!({}), $name::Cache { size: 8 }),
                    ("remote", json!({"host": "north"}), $name::Remote { host: "north".into(), port: 80 }),
                ]
            }
        }
    };
}

declare!(App, Store);
declare!(Adjacent, Tagged, tag = "type", content = "with");

fn store(file: &str, pairs: &[&str]) -> Store {
    let loaded = yaml::<App>(file)
        .key_values(pairs.iter().copied())
        .resolve()
        .unwrap();
    assert_eq!(loaded.warnings(), []);
    loaded.into_inner().store
}

#[test]
fn every_source_gives_every_external_variant() {
    for (name, data, value) in App::samples() {
        let written = if data.is_null() {
            json!(name)
        } else {
            json!({name: data})
        };
        assert_every_source(
            &json!({"store": written, "more": [written]}),
            &App::of(value),
        );
    }
}

#[test]
fn every_source_gives_every_adjacent_variant() {
    for (name, data, value) in Adjacent::samples() {
        let written = if data.is_null() {
            json!({"type": name})
        } else {
            json!({"type": name, "with": data})
        };
        assert_every_source(
            &json!({"store": written, "more": [written]}),
            &Adjacent::of(value),
        );
    }
}

#[test]
fn a_yaml_tag_names_the_variant() {
    for (name, data, value) in App::samples() {
        let data = if data.is_null() {
            String::new()
        } else {
            data.to_string()
        };
        let loaded = yaml::<App>(&format!("store: !{name} {data}\nmore:\n  - !{name} {data}"))
            .resolve()
            .unwrap();
        assert_eq!((&*loaded, loaded.warnings()), (&App::of(value), &[][..]));
    }
    assert_eq!(
        store("store: !FileSet [a]", &["store.file_set.1=b"]),
        Store::FileSet(vec!["a".into(), "b".into()])
    );
    assert_has(
        &only_error(yaml::<App>("store: !Flie a")),
        &["file_set", "app.yaml:1:", "did you mean file"],
    );
}

#[test]
fn every_variant_from_code_arrives_unchanged_over_any_other() {
    for (_, _, value) in App::samples() {
        let loader = yaml::<App>("store: {remote: {host: south, port: 1}}");
        assert_eq!(
            loader
                .set(key!(App.store), value.clone())
                .resolve()
                .unwrap()
                .store,
            value
        );
    }
    for (_, _, value) in Adjacent::samples() {
        let loader = yaml::<Adjacent>("store: {type: remote, with: {host: south, port: 1}}");
        assert_eq!(
            loader
                .set(key!(Adjacent.store), value.clone())
                .resolve()
                .unwrap()
                .store,
            value
        );
    }
}

#[test]
fn two_variants_in_one_source_are_an_error() {
    let variables = [("APP_STORE_FILE", "a"), ("APP_STORE_REMOTE_HOST", "b")];
    for loader in [
        yaml::<App>("store: {file: a, remote: {host: b}}"),
        yaml::<App>("").text("app.properties", "store.file=a\nstore.remote.host=b"),
        yaml::<App>("").env_from(variables),
        yaml::<App>("").key_values(["store.file=a", "store.remote.host=b"]),
    ] {
        let error = loader.load().unwrap_err();
        assert_eq!(error.problems()[0].kind(), ProblemKind::Conflict, "{error}");
        assert_has(error.problems()[0].message(), &["file", "remote"]);
    }
}

#[test]
fn layers_merge_one_variant_and_replace_another() {
    let file = "store: {remote: {host: north}}";
    assert_eq!(
        store(file, &["store.remote.port=1"]),
        Store::Remote {
            host: "north".into(),
            port: 1
        }
    );
    assert_eq!(
        store(file, &["store=remote"]),
        Store::Remote {
            host: "north".into(),
            port: 80
        }
    );
    assert_eq!(store(file, &["store=memory"]), Store::Memory);
    let replaced = yaml::<App>(file)
        .env_from([("APP_STORE_FILE_SET", "a")])
        .resolve()
        .unwrap();
    assert_has(
        &replaced.explain(),
        &[
            "store.file_set = a (",
            "drops store.remote.host = north (file: app.yaml:1:",
        ],
    );
    let replaced = yaml::<App>("store: memory")
        .key_values(["store.file=a"])
        .resolve()
        .unwrap();
    assert_has(
        &replaced.explain(),
        &[
            "store.file = a (",
            "drops store = memory (file: app.yaml:1:",
        ],
    );
}

#[test]
fn a_new_adjacent_tag_drops_the_content_of_the_old_one() {
    let loader = yaml::<Adjacent>("store: {type: file, with: a.db}");
    assert_has(
        &only_error(loader.clone().key_values(["store.type=delay"])),
        &["Missing", "store.with"],
    );
    let loaded = loader
        .clone()
        .key_values(["store.type=memory"])
        .resolve()
        .unwrap();
    assert_has(
        &loaded.explain(),
        &["store.type = memory", "drops store.with = a.db"],
    );
    assert_eq!(
        loader.key_values(["store.with=b.db"]).load().unwrap().store,
        Tagged::File("b.db".into())
    );
}

#[test]
fn a_flag_takes_a_name_or_json() {
    let load = |value| {
        App::loader()
            .args_from(["app", "--store", value])
            .load()
            .unwrap()
            .store
    };
    assert_eq!(
        [load("cache"), load(r#"{"window": [1, 2]}"#)],
        [Store::Cache { size: 8 }, Store::Window(1, 2)]
    );
}

#[test]
fn each_mistake_gives_one_error_that_says_what_to_write() {
    for (file, parts) in [
        ("store: memroy", &["did you mean memory"][..]),
        (
            "{store: memory, more: [{file: a, remtoe: {host: a}}]}",
            &["did you mean more.0.remote.host"],
        ),
        ("store: {}", &["Missing", "file_set"]),
        ("store: file", &["Missing", "store.file", "app.yaml:1:"]),
        ("store: {memory: 5}", &["memory", "no data"]),
        (
            "store: {cache: {size: 0}}",
            &["store.cache.size", "at least 1"],
        ),
        ("store: {window: [1]}", &["store.window", "2 items"]),
        ("store: [memory]", &["store", "file_set"]),
    ] {
        assert_has(&only_error(yaml::<App>(file)), parts);
    }
    for (file, parts) in [
        ("store: {with: a}", &["Missing", "store.type"][..]),
        ("store: {type: memory, with: 5}", &["no data"]),
        (
            "store: {type: cache, wiht: {size: 1}}",
            &["did you mean store.with"],
        ),
        ("store: {type: cache, size: 1}", &["store.with.size"]),
    ] {
        assert_has(&only_error(yaml::<Adjacent>(file)), parts);
    }
}

#[test]
fn a_form_offers_the_variants_and_shows_the_chosen_one() {
    let form = yaml::<App>("store: {remote: {port: 1}}").validate();
    let store = form.get("store").unwrap();
    assert_eq!(
        (store.value(), store.recommended().len()),
        (Some("remote"), 8)
    );
    assert_eq!(form.get("store.remote.host").unwrap().errors().len(), 1);
    assert!(form.get("store.cache.size").is_none());
}

#[derive(Debug, PartialEq, ConfigDef)]
enum Login {
    Anonymous,
    Word(Secret<String>),
    Named { user: String },
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Client {
    #[config(default = Login::Named { user: "guest".into() })]
    login: Login,
    proxy: Option<Login>,
    #[config(default)]
    hosts: BTreeMap<String, Login>,
}

#[test]
fn a_default_variant_gives_way_to_another() {
    assert_eq!(
        Client::loader().load().unwrap().login,
        Login::Named {
            user: "guest".into()
        }
    );
    let document = json!({"login": "anonymous", "proxy": {"named": {"user": "a"}}, "hosts": {"north": "anonymous", "south": {"named": {"user": "b"}}}});
    let named = |user: &str| Login::Named { user: user.into() };
    let hosts = [
        ("north".into(), Login::Anonymous),
        ("south".into(), named("b")),
    ]
    .into();
    assert_every_source(
        &document,
        &Client {
            login: Login::Anonymous,
            proxy: Some(named("a")),
            hosts,
        },
    );
}

#[test]
fn the_secret_of_a_variant_is_never_printed() {
    for file in [
        "login: {word: tulip}",
        "login: !Word tulip",
        "login: tulip",
        "login: !Wrod tulip",
        "login: {wrod: tulip}",
        "login: {word: tulip, named: {user: a}}",
        "login: {anonymous: tulip}",
    ] {
        for pairs in [&[][..], &["login=anonymous"], &["login.named.user=a"]] {
            let loader = yaml::<Client>(file).key_values(pairs.iter().copied());
            let printed = format!("{:?} {:?}", loader.resolve(), loader.validate());
            assert!(!printed.contains("tulip"), "{file}: {printed}");
        }
    }
}

#[test]
fn the_docs_have_the_keys_of_each_variant() {
    assert_documented::<App>(&["store.remote.host", "store.file_set"]);
    assert_documented::<Adjacent>(&["store.type", "store.with.host"]);
}

#[test]
fn a_reload_sees_another_variant() {
    assert_eq!(
        changed_keys::<App>("store: {file: a}", "store: {file_set: [a]}"),
        ["store.file_set", "store.file"]
    );
}

#[test]
fn a_flattened_enum_has_its_variants_as_keys() {
    #[derive(Debug, PartialEq, ConfigDef)]
    struct Rule {
        name: String,
        #[config(flatten)]
        effect: Effect,
    }
    #[derive(Debug, PartialEq, ConfigDef)]
    enum Effect {
        Deny,
        Limit(Option<u8>),
    }
    for (file, effect) in [
        ("deny: {}", Effect::Deny),
        ("limit: 1", Effect::Limit(Some(1))),
        ("limit:", Effect::Limit(None)),
    ] {
        let loaded = yaml::<Rule>(&format!("name: a\n{file}")).resolve().unwrap();
        let pairs = loaded
            .pairs()
            .into_iter()
            .map(|(key, text)| format!("{key}={text}"));
        assert_eq!(loaded.effect, effect);
        assert_eq!(Rule::loader().key_values(pairs).load().unwrap(), *loaded);
    }
    assert_has(
        &only_error(yaml::<Rule>("name: a")),
        &["one of these keys is required: deny, limit"],
    );
}

#[test]
fn a_misspelt_variant_is_offered_its_name() {
    let error = yaml::<App>("store: {flie: a}").load().unwrap_err();
    assert_eq!(
        error.problems()[0].suggestion(),
        Some("store.file"),
        "{error}"
    );
}
