//! Files that include one another. An input is up to four files, with a line `%` between them.
//! In it, `@0` to `@9` stand for paths in the fuzzer's own folder.

#![no_main]

use config_def::ConfigDef;
use config_def_fuzz::schema::App;
use config_def_fuzz::{check, folder, plant};
use std::fs;

const FILES: [&str; 4] = ["a.toml", "b.yaml", "c.properties", "d.ini"];
const OTHER_PATHS: [&str; 6] = ["*.yaml", "./d.ini", "absent.toml", "*", "absent/*", "."];

libfuzzer_sys::fuzz_target!(|input: &str| {
    // Without these characters, no text can spell a path that leaves the folder.
    if input.contains(['/', '\\', '~']) || input.contains("..") || check::shows_secret(input) {
        return;
    }
    let mut text = input.to_owned();
    for (number, path) in FILES.iter().chain(&OTHER_PATHS).enumerate() {
        text = text.replace(&format!("@{number}"), path);
    }
    if text.contains("..") {
        return;
    }
    let folder = folder::scratch("includes");
    let mut parts = text.split("\n%\n");
    for name in FILES {
        let (_, kind) = name.split_once('.').unwrap();
        let text = plant(kind, parts.next().unwrap_or_default());
        fs::write(folder.join(name), text).unwrap();
    }
    let first = App::loader().file(folder.join(FILES[0]));
    let Ok(all) = check::load(&first.clone().includes("include")) else {
        return;
    };

    // The including file beats all that it includes.
    if let Ok(own) = first.ignore("include").resolve()
        && own.origin("port").is_some_and(|at| at.line().is_some())
    {
        assert_eq!(all.port, own.port);
    }
});
