//! The broker's keys for quotas and metrics.

use config_def::ConfigDef;

/// Quotas and metrics.
#[derive(Clone, Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted")]
pub struct Quotas {
    #[config(default = 11, range = 1.., importance = low)]
    pub alter_log_dirs_replication_quota_window_num: i32,
    #[config(default = 1, range = 1.., importance = low)]
    pub alter_log_dirs_replication_quota_window_size_seconds: i32,
    #[config(importance = low)]
    pub client_quota_callback_class: Option<String>,
    #[config(default = 11, range = 1.., importance = low)]
    pub controller_quota_window_num: i32,
    #[config(default = 1, range = 1.., importance = low)]
    pub controller_quota_window_size_seconds: i32,
    #[config(default = 10, range = 1.., importance = low)]
    pub kafka_metrics_polling_interval_secs: i32,
    #[config(default, importance = low)]
    pub kafka_metrics_reporters: Vec<String>,
    #[config(default = ["org.apache.kafka.common.metrics.JmxReporter"], importance = low)]
    pub metric_reporters: Vec<String>,
    #[config(default = 2, range = 1.., importance = low)]
    pub metrics_num_samples: i32,
    #[config(default = "INFO", importance = low)]
    pub metrics_recording_level: String,
    #[config(default = 30_000, range = 1.., importance = low)]
    pub metrics_sample_window_ms: i64,
    #[config(default = 11, range = 1.., importance = low)]
    pub quota_window_num: i32,
    #[config(default = 1, range = 1.., importance = low)]
    pub quota_window_size_seconds: i32,
    #[config(default = 11, range = 1.., importance = low)]
    pub replication_quota_window_num: i32,
    #[config(default = 1, range = 1.., importance = low)]
    pub replication_quota_window_size_seconds: i32,
    #[config(default = 1_048_576, range = 1.., importance = low)]
    pub telemetry_max_bytes: i32,
}
