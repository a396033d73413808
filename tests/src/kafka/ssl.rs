//! The SSL keys.

use config_def::{ConfigDef, Secret};

/// The SSL keys that clients and brokers declare alike.
#[derive(Clone, Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted")]
pub struct Ssl {
    #[config(default = ["TLSv1.2", "TLSv1.3"], importance = medium)]
    pub ssl_enabled_protocols: Vec<String>,
    #[config(default = "https", importance = low)]
    pub ssl_endpoint_identification_algorithm: String,
    #[config(importance = low)]
    pub ssl_engine_factory_class: Option<String>,
    #[config(default = "JKS", importance = medium)]
    pub ssl_keystore_type: String,
    #[config(default = "TLSv1.3", importance = medium)]
    pub ssl_protocol: String,
    #[config(importance = medium)]
    pub ssl_provider: Option<String>,
    #[config(importance = low)]
    pub ssl_secure_random_implementation: Option<String>,
    #[config(default = "JKS", importance = medium)]
    pub ssl_truststore_type: String,
}

/// The SSL keys of every client.
#[derive(Clone, Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted")]
pub struct ClientSsl {
    #[config(importance = low)]
    pub ssl_cipher_suites: Option<Vec<String>>,
    /// Unlocks the private key.
    #[config(importance = high)]
    pub ssl_key_password: Option<Secret<String>>,
    #[config(default = "SunX509", importance = low)]
    pub ssl_keymanager_algorithm: String,
    /// The certificate chain, as PEM text.
    #[config(importance = high)]
    pub ssl_keystore_certificate_chain: Option<Secret<String>>,
    /// The private key, as PEM text.
    #[config(importance = high)]
    pub ssl_keystore_key: Option<Secret<String>>,
    /// The path of the key store.
    #[config(importance = high)]
    pub ssl_keystore_location: Option<String>,
    /// Unlocks the key store.
    #[config(importance = high)]
    pub ssl_keystore_password: Option<Secret<String>>,
    #[config(default = "PKIX", importance = low)]
    pub ssl_trustmanager_algorithm: String,
    /// The trusted certificates, as PEM text.
    #[config(importance = high)]
    pub ssl_truststore_certificates: Option<Secret<String>>,
    /// The path of the trust store.
    #[config(importance = high)]
    pub ssl_truststore_location: Option<String>,
    /// Unlocks the trust store.
    #[config(importance = high)]
    pub ssl_truststore_password: Option<Secret<String>>,
    #[config(flatten)]
    pub common: Ssl,
}

/// The SSL keys of a broker. Those that clients have too differ here in importance or rules.
#[derive(Clone, Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted")]
pub struct BrokerSsl {
    #[config(default = false, importance = low)]
    pub ssl_allow_dn_changes: bool,
    #[config(default = false, importance = low)]
    pub ssl_allow_san_changes: bool,
    #[config(default, importance = medium)]
    pub ssl_cipher_suites: Vec<String>,
    #[config(default = "none", one_of = ["required", "requested", "none"], importance = medium)]
    pub ssl_client_auth: String,
    /// Unlocks the private key.
    #[config(importance = medium)]
    pub ssl_key_password: Option<Secret<String>>,
    #[config(default = "SunX509", importance = medium)]
    pub ssl_keymanager_algorithm: String,
    /// The certificate chain, as PEM text.
    #[config(importance = medium)]
    pub ssl_keystore_certificate_chain: Option<Secret<String>>,
    /// The private key, as PEM text.
    #[config(importance = medium)]
    pub ssl_keystore_key: Option<Secret<String>>,
    /// The path of the key store.
    #[config(importance = medium)]
    pub ssl_keystore_location: Option<String>,
    /// Unlocks the key store.
    #[config(importance = medium)]
    pub ssl_keystore_password: Option<Secret<String>>,
    #[config(default = "DEFAULT", importance = low)]
    pub ssl_principal_mapping_rules: String,
    #[config(default = "PKIX", importance = medium)]
    pub ssl_trustmanager_algorithm: String,
    /// The trusted certificates, as PEM text.
    #[config(importance = medium)]
    pub ssl_truststore_certificates: Option<Secret<String>>,
    /// The path of the trust store.
    #[config(importance = medium)]
    pub ssl_truststore_location: Option<String>,
    /// Unlocks the trust store.
    #[config(importance = medium)]
    pub ssl_truststore_password: Option<Secret<String>>,
    #[config(flatten)]
    pub common: Ssl,
}
