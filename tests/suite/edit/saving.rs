//! A save keeps all else about the file, and loses nobody's change.

use super::{App, Scratch};
use config_def::{ConfigDef, File, ProblemKind};
use std::fs;
use std::sync::{Arc, Mutex};

fn names_beside(file: &Scratch) -> usize {
    fs::read_dir(file.folder.path()).unwrap().count()
}

#[test]
fn a_missing_file_is_created_with_its_folders() {
    let file = Scratch::absent("a/b/app.toml");
    file.apply::<App>(&["name"]).unwrap();
    assert_eq!(names_beside(&file), 0);
    file.apply::<App>(&["port=1"]).unwrap();
    assert_eq!(file.text(), "port = 1\n");
}

#[test]
fn values_of_other_sources_are_never_written() {
    let file = Scratch::new("app.toml", "");
    let loader = App::loader()
        .text("base.toml", "name = 'base'")
        .file(&file.path)
        .env_from([("APP_DB_PASSWORD", "tulip")]);
    let mut editor = loader.edit(&file.path).unwrap();
    editor.set("db.host", "a").unwrap();
    assert!(editor.save().unwrap().warnings().is_empty());
    assert_eq!(file.text(), "[db]\nhost = \"a\"\n");
}

#[test]
fn a_save_says_which_stronger_source_still_wins() {
    let file = Scratch::new("app.toml", "[profiles.prod]\ndebug = true\n");
    let heard = Arc::new(Mutex::new(Vec::new()));
    let hear = Arc::clone(&heard);
    let loader = App::loader()
        .file(&file.path)
        .text("stronger.toml", "name = 'b'")
        .profile("prod")
        .env_from([("APP_PORT", "2")])
        .on_warning(move |warning| hear.lock().unwrap().push(warning.clone()));
    let mut editor = loader.edit(file.folder.path().join("./app.toml")).unwrap();
    for (key, text) in [
        ("port", "1"),
        ("name", "a"),
        ("debug", "false"),
        ("timeout", "1s"),
    ] {
        editor.set(key, text).unwrap();
    }
    let saved = editor.save().unwrap();
    let [port, name, debug] = saved.warnings() else {
        panic!("{saved:?}");
    };
    assert_eq!(
        (port.kind(), port.key()),
        (ProblemKind::Override, Some("port"))
    );
    assert!(port.message().contains("APP_PORT"), "{port}");
    assert!(name.message().contains("stronger.toml:1"), "{name}");
    assert!(debug.message().contains("app.toml:7"), "{debug}");
    assert_eq!(*heard.lock().unwrap(), saved.warnings());
}

#[test]
fn a_byte_order_mark_and_its_encoding_stay() {
    type Encode = fn(&str) -> Vec<u8>;
    let encodings: [Encode; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let file = Scratch::new("app.toml", encode("\u{feff}port = 1 # é\r\n"));
        file.apply::<App>(&["name=☃"]).unwrap();
        let expected = encode("\u{feff}port = 1 # é\r\nname = \"☃\"\r\n");
        assert_eq!(fs::read(&file.path).unwrap(), expected);
    }
}

#[test]
fn the_encoding_that_the_loader_names_stays() {
    let edit = |name| {
        let file = Scratch::new(name, b"# caf\xe9\n");
        let loader = App::loader().file(File::new(&file.path).encoding("latin1"));
        let mut editor = loader.edit(&file.path)?;
        editor.set("name", "é☃")?;
        editor.save().map(|_| fs::read(&file.path).unwrap())
    };
    assert_eq!(
        edit("app.properties").unwrap(),
        b"# caf\xe9\nname=\xe9\\u2603\n"
    );
    let report = edit("app.ini").unwrap_err().to_string();
    assert!(report.contains("lacks a character"), "{report}");
}

#[test]
fn a_file_that_has_changed_since_it_was_read_is_not_overwritten() {
    for file in [
        Scratch::new("app.toml", "port = 1\n"),
        Scratch::absent("app.toml"),
    ] {
        let mut editor = file.editor::<App>();
        editor.set("name", "a").unwrap();
        fs::write(&file.path, "port = 2\n").unwrap();
        let report = editor.save().unwrap_err().to_string();
        assert!(report.contains("has changed since it was read"), "{report}");
        assert_eq!(
            (file.text().as_str(), names_beside(&file)),
            ("port = 2\n", 1)
        );
    }
}

#[test]
fn editors_that_race_either_save_or_fail() {
    let file = Scratch::absent("app.properties");
    let write = |writer: usize| {
        let keys = (0..25).map(|round| format!("w{writer}r{round}"));
        let saved = keys.filter(|key| file.apply::<App>(&[&format!("labels.{key}=x")]).is_ok());
        saved.collect::<Vec<_>>()
    };
    let mut saved: Vec<String> = std::thread::scope(|scope| {
        let writers = [0, 1, 2, 3].map(|writer| scope.spawn(move || write(writer)));
        writers
            .into_iter()
            .flat_map(|writer| writer.join().unwrap())
            .collect()
    });
    saved.sort();
    let labels = App::loader().file(&file.path).load().unwrap().labels;
    assert_eq!(labels.into_keys().collect::<Vec<_>>(), saved);
    assert_eq!(names_beside(&file), 1);
}

#[test]
fn a_folder_is_no_file_to_edit() {
    let file = Scratch::absent("app.toml");
    fs::create_dir(&file.path).unwrap();
    let error = App::loader().edit(&file.path).unwrap_err();
    assert_eq!(error.problems()[0].kind(), ProblemKind::Edit);
}

#[cfg(unix)]
mod unix {
    use super::*;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    fn mode(file: &Scratch) -> u32 {
        fs::metadata(&file.path).unwrap().mode() & 0o7777
    }

    #[test]
    fn the_file_is_replaced_whole_and_keeps_its_mode_and_owner() {
        let file = Scratch::new("app.toml", "port = 1\n");
        fs::set_permissions(&file.path, fs::Permissions::from_mode(0o640)).unwrap();
        // Only root can give a file away. For anyone else the owner that must stay is their own.
        _ = chown(&file.path, Some(4321), Some(4321));
        let (before, reader) = (
            fs::metadata(&file.path).unwrap(),
            fs::File::open(&file.path),
        );
        file.apply::<App>(&["port=2"]).unwrap();
        let after = fs::metadata(&file.path).unwrap();
        assert_eq!(
            (mode(&file), after.uid(), after.gid()),
            (0o640, before.uid(), before.gid())
        );
        assert_eq!(
            std::io::read_to_string(reader.unwrap()).unwrap(),
            "port = 1\n"
        );
        assert_eq!(
            (file.text().as_str(), names_beside(&file)),
            ("port = 2\n", 1)
        );
    }

    #[test]
    fn a_value_that_is_there_already_writes_nothing() {
        let file = Scratch::new("app.toml", "name = 'a'\n");
        let before = fs::metadata(&file.path).unwrap().ino();
        file.apply::<App>(&["name=a", "port"]).unwrap();
        assert_eq!(fs::metadata(&file.path).unwrap().ino(), before);
    }

    #[test]
    fn a_link_stays_a_link_even_when_it_dangles() {
        for target in [
            Scratch::new("real.toml", "port = 1\n"),
            Scratch::absent("real.toml"),
        ] {
            let link = Scratch::absent("app.toml");
            symlink(&target.path, &link.path).unwrap();
            link.apply::<App>(&["port=2"]).unwrap();
            assert!(link.path.is_symlink());
            assert_eq!(target.text(), "port = 2\n");
        }
    }

    #[test]
    fn a_new_file_with_a_secret_is_for_its_owner_alone() {
        let (secret, plain) = (Scratch::absent("app.toml"), Scratch::absent("app.toml"));
        secret
            .apply::<App>(&[r#"db={"password": "tulip"}"#])
            .unwrap();
        plain.apply::<App>(&["port=1"]).unwrap();
        assert_eq!(
            (mode(&secret), mode(&plain)),
            (0o600, mode(&Scratch::new("usual", "")))
        );
    }

    #[test]
    fn a_secret_in_a_file_that_everyone_reads_gets_a_warning() {
        let file = Scratch::new("app.toml", "");
        fs::set_permissions(&file.path, fs::Permissions::from_mode(0o644)).unwrap();
        let mut editor = file.editor::<App>();
        editor.set("db.password", "tulip").unwrap();
        let saved = editor.save().unwrap();
        assert!(
            saved.warnings()[0]
                .message()
                .contains("every user may read it")
        );
    }

    #[test]
    fn a_hard_link_that_is_left_behind_gets_a_warning() {
        let file = Scratch::new("app.toml", "");
        fs::hard_link(&file.path, file.folder.path().join("twin")).unwrap();
        let mut editor = file.editor::<App>();
        editor.set("port", "1").unwrap();
        assert!(
            editor.save().unwrap().warnings()[0]
                .message()
                .contains("hard links")
        );
    }

    #[test]
    fn a_file_in_a_folder_that_takes_no_new_ones_is_still_written() {
        let file = Scratch::new("app.toml", "port = 1000\nname = 'a'\n");
        let set_mode = |mode| fs::set_permissions(&file.folder, fs::Permissions::from_mode(mode));
        set_mode(0o555).unwrap();
        let results = [
            file.apply::<App>(&["name"]),
            file.apply::<App>(&["debug=true"]),
        ];
        set_mode(0o755).unwrap();
        results.into_iter().for_each(Result::unwrap);
        assert_eq!(file.text(), "port = 1000\ndebug = true\n");
    }
}
