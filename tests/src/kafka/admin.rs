//! The admin client.

use super::Client;
use config_def::ConfigDef;

/// Settings of an admin client.
#[derive(Clone, Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted")]
pub struct Admin {
    /// Controllers to contact first, each as `host:port`.
    #[config(default, importance = high)]
    pub bootstrap_controllers: Vec<String>,
    /// Brokers to contact first, each as `host:port`.
    #[config(default, importance = high)]
    pub bootstrap_servers: Vec<String>,
    /// The name that brokers log for this client.
    #[config(default = "", importance = medium)]
    pub client_id: String,
    #[config(default = 300_000, importance = medium)]
    pub connections_max_idle_ms: i64,
    #[config(default = 60_000, range = 0.., importance = medium)]
    pub default_api_timeout_ms: i32,
    #[config(default = false, importance = low)]
    pub enable_metrics_push: bool,
    #[config(default = ["org.apache.kafka.common.metrics.JmxReporter"], importance = low)]
    pub metric_reporters: Vec<String>,
    #[config(default = 65_536, range = -1.., importance = medium)]
    pub receive_buffer_bytes: i32,
    /// How many times a failed request is sent again.
    #[config(default = i32::MAX, range = 0..=i32::MAX, importance = low)]
    pub retries: i32,
    #[config(flatten)]
    pub client: Client,
}
