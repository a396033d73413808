//! Loads through schemas that are built at run time.

use super::twins::{Service, built};
use config_def::{
    ConfigDef, Deferred, Finish, Input, Invalid, KeyDef, NoControlChars, Output, Schema, Secret,
    Setting, Shape, TypeDef, Value, key,
};

fn problems(schema: &Schema, pairs: &[&str]) -> Vec<(String, String)> {
    let error = schema.loader().key_values(pairs).load().unwrap_err();
    let problems = error.problems().iter();
    problems
        .map(|it| (it.key().unwrap_or("").into(), it.message().into()))
        .collect()
}

#[test]
fn a_built_schema_loads_as_its_derived_twin_does() {
    let valid = "
        wait: 2s
        limit: -1
        log_format: TEXT
        level: verbose
        tags: [b]
        ports: [80, 80, 443]
        weights: {north: 2}
        window: [1, x]
        password: tulip
        extra: {any: [thing]}
        codec: {zstd: 3}
        cache: {type: disk, path: /tmp}
        sink: {kind: files, with: [a]}
        threshold: 5
        menu: {title: top, items: [one, {title: two, items: [three]}]}
        use_tls: yes";
    let invalid = "
        timeout: 2h
        zone: ''
        level: trace
        weights: {north: 0}
        window: [1]
        codec: {zstd: 23}
        cache: {type: disk}
        threshold: some
        menu: {items: [{titel: x}]}
        threads: 2";
    let derived = |text| {
        Service::loader()
            .text("app.yaml", text)
            .args_from(["app", "-vv"])
            .resolve()
    };
    let built = |text| {
        built()
            .loader()
            .text("app.yaml", text)
            .args_from(["app", "-vv"])
            .resolve()
    };
    assert_eq!(
        built(valid).unwrap().explain(),
        derived(valid).unwrap().explain()
    );
    assert_eq!(
        built(valid).unwrap().warnings(),
        derived(valid).unwrap().warnings()
    );
    assert_eq!(
        built(invalid).unwrap_err().to_string(),
        derived(invalid).unwrap_err().to_string()
    );
    assert_eq!(built(invalid).unwrap_err().problems().len(), 12);
}

#[test]
fn closures_see_canonical_text() {
    let is_even = |value: &Value| match value.as_str().unwrap().parse::<u8>().unwrap() % 2 {
        0 => Ok(()),
        _ => Err("Write an even number."),
    };
    let number = |keys: &Value, key: &str| {
        keys.get(key)
            .unwrap()
            .as_str()
            .unwrap()
            .parse::<u8>()
            .unwrap()
    };
    let schema = Schema::builder("Pool")
        .define(KeyDef::of::<u8>("min").default(0).validate(is_even))
        .define(KeyDef::of::<u8>("max").default(8))
        .define(
            KeyDef::of::<Vec<String>>("names")
                .default("")
                .validator(NoControlChars)
                .length(..=3),
        )
        .validate(
            move |keys| match number(keys, "min") <= number(keys, "max") {
                true => Ok(()),
                false => Err("min is more than max."),
            },
        )
        .build()
        .unwrap();
    schema.loader().key_values(["min=0x2"]).load().unwrap();
    assert_eq!(
        problems(&schema, &["min=0x3"]),
        [(
            "min".into(),
            "Invalid value 0x3 for min. Write an even number.".into()
        )]
    );
    assert!(
        problems(&schema, &["min=10"])[0]
            .1
            .contains("min is more than max.")
    );
    assert_eq!(problems(&schema, &["names=a\tb,c,d\te"]).len(), 2);
    assert!(
        schema
            .get("names")
            .unwrap()
            .valid_values()
            .contains("no control characters")
    );
}

#[test]
fn what_a_closure_says_of_a_secret_is_not_shown() {
    let echo = |text: &str| Err::<(), _>(format!("{text} is weak"));
    let schema =
        Schema::builder("App").define(KeyDef::of::<Secret<String>>("pin").validate_each(echo));
    let found = problems(&schema.build().unwrap(), &["pin=tulip"]);
    assert!(
        found.len() == 1 && !found[0].1.contains("tulip"),
        "{found:?}"
    );
}

#[test]
fn a_form_gets_advice_from_closures() {
    let is_sqlite = |keys: &Value| keys.get("engine") == Some(&"sqlite".into());
    let modes = move |keys: &Value| Vec::from_iter(is_sqlite(keys).then(|| "wal".to_owned()));
    let schema = Schema::builder("Database")
        .define(
            KeyDef::of::<String>("engine")
                .one_of(["postgres", "sqlite"])
                .dependents(["mode"]),
        )
        .define(KeyDef::of::<Option<String>>("mode").recommend(modes))
        .define(
            KeyDef::of::<u16>("port")
                .default(5432)
                .visible(move |keys| !is_sqlite(keys)),
        )
        .build()
        .unwrap();
    let form = schema
        .loader()
        .key_values(["engine=sqlite", "port=x"])
        .validate();
    assert_eq!(form.get("mode").unwrap().recommended(), ["wal"]);
    assert!(!form.get("port").unwrap().visible());
    assert!(schema.loader().validate().get("port").unwrap().visible());
}

#[derive(ConfigDef)]
#[config(finish = settle)]
struct Retry {
    #[config(default = 3, validate = |&tries: &u8| if tries == 13 { Err("Unlucky.") } else { Ok(()) })]
    tries: u8,
    #[config(default = true)]
    enabled: bool,
}

fn settle(retry: &mut Retry, finish: &mut Finish<Retry>) {
    retry.enabled &= retry.tries > 0 || finish.is_set(key!(Retry.enabled));
}

#[test]
fn the_code_of_a_derived_schema_runs_wherever_it_stands() {
    let schema = Schema::builder("App")
        .section("read", Retry::schema())
        .flatten(Retry::schema())
        .define(KeyDef::of::<Vec<Retry>>("steps"))
        .define(KeyDef::new("named", TypeDef::map(Retry::schema())))
        .build()
        .unwrap();
    let prefixes = ["read.", "", "steps.0.", "named.a."];
    let loaded = schema
        .loader()
        .key_values(prefixes.map(|it| format!("{it}tries=0")))
        .resolve()
        .unwrap();
    for prefix in prefixes {
        assert!(
            loaded
                .explain()
                .lines()
                .any(|line| line.starts_with(&format!("{prefix}enabled = false"))),
            "{loaded:?}"
        );
    }
    let unlucky = prefixes.map(|it| format!("{it}tries=13"));
    let found = problems(&schema, &unlucky.each_ref().map(|it| &**it));
    assert!(
        found
            .iter()
            .map(|it| it.0.clone())
            .eq(prefixes.map(|it| format!("{it}tries"))),
        "{found:?}"
    );
}

#[test]
fn a_setting_of_the_programs_own_reads_its_text() {
    struct Percent(u8);
    impl Setting for Percent {
        const SHAPE: Shape = Shape::parsed("percentage");
        fn read(input: &mut Input<'_>) -> Result<Self, Invalid> {
            input.parse(|text| text.trim_end_matches('%').parse().map(Self))
        }
        fn write(&self) -> Output {
            Output::text(format_args!("{}%", self.0))
        }
    }
    let shares = KeyDef::new("shares", TypeDef::list(TypeDef::of::<Percent>()));
    let schema = Schema::builder("App").define(shares).build().unwrap();
    assert_eq!(
        schema
            .loader()
            .key_values(["shares=5,6%"])
            .resolve()
            .unwrap()
            .pairs()
            .get("shares"),
        Some("5%,6%")
    );
    assert_eq!(problems(&schema, &["shares=half"]).len(), 1);
    assert_eq!(schema.unchecked_keys(), [""; 0]);
}

#[test]
fn a_deferred_key_takes_any_keys() {
    let schema = Schema::builder("Host")
        .define(KeyDef::of::<Deferred>("plugin"))
        .build()
        .unwrap();
    let host = schema
        .loader()
        .key_values(["plugin.rate=5"])
        .load()
        .unwrap();
    assert_eq!(
        host.get("plugin").and_then(|plugin| plugin.get("rate")),
        Some(&"5".into())
    );
}

#[test]
fn a_default_makes_an_optional_section_present() {
    let tls = TypeDef::optional(Schema::builder("Tls").define(KeyDef::of::<u8>("version")));
    let key = KeyDef::new("tls", tls).default_value(Value::from_iter([("version", "3")]));
    let loader = Schema::builder("App").define(key).build().unwrap().loader();
    assert_eq!(
        loader.resolve().unwrap().pairs().get("tls.version"),
        Some("3")
    );
    assert_eq!(
        loader.key_values(["tls=null"]).load().unwrap().get("tls"),
        None
    );
}

#[test]
fn a_value_and_a_section_of_one_name_are_both_in_the_result() {
    let retries = Schema::builder("Retries").define(KeyDef::of::<u8>("max").default(9));
    let schema = Schema::builder("App")
        .define(KeyDef::of::<u8>("retries").default(3))
        .section("retries", retries);
    let loaded = schema.build().unwrap().loader().load().unwrap();
    assert_eq!(
        loaded,
        Value::from_iter([("retries", "3"), ("retries.max", "9")])
    );
}

#[test]
fn a_struct_that_has_been_loaded_can_still_become_a_section() {
    #[derive(ConfigDef)]
    struct Db {
        host: String,
        user: String,
    }
    let db = Db::loader().text("a.toml", "host = 'h'\nuser = 'u'");
    let db = db.load().unwrap();
    assert_eq!((&*db.host, &*db.user), ("h", "u"));

    let schema = Schema::builder("App").define(KeyDef::of::<Db>("db"));
    let loader = schema.build().unwrap().loader();
    let loader = loader.text("a.toml", "[db]\nhost = 'h'\nuser = 'u'");
    let pairs = loader.resolve().unwrap().pairs();
    assert_eq!(pairs.get("db.host"), Some("h"));
    assert_eq!(pairs.get("db.user"), Some("u"));
}
