//! Files that `import` must refuse, with a clear error and at once.

use config_def::{Format, Schema};
use config_def_tests::data;

fn with_types(types: &str) -> String {
    format!(r#"{{"format": 1, "root": {{"ref": "T0"}}, "types": {{{types}}}}}"#)
}

fn with_key(key: &str) -> String {
    with_types(&format!(r#""T0": {{"keys": [{key}]}}"#))
}

/// Sections of which each has these keys for the next.
fn chain(length: usize, keys: &str) -> String {
    let section = |at: usize| {
        format!(
            r#""T{at}": {{"keys": [{}]}},"#,
            keys.replace("NEXT", &format!("T{}", at + 1))
        )
    };
    let sections: String = (0..length).map(section).collect();
    with_types(&format!(r#"{sections} "T{length}": {{"keys": []}}"#))
}

#[track_caller]
fn refuses(text: &str, words: &str) {
    let error = Schema::import(text).unwrap_err().to_string();
    assert!(error.contains(words), "{error}");
}

#[test]
fn a_newer_format_asks_for_a_newer_release() {
    refuses(
        r#"{"anything": [], "format": 2}"#,
        "has format 2, which is newer",
    );
}

#[test]
fn another_kind_of_file_is_no_schema() {
    for text in [
        "",
        "{}",
        "[]",
        "5",
        r#"{"$schema": "https://json-schema.org/draft/2020-12/schema"}"#,
    ] {
        refuses(text, "no exported schema");
    }
    refuses("port = 80", "schema:1:1");
}

#[test]
fn damage_is_named_with_its_place() {
    refuses("{\n\"format\": \"1\"}", "schema:2:11");
    refuses(r#"{"format": 1, "types": {}}"#, r#""root" is missing"#);
    refuses(&with_key(r#"{"name": "a"}"#), r#""type" is missing"#);
    refuses(
        &with_key(r#"{"name": "a", "type": "u7"}"#),
        r#""u7" is not one of string, bool"#,
    );
    refuses(
        &with_key(r#"{"name": "a", "type": "u8", "defualt": 1}"#),
        r#"no member "defualt""#,
    );
    refuses(
        &with_key(r#"{"name": "a", "type": "u8", "aliases": "b"}"#),
        "Expected a list",
    );
    refuses(
        &with_key(r#"{"name": "a", "type": "u8", "range": {"min": -1}}"#),
        "wrong bound",
    );
    refuses(
        &with_key(r#"{"name": "a", "type": "string", "pattern": "("}"#),
        "pattern is wrong",
    );
    refuses(
        &with_key(r#"{"name": "a", "type": {"ref": "Lost"}}"#),
        "the type Lost",
    );
}

#[test]
fn a_schema_without_end_is_refused() {
    refuses(
        &with_key(r#"{"name": "a", "type": {"ref": "T0"}}"#),
        "holds itself without end",
    );
    let twice = r#"{"name": "a", "type": {"ref": "NEXT"}}, {"name": "b", "type": {"ref": "NEXT"}}"#;
    refuses(&chain(60, twice), "more than 100000 keys");
    refuses(
        &chain(
            60,
            r#"{"name": "a", "aliases": ["b", "c"], "type": {"ref": "NEXT"}}"#,
        ),
        "more than 100000 keys",
    );
    refuses(
        &chain(
            5000,
            r#"{"name": "a", "type": {"optional": {"ref": "NEXT"}}}"#,
        ),
        "nest more than 128 deep",
    );
    let nested = format!(
        r#"{}"u8"{}"#,
        r#"{"list": "#.repeat(50_000),
        "}".repeat(50_000)
    );
    refuses(
        &with_key(&format!(r#"{{"name": "a", "type": {nested}}}"#)),
        "64",
    );
    refuses(&" ".repeat((64 << 20) + 1), "64 MiB");
}

#[test]
fn no_change_to_a_file_causes_a_panic() {
    let mut random = fastrand::Rng::with_seed(16);
    let mut opened = 0;
    for file in ["service", "guarded"] {
        let text = std::fs::read_to_string(data(&format!("upgrade/format-1-{file}.json"))).unwrap();
        let original = Schema::import(&text).unwrap();
        let json: serde_json::Value = serde_json::from_str(&text).unwrap();
        for _ in 0..400 {
            // A member is replaced by another of the same name, which often leaves a file that opens.
            let (mut changed, places) = (json.clone(), pointers(&json, ""));
            for _ in 0..random.usize(1..4) {
                let target = random.choice(&places).unwrap();
                let is_alike =
                    |other: &&String| other.rsplit('/').next() == target.rsplit('/').next();
                let source = random
                    .choice(Vec::from_iter(places.iter().filter(is_alike)))
                    .unwrap();
                if let Some(place) = changed.pointer_mut(target) {
                    *place = json.pointer(source).unwrap().clone();
                }
            }
            let Ok(schema) = Schema::import(&changed.to_string()) else {
                continue;
            };
            opened += 1;
            _ = (
                schema.markdown(),
                schema.json_schema(),
                schema.template(Format::Toml),
            );
            _ = (
                schema.diff(&original),
                original.diff(&schema),
                schema.unchecked_keys(),
            );
            let loader = schema.loader().text(
                "app.yaml",
                "{menu: a, threshold: 1, login: {open: 1}, cache: disk}",
            );
            _ = (
                loader.resolve().map(|it| it.explain()),
                loader.validate(),
                loader.upgrade_from(&original),
            );
            Schema::import(&schema.export()).unwrap();
        }
        for end in (0..text.len() - 2).step_by(97) {
            assert!(Schema::import(&text[..end]).is_err());
        }
    }
    assert!(opened > 300, "{opened}");
}

/// The JSON pointers of all values below one.
fn pointers(value: &serde_json::Value, pointer: &str) -> Vec<String> {
    let members = value
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, value)| (name.clone(), value));
    let items = value
        .as_array()
        .into_iter()
        .flatten()
        .enumerate()
        .map(|(at, value)| (at.to_string(), value));
    let below = members.chain(items).flat_map(|(step, value)| {
        let pointer = format!("{pointer}/{step}");
        pointers(value, &pointer).into_iter().chain([pointer])
    });
    below.collect()
}

#[test]
fn a_key_that_stands_twice_is_refused() {
    let text = r#"{"format": 1, "root": {"ref": "App"}, "types": {"App": {"keys": [
        {"name": "port", "type": "u16"},
        {"name": "port", "type": "bool"}
    ]}}}"#;
    let error = Schema::import(text).unwrap_err();
    assert_eq!(error.problems()[0].key(), Some("App.port"), "{error}");
}

#[test]
fn keys_whose_spellings_or_aliases_collide_are_refused() {
    let first = r#"{"name": "pool_size", "type": "u8", "aliases": ["workers"]}"#;
    for (second, taken) in [
        (r#"{"name": "Pool-Size", "type": "u8"}"#, "pool_size"),
        (r#"{"name": "workers", "type": "u8"}"#, "workers"),
        (
            r#"{"name": "b", "type": "u8", "aliases": ["pool.size"]}"#,
            "pool_size",
        ),
        (
            r#"{"name": "b", "type": "u8", "aliases": ["WORKERS"]}"#,
            "workers",
        ),
        (r#"{"name": "pool", "type": {"ref": "Pool"}}"#, "pool_size"),
        (r#"{"flatten": true, "type": {"ref": "Pool"}}"#, "workers"),
    ] {
        let text = with_types(&format!(
            r#""T0": {{"keys": [{first}, {second}]}},
            "Pool": {{"keys": [{{"name": "size", "type": "u8", "aliases": ["workers"]}}]}}"#
        ));
        refuses(&text, &format!("collides with the key T0.{taken}."));
    }
}

#[test]
fn a_key_that_collides_with_a_tag_is_refused() {
    let text = with_types(
        r#""T0": {"keys": [{"name": "store", "type": {"ref": "Store"}}]},
        "Store": {"tag": "kind", "variants": [{"name": "disk", "data": {"type": {"ref": "Disk"}}}]},
        "Disk": {"keys": [{"name": "Kind", "type": "string"}]}"#,
    );
    refuses(&text, "collides with the tag kind.");
}

#[test]
fn types_that_the_root_does_not_use_have_the_same_limits() {
    let unused = |text: String| {
        (text.replacen(r#"{"ref": "T0"}"#, r#"{"ref": "Root"}"#, 1))
            .replace(r#""types": {"#, r#""types": {"Root": {"keys": []},"#)
    };
    let once = r#"{"name": "a", "type": {"ref": "NEXT"}}"#;
    refuses(&unused(chain(5000, once)), "nest more than 128 deep");
    let twice = format!(r#"{once}, {{"name": "b", "type": {{"ref": "NEXT"}}}}"#);
    refuses(&unused(chain(60, &twice)), "more than 100000 keys");
}

#[test]
fn two_variants_with_one_name_are_refused() {
    let text = with_types(
        r#""T0": {"keys": [{"name": "level", "type": {"ref": "Level"}}]},
        "Level": {"variants": [{"name": "info"}, {"name": "notice", "aliases": ["info"]}]}"#,
    );
    refuses(&text, "Two of its variants are written info.");
}
