//! Tuples and arrays, which are lists of a fixed length.

use super::support::*;
use config_def::{ConfigDef, Secret, key};
use serde_json::json;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, ConfigDef)]
struct Peer {
    host: String,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct App {
    #[config(default = [1, 2, 3], flag)]
    colour: [u8; 3],
    #[config(default = (3, Duration::from_secs(1)))]
    retry: (u8, Duration),
    #[config(default)]
    routes: Vec<(String, u16)>,
    primary: Option<(Peer, bool)>,
    login: Option<(String, Secret<String>)>,
    range: Option<(Option<u8>, Option<u8>)>,
}

#[test]
fn every_source_gives_tuples_and_arrays() {
    let document = json!({"colour": [4, 5, 6], "retry": [5, "2s"], "routes": [["a", 1], ["b", 2]], "primary": [{"host": "north"}, true]});
    let expected = App {
        colour: [4, 5, 6],
        retry: (5, Duration::from_secs(2)),
        routes: vec![("a".into(), 1), ("b".into(), 2)],
        primary: Some((
            Peer {
                host: "north".into(),
            },
            true,
        )),
        login: None,
        range: None,
    };
    assert_every_source(&document, &expected);
}

#[test]
fn text_with_commas_a_flag_and_code_give_them_too() {
    let loader = yaml::<App>("retry: 7, 5s").args_from(["app", "--colour", "7,8,9"]);
    let app = loader
        .set(key!(App.routes), vec![("a,b".to_owned(), 1)])
        .load()
        .unwrap();
    assert_eq!(
        (app.colour, app.retry, app.routes),
        (
            [7, 8, 9],
            (7, Duration::from_secs(5)),
            vec![("a,b".into(), 1)]
        )
    );
}

#[test]
fn an_index_changes_one_item() {
    let patched = |file| {
        yaml::<App>(file)
            .env_from([("APP_COLOUR_1", "9")])
            .load()
            .unwrap()
            .colour
    };
    assert_eq!(
        [patched("colour: [4, 5, 6]"), patched("")],
        [[4, 9, 6], [1, 9, 3]]
    );
}

#[test]
fn another_length_is_an_error() {
    for file in [
        "colour: [1, 2]",
        "colour: [1, 2, 3, 4]",
        "colour: []",
        "colour: 1",
    ] {
        assert_has(
            &only_error(yaml::<App>(file)),
            &["colour", "3 items", "app.yaml:1:"],
        );
    }
    assert_has(
        &only_error(yaml::<App>("colour: [1, 2, 3]").key_values(["colour.3=4"])),
        &["colour.3"],
    );
}

#[test]
fn each_item_is_read_by_its_own_type() {
    let error = yaml::<App>("retry:\n  - 1s\n  - often").load().unwrap_err();
    assert_eq!(places(&error), [("retry", Some(2)), ("retry", Some(3))]);
}

#[test]
fn an_item_that_is_none_reads_back_from_pairs() {
    let app = yaml::<App>("range: [null, 5]").resolve().unwrap();
    assert_eq!(app.range, Some((None, Some(5))));
    let pairs = app
        .pairs()
        .into_iter()
        .map(|(key, text)| format!("{key}={text}"));
    assert_eq!(App::loader().key_values(pairs).load().unwrap(), *app);
}

#[test]
fn a_secret_item_is_never_printed() {
    for file in [
        "login: [ann, tulip]",
        "login: ann,tulip",
        "login: [ann, tulip, x]",
        "login: tulip",
        "login: ann,tulip,x",
    ] {
        for pairs in [&[][..], &["login=bob,daisy"], &["login.1=daisy"]] {
            let loader = yaml::<App>(file).key_values(pairs.iter().copied());
            let printed = format!("{:?} {:?}", loader.resolve(), loader.validate());
            assert!(
                !printed.contains("tulip") && !printed.contains("daisy"),
                "{file}: {printed}"
            );
        }
    }
}

#[test]
fn the_docs_and_a_reload_know_them() {
    assert_documented::<App>(&["colour", "primary.0.host"]);
    assert_eq!(
        changed_keys::<App>("retry: [1, 1s]", "retry: [1, 2s]"),
        ["retry"]
    );
}
