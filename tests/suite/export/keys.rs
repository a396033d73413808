//! What a schema tells other tools.

use super::samples::Proxy;
use config_def::{ConfigDef, Format, Importance, Secret, Width};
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
fn no_document_shows_a_secret_default() {
    #[derive(ConfigDef)]
    struct Login {
        user: String,
        pin: Secret<String>,
    }
    fn login() -> Login {
        Login {
            user: "guest".into(),
            pin: Secret::new("opens-sesame".into()),
        }
    }
    #[derive(ConfigDef)]
    #[config(env_prefix = "APP")]
    struct Vault {
        #[config(default = login())]
        login: Login,
        #[config(default = vec![login()])]
        logins: Vec<Login>,
        #[config(default = BTreeMap::from([("auth".to_owned(), "opens-sesame".to_owned())]))]
        headers: BTreeMap<String, String>,
        #[config(default = ["opens-sesame"], secret)]
        words: Vec<String>,
        #[config(default = ["https://a", "https://b/?sig=opens-sesame"])]
        mirrors: Vec<String>,
    }
    assert_eq!(
        Vault::schema().get("login.user").unwrap().default(),
        Some("guest")
    );
    assert!(Vault::schema().get("login.pin").unwrap().is_secret());
    for schema in [Vault::schema(), Proxy::schema()] {
        let mut documents = vec![schema.markdown(), schema.html_page(), schema.rst()];
        documents.extend([schema.json_schema(), format!("{schema:?}")]);
        documents.extend(super::uncomment::FORMATS.map(|(format, ..)| schema.template(format)));
        for document in documents {
            assert!(!document.contains("sesame"), "{document}");
        }
    }
}
