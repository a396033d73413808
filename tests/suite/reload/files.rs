//! The ways in which a file gets new content.

use super::*;
use config_def::{File, Layer, ProblemKind};
use std::io::Write;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

#[test]
fn a_write_in_place_is_applied() {
    let folder = Folder::new();
    let app = Watched::<App>::file(folder.write("app.toml", "limit = 1"));
    let before = app.live.get();
    folder.write("app.toml", "limit = 2");
    assert_eq!(*next(&app.changes), ["limit"]);
    assert_eq!((before.limit, app.live.get().limit), (1, 2));
}

#[test]
fn a_write_soon_after_truncation_gives_one_change_and_never_the_default() {
    let folder = Folder::new();
    let app = Watched::<App>::file(folder.write("app.json", r#"{"limit":1}"#));
    let mut file = fs::File::create(folder.path("app.json")).unwrap();
    std::thread::sleep(Duration::from_millis(20));
    file.write_all(br#"{"limit":2}"#).unwrap();
    drop(file);
    assert_eq!(app.change(), "limit: 1 -> 2");
    folder.replace("app.json", r#"{"limit":3}"#);
    assert_eq!(app.change(), "limit: 2 -> 3");
}

#[test]
fn a_file_that_is_left_empty_or_broken_keeps_the_last_good_value() {
    let folder = Folder::new();
    let app = Watched::<App>::file(folder.write("app.json", r#"{"limit":1}"#));
    folder.write("app.json", "");
    app.refusal("app.json has become empty");
    folder.write("app.json", r#"{"limit":2"#);
    assert_eq!(
        app.refusal("app.json:1").problems()[0].kind(),
        ProblemKind::Syntax
    );
    assert_eq!(app.live.get().limit, 1);
    folder.write("app.json", r#"{"limit":20}"#);
    assert_eq!(app.change(), "limit: 1 -> 20");
}

#[test]
fn the_watch_outlives_each_rename_over() {
    let folder = Folder::new();
    let app = Watched::<App>::file(folder.write("app.toml", "limit = 0"));
    for limit in 1..=4 {
        folder.replace("app.toml", &format!("limit = {limit}"));
        assert_eq!(app.change(), format!("limit: {} -> {limit}", limit - 1));
    }
    folder.write("app.toml", "limit = 9");
    assert_eq!(app.change(), "limit: 4 -> 9");
}

#[cfg(unix)]
#[test]
fn each_swap_of_the_data_link_gives_one_change() {
    let folder = Folder::new();
    folder.write("v1/app.yaml", "limit: 1");
    folder.link("..data", "v1");
    let app = Watched::<App>::file(folder.link("app.yaml", "..data/app.yaml"));
    for new in 2..=4 {
        folder.write(&format!("v{new}/app.yaml"), &format!("limit: {new}"));
        folder.link("..data", format!("v{new}"));
        if new > 2 {
            fs::remove_dir_all(folder.path(&format!("v{}", new - 1))).unwrap();
        }
        assert_eq!(app.change(), format!("limit: {} -> {new}", new - 1));
    }
}

#[cfg(unix)]
#[test]
fn the_target_of_a_link_is_watched_in_its_own_folder() {
    let (folder, other) = (Folder::new(), Folder::new());
    let app = Watched::<App>::file(folder.link("app.toml", other.write("a.toml", "limit = 1")));
    other.replace("a.toml", "limit = 2");
    assert_eq!(app.change(), "limit: 1 -> 2");
    folder.link("app.toml", "app.toml");
    app.refusal("Cannot read");
    folder.link("app.toml", other.write("deep/b.toml", "limit = 3"));
    assert_eq!(app.change(), "limit: 2 -> 3");
    other.replace("deep/b.toml", "limit = 4");
    assert_eq!(app.change(), "limit: 3 -> 4");
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_through_another_name_of_the_file_is_seen() {
    let folder = Folder::new();
    let path = folder.write("inside/app.toml", "limit = 1");
    fs::create_dir(folder.path("host")).unwrap();
    fs::hard_link(&path, folder.path("host/app.toml")).unwrap();
    let app = Watched::<App>::file(path);
    folder.write("host/app.toml", "limit = 2");
    assert_eq!(app.change(), "limit: 1 -> 2");
}

/// No event tells of this, so only the comparison of metadata can find it.
#[cfg(unix)]
#[test]
fn a_folder_far_above_may_be_replaced() {
    let folder = Folder::new();
    let app = Watched::<App>::file(folder.write("app/etc/conf/app.toml", "limit = 1"));
    folder.write("new/etc/conf/app.toml", "limit = 2");
    fs::rename(folder.path("app"), folder.path("old")).unwrap();
    fs::rename(folder.path("new"), folder.path("app")).unwrap();
    assert_eq!(app.change(), "limit: 1 -> 2");
    folder.write("app/etc/conf/app.toml", "limit = 3");
    assert_eq!(app.change(), "limit: 2 -> 3");
}

#[test]
fn a_deleted_file_or_folder_may_come_back() {
    let folder = Folder::new();
    let app = Watched::<App>::file(folder.write("conf/app.toml", "limit = 1"));
    fs::remove_file(folder.path("conf/app.toml")).unwrap();
    assert_eq!(app.refusal("does not exist").problems().len(), 1);
    assert_eq!(app.live.get().limit, 1);
    folder.write("conf/app.toml", "limit = 2");
    assert_eq!(app.change(), "limit: 1 -> 2");
    for limit in 3..=4 {
        fs::remove_dir_all(folder.path("conf")).unwrap();
        folder.write("conf/app.toml", &format!("limit = {limit}"));
        assert_eq!(app.change(), format!("limit: {} -> {limit}", limit - 1));
    }
}

#[test]
fn an_optional_file_may_appear_with_its_folders() {
    let folder = Folder::new();
    let app = Watched::new(App::loader().optional_file(folder.path("a/b/app.toml")));
    folder.write("a/b/app.toml", "limit = 1");
    assert_eq!(app.change(), "limit: 0 -> 1");
    folder.replace("a/b/app.toml", "# Nothing, on purpose.");
    assert_eq!(app.change(), "limit: 1 -> 0");
}

#[test]
fn a_file_that_was_always_empty_refuses_nothing() {
    let folder = Folder::new();
    let loader = App::loader().file(folder.write("app.toml", "limit = 1"));
    let app = Watched::new(loader.file(folder.write("local.toml", "")));
    folder.write("app.toml", "limit = 2");
    assert_eq!(app.change(), "limit: 1 -> 2");
}

#[test]
fn a_nearer_file_takes_over_from_one_in_a_parent_folder() {
    let folder = Folder::new();
    folder.write("searched.toml", "limit = 1");
    let file = File::new(folder.path("a/searched.toml")).search_parents();
    let app = Watched::new(App::loader().file(file));
    fs::create_dir(folder.path("a")).unwrap();
    folder.replace("a/searched.toml", "limit = 2");
    assert_eq!(app.change(), "limit: 1 -> 2");
}

#[test]
fn an_invalid_edit_is_reported_in_full_and_the_next_valid_one_applied() {
    let folder = Folder::new();
    let app = Watched::<App>::file(folder.write("app.toml", "limit = 1"));
    folder.replace("app.toml", "limit = 'many'\nnmae = 'x'");
    let error = app.refusal("Invalid value many for limit");
    let kinds: Vec<_> = error.problems().iter().map(|it| it.kind()).collect();
    assert_eq!(kinds, [ProblemKind::InvalidValue, ProblemKind::UnknownKey]);
    assert_eq!(app.live.get().limit, 1);
    folder.replace("app.toml", "limit = 2");
    assert_eq!(app.change(), "limit: 1 -> 2");
}

#[test]
fn neither_a_busy_log_nor_our_own_reads_cause_or_delay_a_reload() {
    let (folder, store, done) = (Folder::new(), Store::default(), AtomicBool::new(false));
    let loader = store.loader().file(folder.write("app.toml", "limit = 1"));
    let app = Watched::<App>::new(loader.directory(folder.path("")));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            until(|| {
                folder.write("app.log", "a line");
                fs::rename(folder.path("app.log"), folder.path("app.log.1")).unwrap();
                done.load(SeqCst)
            });
        });
        folder.replace("app.toml", "limit = 2");
        assert_eq!(app.change(), "limit: 1 -> 2");
        let_the_files_settle();
        done.store(true, SeqCst);
    });
    assert_eq!(store.loads(), 2);
}

/// Edits a file during the load of a given number, just after that load has read it.
struct Meddler(AtomicUsize, usize, PathBuf, &'static str);

impl Source for Meddler {
    fn name(&self) -> String {
        "the meddler".into()
    }

    fn load(&self) -> Loaded {
        let Self(loads, chosen, path, text) = self;
        if loads.fetch_add(1, SeqCst) + 1 == *chosen {
            fs::write(path, text)?;
        }
        Ok(Value::Map(Default::default()))
    }
}

#[test]
fn an_edit_between_the_first_load_and_the_watch_is_not_lost() {
    let folder = Folder::new();
    let path = folder.write("app.toml", "limit = 1");
    let meddler = Meddler(0.into(), 1, path.clone(), "limit = 2");
    let loader = App::loader().file(path).source(Layer::Env, meddler);
    let live = loader.watch().unwrap();
    until(|| live.get().limit == 2);
}

#[test]
fn a_load_that_a_write_overtakes_is_not_applied() {
    let folder = Folder::new();
    let path = folder.write("app.toml", "limit = 1");
    let meddler = Meddler(0.into(), 2, path.clone(), "limit = 2000");
    let app = Watched::new(App::loader().file(path).source(Layer::Env, meddler));
    folder.replace("app.toml", "limit = 20");
    assert_eq!(app.change(), "limit: 1 -> 2000");
}
