//! The rules of variables hold inside a type that serde reads.

use super::{blamed, load, root};
use config_def::{ConfigDef, Secret};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
struct Service {
    #[serde(default = "north")]
    name: String,
    note: Option<String>,
    port: u16,
    home: PathBuf,
    paths: Vec<PathBuf>,
    sink: Option<Sink>,
    peer: Option<Peer>,
    peers: BTreeMap<String, Peer>,
    quotas: BTreeMap<String, BTreeMap<String, u8>>,
    seed: Option<Secret<String>>,
    seals: BTreeMap<String, Secret<String>>,
}

fn north() -> String {
    "north".into()
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Sink {
    Null,
    Disk,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
struct Peer {
    host: String,
    port: u16,
}

root!(Root: Service);

#[track_caller]
fn service(file: &str, variables: &[(&str, &str)]) -> Service {
    load::<Root>("a.yaml", file, variables).unwrap().it
}

const QUOTES: &str = "\"\"";

#[test]
fn two_quotes_are_the_empty_text_for_a_string() {
    for file in ["", "it: {name: south}"] {
        assert_eq!(service(file, &[("APP_IT_NAME", QUOTES)]).name, "");
    }
    let peers = service("", &[("APP_IT_PEERS_A_HOST", QUOTES)]).peers;
    assert_eq!(peers, BTreeMap::from([("a".into(), Peer::default())]));
}

#[test]
fn two_quotes_set_nothing_for_any_other_type() {
    for key in [
        "NOTE",
        "PORT",
        "HOME",
        "PATHS",
        "SINK",
        "PEER",
        "PEER_PORT",
        "PEERS_A",
        "SEED",
        "SEALS_A",
    ] {
        let (name, file) = (format!("APP_IT_{key}"), "it: {port: 1, sink: disk}");
        assert_eq!(
            service(file, &[(&name, QUOTES)]),
            service(file, &[]),
            "{key}"
        );
    }
    root!(Optional: Option<Service>);
    assert_eq!(
        load::<Optional>("a.yaml", "", &[("APP_IT_PORT", QUOTES)])
            .unwrap()
            .it,
        None
    );
    let loader = Root::loader().text("a.yaml", "it: {note: kept}");
    let resolved = loader
        .env_from([("APP_IT_NOTE", QUOTES)])
        .resolve()
        .unwrap();
    assert_eq!(resolved.it.note.as_deref(), Some("kept"));
    let keys: Vec<_> = resolved.warnings().iter().map(|it| it.key()).collect();
    assert_eq!(keys, [Some("it.note")]);
}

#[test]
fn a_variable_that_divides_two_levels_in_two_ways_is_an_error() {
    let error = load::<Root>("a.yaml", "", &[("APP_IT_QUOTAS_A_B_C", "1")])
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("APP_IT_QUOTAS_A__B_C") && error.contains("APP_IT_QUOTAS_A_B__C"),
        "{error}"
    );
    for (file, variable, outer, inner) in [
        ("", "APP_IT_QUOTAS_A_B", "a", "b"),
        ("", "APP_IT_QUOTAS_A__B_C", "a", "b_c"),
        ("", "APP_IT_QUOTAS_A_B__C", "a_b", "c"),
        (
            "it: {quotas: {a: {z: 2}}}",
            "APP_IT_QUOTAS_A_B_C",
            "a",
            "b_c",
        ),
        (
            "it: {quotas: {a_b: {z: 2}}}",
            "APP_IT_QUOTAS_A_B_C",
            "a_b",
            "c",
        ),
    ] {
        assert_eq!(service(file, &[(variable, "1")]).quotas[outer][inner], 1);
    }
}

#[test]
fn null_is_the_variant_of_that_name_and_otherwise_none() {
    let file = "it: {sink: disk, note: a, peer: {port: 1}}";
    let loaded = service(
        file,
        &["APP_IT_SINK", "APP_IT_NOTE", "APP_IT_PEER"].map(|name| (name, "null")),
    );
    assert_eq!(
        (loaded.sink, loaded.note, loaded.peer),
        (Some(Sink::Null), None, None)
    );
    root!(OfSink: Option<Sink>);
    root!(OfText: Option<String>);
    root!(OfPeer: Option<Peer>);
    let null = [("APP_IT", "null")];
    assert_eq!(
        load::<OfSink>("a.yaml", "", &null).unwrap().it,
        Some(Sink::Null)
    );
    assert_eq!(load::<OfSink>("a.yaml", "it: null", &[]).unwrap().it, None);
    assert_eq!(load::<OfText>("a.yaml", "it: a", &null).unwrap().it, None);
    assert_eq!(
        load::<OfPeer>("a.yaml", "it: {port: 1}", &null).unwrap().it,
        None
    );
}

#[test]
fn a_variable_names_the_file_of_a_secret() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "tulip\n").unwrap();
    let variables = ["APP_IT_SEED_FILE", "APP_IT_SEALS_A_FILE"]
        .map(|name| (name, file.path().to_str().unwrap()));
    let tulip = || Secret::new("tulip".to_owned());
    for weaker in ["", "it: {seed: daisy, seals: {a: daisy}}"] {
        let loaded = service(weaker, &variables);
        assert_eq!(loaded.seed, Some(tulip()));
        assert_eq!(loaded.seals, BTreeMap::from([("a".into(), tulip())]));
    }
}

#[test]
fn a_file_that_is_not_read_is_reported() {
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(tag = "type")]
    enum Store {
        Vault { seed: Option<Secret<String>> },
    }
    root!(Buffered: Store);
    let plain = Root::loader()
        .text("a.yaml", "it: {port: 1}")
        .env_from([("APP_IT_NOTE_FILE", "/x")]);
    assert_eq!(plain.resolve().unwrap().warnings().len(), 1);
    let buffered =
        Buffered::loader().env_from([("APP_IT_TYPE", "Vault"), ("APP_IT_SEED_FILE", "/x")]);
    assert_eq!(blamed(buffered.load()), ["it at APP_IT_SEED_FILE"]);
}

#[test]
fn a_path_in_a_list_may_end_in_a_backslash() {
    let paths = service("", &[("APP_IT_PATHS", r"C:\,D:\")]).paths;
    assert_eq!(paths, [r"C:\", r"D:\"].map(PathBuf::from));
}

#[test]
fn two_quotes_set_nothing_in_a_buffer() {
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(tag = "type")]
    enum Store {
        Disk { size: u8, label: Option<String> },
    }
    root!(Buffered: Store);
    let variables = [("APP_IT_SIZE", QUOTES), ("APP_IT_LABEL", QUOTES)];
    let loaded = load::<Buffered>("a.yaml", "it: {type: Disk, size: 1}", &variables);
    assert_eq!(
        loaded.unwrap().it,
        Store::Disk {
            size: 1,
            label: None
        }
    );
}
