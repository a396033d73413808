//! A configuration with every shape of key. It loads with no input, so that most inputs get far.

use config_def::{ByteSize, ConfigDef, Finish, Secret, Value, key, with};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

#[derive(ConfigDef)]
#[config(env_prefix = "APP", finish = finish)]
pub struct App {
    #[config(default = "app", length = ..40, flag, short = 'n')]
    pub name: String,
    #[config(default = 8080, range = 1.., alias = "listen", deprecated_alias = "old.port", flag)]
    pub port: u16,
    #[config(default = false, flag, short = 'v')]
    pub verbose: bool,
    #[config(default = "5s", range = ..="1h", flag)]
    pub timeout_ms: Duration,
    #[config(none = "-1")]
    pub limit: Option<ByteSize>,
    #[config(deprecated = "it has no effect")]
    pub ratio: Option<f32>,
    #[config(default = "info", flag, bare = "debug")]
    pub level: Level,
    #[config(flag)]
    pub stage: Option<String>,
    #[config(default = ["a"], merge = append, flag)]
    pub tags: Vec<String>,
    #[config(default)]
    pub levels: BTreeSet<Level>,
    #[config(default)]
    pub grid: Vec<Vec<i8>>,
    #[config(default)]
    pub pins: Vec<Secret<u32>>,
    pub db: Db,
    pub tls: Option<Tls>,
    #[config(default)]
    pub hosts: Vec<Host>,
    #[config(default)]
    pub pools: BTreeMap<String, Db>,
    #[config(default)]
    pub quotas: BTreeMap<String, BTreeMap<String, Option<u32>>>,
    #[config(default, merge = replace, flag)]
    pub labels: BTreeMap<String, String>,
    #[config(default)]
    pub routes: BTreeMap<u8, Vec<Host>>,
    pub store: Option<Store>,
    #[config(default)]
    pub sinks: Vec<Store>,
    #[config(default = "auto")]
    pub workers: Workers,
    pub extra: Option<Value>,
    #[config(with = with::Serde)]
    pub retry: Option<Retry>,
    #[config(with = with::Parse)]
    pub peer: Option<IpAddr>,
    #[config(flatten)]
    pub common: Common,
    pub client: Client,
    pub menu: Option<Menu>,
    pub filter: Option<Filter>,
    #[config(default)]
    pub actions: BTreeMap<String, Action>,
    pub pattern: Option<Pattern>,
    #[config(default = [1, 2, 3])]
    pub colour: [u8; 3],
    pub login: Option<(String, Secret<String>)>,
}

/// A section that holds itself, through a list, a box and a map.
#[derive(ConfigDef)]
pub struct Menu {
    #[config(default = "untitled")]
    pub title: String,
    /// Only its type hides this key, since its name is plain.
    pub motto: Option<Secret<String>>,
    pub password: Option<Secret<String>>,
    #[config(default)]
    pub items: Vec<Self>,
    pub next: Option<Box<Self>>,
    #[config(default)]
    pub named: BTreeMap<String, Self>,
}

/// An externally tagged enum that holds itself.
#[derive(ConfigDef)]
pub enum Filter {
    Always,
    Not(Box<Self>),
    All(Vec<Self>),
    Window(u8, u8),
    Remote(Db),
}

#[derive(ConfigDef)]
#[config(tag = "type", content = "with")]
pub enum Action {
    Stop,
    Say(Secret<String>),
    Keep(Filter),
    Remote(Db),
}

/// An untagged enum that holds itself.
#[derive(ConfigDef)]
#[config(untagged)]
pub enum Pattern {
    Count(u8),
    Each(Vec<Self>),
    Remote(Db),
    Twice { inner: Box<Self> },
}

#[derive(ConfigDef, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Debug,
    #[config(alias = "notice")]
    Info,
    VeryQuiet,
}

#[derive(ConfigDef)]
pub struct Db {
    #[config(default = "localhost")]
    pub url: String,
    #[config(default = 4)]
    pub pool_size: u8,
    #[config(length = 4..)]
    pub password: Option<Secret<String>>,
}

#[derive(ConfigDef)]
pub struct Tls {
    pub cert: PathBuf,
    pub key: Option<Secret<String>>,
}

#[derive(ConfigDef)]
pub struct Host {
    pub name: String,
    #[config(default = 80)]
    pub port: u16,
    pub tls: Option<Tls>,
    #[config(default)]
    pub tags: Vec<char>,
}

#[derive(ConfigDef)]
#[config(tag = "type")]
pub enum Store {
    Memory,
    Disk {
        path: PathBuf,
        #[config(default = "1MiB")]
        size: ByteSize,
    },
    Remote(Db),
}

#[derive(ConfigDef)]
#[config(untagged)]
pub enum Workers {
    Auto,
    Count(u8),
    Each(Vec<u8>),
    Between { min: u8, max: Option<u8> },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Retry {
    #[serde(default)]
    pub times: u8,
    pub back_off: Option<BackOff>,
    #[serde(default)]
    pub codes: BTreeMap<String, Vec<i16>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BackOff {
    Never,
    Fixed(f64),
    Steps(u8, String),
    Growing { factor: u8 },
}

#[derive(ConfigDef)]
pub struct Common {
    #[config(env = "REGION", one_of = ["north", "south"], ignore_case)]
    pub region: Option<String>,
    pub bind: Option<SocketAddr>,
    pub api_token: Option<String>,
}

#[derive(ConfigDef)]
#[config(rename_all = "dotted")]
pub struct Client {
    #[config(default = 3)]
    pub retries: u32,
    pub retries_max: Option<u32>,
    #[config(flatten)]
    pub rest: BTreeMap<String, String>,
}

fn finish(app: &mut App, finish: &mut Finish<App>) {
    if app.verbose && finish.is_set(key!(App.level)) {
        finish.error(key!(App.level), "Give verbose or a level, not both.");
    } else if app.verbose {
        app.level = Level::Debug;
        app.hosts.reverse();
    }
}
