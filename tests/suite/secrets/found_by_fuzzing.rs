//! Inputs that once gave a panic, a hang, a leak or a wrong report.
//!
//! The large ones would take many minutes if the work on them were quadratic.

use config_def::{ConfigDef, Finish, Loader};
use std::collections::BTreeMap;

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP", finish = reverse)]
struct App {
    stage: Option<String>,
    #[config(default = ["a", "b"], merge = append)]
    tags: Vec<String>,
    tls: Option<Tls>,
    #[config(default)]
    labels: BTreeMap<String, String>,
    #[config(default)]
    quotas: BTreeMap<String, BTreeMap<String, u32>>,
    #[config(default)]
    ports: BTreeMap<String, Vec<u16>>,
    #[config(default)]
    routes: BTreeMap<String, Vec<Route>>,
}

#[derive(Debug, ConfigDef)]
struct Route {
    #[config(default = 0)]
    port: u16,
    #[config(default)]
    headers: BTreeMap<String, String>,
}

fn reverse(app: &mut App, _: &mut Finish<App>) {
    app.routes.values_mut().for_each(|routes| routes.reverse());
}

#[derive(Debug, ConfigDef)]
struct Tls {
    cert: String,
}

fn properties(text: impl AsRef<str>) -> Loader<App> {
    App::loader().text("app.properties", text)
}

/// The messages of a load that fails.
fn messages(loader: Loader<App>) -> Vec<String> {
    let error = loader.resolve().unwrap_err();
    let problems = error.problems().iter();
    problems.map(|it| it.message().to_owned()).collect()
}

#[test]
fn a_section_may_be_cleared_any_number_of_times() {
    let app = properties("tls=\n".repeat(300_000)).resolve().unwrap();
    assert!(app.tls.is_none());
}

#[test]
fn a_very_long_profile_name_gets_no_suggestion() {
    let name = "a".repeat(200_000);
    let loader = properties(format!("stage={name}\nprofiles.{name}b.tags=c"));
    let error = loader.profile_from("stage").resolve().unwrap_err();
    let [problem] = error.problems() else {
        panic!("{error}")
    };
    assert!(problem.message().starts_with("No file has the profile aaa"));
    assert_eq!(problem.suggestion(), None);
}

#[test]
fn a_broken_file_may_hold_a_profile_with_a_very_long_name() {
    let name = "a".repeat(200_000);
    let broken = format!("{name}{name}b");
    let loader = App::loader().text("app.ini", broken).profile(name + "b");
    let messages = messages(loader);
    assert_eq!(messages.len(), 1);
    assert!(messages[0].starts_with("Cannot read app.ini."));
}

#[test]
fn a_gap_is_told_in_the_indexes_that_the_source_wrote() {
    let messages = messages(properties("tags.0=c\ntags.2=d"));
    assert!(
        messages[0].starts_with("Item 2 of tags leaves a gap: no source gives item 1."),
        "{messages:?}"
    );
}

fn repeat(count: usize, each: impl Fn(usize) -> String) -> String {
    (0..count).map(each).collect()
}

#[test]
fn a_list_in_a_text_cannot_multiply_a_long_name() {
    let name = "a".repeat(100_000);
    let table = |count| {
        let keys = repeat(count, |n| format!(r#""k{n}": 1,"#));
        format!(r#"[{{"headers": {{"{name}": {{{keys}}}}}}}]"#)
    };
    for text in [
        format!("routes.a={}", table(50_000)),
        format!("routes.{name}=[{}]", "{},".repeat(50_000)),
        // Each of these is within the limit on its own.
        repeat(2, |n| format!("routes.r{n}={}\n", table(400))),
    ] {
        let messages = messages(properties(text));
        assert_eq!(messages.len(), 1);
        assert!(messages[0].ends_with("Give the tables shorter names."));
    }
}

#[test]
fn what_finish_changes_is_hidden_among_too_many_secrets_to_search() {
    for (labels, shown) in [(1000, "2"), (1001, "[hidden]")] {
        let labels = repeat(labels, |n| format!("labels.k{n}=v{n}\n"));
        let app = properties(labels + "routes.a.0.port=1\nroutes.a.1.port=2");
        let explained = app.resolve().unwrap().explain();
        assert!(explained.contains(&format!("routes.a.0.port = {shown} (")));
    }
}

#[test]
fn a_password_that_lands_in_a_map_of_numbers_is_hidden() {
    for (name, text) in [
        ("app.properties", "quotas.a..0password=tulip"),
        ("app.ini", "[quotas.a]\npassword = tulip"),
        ("app.yaml", "ports:\n  api_key: tulip"),
        ("app.env", "APP_PORTS_DB_PASSWORD=tulip"),
    ] {
        let error = App::loader().text(name, text).resolve().unwrap_err();
        let report = error.to_string();
        assert!(report.contains("Invalid value [hidden] for "), "{report}");
        assert!(!report.contains("tulip"), "{report}");
    }
    let messages = messages(properties("quotas.a.reads=many"));
    assert!(messages[0].starts_with("Invalid value many for quotas.a.reads."));
}

#[test]
fn an_include_that_runs_into_a_secret_is_not_named() {
    #[derive(Debug, ConfigDef)]
    struct Tool {
        motto: Option<config_def::Secret<String>>,
    }
    assert!(Tool::loader().load().unwrap().motto.is_none());
    let text = "include=base.properties motto=red,tulips";
    let loader = Tool::loader().text("app.properties", text);
    let report = loader.includes("include").load().unwrap_err().to_string();
    assert!(report.contains("This is no include."), "{report}");
    assert!(
        !report.contains("red") && !report.contains("tulips"),
        "{report}"
    );
}
