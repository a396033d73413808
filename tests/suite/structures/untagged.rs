//! Untagged enums that hold themselves. If each level tried all that is below it again for each of its
//! variants, none of the deep cases would ever end.

use super::support::*;
use config_def::{ConfigDef, Secret};
use serde_json::json;
use std::collections::BTreeMap;

#[derive(Debug, PartialEq, ConfigDef)]
struct Holder<T> {
    value: T,
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(untagged)]
enum Data {
    Number(i64),
    Text(String),
    List(Vec<Self>),
    Table(BTreeMap<String, Self>),
}

#[test]
fn a_tree_of_any_data_loads_and_reads_back() {
    let loaded = yaml::<Holder<Data>>(
        &json!({"value": {"a": [1, {"b": "x"}], "c": {"d": [[2], []]}}}).to_string(),
    )
    .resolve()
    .unwrap();
    let table = |name: &str, value| Data::Table([(name.into(), value)].into());
    let a = Data::List(vec![Data::Number(1), table("b", Data::Text("x".into()))]);
    let c = table(
        "d",
        Data::List(vec![Data::List(vec![Data::Number(2)]), Data::List(vec![])]),
    );
    assert_eq!(
        loaded.value,
        Data::Table([("a".into(), a), ("c".into(), c)].into())
    );
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(untagged)]
enum Twins {
    Number(u8),
    Address(url::Url),
    Linked { inner: Box<Self>, link: url::Url },
    Counted { inner: Box<Self>, link: u8 },
    Plain { inner: Box<Self>, link: String },
}

fn twins(link: &str, leaf: &str) -> config_def::Loader<Holder<Twins>> {
    yaml(&format!(
        "value: {}{leaf}{}",
        format!("{{link: {link}, inner: ").repeat(40),
        "}".repeat(40)
    ))
}

#[test]
fn variants_that_share_a_key_load_forty_deep() {
    for (link, variant) in [
        ("'https://a.example'", "Linked"),
        ("1", "Counted"),
        ("word", "Plain"),
    ] {
        for leaf in ["1", "'1'", "'https://b.example'"] {
            let loaded = twins(link, leaf).resolve().unwrap();
            assert_eq!(format!("{:?}", loaded.value).matches(variant).count(), 40);
            assert_eq!(loaded.pairs().len(), 41);
            assert!(twins(link, leaf).validate().is_valid());
        }
    }
}

#[test]
fn a_mistake_forty_deep_is_one_error_with_its_key() {
    for link in ["'https://a.example'", "1", "word"] {
        for leaf in ["word", "[1]"] {
            assert_has(
                &only_error(twins(link, leaf)),
                &[&format!("value{}", ".inner".repeat(40))],
            );
            assert!(!twins(link, leaf).validate().is_valid());
        }
    }
}

#[test]
fn an_enum_that_is_its_own_variant_takes_the_one_that_ends() {
    #[derive(Debug, PartialEq, ConfigDef)]
    #[config(untagged)]
    enum Loop {
        First(Box<Self>),
        Second(Box<Self>),
        Number(u8),
    }
    assert_eq!(
        yaml::<Holder<Loop>>("value: 1").load().unwrap().value,
        Loop::Number(1)
    );
    for file in ["value: word", "value: {a: 1}", "value: [1]"] {
        assert!(yaml::<Holder<Loop>>(file).load().is_err());
    }
}

#[test]
fn a_secret_stays_one_whichever_variant_was_tried_first() {
    #[derive(Debug, ConfigDef)]
    #[config(untagged)]
    enum Outer {
        Open { inner: Inner, size: u8 },
        Closed { inner: Secret<Inner>, size: String },
    }
    #[derive(Debug, ConfigDef)]
    struct Inner {
        data: Word,
    }
    #[derive(Debug, ConfigDef)]
    #[config(untagged)]
    enum Word {
        Named { name: String },
    }
    let loaded = yaml::<Holder<Outer>>("value: {inner: {data: {name: tulip}}, size: big}")
        .resolve()
        .unwrap();
    assert_has(&loaded.explain(), &["value.inner.data.name = [hidden]"]);
}

#[test]
fn the_error_is_that_of_the_one_variant_whose_shape_fits() {
    #[derive(Debug, ConfigDef)]
    #[config(untagged)]
    enum Listen {
        Port(u16),
        Full { host: String, port: u16 },
    }
    assert_has(
        &only_error(yaml::<Holder<Listen>>("value: 70000")),
        &["65535"],
    );
    assert_has(
        &only_error(yaml::<Holder<Listen>>("value: {host: a, port: x}")),
        &["value.port"],
    );
}

#[test]
fn a_wrong_table_that_is_overridden_does_no_harm() {
    #[derive(Debug, PartialEq, ConfigDef)]
    #[config(untagged)]
    enum Count {
        Auto,
        Fixed(u8),
    }
    let loader = yaml::<Holder<Count>>("value: {a: 1}").key_values(["value=3"]);
    assert_eq!(loader.load().unwrap().value, Count::Fixed(3));
}
