//! The commented templates.

use super::samples::{Awkward, Proxy};
use super::shapes::Relay;
use super::uncomment::{FORMATS, Template};
use super::{Random, assert_golden, random_default};
use config_def::{ConfigDef, Format, Loader, ProblemKind, Value};
use std::collections::BTreeMap;
use std::fmt::Debug;

/// Asserts that each template loads as it is and changes nothing, and that each of its settings loads
/// once it is uncommented. A default must leave all values as they were. An item, entry or variant
/// may lack its required keys. Gives the number of defaults that were compared in each format.
#[track_caller]
pub fn assert_each_setting_loads<T>(loader: impl Fn() -> Loader<T>) -> [usize; 6]
where
    T: ConfigDef + Debug + PartialEq,
{
    let expected = loader().resolve().unwrap().into_inner();
    FORMATS.map(|(format, extension)| {
        let load = |text: &str| loader().text(format!("app.{extension}"), text).resolve();
        let text = T::schema().template(format);
        let untouched = load(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert!(
            *untouched == expected && untouched.warnings().is_empty(),
            "{text}"
        );

        let mut defaults = 0;
        for setting in Template::new(format, &text).settings() {
            let context = format!("{}\n\n{}", setting.line, setting.file);
            match load(&setting.file) {
                Ok(loaded) => {
                    let mut warnings = loaded.warnings().iter().map(ToString::to_string);
                    assert_eq!(
                        warnings.find(|it| !it.contains("deprecated")),
                        None,
                        "{context}"
                    );
                    if setting.is_default && !setting.is_in_sample {
                        assert_eq!(*loaded, expected, "{context}");
                        defaults += 1;
                    }
                }
                Err(error) => {
                    let is_incomplete =
                        (error.problems().iter()).all(|it| it.kind() == ProblemKind::MissingKey);
                    assert!(setting.is_in_sample && is_incomplete, "{error}\n{context}");
                }
            }
        }
        defaults
    })
}

#[test]
fn templates_are_as_recorded() {
    for (format, extension) in FORMATS {
        assert_golden(
            &format!("proxy.{extension}"),
            &Proxy::schema().template(format),
        );
    }
    for (format, extension) in [(Format::Toml, "toml"), (Format::Yaml, "yaml")] {
        assert_golden(
            &format!("relay.{extension}"),
            &Relay::schema().template(format),
        );
    }
}

#[test]
fn each_setting_loads_once_it_and_its_header_are_uncommented() {
    let counts = assert_each_setting_loads(|| Proxy::loader().defaults([("node.name", "a")]));
    assert_eq!(counts, [9; 6]);
    assert_each_setting_loads(Awkward::loader);
}

#[test]
fn a_template_as_it_is_lacks_only_the_required_keys() {
    let template = Proxy::schema().template(Format::Toml);
    assert!(template.contains("# Required. Type: string."), "{template}");
    let error = Proxy::loader()
        .text("app.toml", template)
        .resolve()
        .unwrap_err();
    let keys: Vec<_> = error
        .problems()
        .iter()
        .map(|problem| problem.key())
        .collect();
    assert_eq!(keys, [Some("node.name")]);
}

#[test]
fn any_default_survives_each_format() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut totals = [0; 6];
    for _ in 0..300 {
        random_default(&mut random);
        let counts = assert_each_setting_loads(Random::loader);
        totals = std::array::from_fn(|at| totals[at] + counts[at]);
    }
    assert!(totals.iter().all(|&total| total > 150), "{totals:?}");
}

#[test]
fn defaults_of_every_shape_survive() {
    #[derive(Debug, PartialEq, ConfigDef)]
    struct Peer {
        host: String,
        #[config(default = 1)]
        weight: Option<u8>,
        zone: Option<String>,
    }
    #[derive(Debug, PartialEq, ConfigDef)]
    #[config(tag = "kind")]
    enum Sink {
        Console,
        File { path: String },
    }
    fn peer(weight: Option<u8>) -> Peer {
        Peer {
            host: "a".into(),
            weight,
            zone: None,
        }
    }
    #[derive(Debug, PartialEq, ConfigDef)]
    #[config(env_prefix = "APP")]
    struct Shapes {
        #[config(default = peer(Some(7)))]
        leader: Peer,
        #[config(default = Some(peer(Some(2))))]
        backup: Option<Peer>,
        #[config(default = vec![peer(Some(3)), peer(None)])]
        peers: Vec<Peer>,
        #[config(default = Sink::File { path: "out".into() })]
        sink: Sink,
        #[config(default = vec![Sink::Console, Sink::File { path: "log".into() }])]
        sinks: Vec<Sink>,
        #[config(default = BTreeMap::from([("A.b".to_owned(), 1)]))]
        limits: BTreeMap<String, u8>,
        #[config(default = ["a"], merge = append)]
        tags: Vec<String>,
        #[config(default = vec![vec![1, 2], vec![3]])]
        grid: Vec<Vec<u8>>,
        #[config(default = u128::MAX)]
        huge: u128,
        #[config(default = 0.1)]
        ratio: f32,
        #[config(default = f64::INFINITY)]
        ceiling: f64,
        #[config(default = "null")]
        word: Option<String>,
        #[config(default = String::from("${env:HOME}"))]
        home: String,
        #[config(none = "-1")]
        limit: Option<u32>,
        anything: Option<Value>,
        #[config(flatten)]
        rest: BTreeMap<String, String>,
    }
    let counts = assert_each_setting_loads(Shapes::loader);
    assert!(counts.iter().all(|&count| count >= 8), "{counts:?}");
}

#[test]
fn each_setting_of_the_broker_loads() {
    let counts = assert_each_setting_loads(config_def_tests::kafka::Broker::loader);
    assert!(counts.iter().all(|&count| count > 240), "{counts:?}");
}

#[test]
fn a_made_up_value_fits_the_rules_of_its_key_or_is_left_out() {
    fn even(text: &str) -> Result<u8, &'static str> {
        text.parse()
            .ok()
            .filter(|number| number % 2 == 0)
            .ok_or("Write an even number.")
    }
    #[derive(Debug, PartialEq, ConfigDef)]
    #[config(env_prefix = "APP")]
    struct Ruled {
        #[config(range = 1024..)]
        port: Option<u16>,
        #[config(range = ..0)]
        offset: Option<i8>,
        #[config(range = "1h".."2h")]
        pause: Option<std::time::Duration>,
        #[config(length = 12..)]
        name: Option<String>,
        #[config(length = 2..=3, range = 5..)]
        weights: Option<Vec<u8>>,
        address: Option<std::net::Ipv6Addr>,
        #[config(parse = even)]
        pairs: Option<u8>,
    }
    assert_each_setting_loads(Ruled::loader);
    let template = Ruled::schema().template(Format::Toml);
    assert_eq!(Template::new(Format::Toml, &template).settings().len(), 6);
    assert!(
        template.ends_with("# To set it, add `pairs` here.\n"),
        "{template}"
    );
}

#[test]
fn a_name_that_is_both_a_value_and_a_section_has_dotted_keys() {
    #[derive(Debug, PartialEq, ConfigDef)]
    struct Limits {
        #[config(default = 9)]
        most: u8,
    }
    #[derive(Debug, PartialEq, ConfigDef)]
    #[config(env_prefix = "APP")]
    struct Client {
        #[config(default = 3)]
        retries: u8,
        #[config(rename = "retries")]
        retry_limits: Limits,
        pool: Limits,
        #[config(rename = "pool.spare", default = 1)]
        spare: u8,
    }
    assert_eq!(assert_each_setting_loads(Client::loader), [4; 6]);
}

#[test]
fn each_setting_of_every_shape_loads() {
    assert_each_setting_loads(Relay::loader);
}

#[test]
fn each_setting_of_nested_collections_and_variants_loads() {
    #[derive(Debug, PartialEq, ConfigDef)]
    struct Point {
        #[config(default = 1)]
        x: u8,
    }
    #[derive(Debug, PartialEq, ConfigDef)]
    enum Shape {
        Empty,
        Dot(Point),
        Line(u8, u8),
    }
    #[derive(Debug, PartialEq, ConfigDef)]
    #[config(tag = "kind")]
    enum Paint {
        Clear,
        Spot(Point),
        Named(BTreeMap<String, u8>),
    }
    #[derive(Debug, PartialEq, ConfigDef)]
    struct Layer {
        #[config(default)]
        shapes: Vec<Shape>,
        paint: Option<Paint>,
    }
    #[derive(Debug, PartialEq, ConfigDef)]
    #[config(env_prefix = "APP")]
    struct Drawing {
        #[config(default)]
        grid: Vec<Vec<Point>>,
        #[config(default)]
        groups: BTreeMap<String, BTreeMap<String, Point>>,
        #[config(default)]
        layers: Vec<Layer>,
        #[config(default)]
        paints: BTreeMap<String, Paint>,
        #[config(default)]
        routes: BTreeMap<String, Vec<String>>,
        label: Option<(String, Point)>,
        corners: Option<[Point; 2]>,
    }
    assert_each_setting_loads(Drawing::loader);
}

#[test]
fn among_many_dotted_keys_toml_quotes_only_those_below_a_value() {
    let names = (0..5000).map(|number| format!("group{number}.size"));
    let names = names.chain(["group7".into()]);
    let builder = names.fold(config_def::Schema::builder("Wide"), |builder, name| {
        builder.define(config_def::KeyDef::of::<u8>(name).default(1))
    });
    let template = builder.build().unwrap().template(Format::Toml);
    let quoted = template.lines().filter(|line| line.starts_with("#\""));
    assert_eq!(Vec::from_iter(quoted), ["#\"group7.size\" = 1"]);
}
