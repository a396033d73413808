//! Values are written in the format's own types, and checked as a load checks them.

use super::{App, Scratch, assert_edits, edited, refusal};
use config_def::{ConfigDef, ProblemKind};

#[derive(Debug, ConfigDef)]
#[config(validate = ordered)]
struct Limits {
    #[config(default = 1)]
    min: u64,
    #[config(default = 5)]
    max: u64,
    #[config(default = 0.5)]
    ratio: f64,
    #[config(default)]
    ports: Vec<u16>,
    store: Option<Store>,
}

#[derive(Debug, ConfigDef)]
#[config(tag = "kind")]
enum Store {
    Disk { path: String },
    Bucket { name: String },
}

fn ordered(limits: &Limits) -> Result<(), &'static str> {
    (limits.min <= limits.max)
        .then_some(())
        .ok_or("min is above max")
}

#[test]
#[rustfmt::skip]
fn a_value_has_the_type_of_its_key_and_not_of_its_look() {
    assert_edits::<App>("app.toml", &[
        ("", "name=8080", "name = \"8080\"\n"),
        ("", "name=true", "name = \"true\"\n"),
        ("port = \"1\"\n", "port= 8080 ", "port = 8080\n"),
        ("", "debug=yes", "debug = true\n"),
        ("", "timeout=90s", "timeout = \"90s\"\n"),
        ("", "tags=a, *.{b,c}", "tags = [\"a\", \"*.{b,c}\"]\n"),
        ("", r#"tags=["a,b"]"#, "tags = [\"a,b\"]\n"),
        ("", "labels=a=1,b=2", "[labels]\na = \"1\"\nb = \"2\"\n"),
    ]);
    assert_edits::<Limits>("limits.toml", &[
        ("", "ports=1,2", "ports = [1, 2]\n"),
        ("", "max=0x1F", "max = 0x1F\n"),
        ("", "max=1_000", "max = 1000\n"),
        ("", "max=18446744073709551615", "max = \"18446744073709551615\"\n"),
        ("", "ratio=.25", "ratio = 0.25\n"),
    ]);
    assert_edits::<Limits>("limits.json", &[
        ("{\"max\": 5}", "max=0x1F", "{\"max\": 31}"),
        ("{\"max\": 5}", "max=18446744073709551615", "{\"max\": 18446744073709551615}"),
    ]);
    assert_edits::<App>("app.properties", &[("", r#"tags=["a,b", "c"]"#, "tags=[\"a,b\",\"c\"]\n")]);
}

#[test]
#[rustfmt::skip]
fn a_table_replaces_the_keys_that_the_file_has_below_it() {
    assert_edits::<App>("app.toml", &[
        ("[db]\nhost = 'a' # one\npool_size = 1\n", r#"db={"host": "b"}"#, "[db]\nhost = 'b' # one\n"),
    ]);
    assert_edits::<App>("app.properties", &[("labels.a=1\nlabels.b=2\n", "labels=b=3,c=4", "labels.b=3\nlabels.c=4\n")]);
}

#[test]
fn null_clears_an_option_where_the_format_has_it() {
    assert_eq!(
        edited::<App>("app.yaml", "name: a\n", &["name=null"]),
        "name: null\n"
    );
    let report = refusal::<App>("app.toml", "", &["name=null"]);
    assert!(
        report.contains("TOML files have no null. Unset the key instead."),
        "{report}"
    );
}

#[test]
fn a_value_that_the_key_refuses_changes_nothing() {
    for name in [
        "a.toml",
        "a.json",
        "a.yaml",
        "a.ini",
        "a.properties",
        ".env",
    ] {
        for edit in [
            "port=many",
            "port=0",
            "port=65536",
            "timeout=soon",
            "tags=[a,b]",
            "db=x",
        ] {
            refusal::<App>(name, "", &[edit]);
        }
    }
    let report = refusal::<App>("app.toml", "port = 0\n", &["port=many"]);
    assert!(
        report.contains("many") && !report.contains("app.toml"),
        "{report}"
    );
}

#[test]
fn a_failed_call_leaves_the_earlier_ones_to_be_saved() {
    let file = Scratch::new("app.toml", "");
    let mut editor = file.editor::<App>();
    editor.set("port", "1").unwrap();
    editor
        .set("db", r#"{"host": "a", "pool_size": "many"}"#)
        .unwrap_err();
    assert_eq!(file.text(), "");
    editor.save().unwrap();
    assert_eq!(file.text(), "port = 1\n");
}

#[test]
fn a_value_is_checked_even_where_something_overrides_it() {
    let file = Scratch::new("app.toml", "[profiles.prod]\nport = 2\n");
    let loader = App::loader()
        .file(&file.path)
        .text("stronger.toml", "port = 3")
        .profile("prod")
        .env_from([("APP_PORT", "4")]);
    let error = loader
        .edit(&file.path)
        .unwrap()
        .set("port", "0")
        .unwrap_err();
    assert_eq!(error.problems()[0].key(), Some("port"));
}

#[test]
fn problems_that_were_there_before_do_not_block_an_edit() {
    let text = "port = 0\ndebug = 'maybe'\nprot = 1\n";
    assert_eq!(
        edited::<App>("app.toml", text, &["port=1", "name=a"]),
        "port = 1\ndebug = 'maybe'\nprot = 1\nname = \"a\"\n"
    );
    // The repair lets the rule across keys run for the first time.
    let text = "min = 9\nratio = 'x'\n";
    assert_eq!(
        edited::<Limits>("limits.toml", text, &["ratio=1.5"]),
        "min = 9\nratio = 1.5\n"
    );
}

#[test]
fn a_rule_across_keys_is_checked_at_the_save() {
    let report = refusal::<Limits>("limits.toml", "", &["min=9"]);
    assert!(report.contains("min is above max"), "{report}");
    assert_eq!(
        edited::<Limits>("limits.toml", "", &["min=9", "max=10"]),
        "min = 9\nmax = 10\n"
    );
}

#[test]
fn a_key_that_goes_missing_is_a_warning_so_that_a_section_can_be_built_up() {
    let file = Scratch::new("limits.toml", "");
    let mut editor = file.editor::<Limits>();
    editor.set("store", "disk").unwrap();
    let saved = editor.save().unwrap();
    let warning = &saved.warnings()[0];
    assert_eq!(
        (warning.kind(), warning.key()),
        (ProblemKind::MissingKey, Some("store.path"))
    );
    editor.set("store.path", "/var").unwrap();
    assert!(editor.save().unwrap().warnings().is_empty());
    assert_eq!(file.text(), "[store]\nkind = \"disk\"\npath = \"/var\"\n");
}

#[test]
fn another_variant_needs_the_keys_of_the_old_one_gone() {
    let text = "store:\n  kind: disk\n  path: /var\n";
    refusal::<Limits>("limits.yaml", text, &["store.kind=bucket"]);
    let after = "store:\n  kind: bucket\n  name: b\n";
    let edits = ["store.kind=bucket", "store.path", "store.name=b"];
    assert_eq!(edited::<Limits>("limits.yaml", text, &edits), after);
    let whole = r#"store={"kind": "bucket", "name": "b"}"#;
    assert_eq!(edited::<Limits>("limits.yaml", text, &[whole]), after);
}

#[test]
fn a_file_with_a_syntax_error_is_not_opened() {
    for (name, text) in [("app.toml", "port = 1\nname = 'a"), ("app.json", "\n[1]")] {
        let file = Scratch::new(name, text);
        let error = App::loader().edit(&file.path).unwrap_err();
        assert_eq!(
            error.problems()[0].origin().unwrap().line(),
            Some(2),
            "{error}"
        );
    }
}

#[test]
fn no_report_shows_a_secret() {
    let report = refusal::<App>("app.ini", "", &["db.password= tulip\n x"]);
    assert!(
        report.contains("db.password") && !report.contains("tulip"),
        "{report}"
    );
    let file = Scratch::new("app.toml", "db.password = 'tulip'");
    assert!(!format!("{:?}", file.editor::<App>()).contains("tulip"));
}

#[test]
fn a_nul_is_refused_where_the_format_has_no_escape_for_it() {
    for edit in ["name=a\0b", "labels.a\0b=c"] {
        let report = refusal::<App>("app.ini", "port = 1\n", &[edit]);
        assert!(report.contains("no way to write"), "{report}");
    }
}
