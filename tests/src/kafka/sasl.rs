//! The SASL keys.

use config_def::{ConfigDef, Secret};

/// The SASL keys that clients and brokers declare alike.
#[derive(Clone, Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted")]
pub struct Sasl {
    #[config(importance = medium)]
    pub sasl_client_callback_handler_class: Option<String>,
    #[config(importance = medium)]
    pub sasl_jaas_config: Option<Secret<String>>,
    #[config(importance = medium)]
    pub sasl_kerberos_service_name: Option<String>,
    #[config(importance = medium)]
    pub sasl_login_callback_handler_class: Option<String>,
    #[config(importance = medium)]
    pub sasl_login_class: Option<String>,
    #[config(importance = low)]
    pub sasl_login_connect_timeout_ms: Option<i32>,
    #[config(importance = low)]
    pub sasl_login_read_timeout_ms: Option<i32>,
    #[config(default = 10_000, importance = low)]
    pub sasl_login_retry_backoff_max_ms: i64,
    #[config(default = 100, importance = low)]
    pub sasl_login_retry_backoff_ms: i64,
    #[config(default = 30, importance = low)]
    pub sasl_oauthbearer_clock_skew_seconds: i32,
    #[config(importance = low)]
    pub sasl_oauthbearer_expected_audience: Option<Vec<String>>,
    #[config(importance = low)]
    pub sasl_oauthbearer_expected_issuer: Option<String>,
    #[config(default = 3_600_000, importance = low)]
    pub sasl_oauthbearer_jwks_endpoint_refresh_ms: i64,
    #[config(default = 10_000, importance = low)]
    pub sasl_oauthbearer_jwks_endpoint_retry_backoff_max_ms: i64,
    #[config(default = 100, importance = low)]
    pub sasl_oauthbearer_jwks_endpoint_retry_backoff_ms: i64,
    #[config(importance = medium)]
    pub sasl_oauthbearer_jwks_endpoint_url: Option<String>,
    #[config(default = "scope", importance = low)]
    pub sasl_oauthbearer_scope_claim_name: String,
    #[config(default = "sub", importance = low)]
    pub sasl_oauthbearer_sub_claim_name: String,
    #[config(secret = false, importance = medium)]
    pub sasl_oauthbearer_token_endpoint_url: Option<String>,
}

/// The SASL keys of every client.
#[derive(Clone, Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted")]
pub struct ClientSasl {
    #[config(default = "/usr/bin/kinit", importance = low)]
    pub sasl_kerberos_kinit_cmd: String,
    #[config(default = 60_000, importance = low)]
    pub sasl_kerberos_min_time_before_relogin: i64,
    #[config(default = 0.05, importance = low)]
    pub sasl_kerberos_ticket_renew_jitter: f64,
    #[config(default = 0.8, importance = low)]
    pub sasl_kerberos_ticket_renew_window_factor: f64,
    #[config(default = 300, range = 0..=3600, importance = low)]
    pub sasl_login_refresh_buffer_seconds: i16,
    #[config(default = 60, range = 0..=900, importance = low)]
    pub sasl_login_refresh_min_period_seconds: i16,
    #[config(default = 0.8, range = 0.5..=1.0, importance = low)]
    pub sasl_login_refresh_window_factor: f64,
    #[config(default = 0.05, range = 0.0..=0.25, importance = low)]
    pub sasl_login_refresh_window_jitter: f64,
    #[config(default = "GSSAPI", importance = medium)]
    pub sasl_mechanism: String,
    #[config(default = false, importance = low)]
    pub sasl_oauthbearer_header_urlencode: bool,
    #[config(flatten)]
    pub common: Sasl,
}

/// The SASL keys of a broker. Those that clients have too differ here in importance or rules.
#[derive(Clone, Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted")]
pub struct BrokerSasl {
    #[config(default = ["GSSAPI"], importance = medium)]
    pub sasl_enabled_mechanisms: Vec<String>,
    #[config(default = "/usr/bin/kinit", importance = medium)]
    pub sasl_kerberos_kinit_cmd: String,
    #[config(default = 60_000, importance = medium)]
    pub sasl_kerberos_min_time_before_relogin: i64,
    #[config(default = ["DEFAULT"], importance = medium)]
    pub sasl_kerberos_principal_to_local_rules: Vec<String>,
    #[config(default = 0.05, importance = medium)]
    pub sasl_kerberos_ticket_renew_jitter: f64,
    #[config(default = 0.8, importance = medium)]
    pub sasl_kerberos_ticket_renew_window_factor: f64,
    #[config(default = 300, importance = medium)]
    pub sasl_login_refresh_buffer_seconds: i16,
    #[config(default = 60, importance = medium)]
    pub sasl_login_refresh_min_period_seconds: i16,
    #[config(default = 0.8, importance = medium)]
    pub sasl_login_refresh_window_factor: f64,
    #[config(default = 0.05, importance = medium)]
    pub sasl_login_refresh_window_jitter: f64,
    /// The SASL mechanism used with controllers.
    #[config(default = "GSSAPI", importance = high)]
    pub sasl_mechanism_controller_protocol: String,
    #[config(default = "GSSAPI", importance = medium)]
    pub sasl_mechanism_inter_broker_protocol: String,
    #[config(importance = medium)]
    pub sasl_server_callback_handler_class: Option<String>,
    #[config(default = 524_288, importance = medium)]
    pub sasl_server_max_receive_size: i32,
    #[config(flatten)]
    pub common: Sasl,
}
