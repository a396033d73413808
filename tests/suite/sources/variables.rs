//! Variables that fields name, service links, `NAME_FILE` and quotes.

use super::{clean, refused, warned, write};
use config_def::{ConfigDef, Deferred, Loader, Secret, Unknown};
use std::collections::BTreeMap;

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    #[config(default = 8080)]
    port: u16,
    #[config(default = 1, env = "REDIS_SERVICE_PORT")]
    redis_port: u16,
    #[config(default = "west")]
    region: String,
    #[config(env = "DATABASE_URL")]
    url: Option<String>,
    #[config(env = "DB_PASSWORD")]
    password: Option<Secret<String>>,
    #[config(default, env = "LABELS")]
    labels: BTreeMap<String, String>,
}

/// The variables as the environment, and as a `.env` file.
fn both<T: ConfigDef>(variables: &[(&str, &str)]) -> [Loader<T>; 2] {
    let lines = variables
        .iter()
        .map(|(name, value)| format!("{name}={value}\n"));
    [
        T::loader().env_from(variables),
        T::loader().text(".env", lines.collect::<String>()),
    ]
}

#[test]
fn a_variable_that_a_field_names_is_read_even_if_it_is_a_service_link() {
    for loader in both::<App>(&[
        ("REDIS_SERVICE_PORT", "6379"),
        ("REDIS_PORT_6379_TCP", "tcp://192.0.2.7:6379"),
    ]) {
        assert_eq!(clean(loader).redis_port, 6379);
    }
}

#[test]
fn service_links_also_come_as_sctp() {
    for loader in both::<App>(&[
        ("APP_PORT", "sctp://192.0.2.7:9"),
        ("APP_PORT_9_SCTP", "sctp://192.0.2.7:9"),
        ("APP_PORT_9_SCTP_PROTO", "sctp"),
    ]) {
        assert_eq!(warned(loader, "Kubernetes service links").port, 8080);
    }
}

#[test]
fn the_case_of_a_named_variable_counts_except_on_windows() {
    let app = clean(App::loader().env_from([("database_url", "x")]));
    assert_eq!(app.url.is_some(), cfg!(windows));
}

#[test]
fn a_named_variable_also_has_its_entries_and_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = write(folder.path(), "password", "tulip\n");
    for loader in both::<App>(&[
        ("LABELS_ZONE", "a"),
        ("DB_PASSWORD_FILE", path.to_str().unwrap()),
    ]) {
        let app = clean(loader);
        assert_eq!(
            (&*app.labels["zone"], &**app.password.unwrap().expose()),
            ("a", "tulip")
        );
    }
}

#[test]
fn name_file_of_a_key_that_is_no_secret_warns_that_it_is_not_read() {
    for name in ["APP_REGION_FILE", "DATABASE_URL_FILE"] {
        for loader in both::<App>(&[(name, "/run/secrets/a")]) {
            let app = warned(loader.clone(), "The file is not read");
            assert_eq!((&*app.region, app.url), ("west", None));
            refused(loader.clone().unknown_keys(Unknown::Error), name);
            clean(loader.ignore("*_FILE"));
        }
    }
    for loader in both::<App>(&[
        ("DATABASE_URL_FILE", "a"),
        ("DATABASE_URL", "x"),
        ("APP_PORT_FILE", ""),
    ]) {
        assert_eq!(clean(loader).url.unwrap(), "x");
    }
}

#[test]
fn quotes_around_a_variable_stay_with_a_warning() {
    for text in ["\"east\"", "'east'", "“east”"] {
        let loader = App::loader().env_from([("APP_REGION", text)]);
        assert_eq!(
            warned(loader, "APP_REGION has quotes around it").region,
            text
        );
    }
    for (text, right) in [("\"a\" or \"b\"", "\"a\" or \"b\""), ("\"\"", "")] {
        assert_eq!(
            clean(App::loader().env_from([("APP_REGION", text)])).region,
            right
        );
    }
    clean(
        App::loader()
            .env_from([("APP_JAVA_OPTS", "\"-Xmx1g\"")])
            .ignore("APP_*_OPTS"),
    );
    let app = App::loader()
        .env_from([("DB_PASSWORD", "'tulip'")])
        .resolve()
        .unwrap();
    assert!(!app.warnings()[0].to_string().contains("tulip"));
}

#[test]
fn of_the_variables_that_a_field_names_the_first_that_is_set_wins() {
    #[derive(ConfigDef)]
    struct Editor {
        #[config(env = "TOOL_EDITOR", env = "VISUAL", env = "EDITOR")]
        editor: String,
    }
    for (variables, right) in [
        (
            &[("EDITOR", "ed"), ("VISUAL", "vi"), ("TOOL_EDITOR", "hx")][..],
            "hx",
        ),
        (
            &[("TOOL_EDITOR", ""), ("VISUAL", "vi"), ("EDITOR", "ed")],
            "vi",
        ),
        (&[("VISUAL", ""), ("EDITOR", "ed")], "ed"),
    ] {
        for loader in both::<Editor>(variables) {
            assert_eq!(clean(loader).editor, right);
        }
    }
}

#[test]
fn a_variable_below_a_prefix_override_follows_the_rules_of_its_key() {
    let loader = App::loader().prefix_override(["inner"]);
    let unset = "APP_INNER_REGION=${NO_SUCH_VARIABLE}";
    refused(loader.clone().text(".env", unset), "NO_SUCH_VARIABLE");
    let quoted = [("APP_INNER_REGION", "'east'")];
    warned(loader.clone().env_from(quoted), "quotes");
    let bare = loader.env_prefix("").env_from([("INNER_REGION", "east")]);
    assert_eq!(clean(bare).region, "east");
}

#[derive(Debug, ConfigDef)]
struct Peer {
    #[config(default = "north")]
    host: String,
}

#[test]
fn an_unset_name_in_the_json_of_a_whole_entry_is_an_error() {
    #[derive(Debug, ConfigDef)]
    #[config(env_prefix = "APP")]
    struct Cluster {
        #[config(default)]
        peers: BTreeMap<String, Peer>,
    }
    let line = r#"APP_PEERS_A={"host":"${NO_SUCH_VARIABLE}"}"#;
    refused(Cluster::loader().text(".env", line), "NO_SUCH_VARIABLE");
}

#[test]
fn two_quotes_give_the_key_of_a_plugin_the_empty_text() {
    #[derive(Debug, ConfigDef)]
    #[config(env_prefix = "APP")]
    struct Host {
        peer: Deferred,
    }
    for (value, host) in [("\"\"", ""), ("", "north")] {
        for loader in both::<Host>(&[("APP_PEER_HOST", value)]) {
            assert_eq!(clean(loader).peer.load::<Peer>().unwrap().host, host);
        }
    }
}

#[test]
fn a_variable_gives_a_whole_entry_inside_an_entry() {
    #[derive(Debug, ConfigDef)]
    struct Zone {
        peers: BTreeMap<String, Peer>,
    }
    #[derive(Debug, ConfigDef)]
    #[config(env_prefix = "APP")]
    struct World {
        zones: BTreeMap<String, Zone>,
    }
    let loader = World::loader().env_from([("APP_ZONES_FAR_EAST_PEERS_A", r#"{"host":"south"}"#)]);
    assert_eq!(
        clean(loader.clone()).zones["far_east"].peers["a"].host,
        "south"
    );
    let known = loader.text("a.yaml", "zones: {Far-East: {peers: {a: {}}}}");
    assert_eq!(clean(known).zones["Far-East"].peers["a"].host, "south");
}
