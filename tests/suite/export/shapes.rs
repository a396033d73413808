//! A struct with every shape and attribute, whose documents are checked here and in `.ci/docs-check`.

use config_def::{ConfigDef, Value};
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

/// Filters events and passes them on.
#[derive(Debug, PartialEq, ConfigDef)]
#[config(
    env_prefix = "RELAY",
    removed("buffer.spill", "Set `output` to a file instead.")
)]
pub struct Relay {
    /// How many events are handled at once.
    #[config(default = cores(), default_doc = "one for each core")]
    pub workers: usize,
    /// The name that events are signed with.
    #[config(example = "edge-1", since = "1.2", env = "NODE", env = "HOSTNAME")]
    pub node: Option<String>,
    /// A program that runs at the start.
    #[config(trusted)]
    pub hook: Option<String>,
    /// The width and the height of the status window.
    #[config(default = (80, 24))]
    pub window: (u16, u16),
    #[config(default = ["a", "b"])]
    pub zones: BTreeSet<String>,
    /// Limits by tenant and by topic.
    #[config(default)]
    pub limits: BTreeMap<String, BTreeMap<String, u32>>,
    pub db: Database,
    /// How events are packed.
    #[config(default = Codec::Zstd(3))]
    pub codec: Codec,
    /// Where events go.
    #[config(default = Output::Console)]
    pub output: Output,
    /// Which events pass.
    pub filter: Option<Condition>,
    /// The topics, as a tree.
    #[config(default)]
    pub topics: Vec<Topic>,
    /// Where the rules come from.
    pub rules: Option<Rules>,
    /// It is passed on as it is.
    pub extra: Option<Value>,
}

fn cores() -> usize {
    4711
}

/// The store of undelivered events.
#[derive(Debug, PartialEq, ConfigDef)]
pub struct Database {
    #[config(default = "localhost")]
    pub host: String,
    pub timeout: Timeout,
}

/// How long a query may take.
#[derive(Debug, PartialEq, ConfigDef)]
#[config(shorthand = period)]
pub struct Timeout {
    #[config(default = "30s")]
    pub period: Duration,
    #[config(default = 3)]
    pub tries: u8,
}

#[derive(Debug, PartialEq, ConfigDef)]
pub enum Codec {
    Plain,
    /// With a level.
    Zstd(u8),
    Gzip {
        #[config(default = 6, range = 1..=9)]
        level: u8,
    },
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(tag = "kind", content = "with")]
pub enum Output {
    Console,
    File(String),
    Socket {
        host: String,
        #[config(default = 514)]
        port: u16,
    },
}

#[derive(Debug, PartialEq, ConfigDef)]
pub enum Condition {
    Contains(String),
    All(Vec<Condition>),
    Not(Box<Condition>),
}

#[derive(Debug, PartialEq, ConfigDef)]
pub struct Topic {
    pub name: String,
    #[config(default)]
    pub children: Vec<Topic>,
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(untagged)]
pub enum Rules {
    Inline(Vec<String>),
    Remote {
        host: String,
        #[config(default = false)]
        verify: bool,
    },
    Local {
        folder: String,
    },
}
