//! `Loader::validate`.

use super::Codec;
use config_def::{ConfigDef, KeyValidation, Partial, Secret, Validation, Value, key};
use serde_json::json;
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(ConfigDef)]
#[config(rename_all = "dotted")]
struct Sink {
    #[config(default = false, alias = "tls")]
    secure: bool,
    #[config(default, exclude = [Codec::Zstd])]
    codecs: Vec<Codec>,
    #[config(default = "1s", none = "never")]
    linger_ms: Option<Duration>,
    #[config(visible = |form| form.get(key!(Sink.secure)) == Some(&true))]
    ssl: Option<Ssl>,
    store: Store,
    #[config(default)]
    hosts: Vec<Host>,
    #[config(default, range = 1..)]
    limits: BTreeMap<String, u8>,
    #[config(default = "auto")]
    threads: Threads,
    extra: Option<Value>,
}

#[derive(ConfigDef)]
struct Ssl {
    location: String,
    #[config(recommend = entries)]
    entry: Option<String>,
    pin: Secret<String>,
}

fn entries(form: &Partial<Ssl>) -> Vec<String> {
    let careless = form.get(key!(Ssl.pin)).map(|pin| pin.expose().clone());
    careless.into_iter().chain(["main".into()]).collect()
}

#[derive(ConfigDef)]
#[config(tag = "type")]
enum Store {
    Memory,
    Disk { path: String, sync: Option<bool> },
    Remote(Host),
}

#[derive(ConfigDef)]
struct Host {
    #[config(default = "http", one_of = ["http", "https"], ignore_case, dependents = [port])]
    scheme: String,
    #[config(range = 1.., recommend = ports, alias = "service")]
    port: u16,
}

fn ports(form: &Partial<Host>) -> Vec<String> {
    let scheme = form.get(key!(Host.scheme));
    let port = scheme.map(|scheme| if scheme == "https" { "443" } else { "80" });
    port.into_iter().map(String::from).collect()
}

#[derive(ConfigDef)]
#[config(untagged)]
enum Threads {
    Auto,
    Count(u8),
}

fn form(pairs: &[&str]) -> Validation {
    Sink::loader().key_values(pairs).validate()
}

/// Each key whose name starts with `prefix`, as `name=value`, with a `!` for each error.
fn listed(form: &Validation, prefix: &str) -> Vec<String> {
    let line = |key: &KeyValidation| {
        let value = key.value().map_or(String::new(), |v| format!("={v}"));
        format!("{}{value}{}", key.name(), "!".repeat(key.errors().len()))
    };
    let keys = form.keys().iter();
    keys.filter(|key| key.name().starts_with(prefix))
        .map(line)
        .collect()
}

#[test]
fn an_empty_form_has_every_declared_key() {
    let form = form(&[]);
    let expected = "secure=false codecs= linger.ms=1000 ssl.location ssl.entry ssl.pin \
                    store.type! hosts= limits threads=auto extra";
    assert_eq!(listed(&form, "").join(" "), expected);
    assert_eq!((form.is_valid(), form.problems().len()), (false, 1));
}

#[test]
fn choices_are_recommended_in_declared_order() {
    let form = form(&[]);
    let recommended = |key| form.get(key).unwrap().recommended().join(" ");
    assert_eq!(recommended("secure"), "true false");
    assert_eq!(recommended("codecs"), "plain gzip");
    assert_eq!(recommended("store.type"), "memory disk remote");
    assert_eq!(recommended("threads"), "auto");
    assert_eq!(recommended("linger.ms"), "");
}

#[test]
fn a_section_hides_its_keys_and_needs_them_once_it_is_there() {
    let state = |pairs| {
        let form = form(pairs);
        let pin = form.get(key!(Sink.ssl.pin)).unwrap();
        (pin.visible(), pin.is_required(), pin.errors().len())
    };
    assert_eq!(state(&[]), (false, false, 0));
    assert_eq!(state(&["secure=maybe"]), (false, false, 0));
    assert_eq!(state(&["secure=yes"]), (true, false, 0));
    assert_eq!(state(&["ssl.location=a"]), (false, true, 1));
}

#[test]
fn a_tag_is_followed_by_the_keys_of_its_variant() {
    let store = |pairs| listed(&form(pairs), "store").join(" ");
    assert_eq!(store(&["store.type=memory"]), "store.type=memory");
    assert_eq!(store(&["store.type=tape", "store.path=a"]), "store.type!");
    assert_eq!(
        store(&["store.type=DISK", "store.sync=on"]),
        "store.type=disk store.path! store.sync=true"
    );
    let remote = form(&["store.type=remote", "store.scheme=HTTPS"]);
    assert_eq!(
        listed(&remote, "store").join(" "),
        "store.type=remote store.scheme=https store.port!"
    );
    assert_eq!(remote.get("store.port").unwrap().recommended(), ["443"]);
}

#[test]
fn each_item_has_its_own_keys_errors_and_advice() {
    let form = form(&[
        "hosts.0.port=0",
        "hosts.1.scheme=https",
        "hosts.2.scheme=ftp",
        "hosts.2.port=x",
    ]);
    assert_eq!(
        listed(&form, "hosts").join(" "),
        "hosts hosts.0.scheme=http hosts.0.port=0! hosts.1.scheme=https hosts.1.port! \
         hosts.2.scheme=ftp! hosts.2.port!"
    );
    let ports = [0, 1, 2].map(|n| {
        form.get(format!("hosts.{n}.port"))
            .unwrap()
            .recommended()
            .join(" ")
    });
    assert_eq!(ports, ["80", "443", ""]);
    let scheme = form.get("hosts.1.scheme").unwrap();
    assert_eq!(scheme.dependents(), ["hosts.1.port"]);
    assert_eq!(scheme.info().name(), "hosts.<n>.scheme");
}

#[test]
fn a_bad_entry_leaves_the_others_their_values() {
    let limits = |pairs| listed(&form(pairs), "limits").join(" ");
    assert_eq!(
        limits(&["limits.a=0", "limits.B=2"]),
        "limits limits.B=2 limits.a=0!"
    );
    assert_eq!(
        limits(&["limits.B=2", "limits.a=x"]),
        "limits limits.B=2 limits.a!"
    );
}

#[test]
fn a_value_is_there_when_it_fits_its_type() {
    let form = form(&["codecs=ZSTD,gzip,zstd", "linger.ms=soon", "threads=4"]);
    assert_eq!(listed(&form, "codecs"), ["codecs=zstd,gzip,zstd!!"]);
    assert_eq!(listed(&form, "linger"), ["linger.ms!"]);
    assert_eq!(listed(&form, "threads"), ["threads=4"]);
}

#[test]
fn a_long_value_is_not_cut() {
    let path = "a/".repeat(500);
    let form = form(&["store.type=disk", &format!("store.path={path}")]);
    assert_eq!(form.get("store.path").unwrap().value(), Some(&*path));
}

#[test]
fn a_key_is_found_by_any_spelling() {
    let form = form(&["hosts.0.port=1", "limits.a=1", "limits.A=2"]);
    for (spelling, name) in [
        ("LINGER_MS", "linger.ms"),
        ("tls", "secure"),
        ("hosts[0].port", "hosts.0.port"),
        ("hosts.0.service", "hosts.0.port"),
        ("limits.a", "limits.a"),
        ("limits.A", "limits.A"),
    ] {
        assert_eq!(form.get(spelling).unwrap().name(), name);
    }
    assert!(form.get("hosts.1.port").is_none() && form.get("ssl").is_none());
}

#[test]
fn a_source_that_cannot_be_read_is_a_problem_of_no_key() {
    let loader = Sink::loader().text("sink.toml", "secure = [");
    let form = (loader.key_values(["store.type=memory"]))
        .on_warning(|warning| panic!("{warning}"))
        .text("sink.properties", "threads=1\nthreads=2")
        .validate();
    assert_eq!((form.problems().len(), form.warnings().len()), (1, 1));
    assert!(!form.is_valid() && form.keys().iter().all(|key| key.errors().is_empty()));
    assert_eq!(form.get("threads").unwrap().value(), Some("2"));
}

#[test]
fn a_recommender_cannot_offer_a_secret() {
    let form = form(&["ssl.pin=hunter2"]);
    assert_eq!(form.get("ssl.entry").unwrap().recommended(), ["main"]);
    assert_eq!(form.get("ssl.pin").unwrap().value(), Some("[hidden]"));
}

#[test]
fn any_form_agrees_with_a_load_and_shows_no_secret() {
    const PAIRS: &str = "secure=1 secure=x codecs=zstd codecs=gzip linger.ms=never ssl=hunter2 \
        ssl.pin=hunter2 ssl.location=db://me:hunter2@host ssl.location=${env:PIN} store=disk \
        store=hunter2 store.type=memory store.type=memory store.type=remote store.port=1 \
        store.path=${env:PIN} store.scheme=${env:PIN} hosts=hunter2 hosts.0.port=1 hosts.0=hunter2 \
        hosts.1.scheme=${env:PIN} hosts.3.port=1 limits.a=1 limits.b=${env:PIN} limits=hunter2 \
        threads=x threads=${env:PIN} extra=hunter2 extra.a.b=hunter2 extra.0=hunter2 other=hunter2";
    let pairs: Vec<&str> = PAIRS.split(' ').collect();
    let (mut random, mut valid) = (fastrand::Rng::with_seed(8), 0);
    for _ in 0..1000 {
        let mut loader = Sink::loader().env_prefix("SINK").references();
        loader = loader
            .env_from([("PIN", "hunter2")])
            .defaults([("store.type", "memory")]);
        let chosen: Vec<_> = (0..random.usize(..6))
            .map(|_| pairs[random.usize(..pairs.len())])
            .collect();
        for pair in &chosen {
            loader = loader.key_values([pair]);
        }
        let (form, loaded) = (loader.validate(), loader.resolve());
        let reply = serde_json::to_value(&form).unwrap();
        assert!(
            !format!("{form:?} {reply}").contains("hunter2"),
            "{chosen:?}: {form:#?}"
        );
        let configs = reply["configs"].as_array().unwrap().iter();
        let errors = configs.map(|config| config["value"]["errors"].as_array().unwrap().len());
        assert_eq!(reply["error_count"], errors.sum::<usize>());
        match loaded {
            Err(error) => assert_eq!(form.problems(), error.problems()),
            Ok(sink) => {
                valid += usize::from(form.is_valid());
                for (key, text) in &sink.pairs() {
                    let shown = form.get(key).and_then(KeyValidation::value).expect(key);
                    assert!(shown == text || shown.contains("[hidden]"), "{chosen:?}");
                }
            }
        }
    }
    assert!(valid > 200, "{valid}");
}

#[test]
fn it_serializes_as_the_reply_of_kafka_connect() {
    #[derive(ConfigDef)]
    struct Jdbc {
        /// Which database.
        #[config(one_of = ["pg"], importance = high, group = "Link", order = 1, width = short)]
        #[config(display_name = "Engine", dependents = [port])]
        engine: String,
        #[config(default = 5432)]
        port: u16,
    }
    let form = Jdbc::loader()
        .key_values(["engine=db2", "zzz=1"])
        .validate();
    let definition = json!({
        "name": "port", "type": "INT", "required": false, "default_value": "5432",
        "importance": "MEDIUM", "documentation": "", "group": null, "width": "NONE",
        "display_name": "port", "dependents": [], "order": -1,
    });
    let expected = json!({
        "name": "Jdbc", "error_count": 2, "groups": ["Link"],
        "configs": [{
            "definition": {
                "name": "engine", "type": "STRING", "required": true, "default_value": null,
                "importance": "HIGH", "documentation": "Which database.", "group": "Link",
                "width": "SHORT", "display_name": "Engine", "dependents": ["port"], "order": 1,
            },
            "value": {
                "name": "engine", "value": "db2", "recommended_values": ["pg"], "visible": true,
                "errors": ["Invalid value db2 for engine. Valid values are: pg"],
            },
        }, {
            "definition": definition,
            "value": {
                "name": "port", "value": "5432", "recommended_values": [], "visible": true,
                "errors": [],
            },
        }, {
            "definition": null,
            "value": {
                "name": "zzz", "value": null, "recommended_values": [], "visible": true,
                "errors": [form.problems()[1].message()],
            },
        }],
    });
    assert_eq!(serde_json::to_value(&form).unwrap(), expected);
}

#[test]
fn odd_shapes_have_each_key_once() {
    #[derive(ConfigDef)]
    #[config(untagged)]
    enum Peer {
        Port(u16),
        Full(Host),
    }
    #[derive(ConfigDef)]
    #[config(tag = "kind")]
    enum Root {
        Labels(BTreeMap<String, u8>),
        Peers {
            peer: Peer,
            #[config(default)]
            grid: Vec<Vec<Host>>,
            #[config(default)]
            stores: BTreeMap<String, Store>,
            #[config(flatten)]
            rest: BTreeMap<String, bool>,
        },
    }
    let keys = |pairs: &str| {
        let form = Root::loader().key_values(pairs.split(' ')).validate();
        listed(&form, "").join(" ")
    };
    assert_eq!(keys("a=1"), "kind!");
    assert_eq!(keys("kind=labels a=1 b=x"), "kind=labels a=1 b!");
    assert_eq!(
        keys("kind=peers peer=1 zz=on"),
        "kind=peers peer=1 grid= stores zz=true"
    );
    assert_eq!(
        keys("kind=peers peer.port=1 grid.0.0.port=x stores.a.type=disk"),
        "kind=peers peer peer.scheme=http peer.port=1 grid grid.0.0.scheme=http grid.0.0.port! \
         stores stores.a.type=disk stores.a.path! stores.a.sync"
    );
    assert_eq!(
        keys("kind=peers peer.scheme=http"),
        "kind=peers peer peer.scheme=http peer.port! grid= stores"
    );
}

#[test]
fn each_item_gets_advice_from_its_own_serde_field_as_it_was_before_finish() {
    #[derive(ConfigDef)]
    #[config(finish = |it: &mut Rule, _| it.ports.push(0))]
    struct Rule {
        #[config(with = config_def::with::Serde)]
        ports: Vec<u16>,
        #[config(recommend = |form| vec![format!("{:?}", form.get(key!(Rule.ports)))])]
        note: Option<String>,
    }
    #[derive(ConfigDef)]
    struct Wall {
        #[config(visible = |form| form.get(key!(Wall.rules)).is_some())]
        rules: Vec<Rule>,
    }
    let pairs = ["rules.0.ports=1", "rules.1.ports=2,3"];
    let form = Wall::loader().key_values(pairs).validate();
    let advice = |key| form.get(key).unwrap().recommended();
    assert_eq!(advice("rules.0.note"), ["Some([1])"]);
    assert_eq!(advice("rules.1.note"), ["Some([2, 3])"]);
}

#[test]
fn the_closures_of_a_built_schema_see_no_value_that_a_rule_has_refused() {
    use config_def::{KeyDef, Schema};
    let not_bad = |text: &str| if text == "bad" { Err("No.") } else { Ok(()) };
    let seen = |keys: &Value| match keys {
        Value::Map(keys) => keys.keys().cloned().collect(),
        _ => Vec::new(),
    };
    let schema = Schema::builder("app")
        .define(KeyDef::of::<String>("each").validate_each(not_bad))
        .define(KeyDef::of::<String>("good").validate_each(not_bad))
        .define(KeyDef::of::<Vec<String>>("whole").validate(|_| Err("No.")))
        .define(KeyDef::of::<Option<String>>("next").recommend(seen))
        .build()
        .unwrap();
    let form = schema
        .loader()
        .key_values(["each=bad", "good=a", "whole=a,b"])
        .validate();
    assert_eq!(form.get("next").unwrap().recommended(), ["good"]);
}
