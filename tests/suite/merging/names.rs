//! How keys and variables are spelled, and what becomes of those that the schema lacks.

use config_def::{ConfigDef, Layer, Loader, Problem, ProblemKind, Secret, Unknown};
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted", env_prefix = "APP")]
struct App {
    #[config(default = 1, env = "PORT")]
    port: u16,
    #[config(default = 0)]
    retries: u32,
    #[config(default = 0)]
    retries_max: u32,
    #[config(default = "1s", alias = "timeout.secs", deprecated_alias = "wait")]
    timeout_ms: Duration,
    #[config(deprecated = "it has no effect")]
    turbo: Option<bool>,
    #[config(alias = "database")]
    db: Db,
    #[config(default)]
    client: BTreeMap<String, String>,
    #[config(default)]
    listener: BTreeMap<String, Listener>,
    #[config(default)]
    peers: Vec<String>,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Db {
    #[config(default = 4)]
    pool_size: u32,
    #[config(env = "PGPASSWORD")]
    password: Option<Secret<String>>,
    #[config(default)]
    options: BTreeMap<String, u32>,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Listener {
    #[config(default = 0)]
    port: u16,
    #[config(default = 0)]
    tls_port: u16,
}

fn env(variables: &[(&str, &str)]) -> Loader<App> {
    App::loader().env_from(variables.iter().copied())
}

fn messages(problems: &[Problem]) -> Vec<&str> {
    problems.iter().map(Problem::message).collect()
}

#[test]
fn a_declared_key_matches_in_any_case_with_any_separators() {
    let loaders = [
        App::loader().key_values(["DB-POOL--size=9"]),
        App::loader().key_values(["database.pool.size=9"]),
        App::loader().text("a.toml", "[db.Pool]\nsize = 9"),
        App::loader().text("a.json", r#"{"Database": {"pool-size": 9}}"#),
        App::loader().text("a.yaml", "db.pool: {size: 9}"),
        env(&[("APP_DB_POOL_SIZE", "9")]),
        env(&[("APP_DB__POOL_SIZE", "9")]),
        env(&[("X_DB_POOL_SIZE", "9"), ("APP_DB_POOL_SIZE", "1")]).env_prefix("X_"),
    ];
    for loader in loaders {
        let app = loader.resolve().unwrap();
        assert_eq!((app.db.pool_size, app.warnings().len()), (9, 0));
    }
    assert!(App::loader().key_values(["db.poolsize=9"]).load().is_err());
}

#[test]
fn a_key_can_be_the_start_of_another() {
    let app = App::loader()
        .text("a.toml", "retries = 2")
        .text("b.toml", "[retries]\nmax = 9")
        .load()
        .unwrap();
    assert_eq!((app.retries, app.retries_max), (2, 9));
}

#[test]
fn an_alias_merges_by_priority_and_brings_its_own_unit() {
    let app = App::loader()
        .text("a.ini", "timeout.ms=5")
        .key_values(["timeout.secs=5"])
        .load()
        .unwrap();
    assert_eq!(app.timeout_ms, Duration::from_secs(5));
    let error = App::loader().key_values(["wait=5"]).load().unwrap_err();
    assert!(
        error.problems()[0].message().contains("needs a unit"),
        "{error}"
    );
}

#[test]
fn a_declared_unit_holds_under_every_name() {
    #[derive(ConfigDef)]
    struct Job {
        #[config(unit = "s", alias = "pause.ms")]
        pause: Duration,
    }
    let job = Job::loader().key_values(["pause.ms=2"]).load().unwrap();
    assert_eq!(job.pause, Duration::from_secs(2));
}

#[test]
fn deprecated_names_and_keys_warn_when_a_user_sets_them() {
    let app = App::loader()
        .key_values(["wait=2s", "turbo=on"])
        .resolve()
        .unwrap();
    assert_eq!(app.timeout_ms, Duration::from_secs(2));
    assert_eq!(
        messages(app.warnings()),
        [
            "wait is a deprecated name. Use timeout.ms instead.",
            "turbo is deprecated: it has no effect"
        ]
    );
    assert!(
        App::loader()
            .defaults([("wait", "2s"), ("turbo", "on")])
            .resolve()
            .unwrap()
            .warnings()
            .is_empty()
    );
}

#[test]
fn two_spellings_with_different_values_in_one_source_are_an_error() {
    let conflicts = [
        App::loader().text("a.properties", "db.pool.size=1\ndb.pool_size=2"),
        App::loader().text("a.toml", "'db.pool_size' = 1\n[db]\npool_size = 2"),
        App::loader().text("a.yaml", "peers: [a]\nPEERS: [b]"),
        App::loader().key_values(["timeout.ms=5", "timeout.secs=5"]),
        env(&[("APP_PORT", "1"), ("PORT", "2")]),
    ];
    for loader in conflicts {
        let error = loader.load().unwrap_err();
        assert_eq!(
            error
                .problems()
                .iter()
                .map(Problem::kind)
                .collect::<Vec<_>>(),
            [ProblemKind::Conflict],
            "{error}"
        );
    }
    let same = App::loader()
        .text(
            "a.yaml",
            "peers: [a]\nPEERS: [a]\ntimeout.ms: 5s\ntimeout.secs: 5s",
        )
        .env_from([("APP_PORT", "2"), ("PORT", "2")]);
    assert!(same.resolve().unwrap().warnings().is_empty());
}

#[test]
fn a_repeated_pair_overrides_without_a_warning() {
    let app = App::loader()
        .key_values(["port=2", "port=3"])
        .resolve()
        .unwrap();
    assert_eq!((app.port, app.warnings().len()), (3, 0));
}

#[test]
fn a_variable_finds_the_entry_that_a_weaker_layer_has() {
    let file = "client: {Sasl-Mode: a}\nlistener: {Edge-TLS: {}}";
    let app = env(&[
        ("APP_CLIENT_SASL_MODE", "b"),
        ("APP_LISTENER_EDGE_TLS_PORT", "1"),
    ])
    .text("a.yaml", file)
    .load()
    .unwrap();
    assert_eq!(app.client, [("Sasl-Mode".into(), "b".into())].into());
    assert_eq!(
        app.listener,
        [(
            "Edge-TLS".into(),
            Listener {
                port: 1,
                tls_port: 0
            }
        )]
        .into()
    );
}

#[test]
fn a_variable_that_fits_two_entries_is_an_error() {
    let cases = [
        ("client: {a.b: 1, A_B: 2}", "APP_CLIENT_A_B"),
        (
            "listener: {edge: {}, edge_tls: {}}",
            "APP_LISTENER_EDGE_TLS_PORT",
        ),
    ];
    for (file, variable) in cases {
        let error = env(&[(variable, "1")])
            .text("a.yaml", file)
            .load()
            .unwrap_err();
        assert!(
            error.problems()[0]
                .message()
                .starts_with(&format!("{variable} could mean the entry ")),
            "{error}"
        );
    }
}

#[test]
fn a_new_entry_is_what_the_longest_declared_suffix_leaves() {
    let app = env(&[
        ("APP_LISTENER_EDGE_TLS_PORT", "1"),
        ("APP_LISTENER_MY__LAN_PORT", "2"),
        ("APP_DB_OPTIONS_MAX__AGE", "3"),
    ])
    .load()
    .unwrap();
    let listeners = [
        (
            "edge".into(),
            Listener {
                port: 0,
                tls_port: 1,
            },
        ),
        (
            "my_lan".into(),
            Listener {
                port: 2,
                tls_port: 0,
            },
        ),
    ];
    assert_eq!(
        (app.listener, app.db.options),
        (listeners.into(), [("max_age".into(), 3)].into())
    );
}

#[test]
fn in_a_dotted_struct_variables_follow_kafkas_container_rule() {
    let app = env(&[
        ("APP_CLIENT_A_B", "1"),
        ("APP_CLIENT_A__B", "2"),
        ("APP_CLIENT_A___B", "3"),
    ])
    .load()
    .unwrap();
    assert_eq!(app.client.keys().collect::<Vec<_>>(), ["a-b", "a.b", "a_b"]);
}

#[test]
fn an_unknown_variable_is_an_error_only_when_one_edit_makes_it_real() {
    for (wrong, right) in [
        ("APP_PROT", "APP_PORT"),
        ("APP_DB_POOLSIZE", "APP_DB_POOL_SIZE"),
        ("APP_LISTENER_A_PROT", "APP_LISTENER_A_PORT"),
    ] {
        let error = env(&[(wrong, "1")]).load().unwrap_err();
        assert_eq!(
            (error.problems()[0].key(), error.problems()[0].suggestion()),
            (Some(wrong), Some(right))
        );
    }
    let app = env(&[
        ("APP_VERSION", "1"),
        ("APP_LISTENER_A_COLOUR", "1"),
        ("APPLE", "1"),
        ("OTHER_PROT", "1"),
    ])
    .resolve()
    .unwrap();
    assert_eq!(
        messages(app.warnings()),
        [
            "Unknown variable APP_VERSION.",
            "Unknown variable APP_LISTENER_A_COLOUR."
        ]
    );
    assert!(app.listener.is_empty());
}

#[test]
fn the_loader_decides_what_unknown_keys_do() {
    let loader = env(&[("APP_HEAP_OPTS", "1")]).text("a.toml", "prot = 1\n[other.tool]\nx = 1");
    assert_eq!(loader.load().unwrap_err().problems().len(), 2);
    assert_eq!(
        loader
            .clone()
            .unknown_keys(Unknown::Error)
            .load()
            .unwrap_err()
            .problems()
            .len(),
        3
    );
    assert_eq!(
        loader
            .clone()
            .unknown_keys(Unknown::Warn)
            .resolve()
            .unwrap()
            .warnings()
            .len(),
        3
    );
    assert!(
        loader
            .clone()
            .unknown_keys(Unknown::Ignore)
            .resolve()
            .unwrap()
            .warnings()
            .is_empty()
    );
    let error = loader
        .ignore("APP_*_OPTS")
        .ignore("other.*")
        .load()
        .unwrap_err();
    assert_eq!(
        (messages(error.problems()), error.warnings().len()),
        (vec!["Unknown key prot."], 0)
    );
}

#[test]
fn schema_keys_and_yaml_anchors_are_no_unknown_keys() {
    let text =
        "$schema: x\nx-base: &base {port: 5}\nx-all:\n  one: &one 1\n<<: *base\nretries: *one";
    let app = App::loader().text("a.yaml", text).load().unwrap();
    assert_eq!((app.port, app.retries), (5, 1));
}

#[test]
fn a_key_in_the_wrong_section_is_offered_its_place() {
    let error = App::loader()
        .text("a.toml", "pool_size = 1")
        .load()
        .unwrap_err();
    assert_eq!(error.problems()[0].suggestion(), Some("db.pool_size"));
}

#[test]
fn a_report_says_how_sections_and_profiles_are_written() {
    let report = |name, text| {
        App::loader()
            .text(name, text)
            .load()
            .unwrap_err()
            .to_string()
    };
    assert!(report("a.properties", "[db]").contains("a properties file has no [sections]"));
    assert!(report("a.toml", "[profile.ci]\nport = 1").contains("did you mean profiles.ci.port?"));
    assert!(report("a.toml", "[db]\nretries = 1").contains("retries stands in no section"));
}

#[cfg(unix)]
#[test]
fn only_our_own_variables_need_to_be_unicode() {
    use std::ffi::OsString;
    use std::os::unix::ffi::OsStringExt;
    let bad = || OsString::from_vec(vec![b'x', 0xff]);
    assert!(
        App::loader()
            .env_from([(bad(), bad()), ("OTHER".into(), bad())])
            .load()
            .is_ok()
    );
    let error = App::loader()
        .env_from([("APP_CLIENT_A", bad())])
        .load()
        .unwrap_err();
    assert!(
        error.problems()[0]
            .message()
            .ends_with("It is not valid Unicode.")
    );
}

#[test]
fn a_secret_can_come_from_the_file_that_a_variable_names() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "tulip\n\n").unwrap();
    let path = file.path().to_str().unwrap();
    for name in ["APP_DB_PASSWORD_FILE", "PGPASSWORD_FILE"] {
        assert_eq!(
            env(&[(name, path)])
                .load()
                .unwrap()
                .db
                .password
                .unwrap()
                .expose(),
            "tulip\n"
        );
    }
    let both = env(&[("APP_DB_PASSWORD_FILE", path), ("APP_DB_PASSWORD", "x")])
        .load()
        .unwrap_err();
    assert_eq!(both.problems()[0].kind(), ProblemKind::Conflict);
    assert_eq!(
        env(&[("APP_PORT_FILE", path)])
            .resolve()
            .unwrap()
            .warnings()[0]
            .kind(),
        ProblemKind::UnknownKey
    );
    assert!(
        App::loader()
            .pairs(Layer::File, [("db.password.file", path)])
            .load()
            .is_err()
    );
}

#[test]
fn kubernetes_service_links_are_skipped_with_one_warning() {
    let links = [
        ("APP_DB_PORT", "tcp://192.0.2.7:5432"),
        ("APP_DB_PORT_5432_TCP", "tcp://192.0.2.7:5432"),
        ("APP_DB_PORT_5432_TCP_ADDR", "192.0.2.7"),
        ("APP_DB_SERVICE_HOST", "192.0.2.7"),
        ("APP_PORT_53_UDP", "udp://192.0.2.8:53"),
        ("APP_PORT", "7"),
    ];
    let app = env(&links).resolve().unwrap();
    assert_eq!((app.port, app.warnings().len()), (7, 1));
    assert!(env(&[("APP_PORT", "tcp://192.0.2.7:1")]).load().is_err());
}

#[derive(Debug, ConfigDef)]
struct Unprefixed {
    #[config(env, default = 0)]
    log_level: u8,
    #[config(default = 0)]
    port: u16,
    #[config(env = "POLL_SECS")]
    poll: Option<Duration>,
    home: Listener,
    #[config(flatten)]
    rest: BTreeMap<String, String>,
}

#[test]
fn without_a_prefix_only_env_fields_are_read_and_an_empty_one_reads_bare_names() {
    let loader = Unprefixed::loader().env_from([
        ("LOG_LEVEL", "1"),
        ("PORT", "2"),
        ("POLL_SECS", "3"),
        ("HOME", "/h"),
        ("HOME_PORT", "4"),
        ("PROT", "5"),
    ]);
    let app = loader.resolve().unwrap();
    assert_eq!(
        (app.log_level, app.port, app.poll, app.home.port),
        (1, 0, Some(Duration::from_secs(3)), 0)
    );
    let app = loader.env_prefix("").resolve().unwrap();
    assert_eq!(
        (
            app.log_level,
            app.port,
            app.home.port,
            app.rest.len(),
            app.warnings().len()
        ),
        (1, 2, 4, 0, 0)
    );
}

#[test]
fn an_environment_that_can_set_nothing_is_an_error() {
    assert_eq!(
        Listener::loader().env().load().unwrap_err().problems()[0].kind(),
        ProblemKind::Schema
    );
}

#[test]
fn a_missing_key_says_each_way_that_this_loader_takes_it() {
    #[derive(Debug, ConfigDef)]
    #[config(env_prefix = "APP")]
    struct Needy {
        #[config(flag)]
        user_name: String,
    }
    let help = |loader: Loader<Needy>| loader.load().unwrap_err().to_string();
    assert_eq!(
        help(Needy::loader()),
        "error: Missing value: user_name is required."
    );
    let all = Needy::loader()
        .text("a.toml", "")
        .env_from([("A", "b")])
        .args_from(["app"]);
    assert!(help(all.clone()).ends_with("write user_name in a file, or set the variable APP_USER_NAME, or pass --user-name, or pass --set user_name=VALUE"));
    assert!(help(all.legacy_order("*", [Layer::Flag])).ends_with("help: pass --user-name"));
    assert_eq!(
        Needy::loader()
            .defaults([("user_name", "x")])
            .load()
            .unwrap()
            .user_name,
        "x"
    );
}

#[test]
fn the_start_of_a_key_with_nothing_below_it_is_not_unknown() {
    for text in ["db.pool:", "db.pool: {}"] {
        let app = App::loader().text("a.yaml", text).load().unwrap();
        assert_eq!(app.db.pool_size, 4);
    }
}
