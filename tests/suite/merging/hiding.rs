//! The exceptions to hiding by name and look, and the names in a secret map.

use super::support::*;
use config_def::{ConfigDef, Loader, Secret};
use std::collections::BTreeMap;

#[derive(ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    #[config(secret = false)]
    public_key: Option<String>,
    #[config(default, secret = false)]
    checksums: BTreeMap<String, String>,
    #[config(default, secret = false)]
    key_ids: Vec<String>,
    auth: Option<Method>,
    #[config(default)]
    auth_order: Vec<Method>,
    #[config(default)]
    auth_by_host: BTreeMap<String, Method>,
    #[config(one_of = ["bcrypt", "argon2"])]
    password: Option<String>,
    #[config(default)]
    users: Secret<BTreeMap<String, String>>,
    #[config(default, secret)]
    rates: BTreeMap<String, u8>,
    #[config(default, secret)]
    grants: BTreeMap<String, Grant>,
    #[config(default, secret)]
    quotas: BTreeMap<String, BTreeMap<String, u8>>,
}

#[derive(ConfigDef)]
enum Method {
    Kerberos,
    Basic,
}

#[derive(ConfigDef)]
struct Grant {
    #[config(alias = "rank")]
    level: u8,
    #[config(default)]
    roles: Vec<String>,
}

/// All that a load and a form print.
fn outputs(loader: &Loader<App>) -> String {
    let loader = loader.clone().warn_overrides();
    let load = match loader.resolve() {
        Ok(app) => {
            let warnings: String = app.warnings().iter().map(ToString::to_string).collect();
            format!("{app:?} {:?} {warnings} {:?}", app.pairs(), app.warnings())
        }
        Err(error) => format!("{error} {error:?}"),
    };
    format!("{load} {:#?}", loader.validate())
}

#[test]
fn secret_false_shows_a_value_whatever_its_name_and_look() {
    let random = "9fK2mQ7xLp0Rw4TnB8zVc3Yh";
    for key in ["public_key", "checksums.a", "key_ids"] {
        let mut loaders = as_typed(&App::loader(), &[(key, random)]);
        loaders.push(yaml(&[&format!("{key}: {random}")]));
        for loader in loaders {
            let app = clean(loader);
            assert!(
                app.explain().contains(&format!("{key} = {random}")),
                "{app:?}"
            );
            assert!(format!("{:?}", app.pairs()).contains(random));
        }
    }
}

#[test]
fn a_name_hides_an_invalid_choice_but_never_a_valid_one() {
    for (key, weaker, valid) in [
        ("auth", "basic", "kerberos"),
        ("auth_order", "basic", "kerberos"),
        ("auth_by_host.a", "basic", "kerberos"),
        ("password", "bcrypt", "argon2"),
    ] {
        let base = yaml::<App>(&[&format!("{key}: {weaker}")]);
        for loader in as_typed(&base, &[(key, valid)]) {
            let dump = clean(loader).explain();
            assert!(dump.contains(&format!("{key} = {valid}")), "{dump}");
            assert!(dump.contains(&format!("overrides {weaker}")), "{dump}");
        }
    }
    for key in ["auth", "password"] {
        for loader in as_typed(&App::loader(), &[(key, "canary")]) {
            assert!(!outputs(&loader).contains("canary"), "{}", outputs(&loader));
        }
    }
}

#[test]
fn the_names_in_a_secret_map_are_in_no_output() {
    let weaker = yaml::<App>(&["users: {canary: a}\nrates: {canary: 1}"]);
    let mut loaders = Vec::new();
    for pair in [
        ("users.canary", "b"),
        ("users.canary", ""),
        ("users.canary", "'b'"),
        ("users.canary", "${env:X}"),
        ("users", "canary=b"),
        ("users", "canary"),
        ("rates.canary", "many"),
        ("rates", r#"{"canary":[1]}"#),
        ("rates", r#"{"canary":1,"canary":2}"#),
        ("grants.canary.level", "1"),
        ("grants.canary.roles", r"a\,b"),
        ("grants.canary.roles.3", "a"),
        ("grants.canary.levle", "1"),
        ("grants.canary", "1"),
        ("quotas.canary.a.b", "1"),
        ("quotas.a.canary", "x"),
    ] {
        loaders.extend(as_typed(&weaker, &[pair]));
        let (key, text) = pair;
        loaders.push(
            weaker
                .clone()
                .text("a.properties", format!("{key}={text}\n{key}={text} # c")),
        );
    }
    for text in [
        "users:\n  canary:\n",
        "users:\n  canary: #abc\n",
        "users:\n  canary: !tag x\n",
        "users: {canary:1}",
        "users: {canary: [a]}",
        "grants:\n  canary:\n",
        "grants: {canary: {level: 1, rank: 2}}",
        "grants: {canary: {level: 1, other: 2}}",
        "rates: {canary: 1, canary: 2}",
    ] {
        loaders.push(weaker.clone().text("a.yaml", text));
    }
    let texts = loaders.iter().map(outputs);
    let leaks: Vec<String> = texts
        .flat_map(|text| text.lines().map(str::to_lowercase).collect::<Vec<_>>())
        .filter(|line| line.contains("canary"))
        .collect();
    assert!(leaks.is_empty(), "{}", leaks.join("\n"));
}

#[test]
fn the_names_in_a_secret_map_are_in_no_notice_of_a_reload() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.yaml");
    std::fs::write(&path, "users: {canary_one: a}").unwrap();
    let live = App::loader().file(&path).watch().unwrap();
    let (sender, notices) = std::sync::mpsc::channel();
    live.on_change(move |changes| _ = sender.send(format!("{changes} {changes:?}")));
    std::fs::write(&path, "users: {canary_two: a}").unwrap();
    live.reload().unwrap();
    let notice = notices.recv().unwrap();
    assert!(
        notice.contains("users") && !notice.contains("canary"),
        "{notice}"
    );
}
