//! The keys that all clients share.

use super::{ClientSasl, ClientSsl};
use config_def::ConfigDef;

/// What producers, consumers and admin clients declare alike.
#[derive(Clone, Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted")]
pub struct Client {
    #[config(
        default = "use_all_dns_ips",
        one_of = ["use_all_dns_ips", "resolve_canonical_bootstrap_servers_only"],
        importance = medium
    )]
    pub client_dns_lookup: String,
    #[config(default = 300_000, range = 0.., importance = low)]
    pub metadata_max_age_ms: i64,
    #[config(default = "none", one_of = ["REBOOTSTRAP", "NONE"], ignore_case, importance = low)]
    pub metadata_recovery_strategy: String,
    #[config(default = 2, range = 1.., importance = low)]
    pub metrics_num_samples: i32,
    #[config(default = "INFO", one_of = ["INFO", "DEBUG", "TRACE"], importance = low)]
    pub metrics_recording_level: String,
    #[config(default = 30_000, range = 0.., importance = low)]
    pub metrics_sample_window_ms: i64,
    #[config(default = 1000, range = 0.., importance = low)]
    pub reconnect_backoff_max_ms: i64,
    #[config(default = 50, range = 0.., importance = low)]
    pub reconnect_backoff_ms: i64,
    /// How long a request waits for its answer.
    #[config(default = 30_000, range = 0.., importance = medium)]
    pub request_timeout_ms: i32,
    #[config(default = 1000, range = 0.., importance = low)]
    pub retry_backoff_max_ms: i64,
    #[config(default = 100, range = 0.., importance = low)]
    pub retry_backoff_ms: i64,
    /// How to talk to the brokers.
    #[config(
        default = "PLAINTEXT",
        one_of = ["SASL_SSL", "PLAINTEXT", "SSL", "SASL_PLAINTEXT"],
        ignore_case,
        importance = medium
    )]
    pub security_protocol: String,
    #[config(importance = low)]
    pub security_providers: Option<String>,
    #[config(default = 131_072, range = -1.., importance = medium)]
    pub send_buffer_bytes: i32,
    #[config(default = 30_000, importance = medium)]
    pub socket_connection_setup_timeout_max_ms: i64,
    #[config(default = 10_000, importance = medium)]
    pub socket_connection_setup_timeout_ms: i64,
    #[config(flatten)]
    pub ssl: ClientSsl,
    #[config(flatten)]
    pub sasl: ClientSasl,
}
