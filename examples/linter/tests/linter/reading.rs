//! `config get`, `list`, `path`, `check` and `docs`.

use super::{Machine, PROJECT_FILE, USER_FILE};

fn machine() -> Machine {
    let machine = Machine::new();
    machine.write(USER_FILE, "line-length = 70\nprivate-token = 'tulip'\n");
    machine.write(PROJECT_FILE, "include = 'base.yaml'\nline-length = 80\n");
    machine.write("shop/base.yaml", "ignore: [todo, long-line]\n");
    machine
}

#[test]
fn get_prints_the_value_that_a_run_would_use_or_that_of_one_file() {
    let machine = machine();
    let get = |rest: &str| machine.ok(&format!("lint config get {rest}")).stdout;
    assert_eq!(get("LINE_LENGTH"), "80\n");
    assert_eq!(get("line-length --user"), "70\n");
    assert_eq!(get("ignore.1"), "long-line\n");
    assert_eq!(
        get("output"),
        "output.format = plain\noutput.verbosity = 0\n"
    );
    assert_eq!(
        machine.ok("LINT_FIX=yes lint config get fix").stdout,
        "true\n"
    );
}

#[test]
fn get_tells_a_key_without_a_value_from_an_unknown_one() {
    let machine = machine();
    let ran = machine.run("lint config get fix --user");
    assert_eq!((ran.status, &*ran.stdout), (Some(1), ""));
    assert!(
        machine
            .report("lint config get line-lenght")
            .contains("did you mean line-length?")
    );
}

#[test]
fn a_secret_shows_only_with_reveal() {
    let machine = machine();
    for line in [
        "get private-token",
        "get private-token --user",
        "list",
        "list --origin",
    ] {
        let ran = machine.ok(&format!("lint config {line}"));
        assert!(
            ran.stdout.contains("[hidden]") && !format!("{ran:?}").contains("tulip"),
            "{ran:?}"
        );
    }
    assert_eq!(
        machine.ok("lint config get private-token --reveal").stdout,
        "tulip\n"
    );
    assert!(
        machine
            .ok("lint config list --reveal")
            .stdout
            .contains("private-token = tulip\n")
    );
}

#[test]
fn list_has_every_value_or_those_of_one_file() {
    let machine = machine();
    let all = machine.ok("lint config list").stdout;
    assert!(
        all.starts_with("line-length = 80\nignore = todo,long-line\nfix = false\n"),
        "{all}"
    );
    let project = machine.ok("lint config list --project").stdout;
    assert_eq!(project, "line-length = 80\nignore = todo,long-line\n");
    let origins = machine.ok("lint config list --origin").stdout;
    assert!(
        origins.contains("overrides 70 (file: home/.config/lint/config.toml:1:15)"),
        "{origins}"
    );
}

#[test]
fn path_shows_each_file_and_what_includes_it() {
    let machine = machine();
    assert_eq!(
        machine.ok("lint config path").stdout,
        "system   etc/lint/config.toml\n\
         user     home/.config/lint/config.toml\n\
         project  shop/base.yaml (included by shop/lint.toml:1:11)\n\
         project  shop/lint.toml\n"
    );
    assert_eq!(
        Machine::new().ok("lint config path --project").stdout,
        "shop/lint.toml\n"
    );
}

#[test]
fn check_reports_every_problem_and_path_still_finds_the_broken_file() {
    let machine = machine();
    assert!(machine.ok("lint config check").stdout.starts_with("OK"));
    machine.write("shop/base.yaml", "ignore: [tood]\nfix: maybe\n");
    let report = machine.report("lint config check");
    assert!(
        report.contains("shop/base.yaml:1") && report.contains("shop/base.yaml:2"),
        "{report}"
    );
    assert!(
        machine
            .ok("lint config path")
            .stdout
            .contains("shop/base.yaml")
    );
}

#[test]
fn docs_prints_the_reference_or_another_document() {
    let machine = Machine::new();
    assert!(
        machine
            .ok("lint config docs")
            .stdout
            .contains("| `line-length` |")
    );
    assert!(
        machine
            .ok("lint config docs yaml")
            .stdout
            .contains("#line-length: 100")
    );
}
