//! The structs whose documents are checked, here and by the tools in `.ci/docs-check`.

use config_def::{ByteSize, ConfigDef, Secret};
use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

/// A reverse proxy that spreads requests over its upstreams.
#[derive(Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted", env_prefix = "PROXY")]
pub struct Proxy {
    /// The least severe message that is logged.
    #[config(default = "info", importance = low, exclude = [Level::Trace], flag)]
    pub log_level: Level,
    /// The address that clients connect to.
    #[config(default = "127.0.0.1:8080", importance = high, restart, env = "LISTEN")]
    pub listen: SocketAddr,
    /// The name that the `Via` header gives.
    #[config(importance = medium, length = 1..=64, flag = "name", short = 'n')]
    pub node_name: String,
    /// How many threads serve requests.
    #[config(default = "auto")]
    pub workers: Workers,
    /// How often a failed request is sent again.
    #[config(default = 3, range = 0..10, group = "Requests", order = 2)]
    #[config(display_name = "Retries", width = short, dependents = [retries_max_wait])]
    pub retries: u8,
    /// The longest pause between two tries.
    #[config(default = "30s", group = "Requests", order = 3)]
    pub retries_max_wait: Duration,
    /// How long a request may take.
    #[config(default = 300000, range = 1..=3600000, group = "Requests", order = 1)]
    #[config(alias = "timeout.ms", deprecated_alias = "deadline.ms")]
    pub request_timeout_ms: Duration,
    /// The largest body that is passed on.
    #[config(default = "32MiB", group = "Requests")]
    pub body_limit: ByteSize,
    /// The encodings that responses may have.
    #[config(default = ["gzip", "zstd"], one_of = ["gzip", "zstd", "br"], group = "Requests")]
    pub encodings: Vec<String>,
    /// Whether requests are sent without waiting for responses.
    #[config(
        default = false,
        deprecated = "HTTP/2 replaces it.",
        group = "Requests"
    )]
    pub pipelining: bool,
    /// The servers that get the requests.
    #[config(default, group = "Routing")]
    pub upstreams: Vec<Upstream>,
    /// Limits for single clients, by their names.
    #[config(default, group = "Routing")]
    pub client: BTreeMap<String, Quota>,
    /// The share of requests for each zone.
    #[config(default, range = 1..=100, group = "Routing")]
    pub weights: BTreeMap<String, u32>,
    /// Where responses are kept.
    #[config(default = Cache::Off, group = "Cache")]
    pub cache: Cache,
    #[config(group = "Security", importance = high)]
    pub tls: Option<Tls>,
    /// Opens the status page.
    #[config(default = "opens-sesame", group = "Security")]
    pub admin_token: String,
    /// Where access is logged.
    #[config(default = "postgres://audit:opens-sesame@db/log", group = "Security")]
    pub audit_url: String,
    #[config(default = 0, internal)]
    pub fault_rate: u8,
}

#[derive(Debug, PartialEq, ConfigDef)]
pub enum Level {
    /// Only what needs a person.
    Error,
    /// One line for each request.
    Info,
    #[config(deprecated = "Use `info`.")]
    VeryVerbose,
    Trace,
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(untagged)]
pub enum Workers {
    /// One for each core.
    Auto,
    Count(u16),
}

#[derive(Debug, PartialEq, ConfigDef)]
pub struct Upstream {
    /// A name or an address.
    pub host: String,
    #[config(default = 80, range = 1..)]
    pub port: u16,
}

#[derive(Debug, PartialEq, ConfigDef)]
pub struct Quota {
    /// Requests in a second.
    #[config(range = 0.5..)]
    pub rate: f64,
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(tag = "type")]
pub enum Cache {
    /// Nothing is kept.
    Off,
    /// In files.
    Disk {
        /// The folder of the files.
        path: PathBuf,
        #[config(default = "1GiB")]
        size: ByteSize,
    },
    /// In the process.
    Memory {
        #[config(default = "64MiB")]
        size: ByteSize,
    },
}

/// Serves HTTPS in place of HTTP.
#[derive(Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted")]
pub struct Tls {
    /// A PEM file with the certificate and its key.
    pub key_file: PathBuf,
    /// Unlocks the key.
    #[config(default = "opens-sesame")]
    pub key_pin: Secret<String>,
    /// The oldest version that is accepted.
    #[config(default = "1.2", one_of = ["1.2", "1.3"])]
    pub min_version: String,
}

/// Text that is markup in one output or another.
pub const MARKUP: &str = "a | b \\| <script>window.ran = true</script> </td> &amp; *c* _d_ e_ \
    [f](g) [1]_ |h| ~~i~~ $j$ :k: javascript:l m@n.o <!-- \\ ::";

#[doc = "</title><script>window.ran = true</script>"]
#[derive(Debug, PartialEq, ConfigDef)]
#[config(env_prefix = "ODD")]
pub struct Awkward {
    #[doc = "a | b \\| <script>window.ran = true</script> </td> &amp; *c* _d_ e_ \
        [f](g) [1]_ |h| ~~i~~ $j$ :k: javascript:l m@n.o <!-- \\ ::"]
    #[config(
        default = "x | y\n<b>z</b>",
        group = "<img src=x onerror=\"window.ran = true\"> *g* #"
    )]
    pub markup: String,
    /// One paragraph
    /// on two lines, with `a|b`s and `<i>`.
    ///
    /// - an item
    /// 1. another
    ///
    /// ```text
    /// port = `1`
    /// ```
    ///
    /// .. note:: a lone ` and a carriage return follow
    #[doc = "\rlayout = broken"]
    #[config(default = "`")]
    pub layout: String,
    #[config(rename = "a \"b\" | <c>", default = "", one_of = ["", "*", "x_"])]
    pub name: String,
}
