//! The names of the files in a mounted directory, and links that lead nowhere.

use super::{clean, refused, warned, write};
use config_def::{ConfigDef, Loader, ProblemKind, Secret, Unknown, key};
use std::collections::BTreeMap;
use tempfile::TempDir;

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    master_key: Option<Secret<String>>,
    #[config(env = "DATABASE_URL")]
    url: Option<String>,
    #[config(default)]
    tokens: BTreeMap<String, String>,
}

fn mount(names: &[&str]) -> (TempDir, Loader<App>) {
    let folder = tempfile::tempdir().unwrap();
    for name in names {
        write(folder.path(), name, "tulip\n");
    }
    let loader = App::loader().directory(folder.path());
    (folder, loader)
}

#[test]
fn a_file_may_be_named_as_the_variable_of_its_key() {
    let (folder, loader) = mount(&[
        "APP_MASTER_KEY",
        "DATABASE_URL",
        "APP_TOKENS_BOB",
        "APP_OTHER",
    ]);
    let app = loader.resolve().unwrap();
    assert_eq!(app.warnings(), []);
    assert_eq!(app.master_key.as_ref().unwrap().expose(), "tulip");
    assert_eq!(
        (app.url.as_deref(), &*app.tokens["bob"]),
        (Some("tulip"), "tulip")
    );
    let path = folder.path().join("APP_MASTER_KEY");
    assert_eq!(
        app.origin(key!(App.master_key)).source(),
        path.to_str().unwrap()
    );
}

#[test]
fn a_flattened_map_does_not_take_the_variable_of_a_declared_key() {
    #[derive(ConfigDef)]
    #[config(env_prefix = "APP")]
    struct Open {
        name: String,
        #[config(flatten)]
        rest: BTreeMap<String, String>,
    }
    let (folder, _) = mount(&["APP_NAME", "APP_OTHER"]);
    let open = clean(Open::loader().directory(folder.path()));
    assert_eq!(
        (&*open.name, Vec::from_iter(open.rest.keys())),
        ("tulip", vec![&"APP_OTHER".to_owned()])
    );
}

#[test]
fn a_name_one_edit_from_a_key_that_nothing_sets_is_an_error() {
    for (name, right) in [
        ("master-kye", "master_key"),
        ("APP_MASTER_KE", "APP_MASTER_KEY"),
    ] {
        let (_folder, loader) = mount(&[name, "ca.crt"]);
        let problem = refused(loader.clone(), name);
        assert_eq!(
            (problem.kind(), problem.suggestion()),
            (ProblemKind::UnknownKey, Some(right))
        );
        clean(loader.clone().env_from([("APP_MASTER_KEY", "x")]));
        clean(loader.clone().ignore(name));
        warned(loader.unknown_keys(Unknown::Warn), name);
    }
    let (_folder, loader) = mount(&["master_key", "master_key2"]);
    clean(loader);
}

#[cfg(unix)]
#[test]
fn a_dangling_link_warns_where_it_is_optional_and_is_named_where_it_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("app.toml");
    std::os::unix::fs::symlink("gone", &link).unwrap();
    let words = "a link to something that does not exist";
    warned(App::loader().optional_file(&link), words);
    warned(App::loader().dotenv(&link), words);
    warned(App::loader().optional_directory(&link), words);
    refused(App::loader().file(&link), words);
}

#[test]
fn a_file_may_give_the_shorthand_of_a_section() {
    #[derive(ConfigDef)]
    struct Service {
        login: Option<Login>,
    }
    #[derive(ConfigDef)]
    #[config(shorthand = user)]
    struct Login {
        user: String,
    }
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "login", "ann\n");
    let service = clean(Service::loader().directory(folder.path()));
    assert_eq!(service.login.unwrap().user, "ann");
}

#[test]
fn a_misspelt_file_for_a_key_of_an_entry_is_an_error_unless_that_key_is_set() {
    #[derive(Debug, ConfigDef)]
    struct User {
        password: Option<Secret<String>>,
    }
    #[derive(Debug, ConfigDef)]
    #[config(env_prefix = "APP")]
    struct Team {
        #[config(default)]
        users: BTreeMap<String, User>,
    }
    for name in ["users.ann.pasword", "APP_USERS_ANN_PASWORD"] {
        let folder = tempfile::tempdir().unwrap();
        write(folder.path(), name, "tulip");
        let loader = Team::loader().directory(folder.path());
        refused(loader.clone(), "named for no key");
        clean(loader.key_values(["users.ann.password=daisy"]));
    }
}

#[cfg(unix)]
#[test]
fn a_dangling_link_in_a_directory_is_skipped_with_a_warning() {
    let (folder, loader) = mount(&[]);
    std::os::unix::fs::symlink("gone", folder.path().join("master_key")).unwrap();
    warned(loader, "a link to something that does not exist");
}
