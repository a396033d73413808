//! What YAML reads as something other than a value: comments, anchors and tags.

use super::{clean, loaded, refused, warned};
use config_def::{ConfigDef, Secret};

#[derive(Debug, ConfigDef)]
struct App {
    #[config(default = "#000000")]
    accent: String,
    #[config(default = "localhost")]
    host: String,
    port: Option<u16>,
    unlock: Option<Secret<String>>,
    db_password: Option<String>,
    palette: Option<Vec<Option<String>>>,
    tls: Option<Tls>,
}

#[derive(Debug, ConfigDef)]
struct Tls {
    cert: String,
}

#[test]
fn a_colour_without_quotes_warns() {
    for colour in ["#12ab34", "#FFF", "#12ab34cc  # ours", "#12ab34\r"] {
        let app: App = warned("a.yaml", &format!("accent: {colour}\nport: 1"), "in quotes");
        assert_eq!(app.accent, "#000000");
    }
    warned::<App>("a.yaml", "palette:\n  - red\n  - #12ab34\n", "in quotes");
}

#[test]
fn a_hidden_value_that_starts_with_a_hash_warns_and_does_not_show() {
    for key in ["unlock", "db_password"] {
        let resolved = App::loader()
            .text("a.yaml", format!("{key}: #tulip!"))
            .resolve()
            .unwrap();
        let [warning] = resolved.warnings() else {
            panic!("{key}")
        };
        assert_eq!(
            (warning.key(), warning.origin().unwrap().column()),
            (Some(key), Some(key.len() + 3))
        );
        assert!(!warning.to_string().contains("tulip"));
    }
}

#[test]
fn a_comment_in_place_of_a_value_is_a_comment() {
    for text in [
        "host: #0.0.0.0",
        "port: #8080",
        "host: #add the real one",
        "accent: # 12ab34",
        "unlock: # ask the team",
        "accent:\n#12ab34",
        "accent: #12ab34\n  red",
    ] {
        assert_eq!(clean::<App>("a.yaml", text).host, "localhost");
    }
}

#[test]
fn an_anchor_with_nothing_else_warns_unless_an_alias_uses_it() {
    let (app, warnings) = loaded(App::loader().text("a.yaml", "unlock: &tulip\nport: 1"));
    assert!(app.unlock.is_none());
    assert!(
        matches!(&warnings[..], [only] if only.contains("in quotes") && !only.contains("tulip"))
    );
    clean::<App>(
        "a.yaml",
        "base: &base\n  # cert: c\ntls: {<<: *base, cert: d}",
    );
}

#[test]
fn an_anchor_excuses_an_unknown_key_only_if_an_alias_uses_it() {
    refused::<App>("a.yaml", "tsl: &t {cert: c}\n", "did you mean tls");
    for text in [
        "x: &t {cert: c}\ntls: *t",
        "x: &t {cert: c}\ntls: {<<: *t}",
        "x: &t c\ntls: {cert: *t}",
    ] {
        assert_eq!(clean::<App>("a.yaml", text).tls.unwrap().cert, "c");
    }
}

#[test]
fn a_tag_that_no_enum_takes_warns() {
    for text in ["host: !env NAME", "host: !!binary NAME"] {
        assert_eq!(warned::<App>("a.yaml", text, "tag").host, "NAME");
    }
    warned::<App>("a.yaml", "host: !important", "tag");
    assert_eq!(clean::<App>("a.yaml", "port: !!int 1").port, Some(1));
}

#[test]
fn a_flattened_map_takes_a_key_whose_anchor_an_alias_uses() {
    #[derive(Debug, config_def::ConfigDef)]
    struct Open {
        #[config(flatten)]
        rest: std::collections::BTreeMap<String, String>,
    }
    let rest = clean::<Open>("a.yaml", "first: &shared a\nsecond: *shared").rest;
    let expected = ["first", "second"].map(|name| (name.into(), "a".into()));
    assert_eq!(rest, expected.into());
}
