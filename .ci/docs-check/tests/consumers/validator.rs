//! The JSON Schema, as a validator applies it to what other parsers read from a file.

use crate::samples::{Awkward, Proxy};
use crate::shapes::Relay;
use crate::uncomment::Template;
use config_def::{ConfigDef, Format, ProblemKind, Schema};
use config_def_tests::kafka::Broker;
use jsonschema::Validator;
use serde_json::{Value, json};
use std::collections::BTreeMap;

fn validator(schema: &Schema) -> Validator {
    let schema = serde_json::from_str(&schema.json_schema()).unwrap();
    jsonschema::draft202012::meta::validate(&schema).unwrap();
    jsonschema::draft202012::new(&schema).unwrap()
}

fn parse(extension: &str, text: &str) -> Value {
    match extension {
        "toml" => toml::from_str(text).unwrap(),
        "yaml" => serde_yaml_ng::from_str(text).unwrap(),
        _ => serde_json::from_str(text).unwrap(),
    }
}

/// Asserts that the schema and a load both give the verdict on each file.
#[track_caller]
fn assert_verdict(is_valid: bool, files: &[(&str, &str)]) {
    let validator = validator(&Proxy::schema());
    for &(extension, text) in files {
        let loader = Proxy::loader().defaults([("node.name", "a")]);
        let loaded = loader.text(format!("app.{extension}"), text).resolve();
        assert_eq!(
            loaded.is_ok(),
            is_valid,
            "the load of {text}: {:?}",
            loaded.err()
        );
        let file = parse(extension, text);
        let verdict = validator.validate(&file);
        assert_eq!(
            verdict.is_ok(),
            is_valid,
            "the schema on {text}: {verdict:?}"
        );
    }
}

#[test]
fn ordinary_spellings_pass() {
    assert_verdict(
        true,
        &[
            ("json", "{}"),
            (
                "json",
                r#"{"client.example.com.rate": 2, "encodings.0": "br"}"#,
            ),
            (
                "yaml",
                "retries:\nretries.max.wait: 0\nrequest.timeout.ms: PT1S",
            ),
            (
                "json",
                r#"{"$schema": "proxy.json", "tls": null, "fault.rate": 1}"#,
            ),
            (
                "json",
                r#"{"tls.key.file": "k", "tls": {"min.version": "1.3", "key": {"pin": 1234}}}"#,
            ),
            (
                "json",
                r#"{"tls.key": {"file": "k"}, "tls.min": {"version": 1.2}}"#,
            ),
            (
                "json",
                r#"{"retries": "0x5", "pipelining": "Yes", "encodings": "gzip, br", "workers": "4"}"#,
            ),
            (
                "json",
                r#"{"upstreams.0.host": "a", "upstreams[1].host": "b", "client.web.rate": 2}"#,
            ),
            ("json", r#"{"weights.eu.west": 5, "weights": {"us": "7"}}"#),
            (
                "toml",
                "retries = 9\n\"retries.max.wait\" = \"1h 30m\"\nbody.limit = \"1.5 MB\"",
            ),
            (
                "toml",
                "[retries.max]\nwait = \"30s\"\n[request]\ntimeout.ms = 250",
            ),
            (
                "toml",
                "timeout.ms = \"30s\"\nlog.level = \"Very-Verbose\"\nworkers = \"auto\"",
            ),
            (
                "toml",
                "[[upstreams]]\nhost = \"a\"\nport = 8080\n[client.web]\nrate = 0.5",
            ),
            (
                "toml",
                "weights.eu.west = 5\n[cache]\ntype = \"disk\"\npath = \"/c\"\nsize = 4096",
            ),
            (
                "yaml",
                "deadline.ms: 5\nnode: {name: 007}\nworkers: 4\nencodings: [br]\ntls:\n",
            ),
            (
                "yaml",
                "client:\n  example.com: {rate: 1}\ncache.type: memory\npipelining: on",
            ),
        ],
    );
}

#[test]
fn mistakes_fail() {
    assert_verdict(
        false,
        &[
            ("toml", "log.level = \"inof\""),
            ("toml", "log.level = \"trace\""),
            ("toml", "encodings = [\"gzip\", \"zip\"]"),
            ("toml", "encodings = \"gzip,zip\""),
            ("toml", "cache.type = \"tape\""),
            ("toml", "workers = \"many\""),
            ("toml", "cache = { type = \"memory\", path = \"/c\" }"),
            ("toml", "retries = 10"),
            ("toml", "retries = -1"),
            ("toml", "retries = 1.5"),
            ("toml", "retries = \"often\""),
            ("toml", "request.timeout.ms = 3600001"),
            ("toml", "retries.max.wait = 30"),
            ("toml", "body.limit = \"2M\""),
            ("toml", "node.name = \"\""),
            ("toml", "pipelining = \"maybe\""),
            ("toml", "weights.eu = 101"),
            ("toml", "upstreams = [{ host = \"a\", port = 65536 }]"),
            ("json", r#"{"client.web.rate": 0.1}"#),
            ("json", r#"{"weights.eu": 0}"#),
            ("json", r#"{"retrys": 1}"#),
            ("json", r#"{"tls.key.fiel": "k"}"#),
            ("yaml", "tls: {key: {fiel: k}}"),
            ("yaml", "upstreams: [{host: a, prot: 1}]"),
            ("yaml", "client: {web: {rate: 1, burst: 2}}"),
        ],
    );
}

#[test]
fn a_file_may_leave_required_keys_to_other_layers() {
    let partial = json!({"tls": {"min.version": "1.3"}, "upstreams": [{"port": 1}]});
    assert!(validator(&Proxy::schema()).is_valid(&partial));
}

#[test]
fn a_flattened_map_takes_unknown_keys_and_the_declared_ones_keep_their_rules() {
    #[derive(ConfigDef)]
    #[config(rename_all = "dotted")]
    struct Client {
        batch_size: u8,
        #[config(flatten)]
        rest: BTreeMap<String, String>,
    }
    let validator = validator(&Client::schema());
    assert!(validator.is_valid(&json!({"a.b": 1, "c": {"d": "e"}, "batch": {"size": 1, "x": 2}})));
    assert!(!validator.is_valid(&json!({"batch": {"size": 256}})));
}

#[test]
fn other_parsers_read_each_setting_of_a_template_and_the_schema_accepts_it() {
    for schema in [
        Proxy::schema(),
        Relay::schema(),
        Awkward::schema(),
        Broker::schema(),
    ] {
        let validator = validator(&schema);
        for (format, extension) in [(Format::Toml, "toml"), (Format::Yaml, "yaml")] {
            let settings = Template::new(format, &schema.template(format)).settings();
            assert!(settings.len() >= 3);
            for setting in settings {
                let file = parse(extension, &setting.file);
                assert!(validator.is_valid(&file), "{}", setting.file);
            }
        }
    }
}

#[test]
fn variants_are_told_apart() {
    let validator = validator(&Relay::schema());
    let right = [
        json!({"codec": "plain", "window": [1, 2], "db": {"timeout": "1m"}}),
        json!({"codec": {"gzip": {"level": 9}}, "output": {"kind": "file", "with": "a"}}),
        json!({"codec.zstd": 1, "output": {"kind": "socket", "with": {"port": 1}}}),
        json!({"output": {"kind": "console"}, "rules": {"host": "a", "verify": true}}),
        json!({"rules": ["a"], "limits": {"a": {"b": 1}}, "extra": {"any": [{"thing": 1}]}}),
        json!({"filter": {"all": [{"not": {"contains": "a"}}]}}),
        json!({"filter.not.not.contains": "b"}),
    ];
    // A file may leave keys to other layers.
    let loads = |file: &Value| match Relay::loader().text("app.json", file.to_string()).resolve() {
        Ok(_) => true,
        Err(error) => (error.problems().iter()).all(|it| it.kind() == ProblemKind::MissingKey),
    };
    for file in right {
        assert!(validator.is_valid(&file) && loads(&file), "{file}");
    }
    let wrong = [
        json!({"codec": "zip"}),
        json!({"codec": {"zstd": 1, "gzip": {}}}),
        json!({"codec": {"gzip": {"level": 10}}}),
        json!({"output": {"kind": "file", "with": {"port": 1}}}),
        json!({"output": {"kind": "console", "with": "a"}}),
        json!({"rules": {"host": "a", "folder": "b"}}),
        json!({"window": [1, 2, 3]}),
        json!({"window": [1, -2]}),
        json!({"db": {"timeout": "soon"}}),
        json!({"buffer": {"spill": true}}),
    ];
    for file in wrong {
        assert!(!validator.is_valid(&file) && !loads(&file), "{file}");
    }
}

#[test]
fn the_schema_of_a_loader_passes_what_that_loader_ignores_or_overrides() {
    let loader = Proxy::loader()
        .ignore("plugin.*")
        .prefix_override(["listener.inner"]);
    let validator = validator(&loader.schema());
    assert!(
        validator
            .is_valid(&json!({"plugin": {"a": 1}, "plugin.b": 2, "listener.inner.retries": 1}))
    );
    assert!(!validator.is_valid(&json!({"plugins": 1})));
    assert!(!validator.is_valid(&json!({"listener": {"inner": {"retries": 10}}})));
}

#[test]
fn each_default_of_the_broker_passes_at_every_split_of_its_key() {
    let schema = Broker::schema();
    let validator = validator(&schema);
    for key in schema.keys().iter().filter(|key| !key.is_secret()) {
        let Some(default) = key.default() else {
            continue;
        };
        for (dot, _) in key.name().match_indices('.') {
            let (table, rest) = (&key.name()[..dot], &key.name()[dot + 1..]);
            validator
                .validate(&json!({table: {rest: default}}))
                .unwrap();
            assert!(!validator.is_valid(&json!({table: {format!("{rest}x"): default}})));
        }
    }
    assert!(schema.json_schema().len() < 400_000);
}

#[test]
fn rare_spellings_pass_as_they_do_in_a_load() {
    #[derive(ConfigDef)]
    #[allow(dead_code)]
    struct Rare {
        wait: Option<std::time::Duration>,
        wait_ms: Option<std::time::Duration>,
        size: Option<config_def::ByteSize>,
        ratio: Option<f64>,
        probes: Option<Vec<Probe>>,
        labels: Option<BTreeMap<String, u8>>,
        pool: Option<Pool>,
    }
    #[derive(ConfigDef)]
    #[config(shorthand = tries)]
    #[allow(dead_code)]
    struct Probe {
        tries: u8,
    }
    #[derive(ConfigDef)]
    #[allow(dead_code)]
    struct Pool {
        size: u8,
    }
    let validator = validator(&Rare::schema());
    for (file, is_valid) in [
        (json!({"wait": "+5s", "size": "+5MB"}), true),
        (
            json!({"wait": "0.0", "wait_ms": "0x10", "ratio": "0x10"}),
            true,
        ),
        (json!({"probes": 3, "labels": "", "pool": ""}), true),
        (json!({"wait": "-5s"}), false),
        (json!({"wait": "0x10"}), false),
        (json!({"probes": 300}), false),
        (json!({"labels": "a"}), false),
        (json!({"pool": "a"}), false),
    ] {
        let loaded = Rare::loader().text("a.json", file.to_string()).load();
        let verdicts = (loaded.is_ok(), validator.is_valid(&file));
        assert_eq!(verdicts, (is_valid, is_valid), "{file}");
    }
}
