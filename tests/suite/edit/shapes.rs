//! Enums, shorthands, tuples and schemas that are built at run time are edited as loads read them.

use super::{Scratch, assert_edits, refusal};
use config_def::{ConfigDef, Deferred};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP")]
struct Shapes {
    codec: Option<Codec>,
    retry: Option<Retry>,
    workers: Option<Workers>,
    point: Option<(u8, String)>,
    #[config(default)]
    pools: BTreeMap<String, Pool>,
    #[config(default)]
    grants: BTreeMap<String, BTreeMap<String, u8>>,
    menu: Option<Menu>,
    plugin: Option<Deferred>,
}

#[derive(Debug, ConfigDef)]
enum Codec {
    Plain,
    Zstd(u8),
    Brotli { quality: u8, window: Option<u8> },
}

#[derive(Debug, ConfigDef)]
#[config(shorthand = after)]
struct Retry {
    after: Duration,
    #[config(default = 3)]
    times: u8,
}

#[derive(Debug, ConfigDef)]
#[config(untagged)]
enum Workers {
    Count(u8),
    Named(String),
}

#[derive(Debug, ConfigDef)]
struct Pool {
    size: u8,
}

#[derive(Debug, ConfigDef)]
struct Menu {
    title: Option<String>,
    inner: Option<Box<Menu>>,
}

#[test]
#[rustfmt::skip]
fn an_enum_with_data_changes_its_data_or_its_variant() {
    assert_edits::<Shapes>("app.yaml", &[
        ("codec:\n  zstd: 1 # fast\n", "codec.zstd=2", "codec:\n  zstd: 2 # fast\n"),
        ("codec:\n  zstd: 1\n", "codec=plain", "codec: plain\n"),
        ("codec: plain\n", "codec.zstd=2", "codec: {zstd: 2}\n"),
        ("codec: !Zstd 1\n", "codec.zstd=2", "codec: {zstd: 2}\n"),
        ("codec: !Zstd 1\n", "codec=plain", "codec: plain\n"),
        ("codec: !Brotli\n  quality: 1\n", "codec.brotli.window=2", "codec: !Brotli\n  quality: 1\n  window: 2\n"),
        ("codec:\n  zstd: 1\n", r#"codec={"brotli": {"quality": 2}}"#, "codec:\n  brotli:\n    quality: 2\n"),
    ]);
    refusal::<Shapes>("app.yaml", "codec:\n  zstd: 1\n", &["codec.brotli.quality=2"]);
}

#[test]
#[rustfmt::skip]
fn a_shorthand_stays_one_until_it_gets_a_sibling() {
    assert_edits::<Shapes>("app.toml", &[
        ("retry = '1s' # soon\n", "retry.after=2s", "retry = '2s' # soon\n"),
        ("retry = '1s' # soon\n", "retry=2s", "retry = '2s' # soon\n"),
        ("retry = '1s' # soon\n", "retry.times=5", "retry = { after = \"1s\", times = 5 } # soon\n"),
        ("[retry]\nafter = '1s'\ntimes = 5\n", "retry=2s", "[retry]\nafter = '2s'\ntimes = 5\n"),
        ("retry = '1s'\n", "retry.after", ""),
    ]);
    assert_edits::<Shapes>("app.properties", &[("retry=1s\n", "retry.times=5", "retry.after=1s\nretry.times=5\n")]);
}

#[test]
#[rustfmt::skip]
fn untagged_enums_tuples_and_recursive_sections_have_their_types() {
    assert_edits::<Shapes>("app.toml", &[
        ("", "workers=4", "workers = 4\n"),
        ("", "workers=auto", "workers = \"auto\"\n"),
        ("", "point=1,2", "point = [1, \"2\"]\n"),
        ("point = [1, 'a']\n", "point.1=b", "point = [1, 'b']\n"),
        ("", "menu.inner.inner.title=a", "[menu.inner.inner]\ntitle = \"a\"\n"),
        ("[plugin]\nlevel = 1\n", "plugin.level=2", "[plugin]\nlevel = 2\n"),
    ]);
}

#[test]
#[rustfmt::skip]
fn each_flat_format_has_its_way_to_name_an_entry_with_dots() {
    assert_edits::<Shapes>("app.properties", &[("", "grants[a.b].c=1", "grants[a.b].c=1\n")]);
    assert_edits::<Shapes>("app.ini", &[
        ("", "pools[a.b].size=1", "[pools \"a.b\"]\nsize = 1\n"),
        ("[pools \"a.b\"]\nsize = 1\n", "pools.a.b.size=2", "[pools \"a.b\"]\nsize = 2\n"),
        ("[pools \"a\"]\nsize = 1\n", "pools.b.size=2", "[pools \"a\"]\nsize = 1\n\n[pools \"b\"]\nsize = 2\n"),
        ("workers = 1\n\n[pools \"a\"]\nsize = 1\n", "pools.a", "workers = 1\n"),
    ]);
    assert_edits::<Shapes>(".env", &[
        ("", "grants.a_b.c=1", "APP_GRANTS_A_B__C=1\n"),
        ("APP_GRANTS_A_B__C=1\n", "grants.a_b.c=2", "APP_GRANTS_A_B__C=2\n"),
        ("APP_GRANTS_A_B__C=1\n", "grants.a.b_c=2", "APP_GRANTS_A_B__C=1\nAPP_GRANTS_A__B_C=2\n"),
        ("APP_GRANTS_A_B__C=1\nAPP_GRANTS_A__D=2\n", "grants.a_b", "APP_GRANTS_A__D=2\n"),
        ("APP_POOLS='{\"a\": {\"size\": 1}}'\n", "pools.a.size=2", "APP_POOLS='{\"a\": {\"size\": 2}}'\n"),
    ]);
}

#[test]
fn a_schema_edits_without_its_struct() {
    let file = Scratch::new("app.toml", "[pools.a]\nsize = 1 # one\n");
    let mut editor = Shapes::schema().loader().edit(&file.path).unwrap();
    editor.set("pools.a.size", "2").unwrap();
    assert!(editor.set("pools.a.size", "300").is_err());
    editor.save().unwrap();
    assert_eq!(file.text(), "[pools.a]\nsize = 2 # one\n");
}

#[test]
fn an_unknown_key_inside_a_table_is_refused_and_the_old_keys_stay() {
    let edit = r#"db={"max-size": 1}"#;
    let report = super::refusal::<super::App>("a.toml", "[db]\npool_size = 5\n", &[edit]);
    assert!(report.contains("Unknown key"), "{report}");
}

#[test]
fn a_key_with_thousands_of_steps_is_refused() {
    let edit = format!("a{}=1", ".a".repeat(20_000));
    super::refusal::<config_def::Value>("a.toml", "", &[edit.as_str()]);
}

#[derive(Debug, ConfigDef)]
#[config(serde)]
struct Moving {
    store: Option<Store>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
#[allow(dead_code, reason = "only loaded")]
struct Store {
    #[serde(alias = "hostname")]
    host: String,
    tags: Vec<String>,
    ports: Vec<u16>,
    verify: bool,
    retries: u8,
}

#[test]
#[rustfmt::skip]
fn a_key_that_serde_reads_is_written_in_the_type_that_it_asks_for() {
    assert_edits::<Moving>("app.toml", &[
        ("[store]\nhost = 'a'\n", "store.host=12", "[store]\nhost = '12'\n"),
        ("[store]\ntags = ['a']\n", "store.tags=b,c", "[store]\ntags = [\"b\", \"c\"]\n"),
        ("", "store.tags=12", "[store]\ntags = [\"12\"]\n"),
        ("", "store.ports=1,2", "[store]\nports = [1, 2]\n"),
        ("", "store.verify=yes", "[store]\nverify = true\n"),
        ("", "store.retries=3", "[store]\nretries = 3\n"),
    ]);
}

#[test]
fn a_key_under_a_serde_alias_is_unset_only_by_the_name_in_the_file() {
    for (name, text, key) in [
        ("app.toml", "[store]\nhostname = 'a'\n", "store.host"),
        ("app.yaml", "store:\n  host: a\n", "store.hostname"),
        ("app.properties", "store.hostname=a\n", "store.host"),
    ] {
        assert!(refusal::<Moving>(name, text, &[key]).contains("under another name"));
    }
    let text = "store.hostname=a\nstore.retries=1\n";
    let rows = [
        (text, "store.hostname", "store.retries=1\n"),
        (text, "store.verify", text),
    ];
    assert_edits::<Moving>("app.properties", &rows);
}

#[test]
fn a_flat_file_takes_no_list_that_would_read_back_as_a_single_value() {
    #[derive(Debug, ConfigDef)]
    #[config(untagged)]
    enum OrList<T> {
        One(T),
        Many(Vec<u8>),
    }
    #[derive(Debug, ConfigDef)]
    struct Open {
        any: Option<config_def::Value>,
        text: Option<OrList<String>>,
        number: Option<OrList<u8>>,
    }
    for edit in ["any=[1, 2]", r#"any={"a": [1]}"#, "text=[1]"] {
        let report = refusal::<Open>("app.properties", "", &[edit]);
        assert!(report.contains("no way to write this value"), "{report}");
    }
    let rows = [
        ("", "number=[1]", "number=[1]\n"),
        ("", "number=[1, 2]", "number=1,2\n"),
    ];
    assert_edits::<Open>("app.properties", &rows);
}
