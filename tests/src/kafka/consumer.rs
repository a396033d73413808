//! The consumer.

use super::Client;
use config_def::ConfigDef;

/// Settings of a consumer.
#[derive(Clone, Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted")]
pub struct Consumer {
    #[config(default = true, importance = medium)]
    pub allow_auto_create_topics: bool,
    #[config(default = 5000, range = 0.., importance = low)]
    pub auto_commit_interval_ms: i32,
    #[config(default = "latest", one_of = ["latest", "earliest", "none"], importance = medium)]
    pub auto_offset_reset: String,
    /// Brokers to contact first, each as `host:port`.
    #[config(default, importance = high)]
    pub bootstrap_servers: Vec<String>,
    #[config(default = true, importance = low)]
    pub check_crcs: bool,
    /// The name that brokers log for this client.
    #[config(default = "", importance = low)]
    pub client_id: String,
    #[config(default = "", importance = low)]
    pub client_rack: String,
    #[config(default = 540_000, importance = medium)]
    pub connections_max_idle_ms: i64,
    #[config(default = 60_000, range = 0.., importance = medium)]
    pub default_api_timeout_ms: i32,
    #[config(default = true, importance = medium)]
    pub enable_auto_commit: bool,
    #[config(default = true, importance = low)]
    pub enable_metrics_push: bool,
    #[config(default = true, importance = medium)]
    pub exclude_internal_topics: bool,
    #[config(default = 52_428_800, range = 0.., importance = medium)]
    pub fetch_max_bytes: i32,
    #[config(default = 500, range = 0.., importance = low)]
    pub fetch_max_wait_ms: i32,
    /// How much data a broker gathers before it answers a fetch.
    #[config(default = 1, range = 0.., importance = high)]
    pub fetch_min_bytes: i32,
    /// The group that this consumer joins.
    #[config(importance = high)]
    pub group_id: Option<String>,
    #[config(length = 1.., importance = medium)]
    pub group_instance_id: Option<String>,
    /// How the group shares out its partitions.
    #[config(
        default = "classic",
        one_of = ["CONSUMER", "CLASSIC"],
        ignore_case,
        importance = high
    )]
    pub group_protocol: String,
    #[config(importance = medium)]
    pub group_remote_assignor: Option<String>,
    /// How often the consumer tells its coordinator that it is alive.
    #[config(default = 3000, importance = high)]
    pub heartbeat_interval_ms: i32,
    #[config(default, importance = low)]
    pub interceptor_classes: Vec<String>,
    #[config(default = true, importance = low, internal)]
    pub internal_leave_group_on_close: bool,
    #[config(default = false, importance = low, internal)]
    pub internal_throw_on_fetch_stable_offset_unsupported: bool,
    #[config(
        default = "read_uncommitted",
        one_of = ["read_committed", "read_uncommitted"],
        importance = medium
    )]
    pub isolation_level: String,
    /// The class that turns bytes into keys.
    #[config(importance = high)]
    pub key_deserializer: String,
    /// The most that one partition adds to a fetch.
    #[config(default = 1_048_576, range = 0.., importance = high)]
    pub max_partition_fetch_bytes: i32,
    #[config(default = 300_000, range = 1.., importance = medium)]
    pub max_poll_interval_ms: i32,
    #[config(default = 500, range = 1.., importance = medium)]
    pub max_poll_records: i32,
    #[config(default = ["org.apache.kafka.common.metrics.JmxReporter"], importance = low)]
    pub metric_reporters: Vec<String>,
    #[config(
        default = ["org.apache.kafka.clients.consumer.RangeAssignor", "org.apache.kafka.clients.consumer.CooperativeStickyAssignor"],
        importance = medium
    )]
    pub partition_assignment_strategy: Vec<String>,
    #[config(default = 65_536, range = -1.., importance = medium)]
    pub receive_buffer_bytes: i32,
    /// How long the group waits for a silent consumer.
    #[config(default = 45_000, importance = high)]
    pub session_timeout_ms: i32,
    /// The class that turns bytes into values.
    #[config(importance = high)]
    pub value_deserializer: String,
    #[config(flatten)]
    pub client: Client,
}
