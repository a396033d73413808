//! A YAML key with nothing after it, and `{}`.

use super::support::*;
use config_def::{ConfigDef, Value};
use std::collections::BTreeMap;

#[derive(Debug, PartialEq, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    #[config(default)]
    steps: BTreeMap<String, Step>,
    #[config(default)]
    volumes: BTreeMap<String, Option<Step>>,
    #[config(default)]
    hosts: BTreeMap<String, Host>,
    #[config(default)]
    limits: BTreeMap<String, u32>,
    #[config(default)]
    passed: BTreeMap<String, Option<String>>,
    #[config(default)]
    routes: BTreeMap<String, Vec<String>>,
    #[config(default)]
    quotas: BTreeMap<String, BTreeMap<String, u32>>,
    #[config(default, merge = replace)]
    weights: BTreeMap<String, u32>,
    extra: Option<Value>,
    cache: Option<Step>,
    proxy: Option<Host>,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Step {
    #[config(default = 8)]
    size: u32,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Host {
    port: u16,
}

#[test]
fn in_a_map_it_is_an_entry() {
    let app = clean(yaml::<App>(&["
steps:
  batch:
  retry/2.x:
  last:
    size: 2
volumes:
  data:
passed:
  TERM:
quotas:
  red:
extra:
  batch:
  inner:
    grpc:
"]));
    assert_eq!(
        below(&app, "steps"),
        "batch.size=8 last.size=2 retry/2.x.size=8"
    );
    assert_eq!((&app.volumes["data"], &app.passed["TERM"]), (&None, &None));
    assert!(app.quotas["red"].is_empty());
    let inner = Value::Map([("grpc".into(), Value::Null)].into());
    let right = Value::Map([("batch".into(), Value::Null), ("inner".into(), inner)].into());
    assert_eq!(app.extra, Some(right));
    assert_eq!(app.origin("steps.batch").unwrap().line(), Some(3));
    assert!(app.explain().contains("volumes.data"), "{}", app.explain());
}

#[test]
fn an_entry_that_needs_a_key_lacks_it() {
    refused(
        yaml::<App>(&["hosts:\n  edge:\n"]),
        &["hosts.edge.port is required"],
    );
}

#[test]
fn it_never_erases_a_weaker_entry() {
    let weaker = "steps: {a: {size: 1}}\nvolumes: {a: {size: 1}}\npassed: {a: x}\nquotas: {a: {b: 1}}\n\
                  extra: {a: {b: 1}, c: x, d: [1]}\nlimits: {a: 1}\nroutes: {a: [x]}\nweights: {a: 1}";
    let right = clean(yaml::<App>(&[weaker])).into_inner();
    let bare = "steps:\n  a:\nvolumes:\n  a:\npassed:\n  a:\nquotas:\n  a:\nextra:\n  a:\n  c:\n  d:\nlimits:\nweights:";
    assert_eq!(*clean(yaml::<App>(&[weaker, bare])), right);
    assert_eq!(
        *warned(
            yaml::<App>(&[weaker, "weights:\n  b:"]),
            &["weights.b has nothing"]
        ),
        right
    );
    let plain = yaml::<App>(&[weaker, "limits:\n  a:\nroutes:\n  a:\n"]);
    assert_eq!(
        *warned(plain, &["limits.a has nothing", "routes.a has nothing"]),
        right
    );
}

#[test]
fn a_stronger_source_fills_it() {
    let base = yaml::<App>(&["steps:\n  Batch:\nextra:\n  Batch:\n"]);
    for loader in as_variables(
        &base,
        &[("steps.batch.size", "1"), ("extra.batch.size", "2")],
    ) {
        let app = clean(loader);
        assert_eq!(
            [below(&app, "steps"), below(&app, "extra")],
            ["Batch.size=1", "Batch.size=2"]
        );
    }
}

#[test]
fn for_a_plain_value_it_sets_nothing_and_warns() {
    let app = warned(
        yaml::<App>(&["limits:\n  a:\n  b: 2"]),
        &["limits.a has nothing after it"],
    );
    assert_eq!(below(&app, "limits"), "b=2");
    warned(
        yaml::<App>(&["quotas:\n  red:\n    jobs:\n"]),
        &["quotas.red.jobs has nothing"],
    );
}

#[test]
fn inside_braces_a_lost_space_or_a_stray_comma_is_an_error() {
    refused(yaml::<App>(&["limits: {a:1, b:2}"]), &["needs a space"; 2]);
    for key in ["limits", "passed", "routes", "extra"] {
        refused(
            yaml::<App>(&[&format!("{key}: {{a:1}}")]),
            &["needs a space"],
        );
        refused(
            yaml::<App>(&[&format!("{key}: {{a: 1,000}}")]),
            &["needs quotes"],
        );
    }
    refused(yaml::<App>(&["passed: {a: x,y}"]), &["needs quotes"]);
    refused(
        yaml::<App>(&["steps: {a: {size: 1}, b:2}"]),
        &["needs a space"],
    );
}

#[test]
fn names_alone_in_braces_are_entries() {
    let app = clean(yaml::<App>(&[
        "steps: {a, b: , 'c:1': }\npassed: {A: x, B: }\nvolumes: {80, 443}",
    ]));
    assert_eq!(below(&app, "steps"), "a.size=8 b.size=8 c:1.size=8");
    assert_eq!((app.passed.len(), app.volumes.len()), (2, 2));
}

#[test]
fn an_optional_section_stays_off_and_warns_if_it_needs_no_key() {
    assert_eq!(
        warned(yaml::<App>(&["cache:"]), &["Write {} after it"]).cache,
        None
    );
    assert_eq!(
        clean(yaml::<App>(&["cache: {}"])).cache,
        Some(Step { size: 8 })
    );
    assert_eq!(clean(yaml::<App>(&["cache: null"])).cache, None);
    assert_eq!(clean(yaml::<App>(&["proxy:"])).proxy, None);
}

#[test]
fn it_does_not_warn_of_a_section_that_another_source_decides() {
    for texts in [
        ["cache: {size: 1}", "cache:"],
        ["cache:", "cache: {size: 1}"],
    ] {
        assert_eq!(clean(yaml::<App>(&texts)).cache, Some(Step { size: 1 }));
    }
    assert_eq!(clean(yaml::<App>(&["cache:", "cache: null"])).cache, None);
}

#[test]
fn empty_braces_over_weaker_entries_warn_that_they_stay() {
    let base = yaml::<App>(&["limits: {a: 1}\nquotas: {red: {a: 1}}\nextra: {a: 1}"]);
    for key in ["limits", "quotas.red", "extra"] {
        let mut loaders = as_typed(&base, &[(key, "{}")]);
        loaders.extend([
            base.clone().text("b.yaml", format!("{key}: {{}}")),
            base.clone().text("b.toml", format!("{key} = {{ }}")),
            base.clone().text("b.json", format!("{{\"{key}\": {{}}}}")),
        ]);
        for loader in loaders {
            assert_eq!(
                below(&warned(loader, &["entries of weaker sources stay"]), key),
                "a=1"
            );
        }
    }
}

#[test]
fn empty_braces_are_silent_where_they_can_mean_one_thing() {
    assert!(clean(yaml::<App>(&["limits: {}"])).limits.is_empty());
    assert!(
        clean(yaml::<App>(&["weights: {a: 1}", "weights: {}"]))
            .weights
            .is_empty()
    );
    assert_eq!(
        clean(yaml::<App>(&["limits: {}", "limits: {a: 1}"]))
            .limits
            .len(),
        1
    );
    let header = yaml::<App>(&["limits: {a: 1}"]).text("b.toml", "[limits]\n# b = 2");
    assert_eq!(clean(header).limits.len(), 1);
}

#[test]
fn empty_braces_are_neither_a_list_nor_a_single_value() {
    refused(
        yaml::<App>(&["limits: {a: {}}"]),
        &["Expected a single value"],
    );
    refused(
        yaml::<App>(&["routes: {a: [x]}", "routes: {a: {}}"]),
        &["Expected a list"],
    );
}
