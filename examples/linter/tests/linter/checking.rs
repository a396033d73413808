//! `lint check` takes its settings from all the places that people expect.

use super::{Machine, PROJECT_FILE, SYSTEM_FILE, USER_FILE};

#[test]
fn each_place_beats_the_one_before_it() {
    let machine = Machine::new();
    let length = |prefix: &str, flags: &str| {
        let printed = machine
            .ok(&format!("{prefix} lint check --print-config {flags}"))
            .stdout;
        printed.split(' ').nth(2).unwrap().to_owned()
    };
    let places = [
        (SYSTEM_FILE, "line-length = 21", "21"),
        (USER_FILE, "line-length = 22", "22"),
        (
            "home/.config/lint/conf.d/wide.yaml",
            "line-length: 23",
            "23",
        ),
        ("shop/base.json", "{\"line-length\": 24}", "23"),
        (
            "shop/pyproject.toml",
            "[tool.lint]\ninclude = 'base.json'",
            "24",
        ),
        ("shop/src/.lint.toml", "line-length = 25", "25"),
    ];
    for (name, text, expected) in places {
        machine.write(name, text);
        assert_eq!(length("", ""), expected, "{name}");
    }
    assert_eq!(length("LINT_LINE_LENGTH=26", ""), "26");
    assert_eq!(length("LINT_LINE_LENGTH=26", "--line-length 27"), "27");
    assert_eq!(length("LINT_CONFIG=../base.json", ""), "24");
}

#[test]
fn findings_follow_the_settings() {
    let machine = Machine::new();
    machine.write("shop/src/a.txt", "fine\nTODO \n");
    machine.write(PROJECT_FILE, "ignore = ['todo']\nfix = true\n");
    let ran = machine.run("lint check a.txt --no-fix -vv");
    assert_eq!(
        (ran.status, &*ran.stdout),
        (Some(1), "a.txt:2: the line ends in space\n")
    );
    assert_eq!(ran.stderr, "Checking a.txt\nFiles: 1. Findings: 1.\n");
    assert_eq!(machine.ok("lint check a.txt").stdout, "");
    assert_eq!(machine.read("shop/src/a.txt"), "fine\nTODO\n");
}

#[test]
fn only_the_user_decides_which_program_runs() {
    let machine = Machine::new();
    machine.write("shop/src/a.txt", "a \n");
    machine.write(PROJECT_FILE, "after-fix = ['echo', 'ran']\n");
    assert!(
        machine
            .report("lint check a.txt --fix")
            .contains("after-fix")
    );
    machine.ok("lint config unset after-fix --project && lint config set after-fix echo,ran");
    assert_eq!(machine.ok("lint check a.txt --fix").stdout, "ran a.txt\n");
}
