//! A key is found under whichever name the file has for it.

use super::{App, Scratch, assert_edits, edited, refusal};
use config_def::{ConfigDef, File, Secret, Value, key};
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Debug, ConfigDef)]
#[config(rename_all = "dotted", env_prefix = "KAFKA")]
struct Client {
    #[config(default = 0, alias = "delay.secs")]
    linger_ms: Duration,
    #[config(default = 1)]
    retries: u8,
    #[config(default = 5)]
    retries_max: u8,
    #[config(env = "BROKER_URL")]
    url: Option<String>,
    password: Option<Secret<String>>,
    #[config(default)]
    levels: BTreeMap<String, String>,
    #[config(default)]
    routes: BTreeMap<String, BTreeMap<String, u16>>,
    extra: Option<Value>,
}

#[test]
#[rustfmt::skip]
fn any_spelling_of_a_key_finds_any_other() {
    assert_edits::<App>("app.toml", &[
        ("[DB]\nPool-Size = 1\n", "db.pool_size=2", "[DB]\nPool-Size = 2\n"),
        ("\"db.pool.size\" = 1\n", "DB_POOL_SIZE=2", "\"db.pool.size\" = 2\n"),
        ("[db.pool]\nsize = 1\n", "db.pool-size=2", "[db.pool]\nsize = 2\n"),
    ]);
    assert_edits::<App>("app.properties", &[
        ("db.pool.size=1\nDB_POOL_SIZE=1\n", "db.pool_size=2", "db.pool.size=2\nDB_POOL_SIZE=2\n"),
        ("servers[0].host=a\n", "servers.0.host=b", "servers[0].host=b\n"),
    ]);
    assert_edits::<App>(".env", &[("APP_DB__POOL_SIZE=1\n", "db.pool_size=2", "APP_DB__POOL_SIZE=2\n")]);
}

#[test]
fn a_typed_key_names_its_field() {
    let file = Scratch::new("app.yaml", "db:\n  pool-size: 1\n  host: a\n");
    let mut editor = file.editor::<App>();
    editor.set(key!(App.db.pool_size), "2").unwrap();
    editor.unset(key!(App.db.host)).unwrap();
    editor.save().unwrap();
    assert_eq!(file.text(), "db:\n  pool-size: 2\n");
}

#[test]
#[rustfmt::skip]
fn an_alias_keeps_its_name_and_its_unit() {
    assert_edits::<Client>("client.properties", &[
        ("delay.secs=1\n", "linger.ms=3000", "delay.secs=3\n"),
        ("delay.secs=1\n", "linger.ms=5", "delay.secs=0.005\n"),
        ("delay.secs=1\n", "linger.ms=2m", "delay.secs=2m\n"),
        ("linger.ms=1\n", "delay.secs=2", "linger.ms=2000\n"),
        ("", "delay.secs=2", "linger.ms=2000\n"),
        ("delay.secs=1\nretries=2\n", "linger.ms", "retries=2\n"),
    ]);
    assert_edits::<Client>("client.yaml", &[("delay:\n  secs: 1\n", "linger.ms=3000", "delay:\n  secs: 3\n")]);
}

#[test]
#[rustfmt::skip]
fn a_key_that_starts_another_is_a_key_of_its_own() {
    assert_edits::<Client>("client.toml", &[
        ("", "linger.ms=5", "linger.ms = 5\n"),
        ("[linger]\n", "linger.ms=5", "[linger]\nms = 5\n"),
        ("retries = 2\n", "retries.max=3", "retries = 2\n\"retries.max\" = 3\n"),
        ("retries.max = 3\n", "retries=2", "\"retries.max\" = 3\nretries = 2\n"),
    ]);
    assert_edits::<Client>("client.properties", &[("retries=2\nretries.max=3\n", "retries", "retries.max=3\n")]);
}

#[test]
#[rustfmt::skip]
fn dotenv_has_a_key_under_its_variable() {
    assert_edits::<Client>(".env", &[
        ("", "url=a", "BROKER_URL=a\n"),
        ("KAFKA_URL=a\n", "url=b", "KAFKA_URL=b\n"),
        ("URL=other\n", "retries.max=2", "URL=other\nKAFKA_RETRIES_MAX=2\n"),
        ("KAFKA_PASSWORD_FILE=/run/secret\n", "password", ""),
        ("KAFKA_PASSWORD_FILE=/run/secret\n", "password=tulip", "KAFKA_PASSWORD=tulip\n"),
        ("", "levels.net.my-shop=info", "KAFKA_LEVELS_NET_MY___SHOP=info\n"),
        ("KAFKA_LEVELS_NET_SHOP=info\n", "levels.net.shop=warn", "KAFKA_LEVELS_NET_SHOP=warn\n"),
    ]);
    let report = refusal::<App>(".env", "", &["labels.Mixed.Case=a"]);
    assert!(report.contains("No variable stands for this key"), "{report}");
}

#[test]
#[rustfmt::skip]
fn the_names_of_entries_are_exact_and_may_have_dots() {
    assert_edits::<Client>("client.yaml", &[
        ("levels:\n  net.shop: a\n  Net.Shop: b\n", "levels.net.shop=c", "levels:\n  net.shop: c\n  Net.Shop: b\n"),
        ("routes:\n  a.b:\n    c: 1\n", "routes.a.b.c=2", "routes:\n  a.b:\n    c: 2\n"),
        ("routes:\n  a.b:\n    c: 1\n", "routes[a.b].d=2", "routes:\n  a.b:\n    c: 1\n    d: 2\n"),
        ("routes:\n  a.b:\n    c: 1\n", "routes.a.b.d=2", "routes:\n  a.b:\n    c: 1\n    d: 2\n"),
        ("routes:\n  a:\n    c: 1\n", "routes.a.c", "routes:\n  a: {}\n"),
        ("extra:\n  a: [1, {b: 2}]\n", "extra.a.1.b=3", "extra:\n  a: [1, {b: 3}]\n"),
        ("extra:\n  a: [1]\n", "extra.a.1=x", "extra:\n  a: [1, x]\n"),
    ]);
    let report = refusal::<Client>("client.yaml", "extra:\n  a: 1\n", &["extra.a.b=2"]);
    assert!(report.contains("has a single value"), "{report}");
}

#[test]
#[rustfmt::skip]
fn nested_tables_may_spell_the_dotted_name_of_an_entry() {
    assert_edits::<Client>("client.toml", &[
        ("[levels]\nnet.shop = 'a'\n", "levels.net.shop=b", "[levels]\nnet.shop = 'b'\n"),
        ("[levels.net]\nshop = 'a'\n", "levels.net.web=b", "[levels.net]\nshop = 'a'\nweb = \"b\"\n"),
        ("[levels]\nnet.shop = 'a'\n", "levels.net=b", "[levels]\n\"net.shop\" = 'a'\nnet = \"b\"\n"),
        ("[levels]\nnet.shop = 'a'\nweb = 'b'\n", "levels[net.shop]", "[levels]\nweb = 'b'\n"),
    ]);
    assert_edits::<Client>("client.yaml", &[("levels:\n  net:\n", "levels.net=a", "levels:\n  net: a\n")]);
    assert_edits::<Client>("client.properties", &[("extra.a=1\n", "extra.a.b=2", "extra.a=1\nextra.a.b=2\n")]);
}

#[test]
#[rustfmt::skip]
fn a_part_of_one_text_is_changed_inside_that_text() {
    assert_edits::<App>("app.properties", &[
        ("tags=a, b\n", "tags.1=c", "tags=a,c\n"),
        ("tags=a, b\n", "tags.2=c", "tags=a,b,c\n"),
        ("tags=a, b\n", "tags.0", "tags=b\n"),
        ("tags.0=a\ntags.1=b\nport=1\n", "tags=c", "port=1\ntags=c\n"),
    ]);
    let report = refusal::<App>("app.properties", "tags=a\n", &["tags.5=b"]);
    assert!(report.contains("The next free index is 1."), "{report}");
}

#[test]
fn an_index_patches_the_list_of_a_weaker_source() {
    let file = Scratch::new("app.toml", "");
    let loader = App::loader()
        .text("base.toml", "servers = [{ host = 'a' }, { host = 'b' }]")
        .file(&file.path);
    let mut editor = loader.edit(&file.path).unwrap();
    editor.set("servers.0.weight", "5").unwrap();
    editor.save().unwrap();
    assert_eq!(file.text(), "[servers.0]\nweight = 5\n");
    let servers = loader.load().unwrap().servers;
    assert_eq!(
        (servers.len(), &*servers[0].host, servers[0].weight),
        (2, "a", 5)
    );
}

#[test]
fn a_shared_file_is_edited_below_its_prefix() {
    let rows = [
        (
            "port = 1\n\n[tool.app-extra]\nport = 2\n\n[tool.app]\nport = 3\n",
            "port = 1\n\n[tool.app-extra]\nport = 2\n\n[tool.app]\nport = 9\n",
        ),
        (
            "[project]\nname = 'x'\n",
            "[project]\nname = 'x'\n\n[tool.app]\nport = 9\n",
        ),
        (
            "[tool.app.db]\nhost = 'a'\n\n[other]\n",
            "[tool.app.db]\nhost = 'a'\n\n[tool.app]\nport = 9\n\n[other]\n",
        ),
    ];
    for (before, after) in rows {
        let file = Scratch::new("pyproject.toml", before);
        let loader = App::loader().file(File::new(&file.path).below("tool.app"));
        let mut editor = loader.edit(&file.path).unwrap();
        editor.set("port", "9").unwrap();
        editor.save().unwrap();
        assert_eq!(file.text(), after);
        assert_eq!(loader.load().unwrap().port, 9);
    }
}

#[test]
fn a_flat_file_is_edited_below_its_prefix() {
    let rows = [
        ("shared.ini", "[other]\nport = 1\n[tool.app]\nport = 2\n"),
        ("shared.properties", "port=1\ntool.app.port=2\n"),
        (".env", "APP_PORT=1\nAPP_TOOL_APP_PORT=2\n"),
    ];
    for (name, text) in rows {
        let file = Scratch::new(name, text);
        let loader = App::loader().file(File::new(&file.path).below("tool.app"));
        let mut editor = loader.edit(&file.path).unwrap();
        editor.set("port", "9").unwrap();
        editor.set("db.host", "a").unwrap();
        editor.save().unwrap();
        assert!(
            file.text().starts_with(&text.replace('2', "9")),
            "{}",
            file.text()
        );
        assert_eq!(loader.load().unwrap().db.host, "a");
    }
}

#[test]
fn a_profile_and_a_prefix_override_have_their_own_keys() {
    let file = Scratch::new("app.toml", "port = 1\n\n[profiles.prod]\nport = 2\n");
    let loader = App::loader()
        .file(&file.path)
        .profile("prod")
        .prefix_override(["inner"]);
    let mut editor = loader.edit(&file.path).unwrap();
    editor.set("profiles.prod.port", "3").unwrap();
    editor.set("inner.name", "a").unwrap();
    assert!(editor.set("profiles.test.port", "0").is_err());
    editor.save().unwrap();
    assert_eq!(
        file.text(),
        "port = 1\n\n[profiles.prod]\nport = 3\n\n[inner]\nname = \"a\"\n"
    );
}

#[test]
fn an_unknown_key_changes_nothing_and_gets_a_suggestion() {
    for edit in ["prot=1", "prot"] {
        let file = Scratch::new("app.toml", "port = 1\n");
        let error = file.apply::<App>(&[edit]).unwrap_err();
        assert_eq!(error.problems()[0].suggestion(), Some("port"));
        assert_eq!(file.text(), "port = 1\n");
    }
    for edit in [
        "=1",
        "db.pool=1",
        "port.x=1",
        "servers.x=1",
        r#"db={"hots": "a"}"#,
    ] {
        refusal::<App>("app.toml", "", &[edit]);
    }
}

#[test]
fn an_unknown_key_of_the_file_can_be_unset() {
    let text = "prot = 1\nport = 2\n[db]\nhots = 'a'\n[old]\nx = 1\n";
    assert_eq!(
        edited::<App>("app.toml", text, &["prot", "db.hots", "old"]),
        "port = 2\n[db]\n"
    );
}

#[test]
#[rustfmt::skip]
fn the_last_key_of_an_optional_section_or_a_map_takes_its_table_along() {
    assert_edits::<App>("app.toml", &[
        ("port = 1\n\n[tls]\ncert = 'c'\n", "tls.cert", "port = 1\n"),
        ("port = 1\n\n[labels]\na = 'b'\n", "labels.a", "port = 1\n"),
    ]);
    assert_edits::<App>("app.yaml", &[("tls:\n  # Ours.\n  cert: c\nport: 1\n", "tls.cert", "  # Ours.\nport: 1\n")]);
}
