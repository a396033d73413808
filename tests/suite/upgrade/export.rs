//! `export`, `import` and `assert_compatible`.

use crate::builder::twins::Service;
use crate::export::samples::{Awkward, Proxy};
use config_def::{ConfigDef, Finish, Flag, Format, KeyDef, Partial, Schema, Secret, Unknown, key};
use config_def_tests::data;
use config_def_tests::kafka::{Broker, Producer};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};

#[derive(Clone, Debug, Default, ConfigDef)]
struct Login {
    #[config(default = "admin")]
    user: String,
    #[config(default = "tulip-own")]
    password: String,
    #[config(default = 0)]
    nonce: u32,
    #[config(flatten)]
    limits: BTreeMap<String, u8>,
}

fn other_login() -> Login {
    static NONCE: AtomicU32 = AtomicU32::new(1);
    Login {
        user: "root".into(),
        password: "tulip-outer".into(),
        nonce: NONCE.fetch_add(1, Ordering::Relaxed),
        limits: [("open".into(), 3)].into(),
    }
}

#[derive(Debug, ConfigDef)]
struct Vault {
    #[config(default = "tulip-name")]
    name: String,
}

#[derive(Debug, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
#[allow(dead_code)]
enum Protocol {
    PlainText,
    #[strum(disabled)]
    Unfinished,
    SaslSsl,
    Kerberos,
}

#[derive(Debug, ConfigDef)]
#[config(untagged)]
enum Target {
    Name(String),
    Table { host: String, port: u16 },
}

/// All that an export has to leave out.
#[derive(Debug, ConfigDef)]
#[config(finish = settle, validate = |_: &Guarded| Ok::<_, String>(()))]
#[allow(dead_code)]
struct Guarded {
    #[config(
        default = "tulip-declared",
        example = "tulip-example",
        flag,
        bare = "tulip-bare"
    )]
    pin: Secret<String>,
    #[config(default = 7_654_321, secret)]
    seed: u32,
    #[config(default = "https://ann:tulip-url@example.com/a")]
    url: String,
    #[config(default = BTreeMap::from([("a".into(), "tulip-map".into())]))]
    headers: BTreeMap<String, String>,
    #[config(default = ["tulip-item"])]
    keys: Vec<Secret<String>>,
    api_token: Option<String>,
    #[config(default = other_login())]
    login: Login,
    vault: Secret<Vault>,
    #[config(default = "SASL_SSL", exclude = [Protocol::Kerberos])]
    protocol: Protocol,
    #[config(default = Target::Name("123".into()))]
    by_name: Target,
    #[config(default = Target::Table { host: "db".into(), port: 5 })]
    by_table: Target,
    #[config(default = "info", with = config_def::with::Parse, recommend = |_: &Partial<Self>| Vec::new())]
    level: log::LevelFilter,
    #[config(default = "a", validator = config_def::NoControlChars, validate = |_: &str| Ok::<_, String>(()))]
    id: String,
    profile: Option<String>,
    #[config(flatten)]
    proxy: Option<Hop>,
}

#[derive(Debug, ConfigDef)]
#[allow(dead_code)]
struct Hop {
    via: String,
}

fn settle(_: &mut Guarded, _: &mut Finish<Guarded>) {}

fn guarded() -> Schema {
    Guarded::loader()
        .env_prefix("TOOL")
        .defaults([
            ("api_token", "tulip-tool"),
            ("id", "b"),
            ("url", "ftp://bo:tulip-tool@example.com"),
        ])
        .flag(Flag::new("identity").short('i'), key!(Guarded.id))
        .profile_from(key!(Guarded.profile))
        .prefix_override(["listener.a"])
        .ignore("TOOL_*_OPTS")
        .unknown_keys(Unknown::Warn)
        .references()
        .schema()
}

fn samples() -> [Schema; 7] {
    [
        Service::schema(),
        Proxy::schema(),
        Awkward::schema(),
        Producer::schema(),
        Broker::schema(),
        Guarded::schema(),
        guarded(),
    ]
}

#[test]
fn an_imported_schema_exports_the_same_bytes_and_has_no_changes() {
    for schema in samples() {
        let text = schema.export();
        serde_json::from_str::<serde_json::Value>(&text).unwrap();
        let imported = Schema::import(&text).unwrap();
        assert_eq!(imported.export(), text);
        for diff in [
            schema.diff(&imported),
            imported.diff(&schema),
            schema.diff(&schema),
        ] {
            assert!(diff.is_empty(), "{diff}");
        }
    }
}

#[test]
fn an_imported_schema_has_the_docs_of_the_struct() {
    for schema in samples() {
        let imported = Schema::import(&schema.export()).unwrap();
        for document in [
            Schema::markdown,
            Schema::html_page,
            Schema::rst,
            Schema::json_schema,
        ] {
            assert_eq!(document(&imported), document(&schema));
        }
        for format in [
            Format::Properties,
            Format::Toml,
            Format::Json,
            Format::Yaml,
            Format::Dotenv,
            Format::Ini,
        ] {
            assert_eq!(imported.template(format), schema.template(format));
        }
    }
}

#[test]
fn no_export_holds_a_secret() {
    let text = guarded().export();
    assert!(
        !text.contains("tulip") && !text.contains("7654321"),
        "{text}"
    );
    // What stands beside a secret in the default of a section stays.
    let login = r#""default": {"user": "root", "password": "[hidden] [digest 7d88]", "nonce": "[computed]", "open": 3}"#;
    assert!(text.contains(login), "{text}");
}

#[test]
fn a_type_keeps_its_defaults_where_it_is_not_secret() {
    #[derive(ConfigDef)]
    #[allow(dead_code)]
    struct Both {
        open: Vault,
        closed: Secret<Vault>,
    }
    let imported = Schema::import(&Both::schema().export()).unwrap();
    assert_eq!(
        imported.get("open.name").unwrap().default(),
        Some("tulip-name")
    );
    assert_eq!(
        imported.get("closed.name").unwrap().default(),
        Some("[hidden]")
    );
}

#[test]
fn an_imported_schema_names_the_keys_whose_code_it_lacks() {
    assert_eq!(guarded().unchecked_keys(), [""; 0]);
    assert_eq!(
        Schema::import(&guarded().export())
            .unwrap()
            .unchecked_keys(),
        ["", "protocol", "level", "id"]
    );
}

#[test]
fn types_that_are_alike_are_written_once() {
    let endpoint = || Schema::builder("Endpoint").define(KeyDef::of::<u16>("port"));
    let other = Schema::builder("Endpoint").define(KeyDef::of::<String>("path"));
    let schema = Schema::builder("App")
        .section("a", endpoint())
        .section("b", other)
        .section("c", endpoint());
    let json: serde_json::Value = serde_json::from_str(&schema.build().unwrap().export()).unwrap();
    assert!(
        json["types"]
            .as_object()
            .unwrap()
            .keys()
            .eq(["App", "Endpoint", "Endpoint 2"])
    );
    assert_eq!(json["types"]["App"]["keys"][2]["type"]["ref"], "Endpoint");
    assert_eq!(json["types"]["Endpoint 2"]["name"], "Endpoint");
}

/// These files were written by the first release that had the format. Never change them.
#[test]
fn the_samples_of_format_1_still_open() {
    for (file, schema) in [("service", Service::schema()), ("guarded", guarded())] {
        let text = std::fs::read_to_string(data(&format!("upgrade/format-1-{file}.json"))).unwrap();
        assert!(text.contains("\"format\": 1,"));
        let stored = Schema::import(&text).unwrap();
        assert_eq!(stored.markdown(), schema.markdown());
        assert!(stored.diff(&schema).is_empty(), "{}", stored.diff(&schema));
    }
}

#[test]
fn the_command_line_prints_the_export() {
    let loader = Proxy::loader().args_from(["proxy", "--config-docs", "schema"]);
    assert_eq!(
        loader.load().unwrap_err().to_string(),
        Proxy::schema().export()
    );
}

fn release(default: u16, doc: &str) -> Schema {
    Schema::builder("App")
        .define(KeyDef::of::<u16>("port").default(default).doc(doc))
        .build()
        .unwrap()
}

#[test]
fn assert_compatible_fails_on_any_difference_until_the_snapshot_is_updated() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("schemas/app.json");
    // An update needs a variable, so each check runs in a process of its own.
    let check = |default: u16, doc: &str, update: &str| {
        let output = std::process::Command::new(std::env::current_exe().unwrap())
            .args([
                "--ignored",
                "--nocapture",
                "checks_the_snapshot_that_its_variables_name",
            ])
            .envs([
                ("PORT", &*default.to_string()),
                ("DOC", doc),
                ("CONFIG_DEF_UPDATE", update),
            ])
            .env("SNAPSHOT", &path)
            .output()
            .unwrap();
        (!output.status.success()).then(|| String::from_utf8(output.stderr).unwrap())
    };
    assert!(
        check(80, "", "")
            .unwrap()
            .contains("no such snapshot. To make it, run this test with CONFIG_DEF_UPDATE=1")
    );
    assert_eq!(check(80, "", "1"), None);
    assert_eq!(check(80, "", ""), None);
    assert!(
        check(81, "", "")
            .unwrap()
            .contains("port: The default changes from `80` to `81`.")
    );
    assert!(
        check(80, "The port.", "")
            .unwrap()
            .contains("No input is affected.")
    );

    std::fs::write(&path, release(80, "").export().replace('\n', "\r\n")).unwrap();
    assert_eq!(check(80, "", ""), None);
}

#[test]
#[ignore = "the test above runs it"]
fn checks_the_snapshot_that_its_variables_name() {
    if let [Ok(port), Ok(doc), Ok(path)] = ["PORT", "DOC", "SNAPSHOT"].map(std::env::var) {
        release(port.parse().unwrap(), &doc).assert_compatible(path);
    }
}
