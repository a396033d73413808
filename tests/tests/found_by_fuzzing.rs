//! Inputs that once gave a panic, a hang, a leak or a wrong report.
//!
//! The large ones would take many minutes if the work on them were quadratic.

use config_def::{ConfigDef, Loader};

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    stage: Option<String>,
    #[config(default = ["a", "b"], merge = append)]
    tags: Vec<String>,
    tls: Option<Tls>,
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
