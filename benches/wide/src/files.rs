//! The time to find, include and edit files on disk.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::Duration;

use config_def::{ConfigDef, Discover};
use measure::{best, print_table, row};
use tempfile::TempDir;

use crate::shapes::{Host, ITEMS, Map, Shape};

const BUDGET: Duration = Duration::from_secs(1);
const INCLUDES: usize = 100;

#[derive(ConfigDef)]
#[config(env_prefix = "TOOL")]
struct Tool {
    hosts: BTreeMap<String, Host>,
}

pub fn compare() {
    let times = [
        ("discover system, user and project files", discover()),
        ("load a file with 100 includes", includes()),
        (
            "set and save, TOML with 1,000 sections",
            edit("app.toml", &Map::text(0)),
        ),
        (
            "set and save, YAML with 1,000 sections",
            edit("app.yaml", &yaml()),
        ),
    ];
    let mut table = vec![row("", ["µs"])];
    table.extend(times.map(|(name, micros)| row(name, [format!("{micros:.1}")])));
    print_table("Files", &table);
}

/// Each file adds one host, so the count of hosts shows that every file was read.
fn write_host(path: &Path, name: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(
        path,
        format!("[hosts.{name}]\nname = '{name}'\nport = 8080\n"),
    )
    .unwrap();
}

/// The search for the project's file starts three folders below it.
fn discover() -> f64 {
    let root = TempDir::new().unwrap();
    let [system, home, project] =
        ["etc", "home", "home/project"].map(|name| root.path().join(name));
    let start = project.join("src/net/http");
    write_host(&system.join("tool/config.toml"), "system");
    write_host(&home.join(".config/tool/config.toml"), "user");
    write_host(&project.join("tool.toml"), "project");
    fs::create_dir(project.join(".git")).unwrap();
    fs::create_dir_all(&start).unwrap();

    let variables = [("HOME", &home), ("XDG_CONFIG_DIRS", &system)]
        .map(|(name, folder)| (name, folder.to_str().unwrap()));
    best(BUDGET, || {
        let loader = Tool::loader().discover(Discover::new("tool").start(&start));
        assert_eq!(loader.env_from(variables).load().unwrap().hosts.len(), 3);
    })
}

fn includes() -> f64 {
    let folder = TempDir::new().unwrap();
    let mut names = Vec::new();
    for index in 0..INCLUDES {
        let name = format!("hosts/{index}.toml");
        write_host(&folder.path().join(&name), &format!("node{index}"));
        names.push(name);
    }
    let path = folder.path().join("tool.toml");
    fs::write(&path, format!("include = {names:?}\n")).unwrap();
    best(BUDGET, || {
        let loader = Tool::loader().file(&path).includes("include");
        assert_eq!(loader.load().unwrap().hosts.len(), INCLUDES);
    })
}

fn yaml() -> String {
    let host = |n| format!("  node{n}:\n    name: node-{n}\n    port: 8080\n");
    format!("hosts:\n{}", (0..ITEMS).map(host).collect::<String>())
}

/// Each round writes another port than the last, so that no save finds the file unchanged.
fn edit(name: &str, text: &str) -> f64 {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();
    let mut port = 0;
    let micros = best(BUDGET, || {
        port = port % 1000 + 1;
        let mut editor = Map::loader().file(&path).edit(&path).unwrap();
        editor.set("hosts.node500.port", port.to_string()).unwrap();
        editor.save().unwrap();
    });
    let saved = Map::loader().file(&path).load().unwrap();
    assert_eq!(saved.hosts["node500"].port, port);
    micros
}
