//! Files that vanish: for a moment, for good, or with their folder.

use super::*;
use config_def::File;
use std::collections::BTreeMap;

#[derive(ConfigDef)]
struct Gate {
    #[config(default)]
    tokens: BTreeMap<String, Secret<String>>,
    #[config(default = 0)]
    limit: u32,
}

fn users(gate: &Watched<Gate>) -> Vec<String> {
    gate.live.get().tokens.keys().cloned().collect()
}

#[test]
fn deleting_a_mounted_token_revokes_it_and_later_edits_apply() {
    let folder = Folder::new();
    folder.write("tokens.alice", "one");
    let bob = folder.write("tokens.bob", "two");
    let gate = Watched::new(Gate::loader().directory(folder.path("")));
    fs::remove_file(bob).unwrap();
    assert_eq!(next(&gate.changes).len(), 1);
    assert_eq!(users(&gate), ["alice"]);
    gate.warning("tokens.bob has been removed");
    folder.replace("limit", "7");
    assert_eq!(*next(&gate.changes), ["limit"]);
    assert!(gate.errors.try_recv().is_err());
}

#[cfg(unix)]
#[test]
fn a_key_that_leaves_a_kubernetes_secret_is_revoked() {
    let folder = Folder::new();
    for name in ["..v1/tokens.alice", "..v1/tokens.bob", "..v2/tokens.alice"] {
        folder.write(name, "token");
    }
    folder.link("..data", "..v1");
    folder.link("tokens.alice", "..data/tokens.alice");
    let bob = folder.link("tokens.bob", "..data/tokens.bob");
    let gate = Watched::new(Gate::loader().directory(folder.path("")));
    folder.link("..data", "..v2");
    fs::remove_file(bob).unwrap();
    fs::remove_dir_all(folder.path("..v1")).unwrap();
    gate.change();
    assert_eq!(users(&gate), ["alice"]);
}

#[test]
fn an_optional_file_that_stays_gone_counts_as_removed() {
    let folder = Folder::new();
    let path = folder.write("local.toml", "limit = 1");
    let app = Watched::new(App::loader().optional_file(&path));
    for _ in 0..2 {
        fs::remove_file(&path).unwrap();
        assert_eq!(app.change(), "limit: 1 -> 0");
        app.warning("local.toml has been removed");
        folder.replace("local.toml", "limit = 1");
        assert_eq!(app.change(), "limit: 0 -> 1");
    }
}

#[test]
fn a_file_that_comes_back_at_once_was_never_gone() {
    /// Puts the file back during the first load that has missed it.
    struct Editor(PathBuf);

    impl Source for Editor {
        fn name(&self) -> String {
            "the editor".into()
        }

        fn load(&self) -> Loaded {
            if !self.0.exists() {
                fs::write(&self.0, "limit = 2")?;
            }
            Ok(Value::Map(Default::default()))
        }
    }

    let folder = Folder::new();
    let path = folder.write("local.toml", "limit = 1");
    let loader = App::loader().optional_file(&path);
    let app = Watched::new(loader.source(config_def::Layer::Env, Editor(path.clone())));
    fs::remove_file(path).unwrap();
    assert_eq!(app.change(), "limit: 1 -> 2");
    assert!(app.errors.try_recv().is_err() && app.warnings.try_recv().is_err());
}

#[test]
fn reload_waits_until_a_vanished_file_counts_as_removed() {
    let folder = Folder::new();
    let path = folder.write("local.toml", "limit = 1");
    let live = App::loader().optional_file(&path).on_warning(|_| ());
    let live = live.watch().unwrap();
    fs::remove_file(path).unwrap();
    assert_eq!(live.reload().unwrap().to_string(), "limit: 1 -> 0");
}

#[test]
fn a_file_that_vanishes_with_its_folder_keeps_its_values() {
    let folder = Folder::new();
    let path = folder.write("conf/local.toml", "limit = 1");
    folder.write("keys/tokens.bob", "two");
    let loader = Gate::loader().optional_file(path);
    let gate = Watched::new(loader.optional_directory(folder.path("keys")));
    fs::rename(folder.path("conf"), folder.path("old-conf")).unwrap();
    gate.refusal("local.toml has vanished with its folder");
    fs::rename(folder.path("keys"), folder.path("old-keys")).unwrap();
    gate.refusal("tokens.bob has vanished with its folder");
    assert_eq!(gate.live.reload().unwrap_err().problems().len(), 2);
    assert_eq!((gate.live.get().limit, users(&gate).len()), (1, 1));

    fs::rename(folder.path("old-conf"), folder.path("conf")).unwrap();
    fs::create_dir(folder.path("keys")).unwrap();
    gate.change();
    assert_eq!((gate.live.get().limit, users(&gate).len()), (1, 0));
}

#[test]
fn a_removal_that_leaves_a_required_key_unset_is_refused() {
    #[derive(ConfigDef)]
    struct Strict {
        limit: u32,
    }
    let folder = Folder::new();
    let path = folder.write("limit", "1");
    let app = Watched::new(Strict::loader().directory(folder.path("")));
    fs::remove_file(path).unwrap();
    app.refusal("limit is required");
    assert_eq!(app.live.get().limit, 1);
}

#[test]
fn the_file_of_a_parent_folder_takes_over_from_a_removed_one() {
    let folder = Folder::new();
    folder.write("searched.toml", "limit = 1");
    let near = folder.write("a/searched.toml", "limit = 2");
    let app = Watched::new(App::loader().file(File::new(&near).search_parents()));
    fs::remove_file(near).unwrap();
    assert_eq!(app.change(), "limit: 2 -> 1");
}

#[test]
fn a_stream_of_removals_does_not_put_off_the_first() {
    let folder = Folder::new();
    let token = |number: usize| format!("tokens.user{number}");
    let count = 300;
    (0..count).for_each(|number| _ = folder.write(&token(number), "token"));
    let gate = Watched::new(Gate::loader().directory(folder.path("")));
    let revoked_meanwhile = (0..count).any(|number| {
        fs::remove_file(folder.path(&token(number))).unwrap();
        (gate.changes.recv_timeout(Duration::from_millis(200))).is_ok()
    });
    assert!(revoked_meanwhile);
    assert!(!users(&gate).contains(&"user0".into()));
}

#[cfg(unix)]
#[test]
fn deleting_the_target_of_a_linked_token_revokes_it() {
    let folder = Folder::new();
    let target = folder.write("..data/tokens.bob", "token");
    folder.link("tokens.bob", "..data/tokens.bob");
    let gate = Watched::new(Gate::loader().directory(folder.path("")));
    fs::remove_file(target).unwrap();
    gate.change();
    assert!(users(&gate).is_empty());
}
