//! The attributes of enums and their variants.

use super::documents::*;
use super::{agrees, both};
use config_def::{ConfigDef, key};
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::net::IpAddr;
use std::time::Duration;

both! {
    struct Holder<T> {
        value: T,
    }

    struct Remote {
        host: String,
        #[serde(default)]
        port: u8,
    }

    #[serde(rename_all = "kebab-case", rename_all_fields = "camelCase")]
    enum External {
        InMemory,
        #[serde(alias = "net")]
        Remote(Remote),
        Sized(u8),
        Pair(u8, String),
        OnDisk { base_path: String },
        #[serde(rename = "s3", rename_all = "UPPERCASE")]
        Bucket { bucket_name: Option<String> },
        Nothing {},
        #[serde(skip)]
        Open(u8),
    }

    #[serde(tag = "type", rename_all = "snake_case")]
    enum Internal {
        InMemory,
        Remote(Remote),
        OnDisk {
            #[serde(alias = "dir")]
            path: String,
            #[serde(default)]
            sync: bool,
        },
        #[serde(other)]
        Unknown,
    }

    #[serde(tag = "kind", content = "with")]
    enum Adjacent {
        Off,
        Level(u8),
        Names(Vec<String>),
        Pair(u8, bool),
        Range { from: u8, to: Option<u8> },
    }

    #[serde(untagged)]
    enum Untagged {
        Many(Vec<String>),
        Flag(bool),
        Count(u8),
        Ratio(f64),
        One(String),
        Remote(Remote),
        File { path: String },
        Counts(BTreeMap<String, u8>),
    }
}

fn holding(value: Form) -> Form {
    keys([("value", value)])
}

fn remote() -> Form {
    keys([("host", text()), ("port", number())])
}

fn external() -> Form {
    either([
        words("in-memory"),
        keys([("remote|net", remote())]),
        keys([("sized", number())]),
        keys([("pair", Form::Tuple(vec![number(), text()]))]),
        keys([("on-disk", keys([("basePath", text())]))]),
        keys([("s3", keys([("BUCKET_NAME", text())]))]),
        keys([("nothing", keys([]))]),
    ])
}

fn internal() -> Form {
    either([
        keys([("type", words("in_memory|InMemory|cloud"))]),
        keys([
            ("type", words("remote")),
            ("host", text()),
            ("port", number()),
        ]),
        keys([
            ("type", words("on_disk")),
            ("path|dir", text()),
            ("sync", boolean()),
        ]),
    ])
}

#[test]
fn externally_tagged_enums() {
    agrees::<Holder<External>>(&holding(external()));
}

#[test]
fn internally_tagged_enums() {
    agrees::<Holder<Internal>>(&holding(internal()));
    agrees::<Internal>(&internal());
}

#[test]
fn adjacently_tagged_enums() {
    let variant = |name, data| keys([("kind", words(name)), ("with", data)]);
    agrees::<Holder<Adjacent>>(&holding(either([
        keys([("kind", words("Off"))]),
        variant("Level", number()),
        variant("Names", list(text())),
        variant("Pair", Form::Tuple(vec![number(), boolean()])),
        variant("Range", keys([("from", number()), ("to", number())])),
    ])));
}

#[test]
fn untagged_enums() {
    agrees::<Holder<Untagged>>(&holding(either([
        list(text()),
        boolean(),
        number(),
        float(),
        text(),
        remote(),
        keys([("path", text())]),
        entries(number()),
    ])));
}

both! {
    struct Combined {
        #[serde(flatten)]
        store: Internal,
        #[serde(flatten)]
        output: Output,
        #[serde(flatten)]
        listen: Listen,
        #[serde(default)]
        fallbacks: Vec<External>,
        #[serde(default)]
        by_name: BTreeMap<String, Option<Internal>>,
        #[serde(default)]
        nested: Option<Box<Holder<Adjacent>>>,
    }

    #[serde(rename_all = "lowercase")]
    enum Output {
        File(String),
        Socket { number: u8 },
    }

    #[serde(untagged)]
    enum Listen {
        Tcp { tcp: u8 },
        Unix { unix: String },
    }
}

#[test]
fn enums_that_are_flattened_or_in_containers() {
    let with = |output, listen| {
        keys([
            ("type", words("in_memory")),
            output,
            listen,
            ("fallbacks", list(external())),
            ("by_name", entries(or_null(internal()))),
            ("nested", holding(keys([("kind", words("Off"))]))),
        ])
    };
    let socket = || ("socket", keys([("number", number())]));
    agrees::<Combined>(&either([
        with(("file", text()), ("tcp", number())),
        with(socket(), ("unix", text())),
    ]));
}

both! {
    #[serde(untagged)]
    enum Lenient {
        Short { host: String },
        Long { host: String, port: u8 },
    }

    #[serde(untagged, deny_unknown_fields)]
    enum Strict {
        Short { host: String },
        Long { host: String, port: u8 },
    }
}

#[test]
fn a_key_that_serde_would_drop_with_its_variant_is_an_error() {
    let loader = Holder::<Lenient>::loader().text("a.toml", "value = { host = 'a', port = 1 }");
    let error = loader.load().unwrap_err();
    assert_eq!(error.problems()[0].key(), Some("value.port"));
    agrees::<Holder<Strict>>(&holding(remote()));
}

#[test]
fn only_the_program_can_choose_a_skipped_variant() {
    let loader = Holder::<External>::loader().key_values(["value.open=1"]);
    assert!(loader.load().is_err());
    let loader = Holder::loader().set(key!(Holder<External>.value), External::Open(3));
    assert_eq!(loader.load().unwrap().value, External::Open(3));
}

#[test]
fn a_null_is_the_variant_without_data_of_an_untagged_enum() {
    both! {
        #[serde(untagged)]
        enum Limit {
            Count(u8),
            Unlimited,
            Named(String),
        }

        #[serde(untagged)]
        enum Shadowed {
            Count(Option<u8>),
            Unlimited,
        }

        struct Limits {
            one: Limit,
            list: Vec<Limit>,
            map: BTreeMap<String, Limit>,
            optional: Option<Limit>,
        }
    }
    let json = r#"{"one": null, "list": [1, null, "null"], "map": {"a": null}, "optional": null}"#;
    let loaded = Limits::loader().text("a.json", json).load().unwrap();
    assert_eq!(loaded, serde_json::from_str(json).unwrap());
    let imported = config_def::Schema::import(&Limits::schema().export()).unwrap();
    assert!(imported.loader().text("a.json", json).load().is_ok());
    assert!(Holder::<Limit>::loader().load().is_err());
    let shadowed = Holder::<Shadowed>::loader().text("a.json", r#"{"value": null}"#);
    assert!(shadowed.load().is_err());
}

/// Asserts that both readers give the same for a JSON document whose one key holds `value`.
#[track_caller]
fn reads_alike<T: ConfigDef + DeserializeOwned + PartialEq + Debug>(value: &str) {
    let json = format!(r#"{{"value": {value}}}"#);
    let loaded = T::loader().text("a.json", &json).load().unwrap();
    assert_eq!(loaded, serde_json::from_str::<T>(&json).unwrap());
}

#[test]
fn an_optional_section_is_there_even_if_all_its_keys_are_null() {
    both! {
        struct Tls {
            cert: Option<String>,
        }
    }
    reads_alike::<Holder<Option<Tls>>>(r#"{"cert": null}"#);
    reads_alike::<Holder<Vec<Option<Tls>>>>(r#"[{"cert": null}, null]"#);
}

#[test]
fn a_table_whose_names_are_numbers_is_no_list() {
    both! {
        #[serde(untagged)]
        enum Pages {
            List(Vec<String>),
            ByStatus(BTreeMap<String, String>),
        }
    }
    reads_alike::<Holder<Pages>>(r#"{"404": "missing.html"}"#);
    reads_alike::<Holder<Pages>>(r#"{"0": "first.html"}"#);

    let loader = Holder::<Pages>::loader().text("a.yaml", "value: [a]");
    let patched = loader.text("b.yaml", "value: {0: b}").load().unwrap();
    assert_eq!(patched.value, Pages::List(vec!["b".into()]));
}

#[test]
fn an_untagged_enum_prefers_the_variant_that_serde_can_read() {
    both! {
        #[serde(rename_all = "lowercase")]
        enum Mode {
            Auto,
        }

        #[serde(untagged)]
        enum Anything {
            Mode(Mode),
            Store(External),
            Wait(Duration),
            Address(IpAddr),
            Letter(char),
            Count(u8),
            Text(String),
        }

        #[serde(untagged)]
        enum NoText {
            Mode(Mode),
            Wait(Duration),
        }
    }
    for text in ["auto", "Auto", "IN-MEMORY", "5s", " ::1", " a"] {
        reads_alike::<Holder<Anything>>(&format!("{text:?}"));
    }
    reads_alike::<Holder<Anything>>("0");

    let loader = Holder::<NoText>::loader().text("a.toml", "value = 'AUTO'");
    assert_eq!(loader.load().unwrap().value, NoText::Mode(Mode::Auto));
}

#[test]
fn an_untagged_variant_needs_its_sections_as_it_does_for_serde() {
    both! {
        struct Tls {
            cert: Option<String>,
        }

        #[serde(untagged)]
        enum Server {
            Secure { port: u8, tls: Tls },
            Plain { port: u8 },
        }
    }
    reads_alike::<Holder<Server>>(r#"{"port": 1}"#);
    reads_alike::<Holder<Server>>(r#"{"port": 1, "tls": {}}"#);
}

#[test]
fn a_flattened_untagged_enum_may_have_none_of_its_keys() {
    both! {
        #[serde(untagged)]
        enum Source {
            Git { git: String },
            Registry { version: Option<String> },
        }

        struct Dependency {
            #[serde(flatten)]
            source: Source,
        }

        struct Socket {
            #[serde(flatten)]
            listen: Listen,
        }
    }
    reads_alike::<Holder<Dependency>>("{}");
    let error = Socket::loader().text("a.json", "{}").load().unwrap_err();
    assert_eq!(error.problems()[0].key(), Some("tcp"));
}
