//! The documents of types that hold themselves, hold each other, or share sections.

use super::documents;
use super::shapes::{Relay, Topic};
use config_def::{ConfigDef, Schema};

fn names(schema: &Schema) -> Vec<(&str, Option<&str>)> {
    let keys = schema.keys().iter();
    keys.map(|key| (key.name(), key.repeats())).collect()
}

#[test]
fn a_type_that_holds_itself_is_listed_once_and_says_where_it_repeats() {
    let expected = [
        ("name", None),
        ("children", None),
        ("children.<n>", Some("")),
    ];
    assert_eq!(names(&Topic::schema()), expected);
    assert!(
        Topic::schema()
            .markdown()
            .contains("It has the same keys as the top level.")
    );

    let schema = Relay::schema();
    assert_eq!(schema.get("filter.not").unwrap().repeats(), Some("filter"));
    assert_eq!(
        schema.get("filter.all.<n>").unwrap().repeats(),
        Some("filter")
    );
}

#[test]
fn a_recursive_type_is_listed_under_each_key_that_has_it() {
    #[derive(ConfigDef)]
    struct Pair {
        left: Topic,
        right: Topic,
    }
    let schema = Pair::schema();
    assert!(schema.get("right.name").unwrap().is_required());
    assert_eq!(
        schema.get("right.children.<n>").unwrap().repeats(),
        Some("right")
    );
}

#[test]
fn variants_that_share_a_recursive_section_each_list_its_keys() {
    #[derive(ConfigDef)]
    struct Group {
        parts: Vec<Test>,
    }
    #[derive(ConfigDef)]
    #[config(tag = "op")]
    enum Test {
        And(Group),
        Or(Group),
    }
    let of_variant = [("parts", None), ("parts.<n>", Some(""))];
    assert_eq!(
        names(&Test::schema()),
        [&[("op", None)], &of_variant[..], &of_variant[..]].concat()
    );
}

#[test]
fn a_type_that_holds_itself_is_a_cycle_of_references_in_the_json_schema() {
    let schema: serde_json::Value = serde_json::from_str(&Relay::schema().json_schema()).unwrap();
    let follow = |from: &serde_json::Value| {
        schema
            .pointer(&from["$ref"].as_str().unwrap()[1..])
            .unwrap()
    };
    // An optional table is either blank text or the table.
    let condition = follow(&follow(&schema["properties"]["filter"])["anyOf"][1]);
    let inner = follow(follow(&condition["properties"]["not"]));
    assert!(std::ptr::eq(condition, inner));
}

#[test]
fn types_that_all_hold_each_other_give_small_documents() {
    macro_rules! knot {
        ($($name:ident)*) => { $(
            #[derive(ConfigDef)]
            struct $name {
                value: u8,
                a: Vec<A>, b: Vec<B>, c: Vec<C>, d: Vec<D>, e: Vec<E>,
                f: Option<Box<F>>, g: Option<Box<G>>, h: Option<Box<H>>, i: Option<Box<I>>, j: Option<Box<J>>,
            }
        )* };
    }
    knot!(A B C D E F G H I J);
    let schema = A::schema();
    let values = schema
        .keys()
        .iter()
        .filter(|key| key.name().ends_with("value"));
    assert_eq!(values.count(), 10);
    for document in documents(&schema) {
        assert!(document.len() < 500_000, "{}", document.len());
    }
}

#[test]
fn sections_that_are_shared_many_times_over_are_listed_once() {
    macro_rules! chain {
        ($last:ident) => {
            #[derive(ConfigDef)]
            struct $last { value: u8 }
        };
        ($name:ident $next:ident $($rest:ident)*) => {
            #[derive(ConfigDef)]
            struct $name { left: Option<Box<$next>>, right: Option<Box<$next>> }
            chain!($next $($rest)*);
        };
    }
    chain!(A B C D E F G H I J K L M N O P Q R S T U V W X Y Z);
    let schema = A::schema();
    assert_eq!(schema.keys().len(), 26);
    assert_eq!(schema.get("right").unwrap().repeats(), Some("left"));
    assert_eq!(W::schema().keys().len(), 8);
    for document in documents(&schema) {
        assert!(document.len() < 2_000_000, "{}", document.len());
    }
}
