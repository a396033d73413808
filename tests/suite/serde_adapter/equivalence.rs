//! A file that serde reads gives an equal value or an error, and one with only known keys gives the
//! value. The types here have only `Deserialize`.

use config_def::ConfigDef;
use fastrand::Rng;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fmt::Debug;

const DOCUMENTS: u64 = 300;

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Named {
    max_size: u16,
    #[serde(rename = "Label", alias = "title")]
    label: Option<String>,
    #[serde(default)]
    is_on: bool,
    #[serde(default = "ratio")]
    ratio: Option<f64>,
    #[serde(default = "limits")]
    limits: BTreeMap<String, i32>,
    #[serde(skip)]
    cache: u8,
    #[serde(skip_deserializing, default = "ratio")]
    load: Option<f64>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
struct Defaulted {
    host_names: Vec<String>,
    retry_count: u8,
    inner: Option<Pair>,
    pair: Pair,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(default = "pair")]
struct Pair {
    low: i8,
    high: i8,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Flattened {
    name: String,
    #[serde(flatten)]
    pair: Pair,
    #[serde(flatten)]
    shape: Internal,
}

#[derive(Debug, PartialEq, Deserialize)]
struct WithRest {
    name: String,
    #[serde(flatten)]
    rest: BTreeMap<String, String>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case", rename_all_fields = "SCREAMING_SNAKE_CASE")]
enum External {
    TurnedOff,
    #[serde(rename = "n", alias = "count")]
    Number(u8),
    Both(u8, String),
    Range {
        low_end: u8,
    },
    #[serde(skip)]
    #[allow(dead_code, reason = "no file can name it")]
    Hidden,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(tag = "type")]
enum Internal {
    Dot,
    #[serde(rename_all = "kebab-case")]
    Line {
        line_width: f32,
        #[serde(default)]
        color: String,
    },
    Span(Ends),
    #[serde(other)]
    Unknown,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(tag = "t", content = "c")]
enum Adjacent {
    Nothing,
    Text(String),
    Fields { size: u8 },
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(untagged)]
enum Untagged {
    Flag(bool),
    Count(u8),
    Ratio(f64),
    Text(String),
    Many(Vec<String>),
    Table { path: String, mode: Option<u8> },
}

#[derive(Debug, PartialEq, Deserialize)]
enum Level {
    Low,
    VeryHigh,
    #[serde(other)]
    Other,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(transparent)]
struct Transparent {
    names: Vec<String>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(from = "u8")]
struct Doubled(u16);

#[derive(Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
struct Word(String);

#[derive(Debug, PartialEq, Deserialize)]
struct Converted {
    #[serde(deserialize_with = "minutes::deserialize")]
    wait: u64,
    #[serde(with = "minutes", default)]
    pause: u64,
    doubled: Doubled,
    word: Option<Word>,
    names: Transparent,
    level: Level,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Combined {
    #[serde(alias = "list", default)]
    items: Vec<Untagged>,
    #[serde(default)]
    by_name: BTreeMap<String, Internal>,
    adjacent: Option<Adjacent>,
    #[serde(flatten)]
    named: Named,
    #[serde(default)]
    defaulted: Defaulted,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Ends {
    from: Option<u8>,
    to: Option<u8>,
}

fn ratio() -> Option<f64> {
    Some(0.5)
}

fn limits() -> BTreeMap<String, i32> {
    [("usual".into(), 1)].into()
}

fn pair() -> Pair {
    Pair { low: -1, high: 1 }
}

impl Default for Defaulted {
    fn default() -> Self {
        Self {
            host_names: vec!["local".into()],
            retry_count: 3,
            inner: Some(Pair { low: 5, high: 6 }),
            pair: Pair { low: 7, high: 8 },
        }
    }
}

impl From<u8> for Doubled {
    fn from(half: u8) -> Self {
        Self(u16::from(half) * 2)
    }
}

impl TryFrom<String> for Word {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        (!text.contains(','))
            .then_some(Self(text))
            .ok_or("not one word")
    }
}

mod minutes {
    use super::*;

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        u16::deserialize(deserializer).map(|minutes| u64::from(minutes) * 60)
    }
}

/// What is done to a document.
#[derive(Clone, Copy, PartialEq)]
enum Edit {
    /// Keys are left out, and values are replaced by others of their type.
    KeepKeysKnown,
    Anything,
}

fn text(rng: &mut Rng) -> Value {
    let texts = [
        "", " a ", "a,b", "007", "12", "1.5", "true", "null", "no", "~", "[1]", "{}", "é: #",
    ];
    rng.choice(texts).unwrap().into()
}

fn anything(rng: &mut Rng) -> Value {
    let values = [
        json!(null),
        json!(true),
        json!(0),
        json!(1),
        json!(-1),
        json!(300),
        json!(2.0),
        json!([]),
        json!({}),
        json!([1, 2]),
        json!(["a"]),
        json!({"low": 2}),
        text(rng),
        text(rng),
    ];
    rng.choice(values).unwrap()
}

fn respell(name: &str, rng: &mut Rng) -> String {
    let spellings = [
        name.to_uppercase(),
        name.to_lowercase(),
        name.replace('-', "_"),
        name.replace('_', "-"),
        name.replace(['-', '_'], "."),
        format!("{name}s"),
    ];
    rng.choice(spellings).unwrap()
}

/// In the samples, the text `any` stands for any text.
fn edit(value: &mut Value, how: Edit, rng: &mut Rng) {
    let is_wild = |rng: &mut Rng| how == Edit::Anything && rng.u8(..10) == 0;
    match value {
        _ if is_wild(rng) => *value = anything(rng),
        Value::String(any) if any == "any" => *value = text(rng),
        Value::String(name) if is_wild(rng) => *name = respell(name, rng),
        Value::Bool(flag) => *flag = rng.bool(),
        Value::Number(number) if number.is_u64() => *value = rng.u8(..100).into(),
        Value::Array(items) => items.iter_mut().for_each(|item| edit(item, how, rng)),
        Value::Object(entries) => {
            for (name, mut value) in std::mem::take(entries) {
                edit(&mut value, how, rng);
                let name = if is_wild(rng) {
                    respell(&name, rng)
                } else {
                    name
                };
                if rng.u8(..6) > 0 {
                    entries.insert(name, value);
                }
            }
        }
        _ => {}
    }
}

/// The document in each format that can hold it, with the name of a file.
fn files(document: &Value, rng: &mut Rng) -> Vec<(&'static str, String)> {
    let yaml = serde_yaml::to_string(document).unwrap();
    let yaml = if rng.bool() {
        yaml.replace(": null\n", ":\n")
    } else {
        yaml
    };
    let toml = toml::to_string(document).ok().map(|text| ("a.toml", text));
    [("a.json", document.to_string()), ("a.yaml", yaml)]
        .into_iter()
        .chain(toml)
        .collect()
}

fn check<Root: ConfigDef + DeserializeOwned + Debug + PartialEq>(samples: &[Value]) {
    let mut compared = 0;
    for seed in 0..DOCUMENTS {
        let rng = &mut Rng::with_seed(seed);
        let how = if seed % 3 == 0 {
            Edit::KeepKeysKnown
        } else {
            Edit::Anything
        };
        let mut value = rng.choice(samples).unwrap().clone();
        edit(&mut value, how, rng);
        for (name, text) in files(&json!({ "it": value }), rng) {
            let expected: Option<Root> = match name {
                "a.json" => serde_json::from_str(&text).ok(),
                "a.yaml" => serde_yaml::from_str(&text).ok(),
                _ => toml::from_str(&text).ok(),
            };
            let loaded = Root::loader().text(name, &text).on_warning(|_| {}).load();
            match (loaded, expected) {
                (Ok(loaded), Some(expected)) => {
                    assert_eq!(loaded, expected, "seed {seed}:\n{text}");
                    compared += 1;
                }
                (Err(error), Some(_)) => {
                    assert!(how == Edit::Anything, "seed {seed}:\n{text}\n{error}")
                }
                (_, None) => {}
            }
        }
    }
    assert!(
        compared > DOCUMENTS / 3,
        "only {compared} files were compared"
    );
}

macro_rules! cases {
    ($($test:ident: $type:ty = [$($sample:tt),*];)*) => {$(
        #[test]
        fn $test() {
            super::root!(Root: $type);
            check::<Root>(&[$(json!($sample)),*]);
        }
    )*};
}

cases! {
    names_and_field_defaults_read_as_in_serde: Named = [
        {"max-size": 1, "Label": "any", "is-on": true, "ratio": 0.25, "limits": {"a": 1, "b.c": 2}},
        {"max-size": 1, "title": "any", "ratio": null}
    ];
    struct_defaults_read_as_in_serde: Defaulted = [
        {"hostNames": ["any", "any"], "retryCount": 1, "inner": {"low": 1, "high": 2}, "pair": {"low": 1, "high": 2}}
    ];
    flattened_structs_and_enums_read_as_in_serde: Flattened = [
        {"name": "any", "low": 1, "high": 2, "type": "Line", "line-width": 0.1, "color": "any"},
        {"name": "any", "type": "Dot"}
    ];
    flattened_maps_read_as_in_serde: WithRest = [{"name": "any", "a": "any", "b_c": "any"}];
    externally_tagged_enums_read_as_in_serde: External = [
        "turned_off", {"n": 1}, {"count": 1}, {"both": [1, "any"]}, {"range": {"LOW_END": 1}}
    ];
    internally_tagged_enums_read_as_in_serde: Internal = [
        {"type": "Dot"}, {"type": "Line", "line-width": 0.1, "color": "any"},
        {"type": "Span", "from": 1, "to": 2}, {"type": "Cube"}
    ];
    adjacently_tagged_enums_read_as_in_serde: Adjacent = [{"t": "Nothing"}, {"t": "Text", "c": "any"}, {"c": {"size": 1}, "t": "Fields"}];
    untagged_enums_read_as_in_serde: Untagged = [true, 1, 0.5, "any", ["any", "any"], {"path": "any", "mode": 1}];
    conversions_read_as_in_serde: Converted = [
        {"wait": 1, "pause": 1, "doubled": 1, "word": "any", "names": ["any"], "level": "VeryHigh"},
        {"wait": 1, "doubled": 1, "names": [], "level": "Medium"}
    ];
    combined_attributes_read_as_in_serde: Combined = [
        {"Items": [1, "any", {"path": "any"}], "ByName": {"a": {"type": "Span", "from": 1}}, "max-size": 1,
         "Adjacent": {"t": "Text", "c": "any"}, "title": "any", "Defaulted": {"retryCount": 1, "pair": {"high": 1}}},
        {"list": [true], "max-size": 1, "limits": {"a": 1}}
    ];
}
