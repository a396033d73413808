//! Declared secrets, text in maps, and what hidden sources give reach no report and no dump.

use super::support::{
    App, Auth, Plain, assert_says, from_each_source, keeps, keeps_in_file, leaks, said,
};
use config_def::{ConfigDef, Format, KeyDef, Layer, Schema, Secret, Unknown, Value};
use std::collections::BTreeMap;

#[test]
fn a_wrong_secret_is_reported_without_its_value() {
    let keys = [
        "pin", "wait", "size", "word", "codes", "api_key", "login", "db", "auth", "client",
    ];
    for key in keys {
        for loader in from_each_source(key, "1,qzxv") {
            let text = keeps(loader);
            assert!(
                text.contains(&format!("Invalid value [hidden] for {key}")),
                "{text}"
            );
        }
    }
}

#[test]
fn no_suggestion_gives_a_secret_away() {
    let loader = App::loader().key_values(["size=7654M", "word=alphx"]);
    let text = said(loader);
    assert!(
        !text.contains("7654") && !text.contains("did you mean"),
        "{text}"
    );
}

#[test]
fn an_enum_that_is_or_may_be_a_secret_gives_no_hint_of_its_value() {
    #[derive(ConfigDef)]
    struct Gate {
        #[config(secret)]
        auth: Option<Auth>,
        pass: Option<Pass>,
    }
    #[derive(ConfigDef)]
    #[config(untagged)]
    enum Pass {
        Digits(#[config(length = ..2)] Vec<u8>),
        Code(Secret<u64>),
    }
    let text = said(Gate::loader().text("a.yaml", "auth.type: basix\npass: [7, 6]"));
    for expected in ["[hidden] for auth.type", "[...] for pass"] {
        assert!(
            text.contains(&format!("Invalid value {expected}")),
            "{text}"
        );
    }
    assert!(!text.contains("did you mean"), "{text}");
}

#[test]
fn a_right_secret_is_in_no_dump_and_neither_is_what_it_overrode() {
    let keys = [
        "seal",
        "db.password",
        "sasl.jaas.config",
        "client.any",
        "users.ann.password",
        "extra",
        "extra.deep.er",
    ];
    for key in keys {
        for loader in from_each_source(key, "qzxv-1") {
            let loader = loader.pairs(Layer::Flag, [(key, "qzxv-2")]);
            assert_eq!(loader.resolve().unwrap().pairs().get(key), Some("qzxv-2"));
            assert!(keeps(loader).contains(&format!("{key} = [hidden]")));
        }
    }
    let weaker =
        "auth = { type = 'basic', phrase = 'qzxv' }\nlogin = 'qzxv'\ncodes = ['qzxv']\ndb = 'qzxv'";
    let stronger = [
        "auth.type=code",
        "auth.code=1",
        "login=1",
        "codes=1",
        "db.pool=1",
    ];
    keeps(App::loader().text("a.toml", weaker).key_values(stronger));
}

#[test]
fn the_value_of_an_unknown_key_is_hidden() {
    for key in ["db.pasword", "nothing", "auth.phrase"] {
        for loader in from_each_source(key, "qzxv") {
            keeps(loader.key_values(["auth.type=code"]));
        }
    }
}

#[test]
fn an_alias_of_a_secret_is_hidden_under_any_key() {
    keeps_in_file("a.yaml", "seal: &s qzxv\nport: *s\n");
    keeps_in_file("a.yaml", "host: &s qzxv\nseal: *s\n");
    keeps_in_file(
        "a.yaml",
        "base: &b {password: qzxv, pool: x}\ndb: {<<: *b}\nusers: {ann: *b}\nport: *b",
    );
    let text = said(App::loader().text("a.yaml", "host: &h alpha\nport: *h\nseal: x"));
    assert!(text.contains("Invalid value alpha for port"), "{text}");
}

#[test]
fn mounted_files_and_references_are_hidden_under_any_key() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["host", "port", "ports", "pin"] {
        let path = folder.path().join(name);
        std::fs::write(&path, "1,qzxv\n").unwrap();
        keeps(App::loader().directory(folder.path()));
        keeps(App::loader().env_from([("APP_PIN_FILE", &path)]));
        for reference in [
            "${env:X}",
            "${env:Y:-qzxv}",
            "${env:Y-qzxv}",
            "${env:Y:qzxv}",
            "${env:Y:-qzxv",
            "$env:Y:-qzxv}",
            "${vault:y:-qzxv}",
            "${nosuch:y:-qzxv}",
            "${file:y:-qzxv}",
        ] {
            let loader = App::loader().env_from([("X", "1,qzxv")]);
            let loader = loader.text("a.ini", format!("{name}={reference}"));
            keeps(loader.clone());
            keeps(loader.clone().key_values([format!("{name}=1")]));
            let fail = |body: &str| Err::<String, _>(format!("no {body}"));
            keeps(loader.references().provider("vault", fail));
        }
    }
    keeps(App::loader().env_from([("APP_SEAL_FILE", "qzxv")]));
}

#[test]
fn the_debug_of_a_value_hides_text_and_stray_lines() {
    let text = "user=qzxv\npassword=a\nqzxv\nqzxv==\ntokenqzxv!=x";
    let shown = format!("{:?}", Value::parse(Format::Properties, text).unwrap());
    assert!(
        !leaks(&shown) && shown.contains("\"user\": Text([hidden])"),
        "{shown}"
    );
}

#[test]
fn a_hidden_item_is_named_by_its_index() {
    #[derive(ConfigDef)]
    struct Doors {
        doors: Vec<Door>,
    }
    #[derive(ConfigDef)]
    struct Door {
        pin: Secret<u32>,
    }
    assert_says(App::loader().key_values(["codes=1,x"]), "it is item 1 of");
    for text in [
        said(App::loader().key_values(["ports=1,x"])),
        said(Doors::loader().key_values(["doors.0.pin=x"])),
    ] {
        assert!(
            text.contains("Invalid value") && !text.contains("it is item"),
            "{text}"
        );
    }
}

#[test]
fn what_a_reference_gives_stays_hidden_as_items_and_as_a_tag() {
    for (pair, value) in [("ports", "[1, \"qzxv\"]"), ("auth.type", "qzxv")] {
        let loader = App::loader().references().env_from([("X", value)]);
        let text = keeps(loader.key_values([format!("{pair}=${{env:X}}")]));
        assert!(text.contains("Invalid value [hidden]"), "{text}");
    }
}

#[derive(ConfigDef)]
#[config(env_prefix = "APP")]
struct Hidden {
    token: Option<String>,
    client: Option<BTreeMap<String, String>>,
    keys: Option<BTreeMap<String, Secret<String>>>,
    extra: Option<Value>,
}

#[test]
fn a_secret_by_name_or_in_a_map_may_come_from_a_file_but_free_text_may_not() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "inside\n").unwrap();
    let variables = ["TOKEN", "KEYS_A", "CLIENT_A", "EXTRA"];
    let variables = variables.map(|name| (format!("APP_{name}_FILE"), file.path()));
    let pairs = Hidden::loader()
        .env_from(variables)
        .resolve()
        .unwrap()
        .pairs();
    let (inside, path) = (Some("inside"), file.path().to_str());
    assert_eq!(
        ["token", "keys.a", "client.a_file", "extra.file"].map(|key| pairs.get(key)),
        [inside, inside, path, path]
    );
}

#[test]
fn a_placeholder_is_an_error_for_a_secret_but_not_for_free_text() {
    let loads = |key: &str| Hidden::loader().defaults([(key, "${word}")]).load().is_ok();
    assert_eq!(
        ["token", "keys.a", "client.a", "extra"].map(loads),
        [false, false, true, true]
    );
}

#[test]
fn pairs_count_their_keys_and_their_debug_shows_all_but_the_secrets() {
    assert!(Plain::loader().resolve().unwrap().pairs().is_empty());
    let loader = Plain::loader().key_values(["text=a", "door_code=qzxv"]);
    let pairs = loader.resolve().unwrap().pairs();
    assert_eq!((pairs.len(), pairs.is_empty()), (2, false));
    assert_eq!(pairs.iter().size_hint(), (2, Some(2)));
    assert_eq!(
        format!("{pairs:?} {:?}", pairs.iter()),
        r#"{"text": "a", "door_code": "[hidden]"} PairsIter { .. }"#
    );
}

#[test]
fn every_kind_of_declared_secret_may_come_from_a_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (key, text) in [
        ("wait", "5s"),
        ("word", "beta"),
        ("codes", "7"),
        ("login", "7"),
    ] {
        std::fs::write(&file, text).unwrap();
        let variable = format!("APP_{}_FILE", key.to_uppercase());
        let loader = App::loader().env_from([(variable, file.path())]);
        assert_eq!(loader.resolve().unwrap().pairs().get(key), Some(text));
    }
}

#[test]
fn a_name_makes_no_secret_of_a_number_or_of_a_key_that_says_it_is_none() {
    #[derive(ConfigDef)]
    #[config(env_prefix = "APP")]
    struct Open {
        tokens: Option<u32>,
        #[config(secret = false)]
        cache_key: Option<String>,
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "7").unwrap();
    for variable in ["APP_TOKENS_FILE", "APP_CACHE_KEY_FILE"] {
        let loader = Open::loader().env_from([(variable, file.path())]);
        let resolved = loader.unknown_keys(Unknown::Warn).resolve().unwrap();
        assert!(resolved.pairs().is_empty(), "{resolved:?}");
    }
}

#[test]
fn an_overridden_list_hides_the_items_that_hold_a_secret() {
    for weaker in [
        "seal: &s qzxv\nmirrors: [one, *s]",
        "mirrors: [one, 'a seal: qzxv']",
    ] {
        let loader = App::loader().text("a.yaml", weaker);
        let text = keeps(loader.key_values(["mirrors=two"]));
        assert!(text.contains("overrides [one, [hidden]]"), "{text}");
    }
}

#[test]
fn a_key_that_only_a_later_variant_declares_secret_takes_a_file_variable() {
    #[derive(config_def::ConfigDef)]
    #[config(tag = "type")]
    #[allow(dead_code)]
    enum Login {
        Guest { value: String },
        Member { value: config_def::Secret<String> },
    }
    #[derive(config_def::ConfigDef)]
    #[config(env_prefix = "APP")]
    struct Door {
        login: Login,
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("value");
    std::fs::write(&path, "tulip").unwrap();
    let variables = [
        ("APP_LOGIN_TYPE", "member"),
        ("APP_LOGIN_VALUE_FILE", path.to_str().unwrap()),
    ];
    let loader = <Door as config_def::ConfigDef>::loader().env_from(variables);
    let login = loader.load().unwrap().login;
    assert!(matches!(login, Login::Member { value } if value.expose() == "tulip"));
}

#[test]
fn a_recommendation_that_quotes_a_secret_in_another_case_is_left_out() {
    let shout = |form: &Value| {
        let pin = form.get("pin").and_then(Value::as_str).unwrap_or_default();
        vec![pin.to_uppercase(), "other".to_owned()]
    };
    let schema = Schema::builder("Form")
        .define(KeyDef::of::<Secret<String>>("pin"))
        .define(KeyDef::of::<String>("mode").recommend(shout))
        .build()
        .unwrap();
    let form = schema.loader().key_values(["pin=tulip"]).validate();
    assert_eq!(form.get("mode").unwrap().recommended(), ["other"]);
}
