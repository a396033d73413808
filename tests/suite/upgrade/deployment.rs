//! What `upgrade_from` tells one deployment.

use config_def::{
    ConfigDef, KeyDef, ProblemKind, Schema, SchemaBuilder, Secret, TypeDef, Unknown, Upgrade, Value,
};
use std::collections::BTreeMap;
use std::time::Duration;

fn app(keys: impl IntoIterator<Item = KeyDef>) -> SchemaBuilder {
    keys.into_iter()
        .fold(Schema::builder("App"), SchemaBuilder::define)
}

fn exported(builder: SchemaBuilder) -> Schema {
    Schema::import(&builder.build().unwrap().export()).unwrap()
}

fn upgrade(old: SchemaBuilder, new: SchemaBuilder, name: &str, text: &str) -> Upgrade {
    new.build()
        .unwrap()
        .loader()
        .text(name, text)
        .upgrade_from(&exported(old))
}

fn pins(upgrade: &Upgrade) -> Vec<(&str, Option<&str>)> {
    upgrade
        .changed()
        .iter()
        .map(|change| (change.key(), change.pin()))
        .collect()
}

fn number(name: &str) -> KeyDef {
    KeyDef::of::<u8>(name)
}

#[test]
fn changes_that_do_not_touch_the_deployment_are_left_out() {
    let old = app([
        number("set").default(1),
        number("gone").default(1),
        number("low").default(5),
        number("old"),
        number("needed"),
    ]);
    let new = app([
        number("set").default(2),
        number("added").default(1),
        number("low").default(5).range(3..),
    ]);
    let new = new
        .define(number("new").deprecated_alias("old"))
        .define(number("needed"));
    let upgrade = upgrade(old, new, "app.properties", "set=7\nlow=3\nold=1");
    assert!(upgrade.is_empty(), "{upgrade}");
    assert_eq!(
        upgrade.to_string(),
        "The upgrade changes nothing for this configuration.\n"
    );
}

#[test]
fn what_the_new_release_refuses_has_its_file_and_line() {
    let old = app([
        number("gone"),
        number("low"),
        number("odd"),
        KeyDef::of::<Vec<u8>>("list"),
    ]);
    let is_even = |text: &str| {
        if text.ends_with('2') {
            Ok(())
        } else {
            Err("Write an even number.")
        }
    };
    let new = app([
        number("low").range(3..),
        number("odd").validate_each(is_even),
        number("needed"),
    ]);
    let new = new
        .define(KeyDef::of::<Vec<u8>>("list").range(2..))
        .removed("gone", "Set low.");
    let upgrade = upgrade(
        old,
        new,
        "app.toml",
        "gone = 1\nlow = 1\nodd = 1\nlist = [1]",
    );
    let refused = upgrade
        .refused()
        .iter()
        .map(|it| (it.key().unwrap(), it.origin().and_then(|it| it.line())));
    let wanted = [
        ("gone", Some(1)),
        ("low", Some(2)),
        ("odd", Some(3)),
        ("list", Some(4)),
        ("needed", None),
    ];
    assert_eq!(Vec::from_iter(refused), wanted);
    assert_eq!(upgrade.refused()[4].kind(), ProblemKind::MissingKey);
    assert!(
        upgrade.changed().is_empty() && upgrade.to_string().contains("Set low."),
        "{upgrade}"
    );
}

#[test]
fn a_pin_is_written_in_the_format_of_the_file_and_keeps_the_old_value() {
    let release = |mode| {
        let db = app([
            KeyDef::of::<String>("mode").default(mode),
            KeyDef::of::<Option<u8>>("size"),
        ]);
        app([]).section("db", db)
    };
    for (name, text, wanted) in [
        ("app.properties", "db.size=1", "db.mode=very safe"),
        ("app.toml", "", "db.mode = \"very safe\""),
        ("app.toml", "[db]\nsize = 1", "\"db.mode\" = \"very safe\""),
        ("app.yaml", "db:\n  size: 1", "db.mode: \"very safe\""),
        ("app.ini", "[db]\nsize = 1", "db.mode = very safe"),
    ] {
        let report = upgrade(release("very safe"), release("fast"), name, text);
        assert_eq!(pins(&report), [("db.mode", Some(wanted))]);
        let pinned = upgrade(
            release("very safe"),
            release("fast"),
            name,
            &format!("{wanted}\n{text}"),
        );
        assert!(pinned.is_empty(), "{pinned}");
    }
}

#[test]
fn each_item_and_entry_gets_its_own_pin() {
    let release = |port| {
        let host = app([KeyDef::of::<String>("name"), number("port").default(port)]);
        app([
            KeyDef::new("hosts", TypeDef::list(host.clone())),
            KeyDef::new("zones", TypeDef::map(host)),
        ])
    };
    let file = "hosts.0.name=a\nhosts.0.port=1\nhosts.1.name=b\nzones.eu.name=c";
    let upgrade = upgrade(release(80), release(81), "app.properties", file);
    assert_eq!(
        pins(&upgrade),
        [
            ("hosts.1.port", Some("hosts.1.port=80")),
            ("zones.eu.port", Some("zones.eu.port=80"))
        ]
    );
}

#[test]
fn no_line_is_offered_that_would_not_work() {
    let list = |default| {
        KeyDef::of::<Vec<u8>>("list")
            .default(default)
            .merge_append()
    };
    let optional = || KeyDef::of::<Option<u8>>("limit");
    let old = || app([number("low").default(1), list(1), optional()]);
    let new = || {
        app([
            number("low").default(5).range(3..),
            list(2),
            optional().default(9),
        ])
    };
    assert_eq!(
        pins(&upgrade(old(), new(), "app.toml", "")),
        [("low", None), ("list", None), ("limit", None)]
    );
    assert_eq!(
        pins(&upgrade(old(), new(), "app.yaml", ""))[2],
        ("limit", Some("limit: null"))
    );
}

#[test]
fn the_entries_that_a_default_gains_and_loses_are_told() {
    let release = |name| {
        app([KeyDef::of::<BTreeMap<String, u8>>("weights")
            .default_value(Value::from_iter([(name, "1")]))])
    };
    let upgrade = upgrade(
        release("north"),
        release("south"),
        "app.properties",
        "weights.east=2",
    );
    assert_eq!(
        pins(&upgrade),
        [
            ("weights.north", Some("weights.north=1")),
            ("weights.south", None)
        ]
    );
}

#[test]
fn a_setting_that_is_read_in_another_way_is_told_with_its_place() {
    let release =
        |unit| app(["bare", "spelled"].map(|name| KeyDef::of::<Duration>(name).unit(unit)));
    assert_eq!(
        upgrade(
            release("ms"),
            release("s"),
            "app.properties",
            "spelled=5ms\nbare=5"
        )
        .to_string(),
        "The new release reads these settings in another way:\n\n\
         bare changes from 5 milliseconds to 5 seconds.\n --> app.properties:2:6\n  \
         = help: to keep the old value, write bare=0.005\n"
    );
}

#[test]
fn a_setting_that_would_be_lost_in_silence_is_told() {
    let old = exported(app([
        number("port").default(1).env_named("PORT"),
        KeyDef::of::<Option<u8>>("gone"),
    ]));
    let new = app([number("port").default(1).env_named("LISTEN_PORT")])
        .build()
        .unwrap();
    let loader = new
        .loader()
        .env_from([("PORT", "9")])
        .text("app.toml", "gone = 1");
    let upgrade = loader.unknown_keys(Unknown::Ignore).upgrade_from(&old);
    let changed = upgrade
        .changed()
        .iter()
        .map(|it| (it.key(), it.origin().unwrap().source(), it.new_value()));
    assert_eq!(
        Vec::from_iter(changed),
        [("port", "PORT", Some("1")), ("gone", "app.toml", None)]
    );
}

#[test]
fn no_secret_is_shown_or_pinned() {
    let release = |word: &str| {
        let url = KeyDef::of::<String>("url").default(format!("https://ann:{word}@example.com"));
        app([KeyDef::of::<Secret<String>>("pin").default(word), url])
            .build()
            .unwrap()
    };
    let upgrade = release("daisy").loader().upgrade_from(&release("tulip"));
    assert_eq!(pins(&upgrade), [("pin", None), ("url", None)]);
    let shown = format!("{upgrade} {upgrade:?}");
    assert!(
        !shown.contains("tulip") && !shown.contains("daisy"),
        "{shown}"
    );
}

#[test]
fn a_struct_is_compared_before_its_code_and_without_its_random_defaults() {
    #[derive(ConfigDef)]
    #[config(finish = |app: &mut App, _: &mut config_def::Finish<App>| app.workers *= 2)]
    #[allow(dead_code)]
    struct App {
        #[config(default = 4)]
        workers: u8,
        #[config(default = fastrand::u64(..))]
        seed: u64,
        #[config(default = "tulip")]
        pin: Secret<String>,
        #[config(default = Duration::from_secs(5), flag)]
        wait: Duration,
    }
    let loader = App::loader()
        .env_prefix("APP")
        .env_from([("APP_WORKERS", "2")])
        .args_from(["app", "--wait", "1s"]);
    for old in [
        App::schema(),
        Schema::import(&App::schema().export()).unwrap(),
    ] {
        assert!(
            loader.upgrade_from(&old).is_empty(),
            "{}",
            loader.upgrade_from(&old)
        );
    }
    let upgrade = App::loader()
        .defaults([("wait", "6s")])
        .upgrade_from(&App::schema());
    assert_eq!(pins(&upgrade), [("wait", Some("wait=5s"))]);
}

#[test]
fn a_tools_default_under_an_alias_keeps_its_length_in_the_schema() {
    let pause = KeyDef::of::<Duration>("pause_ms").deprecated_alias("pause_secs");
    let loader = app([pause]).build().unwrap().loader();
    let schema = loader.defaults([("pause_secs", "5")]).schema();
    let value = schema.loader().load().unwrap();
    assert_eq!(value.get("pause_ms").and_then(Value::as_str), Some("5000"));
}

#[test]
fn the_line_that_keeps_a_value_suits_the_file_that_it_is_for() {
    let release = |port: u8| {
        app([number("port").default(port), number("db.port").default(9)]).env_prefix("APP")
    };
    let dotenv = upgrade(release(1), release(2), "app.env", "APP_DB_PORT=3");
    assert_eq!(pins(&dotenv), [("port", Some("APP_PORT=1"))]);
    for name in ["app.toml", "app.ini"] {
        let report = upgrade(release(1), release(2), name, "[db]\nport = 3").to_string();
        assert!(
            report.ends_with("write this above the first section: port = 1\n"),
            "{report}"
        );
    }
}

#[test]
fn a_refused_value_stays_hidden_if_the_old_release_declared_it_secret() {
    let old = app([KeyDef::of::<Secret<String>>("word")]);
    let new = app([KeyDef::of::<u8>("word")]);
    let report = upgrade(old, new, "app.properties", "word=tulip").to_string();
    assert!(report.contains("Invalid value [hidden]"), "{report}");
    assert!(!report.contains("tulip"), "{report}");
}
