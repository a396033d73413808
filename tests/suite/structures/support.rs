//! Writes one configuration in every kind of source, and reads it back from every output.

use config_def::{ConfigDef, Error, Format, Loader, Schema};
use serde_json::Value as Json;
use std::fmt::Debug;

pub fn yaml<T: ConfigDef>(text: &str) -> Loader<T> {
    T::loader().env_prefix("APP").text("app.yaml", text)
}

/// The key and the line of each error.
pub fn places(error: &Error) -> Vec<(&str, Option<usize>)> {
    let problems = error.problems().iter();
    problems
        .map(|it| {
            (
                it.key().unwrap_or(""),
                it.origin().and_then(|origin| origin.line()),
            )
        })
        .collect()
}

/// The one error of a load, as a report prints it.
#[track_caller]
pub fn only_error<T: ConfigDef>(loader: Loader<T>) -> String {
    let error = loader.resolve().unwrap_err();
    assert_eq!(error.problems().len(), 1, "{error}");
    error.to_string()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// Each single value with the steps that lead to it. An empty list or table is one value.
fn leaves(value: &Json, steps: &[String]) -> Vec<(Vec<String>, String)> {
    let below = |step: String, inner| leaves(inner, &[steps, &[step]].concat());
    match value {
        Json::Object(entries) if !entries.is_empty() => entries
            .iter()
            .flat_map(|(name, inner)| below(name.clone(), inner))
            .collect(),
        Json::Array(items) if !items.is_empty() => items
            .iter()
            .enumerate()
            .flat_map(|(index, inner)| below(index.to_string(), inner))
            .collect(),
        Json::String(text) => vec![(steps.to_vec(), text.clone())],
        other => vec![(steps.to_vec(), other.to_string())],
    }
}

fn inline_toml(value: &Json) -> String {
    match value {
        Json::Object(entries) => format!("{{{}}}", toml_entries(entries).join(", ")),
        Json::Array(items) => format!(
            "[{}]",
            Vec::from_iter(items.iter().map(inline_toml)).join(", ")
        ),
        other => other.to_string(),
    }
}

fn toml_entries(entries: &serde_json::Map<String, Json>) -> Vec<String> {
    entries
        .iter()
        .map(|(name, value)| format!("{name} = {}", inline_toml(value)))
        .collect()
}

fn block_yaml(value: &Json, indent: usize) -> String {
    let line =
        |start: &str, inner| format!("\n{:indent$}{start}{}", "", block_yaml(inner, indent + 2));
    match value {
        Json::Object(entries) if !entries.is_empty() => entries
            .iter()
            .map(|(name, inner)| line(&format!("{name}:"), inner))
            .collect(),
        Json::Array(items) if !items.is_empty() => {
            items.iter().map(|inner| line("-", inner)).collect()
        }
        other => format!(" {other}"),
    }
}

/// A loader for each way to write `document`, with the name of that way.
pub fn every_source<T: ConfigDef>(
    start: &Loader<T>,
    document: &Json,
    folder: &std::path::Path,
) -> Vec<(&'static str, Loader<T>)> {
    let start = || start.clone().env_prefix("APP");
    let (top, leaves) = (document.as_object().unwrap(), leaves(document, &[]));
    let pairs = Vec::from_iter(
        leaves
            .iter()
            .map(|(steps, text)| format!("{}={text}", steps.join("."))),
    );
    let variable = |steps: &[String]| format!("APP_{}", steps.join("__").to_uppercase());
    let variables = Vec::from_iter(
        leaves
            .iter()
            .map(|(steps, text)| (variable(steps), text.clone())),
    );
    let dotenv = String::from_iter(
        variables
            .iter()
            .map(|(name, text)| format!("{name}={text}\n")),
    );
    let as_json = top.iter().map(|(name, value)| {
        (
            variable(std::slice::from_ref(name)),
            value.as_str().map_or(value.to_string(), String::from),
        )
    });
    let ini = leaves
        .iter()
        .map(|(steps, text)| match steps.split_last().unwrap() {
            (key, []) => (0, format!("{key} = {text}\n")),
            (key, section) => (1, format!("[{}]\n{key} = {text}\n", section.join("."))),
        });
    let mut ini = Vec::from_iter(ini);
    ini.sort_by_key(|(has_header, _)| *has_header);
    for (steps, text) in &leaves {
        std::fs::write(folder.join(steps.join(".")), text).unwrap();
    }
    let flags = pairs.iter().flat_map(|pair| ["--set", pair]);
    let mut loaders = vec![
        ("JSON", start().text("app.json", document.to_string())),
        ("YAML", start().text("app.yaml", block_yaml(document, 0))),
        (
            "TOML",
            start().text("app.toml", toml_entries(top).join("\n")),
        ),
        (
            "properties",
            start().text("app.properties", pairs.join("\n")),
        ),
        (
            "INI",
            start().text(
                "app.ini",
                String::from_iter(ini.into_iter().map(|(_, lines)| lines)),
            ),
        ),
        (".env", start().text(".env", dotenv)),
        ("variables", start().env_from(variables)),
        (
            "JSON in variables",
            start().env_from(as_json.collect::<Vec<_>>()),
        ),
        ("pairs", start().key_values(pairs.clone())),
        ("--set", start().args_from(["app"].into_iter().chain(flags))),
    ];
    // A mounted file gives one value, and never a section.
    if leaves.iter().all(|(_, text)| text != "{}") {
        loaders.push(("a directory", start().directory(folder)));
    }
    loaders
}

/// Every source gives `expected` with no warning, and so do its `pairs()`. The struct's schema, also
/// after an export, gives the same pairs without the struct.
#[track_caller]
pub fn assert_every_source<T: ConfigDef + Debug + PartialEq>(document: &Json, expected: &T) {
    let folder = tempfile::tempdir().unwrap();
    let mut last_pairs = None;
    for (way, loader) in every_source(&T::loader(), document, folder.path()) {
        let loaded = loader
            .resolve()
            .unwrap_or_else(|error| panic!("{way}: {document}\n{error}"));
        assert_eq!(
            (&*loaded, loaded.warnings()),
            (expected, &[][..]),
            "{way}: {document}"
        );
        let (form, pairs) = (loader.validate(), loaded.pairs());
        assert!(form.is_valid(), "{way}: {form:?}");
        for (key, _) in &pairs {
            assert!(
                loaded.origin(key).is_some() && form.get(key).is_some(),
                "{way}: {key} of {form:?}"
            );
        }
        last_pairs = Some(pairs);
    }
    let pairs = last_pairs.unwrap();
    let read_back = T::loader()
        .key_values(pairs.iter().map(|(key, text)| format!("{key}={text}")))
        .load();
    assert_eq!(
        read_back.as_ref().ok(),
        Some(expected),
        "{:?}\n{read_back:?}",
        Vec::from_iter(&pairs)
    );
    for schema in [T::schema(), Schema::import(&T::schema().export()).unwrap()] {
        let loaded = schema
            .loader()
            .text("app.json", document.to_string())
            .resolve()
            .unwrap();
        assert_eq!(Vec::from_iter(&loaded.pairs()), Vec::from_iter(&pairs));
    }
}

/// Every document can be made of the schema, and names these keys. Each template is a valid file.
#[track_caller]
pub fn assert_documented<T: ConfigDef>(keys: &[&str]) {
    let schema = T::loader().env_prefix("APP").schema();
    assert_has(&schema.markdown(), keys);
    assert!(!schema.html_page().is_empty() && !schema.rst().is_empty());
    assert!(serde_json::from_str::<Json>(&schema.json_schema()).unwrap()["properties"].is_object());
    let formats = [
        (Format::Toml, "app.toml"),
        (Format::Yaml, "app.yaml"),
        (Format::Json, "app.json"),
        (Format::Ini, "app.ini"),
        (Format::Properties, "app.properties"),
    ];
    for (format, name) in formats {
        let form = schema
            .loader()
            .text(name, schema.template(format))
            .validate();
        let is_missing =
            |problem: &config_def::Problem| problem.kind() == config_def::ProblemKind::MissingKey;
        assert!(form.problems().iter().all(is_missing), "{name}: {form:?}");
    }
}

/// The keys that a reload reports when a YAML file is rewritten.
pub fn changed_keys<T: ConfigDef + Send + Sync>(before: &str, after: &str) -> Vec<String> {
    changed_keys_of(T::loader(), before, after)
}

pub fn changed_keys_of<T: ConfigDef + Send + Sync>(
    loader: Loader<T>,
    before: &str,
    after: &str,
) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let (path, draft) = (folder.path().join("app.yaml"), folder.path().join("draft"));
    std::fs::write(&path, before).unwrap();
    let live = loader.file(&path).watch().unwrap();
    let (sender, changes) = std::sync::mpsc::channel();
    live.on_change(move |changes| _ = sender.send(changes.iter().map(String::from).collect()));
    std::fs::write(&draft, after).unwrap();
    std::fs::rename(&draft, &path).unwrap();
    // Only a test that fails waits this long.
    changes
        .recv_timeout(std::time::Duration::from_secs(20))
        .unwrap()
}
