//! `Deferred`: the settings of a plugin, which its own schema merges later.

use super::support::*;
use config_def::{
    ConfigDef, Deferred, KeyDef, Loader, Problem, ProblemKind, RelativePath, Schema, Secret,
    Severity, Value, key,
};
use serde_json::json;
use std::collections::BTreeMap;
use std::sync::mpsc::channel;
use std::time::Duration;

#[derive(Debug, ConfigDef)]
struct Host {
    options: Deferred,
    #[config(default)]
    plugins: BTreeMap<String, Plugin>,
    #[config(default)]
    chain: Vec<Deferred>,
}

#[derive(Debug, ConfigDef)]
struct Plugin {
    kind: String,
    #[config(flatten)]
    rest: Deferred,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Sink {
    #[config(range = 1.., deprecated_alias = "speed")]
    max_rate: u32,
    #[config(default = 100)]
    linger_ms: Duration,
    #[config(default = ["base"], merge = append)]
    tags: Vec<String>,
    #[config(default)]
    peers: Vec<Peer>,
    mode: Option<Mode>,
    word: Option<Secret<String>>,
    folder: Option<RelativePath>,
    #[config(references = false)]
    script: Option<String>,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Peer {
    host_name: String,
}

#[derive(Debug, PartialEq, ConfigDef)]
enum Mode {
    Fast(u8),
    Slow(u8),
}

fn sink(loader: Loader<Host>) -> Sink {
    loader
        .on_warning(|warning| panic!("{warning}"))
        .load()
        .unwrap()
        .options
        .load()
        .unwrap()
}

#[test]
fn every_source_reaches_the_plugin() {
    let settings = json!({"max_rate": 5, "linger_ms": 7, "tags": ["a"], "peers": [{"host_name": "north"}], "mode": {"slow": 1}});
    let expected: Sink = yaml(&settings.to_string()).load().unwrap();
    let mut plugin = settings.clone();
    plugin["kind"] = json!("sink");
    let document = json!({"options": settings, "plugins": {"out": plugin}, "chain": [settings]});
    let folder = tempfile::tempdir().unwrap();
    for (way, loader) in every_source(&Host::loader(), &document, folder.path()) {
        let first = loader
            .resolve()
            .unwrap_or_else(|error| panic!("{way}: {error}"));
        let pairs = first
            .pairs()
            .into_iter()
            .map(|(key, text)| format!("{key}={text}"));
        let second = Host::loader().key_values(pairs).resolve().unwrap();
        for host in [&first, &second] {
            for deferred in [&host.options, &host.plugins["out"].rest, &host.chain[0]] {
                assert_eq!(
                    deferred
                        .load::<Sink>()
                        .unwrap_or_else(|error| panic!("{way}: {error}")),
                    expected,
                    "{way}"
                );
            }
        }
    }
}

#[test]
fn every_layer_is_merged_by_the_schema_of_the_plugin() {
    let loader = yaml::<Host>(
        "options: {max-rate: 1, tags: [a], peers: [{host_name: north}], mode: !Fast 1}",
    );
    let variables = [
        ("APP_OPTIONS_MAX_RATE", "2"),
        ("APP_OPTIONS_PEERS_1_HOST_NAME", "south"),
        ("APP_OPTIONS_TAGS", "b"),
    ];
    let sink = sink(
        loader
            .env_from(variables)
            .key_values(["options.tags=c", "options.mode.slow=3"]),
    );
    assert_eq!(
        (sink.max_rate, sink.peers.len(), sink.mode),
        (2, 2, Some(Mode::Slow(3)))
    );
    assert_eq!(sink.tags, ["base", "a", "b", "c"]);
}

#[test]
fn variables_reach_a_flattened_plugin_whose_name_a_file_gives() {
    let loader = yaml::<Host>("plugins: {main_out: {kind: sink, max_rate: 1}}");
    let host = loader
        .env_from([("APP_PLUGINS_MAIN_OUT_MAX_RATE", "2")])
        .load()
        .unwrap();
    assert_eq!(
        host.plugins["main_out"]
            .rest
            .load::<Sink>()
            .unwrap()
            .max_rate,
        2
    );
}

#[test]
fn each_problem_has_its_full_key_file_and_line() {
    let file = "plugins:\n  out:\n    kind: sink\n    lingerms: soon\n    peers:\n      - host_nmae: a\nchain:\n  - max_rate: 0";
    let host = yaml::<Host>(file)
        .env_from([("APP_UNRELATED_THING", "1")])
        .on_warning(|_| {})
        .load()
        .unwrap();
    let error = host.plugins["out"].rest.load::<Sink>().unwrap_err();
    let mut found = places(&error);
    found.sort();
    let expected = [
        ("plugins.out.lingerms", Some(4)),
        ("plugins.out.max_rate", Some(2)),
        ("plugins.out.peers.0.host_name", Some(6)),
        ("plugins.out.peers.0.host_nmae", Some(6)),
    ];
    assert_eq!(found, expected, "{error}");
    assert_has(
        &error.to_string(),
        &[
            "app.yaml:6:9",
            "APP_PLUGINS_OUT_MAX_RATE",
            "did you mean plugins.out.peers.0.host_name",
        ],
    );
    assert_eq!(
        places(&host.chain[0].load::<Sink>().unwrap_err()),
        [("chain.0.max_rate", Some(8))]
    );
    assert_eq!(
        places(&host.options.load::<Sink>().unwrap_err()),
        [("options.max_rate", None)]
    );
}

#[test]
fn a_schema_from_run_time_loads_it_with_its_own_code() {
    let is_even = |size: &Value| {
        if size.as_str().unwrap().ends_with(['0', '2', '4', '6', '8']) {
            Ok(())
        } else {
            Err("It must be even.")
        }
    };
    let schema = Schema::builder("Sink")
        .define(KeyDef::of::<u32>("size").validate(is_even))
        .define(KeyDef::of::<bool>("sync").default("yes"))
        .build()
        .unwrap();
    let load = |file| {
        yaml::<Host>(file)
            .load()
            .unwrap()
            .options
            .load_with(&schema)
    };
    assert_eq!(
        load("options: {size: 0x10}").unwrap(),
        Value::from_iter([("size", "16"), ("sync", "true")])
    );
    assert_has(
        &load("options:\n  size: 3").unwrap_err().to_string(),
        &["options.size", "must be even", "app.yaml:2:9"],
    );
    assert_has(
        &load("options: 3").unwrap_err().to_string(),
        &["options", "app.yaml:1:10"],
    );
}

#[test]
fn warnings_go_to_the_handler_of_the_loader_and_tell_their_severity() {
    let (sender, warnings) = channel::<Problem>();
    let loader = yaml::<Host>("options: {speed: 1}")
        .on_warning(move |warning| _ = sender.send(warning.clone()));
    let host = loader.load().unwrap();
    assert!(warnings.try_recv().is_err());
    host.options.load::<Sink>().unwrap();
    let warning = warnings.try_recv().unwrap();
    assert_eq!(
        (warning.kind(), warning.severity()),
        (ProblemKind::Deprecated, Severity::Warning)
    );
    let as_error: Box<dyn std::error::Error> = Box::new(warning);
    assert_has(
        &as_error.to_string(),
        &["options.speed", "options.max_rate"],
    );
}

#[test]
fn a_problem_gives_its_help_apart_from_its_message() {
    let error = yaml::<Host>("")
        .load()
        .unwrap()
        .options
        .load::<Sink>()
        .unwrap_err();
    let problem = &error.problems()[0];
    assert_eq!(problem.severity(), Severity::Error);
    assert_has(
        problem.help().unwrap(),
        &["write options.max_rate in a file"],
    );
    assert!(!problem.message().contains("in a file"));
}

#[test]
fn secrets_files_paths_and_references_work_as_in_any_section() {
    let folder = tempfile::tempdir().unwrap();
    let (file, secret) = (folder.path().join("app.yaml"), folder.path().join("word"));
    std::fs::write(&file, "options: {max_rate: '${env:NO_SUCH_RATE:-4}', folder: out, script: 'echo ${env:NO_SUCH_NAME:-x}'}").unwrap();
    std::fs::write(&secret, "tulip\n").unwrap();
    let loader = Host::loader().env_prefix("APP").references().file(&file);
    let sink = sink(loader.env_from([
        ("APP_OPTIONS_WORD_FILE", secret.to_str().unwrap()),
        ("APP_OPTIONS_LINGER_MS", ""),
    ]));
    assert_eq!(
        (sink.max_rate, sink.word.unwrap().expose().as_str()),
        (4, "tulip")
    );
    assert_eq!(*sink.folder.unwrap(), *folder.path().join("out"));
    assert_eq!(sink.script.unwrap(), "echo ${env:NO_SUCH_NAME:-x}");
}

#[test]
fn the_host_prints_no_value_of_a_plugin() {
    let file = "options: {word: tulip, pin: 424242, list: [tulip]}\nplugins: {out: {kind: sink, word: tulip}}\nchain: [tulip, {word: tulip}]";
    for pair in [
        "options.word=daisy",
        "options=daisy",
        "chain=daisy",
        "plugins.out=null",
    ] {
        let loader = yaml::<Host>(file).key_values([pair]);
        let host = loader.resolve().unwrap();
        let printed = format!(
            "{host:?} {:?} {:?} {:?} {}",
            *host,
            host.pairs(),
            loader.validate(),
            host.to_json()
        );
        assert!(
            !["tulip", "daisy", "424242"]
                .iter()
                .any(|secret| printed.contains(secret)),
            "{printed}"
        );
    }
}

#[test]
fn a_plugin_may_have_plugins_and_a_profile_reaches_both() {
    let file =
        "options: {options: {max_rate: 1}}\nprofiles: {test: {options: {options: {max_rate: 0}}}}";
    let inner: Host = yaml::<Host>(file)
        .profile("test")
        .load()
        .unwrap()
        .options
        .load()
        .unwrap();
    assert_eq!(
        places(&inner.options.load::<Sink>().unwrap_err()),
        [("options.options.max_rate", Some(2))]
    );
}

#[test]
fn one_from_another_load_can_be_set() {
    let first = yaml::<Host>("options: {max_rate: 1, mode: !Fast 2}")
        .load()
        .unwrap();
    let sink = sink(Host::loader().set(key!(Host.options), first.options.clone()));
    assert_eq!(sink, first.options.load().unwrap());
}

#[test]
fn the_empty_default_has_no_keys() {
    assert_eq!(
        places(&Deferred::default().load::<Sink>().unwrap_err()),
        [("max_rate", None)]
    );
    assert_documented::<Host>(&["options"]);
}

#[test]
fn a_reload_sees_a_change_inside() {
    assert_eq!(
        changed_keys::<Host>("options: {max_rate: 1}", "options: {max_rate: 2}"),
        ["options.max_rate"]
    );
}

#[test]
fn a_reload_sees_a_change_of_a_list_that_a_stronger_layer_appends_to() {
    let file = |tag: &str| {
        format!("options: {{tags: [{tag}]}}\nprofiles: {{test: {{options: {{tags: [c]}}}}}}")
    };
    assert_eq!(
        changed_keys_of(Host::loader().profile("test"), &file("a"), &file("b")),
        ["options.tags"]
    );
}

#[test]
fn a_reload_sees_a_change_of_a_yaml_tag() {
    assert_eq!(
        changed_keys::<Host>("options: {mode: !Fast 1}", "options: {mode: !Slow 1}"),
        ["options.mode.Slow", "options.mode.Fast"]
    );
}

#[test]
fn a_reference_that_fails_takes_no_other_key_with_it() {
    let load = |rate: u8| {
        let file = format!("options: {{script: '${{env:NO_SUCH_NAME}}', max_rate: {rate}}}");
        yaml::<Host>(&file).references().load().unwrap().options
    };
    assert_ne!(load(1), load(2));
    assert_eq!(
        sink(Host::loader().set(key!(Host.options), load(2))).max_rate,
        2
    );
}

/// The number of warnings that a file gives before the plugin's keys are known.
fn early_warnings(name: &str, text: &str) -> usize {
    #[derive(ConfigDef)]
    #[allow(dead_code, reason = "only the load matters")]
    struct Early {
        plugin: Deferred,
    }
    Early::loader()
        .text(name, text)
        .resolve()
        .unwrap()
        .warnings()
        .len()
}

#[test]
fn an_indented_ini_line_that_may_be_a_key_of_the_plugin_warns() {
    for (lines, warnings) in [
        ("name = x\n  num = 2", 1),
        ("name = x\n  num: 2", 1),
        ("name = \"x\n  num = 2\"", 0),
        ("hosts = a:1\n  b:2\n  http://c", 0),
        ("env =\n  A=1\n  B=2", 0),
    ] {
        assert_eq!(
            early_warnings("a.ini", &format!("[plugin]\n{lines}")),
            warnings,
            "{lines}"
        );
    }
}

#[test]
fn a_yaml_comment_for_a_key_of_the_plugin_warns_only_if_it_may_be_the_value() {
    for (line, warnings) in [
        ("name: #0.0.0.0", 0),
        ("name: #db.internal", 0),
        ("name: #123456", 1),
        ("seed: #x7q", 1),
        ("password: #1.2", 1),
    ] {
        assert_eq!(
            early_warnings("a.yaml", &format!("plugin:\n  {line}")),
            warnings,
            "{line}"
        );
    }
}
