//! What each file format accepts.

mod conformance;
mod equivalence;
mod ini;
mod limits;
mod shared_files;
mod values;
mod yaml;

use config_def::{ConfigDef, Loader};

/// The value that a loader gives, and the messages of its warnings.
#[track_caller]
fn loaded<T: ConfigDef>(loader: Loader<T>) -> (T, Vec<String>) {
    let resolved = loader.resolve().unwrap();
    let warnings = resolved
        .warnings()
        .iter()
        .map(|warning| warning.message().to_owned());
    let warnings = warnings.collect();
    (resolved.into_inner(), warnings)
}

/// The value of a file that must give no warning.
#[track_caller]
fn clean<T: ConfigDef>(name: &str, text: &str) -> T {
    let (value, warnings) = loaded(T::loader().text(name, text));
    assert_eq!(warnings, [""; 0], "{text}");
    value
}

/// The value of a file that must give one warning, which has `words` in it.
#[track_caller]
fn warned<T: ConfigDef>(name: &str, text: &str, words: &str) -> T {
    let (value, warnings) = loaded(T::loader().text(name, text));
    assert!(
        matches!(&warnings[..], [only] if only.contains(words)),
        "{text}: {warnings:?}"
    );
    value
}

/// Asserts that a file is refused with a report that has `words` in it.
#[track_caller]
fn refused<T: ConfigDef>(name: &str, text: &str, words: &str) {
    let report = T::loader()
        .text(name, text)
        .load()
        .map(drop)
        .unwrap_err()
        .to_string();
    assert!(report.contains(words), "{text:.80}: {report}");
}
