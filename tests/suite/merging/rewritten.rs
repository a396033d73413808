//! What a type or a `finish` function makes of a value shows in the outputs, and stays as hidden as it was.

use super::support::*;
use config_def::{ConfigDef, Finish, Layer};
use std::collections::{BTreeMap, BTreeSet};

#[derive(ConfigDef)]
#[config(finish = adjust)]
struct App {
    /// The key that `adjust` changes.
    change: Option<String>,
    hosts: Vec<String>,
    note: Option<String>,
    store: Store,
    limit: Limit,
}

#[derive(ConfigDef)]
enum Store {
    Memory,
    Disk { path: String },
}

#[derive(ConfigDef)]
#[config(untagged)]
enum Limit {
    Count(u8),
    Name(String),
}

fn adjust(app: &mut App, _: &mut Finish<App>) {
    match app.change.as_deref() {
        Some("item") => app.hosts[0] = "z".into(),
        Some("length") => _ = app.hosts.pop(),
        Some("note") => app.note = None,
        Some("store") => app.store = Store::Memory,
        Some("limit") => app.limit = Limit::Count(2),
        _ => {}
    }
}

#[test]
fn only_the_key_that_finish_changes_loses_the_origin_of_its_file() {
    let file = "hosts: [a, b]\nnote: x\nstore: {disk: {path: p}}\nlimit: 1";
    for (change, changed, text) in [
        ("item", "hosts", Some("z,b")),
        ("length", "hosts", Some("a")),
        ("note", "note", None),
        ("store", "store", Some("memory")),
        ("limit", "limit", Some("2")),
    ] {
        let app = clean(yaml::<App>(&[file]).key_values([format!("change={change}")]));
        assert_eq!(app.pairs().get(changed), text);
        for key in ["hosts", "note", "store", "limit"] {
            let is_from_file = app.origin(key).is_some_and(|it| it.layer() == Layer::File);
            assert_eq!(is_from_file, key != changed, "{key} after {change}");
        }
    }
}

#[track_caller]
fn assert_hides_what_a_reference_gave<T: ConfigDef>(text: &str) {
    let loader = yaml::<T>(&[text])
        .env_prefix("APP")
        .references()
        .env_from([("X", "9731")]);
    let explained = clean(loader).explain().to_string();
    assert!(!explained.contains("9731"), "{explained}");
}

#[test]
fn a_hidden_item_stays_hidden_when_its_set_is_sorted() {
    #[derive(ConfigDef)]
    struct Sorted {
        ids: BTreeSet<u16>,
    }
    assert_hides_what_a_reference_gave::<Sorted>("ids: ['${env:X}', 1]");
    assert_hides_what_a_reference_gave::<Sorted>("ids: ['${env:X}', 1, 2]");
}

#[test]
fn a_hidden_entry_stays_hidden_when_its_type_rewrites_its_name() {
    #[derive(ConfigDef)]
    struct Numbered {
        ports: BTreeMap<u8, u16>,
    }
    assert_hides_what_a_reference_gave::<Numbered>("ports: {'01': '${env:X}'}");
}

#[test]
fn the_items_of_a_hidden_text_stay_hidden() {
    #[derive(ConfigDef)]
    #[config(env_prefix = "APP")]
    struct Split {
        words: Option<Vec<String>>,
        ports: Option<BTreeMap<String, u16>>,
    }
    for (variable, text) in [("APP_WORDS", "a=b,9731"), ("APP_PORTS", "a=9731")] {
        let variables = [(variable, "${env:X}"), ("X", text)];
        let split = clean(Split::loader().references().env_from(variables));
        let explained = split.explain().to_string();
        assert!(!explained.contains("9731"), "{explained}");
    }
}
