//! Writers that are slow, that keep a file open, or that never stop.

use super::*;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

#[derive(ConfigDef)]
struct Filter {
    #[config(default = 0)]
    limit: u32,
    #[config(default)]
    deny: Vec<String>,
    #[config(default = 0)]
    other: u32,
}

/// Runs `test` while another thread calls `edit` again and again, with a rising number.
fn while_editing(mut edit: impl FnMut(u32) + Send, test: impl FnOnce()) {
    let done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut round = 0;
            until(|| {
                round += 1;
                edit(round);
                done.load(SeqCst)
            });
        });
        test();
        done.store(true, SeqCst);
    });
}

#[test]
fn a_file_that_is_replaced_without_pause_still_gets_its_edits_applied() {
    let folder = Folder::new();
    let app = Watched::<Filter>::file(folder.write("a.properties", "limit=0"));
    while_editing(
        |round| folder.replace("a.properties", &format!("limit={round}")),
        || (0..2).for_each(|_| assert_eq!(*next(&app.changes), ["limit"])),
    );
}

#[test]
fn a_busy_file_holds_up_neither_another_file_nor_reload() {
    let folder = Folder::new();
    let loader = Filter::loader().file(folder.write("busy.properties", "limit=0"));
    let app = Watched::new(loader.file(folder.write("calm.properties", "other=0")));
    while_editing(
        |round| _ = folder.write("busy.properties", &format!("limit={round}")),
        || {
            folder.write("calm.properties", "other=1");
            until(|| app.live.get().other == 1);
            folder.write("calm.properties", "other=2");
            app.live.reload().unwrap();
            assert_eq!(app.live.get().other, 2);
        },
    );
}

#[test]
fn reload_waits_for_quiet_after_a_write_in_place() {
    let folder = Folder::new();
    let app = Watched::<Filter>::file(folder.write("a.properties", "limit=0"));
    let before_the_write = Instant::now();
    folder.write("a.properties", "limit=1");
    app.live.reload().unwrap();
    assert_eq!(app.live.get().limit, 1);
    // A slow machine can only make this longer.
    assert!(before_the_write.elapsed() >= Duration::from_millis(250));
}

/// Only Linux tells when a writer closes a file.
#[cfg(target_os = "linux")]
mod open_files {
    use super::*;
    use std::io::Write;

    const FIRST: &str = "limit=0\ndeny=a\n";

    fn half_written(path: &Path, text: &str) -> fs::File {
        let mut file = fs::File::create(path).unwrap();
        file.write_all(text.as_bytes()).unwrap();
        file
    }

    fn finish(mut file: fs::File, text: &str) {
        file.write_all(text.as_bytes()).unwrap();
    }

    #[test]
    fn half_a_file_is_not_applied_while_its_writer_has_it_open() {
        let folder = Folder::new();
        let path = folder.write("a.properties", FIRST);
        let app = Watched::<Filter>::file(&path);
        let file = half_written(&path, "limit=1\n");
        app.warning("a.properties is still open for writing");
        assert!(app.live.reload().unwrap().is_empty());
        finish(file, "deny=x\n");
        assert_eq!(app.change(), "limit: 0 -> 1\ndeny: a -> x");
        assert!(app.errors.try_recv().is_err());
    }

    #[test]
    fn a_writer_through_another_name_of_the_file_is_waited_for() {
        let (folder, host) = (Folder::new(), Folder::new());
        let path = folder.write("a.properties", FIRST);
        fs::hard_link(&path, host.path("a.properties")).unwrap();
        let app = Watched::<Filter>::file(folder.link("link.properties", path));
        let file = half_written(&host.path("a.properties"), "limit=1\n");
        app.warning("is still open for writing");
        finish(file, "deny=x\n");
        assert_eq!(app.change(), "limit: 0 -> 1\ndeny: a -> x");
    }

    #[test]
    fn an_open_file_does_not_hold_up_the_others() {
        let folder = Folder::new();
        let path = folder.write("a.properties", FIRST);
        let loader = Filter::loader().file(&path);
        let app = Watched::new(loader.file(folder.write("b.properties", "other=0")));
        let _open = half_written(&path, "limit=1\n");
        folder.replace("b.properties", "other=1");
        assert_eq!(app.change(), "other: 0 -> 1");
    }

    #[test]
    fn a_new_file_counts_once_it_is_closed() {
        let folder = Folder::new();
        folder.write("keys/other", "0");
        let loader = Filter::loader().optional_file(folder.path("a.properties"));
        let app = Watched::new(loader.directory(folder.path("keys")));
        let optional = half_written(&folder.path("a.properties"), "deny=x");
        let mounted = half_written(&folder.path("keys/limit"), "");
        folder.replace("keys/other", "1");
        assert_eq!(*next(&app.changes), ["other"]);
        finish(optional, ",y");
        finish(mounted, "12");
        until(|| app.live.get().limit == 12 && app.live.get().deny == ["x", "y"]);
        assert!(app.errors.try_recv().is_err());
    }

    #[test]
    fn a_file_that_is_renamed_over_an_open_one_is_applied() {
        let folder = Folder::new();
        let path = folder.write("a.properties", FIRST);
        let app = Watched::<Filter>::file(&path);
        let _abandoned = half_written(&path, "limit=1\n");
        folder.replace("a.properties", "limit=2\ndeny=a");
        assert_eq!(app.change(), "limit: 0 -> 2");
    }

    #[test]
    fn a_file_that_is_rewritten_without_pause_is_only_ever_applied_whole() {
        let folder = Folder::new();
        let path = folder.write("a.properties", "limit=0\ndeny=0\n");
        let app = Watched::<Filter>::file(&path);
        let mut random = fastrand::Rng::with_seed(12);
        while_editing(
            |round| {
                let file = half_written(&path, &format!("limit={round}\n"));
                std::thread::sleep(Duration::from_millis(random.u64(..8)));
                finish(file, &format!("deny={round}\n"));
            },
            || {
                for _ in 0..3 {
                    assert_eq!(*next(&app.changes), ["limit", "deny"]);
                    let filter = app.live.get();
                    assert_eq!(filter.deny, [filter.limit.to_string()]);
                }
            },
        );
        assert!(app.errors.try_recv().is_err());
    }
}
