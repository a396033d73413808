//! `${NAME}` and `${NAME:-text}` outside `.env` files.

use super::{clean, refused, warned};
use config_def::{ConfigDef, Loader, Secret};
use std::collections::BTreeMap;

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    host: Option<String>,
    password: Option<Secret<String>>,
    #[config(default)]
    client: BTreeMap<String, String>,
}

fn yaml(key: &str, value: &str) -> Loader<App> {
    App::loader()
        .env_from([("DB_HOST", "alpha"), ("EMPTY", ""), ("lower", "x")])
        .text("a.yaml", format!("{key}: '{value}'"))
}

#[test]
fn a_name_in_capitals_reads_its_variable() {
    for (written, right) in [
        ("${DB_HOST}", "alpha"),
        ("${DB_HOST:-localhost}", "alpha"),
        ("${NONE:-localhost}:${EMPTY:-80}", "localhost:80"),
        (
            "${lower} ${1} $DB_HOST $${DB_HOST}",
            "${lower} ${1} $DB_HOST ${DB_HOST}",
        ),
    ] {
        assert_eq!(
            clean(yaml("host", written).references()).host.unwrap(),
            right
        );
    }
    assert_eq!(
        clean(yaml("client.a", "${DB_HOST}").references()).client["a"],
        "alpha"
    );
    let app = yaml("host", "${DB_HOST}").references().resolve().unwrap();
    assert!(!app.explain().contains("alpha"));
}

#[test]
fn a_name_that_cannot_be_read_is_an_error() {
    refused(yaml("host", "${NONE}").references(), "NONE is not set");
    refused(yaml("password", "${NONE}").references(), "NONE is not set");
    refused(
        yaml("host", "${NONE:-${DB_HOST}}").references(),
        "holds another reference",
    );
    let confined = yaml("host", "${DB_HOST}")
        .references()
        .confine_variables(["APP_*"]);
    refused(confined, "does not let references read");
}

#[test]
fn braces_in_a_fallback_balance() {
    for written in ["${env:R:-/a/{id}/b}", "${R:-/a/{id}/b}"] {
        assert_eq!(
            clean(yaml("host", written).references()).host.unwrap(),
            "/a/{id}/b"
        );
    }
    let written = "${env:DB_HOST:-/a/{id}/b}/{c}";
    assert_eq!(
        clean(yaml("host", written).references()).host.unwrap(),
        "alpha/{c}"
    );
    refused(yaml("host", "${env:R:-{a}").references(), "no closing }");
}

#[test]
fn with_references_off_a_declared_key_of_a_file_that_is_one_reference_warns() {
    for written in ["${DB_HOST}", "${DB_HOST:-localhost}"] {
        assert_eq!(
            warned(yaml("host", written), ".references()").host.unwrap(),
            written
        );
        assert_eq!(clean(yaml("client.a", written)).client["a"], written);
        assert_eq!(
            clean(App::loader().env_from([("APP_HOST", written)]))
                .host
                .unwrap(),
            written
        );
    }
    for written in ["echo ${DB_HOST}", "${lower}"] {
        assert_eq!(clean(yaml("host", written)).host.unwrap(), written);
    }
}

#[test]
fn a_fallback_without_its_colon_warns() {
    let app = warned(yaml("host", "${DB_HOST-a}").references(), "${NAME:-TEXT}");
    assert_eq!(app.host.unwrap(), "${DB_HOST-a}");
}

#[test]
fn references_false_keeps_a_shell_snippet_as_it_is() {
    #[derive(ConfigDef)]
    struct Job {
        #[config(references = false)]
        script: Vec<String>,
    }
    for written in ["${HOME}", "echo ${NONE:-x} ${env:A} $${B} ${a:1}"] {
        let loader = Job::loader().text("a.yaml", format!("script: ['{written}']"));
        assert_eq!(clean(loader.clone()).script, [written]);
        assert_eq!(clean(loader.references()).script, [written]);
    }
}

#[test]
fn an_unresolved_shorthand_warns_once() {
    #[derive(Debug, ConfigDef)]
    #[config(shorthand = after)]
    struct Expiry {
        after: String,
    }
    #[derive(Debug, ConfigDef)]
    struct Cache {
        expiry: Expiry,
    }
    let cache = warned(Cache::loader().text("a.yaml", "expiry: ${X}"), "reference");
    assert_eq!(cache.expiry.after, "${X}");
}
