//! The console producer example, against recorded runs of Kafka's own tool.

#[path = "../../../examples/console_producer/producer.rs"]
mod producer;
#[path = "../../../examples/console_producer/tool.rs"]
mod tool;

use config_def::{Error, Layer, ProblemKind, Resolved, key};
use config_def_tests::{data, rows, shared};
use producer::{Compression, Producer};
use serde_json::Value;
use std::collections::BTreeMap;
use std::time::Duration;

type Outcome = Result<Resolved<Producer>, Error>;

const SAMPLE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../examples/console_producer/producer.properties"
);

fn run(args: &[&str]) -> Outcome {
    let argv = ["console_producer"].iter().chain(args);
    tool::loader().args_from(argv).resolve()
}

fn records() -> Vec<Value> {
    let mut records = rows(data("kafka/console_producer_runs.jsonl"));
    // Kafka's tool refuses a repeated flag. Here the last wins, which has a test of its own.
    records.retain(|record| record["id"] != "flag-twice");
    records
}

fn record(id: &str) -> Value {
    records().into_iter().find(|row| row["id"] == id).unwrap()
}

fn replay(record: &Value, more: &[&str]) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("client.cfg");
    if let Some(text) = record["file"].as_str() {
        std::fs::write(&path, text).unwrap();
    }
    let recorded = record["args"].as_array().unwrap().iter();
    let args = recorded.map(|arg| match arg.as_str().unwrap() {
        "@FILE@" => path.to_str().unwrap(),
        arg => arg,
    });
    run(&args.chain(more.iter().copied()).collect::<Vec<_>>())
}

/// What the tool hands to the client: all but the struct's own defaults.
fn handed_over(producer: &Resolved<Producer>) -> BTreeMap<String, String> {
    let pairs = producer.pairs();
    let given = pairs
        .iter()
        .filter(|(key, _)| producer.origin(*key).unwrap().layer() != Layer::Default);
    given.map(|(key, text)| (key.into(), text.into())).collect()
}

fn result_of(record: &Value, changes: &[(&str, &str)]) -> BTreeMap<String, String> {
    let mut result: BTreeMap<_, _> = serde_json::from_value(record["result"].clone()).unwrap();
    result.extend(changes.iter().map(|&(key, text)| (key.into(), text.into())));
    result
}

/// The one problem of each run that fails here.
fn failure(id: &str) -> Option<(ProblemKind, &'static str)> {
    use ProblemKind::{InvalidValue, MissingKey, Source, Usage};
    Some(match id {
        "bootstrap-only-in-file" => (MissingKey, "bootstrap.servers is required"),
        "flag-not-number" => (InvalidValue, "Invalid value abc for linger.ms"),
        "flag-abbreviated" => (Usage, "Unknown flag --max-block."),
        "file-missing" => (Source, "client.cfg"),
        // Kafka's tool leaves these values for the client to refuse, or takes "" for no value.
        "codec-unchecked" => (InvalidValue, "Invalid value bogus for compression.type"),
        "codec-empty" => (InvalidValue, "Invalid value \"\" for compression.type"),
        "flag-negative" => (InvalidValue, "Invalid value -5 for linger.ms"),
        // Kafka's tool reads a key without = as an empty value.
        "property-no-value" => (Usage, "Write linger.ms=VALUE"),
        _ => return None,
    })
}

/// Where a run succeeds with another value than in Kafka's tool.
fn differences(id: &str) -> &'static [(&'static str, &'static str)] {
    match id {
        // Java keeps the space at the end of a line.
        "unknown-keys" => &[("other.key", "x")],
        // Java reads the file as Latin-1.
        "file-utf8-read-as-latin1" => &[("client.id", "é")],
        _ => &[],
    }
}

/// The settings that Kafka's tool loses in a run.
fn lost(id: &str) -> &'static [(&'static str, &'static str)] {
    match id {
        "codec-file-lost" => &[("compression.type", "zstd")],
        "codec-property-lost" => &[("compression.type", "lz4")],
        "serializers-lost" => &[("key.serializer", "x.K"), ("value.serializer", "x.V")],
        _ => &[],
    }
}

#[test]
fn every_recorded_run_gives_the_result_of_kafkas_tool() {
    assert_eq!(records().len(), 34);
    for record in records() {
        let id = record["id"].as_str().unwrap();
        match (replay(&record, &[]), failure(id)) {
            (Ok(producer), None) => {
                let expected = result_of(&record, differences(id));
                assert_eq!(handed_over(&producer), expected, "{id}");
            }
            (Err(error), Some((kind, words))) => {
                let kinds: Vec<_> = error.problems().iter().map(|p| p.kind()).collect();
                assert_eq!(kinds, [kind], "{id}: {error}");
                assert!(error.to_string().contains(words), "{id}: {error}");
            }
            (outcome, _) => panic!("{id}: {outcome:?}"),
        }
    }
}

#[test]
fn modern_changes_exactly_the_keys_that_the_old_order_loses_and_warns_of() {
    for record in records() {
        let id = record["id"].as_str().unwrap();
        let Ok(old) = replay(&record, &[]) else {
            continue;
        };
        let new = replay(&record, &["--modern"]).unwrap();
        let changes = [differences(id), lost(id)].concat();
        assert_eq!(handed_over(&new), result_of(&record, &changes), "{id}");
        let warned = |producer: &Resolved<Producer>| {
            let warnings = producer.warnings().iter();
            let of_modern = warnings.filter(|w| w.message().contains("--modern"));
            let mut keys: Vec<_> = of_modern.map(|w| w.key().unwrap().to_owned()).collect();
            keys.sort();
            keys
        };
        let keys: Vec<_> = lost(id).iter().map(|(key, _)| *key).collect();
        assert_eq!(warned(&old), keys, "{id}");
        assert!(warned(&new).is_empty(), "{id}");
    }
}

#[test]
fn the_last_of_a_repeated_flag_wins() {
    let line = "--topic t --bootstrap-server b:1 --timeout 1 --timeout 2";
    let producer = run(&line.split(' ').collect::<Vec<_>>()).unwrap();
    assert_eq!(handed_over(&producer)["linger.ms"], "2");
}

#[test]
fn modern_takes_the_brokers_from_a_file_or_a_property() {
    let from_file = replay(&record("bootstrap-only-in-file"), &["--modern"]).unwrap();
    assert_eq!(from_file.bootstrap_servers, ["file:1"]);
    let property = "--producer-property=bootstrap.servers=prop:1";
    let from_property = run(&["--topic=t", "--modern", property]).unwrap();
    assert_eq!(from_property.bootstrap_servers, ["prop:1"]);
}

#[test]
fn the_tool_has_the_flags_and_defaults_of_kafkas() {
    let text = std::fs::read_to_string(data("kafka/console_producer.json")).unwrap();
    let theirs: Value = serde_json::from_str(&text).unwrap();
    let schema = tool::loader().schema();
    assert_eq!(schema.keys().iter().flat_map(|k| k.flags()).count(), 13);
    for option in theirs["options"].as_array().unwrap() {
        let key = schema.get(option["key"].as_str().unwrap()).unwrap();
        assert!(
            key.flags().iter().any(|f| option["flag"] == **f),
            "{option}"
        );
    }
    for (key, default) in theirs["tool_defaults"].as_object().unwrap() {
        assert_eq!(schema.get(key).unwrap().default(), default.as_str());
    }
}

fn resolves_overrides_and_refuses_a_typo(file: &str) -> Resolved<Producer> {
    let base = ["--topic", "t", "--producer.config", file, "--modern"];
    let with = |more: [&str; 2]| run(&[&base[..], &more].concat());

    let timed = with(["--timeout", "77"]).unwrap();
    assert_eq!(timed.linger_ms, Duration::from_millis(77));
    assert!(timed.explain().contains("linger.ms = 77 (flag: --timeout)"));

    let error = with(["--producer-property", "compression.type=zstdd"]).unwrap_err();
    let [problem] = error.problems() else {
        panic!("{error}")
    };
    let valid = "Valid values are: gzip, lz4, none, snappy, zstd";
    assert!(problem.message().ends_with(valid), "{error}");
    assert_eq!(problem.suggestion(), Some("zstd"));

    let producer = run(&base).unwrap();
    let origin = producer.origin(key!(Producer.bootstrap_servers));
    assert_eq!(origin.source(), file);
    producer
}

#[test]
fn the_sample_file_resolves() {
    let producer = resolves_overrides_and_refuses_a_typo(SAMPLE);
    assert_eq!(producer.compression_type, Compression::Zstd);
    assert!(producer.other.keys().eq(["partitioner.class"]));
}

#[test]
#[ignore = "needs CONFIG_DEF_SHARED"]
fn kafkas_stock_file_resolves() {
    let path = shared("kafka/stock/producer.properties");
    let producer = resolves_overrides_and_refuses_a_typo(path.to_str().unwrap());
    assert_eq!(producer.bootstrap_servers, ["localhost:9092"]);
}
