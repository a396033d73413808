//! Types that hold themselves, or each other.

use super::support::*;
use config_def::{ConfigDef, Layer, key};
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, ConfigDef)]
struct Menu {
    #[config(range = ..100)]
    width: u8,
    #[config(default)]
    items: Vec<Self>,
    fallback: Option<Box<Self>>,
    #[config(default)]
    named: BTreeMap<String, Self>,
    action: Option<Action>,
}

#[derive(Clone, Debug, PartialEq, ConfigDef)]
enum Action {
    Quit,
    Open(Box<Menu>),
    Steps(Vec<Self>),
    Repeat(u8, Box<Self>),
    Ask { question: String, then: Box<Self> },
}

fn menu(width: u8) -> Menu {
    Menu {
        width,
        ..Menu::default()
    }
}

fn random_menu(rng: &mut fastrand::Rng, depth: u8) -> (Json, Menu) {
    let mut value = menu(rng.u8(..100));
    let mut document = json!({"width": value.width});
    if depth == 0 {
        return (document, value);
    }
    if rng.bool() {
        let items: (Vec<_>, _) = (0..rng.u8(1..3))
            .map(|_| random_menu(rng, depth - 1))
            .unzip();
        (document["items"], value.items) = (items.0.into(), items.1);
    }
    if rng.bool() {
        let (written, inner) = random_menu(rng, depth - 1);
        (document["fallback"], value.fallback) = (written, Some(Box::new(inner)));
    }
    for name in ["file", "edit"].into_iter().take(rng.usize(..3)) {
        let (written, inner) = random_menu(rng, depth - 1);
        document["named"][name] = written;
        value.named.insert(name.into(), inner);
    }
    if rng.bool() {
        let (written, action) = random_action(rng, depth);
        (document["action"], value.action) = (written, Some(action));
    }
    (document, value)
}

fn random_action(rng: &mut fastrand::Rng, depth: u8) -> (Json, Action) {
    if depth == 0 {
        return (json!("quit"), Action::Quit);
    }
    let (written, inner) = random_action(rng, depth - 1);
    match rng.u8(..5) {
        0 => (written, inner),
        1 => {
            let (written, inner) = random_menu(rng, depth - 1);
            (json!({"open": written}), Action::Open(Box::new(inner)))
        }
        2 => (
            json!({"steps": ["quit", written]}),
            Action::Steps(vec![Action::Quit, inner]),
        ),
        3 => (
            json!({"repeat": [2, written]}),
            Action::Repeat(2, Box::new(inner)),
        ),
        _ => (
            json!({"ask": {"question": "sure", "then": written}}),
            Action::Ask {
                question: "sure".into(),
                then: Box::new(inner),
            },
        ),
    }
}

#[test]
fn every_source_gives_the_same_tree() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..15 {
        let (document, expected) = random_menu(&mut rng, 3);
        assert_every_source(&document, &expected);
    }
}

#[test]
fn a_tree_from_code_arrives_unchanged() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..30 {
        let tree = Some(Box::new(random_menu(&mut rng, 3).1));
        let loader = yaml::<Menu>("width: 1").set(key!(Menu.fallback), tree.clone());
        assert_eq!(loader.resolve().unwrap().fallback, tree);
    }
}

#[test]
fn stronger_layers_patch_one_key_deep_inside() {
    let file = "width: 1\nitems: [{width: 2, named: {File: {width: 3, fallback: {width: 4}}}}]";
    let loader = yaml::<Menu>(file).env_from([("APP_ITEMS_0_NAMED_FILE_FALLBACK_WIDTH", "5")]);
    let loaded = loader
        .key_values(["items[0].items[0].width=6"])
        .resolve()
        .unwrap();
    assert_eq!(
        loaded.items[0].named["File"].fallback,
        Some(Box::new(menu(5)))
    );
    assert_eq!(loaded.items[0].items, [menu(6)]);
    assert_eq!(
        loaded.origin("items.0.named.File.width").unwrap().layer(),
        Layer::File
    );
    assert_has(
        &loaded.explain(),
        &[
            "items.0.named.File.fallback.width = 5 (environment",
            "overrides 4 (file: app.yaml:2:",
        ],
    );
}

#[test]
fn problems_deep_inside_have_their_full_keys() {
    let file = "width: 1\nfallback:\n  width: 2\n  items:\n    - width: 100\n    - action:\n        open: {width: 1, itmes: []}";
    let error = yaml::<Menu>(file).load().unwrap_err();
    let typo = "fallback.items.1.action.open.itmes";
    assert_eq!(
        places(&error),
        [
            ("fallback.items.0.width", Some(5)),
            ("fallback.items.1.width", Some(6)),
            (typo, Some(7))
        ]
    );
    assert_eq!(
        error.problems()[2].suggestion(),
        Some("fallback.items.1.action.open.items")
    );
    let form = yaml::<Menu>(file).validate();
    let width = form.get("fallback.items.0.width").unwrap();
    assert_eq!(
        (width.value(), width.errors().len(), width.is_required()),
        (Some("100"), 1, true)
    );
}

#[test]
fn a_misspelt_variable_deep_inside_is_offered_its_name() {
    let variables = [
        ("APP_WIDTH", "1"),
        ("APP_FALLBACK_WIDTH", "1"),
        ("APP_FALLBACK_FALLBACK_WIDHT", "1"),
    ];
    assert_has(
        &only_error(yaml::<Menu>("").env_from(variables)),
        &["APP_FALLBACK_FALLBACK_WIDTH"],
    );
}

#[test]
fn a_wrong_section_inside_an_optional_one_is_not_forgotten() {
    let error = yaml::<Menu>("width: 1\nfallback: {fallback: 5}")
        .load()
        .unwrap_err();
    assert!(
        places(&error).contains(&("fallback.fallback", Some(2))),
        "{error}"
    );
}

#[test]
fn items_and_variants_with_no_value_inside_read_back_from_pairs() {
    #[derive(Debug, PartialEq, ConfigDef)]
    struct Hollow {
        #[config(default)]
        items: Vec<Option<Self>>,
        kind: Option<Kind>,
    }
    #[derive(Debug, PartialEq, ConfigDef)]
    enum Kind {
        Left { size: Option<u8> },
        Right(BTreeMap<String, u8>),
    }
    let loaded = yaml::<Hollow>("items: [null, {kind: {left: {}}}, {kind: {right: {}}}]")
        .resolve()
        .unwrap();
    let pairs = loaded
        .pairs()
        .into_iter()
        .map(|(key, text)| format!("{key}={text}"));
    assert_eq!(Hollow::loader().key_values(pairs).load().unwrap(), *loaded);
    assert_eq!(
        changed_keys::<Hollow>("kind: {left: {}}", "kind: {right: {}}"),
        ["kind.right", "kind.left"]
    );
}

#[test]
fn the_docs_end() {
    assert_documented::<Menu>(&["width", "fallback", "action"]);
}

#[test]
fn a_reload_names_the_key_that_changed() {
    let file = |width: u8| {
        format!("width: 1\nitems: [{{width: 1, action: {{open: {{width: {width}}}}}}}]")
    };
    assert_eq!(
        changed_keys::<Menu>(&file(1), &file(2)),
        ["items.0.action.open.width"]
    );
}

#[test]
fn keys_in_place_of_items_are_told_that_they_belong_in_one() {
    assert_has(
        &only_error(yaml::<Menu>("width: 1\nitems: {a: 1}").key_values(["items=[]"])),
        &["items is a list"],
    );
}
