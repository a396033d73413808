use config_def::{ConfigDef, Secret, key};
use std::{path::PathBuf, time::Duration};

/// Settings of a producer.
#[derive(ConfigDef)]
#[config(rename_all = "dotted", env_prefix = "PRODUCER")]
struct Producer {
    /// Brokers to contact first.
    #[config(importance = high, length = 1.., flag = "bootstrap-server")]
    bootstrap_servers: Vec<String>,
    /// How to talk to the brokers.
    #[config(default = Protocol::Plaintext)]
    security_protocol: Protocol,
    /// How batches are compressed.
    #[config(default = "none", one_of = ["none", "gzip", "snappy", "lz4", "zstd"])]
    compression_type: String,
    /// How long a batch waits for more records.
    #[config(default = "5ms", range = ..="1h", flag = "timeout")]
    linger_ms: Duration,
    ssl: Option<Ssl>,
}

#[derive(ConfigDef)]
#[config(rename_all = "SCREAMING_SNAKE_CASE")]
enum Protocol {
    Plaintext,
    Ssl,
    SaslPlaintext,
    SaslSsl,
}

#[derive(ConfigDef)]
#[config(rename_all = "dotted")]
struct Ssl {
    keystore_location: PathBuf,
    keystore_password: Secret<String>,
}

fn main() {
    let loader = Producer::loader().optional_file("producer.properties");
    let producer = loader.env().args().load_or_exit();
    println!("{} = {:?}", key!(Producer.linger_ms), producer.linger_ms);
}
