//! Tests that need a process to themselves.

use super::*;

/// Whether this is the test's own process. If not, runs the test in one.
fn is_alone() -> bool {
    is_alone_with(std::process::Stdio::null())
}

/// As `is_alone`, with this standard input.
fn is_alone_with(input: impl Into<std::process::Stdio>) -> bool {
    if std::env::var_os("RELOAD_TEST_IS_ALONE").is_some() {
        return true;
    }
    let output = std::process::Command::new(std::env::current_exe().unwrap())
        .args(["--exact", std::thread::current().name().unwrap()])
        .env("RELOAD_TEST_IS_ALONE", "1")
        .stdin(input)
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains("ok. 1 passed"), "{said}");
    false
}

#[cfg(unix)]
#[test]
fn standard_input_is_read_once() {
    use config_def::{File, Format};
    use std::io::Write;
    let (input, mut writer) = std::io::pipe().unwrap();
    writer.write_all(b"name = 'piped'").unwrap();
    drop(writer);
    if !is_alone_with(input) {
        return;
    }
    let folder = Folder::new();
    let loader = App::loader().file(File::new("/dev/stdin").format(Format::Toml));
    let app = Watched::new(loader.file(folder.write("app.toml", "limit = 1")));
    folder.replace("app.toml", "limit = 2");
    assert_eq!(app.change(), "limit: 1 -> 2");
    assert_eq!(app.live.get().name.as_deref(), Some("piped"));
}

#[test]
fn relative_paths_survive_a_change_of_the_working_directory() {
    if !is_alone() {
        return;
    }
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    let write = |limit: u32| {
        folder.write("vault/name", &format!("name{limit}"));
        folder.write("keys/limit", &limit.to_string());
        folder.write("secret", &format!("hunter{limit}"));
    };
    write(1);
    folder.write("app.toml", "name = '${directory:vault:name}'");
    std::env::set_current_dir(folder.path("")).unwrap();
    let loader = App::loader().file("app.toml").directory("keys");
    let loader = loader.references().confine_folders(["vault"]);
    let live = loader
        .env_from([("APP_PASSWORD_FILE", "secret")])
        .watch()
        .unwrap();
    std::env::set_current_dir(elsewhere.path("")).unwrap();
    write(2);
    until(|| live.get().password.as_ref().unwrap().expose() == "hunter2");
    assert_eq!(
        (live.get().limit, live.get().name.as_deref()),
        (2, Some("name2"))
    );
}

#[cfg(target_os = "linux")]
#[test]
fn readers_see_only_whole_values_and_nothing_is_left_behind() {
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
    if !is_alone() {
        return;
    }
    let counts =
        || ["task", "fd"].map(|it| fs::read_dir(format!("/proc/self/{it}")).unwrap().count());
    let (before, folder, done) = (counts(), Folder::new(), Arc::new(AtomicBool::new(false)));
    let text = |limit: u32| format!("limit = {limit}\nname = '{limit}'");
    let app = Watched::<App>::file(folder.write("app.toml", &text(0)));
    let readers = [(); 8].map(|()| {
        let (live, done) = (app.live.clone(), Arc::clone(&done));
        std::thread::spawn(move || {
            let mut last = 0;
            loop {
                let (is_last, app) = (done.load(SeqCst), live.get());
                assert_eq!(app.name, Some(app.limit.to_string()));
                assert!((last..=1000).contains(&app.limit));
                last = app.limit;
                if is_last {
                    return last;
                }
                std::thread::yield_now();
            }
        })
    });
    assert!(
        counts()
            .iter()
            .zip(before)
            .all(|(now, before)| *now > before)
    );
    for round in 1..=1000 {
        let is_valid = round % 10 != 5;
        folder.replace("app.toml", &text(if is_valid { round } else { 1_000_000 }));
        assert_eq!(app.live.reload().is_ok(), is_valid);
        assert_eq!(app.live.get().limit, round - u32::from(!is_valid));
    }
    done.store(true, SeqCst);
    assert_eq!(readers.map(|reader| reader.join().unwrap()), [1000; 8]);
    drop(app);
    until(|| counts() == before);
}
