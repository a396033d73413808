//! Kafka's own keys, rules and files, against what Kafka says of them.

mod console_producer;
mod records;
mod validate;

use config_def::{ConfigDef, Layer, Loader, ProblemKind, key};
use config_def_tests::kafka::{Admin, Broker, Consumer, Producer};
use config_def_tests::{data, rows, shared};
use serde_json::Value;

fn producer() -> Loader<Producer> {
    Producer::loader().defaults([("key.serializer", "Bytes"), ("value.serializer", "Bytes")])
}

fn consumer() -> Loader<Consumer> {
    Consumer::loader().defaults([
        ("key.deserializer", "Bytes"),
        ("value.deserializer", "Bytes"),
    ])
}

/// A recorded value as canonical text.
fn text(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        Value::Array(items) => Some(items.iter().filter_map(text).collect::<Vec<_>>().join(",")),
        other => Some(other.to_string()),
    }
}

#[test]
fn the_keys_are_those_that_kafka_declares() {
    records::compare(&Producer::schema(), "producer", 94);
    records::compare(&Consumer::schema(), "consumer", 97);
    records::compare(&Admin::schema(), "admin", 73);
    records::compare(&Broker::schema(), "broker", 338);
}

#[test]
fn each_bound_holds_on_both_sides() {
    records::try_bounds(&producer(), "producer");
    records::try_bounds(&consumer(), "consumer");
    records::try_bounds(&Admin::loader(), "admin");
    records::try_bounds(&Broker::loader(), "broker");
}

#[test]
#[ignore = "needs CONFIG_DEF_SHARED"]
fn the_files_that_kafka_ships_load_with_no_warning() {
    let stock = |name: &str| shared(&format!("kafka/stock/{name}.properties"));
    let producer = producer().file(stock("producer")).resolve().unwrap();
    assert_eq!(producer.warnings(), []);
    assert_eq!(producer.bootstrap_servers, ["localhost:9092"]);

    let consumer = consumer().file(stock("consumer")).resolve().unwrap();
    assert_eq!(consumer.warnings(), []);
    assert_eq!(consumer.group_id.as_deref(), Some("test-consumer-group"));

    let broker = Broker::loader().file(stock("server")).resolve().unwrap();
    assert_eq!(broker.warnings(), []);
    let connect = broker.zookeeper.zookeeper_connect.as_deref();
    assert_eq!(connect, Some("localhost:2181"));

    let kraft = Broker::loader().file(stock("kraft-server"));
    let kraft = kraft.resolve().unwrap();
    assert_eq!(kraft.warnings(), []);
    assert_eq!(kraft.process_roles, ["broker", "controller"]);
}

#[test]
fn finish_settles_idempotence_as_the_producer_does() {
    let rows = rows(data("kafka/producer_rules.jsonl"));
    assert_eq!(rows.len(), 63);
    for row in rows {
        let id = row["id"].as_str().unwrap();
        let loaded = producer().text("row.json", row["input"].to_string());
        match loaded.resolve() {
            // Kafka lets the misspelt `lingre.ms` pass. We report it.
            Err(error) if id == "rule-063" => {
                assert_eq!(error.problems()[0].suggestion(), Some("linger.ms"));
            }
            Err(error) => {
                assert_eq!(row["error"], true, "{id}: {error}");
                for problem in error.problems() {
                    assert!(row["input"].get(problem.key().unwrap()).is_some(), "{id}");
                }
            }
            Ok(producer) => {
                assert!(row["error"].is_null() && id != "rule-063", "{id} loads");
                let pairs = producer.pairs();
                for (key, value) in row["values"].as_object().unwrap() {
                    assert_eq!(pairs.get(key), text(value).as_deref(), "{id}: {key}");
                }
            }
        }
    }
}

const SERVER: &str = "\
listeners=INTERNAL://:9092,EXTERNAL://:9093
ssl.keystore.location=/keys/plain.jks
max.connections=500
listener.name.internal.ssl.keystore.location=/keys/internal.jks
listener.name.internal.num.network.threads=2
listener.name.external.ssl.client.auth=required
listener.name.external.max.connections=50
";

fn listener(name: &str) -> Loader<Broker> {
    Broker::loader()
        .text("server.properties", SERVER)
        .env_from([
            ("KAFKA_NUM_NETWORK_THREADS", "8"),
            ("KAFKA_SSL_KEYSTORE_LOCATION", "/keys/env.jks"),
            ("KAFKA_LISTENER_NAME_EXTERNAL_MAX_CONNECTIONS", "60"),
            ("KAFKA_LISTENER_NAME_EXTERNAL_SSL_KEY_PASSWORD", "hunter2"),
        ])
        .set(key!(Broker.network.max_connections), 900)
        .prefix_override([format!("listener.name.{name}")])
}

#[test]
fn a_listeners_own_key_beats_the_plain_one_from_any_layer() {
    let resolve = |name| listener(name).ignore("listener.name.*").resolve().unwrap();
    let (internal, external) = (resolve("internal"), resolve("external"));
    for (key, of_internal, of_external) in [
        (
            "ssl.keystore.location",
            "/keys/internal.jks",
            "/keys/env.jks",
        ),
        ("num.network.threads", "2", "8"),
        ("max.connections", "900", "60"),
        ("ssl.client.auth", "none", "required"),
    ] {
        assert_eq!(internal.pairs().get(key), Some(of_internal));
        assert_eq!(external.pairs().get(key), Some(of_external));
    }
    assert_eq!(internal.pairs().get("ssl.key.password"), None);
    assert_eq!(external.pairs().get("ssl.key.password"), Some("hunter2"));
    assert_eq!(internal.warnings(), []);
    assert_eq!(external.warnings(), []);
    let threads = internal.origin(key!(Broker.network.num_network_threads));
    assert_eq!(threads.layer(), Layer::File);

    let explained = external.explain();
    let expected = "
max.connections = 60 (environment: KAFKA_LISTENER_NAME_EXTERNAL_MAX_CONNECTIONS)
    overrides 50 (file: server.properties:7:40, as listener.name.external.max.connections)
    overrides 900 (code)
    overrides 500 (file: server.properties:3:17)
";
    assert!(explained.contains(expected), "{explained}");
    assert!(!explained.contains("hunter2"));
    let explained = internal.explain();
    let expected = "
num.network.threads = 2 (file: server.properties:5:44, as listener.name.internal.num.network.threads)
    overrides 8 (environment: KAFKA_NUM_NETWORK_THREADS)
";
    assert!(explained.contains(expected), "{explained}");
}

#[test]
fn the_keys_of_another_listener_are_unknown_unless_ignored() {
    let Err(error) = listener("external").load() else {
        panic!("the internal listener's keys pass");
    };
    let found: Vec<_> = (error.problems().iter())
        .map(|problem| (problem.kind(), problem.key().unwrap()))
        .collect();
    let expected = [
        "listener.name.internal.ssl.keystore.location",
        "listener.name.internal.num.network.threads",
    ];
    assert_eq!(found, expected.map(|key| (ProblemKind::UnknownKey, key)));
}
