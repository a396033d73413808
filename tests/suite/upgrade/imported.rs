//! Loads through imported schemas, against those of the structs.

use crate::export::samples::Proxy;
use config_def::{ConfigDef, Loader, Schema, Secret, Value};
use std::collections::BTreeMap;

fn imported<T: ConfigDef>(loader: &Loader<T>) -> Loader<Value> {
    Schema::import(&loader.schema().export()).unwrap().loader()
}

#[test]
fn declared_checks_give_the_report_of_the_struct() {
    let file = "
        log.level = 'trace'
        listen = 'localhost'
        retries = 10
        deadline.ms = '2h'
        body.limit = '2M'
        encodings = ['gzip', 'zip']
        pipelining = true
        upstreams = [{prot = 1}]
        client.eu.rate = 0.1
        cache = {type = 'disc'}
        tls.key.pin = 'tulip'";
    let of_struct = Proxy::loader().text("proxy.toml", file).load().unwrap_err();
    let of_import = imported(&Proxy::loader())
        .text("proxy.toml", file)
        .load()
        .unwrap_err();
    assert_eq!(of_import.to_string(), of_struct.to_string());
    assert_eq!(of_import.problems().len(), 12);
}

#[test]
fn a_loaders_prefix_includes_profiles_and_ignored_names_come_along() {
    #[derive(ConfigDef)]
    #[allow(dead_code)]
    struct Tool {
        jobs: u8,
        depth: u8,
        name: String,
        profile: Option<String>,
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("base.toml"), "jobs = 1\ndepth = 2").unwrap();
    let path = folder.path().join("tool.toml");
    std::fs::write(
        &path,
        "include = 'base.toml'\nx-note = 1\n[profiles.ci]\njobs = 8",
    )
    .unwrap();

    let loader = Tool::loader()
        .env_prefix("TOOL")
        .includes("include")
        .ignore("x-*");
    let loader = loader.profile_from("profile").defaults([("name", "tool")]);
    let variables = [("TOOL_PROFILE", "ci")];
    let of_import = imported(&loader)
        .file(&path)
        .env_from(variables)
        .resolve()
        .unwrap();
    assert_eq!(
        of_import.explain(),
        loader
            .file(&path)
            .env_from(variables)
            .resolve()
            .unwrap()
            .explain()
    );
    assert_eq!(of_import.pairs().get("jobs"), Some("8"));
}

#[derive(Clone, ConfigDef)]
struct Login {
    user: String,
    #[config(length = 8..=8)]
    password: String,
}

fn login() -> Login {
    Login {
        user: "root".into(),
        password: "daffodil".into(),
    }
}

#[derive(ConfigDef)]
#[allow(dead_code)]
struct Guarded {
    #[config(default = 1234)]
    pin: Secret<u16>,
    #[config(default = login())]
    login: Login,
    #[config(default = Some(login()))]
    fallback: Option<Login>,
    #[config(default = BTreeMap::from([("a".into(), "tulip".into())]))]
    headers: BTreeMap<String, String>,
    #[config(default = vec![login()], merge = append)]
    others: Vec<Login>,
    #[config(default = 4, default_doc = "one for each core")]
    workers: u8,
    token: String,
}

#[test]
fn a_withheld_default_counts_as_given_and_leaves_the_rest_of_its_section() {
    let loader = imported(&Guarded::loader().defaults([("token", "tulip")]));
    let explained = loader.resolve().unwrap().explain();
    for line in [
        "pin = [hidden]",
        "login.user = root",
        "login.password = [hidden]",
        "fallback.user = root",
        "token = [hidden]",
    ] {
        assert!(explained.contains(line), "{explained}");
    }
    let file = "{pin: 1, login: {user: ann}, headers: {b: x}, others: [{user: bo, password: eight888}], token: x}";
    let resolved = loader.clone().text("app.yaml", file).resolve().unwrap();
    assert_eq!(
        (resolved.pairs().get("login.user"), resolved.warnings()),
        (Some("ann"), &[][..])
    );
    assert_eq!(
        loader
            .key_values(["login.password=short"])
            .load()
            .unwrap_err()
            .problems()
            .len(),
        1
    );
}

#[test]
fn a_partial_import_requires_no_key_and_checks_the_rest() {
    let loader = Schema::import_partial(&Proxy::schema().export())
        .unwrap()
        .loader();
    let incomplete = "upstreams = [{port = 1}]\ntls.min.version = '1.3'\ncache.type = 'disk'";
    loader
        .clone()
        .text("proxy.toml", incomplete)
        .load()
        .unwrap();
    assert_eq!(
        loader
            .text("proxy.toml", "retries = 10")
            .load()
            .unwrap_err()
            .problems()
            .len(),
        1
    );
}

#[test]
fn a_serde_type_keeps_its_exact_names() {
    #[derive(Debug, ConfigDef)]
    #[config(serde)]
    #[allow(dead_code)]
    struct Moved {
        max_count: Option<u8>,
    }
    let of_struct = Moved::loader()
        .text("app.toml", "max-count = 1")
        .load()
        .unwrap_err();
    let of_import = imported(&Moved::loader())
        .text("app.toml", "max-count = 1")
        .load()
        .unwrap_err();
    assert_eq!(of_import.to_string(), of_struct.to_string());
}

#[test]
fn parsed_names_and_strums_spellings_are_named_as_unchecked() {
    #[derive(strum::EnumString, strum::VariantNames)]
    enum Level {
        #[strum(serialize = "warning", serialize = "warn")]
        Warn,
    }
    #[derive(ConfigDef)]
    #[allow(dead_code)]
    struct Router {
        names: BTreeMap<String, u8>,
        ports: BTreeMap<u16, String>,
        nested: BTreeMap<String, BTreeMap<u16, Target>>,
        levels: Vec<Level>,
    }
    #[derive(ConfigDef)]
    #[allow(dead_code)]
    struct Target {
        host: String,
    }
    assert_eq!(Router::schema().unchecked_keys(), [""; 0]);
    let schema = imported(&Router::loader()).schema();
    assert_eq!(
        schema.unchecked_keys(),
        ["ports", "nested.<name>", "levels"]
    );
    assert_eq!(schema.export(), Router::loader().schema().export());
}

#[test]
fn serdes_rule_for_a_flattened_option_comes_along() {
    #[derive(Debug, ConfigDef)]
    #[config(serde)]
    #[allow(dead_code)]
    struct Server {
        #[serde(flatten)]
        listen: Option<Listen>,
        #[serde(flatten)]
        pool: Option<Pool>,
    }
    #[derive(Debug, ConfigDef)]
    #[config(serde)]
    #[allow(dead_code)]
    struct Listen {
        port: u16,
    }
    #[derive(Debug, ConfigDef)]
    #[config(serde)]
    #[allow(dead_code)]
    struct Pool {
        size: Option<u8>,
    }
    let file = "port = '80'\nsize = '4'";
    let of_struct = Server::loader().text("a.toml", file).load().unwrap_err();
    let of_import = imported(&Server::loader()).text("a.toml", file).load();
    assert_eq!(of_import.unwrap_err().to_string(), of_struct.to_string());
    assert_eq!(of_struct.problems().len(), 2);
}

#[test]
fn the_checks_of_types_that_read_as_others_are_named_as_unchecked() {
    #[derive(ConfigDef)]
    #[config(validate = is_even)]
    struct Even(u8);
    fn is_even(even: &Even) -> Result<(), &'static str> {
        (even.0 & 1 == 0).then_some(()).ok_or("It is odd.")
    }
    #[derive(ConfigDef)]
    struct Before {
        even: u8,
        narrow: u32,
        wide: u8,
    }
    #[derive(ConfigDef)]
    struct After {
        even: Even,
        #[config(try_from = u32)]
        narrow: u8,
        #[config(from = u8)]
        wide: u32,
    }
    let text = After::schema().export();
    let imported = Schema::import(&text).unwrap();
    assert_eq!(imported.unchecked_keys(), ["even", "narrow"]);
    assert_eq!(imported.export(), text);
    assert!(After::schema().unchecked_keys().is_empty());

    let diff = Before::schema().diff(&imported);
    let keys: Vec<_> = diff.changes().iter().map(|change| change.key()).collect();
    assert_eq!(keys, ["even", "narrow"]);
    assert_eq!(diff.impact(), Some(config_def::Impact::Behaviour));
}

#[test]
fn the_value_of_an_expression_is_no_reference_after_an_import() {
    #[derive(ConfigDef)]
    #[allow(dead_code)]
    struct Computed {
        #[config(default = String::from("${env:BASE}/x"))]
        folder: String,
    }
    #[derive(ConfigDef)]
    #[allow(dead_code)]
    struct Literal {
        #[config(default = "${env:BASE}/x")]
        folder: String,
    }
    let [computed, literal] = [imported(&Computed::loader()), imported(&Literal::loader())];
    assert_eq!(Computed::schema().diff(&computed.schema()).impact(), None);
    let diff = literal.schema().diff(&computed.schema());
    assert_eq!(diff.impact(), Some(config_def::Impact::Behaviour));
    for (loader, wanted) in [(computed, "${env:BASE}/x"), (literal, "/base/x")] {
        let value = loader
            .references()
            .env_prefix("APP")
            .env_from([("BASE", "/base")])
            .load()
            .unwrap();
        assert_eq!(value.get("folder").and_then(Value::as_str), Some(wanted));
    }
}

#[test]
fn the_empty_path_of_an_expression_loads_after_an_import() {
    #[derive(ConfigDef)]
    #[allow(dead_code)]
    struct Site {
        #[config(default)]
        root: std::path::PathBuf,
    }
    let loader = imported(&Site::loader());
    assert_eq!(loader.resolve().unwrap().pairs().get("root"), Some(""));
    assert!(loader.key_values(["root="]).load().is_err());
}
