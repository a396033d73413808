//! One configuration with every type and attribute, once derived and once built.

use config_def::{
    ByteSize, ConfigDef, EnumDef, Importance, KeyDef, Schema, Secret, TypeDef, Value, VariantDef,
    Width,
};
use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;
use std::time::Duration;

/// A service.
#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP", removed("threads", "Set `workers`."))]
#[allow(dead_code)]
pub struct Service {
    /// Where clients connect.
    #[config(
        default = "127.0.0.1:80",
        env = "LISTEN",
        flag,
        short = 'l',
        restart,
        trusted
    )]
    #[config(importance = high, group = "Network", order = 1, width = long, display_name = "Address")]
    listen: SocketAddr,
    #[config(default = "30s", range = ..="1h", unit = "ms", alias = "wait", deprecated_alias = "deadline")]
    timeout: Duration,
    #[config(none = "-1", example = "2MiB", since = "1.2", dependents = [timeout])]
    limit: Option<ByteSize>,
    #[config(default = "json", one_of = ["json", "text"], ignore_case, flag = "log", bare = "text")]
    log_format: String,
    #[config(default = "a", pattern = "[a-z]+", length = 1..=8, deprecated = "It has no effect.", internal)]
    zone: String,
    #[config(default = 0, short = 'v', count)]
    verbosity: u8,
    #[config(default = 4, default_doc = "one for each core", env)]
    workers: u16,
    #[config(default = "info", exclude = ["trace"])]
    level: Level,
    #[config(default = ["a"], merge = append, references = false)]
    tags: Vec<String>,
    ports: Option<BTreeSet<u16>>,
    #[config(merge = replace, range = 1..)]
    weights: Option<BTreeMap<String, u32>>,
    window: Option<(u8, String)>,
    password: Option<Secret<String>>,
    #[config(secret = false)]
    public_key: Option<String>,
    extra: Option<Value>,
    codec: Option<Codec>,
    cache: Option<Cache>,
    sink: Option<Sink>,
    threshold: Option<Threshold>,
    menu: Option<Menu>,
    #[config(flatten)]
    tls: Tls,
}

#[derive(Debug, ConfigDef)]
enum Level {
    /// The usual.
    Info,
    #[config(alias = "verbose", deprecated = "Use `info`.")]
    Debug,
    Trace,
}

#[derive(Debug, ConfigDef)]
#[allow(dead_code)]
enum Codec {
    Plain,
    Zstd(#[config(range = 1..=22)] u8),
}

#[derive(Debug, ConfigDef)]
#[config(tag = "type")]
#[allow(dead_code)]
enum Cache {
    Off,
    Disk { path: String },
}

#[derive(Debug, ConfigDef)]
#[config(tag = "kind", content = "with")]
#[allow(dead_code)]
enum Sink {
    Files(Vec<String>),
}

#[derive(Debug, ConfigDef)]
#[config(untagged)]
#[allow(dead_code)]
enum Threshold {
    Auto,
    Count(u32),
}

#[derive(Debug, ConfigDef)]
#[config(shorthand = title)]
#[allow(dead_code)]
struct Menu {
    title: String,
    items: Option<Vec<Menu>>,
}

#[derive(Debug, ConfigDef)]
#[allow(dead_code)]
struct Tls {
    #[config(default = false)]
    use_tls: bool,
}

pub fn built() -> Schema {
    let level = EnumDef::new("Level")
        .variant(VariantDef::new("info").doc("The usual."))
        .variant(
            VariantDef::new("debug")
                .alias("verbose")
                .deprecated("Use `info`."),
        )
        .variant("trace");
    let zstd = VariantDef::new("zstd").data_with(TypeDef::of::<u8>(), |level| level.range(1..=22));
    let disk =
        VariantDef::new("disk").data(Schema::builder("Disk").define(KeyDef::of::<String>("path")));
    let files = VariantDef::new("files").data(TypeDef::list(TypeDef::of::<String>()));
    let count = VariantDef::new("count").data(TypeDef::of::<u32>());
    let menu = Schema::builder("Menu")
        .define(KeyDef::of::<String>("title"))
        .define(optional("items", TypeDef::list(TypeDef::named("Menu"))))
        .shorthand("title");
    let listen = KeyDef::of::<SocketAddr>("listen")
        .doc("Where clients connect.")
        .default("127.0.0.1:80");
    let listen = listen
        .env_named("LISTEN")
        .flag()
        .short('l')
        .restart()
        .trusted();
    let listen = listen
        .importance(Importance::High)
        .group("Network")
        .order(1);
    let timeout = KeyDef::of::<Duration>("timeout")
        .default("30s")
        .range(..="1h")
        .unit("ms");
    let limit = KeyDef::of::<Option<ByteSize>>("limit")
        .none(-1)
        .example("2MiB");
    let log_format = KeyDef::of::<String>("log_format")
        .default("json")
        .one_of(["json", "text"]);
    let zone = KeyDef::of::<String>("zone")
        .default("a")
        .pattern("[a-z]+")
        .length(1..=8);
    Schema::builder("Service")
        .doc("A service.")
        .env_prefix("APP")
        .removed("threads", "Set `workers`.")
        .define(listen.width(Width::Long).display_name("Address"))
        .define(timeout.alias("wait").deprecated_alias("deadline"))
        .define(limit.since("1.2").dependents(["timeout"]))
        .define(log_format.ignore_case(true).flag_named("log").bare("text"))
        .define(zone.deprecated("It has no effect.").internal())
        .define(KeyDef::of::<u8>("verbosity").default(0).short('v').count())
        .define(
            KeyDef::of::<u16>("workers")
                .default(4)
                .default_doc("one for each core")
                .env(),
        )
        .define(
            KeyDef::new("level", level)
                .default("info")
                .exclude(["trace"]),
        )
        .define(
            KeyDef::of::<Vec<String>>("tags")
                .default("a")
                .merge_append()
                .references(false),
        )
        .define(optional("ports", TypeDef::set(TypeDef::of::<u16>())))
        .define(
            optional("weights", TypeDef::map(TypeDef::of::<u32>()))
                .merge_replace()
                .range(1..),
        )
        .define(optional(
            "window",
            TypeDef::tuple([TypeDef::of::<u8>(), TypeDef::of::<String>()]),
        ))
        .define(optional(
            "password",
            TypeDef::secret(TypeDef::of::<String>()),
        ))
        .define(KeyDef::of::<Option<String>>("public_key").secret(false))
        .define(KeyDef::of::<Option<Value>>("extra"))
        .define(optional(
            "codec",
            EnumDef::new("Codec").variant("plain").variant(zstd),
        ))
        .define(optional(
            "cache",
            EnumDef::new("Cache")
                .tag("type")
                .variant("off")
                .variant(disk),
        ))
        .define(optional(
            "sink",
            EnumDef::new("Sink")
                .tag_and_content("kind", "with")
                .variant(files),
        ))
        .define(optional(
            "threshold",
            EnumDef::new("Threshold")
                .untagged()
                .variant("auto")
                .variant(count),
        ))
        .define(optional("menu", menu))
        .flatten(Tls::schema())
        .build()
        .unwrap()
}

fn optional(name: &str, ty: impl Into<TypeDef>) -> KeyDef {
    KeyDef::new(name, TypeDef::optional(ty))
}

#[test]
fn a_builder_can_say_all_that_the_derive_can() {
    assert_eq!(built().export(), Service::schema().export());
    assert_eq!(built().markdown(), Service::schema().markdown());
    assert_eq!(built().json_schema(), Service::schema().json_schema());
}
