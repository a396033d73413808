//! Files, variables, directories and references.

mod cases;
mod directory;
mod dotenv;
mod files;
mod plain_references;
mod references;
mod shared_files;
mod tools;
mod variables;

use config_def::{ConfigDef, Loader, Problem};
use std::fs;
use std::path::{Path, PathBuf};

/// Writes a file, and the folders on the way to it.
fn write(folder: &Path, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, content).unwrap();
    path
}

/// The result of a load that has no problem at all.
#[track_caller]
fn clean<T: ConfigDef>(loader: Loader<T>) -> T {
    let resolved = loader.resolve().unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(resolved.warnings(), []);
    resolved.into_inner()
}

/// The result of a load that has exactly one warning, which holds these words.
#[track_caller]
fn warned<T: ConfigDef>(loader: Loader<T>, words: &str) -> T {
    let resolved = loader.resolve().unwrap_or_else(|error| panic!("{error}"));
    let warnings = resolved.warnings();
    assert!(
        warnings.len() == 1 && warnings[0].to_string().contains(words),
        "{warnings:?}"
    );
    resolved.into_inner()
}

/// The one error of a load, which holds these words.
#[track_caller]
fn refused<T: ConfigDef>(loader: Loader<T>, words: &str) -> Problem {
    let error = loader.resolve().map(drop).unwrap_err();
    assert!(
        error.problems().len() == 1 && error.problems()[0].to_string().contains(words),
        "{error}"
    );
    error.problems()[0].clone()
}
