//! The broker's keys for the network.

use config_def::ConfigDef;

/// Listeners, connections and requests.
#[derive(Clone, Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted")]
pub struct Network {
    /// The addresses that clients are told to use, where they differ from `listeners`.
    #[config(importance = high)]
    pub advertised_listeners: Option<String>,
    #[config(default = 100, range = 0.., importance = low)]
    pub connection_failed_authentication_delay_ms: i32,
    #[config(default = 600_000, importance = medium)]
    pub connections_max_idle_ms: i64,
    #[config(default = 0, importance = medium)]
    pub connections_max_reauth_ms: i64,
    /// The listener reserved for the controller's requests.
    #[config(importance = high)]
    pub control_plane_listener_name: Option<String>,
    /// Listeners that open before the authorizer is ready.
    #[config(importance = high)]
    pub early_start_listeners: Option<String>,
    #[config(importance = medium)]
    pub inter_broker_listener_name: Option<String>,
    #[config(
        default = "SASL_SSL:SASL_SSL,PLAINTEXT:PLAINTEXT,SSL:SSL,SASL_PLAINTEXT:SASL_PLAINTEXT",
        importance = low
    )]
    pub listener_security_protocol_map: String,
    /// The addresses to bind, each as `NAME://host:port`.
    #[config(default = "PLAINTEXT://:9092", importance = high)]
    pub listeners: String,
    #[config(default = i32::MAX, range = 0.., importance = medium)]
    pub max_connection_creation_rate: i32,
    #[config(default = i32::MAX, range = 0.., importance = medium)]
    pub max_connections: i32,
    #[config(default = i32::MAX, range = 0.., importance = medium)]
    pub max_connections_per_ip: i32,
    #[config(default = "", importance = medium)]
    pub max_connections_per_ip_overrides: String,
    /// Threads that serve requests.
    #[config(default = 8, range = 1.., importance = high)]
    pub num_io_threads: i32,
    /// Threads that read and write sockets, for each listener.
    #[config(default = 3, range = 1.., importance = high)]
    pub num_network_threads: i32,
    #[config(default = -1, importance = medium)]
    pub queued_max_request_bytes: i64,
    /// How many requests may wait before sockets are left unread.
    #[config(default = 500, range = 1.., importance = high)]
    pub queued_max_requests: i32,
    /// How long a request waits for its answer.
    #[config(default = 30_000, importance = high)]
    pub request_timeout_ms: i32,
    #[config(
        default = "PLAINTEXT",
        one_of = ["PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"],
        importance = medium
    )]
    pub security_inter_broker_protocol: String,
    #[config(importance = low)]
    pub security_providers: Option<String>,
    #[config(default = 30_000, importance = medium)]
    pub socket_connection_setup_timeout_max_ms: i64,
    #[config(default = 10_000, importance = medium)]
    pub socket_connection_setup_timeout_ms: i64,
    #[config(default = 50, range = 1.., importance = medium)]
    pub socket_listen_backlog_size: i32,
    /// The receive buffer of each socket; -1 leaves it to the system.
    #[config(default = 102_400, importance = high)]
    pub socket_receive_buffer_bytes: i32,
    /// The largest request that is read.
    #[config(default = 104_857_600, range = 1.., importance = high)]
    pub socket_request_max_bytes: i32,
    /// The send buffer of each socket; -1 leaves it to the system.
    #[config(default = 102_400, importance = high)]
    pub socket_send_buffer_bytes: i32,
}
