//! Types that hold themselves, and sections that nest deeply.

use config_def::{ConfigDef, key};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Debug, PartialEq, ConfigDef)]
#[config(rename_all = "dotted")]
struct Route {
    #[config(default = "/")]
    path_prefix: String,
    #[config(default = [], length = ..=8)]
    children: Vec<Self>,
    fallback: Option<Box<Self>>,
    #[config(default)]
    named: BTreeMap<String, Route>,
    #[config(default = "always")]
    when: Condition,
}

#[derive(Debug, PartialEq, ConfigDef)]
enum Condition {
    Always,
    Not(Box<Self>),
    All(Vec<Condition>),
    Header(String, String),
    Served { by: Arc<Route> },
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Tree<T> {
    value: T,
    #[config(default = [])]
    children: Vec<Tree<T>>,
}

#[test]
fn a_key_goes_through_a_struct_that_holds_itself() {
    let key = key!(Route.fallback.fallback.path_prefix);
    assert_eq!(key.name(), "fallback.fallback.path.prefix");
    assert_eq!(key!(Tree<u8>.children).name(), "children");
}

/// Declares each struct with the next as an optional section, outermost first.
macro_rules! nest {
    ($last:ident) => {
        #[derive(Debug, ConfigDef)]
        struct $last {
            #[config(default = 1)]
            port: u16,
        }
    };
    ($outer:ident $inner:ident $($rest:ident)*) => {
        #[derive(Debug, ConfigDef)]
        struct $outer {
            n: Option<$inner>,
        }
        nest!($inner $($rest)*);
    };
}
nest!(
    L0 L1 L2 L3 L4 L5 L6 L7 L8 L9 L10 L11 L12 L13 L14 L15
    L16 L17 L18 L19 L20 L21 L22 L23 L24 L25 L26 L27 L28 L29 L30
);

#[test]
fn sections_nest_thirty_deep() {
    let pair = format!("{}port=7", "n.".repeat(30));
    let loaded = L0::loader().key_values([pair]).load().unwrap();
    assert!(format!("{loaded:?}").contains("L30 { port: 7 }"));
}
