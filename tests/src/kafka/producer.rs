//! The producer, and its rules across keys.

use super::Client;
use crate::kafka::validators::OrMinusOne;
use config_def::{ConfigDef, Finish, key};

/// Settings of a producer.
#[derive(Clone, Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted", finish = finish)]
pub struct Producer {
    /// How many replicas confirm a write.
    #[config(default = "all", one_of = ["all", "-1", "0", "1"], importance = low)]
    pub acks: String,
    /// Bytes gathered for one partition before they are sent.
    #[config(default = 16_384, range = 0.., importance = medium)]
    pub batch_size: i32,
    /// Brokers to contact first, each as `host:port`.
    #[config(default, importance = high)]
    pub bootstrap_servers: Vec<String>,
    /// Bytes of records that may wait to be sent.
    #[config(default = 33_554_432, range = 0.., importance = high)]
    pub buffer_memory: i64,
    /// The name that brokers log for this client.
    #[config(default = "", importance = medium)]
    pub client_id: String,
    #[config(default = -1, validator = OrMinusOne(1..=9), importance = medium)]
    pub compression_gzip_level: i32,
    #[config(default = 9, range = 1..=17, importance = medium)]
    pub compression_lz4_level: i32,
    /// The codec for batches of records.
    #[config(
        default = "none",
        one_of = ["none", "gzip", "snappy", "lz4", "zstd"],
        importance = high
    )]
    pub compression_type: String,
    #[config(default = 3, range = -131_072..=22, importance = medium)]
    pub compression_zstd_level: i32,
    #[config(default = 540_000, importance = medium)]
    pub connections_max_idle_ms: i64,
    #[config(default = 120_000, range = 0.., importance = medium)]
    pub delivery_timeout_ms: i32,
    /// Whether a record that is sent twice is stored once.
    #[config(default = true, importance = low)]
    pub enable_idempotence: bool,
    #[config(default = true, importance = low)]
    pub enable_metrics_push: bool,
    #[config(default, importance = low)]
    pub interceptor_classes: Vec<String>,
    /// The class that turns keys into bytes.
    #[config(importance = high)]
    pub key_serializer: String,
    /// How long a batch waits for more records.
    #[config(default = 0, range = 0.., importance = medium)]
    pub linger_ms: i64,
    #[config(default = 60_000, range = 0.., importance = medium)]
    pub max_block_ms: i64,
    #[config(default = 5, range = 1.., importance = low)]
    pub max_in_flight_requests_per_connection: i32,
    #[config(default = 1_048_576, range = 0.., importance = medium)]
    pub max_request_size: i32,
    #[config(default = 300_000, range = 5000.., importance = low)]
    pub metadata_max_idle_ms: i64,
    #[config(default = ["org.apache.kafka.common.metrics.JmxReporter"], importance = low)]
    pub metric_reporters: Vec<String>,
    #[config(default = true, importance = low)]
    pub partitioner_adaptive_partitioning_enable: bool,
    #[config(default = 0, range = 0.., importance = low)]
    pub partitioner_availability_timeout_ms: i64,
    #[config(importance = medium)]
    pub partitioner_class: Option<String>,
    #[config(default = false, importance = medium)]
    pub partitioner_ignore_keys: bool,
    #[config(default = 32_768, range = -1.., importance = medium)]
    pub receive_buffer_bytes: i32,
    /// How many times a failed request is sent again.
    #[config(default = i32::MAX, range = 0..=i32::MAX, importance = high)]
    pub retries: i32,
    #[config(default = 60_000, importance = low)]
    pub transaction_timeout_ms: i32,
    /// The name under which transactions outlive a restart.
    #[config(length = 1.., importance = low)]
    pub transactional_id: Option<String>,
    /// The class that turns values into bytes.
    #[config(importance = high)]
    pub value_serializer: String,
    #[config(flatten)]
    pub client: Client,
}

fn finish(producer: &mut Producer, finish: &mut Finish<Producer>) {
    if producer.acks == "all" {
        producer.acks = "-1".into();
    }
    if let Some(id) = &producer.transactional_id
        && !finish.is_set(key!(Producer.client_id))
    {
        producer.client_id = format!("producer-{id}");
    }
    settle_idempotence(producer, finish);

    let client = &mut producer.client;
    if finish.is_set(key!(Producer.client.reconnect_backoff_ms))
        && !finish.is_set(key!(Producer.client.reconnect_backoff_max_ms))
    {
        client.reconnect_backoff_max_ms = client.reconnect_backoff_ms;
    }
    let uses_sasl = client.security_protocol.to_uppercase().starts_with("SASL");
    if uses_sasl && client.sasl.sasl_mechanism.is_empty() {
        let mechanism = key!(Producer.client.sasl.sasl_mechanism);
        finish.error(mechanism, "SASL needs a mechanism, such as PLAIN.");
    }
}

/// Idempotence gives way to a conflicting key, unless the user asked for it.
fn settle_idempotence(producer: &mut Producer, finish: &mut Finish<Producer>) {
    let asked = producer.enable_idempotence && finish.is_set(key!(Producer.enable_idempotence));
    let in_flight = producer.max_in_flight_requests_per_connection;
    let needs = [
        (
            key!(Producer.retries).name(),
            producer.retries > 0,
            "1 or more",
        ),
        (key!(Producer.acks).name(), producer.acks == "-1", "all"),
        (
            key!(Producer.max_in_flight_requests_per_connection).name(),
            in_flight <= 5,
            "5 or less",
        ),
    ];
    for (key, met, wanted) in needs {
        match (met, asked) {
            (true, _) => {}
            (false, true) => finish.error(key, format!("Idempotence needs {wanted}.")),
            (false, false) => producer.enable_idempotence = false,
        }
    }
    let transactional_id = key!(Producer.transactional_id);
    if !producer.enable_idempotence && finish.is_set(transactional_id) {
        finish.error(transactional_id, "Transactions need idempotence.");
    }
}
