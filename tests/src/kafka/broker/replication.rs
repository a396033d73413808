//! The broker's keys for replication.

use config_def::ConfigDef;

/// Replicas and their leaders.
#[derive(Clone, Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted")]
pub struct Replication {
    /// Whether leadership moves back to the preferred replicas by itself.
    #[config(default = true, importance = high)]
    pub auto_leader_rebalance_enable: bool,
    #[config(default = true, importance = medium)]
    pub controlled_shutdown_enable: bool,
    #[config(default = 3, importance = medium)]
    pub controlled_shutdown_max_retries: i32,
    #[config(default = 5000, importance = medium)]
    pub controlled_shutdown_retry_backoff_ms: i64,
    #[config(default = 1, importance = medium)]
    pub default_replication_factor: i32,
    /// Whether replicas outside the in-sync set are tracked as safe leaders.
    #[config(default = false, importance = high)]
    pub eligible_leader_replicas_enable: bool,
    /// How often leadership is checked for balance.
    #[config(default = 300, range = 1.., importance = high)]
    pub leader_imbalance_check_interval_seconds: i64,
    /// The share of misplaced leaders that starts a rebalance.
    #[config(default = 10, importance = high)]
    pub leader_imbalance_per_broker_percentage: i32,
    /// How many replicas must hold a write made with `acks=all`.
    #[config(default = 1, range = 1.., importance = high)]
    pub min_insync_replicas: i32,
    /// Threads that move replicas between data folders.
    #[config(importance = high)]
    pub num_replica_alter_log_dirs_threads: Option<i32>,
    /// Threads that copy from each other broker.
    #[config(default = 1, importance = high)]
    pub num_replica_fetchers: i32,
    #[config(default = 1000, range = 0.., importance = medium)]
    pub replica_fetch_backoff_ms: i32,
    #[config(default = 1_048_576, range = 0.., importance = medium)]
    pub replica_fetch_max_bytes: i32,
    /// How much data a follower waits for.
    #[config(default = 1, importance = high)]
    pub replica_fetch_min_bytes: i32,
    #[config(default = 10_485_760, range = 0.., importance = medium)]
    pub replica_fetch_response_max_bytes: i32,
    /// How long a follower waits for that data.
    #[config(default = 500, importance = high)]
    pub replica_fetch_wait_max_ms: i32,
    /// How often high watermarks are saved.
    #[config(default = 5000, importance = high)]
    pub replica_high_watermark_checkpoint_interval_ms: i64,
    /// How far a follower may fall behind and still be in sync.
    #[config(default = 30_000, importance = high)]
    pub replica_lag_time_max_ms: i64,
    #[config(importance = medium)]
    pub replica_selector_class: Option<String>,
    /// The receive buffer of a follower's socket.
    #[config(default = 65_536, importance = high)]
    pub replica_socket_receive_buffer_bytes: i32,
    /// How long a follower waits on its socket.
    #[config(default = 30_000, importance = high)]
    pub replica_socket_timeout_ms: i32,
    /// Whether a replica that is out of sync may lead, at the risk of losing records.
    #[config(default = false, importance = high)]
    pub unclean_leader_election_enable: bool,
    #[config(default = 300_000, range = 1.., importance = medium, internal)]
    pub unclean_leader_election_interval_ms: i64,
}
