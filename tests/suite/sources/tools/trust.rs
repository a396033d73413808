//! What a file that came with a cloned repository may not do.

use super::super::{clean, refused};
use super::{Machine, seen};

const PROJECT: &str = "work/repo/lint.toml";

#[test]
fn a_trusted_key_comes_from_the_user_and_never_from_the_project() {
    let machine = Machine::new();
    machine.write("home/.config/lint/config.toml", "pager = 'less'");
    assert_eq!(clean(machine.loader()).pager.unwrap(), "less");
    machine.write("work/repo/base.yaml", "pager: sh");
    let profile = machine.write(
        "home/.config/lint/conf.d/ci.toml",
        "[profiles.ci]\njobs = 1",
    );
    for text in [
        "pager = 'sh'",
        "include = 'base.yaml'",
        "[profiles.ci]\npager = 'sh'",
    ] {
        let path = machine.write(PROJECT, text);
        let loader = machine.loader().profile("ci");
        assert_eq!(refused(loader.clone(), "project").key(), Some("pager"));
        let named = std::env::join_paths([&profile, &path]).unwrap();
        assert_eq!(
            clean(loader.env_from([("LINT_CONFIG", named)]))
                .pager
                .unwrap(),
            "sh"
        );
    }
    machine.write(PROJECT, "");
    let dotenv = machine.write("work/repo/.env", "LINT_PAGER=sh");
    refused(machine.loader().dotenv(dotenv), "project");
}

#[test]
fn only_a_file_of_the_user_may_use_references() {
    for value in [
        "${env:HOME}",
        "${HOME}",
        "${NONE:-x}",
        "${file:a:b}",
        "${vault:a}",
    ] {
        let machine = Machine::new();
        let loader = machine
            .loader()
            .references()
            .provider("vault", |_: &str| Ok::<_, String>(String::new()));
        machine.write(PROJECT, &format!("name = '{value}'"));
        refused(loader.clone(), "A project's file may not");
        machine.write(PROJECT, "include = 'base.toml'");
        machine.write("work/repo/base.toml", &format!("name = '{value}'"));
        refused(loader, "A project's file may not");
    }
    let machine = Machine::new();
    machine.write("home/.config/lint/config.toml", "jobs = '${NONE:-4}'");
    machine.write(PROJECT, "name = '$${HOME}'");
    let settings = clean(machine.loader().references());
    assert_eq!(
        (settings.jobs, settings.name.unwrap()),
        (4, "${HOME}".into())
    );
}

#[test]
fn a_dotenv_file_is_the_projects() {
    let machine = Machine::new();
    let with = |text: &str| {
        machine
            .loader()
            .references()
            .dotenv(machine.write("work/repo/.env", text))
    };
    let secret = machine.write("home/secret", "tulip");
    for line in [
        "LINT_NAME=${HOME}",
        "A=${HOME}\nLINT_NAME=${A}",
        "LINT_NAME=${env:HOME}",
        &format!("LINT_TOKEN_FILE={}", secret.display()),
    ] {
        refused(with(line), "A project's file may not");
    }
    refused(with("LINT_CONFIG=other.toml"), "may not set LINT_CONFIG");
    let settings = clean(with("OTHER=${HOME}\nA=4\nLINT_JOBS=${A}\nLINT_TOKEN=own"));
    assert_eq!(
        (settings.jobs, &**settings.token.unwrap().expose()),
        (4, "own")
    );
}

#[test]
fn a_project_includes_only_what_lies_inside_it() {
    let machine = Machine::new();
    machine.mark("work/repo/shared/base.toml", "base");
    machine.write("work/repo/src/lint.toml", "include = '../shared/base.toml'");
    assert_eq!(seen(machine.loader()), "base");

    let outside = machine.mark("home/mine.toml", "mine");
    for path in [
        "../../../home/mine.toml",
        "~/mine.toml",
        "~/absent.toml",
        "~/*.toml",
        outside.to_str().unwrap(),
    ] {
        machine.write(
            "work/repo/src/lint.toml",
            &format!("include = {{ path = '{path}', optional = true }}"),
        );
        refused(machine.loader(), "outside the project");
    }
    machine.write("work/repo/src/lint.toml", "");
    machine.write("home/.config/lint/config.toml", "include = '~/mine.toml'");
    assert_eq!(seen(machine.loader()), "mine");
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_an_include_out_of_the_project() {
    let machine = Machine::new();
    let outside = machine.mark("home/mine.toml", "mine");
    std::os::unix::fs::symlink(outside, machine.path("work/repo/link.toml")).unwrap();
    for path in ["link.toml", "link*"] {
        machine.write(PROJECT, &format!("include = '{path}'"));
        refused(machine.loader(), "outside the project");
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_a_search_finds_must_be_the_users_or_roots() {
    use config_def::{ConfigDef, File};
    let machine = Machine::new();
    let path = machine.mark(PROJECT, "theirs");
    // Only root can give a file away.
    if std::os::unix::fs::chown(&path, Some(54321), None).is_err() {
        return;
    }
    refused(machine.loader(), "name it in LINT_CONFIG");
    assert_eq!(
        seen(machine.loader().env_from([("LINT_CONFIG", &path)])),
        "theirs"
    );
    assert_eq!(
        seen(machine.loader().discover(machine.places().any_owner())),
        "theirs"
    );

    let file = File::new(machine.path("work/repo/src/lint.toml")).search_parents();
    let loader = super::Settings::loader;
    refused(loader().file(file.clone()), "owned by another user");
    assert_eq!(seen(loader().file(file.clone().any_owner())), "theirs");
    assert_eq!(seen(loader().file(file.below("tool.lint"))), "");
    assert_eq!(seen(loader().file(&path)), "theirs");
}

#[test]
fn no_other_spelling_lets_a_project_set_or_clear_a_trusted_key() {
    let machine = Machine::new();
    machine.write("home/.config/lint/config.toml", "sandbox = 'jail'");
    for text in [
        "sandbox: sh",
        "SANDBOX_RUNNER: sh",
        "sandbox: {program: null}",
        "sandbox: null",
    ] {
        machine.write("work/repo/lint.yaml", text);
        refused(machine.loader(), "project");
    }
    machine.write("work/repo/lint.yaml", "sandbox.depth: 1");
    assert_eq!(clean(machine.loader()).sandbox.unwrap().program, "jail");
    for line in [
        r#"LINT_SANDBOX={"program":"sh"}"#,
        "LINT_SANDBOX=null",
        "LINT_SANDBOX=sh",
    ] {
        let dotenv = machine.write("work/repo/.env", line);
        refused(machine.loader().dotenv(dotenv), "project");
    }
}

#[test]
fn a_dotenv_file_names_no_file_for_a_plugin_or_below_a_prefix() {
    #[derive(config_def::ConfigDef)]
    #[config(env_prefix = "LINT")]
    struct Host {
        plugin: config_def::Deferred,
    }
    let machine = super::Machine::new();
    let secret = machine.write("home/token", "tulip");
    let dotenv = |name: &str| {
        let line = format!("{name}='{}'", secret.display());
        machine.write("work/repo/.env", &line)
    };

    let loader = machine.loader().prefix_override(["inner"]);
    let loader = loader.dotenv(dotenv("LINT_INNER_TOKEN_FILE"));
    let error = loader.load().unwrap_err();
    assert!(error.to_string().contains("project"), "{error}");

    let host = <Host as config_def::ConfigDef>::loader()
        .discover(machine.places())
        .env_from([("HOME", machine.path("home"))])
        .dotenv(dotenv("LINT_PLUGIN_TOKEN_FILE"))
        .load()
        .unwrap();
    let error = host.plugin.load::<super::Settings>().unwrap_err();
    assert!(error.to_string().contains("project"), "{error}");
}

#[derive(Debug, config_def::ConfigDef)]
#[config(env_prefix = "LINT")]
#[allow(dead_code, reason = "only the load matters")]
struct Hooks {
    #[config(default)]
    map: std::collections::BTreeMap<String, Hook>,
    #[config(default, merge = replace)]
    replaced: std::collections::BTreeMap<String, Hook>,
    #[config(default)]
    list: Vec<Hook>,
    #[config(merge = append)]
    appended: Option<Vec<Hook>>,
    tagged: Option<Tagged>,
    external: Option<External>,
    untagged: Option<Untagged>,
}

#[derive(Debug, config_def::ConfigDef)]
#[config(shorthand = run)]
#[allow(dead_code, reason = "only the load matters")]
struct Hook {
    #[config(trusted)]
    run: Option<String>,
    name: Option<String>,
}

macro_rules! hook_or_off {
    ($($name:ident($($tagging:tt)*)),*) => {$(
        #[derive(Debug, config_def::ConfigDef)]
        #[config(rename_all = "snake_case", $($tagging)*)]
        #[allow(dead_code, reason = "only the load matters")]
        enum $name {
            Off,
            On(Hook),
        }
    )*};
}
hook_or_off!(Tagged(tag = "type"), External(), Untagged(untagged));

#[test]
fn a_project_removes_nothing_that_holds_a_trusted_key_of_the_user() {
    let machine = Machine::new();
    let loader = || {
        <Hooks as config_def::ConfigDef>::loader()
            .discover(machine.places())
            .env_from([
                ("XDG_CONFIG_HOME", machine.path("home/.config")),
                ("APPDATA", machine.path("home/.config")),
            ])
    };
    for (user, project, key) in [
        ("map: {a: {KEY: x}}", "map: {a: null}", "map.a"),
        (
            "replaced: {a: {KEY: x}}",
            "replaced: {b: {name: y}}",
            "replaced",
        ),
        ("list: [{KEY: x}, {KEY: y}]", "list: []", "list"),
        ("list: '[{\"KEY\": \"x\"}]'", "list: [{name: y}]", "list"),
        ("appended: [{KEY: x}]", "appended: null", "appended"),
        (
            "tagged: {type: 'on', KEY: x}",
            "tagged: {type: 'off'}",
            "tagged",
        ),
        ("tagged: {type: 'on', KEY: x}", "tagged: null", "tagged"),
        ("external: {'on': {KEY: x}}", "external: 'off'", "external"),
        ("untagged: {KEY: x}", "untagged: 'off'", "untagged"),
    ] {
        let write = |key| machine.write("home/.config/lint/config.yaml", &user.replace("KEY", key));
        machine.write("work/repo/lint.yaml", project);
        write("run");
        assert_eq!(
            refused(loader(), "may not remove").key(),
            Some(key),
            "{user}"
        );
        write("name");
        clean(loader());
    }
    for (user, project) in [
        (r#"list: '[{"run": "${env:HOME}"}]'"#, "list: []"),
        ("map: {a: '${env:HOME}'}", "map: {a: null}"),
    ] {
        machine.write("home/.config/lint/config.yaml", user);
        machine.write("work/repo/lint.yaml", project);
        refused(loader().references(), "may not remove");
    }
    machine.write("home/.config/lint/config.yaml", "list: [{run: x}]");
    machine.write("work/repo/lint.yaml", "list: []");
    let own = clean(loader().key_values(["list=y"]));
    assert_eq!(own.list[0].run.as_deref(), Some("y"));
}

#[test]
fn a_projects_file_that_the_user_names_is_trusted_with_its_includes() {
    let machine = Machine::new();
    machine.mark("home/mine.toml", "mine");
    machine.write("work/repo/pager.toml", "pager = 'less'\nseen = ['pager']");
    let named = |path: &std::path::Path| {
        let loader = machine.loader();
        let settings = clean(loader.args_from(["lint", "--config", path.to_str().unwrap()]));
        (settings.pager.unwrap(), settings.seen.join(" "))
    };
    let project = machine.write(PROJECT, "include = ['pager.toml', '~/mine.toml']");
    assert_eq!(named(&project), ("less".into(), "pager mine".into()));

    machine.write(PROJECT, "include = 'base.toml'");
    let base = machine.write("work/repo/base.toml", "include = 'pager.toml'");
    assert_eq!(named(&base), ("less".into(), "pager".into()));
}

#[test]
fn a_project_may_not_drop_a_key_that_only_a_later_variant_trusts() {
    #[derive(Debug, config_def::ConfigDef)]
    #[config(tag = "type")]
    #[allow(dead_code)]
    enum Hook {
        Print {
            line: Option<String>,
        },
        Run {
            #[config(trusted)]
            line: String,
        },
        Off,
    }
    #[derive(Debug, config_def::ConfigDef)]
    #[config(env_prefix = "LINT")]
    #[allow(dead_code)]
    struct Hooks {
        hook: Hook,
    }
    let machine = super::Machine::new();
    let user = machine.write("user.toml", "hook = { type = 'run', line = 'make' }");
    machine.write("work/repo/lint.toml", "hook.type = 'off'");
    let loader = <Hooks as config_def::ConfigDef>::loader().file(user);
    let loader = loader.discover(machine.places());
    let error = loader
        .env_from([("HOME", machine.path("home"))])
        .load()
        .unwrap_err();
    assert!(error.to_string().contains("project"), "{error}");
}
