//! Hiding by look, measured from both sides: credentials stay hidden, and ordinary values show.

use super::credentials::Credential;
use super::support::said;
use config_def::{ConfigDef, Format};
use config_def_tests::{data, rows, shared};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};

/// No name here gives a reason to hide anything.
#[derive(ConfigDef)]
struct Job {
    target: Option<String>,
    command: Option<Vec<String>>,
    workers: Option<u8>,
}

/// The same 1,000 credentials each time.
fn credentials() -> Vec<Credential> {
    let mut random = fastrand::Rng::with_seed(12);
    (0..1_000)
        .map(|_| Credential::generate(&mut random))
        .collect()
}

fn key_of(credential: &Credential) -> &'static str {
    if credential.value.is_array() {
        "command"
    } else {
        "target"
    }
}

/// The dumps of a load with the credential, the errors that it causes, and docs that have it as a
/// default.
fn outputs(credential: &Credential) -> String {
    let (key, value) = (key_of(credential), &credential.value);
    let load = |key: &str| Job::loader().text("a.json", json!({ key: value }).to_string());
    let text = value
        .as_str()
        .map_or_else(|| value.to_string(), String::from);
    let schema = Job::loader().defaults([(key, text)]).schema();
    [
        said(load(key)),
        said(load(key).key_values([format!("{key}=other")])),
        said(load("workers")),
        schema.markdown(),
        schema.json_schema(),
        schema.template(Format::Toml),
    ]
    .concat()
}

/// The line that a reload prints for each credential, when all of them are added at once.
fn reload_notices(credentials: &[Credential]) -> Vec<String> {
    #[derive(ConfigDef)]
    struct Jobs {
        #[config(default)]
        jobs: BTreeMap<String, Job>,
    }
    let folder = tempfile::tempdir().unwrap();
    let [path, draft] = ["a.json", "draft"].map(|name| folder.path().join(name));
    std::fs::write(&path, "{}").unwrap();
    let live = Jobs::loader().file(&path).watch().unwrap();
    let (sender, notices) = std::sync::mpsc::channel();
    live.on_change(move |changes| _ = sender.send(changes.to_string()));

    let job =
        |(at, one): (usize, &Credential)| (format!("n{at:04}"), json!({ key_of(one): one.value }));
    let jobs: BTreeMap<_, _> = credentials.iter().enumerate().map(job).collect();
    std::fs::write(&draft, json!({ "jobs": jobs }).to_string()).unwrap();
    std::fs::rename(draft, path).unwrap();
    live.reload().unwrap();
    notices.recv().unwrap().lines().map(String::from).collect()
}

#[test]
fn at_most_five_of_a_thousand_credentials_show_in_any_output() {
    let credentials = credentials();
    let notices = reload_notices(&credentials);
    assert_eq!(notices.len(), credentials.len());
    let shown: Vec<String> = (credentials.iter().zip(notices))
        .filter(|(one, notice)| one.shows_in(notice) || one.shows_in(&outputs(one)))
        .map(|(one, _)| one.value.to_string())
        .collect();
    println!(
        "{} of {} credentials show: {shown:#?}",
        shown.len(),
        credentials.len()
    );
    assert!(shown.len() <= 5, "{shown:#?}");
}

/// Whether all of a value shows under a plain key.
fn shows(value: &str) -> bool {
    let resolved = Job::loader()
        .defaults([("target", value)])
        .resolve()
        .unwrap();
    !format!("{:?}", resolved.pairs()).contains("[hidden]")
}

/// Numbers and booleans are left out, since they would make the measure too easy to meet.
#[track_caller]
fn assert_95_percent_show(values: impl IntoIterator<Item = String>, least: usize) {
    let is_text = |value: &String| {
        !(value.is_empty() || value.parse::<f64>().is_ok() || value.parse::<bool>().is_ok())
    };
    let values: BTreeSet<String> = values.into_iter().filter(is_text).collect();
    let hidden: Vec<_> = values.iter().filter(|value| !shows(value)).collect();
    println!(
        "{} of {} ordinary values are hidden: {hidden:#?}",
        hidden.len(),
        values.len()
    );
    assert!(values.len() >= least, "{values:#?}");
    assert!(hidden.len() * 20 <= values.len(), "{hidden:#?}");
}

#[test]
fn the_texts_among_kafkas_defaults_show() {
    let records = ["producer", "consumer", "admin", "broker"]
        .into_iter()
        .flat_map(|name| rows(data(&format!("kafka/schemas/{name}.jsonl"))));
    let defaults = records.filter_map(|record| record["default"].as_str().map(String::from));
    assert_95_percent_show(defaults, 30);
}

#[test]
#[ignore = "needs CONFIG_DEF_SHARED"]
fn the_texts_in_the_files_that_kafka_ships_show() {
    let mut values = Vec::new();
    for file in std::fs::read_dir(shared("kafka/stock")).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        // The settings that are commented out count too.
        let settings = text.lines().filter_map(|line| line.split_once('='));
        let settings = settings.filter(|(key, _)| !key.contains(' '));
        values.extend(settings.map(|(_, value)| value.trim().to_owned()));
    }
    assert_95_percent_show(values, 10);
}

#[test]
fn ordinary_values_of_many_kinds_show() {
    let values = std::fs::read_to_string(data("ordinary_values.txt")).unwrap();
    assert_95_percent_show(values.lines().map(String::from), 100);
}
