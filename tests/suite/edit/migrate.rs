//! Deprecated names become the new ones, in place.

use super::Scratch;
use config_def::ConfigDef;
use std::time::Duration;

#[derive(Debug, PartialEq, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    #[config(default = 1, alias = "threads", deprecated_alias = "procs")]
    workers: u8,
    #[config(default = "1s", deprecated_alias = "deadline.secs")]
    timeout_ms: Duration,
    #[config(deprecated_alias = "database")]
    db: Db,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Db {
    #[config(default = "a", deprecated_alias = "server")]
    host: String,
    #[config(default = 1)]
    port: u16,
}

#[test]
#[rustfmt::skip]
fn a_renamed_key_keeps_its_place_its_comments_and_its_meaning() {
    let rows = [
        ("a.toml", "procs  = 2 # two\n", "workers  = 2 # two\n"),
        ("a.toml", "threads = 2\n", "threads = 2\n"),
        ("a.toml", "deadline.secs = 2 # two\nworkers = 2\n", "timeout_ms = 2000 # two\nworkers = 2\n"),
        ("a.toml", "[database] # ours\nserver = 'b'\nport = 2\n", "[db] # ours\nhost = 'b'\nport = 2\n"),
        ("a.toml", "database.port = 2\nprocs = 2\ndatabase.host = 'b'\n", "db.port = 2\nworkers = 2\ndb.host = 'b'\n"),
        ("a.toml", "procs = 2\nworkers = 2\n", "workers = 2\n"),
        ("a.yaml", "database: # ours\n  server: b\n", "db: # ours\n  host: b\n"),
        ("a.yaml", "deadline:\n  secs: 2\nworkers: 2\n", "workers: 2\ntimeout_ms: 2000\n"),
        ("a.json", "{\"procs\": 2, \"db\": {\"server\": \"b\"}}", "{\"workers\": 2, \"db\": {\"host\": \"b\"}}"),
        ("a.ini", "[database]\nserver: b\n", "[db]\nhost: b\n"),
        ("a.properties", "database.server = b\ndeadline.secs = 2\n", "db.host = b\ntimeout_ms = 2000\n"),
        (".env", "export APP_PROCS=2 # two\nPROCS=3\n", "export APP_WORKERS=2 # two\nPROCS=3\n"),
    ];
    for (name, before, after) in rows {
        let file = Scratch::new(name, before);
        let loader = App::loader().file(&file.path);
        let old = loader.resolve().unwrap().into_inner();
        let mut editor = file.editor::<App>();
        editor.migrate().unwrap();
        editor.save().unwrap();
        assert_eq!(file.text(), after);
        let new = loader.resolve().unwrap();
        assert_eq!((&*new, new.warnings()), (&old, &[][..]));
    }
}

#[test]
fn each_renaming_says_where_it_is() {
    let file = Scratch::new("app.toml", "procs = 2\n\n[db]\nserver = 'b'\n");
    let renamings = file.editor::<App>().migrate().unwrap();
    let lines: Vec<String> = renamings.iter().map(ToString::to_string).collect();
    assert_eq!(lines.len(), 2);
    assert!(
        lines[0].ends_with("app.toml:1: procs -> workers"),
        "{lines:?}"
    );
    assert!(
        lines[1].ends_with("app.toml:4: db.server -> db.host"),
        "{lines:?}"
    );
}

#[test]
fn two_names_with_different_values_are_left_for_a_person() {
    let file = Scratch::new("app.toml", "procs = 2\nworkers = 3\n");
    let report = file.editor::<App>().migrate().unwrap_err().to_string();
    assert!(report.contains("Remove one of the two"), "{report}");
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(env_prefix = "APP")]
struct Timing {
    #[config(default = "1s", deprecated_alias = "pause_secs")]
    pause_ms: Duration,
    #[config(default, deprecated_alias = "waits_secs")]
    waits_ms: Vec<Duration>,
    #[config(default, deprecated_alias = "limits_secs")]
    limits_ms: std::collections::BTreeMap<String, Duration>,
}

#[test]
fn durations_of_every_shape_keep_their_length_under_a_name_with_another_unit() {
    for (name, text) in [
        ("a.toml", "pause_secs = 1_000\n"),
        ("a.toml", "[limits_secs]\na = 1\n"),
        ("a.yaml", "limits_secs:\n  a: 1\n"),
        ("a.ini", "[limits_secs]\na = 1\n"),
        ("a.properties", "waits_secs=1,2\n"),
        (".env", "APP_LIMITS_SECS=a=1,b=2\n"),
    ] {
        let file = Scratch::new(name, text);
        let load = || Timing::loader().file(&file.path).resolve().unwrap();
        let old = load().into_inner();
        let mut editor = file.editor::<Timing>();
        editor.migrate().unwrap();
        editor.save().unwrap();
        let new = load();
        assert_eq!((&*new, new.warnings()), (&old, &[][..]), "{text}");
    }
}

#[test]
fn a_reference_is_not_moved_to_a_name_with_another_unit() {
    let file = Scratch::new(".env", "PAUSE=5\nAPP_PAUSE_SECS=${PAUSE}\n");
    let report = file.editor::<Timing>().migrate().unwrap_err().to_string();
    assert!(report.contains("another unit"), "{report}");
}

#[test]
#[rustfmt::skip]
fn a_new_item_or_entry_gets_the_unit_of_the_name_that_the_file_uses() {
    super::assert_edits::<Timing>("a.toml", &[
        ("waits_secs = [1, 2]\n", "waits_ms.2=5000", "waits_secs = [1, 2, 5]\n"),
        ("[limits_secs]\na = 1\n", "limits_ms.b=5000", "[limits_secs]\na = 1\nb = 5\n"),
    ]);
    super::assert_edits::<Timing>("a.properties", &[
        ("waits_secs=1,2\n", "waits_ms.0=5000", "waits_secs=5,2\n"),
    ]);
}

#[test]
fn a_value_is_not_moved_without_its_yaml_tag() {
    #[derive(ConfigDef)]
    enum Listen {
        Off,
        Unix(String),
    }
    #[derive(ConfigDef)]
    struct Server {
        #[config(deprecated_alias = "net.listen")]
        listen: Option<Listen>,
    }
    let file = Scratch::new("a.yaml", "net:\n  listen: !Unix off\n");
    let old = Server::loader().file(&file.path).resolve().unwrap();
    assert!(matches!(&old.listen, Some(Listen::Unix(path)) if path == "off"));
    let report = file.editor::<Server>().migrate().unwrap_err().to_string();
    assert!(report.contains("by hand"), "{report}");
}

#[test]
#[rustfmt::skip]
fn of_a_repeated_deprecated_key_the_line_that_counts_is_kept() {
    for (name, before, after) in [
        ("a.properties", "procs=2\nprocs=3\n", "workers=3\n"),
        ("a.properties", "deadline.secs=2\ndb.port=5\ndeadline.secs=3\n", "db.port=5\ntimeout_ms=3000\n"),
        (".env", "APP_PROCS=2\nAPP_PROCS=3\n", "APP_WORKERS=3\n"),
    ] {
        let file = Scratch::new(name, before);
        let load = || App::loader().file(&file.path).resolve().unwrap().into_inner();
        let old = load();
        let mut editor = file.editor::<App>();
        editor.migrate().unwrap();
        editor.save().unwrap();
        assert_eq!((&*file.text(), load()), (after, old));
    }
}
