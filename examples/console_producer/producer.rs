//! A producer's settings, as a client library would declare them. They know nothing of any tool.

use config_def::{ConfigDef, Secret};
use std::collections::BTreeMap;
use std::time::Duration;

/// Settings of a Kafka producer.
#[derive(Debug, ConfigDef)]
#[config(rename_all = "dotted")]
pub struct Producer {
    /// Brokers to contact first, each as `host:port`.
    #[config(importance = high, length = 1..)]
    pub bootstrap_servers: Vec<String>,
    /// The class that turns a record's key into bytes.
    #[config(importance = high)]
    pub key_serializer: String,
    /// The class that turns a record's value into bytes.
    #[config(importance = high)]
    pub value_serializer: String,
    /// The name under which the brokers log this client.
    #[config(default = "")]
    pub client_id: String,
    /// How many replicas must have a record before it counts as sent.
    #[config(default = "all", one_of = ["all", "-1", "0", "1"])]
    pub acks: String,
    /// How each batch is compressed.
    #[config(importance = high, default = Compression::None)]
    pub compression_type: Compression,
    /// The most bytes in one batch.
    #[config(default = 16384)]
    pub batch_size: u32,
    /// How long a batch waits for more records.
    #[config(default = 0)]
    pub linger_ms: Duration,
    /// The most bytes of records that wait to be sent.
    #[config(importance = high, default = 33554432)]
    pub buffer_memory: u64,
    /// How long a send may wait for metadata or for room in the buffer.
    #[config(default = 60000)]
    pub max_block_ms: Duration,
    /// How often a failed request is sent again.
    #[config(importance = high, default = 2147483647)]
    pub retries: u32,
    /// The pause before a request is sent again.
    #[config(default = 100)]
    pub retry_backoff_ms: Duration,
    /// How long a broker has to answer a request.
    #[config(default = 30000)]
    pub request_timeout_ms: Duration,
    /// How old the list of brokers and partitions may get.
    #[config(default = 300000)]
    pub metadata_max_age_ms: Duration,
    /// The size of each socket's send buffer. With -1, the system chooses.
    #[config(default = 131072, range = -1..)]
    pub send_buffer_bytes: i32,
    /// How to talk to the brokers.
    #[config(default = SecurityProtocol::Plaintext)]
    pub security_protocol: SecurityProtocol,
    /// The login module and its options, for SASL.
    pub sasl_jaas_config: Option<Secret<String>>,
    /// Every other key goes to the client's plugins as it is.
    #[config(flatten)]
    pub other: BTreeMap<String, String>,
}

#[derive(Debug, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Compression {
    None,
    Gzip,
    Snappy,
    Lz4,
    Zstd,
}

#[derive(Debug, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum SecurityProtocol {
    Plaintext,
    Ssl,
    SaslPlaintext,
    SaslSsl,
}
