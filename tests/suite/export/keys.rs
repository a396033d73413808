//! What a schema tells other tools.

use super::samples::Proxy;
use super::shapes::Relay;
use config_def::{ConfigDef, Deferred, Format, Importance, KeyType, Width};
use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Included};

#[test]
fn a_key_gives_all_that_a_form_needs() {
    let schema = Proxy::schema();
    let retries = schema.get("retries").unwrap();
    assert_eq!(retries.type_name(), "integer");
    assert_eq!(retries.doc(), "How often a failed request is sent again.");
    assert_eq!(retries.default(), Some("3"));
    assert_eq!(
        retries.range(),
        (Included("0".into()), Excluded("10".into()))
    );
    assert_eq!(retries.integer_limits(), Some((0, 255)));
    assert_eq!(
        (retries.group(), retries.order()),
        (Some("Requests"), Some(2))
    );
    assert_eq!(
        (retries.display_name(), retries.width()),
        ("Retries", Some(Width::Short))
    );
    assert_eq!(retries.dependents(), ["retries.max.wait"]);

    let name = schema.get("node.name").unwrap();
    assert!(name.is_required() && !retries.is_required());
    assert_eq!(name.length(), (Some(1), Some(64)));
    assert_eq!(name.flags(), ["--name", "-n"]);
    assert_eq!(name.variable(), Some("PROXY_NODE_NAME"));

    let level = schema.get("log.level").unwrap();
    let choices = level.choices();
    let names: Vec<_> = choices.iter().map(|choice| choice.name()).collect();
    assert_eq!(names, ["error", "info", "very_verbose"]);
    assert_eq!(choices[2].deprecated(), Some("Use `info`."));
    assert_eq!(level.flags(), ["--log-level"]);

    let listen = schema.get("listen").unwrap();
    assert!(listen.needs_restart());
    assert_eq!(listen.variables(), ["LISTEN", "PROXY_LISTEN"]);
    assert!(schema.get("fault.rate").unwrap().is_internal());
}

#[test]
fn a_key_is_found_by_any_of_its_spellings() {
    let schema = Proxy::schema();
    for spelling in ["REQUEST_TIMEOUT_MS", "timeout.ms", "deadline-ms"] {
        assert_eq!(schema.get(spelling).unwrap().name(), "request.timeout.ms");
    }
    assert!(schema.get("request.timeout").is_none());
}

#[test]
fn a_key_knows_what_holds_it() {
    let schema = Proxy::schema();
    let required_in = |name| schema.get(name).unwrap().required_in();
    assert_eq!(required_in("upstreams.<n>.host"), Some("upstreams.<n>"));
    assert_eq!(required_in("client.<name>.rate"), Some("client.<name>"));
    assert_eq!(required_in("tls.key.file"), Some("tls"));
    assert_eq!(required_in("upstreams.<n>.port"), None);

    let key_file = schema.get("tls.key.file").unwrap();
    assert!(!key_file.is_required());
    assert_eq!(key_file.importance(), Some(Importance::High));

    let sizes = schema
        .keys()
        .iter()
        .filter(|key| key.name() == "cache.size");
    let variants: Vec<_> = sizes.map(|key| key.variant().unwrap()).collect();
    assert_eq!(variants, [("cache.type", "disk"), ("cache.type", "memory")]);
}

#[test]
fn a_map_beside_declared_keys_is_listed_by_its_entries() {
    #[derive(ConfigDef)]
    struct Local {
        path: String,
        #[config(flatten)]
        rest: BTreeMap<String, u8>,
    }
    #[derive(ConfigDef)]
    #[config(tag = "kind")]
    enum Store {
        Local(Local),
        Plugin(BTreeMap<String, String>),
    }
    let schema = Store::schema();
    let keys = schema.keys().iter();
    let keys: Vec<_> = keys
        .map(|key| (key.name(), key.variant(), key.required_in()))
        .collect();
    let [local, plugin] = ["local", "plugin"].map(|name| Some(("kind", name)));
    let expected = [
        ("kind", None, None),
        ("path", local, Some("local")),
        ("<name>", local, None),
        ("<name>", plugin, None),
    ];
    assert_eq!(keys, expected);
}

#[test]
fn without_a_prefix_only_env_fields_have_a_variable() {
    #[derive(ConfigDef)]
    struct Plain {
        port: u16,
        #[config(env)]
        log_level: String,
        #[config(env = "DATABASE_URL")]
        url: String,
    }
    let schema = Plain::schema();
    let variables: Vec<_> = schema.keys().iter().map(|key| key.variable()).collect();
    assert_eq!(variables, [None, Some("LOG_LEVEL"), Some("DATABASE_URL")]);
    let template = schema.template(Format::Dotenv);
    assert!(
        template.ends_with("# No variable sets these keys: `port`\n"),
        "{template}"
    );
}

#[test]
fn a_loader_documents_its_own_defaults_and_prefix() {
    let defaults = [
        ("node.name", "edge"),
        ("request.timeout.ms", "1m"),
        ("admin.token", "mine"),
    ];
    let schema = Proxy::loader()
        .defaults(defaults)
        .env_prefix("EDGE")
        .env()
        .schema();
    let name = schema.get("node.name").unwrap();
    assert_eq!((name.default(), name.is_required()), (Some("edge"), false));
    assert_eq!(name.variable(), Some("EDGE_NODE_NAME"));
    assert_eq!(
        schema.get("admin.token").unwrap().default(),
        Some("[hidden]")
    );
    assert!(schema.markdown().contains("| 60000 (1 minute) |"));
}

#[test]
fn a_key_gives_its_type_as_data() {
    let (schema, proxy) = (Relay::schema(), Proxy::schema());
    let type_of = |name| schema.get(name).or(proxy.get(name)).unwrap().key_type();
    let integer = |max| KeyType::Integer { min: 0, max };
    let names = |names: &[&str]| names.iter().map(ToString::to_string).collect();
    let map = |entry| KeyType::Map(Box::new(entry));
    assert_eq!(type_of("window"), KeyType::Tuple(vec![integer(65535); 2]));
    assert_eq!(type_of("zones"), KeyType::Set(Box::new(KeyType::Text)));
    assert_eq!(type_of("limits"), map(map(integer(u32::MAX.into()))));
    assert_eq!(type_of("db.timeout.period"), KeyType::Duration);
    assert_eq!(
        type_of("codec"),
        KeyType::Variants(names(&["plain", "zstd", "gzip"]))
    );
    assert_eq!(
        type_of("output.kind"),
        KeyType::Enum(names(&["console", "file", "socket"]))
    );
    assert_eq!(type_of("topics"), KeyType::List(Box::new(KeyType::Section)));
    assert_eq!(type_of("extra"), KeyType::Any);
    assert_eq!(
        type_of("log.level"),
        KeyType::Enum(names(&["error", "info", "very_verbose"]))
    );
    assert_eq!(
        proxy.get("workers").unwrap().key_type(),
        KeyType::AnyOf(vec![KeyType::Enum(names(&["auto"])), integer(65535)])
    );
}

#[test]
fn a_key_gives_its_example_release_trust_and_shorthand() {
    let schema = Relay::schema();
    let node = schema.get("node").unwrap();
    assert_eq!(
        (node.example(), node.since()),
        (Some("edge-1"), Some("1.2"))
    );
    assert_eq!(node.variables(), ["NODE", "HOSTNAME", "RELAY_NODE"]);
    assert!(node.is_optional() && !node.is_trusted());
    assert!(schema.get("hook").unwrap().is_trusted());
    assert_eq!(
        schema.get("db.timeout.period").unwrap().shorthand_of(),
        Some("db.timeout")
    );
    assert_eq!(
        schema.removed_keys(),
        [("buffer.spill".to_owned(), "Set `output` to a file instead.")]
    );
}

#[test]
fn the_data_of_a_variant_stands_below_its_name_or_the_content_key() {
    let schema = Relay::schema();
    let variant_of = |name| schema.get(name).unwrap().variant();
    assert_eq!(variant_of("codec.zstd"), Some(("codec", "zstd")));
    assert_eq!(variant_of("codec.gzip.level"), Some(("codec", "gzip")));
    assert_eq!(variant_of("output.with"), Some(("output.kind", "file")));
    assert_eq!(
        variant_of("output.with.port"),
        Some(("output.kind", "socket"))
    );
    assert_eq!(schema.get("codec.zstd").unwrap().default(), Some("3"));
}

#[test]
fn the_settings_of_a_plugin_are_one_key_that_takes_anything() {
    #[derive(ConfigDef)]
    struct Host {
        /// What the plugin reads.
        plugin: Deferred,
    }
    let schema = Host::schema();
    assert_eq!(schema.keys()[0].key_type(), KeyType::Deferred);
    assert_eq!(
        schema.keys()[0].is_required(),
        Host::loader().load().is_err()
    );
    assert!(
        schema
            .markdown()
            .contains("| `plugin` | What the plugin reads. | plugin settings |")
    );
    let json: serde_json::Value = serde_json::from_str(&schema.json_schema()).unwrap();
    let definition = json.pointer(&json["properties"]["plugin"]["$ref"].as_str().unwrap()[1..]);
    assert_eq!(
        definition,
        Some(&serde_json::json!({"description": "What the plugin reads."}))
    );
}

#[test]
fn a_flattened_plugin_is_listed_as_any_other_name() {
    #[derive(ConfigDef)]
    struct Component {
        kind: String,
        #[config(flatten)]
        settings: Deferred,
    }
    let schema = Component::schema();
    let keys: Vec<_> = schema
        .keys()
        .iter()
        .map(|key| (key.name(), key.is_required()))
        .collect();
    assert_eq!(keys, [("kind", true), ("<name>", false)]);
}
