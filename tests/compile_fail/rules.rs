use config_def::{ByteSize, ConfigDef};
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(ConfigDef)]
enum Codec {
    Gzip,
    Zstd,
}

#[derive(ConfigDef)]
struct Inner {
    size: u8,
}

#[derive(ConfigDef)]
struct Misfits {
    #[config(range = 1..)]
    name: String,
    #[config(length = 1..)]
    port: u16,
    #[config(one_of = ["gzip"])]
    codec: Codec,
    #[config(ignore_case)]
    label: String,
    #[config(pattern = "[0-9]+")]
    ids: Vec<u32>,
    #[config(exclude = ["root"])]
    user: String,
    #[config(unit = "ms")]
    linger: u64,
    #[config(none = "-1")]
    limit: u32,
    #[config(merge = append)]
    labels: BTreeMap<String, String>,
    #[config(merge = replace)]
    hosts: Vec<String>,
    #[config(flatten)]
    retries: u8,
    #[config(env, flag)]
    inner: Inner,
}

#[derive(ConfigDef)]
struct Bounds {
    // A wrong rule does not also fault the default.
    #[config(default = 5, range = 9..=1)]
    backwards: u8,
    #[config(range = "1s".."1000ms")]
    open: Duration,
    #[config(length = ..0)]
    never: String,
    #[config(range = 0..=300)]
    wide: u8,
    #[config(one_of = [1, "two"])]
    count: u8,
    #[config(exclude = ["lz4"])]
    codec: Codec,
    #[config(default = 5, unit = "fortnights")]
    wait: Duration,
    cache_mb: ByteSize,
}

#[derive(ConfigDef)]
#[config(tag = "type")]
enum Store {
    Disk(String),
}

fn main() {}
