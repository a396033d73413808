//! Where a type with `#[config(serde)]` merges as serde reads, and where it keeps the usual rules.

use super::support::*;
use config_def::ConfigDef;
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Debug, PartialEq, serde::Deserialize, ConfigDef)]
#[config(serde, env_prefix = "APP")]
#[serde(default)]
struct App {
    hosts: Vec<String>,
    labels: BTreeMap<String, String>,
    pools: BTreeMap<String, Pool>,
    spare: Option<Vec<u8>>,
    pool: Pool,
    wait: Duration,
}

#[derive(Debug, Default, PartialEq, serde::Deserialize, ConfigDef)]
#[config(serde)]
#[serde(default)]
struct Pool {
    max_size: u8,
}

impl Default for App {
    fn default() -> Self {
        Self {
            hosts: vec!["a".into()],
            labels: BTreeMap::from([("a".into(), "x".into())]),
            pools: BTreeMap::new(),
            spare: Some(vec![1]),
            pool: Pool { max_size: 9 },
            wait: Duration::ZERO,
        }
    }
}

#[test]
fn a_yaml_key_with_nothing_after_it_gives_what_serde_gives() {
    for text in ["hosts:", "labels:", "spare:", "pool:", "pools: {a: }"] {
        let expected: App = serde_yaml::from_str(text).unwrap();
        assert_ne!(expected, App::default(), "{text}");
        assert_eq!(*clean(yaml::<App>(&[text])), expected, "{text}");
    }
}

#[test]
fn an_entry_without_a_value_is_refused_where_it_has_nothing_to_remove() {
    for text in ["labels: {b: null}", "labels:\n  b:"] {
        let error = yaml::<App>(&[text]).load().unwrap_err();
        assert!(error.to_string().contains("for labels"), "{error}");
    }
    let removed = clean(yaml::<App>(&["labels: {b: x, c: y}", "labels: {b: null}"]));
    assert_eq!(below(&removed, "labels"), "c=y");
}

#[test]
fn a_flat_file_may_spell_a_key_in_any_way() {
    let loader = App::loader().text("a.properties", "Pool.Max-Size=3");
    assert_eq!(clean(loader).pool.max_size, 3);
}

#[test]
fn an_unknown_key_does_not_take_the_default_from_its_section() {
    let loader = App::loader().key_values(["pool.colour=red"]);
    let loader = loader.unknown_keys(config_def::Unknown::Warn);
    assert_eq!(warned(loader, &["pool.colour"]).pool.max_size, 9);
}

#[test]
fn a_duration_is_a_table_only_of_exactly_serdes_two_keys() {
    let table = "wait: {secs: 1, nanos: 5}";
    assert_eq!(clean(yaml::<App>(&[table])).wait, Duration::new(1, 5));
    refused(
        yaml::<App>(&["wait: {secs: 1, nanos: 5, days: 2}"]),
        &["wait"],
    );

    #[derive(ConfigDef)]
    struct Usual {
        wait: Duration,
    }
    refused(yaml::<Usual>(&[table]), &["wait"]);
}

#[test]
fn a_flattened_section_that_is_not_optional_reads_a_number_in_quotes() {
    #[derive(serde::Deserialize, ConfigDef)]
    #[config(serde)]
    struct Flat {
        #[serde(flatten)]
        pool: Pool,
    }
    assert_eq!(clean(yaml::<Flat>(&["max_size: '3'"])).pool.max_size, 3);
}
