//! Kafka's 602 keys, built from their records, against the structs that declare them.

use config_def::{ConfigDef, Error, KeyInfo, Loader, Resolved, Schema};
use config_def_tests::kafka::{Admin, Broker, Consumer, Producer};
use config_def_tests::records::current;
use fastrand::Rng;

const TEXTS: &[&str] = &[
    "",
    " ",
    "0",
    "1",
    "-1",
    "-2",
    "9",
    "10",
    "1_000",
    "0x10",
    "0.75",
    "1e3",
    "32768",
    "2147483648",
    "true",
    "OFF",
    "null",
    "none",
    "all",
    "ssl",
    "3.9",
    "a:1",
    "a:1, b",
    "1@a:1,2@b:2",
    "[\"x,y\"]",
    "a\tb",
    "https://ann:tulip@example.com",
];

/// A text that the key takes, or any text.
fn value(random: &mut Rng, key: &KeyInfo, should_be_valid: bool) -> String {
    let choices = key.choices();
    let valid = random
        .choice(&choices)
        .map(|choice| choice.name())
        .or(key.default());
    let any = *random.choice(TEXTS).unwrap();
    valid.filter(|_| should_be_valid).unwrap_or(any).into()
}

/// Adds a file, variables and pairs. `seed` decides on them all.
fn with_sources<T: ConfigDef>(loader: Loader<T>, keys: &[KeyInfo], seed: u64) -> Loader<T> {
    let random = &mut Rng::with_seed(seed);
    let has_mistakes = random.bool();
    let mut layers = [Vec::new(), Vec::new(), Vec::new()];
    for key in keys {
        // The rules across these keys are code that the records do not have.
        let has_finish = [
            "acks",
            "idempotence",
            "transactional",
            "retries",
            "in.flight",
            "reconnect",
            "protocol",
        ]
        .iter()
        .any(|word| key.name().contains(word));
        let is_given = if key.is_required() {
            !has_mistakes || random.bool()
        } else {
            random.usize(..keys.len()) < 8
        };
        if !is_given || (has_finish && keys.iter().any(|it| it.name() == "acks")) {
            continue;
        }
        for _ in 0..random.usize(1..3) {
            let mut name = key.name().to_owned();
            if has_mistakes && random.u8(..8) == 0 {
                name.remove(random.usize(..name.len()));
            }
            let should_be_valid = !has_mistakes || random.bool();
            layers[random.usize(..3)].push((name, value(random, key, should_be_valid)));
        }
    }
    let [file, variables, pairs] = layers;
    let variables = variables.into_iter().map(|(key, text)| {
        (
            format!("KAFKA_{}", key.replace('.', "_").to_uppercase()),
            text,
        )
    });
    let loader = match random.bool() {
        true => loader.text(
            "kafka.properties",
            String::from_iter(file.iter().map(|(key, text)| format!("{key}={text}\n"))),
        ),
        false => loader.text(
            "kafka.json",
            format!("{:#}", serde_json::Value::from_iter(file)),
        ),
    };
    let pairs = pairs.iter().map(|(key, text)| format!("{key}={text}"));
    loader
        .env_prefix("KAFKA")
        .env_from(Vec::from_iter(variables))
        .key_values(pairs)
}

/// All that a load gives, as text.
fn outcome<T>(loaded: Result<Resolved<T>, Error>) -> Result<String, String> {
    let resolved = loaded.map_err(|error| error.to_string())?;
    let pairs = Vec::from_iter(resolved.pairs());
    Ok(format!(
        "{pairs:#?}\n{}\n{:?}",
        resolved.explain(),
        resolved.warnings()
    ))
}

/// `settled` holds the pairs that keep the struct's `finish` function from changing anything.
fn compare<T: ConfigDef>(name: &str, settled: &[&str]) -> usize {
    let derived = T::schema();
    let built: Schema = current(name, &derived).build().unwrap();
    let mut loaded = 0;
    for seed in 0..100 {
        let of_struct =
            outcome(with_sources(T::loader().key_values(settled), derived.keys(), seed).resolve());
        let of_records = outcome(
            with_sources(built.loader().key_values(settled), derived.keys(), seed).resolve(),
        );
        assert_eq!(of_records, of_struct, "{name}, seed {seed}");
        loaded += usize::from(of_struct.is_ok());
    }
    assert!(
        (20..80).contains(&loaded),
        "{loaded} inputs of {name} loaded"
    );
    built.keys().len()
}

#[test]
fn generated_inputs_give_the_same_values_and_reports_as_the_structs() {
    let keys = compare::<Producer>("producer", &["acks=-1"])
        + compare::<Consumer>("consumer", &[])
        + compare::<Admin>("admin", &[])
        + compare::<Broker>("broker", &[]);
    assert_eq!(keys, 602);
}

#[test]
fn the_diff_sees_only_the_code_that_the_records_lack() {
    for (name, derived) in [
        ("consumer", Consumer::schema()),
        ("admin", Admin::schema()),
        ("broker", Broker::schema()),
    ] {
        let builder = current(name, &derived);
        let built = if name == "broker" {
            builder.env_prefix("KAFKA")
        } else {
            builder
        };
        let diff = built.build().unwrap().diff(&derived);
        assert!(diff.is_empty(), "{diff}");
    }
    let diff = current("producer", &Producer::schema())
        .build()
        .unwrap()
        .diff(&Producer::schema());
    assert_eq!(
        diff.to_string(),
        "Behaviour\n  A new `finish` function may change or refuse its values.\n"
    );
}
