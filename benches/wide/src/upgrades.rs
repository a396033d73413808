//! The time of the `config-def` program, from its start to its exit, and of a diff alone.

use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use config_def::{ConfigDef, KeyDef, Schema};
use measure::{best, print_table, row, run};

use crate::kafka::Broker;
use crate::shapes::Shape;

const BUDGET: Duration = Duration::from_secs(1);
const SECTIONS: usize = 30;
const KEYS_IN_A_SECTION: usize = 100;

pub fn compare() {
    let benches = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let target = benches.join("target");
    run(Command::new(env!("CARGO"))
        .args([
            "build",
            "--quiet",
            "--release",
            "-p",
            "config-def-cli",
            "--target-dir",
        ])
        .arg(&target)
        .current_dir(benches.join("..")));

    let (old, new) = (release(0), release(1));
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("broker.json", Broker::schema().export()),
        ("server.properties", Broker::text(0)),
        ("old.json", old.export()),
        ("new.json", new.export()),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let program = |arguments: [&str; 3], status| {
        let mut command = Command::new(target.join("release/config-def"));
        command
            .args(arguments)
            .current_dir(&folder)
            .stdout(Stdio::null());
        best(BUDGET, || {
            assert_eq!(command.status().unwrap().code(), Some(status))
        })
    };
    let times = [
        (
            "config-def check, 338 keys",
            program(["check", "broker.json", "server.properties"], 0),
        ),
        (
            "config-def diff, 3,000 keys",
            program(["diff", "old.json", "new.json"], 1),
        ),
        (
            "Schema::diff, 3,000 keys",
            best(BUDGET, || drop(black_box(old.diff(&new)))),
        ),
    ];
    let mut table = vec![row("", ["ms"])];
    table.extend(times.map(|(name, micros)| row(name, [format!("{:.1}", micros / 1e3)])));
    print_table("Upgrades", &table);
}

/// From one release to the next, a tenth of the keys are replaced, a tenth get another default, and a
/// tenth a narrower range.
fn release(number: usize) -> Schema {
    let key = |section: usize, index: usize| {
        let name = format!("key_{section}_{index}");
        let key = match index % 10 {
            0 => KeyDef::of::<bool>(format!("{name}_{number}")).default(true),
            1 => KeyDef::of::<u32>(name).default(number),
            2 => KeyDef::of::<i64>(name).default(9).range(number..),
            3 | 4 => KeyDef::of::<Duration>(name).default("30s").range(..="1h"),
            5 | 6 => KeyDef::of::<Vec<String>>(name).default("north,south"),
            _ => KeyDef::of::<String>(name)
                .default("fast")
                .one_of(["fast", "safe"]),
        };
        key.doc("One sentence that says what the key is for, of about the usual length.")
    };
    let section = |section: usize| {
        (0..KEYS_IN_A_SECTION).fold(
            Schema::builder(format!("Section{section}")),
            |keys, index| keys.define(key(section, index)),
        )
    };
    let sections = (0..SECTIONS).fold(Schema::builder("App"), |app, at| {
        app.section(format!("section_{at}"), section(at))
    });
    sections.build().unwrap()
}
