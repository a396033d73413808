//! What `build` refuses.

use config_def::{
    ByteSize, EnumDef, KeyDef, ProblemKind, Schema, SchemaBuilder, TypeDef, VariantDef,
};
use std::collections::BTreeMap;
use std::ops::Bound;
use std::time::Duration;

fn app(keys: impl IntoIterator<Item = KeyDef>) -> SchemaBuilder {
    keys.into_iter()
        .fold(Schema::builder("App"), SchemaBuilder::define)
}

/// Asserts that a builder has one mistake, which is about `key` and whose message holds `words`.
#[track_caller]
fn refuses(builder: SchemaBuilder, key: &str, words: &str) {
    let error = builder.build().unwrap_err();
    let [problem] = error.problems() else {
        panic!("{error}")
    };
    assert_eq!(problem.kind(), ProblemKind::Schema, "{error}");
    assert_eq!(problem.key().unwrap_or(""), key, "{error}");
    assert!(problem.message().contains(words), "{error}");
}

#[test]
fn an_attribute_must_fit_the_type() {
    let (text, number) = (KeyDef::of::<String>("a"), KeyDef::of::<u8>("a"));
    let section = KeyDef::new("a", Schema::builder("Inner"));
    for (key, attribute) in [
        (text.clone().range(1..), "range"),
        (number.clone().length(1..), "length"),
        (KeyDef::of::<bool>("a").one_of(["true"]), "one_of"),
        (text.clone().ignore_case(true), "ignore_case"),
        (number.clone().pattern("[0-9]"), "pattern"),
        (text.clone().exclude(["x"]), "exclude"),
        (number.clone().unit("ms"), "unit"),
        (number.clone().none(0), "none"),
        (
            KeyDef::of::<BTreeMap<String, u8>>("a").merge_append(),
            "merge_append",
        ),
        (KeyDef::of::<Vec<u8>>("a").merge_replace(), "merge_replace"),
        (section.clone().env(), "env"),
        (section.flag(), "flag"),
        (number.bare(1), "bare"),
        (text.flag().count(), "count"),
    ] {
        refuses(app([key]), "a", &format!("`{attribute}` is for"));
    }
    refuses(
        app([KeyDef::flattened(TypeDef::of::<u8>())]),
        "",
        "`flatten` is for",
    );
}

#[test]
#[allow(clippy::reversed_empty_ranges)]
fn a_rule_must_be_one_that_a_value_can_meet() {
    let number = || KeyDef::of::<u8>("a");
    for (key, words) in [
        (number().range(1..=300), "wrong bound"),
        (number().range(9..=1), "is empty"),
        (number().range(..0), "is empty"),
        (
            number().range((Bound::Excluded(1), Bound::Unbounded)),
            "excludes its start",
        ),
        (number().one_of(["1", "many"]), "The choice many"),
        (KeyDef::of::<String>("a").length(2..2), "is empty"),
        (
            KeyDef::of::<String>("a").pattern("(unclosed"),
            "pattern is wrong",
        ),
        (KeyDef::of::<Duration>("a").range(1..), "needs a unit"),
        (
            KeyDef::of::<Duration>("a").unit("fortnight"),
            "not a unit of time",
        ),
        (
            KeyDef::new("a", EnumDef::new("E").variant("on")).exclude(["off"]),
            "off, which is no variant",
        ),
    ] {
        refuses(app([key]), "a", words);
    }
    refuses(
        app([KeyDef::of::<ByteSize>("cache.mb")]),
        "cache.mb",
        "promises a unit",
    );
}

#[test]
fn names_must_not_collide() {
    let key = KeyDef::of::<u8>;
    refuses(
        app([key("pool.size"), key("POOL_SIZE")]),
        "POOL_SIZE",
        "collides with the key pool.size",
    );
    refuses(app([key("a"), key("b").alias("a")]), "a", "collides");
    refuses(
        app([key("db.port")]).section("db", app([key("port")])),
        "db.port",
        "collides",
    );
    refuses(
        app([key("port")]).flatten(app([key("port")])),
        "port",
        "collides",
    );
    refuses(
        app([key("a").short('x'), key("b").short('x')]),
        "b",
        "flag -x is also that of a",
    );
    refuses(
        app([key("a").flag(), key("b").flag_named("a")]),
        "b",
        "flag --a",
    );
    refuses(
        app([key("a").env_named("X"), key("b").env_named("X")]),
        "b",
        "variable X",
    );
    refuses(
        app([key("a"), key("b").env_named("APP_A")]).env_prefix("APP"),
        "b",
        "variable APP_A",
    );
    let tagged = EnumDef::new("E")
        .tag("type")
        .variant(VariantDef::new("x").data(app([key("type")])));
    refuses(app([KeyDef::new("e", tagged)]), "e.type", "the tag type");

    // A value and a section may share a name, and so may the keys of two variants.
    let variants = ["x", "y"].map(|name| VariantDef::new(name).data(app([key("size")])));
    let shared = app([
        key("retries"),
        KeyDef::new("e", EnumDef::new("E").tag("type").variants(variants)),
    ]);
    shared
        .section("retries", app([key("max")]))
        .build()
        .unwrap();
}

#[test]
fn names_must_be_usable_and_known() {
    let key = KeyDef::of::<u8>;
    refuses(app([key("._")]), "._", "A name needs more");
    refuses(app([key("a").alias("--")]), "a", "A name needs more");
    refuses(app([key("a").flag_named("--a")]), "a", "cannot be a flag");
    refuses(
        app([key("a").env_named("A=B")]),
        "a",
        "cannot be a variable",
    );
    refuses(
        app([key("a").dependents(["b"])]),
        "",
        "`dependents` names b",
    );
    refuses(
        app([]).section("s", app([key("a")]).shorthand("b")),
        "s",
        "`shorthand` names b",
    );
    refuses(
        app([KeyDef::new("a", TypeDef::list(TypeDef::named("Nope")))]),
        "a.<n>",
        "the type Nope",
    );
}

#[test]
fn an_enum_must_have_distinct_variants_that_fit_its_tagging() {
    let of = |variants: EnumDef| app([KeyDef::new("e", variants)]);
    refuses(of(EnumDef::new("E")), "e", "no variant");
    refuses(
        of(EnumDef::new("E")
            .variant("a")
            .variant(VariantDef::new("b").alias("a"))),
        "e",
        "written a",
    );
    let number = VariantDef::new("n").data(TypeDef::of::<u8>());
    refuses(
        of(EnumDef::new("E").tag("type").variant(number)),
        "e",
        "must hold a section or a map",
    );
}

#[test]
fn a_type_may_hold_itself_only_where_it_can_end() {
    let itself = || TypeDef::named("App");
    refuses(
        app([KeyDef::new("next", itself())]),
        "next",
        "holds itself without end",
    );
    refuses(
        app([]).flatten(TypeDef::optional(itself())),
        "",
        "holds itself without end",
    );
    let again = EnumDef::new("E")
        .untagged()
        .variant(VariantDef::new("again").data(TypeDef::named("E")));
    refuses(
        app([KeyDef::new("e", again)]),
        "e",
        "holds itself without end",
    );
    for ty in [
        TypeDef::optional(itself()),
        TypeDef::list(itself()),
        TypeDef::map(itself()),
    ] {
        app([KeyDef::new("next", ty)]).build().unwrap();
    }
}

#[test]
fn every_mistake_is_reported_at_once() {
    let builder = app([
        KeyDef::of::<String>("a").range(1..),
        KeyDef::of::<u8>("b").range(..=256),
        KeyDef::of::<u8>("c").merge_append(),
        KeyDef::of::<u8>("C"),
    ]);
    let error = builder.build().unwrap_err();
    let keys: Vec<_> = error
        .problems()
        .iter()
        .filter_map(|problem| problem.key())
        .collect();
    assert_eq!(keys, ["a", "b", "c", "C"]);
}

#[test]
fn a_default_must_be_one_that_a_load_accepts() {
    let number = || KeyDef::of::<u8>("a");
    let inner = app([KeyDef::of::<u8>("port"), KeyDef::of::<u8>("other")]);
    let section = |key: &str| {
        KeyDef::new("a", inner.clone()).default_value([(key, "1")].into_iter().collect())
    };
    for (key, words) in [
        (
            number().default(256),
            "Its default would be refused: Invalid value 256",
        ),
        (number().default(0).range(1..), "at least 1"),
        (
            KeyDef::of::<Vec<String>>("a")
                .default("x,z")
                .one_of(["x", "y"]),
            "Invalid value z",
        ),
        (
            KeyDef::of::<String>("a").default("1").pattern("[a-z]"),
            "Its default",
        ),
        (
            KeyDef::new("a", EnumDef::new("E").variants(["on", "off"]))
                .exclude(["off"])
                .default("off"),
            "Its default",
        ),
        (section("prot"), "Unknown key"),
        (number().example("many"), "Its example"),
        (number().flag().bare(-1), "Its `bare` value"),
    ] {
        refuses(app([key]), "a", words);
    }
    refuses(
        app([KeyDef::new(
            "a",
            TypeDef::list(app([number().default(256)])),
        )]),
        "a.<n>.a",
        "Its default",
    );
    let secret = app([number().secret(true).default("tulip")])
        .build()
        .unwrap_err();
    assert!(!secret.to_string().contains("tulip"), "{secret}");

    // Sources may give the rest of a section, and a reference waits for the load.
    app([section("port")]).build().unwrap();
    app([number().default("${env:A}")]).build().unwrap();
}

#[test]
fn a_key_may_not_be_a_removed_one_or_that_of_a_variant() {
    let port = || KeyDef::of::<u16>("listen.tcp");
    let removed = app([port()]).removed("listen_tcp", "Drop it.");
    refuses(removed, "listen.tcp", "removed key");
    let listen = EnumDef::new("Listen").variant(VariantDef::new("tcp").data(TypeDef::of::<u16>()));
    let both = app([KeyDef::new("listen", listen), port()]);
    refuses(both, "listen.tcp", "collides");
}

#[test]
fn default_doc_needs_a_default() {
    let key = KeyDef::of::<u8>("workers").default_doc("one for each core");
    refuses(app([key]), "workers", "default_doc");
}
