//! Helpers that the tests share.

pub mod kafka;
#[cfg(doctest)]
mod manual;
pub mod records;

use std::path::{Path, PathBuf};

/// The path of a file in `tests/data`.
pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("data")
        .join(name)
}

/// The path of a file in the folder of outside test data, which `CONFIG_DEF_SHARED` names.
pub fn shared(name: &str) -> PathBuf {
    let folder = std::env::var_os("CONFIG_DEF_SHARED");
    Path::new(&folder.expect("CONFIG_DEF_SHARED names the folder of outside test data")).join(name)
}

/// The rows of a file that holds one JSON value on each line.
pub fn rows(path: PathBuf) -> Vec<serde_json::Value> {
    let text = std::fs::read_to_string(&path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}
