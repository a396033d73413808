//! How sections, lists, maps, enums with data and `Value`s merge across sources.

mod enums;
mod lists;
mod maps;
mod nested;
mod sections;
mod values;

use config_def::{ConfigDef, Error, Layer, Loader, Problem, Unknown, Value, key};
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

#[derive(Debug, Default, PartialEq, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    #[config(default = ["a", "b"])]
    peers: Vec<String>,
    #[config(default = ["base"], merge = append)]
    plugins: Vec<String>,
    ports: Option<BTreeSet<u16>>,
    grid: Option<Vec<Vec<u8>>>,
    #[config(default)]
    hosts: Vec<Host>,
    #[config(default = BTreeMap::from([("base".into(), 1)]))]
    quota: BTreeMap<String, u32>,
    #[config(default, merge = replace)]
    weights: BTreeMap<String, u32>,
    #[config(default)]
    listener: BTreeMap<String, Host>,
    routes: Option<BTreeMap<String, Vec<String>>>,
    nested: Option<BTreeMap<String, BTreeMap<String, u8>>>,
    tls: Option<Tls>,
    storage: Option<Storage>,
    #[config(default = "auto")]
    workers: Workers,
    target: Option<Target>,
    extra: Option<Value>,
    #[config(default = "x")]
    label: Option<String>,
    #[config(default = 5, none = "-1")]
    limit_ms: Option<Duration>,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Host {
    #[config(default = "h")]
    name: String,
    port: u16,
    #[config(default = 0)]
    tls_port: u16,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Tls {
    cert: String,
    key: String,
    #[config(default = 12)]
    version: u8,
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(tag = "type")]
enum Storage {
    Memory,
    Disk { path: String, retries: Option<u8> },
    S3(S3),
}

#[derive(Debug, PartialEq, ConfigDef)]
struct S3 {
    bucket: String,
    retries: Option<u8>,
}

#[derive(Debug, Default, PartialEq, ConfigDef)]
#[config(untagged)]
enum Workers {
    #[default]
    Auto,
    Count(#[config(range = 1..)] u32),
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(untagged)]
enum Target {
    Socket { path: String },
    Tcp(Host),
    Many(Vec<u16>),
}

/// A loader with each text as a YAML file, weakest first.
fn yaml(texts: &[&str]) -> Loader<App> {
    texts
        .iter()
        .enumerate()
        .fold(App::loader(), |loader, (n, text)| {
            loader.text(format!("{n}.yaml"), *text)
        })
}

fn load(loader: Loader<App>) -> App {
    let app = loader.resolve().unwrap();
    assert!(app.warnings().is_empty(), "{:?}", app.warnings());
    app.into_inner()
}

fn messages(error: Error) -> Vec<String> {
    error
        .problems()
        .iter()
        .map(Problem::message)
        .map(String::from)
        .collect()
}

fn fails(loader: Loader<App>) -> Vec<String> {
    messages(loader.load().unwrap_err())
}

fn host(name: &str, port: u16) -> Host {
    Host {
        name: name.into(),
        port,
        tls_port: 0,
    }
}

fn map<V>(entries: impl IntoIterator<Item = (&'static str, V)>) -> BTreeMap<String, V> {
    entries
        .into_iter()
        .map(|(name, value)| (name.into(), value))
        .collect()
}
