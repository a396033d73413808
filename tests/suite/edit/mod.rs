//! `Loader::edit` changes the keys that it is asked to, and no other byte.

mod config_command;
mod generated;
mod layout;
mod migrate;
mod names;
mod outside_files;
mod projects;
mod saving;
mod shapes;
mod values;

use config_def::{ConfigDef, Editor, Error, Secret};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP")]
pub struct App {
    name: Option<String>,
    #[config(default = 80, range = 1..)]
    port: u16,
    #[config(default = false)]
    debug: bool,
    #[config(default = "30s")]
    timeout: Duration,
    #[config(default)]
    tags: Vec<String>,
    #[config(default)]
    labels: BTreeMap<String, String>,
    #[config(default)]
    servers: Vec<Server>,
    db: Db,
    tls: Option<Tls>,
}

#[derive(Debug, ConfigDef)]
struct Server {
    host: String,
    #[config(default = 1)]
    weight: u8,
}

#[derive(Debug, ConfigDef)]
struct Db {
    #[config(default = "localhost")]
    host: String,
    #[config(default = 4)]
    pool_size: u32,
    password: Option<Secret<String>>,
}

#[derive(Debug, ConfigDef)]
struct Tls {
    cert: String,
}

/// A file in a folder of its own.
pub struct Scratch {
    folder: tempfile::TempDir,
    path: PathBuf,
}

impl Scratch {
    fn absent(name: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        Self { folder, path }
    }

    fn new(name: &str, text: impl AsRef<[u8]>) -> Self {
        let file = Self::absent(name);
        std::fs::write(&file.path, text).unwrap();
        file
    }

    fn text(&self) -> String {
        std::fs::read_to_string(&self.path).unwrap()
    }

    fn editor<T: ConfigDef>(&self) -> Editor<T> {
        let loader = T::loader().file(&self.path).on_warning(|_| {});
        loader.edit(&self.path).unwrap()
    }

    /// Makes edits that are written as `key=value` to set a key, or as `key` to unset it.
    fn apply<T: ConfigDef>(&self, edits: &[&str]) -> Result<(), Error> {
        let mut editor = self.editor::<T>();
        for edit in edits {
            match edit.split_once('=') {
                Some((key, text)) => editor.set(key, text)?,
                None => editor.unset(*edit)?,
            }
        }
        editor.save().map(drop)
    }
}

/// The text of a file after some edits.
#[track_caller]
fn edited<T: ConfigDef>(name: &str, text: &str, edits: &[&str]) -> String {
    let file = Scratch::new(name, text);
    if let Err(error) = file.apply::<T>(edits) {
        panic!("{edits:?} in {text:?}: {error}");
    }
    file.text()
}

/// The report of edits that fail, and leave the file as it was.
#[track_caller]
fn refusal<T: ConfigDef>(name: &str, text: &str, edits: &[&str]) -> String {
    let file = Scratch::new(name, text);
    let Err(error) = file.apply::<T>(edits) else {
        panic!("{edits:?} gave {:?}", file.text());
    };
    assert_eq!(file.text(), text);
    error.to_string()
}

/// Checks rows of a text, an edit and the text after it, and reports all that differ.
#[track_caller]
fn assert_edits<T: ConfigDef>(name: &str, rows: &[(&str, &str, &str)]) {
    let wrong = rows.iter().filter_map(|&(before, edit, after)| {
        let file = Scratch::new(name, before);
        let found = file.apply::<T>(&[edit]).map(|()| file.text());
        (found.as_deref().ok() != Some(after))
            .then(|| format!("{edit} in {before:?}\n  gave {found:?}\n   not    {after:?}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "\n{wrong}");
}
