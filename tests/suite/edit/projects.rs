//! A project's file takes no secret and no trusted key, and leads nowhere outside its project.

use config_def::{ConfigDef, Discover, Error, Loader, Secret};
use std::fs;
use std::path::PathBuf;

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "LINT")]
struct Settings {
    jobs: Option<u8>,
    name: Option<String>,
    hook: Option<Hook>,
    token: Option<Secret<String>>,
}

#[derive(Debug, ConfigDef)]
struct Hook {
    #[config(trusted)]
    command: Option<String>,
}

/// A home folder, and the projects `shop` and `other` beside it. The tool runs in `shop`.
struct Machine(tempfile::TempDir);

impl Machine {
    fn new() -> Self {
        let machine = Self(tempfile::tempdir().unwrap());
        for folder in ["home/.config/lint", "shop/.git", "other/.git"] {
            fs::create_dir_all(machine.path(folder)).unwrap();
        }
        machine
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn loader(&self) -> Loader<Settings> {
        let places = Discover::new("lint")
            .table("pyproject.toml", "tool.lint")
            .system_folders([self.path("etc")])
            .user_folders([self.path("home/.config/lint")])
            .start(self.path("shop"));
        let loader = Settings::loader().discover(places).includes("include");
        loader
            .references()
            .env_from([("SECRET", "tulip")])
            .on_warning(|_| {})
    }

    /// Sets a key, and gives the new text of the file.
    fn set(&self, name: &str, key: &str, text: &str) -> Result<String, Error> {
        let mut editor = self.loader().edit(self.path(name))?;
        editor.set(key, text)?;
        editor.save()?;
        Ok(fs::read_to_string(self.path(name)).unwrap())
    }
}

#[test]
fn no_file_of_a_project_takes_a_secret_a_trusted_key_or_a_reference() {
    let machine = Machine::new();
    fs::write(machine.path("shop/lint.toml"), "include = 'base.yaml'\n").unwrap();
    fs::write(machine.path("shop/base.yaml"), "").unwrap();
    let names = [
        "shop/lint.toml",
        "shop/base.yaml",
        "shop/.env",
        "other/.lint.json",
        "other/pyproject.toml",
    ];
    for name in names {
        let refusal = |key, text| machine.set(name, key, text).unwrap_err().to_string();
        assert!(
            refusal("token", "tulip").contains("It is a secret"),
            "{name}"
        );
        assert!(
            refusal("hook.command", "rm").contains("may not set this key"),
            "{name}"
        );
        assert!(
            refusal("hook", r#"{"command": "rm"}"#).contains("may not set this key"),
            "{name}"
        );
        assert!(
            machine.set(name, "jobs", "2").unwrap().contains('2'),
            "{name}"
        );
    }
    assert!(
        machine
            .set("shop/lint.toml", "name", "${env:SECRET}")
            .is_err()
    );
}

#[test]
fn the_users_file_takes_them_all() {
    let (machine, name) = (Machine::new(), "home/.config/lint/config.toml");
    machine.set(name, "token", "tulip").unwrap();
    machine.set(name, "name", "${env:SECRET}").unwrap();
    machine.set(name, "hook.command", "make").unwrap();
    let settings = machine.loader().load().unwrap();
    assert_eq!(settings.token.unwrap().expose(), "tulip");
    assert_eq!(settings.name.unwrap(), "tulip");
    assert_eq!(settings.hook.unwrap().command.unwrap(), "make");
}

#[test]
fn a_trusted_key_can_be_removed_from_a_project() {
    let machine = Machine::new();
    fs::write(
        machine.path("shop/lint.toml"),
        "jobs = 1\nhook.command = 'rm'\n",
    )
    .unwrap();
    let mut editor = machine
        .loader()
        .edit(machine.path("shop/lint.toml"))
        .unwrap();
    editor.unset("hook.command").unwrap();
    editor.save().unwrap();
    assert_eq!(machine.loader().load().unwrap().jobs, Some(1));
}

#[test]
fn a_shared_file_is_edited_in_the_table_that_discovery_reads() {
    let machine = Machine::new();
    fs::write(
        machine.path("shop/pyproject.toml"),
        "[project]\nname = 'shop'\n",
    )
    .unwrap();
    assert_eq!(
        machine.set("shop/pyproject.toml", "name", "a").unwrap(),
        "[project]\nname = 'shop'\n\n[tool.lint]\nname = \"a\"\n"
    );
}

#[test]
fn the_includes_of_a_file_can_be_edited_and_are_followed_for_the_check() {
    let (machine, name) = (Machine::new(), "shop/lint.toml");
    fs::write(machine.path("shop/a.toml"), "").unwrap();
    fs::write(machine.path("shop/b.toml"), "").unwrap();
    assert!(machine.set(name, "include", "absent.toml").is_err());
    assert_eq!(
        machine.set(name, "include", "a.toml").unwrap(),
        "include = \"a.toml\"\n"
    );
    assert_eq!(
        machine.set(name, "include.1", "b.toml").unwrap(),
        "include = [\"a.toml\", \"b.toml\"]\n"
    );
}

#[test]
#[cfg(unix)]
fn a_link_is_followed_within_the_project_and_never_out_of_it() {
    use std::os::unix::fs::symlink;
    for target in ["../home/.config/lint/config.toml", "../home/.profile"] {
        let machine = Machine::new();
        fs::write(machine.path("home/.config/lint/config.toml"), "").unwrap();
        symlink(target, machine.path("shop/lint.toml")).unwrap();
        let report = machine
            .set("shop/lint.toml", "jobs", "2")
            .unwrap_err()
            .to_string();
        assert!(report.contains("outside that project"), "{report}");
        assert!(
            fs::read(machine.path("shop/lint.toml"))
                .unwrap_or_default()
                .is_empty()
        );
    }
    let machine = Machine::new();
    symlink("settings/lint.toml", machine.path("shop/lint.toml")).unwrap();
    assert_eq!(
        machine.set("shop/lint.toml", "jobs", "2").unwrap(),
        "jobs = 2\n"
    );
    assert!(machine.path("shop/settings/lint.toml").is_file());
}

#[cfg(unix)]
#[test]
fn the_config_command_does_not_pick_a_file_that_a_load_refuses_for_its_owner() {
    use clap::FromArgMatches;
    let machine = Machine::new();
    let path = machine.path("shop/lint.toml");
    fs::write(&path, "jobs = 1\n").unwrap();
    // Only root can give a file away.
    if std::os::unix::fs::chown(&path, Some(54321), None).is_err() {
        return;
    }
    let loader = machine.loader();
    let matches = (loader.config_command()).get_matches_from(["config", "set", "jobs", "2"]);
    let command = config_def::ConfigCommand::from_arg_matches(&matches).unwrap();
    assert_eq!(command.run(&loader), 2.into());
    assert_eq!(fs::read_to_string(path).unwrap(), "jobs = 1\n");
}
