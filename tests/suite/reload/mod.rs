//! `watch()` on the real file system. Each test waits for a condition, never for a time.

mod callbacks;
mod files;
mod handles;
mod process;
mod removals;
mod sources;
mod values;
mod writers;

use config_def::{
    Changes, ConfigDef, Error, Live, Loader, Problem, Secret, Source, Trigger, Value,
};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    #[config(default = 0, range = ..1_000_000)]
    limit: u32,
    #[config(default = 80, restart)]
    port: u16,
    #[config(deprecated_alias = "title")]
    name: Option<String>,
    password: Option<Secret<String>>,
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes in place.
    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    /// Renames a new file over the old one, so that no reload can see a part of it.
    fn replace(&self, name: &str, text: &str) {
        fs::rename(self.write("draft", text), self.path(name)).unwrap();
    }

    #[cfg(unix)]
    fn link(&self, name: &str, target: impl AsRef<Path>) -> PathBuf {
        std::os::unix::fs::symlink(target, self.path("new-link")).unwrap();
        fs::rename(self.path("new-link"), self.path(name)).unwrap();
        self.path(name)
    }
}

/// A watch, and all that its callbacks have heard.
struct Watched<T> {
    live: Live<T>,
    changes: Receiver<Changes>,
    errors: Receiver<Error>,
    warnings: Receiver<Problem>,
}

impl<T: ConfigDef + Send + Sync> Watched<T> {
    fn new(loader: Loader<T>) -> Self {
        let (warned, warnings) = channel();
        let loader = loader.on_warning(move |warning| _ = warned.send(warning.clone()));
        let live = loader.watch().unwrap();
        let ((changed, changes), (refused, errors)) = (channel(), channel());
        live.on_change(move |changes| _ = changed.send(changes.clone()));
        live.on_error(move |error| _ = refused.send(error.clone()));
        Self {
            live,
            changes,
            errors,
            warnings,
        }
    }

    fn file(path: impl AsRef<Path>) -> Self {
        Self::new(T::loader().file(path))
    }

    #[track_caller]
    fn change(&self) -> String {
        next(&self.changes).to_string()
    }

    /// Waits for a warning that says `text`.
    #[track_caller]
    fn warning(&self, text: &str) {
        while !next(&self.warnings).to_string().contains(text) {}
    }

    /// The next refusal that says `text`. A busy machine may show a write half done before it.
    #[track_caller]
    fn refusal(&self, text: &str) -> Error {
        loop {
            let error = next(&self.errors);
            if error.to_string().contains(text) {
                return error;
            }
            eprintln!("skipped {error}");
        }
    }
}

/// A source that gives what the test puts in.
#[derive(Clone, Default)]
struct Store(Arc<Mutex<Stored>>);

#[derive(Default)]
struct Stored {
    pairs: Vec<(&'static str, String)>,
    loads: usize,
    trigger: Option<Trigger>,
}

impl Store {
    fn put(&self, pairs: &[(&'static str, &dyn ToString)]) {
        let pairs = pairs.iter().map(|(key, value)| (*key, value.to_string()));
        self.0.lock().unwrap().pairs = pairs.collect();
    }

    fn loads(&self) -> usize {
        self.0.lock().unwrap().loads
    }

    fn trigger(&self) -> Trigger {
        self.0.lock().unwrap().trigger.clone().unwrap()
    }

    fn loader<T: ConfigDef>(&self) -> Loader<T> {
        T::loader().source(config_def::Layer::Env, self.clone())
    }
}

type Loaded = Result<Value, Box<dyn std::error::Error + Send + Sync>>;

impl Source for Store {
    fn name(&self) -> String {
        "the store".into()
    }

    fn load(&self) -> Loaded {
        let mut stored = self.0.lock().unwrap();
        stored.loads += 1;
        Ok(Value::from_iter(stored.pairs.clone()))
    }

    fn watch(&self, trigger: Trigger) {
        self.0.lock().unwrap().trigger = Some(trigger);
    }
}

#[track_caller]
fn next<M>(messages: &Receiver<M>) -> M {
    messages.recv_timeout(PATIENCE).expect("a message")
}

#[track_caller]
fn until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "the condition never held");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Returns once another watch has seen two quiet periods pass.
fn let_the_files_settle() {
    let folder = Folder::new();
    let clock = Watched::<App>::file(folder.write("clock.toml", "limit = 0"));
    for tick in 1..=2 {
        folder.replace("clock.toml", &format!("limit = {tick}"));
        clock.change();
    }
}
