//! The bounds on problems, keys and text, without which a load could exhaust memory.

use config_def::{ConfigDef, ProblemKind, Severity, Unknown};
use std::collections::BTreeMap;

const KEPT: usize = 100_000;

#[derive(Debug, ConfigDef)]
struct App {
    #[config(default)]
    ports: Vec<u16>,
    items: Option<Items>,
    name: String,
}

#[derive(Debug, ConfigDef)]
#[config(untagged)]
enum Items {
    Numbers(Vec<u8>),
    Words(Vec<String>),
}

/// More words than a load keeps problems, with commas between them.
fn words() -> String {
    ["x"; KEPT + 5].join(",")
}

#[test]
fn one_error_stands_for_all_past_the_limit() {
    let loader = App::loader().defaults([("ports", words())]);
    let error = loader.load().unwrap_err();
    let (last, kept) = error.problems().split_last().unwrap();
    assert_eq!(kept.len(), KEPT);
    assert_eq!(
        last.message(),
        "There are more than 100000 errors. The others are left out."
    );
    let report = error.to_string();
    assert!(report.ends_with("... and at least 99901 more problems."));
}

#[test]
fn warnings_past_the_limit_hide_no_error() {
    let unknown = (0..KEPT + 5).map(|number| (format!("k{number}"), "1"));
    let loader = App::loader().unknown_keys(Unknown::Warn).defaults(unknown);
    let error = loader.resolve().unwrap_err();
    assert_eq!(error.problems().len(), 1);
    assert_eq!(error.problems()[0].kind(), ProblemKind::MissingKey);
    assert_eq!(error.warnings().len(), KEPT + 1);
    assert_eq!(error.warnings()[KEPT].severity(), Severity::Warning);
}

#[test]
fn the_errors_of_a_variant_that_is_not_chosen_do_not_count() {
    let loader = App::loader().defaults([("items", words()), ("name", "a".into())]);
    let app = loader.load().unwrap();
    assert!(app.ports.is_empty() && app.name == "a");
    match app.items.unwrap() {
        Items::Words(words) => assert_eq!(words.len(), KEPT + 5),
        Items::Numbers(numbers) => panic!("{} numbers", numbers.len()),
    }
}

#[derive(Debug, ConfigDef)]
struct Groups {
    groups: BTreeMap<String, BTreeMap<String, u8>>,
}

#[test]
fn the_last_map_of_a_load_counts_against_the_limit_on_keys() {
    let key = format!("groups.{}", "a".repeat(1 << 20));
    let load = |length: usize| {
        let entries: Vec<_> = (0..length).map(|number| format!("k{number}=1")).collect();
        let loader = Groups::loader().defaults([(&key, entries.join(","))]);
        loader.load().map(|loaded| loaded.groups.len())
    };
    assert_eq!(load(2).unwrap(), 1);
    let report = load(200).unwrap_err().to_string();
    assert!(report.contains("pass the limit of 128 MiB"), "{report}");
}

#[test]
fn all_sources_together_have_a_limit_on_text() {
    let text = format!("#{}", "a".repeat(60 << 20));
    let add = |loader: config_def::Loader<Groups>, _| loader.text("app.properties", &text);
    let error = (0..2).fold(Groups::loader(), add).load().unwrap_err();
    assert!(error.to_string().contains("limit of 68 MiB"), "{error}");
}
