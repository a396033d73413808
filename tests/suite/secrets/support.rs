//! A schema with every kind of secret, and ways to collect all that a loader prints.

use config_def::{ByteSize, ConfigDef, Loader, Secret, Unknown, Value};
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

/// Every secret here has this in it.
pub const MARK: &str = "qzxv";

#[derive(ConfigDef)]
#[config(env_prefix = "APP")]
pub struct App {
    port: Option<u16>,
    host: Option<String>,
    ports: Option<Vec<u16>>,
    pub db: Db,
    pin: Option<Secret<u32>>,
    #[config(secret)]
    wait: Option<Duration>,
    size: Option<Secret<ByteSize>>,
    #[config(secret, one_of = ["alpha", "beta"])]
    word: Option<String>,
    seal: Option<Secret<String>>,
    codes: Option<Vec<Secret<u16>>>,
    #[config(length = ..3)]
    api_key: Option<String>,
    #[config(rename = "sasl.jaas.config")]
    jaas: Option<String>,
    #[config(default)]
    client: BTreeMap<String, String>,
    #[config(default)]
    users: BTreeMap<String, Db>,
    extra: Option<Value>,
    auth: Option<Auth>,
    login: Option<Login>,
    #[config(default)]
    mirrors: BTreeSet<String>,
}

#[derive(ConfigDef)]
pub struct Db {
    pub password: Option<Secret<String>>,
    url: Option<String>,
    pool: Option<u8>,
}

#[derive(ConfigDef)]
#[config(tag = "type")]
pub enum Auth {
    Basic { phrase: Secret<String> },
    Code { code: Secret<u32> },
}

#[derive(ConfigDef)]
#[config(untagged)]
pub enum Login {
    Id(u8),
    Code(Secret<u64>),
}

#[derive(ConfigDef)]
#[config(env_prefix = "APP")]
pub struct Open {
    #[config(flatten)]
    app: App,
    #[config(flatten)]
    rest: BTreeMap<String, String>,
}

/// All the text that a loader can be made to give.
pub fn said<T: ConfigDef>(loader: Loader<T>) -> String {
    let validation = loader.validate();
    let reply = serde_json::to_value(&validation).unwrap();
    format!("{validation:?}\n{reply}\n{}", printed(loader))
}

/// The part of it that is meant for a terminal or a log.
pub fn printed<T: ConfigDef>(loader: Loader<T>) -> String {
    let loader = loader.warn_overrides();
    let mut text = format!("{loader:?}\n");
    let problems = match loader.resolve() {
        Ok(resolved) => {
            text += &format!("{resolved:?}\n{:?}\n", resolved.pairs());
            resolved.warnings().to_vec()
        }
        Err(error) => {
            text += &format!("{error}\n{error:?}\n");
            [error.problems(), error.warnings()].concat()
        }
    };
    for problem in problems {
        text += &format!("{problem:?} {:?} {:?}\n", problem.key(), problem.origin());
    }
    text
}

pub fn leaks(text: &str) -> bool {
    text.to_lowercase().contains(MARK)
}

#[track_caller]
pub fn keeps<T: ConfigDef>(loader: Loader<T>) -> String {
    let text = said(loader);
    assert!(!leaks(&text), "{text}");
    text
}

/// Loads a file in each way that an unknown key can go.
#[track_caller]
pub fn keeps_in_file(name: &str, text: &str) {
    keeps(App::loader().text(name, text));
    keeps(App::loader().text(name, text).unknown_keys(Unknown::Warn));
    keeps(Open::loader().text(name, text));
}

/// One key from each kind of source.
pub fn from_each_source(key: &str, value: &str) -> Vec<Loader<App>> {
    let variable = format!("APP_{}", key.replace('.', "_").to_uppercase());
    let quoted = serde_json::to_string(value).unwrap();
    vec![
        App::loader().text("a.properties", format!("{key}={value}")),
        App::loader().text("a.ini", format!("{key} = {value}")),
        App::loader().text("a.toml", format!("{key} = {quoted}")),
        App::loader().text("a.json", format!("{{\"{key}\": {quoted}}}")),
        App::loader().text("a.yaml", format!("{key}: {quoted}")),
        App::loader().text("a.env", format!("{variable}={quoted}")),
        App::loader().env_from([(variable, value)]),
        App::loader().key_values([format!("{key}={value}")]),
        App::loader().args_from(["app", "--set", &format!("{key}={value}")]),
        App::loader().defaults([(key, value)]),
    ]
}

/// No name here says that it is a secret.
#[derive(ConfigDef)]
pub struct Plain {
    text: Option<String>,
    door_code: Option<Secret<String>>,
}

#[track_caller]
pub fn assert_says<T: ConfigDef>(loader: Loader<T>, expected: &str) {
    let text = said(loader);
    assert!(text.contains(expected), "no {expected:?} in {text}");
}
