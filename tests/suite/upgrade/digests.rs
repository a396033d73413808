//! A default that an export hides or describes still takes part in a comparison.

use config_def::{ConfigDef, KeyDef, Schema, Secret, Value};
use std::collections::BTreeMap;

fn schema(key: KeyDef) -> Schema {
    Schema::builder("App").define(key).build().unwrap()
}

fn imported(schema: &Schema) -> Schema {
    Schema::import(&schema.export()).unwrap()
}

#[test]
fn a_change_of_a_hidden_default_shows_without_its_value() {
    let releases: [fn(&str) -> Schema; 5] = [
        |it| schema(KeyDef::of::<String>("cache_key").default(it)),
        |it| schema(KeyDef::of::<String>("db").default(format!("pg://me:{it}@host/db"))),
        |it| {
            let entries = Value::Map([("a".into(), Value::Text(it.into()))].into());
            schema(KeyDef::of::<BTreeMap<String, String>>("opts").default_value(entries))
        },
        |it| schema(KeyDef::of::<Vec<String>>("args").default(format!("--password,{it}"))),
        |it| {
            let loader = schema(KeyDef::of::<String>("cache_key")).loader();
            loader.defaults([("cache_key", it)]).schema()
        },
    ];
    for release in releases {
        let (old, new) = (imported(&release("tulip")), release("daisy"));
        let export = old.export();
        assert_eq!(export, release("tulip").export());
        assert!(old.diff(&release("tulip")).changes().is_empty(), "{export}");
        assert!(old.diff(&imported(&old)).changes().is_empty(), "{export}");
        assert_eq!(old.diff(&imported(&new)).changes().len(), 1, "{export}");
        let upgrade = new.loader().upgrade_from(&old);
        assert!(!upgrade.changed().is_empty(), "{export}");
        let shown = format!("{}{upgrade}{}", old.diff(&new), old.markdown());
        assert!(!shown.contains("digest"), "{shown}");
        let all = shown + &export;
        assert!(!all.contains("tulip") && !all.contains("daisy"), "{all}");
    }
}

#[test]
fn a_digest_is_the_folded_fnv_1a_hash_and_a_file_may_lack_it() {
    let new = schema(KeyDef::of::<String>("cache_key").default("a"));
    let export = new.export();
    assert!(export.contains(r#""[hidden] [digest cd20]""#), "{export}");
    let old = Schema::import(&export.replace(" [digest cd20]", "")).unwrap();
    assert!(old.diff(&new).changes().is_empty());
}

#[test]
fn neither_a_declared_secret_nor_a_random_default_has_a_digest() {
    #[derive(ConfigDef)]
    #[allow(dead_code, reason = "only exported")]
    struct Guarded {
        #[config(default = "a")]
        by_type: Secret<String>,
        #[config(default = "a", secret)]
        by_attribute: String,
        #[config(default = [("a".into(), Secret::new("1".into()))].into())]
        in_map: BTreeMap<String, Secret<String>>,
        #[config(default = ["--password", "a"])]
        in_list: Vec<Secret<String>>,
        #[config(default = "a", with = config_def::with::Serde)]
        unseen_key: String,
        #[config(default = fastrand::u64(..).to_string())]
        session_key: String,
    }
    let export = Guarded::schema().export();
    assert!(!export.contains("digest"), "{export}");
}

#[test]
fn an_upgrade_gives_the_words_of_a_described_default() {
    let workers = || KeyDef::of::<u8>("workers").default(4);
    let old = imported(&schema(workers().default_doc("one for each core")));
    let upgrade = schema(workers()).loader().upgrade_from(&old);
    assert_eq!(upgrade.changed()[0].old_value(), Some("one for each core"));
}
