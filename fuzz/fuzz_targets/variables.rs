//! The way from a variable's name to its key. An input is lines of `NAME=value`.

#![no_main]

use config_def::{ConfigDef, Error, Pairs, Resolved};
use config_def_fuzz::schema::App;
use config_def_fuzz::{SECRET, check, folder, pairs};

libfuzzer_sys::fuzz_target!(|input: &str| {
    if check::shows_secret(input) {
        return;
    }
    let variables: Vec<_> = pairs(input).map(folder::variable).collect();
    let weaker = App::loader().text(
        "app.yaml",
        format!(
            "db: {{password: {SECRET}}}\n\
             hosts: [{{name: a}}]\n\
             pools: {{Main-1: {{password: {SECRET}}}, a.b: {{}}, a_b: {{}}}}\n\
             quotas: {{é: {{X: 1}}}}\n\
             client: {{sasl.Mechanism: {SECRET}}}"
        ),
    );
    let all = check::load(&weaker.clone().env_from(variables.clone()));
    let _ = check::load(&weaker.clone().env_prefix("").env_from(variables.clone()));

    // Other programs' variables change nothing.
    let is_ours = |name: &str| name.to_ascii_uppercase().starts_with("APP_") || name == "REGION";
    let ours = variables.iter().filter(|(name, _)| is_ours(name)).cloned();
    assert_eq!(values(all), values(weaker.env_from(ours).resolve()));

    if let Some((name, _)) = variables
        .first()
        .filter(|(name, _)| !folder::may_name_file(name))
    {
        reaches_only_its_key(name);
    }
});

fn values(result: Result<Resolved<App>, Error>) -> Option<Pairs> {
    result.ok().map(|resolved| resolved.pairs())
}

/// A name sets a declared key exactly if it has the prefix and the key's words.
fn reaches_only_its_key(name: &str) {
    let lower = name.to_ascii_lowercase();
    let rest = lower.strip_prefix("app_").unwrap_or_default();
    let words: Vec<_> = rest
        .split(['.', '_', '-'])
        .filter(|word| !word.is_empty())
        .collect();
    let app = App::loader().env_from([(name, "77")]).resolve().ok();
    let app = app.as_deref();
    let is_set = app.is_some_and(|app| app.db.pool_size == 77);
    assert_eq!(is_set, words == ["db", "pool", "size"]);
    let is_set = app.is_some_and(|app| app.client.retries_max == Some(77));
    assert_eq!(is_set, words == ["client", "retries", "max"]);
}
