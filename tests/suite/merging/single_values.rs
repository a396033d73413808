//! How the winning text of a single value is read.

use super::support::*;
use config_def::{ConfigDef, Layer, Schema, Secret};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    mark: Option<char>,
    #[config(default = " /srv/data ")]
    folder: PathBuf,
    #[config(one_of = ["null", "file"])]
    sink: Option<String>,
    #[config(one_of = ["fast", "slow"])]
    mode: Option<String>,
    note: Option<String>,
    level: Option<Level>,
    #[config(default = "Main")]
    label: Label,
    wait_secs: Option<Wait>,
    #[config(secret)]
    hidden_level: Option<Level>,
    codes: Option<Vec<Secret<String>>>,
}

#[derive(Debug, PartialEq, ConfigDef)]
enum Level {
    Info,
    #[config(deprecated = "Use info.")]
    Notice,
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(untagged)]
enum Wait {
    Never,
    After(Duration),
}

/// A type that parses any text.
#[derive(Debug)]
struct Label(String);

impl std::str::FromStr for Label {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self(text.into()))
    }
}

impl std::fmt::Display for Label {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

#[test]
fn a_character_is_one_character_with_or_without_space_around_it() {
    for (text, mark) in [("';'", ';'), ("' ; '", ';'), ("' '", ' ')] {
        let loader = yaml::<App>(&[&format!("mark: {text}")]);
        assert_eq!(clean(loader).mark, Some(mark), "{text}");
    }
    refused(yaml::<App>(&["mark: ab"]), &["one character"]);
    let schema = Schema::import(&App::schema().export()).unwrap();
    let error = schema
        .loader()
        .text("a.yaml", "mark: ab")
        .load()
        .unwrap_err();
    assert!(error.to_string().contains("one character"), "{error}");
}

#[test]
fn the_default_of_a_path_is_trimmed_as_a_written_one_is() {
    assert_eq!(clean(App::loader()).folder, PathBuf::from("/srv/data"));
}

#[test]
fn a_path_that_has_lost_a_character_in_decoding_is_refused() {
    refused(yaml::<App>(&["folder: /srv/\u{fffd}"]), &["folder"]);
}

#[test]
fn the_word_null_is_a_value_only_where_it_is_listed() {
    for loader in as_variables(&App::loader(), &[("sink", "null"), ("mode", "null")]) {
        let app = clean(loader);
        assert_eq!(
            (app.sink.as_deref(), app.mode.as_deref()),
            (Some("null"), None)
        );
    }
}

#[test]
fn only_a_typed_pair_drops_the_quotes_around_null() {
    let typed = App::loader().key_values(["note=\"null\""]);
    assert_eq!(clean(typed).note.as_deref(), Some("null"));
    let exact = App::loader().pairs(Layer::File, [("note", "\"null\"")]);
    assert_eq!(clean(exact).note.as_deref(), Some("\"null\""));
}

#[test]
fn a_blank_variable_reaches_a_parser_only_in_quotes() {
    let bare = App::loader().env_from([("APP_LABEL", " ")]);
    assert_eq!(clean(bare).label.0, "Main");
    let quoted = App::loader().text(".env", "APP_LABEL=\" \"");
    assert_eq!(clean(quoted).label.0, " ");
}

#[test]
fn a_yaml_tag_alone_names_a_choice() {
    assert_eq!(
        clean(yaml::<App>(&["level: !info"])).level,
        Some(Level::Info)
    );
    let both = yaml::<App>(&["level: !notice info"]);
    assert_eq!(warned(both, &["tag"]).level, Some(Level::Info));
}

#[test]
fn a_deprecated_choice_is_named_unless_that_gives_a_secret_away() {
    warned(yaml::<App>(&["level: notice"]), &["Use info."]);
    clean(yaml::<App>(&["hidden_level: notice"]));
    let loader = yaml::<App>(&["level: ${env:X}"]).references();
    clean(loader.env_from([("X", "notice")]));
}

#[test]
fn the_data_of_a_variant_counts_in_the_unit_of_its_key() {
    let app = clean(yaml::<App>(&["wait_secs: 90"]));
    assert_eq!(app.wait_secs, Some(Wait::After(Duration::from_secs(90))));
    assert_eq!(app.pairs().get("wait_secs"), Some("90"));
}

#[test]
fn a_placeholder_is_an_error_for_a_list_of_secrets() {
    refused(yaml::<App>(&["codes: ${word}"]), &["codes"]);
}

#[test]
fn a_choice_whose_name_has_space_at_an_end_can_be_written() {
    #[derive(Debug, PartialEq, ConfigDef)]
    enum Separator {
        #[config(rename = ",")]
        Comma,
        #[config(rename = ", ")]
        Spaced,
        #[config(rename = "\t")]
        Tab,
    }
    #[derive(ConfigDef)]
    struct Table {
        separator: Separator,
    }
    for (text, expected) in [
        ("\\t", Separator::Tab),
        (", ", Separator::Spaced),
        (" ,", Separator::Comma),
    ] {
        let table = clean(yaml::<Table>(&[&format!("separator: \"{text}\"")]));
        assert_eq!(table.separator, expected);
    }
    assert!(Table::schema().diff(&Table::schema()).is_empty());
}

#[derive(ConfigDef)]
struct Timed {
    #[config(alias = "database")]
    db: Option<Db>,
    #[config(alias = "waits_ms")]
    waits_secs: Option<Vec<Duration>>,
    #[config(alias = "idle_ms")]
    idle_secs: Option<Wait>,
    limits_secs: Option<BTreeMap<String, Wait>>,
}

#[derive(ConfigDef)]
struct Db {
    #[config(alias = "timeout_secs")]
    timeout_ms: Duration,
}

#[test]
fn the_alias_of_a_section_does_not_change_the_unit_of_a_key_in_it() {
    let timed = clean(yaml::<Timed>(&["database: {timeout_ms: 5}"]));
    assert_eq!(
        timed.db.as_ref().unwrap().timeout_ms,
        Duration::from_millis(5)
    );
}

#[test]
fn the_data_of_a_variant_counts_in_the_unit_of_the_name_that_is_written() {
    let timed = clean(yaml::<Timed>(&["idle_ms: 5"]));
    assert_eq!(timed.idle_secs, Some(Wait::After(Duration::from_millis(5))));
    let timed = clean(yaml::<Timed>(&["limits_secs: {read_ms: 5, write: 5}"]));
    assert_eq!(
        Vec::from_iter(timed.limits_secs.as_ref().unwrap().values()),
        [
            &Wait::After(Duration::from_millis(5)),
            &Wait::After(Duration::from_secs(5))
        ]
    );
    let pairs = timed.pairs();
    let again = clean(Timed::loader().pairs(Layer::File, pairs.iter()));
    assert_eq!(again.limits_secs, timed.limits_secs);
}

#[test]
fn equal_lists_under_names_with_different_units_are_different_values() {
    let loader = yaml::<Timed>(&["waits_secs: [5]\nwaits_ms: [5]"]);
    refused(loader, &["different values"]);
}

#[test]
fn a_value_from_code_beats_the_first_layer_of_a_legacy_order() {
    let loader = App::loader().pairs(Layer::Code, [("note", "code")]);
    let loader = loader.legacy_order("note", [Layer::File, Layer::Env]);
    let app = clean(loader.text("a.yaml", "note: file"));
    assert_eq!(app.note.as_deref(), Some("code"));
}

#[test]
fn the_pairs_of_a_map_of_durations_read_back_whatever_unit_an_entry_names() {
    #[derive(ConfigDef)]
    struct Limits {
        limits_secs: BTreeMap<String, Duration>,
    }
    let limits = clean(yaml::<Limits>(&["limits_secs: {read_ms: 5, write: 5}"]));
    let again = clean(Limits::loader().pairs(Layer::File, limits.pairs().iter()));
    assert_eq!(again.limits_secs, limits.limits_secs);
}
