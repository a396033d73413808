//! Where the name of an entry ends: `__` in variables, brackets in flat keys, and quotes in INI.

use super::support::*;
use config_def::{ConfigDef, Value};
use std::collections::BTreeMap;

#[derive(Debug, PartialEq, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    #[config(default)]
    quotas: BTreeMap<String, BTreeMap<String, u32>>,
    #[config(default)]
    cube: BTreeMap<String, BTreeMap<String, BTreeMap<String, u32>>>,
    #[config(default)]
    levels: BTreeMap<String, String>,
    #[config(default)]
    remotes: BTreeMap<String, Remote>,
    #[config(default)]
    routes: BTreeMap<String, Vec<u8>>,
    extra: Option<Value>,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Remote {
    url: Option<String>,
    #[config(default)]
    headers: BTreeMap<String, String>,
}

/// Asserts that a variable gives what a YAML text does, on top of `weaker`.
#[track_caller]
fn variable_means(weaker: &str, name: &str, right: &str) {
    for loader in as_variables(&yaml::<App>(&[weaker]), &[(name, "4")]) {
        assert_eq!(*clean(loader), *clean(yaml(&[weaker, right])));
    }
}

#[test]
fn two_underscores_divide_the_levels() {
    variable_means(
        "",
        "quotas__team_red__max_jobs",
        "quotas: {team_red: {max_jobs: 4}}",
    );
    variable_means(
        "",
        "quotas_team_red__max_jobs",
        "quotas: {team_red: {max_jobs: 4}}",
    );
    variable_means("", "cube__a_b__c_d__e_f", "cube: {a_b: {c_d: {e_f: 4}}}");
    variable_means("", "extra__a_b__c_d__e", "extra: {a_b: {c_d: {e: 4}}}");
    variable_means("", "extra_a_b", "extra: {a_b: 4}");
    variable_means(
        "",
        "remotes__my_hub__headers__x_id",
        "remotes: {my_hub: {headers: {x_id: 4}}}",
    );
}

#[test]
fn a_name_that_splits_in_one_way_needs_none() {
    variable_means("", "quotas_red_jobs", "quotas: {red: {jobs: 4}}");
    variable_means("", "cube_a_b_c", "cube: {a: {b: {c: 4}}}");
    variable_means(
        "",
        "remotes_my_hub_headers_x_id",
        "remotes: {my_hub: {headers: {x_id: 4}}}",
    );
}

#[test]
fn a_name_that_splits_in_two_ways_is_an_error_that_shows_both() {
    for loader in as_variables(&App::loader(), &[("quotas_team_red_jobs", "4")]) {
        refused(loader.clone(), &["APP_QUOTAS_TEAM__RED_JOBS"]);
        refused(loader, &["APP_QUOTAS_TEAM_RED__JOBS"]);
    }
    refused(App::loader().env_from([("APP_CUBE_A_B_C_D", "4")]), &["__"]);
    refused(
        App::loader().env_from([("APP_CUBE__A__B_C_D", "4")]),
        &["APP_CUBE__A__B__C_D"],
    );
}

#[test]
fn a_weaker_source_settles_the_split() {
    let weaker = "quotas: {Team-Red: {cpus: 1}}\nextra: {Http: {Max-Age: 1}}";
    variable_means(
        weaker,
        "quotas_team_red_max_jobs",
        "quotas: {Team-Red: {max_jobs: 4}}",
    );
    variable_means(
        weaker,
        "quotas__team_red__cpus",
        "quotas: {Team-Red: {cpus: 4}}",
    );
    variable_means(
        weaker,
        "quotas__team__red_cpus",
        "quotas: {team: {red_cpus: 4}}",
    );
    variable_means(weaker, "extra_http_max_age", "extra: {Http: {Max-Age: 4}}");
    variable_means(
        weaker,
        "extra__http__max_age",
        "extra: {Http: {Max-Age: 4}}",
    );
    let both = yaml::<App>(&["quotas: {team: {a: 1}, team_red: {a: 1}}"]);
    refused(
        both.clone().env_from([("APP_QUOTAS_TEAM_RED_JOBS", "4")]),
        &["APP_QUOTAS_TEAM_RED__JOBS"],
    );
    let deeper = "quotas: {team: {a: 1}, team_red: {jobs: 1}}";
    variable_means(
        deeper,
        "quotas_team_red__jobs",
        "quotas: {team_red: {jobs: 4}}",
    );
}

#[test]
fn brackets_hold_one_name() {
    for (key, right) in [
        ("levels[net.shop]", "levels: {net.shop: 4}"),
        ("levels[[a]]", "levels: {'[a]': 4}"),
        ("levels.[net.shop]", "levels: {net.shop: 4}"),
        ("levels[/a[0]b]", "levels: {'/a[0]b': 4}"),
        ("quotas[a.b][c.d]", "quotas: {a.b: {c.d: 4}}"),
        ("quotas[a.b].c", "quotas: {a.b: {c: 4}}"),
        ("quotas.a[c.d]", "quotas: {a: {c.d: 4}}"),
        ("quotas.a.[c.d]", "quotas: {a: {c.d: 4}}"),
        (
            "remotes[a.headers.b].url",
            "remotes: {a.headers.b: {url: 4}}",
        ),
        ("routes[10.0][0]", "routes: {'10.0': [4]}"),
        ("extra[a.b].c", "extra: {a.b: {c: 4}}"),
    ] {
        let right = clean(yaml::<App>(&[right])).into_inner();
        let mut loaders = as_pairs(&App::loader(), &[(key, "4")]);
        loaders.extend(
            ["a.properties", "a.ini"].map(|name| App::loader().text(name, format!("{key}=4"))),
        );
        for loader in loaders {
            let app = clean(loader);
            assert_eq!(*app, right, "{key}");
            assert!(app.origin(key).is_some(), "{key}");
        }
    }
}

#[test]
fn a_name_in_brackets_is_the_entry_that_other_sources_give() {
    let loader = yaml::<App>(&["levels: {net.shop: info, db: warn}"]);
    let app = clean(loader.key_values(["levels[net.shop]=debug", "levels[db]=null"]));
    assert_eq!(below(&app, "levels"), "net.shop=debug");
}

#[test]
fn the_quoted_name_of_an_ini_header_is_one_entry() {
    let ini =
        "[quotas \"b.c\"]\njobs = 4\n[remotes \"x.headers.y\"]\nurl = u\n[extra \"b.c\"]\nd = 1";
    let right = "quotas: {b.c: {jobs: 4}}\nremotes: {x.headers.y: {url: u}}\nextra: {b.c: {d: 1}}";
    assert_eq!(
        *clean(App::loader().text("a.ini", ini)),
        *clean(yaml(&[right]))
    );
}

#[test]
fn a_value_cannot_be_both_a_text_and_a_map_in_one_source() {
    for loader in as_variables(&App::loader(), &[("extra__a", "1"), ("extra__a__b", "2")]) {
        refused(loader, &["extra.a"]);
    }
}

#[test]
fn the_pairs_of_a_map_of_maps_read_back_whatever_dots_its_names_have() {
    #[derive(Debug, PartialEq, ConfigDef)]
    struct Quotas {
        limits: BTreeMap<String, BTreeMap<String, u8>>,
    }
    let text = r#"{"limits": {"a.b": {"c": 1}, "a": {"b.c": 2}}}"#;
    let quotas = Quotas::loader().text("a.json", text).resolve().unwrap();
    assert_eq!(quotas.pairs().get("limits[a.b].c"), Some("1"));
    let again = Quotas::loader().pairs(config_def::Layer::File, quotas.pairs());
    assert_eq!(again.load().unwrap(), *quotas);
}

#[test]
fn only_the_name_of_an_entry_can_change_the_unit_of_its_map() {
    use std::time::Duration;
    #[derive(config_def::ConfigDef)]
    struct Regions {
        timeouts_ms: std::collections::BTreeMap<String, Duration>,
    }
    for name in ["a.toml", "a.properties"] {
        let loader = <Regions as config_def::ConfigDef>::loader();
        let text = "timeouts_ms.us = 5\ntimeouts_ms.idle_secs = 5";
        let regions = loader.text(name, text).resolve().unwrap();
        assert_eq!(regions.timeouts_ms["us"], Duration::from_millis(5));
        assert_eq!(regions.timeouts_ms["idle_secs"], Duration::from_secs(5));
        assert_eq!(regions.pairs().get("timeouts_ms.us"), Some("5"));
        assert_eq!(regions.pairs().get("timeouts_ms.idle_secs"), Some("5"));
    }
}
