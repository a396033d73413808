//! The broker.

mod groups;
mod log;
mod network;
mod quorum;
mod quotas;
mod replication;
mod tiering;
mod transactions;
mod zookeeper;

pub use groups::Groups;
pub use log::Log;
pub use network::Network;
pub use quorum::Quorum;
pub use quotas::Quotas;
pub use replication::Replication;
pub use tiering::Tiering;
pub use transactions::Transactions;
pub use zookeeper::Zookeeper;

use super::{BrokerSasl, BrokerSsl};
use crate::kafka::validators::MetadataVersion;
use config_def::{ConfigDef, Secret};

/// Settings of a broker.
#[derive(Clone, Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted", env_prefix = "KAFKA")]
pub struct Broker {
    #[config(importance = low)]
    pub alter_config_policy_class_name: Option<String>,
    #[config(default = "", importance = low)]
    pub authorizer_class_name: String,
    /// Whether using a topic that does not exist creates it.
    #[config(default = true, importance = high)]
    pub auto_create_topics_enable: bool,
    /// Threads for housekeeping.
    #[config(default = 10, range = 1.., importance = high)]
    pub background_threads: i32,
    /// This broker's number in a ZooKeeper cluster; -1 has one assigned.
    #[config(default = -1, importance = high)]
    pub broker_id: i32,
    #[config(importance = medium)]
    pub broker_rack: Option<String>,
    #[config(importance = low)]
    pub create_topic_policy_class_name: Option<String>,
    #[config(default = 3_600_000, range = 1.., importance = low)]
    pub delegation_token_expiry_check_interval_ms: i64,
    #[config(default = 86_400_000, range = 1.., importance = medium)]
    pub delegation_token_expiry_time_ms: i64,
    #[config(default = 604_800_000, range = 1.., importance = medium)]
    pub delegation_token_max_lifetime_ms: i64,
    #[config(importance = medium)]
    pub delegation_token_secret_key: Option<Secret<String>>,
    #[config(default = 1, importance = medium)]
    pub delete_records_purgatory_purge_interval_requests: i32,
    /// Whether topics can be deleted.
    #[config(default = true, importance = high)]
    pub delete_topic_enable: bool,
    #[config(default = 57_671_680, range = 1024.., importance = medium)]
    pub fetch_max_bytes: i32,
    #[config(default = 1000, importance = medium)]
    pub fetch_purgatory_purge_interval_requests: i32,
    #[config(default = "4.0-IV0", validator = MetadataVersion, importance = medium)]
    pub inter_broker_protocol_version: String,
    #[config(default = 1000, range = 0.., importance = medium)]
    pub max_incremental_fetch_session_cache_slots: i32,
    #[config(default = 2000, range = 1.., importance = medium)]
    pub max_request_partition_size_limit: i32,
    /// This node's number in a KRaft cluster.
    #[config(default = -1, importance = high)]
    pub node_id: i32,
    #[config(default = 1, range = 1.., importance = medium)]
    pub num_partitions: i32,
    /// Threads that recover each data folder at start.
    #[config(default = 1, range = 1.., importance = high)]
    pub num_recovery_threads_per_data_dir: i32,
    #[config(
        default = "org.apache.kafka.common.security.authenticator.DefaultKafkaPrincipalBuilder",
        importance = medium
    )]
    pub principal_builder_class: String,
    /// What this node is in a KRaft cluster. Empty means ZooKeeper.
    #[config(default, one_of = ["broker", "controller"], importance = high)]
    pub process_roles: Vec<String>,
    #[config(default = 1000, importance = medium)]
    pub producer_purgatory_purge_interval_requests: i32,
    #[config(default = i64::MAX, range = 0.., importance = medium, internal)]
    pub server_max_startup_time_ms: i64,
    /// Whether unfinished protocol versions are offered.
    #[config(default = false, importance = high, internal)]
    pub unstable_api_versions_enable: bool,
    /// Whether unfinished features can be switched on.
    #[config(default = false, importance = high, internal)]
    pub unstable_feature_versions_enable: bool,
    #[config(flatten)]
    pub log: Log,
    #[config(flatten)]
    pub groups: Groups,
    #[config(flatten)]
    pub tiering: Tiering,
    #[config(flatten)]
    pub zookeeper: Zookeeper,
    #[config(flatten)]
    pub quotas: Quotas,
    #[config(flatten)]
    pub quorum: Quorum,
    #[config(flatten)]
    pub replication: Replication,
    #[config(flatten)]
    pub transactions: Transactions,
    #[config(flatten)]
    pub network: Network,
    #[config(flatten)]
    pub ssl: BrokerSsl,
    #[config(flatten)]
    pub sasl: BrokerSasl,
}
