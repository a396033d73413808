//! The derive and `key!`: what they generate loads, and compiles wherever a user may put it.

use config_def::{
    ConfigDef, Error, Finish, Importance, IntoSetting, Key, Layer, NoControlChars, Secret, Setting,
    Validator, Width, key, with,
};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU8;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

fn load<T: ConfigDef>(pairs: &[(&str, &str)]) -> Result<T, Error> {
    T::loader().pairs(Layer::File, pairs.to_vec()).load()
}

fn names<T: ConfigDef>() -> Vec<String> {
    let schema = T::schema();
    schema.keys().iter().map(|key| key.name().into()).collect()
}

/// The report for one pair, which must have exactly one problem.
#[track_caller]
fn refusal<T: ConfigDef>(key: &str, value: &str) -> String {
    let error = load::<T>(&[(key, value)]).err().expect("a refusal");
    assert_eq!(error.problems().len(), 1, "{error}");
    error.problems()[0].to_string()
}

#[derive(Debug, PartialEq, ConfigDef)]
enum Codec {
    Gzip,
    #[config(alias = "zstandard")]
    Zstd,
    #[config(rename = "lz4")]
    Lz4Frame,
    HTTPDeflate,
}

#[derive(Debug, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
enum Protocol {
    Plaintext,
    SaslSsl,
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted")]
struct Pool {
    #[config(default = 4)]
    max_size: u32,
}

#[test]
fn rename_all_knows_the_names_of_serde() {
    macro_rules! cases {
        ($($case:literal => $name:literal,)*) => {$({
            #[derive(ConfigDef)]
            #[config(rename_all = $case)]
            struct Renamed {
                max_2xx_count: u8,
            }
            assert_eq!(names::<Renamed>(), [$name]);
        })*};
    }
    cases! {
        "dotted" => "max.2xx.count",
        "lowercase" => "max_2xx_count",
        "UPPERCASE" => "MAX_2XX_COUNT",
        "PascalCase" => "Max2xxCount",
        "camelCase" => "max2xxCount",
        "snake_case" => "max_2xx_count",
        "SCREAMING_SNAKE_CASE" => "MAX_2XX_COUNT",
        "kebab-case" => "max-2xx-count",
        "SCREAMING-KEBAB-CASE" => "MAX-2XX-COUNT",
    }
}

#[test]
fn variants_are_snake_case_unless_renamed() {
    #[derive(ConfigDef)]
    struct Codecs {
        all: Vec<Codec>,
    }
    let loaded: Codecs = load(&[("all", "gzip,zstandard,lz4,http_deflate")]).unwrap();
    use Codec::*;
    assert_eq!(loaded.all, [Gzip, Zstd, Lz4Frame, HTTPDeflate]);
    let message = refusal::<Codecs>("all", "x");
    assert!(
        message.contains("gzip, http_deflate, lz4, zstd"),
        "{message}"
    );
}

#[test]
fn literals_are_read_as_a_user_would_write_them() {
    #[derive(ConfigDef)]
    struct Literals {
        #[config(default = -1_000i32, range = -1_000..=-1)]
        negative: i64,
        #[config(default = 0o644)]
        mode: u32,
        #[config(default = 1.10)]
        version: String,
        #[config(default = 0.1, range = 0.10..=1.)]
        ratio: f32,
        #[config(default = ',')]
        separator: char,
        #[config(default = "on")]
        switch: bool,
        #[config(default = [[1, 2], [], [3,]])]
        nested: Vec<Vec<u8>>,
        #[config(default = "1, 2,", length = 2..=2)]
        split: Vec<u8>,
        #[config(default = 1500, range = "1s"..="2s")]
        linger_ms: Duration,
        #[config(default = 2, unit = "s")]
        wait: Duration,
        #[config(default = -1, none = -1, range = 0..)]
        limit: Option<NonZeroU8>,
        #[config(default = "sasl-ssl")]
        protocol: Protocol,
        #[config(default = "ALL", one_of = ["all", 0, -1], ignore_case)]
        acks: String,
        #[config(default = "[::1]:80")]
        listen: SocketAddr,
        #[config(default = "::1, 127.0.0.1")]
        peers: Vec<IpAddr>,
    }
    let it: Literals = load(&[]).unwrap();
    assert_eq!((it.negative, it.mode, it.ratio), (-1000, 0o644, 0.1));
    assert_eq!((&*it.version, it.separator, it.switch), ("1.10", ',', true));
    assert_eq!(it.nested, [vec![1, 2], vec![], vec![3]]);
    assert_eq!(it.split, [1, 2]);
    assert_eq!((it.linger_ms.as_millis(), it.wait.as_secs()), (1500, 2));
    assert_eq!((it.limit, it.protocol), (None, Protocol::SaslSsl));
    assert!(it.acks.eq_ignore_ascii_case("all"));
    assert_eq!((it.listen.port(), it.peers.len()), (80, 2));
}

#[test]
fn a_default_with_a_reference_is_left_to_the_load() {
    #[derive(ConfigDef)]
    struct Server {
        #[config(default = "${env:PORT:-80}")]
        port: u16,
    }
    let loader = Server::loader().env_prefix("APP").references();
    let server = loader.env_from([("PORT", "8080")]).load().unwrap();
    assert_eq!(server.port, 8080);
}

#[test]
fn an_expression_keeps_the_commas_that_it_owns() {
    const fn larger<const A: u32, const B: u32>() -> u32 {
        if A > B { A } else { B }
    }
    #[derive(ConfigDef)]
    #[config(finish = |this, _| this.skipped += 1, validate = |_| -> Result<(), String> { Ok(()) })]
    struct Expressions {
        #[config(default = BTreeMap::<String, u8>::from([("a".into(), 1)]), length = 1..)]
        turbofish: BTreeMap<String, u8>,
        #[config(default = <Option<BTreeMap<u8, u8>> as Default>::default(), internal)]
        qualified: Option<BTreeMap<u8, u8>>,
        #[config(default = 1 << 4 | 1, range = 1..=larger::<2, 20>())]
        shift: u32,
        #[config(default = 1 < larger::<2, 3>(), restart)]
        less: bool,
        #[config(default)]
        empty: Vec<u8>,
        #[config(skip, default = 6)]
        skipped: u8,
        #[config(skip)]
        no_setting: std::cell::Cell<u8>,
    }
    let it: Expressions = load(&[]).unwrap();
    assert_eq!((it.turbofish["a"], it.qualified), (1, None));
    assert_eq!((it.shift, it.less, it.empty), (17, true, vec![]));
    assert_eq!((it.skipped, it.no_setting.get()), (7, 0));
    assert!(load::<Expressions>(&[("skipped", "1")]).is_err());
}

#[test]
fn bounds_and_exclusions_may_be_expressions() {
    const MOST: u32 = 10;
    const LEVELS: &[&str] = &["low", "high"];
    #[derive(ConfigDef)]
    struct Bounded {
        #[config(range = 0..=MOST)]
        count: Option<u32>,
        #[config(default, range = 1..=60 * 1000, length = ..LEVELS.len())]
        list: Vec<u16>,
        #[config(range = Duration::from_secs(1)..)]
        wait_ms: Option<Duration>,
        #[config(exclude = [Codec::Lz4Frame, "gzip"])]
        codec: Option<Codec>,
        #[config(default, exclude = [Protocol::Plaintext])]
        protocols: Vec<Protocol>,
        #[config(one_of = LEVELS)]
        level: Option<String>,
    }
    for (key, good, bad) in [
        ("count", "10", "11"),
        ("list", "60000", "60001"),
        ("list", "1", "1,2"),
        ("wait_ms", "1000", "999"),
        ("codec", "zstd", "lz4"),
        ("codec", "zstd", "gzip"),
        ("protocols", "SASL_SSL", "PLAINTEXT"),
        ("level", "high", "medium"),
    ] {
        assert!(load::<Bounded>(&[(key, good)]).is_ok(), "{key}={good}");
        assert!(refusal::<Bounded>(key, bad).contains(key));
    }
}

#[test]
fn a_validate_function_takes_any_type_inside_the_field() {
    fn text(value: &str) -> Result<(), impl Display> {
        if value == "bad" { Err(value) } else { Ok(()) }
    }
    fn slice(values: &[String]) -> Result<(), &'static str> {
        let passes = values.iter().all(|value| text(value).is_ok());
        passes.then_some(()).ok_or("bad")
    }
    fn path(value: &Path) -> Result<(), String> {
        slice(&[value.display().to_string()]).map_err(String::from)
    }
    type List = Option<Vec<String>>;
    #[derive(ConfigDef)]
    struct Checked {
        #[config(validate = |whole| slice(whole.as_deref().unwrap_or_default()))]
        whole: List,
        #[config(validate = |list: &Vec<String>| slice(list))]
        list: List,
        #[config(validate = slice)]
        slice: List,
        #[config(validate = |item: &String| text(item).map_err(|_| "bad"))]
        item: List,
        #[config(validate = text)]
        text: List,
        #[config(validate = text)]
        secret: Option<Secret<String>>,
        #[config(validate = text)]
        shared: Option<Arc<str>>,
        #[config(validate = path)]
        path: Option<PathBuf>,
        #[config(default, validate = text)]
        map: BTreeMap<String, String>,
        #[config(validate = text, with = with::Serde)]
        serde: Option<Vec<String>>,
    }
    let keys = "whole list slice item text secret shared path map.a serde";
    for key in keys.split(' ') {
        assert!(load::<Checked>(&[(key, "good")]).is_ok(), "{key}");
        assert!(refusal::<Checked>(key, "bad").contains(key));
    }
}

#[test]
fn a_tuple_of_validators_applies_and_describes_each() {
    struct EndsWith(char);
    impl Validator<str> for EndsWith {
        fn validate(&self, value: &str) -> Result<(), String> {
            let passes = value.ends_with(self.0);
            passes.then_some(()).ok_or(format!("End it in {}.", self.0))
        }
        fn describe(&self) -> String {
            format!("ends in {}", self.0)
        }
    }
    #[derive(ConfigDef)]
    struct Zone {
        #[config(validator = (NoControlChars, EndsWith('.')))]
        name: String,
    }
    assert_eq!(load::<Zone>(&[("name", "a.")]).unwrap().name, "a.");
    assert!(refusal::<Zone>("name", "a\tb.").contains("Character 2 is a control character"));
    assert!(refusal::<Zone>("name", "a").contains("End it in .."));
    let valid = Zone::schema().get("name").unwrap().valid_values();
    assert_eq!(valid, "no control characters, ends in .");
}

#[test]
fn enums_with_data_and_tuple_structs_read_and_write_themselves() {
    #[derive(Debug, PartialEq, ConfigDef)]
    #[config(untagged)]
    enum Threads {
        Auto,
        Count(#[config(range = 1..)] u8),
    }
    #[derive(Debug, PartialEq, ConfigDef)]
    #[config(tag = "type")]
    enum Store {
        Memory,
        Pooled(Pool),
        Disk {
            path: PathBuf,
            #[config(skip)]
            open: bool,
        },
    }
    #[derive(Debug, PartialEq, ConfigDef)]
    #[config(validate = |port| if port.0 == 22 { Err("That is for SSH.") } else { Ok(()) })]
    struct Port(u16);
    #[derive(Debug, PartialEq, ConfigDef)]
    struct Service {
        #[config(default = "auto")]
        threads: Threads,
        #[config(default = Store::Memory)]
        store: Store,
        #[config(default = 80, range = 1..)]
        port: Port,
    }
    let service = |threads, store| Service {
        threads,
        store,
        port: Port(80),
    };
    let disk = Store::Disk {
        path: "/data".into(),
        open: false,
    };
    let pooled = Store::Pooled(Pool { max_size: 4 });
    let on_disk = [("store.type", "disk"), ("store.path", "/data")];
    let in_pool = [("store.type", "pooled"), ("threads", "3")];
    for (pairs, expected) in [
        (&[][..], service(Threads::Auto, Store::Memory)),
        (&on_disk, service(Threads::Auto, disk)),
        (&in_pool, service(Threads::Count(3), pooled)),
    ] {
        let loader = Service::loader().pairs(Layer::File, pairs.to_vec());
        let resolved = loader.resolve().unwrap();
        assert_eq!(*resolved, expected);
        let again = Service::loader().pairs(Layer::File, resolved.pairs());
        assert_eq!(again.load().unwrap(), expected);
    }
    assert!(refusal::<Service>("threads", "0").contains("threads"));
    assert!(refusal::<Service>("port", "0").contains("at least 1"));
    assert!(refusal::<Service>("port", "22").contains("That is for SSH."));
}

#[test]
fn docs_and_form_attributes_reach_the_schema() {
    #[derive(ConfigDef)]
    struct Form {
        /// First.
        ///
        ///     indented
        #[doc = concat!("From a ", "macro.")]
        #[config(importance = high, group = "Net", order = -1, width = long)]
        #[config(display_name = "The host", dependents = [r#type], restart)]
        #[config(alias = "a", alias = "b", deprecated_alias = "c", deprecated = "why")]
        host: String,
        r#type: u8,
    }
    let schema = Form::schema();
    let host = schema.get("host").unwrap();
    assert_eq!(host.doc(), "First.\n\n    indented\nFrom a macro.");
    assert_eq!(host.importance(), Some(Importance::High));
    assert_eq!((host.group(), host.order()), (Some("Net"), Some(-1)));
    assert_eq!(host.width(), Some(Width::Long));
    assert_eq!(host.display_name(), "The host");
    assert_eq!(host.dependents(), ["type"]);
    assert_eq!(host.aliases(), ["a", "b"]);
    assert_eq!(host.deprecated_aliases(), ["c"]);
    assert_eq!(host.deprecated(), Some("why"));
    assert!(host.needs_restart());
}

#[derive(ConfigDef)]
#[config(rename_all = "dotted")]
struct Client {
    #[config(rename = "retries", default = 0)]
    attempts: u32,
    // A key and a section may share a name.
    retries: Option<Box<Pool>>,
    #[config(flatten)]
    pool: Pool,
    r#type: Option<String>,
    #[config(default)]
    hosts: Vec<String>,
    password: Option<Secret<String>>,
}

#[test]
fn a_key_follows_renames_flattening_and_optional_sections() {
    const SIZE: Key<Client, u32> = key!(Client.retries.max_size);
    const NAME: &str = SIZE.name();
    assert_eq!(NAME, "retries.max.size");
    assert_eq!(key!(Client.attempts).to_string(), "retries");
    assert_eq!(
        key!(crate::derive::attributes::Client.pool.max_size).name(),
        "max.size"
    );
    assert_eq!(format!("{:?}", key!(Client.r#type)), r#"Key("type")"#);
}

#[test]
fn a_value_for_a_key_takes_its_type_from_the_key() {
    fn typed<T>(_: Key<Client, T>, value: impl IntoSetting<T>) -> T {
        value.into_setting()
    }
    assert_eq!(typed(key!(Client.attempts), 5), 5);
    assert_eq!(typed(key!(Client.r#type), None), None);
    assert_eq!(typed(key!(Client.r#type), "x").as_deref(), Some("x"));
    assert!(typed(key!(Client.hosts), vec![]).is_empty());
    assert_eq!(typed(key!(Client.hosts), ["a"]), ["a"]);
    let host = String::from("b");
    assert_eq!(typed(key!(Client.r#type), &host).as_deref(), Some("b"));
    assert_eq!(typed(key!(Client.hosts), [host]), ["b"]);
    assert_eq!(typed(key!(Client.password), "x").unwrap().expose(), "x");
}

#[test]
fn a_generic_struct_loads_and_is_checked_then() {
    struct NoSetting;
    #[derive(ConfigDef)]
    #[config(finish = Self::finish)]
    struct Limit<T, Marker, const STEP: u8 = 1> {
        #[config(default = 300)]
        most: Option<T>,
        #[config(skip)]
        step: u8,
        #[config(skip)]
        marker: std::marker::PhantomData<Marker>,
    }
    impl<T: 'static, Marker: 'static, const STEP: u8> Limit<T, Marker, STEP>
    where
        Option<T>: Setting,
    {
        fn finish(&mut self, finish: &mut Finish<Self>) {
            self.step = if finish.is_set(key!(Self.most)) {
                STEP
            } else {
                0
            };
        }
    }
    let limit: Limit<u16, NoSetting, 3> = load(&[("most", "5")]).unwrap();
    assert_eq!((limit.most, limit.step), (Some(5), 3));
    assert_eq!(key!(Limit<u16, NoSetting>.most).name(), "most");
    let message = refusal::<Limit<u8, NoSetting>>("most", "5");
    assert!(
        message.contains("The default `300` does not fit"),
        "{message}"
    );
}

/// Code at its least forgiving.
#[no_implicit_prelude]
#[deny(missing_docs, unused, unreachable_pub, clippy::pedantic)]
pub mod strict {
    use ::config_def as renamed;

    /// Takes a name that generated code needs.
    pub struct Result;

    /// A type that `$crate` leads to.
    pub type Port = u16;

    macro_rules! declare {
        ($name:ident, $doc:expr, $ty:ty, $default:expr, $range:expr, $($more:meta),*) => {
            #[doc = $doc]
            #[derive(renamed::ConfigDef)]
            #[config(crate = renamed)]
            pub struct $name {
                #[doc = $doc]
                #[config(default = $default, range = $range, $($more),*)]
                pub r#fn: $ty,
                /// A port.
                #[config(default = 80 + 1, range = 1..=80 * 2)]
                pub port: $crate::derive::attributes::strict::Port,
                /// A mode.
                #[config(default = Mode::Fast, validate = |_| ::std::result::Result::Ok::<_, u8>(()))]
                pub mode: Mode,
                /// Left out.
                #[cfg(any())]
                pub absent: Missing,
            }
        };
    }
    declare!(Declared, " Its doc.", i8, -2, -5..=2 + 3, flag, alias = "f");

    /// An enum with every kind of variant.
    #[derive(renamed::ConfigDef)]
    #[config(crate = "renamed", untagged)]
    pub enum Mode {
        /// A unit.
        Fast,
        /// A tuple.
        Level(u8),
        /// A struct.
        Custom {
            /// Its field.
            r#loop: bool,
        },
    }

    /// A struct without keys.
    #[derive(renamed::ConfigDef)]
    pub struct Nothing;
}

#[test]
fn the_derive_works_in_a_macro_without_the_prelude() {
    let it: strict::Declared = load(&[]).unwrap();
    assert_eq!((it.r#fn, it.port), (-2, 81));
    assert_eq!(load::<strict::Declared>(&[("f", "5")]).unwrap().r#fn, 5);
    assert!(refusal::<strict::Declared>("fn", "6").contains("between -5 and 5"));
    let schema = strict::Declared::schema();
    assert_eq!(schema.get("fn").unwrap().doc(), "Its doc.");
    assert!(schema.get("absent").is_none());
    assert!(load::<strict::Nothing>(&[]).is_ok());
}
