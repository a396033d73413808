//! The broker's keys for KRaft.

use crate::kafka::validators::{endpoint, voter};
use config_def::ConfigDef;

/// The controllers and the metadata log.
#[derive(Clone, Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted")]
pub struct Quorum {
    #[config(default = 2000, importance = medium)]
    pub broker_heartbeat_interval_ms: i32,
    #[config(default = 9000, importance = medium)]
    pub broker_session_timeout_ms: i32,
    /// The listeners on which controllers are reached.
    #[config(importance = high)]
    pub controller_listener_names: Option<String>,
    #[config(default = 25, importance = medium)]
    pub controller_quorum_append_linger_ms: i32,
    /// Controllers to ask for the quorum's members, each as `host:port`.
    #[config(default, validate = endpoint, importance = high)]
    pub controller_quorum_bootstrap_servers: Vec<String>,
    /// The longest pause between two elections.
    #[config(default = 1000, importance = high)]
    pub controller_quorum_election_backoff_max_ms: i32,
    /// How long an election may stay undecided.
    #[config(default = 1000, importance = high)]
    pub controller_quorum_election_timeout_ms: i32,
    /// How long a voter goes without its leader before it stands for election.
    #[config(default = 2000, importance = high)]
    pub controller_quorum_fetch_timeout_ms: i32,
    #[config(default = 2000, importance = medium)]
    pub controller_quorum_request_timeout_ms: i32,
    #[config(default = 20, importance = low)]
    pub controller_quorum_retry_backoff_ms: i32,
    /// The fixed voters, each as `id@host:port`.
    #[config(default, validate = voter, importance = high)]
    pub controller_quorum_voters: Vec<String>,
    #[config(default = 30_000, importance = medium)]
    pub controller_socket_timeout_ms: i32,
    #[config(default = 60_000, importance = medium)]
    pub initial_broker_registration_timeout_ms: i32,
    /// The folder of the metadata log; else the first data folder.
    #[config(importance = high)]
    pub metadata_log_dir: Option<String>,
    /// How much new metadata calls for a snapshot.
    #[config(default = 20_971_520, range = 1.., importance = high)]
    pub metadata_log_max_record_bytes_between_snapshots: i64,
    /// How long new metadata may wait for a snapshot.
    #[config(default = 3_600_000, range = 0.., importance = high)]
    pub metadata_log_max_snapshot_interval_ms: i64,
    /// The size that closes a metadata segment.
    #[config(default = 1_073_741_824, range = 12.., importance = high)]
    pub metadata_log_segment_bytes: i32,
    /// The lowest size allowed for a metadata segment.
    #[config(default = 8_388_608, range = 12.., importance = high, internal)]
    pub metadata_log_segment_min_bytes: i32,
    /// The age that closes a metadata segment.
    #[config(default = 604_800_000, importance = high)]
    pub metadata_log_segment_ms: i64,
    #[config(default = 500, range = 0.., importance = low)]
    pub metadata_max_idle_interval_ms: i32,
    /// The size past which old metadata is dropped.
    #[config(default = 104_857_600, importance = high)]
    pub metadata_max_retention_bytes: i64,
    /// The age past which old metadata is dropped.
    #[config(default = 604_800_000, importance = high)]
    pub metadata_max_retention_ms: i64,
}
