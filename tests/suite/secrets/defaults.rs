//! The docs hide a default by the rules that hide a loaded value.

use super::support::leaks;
use config_def::{ConfigDef, Secret};
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(ConfigDef)]
struct Service {
    #[config(alias = "password", default = "qzxv")]
    phrase: String,
    #[config(alias = "account", default = "ann")]
    user: String,
    #[config(one_of = ["required", "none"], default = "required")]
    client_auth: String,
    #[config(default = "/etc/tls.pem")]
    key: PathBuf,
    #[config(secret = false, default = "users")]
    cache_key: String,
    #[config(secret = false)]
    vault: Vault,
    #[config(secret)]
    port: Option<u16>,
    codes: Option<Vec<Secret<u16>>>,
    #[config(secret = false)]
    seals: Option<BTreeMap<String, Secret<String>>>,
}

#[derive(ConfigDef)]
struct Vault {
    #[config(default = "qzxv")]
    token: String,
}

#[test]
fn the_docs_show_the_defaults_that_are_no_credentials() {
    let docs = Service::schema().markdown();
    assert!(!leaks(&docs), "{docs}");
    let export = Service::schema().export();
    for shown in ["ann", "required", "/etc/tls.pem", "users"] {
        let default = format!("\"default\": \"{shown}\"");
        assert!(export.contains(&default), "no {default} in {export}");
    }
}

#[test]
fn the_docs_hide_a_tools_default_that_may_be_a_credential() {
    for default in [("client_auth", "qzxv"), ("seals", r#"{"a": "qzxv"}"#)] {
        let schema = Service::loader().defaults([default]).schema();
        let docs = schema.markdown() + &schema.export();
        assert!(!leaks(&docs), "{docs}");
    }
}

#[test]
fn a_key_says_whether_all_its_values_are_hidden() {
    let schema = Service::schema();
    let secrets = schema.keys().iter().filter(|key| key.is_secret());
    assert_eq!(
        secrets.map(|key| key.name()).collect::<Vec<_>>(),
        ["phrase", "vault.token", "port", "codes"]
    );
}
