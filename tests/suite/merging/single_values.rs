//! How the winning text of a single value is read.

use super::support::*;
use config_def::{ConfigDef, Layer, Secret};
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
