//! Files as people save them, the other sources, and the limits on input.

use super::write;
use config_def::{
    ConfigDef, Error, File, Format, Layer, Loader, ProblemKind, Secret, Source, Unknown, Value, key,
};
use std::collections::BTreeMap;
use std::fs;
#[cfg(unix)]
use std::path::Path;

#[derive(Debug, PartialEq, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    city: Option<String>,
    db: Db,
    #[config(default)]
    limits: BTreeMap<String, u32>,
    #[config(default)]
    hosts: Vec<Host>,
    extra: Option<Value>,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Db {
    #[config(default = 1)]
    pool_size: u8,
    password: Option<Secret<String>>,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Host {
    name: String,
}

/// One configuration in each format, with the line and column of the `12`.
const SAMPLES: [(&str, &str, (usize, usize)); 6] = [
    (
        "a.properties",
        "city = Köln京\ndb.pool_size = 12\n",
        (2, 16),
    ),
    ("a.ini", "city = Köln京\n[db]\npool_size = 12\n", (3, 13)),
    (
        "a.env",
        "APP_CITY=\"Köln京\"\nexport APP_DB_POOL_SIZE=12\n",
        (2, 25),
    ),
    (
        "a.toml",
        "city = \"Köln京\"\n[db]\npool_size = 12\n",
        (3, 13),
    ),
    (
        "a.json",
        "{\"city\": \"Köln京\", \"db\": {\"pool_size\": 12}}\n",
        (1, 39),
    ),
    ("a.yaml", "city: Köln京\ndb: {pool_size: 12}\n", (2, 17)),
];

/// The ways to save a text that change neither its meaning nor its columns.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let windows = marked.replace('\n', "\r\n");
    let other_case = text
        .replace("city", "CITY")
        .replace("db", "Db")
        .replace("pool_size", "Pool-Size");
    vec![
        text.into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
        windows.into(),
        text.trim_end().into(),
        text.replace(' ', "\t").into(),
        other_case.replace("APP_CITY", "app_city").into(),
    ]
}

#[track_caller]
fn pool_size(loader: Loader<App>) -> u8 {
    loader.load().unwrap().db.pool_size
}

#[track_caller]
fn fails(loader: Loader<App>, words: &str) -> Error {
    let error = loader.resolve().map(drop).unwrap_err();
    assert!(error.to_string().contains(words), "{error}");
    error
}

#[test]
fn the_way_a_file_is_saved_changes_neither_values_nor_columns() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text, (line, column)) in SAMPLES {
        let name = format!("Größe 設定/{}", name.to_uppercase());
        for (good, bad) in savings(text)
            .into_iter()
            .zip(savings(&text.replace("12", "999")))
        {
            let path = write(folder.path(), &name, good);
            let app = App::loader().file(&path).resolve().unwrap();
            assert_eq!(
                (app.city.as_deref(), app.db.pool_size),
                (Some("Köln京"), 12)
            );
            assert_eq!(app.warnings(), []);
            let place = format!("{}:{line}:{column}", path.display());
            assert_eq!(app.origin(key!(App.db.pool_size)).to_string(), place);

            write(folder.path(), &name, bad);
            let report = fails(App::loader().file(&path), &place).to_string();
            let lines: Vec<&str> = report.lines().collect();
            assert_eq!(lines[3].find("999"), lines[4].find("^^^"), "{report}");
        }
    }
}

#[test]
fn an_item_of_a_properties_list_has_its_own_column_beside_a_hash() {
    #[derive(Debug, ConfigDef)]
    struct Ports {
        #[allow(dead_code)]
        ports: Vec<u16>,
    }
    let error = Ports::loader()
        .text("a.properties", "ports=1, #2, 3, x")
        .load()
        .unwrap_err();
    let column = |problem: &config_def::Problem| problem.origin()?.column();
    let columns: Vec<_> = error.problems().iter().map(column).collect();
    assert_eq!(columns, [Some(10), Some(17)]);
}

#[test]
fn an_empty_file_sets_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (name, ..) in SAMPLES {
        for content in savings("\n") {
            assert_eq!(
                pool_size(App::loader().file(write(folder.path(), name, content))),
                1
            );
        }
    }
}

#[test]
fn what_is_no_text_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let unmarked: Vec<u8> = "city=a".encode_utf16().flat_map(u16::to_le_bytes).collect();
    fails(
        App::loader().file(write(folder.path(), "a.ini", unmarked)),
        "Save the file as UTF-8.",
    );
    fails(App::loader().optional_file(folder.path()), "It is a folder");
    fails(
        App::loader().directory(folder.path().join("a.ini")),
        "It is a file",
    );
    fails(
        App::loader().text("a.json", "[1]"),
        "a single value or a list",
    );
}

#[test]
fn a_no_break_space_is_named_as_the_cause_of_a_syntax_error() {
    for (name, text) in [
        ("a.toml", "city=\u{a0}'x'"),
        ("a.yaml", "city:\u{a0}x\n\ndb:\n  pool_size: 1"),
    ] {
        fails(
            App::loader().text(name, text),
            "line 1 has a no-break space in column 6",
        );
    }
}

#[test]
fn the_format_is_the_named_one_or_the_extension_or_the_default() {
    let folder = tempfile::tempdir().unwrap();
    let conf = write(folder.path(), "a.conf", "db: {pool_size: 2}");
    let toml = write(folder.path(), "a.toml", "db: {pool_size: 3}");
    fails(App::loader().file(&conf), "does not give its format");
    assert_eq!(
        pool_size(App::loader().file(&conf).default_format(Format::Yaml)),
        2
    );
    fails(
        App::loader().file(&toml).default_format(Format::Yaml),
        "a.toml:1:",
    );
    assert_eq!(
        pool_size(App::loader().file(File::new(&toml).format(Format::Yaml))),
        3
    );
    fails(
        App::loader().file(File::new(&toml).encoding("latin-99")),
        "encoding",
    );
}

#[test]
fn only_an_optional_file_may_be_absent_and_none_may_be_broken() {
    let folder = tempfile::tempdir().unwrap();
    let absent = folder.path().join("absent.toml");
    let loader = App::loader()
        .optional_file(&absent)
        .file(File::new(&absent).optional());
    assert_eq!(
        pool_size(loader.dotenv(&absent).optional_directory(&absent)),
        1
    );
    let loader = App::loader()
        .file(&absent)
        .optional_file(write(folder.path(), "a.toml", "="));
    let error = fails(loader.key_values(["db.pool_size=x"]), "absent.toml");
    let kinds: Vec<_> = error
        .problems()
        .iter()
        .map(|problem| problem.kind())
        .collect();
    assert_eq!(
        kinds,
        [
            ProblemKind::Source,
            ProblemKind::Syntax,
            ProblemKind::InvalidValue
        ]
    );
}

#[test]
fn the_nearest_file_in_a_parent_folder_is_taken() {
    let folder = tempfile::tempdir().unwrap();
    let start = File::new(folder.path().join("a/b/c/nearest.ini"));
    write(folder.path(), "nearest.ini", "db.pool_size=2\ncity=far");
    write(folder.path(), "a/nearest.ini", "db.pool_size=3");
    let app = App::loader()
        .file(start.clone().search_parents())
        .load()
        .unwrap();
    assert_eq!((app.db.pool_size, app.city), (3, None));
    fails(App::loader().file(start), "It does not exist.");
}

#[test]
fn a_shared_file_is_read_below_a_prefix() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        (
            "a.toml",
            "city = 'x'\n[tool.other]\na = 1\n[tool.app.db]\npool_size = 2",
        ),
        (
            "a.yaml",
            "city: x\ntool:\n  apple: 1\n  app:\n    db.pool_size: 2",
        ),
        (
            "a.json",
            r#"{"city": "x", "tool.app": {"db": {"pool_size": 2}}}"#,
        ),
        ("a.ini", "city=x\n[tool]\napp.db.pool_size=2\napple=1"),
        (
            "a.properties",
            "city=x\ntool.app.db.pool_size=2\ntool.apple=1",
        ),
    ] {
        let file = File::new(write(folder.path(), name, text));
        let app = App::loader()
            .file(file.clone().below("tool.app"))
            .load()
            .unwrap();
        assert_eq!((app.db.pool_size, app.city), (2, None));
        assert_eq!(
            pool_size(App::loader().file(file.clone().below("tool.none"))),
            1
        );
        write(folder.path(), name, text.replace("pool_size", "pool_siz"));
        fails(App::loader().file(file.below("tool.app")), "pool_size?");
    }
}

#[cfg(unix)]
#[test]
fn a_directory_is_read_as_kubernetes_mounts_it() {
    use std::os::unix::fs::symlink;
    let folder = tempfile::tempdir().unwrap();
    let mount = folder.path();
    symlink("..2027_01_02", mount.join("..data")).unwrap();
    for (name, content) in [
        ("db-password", &b"tulip\n"[..]),
        ("DB_POOL_SIZE", b"7"),
        ("limits.Team", b"3\r\n"),
        ("keystore.p12", b"\xff\0"),
        ("city/inner", b"x"),
    ] {
        write(&mount.join("..2027_01_02"), name, content);
        let name = name.split('/').next().unwrap();
        symlink(Path::new("..data").join(name), mount.join(name)).unwrap();
    }
    let app = App::loader().directory(mount).resolve().unwrap();
    assert_eq!(app.db.password.as_ref().unwrap().expose(), "tulip");
    assert_eq!(
        (app.db.pool_size, app.limits["Team"], &app.city),
        (7, 3, &None)
    );
    assert_eq!(app.warnings(), []);
    assert_eq!(
        Path::new(app.origin(key!(App.db.pool_size)).source()),
        mount.join("DB_POOL_SIZE")
    );
    assert!(app.explain().contains("db.pool_size = [hidden]"));

    write(mount, "db.password", "rose");
    fails(App::loader().directory(mount), "db.password is given twice");
}

#[test]
fn name_file_names_the_file_of_a_secret_only() {
    let folder = tempfile::tempdir().unwrap();
    let path = write(folder.path(), "secret", "${env:X}\n");
    let path = path.to_str().unwrap();
    let app = App::loader()
        .env_from([("APP_DB_PASSWORD_FILE", path)])
        .load()
        .unwrap();
    assert_eq!(app.db.password.unwrap().expose(), "${env:X}");
    let both = [("APP_DB_PASSWORD_FILE", path), ("APP_DB_PASSWORD", "x")];
    fails(App::loader().env_from(both), "given twice");
    fails(
        App::loader().env_from([("APP_DB_PASSWORD_FILE", "absent")]),
        "APP_DB_PASSWORD_FILE",
    );
    let other = App::loader().env_from([("APP_CITY_FILE", path)]);
    fails(
        other.unknown_keys(Unknown::Error),
        "Unknown variable APP_CITY_FILE",
    );
}

struct Remote(Result<Value, &'static str>);

impl Source for Remote {
    fn name(&self) -> String {
        "the registry".into()
    }

    fn load(&self) -> Result<Value, Box<dyn std::error::Error + Send + Sync>> {
        Ok(self.0.clone()?)
    }
}

#[test]
fn an_own_source_takes_its_layer_and_its_name() {
    let remote = |layer, value| {
        App::loader()
            .source(layer, Remote(value))
            .text("a.ini", "db.pool_size=2")
    };
    let value = |key| Ok(Value::from_iter([(key, "3")]));
    assert_eq!(pool_size(remote(Layer::Env, value("db.pool_size"))), 3);
    assert_eq!(pool_size(remote(Layer::Tool, value("db.pool_size"))), 2);
    fails(
        remote(Layer::Env, value("cty")),
        "Unknown key cty.\n --> the registry",
    );
    fails(
        remote(Layer::Env, Ok("3".into())),
        "a map of keys is expected",
    );
    let down = remote(Layer::Env, Err("https://ann:tulip@example.test is down"));
    fails(
        down,
        "Cannot read the registry. https://[hidden]@example.test is down",
    );
}

#[test]
fn any_serialize_value_is_a_source() {
    let value = serde_json::json!({"city": null, "db": {"pool_size": 4}, "hosts": [{"name": 1.5}]});
    let loader = App::loader().defaults([("city", "Oslo")]);
    let app = loader
        .serialized(Layer::File, "json", &value)
        .load()
        .unwrap();
    assert_eq!((app.db.pool_size, &*app.hosts[0].name), (4, "1.5"));
    fails(
        App::loader().serialized(Layer::File, "list", &[1]),
        "Cannot read list.",
    );
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("city");
    fs::File::create(&path)
        .unwrap()
        .set_len((64 << 20) + 1)
        .unwrap();
    fails(App::loader().file(&path), "limit of 64 MiB");
    fails(App::loader().directory(folder.path()), "limit of 64 MiB");
    fails(
        App::loader().env_from([("APP_DB_PASSWORD_FILE", &path)]),
        "limit of 64 MiB",
    );
    fails(
        App::loader().text("a.ini", " ".repeat((64 << 20) + 1)),
        "limit of 64 MiB",
    );
}

/// A test's thread has a stack of 2 MiB.
#[test]
fn nesting_is_read_up_to_the_limit_and_refused_past_it() {
    let nested = |depth: usize| {
        let around =
            |open: &str, close: &str| format!("{}1{}", open.repeat(depth), close.repeat(depth));
        let indented = (1..=depth.min(500)).map(|level| format!("{}a:\n", " ".repeat(level)));
        [
            ("a.json", format!("{{\"extra\": {}}}", around("[", "]"))),
            (
                "a.json",
                format!("{{\"extra\": {}}}", around("{\"a\":", "}")),
            ),
            ("a.toml", format!("extra = {}", around("[", "]"))),
            ("a.toml", format!("extra = {}", around("{a=", "}"))),
            ("a.toml", format!("extra{} = 1", ".a".repeat(depth))),
            (
                "a.toml",
                format!("[extra{}]\nb = 1", ".a".repeat(depth - 1)),
            ),
            ("a.yaml", format!("extra: {}", around("[", "]"))),
            ("a.yaml", format!("extra:\n  {}", around("- ", ""))),
            (
                "a.yaml",
                format!("extra:\n{}", indented.collect::<String>().trim_end()) + " 1",
            ),
        ]
    };
    for (name, text) in nested(63) {
        let app = App::loader().text(name, text).resolve().unwrap();
        assert!(app.pairs().iter().last().unwrap().1.contains('1'));
        assert!(app.explain().contains("[hidden]"));
    }
    for (name, text) in nested(64).into_iter().chain(nested(100_000)) {
        fails(App::loader().text(name, text), "more than 64 deep");
    }
    let deep = (0..65).fold(Value::Null, |inner, _| Value::from_iter([("extra", inner)]));
    fails(
        App::loader().source(Layer::File, Remote(Ok(deep))),
        "more than 64 deep",
    );
    let brackets = format!("hosts={}{}", "[".repeat(100_000), "]".repeat(100_000));
    fails(App::loader().key_values([brackets]), "must be a JSON array");
}

#[test]
fn a_key_of_very_many_steps_is_one_name() {
    let in_brackets = format!("extra{}=1", "[0]".repeat(50_000));
    fails(App::loader().key_values([in_brackets]), "more than 64 deep");
    for step in [".a", ".0"] {
        let key = format!("extra{}", step.repeat(50_000));
        let loader = App::loader().text("a.yaml", "extra: {a: {a: [1]}}");
        let app = loader.key_values([format!("{key}=1")]).resolve().unwrap();
        assert!(app.explain().len() < 2_000);
        fails(
            App::loader().key_values([format!("hosts.0.{key}=1")]),
            "Unknown key hosts.0.extra",
        );
    }
}

#[test]
fn aliases_and_long_table_names_cannot_multiply_a_small_file() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(10));
    let laughs = format!("a0: &a0 x\n{}", (1..10).map(level).collect::<String>());
    fails(
        App::loader().text("a.yaml", laughs),
        "more than 1000000 nodes",
    );
    let table = format!(
        "[limits.{}]\n{}",
        "a".repeat(100_000),
        lines(20_000, |n| format!("k{n}=1"))
    );
    let short_names = format!("{}k", format!("{}.", "a".repeat(60)).repeat(60));
    let deep = format!("[{short_names}]\n{}", lines(20_000, |n| format!("k{n}=1")));
    for (name, table) in [("a.toml", &table), ("a.ini", &table), ("a.toml", &deep)] {
        fails(
            App::loader().text(name, table),
            "Give the tables shorter names.",
        );
    }
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

#[test]
fn a_report_prints_a_hundred_problems_and_counts_the_rest() {
    for text in [
        lines(250, |n| format!("key{n}=1")),
        lines(250, |n| format!("limits.k{n}=x")),
    ] {
        let error = fails(
            App::loader().text("a.properties", text),
            "... and 150 more problems.",
        );
        assert_eq!(error.problems().len(), 250);
        assert_eq!(error.to_string().matches("error: ").count(), 100);
    }
}
