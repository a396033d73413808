//! Text for a list in variables and pairs, and what the command line adds to files.

use super::support::*;
use config_def::{ConfigDef, Layer, with};
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    #[config(default, flag)]
    groups: Vec<String>,
    #[config(default)]
    folders: Vec<PathBuf>,
    #[config(default)]
    routes: BTreeMap<String, Vec<String>>,
    #[config(default = ["base"], merge = append, flag)]
    plugins: Vec<String>,
    #[config(default, with = with::Parse)]
    skip: Vec<String>,
    #[config(with = with::Parse)]
    prefix: Option<String>,
    workers: Option<u8>,
}

#[test]
fn nothing_is_split_inside_balanced_brackets() {
    for (text, right) in [
        ("src/*.{rs,toml}", &["src/*.{rs,toml}"][..]),
        ("[::1],[::2]", &["[::1]", "[::2]"]),
        ("f(a,[b,c]),d", &["f(a,[b,c])", "d"]),
    ] {
        let mut loaders = as_typed(&App::loader(), &[("groups", text), ("routes.a", text)]);
        loaders.push(App::loader().args_from([
            "app",
            "--groups",
            text,
            "--set",
            &format!("routes.a={text}"),
        ]));
        for loader in loaders {
            let app = clean(loader);
            assert_eq!(app.groups, right);
            assert_eq!(app.routes["a"], right);
        }
    }
    for loader in as_typed(&App::loader(), &[("groups", "[a,b]")]) {
        refused(loader, &["JSON array"]);
    }
}

#[test]
fn an_escaped_comma_warns_except_among_paths() {
    let text = r"cn=staff\,dc=example";
    let mut loaders = as_typed(&App::loader(), &[("groups", text)]);
    loaders.extend([
        App::loader().args_from(["app", "--groups", text]),
        App::loader().text("a.toml", format!("groups = '{text}'")),
        App::loader().text("a.ini", format!("groups = {text}")),
        App::loader().text("a.yaml", format!("groups: {text}")),
    ]);
    for loader in loaders {
        assert_eq!(
            warned(loader, &["JSON array"]).groups,
            [r"cn=staff\", "dc=example"]
        );
    }
    for loader in as_typed(
        &App::loader(),
        &[("folders", r"C:\,D:\"), ("groups", r#"["a\\,b"]"#)],
    ) {
        let app = clean(loader);
        assert_eq!((app.folders.len(), &*app.groups[0]), (2, r"a\,b"));
    }
}

#[test]
fn quoted_text_reaches_a_parser_with_its_spaces() {
    for (name, text) in [
        ("a.toml", "skip = [\"^z \", '^ ']\nprefix = ' > '"),
        ("a.json", r#"{"skip": ["^z ", "^ "], "prefix": " > "}"#),
        ("a.yaml", "skip: ['^z ', \"^ \"]\nprefix: ' > '"),
        ("a.ini", "skip = [\"^z \", \"^ \"]\nprefix = \" > \""),
        ("a.properties", "skip=[\"^z \", \"^ \"]\nprefix=\\ >\\ "),
        (".env", "APP_SKIP=[\"^z \", \"^ \"]\nAPP_PREFIX=' > '"),
    ] {
        let app = clean(App::loader().text(name, text));
        assert_eq!(app.skip, ["^z ", "^ "], "{name}");
        assert_eq!(app.prefix.as_deref(), Some(" > "), "{name}");
        let again = clean(App::loader().pairs(Layer::File, app.pairs()));
        assert_eq!((&again.skip, &again.prefix), (&app.skip, &app.prefix));
    }
    assert_eq!(
        clean(App::loader().text("a.toml", "prefix = ' '"))
            .prefix
            .as_deref(),
        Some(" ")
    );
}

#[test]
fn each_repeated_set_adds_to_a_list_that_appends() {
    let pairs = [
        ("plugins", "a"),
        ("groups", "a"),
        ("plugins", "b,c"),
        ("groups", "b"),
        ("plugins", "a"),
    ];
    for loader in as_pairs(&yaml::<App>(&["plugins: [file]"]), &pairs) {
        let app = clean(loader);
        assert_eq!(app.plugins, ["base", "file", "a", "b", "c", "a"]);
        assert_eq!(app.groups, ["b"]);
    }
    let arguments = [
        "app",
        "--plugins",
        "c",
        "--set",
        "plugins=a",
        "--plugins",
        "d",
        "--set",
        "plugins=b",
    ];
    assert_eq!(
        clean(App::loader().args_from(arguments)).plugins,
        ["base", "a", "b", "c", "d"]
    );
}

#[test]
fn a_file_from_config_beats_the_profiles_of_other_files() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let base = App::loader()
        .includes("include")
        .profile("prod")
        .text("a.toml", "workers = 1\n[profiles.prod]\nworkers = 2");
    std::fs::write(path("inner.toml"), "workers = 5").unwrap();
    for (text, right) in [
        ("", 2),
        ("workers = 3", 3),
        ("workers = 3\n[profiles.prod]\nworkers = 4", 4),
        ("include = 'inner.toml'", 5),
    ] {
        std::fs::write(path("own.toml"), text).unwrap();
        let loader = base
            .clone()
            .args_from(["app", "--config", &path("own.toml")]);
        assert_eq!(clean(loader.clone()).workers, Some(right), "{text}");
        assert_eq!(
            clean(loader.env_from([("APP_WORKERS", "9")])).workers,
            Some(9)
        );
    }
    std::fs::write(path("own.toml"), "[profiles.prod]\nworkers = 4").unwrap();
    let arguments = [
        "app",
        "--config",
        &path("own.toml"),
        "--config",
        &path("inner.toml"),
    ];
    assert_eq!(clean(base.args_from(arguments)).workers, Some(5));
}

#[test]
fn a_yaml_item_that_lacks_the_space_after_its_dash_warns() {
    for text in [
        "groups:\n  -a",
        "groups:\n  -a\n  - b",
        "routes:\n  x:\n    -a\n    -b",
    ] {
        warned(yaml::<App>(&[text]), &["space after the dash"]);
    }
    for text in [
        "groups: -a",
        "groups:\n  - -a",
        "groups:\n  '-a'",
        "groups: |\n  -a",
    ] {
        assert_eq!(clean(yaml::<App>(&[text])).groups, ["-a"]);
    }
}
