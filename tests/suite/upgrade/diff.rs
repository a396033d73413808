//! Each kind of change, and the impact that the diff gives it.

use config_def::Impact::{self, Behaviour, Breaking, Compatible};
use config_def::{
    ByteSize, ConfigDef, EnumDef, KeyDef, Schema, SchemaBuilder, Secret, TypeDef, Unknown, Value,
    VariantDef,
};
use std::collections::{BTreeMap, BTreeSet};
use std::net::{IpAddr, Ipv4Addr};
use std::num::NonZeroU8;
use std::time::Duration;

fn app(keys: impl IntoIterator<Item = KeyDef>) -> SchemaBuilder {
    keys.into_iter()
        .fold(Schema::builder("App"), SchemaBuilder::define)
}

/// Asserts the keys and impacts of a diff, which must be the same for the exports of both schemas.
#[track_caller]
fn finds(old: SchemaBuilder, new: SchemaBuilder, wanted: &[(&str, Impact)]) {
    let live = [old, new].map(|builder| builder.build().unwrap());
    let imported = live
        .each_ref()
        .map(|schema| Schema::import(&schema.export()).unwrap());
    for [old, new] in [live, imported] {
        let diff = old.diff(&new);
        let found: Vec<_> = diff
            .changes()
            .iter()
            .map(|change| (change.key(), change.impact()))
            .collect();
        assert_eq!(found, wanted, "{diff}");
    }
}

/// For a key named `a`: the impact of a change, and that of undoing it.
#[track_caller]
fn both_ways(old: KeyDef, new: KeyDef, there: Impact, back: Impact) {
    finds(app([old.clone()]), app([new.clone()]), &[("a", there)]);
    finds(app([new]), app([old]), &[("a", back)]);
}

#[track_caller]
fn is_wider(old: KeyDef, new: KeyDef) {
    both_ways(old, new, Compatible, Breaking);
}

fn a<T: config_def::Setting>() -> KeyDef {
    KeyDef::of::<T>("a")
}

fn optional(name: &str) -> KeyDef {
    KeyDef::of::<Option<u8>>(name)
}

fn choice<const N: usize>(names: [&str; N]) -> EnumDef {
    EnumDef::new("E").variants(names)
}

fn untagged<const N: usize>(types: [(&str, TypeDef); N]) -> KeyDef {
    let variants = types.map(|(name, ty)| VariantDef::new(name).data(ty));
    KeyDef::new("a", EnumDef::new("E").untagged().variants(variants))
}

#[test]
fn a_new_key_breaks_only_if_it_is_required() {
    finds(
        app([]),
        app([optional("a"), KeyDef::of::<u8>("b").default(1)]),
        &[("a", Compatible), ("b", Compatible)],
    );
    finds(app([]), app([a::<u8>()]), &[("a", Breaking)]);
    finds(app([optional("a")]), app([]), &[("a", Breaking)]);
    finds(
        app([]),
        app([]).section("s", TypeDef::optional(app([a::<u8>()]))),
        &[("s.a", Compatible)],
    );
    let section = |keys: Vec<KeyDef>| app([]).section("s", TypeDef::optional(app(keys)));
    finds(
        section(vec![optional("b")]),
        section(vec![optional("b"), a::<u8>()]),
        &[("s.a", Breaking)],
    );
    is_wider(a::<u8>(), a::<u8>().default(1));
    is_wider(a::<u8>(), optional("a"));
}

#[test]
fn a_rule_or_type_that_is_narrower_breaks_and_one_that_is_wider_does_not() {
    is_wider(a::<u8>().range(1..=9), a::<u8>().range(1..));
    is_wider(a::<f64>().range(0.0..1.0), a::<f64>().range(0.0..=1.0));
    is_wider(
        a::<Duration>().range(..="1m"),
        a::<Duration>().range(..="1h"),
    );
    is_wider(a::<u8>(), a::<i16>());
    is_wider(a::<NonZeroU8>(), a::<u8>());
    is_wider(a::<u32>(), a::<f64>());
    is_wider(a::<u64>(), a::<ByteSize>());
    is_wider(a::<Ipv4Addr>(), a::<IpAddr>());
    is_wider(a::<String>().length(1..=8), a::<String>().length(1..));
    is_wider(a::<Vec<u8>>().length(1..), a::<Vec<u8>>());
    is_wider(a::<Vec<u8>>().range(1..), a::<Vec<u16>>());
    is_wider(a::<(u8, u8)>(), a::<Vec<u8>>());
    is_wider(
        a::<String>().one_of(["x"]),
        a::<String>().one_of(["x", "y"]),
    );
    is_wider(
        a::<String>().one_of(["x"]),
        a::<String>().one_of(["x"]).ignore_case(true),
    );
    is_wider(a::<String>().pattern("x+"), a::<String>());
    is_wider(
        a::<String>().one_of(["x"]),
        KeyDef::new("a", choice(["x", "y"])),
    );
    is_wider(a::<u8>().trusted(), a::<u8>());
    both_ways(a::<u8>(), a::<String>(), Behaviour, Breaking);
    both_ways(a::<u8>(), a::<Value>(), Behaviour, Breaking);
    both_ways(a::<u8>(), a::<bool>(), Breaking, Breaking);
}

#[test]
fn the_same_thing_written_another_way_is_no_change() {
    for (old, new) in [
        (a::<u8>().range(1..10), a::<u32>().range(1..=9)),
        (a::<u8>().range(0..), a::<u8>()),
        (
            a::<Duration>().default("1m"),
            a::<Duration>().default("60s"),
        ),
        (a::<bool>().default("yes"), a::<bool>().default(true)),
        (
            a::<Vec<u8>>().default("1, 0x2"),
            a::<Vec<u8>>().default_value(Value::List(vec!["1".into(), "2".into()])),
        ),
        (
            a::<u8>().doc("Old words."),
            a::<u8>().doc("New words.").group("Group"),
        ),
        (KeyDef::of::<u8>("pool.size"), KeyDef::of::<u8>("pool_size")),
        (
            KeyDef::of::<u8>("db.a"),
            KeyDef::new("db", app([a::<u8>()])),
        ),
        (a::<u8>(), KeyDef::flattened(app([a::<u8>()]))),
        (
            untagged([("count", TypeDef::of::<u8>())]),
            untagged([("number", TypeDef::of::<u8>())]),
        ),
    ] {
        finds(app([old]), app([new]), &[]);
    }
}

#[test]
fn another_result_for_the_same_file_is_a_change_of_behaviour() {
    for (old, new) in [
        (a::<u8>().default(1), a::<u8>().default(2)),
        (optional("a"), optional("a").default(2)),
        (a::<Duration>().unit("ms"), a::<Duration>().unit("s")),
        (a::<ByteSize>(), a::<ByteSize>().unit("KiB")),
        (a::<Vec<u8>>(), a::<Vec<u8>>().merge_append()),
        (a::<Vec<u8>>(), a::<BTreeSet<u8>>()),
        (
            a::<BTreeMap<String, u8>>(),
            a::<BTreeMap<String, u8>>().merge_replace(),
        ),
        (a::<String>(), a::<Secret<String>>()),
        (a::<String>(), a::<String>().references(false)),
        (optional("a"), optional("a").none(0)),
    ] {
        both_ways(old, new, Behaviour, Behaviour);
    }
    is_wider(optional("a"), optional("a").none(-1));
    let code = a::<u8>().validate(|_| Ok::<_, String>(()));
    both_ways(a::<u8>(), code.clone(), Behaviour, Compatible);
    finds(app([code.clone()]), app([code]), &[]);
    finds(
        app([]),
        app([]).validate(|_| Ok::<_, String>(())),
        &[("", Behaviour)],
    );
    // The entries of a default join those that a file gives.
    let filled = a::<BTreeMap<String, u8>>().default_value(Value::from_iter([("x", "1")]));
    both_ways(a::<BTreeMap<String, u8>>(), filled, Behaviour, Breaking);
}

#[test]
fn a_changed_secret_default_is_told_without_its_value() {
    let [old, new] =
        ["tulip", "daisy"].map(|pin| app([a::<Secret<String>>().default(pin)]).build().unwrap());
    assert_eq!(
        old.diff(&new).to_string(),
        "Behaviour\n  a: The default changes.\n"
    );
}

#[test]
fn a_rename_is_compatible_as_long_as_every_old_way_to_write_it_stays() {
    let b = || KeyDef::of::<u8>("b");
    finds(
        app([b()]),
        app([a::<u8>().deprecated_alias("b")]),
        &[("a", Compatible)],
    );
    finds(
        app([b().flag()]),
        app([a::<u8>().alias("b").flag()]),
        &[("a", Breaking)],
    );
    finds(
        app([b().env()]),
        app([a::<u8>().alias("b").env()]),
        &[("a", Breaking)],
    );
    finds(
        app([a::<u8>(), b()]),
        app([a::<u8>().alias("b")]),
        &[("a", Breaking)],
    );
    let section = |name| KeyDef::new(name, app([b()]));
    finds(
        app([section("old")]),
        app([section("new").alias("old")]),
        &[("new.b", Compatible)],
    );
    is_wider(a::<u8>(), a::<u8>().alias("b"));
    is_wider(a::<u8>(), a::<u8>().short('a'));
    is_wider(a::<u8>(), a::<u8>().env_named("A"));
    finds(
        app([]).env_prefix("OLD"),
        app([]).env_prefix("NEW"),
        &[("", Breaking)],
    );

    let with_shorthand = app([]).section("a", app([b(), optional("c")]).shorthand("b"));
    finds(
        app([a::<u8>()]),
        with_shorthand,
        &[("a.b", Compatible), ("a.c", Compatible)],
    );
}

#[test]
fn an_alias_keeps_the_unit_of_its_own_name() {
    let wait = KeyDef::of::<Duration>;
    let old = || app([wait("wait_ms").default(5000)]);
    finds(
        old(),
        app([wait("wait_secs").alias("wait_ms").default(5)]),
        &[("wait_secs", Compatible)],
    );
    finds(
        old(),
        app([wait("wait_secs").alias("wait_ms").default(5000)]),
        &[("wait_secs", Behaviour)],
    );
    finds(
        old(),
        app([wait("wait").alias("wait_ms").unit("s").default(5)]),
        &[("wait", Behaviour)],
    );
    let renamed = wait("wait_secs").alias("wait_ms").env_named("WAIT");
    finds(
        app([wait("wait_ms").env_named("WAIT")]),
        app([renamed]),
        &[("wait_secs", Behaviour)],
    );
}

#[test]
fn a_new_name_that_takes_from_an_old_key_changes_behaviour() {
    let map = || TypeDef::map(TypeDef::of::<u8>());
    let gains =
        |old: SchemaBuilder, key: KeyDef, wanted| finds(old.clone(), old.define(key), &[wanted]);
    gains(app([]).flatten(map()), optional("a"), ("a", Behaviour));
    gains(
        app([KeyDef::new("labels", map())]),
        optional("labels_max"),
        ("labels_max", Behaviour),
    );
    gains(
        app([KeyDef::of::<Vec<u8>>("hosts")]),
        optional("hosts_max"),
        ("hosts_max", Compatible),
    );
    gains(
        app([a::<Secret<String>>()]).env_prefix("APP"),
        optional("a_file"),
        ("a_file", Behaviour),
    );

    let clients = |keys: Vec<KeyDef>| app([KeyDef::new("a", TypeDef::map(app(keys)))]);
    let gains = |name| {
        (
            clients(vec![optional("rate")]),
            clients(vec![optional("rate"), optional(name)]),
        )
    };
    finds(
        gains("burst").0,
        gains("burst").1,
        &[("a.<name>.burst", Compatible)],
    );
    finds(
        gains("max_rate").0,
        gains("max_rate").1,
        &[("a.<name>.max_rate", Behaviour)],
    );
}

#[test]
fn a_map_of_enums_can_gain_a_variant_whose_keys_end_like_no_other() {
    let sinks = |keys: &[&str]| {
        let variants = keys
            .iter()
            .map(|key| VariantDef::new(format!("to_{key}")).data(app([optional(key)])));
        app([KeyDef::new(
            "a",
            TypeDef::map(choice([]).tag("type").variants(variants)),
        )])
    };
    finds(
        sinks(&["path"]),
        sinks(&["path", "url"]),
        &[("a.<name>.type", Compatible)],
    );
    finds(
        sinks(&["path"]),
        sinks(&["path", "base_path"]),
        &[("a.<name>.type", Behaviour)],
    );
}

#[test]
fn variants_are_compared_by_every_spelling_that_picks_them() {
    let of = |variants: EnumDef| KeyDef::new("a", variants);
    is_wider(of(choice(["x"])), of(choice(["x", "y"])));
    is_wider(
        of(choice(["x", "y"])).exclude(["y"]),
        of(choice(["x", "y"])),
    );
    is_wider(of(choice(["x"])).ignore_case(false), of(choice(["x"])));
    let renamed = of(choice([]).variant(VariantDef::new("y").alias("x"))).default("y");
    finds(
        app([of(choice(["x"])).default("x")]),
        app([renamed]),
        &[("a", Compatible)],
    );
    is_wider(
        of(choice(["x"])),
        of(choice(["x"]).variant(VariantDef::new("y").data(TypeDef::of::<u8>()))),
    );
    // `READ-ONLY` picked `read_only`, and now fits two variants.
    both_ways(
        of(choice(["read_only"])),
        of(choice(["read_only", "readonly"])),
        Breaking,
        Behaviour,
    );
    let other = || VariantDef::new("other").other();
    both_ways(
        of(choice([]).variant(other())),
        of(choice(["x"]).variant(other())),
        Behaviour,
        Breaking,
    );
    both_ways(
        of(choice(["x"]).tag("type")),
        of(choice(["x"]).tag("kind")),
        Breaking,
        Breaking,
    );

    let tagged = |keys: Vec<KeyDef>| {
        let other = VariantDef::new("y").data(app([optional("size")]));
        app([of(choice([])
            .tag("type")
            .variant(VariantDef::new("x").data(app(keys)))
            .variant(other))])
    };
    finds(
        tagged(vec![]),
        tagged(vec![optional("path")]),
        &[("a.path", Compatible)],
    );
    finds(
        tagged(vec![]),
        tagged(vec![KeyDef::of::<u8>("path")]),
        &[("a.path", Breaking)],
    );
    // A weaker file's `size` was dropped when a stronger one switched from `y` to `x`.
    finds(
        tagged(vec![]),
        tagged(vec![optional("size")]),
        &[("a.size", Behaviour)],
    );
}

#[test]
fn an_untagged_enum_changes_behaviour_where_one_variant_can_take_from_another() {
    let (number, text) = (
        || ("number", TypeDef::of::<u8>()),
        || ("text", TypeDef::of::<String>()),
    );
    let table = || ("table", TypeDef::from(app([optional("b")])));
    is_wider(untagged([text()]), untagged([text(), table()]));
    finds(
        app([a::<String>()]),
        app([untagged([text(), table()])]),
        &[("a", Compatible)],
    );
    // In a format with types, `1` prefers the number wherever that variant stands.
    both_ways(
        untagged([text()]),
        untagged([text(), number()]),
        Behaviour,
        Breaking,
    );
    both_ways(
        untagged([number(), text()]),
        untagged([("number", TypeDef::of::<u16>()), text()]),
        Behaviour,
        Breaking,
    );
    both_ways(
        untagged([number(), text()]),
        untagged([text(), number()]),
        Behaviour,
        Behaviour,
    );
}

#[test]
fn a_change_in_a_type_that_holds_itself_is_told_once() {
    for holder in [TypeDef::list, TypeDef::map, TypeDef::optional] {
        let node = |weight: KeyDef| {
            let children = KeyDef::new(
                "children",
                TypeDef::optional(holder(TypeDef::named("Node"))),
            );
            app([]).section(
                "root",
                Schema::builder("Node").define(weight).define(children),
            )
        };
        finds(node(a::<u16>()), node(a::<u8>()), &[("root.a", Breaking)]);
    }
}

#[test]
fn the_default_of_a_section_is_compared_key_by_key() {
    let with = |keys: Vec<KeyDef>, port| {
        app([KeyDef::new("db", app(keys)).default_value(Value::from_iter([("a", port)]))])
    };
    finds(
        with(vec![a::<u8>()], "1"),
        with(vec![a::<u8>(), optional("b")], "1"),
        &[("db.b", Compatible)],
    );
    finds(
        with(vec![a::<u8>()], "1"),
        with(vec![a::<u8>()], "2"),
        &[("db.a", Behaviour)],
    );
}

#[test]
fn what_a_loader_adds_is_compared_too() {
    #[derive(ConfigDef)]
    #[allow(dead_code)]
    struct Tool {
        #[config(default = 1)]
        jobs: u8,
    }
    let plain = Tool::loader;
    for (loader, key, there, back) in [
        (
            plain().defaults([("jobs", 2)]),
            "jobs",
            Behaviour,
            Behaviour,
        ),
        (plain().ignore("x.*"), "x.*", Compatible, Breaking),
        (
            plain().unknown_keys(Unknown::Warn),
            "",
            Compatible,
            Breaking,
        ),
        (plain().env_prefix("TOOL"), "", Compatible, Breaking),
        (plain().profile("prod"), "", Behaviour, Breaking),
    ] {
        let (old, new) = (plain().schema(), loader.schema());
        for (diff, impact) in [(old.diff(&new), there), (new.diff(&old), back)] {
            let [change] = diff.changes() else {
                panic!("{diff}")
            };
            assert_eq!((change.key(), change.impact()), (key, impact));
        }
    }
}

#[test]
fn release_notes_put_the_worst_first_and_keep_text_as_text() {
    let old = app([a::<String>().default("x"), optional("gone")]);
    let new = app([a::<String>().default("y"), optional("added")])
        .removed("gone", "Use <b>*added*</b>.\u{1b}");
    let diff = old.build().unwrap().diff(&new.build().unwrap());
    assert_eq!(
        diff.to_string(),
        "Breaking\n  gone: The key is gone. Use <b>*added*</b>.\\u{1b}\n\n\
         Behaviour\n  a: The default changes from `x` to `y`.\n\n\
         Compatible\n  added: The key is new.\n"
    );
    assert_eq!(
        diff.markdown(),
        "### Breaking\n\n- `gone`: The key is gone. Use &lt;b>\\*added\\*&lt;/b>.\\\\u{1b}\n\n\
         ### Behaviour\n\n- `a`: The default changes from `x` to `y`.\n\n\
         ### Compatible\n\n- `added`: The key is new.\n"
    );
}

#[test]
fn removing_a_name_that_a_flattened_map_took_is_breaking() {
    let open = || app([]).flatten(TypeDef::of::<BTreeMap<String, String>>());
    let closed = || open().removed("old", "Leave it out.");
    finds(open(), closed(), &[("old", Breaking)]);
    finds(closed(), closed(), &[]);
}

#[test]
fn a_path_that_starts_elsewhere_gives_another_result() {
    use config_def::RelativePath;
    use std::path::PathBuf;
    both_ways(a::<PathBuf>(), a::<RelativePath>(), Behaviour, Behaviour);
    both_ways(
        a::<Vec<PathBuf>>(),
        a::<Vec<RelativePath>>(),
        Behaviour,
        Behaviour,
    );
}
