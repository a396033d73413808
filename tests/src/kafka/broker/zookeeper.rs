//! The broker's keys for ZooKeeper.

use config_def::{ConfigDef, Secret};

/// Clusters that keep their metadata in ZooKeeper.
#[derive(Clone, Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted")]
pub struct Zookeeper {
    #[config(default = true, importance = medium)]
    pub broker_id_generation_enable: bool,
    #[config(default = "AES/CBC/PKCS5Padding", secret = false, importance = low)]
    pub password_encoder_cipher_algorithm: String,
    #[config(default = 4096, range = 1024.., importance = low)]
    pub password_encoder_iterations: i32,
    #[config(default = 128, range = 8.., importance = low)]
    pub password_encoder_key_length: i32,
    #[config(secret = false, importance = low)]
    pub password_encoder_keyfactory_algorithm: Option<String>,
    #[config(importance = medium)]
    pub password_encoder_old_secret: Option<Secret<String>>,
    #[config(importance = medium)]
    pub password_encoder_secret: Option<Secret<String>>,
    #[config(default = 1000, range = 0.., importance = medium)]
    pub reserved_broker_max_id: i32,
    #[config(rename = "zookeeper.clientCnxnSocket", importance = medium)]
    pub zookeeper_client_cnxn_socket: Option<String>,
    /// The ZooKeeper servers, as `host:port,host:port/path`.
    #[config(importance = high)]
    pub zookeeper_connect: Option<String>,
    /// How long connecting to ZooKeeper may take.
    #[config(importance = high)]
    pub zookeeper_connection_timeout_ms: Option<i32>,
    /// How many ZooKeeper requests may be unanswered.
    #[config(default = 10, range = 1.., importance = high)]
    pub zookeeper_max_in_flight_requests: i32,
    /// Whether metadata moves from ZooKeeper to KRaft.
    #[config(default = false, importance = high)]
    pub zookeeper_metadata_migration_enable: bool,
    #[config(default = 200, range = 1.., importance = medium, internal)]
    pub zookeeper_metadata_migration_min_batch_size: i32,
    /// How long ZooKeeper waits for a silent broker.
    #[config(default = 18_000, importance = high)]
    pub zookeeper_session_timeout_ms: i32,
    /// Whether the nodes made in ZooKeeper are protected.
    #[config(default = false, importance = high)]
    pub zookeeper_set_acl: bool,
    #[config(importance = low)]
    pub zookeeper_ssl_cipher_suites: Option<Vec<String>>,
    #[config(default = false, importance = medium)]
    pub zookeeper_ssl_client_enable: bool,
    #[config(default = false, importance = low)]
    pub zookeeper_ssl_crl_enable: bool,
    #[config(importance = low)]
    pub zookeeper_ssl_enabled_protocols: Option<Vec<String>>,
    #[config(default = "HTTPS", importance = low)]
    pub zookeeper_ssl_endpoint_identification_algorithm: String,
    #[config(importance = medium)]
    pub zookeeper_ssl_keystore_location: Option<String>,
    #[config(importance = medium)]
    pub zookeeper_ssl_keystore_password: Option<Secret<String>>,
    #[config(importance = medium)]
    pub zookeeper_ssl_keystore_type: Option<String>,
    #[config(default = false, importance = low)]
    pub zookeeper_ssl_ocsp_enable: bool,
    #[config(default = "TLSv1.2", importance = low)]
    pub zookeeper_ssl_protocol: String,
    #[config(importance = medium)]
    pub zookeeper_ssl_truststore_location: Option<String>,
    #[config(importance = medium)]
    pub zookeeper_ssl_truststore_password: Option<Secret<String>>,
    #[config(importance = medium)]
    pub zookeeper_ssl_truststore_type: Option<String>,
}
