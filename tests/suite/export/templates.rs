//! The commented templates.

use super::samples::{Awkward, Proxy};
use super::{Random, assert_golden, random_default};
use config_def::{ConfigDef, Format, Loader, Value};
use std::collections::BTreeMap;
use std::fmt::Debug;

/// Each format with its extension and its comment sign.
pub const FORMATS: [(Format, &str, &str); 6] = [
    (Format::Properties, "properties", "#"),
    (Format::Toml, "toml", "#"),
    (Format::Json, "json", "  //"),
    (Format::Yaml, "yaml", "#"),
    (Format::Dotenv, "env", "#"),
    (Format::Ini, "ini", ";"),
];

/// A template with each setting that has a value uncommented, and the number of those.
fn uncommented(template: &str, sign: &str) -> (String, usize) {
    let (mut text, mut count) = (String::new(), 0);
    for line in template.lines() {
        let has_value = |setting: &&str| {
            let value = setting
                .split_once(['=', ':'])
                .map(|(_, value)| value.trim());
            !setting.starts_with(' ') && !matches!(value, None | Some("" | ","))
        };
        let setting = line.strip_prefix(sign).filter(has_value);
        count += usize::from(setting.is_some());
        text = text + setting.unwrap_or(line) + "\n";
    }
    (text, count)
}

/// Asserts that no template changes a value or gives a warning other than a deprecation, as it is
/// or with its defaults uncommented. Gives the number of defaults in each.
#[track_caller]
fn assert_templates_change_nothing<T>(loader: impl Fn() -> Loader<T>) -> [usize; 6]
where
    T: ConfigDef + Debug + PartialEq,
{
    let expected = loader().resolve().unwrap().into_inner();
    FORMATS.map(|(format, extension, sign)| {
        let template = T::schema().template(format);
        let (with_defaults, count) = uncommented(&template, sign);
        for text in [template, with_defaults] {
            let loaded = loader()
                .text(format!("app.{extension}"), text.clone())
                .resolve();
            let loaded = loaded.unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(*loaded, expected, "{text}");
            for warning in loaded.warnings() {
                assert!(
                    warning.to_string().contains("deprecated"),
                    "{warning}\n{text}"
                );
            }
        }
        count
    })
}

#[test]
fn templates_are_as_recorded() {
    for (format, extension, _) in FORMATS {
        assert_golden(
            &format!("proxy.{extension}"),
            &Proxy::schema().template(format),
        );
    }
}

#[test]
fn a_template_loads_to_the_defaults_with_them_commented_or_not() {
    let counts = assert_templates_change_nothing(|| Proxy::loader().defaults([("node.name", "a")]));
    // A flat format has no way to write the empty list of sections and the two empty maps.
    assert_eq!(counts, [10, 13, 13, 13, 10, 10]);
    assert_templates_change_nothing(Awkward::loader);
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
    for _ in 0..1000 {
        random_default(&mut random);
        let counts = assert_templates_change_nothing(Random::loader);
        totals = std::array::from_fn(|at| totals[at] + counts[at]);
    }
    assert!(totals.iter().all(|&total| total > 1000), "{totals:?}");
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
    let counts = assert_templates_change_nothing(Shapes::loader);
    assert!(counts.iter().all(|&count| count >= 8), "{counts:?}");
}

#[test]
fn the_templates_of_the_broker_change_nothing() {
    let counts = assert_templates_change_nothing(config_def_tests::kafka::Broker::loader);
    assert!(counts.iter().all(|&count| count > 240), "{counts:?}");
}
