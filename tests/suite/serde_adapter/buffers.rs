//! Types that copy their table before they read it: tagged and untagged enums, and `flatten`.

use super::{blamed, load, root};
use config_def::{ConfigDef, Unknown};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Debug, PartialEq, Deserialize)]
#[serde(
    tag = "type",
    rename_all = "snake_case",
    rename_all_fields = "camelCase"
)]
enum Cache {
    Redis {
        port: u16,
        #[serde(alias = "auth")]
        password: String,
        wait: Option<Duration>,
        max_idle: Option<u8>,
        #[serde(default)]
        hosts: Vec<String>,
        retry: Option<Retry>,
        url: Option<std::net::IpAddr>,
    },
    Disk {
        path: Option<String>,
    },
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Retry {
    enabled: bool,
}
root!(Tagged: Cache);

const REDIS: &str = "[it]\ntype = 'redis'\nport = 1\nauth = 'a'\n";

fn redis(more: &str, variables: &[(&str, &str)]) -> Result<Tagged, config_def::Error> {
    load("a.toml", &format!("{REDIS}{more}"), variables)
}

#[test]
fn each_value_of_a_tagged_enum_is_read_as_its_field_asks() {
    let variables = [
        ("APP_IT_PORT", "6379"),
        ("APP_IT_PASSWORD", "6379"),
        ("APP_IT_MAX_IDLE", "007"),
        ("APP_IT_HOSTS", "1,b"),
        ("APP_IT_RETRY_ENABLED", "yes"),
    ];
    let expected = Cache::Redis {
        port: 6379,
        password: "6379".into(),
        wait: Some(Duration::from_secs(5)),
        max_idle: Some(7),
        hosts: vec!["1".into(), "b".into()],
        retry: Some(Retry { enabled: true }),
        url: None,
    };
    assert_eq!(redis("wait = '5s'", &variables).unwrap().it, expected);
}

#[test]
fn a_text_that_looks_like_a_number_stays_as_it_is_written() {
    for text in [
        "123456",
        "1.50",
        "0x10",
        "1e3",
        "+1",
        "true",
        "null",
        "{\"a\": 1}",
    ] {
        let variables = [
            ("APP_IT_TYPE", "REDIS"),
            ("APP_IT_PORT", "1"),
            ("APP_IT_PASSWORD", text),
        ];
        let tagged: Tagged = load("a.toml", "", &variables).unwrap();
        assert!(
            matches!(&tagged.it, Cache::Redis { password, .. } if password == text),
            "{tagged:?}"
        );
    }
}

#[test]
fn the_value_at_fault_in_a_tagged_enum_is_blamed() {
    assert_eq!(
        blamed(redis(
            "maxIdle = 300\nhosts = []",
            &[("APP_IT_PORT", "300")]
        )),
        ["it.maxIdle at a.toml:5"]
    );
    assert_eq!(
        blamed(redis("hosts = ['x']", &[("APP_IT_PORT", "x")])),
        ["it.port at APP_IT_PORT"]
    );
    assert_eq!(
        blamed(redis("url = 'x'\nhosts = ['x']", &[])),
        ["it.url at a.toml:5"]
    );
    assert_eq!(
        blamed(redis("wait = '5 parsecs'", &[])),
        ["it.wait at a.toml:5"]
    );
    assert_eq!(
        blamed(redis("retry = {}", &[])),
        ["it.retry.enabled at a.toml:5"]
    );
}

#[test]
fn a_misspelt_key_in_a_tagged_enum_is_unknown() {
    let more = "wiat = '5s'\nretry = { enabled = true, port = 1 }";
    assert_eq!(
        blamed(redis(more, &[])),
        ["it.wiat at a.toml:5", "it.retry.port at a.toml:6"]
    );
    let loader = Tagged::loader().text("a.toml", format!("{REDIS}{more}"));
    assert_eq!(
        loader
            .unknown_keys(Unknown::Warn)
            .resolve()
            .unwrap()
            .warnings()
            .len(),
        2
    );
}

#[test]
fn a_new_tag_drops_what_came_with_the_old_one() {
    let disk = redis("", &[("APP_IT_TYPE", "disk")]).unwrap();
    assert_eq!(disk.it, Cache::Disk { path: None });
}

#[test]
fn variables_make_an_entry_that_is_a_tagged_enum() {
    root!(Caches: BTreeMap<String, Cache>);
    let variables = [("APP_IT_LOCAL_TYPE", "disk"), ("APP_IT_LOCAL_PATH", "1")];
    let caches: Caches = load("a.toml", "", &variables).unwrap();
    assert_eq!(
        caches.it["local"],
        Cache::Disk {
            path: Some("1".into())
        }
    );
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Listen {
    Tcp {
        port: u16,
    },
    Unix {
        path: String,
        wait: Option<Duration>,
    },
}

#[test]
fn an_untagged_enum_gets_text_and_durations() {
    root!(Untagged: Listen);
    let variables = [("APP_IT_PATH", "123456"), ("APP_IT_WAIT", "5s")];
    let (path, wait) = ("123456".into(), Some(Duration::from_secs(5)));
    assert_eq!(
        load::<Untagged>("a.toml", "", &variables).unwrap().it,
        Listen::Unix { path, wait }
    );
    assert_eq!(
        blamed(load::<Untagged>(
            "a.toml",
            "[it]\npath = 'a'\nwiat = 1",
            &[]
        )),
        ["it.wiat at a.toml:3"]
    );
}

#[test]
fn a_stronger_source_replaces_the_variant_of_an_untagged_enum() {
    #[derive(Debug, ConfigDef)]
    #[config(env_prefix = "APP")]
    struct Server {
        #[config(with = config_def::with::Serde, default = Listen::Tcp { port: 80 })]
        listen: Listen,
    }
    let toml = "listen = { path = \"/run/a.sock\" }";
    let listen = |variables: &[_]| load::<Server>("a.toml", toml, variables).unwrap().listen;
    let unix = |wait| Listen::Unix {
        path: "/run/a.sock".into(),
        wait,
    };
    assert_eq!(listen(&[]), unix(None));
    assert_eq!(
        listen(&[("APP_LISTEN_WAIT", "1s")]),
        unix(Some(Duration::from_secs(1)))
    );
    assert_eq!(
        listen(&[("APP_LISTEN_PORT", "81")]),
        Listen::Tcp { port: 81 }
    );
}

#[test]
fn a_struct_with_a_flattened_field_takes_variables_and_knows_its_keys() {
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    struct Outer {
        own_size: Option<u8>,
        #[serde(flatten)]
        inner: Inner,
    }
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    struct Inner {
        pin_code: String,
    }
    root!(Flattened: Outer);
    let variables = [("APP_IT_OWN_SIZE", "2"), ("APP_IT_PIN_CODE", "1234")];
    for toml in ["", "it = { own-size = 1, pin-code = 'a' }"] {
        let outer = load::<Flattened>("a.toml", toml, &variables).unwrap().it;
        assert_eq!((outer.own_size, &*outer.inner.pin_code), (Some(2), "1234"));
    }
    assert_eq!(
        blamed(load::<Flattened>("a.toml", "it.size = 1", &variables)),
        ["it.size at a.toml:1"]
    );
}

#[test]
fn a_flattening_struct_that_denies_unknown_keys_still_follows_the_loader() {
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Strict {
        #[serde(flatten)]
        retry: Retry,
    }
    root!(Denying: Strict);
    let loader = Denying::loader().text("a.toml", "it = { enabled = true, old = 1 }");
    let resolved = loader.unknown_keys(Unknown::Warn).resolve().unwrap();
    assert_eq!(resolved.warnings()[0].key(), Some("it.old"));
}

#[test]
fn each_item_of_a_long_list_of_tagged_enums_is_converted_and_checked() {
    root!(Caches: Vec<Cache>);
    let item = "[[it]]\ntype = 'redis'\nport = 1\nauth = 'a'\nwait = '5s'\n";
    let toml = format!("{}wiat = 1", item.repeat(1000));
    assert_eq!(
        blamed(load::<Caches>("a.toml", &toml, &[])),
        ["it.999.wiat at a.toml:5001"]
    );
}

#[test]
fn a_misspelt_key_is_found_however_large_the_table_that_serde_copies() {
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(tag = "type")]
    enum Cluster {
        Fixed {
            caches: Vec<Cache>,
            listeners: BTreeMap<String, Listen>,
            pair: (Vec<Cache>, Listen),
        },
    }
    root!(Large: Cluster);
    let caches = "{ type = 'disk', path = 'a' },".repeat(3000);
    let listeners: String = (0..3000).map(|n| format!("n{n}.path = 'a'\n")).collect();
    let toml = format!(
        "[it]\ntype = 'Fixed'\ncaches = [{caches} {{ type = 'disk', paht = 'a' }}]\n\
         pair = [[{caches}], {{ port = 1, prot = 1 }}]\nlate = 1\n\
         [it.listeners]\n{listeners}n2999.wiat = 1"
    );
    assert_eq!(
        blamed(load::<Large>("a.toml", &toml, &[])),
        [
            "it.caches.3000.paht at a.toml:3",
            "it.pair.1.prot at a.toml:4",
            "it.late at a.toml:5",
            "it.listeners.n2999.wiat at a.toml:3007"
        ]
    );
}

#[test]
fn a_relative_path_in_a_buffer_starts_at_the_folder_of_its_file() {
    use config_def::RelativePath;
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(tag = "type")]
    enum Tls {
        Files {
            cert: RelativePath,
            key: Option<RelativePath>,
        },
    }
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(untagged)]
    enum Paths {
        One(RelativePath),
        Many(Vec<RelativePath>),
    }
    #[derive(Debug, PartialEq, Deserialize)]
    struct Site {
        own: RelativePath,
        #[serde(flatten)]
        rest: BTreeMap<String, Paths>,
    }
    root!(Sites: Site);
    let toml = "[it]\na = 'x'\nb = ['y', '/z']\nc = 'conf/w'\nown = 'w'";
    let site = load::<Sites>("conf/a.toml", toml, &[("APP_IT_D", "v")])
        .unwrap()
        .it;
    assert_eq!(site.own, "conf/w".into());
    assert_eq!(site.rest["a"], Paths::One("conf/x".into()));
    assert_eq!(
        site.rest["b"],
        Paths::Many(vec!["conf/y".into(), "/z".into()])
    );
    assert_eq!(site.rest["d"], Paths::One("v".into()));

    root!(Servers: BTreeMap<String, Tls>);
    let first = Servers::loader().text("a/a.toml", "it.a = { type = 'Files', cert = 'c' }");
    let both = first
        .clone()
        .text("b/b.toml", "it.b = { type = 'Files', cert = 'c' }");
    let files = |cert: &str| Tls::Files {
        cert: cert.into(),
        key: None,
    };
    let servers = both.load().unwrap().it;
    assert_eq!(
        [&servers["a"], &servers["b"]],
        [&files("a/c"), &files("b/c")]
    );
    let error = first.text("b/b.toml", "it.a.key = 'c'").load().unwrap_err();
    assert!(
        error.to_string().contains("Write the whole path"),
        "{error}"
    );
}
