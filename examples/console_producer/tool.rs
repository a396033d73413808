//! What the tool adds to the producer's settings: its flags, its defaults and its old order.

use super::producer::Producer;
use config_def::clap::{Arg, ArgAction, Command};
use config_def::{BuiltinFlag, ConfigDef, Flag, Format, Layer, Loader, key};

const BYTES: &str = "org.apache.kafka.common.serialization.ByteArraySerializer";

const DEFAULTS: [(&str, &str); 14] = [
    ("acks", "-1"),
    ("batch.size", "16384"),
    ("buffer.memory", "33554432"),
    ("client.id", "console-producer"),
    ("compression.type", "none"),
    ("key.serializer", BYTES),
    ("linger.ms", "1000"),
    ("max.block.ms", "60000"),
    ("metadata.max.age.ms", "300000"),
    ("request.timeout.ms", "1500"),
    ("retries", "3"),
    ("retry.backoff.ms", "100"),
    ("send.buffer.bytes", "102400"),
    ("value.serializer", BYTES),
];

/// A loader that lacks only its arguments.
pub fn loader() -> Loader<Producer> {
    let codec = Flag::new("compression-codec").bare("gzip");
    let partition_bytes = Flag::new("max-partition-memory-bytes")
        .help("The most bytes in one batch. It overrides --batch-size.");
    Producer::loader()
        .command(command())
        .defaults(DEFAULTS)
        .default_format(Format::Properties)
        .rename_flag(BuiltinFlag::Config, "producer.config")
        .rename_flag(BuiltinFlag::Set, "producer-property")
        .flag("bootstrap-server", key!(Producer.bootstrap_servers))
        .flag(codec, key!(Producer.compression_type))
        .flag("timeout", key!(Producer.linger_ms))
        .flag("request-required-acks", key!(Producer.acks))
        .flag("request-timeout-ms", key!(Producer.request_timeout_ms))
        .flag("message-send-max-retries", key!(Producer.retries))
        .flag("retry-backoff-ms", key!(Producer.retry_backoff_ms))
        .flag("socket-buffer-size", key!(Producer.send_buffer_bytes))
        .flag("max-memory-bytes", key!(Producer.buffer_memory))
        .flag("batch-size", key!(Producer.batch_size))
        .flag(partition_bytes, key!(Producer.batch_size))
        .flag("metadata-expiry-ms", key!(Producer.metadata_max_age_ms))
        .flag("max-block-ms", key!(Producer.max_block_ms))
        // Without --modern, the tool ignores what a file or a property says of these four keys.
        .legacy_order(key!(Producer.bootstrap_servers), [Layer::Flag])
        .legacy_order(key!(Producer.compression_type), [Layer::Flag, Layer::Tool])
        .legacy_order(key!(Producer.key_serializer), [Layer::Tool])
        .legacy_order(key!(Producer.value_serializer), [Layer::Tool])
}

/// The tool's own arguments, which set no key of the producer.
fn command() -> Command {
    let topic = Arg::new("topic")
        .long("topic")
        .value_name("TOPIC")
        .required(true)
        .help("The topic to write to");
    let property = Arg::new("property")
        .long("property")
        .value_name("KEY=VALUE")
        .action(ArgAction::Append)
        .help("A setting of the reader of standard input, not of the producer");
    Command::new("console_producer")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Shows the settings that Kafka's console producer would hand to its client")
        .args([topic, property])
}
