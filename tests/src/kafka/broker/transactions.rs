//! The broker's keys for transactions.

use config_def::ConfigDef;

/// Transactions and idempotent producers.
#[derive(Clone, Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted")]
pub struct Transactions {
    #[config(default = 600_000, range = 1.., importance = low, internal)]
    pub producer_id_expiration_check_interval_ms: i32,
    #[config(default = 86_400_000, range = 1.., importance = low)]
    pub producer_id_expiration_ms: i32,
    #[config(default = 10_000, range = 1.., importance = low)]
    pub transaction_abort_timed_out_transaction_cleanup_interval_ms: i32,
    /// The longest transaction timeout that a producer may ask for.
    #[config(default = 900_000, range = 1.., importance = high)]
    pub transaction_max_timeout_ms: i32,
    #[config(default = true, importance = low)]
    pub transaction_partition_verification_enable: bool,
    #[config(default = 3_600_000, range = 1.., importance = low)]
    pub transaction_remove_expired_transaction_cleanup_interval_ms: i32,
    /// Bytes read at a time when transactions are loaded.
    #[config(default = 5_242_880, range = 1.., importance = high)]
    pub transaction_state_log_load_buffer_size: i32,
    /// In-sync replicas that the transaction topic needs.
    #[config(default = 2, range = 1.., importance = high)]
    pub transaction_state_log_min_isr: i32,
    /// Partitions of the transaction topic.
    #[config(default = 50, range = 1.., importance = high)]
    pub transaction_state_log_num_partitions: i32,
    /// Replicas of the transaction topic.
    #[config(default = 3, range = 1.., importance = high)]
    pub transaction_state_log_replication_factor: i16,
    /// The segment size of the transaction topic.
    #[config(default = 104_857_600, range = 1.., importance = high)]
    pub transaction_state_log_segment_bytes: i32,
    /// How long an idle transactional id is remembered.
    #[config(default = 604_800_000, range = 1.., importance = high)]
    pub transactional_id_expiration_ms: i32,
}
