use config_def::{ByteSize, ConfigDef};
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

#[derive(ConfigDef)]
enum Codec {
    Gzip,
    Zstd,
}

#[derive(strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
enum Protocol {
    Ssl,
    SaslSsl,
}

#[derive(ConfigDef)]
#[config(untagged)]
enum Threads {
    Auto,
    Count(#[config(range = 1..)] u8),
}

#[derive(ConfigDef)]
struct Types {
    #[config(default = "abc")]
    port: u16,
    #[config(default = -1)]
    count: Option<std::num::NonZeroU8>,
    #[config(default = "half")]
    ratio: f32,
    #[config(default = 2)]
    verbose: bool,
    #[config(default = "ab")]
    separator: char,
    #[config(default = 30)]
    timeout: Duration,
    #[config(default = "3 fortnights")]
    retention: Duration,
    #[config(default = "2M")]
    buffer: ByteSize,
    #[config(default = "big")]
    cache: ByteSize,
    #[config(default = "localhost:80")]
    listen: SocketAddr,
    #[config(default = ["::1", "localhost"])]
    peers: Vec<IpAddr>,
    #[config(default = "lz4")]
    codec: Codec,
    #[config(default = "SASL")]
    protocol: Protocol,
    #[config(default = 0)]
    threads: Threads,
    #[config(default = ["a"])]
    name: String,
    #[config(default = "1, x")]
    ids: Vec<u8>,
    #[config(default = "on")]
    rules: Rules,
}

#[derive(ConfigDef)]
struct Rules {
    #[config(default = 0, range = 1..=9)]
    level: u8,
    #[config(default = "2h", range = ..="1h")]
    linger: Duration,
    #[config(default = [0.5, 1.5], range = 0.0..=1.0)]
    weights: Vec<f64>,
    #[config(default = "", length = 1..)]
    id: String,
    #[config(default = "ALL", one_of = ["all", "0", "1"])]
    acks: String,
    #[config(default = 3, one_of = [1, 2, 4])]
    width: u8,
    #[config(default = Codec::Gzip, exclude = [Codec::Gzip])]
    codec: Codec,
    #[config(default = "sasl-ssl", exclude = [Protocol::SaslSsl])]
    protocol: Protocol,
    #[config(default = Some(Codec::Zstd), exclude = ["zstd"])]
    fallback: Option<Codec>,
    #[config(flag, bare = "lz4")]
    compress: Codec,
}

#[derive(ConfigDef)]
#[config(shorthand = seconds)]
struct Probe {
    seconds: u8,
}

#[derive(ConfigDef)]
enum Filter {
    Any,
    Not(Box<Filter>),
}

#[derive(ConfigDef)]
struct Shapes {
    #[config(example = 300)]
    example: u8,
    #[config(default_doc = "one for each core")]
    workers: u8,
    #[config(default = "NONE", none = "none")]
    exact_none: Option<u8>,
    #[config(default = [1, 2, 3])]
    too_many: (u8, u8),
    #[config(default = (1, "x"))]
    wrong_item: (u8, u8),
    #[config(default = "1, 256")]
    array: [u8; 2],
    #[config(default = "soon")]
    probe: Probe,
    #[config(default = ["any", "not"])]
    filters: Vec<Filter>,
    #[config(flag, count)]
    counted: bool,
}

fn main() {}
