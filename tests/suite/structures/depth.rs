//! Deep values meet the limit on nesting, and never that of the stack.

use super::support::*;
use config_def::{ConfigDef, Deferred, Loader, Value};
use std::collections::BTreeMap;

#[derive(Debug, ConfigDef)]
struct Node {
    end: Option<u8>,
    next: Option<Box<Self>>,
    #[config(default)]
    list: Vec<Self>,
    #[config(default)]
    map: BTreeMap<String, Self>,
    not: Option<External>,
    inner: Option<Internal>,
    any: Option<Untagged>,
    free: Option<Value>,
    plugin: Option<Deferred>,
}

#[derive(Debug, ConfigDef)]
enum External {
    End(u8),
    Not(Box<Self>),
}

#[derive(Debug, ConfigDef)]
#[config(tag = "type")]
enum Internal {
    Node(Box<Node>),
}

#[derive(Debug, ConfigDef)]
#[config(untagged)]
enum Untagged {
    Number(u8),
    Node(Box<Node>),
}

const CYCLES: [&[&str]; 8] = [
    &["next"],
    &["list", "0"],
    &["map", "a"],
    &["not"],
    &["inner"],
    &["any"],
    &["free"],
    &["plugin"],
];

/// The key `end`, behind about `depth` steps that repeat `cycle`, in each kind of source.
fn loaders(cycle: &[&str], depth: usize) -> Vec<Loader<Node>> {
    let steps = cycle.repeat(depth / cycle.len());
    let tag = |step: &str| {
        if step == "inner" {
            r#""type": "node", "#
        } else {
            ""
        }
    };
    let open = steps.iter().map(|&step| {
        if step == "0" {
            "[".into()
        } else {
            format!("{{{}\"{step}\": ", tag(step))
        }
    });
    let close = steps
        .iter()
        .rev()
        .map(|&step| if step == "0" { ']' } else { '}' });
    let document = format!(
        "{}{{{}\"end\": 1}}{}",
        String::from_iter(open),
        tag(cycle[0]),
        String::from_iter(close)
    );
    let document = document.replacen(tag(cycle[0]), "", 1);
    let tags = (1..=steps.len().min(66)).filter(|_| cycle == ["inner"]);
    let mut pairs =
        Vec::from_iter(tags.map(|length| (steps[..length].join(".") + ".type", "node")));
    pairs.push((steps.join(".") + ".end", "1"));
    let variables = pairs.iter().map(|(key, text)| {
        (
            format!("APP_{}", key.replace('.', "__").to_uppercase()),
            *text,
        )
    });
    let lines = Vec::from_iter(pairs.iter().map(|(key, text)| format!("{key}={text}")));
    vec![
        yaml(&document),
        Node::loader().text("app.json", &document),
        Node::loader().text(
            "app.toml",
            document
                .replace(':', " =")
                .replacen('{', "", 1)
                .strip_suffix('}')
                .unwrap()
                .replacen(", ", if cycle == ["inner"] { ", " } else { "\n" }, 1),
        ),
        Node::loader().text("app.properties", lines.join("\n")),
        Node::loader().key_values(lines),
        yaml("").env_from(variables.collect::<Vec<_>>()),
    ]
}

/// Runs on the stack that Rust gives a new thread.
fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new()
        .stack_size(2 << 20)
        .spawn(test)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn a_value_just_within_the_limit_goes_through_every_output() {
    on_small_stack(|| {
        for cycle in CYCLES {
            for (way, loader) in loaders(cycle, 62).into_iter().enumerate() {
                let loaded = loader
                    .resolve()
                    .unwrap_or_else(|error| panic!("{cycle:?} {way}: {error}"));
                assert_eq!(loaded.warnings(), [], "{cycle:?} {way}");
                assert!(
                    loaded
                        .pairs()
                        .iter()
                        .any(|(key, text)| key.ends_with("end") && text == "1"),
                    "{cycle:?} {way}"
                );
                assert!(loaded.explain().lines().count() > 1 && loader.validate().is_valid());
            }
        }
    });
}

#[test]
fn a_deeper_value_is_an_error_that_names_the_limit() {
    on_small_stack(|| {
        // A dotted key in a `Value` is one name, however many dots it has.
        for cycle in &CYCLES[..6] {
            for depth in [70, 5000] {
                for (way, loader) in loaders(cycle, depth).into_iter().enumerate() {
                    let report = format!("{:?}", loader.validate().problems());
                    assert!(report.contains("64"), "{cycle:?} {depth} {way}: {report}");
                }
            }
        }
    });
}

#[test]
fn a_deep_value_for_a_plugin_is_an_error_of_its_own_load() {
    on_small_stack(|| {
        let pair = format!("plugin.{}end=1", "next.".repeat(5000));
        let host = Node::loader().key_values([pair]).load().unwrap();
        assert_has(
            &host.plugin.unwrap().load::<Node>().unwrap_err().to_string(),
            &["64"],
        );
    });
}
