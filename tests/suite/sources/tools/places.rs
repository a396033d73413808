//! Which files `.discover` finds.

use super::super::{clean, refused, warned};
use super::{Machine, Settings, seen};
use config_def::{ConfigDef, Format, Scope, key};

fn filled() -> Machine {
    let machine = Machine::new();
    machine.mark("etc/lint/config.toml", "system");
    machine.mark("home/.config/lint/config.toml", "user");
    machine.mark("work/repo/lint.toml", "project");
    machine
}

#[test]
fn no_file_need_exist() {
    assert_eq!(seen(Machine::new().loader()), "");
}

#[test]
fn the_project_beats_the_user_who_beats_the_system() {
    let machine = filled();
    assert_eq!(seen(machine.loader()), "system user project");
    machine.write("home/.config/lint/config.toml", "jobs = 1");
    let path = machine.write("work/repo/lint.toml", "jobs = 2");
    let settings = machine.loader().resolve().unwrap();
    assert_eq!(
        settings.origin(key!(Settings.jobs)).to_string(),
        format!("{}:1:8", path.display())
    );
    assert_eq!(
        clean(machine.loader().env_from([("LINT_JOBS", "3")])).jobs,
        3
    );
}

#[cfg(unix)]
#[test]
fn the_xdg_variables_move_the_folders_unless_they_are_relative() {
    let machine = filled();
    machine.mark("xdg/lint/config.toml", "xdg");
    machine.mark("second/lint/config.toml", "second");
    let folders =
        std::env::join_paths(["none", "second", "etc"].map(|name| machine.path(name))).unwrap();
    let variables = [
        ("XDG_CONFIG_HOME", machine.path("xdg").into()),
        ("XDG_CONFIG_DIRS", folders),
    ];
    assert_eq!(
        seen(machine.loader().env_from(variables)),
        "second xdg project"
    );
    for value in ["", "xdg"] {
        assert_eq!(
            seen(machine.loader().env_from([("XDG_CONFIG_HOME", value)])),
            "system user project"
        );
    }
}

#[test]
fn the_nearest_project_file_is_taken_and_none_above_the_repository() {
    let machine = Machine::new();
    machine.mark("work/lint.toml", "outside");
    assert_eq!(seen(machine.loader()), "");
    machine.write("work/repo/.lint.yaml", "seen: [root]");
    assert_eq!(seen(machine.loader()), "root");
    machine.write("work/repo/src/lint.ini", "seen = near");
    assert_eq!(seen(machine.loader()), "near");
    let above = machine.places().start(machine.path("work/repo/src/.."));
    assert_eq!(seen(machine.loader().discover(above)), "root");
}

#[test]
fn conf_d_follows_the_main_file_in_order_of_name_less_the_leftovers() {
    let machine = Machine::new();
    let file = |name: &str| format!("home/.config/lint/conf.d/{name}");
    machine.write(&file("20-b.json"), r#"{"seen": ["b"]}"#);
    machine.mark(&file("10-a.toml"), "a");
    for name in [
        "10-a.toml~",
        "10-a.toml.bak",
        "10-a.toml.dpkg-old",
        "10-a.toml.rpmnew",
        ".#10-a.toml",
        "#10-a.toml#",
        ".10-a.toml.swp",
        "README",
        "old.toml/x.toml",
    ] {
        machine.mark(&file(name), "leftover");
    }
    assert_eq!(seen(machine.loader()), "a b");
    machine.mark("home/.config/lint/config.toml", "main");
    assert_eq!(seen(machine.loader()), "main a b");
    machine.mark(&file("30-c.conf"), "c");
    warned(machine.loader(), "30-c.conf is skipped");
    assert_eq!(
        seen(machine.loader().default_format(Format::Toml)),
        "main a b c"
    );
}

#[test]
fn two_files_for_one_place_are_an_error_that_names_both() {
    for (first, second) in [
        ("etc/lint/config.toml", "etc/lint/config.yml"),
        ("etc/lint/conf.d/a.toml", "etc/lint/conf.d/a.yaml"),
        ("work/repo/lint.toml", "work/repo/lint.json"),
        ("work/repo/lint.toml", "work/repo/.lint.toml"),
    ] {
        let machine = Machine::new();
        let paths = [first, second].map(|name| machine.write(name, ""));
        let problem = refused(machine.loader(), "Remove or rename one");
        for path in paths {
            assert!(
                problem
                    .message()
                    .contains(path.file_name().unwrap().to_str().unwrap())
            );
        }
    }
}

#[test]
fn the_config_variable_replaces_all_three() {
    let machine = filled();
    machine.mark("folder/conf.d/x.toml", "drop-in");
    let paths = [
        machine.mark("a.toml", "a"),
        machine.path("folder"),
        machine.mark("b.toml", "b"),
    ];
    let named = machine
        .loader()
        .env_from([("LINT_CONFIG", std::env::join_paths(paths).unwrap())]);
    assert_eq!(seen(named), "a drop-in b");
    assert_eq!(
        seen(machine.loader().env_from([("LINT_CONFIG", "")])),
        "system user project"
    );
    refused(
        machine
            .loader()
            .env_from([("LINT_CONFIG", machine.path("gone.toml"))]),
        "It does not exist",
    );
}

#[test]
fn no_config_turns_the_places_off_and_config_adds_a_file_on_top() {
    let machine = filled();
    let (top, project) = (
        machine.mark("top.toml", "top"),
        machine.path("work/repo/lint.toml"),
    );
    let run = |arguments: &[&str]| machine.loader().args_from([&["lint"], arguments].concat());
    let top = top.to_str().unwrap();
    assert_eq!(seen(run(&["--config", top])), "system user project top");
    assert_eq!(seen(run(&["--no-config", "--config", top])), "top");
    assert_eq!(
        seen(run(&["--no-config"]).env_from([("LINT_CONFIG", top)])),
        ""
    );
    assert_eq!(
        seen(run(&["--config", project.to_str().unwrap()])),
        "system user project"
    );
    refused(
        Settings::loader().args_from(["lint", "--no-config"]),
        "--no-config",
    );
}

#[test]
fn a_table_of_a_shared_file_can_be_the_project_file() {
    let machine = Machine::new();
    let loader = machine
        .loader()
        .discover(machine.places().table("pyproject.toml", "tool.lint"));
    machine.write(
        "work/repo/src/pyproject.toml",
        "[tool.lint-extra]\nseen = ['other']",
    );
    machine.write(
        "work/repo/pyproject.toml",
        "[project]\nname = 'a'\n[tool.lint]\ninclude = 'base.toml'\nseen = ['shared']",
    );
    machine.mark("work/repo/base.toml", "base");
    assert_eq!(seen(loader.clone()), "base shared");
    assert_eq!(
        loader.location(Scope::Project).unwrap().table(),
        Some("tool.lint")
    );
    machine.mark("work/repo/lint.toml", "own");
    assert_eq!(
        warned(loader.clone(), "pyproject.toml are not read").seen,
        ["own"]
    );
    machine.write("work/repo/src/pyproject.toml", "[tool.lint");
    refused(loader, "pyproject.toml:1");
}

#[test]
fn names_formats_and_folders_can_be_changed() {
    let machine = filled();
    machine.mark("opt/settings.toml", "opt");
    machine.mark("work/repo/.config/lintrc.toml", "rc");
    machine.write("work/repo/.config/lintrc.json", "{}");
    let places = machine
        .places()
        .formats([Format::Toml])
        .project_names([".config/lintrc"])
        .name_in_folder("settings")
        .system_folders([machine.path("opt")])
        .user_folders([""; 0])
        .variable("LINTRC");
    let loader = machine.loader().discover(places);
    assert_eq!(seen(loader.clone()), "opt rc");
    assert_eq!(loader.location(Scope::User), None);
    assert_eq!(
        seen(loader.env_from([("LINTRC", machine.mark("a.toml", "a"))])),
        "a"
    );
}

#[test]
fn the_locations_are_the_files_that_are_read_and_those_to_create() {
    let machine = Machine::new();
    machine.mark("etc/lint/conf.d/a.toml", "a");
    let user = machine.write("home/.config/lint/config.yaml", "include: base.yaml");
    machine.write("home/.config/lint/base.yaml", "broken: [");
    let locations = machine.loader().locations();
    let rows: Vec<_> = locations
        .iter()
        .map(|it| {
            (
                it.scope(),
                it.path().to_owned(),
                it.exists(),
                it.included_by().map(|by| by.source().into()),
            )
        })
        .collect();
    assert_eq!(
        rows,
        [
            (
                Scope::System,
                machine.path("etc/lint/config.toml"),
                false,
                None
            ),
            (
                Scope::System,
                machine.path("etc/lint/conf.d/a.toml"),
                true,
                None
            ),
            (
                Scope::User,
                machine.path("home/.config/lint/base.yaml"),
                true,
                Some(user.clone())
            ),
            (Scope::User, user.clone(), true, None),
            (
                Scope::Project,
                machine.path("work/repo/lint.toml"),
                false,
                None
            ),
        ]
    );
    let turned_off = machine.loader().args_from(["lint", "--no-config"]);
    assert_eq!(turned_off.locations(), []);
    assert_eq!(turned_off.location(Scope::User).unwrap().path(), user);
}

#[test]
fn a_shared_file_that_is_named_is_read_below_its_table() {
    let machine = Machine::new();
    let text = "[project]\nname = 'a'\n[tool.lint]\nseen = ['shared']";
    let path = machine.write("other/pyproject.toml", text);
    let loader = machine
        .loader()
        .discover(machine.places().table("pyproject.toml", "tool.lint"))
        .args_from(["lint", "--config", path.to_str().unwrap()]);
    assert_eq!(seen(loader.clone()), "shared");
    machine.write("other/pyproject.toml", "[project]\nname = 'a'");
    refused(loader, "Unknown key project");
}
