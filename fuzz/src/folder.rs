//! The only files that a target reads. Fuzzed text chooses among them, and cannot lead to any other.

use crate::SECRET;
use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

/// What the file outside the allowed folder holds.
pub const FORBIDDEN: &str = "Hb4nR8cYe5Ud";

static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
    let root = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("target/files");
    fs::create_dir_all(root.join("allowed")).unwrap();
    for (name, text) in [
        ("allowed/password", format!("{SECRET}\n")),
        (
            "allowed/db.properties",
            format!("password={SECRET}\nport=7"),
        ),
        ("allowed/db.toml", format!("[db]\npassword = '{SECRET}'")),
        ("allowed/broken.json", format!("{{\"password\": {SECRET}")),
        ("forbidden", format!("password={FORBIDDEN}")),
    ] {
        fs::write(root.join(name), text).unwrap();
    }
    root
});

/// The folder that references may read. The file `forbidden` lies beside it.
pub fn allowed() -> String {
    ROOT.join("allowed").to_str().unwrap().to_owned()
}

/// A folder for the files that one target writes.
pub fn scratch(target: &str) -> PathBuf {
    let folder = ROOT.join(target);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// Whether a variable could be a secret's `NAME_FILE`, however its name is spelled.
pub fn may_name_file(name: &str) -> bool {
    name.to_ascii_lowercase().contains("file")
}

/// A variable whose value, if it could be read as a path, is replaced by one of ours.
pub fn variable((name, value): (&str, &str)) -> (String, String) {
    let value = match value.len() % 2 {
        _ if value.is_empty() || !may_name_file(name) => value.to_owned(),
        0 => allowed() + "/absent",
        _ => allowed() + "/password",
    };
    (name.to_owned(), value)
}
