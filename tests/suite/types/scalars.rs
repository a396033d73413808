//! What each field type reads, refuses and writes back.

use config_def::{
    ByteSize, ConfigDef, EnumRecommender, Input, Invalid, Layer, Output, RelativePath, Secret,
    Setting, Shape, ValidEnum, Value, key, with,
};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::fmt::Debug;
use std::net::{IpAddr, SocketAddr};
use std::num::{NonZeroI8, NonZeroU16};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

#[derive(Debug, ConfigDef)]
struct One<T: Setting> {
    v: T,
}

fn pairs<T: ConfigDef>(pairs: &[(&str, &str)]) -> Result<T, String> {
    let loader = T::loader().pairs(Layer::KeyValue, pairs.iter().copied());
    loader.load().map_err(|error| error.to_string())
}

fn file<T: ConfigDef>(name: &str, text: &str) -> Result<T, String> {
    let loader = T::loader().text(name, text);
    loader.load().map_err(|error| error.to_string())
}

fn read<T: Setting>(text: &str) -> Result<T, String> {
    pairs(&[("v", text)]).map(|one: One<T>| one.v)
}

#[track_caller]
fn reads<T: Setting + Debug + PartialEq>(value: T, texts: &[&str]) {
    for text in texts {
        assert_eq!(read::<T>(text).as_ref(), Ok(&value), "{text}");
    }
}

#[track_caller]
fn says<T: Debug>(outcome: Result<T, String>, words: &str) {
    let report = outcome.unwrap_err();
    assert!(report.contains(words), "no {words:?} in:\n{report}");
}

#[track_caller]
fn refuses<T: Setting + Debug>(reason: &str, texts: &[&str]) {
    for text in texts {
        says(read::<T>(text), reason);
    }
}

#[test]
fn booleans_have_four_spellings_in_any_case() {
    reads(true, &["true", "YES", "On", " 1 "]);
    reads(false, &["False", "no", "OFF", "0"]);
    refuses::<bool>("Expected true or false", &["2", "y", "truee"]);
    says(read::<bool>("flase"), "mean false?");
}

#[test]
fn integers_are_read_in_every_notation() {
    reads(10_u8, &["10", "+10", " 1_0 ", "0xA", "0o12", "0b1010"]);
    reads(10_u8, &["10.0", "1e1", "100e-1"]);
    reads(3_145_728_u32, &["3.145728e+06", "3.145728E6"]);
    reads(0_u8, &["-0", "0e999999999999999", "0.000"]);
    reads(5_u8, &[&format!("{0}5.{0}", "0".repeat(100))]);
    reads(-128_i8, &["-128", "-0x80"]);
    reads(
        u128::MAX,
        &[&u128::MAX.to_string(), &format!("{:#x}", u128::MAX)],
    );
    reads(i128::MIN, &[&i128::MIN.to_string()]);
    reads((1_u64 << 53) - 1, &["9.007199254740991e15"]);
}

#[test]
fn integers_never_round_or_wrap() {
    let bad = [
        "65536", "-1", "1.5", "1e-1", "12e3456", "1__0", "_1", "1_", "0x", "0x1g", "1e", "--1",
        "1 0", ".",
    ];
    refuses::<u16>("Expected a whole number from 0 to 65535.", &bad);
    let past_the_end = [
        "340282366920938463463374607431768211456",
        &format!("0x1{}", "0".repeat(32)),
    ];
    refuses::<u128>("Expected a whole number", &past_the_end);
    refuses::<u8>(
        "Expected a whole number",
        &[&format!("1.{}1", "0".repeat(60))],
    );
    refuses::<u64>(
        "Write all of its digits.",
        &["9.007199254740992e15", "1e18"],
    );
    refuses::<NonZeroU16>("from 1 to 65535.", &["0", "-0"]);
    refuses::<NonZeroI8>("from -128 to 127, other than 0.", &["0", "128"]);
}

#[test]
fn floats_are_finite_unless_infinity_is_spelled_out() {
    reads(1000.5, &["1000.5", "1_000.5", "+1.000_5e3", " 1000.50 "]);
    reads(-16.0, &["-16", "-0x10", "-16."]);
    reads(f64::INFINITY, &["inf", "+Infinity", ".inf"]);
    reads(f32::NEG_INFINITY, &["-inf", "-.INF"]);
    // Through an f64 this would be rounded twice, to 1.
    reads(1.000_000_1_f32, &["1.00000005960464477539062500001"]);
    refuses::<f64>("Expected a number", &["NaN", ".nan", "1,5", "1_.5", "1.5f"]);
    refuses::<f64>("too large", &["1e309", "-1_0e308"]);
    refuses::<f32>("too large", &["1e39"]);
}

#[test]
fn the_compiler_accepts_defaults_at_the_ends_of_a_float() {
    #[derive(ConfigDef)]
    struct Ends {
        #[config(default = 1.7976931348623157e308)]
        most: f64,
        #[config(default = 3.4028235e38)]
        single: f32,
        #[config(default = 0.3, range = "0.30"..="3e-1")]
        exact: f64,
    }
    let ends: Ends = pairs(&[]).unwrap();
    assert_eq!(
        (ends.most, ends.single, ends.exact),
        (f64::MAX, f32::MAX, 0.3)
    );
}

#[test]
fn durations_add_their_parts_exactly() {
    let texts = [
        "1h 30m",
        "1h30m",
        "1.5h",
        "90 min",
        "1 Hour 30 Minutes",
        "5.4e3s",
        "+5_400s",
    ];
    reads(Duration::from_secs(5400), &texts);
    reads(Duration::from_secs(604_800), &["7 days", "1w"]);
    reads(
        Duration::from_nanos(1_001),
        &["1.001us", "1µs 1ns", "0.000001001s"],
    );
    reads(Duration::MAX, &["18446744073709551615.999999999s"]);
    refuses::<Duration>("needs a unit", &["30", "1.5", "3e3"]);
    refuses::<Duration>("cannot be negative", &["-1s", "-1"]);
    refuses::<Duration>(
        "Expected a duration",
        &["1h 30", "s", "1 month", "1h -5m", "1h,5m"],
    );
    refuses::<Duration>("minutes or months", &["5M", "1h 5 M"]);
    refuses::<Duration>("too long", &["18446744073709551615s 1s", "1e40w"]);
    refuses::<Duration>(
        "whole number of nanoseconds",
        &["0.5ns", "1e-999999999999s"],
    );
}

#[test]
fn a_bare_number_counts_the_unit_of_its_key() {
    #[derive(Debug, ConfigDef)]
    struct Units {
        #[config(alias = "linger_secs")]
        linger_ms: Duration,
        #[config(unit = "s", default = Duration::from_millis(1500))]
        wait: Duration,
        #[config(unit = "MiB", default = ByteSize::new(3))]
        heap: ByteSize,
    }
    let amounts = |given| {
        let units: Units = pairs(given).unwrap();
        (
            units.linger_ms.as_millis(),
            units.wait.as_millis(),
            units.heap.as_u64(),
        )
    };
    let given = [("linger_ms", "3e3"), ("wait", "0.25"), ("heap", "2")];
    assert_eq!(amounts(&given), (3000, 250, 2 << 20));
    assert_eq!(amounts(&[("linger_secs", "2")]), (2000, 1500, 3));
}

#[test]
fn sizes_tell_powers_of_ten_from_powers_of_two() {
    reads(
        ByteSize::new(2_000_000),
        &["2MB", "2 mb", "2000kB", "2e6", "2_000_000 bytes"],
    );
    reads(
        ByteSize::new(2_097_152),
        &["2MiB", "2Mi", "0x200000", "2 mebibytes"],
    );
    reads(ByteSize::new(1536), &["1.5KiB"]);
    reads(ByteSize::new(0), &["0", "0B", "0b"]);
    reads(ByteSize::new(1 << 60), &["1EiB"]);
    says(read::<ByteSize>("2M"), "mean 2MB or 2MiB?");
    refuses::<ByteSize>("Write GB for powers of 1000, or GiB", &["1g", "1 G"]);
    refuses::<ByteSize>("whole number of bytes", &["0.1KiB", "1.5"]);
    refuses::<ByteSize>("too large", &["16EiB", "18446744073709551616"]);
    refuses::<ByteSize>("cannot be negative", &["-1", "-1MB"]);
    refuses::<ByteSize>("Expected a size", &["MB", "1MB 1KB", "1 bit"]);
    let shown = [0, 1, 1500, 2_000_000, 32 << 20].map(|bytes| ByteSize::new(bytes).to_string());
    assert_eq!(shown, ["0 bytes", "1 byte", "1500 bytes", "2 MB", "32 MiB"]);
}

#[test]
fn only_text_keeps_the_space_around_it() {
    reads(String::from(" 007 "), &[" 007 "]);
    reads(Arc::<str>::from(" a"), &[" a"]);
    reads(Box::new(' '), &[" "]);
    reads('é', &["é", " é "]);
    reads(IpAddr::from([127, 0, 0, 1]), &[" 127.0.0.1 "]);
    reads(PathBuf::from("a b"), &[" a b\n"]);
    refuses::<char>("exactly one character", &["ab"]);
    refuses::<SocketAddr>("A host name will not do.", &["localhost:80", "127.0.0.1"]);
}

#[test]
fn a_path_that_an_escape_broke_is_an_error() {
    for text in [r"v=C:\temp", r"v=\temp"] {
        says(
            file::<One<PathBuf>>("a.properties", text),
            r"write C:\\temp or C:/temp",
        );
    }
    assert!(read::<PathBuf>("").is_err());
}

#[test]
fn a_relative_path_starts_at_the_file_that_set_it() {
    #[derive(Debug, ConfigDef)]
    struct Paths {
        all: Vec<RelativePath>,
        typed: RelativePath,
        given: RelativePath,
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("app.toml");
    std::fs::write(&path, "all = ['c.pem', '/etc/c.pem', '~/c.pem', '~c']").unwrap();
    let loader = Paths::loader().file(path).key_values(["given=c.pem"]);
    let paths = loader.set(key!(Paths.typed), "~/c.pem").load().unwrap();

    let (here, home) = (folder.path(), std::env::home_dir().unwrap());
    let all = [
        here.join("c.pem"),
        "/etc/c.pem".into(),
        home.join("c.pem"),
        here.join("~c"),
    ];
    assert_eq!(paths.all, all.map(RelativePath::from));
    assert_eq!(&*paths.typed, Path::new("~/c.pem"));
    assert_eq!(&*paths.given, Path::new("c.pem"));
}

#[test]
fn lists_and_sets_read_each_item() {
    reads(vec![2_u8, 1], &["2, 1,", "[2, \"1\"]"]);
    reads(VecDeque::from([true, false]), &["on,off"]);
    reads(BTreeSet::from([1_u8, 2]), &["2,1,2"]);
    reads(HashSet::from([1_u8, 2]), &["2,1,2"]);
    let report = read::<Vec<u8>>("1,256,x").unwrap_err();
    assert_eq!(
        report.matches("Expected a whole number").count(),
        2,
        "{report}"
    );
}

#[test]
fn a_set_is_counted_without_its_repeats() {
    #[derive(Debug, ConfigDef)]
    struct Peers {
        #[config(length = 2..)]
        ids: BTreeSet<u8>,
    }
    assert_eq!(pairs::<Peers>(&[("ids", "1,2,1")]).unwrap().ids.len(), 2);
    says(pairs::<Peers>(&[("ids", "1,01")]), "at least 2");
}

#[test]
fn the_names_in_a_map_are_parsed_as_its_keys() {
    let ports = pairs::<One<HashMap<u8, bool>>>;
    assert_eq!(
        ports(&[("v.1", "on")]).unwrap().v,
        HashMap::from([(1, true)])
    );
    says(
        ports(&[("v.x", "on")]),
        "The name of this entry is not valid.",
    );
    says(ports(&[("v.1", "on"), ("v.01", "on")]), "Keep one of them.");
}

#[test]
fn a_check_reaches_the_value_inside_every_wrapper() {
    fn short(text: &str) -> Result<(), &'static str> {
        if text.len() < 3 {
            Ok(())
        } else {
            Err("Too long.")
        }
    }
    #[derive(Debug, ConfigDef)]
    struct Wrapped {
        #[config(validate = short)]
        names: Option<Arc<Vec<Secret<String>>>>,
    }
    let names = pairs::<Wrapped>(&[("names", "a,bc")]).unwrap().names;
    assert_eq!(*names.unwrap(), ["a".into(), "bc".into()]);
    let report = pairs::<Wrapped>(&[("names", "a,hunter2")]).unwrap_err();
    assert!(
        report.contains("names") && !report.contains("hunter2"),
        "{report}"
    );
}

#[test]
fn a_secret_shows_nothing_of_its_value() {
    struct Opaque;
    assert_eq!(
        format!("{0} {0:#?}", Secret::new(Opaque)),
        "[hidden] [hidden]"
    );
    assert_eq!(read::<Secret<u16>>("4711").unwrap().expose(), &4711);
    let report = read::<Secret<ByteSize>>("4711M").unwrap_err();
    assert!(!report.contains("4711"), "{report}");
}

#[test]
fn a_value_takes_any_shape_as_text() {
    let value = file::<One<Value>>("a.yaml", "v: {a: [007, ~], b: 1.10}")
        .unwrap()
        .v;
    let list = Value::List(vec!["007".into(), Value::Null]);
    assert_eq!(value, Value::from_iter([("a", list), ("b", "1.10".into())]));
    assert!(pairs::<One<Value>>(&[]).is_err());
}

#[derive(Debug, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
enum Protocol {
    #[strum(disabled)]
    Retired,
    #[strum(to_string = "SSL", serialize = "TLS")]
    Ssl,
    SaslSsl,
    Plaintext,
    #[strum(default)]
    Other(String),
}

#[derive(Debug, PartialEq, ConfigDef, strum::EnumString, strum::VariantNames)]
enum Both {
    #[config(rename = "ours")]
    Theirs,
}

type Routes = BTreeMap<String, Vec<Box<Protocol>>>;

#[derive(Debug, ConfigDef)]
struct Enums {
    one: Option<Protocol>,
    #[config(default)]
    routes: Routes,
    both: Option<Both>,
}

#[test]
fn a_strum_enum_is_read_inside_any_container() {
    let enums: Enums = pairs(&[
        ("one", "sasl-ssl"),
        ("routes.a", "TLS,ssl"),
        ("both", "ours"),
    ])
    .unwrap();
    assert_eq!(enums.one, Some(Protocol::SaslSsl));
    assert_eq!(enums.both, Some(Both::Theirs));
    assert_eq!(
        enums.routes["a"],
        [Protocol::Ssl, Protocol::Ssl].map(Box::new)
    );
    let set = Enums::loader().set(key!(Enums.one), Protocol::Plaintext);
    assert_eq!(set.load().unwrap().one, Some(Protocol::Plaintext));
}

#[test]
fn disabled_and_catch_all_variants_are_no_valid_values() {
    for text in ["RETIRED", "OTHER", "SLL"] {
        says(
            pairs::<Enums>(&[("one", text)]),
            "Valid values are: PLAINTEXT, SASL_SSL, SSL",
        );
    }
    for value in [Protocol::Retired, Protocol::Other("SSL".into())] {
        assert!(Enums::loader().set(key!(Enums.one), value).load().is_err());
    }
}

#[test]
fn valid_enum_parses_and_lists_what_is_not_excluded() {
    let valid = ValidEnum::of([Protocol::Plaintext]);
    assert_eq!(valid.to_string(), "SASL_SSL, SSL");
    assert_eq!(valid.parse(" sasl-ssl ").unwrap(), Protocol::SaslSsl);
    for text in ["TLS, SASL_SSL,", r#"["SSL", "SASL_SSL"]"#] {
        assert_eq!(
            valid.parse_list(text).unwrap(),
            [Protocol::Ssl, Protocol::SaslSsl]
        );
    }
    assert_eq!(
        valid
            .parse_list("PLAINTEXT,SSL,SS\u{1b}")
            .unwrap_err()
            .to_string(),
        "Invalid value PLAINTEXT. Enum value not found. Valid values are: SASL_SSL, SSL\n\
         Invalid value SS\\u{1b}. Enum value not found. Valid values are: SASL_SSL, SSL\n\
         Did you mean SSL?"
    );
    let recommended = EnumRecommender::<Protocol>::all().recommended();
    assert_eq!(recommended, ["SSL", "SASL_SSL", "PLAINTEXT"]);
}

#[test]
fn valid_enum_takes_derived_enums_and_validates_fields() {
    #[derive(Debug, PartialEq, ConfigDef)]
    enum Codec {
        Zstd,
        #[config(alias = "gz")]
        Gzip,
        None,
    }
    #[derive(Debug, ConfigDef)]
    struct Topic {
        #[config(validator = ValidEnum::of([Codec::None]))]
        codec: Codec,
    }
    assert_eq!(ValidEnum::<Codec>::all().parse("GZ").unwrap(), Codec::Gzip);
    assert_eq!(
        EnumRecommender::of([Codec::None]).recommended(),
        ["zstd", "gzip"]
    );
    assert_eq!(ValidEnum::<Both>::all::<with::Own>().to_string(), "ours");
    assert_eq!(
        pairs::<Topic>(&[("codec", "zstd")]).unwrap().codec,
        Codec::Zstd
    );
    says(
        pairs::<Topic>(&[("codec", "none")]),
        "Valid values are: gzip, zstd",
    );
}

#[test]
fn parse_reads_the_types_of_other_crates() {
    use log::LevelFilter;
    #[derive(Debug, ConfigDef)]
    struct Client {
        #[config(with = with::Parse)]
        mirrors: Option<Vec<url::Url>>,
        #[config(with = with::Parse, default = LevelFilter::Info)]
        level: LevelFilter,
    }
    let client = pairs::<Client>;
    let mirrored = client(&[("mirrors", "https://a.example, https://b.example")]).unwrap();
    assert_eq!(mirrored.mirrors.unwrap()[1].host_str(), Some("b.example"));
    assert_eq!(mirrored.level, LevelFilter::Info);
    assert_eq!(
        client(&[("level", " warn ")]).unwrap().level,
        LevelFilter::Warn
    );
    says(
        client(&[("mirrors", "nowhere")]),
        "relative URL without a base",
    );
}

#[derive(Clone, Debug, PartialEq)]
struct Percent(u8);

impl Setting for Percent {
    const SHAPE: Shape = Shape::parsed("percentage");

    fn read(input: &mut Input<'_>) -> Result<Self, Invalid> {
        input.parse(|text| match text.strip_suffix('%').map(str::parse) {
            Some(Ok(percent @ 0..=100)) => Ok(Self(percent)),
            _ => Err(format!("{text} is not from 0% to 100%.")),
        })
    }

    fn write(&self) -> Output {
        Output::text(format_args!("{}%", self.0))
    }
}

#[test]
fn a_setting_of_your_own_works_in_containers() {
    reads(Some(vec![Percent(5), Percent(100)]), &["5%, 100%"]);
    says(read::<Percent>("101%"), "101% is not from 0% to 100%.");
    assert!(!read::<Secret<Percent>>("101%").unwrap_err().contains("101"));
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(untagged)]
enum Loose {
    Switch(bool),
    Count(i64),
    Ratio(f64),
    Name(String),
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Retry {
    max_wait: Duration,
    codes: Vec<u16>,
    label: String,
    back_off: Option<BackOff>,
    next: Option<Box<Retry>>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
enum BackOff {
    FullJitter,
    Fixed(u8),
    Between { low: u8, high: u8 },
}

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP")]
struct Foreign {
    #[config(with = with::Serde)]
    loose: Option<Loose>,
    #[config(with = with::Serde, default)]
    retry: Retry,
    #[config(with = with::Serde)]
    pin: Option<Secret<(u8, BackOff)>>,
}

#[test]
fn serde_guesses_a_type_only_for_text_without_quotes() {
    let name = |text: &str| Loose::Name(text.into());
    for (text, value) in [
        ("true", Loose::Switch(true)),
        ("-4", Loose::Count(-4)),
        ("0x1e", Loose::Count(30)),
        ("4.0", Loose::Ratio(4.0)),
        ("'4'", name("4")),
        ("off", name("off")),
        ("12e3456", name("12e3456")),
        ("123456789012345678901", name("123456789012345678901")),
    ] {
        let foreign: Foreign = file("a.yaml", &format!("loose: {text}")).unwrap();
        assert_eq!(foreign.loose.as_ref(), Some(&value));
        let set = Foreign::loader().set(key!(Foreign.loose), foreign.loose);
        assert_eq!(set.load().unwrap().loose, Some(value));
    }
    assert_eq!(pairs::<Foreign>(&[]).unwrap().loose, None);
}

#[test]
fn a_serde_struct_is_read_from_nested_and_flat_sources() {
    let retry = Retry {
        max_wait: Duration::from_secs(90),
        codes: vec![502, 503],
        label: "007".into(),
        back_off: Some(BackOff::Between { low: 1, high: 2 }),
        next: None,
    };
    let toml = "[retry]\nmaxWait = '90s'\ncodes = [502, '503']\nlabel = '007'\n\
                backOff.between = { low = 1, high = 2 }";
    let flat = [
        ("retry.max.wait", "1m 30s"),
        ("retry.codes", "502, 503"),
        ("retry.label", "007"),
        ("retry.backOff.between.low", "1"),
        ("retry.backOff.between.high", "2"),
    ];
    let variable = |key: &str| format!("APP_{}", key.replace('.', "_").to_uppercase());
    let variables = flat.map(|(key, value)| (variable(key), value));
    assert_eq!(file::<Foreign>("a.toml", toml).unwrap().retry, retry);
    assert_eq!(pairs::<Foreign>(&flat).unwrap().retry, retry);
    assert_eq!(
        Foreign::loader().env_from(variables).load().unwrap().retry,
        retry
    );
    let set = Foreign::loader().set(key!(Foreign.retry), retry.clone());
    assert_eq!(set.load().unwrap().retry, retry);
    let array = pairs::<Foreign>(&[("retry.codes", "[502, 503]")]);
    assert_eq!(array.unwrap().retry.codes, retry.codes);
}

#[test]
fn a_stronger_flat_source_overrides_one_key_of_a_serde_struct() {
    let toml = "[retry]\nmaxWait = '1s'\nbackOff.between = { low = 1, high = 2 }";
    let loader = Foreign::loader()
        .text("a.toml", toml)
        .env_from([("APP_RETRY_MAX_WAIT", "2s")]);
    let retry = loader
        .key_values(["retry.backOff.between.high=9"])
        .load()
        .unwrap()
        .retry;
    assert_eq!(retry.max_wait, Duration::from_secs(2));
    assert_eq!(retry.back_off, Some(BackOff::Between { low: 1, high: 9 }));
}

#[test]
fn the_stronger_source_wins_however_it_spells_a_serde_field() {
    let loader = Foreign::loader().env_from([("APP_RETRY_MAX_WAIT", "2s")]);
    let foreign = loader.key_values(["retry.maxWait=9s"]).load().unwrap();
    assert_eq!(foreign.retry.max_wait, Duration::from_secs(9));
}

#[test]
fn a_key_that_a_serde_struct_lacks_is_an_error() {
    #[derive(Debug, serde::Serialize, serde::Deserialize)]
    struct Lenient {
        size: Option<u8>,
    }
    #[derive(Debug, ConfigDef)]
    struct Holder {
        #[config(with = config_def::with::Serde)]
        pool: Lenient,
    }
    let error = Holder::loader()
        .key_values(["pool.sise=1"])
        .load()
        .unwrap_err();
    assert_eq!(error.problems()[0].key(), Some("pool.sise"));
}

#[test]
fn a_stronger_source_changes_the_variant_of_a_serde_enum() {
    for weaker in [
        "retry.backOff = 'full_jitter'",
        "retry.backOff.between = { low = 1, high = 2 }",
    ] {
        let loader = Foreign::loader().text("a.toml", weaker);
        let foreign = loader.env_from([("APP_RETRY_BACK_OFF_FIXED", "3")]).load();
        assert_eq!(foreign.unwrap().retry.back_off, Some(BackOff::Fixed(3)));
    }
}

#[test]
fn a_serde_error_stands_at_its_own_key() {
    let yaml = |text| file::<Foreign>("a.yaml", text);
    says(yaml("retry:\n  codes:\n    - 1\n    - x\n"), "a.yaml:4:7");
    says(
        yaml("retry: {backOff: jitter}"),
        "Valid values are: between, fixed, full_jitter",
    );
    says(yaml("retry: {lable: a}"), "retry.lable");
    says(
        yaml("retry: {backOff: {between: {low: 1}}}"),
        "retry.backOff.between.high is required",
    );
    says(
        yaml("pin: [1, full-jitter, 3]"),
        "Expected 2 items, but found 3.",
    );
    assert!(!yaml("pin: [1, hunter2]").unwrap_err().contains("hunter2"));
    let endless = format!("retry{}.label", ".next".repeat(10_000));
    says(pairs::<Foreign>(&[(&endless, "a")]), "64");
}

#[derive(Clone, Debug, PartialEq, ConfigDef)]
struct Everything {
    signed: i128,
    unsigned: u128,
    single: f32,
    double: f64,
    wait: Duration,
    linger_ms: Duration,
    size: ByteSize,
    #[config(unit = "KiB")]
    buffer_kb: ByteSize,
    letter: char,
    text: String,
    texts: Vec<String>,
    ids: HashSet<i16>,
    share: Percent,
}

fn random_text(random: &mut fastrand::Rng, letters: &str) -> String {
    let letters: Vec<char> = letters.chars().collect();
    (0..random.usize(..8))
        .map(|_| letters[random.usize(..letters.len())])
        .collect()
}

/// Of any magnitude, and often a whole number of some unit.
fn random_amount(random: &mut fastrand::Rng) -> u64 {
    let unit = [1, 1024, 1_000_000][random.usize(..3)];
    (random.u64(..) >> random.u32(..64)).saturating_mul(unit)
}

impl Everything {
    fn random(random: &mut fastrand::Rng) -> Self {
        const LETTERS: &str = "a1 ,[]\"\\\né";
        Self {
            signed: random.i128(..) >> random.u32(..128),
            unsigned: random.u128(..) >> random.u32(..128),
            single: f32::from_bits(random.u32(..)).max(f32::NEG_INFINITY),
            double: f64::from_bits(random.u64(..)).max(f64::NEG_INFINITY),
            wait: Duration::from_nanos(random_amount(random)) * random.u32(..1000),
            linger_ms: Duration::from_nanos(random_amount(random)),
            size: random_amount(random).into(),
            buffer_kb: random_amount(random).into(),
            letter: random.choice([' ', '\t', ',', 'é']).unwrap(),
            text: random_text(random, LETTERS),
            texts: (0..random.u8(..3))
                .map(|_| random_text(random, LETTERS))
                .collect(),
            ids: (0..random.u8(..4)).map(|_| random.i16(..)).collect(),
            share: Percent(random.u8(..=100)),
        }
    }
}

#[test]
fn what_is_written_reads_back_the_same() {
    #[derive(Debug, ConfigDef)]
    struct Outer {
        all: Everything,
    }
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let all = Everything::random(&mut random);
        let typed = Outer::loader()
            .set(key!(Outer.all), all.clone())
            .resolve()
            .unwrap();
        assert_eq!(typed.all, all);
        let again = Outer::loader().pairs(Layer::KeyValue, typed.pairs());
        assert_eq!(again.load().unwrap().all, all);
    }
}

#[test]
fn integers_and_floats_agree_with_the_standard_parser() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..2000 {
        let text = random_text(&mut random, "00112599.e-+");
        let float = text.parse().ok().filter(|float: &f64| float.is_finite());
        assert_eq!(read::<f64>(&text).ok(), float, "{text}");

        let digits = text.split('e').next().unwrap();
        let underflows = float == Some(0.0) && digits.contains(['1', '2', '5', '9']);
        let whole = float.filter(|&float| float == f64::from(float as i32) && !underflows);
        let octal = i32::from_str_radix(&text, 8).ok().map(f64::from);
        let has_leading_zero = text.trim_start_matches(['+', '-']).starts_with('0');
        let whole = whole.filter(|_| !has_leading_zero || octal.is_none() || octal == whole);
        assert_eq!(read::<i32>(&text).ok().map(f64::from), whole, "{text}");
    }
}
