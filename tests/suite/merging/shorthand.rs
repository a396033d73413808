//! A section that may be written as the value of one of its keys.

use super::support::*;
use config_def::ConfigDef;
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    #[config(default = "10s")]
    timeout: Timeout,
    idle: Option<Timeout>,
    #[config(default)]
    steps: Vec<Timeout>,
    #[config(default)]
    named: BTreeMap<String, Timeout>,
    run: Option<Run>,
}

#[derive(Debug, ConfigDef)]
#[config(shorthand = period)]
struct Timeout {
    period: Duration,
    #[config(default = 0)]
    tries: u8,
}

#[derive(Debug, ConfigDef)]
#[config(shorthand = words)]
struct Run {
    words: Vec<String>,
    folder: Option<String>,
}

#[test]
fn a_value_goes_to_the_named_key_in_every_source() {
    for key in ["timeout", "idle", "named.a", "named.a_b"] {
        let mut loaders = as_typed(&App::loader(), &[(key, "60s")]);
        loaders.push(yaml(&[&format!("{key}: 60s")]));
        loaders.push(App::loader().text("a.properties", format!("{key}=60s")));
        for loader in loaders {
            assert_eq!(below(&clean(loader), key), "period=1m tries=0", "{key}");
        }
    }
    assert_eq!(
        below(&clean(App::loader()), "timeout"),
        "period=10s tries=0"
    );
}

#[test]
fn it_works_for_items_and_for_a_key_that_is_a_list() {
    let app = clean(yaml::<App>(&[
        "steps: [1s, {period: 2s, tries: 1}]\nrun: [a, b]",
        "run.folder: f",
    ]));
    assert_eq!(
        below(&app, "steps"),
        "0.period=1s 0.tries=0 1.period=2s 1.tries=1"
    );
    assert_eq!(below(&app, "run"), "folder=f words=a,b");
    assert_eq!(
        clean(App::loader().env_from([("APP_STEPS", "1s,2s")]))
            .steps
            .len(),
        2
    );
}

#[test]
fn layers_add_siblings_in_either_order() {
    for key in ["timeout", "idle", "named.a"] {
        let tries = format!("{key}.tries");
        let mut loaders = as_typed(&yaml::<App>(&[&format!("{key}: 5s")]), &[(&tries, "2")]);
        loaders.extend(as_typed(
            &yaml(&[&format!("{key}: {{period: 1s, tries: 2}}")]),
            &[(key, "5s")],
        ));
        loaders.extend(as_typed(&App::loader(), &[(key, "5s"), (&tries, "2")]));
        loaders.extend(as_typed(
            &App::loader(),
            &[(key, r#"{"period":"5s","tries":2}"#)],
        ));
        for loader in loaders {
            assert_eq!(below(&clean(loader), key), "period=5s tries=2", "{key}");
        }
    }
    assert_eq!(
        below(&clean(yaml::<App>(&["timeout.tries: 2"])), "timeout"),
        "period=10s tries=2"
    );
}

#[test]
fn null_and_an_empty_variable_are_no_shorthand() {
    let base = yaml::<App>(&["idle: 5s\nnamed.a: 5s"]);
    for loader in as_typed(&base, &[("idle", "null"), ("named.a", "null")]) {
        let app = clean(loader);
        assert!(app.idle.is_none() && app.named.is_empty());
    }
    for loader in as_variables(&base, &[("idle", ""), ("named.a", ""), ("named.b", "")]) {
        assert_eq!(clean(loader).pairs(), clean(base.clone()).pairs());
    }
    let run = yaml::<App>(&["run: [a]"]).env_from([("APP_RUN", "")]);
    assert_eq!(below(&warned(run, &["APP_RUN is empty"]), "run"), "words=a");
}

#[test]
fn mistakes_name_the_full_key() {
    refused(yaml::<App>(&["timeout: soon"]), &["timeout.period"]);
    refused(
        App::loader().text("a.properties", "idle=1s\nidle.period=2s"),
        &["idle.period"],
    );
    refused(
        yaml::<App>(&["named: {a: {tries: 1}}"]),
        &["named.a.period is required"],
    );
}
