//! The broker's keys for its logs.

use crate::kafka::validators::{MetadataVersion, OrMinusOne};
use config_def::ConfigDef;

/// How records are kept on disk.
#[derive(Clone, Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted")]
pub struct Log {
    #[config(default = -1, validator = OrMinusOne(1..=9), importance = medium)]
    pub compression_gzip_level: i32,
    #[config(default = 9, range = 1..=17, importance = medium)]
    pub compression_lz4_level: i32,
    /// The codec for batches of records.
    #[config(
        default = "producer",
        one_of = ["uncompressed", "zstd", "lz4", "snappy", "gzip", "producer"],
        importance = high
    )]
    pub compression_type: String,
    #[config(default = 3, range = -131_072..=22, importance = medium)]
    pub compression_zstd_level: i32,
    #[config(default = 15_000, range = 0.., importance = medium)]
    pub log_cleaner_backoff_ms: i64,
    #[config(default = 134_217_728, importance = medium)]
    pub log_cleaner_dedupe_buffer_size: i64,
    #[config(default = 86_400_000, range = 0.., importance = medium)]
    pub log_cleaner_delete_retention_ms: i64,
    #[config(default = true, importance = medium)]
    pub log_cleaner_enable: bool,
    #[config(default = 0.9, importance = medium)]
    pub log_cleaner_io_buffer_load_factor: f64,
    #[config(default = 524_288, range = 0.., importance = medium)]
    pub log_cleaner_io_buffer_size: i32,
    #[config(default = f64::MAX, importance = medium)]
    pub log_cleaner_io_max_bytes_per_second: f64,
    #[config(default = i64::MAX, range = 1.., importance = medium)]
    pub log_cleaner_max_compaction_lag_ms: i64,
    #[config(default = 0.5, range = 0.0..=1.0, importance = medium)]
    pub log_cleaner_min_cleanable_ratio: f64,
    #[config(default = 0, range = 0.., importance = medium)]
    pub log_cleaner_min_compaction_lag_ms: i64,
    #[config(default = 1, range = 0.., importance = medium)]
    pub log_cleaner_threads: i32,
    #[config(default = ["delete"], one_of = ["compact", "delete"], importance = medium)]
    pub log_cleanup_policy: Vec<String>,
    /// The data folder, unless `log.dirs` is given.
    #[config(default = "/tmp/kafka-logs", importance = high)]
    pub log_dir: String,
    #[config(default = 30_000, range = 1.., importance = low)]
    pub log_dir_failure_timeout_ms: i64,
    /// The data folders, with commas between them.
    #[config(importance = high)]
    pub log_dirs: Option<String>,
    /// How many records a partition takes before a flush.
    #[config(default = i64::MAX, range = 1.., importance = high)]
    pub log_flush_interval_messages: i64,
    /// How long a record may stay unflushed.
    #[config(importance = high)]
    pub log_flush_interval_ms: Option<i64>,
    /// How often recovery points are saved.
    #[config(default = 60_000, range = 0.., importance = high)]
    pub log_flush_offset_checkpoint_interval_ms: i32,
    /// How often logs are checked for a due flush.
    #[config(default = i64::MAX, importance = high)]
    pub log_flush_scheduler_interval_ms: i64,
    /// How often start offsets are saved.
    #[config(default = 60_000, range = 0.., importance = high)]
    pub log_flush_start_offset_checkpoint_interval_ms: i32,
    #[config(default = 4096, range = 0.., importance = medium)]
    pub log_index_interval_bytes: i32,
    #[config(default = 10_485_760, range = 4.., importance = medium)]
    pub log_index_size_max_bytes: i32,
    #[config(default = 30_000, range = 0.., importance = low, internal)]
    pub log_initial_task_delay_ms: i64,
    #[config(default = -2, range = -2.., importance = medium)]
    pub log_local_retention_bytes: i64,
    #[config(default = -2, range = -2.., importance = medium)]
    pub log_local_retention_ms: i64,
    #[config(default = true, importance = low)]
    pub log_message_downconversion_enable: bool,
    #[config(default = "3.0-IV1", validator = MetadataVersion, importance = medium)]
    pub log_message_format_version: String,
    #[config(default = i64::MAX, range = 0.., importance = medium)]
    pub log_message_timestamp_after_max_ms: i64,
    #[config(default = i64::MAX, range = 0.., importance = medium)]
    pub log_message_timestamp_before_max_ms: i64,
    #[config(default = i64::MAX, range = 0.., importance = medium)]
    pub log_message_timestamp_difference_max_ms: i64,
    #[config(
        default = "CreateTime",
        one_of = ["CreateTime", "LogAppendTime"],
        importance = medium
    )]
    pub log_message_timestamp_type: String,
    #[config(default = false, importance = medium)]
    pub log_preallocate: bool,
    /// The size past which a partition drops old segments.
    #[config(default = -1, importance = high)]
    pub log_retention_bytes: i64,
    #[config(default = 300_000, range = 1.., importance = medium)]
    pub log_retention_check_interval_ms: i64,
    /// How long records are kept, unless minutes or milliseconds are given.
    #[config(default = 168, importance = high)]
    pub log_retention_hours: i32,
    /// How long records are kept, unless milliseconds are given.
    #[config(importance = high)]
    pub log_retention_minutes: Option<i32>,
    /// How long records are kept; -1 keeps them for ever.
    #[config(importance = high)]
    pub log_retention_ms: Option<i64>,
    /// The age that closes a segment, unless `log.roll.ms` is given.
    #[config(default = 168, range = 1.., importance = high)]
    pub log_roll_hours: i32,
    /// How much earlier a segment may close, unless `log.roll.jitter.ms` is given.
    #[config(default = 0, range = 0.., importance = high)]
    pub log_roll_jitter_hours: i32,
    /// How much earlier a segment may close, at random.
    #[config(importance = high)]
    pub log_roll_jitter_ms: Option<i64>,
    /// The age that closes a segment.
    #[config(importance = high)]
    pub log_roll_ms: Option<i64>,
    /// The size that closes a segment.
    #[config(default = 1_073_741_824, range = 14.., importance = high)]
    pub log_segment_bytes: i32,
    /// How long a dropped segment stays on disk.
    #[config(default = 60_000, range = 0.., importance = high)]
    pub log_segment_delete_delay_ms: i64,
    /// The largest batch that the broker takes.
    #[config(default = 1_048_588, range = 0.., importance = high)]
    pub message_max_bytes: i32,
}
