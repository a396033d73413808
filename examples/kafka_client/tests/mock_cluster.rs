//! librdkafka takes the pairs, and acts on them.

use config_def::Resolved;
use kafka_client::{Settings, client_config, consume, loader, produce};
use rdkafka::error::{KafkaError, RDKafkaErrorCode};
use rdkafka::mocking::MockCluster;

fn settings(servers: &str) -> Resolved<Settings> {
    let variables = [
        ("KAFKA_BOOTSTRAP_SERVERS", servers),
        ("KAFKA_SASL_PASSWORD", "hunter2"),
    ];
    loader("client.properties")
        .env_from(variables)
        .resolve()
        .unwrap()
}

#[test]
fn a_consumer_reads_back_what_the_configured_producer_wrote() {
    let cluster = MockCluster::new(3).unwrap();
    cluster.create_topic("orders", 1, 3).unwrap();
    let settings = settings(&cluster.bootstrap_servers());
    assert_eq!(settings.bootstrap_servers.len(), 3);

    let records = ["tea", "rice", "salt"];
    produce(&client_config(settings.pairs()), "orders", &records).unwrap();
    assert_eq!(
        consume(&settings.bootstrap_servers, "orders", 3).unwrap(),
        records
    );
}

#[test]
fn librdkafka_holds_each_value_in_its_own_unit() {
    let cluster = MockCluster::new(1).unwrap();
    let config = client_config(settings(&cluster.bootstrap_servers()).pairs());
    let native = config.create_native_config().unwrap();
    for (key, value) in [
        ("linger.ms", "20"),
        ("message.timeout.ms", "60000"),
        ("message.max.bytes", "2048"),
        ("compression.codec", "lz4"),
        ("client.id", "orders"),
        ("sasl.password", "hunter2"),
    ] {
        assert_eq!(
            native.get(key).unwrap().trim_end_matches('\0'),
            value,
            "{key}"
        );
    }
    assert_eq!(
        produce(&config, "orders", &[&"x".repeat(3000)]),
        Err(KafkaError::MessageProduction(
            RDKafkaErrorCode::MessageSizeTooLarge
        ))
    );
}

#[test]
fn a_setting_is_sent_under_one_name_and_the_variables_of_kafkas_scripts_are_not() {
    let variables = [
        ("KAFKA_BOOTSTRAP_SERVERS", "localhost:1"),
        ("KAFKA_COMPRESSION_CODEC", "gzip"),
        ("KAFKA_HEAP_OPTS", "-Xmx1G"),
        ("KAFKA_OPTS", "-Da=b"),
    ];
    let settings = loader("client.properties")
        .env_from(variables)
        .resolve()
        .unwrap();
    let pairs = settings.pairs();
    assert_eq!(pairs.get("compression.type"), Some("gzip"));
    for key in ["compression.codec", "heap.opts", "opts"] {
        assert_eq!(pairs.get(key), None, "{key}");
    }
    assert_eq!(settings.warnings(), []);
    client_config(pairs).create_native_config().unwrap();
}
