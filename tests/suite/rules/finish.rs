//! A struct's `validate` and `finish`.

use super::messages;
use config_def::{ConfigDef, Finish, Layer, ProblemKind, Secret, key};
use std::collections::BTreeMap;

#[derive(ConfigDef)]
#[config(validate = is_ordered, finish = widen)]
struct Pool {
    #[config(default = 1)]
    min: u32,
    #[config(default = 4)]
    max: u32,
}

fn is_ordered(pool: &Pool) -> Result<(), String> {
    match pool.min <= pool.max {
        true => Ok(()),
        false => Err(format!("Make min at most {}.", pool.max)),
    }
}

fn widen(pool: &mut Pool, finish: &mut Finish<Pool>) {
    if pool.min > pool.max && !finish.is_set(key!(Pool.max)) {
        pool.max = pool.min;
        finish.warn(key!(Pool.max), "Raised to min.");
    }
    if pool.max > 100 {
        finish.error(key!(Pool.max), "Use fewer.");
    }
}

#[derive(ConfigDef)]
#[config(finish = add_up)]
struct Service {
    main: Pool,
    spare: Option<Pool>,
    #[config(default)]
    shards: Vec<Pool>,
    #[config(default)]
    tenants: BTreeMap<String, Pool>,
    #[config(default = 0)]
    total: u32,
}

fn add_up(service: &mut Service, finish: &mut Finish<Service>) {
    service.total = service.main.max + service.shards.iter().map(|pool| pool.max).sum::<u32>();
    if service.total > 150 {
        finish.error("shards.0.max", "The pools are too large together.");
    }
}

#[test]
fn problems_stand_under_the_full_key() {
    let loader = Service::loader().key_values([
        "main.max=101",
        "spare.max=0",
        "shards.0.min=1",
        "shards.1.max=101",
        "tenants.Acme.max=0",
    ]);
    let error = loader.resolve().unwrap_err();
    let problems = error.problems().iter();
    let found: Vec<_> = problems.map(|p| (p.key().unwrap(), p.message())).collect();
    assert_eq!(
        found,
        [
            ("main.max", "main.max: Use fewer."),
            ("spare", "spare: Make min at most 0."),
            ("shards.1.max", "shards.1.max: Use fewer."),
            ("tenants.Acme", "tenants.Acme: Make min at most 0."),
        ]
    );
    assert!(
        error
            .problems()
            .iter()
            .all(|p| p.kind() == ProblemKind::Rule)
    );
}

#[test]
fn an_outer_finish_can_blame_a_key_of_an_item_at_its_line() {
    let text = "main.max=100\nshards.0.max=60\n";
    let loader = Service::loader().text("app.properties", text);
    let error = loader.resolve().unwrap_err();
    assert_eq!(error.problems()[0].key(), Some("shards.0.max"));
    assert_eq!(error.problems()[0].origin().unwrap().line(), Some(2));
}

#[test]
fn finish_runs_innermost_first_and_its_changes_show() {
    let loader = Service::loader().key_values(["main.min=10", "shards.0.min=20"]);
    let service = loader.resolve().unwrap();
    assert_eq!(service.total, 30);
    let warned: Vec<_> = service
        .warnings()
        .iter()
        .map(|w| w.key().unwrap())
        .collect();
    assert_eq!(warned, ["main.max", "shards.0.max"]);
    assert_eq!(service.origin(key!(Service.main.max)).layer(), Layer::Code);
    let (explained, form) = (service.explain(), loader.validate());
    for (key, value, default) in [
        ("main.max", "10", 4),
        ("shards.0.max", "20", 4),
        ("total", "30", 0),
    ] {
        let lines = format!("{key} = {value} (code: finish)\n    overrides {default} (default)");
        assert!(explained.contains(&lines), "{explained}");
        assert_eq!(service.pairs().get(key), Some(value));
        assert_eq!(form.get(key).unwrap().value(), Some(value));
    }
}

#[test]
fn a_value_equal_to_the_default_is_set_and_a_tools_default_is_not() {
    assert_eq!(
        messages::<Pool>(&["min=5", "max=4"]),
        ["Make min at most 4."]
    );
    let loader = Pool::loader().defaults([("max", "2")]);
    assert_eq!(loader.key_values(["min=5"]).resolve().unwrap().max, 5);
}

#[test]
fn a_struct_with_a_bad_key_is_not_finished_but_its_siblings_are() {
    let found = messages::<Service>(&["main.min=x", "main.max=101", "spare.max=101"]);
    assert_eq!(found.len(), 2, "{found:?}");
    assert!(found[0].starts_with("Invalid value x for main.min."));
    assert_eq!(found[1], "spare.max: Use fewer.");
}

#[test]
fn a_secret_that_finish_copies_or_quotes_stays_hidden() {
    #[derive(ConfigDef)]
    #[config(finish = join)]
    struct Login {
        pin: Secret<String>,
        #[config(default)]
        header: String,
    }
    fn join(login: &mut Login, finish: &mut Finish<Login>) {
        login.header = format!("Basic {}", login.pin.expose());
        finish.warn(key!(Login.header), format!("Made {}.", login.header));
    }
    #[derive(ConfigDef)]
    struct App {
        login: Login,
        port: Option<u16>,
    }
    for port in ["port=1", "port=x"] {
        let loader = App::loader().key_values(["login.pin=hunter2", port]);
        let form = loader.validate();
        assert_eq!(form.get("login.header").unwrap().value(), Some("[hidden]"));
        assert!(!format!("{form:?} {:?}", loader.resolve()).contains("hunter2"));
    }
}

#[test]
fn a_default_of_serde_is_finished_and_validated() {
    #[derive(Debug, Default, serde::Deserialize, ConfigDef)]
    #[config(serde, finish = widen, validate = is_narrow)]
    struct Pool {
        size: u8,
    }
    fn widen(pool: &mut Pool, _: &mut config_def::Finish<'_, Pool>) {
        pool.size += 1;
    }
    fn is_narrow(pool: &Pool) -> Result<(), &'static str> {
        if pool.size < 5 {
            Ok(())
        } else {
            Err("The pool is too wide.")
        }
    }
    fn wide() -> Vec<Pool> {
        vec![Pool { size: 9 }]
    }
    #[derive(Debug, serde::Deserialize, ConfigDef)]
    #[config(serde)]
    struct Pools {
        #[serde(default)]
        main: Pool,
        #[serde(default = "wide")]
        spare: Vec<Pool>,
    }
    let pools = Pools::loader().text("a.toml", "spare = []").load().unwrap();
    assert_eq!((pools.main.size, pools.spare.len()), (1, 0));
    let error = Pools::loader().load().unwrap_err().to_string();
    assert!(error.contains("too wide"), "{error}");
}
