//! Which variant of an untagged enum reads a value.

use super::support::*;
use config_def::{ConfigDef, Layer};
use std::collections::BTreeMap;

#[derive(Debug, PartialEq, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    any: Option<Any>,
    #[config(default)]
    items: Vec<Any>,
    #[config(default)]
    named: BTreeMap<String, Any>,
    backwards: Option<Backwards>,
    condition: Option<Condition>,
    port: Option<Port>,
    command: Option<Command>,
    #[config(default = Listen::Tcp { port: 80 })]
    listen: Listen,
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(untagged)]
enum Any {
    Bool(bool),
    Integer(u64),
    Float(f64),
    Text(String),
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(untagged)]
enum Backwards {
    Text(String),
    Integer(u64),
    Bool(bool),
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(untagged)]
enum Condition {
    Text(String),
    Table { source: String, kind: String },
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(untagged)]
enum Port {
    Auto,
    Number(u16),
    Range { from: u16, to: u16 },
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(untagged)]
enum Command {
    Words(Vec<String>),
    Line(String),
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(untagged)]
enum Listen {
    Tcp { port: u16 },
    Unix { path: String },
}

#[test]
fn the_own_type_of_a_format_comes_first() {
    for (text, right) in [
        ("1", Any::Integer(1)),
        ("\"007\"", Any::Text("007".into())),
        ("\"true\"", Any::Text("true".into())),
        ("true", Any::Bool(true)),
        ("1.0", Any::Float(1.0)),
        ("-1", Any::Float(-1.0)),
    ] {
        for loader in [
            App::loader().text(
                "a.toml",
                format!("any = {text}\nitems = [{text}]\nnamed.a = {text}"),
            ),
            App::loader().text(
                "a.yaml",
                format!("any: {text}\nitems: [{text}]\nnamed.a: {text}"),
            ),
            App::loader().text(
                "a.json",
                format!(r#"{{"any": {text}, "items": [{text}], "named.a": {text}}}"#),
            ),
            App::loader().text(
                ".env",
                format!("APP_ANY={text}\nAPP_ITEMS=[{text}]\nAPP_NAMED={{\"a\":{text}}}"),
            ),
        ] {
            let app = clean(loader);
            assert_eq!(
                [app.any.as_ref().unwrap(), &app.items[0], &app.named["a"]],
                [&right; 3]
            );
        }
    }
    for (text, right) in [
        ("1", Backwards::Integer(1)),
        ("true", Backwards::Bool(true)),
        ("-1", Backwards::Text("-1".into())),
    ] {
        assert_eq!(
            clean(yaml::<App>(&[&format!("backwards: {text}")])).backwards,
            Some(right)
        );
    }
    assert_eq!(
        clean(yaml::<App>(&["command: a, b"])).command,
        Some(Command::Line("a, b".into()))
    );
    assert_eq!(
        clean(yaml::<App>(&["port: '80'"])).port,
        Some(Port::Number(80))
    );
}

#[test]
fn in_plain_text_the_order_decides_but_a_digit_is_a_number_before_it_is_a_bool() {
    let pairs = [
        ("any", "1"),
        ("items", "0,yes,2,x"),
        ("named", "a=1"),
        ("backwards", "1"),
    ];
    for loader in as_typed(&App::loader(), &pairs) {
        let app = clean(loader);
        assert_eq!(
            (&app.any, &app.named["a"]),
            (&Some(Any::Integer(1)), &Any::Integer(1))
        );
        assert_eq!(
            app.items,
            [
                Any::Integer(0),
                Any::Bool(true),
                Any::Integer(2),
                Any::Text("x".into())
            ]
        );
        assert_eq!(app.backwards, Some(Backwards::Text("1".into())));
        assert_eq!(*clean(App::loader().pairs(Layer::File, app.pairs())), *app);
    }
}

#[test]
fn the_error_is_that_of_the_variant_whose_shape_fits() {
    refused(
        yaml::<App>(&["condition: {kind: x}"]),
        &["condition.source is required"],
    );
    for loader in as_typed(&App::loader(), &[("condition.kind", "x")]) {
        refused(loader, &["condition.source is required"]);
    }
    refused(
        yaml::<App>(&["condition: {kind: x, source: s, knid: y}"]),
        &["condition.knid"],
    );
    refused(yaml::<App>(&["port: {from: 1, to: x}"]), &["for port.to"]);
    refused(yaml::<App>(&["port: 99999"]), &["65535"]);
    refused(
        yaml::<App>(&["port: word"]),
        &["Expected auto, or an integer, or a table."],
    );
    refused(
        yaml::<App>(&["condition: [a]"]),
        &["Expected text, or a table."],
    );
}

#[test]
fn a_stronger_source_that_writes_another_variant_replaces_the_weaker_one() {
    let unix = Listen::Unix {
        path: "/run/a.sock".into(),
    };
    let pairs = [("listen.path", "/run/a.sock")];
    let toml = "listen = { path = '/run/a.sock' }";
    for base in [App::loader(), yaml(&["listen: {port: 1}"])] {
        for loader in as_typed(&base, &pairs)
            .into_iter()
            .chain([base.text("a.toml", toml)])
        {
            let app = clean(loader);
            assert_eq!(app.listen, unix);
        }
    }
    let table = "port: {from: 1, to: 2}";
    assert_eq!(
        clean(yaml::<App>(&[table, "port: 3"])).port,
        Some(Port::Number(3))
    );
    assert_eq!(
        clean(yaml::<App>(&["port: auto", table])).port,
        Some(Port::Range { from: 1, to: 2 })
    );
    refused(
        yaml::<App>(&[table, "port: 3", "port.to: 4"]),
        &["port.from is required"],
    );
}

#[test]
fn a_stronger_source_that_writes_the_same_variant_merges_with_it() {
    for loader in as_typed(
        &yaml::<App>(&["port: {from: 1, to: 2}"]),
        &[("port.to", "3")],
    ) {
        assert_eq!(clean(loader).port, Some(Port::Range { from: 1, to: 3 }));
    }
}

#[test]
fn explain_shows_the_keys_of_the_variant_that_was_replaced() {
    let dump = clean(yaml::<App>(&["listen: {port: 1}", "listen: {path: p}"])).explain();
    assert!(
        dump.contains("drops listen.port = 1 (file: 0.yaml:1:16)"),
        "{dump}"
    );
}

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP")]
struct Shapes {
    timeout: Option<Timeout>,
    tags: Option<Tags>,
    #[config(default)]
    ports: BTreeMap<String, Option<Port>>,
    #[config(secret)]
    hidden: Option<Port>,
    rules: Option<Vec<Tags>>,
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(untagged)]
enum Timeout {
    After(std::time::Duration),
    Text(String),
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(untagged)]
enum Tags {
    Named(BTreeMap<String, String>),
    Pools(Vec<Pool>),
    Line(String),
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Pool {
    size: u8,
}

#[test]
fn a_number_with_a_radix_is_an_integer() {
    for text in ["0x10", "0o20", "0b10000"] {
        let app = clean(App::loader().text("a.toml", format!("backwards = {text}")));
        assert_eq!(app.backwards, Some(Backwards::Integer(16)), "{text}");
        let app = clean(yaml::<App>(&[&format!("backwards: {text}")]));
        assert_eq!(app.backwards, Some(Backwards::Integer(16)), "{text}");
    }
}

#[test]
fn a_duration_is_as_good_a_reading_of_a_text_as_the_text_itself() {
    let after = Timeout::After(std::time::Duration::from_secs(5));
    assert_eq!(clean(yaml::<Shapes>(&["timeout: 5s"])).timeout, Some(after));
}

#[test]
fn json_in_a_variable_has_its_own_types() {
    #[derive(ConfigDef)]
    #[config(env_prefix = "APP")]
    struct Listed {
        items: Vec<Backwards>,
    }
    let loader = Listed::loader().env_from([("APP_ITEMS", "[1, true]")]);
    assert_eq!(
        clean(loader).items,
        [Backwards::Integer(1), Backwards::Bool(true)]
    );
}

#[test]
fn text_is_a_map_only_if_it_is_typed_as_pairs() {
    let named = Tags::Named(BTreeMap::from([("a".into(), "b".into())]));
    let tags = |loader| {
        clean::<Shapes>(loader)
            .tags
            .as_ref()
            .map(|it| format!("{it:?}"))
    };
    for (loader, expected) in [
        (Shapes::loader().env_from([("APP_TAGS", "a=b")]), named),
        (
            Shapes::loader().env_from([("APP_TAGS", "a")]),
            Tags::Line("a".into()),
        ),
        (yaml(&["tags: a=b"]), Tags::Line("a=b".into())),
    ] {
        assert_eq!(tags(loader), Some(format!("{expected:?}")));
    }
}

#[test]
fn an_index_patches_the_list_of_a_weaker_source() {
    let loader = yaml::<App>(&["command: [a, b]"]).key_values(["command.1=c"]);
    let words = Command::Words(vec!["a".into(), "c".into()]);
    assert_eq!(clean(loader).command, Some(words));
}

#[test]
fn a_yaml_tag_names_the_variant_and_gives_no_warning() {
    let app = clean(yaml::<App>(&["backwards: !text 1"]));
    assert_eq!(app.backwards, Some(Backwards::Text("1".into())));
}

#[test]
fn an_optional_entry_with_nothing_after_it_is_none() {
    let shapes = clean(yaml::<Shapes>(&["ports:\n  a:"]));
    assert_eq!(shapes.ports, BTreeMap::from([("a".into(), None)]));
}

#[test]
fn a_variant_is_suggested_unless_that_gives_a_secret_away() {
    let report = |loader: config_def::Loader<Shapes>| loader.load().unwrap_err().to_string();
    assert!(report(yaml(&["ports: {a: autu}"])).contains("did you mean"));
    assert!(!report(yaml(&["hidden: autu"])).contains("did you mean"));
    let referred = yaml(&["ports: {a: '${env:X}'}"]).references();
    assert!(!report(referred.env_from([("X", "autu")])).contains("did you mean"));
}

#[test]
fn a_conversion_inside_an_inner_enum_counts_for_each_variant_that_holds_it() {
    #[derive(Debug, PartialEq, ConfigDef)]
    struct Hop {
        port: Port,
    }
    #[derive(Debug, PartialEq, ConfigDef)]
    #[config(untagged)]
    enum Rule {
        Delayed { hop: Hop, wait: u8 },
        Direct { hop: Hop },
        Named { hop: BTreeMap<String, String> },
    }
    #[derive(ConfigDef)]
    struct Rules {
        rule: Rule,
    }
    let number = clean(yaml::<Rules>(&["rule: {hop: {port: 80}}"]));
    assert!(matches!(number.rule, Rule::Direct { .. }), "{number:?}");
    let text = clean(yaml::<Rules>(&["rule: {hop: {port: '80'}}"]));
    assert!(matches!(text.rule, Rule::Named { .. }), "{text:?}");
}

#[test]
fn an_unknown_key_is_found_in_a_variant_that_has_lost() {
    refused(
        yaml::<Shapes>(&["tags: [{size: 1, sise: 2}]", "tags: a"]),
        &["sise"],
    );
    refused(
        yaml::<Shapes>(&["rules: [[{size: 1, sise: 2}]]", "rules: [a]"]),
        &["sise"],
    );
}

#[test]
fn a_later_variant_gets_the_value_that_a_parser_in_an_inner_enum_refuses() {
    #[derive(Debug, PartialEq, ConfigDef)]
    #[config(untagged)]
    enum Inner {
        Number(u8),
        Url(url::Url),
    }
    #[derive(Debug, PartialEq, ConfigDef)]
    #[config(untagged)]
    enum Outer {
        First { to: Inner, wait: u8 },
        Second { to: Inner },
        Third { to: String },
    }
    #[derive(ConfigDef)]
    struct Routes {
        route: Outer,
    }
    let routes = clean(yaml::<Routes>(&["route: {to: nowhere}"]));
    assert_eq!(
        routes.route,
        Outer::Third {
            to: "nowhere".into()
        }
    );
}

#[test]
fn the_pairs_write_the_data_of_a_variant_in_its_own_type() {
    let app = clean(yaml::<App>(&["command: [a, b]\nitems: [1, 'a,b', '2']"]));
    assert_eq!(app.pairs().get("command"), Some("a,b"));
    assert_eq!(app.pairs().get("items"), Some(r#"[1,"a,b","2"]"#));
}

#[test]
fn an_item_of_a_text_is_not_split_again() {
    #[derive(Debug, PartialEq, ConfigDef)]
    #[config(untagged)]
    enum Nested {
        List(Vec<Nested>),
        Word(String),
    }
    #[derive(ConfigDef)]
    struct Words {
        words: Nested,
    }
    let word = |text: &str| Nested::Word(text.into());
    let loaded = clean(Words::loader().key_values(["words=a,b"]));
    assert_eq!(loaded.words, Nested::List(vec![word("a"), word("b")]));
}

#[test]
fn a_key_deep_inside_the_value_chooses_the_variant_that_has_it() {
    #[derive(Debug, PartialEq, ConfigDef)]
    struct Plan {
        job: Job,
    }
    #[derive(Debug, PartialEq, ConfigDef)]
    #[config(untagged)]
    enum Job {
        Retry { with: Tries },
        Wait { with: Delay },
        Retries(Vec<Tries>),
        Waits(Vec<Delay>),
    }
    #[derive(Debug, PartialEq, ConfigDef)]
    struct Tries {
        tries: Option<u8>,
    }
    #[derive(Debug, PartialEq, ConfigDef)]
    struct Delay {
        delay: Option<u8>,
    }
    let job = |text: &str| Plan::loader().text("a.yaml", text).load().map(|it| it.job);
    let delay = || Delay { delay: Some(2) };
    let (nested, listed) = (job("job: {with: {delay: 2}}"), job("job: [{delay: 2}]"));
    assert_eq!(nested.unwrap(), Job::Wait { with: delay() });
    assert_eq!(listed.unwrap(), Job::Waits(vec![delay()]));
    assert!(job("job: {with: {dealy: 2}}").is_err());
}
