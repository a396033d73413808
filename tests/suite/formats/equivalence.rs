//! One random configuration gives the same struct from every kind of source.

use config_def::{ConfigDef, Layer, Loader};
use fastrand::Rng;
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Debug, PartialEq, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    name: String,
    offset: i64,
    ratio: f64,
    on: bool,
    wait_ms: Duration,
    ports: Vec<u16>,
    #[config(default)]
    hosts: Vec<Host>,
    #[config(default)]
    by_name: BTreeMap<String, Host>,
    #[config(default)]
    labels: BTreeMap<String, String>,
    backup: Option<Host>,
    storage: Storage,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Host {
    address: String,
    max_load: u64,
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(tag = "kind")]
enum Storage {
    Memory,
    Disk { mount_point: String },
}

/// Text that a format could take for something else.
fn text(rng: &mut Rng) -> String {
    const PIECES: [&str; 22] = [
        "007", "1.10", "off", "null", "~", "12e3456", "é", "京", "🚀", "a b", "#", "=", ":", "\\",
        "\"", "'", "$x", ",", "[", "{", "x", "-",
    ];
    let text: String = (0..rng.usize(1..4))
        .map(|_| PIECES[rng.usize(..PIECES.len())])
        .collect();
    // In a variable, exactly two quotes are the empty text.
    if text == "\"\"" { text + "x" } else { text }
}

fn random(rng: &mut Rng) -> App {
    let host = |rng: &mut Rng| Host {
        address: text(rng),
        max_load: rng.u64(..) >> rng.u32(1..64),
    };
    let name = |rng: &mut Rng| {
        (0..rng.usize(1..3))
            .map(|_| ["a", "zone", "x9"][rng.usize(..3)])
            .collect::<Vec<_>>()
            .join("_")
    };
    App {
        name: text(rng),
        offset: rng.i64(..),
        ratio: (rng.f64() - 0.5) * 10_f64.powi(rng.i32(-20..20)),
        on: rng.bool(),
        wait_ms: Duration::from_millis(rng.u64(..1 << 40)),
        ports: (0..rng.usize(..4)).map(|_| rng.u16(..)).collect(),
        hosts: (0..rng.usize(..12)).map(|_| host(rng)).collect(),
        by_name: (0..rng.usize(..3))
            .map(|_| (name(rng), host(rng)))
            .collect(),
        labels: (0..rng.usize(..3))
            .map(|_| (name(rng), text(rng)))
            .collect(),
        backup: rng.bool().then(|| host(rng)),
        storage: if rng.bool() {
            Storage::Memory
        } else {
            Storage::Disk {
                mount_point: text(rng),
            }
        },
    }
}

fn to_json(app: &App) -> Json {
    let host = |host: &Host| json!({"address": host.address, "max_load": host.max_load});
    let mut root = json!({
        "name": app.name, "offset": app.offset, "ratio": app.ratio, "on": app.on,
        "wait_ms": app.wait_ms.as_millis() as u64, "ports": app.ports, "labels": app.labels,
        "hosts": app.hosts.iter().map(host).collect::<Json>(),
        "by_name": app.by_name.iter().map(|(name, one)| (name, host(one))).collect::<Json>(),
        "storage": match &app.storage {
            Storage::Memory => json!({"kind": "memory"}),
            Storage::Disk { mount_point } => json!({"kind": "disk", "mount_point": mount_point}),
        },
    });
    if let Some(backup) = &app.backup {
        root["backup"] = host(backup);
    }
    root
}

fn flatten(key: &str, value: &Json, pairs: &mut Vec<(String, String)>) {
    let below = |step: &str| {
        if key.is_empty() {
            step.to_owned()
        } else {
            format!("{key}.{step}")
        }
    };
    match value {
        Json::Object(entries) => entries
            .iter()
            .for_each(|(name, value)| flatten(&below(name), value, pairs)),
        Json::Array(items) if key == "hosts" => {
            items
                .iter()
                .enumerate()
                .for_each(|(index, item)| flatten(&below(&index.to_string()), item, pairs));
        }
        Json::Array(items) => pairs.push((
            key.into(),
            items
                .iter()
                .map(Json::to_string)
                .collect::<Vec<_>>()
                .join(", "),
        )),
        Json::String(text) => pairs.push((key.into(), text.clone())),
        other => pairs.push((key.into(), other.to_string())),
    }
}

fn inline_toml(value: &Json) -> String {
    let join = |parts: Vec<String>| parts.join(", ");
    match value {
        Json::Object(entries) => format!(
            "{{{}}}",
            join(
                entries
                    .iter()
                    .map(|(k, v)| format!("{k} = {}", inline_toml(v)))
                    .collect()
            )
        ),
        Json::Array(items) => format!("[{}]", join(items.iter().map(inline_toml).collect())),
        scalar => scalar.to_string(),
    }
}

fn loaders(app: &App, rng: &mut Rng) -> Vec<(&'static str, Loader<App>)> {
    let (json, mut pairs) = (to_json(app), Vec::new());
    flatten("", &json, &mut pairs);
    rng.shuffle(&mut pairs);
    let variable = |key: &str| format!("APP_{}", key.to_uppercase().replace('.', "_"));
    // An empty variable sets nothing.
    let in_variable = |key: &str, text: &str| match (
        text,
        json.pointer(&format!("/{}", key.replace('.', "/"))),
    ) {
        ("", Some(Json::Array(_))) => "[]".to_owned(),
        ("null", _) => "\"null\"".to_owned(),
        _ => text.to_owned(),
    };
    let lines = |line: &dyn Fn(&str, &str) -> String| {
        pairs
            .iter()
            .map(|(key, text)| line(key, text) + "\n")
            .collect::<String>()
    };
    let top = |line: fn(&str, &Json) -> String| {
        json.as_object()
            .unwrap()
            .iter()
            .map(|(k, v)| line(k, v) + "\n")
            .collect::<String>()
    };
    let file = |name: &'static str, text: String| (name, App::loader().text(name, text));
    vec![
        file("a.json", json.to_string()),
        file(
            "a.toml",
            top(|key, value| format!("{key} = {}", inline_toml(value))),
        ),
        file("a.yaml", top(|key, value| format!("{key}: {value}"))),
        file(
            "flat.yaml",
            lines(&|key, text| format!("{key}: '{}'", text.replace('\'', "''"))),
        ),
        file(
            "a.properties",
            lines(&|key, text| format!("{key}={}", text.replace('\\', "\\\\"))),
        ),
        file(
            "a.ini",
            lines(
                &|key, text| match text.chars().next().filter(|&c| text.ends_with(c)) {
                    Some('\'') => format!("{key} = \"\"\"{text}\"\"\""),
                    Some('"') => format!("{key} = '''{text}'''"),
                    _ => format!("{key} = {text}"),
                },
            ),
        ),
        file(
            "a.env",
            lines(&|key, text| {
                format!(
                    "{}={}",
                    variable(key),
                    Json::from(if text == "null" {
                        text.into()
                    } else {
                        in_variable(key, text)
                    })
                )
            }),
        ),
        (
            "variables",
            App::loader().env_from(
                pairs
                    .iter()
                    .map(|(key, text)| (variable(key), in_variable(key, text))),
            ),
        ),
        (
            "pairs",
            App::loader().key_values(pairs.iter().map(|(key, text)| match &**text {
                "null" => format!("{key}=\"null\""),
                _ => format!("{key}={text}"),
            })),
        ),
        (
            "serde",
            App::loader().serialized(Layer::File, "serde", &json),
        ),
    ]
}

#[test]
fn every_source_gives_the_same_struct_and_its_pairs_give_it_again() {
    let mut rng = Rng::with_seed(713);
    for _ in 0..200 {
        let app = random(&mut rng);
        for (source, loader) in loaders(&app, &mut rng) {
            let loaded = loader
                .resolve()
                .unwrap_or_else(|error| panic!("{source}: {error}\n{app:?}"));
            assert_eq!(*loaded, app, "{source}");
            assert_eq!(
                App::loader()
                    .pairs(Layer::File, loaded.pairs())
                    .load()
                    .unwrap(),
                app,
                "{source}"
            );
        }
    }
}
