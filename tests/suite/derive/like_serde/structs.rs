//! The attributes of structs and their fields.

use super::documents::*;
use super::{agrees, both};
use config_def::{ConfigDef, key};
use serde::{Deserialize, Deserializer};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

macro_rules! cases {
    ($($test:ident $case:literal $fields:literal $variants:literal;)*) => {$(
        #[test]
        fn $test() {
            both! {
                #[serde(rename_all = $case)]
                #[allow(non_snake_case)]
                struct Named {
                    max_pool_size: Option<u8>,
                    useTLS_v2: Option<Kind>,
                }

                #[serde(rename_all = $case)]
                enum Kind {
                    HTTPProxy,
                    Ipv4Only,
                    #[serde(other)]
                    Unknown,
                }
            }
            let (first, second) = $fields.split_once(' ').unwrap();
            agrees::<Named>(&keys([(first, number()), (second, words($variants))]));
        }
    )*};
}
cases! {
    names_in_lower_case "lowercase" "max_pool_size useTLS_v2" "httpproxy|ipv4only";
    names_in_upper_case "UPPERCASE" "MAX_POOL_SIZE USETLS_V2" "HTTPPROXY|IPV4ONLY";
    names_in_pascal_case "PascalCase" "MaxPoolSize UseTLSV2" "HTTPProxy|Ipv4Only";
    names_in_camel_case "camelCase" "maxPoolSize useTLSV2" "hTTPProxy|ipv4Only";
    names_in_snake_case "snake_case" "max_pool_size useTLS_v2" "h_t_t_p_proxy|ipv4_only";
    names_in_screaming_snake_case "SCREAMING_SNAKE_CASE" "MAX_POOL_SIZE USETLS_V2" "H_T_T_P_PROXY|IPV4_ONLY";
    names_in_kebab_case "kebab-case" "max-pool-size useTLS-v2" "h-t-t-p-proxy|ipv4-only";
    names_in_screaming_kebab_case "SCREAMING-KEBAB-CASE" "MAX-POOL-SIZE USETLS-V2" "H-T-T-P-PROXY|IPV4-ONLY";
}

fn five() -> Option<u8> {
    Some(5)
}

fn labels() -> BTreeMap<String, String> {
    [("team".into(), "core".into())].into()
}

#[derive(Clone, Debug, PartialEq, Deserialize, ConfigDef)]
#[config(serde)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
struct Defaults {
    #[serde(rename = "host", alias = "server", alias = "peer")]
    host_name: String,
    #[serde(rename(serialize = "out", deserialize = "in"), default)]
    ratio: f64,
    #[serde(default = "five", skip_serializing_if = "Option::is_none")]
    retry_count: Option<u8>,
    #[serde(default = "labels")]
    labels: BTreeMap<String, String>,
    hosts: Vec<String>,
    log_file: Option<PathBuf>,
    pool: Pool,
    spare_pool: Option<Pool>,
    #[serde(skip)]
    cache: u8,
    #[serde(skip_deserializing, default = "five", rename = "written")]
    generation: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, ConfigDef)]
#[config(serde)]
#[serde(default = "Pool::small")]
struct Pool {
    size: u8,
    lazy: bool,
    wait: Duration,
}

impl Default for Defaults {
    fn default() -> Self {
        let pool = Pool {
            size: 99,
            lazy: true,
            ..Pool::small()
        };
        Self {
            host_name: "localhost".into(),
            ratio: 0.75,
            retry_count: Some(1),
            labels: BTreeMap::new(),
            hosts: vec!["a".into()],
            log_file: Some("app.log".into()),
            spare_pool: Some(pool.clone()),
            pool,
            cache: 3,
            generation: None,
        }
    }
}

impl Pool {
    fn small() -> Self {
        Self {
            size: 2,
            lazy: false,
            wait: Duration::from_secs(1),
        }
    }
}

fn pool() -> Form {
    let wait = keys([("secs", number()), ("nanos", number())]);
    keys([("size", number()), ("lazy", boolean()), ("wait", wait)])
}

#[test]
fn renames_aliases_defaults_and_skipped_fields() {
    agrees::<Defaults>(&keys([
        ("host|server|peer", text()),
        ("in", float()),
        ("retry-count", or_null(number())),
        ("labels", entries(text())),
        ("hosts", list(text())),
        ("log-file", or_null(text())),
        ("pool", pool()),
        ("spare-pool", or_null(pool())),
    ]));
}

#[test]
fn variables_and_values_from_code_reach_a_serde_type() {
    let loaded = Defaults::loader()
        .env_prefix("APP")
        .env_from([("APP_RETRY_COUNT", "9"), ("APP_POOL_SIZE", "7")])
        .set(key!(Defaults.ratio), 0.25)
        .load()
        .unwrap();
    assert_eq!((loaded.retry_count, loaded.ratio), (Some(9), 0.25));
    // The section is written, so the default of the struct around it has no say.
    assert_eq!((loaded.pool.size, loaded.pool.lazy), (7, false));
}

#[test]
fn a_key_that_serde_would_drop_is_an_error_that_gives_the_spelling() {
    let error = Defaults::loader()
        .text("a.toml", "retry_count = 1")
        .load()
        .unwrap_err();
    assert!(error.to_string().contains("retry-count"), "{error}");
}

both! {
    struct Flattened {
        #[serde(default)]
        name: String,
        #[serde(flatten)]
        limits: Limits,
        #[serde(flatten)]
        extras: Option<Extras>,
        #[serde(flatten)]
        rest: BTreeMap<String, u8>,
    }

    struct Limits {
        #[serde(alias = "most")]
        max_count: u8,
    }

    struct Extras {
        verbose: Option<bool>,
    }
}

#[test]
fn flattened_structs_options_and_maps() {
    agrees::<Flattened>(&keys([
        ("name", text()),
        ("max_count|most", number()),
        ("verbose", boolean()),
        ("north|South", number()),
    ]));
}

fn minutes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
    u8::deserialize(deserializer).map(|minutes| Duration::from_secs(u64::from(minutes) * 60))
}

mod shouted {
    use serde::{Deserialize, Deserializer};

    pub fn deserialize<'de, D: Deserializer<'de>>(text: D) -> Result<Option<String>, D::Error> {
        Ok(Option::<String>::deserialize(text)?.map(|text| text.to_uppercase()))
    }
}

/// Has neither `ConfigDef` nor `Serialize`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
struct Database {
    url: String,
    #[serde(default)]
    replicas: u8,
}

both! {
    struct Converted {
        #[serde(deserialize_with = "minutes", default)]
        wait: Duration,
        #[serde(with = "shouted", default)]
        greeting: Option<String>,
        #[serde(default)]
        db: Database,
        #[serde(default)]
        shards: BTreeMap<String, Database>,
        name: Option<Name>,
        doubled: Option<Doubled>,
        even: Option<Even>,
        pair: Option<(u8, Database)>,
        point: Option<Point>,
        corners: Option<[u8; 2]>,
    }

    #[serde(transparent)]
    struct Name {
        text: String,
        #[serde(skip)]
        uses: u8,
    }

    #[serde(from = "Limits")]
    struct Doubled(u16);

    #[serde(try_from = "u8")]
    struct Even {
        half: u8,
    }

    struct Point(u8, String);
}

impl From<Limits> for Doubled {
    fn from(limits: Limits) -> Self {
        Self(u16::from(limits.max_count) * 2)
    }
}

impl TryFrom<u8> for Even {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        let even = Self { half: number / 2 };
        number.is_multiple_of(2).then_some(even).ok_or("odd")
    }
}

#[test]
fn functions_conversions_and_types_with_only_deserialize() {
    let db = || keys([("url", text()), ("replicas", number())]);
    agrees::<Converted>(&keys([
        ("wait", number()),
        ("greeting", or_null(text())),
        ("db", db()),
        ("shards", entries(db())),
        ("name", text()),
        ("doubled", keys([("max_count", number())])),
        ("even", number()),
        ("pair", Form::Tuple(vec![number(), db()])),
        ("point", Form::Tuple(vec![number(), text()])),
        ("corners", Form::Tuple(vec![number(), number()])),
    ]));
}

#[derive(Debug, ConfigDef)]
#[config(serde = false)]
#[serde(rename_all = "camelCase")]
struct Ignoring {
    #[serde(rename = "other")]
    pool_size: u8,
}

#[test]
fn serde_attributes_can_be_ignored() {
    let loaded = Ignoring::loader().text("a.toml", "pool_size = 3").load();
    assert_eq!(loaded.unwrap().pool_size, 3);
}
