//! The broker's keys for groups.

use config_def::ConfigDef;

/// Consumer groups, share groups and their offsets.
#[derive(Clone, Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted")]
pub struct Groups {
    #[config(
        default = ["org.apache.kafka.coordinator.group.assignor.UniformAssignor", "org.apache.kafka.coordinator.group.assignor.RangeAssignor"],
        importance = medium
    )]
    pub group_consumer_assignors: Vec<String>,
    #[config(default = 5000, range = 1.., importance = medium)]
    pub group_consumer_heartbeat_interval_ms: i32,
    #[config(default = 15_000, range = 1.., importance = medium)]
    pub group_consumer_max_heartbeat_interval_ms: i32,
    #[config(default = 60_000, range = 1.., importance = medium)]
    pub group_consumer_max_session_timeout_ms: i32,
    #[config(default = i32::MAX, range = 1.., importance = medium)]
    pub group_consumer_max_size: i32,
    #[config(
        default = "bidirectional",
        one_of = ["DISABLED", "DOWNGRADE", "UPGRADE", "BIDIRECTIONAL"],
        ignore_case,
        importance = medium,
        internal
    )]
    pub group_consumer_migration_policy: String,
    #[config(default = 5000, range = 1.., importance = medium)]
    pub group_consumer_min_heartbeat_interval_ms: i32,
    #[config(default = 45_000, range = 1.., importance = medium)]
    pub group_consumer_min_session_timeout_ms: i32,
    #[config(default = 45_000, range = 1.., importance = medium)]
    pub group_consumer_session_timeout_ms: i32,
    #[config(default = 10, range = 0.., importance = medium)]
    pub group_coordinator_append_linger_ms: i32,
    #[config(default = true, importance = medium, internal)]
    pub group_coordinator_new_enable: bool,
    #[config(
        default = ["classic", "consumer"],
        one_of = ["consumer", "classic", "share", "unknown"],
        importance = medium
    )]
    pub group_coordinator_rebalance_protocols: Vec<String>,
    #[config(default = 1, range = 1.., importance = medium)]
    pub group_coordinator_threads: i32,
    #[config(default = 3000, importance = medium)]
    pub group_initial_rebalance_delay_ms: i32,
    #[config(default = 1_800_000, importance = medium)]
    pub group_max_session_timeout_ms: i32,
    #[config(default = i32::MAX, range = 1.., importance = medium)]
    pub group_max_size: i32,
    #[config(default = 6000, importance = medium)]
    pub group_min_session_timeout_ms: i32,
    #[config(default = 5, range = 2..=10, importance = medium)]
    pub group_share_delivery_count_limit: i32,
    #[config(default = false, importance = medium, internal)]
    pub group_share_enable: bool,
    #[config(default = 5000, range = 1.., importance = medium)]
    pub group_share_heartbeat_interval_ms: i32,
    #[config(default = 10, range = 1..=100, importance = medium)]
    pub group_share_max_groups: i16,
    #[config(default = 15_000, range = 1.., importance = medium)]
    pub group_share_max_heartbeat_interval_ms: i32,
    #[config(default = 60_000, range = 30_000..=3_600_000, importance = medium)]
    pub group_share_max_record_lock_duration_ms: i32,
    #[config(default = 60_000, range = 1.., importance = medium)]
    pub group_share_max_session_timeout_ms: i32,
    #[config(default = 200, range = 10..=1000, importance = medium)]
    pub group_share_max_size: i32,
    #[config(default = 5000, range = 1.., importance = medium)]
    pub group_share_min_heartbeat_interval_ms: i32,
    #[config(default = 15_000, range = 1000..=30_000, importance = medium)]
    pub group_share_min_record_lock_duration_ms: i32,
    #[config(default = 45_000, range = 1.., importance = medium)]
    pub group_share_min_session_timeout_ms: i32,
    #[config(default = 200, range = 100..=10_000, importance = medium)]
    pub group_share_partition_max_record_locks: i32,
    #[config(default = 30_000, range = 1000..=3_600_000, importance = medium)]
    pub group_share_record_lock_duration_ms: i32,
    #[config(default = 45_000, range = 1.., importance = medium)]
    pub group_share_session_timeout_ms: i32,
    /// The largest note that a commit may carry.
    #[config(default = 4096, importance = high)]
    pub offset_metadata_max_bytes: i32,
    /// How long a commit waits for its replicas.
    #[config(default = 5000, range = 1.., importance = high)]
    pub offsets_commit_timeout_ms: i32,
    /// Bytes read at a time when offsets are loaded.
    #[config(default = 5_242_880, range = 1.., importance = high)]
    pub offsets_load_buffer_size: i32,
    /// How often stale offsets are looked for.
    #[config(default = 600_000, range = 1.., importance = high)]
    pub offsets_retention_check_interval_ms: i64,
    /// How long the offsets of an empty group are kept.
    #[config(default = 10_080, range = 1.., importance = high)]
    pub offsets_retention_minutes: i32,
    /// The number of the codec of the offsets topic.
    #[config(default = 0, importance = high)]
    pub offsets_topic_compression_codec: i32,
    /// Partitions of the offsets topic.
    #[config(default = 50, range = 1.., importance = high)]
    pub offsets_topic_num_partitions: i32,
    /// Replicas of the offsets topic.
    #[config(default = 3, range = 1.., importance = high)]
    pub offsets_topic_replication_factor: i16,
    /// The segment size of the offsets topic.
    #[config(default = 104_857_600, range = 1.., importance = high)]
    pub offsets_topic_segment_bytes: i32,
    #[config(default = 10, range = 0.., importance = medium)]
    pub share_coordinator_append_linger_ms: i32,
    /// Bytes read at a time when share state is loaded.
    #[config(default = 5_242_880, range = 1.., importance = high)]
    pub share_coordinator_load_buffer_size: i32,
    #[config(default = 500, range = 0.., importance = medium)]
    pub share_coordinator_snapshot_update_records_per_snapshot: i32,
    /// The number of the codec of the share state topic.
    #[config(default = 0, importance = high)]
    pub share_coordinator_state_topic_compression_codec: i32,
    /// In-sync replicas that the share state topic needs.
    #[config(default = 2, range = 1.., importance = high)]
    pub share_coordinator_state_topic_min_isr: i16,
    /// Partitions of the share state topic.
    #[config(default = 50, range = 1.., importance = high)]
    pub share_coordinator_state_topic_num_partitions: i32,
    /// Replicas of the share state topic.
    #[config(default = 3, range = 1.., importance = high)]
    pub share_coordinator_state_topic_replication_factor: i16,
    /// The segment size of the share state topic.
    #[config(default = 104_857_600, range = 1.., importance = high)]
    pub share_coordinator_state_topic_segment_bytes: i32,
    #[config(default = 1, range = 1.., importance = medium)]
    pub share_coordinator_threads: i32,
    /// How long a write of share state waits for its replicas.
    #[config(default = 5000, range = 1.., importance = high)]
    pub share_coordinator_write_timeout_ms: i32,
    /// The most records in one share fetch.
    #[config(default = i32::MAX, importance = high, internal)]
    pub share_fetch_max_fetch_records: i32,
    #[config(default = 1000, importance = medium)]
    pub share_fetch_purgatory_purge_interval_requests: i32,
}
