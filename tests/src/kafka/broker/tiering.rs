//! The broker's keys for tiered storage.

use crate::kafka::validators::OrMinusOne;
use config_def::ConfigDef;

/// Segments in remote storage.
#[derive(Clone, Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted")]
pub struct Tiering {
    #[config(default = 500, range = 1.., importance = medium)]
    pub remote_fetch_max_wait_ms: i32,
    #[config(default = 30_000, range = 1.., importance = medium)]
    pub remote_list_offsets_request_timeout_ms: i64,
    #[config(default = 1_073_741_824, range = 1.., importance = low)]
    pub remote_log_index_file_cache_total_size_bytes: i64,
    #[config(default = -1, validator = OrMinusOne(1..=i32::MAX), importance = medium)]
    pub remote_log_manager_copier_thread_pool_size: i32,
    #[config(default = i64::MAX, range = 1.., importance = medium)]
    pub remote_log_manager_copy_max_bytes_per_second: i64,
    #[config(default = 11, range = 1.., importance = medium)]
    pub remote_log_manager_copy_quota_window_num: i32,
    #[config(default = 1, range = 1.., importance = medium)]
    pub remote_log_manager_copy_quota_window_size_seconds: i32,
    #[config(default = -1, validator = OrMinusOne(1..=i32::MAX), importance = medium)]
    pub remote_log_manager_expiration_thread_pool_size: i32,
    #[config(default = i64::MAX, range = 1.., importance = medium)]
    pub remote_log_manager_fetch_max_bytes_per_second: i64,
    #[config(default = 11, range = 1.., importance = medium)]
    pub remote_log_manager_fetch_quota_window_num: i32,
    #[config(default = 1, range = 1.., importance = medium)]
    pub remote_log_manager_fetch_quota_window_size_seconds: i32,
    #[config(default = 30_000, range = 1.., importance = low)]
    pub remote_log_manager_task_interval_ms: i64,
    #[config(default = 30_000, range = 1.., importance = low, internal)]
    pub remote_log_manager_task_retry_backoff_max_ms: i64,
    #[config(default = 500, range = 1.., importance = low, internal)]
    pub remote_log_manager_task_retry_backoff_ms: i64,
    #[config(default = 0.2, range = 0.0..=0.5, importance = low, internal)]
    pub remote_log_manager_task_retry_jitter: f64,
    #[config(default = 10, range = 1.., importance = medium)]
    pub remote_log_manager_thread_pool_size: i32,
    #[config(default = 128, range = 0.., importance = low)]
    pub remote_log_metadata_custom_metadata_max_bytes: i32,
    #[config(
        default = "org.apache.kafka.server.log.remote.metadata.storage.TopicBasedRemoteLogMetadataManager",
        length = 1..,
        importance = medium
    )]
    pub remote_log_metadata_manager_class_name: String,
    #[config(importance = medium)]
    pub remote_log_metadata_manager_class_path: Option<String>,
    #[config(default = "rlmm.config.", length = 1.., importance = medium)]
    pub remote_log_metadata_manager_impl_prefix: String,
    #[config(length = 1.., importance = medium)]
    pub remote_log_metadata_manager_listener_name: Option<String>,
    #[config(default = 100, range = 1.., importance = medium)]
    pub remote_log_reader_max_pending_tasks: i32,
    #[config(default = 10, range = 1.., importance = medium)]
    pub remote_log_reader_threads: i32,
    #[config(length = 1.., importance = medium)]
    pub remote_log_storage_manager_class_name: Option<String>,
    #[config(importance = medium)]
    pub remote_log_storage_manager_class_path: Option<String>,
    #[config(default = "rsm.config.", length = 1.., importance = medium)]
    pub remote_log_storage_manager_impl_prefix: String,
    #[config(default = false, importance = medium)]
    pub remote_log_storage_system_enable: bool,
}
