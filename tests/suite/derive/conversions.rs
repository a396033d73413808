//! Fields that are read through `FromStr`, a function or another type.

use config_def::{ConfigDef, Error, Secret, key};
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;
use url::Url;

fn toml<T: ConfigDef>(text: &str) -> Result<T, Error> {
    T::loader().text("app.toml", text).load()
}

fn keys(error: &Error) -> Vec<&str> {
    error.problems().iter().filter_map(|it| it.key()).collect()
}

type Regions = Option<BTreeMap<String, Vec<Arc<Url>>>>;

#[derive(Debug, ConfigDef)]
struct Client {
    #[config(default = "info")]
    level: log::LevelFilter,
    proxy: Option<Secret<Url>>,
    regions: Regions,
}

#[test]
fn a_type_with_from_str_and_display_needs_no_attribute_in_any_container() {
    let text = "proxy = 'http://a.example/'\nregions.eu = ['http://b.example/']";
    let client: Client = toml(text).unwrap();
    assert_eq!(client.level, log::LevelFilter::Info);
    assert_eq!(client.proxy.unwrap().expose().host_str(), Some("a.example"));
    assert_eq!(
        client.regions.unwrap()["eu"][0].host_str(),
        Some("b.example")
    );

    let error = toml::<Client>("level = 'loud'\nregions.eu = ['b']").unwrap_err();
    assert_eq!(keys(&error), ["level", "regions.eu"]);
}

/// Its error has no `Display`.
#[derive(Debug, PartialEq)]
struct Pattern(String);

impl FromStr for Pattern {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        text.starts_with('^').then(|| Self(text.into())).ok_or(())
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Debug, ConfigDef)]
struct Filter {
    skip: Vec<Pattern>,
}

#[test]
fn quoted_text_keeps_its_spaces_and_other_text_does_not() {
    let filter: Filter = toml(r#"skip = ["^z ", "^ "]"#).unwrap();
    assert_eq!(filter.skip, [Pattern("^z ".into()), Pattern("^ ".into())]);
    let filter = Filter::loader()
        .key_values(["skip=^z , ^y"])
        .load()
        .unwrap();
    assert_eq!(filter.skip, [Pattern("^z".into()), Pattern("^y".into())]);
}

#[test]
fn a_parser_without_a_message_is_reported_by_its_type() {
    let error = toml::<Filter>("skip = ['z']").unwrap_err();
    assert!(error.to_string().contains("Pattern."), "{error}");
}

/// Has no trait that could read or write it.
#[derive(Debug, PartialEq)]
struct Mode(u32);

fn octal(text: &str) -> Result<Mode, std::num::ParseIntError> {
    u32::from_str_radix(text, 8).map(Mode)
}

fn not_everyone(mode: &Mode) -> Result<(), &'static str> {
    (mode.0 & 2 == 0)
        .then_some(())
        .ok_or("Everyone could write.")
}

#[derive(Debug, ConfigDef)]
struct Files {
    #[config(parse = octal, default = "644")]
    mode: Mode,
    #[config(parse = octal, default = Mode(0o22))]
    mask: Mode,
    #[config(parse = octal, validate = not_everyone)]
    by_name: Option<BTreeMap<String, Mode>>,
    #[config(parse = Self::steps)]
    path: Option<Vec<String>>,
    #[config(parse = |text| text.parse().map(|minutes: u64| Duration::from_secs(60 * minutes)))]
    wait: Option<Duration>,
    #[config(parse = limit)]
    limit: Option<u8>,
    #[config(parse = pin)]
    pin: Option<Secret<u32>>,
}

impl Files {
    fn steps(text: &str) -> Result<Vec<String>, String> {
        Ok(text.split(':').map(String::from).collect())
    }
}

fn limit(text: &str) -> Result<Option<u8>, std::num::ParseIntError> {
    (text != "off").then(|| text.parse()).transpose()
}

fn pin(text: &str) -> Result<Secret<u32>, String> {
    let pin = text.parse().map_err(|_| format!("{text} is no number"))?;
    Ok(Secret::new(pin))
}

#[test]
fn a_function_reads_the_field_or_the_items_inside_it() {
    let files: Files = toml("by_name.log = '600'\npath = 'a,b:c'\nwait = 5\nlimit = 3").unwrap();
    assert_eq!((files.mode, files.mask), (Mode(0o644), Mode(0o22)));
    assert_eq!(files.by_name.unwrap()["log"], Mode(0o600));
    assert_eq!(files.path.unwrap(), ["a,b", "c"]);
    assert_eq!(files.wait, Some(Duration::from_secs(300)));
    assert_eq!(files.limit, Some(3));

    let error = toml::<Files>("mode = '9'\nby_name.log = '666'").unwrap_err();
    assert_eq!(keys(&error), ["mode", "by_name"]);
}

#[test]
fn a_function_that_gives_an_option_leaves_the_key_optional() {
    assert_eq!(toml::<Files>("").unwrap().limit, None);
    assert_eq!(toml::<Files>("limit = 'off'").unwrap().limit, None);
}

#[test]
fn a_function_that_gives_a_secret_leaves_the_key_hidden() {
    assert_eq!(
        toml::<Files>("pin = 12").unwrap().pin,
        Some(Secret::new(12))
    );
    let error = toml::<Files>("pin = 'tulip'").unwrap_err();
    assert!(!error.to_string().contains("tulip"), "{error}");
}

#[derive(Debug, PartialEq)]
struct Percent(u8);

impl TryFrom<u8> for Percent {
    type Error = &'static str;

    fn try_from(percent: u8) -> Result<Self, Self::Error> {
        (percent <= 100)
            .then_some(Self(percent))
            .ok_or("At most 100.")
    }
}

#[derive(ConfigDef)]
struct Bounds {
    #[config(default = 0)]
    min: u16,
    max: u16,
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(try_from = Bounds)]
struct Ports(std::ops::RangeInclusive<u16>);

impl TryFrom<Bounds> for Ports {
    type Error = &'static str;

    fn try_from(Bounds { min, max }: Bounds) -> Result<Self, Self::Error> {
        (min <= max)
            .then_some(Self(min..=max))
            .ok_or("The range is empty.")
    }
}

#[derive(Debug, ConfigDef)]
struct Pool {
    #[config(try_from = u8, range = 1.., default = [50])]
    steps: Vec<Percent>,
    #[config(from = u8)]
    wide: Option<u64>,
    ports: Option<Ports>,
}

#[test]
fn a_field_is_read_and_checked_as_the_type_that_it_converts_from() {
    let pool: Pool = toml("wide = 7").unwrap();
    assert_eq!((pool.steps, pool.wide), (vec![Percent(50)], Some(7)));
    let error = toml::<Pool>("steps = [0, 101, 100]\nwide = 256").unwrap_err();
    assert_eq!(keys(&error), ["steps", "steps", "wide"]);
}

#[test]
fn a_type_is_merged_as_the_section_that_it_converts_from() {
    let loader = Pool::loader().text("app.toml", "ports = { min = 5, max = 6 }");
    let pool = loader.clone().key_values(["ports.max=9"]).load().unwrap();
    assert_eq!(pool.ports, Some(Ports(5..=9)));
    let error = loader.key_values(["ports.max=1"]).load().unwrap_err();
    assert!(error.to_string().contains("The range is empty."), "{error}");
}

#[derive(Debug, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(prefix = "colour/", suffix = "!", serialize_all = "lowercase")]
enum Colour {
    #[strum(disabled)]
    #[allow(dead_code)]
    Rust,
    Red,
    Rose,
}

#[derive(Debug, ConfigDef)]
struct Theme {
    colour: Colour,
}

#[test]
fn a_strum_enum_is_read_with_and_without_its_prefix() {
    for text in ["colour = 'colour/rose!'", "colour = 'rose'"] {
        assert_eq!(toml::<Theme>(text).unwrap().colour, Colour::Rose);
    }
    assert!(toml::<Theme>("colour = 'colour/rust!'").is_err());
    let set = Theme::loader().set(key!(Theme.colour), Colour::Red);
    assert_eq!(set.load().unwrap().colour, Colour::Red);
}

#[derive(Debug, ConfigDef)]
struct Weighted(Url, #[config(parse = octal)] Mode);

#[derive(Debug, ConfigDef)]
struct Balancer {
    #[config(default = [("http://a.example", 1)])]
    backends: Vec<(Url, u8)>,
    socket: Option<Weighted>,
}

#[test]
fn each_item_of_a_tuple_is_read_in_its_own_way() {
    let balancer: Balancer = toml("socket = ['unix:/run/a', '660']").unwrap();
    assert_eq!(
        balancer.backends,
        [("http://a.example".parse().unwrap(), 1)]
    );
    let Weighted(url, mode) = balancer.socket.unwrap();
    assert_eq!((url.scheme(), mode), ("unix", Mode(0o660)));
    assert!(toml::<Balancer>("backends = [['a', 1]]").is_err());
}

#[test]
fn the_type_that_a_field_converts_from_may_have_several_arguments() {
    struct Total(u8);

    impl From<BTreeMap<String, u8>> for Total {
        fn from(parts: BTreeMap<String, u8>) -> Self {
            Self(parts.values().sum())
        }
    }

    #[derive(ConfigDef)]
    struct Shares {
        #[config(from = BTreeMap<String, u8>, alias = "sum")]
        total: Total,
    }

    assert_eq!(toml::<Shares>("sum = { a = 1, b = 2 }").unwrap().total.0, 3);
}
