//! The JSON Schema in the language services that editors use: vscode-json-languageservice,
//! yaml-language-server and taplo.

use crate::samples::{Awkward, Proxy};
use crate::shapes::Relay;
use crate::uncomment::Template;
use config_def::{ConfigDef, Format, Schema};
use config_def_tests::kafka::Broker;
use std::path::Path;
use std::process::Command;

const FORMATS: [(Format, &str); 3] = [
    (Format::Json, "json"),
    (Format::Yaml, "yaml"),
    (Format::Toml, "toml"),
];

/// What an editor marks in each file, given as its extension and its text.
fn marks(schema: &Schema, files: &[(&str, String)]) -> Vec<Vec<String>> {
    // The YAML service applies no schema inside a folder whose name starts with a dot.
    let folder = tempfile::TempDir::with_prefix("editors").unwrap();
    let tools = Path::new(env!("CARGO_MANIFEST_DIR")).join("editors");
    let schema_file = folder.path().join("schema.json");
    std::fs::write(&schema_file, schema.json_schema()).unwrap();
    let mut node = Command::new("node");
    node.arg(tools.join("check.js")).arg(&schema_file);
    let mut taplo = Command::new(tools.join("node_modules/.bin/taplo"));
    taplo.args(["lint", "--no-auto-config", "--colors", "never", "--schema"]);
    taplo.arg(format!("file://{}", schema_file.display()));
    let name = |index: usize| format!("file-{index}.{}", files[index].0);
    for (index, (extension, text)) in files.iter().enumerate() {
        let path = folder.path().join(name(index));
        std::fs::write(&path, text).unwrap();
        if *extension == "toml" {
            &mut taplo
        } else {
            &mut node
        }
        .arg(path);
    }

    let mut of_node = serde_json::from_str::<Vec<Vec<String>>>(&crate::output_of(&mut node))
        .unwrap()
        .into_iter();
    // Given no file, taplo would search the folder, which then has no TOML file.
    let of_taplo = taplo.current_dir(&folder).output().unwrap();
    let of_taplo = String::from_utf8([of_taplo.stdout, of_taplo.stderr].concat()).unwrap();
    let count = files
        .iter()
        .filter(|(extension, _)| *extension == "toml")
        .count();
    assert!(
        of_taplo.contains(&format!("found files total={count} ")),
        "{of_taplo}"
    );
    assert!(
        !of_taplo.contains("WARN")
            && (!of_taplo.contains("ERROR") || of_taplo.contains("invalid file")),
        "{of_taplo}"
    );
    let of_file = |index: usize| {
        if files[index].0 != "toml" {
            return of_node.next().unwrap();
        }
        let lines = of_taplo.lines().filter(|line| line.contains(&name(index)));
        lines.map(String::from).collect()
    };
    (0..files.len()).map(of_file).collect()
}

#[track_caller]
fn assert_marked(is_marked: bool, schema: &Schema, files: &[(&str, String)]) {
    for ((_, text), marks) in files.iter().zip(marks(schema, files)) {
        assert_eq!(!marks.is_empty(), is_marked, "{marks:?} in\n{text}");
    }
}

fn owned<const N: usize>(files: [(&'static str, &str); N]) -> [(&'static str, String); N] {
    files.map(|(extension, text)| (extension, text.to_owned()))
}

#[test]
fn a_template_shows_no_error_as_it_is_or_with_any_setting_uncommented() {
    for schema in [
        Proxy::schema(),
        Relay::schema(),
        Awkward::schema(),
        Broker::schema(),
    ] {
        let mut files = Vec::new();
        for (format, extension) in FORMATS {
            let template = schema.template(format);
            let settings = Template::new(format, &template).settings();
            assert!(settings.len() >= 3);
            files.extend(
                settings
                    .into_iter()
                    .map(|setting| (extension, setting.file)),
            );
            files.push((extension, template));
        }
        assert_marked(false, &schema, &files);
    }
}

#[test]
fn what_a_load_passes_shows_no_error() {
    let files = owned([
        ("json", "{\n  // A comment.\n  \"retries\": 1,\n}"),
        (
            "json",
            r#"{"retries": "${env:RETRIES}", "retries.max.wait": "PT1M30S"}"#,
        ),
        ("yaml", "retries:\nnode.name:\nencodings:\ntls:\n"),
        ("yaml", "node.name: 2024-01-31\nretries.max.wait: 0"),
        (
            "toml",
            "node.name = 2024-01-31\nadmin.token = 2024-01-31T08:00:00Z",
        ),
        (
            "toml",
            "log.level = \"${env:LEVEL:-info}\"\n[cache]\ntype = \"Disk\"\npath = \"/c\"",
        ),
    ]);
    assert_marked(false, &Proxy::schema(), &files);
}

#[test]
fn a_mistake_shows_in_each_editor() {
    let files = owned([
        ("json", r#"{"retrys": 1}"#),
        ("json", r#"{"cache": {"type": "memory", "path": "/c"}}"#),
        ("yaml", "retries: 10"),
        ("yaml", "cache: {type: memory, path: /c}"),
        ("toml", "log.level = \"inof\""),
        ("toml", "[cache]\ntype = \"memory\"\npath = \"/c\""),
    ]);
    assert_marked(true, &Proxy::schema(), &files);
    let deep = owned([
        (
            "json",
            r#"{"filter": {"not": {"all": [{"not": {"contians": "x"}}]}}}"#,
        ),
        (
            "yaml",
            "topics: [{name: a, children: [{children: [{nmae: b}]}]}]",
        ),
        ("toml", "[filter.not.not.not]\ncontians = \"x\""),
    ]);
    assert_marked(true, &Relay::schema(), &deep);
}

#[test]
fn a_pattern_is_one_that_javascript_accepts_or_is_left_out() {
    #[derive(ConfigDef)]
    struct Patterns {
        #[config(pattern = r"(?P<word>[a-z]+)\-\#\d{2}")]
        rewritten: String,
        #[config(pattern = r"\A[]a\_]+}\z")]
        brackets: String,
        #[config(pattern = r"(?i)abc")]
        flagged: String,
        #[config(pattern = r"[[:alpha:]]+")]
        named_class: String,
        #[config(pattern = r"a{1}{2}\b{end}")]
        repeated: String,
    }
    let right = r#"{"rewritten": "ab-#12", "brackets": "]_}", "flagged": "ABC", "named_class": "a", "repeated": "aa"}"#;
    assert_marked(false, &Patterns::schema(), &owned([("json", right)]));
    let wrong = owned([
        ("json", r#"{"rewritten": "ab-#1"}"#),
        ("json", r#"{"brackets": "b}"}"#),
    ]);
    assert_marked(true, &Patterns::schema(), &wrong);
}
