//! `config init`, `set`, `unset`, `edit` and `migrate`.

use super::{Machine, PROJECT_FILE, SYSTEM_FILE, USER_FILE};
use std::os::unix::fs::PermissionsExt;

#[test]
fn a_new_user_creates_a_file_and_sets_keys_in_it() {
    let machine = Machine::new();
    assert!(
        machine
            .ok("lint config init")
            .stderr
            .starts_with("Created shop/lint.toml")
    );
    let template = machine.read(PROJECT_FILE);
    assert_eq!(
        machine.ok("lint config set line-length 80").stderr,
        "Set line-length in shop/lint.toml.\n"
    );
    assert_eq!(
        machine.read(PROJECT_FILE),
        template.replace(
            "#line-length = 100\n",
            "#line-length = 100\nline-length = 80\n"
        )
    );
    assert!(
        machine
            .report("lint config init")
            .contains("exists already")
    );
    machine.ok("lint config unset line-length");
    assert_eq!(machine.read(PROJECT_FILE), template);
}

#[test]
fn a_flag_picks_the_file_and_otherwise_it_is_the_projects_or_the_users() {
    let machine = Machine::new();
    machine.ok("lint config set line-length 21 --system");
    machine.ok("lint config set line-length 22");
    machine.write("shop/pyproject.toml", "[tool.lint] # ours\n");
    machine.ok("lint config set line-length 23");
    machine.ok("lint config set --file other.yaml line-length 24");
    assert_eq!(machine.read(SYSTEM_FILE), "line-length = 21\n");
    assert_eq!(machine.read(USER_FILE), "line-length = 22\n");
    assert_eq!(
        machine.read("shop/pyproject.toml"),
        "[tool.lint] # ours\nline-length = 23\n"
    );
    assert_eq!(machine.read("shop/src/other.yaml"), "line-length: 24\n");
}

#[test]
fn a_secret_comes_from_standard_input_and_goes_in_a_private_file() {
    let machine = Machine::new();
    machine.write(PROJECT_FILE, "");
    machine.ok("lint config set --user fix true");
    let ran = machine.run_with_input("lint config set private-token --stdin", "tulip\n");
    assert_eq!(
        ran.stderr,
        "Set private-token in home/.config/lint/config.toml.\n"
    );
    assert_eq!(
        machine.read(USER_FILE),
        "fix = true\nprivate-token = \"tulip\"\n"
    );
    let mode = machine
        .root
        .join(USER_FILE)
        .metadata()
        .unwrap()
        .permissions()
        .mode();
    assert_eq!(mode & 0o777, 0o600);
    assert!(
        machine
            .report("lint config set private-token --stdin")
            .contains("is empty")
    );
}

#[test]
fn a_wrong_call_changes_nothing_and_shows_no_secret() {
    let machine = Machine::new();
    machine.write(PROJECT_FILE, "fix = true\n");
    let calls = [
        ("line-length 5", "between 20 and 1000"),
        ("line-lenght 80", "did you mean line-length?"),
        ("line-length", "add --stdin"),
        ("private-token red tulip", "in quotes"),
        ("private-token red --tulip", "in quotes"),
        ("private-token=tulip", "after the key"),
        ("private-token tulip --project", "It is a secret"),
        ("after-fix rm --project", "may not set this key"),
    ];
    for (call, advice) in calls {
        let report = machine.report(&format!("lint config set {call}"));
        assert!(
            report.contains(advice) && !report.contains("tulip"),
            "{call}: {report}"
        );
    }
    assert_eq!(machine.read(PROJECT_FILE), "fix = true\n");
    assert!(!machine.root.join(USER_FILE).exists());
}

#[test]
fn set_and_unset_say_when_another_source_gives_the_key() {
    let machine = Machine::new();
    machine.write(PROJECT_FILE, "line-length = 80\n");
    let said = machine.ok("lint config set --user line-length 70").stderr;
    assert!(
        said.contains("still overrides it (file: shop/lint.toml:1:15)"),
        "{said}"
    );
    let said = machine.ok("lint config unset line-length").stderr;
    assert!(
        said.contains("still has a value (file: home/.config/lint/config.toml:1:15)"),
        "{said}"
    );
}

#[test]
fn processes_that_set_keys_at_once_all_succeed() {
    let machine = Machine::new();
    let settings = [
        "line-length 80",
        "fix true",
        "ignore todo",
        "output.format github",
        "output.verbosity 1",
    ];
    let calls = settings.map(|setting| format!("lint config set --project {setting} &"));
    for _ in 0..5 {
        _ = std::fs::remove_file(machine.root.join(PROJECT_FILE));
        machine.ok(&(calls.concat() + " wait"));
        let listed = machine.ok("lint config list --project").stdout;
        assert_eq!(listed.lines().count(), settings.len(), "{listed}");
    }
}

#[test]
fn a_write_that_fails_or_is_killed_halfway_leaves_the_old_file() {
    let machine = Machine::new();
    let text = "# A long comment.\n".repeat(1000);
    machine.write(PROJECT_FILE, &text);
    // Past this limit on file sizes, the system kills a process, or else fails its write.
    let failed = machine.report("trap '' XFSZ; ulimit -f 4; lint config set fix true");
    assert!(failed.contains("Cannot write shop/lint.toml"), "{failed}");
    assert_eq!(
        std::fs::read_dir(machine.root.join("shop"))
            .unwrap()
            .count(),
        3
    );
    let killed = machine.run("ulimit -c 0; ulimit -f 4; exec \"$LINT\" config set fix true");
    assert_eq!(killed.status, None);
    assert_eq!(machine.read(PROJECT_FILE), text);
    machine.ok("lint config set fix true");
}

#[test]
fn edit_saves_a_text_that_loads() {
    let machine = Machine::new();
    machine.write(PROJECT_FILE, "# Ours.\n");
    assert_eq!(
        machine.ok("EDITOR=true lint config edit").stderr,
        "Nothing has changed.\n"
    );
    machine.ok("EDITOR=false VISUAL='echo fix = true >>' lint config edit");
    assert_eq!(machine.read(PROJECT_FILE), "# Ours.\nfix = true\n");
    assert!(
        machine
            .report("EDITOR=false lint config edit")
            .contains("nothing is saved")
    );
}

#[test]
fn edit_keeps_a_text_with_a_mistake_apart_from_the_file() {
    let machine = Machine::new();
    machine.write(PROJECT_FILE, "# Ours.\n");
    let report = machine.report("EDITOR='echo fix = maybe >>' lint config edit");
    assert!(report.contains("shop/lint.toml:2"), "{report}");
    assert_eq!(machine.read(PROJECT_FILE), "# Ours.\n");
    let (_, copy) = report.rsplit_once("Your text is in ").unwrap();
    assert_eq!(
        machine.read(copy.trim_end_matches(['.', '\n'])),
        "# Ours.\nfix = maybe\n"
    );
}

#[test]
fn edit_opens_a_file_that_does_not_parse() {
    let machine = Machine::new();
    machine.write(PROJECT_FILE, "fix = [\n");
    assert!(
        machine
            .report("lint config set fix true")
            .contains("shop/lint.toml:")
    );
    machine.ok("EDITOR='echo fix = true >' lint config edit");
    assert_eq!(machine.read(PROJECT_FILE), "fix = true\n");
}

#[test]
fn migrate_shows_the_renamings_and_saves_only_when_told_to() {
    let machine = Machine::new();
    machine.write(USER_FILE, "max-columns = 70 # narrow\n");
    machine.write(PROJECT_FILE, "include = 'base.yaml'\n");
    machine.write("shop/base.yaml", "fix: true\nmax_columns: 80\n");
    let shown = "home/.config/lint/config.toml:1: max-columns -> line-length\n\
                 shop/base.yaml:2: max_columns -> line-length\n";
    let ran = machine.run("lint config migrate");
    assert_eq!((ran.status, &*ran.stdout), (Some(1), shown));
    assert_eq!(machine.read(USER_FILE), "max-columns = 70 # narrow\n");

    assert_eq!(machine.ok("lint config migrate --yes").stdout, shown);
    assert_eq!(machine.read(USER_FILE), "line-length = 70 # narrow\n");
    assert_eq!(
        machine.read("shop/base.yaml"),
        "fix: true\nline-length: 80\n"
    );
    assert_eq!(machine.ok("lint config check").stderr, "");
}
