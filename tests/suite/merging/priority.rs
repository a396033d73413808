//! Which source wins: layers, legacy orders, profiles and prefix overrides.

use config_def::{ConfigDef, Layer, Loader, Problem, ProblemKind, key};
use std::collections::BTreeMap;
use std::path::Path;

#[derive(Debug, PartialEq, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    #[config(default = "Default", flag)]
    who: String,
    #[config(default = 1)]
    port: u16,
    db: Db,
    #[config(default)]
    labels: BTreeMap<String, String>,
    profile: Option<String>,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Db {
    #[config(default = 4)]
    pool_size: u32,
    #[config(default = "local")]
    host: String,
}

const LAYERS: [Layer; 7] = [
    Layer::Tool,
    Layer::File,
    Layer::Dotenv,
    Layer::Env,
    Layer::KeyValue,
    Layer::Flag,
    Layer::Code,
];

/// Gives `who` the name of a layer, through the call that fills that layer.
fn fill(loader: Loader<App>, layer: Layer, dotenv: &Path) -> Loader<App> {
    match layer {
        Layer::Tool => loader.defaults([("who", "Tool")]),
        Layer::File => loader.text("app.toml", "who = 'File'"),
        Layer::Dotenv => loader.dotenv(dotenv),
        Layer::Env => loader.env_from([("APP_WHO", "Env")]),
        Layer::KeyValue => loader.key_values(["who=KeyValue"]),
        Layer::Flag => loader.args_from(["app", "--who", "Flag"]),
        Layer::Code => loader.set(key!(App.who), "Code"),
        Layer::Default => loader,
    }
}

fn dotenv() -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "APP_WHO=Dotenv\n").unwrap();
    file
}

fn messages(problems: &[Problem]) -> Vec<&str> {
    problems.iter().map(Problem::message).collect()
}

#[test]
fn the_strongest_layer_of_every_subset_wins() {
    let dotenv = dotenv();
    for subset in 0..1 << LAYERS.len() {
        let layers = LAYERS
            .iter()
            .enumerate()
            .filter(|(bit, _)| subset >> bit & 1 == 1)
            .map(|(_, &layer)| layer);
        let strongest = layers.clone().next_back().unwrap_or(Layer::Default);
        let app = layers
            .fold(App::loader(), |loader, layer| {
                fill(loader, layer, dotenv.path())
            })
            .resolve()
            .unwrap();
        assert_eq!(app.who, format!("{strongest:?}"));
        assert_eq!(app.origin(key!(App.who)).layer(), strongest);
        assert!(app.warnings().is_empty());
    }
}

#[test]
fn the_order_of_calls_between_layers_never_matters() {
    let (dotenv, mut rng) = (dotenv(), fastrand::Rng::with_seed(1137));
    for _ in 0..300 {
        let mut layers: Vec<Layer> = LAYERS.into_iter().filter(|_| rng.bool()).collect();
        let explain = |layers: &[Layer]| {
            let loader = layers.iter().fold(App::loader(), |loader, &layer| {
                fill(loader, layer, dotenv.path())
            });
            loader.resolve().unwrap().explain()
        };
        let sorted = explain(&layers);
        rng.shuffle(&mut layers);
        assert_eq!(explain(&layers), sorted, "{layers:?}");
    }
}

#[test]
fn within_a_layer_the_later_source_wins_key_by_key() {
    let loader = App::loader()
        .text("a.toml", "port = 2\n[db]\nhost = 'a'\npool_size = 9")
        .text("b.yaml", "db: {host: b}");
    let app = loader.resolve().unwrap();
    assert_eq!((app.port, &*app.db.host, app.db.pool_size), (2, "b", 9));
    let origin = app.origin(key!(App.db.host));
    assert_eq!(
        (origin.source(), origin.line(), origin.column()),
        ("b.yaml", Some(1), Some(12))
    );
    assert_eq!(
        app.origin("DB_POOL_SIZE").unwrap().to_string(),
        "a.toml:4:13"
    );
    assert!(app.origin("nothing").is_none());
}

#[test]
fn an_override_repairs_a_bad_value_but_not_an_unknown_key() {
    let loader = |text| {
        App::loader()
            .text("a.properties", text)
            .key_values(["port=7"])
    };
    assert_eq!(loader("port=many").load().unwrap().port, 7);
    let error = loader("port=many\nprot=1").load().unwrap_err();
    assert_eq!(messages(error.problems()), ["Unknown key prot."]);
    assert_eq!(error.problems()[0].suggestion(), Some("port"));
}

#[test]
fn explain_gives_each_value_with_its_origin_and_what_it_overrode() {
    let loader = App::loader()
        .defaults([("port", 2)])
        .text("a.toml", "port = 3\nlabels.team = 'x'");
    let expected = "\
who = Default (default)
port = 4 (environment: APP_PORT)
    overrides 3 (file: a.toml:1:8)
    overrides 2 (tool default)
    overrides 1 (default)
db.pool_size = 4 (default)
db.host = local (default)
labels.team = [hidden] (file: a.toml:2:15)
profile has no value (default)
";
    assert_eq!(
        loader
            .env_from([("APP_PORT", "4")])
            .resolve()
            .unwrap()
            .explain(),
        expected
    );
}

#[test]
fn warnings_about_overrides_are_opt_in() {
    let loader = App::loader()
        .defaults([("who", "t")])
        .text("a.ini", "port=2\nwho=a\nprofile=p")
        .key_values(["port=3", "profile=p"]);
    assert!(loader.resolve().unwrap().warnings().is_empty());
    let app = loader.warn_overrides().resolve().unwrap();
    assert_eq!(
        messages(app.warnings()),
        ["This value of port overrides the one from a.ini:1:6."]
    );
}

#[test]
fn a_loader_can_be_sent_and_used_again() {
    fn shareable<T: Send + Sync + 'static>(value: T) -> T {
        value
    }
    let loader = shareable(App::loader().set(key!(App.port), 5));
    assert_eq!(
        loader.load().unwrap(),
        std::thread::spawn(move || loader.load().unwrap())
            .join()
            .unwrap()
    );
    assert_eq!(
        shareable(App::loader().key_values(["port"]).load().unwrap_err()).problems()[0].key(),
        Some("port")
    );
}

#[test]
fn on_warning_takes_the_warnings_of_good_and_bad_loads() {
    let (send, receive) = std::sync::mpsc::channel();
    let loader = App::loader()
        .env_from([("APP_SOMETHING", "1")])
        .on_warning(move |warning| send.send(warning.kind()).unwrap());
    assert!(loader.load().is_ok());
    assert!(loader.key_values(["port=x"]).load().is_err());
    assert_eq!(
        receive.try_iter().collect::<Vec<_>>(),
        [ProblemKind::UnknownKey; 2]
    );
}

fn old_tool() -> Loader<App> {
    let loader = App::loader()
        .defaults([("who", "tool"), ("port", "2")])
        .text("a.ini", "who=file\nport=3\ndb.host=file\nlabels.a=file");
    loader
        .key_values(["port=4", "db.host=file", "labels.a=pair"])
        .legacy_order("*", [Layer::File, Layer::KeyValue])
        .legacy_order(key!(App.who), [Layer::Flag, Layer::Tool])
}

#[test]
fn a_legacy_order_holds_and_warns_of_each_key_that_modern_would_change() {
    let app = old_tool().resolve().unwrap();
    assert_eq!(
        (&*app.who, app.port, &*app.labels["a"]),
        ("tool", 3, "file")
    );
    let keys: Vec<_> = app
        .warnings()
        .iter()
        .map(|warning| warning.key().unwrap())
        .collect();
    assert_eq!(keys, ["who", "port", "labels.a"]);
    assert!(
        app.warnings()[1]
            .message()
            .starts_with("--modern would change port from 3 to 4.")
    );
    assert!(
        app.explain()
            .contains("    the legacy order ignores file (file: a.ini:1:5)")
    );
}

#[test]
fn modern_and_its_deprecation_give_the_fixed_order() {
    for loader in [
        old_tool().modern(true),
        old_tool().modern(false).modern_deprecated(),
    ] {
        let app = loader.resolve().unwrap();
        assert_eq!(
            (&*app.who, app.port, &*app.labels["a"]),
            ("file", 4, "pair")
        );
        assert!(app.warnings().is_empty());
    }
}

#[test]
fn code_and_the_structs_default_are_in_every_legacy_order() {
    let loader = App::loader().legacy_order(key!(App.db), []).key_values([
        "db.host=x",
        "db.pool_size=5",
        "port=6",
    ]);
    let app = loader.set(key!(App.db.pool_size), 7).resolve().unwrap();
    assert_eq!((&*app.db.host, app.db.pool_size, app.port), ("local", 7, 6));
}

#[test]
fn a_legacy_order_warns_when_modern_would_meet_a_bad_value() {
    let app = App::loader()
        .legacy_order("port", [])
        .key_values(["port=x"])
        .resolve()
        .unwrap();
    assert_eq!((app.port, app.warnings()[0].key()), (1, Some("port")));
}

#[test]
fn a_loader_that_names_no_key_says_so() {
    let error = App::loader()
        .legacy_order("prot", [Layer::File])
        .load()
        .unwrap_err();
    assert_eq!(error.problems()[0].kind(), ProblemKind::Schema);
}

const PROFILES: [(&str, &str); 4] = [
    (
        "a.toml",
        "port = 2\n[profiles.prod]\nport = 3\ndb.host = 'p'\n[profiles.dev]\nport = 'bad'",
    ),
    (
        "a.properties",
        "profiles.prod.port=3\nport=2\nPROFILES.prod.db_host=p\nprofiles.dev.port=bad",
    ),
    (
        "a.yaml",
        "profiles:\n  prod:\n    port: 3\n    db: {host: p}\n  dev:\nport: 2",
    ),
    (
        "a.ini",
        "port=2\n[profiles.prod]\nport=3\n[profiles.prod.db]\nhost=p\n[profiles.dev]",
    ),
];

#[test]
fn a_profile_beats_the_plain_keys_of_all_files_but_not_of_other_layers() {
    for (name, text) in PROFILES {
        let loader = App::loader()
            .text(name, text)
            .text("later.toml", "port = 9")
            .profile("prod");
        let app = loader.resolve().unwrap();
        assert_eq!((app.port, &*app.db.host), (3, "p"), "{name}");
        assert!(
            app.explain()
                .contains(", as profiles.prod.port)\n    overrides 9 (file: later.toml:1:8)"),
            "{name}"
        );
        assert_eq!(loader.env_from([("APP_PORT", "4")]).load().unwrap().port, 4);
    }
}

#[test]
fn users_choose_a_profile_through_a_key() {
    for (name, text) in PROFILES {
        let loader = App::loader()
            .text(name, text)
            .profile_from(key!(App.profile));
        assert_eq!(loader.load().unwrap().port, 2);
        assert_eq!(
            loader
                .clone()
                .env_from([("APP_PROFILE", "prod")])
                .load()
                .unwrap()
                .port,
            3
        );
        assert_eq!(loader.clone().profile("prod").load().unwrap().port, 3);
        assert_eq!(
            loader
                .clone()
                .profile("dev")
                .key_values(["profile=prod"])
                .load()
                .unwrap()
                .port,
            3
        );
        let error = loader.key_values(["profile=Prod"]).load().unwrap_err();
        assert_eq!(
            messages(error.problems()),
            ["No file has the profile Prod. The profiles are: dev, prod"]
        );
        assert_eq!(
            (error.problems()[0].key(), error.problems()[0].suggestion()),
            (Some("profile"), Some("prod"))
        );
    }
}

#[test]
fn a_profile_that_no_file_has_is_an_error() {
    let error = App::loader().profile("prod").load().unwrap_err();
    assert!(
        error
            .to_string()
            .contains("No file has the profile prod, or any other."),
        "{error}"
    );
}

#[test]
fn other_profiles_are_checked_for_unknown_keys() {
    let error = App::loader()
        .text("a.toml", "[profiles.prod]\n[profiles.dev.db]\nhots = 1")
        .profile("prod")
        .load()
        .unwrap_err();
    assert_eq!(
        messages(error.problems()),
        ["Unknown key profiles.dev.db.hots."]
    );
}

#[test]
fn a_flat_key_in_a_profile_or_below_a_prefix_is_checked_like_any_other() {
    let loader = App::loader()
        .text("base.toml", "[profiles.prod]")
        .profile("prod")
        .prefix_override(["inner"]);
    for key in [
        "profiles.prod.prot",
        "profiles.dev.prot",
        "profiles.prod.inner.prot",
        "inner.prot",
        "inner.db.hots",
    ] {
        let (section, last) = key.rsplit_once('.').unwrap();
        for (name, text) in [
            ("a.properties", format!("{key}=1")),
            ("a.ini", format!("[{section}]\n{last}=1")),
            ("a.yaml", format!("{key}: 1")),
            ("a.toml", format!("{key}=1")),
        ] {
            let error = loader.clone().text(name, text).load().unwrap_err();
            assert_eq!(messages(error.problems()), [format!("Unknown key {key}.")]);
        }
    }
    let error = loader.env_from([("APP_INNER_PROT", "1")]).load();
    assert_eq!(
        messages(error.unwrap_err().problems()),
        ["Unknown variable APP_INNER_PROT."]
    );
}

#[test]
fn a_flattened_map_takes_the_flat_keys_of_a_profile_and_a_prefix() {
    #[derive(ConfigDef)]
    struct Client {
        #[config(flatten)]
        rest: BTreeMap<String, u8>,
    }
    let client = Client::loader()
        .text(
            "a.ini",
            "a=1\nb=1\nprofiles.prod.a=2\nprofiles.dev.c=4\ninner.b=3",
        )
        .profile("prod")
        .prefix_override(["inner"])
        .load();
    let expected = BTreeMap::from([("a".into(), 2), ("b".into(), 3)]);
    assert_eq!(client.unwrap().rest, expected);
}

#[test]
fn with_no_profile_chosen_none_applies_and_all_are_checked() {
    for (name, text) in PROFILES {
        let app = App::loader().text(name, text).resolve().unwrap();
        assert_eq!((app.port, app.warnings().len()), (2, 0));
    }
    let error = App::loader()
        .text("a.toml", "profiles.prod.prot = 3")
        .load()
        .unwrap_err();
    assert_eq!(error.problems()[0].key(), Some("profiles.prod.prot"));
}

#[test]
fn a_value_where_a_profile_belongs_is_an_unknown_key() {
    let text = "profiles_dir = 'a'\n[profiles]\nport = 1\nprod.port = 2";
    let error = App::loader()
        .text("a.toml", text)
        .profile("prod")
        .load()
        .unwrap_err();
    assert_eq!(
        messages(error.problems()),
        ["Unknown key profiles_dir.", "Unknown key profiles.port."]
    );
}

#[test]
fn a_schema_may_have_a_key_of_its_own_named_profiles() {
    #[derive(ConfigDef)]
    struct Browser {
        profiles: BTreeMap<String, Db>,
    }
    let browser = Browser::loader()
        .text("a.toml", "profiles.work.host = 'w'")
        .load()
        .unwrap();
    assert_eq!(browser.profiles["work"].host, "w");
}

#[test]
fn a_prefixed_key_beats_the_plain_one_of_any_layer() {
    let sources = [
        App::loader().text("a.toml", "[listener.name]\ninternal.port = 3"),
        App::loader().text("a.properties", "listener.name.INTERNAL.port=3"),
        App::loader().env_from([("APP_LISTENER_NAME_INTERNAL_PORT", "3")]),
        App::loader().defaults([("listener.name.internal.port", 3)]),
        App::loader()
            .text("a.toml", "[profiles.p.listener.name.internal]\nport = 3")
            .profile("p"),
        App::loader()
            .text("a.ini", "profiles.p.listener.name.internal.port=3")
            .profile("p"),
    ];
    for loader in sources {
        let app = loader
            .set(key!(App.port), 9)
            .prefix_override(["listener.name.internal"])
            .resolve()
            .unwrap();
        assert_eq!((app.port, app.warnings().len()), (3, 0));
    }
}

#[test]
fn among_prefixes_the_first_is_strongest_and_then_the_layer_decides() {
    let loader = App::loader()
        .text("a.ini", "a.b.port=2\na.port=3\na.who=file\nc.port=4")
        .key_values(["a.who=pair"]);
    let app = loader
        .clone()
        .prefix_override(["a.b", "a"])
        .ignore("c.*")
        .resolve()
        .unwrap();
    assert_eq!((app.port, &*app.who), (2, "pair"));
    assert!(
        app.explain()
            .contains("port = 2 (file: a.ini:1:10, as a.b.port)")
    );
    let error = loader.prefix_override(["a", "a.b"]).load().unwrap_err();
    assert_eq!(messages(error.problems()), ["Unknown key c.port."]);
}

#[test]
fn a_prefix_leaves_a_declared_key_that_starts_with_it() {
    let app = App::loader()
        .key_values(["db.host=x", "db.port=3"])
        .prefix_override(["db"])
        .load()
        .unwrap();
    assert_eq!((&*app.db.host, app.port), ("x", 3));
}

#[test]
fn the_rows_of_a_borrowed_table_serve_as_arguments() {
    let variables: &[(&str, &str)] = &[("APP_WHO", "env")];
    let defaults = vec![("db.pool_size".to_owned(), 7)];
    let order: &[Layer] = &[Layer::Tool];
    let (name, text, profile) = &("a.toml", "profiles.p.port = 2\ndb.pool_size = 9", "p");
    let app = App::loader()
        .env_from(variables)
        .defaults(&defaults)
        .legacy_order("db", order)
        .text(name, text)
        .profile(profile)
        .resolve()
        .unwrap();
    assert_eq!((&*app.who, app.port, app.db.pool_size), ("env", 2, 7));
}

#[test]
fn the_first_layer_of_any_legacy_order_wins_and_in_it_the_later_source() {
    let (dotenv, mut rng) = (dotenv(), fastrand::Rng::with_seed(1137));
    let loader = App::loader().text("earlier.toml", "who = 'earlier'");
    let mut order = LAYERS[..6].to_vec();
    let loader = (order.iter()).fold(loader, |loader, &layer| fill(loader, layer, dotenv.path()));
    for _ in 0..30 {
        rng.shuffle(&mut order);
        let loader = loader.clone().legacy_order(key!(App.who), order.clone());
        assert_eq!(loader.resolve().unwrap().who, format!("{:?}", order[0]));
    }
}

#[test]
fn a_legacy_order_leaves_the_ways_to_give_another_key() {
    #[derive(Debug, ConfigDef)]
    struct Tool {
        name: String,
        port: Option<u16>,
    }
    let loader = Tool::loader().text("a.toml", "").legacy_order("port", []);
    let report = loader.load().unwrap_err().to_string();
    assert!(report.contains("write name in a file"), "{report}");
}

#[test]
fn a_profiles_name_may_have_dots() {
    for (name, text) in [
        ("a.toml", "[profiles.'eu.prod']\nport = 3"),
        ("a.properties", "profiles.eu.prod.port=3"),
    ] {
        let loader = App::loader().text(name, text).profile("eu.prod");
        assert_eq!(loader.load().unwrap().port, 3);
    }
    let text = "profiles: {a.b: {port: 1}, c.port: 1}\nprofiles.d.db: {host: h}";
    let error = App::loader()
        .text("a.yaml", text)
        .profile("x")
        .load()
        .unwrap_err();
    assert_eq!(
        messages(error.problems()),
        ["No file has the profile x. The profiles are: a.b, c, d"]
    );
}

#[test]
fn a_flat_key_in_a_profile_keeps_its_name_in_a_flattened_map() {
    #[derive(ConfigDef)]
    struct Open {
        #[config(flatten)]
        rest: BTreeMap<String, u8>,
    }
    let loader = Open::loader().text("a.properties", "profiles.p.size=1");
    let open = loader.profile("p").load().unwrap();
    assert_eq!(open.rest, BTreeMap::from([("size".into(), 1)]));
}

#[test]
fn prefixes_apply_in_the_chosen_profile_only_and_leave_its_plain_keys() {
    let text = "profiles.q.a.db.host=q\nprofiles.p.a.b.port=3\nprofiles.p.who=p";
    let loader = App::loader().text("a.properties", text).profile("p");
    let app = loader.prefix_override(["a.b", "a"]).load().unwrap();
    assert_eq!((app.port, &*app.who, &*app.db.host), (3, "p", "local"));
}
