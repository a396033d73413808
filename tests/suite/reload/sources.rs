//! Secrets, directories, references and the program's own sources.

use super::*;
use config_def::Layer;

fn password(app: &Watched<App>) -> String {
    app.live.get().password.as_ref().unwrap().expose().clone()
}

#[test]
fn a_rotated_secret_is_a_change_that_shows_neither_value() {
    let folder = Folder::new();
    let variables = [("APP_PASSWORD_FILE", folder.write("secret", "hunter1\n"))];
    let app = Watched::new(App::loader().env_from(variables));
    folder.replace("secret", "hunter2\n");
    let changes = next(&app.changes);
    assert_eq!(changes.to_string(), "password: [hidden] -> [hidden]");
    assert_eq!(format!("{changes:?}"), r#"["password"]"#);
    assert_eq!(password(&app), "hunter2");
    folder.replace("secret", "\n");
    app.refusal("secret has become empty");
    assert_eq!(password(&app), "hunter2");
}

#[test]
fn the_files_of_a_directory_may_change_and_appear_but_not_become_empty() {
    let folder = Folder::new();
    folder.write("keys/password", "hunter1");
    let app = Watched::new(App::loader().optional_directory(folder.path("keys")));
    folder.write("keys/password", "hunter2");
    assert_eq!(*next(&app.changes), ["password"]);
    folder.write("keys/limit", "7");
    assert_eq!(app.change(), "limit: [hidden] -> [hidden]");
    folder.write("keys/password", "");
    app.refusal("password has become empty");
    assert_eq!((app.live.get().limit, &*password(&app)), (7, "hunter2"));
}

#[cfg(unix)]
#[test]
fn a_mounted_secret_is_rotated_by_the_data_link() {
    let folder = Folder::new();
    folder.write("..v1/password", "hunter1");
    folder.link("..data", "..v1");
    folder.link("password", "..data/password");
    let app = Watched::new(App::loader().directory(folder.path("")));
    folder.write("..v2/password", "hunter2");
    folder.link("..data", "..v2");
    assert_eq!(*next(&app.changes), ["password"]);
    assert_eq!(password(&app), "hunter2");
}

#[test]
fn what_a_refused_load_named_is_watched() {
    for confined in [false, true] {
        let (folder, vault) = (Folder::new(), Folder::new());
        let file = folder.write("app.toml", "limit = 1");
        let mut loader = App::loader().file(file).references();
        if confined {
            loader = loader.confine_folders([vault.path("")]);
        }
        let app = Watched::new(loader);
        let db = vault.path("db.properties");
        folder.replace(
            "app.toml",
            &format!("password = '${{file:{}:pw}}'\nlimit = 1", db.display()),
        );
        app.refusal("Cannot resolve password");
        vault.replace("db.properties", "pw=hunter1");
        assert_eq!(app.change(), "password: no value -> [hidden]");
        vault.replace("db.properties", "pw=hunter2");
        app.change();
        assert_eq!(password(&app), "hunter2");

        // A file that nothing refers to any more may go.
        folder.replace("app.toml", "limit = 1");
        fs::remove_file(db).unwrap();
        assert_eq!(app.change(), "password: [hidden] -> no value");
    }
}

#[test]
fn a_source_asks_for_reloads_until_the_last_handle_is_gone() {
    let store = Store::default();
    let app = Watched::<App>::new(store.loader());
    let (trigger, other) = (store.trigger(), app.live.clone());
    store.put(&[("limit", &1)]);
    trigger.reload();
    assert_eq!(app.change(), "limit: 0 -> 1");
    drop(app);
    assert!(!trigger.wait_closed(Duration::ZERO));
    drop(other);
    assert!(trigger.is_closed() && trigger.wait_closed(PATIENCE));
}

#[test]
fn a_first_load_that_fails_closes_the_trigger() {
    let store = Store::default();
    store.put(&[("limit", &"many")]);
    let error = store.loader::<App>().watch().unwrap_err();
    assert_eq!(error.problems()[0].key(), Some("limit"));
    assert!(store.trigger().is_closed());
}

#[test]
fn a_panic_in_a_provider_refuses_one_reload() {
    let store = Store::default();
    let provider = |text: &str| Ok::<_, String>(text.parse::<u32>().unwrap().to_string());
    let loader = App::loader().source(Layer::File, store.clone());
    let app = Watched::new(loader.provider("number", provider));
    store.put(&[("limit", &"${number:x}")]);
    store.trigger().reload();
    app.refusal("panicked");
    store.put(&[("limit", &"${number:5}")]);
    store.trigger().reload();
    app.change();
    assert_eq!(app.live.get().limit, 5);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_never_reads_the_same_twice_does_not_block_reloads() {
    let folder = Folder::new();
    let text =
        |limit| format!("limit = {limit}\nname = '${{directory:/proc/sys/kernel/random:uuid}}'");
    let file = folder.write("app.toml", &text(1));
    let app = Watched::new(App::loader().file(file).references());
    folder.replace("app.toml", &text(2));
    assert_eq!(*next(&app.changes), ["limit", "name"]);
}

#[cfg(unix)]
#[test]
fn a_named_pipe_is_read_once() {
    let (folder, pipes) = (Folder::new(), Folder::new());
    let pipe = pipes.path("password");
    let made = std::process::Command::new("mkfifo").arg(&pipe).status();
    assert!(made.unwrap().success());
    let loader = App::loader().env_from([("APP_PASSWORD_FILE", &pipe)]);
    let writer = std::thread::spawn(move || fs::write(pipe, "hunter2").unwrap());
    let app = Watched::new(loader.file(folder.write("app.toml", "limit = 1")));
    writer.join().unwrap();
    assert!(app.live.reload().unwrap().is_empty());
    drop(pipes);
    folder.replace("app.toml", "limit = 2");
    assert_eq!(app.change(), "limit: 1 -> 2");
    assert_eq!(password(&app), "hunter2");
}

#[test]
fn the_file_of_a_flag_is_watched_and_arguments_keep_their_rank() {
    let folder = Folder::new();
    let path = folder.write("app.toml", "limit = 1");
    let arguments = [
        "app",
        "--config",
        path.to_str().unwrap(),
        "--set",
        "name=typed",
    ];
    let app = Watched::new(App::loader().args_from(arguments));
    folder.replace("app.toml", "limit = 2\nname = 'written'");
    assert_eq!(app.change(), "limit: 1 -> 2");
    assert_eq!(app.live.get().name.as_deref(), Some("typed"));
}

#[test]
fn a_question_on_the_command_line_is_answered_and_starts_no_watch() {
    use config_def::ErrorKind::{Help, Output};
    for (flag, kind) in [("--help", Help), ("--check-config", Output)] {
        let error = App::loader().args_from(["app", flag]).watch().unwrap_err();
        assert_eq!(error.kind(), kind);
    }
}
