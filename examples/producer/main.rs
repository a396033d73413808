use config_def::{ConfigDef, Secret, key};
use std::time::Duration;

#[derive(Debug, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
enum SecurityProtocol {
    Plaintext,
    Ssl,
    SaslPlaintext,
    SaslSsl,
}

/// Settings of a producer.
#[derive(Debug, ConfigDef)]
#[config(rename_all = "dotted", env_prefix = "PRODUCER")]
struct Producer {
    /// Brokers to contact first.
    #[config(importance = high, length = 1.., flag = "bootstrap-server")]
    bootstrap_servers: Vec<String>,
    /// How to talk to the brokers.
    #[config(default = SecurityProtocol::Plaintext)]
    security_protocol: SecurityProtocol,
    /// How long a batch waits for more records.
    #[config(default = "5ms", range = ..="1h", flag = "timeout")]
    linger_ms: Duration,
    ssl: Option<Ssl>,
}

#[derive(Debug, ConfigDef)]
#[config(rename_all = "dotted")]
struct Ssl {
    keystore_location: std::path::PathBuf,
    keystore_password: Secret<String>,
}

fn main() {
    let producer = Producer::loader()
        .defaults([("linger.ms", "1000")])
        .optional_file("/tmp/producer.properties")
        .env()
        .resolve()
        .unwrap_or_else(|e| e.exit());
    println!(
        "{} = {:?}\n{}",
        key!(Producer.linger_ms).name(),
        producer.linger_ms,
        producer.explain()
    );
}
