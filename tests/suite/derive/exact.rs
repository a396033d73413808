//! A value from `.set` or from a default expression arrives unchanged, or the load fails.

use config_def::{ConfigDef, Partial, key};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use strum::{EnumString, VariantNames};

#[derive(Clone, Debug, PartialEq, EnumString, VariantNames)]
enum Codec {
    Gzip,
    Zstd(u8),
}

/// As [`Codec`], but it cannot be cloned.
#[derive(Debug, PartialEq, EnumString, VariantNames)]
enum Level {
    Off,
    Fixed(u8),
}

/// Displays less than it holds.
#[derive(Clone, Debug, PartialEq)]
struct Rounded(f64);

impl FromStr for Rounded {
    type Err = std::num::ParseFloatError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

impl fmt::Display for Rounded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}", self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Login {
    user: String,
    #[serde(skip_serializing, default)]
    attempts: u8,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Cache {
    #[config(default = 1)]
    size: u8,
    #[config(skip)]
    hits: u32,
}

#[derive(Debug, ConfigDef)]
struct Settings {
    codec: Option<Codec>,
    #[config(default = [("a".into(), Codec::Zstd(3))].into())]
    by_topic: BTreeMap<String, Codec>,
    #[config(default = vec![Level::Fixed(2)], length = 1..)]
    levels: Vec<Level>,
    ratio: Option<Rounded>,
    #[config(with = config_def::with::Serde)]
    login: Option<Login>,
    #[config(default = Cache { size: 2, hits: 5 })]
    cache: Cache,
}

#[test]
fn set_keeps_what_a_type_does_not_write() {
    let login = Login {
        user: "app".into(),
        attempts: 3,
    };
    let settings = Settings::loader()
        .set(key!(Settings.codec), Codec::Zstd(3))
        .set(key!(Settings.ratio), Rounded(0.125))
        .set(key!(Settings.login), login.clone())
        .set(key!(Settings.cache), Cache { size: 8, hits: 9 })
        .key_values(["codec=gzip", "login.user=other"])
        .load()
        .unwrap();
    assert_eq!(settings.codec, Some(Codec::Zstd(3)));
    assert_eq!(settings.ratio, Some(Rounded(0.125)));
    assert_eq!(settings.login, Some(login));
    assert_eq!(settings.cache, Cache { size: 8, hits: 9 });
}

#[test]
fn a_default_keeps_its_data_beside_the_keys_that_users_set() {
    let settings = Settings::loader().key_values(["by_topic.b=zstd", "cache.size=3"]);
    let settings = settings.load().unwrap();
    assert_eq!(settings.by_topic["a"], Codec::Zstd(3));
    assert_eq!(settings.by_topic["b"], Codec::Zstd(0));
    assert_eq!(settings.cache, Cache { size: 3, hits: 5 });
}

#[test]
fn a_stronger_source_replaces_the_data_too() {
    let settings = Settings::loader().key_values(["by_topic.a=zstd", "levels=fixed"]);
    let settings = settings.load().unwrap();
    assert_eq!(settings.by_topic["a"], Codec::Zstd(0));
    assert_eq!(settings.levels, [Level::Fixed(0)]);
}

#[test]
fn a_default_that_cannot_be_cloned_is_computed_again() {
    assert_eq!(Settings::loader().load().unwrap().levels, [Level::Fixed(2)]);
}

#[test]
fn a_value_that_cannot_be_cloned_arrives_unchanged_or_not_at_all() {
    let load = |level| {
        Settings::loader()
            .set(key!(Settings.levels), [level])
            .load()
    };
    assert_eq!(load(Level::Off).unwrap().levels, [Level::Off]);
    let error = load(Level::Fixed(3)).unwrap_err();
    assert!(error.to_string().contains("Derive `Clone`"), "{error}");
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(untagged)]
enum Id {
    Auto,
    Number(u32),
    Name(String),
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(untagged)]
enum Target {
    Count(u8),
    Id(Id),
    Port { at: u16 },
    Path { at: String },
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Flat {
    #[config(flatten)]
    target: Target,
}

#[derive(Debug, ConfigDef)]
struct Routes {
    #[config(default = vec![Target::Id(Id::Name("auto".into()))])]
    targets: Vec<Target>,
    flat: Option<Flat>,
}

#[test]
fn an_untagged_enum_keeps_its_variant_where_the_text_fits_another() {
    let path = || Target::Path { at: "80".into() };
    let targets = || {
        [
            Target::Id(Id::Number(7)),
            Target::Id(Id::Name("7".into())),
            path(),
        ]
    };
    let routes = Routes::loader()
        .set(key!(Routes.targets), targets())
        .set(key!(Routes.flat), Flat { target: path() })
        .load()
        .unwrap();
    assert_eq!(routes.targets, targets());
    assert_eq!(routes.flat.unwrap().target, path());
    let by_default = Routes::loader().load().unwrap().targets;
    assert_eq!(by_default, [Target::Id(Id::Name("auto".into()))]);
}

#[derive(Debug, ConfigDef)]
struct Compression {
    codec: Codec,
    #[config(default = "", recommend = described)]
    label: String,
    #[config(default = Level::Fixed(2))]
    level: Level,
}

fn described(form: &Partial<Compression>) -> Vec<String> {
    let codec = form.get(key!(Compression.codec));
    vec![format!("{codec:?} {:?}", form.get(key!(Compression.level)))]
}

#[test]
fn a_form_and_its_recommenders_get_the_value_that_was_set() {
    let form = Compression::loader()
        .set(key!(Compression.codec), Codec::Zstd(3))
        .validate();
    assert!(form.is_valid());
    assert_eq!(form.get("codec").unwrap().value(), Some("Zstd"));
    let advice = form.get("label").unwrap().recommended();
    assert_eq!(advice, ["Some(Zstd(3)) Some(Fixed(2))"]);
}

#[test]
fn a_load_without_a_struct_takes_a_default_that_holds_such_values() {
    #[derive(ConfigDef)]
    struct Outer {
        #[config(default = Compression { codec: Codec::Zstd(3), label: "a".into(), level: Level::Off })]
        compression: Compression,
    }
    let resolved = Outer::schema().loader().resolve().unwrap();
    let dump = resolved.explain().to_string();
    assert!(dump.contains("compression.codec = Zstd"), "{dump}");
    assert!(Outer::loader().validate().is_valid());
}

/// It can be neither cloned nor compared.
#[derive(Default)]
struct Pool(u8);

#[derive(ConfigDef)]
#[config(validate = |it: &Workers| if it.count == 0 { Err("No workers.") } else { Ok(()) })]
#[config(finish = |it: &mut Workers, _| it.count *= it.pool.0)]
struct Workers {
    count: u8,
    #[config(skip)]
    pool: Pool,
}

#[test]
fn a_default_with_a_skipped_field_that_cannot_be_cloned_is_finished_and_validated() {
    #[derive(ConfigDef)]
    struct Good {
        #[config(default = Workers { count: 2, pool: Pool(3) })]
        workers: Workers,
    }
    for (pairs, count) in [(&[][..], 6), (&["workers.count=4"], 12)] {
        let workers = Good::loader()
            .key_values(pairs.iter().copied())
            .load()
            .unwrap()
            .workers;
        assert_eq!((workers.count, workers.pool.0), (count, 3));
    }

    #[derive(ConfigDef)]
    struct Bad {
        #[config(default = Workers { count: 0, pool: Pool(3) })]
        _workers: Workers,
    }
    let error = Bad::loader().load().map(drop).unwrap_err();
    assert!(error.to_string().contains("No workers."), "{error}");

    #[derive(ConfigDef)]
    struct Nested {
        #[config(default = vec![Workers { count: 0, pool: Pool(3) }])]
        _workers: Vec<Workers>,
    }
    let error = Nested::loader().load().map(drop).unwrap_err();
    assert!(error.to_string().contains("Derive `Clone`"), "{error}");
}

#[test]
fn keys_replace_a_default_that_cannot_be_written_as_keys() {
    #[derive(ConfigDef)]
    struct Sides {
        width: u8,
        height: u8,
    }
    #[derive(Debug, PartialEq)]
    struct Area(u8);
    impl From<Sides> for Area {
        fn from(sides: Sides) -> Self {
            Self(sides.width * sides.height)
        }
    }
    #[derive(Debug, ConfigDef)]
    struct Room {
        #[config(from = Sides, default = Area(6))]
        area: Area,
    }
    assert_eq!(Room::loader().load().unwrap().area, Area(6));
    let loader = Room::loader().key_values(["area.width=2"]);
    let error = loader.load().unwrap_err();
    let found: Vec<_> = error
        .problems()
        .iter()
        .map(|it| (it.kind(), it.key()))
        .collect();
    assert_eq!(
        found,
        [(config_def::ProblemKind::MissingKey, Some("area.height"))]
    );
    assert_eq!(
        loader.key_values(["area.height=4"]).load().unwrap().area,
        Area(8)
    );
}
