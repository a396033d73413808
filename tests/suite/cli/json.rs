//! `--print-config=json` and `--check-config=json`.

use config_def::{ConfigDef, Error, ErrorKind, Secret};
use serde_json::{Value, json};

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    #[config(default = 80, flag)]
    port: u16,
    #[config(deprecated_alias = "title", secret = false)]
    name: Option<String>,
    password: Option<Secret<String>>,
}

fn run(file: &str, arguments: &str) -> Error {
    let loader = App::loader()
        .text("app.toml", file)
        .env_from([("APP_PASSWORD", "tulip")]);
    loader
        .args_from(["app"].into_iter().chain(arguments.split(' ')))
        .resolve()
        .unwrap_err()
}

fn parsed(answer: &Error) -> Value {
    serde_json::from_str(&answer.to_string()).unwrap()
}

#[test]
fn each_key_has_its_value_its_origin_and_what_it_overrode() {
    let answer = run("port = 81", "--port 82 --print-config=json");
    assert_eq!(answer.kind(), ErrorKind::Output);
    let keys = &parsed(&answer)["keys"];
    let (port, overridden) = (&keys[0], &keys[0]["overrides"]);
    assert_eq!(
        [&port["key"], &port["value"], &port["origin"]["source"]],
        ["port", "82", "--port"]
    );
    let origin =
        json!({"layer": "file", "source": "app.toml", "line": 1, "column": 8, "included_by": null});
    let from_file = json!({"key": "port", "value": "81", "origin": origin, "written_as": null, "fate": "overridden"});
    assert_eq!(overridden[0], from_file);
    assert_eq!(
        [&overridden[1]["value"], &overridden[1]["origin"]["layer"]],
        ["80", "default"]
    );
    assert_eq!(keys[1]["value"], Value::Null);
}

#[test]
fn a_long_value_with_control_characters_arrives_whole() {
    let long = "word ".repeat(200);
    let answer = run(
        &format!("name = \"\\u001b\\\"\\n{long}\""),
        "--print-config=json",
    );
    assert_eq!(
        parsed(&answer)["keys"][1]["value"],
        format!("\u{1b}\"\n{long}")
    );
    assert!(!answer.to_string().contains('\u{1b}'));
}

#[test]
fn secrets_stay_hidden() {
    for file in [
        "password = 'daisy'",
        "password = ['daisy']\npasword = 'daisy'",
    ] {
        let answer = run(file, "--print-config=json").to_string();
        assert!(
            !answer.contains("tulip") && !answer.contains("daisy"),
            "{answer}"
        );
    }
    assert_eq!(
        parsed(&run("", "--print-config=json"))["keys"][2]["value"],
        "[hidden]"
    );
}

#[test]
fn a_valid_configuration_is_ok_and_has_its_warnings() {
    let answer = parsed(&run("title = 'shop'", "--check-config=json"));
    assert_eq!(
        (&answer["ok"], &answer["problems"]),
        (&json!(true), &json!([]))
    );
    assert_eq!(answer["warnings"][0]["severity"], "warning");
    assert_eq!(answer.get("keys"), None);
}

#[test]
fn problems_come_with_their_places_and_still_fail() {
    for flag in ["--check-config=json", "--print-config=JSON"] {
        let error = run("\nprot = 1", &format!("{flag} --bogus"));
        assert_eq!(
            (error.kind(), error.problems().len()),
            (ErrorKind::Invalid, 2)
        );
        let answer = parsed(&error);
        let problems = answer["problems"].as_array().unwrap();
        let typo = problems
            .iter()
            .find(|problem| problem["key"] == "prot")
            .unwrap();
        assert_eq!((&answer["ok"], problems.len()), (&json!(false), 2));
        assert_eq!(
            [&typo["suggestion"], &typo["origin"]["source"]],
            ["port", "app.toml"]
        );
        assert_eq!([&typo["origin"]["line"], &typo["origin"]["column"]], [2, 1]);
    }
}

#[test]
fn the_last_format_wins_and_a_wrong_one_says_what_to_write() {
    let text = run("", "--check-config=json --check-config").to_string();
    assert_eq!(text, "OK: the configuration is valid.\n");
    for arguments in ["--print-config=yaml", "--print-config json"] {
        let report = run("", arguments).to_string();
        assert!(report.contains("--print-config=json"), "{report}");
    }
}
