//! Hands a checked configuration to rdkafka.

use config_def::{ByteSize, ConfigDef, Loader, Pairs, Secret};
use rdkafka::consumer::{BaseConsumer, Consumer};
use rdkafka::error::KafkaResult;
use rdkafka::producer::{BaseProducer, BaseRecord, Producer};
use rdkafka::{ClientConfig, Message, Offset, TopicPartitionList};
use std::collections::BTreeMap;
use std::time::Duration;

const TIMEOUT: Duration = Duration::from_secs(60);

/// Settings of a producer, under librdkafka's names.
#[derive(ConfigDef)]
#[config(rename_all = "dotted", env_prefix = "KAFKA")]
pub struct Settings {
    /// Brokers to contact first.
    #[config(length = 1.., alias = "metadata.broker.list")]
    pub bootstrap_servers: Vec<String>,
    /// How long a batch waits for more records.
    #[config(default = "5ms", range = ..="15m", alias = "queue.buffering.max.ms")]
    pub linger_ms: Duration,
    /// How long a record may take to arrive.
    #[config(default = "5m", alias = "delivery.timeout.ms")]
    pub message_timeout_ms: Duration,
    /// The largest request.
    #[config(default = "1MB")]
    pub message_max_bytes: ByteSize,
    /// How batches are compressed.
    // librdkafka has both names for one setting. Were the alias passed through, the two would race.
    #[config(default = "none", alias = "compression.codec")]
    pub compression_type: Compression,
    /// The password for SASL.
    pub sasl_password: Option<Secret<String>>,
    /// Any other key of librdkafka.
    #[config(flatten)]
    pub other: BTreeMap<String, String>,
}

#[derive(ConfigDef)]
pub enum Compression {
    None,
    Gzip,
    Snappy,
    Lz4,
    Zstd,
}

/// A loader for a properties file. Kafka's scripts and images have variables of their own under the
/// same prefix, and librdkafka would refuse those as unknown keys.
pub fn loader(file: &str) -> Loader<Settings> {
    let others = ["KAFKA_OPTS", "KAFKA_*_OPTS", "KAFKA_HOME", "KAFKA_VERSION"];
    (others.iter()).fold(Settings::loader().file(file), Loader::ignore)
}

/// The pairs are canonical text in each key's unit, which is what librdkafka reads.
pub fn client_config(pairs: Pairs) -> ClientConfig {
    pairs.into_iter().collect()
}

/// Writes records to the first partition of a topic.
pub fn produce(config: &ClientConfig, topic: &str, records: &[&str]) -> KafkaResult<()> {
    let producer: BaseProducer = config.create()?;
    for text in records {
        let record = BaseRecord::<(), str>::to(topic).partition(0).payload(text);
        producer.send(record).map_err(|(error, _)| error)?;
    }
    producer.flush(TIMEOUT)
}

/// Reads the first `count` records of a topic's first partition, or as many as come in time.
pub fn consume(servers: &[String], topic: &str, count: usize) -> KafkaResult<Vec<String>> {
    let consumer: BaseConsumer = ClientConfig::new()
        .set("bootstrap.servers", servers.join(","))
        .set("group.id", "reader")
        .set("enable.auto.commit", "false")
        .create()?;
    let mut partitions = TopicPartitionList::new();
    partitions.add_partition_offset(topic, 0, Offset::Beginning)?;
    consumer.assign(&partitions)?;
    std::iter::from_fn(|| consumer.poll(TIMEOUT))
        .take(count)
        .map(|record| Ok(String::from_utf8_lossy(record?.payload().unwrap_or_default()).into()))
        .collect()
}
